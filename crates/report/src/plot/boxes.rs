//! A box plot for each solver.

use super::axis::Axis;
use super::frame::Frame;
use super::panel::{Panel, RowInstance};
use crate::block::Block;
use crate::draw::{Anchor, Paint, Text, font, rectangle};
use crate::stats::quantile;
use crate::{Error, Stat};

const NAME_SIZE: f64 = 12.0;

/// In effort a failure counts, beyond every value. Any other measure is over the common boards.
pub fn boxes(subject: &RowInstance) -> Result<Panel, Error> {
    let RowInstance { report, section, measure, .. } = *subject;
    let (results, block) = (&report.results, Block::of(&report.results, &section.boards));
    let over_all = measure.is_effort() || measure.counts_failures();
    let mut extremes = Vec::new();
    let mut summarise = |&solver: &usize| {
        let values = &mut match over_all {
            true => results
                .readings(&section.boards, solver, measure)
                .map(|r| r.score(measure, true))
                .collect(),
            false => results.values(&block.common, solver, measure),
        };
        values.retain(|value| !value.is_nan());
        let mean = Stat::Mean.of(values, 1.0)?;
        let five = [0.0, 0.25, 0.5, 0.75, 1.0].map(|fraction| quantile(values, fraction));
        extremes.extend(values.iter().copied().filter(|v| v.is_finite()).reduce(f64::max));
        extremes.extend(five.into_iter().chain([mean]));
        Some((solver, five, mean))
    };
    let solvers = if over_all { &section.solvers } else { &block.compared };
    let rows: Vec<(usize, [f64; 5], f64)> = solvers.iter().filter_map(&mut summarise).collect();
    if rows.is_empty() {
        return Err(subject.nothing());
    }

    let names: Vec<_> = rows
        .iter()
        .map(|row| font::wrap(&subject.title(row.0), NAME_SIZE, subject.width * 0.36, 2))
        .collect();
    let indent =
        names.iter().flatten().map(|line| font::width(line, NAME_SIZE)).fold(0.0, f64::max);
    let pitch = (220.0 / rows.len() as f64).clamp(31.0, 60.0);
    let x = subject.axis(&subject.label(), extremes.into_iter().collect());
    let mut frame =
        Frame::new(x, Axis::blank(), subject.width, Some(pitch * rows.len() as f64), indent - 6.0);
    for (row, ((solver, five, mean), lines)) in rows.iter().zip(&names).enumerate() {
        let y = frame.top + (row as f64 + 0.5) * pitch;
        for (number, line) in lines.iter().enumerate() {
            let offset = (number as f64 - (lines.len() - 1) as f64 / 2.0) * (NAME_SIZE + 1.5);
            frame
                .scene
                .text((frame.left - 8.0, y + offset), Text::new(line, NAME_SIZE, Anchor::End));
        }
        let [least, lower, median, upper, greatest] = five.map(|value| frame.at(value, 0.0).0);
        let (style, half) = (subject.style(*solver), pitch * 0.27);
        for (end, edge) in [(least, lower), (greatest, upper)] {
            frame.scene.line([(end, y), (edge, y)], style.colour, 1.2);
            frame.scene.line([(end, y - half / 2.0), (end, y + half / 2.0)], style.colour, 1.2);
        }
        let paint = Paint { fill: Some(style.colour.faded(22)), stroke: Some((style.colour, 1.2)) };
        frame.scene.shape(rectangle((lower, y - half), (upper, y + half)), paint);
        frame.scene.line([(median, y - half), (median, y + half)], style.colour, 2.4);
        let at = mean.is_finite().then(|| (frame.at(*mean, 0.0).0, y));
        style.mark(&mut frame.scene, Vec::from_iter(at), 3.4, 100);
    }

    let shown: Vec<usize> = rows.iter().map(|row| row.0).collect();
    let mut notes = vec!["Boxes: quartiles and median. Whiskers: range. Markers: mean.".to_owned()];
    if rows.iter().any(|row| row.2.is_infinite()) {
        notes.push("A failure counts as beyond every value, and leaves no mean.".into());
    }
    if over_all
        && section
            .solvers
            .iter()
            .any(|&solver| block.endings[solver].tried() < section.boards.len())
    {
        notes.push("Not every solver was run on all of them.".into());
    } else if !over_all && block.common.len() < section.boards.len() {
        notes.push(block.coverage(&section.scope, &results.series));
    }
    notes.extend(subject.absent_note(&shown));
    let title = format!("Distribution of {}", measure.phrase());
    Ok(Panel { title, scene: frame.scene, legend: Vec::new(), notes })
}
