//! What a worse solution buys: length or cost against effort, a point for each solver.

use super::axis::{Axis, Range};
use super::frame::Frame;
use super::panel::{Panel, PanelSpec};
use crate::block::Block;
use crate::draw::{Anchor, Colour, Point, Text};
use crate::families::natural;
use crate::metric::capitalised;
use crate::{Error, Kind};

/// Solvers that differ only in `option` share a colour, and are joined.
pub fn quality(spec: &PanelSpec, option: &str) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, families, .. } = *spec;
    let results = &report.results;
    let stat = report.options.stat;
    let quality = section.scope.quality;
    results.require(quality)?;
    let block = Block::of(results, &section.boards);
    let point = |solver: usize| {
        let [x, y] = [measure, quality].map(|measure| block.figure(solver, measure, stat));
        x.value.zip(y.value)
    };
    let points: Vec<_> = section.solvers.iter().filter_map(|&s| Some((s, point(s)?))).collect();
    if points.is_empty() {
        return Err(spec.nothing());
    }
    let optimal = block.optimum(stat);

    let label = format!("{}, {}", spec.label(), stat.suiting(measure).phrase());
    let x = spec.axis(&label, points.iter().map(|(_, at)| at.0).collect());
    let costs: Range = points.iter().map(|(_, at)| at.1).chain(optimal).collect();
    let label = format!("{}, {}", capitalised(&quality.phrase()), stat.phrase());
    let y = match costs.greatest > 20.0 * costs.least {
        true => Axis::log(&label, costs, Kind::Count),
        false => Axis::linear(&label, costs, false),
    };
    let mut frame = spec.frame(x, y);
    let mut notes = Vec::new();
    if let Some(optimal) = optimal {
        let y = frame.at(1.0, optimal).1;
        frame.scene.dashes([(frame.left, y), (frame.right, y)], Colour::FAINT, 0.9);
        notes.push("Dashes: optimal.".to_owned());
    }

    let place = |&(solver, (x, y)): &(usize, Point)| (solver, frame.at(x, y));
    let mut places: Vec<(usize, Point)> = points.iter().map(place).collect();
    let value = |solver: usize| results.series[solver].swept.as_deref().unwrap_or_default();
    places.sort_by(|a, b| natural(value(a.0), value(b.0)));
    let mut taken: Vec<(Point, Point)> = places.iter().map(|place| (place.1, (6.0, 6.0))).collect();
    let legend: Vec<usize> = points.iter().map(|point| point.0).collect();
    for family in families.gather(legend.clone()) {
        let members = || places.iter().filter(|place| family.contains(&place.0));
        let colour = spec.style(family[0]).colour;
        frame.scene.line(
            members().map(|member| member.1).collect::<Vec<_>>(),
            colour.faded(60),
            1.1,
        );
        let is_unnamed = |solver: usize| {
            let one = &results.series[solver];
            one.family(Some(option), false) != one.title()
        };
        for &(solver, place) in members().filter(|member| family.len() > 1 || is_unnamed(member.0))
        {
            let text = Text {
                colour: Colour::FAINT,
                ..Text::new(value(solver), spec.small, Anchor::Middle)
            };
            label_point(&mut frame, text, place, &mut taken);
        }
    }
    notes.extend((taken.len() > places.len()).then(|| format!("Labels: the {option}.")));
    let effort = |&solver: &usize| block.figure(solver, measure, stat);
    for (solver, place) in &places {
        let style = spec.style(*solver).hollow(effort(solver).doubt.is_some());
        style.mark(&mut frame.scene, vec![*place], 4.0, 100);
    }
    notes.extend(spec.hollow_note(legend.iter().map(effort)));

    if block.common.len() < section.boards.len() {
        notes.push(block.coverage(&section.scope));
    }
    notes.extend(spec.absent_note(&legend));
    let title = capitalised(&format!("{} against {}", quality.phrase(), measure.phrase()));
    Ok(Panel { title, scene: frame.scene, legend, notes })
}

/// Writes a label at the first corner of its point that is free, if any is. `taken` holds the
/// centres and half-sizes of what is drawn already.
fn label_point(frame: &mut Frame, text: Text, (x, y): Point, taken: &mut Vec<(Point, Point)>) {
    let half = (text.width() / 2.0 + 1.0, 6.0);
    let is_free = |&(x, y): &Point| {
        (frame.left + half.0..frame.right - half.0).contains(&x)
            && (frame.top + half.1..frame.bottom - half.1).contains(&y)
            && taken.iter().all(|(at, other)| {
                (at.0 - x).abs() >= half.0 + other.0 || (at.1 - y).abs() >= half.1 + other.1
            })
    };
    let beside = half.0 + 7.0;
    let corners =
        [(beside, -8.0), (beside, 0.0), (0.0, -13.0), (-beside, 8.0), (-beside, -9.0), (0.0, 13.0)];
    if let Some(at) = corners.into_iter().map(|(dx, dy)| (x + dx, y + dy)).find(is_free) {
        frame.scene.text(at, text);
        taken.push((at, half));
    }
}
