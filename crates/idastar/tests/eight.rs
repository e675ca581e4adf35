//! IDA* against the distance table of the 8-puzzle.

use tilebench_core::{Control, measure};
use tilebench_heuristics::manhattan;
use tilebench_idastar::{Options, idastar};
use tilebench_puzzle::{DistanceTable, Goal, Guide, Packed64, Problem, Size, State, Tiles};

fn eight_puzzle() -> Problem {
    let goal = Goal::Last.board(Size::EIGHT).unwrap();
    Problem::new(&goal, Default::default(), Default::default())
}

#[test]
fn its_path_is_the_first_shortest_one_in_move_order() {
    let problem = eight_puzzle();
    let tiles = Tiles::<Packed64>::new(&problem);
    let table = DistanceTable::new(problem.goal()).unwrap();
    let heuristic = manhattan(problem.goal());
    for board in table.index().boards().step_by(907) {
        let start = Packed64::pack(&board);
        let measured = measure(&tiles, &Control::default(), None, |meter| {
            idastar(tiles.task(&start, &Guide(&heuristic)), Options::default(), meter)
        });
        let path: Vec<_> =
            measured.found.unwrap().unwrap().iter().map(|shift| shift.direction()).collect();
        assert_eq!(Some(path), table.path(&board, Default::default()));
    }
}
