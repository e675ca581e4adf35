//! Engines with exactly the paths and counts of IDA*.
//!
//! A pass that finds nothing makes the same nodes in any order, so it can be done in batches and on
//! several threads. Only the subtree that holds the goal, or in which the node limit falls, needs
//! depth-first order. `divide` cuts a pass into subtrees, hands each to a `Prober`, and narrows
//! in on that one until it is small enough for the generic search.

mod batch;
mod blocks;
mod cycles;
mod divide;
mod eight;
mod packed;
mod probe;
mod simd;
mod sloped;
mod tree;

use divide::Divider;
use probe::{Pass, Prober};
use tilebench_core::Tally;
use tilebench_core::hardware::with_modern_instructions;
use tilebench_core::{Stop, Weight};
use tilebench_heuristics::Groups;
use tilebench_idastar::Prune;
use tilebench_puzzle::{Board, Move, Packed64, Packed128, State};
use tilebench_puzzle::{Cost, Heuristic, Problem};
use tree::{Plain, Splittable, Tree};

use crate::eight::Eight;
use crate::pruning::Pruning;
use crate::slopes::{Slopes, Stepwise};

/// The generic IDA* with any heuristic and any pruning, shared among the threads of the current
/// rayon pool if the meter allows. The path and the counts are those of one thread.
pub fn idastar_on_threads<S: State>(
    problem: &Problem,
    heuristic: &impl Heuristic,
    start: &Board,
    weight: Weight,
    pruning: &Pruning,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let tree = Tree::<S, _>::new(problem, heuristic, start, weight, pruning);
    run(&tree, &|| Box::new(Plain { tree: &tree, bytes: 0 }), meter)
}

/// States in vector registers, and no branch that depends on one.
pub fn sloped(
    problem: &Problem,
    heuristic: &Stepwise,
    slopes: &Slopes,
    start: &Board,
    pruning: &Pruning,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let tree = Tree::<Packed64, _>::new(problem, heuristic, start, Weight::ONE, pruning);
    let new = || sloped::Sloped::new(problem, slopes, start, tree.h0(), pruning.prune());
    run(&tree, &|| Box::new(new()), meter)
}

/// The moves for `eight`, if the problem allows it.
pub fn eight_moves(problem: &Problem, heuristic: &Stepwise) -> Option<Eight> {
    let payload = |rises: bool| (u64::from(rises) * eight::ONE_SLACK).wrapping_neg();
    Eight::new(problem, |slide| heuristic.rises(slide).map(payload))
}

/// For 3x3 without a node limit. No pass there takes a millisecond, so none is cut or interrupted.
pub fn eight(
    moves: &Eight,
    start: &Board,
    h0: Cost,
    prune: Prune,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut passes = eight::Passes::new(moves, prune);
    let mut root = Eight::root(start).0;
    deepen(h0, Weight::ONE, meter, |bound, meter| {
        meter.budget().clock().check()?;
        let (tally, path) = with_modern_instructions(
            #[inline(always)]
            || passes.run(root, Weight::ONE.lower_bound(bound)),
        );
        root += eight::ONE_SLACK;
        meter.budget().touch(passes.bytes())?;
        meter.add(tally.expanded, tally.generated)?;
        Ok(path.map_or(Pass::over(bound, Some(2)), Pass::Found))
    })
}

/// For a pattern database: blocks of nodes whose look-ups are in flight together. The problem must
/// skip the move back.
pub fn blocks(
    problem: &Problem,
    tables: &(impl Heuristic + AsRef<Groups>),
    start: &Board,
    pruning: &Pruning,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let tree = Tree::<Packed128, _>::new(problem, tables, start, Weight::ONE, pruning);
    run(&tree, &|| blocks::prober(problem, tables.as_ref(), pruning, start), meter)
}

fn run<'a>(
    tree: &'a dyn Splittable,
    new_prober: &'a (dyn Fn() -> Box<dyn Prober + 'a> + Sync),
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut divider = Divider::new(tree, new_prober);
    deepen(tree.h0(), tree.weight(), meter, |bound, meter| divider.pass(bound, meter))
}

/// Counts the root and each pass, as the generic search does, until a pass finds the goal.
fn deepen(
    h0: Cost,
    weight: Weight,
    meter: &mut Tally<'_>,
    mut pass: impl FnMut(u64, &mut Tally<'_>) -> Result<Pass, Stop>,
) -> Result<Vec<Move>, Stop> {
    meter.start_at(h0.into());
    meter.add(0, 1)?;
    let mut bound = weight.f(0, h0);
    loop {
        meter.add_iteration();
        meter.prove_ticks(weight.lower_bound(bound).into());
        match pass(bound, meter)? {
            Pass::Found(moves) => {
                meter.hold(0, moves.len() + 1);
                return Ok(moves);
            }
            Pass::Exceeded(least) => bound = least,
        }
    }
}
