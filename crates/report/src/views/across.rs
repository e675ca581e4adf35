//! Tables that set an algorithm's solvers together: across domains, or across an option's values.

use crate::block::Block;
use crate::families::{Families, HEURISTIC, Sweep};
use crate::figure::Figure;
use crate::metric::{Measure, capitalised};
use crate::section::{Section, merge_notes};
use crate::table::number::{count, counted, listed};
use crate::{Cell, Column, Error, Kind, Report, Table};

/// Success if anything failed, the path if solvers differ in it, then nodes and time.
fn usual_measures(report: &Report, section: &Section) -> Vec<Measure> {
    let results = &report.results;
    let failed =
        |&solver: &usize| results.values(&section.boards, solver, Measure::Solved).contains(&0.0);
    let mut usual = Vec::new();
    usual.extend(section.solvers.iter().any(failed).then_some(Measure::Solved));
    usual.extend(report.paths_differ(section).then_some(section.scope.quality));
    usual.push(if results.has(Measure::EXPANDED) { Measure::EXPANDED } else { report.effort() });
    usual.extend([Measure::NECESSARY, Measure::TIME]);
    report.measures(section, &usual)
}

/// A row for each algorithm, and a group of columns for each section. Nothing is averaged across.
pub fn domain_table(report: &Report) -> Table {
    let Report { results, options, sections, .. } = report;
    let families = Families::new(results, sections, None, true);
    let lines = families.gather(sections.iter().flat_map(|section| section.solvers.clone()));
    let mut columns = vec![Column::new("name", "Solver", Kind::Text)];
    let mut rows: Vec<Vec<Cell>> =
        lines.iter().map(|members| vec![families.titles[members[0]].clone().into()]).collect();
    let mut notes = Vec::new();
    let mut sizes = Vec::new();
    for (position, section) in sections.iter().enumerate() {
        let scope = &section.scope;
        let block = Block::of(results, &section.boards);
        let group = capitalised(&families.with_heuristic(&scope.brief, position));
        let measures = usual_measures(report, section);
        let mut own_notes = Vec::from_iter(block.weak_note());
        for &measure in &measures {
            let heading = scope.conditions.marked(&measure.heading(), measure);
            let own = Figure::columns(&format!("{}/", scope.brief), heading, measure, options);
            columns.extend(own.into_iter().map(|column| column.group(&group).with_own_unit()));
            let figure = |members: &Vec<usize>| {
                let &solver = members.iter().find(|solver| section.solvers.contains(solver))?;
                Some((solver, block.figure(solver, measure, options.stat)))
            };
            let figures: Vec<_> = lines.iter().map(figure).collect();
            let cells = report.ranked_cells(section, block.boards(measure), measure, &figures);
            rows.iter_mut().zip(cells).for_each(|(row, cells)| row.extend(cells));
        }
        if block.common.len() < section.boards.len() {
            own_notes.insert(0, block.coverage(scope));
        }
        own_notes.extend(report.ranking(section).notes(&measures));
        notes.push((&*scope.brief, own_notes));
        sizes.push(format!("{} of {}", count(section.boards.len()), scope.description));
    }
    let what = capitalised(&options.stat.over("instance"));
    let mut table = Table::new(columns).titled(what);
    table.context = vec![("size", String::new()), ("goal", String::new())];
    sections.iter().for_each(|section| section.scope.conditions.flag(&mut table));
    rows.into_iter().for_each(|row| table.push(row));
    table.note(format!("Instances: {}.", listed(&sizes, "and")));
    table.finish(merge_notes(&notes))
}

/// A row for each value of an option, and for each measure a column for each algorithm.
/// Heuristics go across instead, as papers have them. Each cell is over all boards, so that a weak
/// solver costs the others none.
pub fn sweep_table(report: &Report, position: usize, option: &str) -> Result<Table, Error> {
    let Report { results, options, sections, .. } = report;
    let section = &sections[position];
    let families = Families::new(results, sections, Some(option), true);
    let sweep = Sweep::of(results, section, &families, option)?;
    let measures = usual_measures(report, section);
    let algorithms: Vec<String> =
        sweep.lines.iter().map(|line| families.titles[line.1].clone()).collect();
    let is_across = option == HEURISTIC;
    let (key, heading, down, across) = match is_across {
        true => ("name", "Solver".to_owned(), &algorithms, &sweep.values),
        false => (option, capitalised(option), &sweep.values, &algorithms),
    };
    let mut columns = vec![Column::new(key, heading, Kind::Text)];
    let mut rows: Vec<Vec<Cell>> = down.iter().map(|name| vec![name.clone().into()]).collect();
    for &measure in &measures {
        let group = capitalised(&options.stat.of_measure(measure));
        let group = section.scope.conditions.marked(&group, measure);
        for title in across {
            let own = Figure::columns(&format!("{title}/"), title.clone(), measure, options);
            columns.extend(own.into_iter().map(|column| column.group(&group)));
        }
        for value in 0..sweep.values.len() {
            let figure = |s| (s, Figure::of(results, &sweep.boards, s, measure, options.stat));
            let figures: Vec<_> =
                sweep.lines.iter().map(|line| line.0[value].map(figure)).collect();
            let ranked = report.ranked_cells(section, &sweep.boards, measure, &figures);
            for (algorithm, cells) in ranked.into_iter().enumerate() {
                rows[if is_across { algorithm } else { value }].extend(cells);
            }
        }
    }
    let what = families.with_heuristic(&format!("By {option}"), position);
    let mut table = section.scope.table(&what, columns);
    rows.into_iter().for_each(|row| table.push(row));
    table.note(format!(
        "Over {}. Algorithms are ranked for each {option}.",
        counted(sweep.boards.len(), section.scope.noun)
    ));
    Ok(table.finish(sweep.notes.into_iter().chain(report.ranking(section).notes(&measures))))
}
