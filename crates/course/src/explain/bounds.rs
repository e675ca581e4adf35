//! The counts that any correct version of an algorithm could report, and what others look like.
//!
//! A correct version may break ties as it likes, test for the goal early, keep repeated states
//! (but for a node's parent), and call its generated nodes "expanded". So the bounds are wide.

use tilebench_solvers::{Case, Solver};

use super::range::{Duplicates, NODES, Range};
use crate::Context;
use crate::text::thousands;

/// The searches that are handed in under another's name, by their heuristic.
const SUSPECTS: [(&str, &str); 4] = [
    ("zero", "uniform cost or breadth-first search, with no heuristic"),
    ("misplaced", "A* with misplaced tiles"),
    ("manhattan", "A* with Manhattan distance"),
    ("linear-conflict", "A* with linear conflict"),
];

pub struct Bounds<'a> {
    title: String,
    case: &'a Case,
    context: &'a Context<'a>,
    pub least: u64,
    /// `None` if it is past what a short search can count.
    pub most: Option<u64>,
}

impl<'a> Bounds<'a> {
    /// The heuristic that guides `solver`, if it is a search whose counts can be bounded.
    pub fn guide(solver: &Solver) -> Option<&str> {
        match solver.algorithm() {
            "bfs" | "ucs" => Some("zero"),
            "astar" | "idastar" if solver.is_optimal() => solver.heuristic(),
            _ => None,
        }
    }

    /// `None` for other algorithms, and for a case that is unsolvable or too hard.
    pub fn new(solver: &Solver, case: &'a Case, context: &'a Context<'a>) -> Option<Self> {
        let solver = solver.for_case(case).ok().filter(|solver| solver.is_optimal_for(case))?;
        let heuristic = Self::guide(&solver).filter(|_| context.is_light(&solver, case))?;
        let range =
            |duplicates| Range::of(heuristic, duplicates, case, &context.control(NODES), context);
        let graph = range(Duplicates::All)?;
        let most = match solver.algorithm() {
            // Each pass goes through all the earlier layers again.
            "idastar" => range(Duplicates::Parent).map(|tree| {
                let passes = (1..).zip(tree.layers.iter().rev());
                1 + passes.map(|(passes, layer)| 1 + passes * layer.generated).sum::<u64>()
            }),
            _ if heuristic == "zero" => Some(graph.most_generated),
            _ => range(Duplicates::Parent).map(|tree| tree.most_generated),
        };
        Some(Self { title: solver.title(), case, context, least: fewest(heuristic, &graph), most })
    }

    pub fn allow(&self, count: u64) -> bool {
        (self.least..=self.most.unwrap_or(u64::MAX)).contains(&count)
    }

    /// Why a count is not allowed.
    pub fn object_to(&self, count: u64) -> String {
        let (side, end, bound) = match self.most {
            Some(most) if count > most => ("many", "most", most),
            _ => ("few", "least", self.least),
        };
        format!(
            "{} nodes are too {side} for {}: any correct version counts at {end} {}",
            thousands(count),
            self.title,
            thousands(bound)
        )
    }

    /// Both the objection and the likeness, if `count` is not allowed.
    pub fn complaint(&self, count: u64) -> Option<String> {
        (!self.allow(count)).then(|| {
            let likeness = self.likeness(count).map(|likeness| format!("; {likeness}"));
            format!("{}{}", self.object_to(count), likeness.unwrap_or_default())
        })
    }

    /// The search that would give a count which is not allowed.
    pub fn likeness(&self, count: u64) -> Option<String> {
        let Self { case, context, .. } = *self;
        let range = |&(heuristic, name): &(&'static str, &'static str)| {
            let range =
                Range::of(heuristic, Duplicates::All, case, &context.control(NODES), context)?;
            (fewest(heuristic, &range) <= count).then_some((range, name))
        };
        let suspects: Vec<_> = SUSPECTS.iter().filter_map(range).collect();
        let expands = suspects.iter().find(|(range, _)| count <= range.most + 1);
        let found = expands.or(suspects.iter().find(|(range, _)| count <= range.most_generated));
        let hasty =
            (count < self.least).then_some("a greedy search, or a heuristic that overestimates");
        found.map(|(_, name)| *name).or(hasty).map(|name| format!("the count looks like {name}"))
    }
}

/// With no heuristic, an early test for the goal saves the last layer. A count may omit the start.
fn fewest(heuristic: &str, range: &Range) -> u64 {
    let length = range.path.length;
    let on_path = if f64::from(length) == range.path.cost { length.into() } else { 0 };
    let last = range.layers.iter().rev().nth(1).filter(|_| heuristic == "zero");
    (range.least - last.map_or(0, |layer| layer.expanded)).max(on_path).saturating_sub(1)
}
