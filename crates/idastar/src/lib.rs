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

use tilebench_core::{CallStack, Domain, Estimate, Fate, Found, Marks, Meter, Node, Task, Value};

/// Finds the first path, in the order of the actions, within the least bound that holds one.
pub fn idastar<D: Domain>(
    task: Task<'_, D, impl Estimate<D>>,
    options: Options,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    let root = task.root();
    let mut bound = options.weight * root.h;
    meter.start(&root, bound)?;
    while bound < Value::INFINITE {
        meter.iterate(bound.to_f64());
        meter.prove(bound.lower_bound(options.weight));
        // This calls `visit` on the root.
        match pass_below(task, &[], bound, options, meter)? {
            Passed::Found(actions) => return Ok(Some(actions)),
            Passed::Exceeded(least) => bound = least,
        }
    }
    Ok(None)
}

// `PLAIN` means no weight, no trace and no move back. `PATH` means that children are checked
// against the current path. They change no count, and let the usual searches compile to less code.
impl<D: Domain, E: Estimate<D>, const PLAIN: bool, const PATH: bool>
    Pass<'_, '_, D, E, PLAIN, PATH>
{
    /// Searches below `node`. The goal or a limit ends the whole pass with an `Err`, and the goal
    /// leaves `self.path` leading there. `memo` is what the heuristic remembers of `node`.
    #[inline(always)]
    fn visit(&mut self, node: &Node<D>, memo: E::Memo, marks: Marks) -> Result<(), End> {
        // Asked for first, the actions are read from memory while the next lines run.
        let actions = self.actions(node);
        // The node joins the path. `marks` is the set of h values on the path: a child with another
        // h cannot be on it, which spares most look-ups.
        let marks = self.enter(node, marks)?;
        if self.task.domain.is_goal(&node.state) {
            return self.reach_goal(node.g);
        }
        self.expand(node);
        for action in actions {
            let (child, memo) = self.task.child(node, &memo, action);
            if self.f(&child) > self.bound {
                self.cut_off(&child, marks)?;
            } else {
                self.step_to(child.state, child.g, memo, action, marks)?;
            }
        }
        self.path.pop();
        Ok(())
    }

    /// Visits a child that is within the bound, unless its state is on the path already.
    fn step_to(
        &mut self,
        state: D::State,
        g: D::Cost,
        memo: E::Memo,
        action: D::Action,
        marks: Marks,
    ) -> Result<(), End> {
        if self.stack.is_full() {
            return CallStack::extend(self, move |pass| {
                pass.step_to(state, g, memo, action, marks)
            });
        }

        let child = self.task.node(state, g, &memo, Some(action));
        if marks.may_have(child.h) && self.is_on_path(&child)? {
            return Ok(());
        }
        self.generate(&child, Fate::Kept)?;
        self.visit(&child, memo, marks)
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
use pass::{End, Pass};
pub use subtree::{Passed, branch_and_bound, pass_below};
