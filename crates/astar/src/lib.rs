//! A*, and the best-first searches that differ from it only in what they put first.
//!
//! A* always expands the waiting node with the least f = g + h: the cost so far plus an estimate of
//! the cost to come. If the estimate never overestimates, the first goal to leave the frontier ends
//! a cheapest path. If it is also consistent, no state is expanded twice. With h = 0 this is
//! uniform-cost search, and by h alone it is greedy search.
//!
//! ```
//! use tilebench_astar::{Options, astar};
//! use tilebench_core::{Control, measure};
//! use tilebench_heuristics::manhattan;
//! use tilebench_puzzle::{Board, Goal, Guide, Packed64, Problem, State, Tiles};
//!
//! let board: Board = "7 2 4 5 0 6 8 3 1".parse()?;
//! let goal = Goal::Last.board(board.size())?;
//! let problem = Problem::new(&goal, Default::default(), Default::default());
//! let tiles = Tiles::new(&problem);
//! let start = Packed64::pack(&board);
//! let heuristic = manhattan(&goal);
//!
//! let measured = measure(&tiles, &Control::default(), None, |meter| {
//!     astar(tiles.task(&start, &Guide(&heuristic)), Options::default(), meter)
//! });
//! assert_eq!(measured.found.unwrap().unwrap().len(), 20);
//! # Ok::<(), tilebench_puzzle::Error>(())
//! ```

use tilebench_core::{Domain, Estimate, Found, Frontier, GoalTest, Meter, Node, Task};

/// Finds a path: a cheapest one with the default options and an admissible estimate.
pub fn astar<D: Domain>(
    task: Task<'_, D, impl Estimate<D>>,
    options: Options,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    // The usual case has a quicker way to the same path and counts.
    if let Some(found) = layers::search(task, options, meter) {
        return found;
    }
    let f = |node: &Node<D>| match options.other_order() {
        None => node.g + options.weight * node.h,
        Some(order) => order.f(node.g, node.h, options.weight),
    };
    let mut frontier = Frontier::new(task, options.rules(), f, meter)?;
    while let Some(node) = frontier.pop()? {
        if task.domain.is_goal(&node.state) {
            return Ok(Some(frontier.path_to(&node)));
        }
        for child in frontier.expand(&node) {
            let f = f(&child);
            if child.g < frontier.best_g(&child, f) {
                frontier.push(&child, f)?;
                if options.goal_test == GoalTest::Generate && task.domain.is_goal(&child.state) {
                    return Ok(Some(frontier.path_to(&child)));
                }
            } else {
                frontier.discard(&child, f)?;
            }
        }
    }
    Ok(None)
}

mod batch;
mod layers;
mod named;
mod options;

pub use batch::batched;
pub use named::{AStar, Greedy, Ucs};
pub use options::{Options, Order};
pub use tilebench_core::{Duplicates, Ties};
