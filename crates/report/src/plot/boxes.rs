//! A box plot for each solver.

use super::axis::Axis;
use super::frame::Frame;
use super::panel::{Panel, PanelSpec};
use crate::block::Block;
use crate::draw::{Anchor, Paint, Text, font, rectangle};
use crate::stats::quantile;
use crate::{Error, Stat};

const NAME_SIZE: f64 = 12.0;

/// Over the boards of the table by solver.
pub fn boxes(spec: &PanelSpec) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, .. } = *spec;
    let results = &report.results;
    let block = Block::of(&report.results, &section.boards);
    let mean_of = |&solver: &usize| block.figure(solver, measure, Stat::Mean);
    let summarise = |&solver: &usize| {
        let mean = block.mean(solver, measure)?;
        let values = &mut results.values(block.boards(measure), solver, measure);
        let fractions = Some([0.0, 0.25, 0.5, 0.75, 1.0]).filter(|_| !values.is_empty())?;
        Some((solver, fractions.map(|fraction| quantile(values, fraction)), mean))
    };
    let rows: Vec<(usize, [f64; 5], f64)> = section.solvers.iter().filter_map(summarise).collect();
    if rows.is_empty() {
        return Err(spec.nothing());
    }

    let names: Vec<_> = rows
        .iter()
        .map(|row| font::wrap(&spec.title(row.0), NAME_SIZE, spec.width * 0.36, 2))
        .collect();
    let indent =
        names.iter().flatten().map(|line| font::width(line, NAME_SIZE)).fold(0.0, f64::max);
    let pitch = (220.0 / rows.len() as f64).clamp(31.0, 60.0);
    let x = spec.axis(&spec.label(), rows.iter().flat_map(|row| row.1).collect());
    let mut frame =
        Frame::new(x, Axis::blank(), spec.width, Some(pitch * rows.len() as f64), indent - 6.0);
    for (row, ((solver, five, mean), lines)) in rows.iter().zip(&names).enumerate() {
        let y = frame.top + (row as f64 + 0.5) * pitch;
        for (number, line) in lines.iter().enumerate() {
            let offset = (number as f64 - (lines.len() - 1) as f64 / 2.0) * (NAME_SIZE + 2.5);
            frame
                .scene
                .text((frame.left - 8.0, y + offset), Text::new(line, NAME_SIZE, Anchor::End));
        }
        let [least, lower, median, upper, greatest] = five.map(|value| frame.at(value, 0.0).0);
        let style = spec.style(*solver);
        let half = pitch * 0.27;
        for (end, edge) in [(least, lower), (greatest, upper)] {
            frame.scene.line([(end, y), (edge, y)], style.colour, 1.2);
            frame.scene.line([(end, y - half / 2.0), (end, y + half / 2.0)], style.colour, 1.2);
        }
        let paint = Paint { fill: Some(style.colour.faded(22)), stroke: Some((style.colour, 1.2)) };
        frame.scene.shape(rectangle((lower, y - half), (upper, y + half)), paint);
        frame.scene.line([(median, y - half), (median, y + half)], style.colour, 2.4);
        let style = style.hollow(mean_of(solver).doubt.is_some());
        let place = (frame.at(*mean, 0.0).0, y);
        style.mark(&mut frame.scene, vec![place], 3.4, 100);
    }

    let shown: Vec<usize> = rows.iter().map(|row| row.0).collect();
    let mut notes = vec!["Boxes: quartiles and median. Whiskers: range. Markers: mean.".to_owned()];
    notes.extend(spec.hollow_note(shown.iter().map(mean_of)));
    if block.boards(measure).len() < section.boards.len() {
        notes.push(block.coverage(&section.scope));
    }
    notes.extend(spec.absent_note(&shown));
    let title = format!("Distribution of {}", measure.phrase());
    Ok(Panel { title, scene: frame.scene, legend: Vec::new(), notes })
}
