//! Solver against solver: a panel for each pair, and a point for each board.

use std::collections::BTreeSet;

use super::axis::{Axis, Range};
use super::frame::{self, Frame};
use super::panel::{self, Panel, PanelSpec};
use crate::Error;
use crate::draw::{Anchor, Colour, Point, Scene, Text};
use crate::results::Baseline;
use crate::table::number::count;
use crate::views::baseline::Pair;

/// The most points in one panel, and in all of them.
const MOST_POINTS: usize = 2500;
const MOST_IN_ALL: usize = 6000;

pub fn scatter(spec: &PanelSpec, is_exact: bool) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, .. } = *spec;
    let results = &report.results;
    let baseline = report.baseline_for(section);
    let pairs = Pair::all(results, section, &baseline);
    if pairs.is_empty() {
        return Err(Error::Request("a scatter plot needs two solvers on the same boards".into()));
    }
    // A failure lies beyond every value.
    let value = |board, solver| {
        let reading = results.reading(board, solver, measure)?;
        let is_beyond = reading.failed(measure) && (measure.is_effort() || measure.is_quality());
        if is_beyond { Some(f64::INFINITY) } else { reading.answer(measure) }
    };
    let points = |pair: Pair| {
        section
            .boards
            .iter()
            .filter_map(move |&b| value(b, pair.baseline).zip(value(b, pair.solver)))
    };
    let range: Range =
        pairs.iter().flat_map(|&pair| points(pair)).flat_map(|(x, y)| [x, y]).collect();
    if !range.least.is_finite() {
        return Err(spec.nothing());
    }

    let (columns, width) = match pairs.len() {
        count if is_exact => {
            let columns = panel::columns(count, Some(spec.width));
            (columns, spec.width / columns as f64)
        }
        1 => (1, spec.width * 0.85),
        2 | 4 => (2, 260.0),
        3..=9 => (3, 240.0),
        _ => (4, 250.0),
    };
    let most = MOST_POINTS.min(MOST_IN_ALL / pairs.len()).max(200);
    let alone = pairs.len() == 1;
    let mut scene = Scene::new(0.0, 0.0);
    let mut thinned = false;
    let mut both_failed = false;
    if !alone {
        scene.append(frame::heading(&spec.label(), width * columns as f64, 14.0));
    }
    let axes = |pair: Pair, indent: f64| {
        let [x, y] = [pair.baseline, pair.solver].map(|solver| {
            let title = spec.title(solver);
            let label = if alone { format!("{}: {title}", spec.label()) } else { title };
            Axis::log(&label, range, measure.kind())
        });
        Frame::new(x, y, width, None, indent)
    };
    // Every panel takes the margin of the one with the longest label, so that all are one size.
    let left = pairs.iter().map(|&pair| axes(pair, 0.0).left).fold(0.0, f64::max);
    for row in pairs.chunks(columns) {
        let top = scene.height;
        for (column, &pair) in row.iter().enumerate() {
            let mut frame = axes(pair, left - axes(pair, 0.0).left);
            let ties = [(frame.left, frame.bottom), frame.at(range.greatest, range.greatest)];
            frame.scene.line(ties, Colour::FAINT, 0.8);
            let is_double = |&(x, y): &Point| x.is_infinite() && y.is_infinite();
            if let doubles @ 1.. = points(pair).filter(is_double).count() {
                let text = Text::new(&count(doubles), spec.small, Anchor::Middle);
                let (x, y) = frame.at(f64::INFINITY, f64::INFINITY);
                frame.scene.text((x.min(frame.right - text.width() / 2.0), y), text);
                both_failed = true;
            }
            let places =
                points(pair).filter(|point| !is_double(point)).map(|(x, y)| frame.at(x, y));
            let (places, merged) = thin(places, most);
            let (radius, opacity) = if places.len() > 300 { (1.8, 50) } else { (2.6, 75) };
            spec.style(pair.solver).mark(&mut frame.scene, places, radius, opacity);
            scene.place(frame.scene, (column as f64 * width, top));
            thinned |= merged;
        }
    }

    let noun = section.scope.noun;
    let mut notes = vec![format!("A point for each {noun}; on the diagonal the two solvers tie.")];
    notes.extend(
        both_failed.then(|| "The number in the corner counts those that neither solved.".into()),
    );
    notes.extend(thinned.then(|| "Points that overlap are drawn once.".to_owned()));
    let against = match baseline {
        Baseline::Series(_) => spec.title(pairs[0].baseline),
        Baseline::File(file) => file,
    };
    let title = format!("Each {noun}'s {} against {against}", measure.phrase());
    Ok(Panel { title, scene, legend: Vec::new(), notes })
}

/// Keeps one point in each cell of the finest grid that leaves at most `most`, so that outliers
/// always survive. Also says whether it had to go beyond merging points that coincide.
fn thin(points: impl Iterator<Item = Point>, most: usize) -> (Vec<Point>, bool) {
    let mut side = 0.25;
    let mut cells = BTreeSet::new();
    let mut kept = Vec::new();
    let cell = |(x, y): Point, side: f64| ((x / side) as i32, (y / side) as i32);
    for point in points {
        if cells.insert(cell(point, side)) {
            kept.push(point);
        }
        while kept.len() > most {
            side *= 1.2;
            cells.clear();
            kept.retain(|&point| cells.insert(cell(point, side)));
        }
    }
    (kept, side > 0.25)
}
