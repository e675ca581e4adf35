//! Paired comparisons: with one solver, or of each solver with itself in another file.

use crate::metric::Measure;
use crate::paired::{Paired, holm};
use crate::results::{Baseline, Results};
use crate::section::Section;
use crate::table::{Doubt, Value};
use crate::{Cell, Column, Kind, Report, Table};

pub const RATIO_NOTE: &str = "A ratio is the geometric mean of solver / baseline where both \
    have the figure, with Student's t interval on its logarithm.";

/// A solver and what it is compared with, as positions in the series.
#[derive(Clone, Copy)]
pub struct Pair {
    pub baseline: usize,
    pub solver: usize,
}

impl Pair {
    pub fn all(results: &Results, section: &Section, baseline: &Baseline) -> Vec<Self> {
        let series = &results.series;
        let baseline_of = |solver: usize| match baseline {
            Baseline::Series(all) => all.iter().copied().find(|one| section.solvers.contains(one)),
            Baseline::File(file) => section.solvers.iter().copied().find(|&other| {
                series[other].file.as_ref() == Some(file)
                    && series[other].solver == series[solver].solver
            }),
        };
        let pair = |&solver: &usize| Some(Self { baseline: baseline_of(solver)?, solver });
        section
            .solvers
            .iter()
            .filter_map(pair)
            .filter(|pair| pair.baseline != pair.solver && pair.meets(results, section))
            .collect()
    }

    /// Whether the two ever searched the same board.
    fn meets(&self, results: &Results, section: &Section) -> bool {
        let tried = |board, solver| results.status(board, solver).is_some();
        section.boards.iter().any(|&board| tried(board, self.solver) && tried(board, self.baseline))
    }

    /// The comparison on those of `boards` where neither stopped short of the measure, and the cells
    /// of its ratio and interval.
    pub fn compare(
        &self,
        results: &Results,
        boards: &[u32],
        measure: Measure,
    ) -> (Paired, [Cell; 2]) {
        let exact = |board, solver| results.reading(board, solver, measure)?.exact(measure);
        let pairs =
            boards.iter().filter_map(|&b| exact(b, self.solver).zip(exact(b, self.baseline)));
        let paired = Paired::new(pairs, measure, results.floor(measure));
        let interval = paired.interval().map(|(low, high)| Cell::of(Value::Interval(low, high)));
        let is_partial = !measure.counts_failures() && self.has_failures(results, boards, measure);
        let doubt = paired.ratio().and(is_partial.then_some(Doubt::Survivors));
        let cells =
            [Cell { doubt, floored: paired.floored, ..paired.ratio().into() }, interval.into()];
        (paired, cells)
    }

    fn has_failures(&self, results: &Results, boards: &[u32], measure: Measure) -> bool {
        let failed = |solver| results.readings(boards, solver, measure).any(|r| r.failed(measure));
        failed(self.solver) || failed(self.baseline)
    }
}

/// A row for each metric and solver, in each of `parts`: the section's datasets, or all of it.
pub fn baseline_table(
    report: &Report,
    section: &Section,
    parts: &[(Option<&str>, Vec<u32>)],
    pairs: &[Pair],
    against: &str,
) -> Table {
    let results = &report.results;
    let series = &results.series;
    let quality = section.scope.quality;
    let mut usual = vec![quality, Measure::EXPANDED, Measure::GENERATED, Measure::TIME];
    // Failures count in these two alone.
    let has_failures = |pair: &Pair| pair.has_failures(results, &section.boards, Measure::Solved);
    usual.extend(report.par(section));
    usual.extend(
        (section.scope.conditions.fair && pairs.iter().any(has_failures))
            .then_some(Measure::Solved),
    );
    let measures = report.measures(section, &usual);
    let same_solver = |pair: &Pair| series[pair.solver].solver == series[pair.baseline].solver;
    let one_baseline = !pairs.iter().all(same_solver);
    let one_other_file =
        pairs.iter().all(|pair| series[pair.solver].file == series[pairs[0].solver].file);

    let mut rows = Vec::new();
    let mut left_out = false;
    for (dataset, boards) in parts {
        for &measure in &measures {
            let ratios: Vec<_> =
                pairs.iter().map(|pair| pair.compare(results, boards, measure)).collect();
            // Equal lengths are the rule, and worth a row only when asked for.
            let is_dull = measure == quality && ratios.iter().all(|one| one.0.all_tie());
            if is_dull && !report.has_chosen_measures() && measures.len() > 1 {
                continue;
            }
            let tests: Vec<_> = ratios.iter().map(|one| one.0.test()).collect();
            let p_values = tests.iter().zip(holm(&tests));
            for ((pair, (paired, cells)), (test, corrected)) in
                pairs.iter().zip(ratios).zip(p_values)
            {
                let one = &series[pair.solver];
                let name =
                    if !one_baseline && one_other_file { one.label.clone() } else { one.title() };
                let mut row: Vec<Cell> = dataset.iter().map(|&name| name.into()).collect();
                let heading = section.scope.conditions.marked(&measure.heading(), measure);
                let names =
                    [measure.column(), heading, one.key(), name, series[pair.baseline].key()];
                row.extend(names.map(Cell::from));
                row.extend([paired.boards(), boards.len() - paired.boards()].map(Cell::from));
                row.extend(cells);
                row.extend(paired.record().map(Cell::from));
                row.extend([test.map(|test| test.p), corrected].map(Cell::from));
                let flag = if paired.all_tie() { "same" } else { "MOVED" };
                let is_checked =
                    same_solver(pair) && measure.is_reproducible() && paired.boards() > 0;
                row.push(is_checked.then_some(flag).into());
                rows.push(row);
                left_out |= paired.boards() < boards.len();
            }
        }
    }

    let columns = columns(
        &section.scope.nouns(),
        parts[0].0.is_some(),
        left_out,
        pairs.iter().any(same_solver),
    );
    let mut table = section.scope.table(&format!("Ratios to {against}"), columns);
    rows.into_iter().for_each(|row| table.push(row));
    table.note(RATIO_NOTE);
    table.note(
        "Wins, ties, losses and p are on the same boards as the ratio. p is Wilcoxon's signed-rank \
         test, with Holm's correction over the solvers.",
    );
    table.finish(report.ranking(section).notes(&measures))
}

fn columns(nouns: &str, datasets: bool, left_out: bool, counts: bool) -> Vec<Column> {
    let text = |key: &str, heading: &str| Column::new(key, heading, Kind::Text);
    let number = |key: &str, heading: &str| Column::new(key, heading, Kind::Count);
    let columns = [
        text("metric", "").shown(false),
        text("metric_name", "Metric").attached().naming_blocks(),
        text("solver", "").shown(false),
        text("name", "Solver").attached(),
        text("baseline", "").shown(false),
        number("boards", nouns),
        number("left_out", "Left out").shown(left_out),
        Column::new("ratio", "Ratio", Kind::Ratio),
        Column::new("ratio", "95% interval", Kind::Ratio).interval(),
        number("wins", "Wins"),
        number("ties", "Ties"),
        number("losses", "Losses"),
        Column::new("p_value", "", Kind::Probability).shown(false),
        Column::new("p_holm", "p", Kind::Probability),
        text("counts", "Counts").shown(counts),
    ];
    datasets
        .then(|| text("dataset", "Dataset").naming_blocks())
        .into_iter()
        .chain(columns)
        .collect()
}
