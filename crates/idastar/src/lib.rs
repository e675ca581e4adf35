//! IDA*, and its relative RBFS: optimal search in memory that grows only with the path.
//!
//! IDA* (Korf 1985) is a series of depth-first passes. Each cuts off every node whose f = g + h
//! passes a bound. The first bound is h(start), and each next bound is the least f that passed the
//! last. If the estimate never overestimates, the first goal found ends a cheapest path. With h = 0
//! this is iterative deepening.
//!
//! ```
//! use tilebench_core::{Control, measure};
//! use tilebench_heuristics::manhattan;
//! use tilebench_idastar::{Options, idastar};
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
//!     idastar(tiles.task(&start, &Guide(&heuristic)), Options::default(), meter)
//! });
//! assert_eq!(measured.found.unwrap().unwrap().len(), 20);
//! # Ok::<(), tilebench_puzzle::Error>(())
//! ```

use tilebench_core::{Domain, Estimate, Fate, Found, Meter, Node, Stop, Task, Trail, Value};

/// Finds the first path, in the order of the actions, within the least bound that holds one.
pub fn idastar<D: Domain>(
    task: Task<'_, D, impl Estimate<D>>,
    options: Options,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    let (root, memo) = (task.root(), task.estimate.evaluate(task.start));
    let mut pass = Pass::new(task, options, options.weight * root.h, meter);
    let mut path = pass.path();
    pass.meter.start(&root, pass.bound)?;
    while pass.bound < Value::INFINITE {
        pass.begin();
        if pass.visit(&root, &memo, &mut path)? {
            return Ok(Some(path.actions()));
        }
        pass.bound = pass.next_bound;
    }
    Ok(None)
}

impl<D: Domain, E: Estimate<D>> Pass<'_, '_, D, E> {
    /// Searches below `node`. If it finds the goal, it leaves `path` leading there.
    fn visit(
        &mut self,
        node: &Node<D>,
        memo: &E::Memo,
        path: &mut Trail<'_, D>,
    ) -> Result<bool, Stop> {
        path.push(node, self.meter)?;
        if self.task.domain.is_goal(&node.state) {
            return Ok(self.ends_with(node.g, path));
        }
        self.meter.expand(node, node.g + self.weight * node.h);
        let task = self.task;
        for action in task.actions(node) {
            let (child, memo) = task.child(node, memo, action);
            let f = child.g + self.weight * child.h;
            if path.visited(&child.state).is_some_and(|steps| steps <= self.steps_pruned) {
                self.prune(node, &child, f, path)?;
            } else if f > self.bound {
                self.meter.generate(&node.state, &child, f, Fate::OverBound)?;
                self.next_bound = self.next_bound.min(f);
            } else {
                self.meter.generate(&node.state, &child, f, Fate::Kept)?;
                // Copies, so that the many children over the bound stay in registers.
                let (child, memo) = (child.clone(), memo);
                if path.deeper(|path| self.visit(&child, &memo, path))? {
                    return Ok(true);
                }
            }
        }
        path.pop();
        Ok(false)
    }
}

mod named;
mod options;
mod pass;
pub mod rbfs;
mod subtree;

pub use named::{IdaStar, Iddfs, Rbfs};
pub use options::{Options, Prune};
pub use pass::Incumbent;
use pass::Pass;
pub use subtree::{Passed, branch_and_bound, pass_below};
