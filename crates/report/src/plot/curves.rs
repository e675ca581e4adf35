//! A line for each solver against optimal length, or for each algorithm against an option.

use super::axis::{Axis, Range};
use super::panel::{Panel, PanelSpec};
use super::style::{LINE, MARKER};
use crate::draw::Point;
use crate::families::Sweep;
use crate::figure::{FLOOR_NOTE, Figure};
use crate::layers::{Layers, NO_LENGTHS};
use crate::metric::{Measure, capitalised};
use crate::stats::quantile;
use crate::table::number::counted;
use crate::{Error, Stat};

/// More bands than this would make a smear.
const MOST_BANDS: usize = 4;

/// A figure at one place along the x-axis, and the band around it if it has one.
struct Sample {
    x: f64,
    value: f64,
    figure: Figure,
    band: Option<[f64; 2]>,
}

pub fn against_length(spec: &PanelSpec) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, .. } = *spec;
    let results = &report.results;
    let stat = report.options.stat;
    let layers = Layers::of(results, section);
    if layers.layers.is_empty() {
        return Err(Error::Request(NO_LENGTHS.into()));
    }
    let banded =
        section.solvers.len() <= MOST_BANDS && stat != Stat::Sum && !measure.counts_failures();
    let curve = |&solver: &usize| {
        let samples = layers.layers.iter().filter_map(|layer| {
            let figure = layers.figure(results, layer, solver, measure, stat);
            let values = &mut results.values(&layer.boards, solver, measure);
            let is_whole = banded && values.len() == layer.boards.len() && !values.is_empty();
            let band = is_whole.then(|| [0.1, 0.9].map(|fraction| quantile(values, fraction)));
            Some(Sample { x: layer.depth + layers.width / 2.0, value: figure.value?, figure, band })
        });
        (solver, samples.collect())
    };
    let label = format!("Optimal solution {}", layers.noun);
    let x = |range| Axis::linear(&label, range, layers.width == 0.0);
    let mut panel = draw(spec, section.solvers.iter().map(curve).collect(), x)?;
    panel.title += &format!(" against optimal {}", layers.noun);
    if banded {
        panel.notes.insert(1, "Bands: 10th to 90th percentile.".into());
    }
    panel.notes.extend(layers.notes().into_iter().chain(spec.absent_note(&panel.legend)));
    Ok(panel)
}

pub fn against_option(spec: &PanelSpec, option: &str) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, families, .. } = *spec;
    let sweep = Sweep::of(&report.results, section, families, option)?;
    let number = |value: &String| value.parse().ok().filter(|n| (0.0..1e30).contains(n));
    let numbers: Option<Vec<f64>> = sweep.values.iter().map(number).collect();
    let curve = |(solvers, any): &(Vec<Option<usize>>, usize)| {
        let samples = solvers.iter().enumerate().filter_map(|(place, &solver)| {
            let figure =
                Figure::of(&report.results, &sweep.boards, solver?, measure, report.options.stat);
            let x = numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
            Some(Sample { x, value: figure.value?, figure, band: None })
        });
        (*any, samples.collect())
    };
    let label = capitalised(option);
    let x = |_| Axis::named(&label, &sweep.values, numbers.as_deref());
    let mut panel = draw(spec, sweep.lines.iter().map(curve).collect(), x)?;
    panel.title += &format!(" against {option}");
    panel.notes.insert(1, format!("Over {}.", counted(sweep.boards.len(), section.scope.noun)));
    panel.notes.extend(sweep.notes);
    Ok(panel)
}

/// Figures in doubt get hollow markers, and dashes to their neighbours.
fn draw(
    spec: &PanelSpec,
    mut curves: Vec<(usize, Vec<Sample>)>,
    x: impl Fn(Range) -> Axis,
) -> Result<Panel, Error> {
    curves.retain(|curve| !curve.1.is_empty());
    if curves.is_empty() {
        return Err(spec.nothing());
    }
    let all = || curves.iter().flat_map(|curve| &curve.1);
    let heights = all().flat_map(|s| s.band.into_iter().flatten().chain([s.value]));
    let y = spec.axis(&spec.label(), heights.collect());
    let mut frame = spec.frame(x(all().map(|sample| sample.x).collect()), y);
    for (solver, samples) in &curves {
        for run in samples.chunk_by(|a, b| a.band.is_some() == b.band.is_some()) {
            let edge = |side: usize| run.iter().filter_map(move |s| Some((s.x, s.band?[side])));
            let band: Vec<Point> =
                edge(0).chain(edge(1).rev()).map(|(x, y)| frame.at(x, y)).collect();
            let colour = spec.style(*solver).colour;
            match run.len() {
                1 => frame.scene.line(band, colour.faded(30), 6.0),
                _ => frame.scene.fill(band, colour.faded(15)),
            }
        }
    }
    for (rank, (solver, samples)) in curves.iter().enumerate() {
        let place = |s: &Sample| (frame.at(s.x, s.value), s.figure.doubt.is_none());
        let (points, style): (Vec<(Point, bool)>, _) =
            (samples.iter().map(place).collect(), spec.style(*solver));
        for run in points.chunk_by(|a, b| a.1 && b.1) {
            frame.scene.line(
                run.iter().map(|point| point.0).collect::<Vec<_>>(),
                style.colour,
                LINE,
            );
        }
        for pair in points.windows(2).filter(|pair| !(pair[0].1 && pair[1].1)) {
            frame.scene.dashes([pair[0].0, pair[1].0], style.colour, LINE);
        }
        // Many solvers take turns with their markers, so that lines that coincide all show.
        let stride = (points.len() * curves.len().max(4)).div_ceil(140);
        let sure = points.iter().skip(rank % stride).step_by(stride).filter(|point| point.1);
        style.mark(&mut frame.scene, sure.map(|point| point.0).collect(), MARKER, 100);
        let unsure = points.iter().filter(|point| !point.1).map(|point| point.0);
        style.hollow(true).mark(&mut frame.scene, unsure.collect(), MARKER, 100);
    }

    let stat = match spec.measure {
        Measure::SPEED => "all nodes over all time",
        measure => spec.report.options.stat.suiting(measure).phrase(),
    };
    let mut notes = vec![format!("Lines: {stat}.")];
    notes.extend(spec.hollow_note(all().map(|sample| sample.figure)));
    notes.extend(all().any(|sample| sample.figure.floored).then(|| FLOOR_NOTE.into()));
    let title = capitalised(&spec.measure.phrase());
    let legend = curves.iter().map(|c| c.0).collect();
    Ok(Panel { title, scene: frame.scene, legend, notes })
}
