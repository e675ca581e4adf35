//! A row for each solver, or for each dataset and solver.

use tilebench_results::Status;

use crate::block::Block;
use crate::figure::{Figure, has_stat};
use crate::metric::{Measure, capitalised};
use crate::section::{Scope, Section, merge_notes};
use crate::table::number::counted;
use crate::{Cell, Column, Kind, Report, Stat, Table};

/// Gives the cells of each of a block's solvers.
type Cells<'a> = Box<dyn Fn(&Block) -> Vec<Vec<Cell>> + 'a>;

/// Some columns, and how to fill them.
struct Part<'a> {
    columns: Vec<Column>,
    cells: Cells<'a>,
}

impl<'a> Part<'a> {
    fn new<T: Into<Cell>>(column: Column, cell: impl Fn(&Block, usize) -> T + 'a) -> Self {
        let cells = move |block: &Block| {
            block.solvers.iter().map(|&s| vec![cell(block, s).into()]).collect()
        };
        Self { columns: vec![column], cells: Box::new(cells) }
    }
}

/// With no measure asked for it makes the usual choice, which has PAR-2 if anything timed out.
pub fn solver_table(report: &Report, section: &Section, blocks: &[Block]) -> Table {
    let scope = &section.scope;
    let options = &report.options;
    let asked = &report.measures(section, &[]);
    let mut usual = vec![scope.quality, Measure::LENGTH, Measure::EXPANDED];
    usual.extend(blocks[0].results.has(Measure::NECESSARY).then_some(Measure::NECESSARY));
    usual.extend([Measure::GENERATED, Measure::MEMORY, Measure::TIME]);
    usual.extend(report.par(section));
    usual.push(Measure::SPEED);
    usual.dedup();

    let mut parts = name_and_count_parts(report, section, blocks);
    let mut recorded = Vec::new();
    for &measure in if asked.is_empty() { &usual } else { asked } {
        let is_recorded = !asked.is_empty()
            || measure.counts_failures()
            || any(blocks, |block, solver| block.mean(solver, measure).is_some());
        // CSV and JSON always have the speed. People see it only if they ask.
        let is_shown = is_recorded && (measure != Measure::SPEED || !asked.is_empty());
        recorded.extend(is_shown.then_some(measure));
        parts.push(measure_part(report, section, measure, is_shown));
        if measure == scope.quality {
            let some = has_excess(blocks, measure);
            let heading = if options.stat == Stat::Mean { "Excess" } else { "Mean excess" };
            let moves = Column::new("mean_excess", heading, Kind::Decimal(2)).shown(some);
            let fraction = Column::new("excess_fraction", heading, Kind::Percent).shown(some);
            parts.push(Part::new(moves, move |block, s| block.excess(s, measure).map(|e| e.0)));
            parts.push(Part::new(fraction, move |block, s| block.excess(s, measure).map(|e| e.1)));
        }
    }
    let has_failures =
        any(blocks, |block, solver| block.endings[solver].paths < block.endings[solver].due());
    let with_medians = options.stat == Stat::Median && has_failures;
    for &measure in recorded.iter().filter(|measure| with_medians && measure.is_effort()) {
        parts.push(median_part(section, measure));
    }

    let columns = parts.iter().flat_map(|part| part.columns.clone()).collect();
    let mut table = scope.table(&capitalised(&options.stat.over(scope.noun)), columns);
    for block in blocks {
        let mut rows = vec![Vec::new(); block.solvers.len()];
        for part in &parts {
            rows.iter_mut().zip((part.cells)(block)).for_each(|(row, cells)| row.extend(cells));
        }
        rows.into_iter().for_each(|row| table.push(row));
    }
    table.notes.extend(notes(blocks, scope, &recorded));
    if with_medians {
        table.note("A median over all is given only where no failure could change it.");
    }
    table.finish(report.ranking(section).notes(&recorded))
}

fn has_excess(blocks: &[Block], quality: Measure) -> bool {
    any(blocks, |block, solver| block.excess(solver, quality).is_some_and(|excess| excess.0 != 0.0))
}

fn any(blocks: &[Block], test: impl Fn(&Block, usize) -> bool) -> bool {
    blocks.iter().any(|block| block.solvers.iter().copied().any(|solver| test(block, solver)))
}

/// Who is in each row, and how their searches ended. People see only the endings that occur.
fn name_and_count_parts<'a>(
    report: &'a Report,
    section: &'a Section,
    blocks: &[Block],
) -> Vec<Part<'a>> {
    let series = &report.results.series;
    let scope = &section.scope;
    let per_dataset = blocks.iter().any(|block| block.dataset.is_some());
    let count = |key: &str, heading: &str| Column::new(key, heading, Kind::Count);
    let mut parts = Vec::new();
    if per_dataset {
        parts.push(Part::new(
            Column::new("dataset", "Dataset", Kind::Text).naming_blocks(),
            |b, _| Cell::from(b.dataset),
        ));
    }
    parts.extend([
        Part::new(Column::new("solver", "", Kind::Text).shown(false), |_, s| series[s].key()),
        Part::new(Column::new("name", "Solver", Kind::Text).attached(), |_, s| series[s].title()),
        Part::new(count("boards", &scope.nouns()).shown(per_dataset), |block, _| block.all.len()),
    ]);
    for &status in Status::ALL {
        let ended = move |block: &Block, solver: usize| block.endings[solver].count(status);
        let name = status.name();
        let column = count(&name.replace('-', "_"), &capitalised(&name.replace('-', " ")));
        if status == Status::Solved {
            let figure =
                move |block: &Block, solver| Figure::exactly(Some(ended(block, solver) as f64));
            parts.push(ranked_part(report, section, Measure::Solved, vec![column], figure));
        } else {
            let occurs = any(blocks, |block, solver| ended(block, solver) > 0);
            parts.push(Part::new(column.shown(occurs), ended));
        }
    }
    let not_run = |block: &Block, solver: usize| block.all.len() - block.endings[solver].tried();
    let left_out = |block: &Block, _| block.all.len() - block.common.len();
    let some_left_out = per_dataset && any(blocks, |block, solver| left_out(block, solver) > 0);
    let paths = |block: &Block, solver: usize| block.endings[solver].paths;
    if any(blocks, |b, s| paths(b, s) > b.endings[s].count(Status::Solved)) {
        parts.push(Part::new(count("with_path", "With a path"), paths));
    }
    parts.extend([
        Part::new(
            count("not_run", "Not run").shown(any(blocks, |b, s| not_run(b, s) > 0)),
            not_run,
        ),
        Part::new(count("averaged", "").shown(false), |block, _| block.common.len()),
        Part::new(count("left_out", "Left out").shown(some_left_out), left_out),
    ]);
    parts
}

/// Each solver's `figure` of a measure, with the best marked.
fn ranked_part<'a>(
    report: &'a Report,
    section: &'a Section,
    measure: Measure,
    columns: Vec<Column>,
    figure: impl Fn(&Block, usize) -> Figure + 'a,
) -> Part<'a> {
    let cells = move |block: &Block| {
        let figures: Vec<_> = block.solvers.iter().map(|&s| Some((s, figure(block, s)))).collect();
        report.ranked_cells(section, block.boards(measure), measure, &figures)
    };
    Part { columns, cells: Box::new(cells) }
}

fn measure_part<'a>(
    report: &'a Report,
    section: &'a Section,
    measure: Measure,
    shown: bool,
) -> Part<'a> {
    let scope = &section.scope;
    let options = &report.options;
    let heading = scope.conditions.marked(&measure.heading(), measure);
    let grouped = options.spread && has_stat(measure);
    let own_heading = if grouped { capitalised(options.stat.name()) } else { heading.clone() };
    let finish =
        |column: Column| if grouped { column.group(&heading) } else { column }.shown(shown);
    let columns = Figure::columns("", own_heading, measure, options).into_iter().map(finish);
    let figure = move |block: &Block, solver| block.figure(solver, measure, options.stat);
    ranked_part(report, section, measure, columns.collect(), figure)
}

/// The median over all of a solver's boards, where it is defined.
fn median_part<'a>(section: &Section, measure: Measure) -> Part<'a> {
    let heading = section.scope.conditions.marked(&measure.heading(), measure);
    let column = Column::new(format!("all_median_{}", measure.column()), heading, measure.kind());
    let median = move |block: &Block, solver| {
        let figure = Figure::of(block.results, block.all, solver, measure, Stat::Median);
        figure.value.filter(|_| figure.doubt.is_none())
    };
    Part::new(column.group(format!("Over all {}s", section.scope.noun)).with_own_unit(), median)
}

fn notes(blocks: &[Block], scope: &Scope, measures: &[Measure]) -> Vec<String> {
    let mut notes = Vec::new();
    if let [block] = blocks {
        if measures.is_empty() || measures.iter().any(|measure| !measure.needs_no_path()) {
            notes.push(block.coverage(scope));
            notes.extend(block.weak_note());
        }
    } else {
        notes.push(
            "In each dataset, over those on which every compared solver found a path.".into(),
        );
        let named =
            blocks.iter().map(|b| (b.dataset.unwrap_or_default(), Vec::from_iter(b.weak_note())));
        notes.extend(merge_notes(&named.collect::<Vec<_>>()));
    }
    if measures.contains(&Measure::H0) {
        notes.push(format!("The estimate is over all {}s, solved or not.", scope.noun));
    }
    let quality = scope.quality;
    let noun = scope.quality.column();
    let averaged = blocks.iter().flat_map(|block| &block.common);
    let unknown =
        averaged.filter(|&&board| blocks[0].results.boards.optimal(board).is_none()).count();
    if unknown > 0 && measures.contains(&quality) {
        let boards = counted(unknown, scope.noun);
        notes.push(format!("Excess needs the optimal {noun}, which is not proven for {boards}."));
    } else if measures.contains(&quality)
        && any(blocks, |block, solver| block.excess(solver, quality).is_some())
        && !has_excess(blocks, quality)
    {
        notes.push(format!("All these {noun}s are optimal: there is no excess."));
    }
    for measure in measures.iter().filter(|&&m| blocks.iter().any(|block| block.is_partly_empty(m)))
    {
        let column = measure.column();
        notes.push(format!("Some solved rows have no {column}, and are skipped in that column."));
    }
    notes
}
