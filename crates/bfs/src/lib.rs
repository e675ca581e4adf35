//! Breadth-first search, its depth-first twin, and the [`sweep`] of a whole space.
//!
//! BFS expands states in order of their distance in moves from the start, so the first path that it
//! finds has the fewest moves. That is a cheapest one only if every move costs the same. It
//! remembers every state that it reaches.
//!
//! ```
//! use tilebench_bfs::{Options, bfs};
//! use tilebench_core::{Control, Zero, measure};
//! use tilebench_puzzle::{Board, Goal, Packed64, Problem, State, Tiles};
//!
//! let board: Board = "7 2 4 5 0 6 8 3 1".parse()?;
//! let goal = Goal::Last.board(board.size())?;
//! let problem = Problem::new(&goal, Default::default(), Default::default());
//! let tiles = Tiles::new(&problem);
//! let start = Packed64::pack(&board);
//!
//! let measured = measure(&tiles, &Control::default(), None, |meter| {
//!     bfs(tiles.task(&start, &Zero), Options::default(), meter)
//! });
//! assert_eq!(measured.found.unwrap().unwrap().len(), 20);
//! # Ok::<(), tilebench_puzzle::Error>(())
//! ```

use tilebench_core::{Domain, Fate, Found, GoalTest, Meter, Table, Task, Zero};

/// Finds a path, never adding a state that is waiting or was visited.
pub fn bfs<D: Domain>(
    task: Task<'_, D, Zero>,
    options: Options,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    let mut reached = Table::new(task.domain, meter.budget())?;
    let mut frontier = Waiting::new(task, options, &mut reached, meter)?;
    while let Some(id) = frontier.pop(&reached) {
        let node = reached[id].clone();
        if task.domain.is_goal(&node.state) {
            return Ok(Some(frontier.path_to(id, &reached, meter)));
        }
        for child in frontier.expand(&node, id, &reached, meter) {
            let known = reached.find(&child.state);
            meter.generate(&node.state, &child, options.score(), Fate::kept_if(known.is_err()))?;
            if let Err(place) = known {
                let is_goal =
                    options.goal_test == GoalTest::Generate && task.domain.is_goal(&child.state);
                let id = reached.insert(place, child)?;
                frontier.push(id)?;
                if is_goal {
                    return Ok(Some(frontier.path_to(id, &reached, meter)));
                }
            }
        }
    }
    Ok(None)
}

mod named;
mod options;
mod sweep;
mod waiting;

pub use named::Blind;
pub use options::Options;
pub use sweep::{Layers, sweep};
use waiting::Waiting;
