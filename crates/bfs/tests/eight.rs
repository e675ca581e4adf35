//! BFS and its sweep against the distance table of the 8-puzzle.

use tilebench_bfs::{Options, bfs, sweep};
use tilebench_core::{Budget, Control, Meter, Tally, Zero, measure};
use tilebench_puzzle::{Census, DistanceTable, Goal, Packed64, Problem, Size, State, Tiles};

fn eight_puzzle() -> Problem {
    let goal = Goal::Last.board(Size::EIGHT).unwrap();
    Problem::new(&goal, Default::default(), Default::default())
}

#[test]
fn its_path_is_the_first_shortest_one_in_move_order() {
    let problem = eight_puzzle();
    let tiles = Tiles::<Packed64>::new(&problem);
    let table = DistanceTable::new(problem.goal()).unwrap();
    for board in table.index().boards().step_by(18007) {
        let start = Packed64::pack(&board);
        let measured = measure(&tiles, &Control::default(), None, |meter| {
            bfs(tiles.task(&start, &Zero), Options::default(), meter)
        });
        let path: Vec<_> =
            measured.found.unwrap().unwrap().iter().map(|shift| shift.direction()).collect();
        assert_eq!(Some(path), table.path(&board, Default::default()));
    }
}

#[test]
fn the_sweep_meets_half_of_all_permutations_at_their_true_distances() {
    let problem = eight_puzzle();
    let tiles = Tiles::<Packed64>::new(&problem);
    let control = Control::default();
    let budget = Budget::new(&control);
    let mut meter = Meter::new(&tiles, Tally::new(&budget, &control), None);
    let layers = sweep(tiles.task(tiles.goal(), &Zero), &mut meter).unwrap();
    assert_eq!(layers.counts.iter().sum::<u64>(), 181_440);
    assert_eq!(layers.counts, Census::new(problem.goal()).unwrap().states);
    assert_eq!(layers.farthest.len(), 2);
}
