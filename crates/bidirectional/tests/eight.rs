//! Bidirectional BFS against the distance table of the 8-puzzle.

use tilebench_bidirectional::bidirectional_bfs;
use tilebench_core::{Control, Zero, measure};
use tilebench_puzzle::{DistanceTable, Goal, Packed64, Problem, Size, State, Tiles};

fn eight_puzzle() -> Problem {
    let goal = Goal::Last.board(Size::EIGHT).unwrap();
    Problem::new(&goal, Default::default(), Default::default())
}

#[test]
fn its_paths_are_shortest_ones() {
    let problem = eight_puzzle();
    let tiles = Tiles::<Packed64>::new(&problem);
    let table = DistanceTable::new(problem.goal()).unwrap();
    for board in table.index().boards().step_by(907) {
        let start = Packed64::pack(&board);
        let measured = measure(&tiles, &Control::default(), None, |meter| {
            let reversed = tiles.aimed_at(start);
            bidirectional_bfs(
                [tiles.task(&start, &Zero), reversed.task(tiles.goal(), &Zero)],
                meter,
            )
        });
        let path: Vec<_> =
            measured.found.unwrap().unwrap().iter().map(|shift| shift.direction()).collect();
        assert_eq!(Some(path.len() as u32), table.distance(&board));
        assert_eq!(board.replay(&path).as_ref(), Ok(problem.goal()));
    }
}
