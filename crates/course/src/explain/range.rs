//! What A* may expand, however it breaks ties.
//!
//! With a consistent heuristic and a least cost of C, A* expands every node with f < C, no node
//! with f > C, and none twice.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use tilebench_core::Control;
use tilebench_solvers::{Case, Quality, Solution, Solver};

use crate::Context;
use crate::text::{decimal, plural, thousands};

/// Counting gives up after generating this many nodes.
pub const NODES: u64 = 2_000_000;
/// Values of f are told apart to this fraction of C.
const PRECISION: f64 = 1e-9;

/// The nodes that have one value of f, and their successors.
#[derive(Clone, Copy, Default)]
pub struct Layer {
    pub expanded: u64,
    pub generated: u64,
}

/// Which repeated states a search drops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duplicates {
    All,
    /// Only a node's parent.
    Parent,
}

pub struct Range {
    /// A cheapest path. Its cost is C.
    pub path: Solution,
    /// Nodes with f < C.
    pub least: u64,
    /// Nodes with f ≤ C, other than the goal.
    pub most: u64,
    /// The start, and all the successors of those.
    pub most_generated: u64,
    /// By rising f. The last has f = C.
    pub layers: Vec<Layer>,
    noun: &'static str,
}

impl Range {
    /// `None` unless `solver` is plain A* with a consistent heuristic, and ends within its limits.
    pub fn new(solver: &Solver, case: &Case, control: &Control, context: &Context) -> Option<Self> {
        (solver.algorithm() == "astar" && solver.weight().is_none()).then_some(())?;
        Self::of(solver.heuristic()?, Duplicates::All, case, control, context)
    }

    /// The range of A* with a consistent `heuristic`.
    pub fn of(
        heuristic: &str,
        duplicates: Duplicates,
        case: &Case,
        control: &Control,
        context: &Context,
    ) -> Option<Self> {
        let astar = context.prepare(&format!("astar:{heuristic}"), case).ok()?;
        (astar.solver().quality() == Quality::Consistent).then_some(())?;
        let path = astar.answer(case, control).solution?;
        let level = |f: f64| (f / (path.cost * PRECISION)).round() as u64;

        // Uniform-cost search, kept to the nodes with f ≤ C. Each is a state, its h and its parent.
        let mut nodes =
            vec![(case.clone(), astar.estimates(std::slice::from_ref(case)).ok()?[0], 0)];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut closed = HashSet::new();
        let mut layers = BTreeMap::from([(level(path.cost), Layer::default())]);
        let mut most_generated = 1;
        while let Some(Reverse((g, at))) = open.pop() {
            let g = f64::from_bits(g);
            let (state, h, parent) = nodes[at].clone();
            if state.is_solved() || duplicates == Duplicates::All && !closed.insert(state.start()) {
                continue;
            }
            let edges = state.successors();
            let layer = layers.entry(level(g + h)).or_default();
            layer.expanded += 1;
            layer.generated += edges.len() as u64;
            most_generated += edges.len() as u64;
            (most_generated <= NODES && context.check_cancel().is_ok()).then_some(())?;

            let parent = nodes[parent].0.start();
            let children: Vec<_> = edges.iter().map(|edge| edge.case.clone()).collect();
            for (edge, h) in edges.into_iter().zip(astar.estimates(&children).ok()?) {
                let g = g + edge.cost;
                if level(g + h) <= level(path.cost) && edge.case.start() != parent {
                    // The bits of a number that is not negative are in the number's own order.
                    open.push(Reverse((g.to_bits(), nodes.len())));
                    nodes.push((edge.case, h, at));
                }
            }
        }
        let layers: Vec<_> = layers.into_values().collect();
        let most = layers.iter().map(|layer| layer.expanded).sum();
        let least = most - layers[layers.len() - 1].expanded;
        Some(Self { path, least, most, most_generated, layers, noun: case.noun() })
    }

    pub fn describe(&self) -> String {
        let cost = decimal(self.path.cost);
        let least = thousands(self.least);
        format!(
            "However it breaks ties, an A* that drops repeated {}s expands between {least} and {} \
             nodes here: all {least} with f below {cost}, and some of the {} with f equal to {cost}.",
            self.noun,
            thousands(self.most),
            thousands(self.most - self.least),
        )
    }

    /// Whether a correct A* could report `count`.
    pub fn assess(&self, count: u64) -> String {
        let number = thousands(count);
        let most_generated = thousands(self.most_generated);
        let repeats = format!(
            "look for {}s that are expanded more than once, or for a weaker heuristic",
            self.noun
        );
        // With other costs, another cheapest path may have fewer moves.
        if count < self.path.length.into() && f64::from(self.path.length) == self.path.cost {
            let path = plural(self.path.length.into(), "node");
            format!(
                "{number} is impossible for a correct program, which must expand the {path} on its path."
            )
        } else if count < self.least {
            format!(
                "{number} is impossible for a correct A* with this heuristic: it is too few to prove \
                 that the path is shortest. Look for a heuristic that overestimates, a missing g, or \
                 another goal."
            )
        } else if count <= self.most {
            format!("{number} is in that range, so a correct program may expand that many.")
        } else if count == self.most + 1 {
            format!("{number} is in that range if the goal is counted as expanded.")
        } else if count <= self.most_generated {
            format!(
                "{number} is too many for its expansions, but may be its nodes generated, which are at \
                 most {most_generated}. If it does count expansions, {repeats}."
            )
        } else {
            format!(
                "{number} is impossible for it, since it generates at most {most_generated}: {repeats}."
            )
        }
    }
}
