//! The textbook's table: a row for each optimal length and a column for each solver.

use super::baseline::{Pair, RATIO_NOTE};
use crate::figure::Figure;
use crate::layers::{Layer, Layers};
use crate::metric::{Measure, capitalised};
use crate::section::Section;
use crate::stats::branching_factor;
use crate::table::Doubt;
use crate::{Cell, Column, Kind, Report, Stat, Table};

fn leading_columns(layers: &Layers, section: &Section) -> Vec<Column> {
    let decimals = (-layers.width.log10().floor()).max(0.0) as usize;
    vec![
        match layers.width > 0.0 {
            true => Column::new("cost", "Cost from", Kind::Decimal(decimals)),
            false => Column::new("length", "Length", Kind::Count),
        },
        Column::new("averaged", section.scope.nouns(), Kind::Count),
        Column::new("left_out", "Left out", Kind::Count).shown(layers.left_out() > 0),
    ]
}

fn leading_cells(layer: &Layer) -> Vec<Cell> {
    vec![layer.depth.into(), layer.boards.len().into(), layer.left_out.into()]
}

pub fn length_table(report: &Report, section: &Section) -> Table {
    let Report { results, options, .. } = report;
    let measures = report.measures(section, &[report.effort()]);
    let layers = Layers::of(results, section);
    let has_factor = |m: &Measure| matches!(*m, Measure::GENERATED | Measure::EXPANDED);
    let nodes = measures.iter().copied().find(has_factor).filter(|_| layers.width == 0.0);

    // Nodes alone stand beside their b*, under the solver's name, which fits a page best.
    let paired = nodes.filter(|_| measures.len() == 1);
    let described = |measure: Measure| capitalised(&options.stat.of_measure(measure));
    let mut columns: Vec<Vec<Column>> = Vec::new();
    let solvers = || section.solvers.iter().map(|&solver| &results.series[solver]);
    for &measure in &measures {
        columns.extend(solvers().map(|one| {
            let (group, heading) = match paired {
                Some(_) => (one.title(), "Nodes".into()),
                None => {
                    (section.scope.conditions.marked(&described(measure), measure), one.title())
                }
            };
            let own = Figure::columns(&format!("{}/", one.key()), heading, measure, options);
            own.into_iter().map(|column| column.group(&group)).collect()
        }));
    }
    columns.extend(solvers().filter(|_| nodes.is_some()).map(|one| {
        let column = |heading| {
            Column::new(format!("{}/branching_factor", one.key()), heading, Kind::Decimal(2))
        };
        vec![match paired {
            Some(_) => column("b*".into()).group(one.title()).attached(),
            None => column(one.title()).group("Effective branching factor b*"),
        }]
    }));
    let columns = arranged(leading_columns(&layers, section), columns, paired.is_some());

    let by = paired.map_or("By".into(), |nodes| described(nodes) + " by");
    let mut table = section.scope.table(&format!("{by} optimal {}", layers.noun), columns);
    for layer in &layers.layers {
        let mut row = Vec::new();
        let mut factors = Vec::new();
        for &measure in &measures {
            let figure =
                |&s: &usize| Some((s, layers.figure(results, layer, s, measure, options.stat)));
            let figures: Vec<_> = section.solvers.iter().map(figure).collect();
            let cells = report.ranked_cells(section, &layer.boards, measure, &figures);
            if Some(measure) == nodes {
                let searches =
                    if options.stat == Stat::Sum { layer.boards.len() as f64 } else { 1.0 };
                // The start is among the nodes generated, and is the root of the tree.
                let root = f64::from(measure == Measure::GENERATED);
                let factor = |cells: &Vec<Cell>| {
                    let factor =
                        branching_factor(cells[0].number()? / searches - root, layer.depth as u32)?;
                    Some(Cell { value: Cell::from(factor).value, ..cells[0].clone() })
                };
                factors = cells.iter().map(|cells| vec![factor(cells).into()]).collect();
            }
            row.extend(cells);
        }
        row.extend(factors);
        table.push(arranged(leading_cells(layer), row, paired.is_some()));
    }
    table.notes.extend(layers.notes());
    if let Some(nodes) = nodes {
        let stat = if options.stat == Stat::Sum { Stat::Mean } else { options.stat };
        table.note(format!(
            "b* is the effective branching factor: that of a uniform tree, as deep as the \
             length, with the {} {}.",
            stat.of_measure(nodes),
            if nodes == Measure::GENERATED { "in all" } else { "below its root" }
        ));
    }
    table.finish(report.ranking(section).notes(&measures))
}

/// Joins `leading` and `parts`. If `paired`, each part of the first half is followed by its fellow
/// in the second.
fn arranged<T>(mut leading: Vec<T>, mut parts: Vec<Vec<T>>, paired: bool) -> Vec<T> {
    if paired {
        let second_half = parts.split_off(parts.len() / 2);
        parts.iter_mut().zip(second_half).for_each(|(part, fellow)| part.extend(fellow));
    }
    leading.extend(parts.into_iter().flatten());
    leading
}

/// The same rows, with each solver's ratio to the baseline.
pub fn length_ratio_table(
    report: &Report,
    section: &Section,
    pairs: &[Pair],
    against: &str,
) -> Table {
    let results = &report.results;
    let measures = report.measures(section, &[report.effort()]);
    let layers = Layers::of(results, section);
    let mut columns = leading_columns(&layers, section);
    for &measure in &measures {
        let group =
            section.scope.conditions.marked(&format!("Ratio of {}", measure.phrase()), measure);
        for one in pairs.iter().map(|pair| &results.series[pair.solver]) {
            let key = format!("{}/ratio_{}", one.key(), measure.column());
            columns.push(Column::new(&key, one.title(), Kind::Ratio).group(&group));
            columns.push(Column::new(key, "95% interval", Kind::Ratio).interval().group(&group));
        }
    }
    let what = format!("Ratios to {against} by optimal {}", layers.noun);
    let mut table = section.scope.table(&what, columns);
    for layer in &layers.layers {
        let mut row = leading_cells(layer);
        for &measure in &measures {
            for pair in pairs {
                let (_, [mut ratio, interval]) = pair.compare(results, &layer.boards, measure);
                if layers.is_thinned(layer) && ratio.number().is_some() {
                    ratio.doubt = Some(Doubt::Survivors);
                }
                row.extend([ratio, interval]);
            }
        }
        table.push(row);
    }
    table.note(RATIO_NOTE);
    table.notes.extend(layers.notes());
    table.finish(report.ranking(section).notes(&measures))
}
