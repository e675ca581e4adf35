//! Paired comparisons: with one solver, or of each solver with itself in another file.

use std::collections::BTreeMap;

use crate::figure::FLOOR_NOTE;
use crate::metric::Measure;
use crate::paired::{Paired, holm};
use crate::results::{Baseline, Results};
use crate::section::Section;
use crate::table::number::{counted, listed};
use crate::table::{Doubt, Value};
use crate::{Cell, Column, Kind, Report, Table};

pub const RATIO_NOTE: &str = "A ratio is the geometric mean of solver / baseline where both \
    found a path, with Student's t interval on its logarithm.";

/// A solver and what it is compared with, as positions in the series.
#[derive(Clone, Copy)]
pub struct Pair {
    pub baseline: usize,
    pub solver: usize,
}

/// Each pair's comparison on `boards`, and the cells of its ratio and interval. The best ratios are
/// marked, unless they are within noise of their one baseline.
pub fn ratios(
    report: &Report,
    section: &Section,
    boards: &[u32],
    pairs: &[Pair],
    measure: Measure,
) -> Vec<(Paired, [Cell; 2])> {
    let one = |pair: &Pair| {
        let paired = pair.compare(report, section, boards, measure);
        let interval = paired.interval().map(|(low, high)| Cell::of(Value::Interval(low, high)));
        let failed =
            |solver| report.results.readings(boards, solver, measure).any(|r| r.failed(measure));
        let is_partial =
            !measure.counts_failures() && (failed(pair.solver) || failed(pair.baseline));
        let doubt = paired.ratio().and(is_partial.then_some(Doubt::Survivors));
        let cells = [Cell { doubt, ..paired.ratio().into() }, interval.into()];
        (paired, cells)
    };
    let mut ratios: Vec<_> = pairs.iter().map(one).collect();
    if pairs.iter().all(|pair| pair.baseline == pairs[0].baseline) {
        let mut baseline = Cell::from(1.0);
        let cells = pairs.iter().zip(&mut ratios).map(|(pair, one)| (pair.solver, &mut one.1[0]));
        let cells = cells.chain([(pairs[0].baseline, &mut baseline)]);
        report.ranking(section).mark_best(measure, cells, report.scores(section, boards, measure));
        ratios.iter_mut().for_each(|(_, [ratio, _])| ratio.best &= !baseline.best);
    }
    ratios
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

    pub fn compare(
        &self,
        report: &Report,
        section: &Section,
        boards: &[u32],
        measure: Measure,
    ) -> Paired {
        let (results, fair) = (&report.results, section.scope.conditions.fair);
        let score = |board, solver| results.score(board, solver, measure, fair);
        let scores = boards.iter().map(|&b| (score(b, self.solver), score(b, self.baseline)));
        Paired::new(scores, measure, results.floor(measure))
    }

    /// How many boards only the solver solved, and how many only the baseline.
    fn solved_alone(&self, results: &Results, boards: &[u32]) -> [usize; 2] {
        let solved =
            |board, solver| Some(results.reading(board, solver, Measure::Solved)?.has_path);
        [(self.solver, self.baseline), (self.baseline, self.solver)].map(|(one, other)| {
            boards
                .iter()
                .filter(|&&b| solved(b, one) == Some(true) && solved(b, other) == Some(false))
                .count()
        })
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
    let Report { results, options, .. } = report;
    let (series, quality) = (&results.series, section.scope.quality);
    let measures =
        report.measures(section, &[quality, Measure::EXPANDED, Measure::GENERATED, Measure::TIME]);
    let same_solver = |pair: &Pair| series[pair.solver].solver == series[pair.baseline].solver;
    let one_baseline = !pairs.iter().all(same_solver);
    let one_other_file =
        pairs.iter().all(|pair| series[pair.solver].file == series[pairs[0].solver].file);

    let (mut rows, mut floored, mut left_out) = (Vec::new(), false, false);
    for (dataset, boards) in parts {
        for &measure in &measures {
            let ratios = ratios(report, section, boards, pairs, measure);
            let all_tie = Paired::ties_where_solved;
            // Equal lengths are the rule, and worth a row only when asked for.
            let is_dull = measure == quality && ratios.iter().all(|one| all_tie(&one.0));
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
                let flag = if paired.ties_where_solved() { "same" } else { "MOVED" };
                let is_checked =
                    same_solver(pair) && measure.is_reproducible() && paired.boards() > 0;
                row.push(is_checked.then_some(flag).into());
                rows.push(row);
                floored |= paired.floored;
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
    let mut table = section.scope.table(&format!("Ratios to {against}"), columns, options);
    rows.into_iter().for_each(|row| table.push(row));
    table.note(RATIO_NOTE);
    table.note(
        "In wins, ties and losses, a failure against a solution is a loss. p is Wilcoxon's \
         signed-rank test on the same pairs, with Holm's correction over the solvers.",
    );
    table.notes.extend(unpaired_notes(results, section, pairs));
    table.notes.extend(floored.then(|| FLOOR_NOTE.into()));
    table.finish(report.ranking(section).notes(&measures))
}

/// Says who solved boards that the baseline did not, or the reverse: no ratio shows those.
fn unpaired_notes(results: &Results, section: &Section, pairs: &[Pair]) -> Vec<String> {
    let mut solvers: BTreeMap<[usize; 2], Vec<String>> = BTreeMap::new();
    for pair in pairs {
        let title = results.series[pair.solver].title();
        solvers.entry(pair.solved_alone(results, &section.boards)).or_default().push(title);
    }
    let sentence = |([ours, theirs], titles): ([usize; 2], Vec<String>)| {
        let gained = (ours > 0).then(|| {
            format!("solved {} that the baseline did not", counted(ours, section.scope.noun))
        });
        let lost = (theirs > 0).then(|| {
            format!("missed {} that the baseline solved", counted(theirs, section.scope.noun))
        });
        let facts: Vec<String> = gained.into_iter().chain(lost).collect();
        let who = if titles.len() == pairs.len() && pairs.len() > 2 {
            "Every solver".into()
        } else {
            listed(&titles)
        };
        (!facts.is_empty()).then(|| format!("{who} {}.", listed(&facts)))
    };
    solvers.into_iter().filter_map(sentence).collect()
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
