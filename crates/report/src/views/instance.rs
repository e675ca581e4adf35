//! Korf's table: a row for each board and a column for each solver.

use std::sync::Arc;

use crate::attempt::same_cost;
use crate::block::Block;
use crate::figure::Figure;
use crate::metric::{Measure, capitalised};
use crate::results::Results;
use crate::section::Section;
use crate::table::Value;
use crate::table::number::fixed;
use crate::{Cell, Column, Kind, Report, Stat, Table};

/// The columns before the solvers'.
const LEADING: usize = 4;

pub fn instance_table(report: &Report, section: &Section) -> Table {
    let Report { results, options, .. } = report;
    let measures = report.measures(section, &usual_measures(report, section));
    let what = match section.solvers[..] {
        [alone] => format!("{} by instance", results.series[alone].title()),
        _ => "By instance".to_owned(),
    };
    let mut table = section.scope.table(&what, columns(report, section, &measures));

    let block = Block::of(results, &section.boards);
    let stats = [Stat::Sum, options.stat];
    for &stat in if options.stat == Stat::Sum { &stats[..1] } else { &stats } {
        let optimal = footer_cell(Figure::exactly(block.optimum(stat)), section.scope.quality);
        let mut row =
            vec![Cell::default(), capitalised(stat.phrase()).into(), Cell::default(), optimal];
        for &measure in &measures {
            let is_shown = stat != Stat::Sum || !measure.counts_failures();
            let cell =
                |&s: &usize| is_shown.then(|| footer_cell(block.figure(s, measure, stat), measure));
            row.extend(section.solvers.iter().map(|solver| cell(solver).into()));
        }
        row.resize(table.columns.len(), Cell::default());
        table.footer.push(row);
    }
    table.note(block.coverage(&section.scope).replacen("Over", "Totals are over", 1));
    table.notes.extend(block.weak_note());
    let ranking = report.ranking(section);
    let mut table = table.finish(ranking.notes(&measures));
    // On one board a count is exact, and needs no test. One time has no noise to be set against.
    table.is_tested = false;
    let is_ranked = |&m: &Measure| {
        section.solvers.iter().map(|&s| !m.is_timed() && ranking.admits(s, m)).collect()
    };
    let ranked: Vec<Vec<bool>> = measures.iter().map(is_ranked).collect();

    let results = Arc::clone(results);
    let boards = section.boards.clone();
    let solvers = section.solvers.clone();
    table.make_rows(boards.len(), move |index| {
        let mut row = board_row(&results, boards[index], &solvers, &measures);
        let groups = row[LEADING..].chunks_mut(solvers.len());
        for ((cells, measure), ranked) in groups.zip(&measures).zip(&ranked) {
            let cells =
                cells.iter_mut().zip(ranked).filter(|(cell, r)| **r && cell.number().is_some());
            let mut cells: Vec<&mut Cell> = cells.map(|(cell, _)| cell).collect();
            let better = if measure.more_is_better() { f64::max } else { f64::min };
            let best = cells.iter().filter_map(|cell| cell.number()).reduce(better);
            let is_best =
                |cell: &Cell| cell.number().zip(best).is_some_and(|(a, b)| same_cost(a, b));
            if !cells.iter().all(|cell| is_best(cell)) {
                cells.iter_mut().for_each(|cell| cell.best = is_best(cell));
            }
        }
        row
    });
    table
}

/// A mean of whole numbers takes a form that does not give decimals to the whole column.
fn footer_cell(mut figure: Figure, measure: Measure) -> Cell {
    match figure.value.filter(|_| measure.is_count() && measure != Measure::COST) {
        Some(mean) if mean.fract() != 0.0 && mean < 100.0 => {
            return Cell { doubt: figure.doubt, ..fixed(mean, 2).into() };
        }
        Some(mean) => figure.value = Some(mean.round()),
        None => {}
    }
    figure.cell()
}

/// Nodes and time; before them the paths if any is not optimal, and a lone solver's estimate.
fn usual_measures(report: &Report, section: &Section) -> Vec<Measure> {
    let results = &report.results;
    let quality = section.scope.quality;
    let differs = |&board: &u32| {
        let optimal = results.boards.optimal(board).unwrap_or(f64::NAN);
        let mut costs = section.solvers.iter().filter_map(|&s| results.value(board, s, quality));
        costs.any(|cost| !same_cost(cost, optimal))
    };
    let mut measures = Vec::new();
    measures.extend((section.solvers.len() == 1).then_some(Measure::H0));
    measures.extend(section.boards.iter().any(differs).then_some(quality));
    measures.extend([report.effort(), Measure::TIME]);
    measures
}

fn columns(report: &Report, section: &Section, measures: &[Measure]) -> Vec<Column> {
    let boards = &report.results.boards;
    let first = section.boards[0];
    let has_datasets = report.has_several_datasets(section);
    let alone = section.solvers.len() == 1;
    let start_fits = alone && (1..=40).contains(&boards.start(first).len());
    let kind = |measure: Measure| {
        if matches!(measure, Measure::LENGTH | Measure::H0) { Kind::Count } else { measure.kind() }
    };
    let quality = section.scope.quality;
    let noun = section.scope.quality.column();
    let mut columns = vec![
        Column::new("dataset", "Dataset", Kind::Text).shown(has_datasets).naming_blocks(),
        Column::new("instance", "Instance", Kind::Text).attached(),
        Column::new("board", "Board", Kind::Text).shown(start_fits),
        Column::new(&noun, format!("Optimal {noun}"), kind(quality)),
    ];
    let solvers = || section.solvers.iter().map(|&solver| &report.results.series[solver]);
    for &measure in measures {
        columns.extend(solvers().map(|one| {
            let key = format!("{}/{}", one.key(), measure.column());
            let marked = |heading: &str| section.scope.conditions.marked(heading, measure);
            if alone {
                Column::new(key, marked(&measure.heading()), kind(measure))
            } else {
                Column::new(key, one.title(), kind(measure))
                    .group(marked(&capitalised(&measure.phrase())))
            }
        }));
    }
    columns.extend(
        solvers()
            .map(|one| Column::new(format!("{}/status", one.key()), "", Kind::Text).shown(false)),
    );
    columns
}

fn board_row(results: &Results, board: u32, solvers: &[usize], measures: &[Measure]) -> Vec<Cell> {
    let boards = &results.boards;
    let dataset = boards.datasets[boards.dataset(board)].as_str();
    let mut row = vec![
        dataset.into(),
        boards.label(board).into(),
        boards.start(board).into(),
        boards.optimal(board).into(),
    ];
    for &measure in measures {
        row.extend(solvers.iter().map(|&solver| match results.reading(board, solver, measure) {
            Some(reading) if !reading.has_path && reading.answer(measure).is_none() => {
                Cell::of(Value::Absent(reading.status.name()))
            }
            reading => reading.and_then(|reading| reading.answer(measure)).into(),
        }));
    }
    let status = |&solver: &usize| {
        results.status(board, solver).map(|s| Cell::of(Value::Text(s.name().into())))
    };
    row.extend(solvers.iter().map(|solver| status(solver).unwrap_or_default()));
    row
}
