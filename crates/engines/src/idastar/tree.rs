//! The generic IDA*'s tree: passes over its subtrees, and cuts into subtrees of about equal size.

use tilebench_core::{Budget, Control, Stop, Undo, Weight};
use tilebench_core::{Domain, Node, Tally, Task, Value};
use tilebench_idastar::{Options, Passed, pass_below};
use tilebench_puzzle::{Board, Move, State};
use tilebench_puzzle::{Cost, Guide, Heuristic, Problem, Tiles};

use super::probe::{Job, NodeCounts, Pass, Prober};
use crate::pruning::{Allowed, Pruned, Pruning, Same};

/// Below this many levels a subtree is not cut further, however large it looks.
const DEEPEST_CUT: usize = 48;

/// One step of the plain recursion, with some subtrees left unopened.
pub(super) enum Piece {
    Expanded,
    /// `over` is the node's f if that passes the bound, else `u64::MAX`.
    Generated {
        over: u64,
    },
    /// The moves from the start to a node that was just generated.
    Subtree(Vec<Move>),
}

/// A [`Tree`] without its types, so that what divides passes is compiled once.
pub(super) trait Splittable: Sync {
    /// The estimate of the start.
    fn h0(&self) -> Cost;

    fn weight(&self) -> Weight;

    /// The steps of a pass below `moves`, around roughly `count` subtrees.
    fn split(&self, moves: &[Move], bound: u64, count: u64) -> Vec<Piece>;

    /// The generic pass below `moves`.
    fn plain_pass(&self, moves: &[Move], bound: u64, tally: &mut Tally<'_>) -> Result<Pass, Stop>;
}

/// The tree of all paths from the start.
pub(super) struct Tree<'a, S, H> {
    domain: Pruned<'a, S>,
    guide: Guide<'a, H>,
    start: S,
    undo: Undo,
    options: Options,
    pruning: &'a Pruning,
}

type TreeTask<'t, 'a, S, H> = Task<'t, Pruned<'a, S>, Same<'t, Guide<'a, H>>>;

impl<'a, S: State, H: Heuristic> Tree<'a, S, H> {
    pub fn new(
        problem: &'a Problem,
        heuristic: &'a H,
        start: &Board,
        weight: Weight,
        pruning: &'a Pruning,
    ) -> Self {
        let domain = Pruned { tiles: Tiles::new(problem), machine: pruning.machine() };
        let start = S::pack(start);
        let options = pruning.options(weight);
        Self { domain, guide: Guide(heuristic), start, undo: problem.undo(), options, pruning }
    }

    fn with_task<T>(&self, work: impl FnOnce(TreeTask<'_, 'a, S, H>) -> T) -> T {
        let estimate = Same(&self.guide);
        let mut task = Task::new(&self.domain, &self.start, &estimate);
        task.undo = self.undo;
        work(task)
    }

    /// The nodes from the root along `moves`, with their memos.
    fn path(task: TreeTask<'_, 'a, S, H>, moves: &[Move]) -> Vec<(Node<Pruned<'a, S>>, H::Memo)> {
        let mut path = vec![(task.root(), task.estimate.0.0.evaluate(task.start))];
        for &step in moves {
            let (end, memo) = &path[path.len() - 1];
            let action = task.actions(end).find(|action| action.shift.direction() == step);
            path.push(task.child(end, memo, action.expect("the move is allowed")));
        }
        path
    }

    /// Shares `count` subtrees out among the successors of the end of `path`.
    fn cut(
        &self,
        task: TreeTask<'_, 'a, S, H>,
        path: &mut Vec<(Node<Pruned<'a, S>>, H::Memo)>,
        (bound, count, levels): (u64, f64, usize),
        out: &mut Vec<Piece>,
    ) {
        let (node, memo) = &path[path.len() - 1];
        if self.domain.is_goal(&node.state) || count <= 1.0 || levels == 0 {
            let actions = path.iter().filter_map(|(node, _)| node.action);
            return out.push(Piece::Subtree(directions(actions)));
        }
        out.push(Piece::Expanded);
        let mut children = Vec::new();
        for action in task.actions(node) {
            let (child, memo) = task.child(node, memo, action);
            let f = self.options.weight.f(child.g, child.h);
            match path.iter().rev().position(|(earlier, _)| earlier.state == child.state) {
                Some(1) => children.push(((child, memo), u64::MAX)),
                Some(_) if self.pruning.is_of_path() => {}
                _ => children.push(((child, memo), f)),
            }
        }
        // A subtree grows about sixfold with each two moves of room under the bound.
        let least = children.iter().map(|&(_, f)| f).min().unwrap_or(0);
        let size = |f: u64| if f > bound { 0.0 } else { 0.4_f64.powf(Weight::in_moves(f - least)) };
        let total: f64 = children.iter().map(|&(_, f)| size(f)).sum();
        for (child, f) in children {
            out.push(Piece::Generated { over: if f > bound { f } else { u64::MAX } });
            if f <= bound {
                path.push(child);
                self.cut(task, path, (bound, count * size(f) / total, levels - 1), out);
                path.pop();
            }
        }
    }
}

fn directions(actions: impl IntoIterator<Item = Allowed>) -> Vec<Move> {
    actions.into_iter().map(|action| action.shift.direction()).collect()
}

impl<S: State, H: Heuristic> Splittable for Tree<'_, S, H> {
    fn h0(&self) -> Cost {
        self.guide.0.cost(&self.guide.0.evaluate(&self.start))
    }

    fn weight(&self) -> Weight {
        self.options.weight
    }

    fn split(&self, moves: &[Move], bound: u64, count: u64) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let share = (bound, count as f64, DEEPEST_CUT);
        self.with_task(|task| self.cut(task, &mut Self::path(task, moves), share, &mut pieces));
        pieces
    }

    fn plain_pass(&self, moves: &[Move], bound: u64, tally: &mut Tally<'_>) -> Result<Pass, Stop> {
        let mut meter = tilebench_core::Meter::new(&self.domain, tally.clone(), None);
        let passed = self.with_task(|task| {
            let path = Self::path(task, moves);
            let prefix: Vec<Allowed> = path.iter().filter_map(|(node, _)| node.action).collect();
            pass_below(task, &prefix, Value::from_bits(bound), self.options, &mut meter)
        });
        tally.catch_up(&meter);
        Ok(match passed? {
            Passed::Found(actions) => Pass::Found(directions(actions)),
            Passed::Exceeded(least) => Pass::Exceeded(least.bits()),
        })
    }
}

/// The plain recursion as a prober, for threads to share.
pub(super) struct Plain<'a> {
    pub tree: &'a dyn Splittable,
    pub bytes: usize,
}

impl Prober for Plain<'_> {
    fn probe(&mut self, job: &Job<'_>, tally: &mut NodeCounts) -> Result<Option<Pass>, Stop> {
        let budget = Budget::with_clock(job.clock, job.memory);
        let mut control = Control::default();
        control.limits.nodes = Some(job.allowance);
        let mut counts = Tally::new(&budget, &control);
        let pass = self.tree.plain_pass(job.moves, job.bound, &mut counts);
        (tally.expanded, tally.generated) = counts.counts();
        self.bytes = budget.peak() as usize;
        if matches!(pass, Err(Stop::NodeLimit)) { Ok(None) } else { pass.map(Some) }
    }

    fn grain(&self) -> u64 {
        20_000
    }

    fn finds_goals(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}
