//! What changed for a solver between a before and an after.

use tilebench_results::Status;

use super::baseline::Pair;
use crate::Metric;
use crate::metric::Measure;
use crate::results::{Baseline, Results};
use crate::section::Section;
use crate::table::number::{counted, fixed};

impl Pair {
    /// For one solver in two files, says where it ended otherwise. Time and memory limits depend
    /// on the machine, and so prove no change.
    fn moved_statuses(&self, results: &Results, boards: &[u32]) -> Option<String> {
        let change = |&board: &u32| {
            let firm = |status: &Status| !matches!(status, Status::TimeLimit | Status::MemoryLimit);
            let status = |solver| results.status(board, solver).filter(firm);
            let (before, after) = status(self.baseline).zip(status(self.solver))?;
            (before != after).then_some((board, before, after))
        };
        let mut moved = boards.iter().filter_map(change);
        let (board, before, after) = moved.next()?;
        Some(format!(
            "The status moved for {} on {}: first on instance {}, from {before} to {after}.",
            results.series[self.solver].title(),
            counted(1 + moved.count(), "board"),
            results.boards.label(board),
        ))
    }

    /// For one solver in two files, says which counts differ on boards that it solved in both.
    fn moved_counts(&self, results: &Results, boards: &[u32]) -> Option<String> {
        let counts = || {
            Metric::ALL.iter().map(|&metric| Measure::Of(metric)).filter(|m| m.is_reproducible())
        };
        let change = |board: u32, metric: Measure| {
            let is_solved = |solver| results.status(board, solver) == Some(Status::Solved);
            let value = |solver| results.value(board, solver, metric).filter(|_| is_solved(solver));
            value(self.baseline).zip(value(self.solver)).filter(|(before, after)| before != after)
        };
        let first_change =
            |&board: &u32| counts().find_map(|m| Some((board, m, change(board, m)?)));
        let mut moved = boards.iter().filter_map(first_change);
        let (board, metric, (before, after)) = moved.next()?;
        let decimals = if before.fract() == 0.0 && after.fract() == 0.0 { 0 } else { 6 };
        let which = counts().filter(|&metric| boards.iter().any(|&b| change(b, metric).is_some()));
        Some(format!(
            "Counts moved for {} on {} ({}): first on instance {}, where {} went from {} to {}.",
            results.series[self.solver].title(),
            counted(1 + moved.count(), "board"),
            which.map(Measure::column).collect::<Vec<_>>().join(", "),
            results.boards.label(board),
            metric.column(),
            fixed(before, decimals),
            fixed(after, decimals)
        ))
    }
}

/// One sentence for each solver whose counts differ between files; `None` if none is in two files.
pub fn moved_counts(results: &Results, section: &Section) -> Option<Vec<String>> {
    let first_of = |solver: usize| {
        let same = |&other: &usize| results.series[other].solver == results.series[solver].solver;
        section.solvers.iter().copied().find(same).filter(|&first| first != solver)
    };
    let pairs = match &results.baseline {
        Some(file @ Baseline::File(_)) => Pair::all(results, section, file),
        _ => section
            .solvers
            .iter()
            .filter_map(|&s| Some(Pair { baseline: first_of(s)?, solver: s }))
            .collect(),
    };
    let moved = pairs
        .iter()
        .flat_map(|pair| {
            [
                pair.moved_counts(results, &section.boards),
                pair.moved_statuses(results, &section.boards),
            ]
        })
        .flatten();
    (!pairs.is_empty()).then(|| moved.collect())
}

/// The same sentences, or one that says nothing moved; none if no solver is in two files.
pub fn moved_notes(results: &Results, section: &Section) -> Vec<String> {
    match moved_counts(results, section) {
        Some(moved) if moved.is_empty() => vec!["No count moved between the files.".into()],
        moved => moved.unwrap_or_default(),
    }
}
