//! A section's boards by their optimal length or cost.

use std::collections::BTreeMap;

use crate::Stat;
use crate::figure::Figure;
use crate::metric::Measure;
use crate::results::Results;
use crate::section::Section;
use crate::table::Doubt;
use crate::table::number::{count, counted, round_step};

pub const NO_LENGTHS: &str = "no board's optimal length is known. It comes from a row whose `length` \
    equals its `lower_bound`, or whose `cost` equals its `cost_bound`: add an optimal solver's \
    results, or vouch for a solver with --optimal SOLVER";

/// Costs are gathered into about this many ranges.
const RANGES: f64 = 16.0;

/// The boards of one length, or of one range of costs.
pub struct Layer {
    /// The length, or the start of the range.
    pub depth: f64,
    /// Those that every solver tried that tried any, and how many others there are.
    pub boards: Vec<u32>,
    pub left_out: usize,
}

pub struct Layers {
    pub layers: Vec<Layer>,
    /// How wide a range of costs is; 0 for lengths.
    pub width: f64,
    /// `length` or `cost`.
    pub noun: String,
    unit: &'static str,
    /// How many boards have no known optimum.
    unknown: usize,
    /// On how many of those a search met a limit, and the least that any of them may cost.
    lost: usize,
    lost_from: f64,
}

impl Layers {
    pub fn of(results: &Results, section: &Section) -> Self {
        let all = || section.boards.iter().copied();
        let optima = || all().filter_map(|board| Some((results.boards.optimal(board)?, board)));
        let (least, most) =
            optima().fold((f64::INFINITY, 0.0_f64), |(l, m), (cost, _)| (l.min(cost), m.max(cost)));
        let is_cost = section.scope.quality == Measure::COST;
        let width =
            if is_cost { round_step((most - least).max(most / 10.0) / RANGES) } else { 0.0 };
        let step = if is_cost { width } else { 1.0 };
        let mut layers: BTreeMap<u64, Vec<u32>> = BTreeMap::new();
        for (cost, board) in optima() {
            layers.entry((cost / step + 1e-9) as u64).or_default().push(board);
        }
        let layer = |(steps, mut boards): (u64, Vec<u32>)| {
            let tried =
                |&&solver: &&usize| boards.iter().any(|&b| results.status(b, solver).is_some());
            let solvers = section.solvers.iter().filter(tried).count();
            let all = boards.len();
            boards.retain(|&board| results.endings(board).count() == solvers);
            Layer { depth: steps as f64 * step, left_out: all - boards.len(), boards }
        };
        let lost = || all().filter_map(|board| results.boards.lost_from(board));
        Self {
            layers: layers.into_iter().map(layer).collect(),
            width,
            unit: section.scope.noun,
            noun: section.scope.quality.column(),
            unknown: section.boards.len() - optima().count(),
            lost: lost().count(),
            lost_from: lost().fold(f64::INFINITY, f64::min),
        }
    }

    /// Whether boards that no search finished may belong in the layer.
    pub fn is_thinned(&self, layer: &Layer) -> bool {
        layer.depth + self.width >= self.lost_from
    }

    pub fn figure(
        &self,
        results: &Results,
        layer: &Layer,
        solver: usize,
        measure: Measure,
        stat: Stat,
    ) -> Figure {
        let figure = Figure::of(results, &layer.boards, solver, measure, stat);
        Figure {
            doubt: figure.doubt.or(self.is_thinned(layer).then_some(Doubt::Survivors)),
            ..figure
        }
    }

    pub fn left_out(&self) -> usize {
        self.layers.iter().map(|layer| layer.left_out).sum()
    }

    /// What is left out, if anything.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let noun = &self.noun;
        if self.left_out() > 0 {
            let boards = counted(self.left_out(), self.unit);
            notes.push(format!("Left out, as not every solver was run on them: {boards}."));
        }
        if self.unknown > 0 {
            let boards = counted(self.unknown, self.unit);
            notes.push(format!("Left out, with no proven optimal {noun}: {boards}."));
        }
        if self.lost > 0 {
            notes.push(format!(
                "A search met a limit on {} of those, so the figures at greater {noun}s are biased \
                 towards easy ones.",
                count(self.lost)
            ));
        }
        notes
    }
}
