//! What each solver has achieved by a time or a number of nodes: boards solved, or good solutions.

use tilebench_results::Status;

use super::axis::{Axis, Range};
use super::frame::Frame;
use super::panel::{Panel, PanelSpec};
use super::style::{LINE, MARKER};
use crate::Error;
use crate::draw::Point;
use crate::metric::Measure;
use crate::table::number::{count, counted};

/// A rising line.
struct Steps {
    solver: usize,
    /// Where it rises and by how much, from left to right.
    rises: Vec<(f64, f64)>,
    /// Past this nothing is known, as a limit stopped the search.
    end: Option<f64>,
}

impl Steps {
    fn new(spec: &PanelSpec, solver: usize, mut rises: Vec<(f64, f64)>) -> Option<Self> {
        let PanelSpec { report, section, measure, .. } = *spec;
        rises.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let last = rises.last()?.0;
        let readings = report.results.readings(&section.boards, solver, measure);
        let stops =
            readings.filter(|r| r.status.is_limit() && measure.is_effort()).map(|r| r.value);
        Some(Self { solver, rises, end: stops.reduce(f64::max).map(|end| end.max(last)) })
    }
}

fn range(curves: &[Steps]) -> Range {
    let ends = |curve: &Steps| {
        let positive = curve.rises.iter().find(|rise| rise.0 > 0.0);
        let rises = [curve.rises.first(), positive, curve.rises.last()];
        rises.into_iter().flatten().map(|rise| rise.0).chain(curve.end).collect::<Vec<_>>()
    };
    curves.iter().flat_map(ends).collect()
}

fn draw(spec: &PanelSpec, frame: &mut Frame, curves: &[Steps]) {
    for (rank, curve) in curves.iter().enumerate() {
        // A step for each rise. Rises too close to tell apart make one.
        let mut steps = Vec::<Point>::new();
        let mut height = 0.0;
        for &(x, rise) in &curve.rises {
            let foot = frame.at(x, height);
            let top = frame.at(x, height + rise);
            match steps.last_mut() {
                Some(last) if top.0 - last.0 <= 0.7 => last.1 = top.1,
                _ => steps.extend([foot, top]),
            }
            height += rise;
        }
        let last = steps[steps.len() - 1];
        let marks =
            marks_along(&steps, (rank as f64 + 0.5) / curves.len() as f64).chain([last]).collect();
        steps.push((curve.end.map_or(frame.right, |end| frame.at(end, 0.0).0), last.1));
        let style = spec.style(curve.solver);
        frame.scene.line(steps, style.colour, LINE);
        style.mark(&mut frame.scene, marks, MARKER + 0.3, 100);
    }
}

/// Corners of a rising line at about even distances, the first `phase` of a distance along.
fn marks_along(points: &[Point], phase: f64) -> impl Iterator<Item = Point> {
    const DISTANCE: f64 = 70.0;
    let along = |point: &Point| point.0 - point.1;
    let mut next = along(&points[0]) + DISTANCE * phase;
    points.iter().copied().filter(move |point| {
        let due = along(point) >= next;
        if due {
            next = along(point) + DISTANCE;
        }
        due
    })
}

pub fn solved_within(spec: &PanelSpec) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, .. } = *spec;
    let curve = |&solver: &usize| {
        let readings = report.results.readings(&section.boards, solver, measure);
        let solved = readings.filter(|r| !r.failed(measure)).filter_map(|r| r.answer(measure));
        Steps::new(spec, solver, solved.map(|value| (value, 1.0)).collect())
    };
    let curves: Vec<Steps> = section.solvers.iter().filter_map(curve).collect();
    if curves.is_empty() {
        return Err(spec.nothing());
    }
    let x = spec.axis(&format!("{} per {}", spec.label(), section.scope.noun), range(&curves));
    let solved = section.scope.nouns() + " solved";
    let y = Axis::linear(&solved, [0.0, section.boards.len() as f64].into_iter().collect(), true);
    let mut frame = spec.frame(x, y.flush());
    draw(spec, &mut frame, &curves);

    let legend: Vec<usize> = curves.iter().map(|curve| curve.solver).collect();
    let mut notes = vec![format!("Out of {}.", counted(section.boards.len(), section.scope.noun))];
    notes.extend(spec.absent_note(&legend));
    let title = format!("{solved} against {}", measure.phrase());
    Ok(Panel { title, scene: frame.scene, legend, notes })
}

/// Mean quality, and under it the share of boards with a solution. A board without one has quality
/// 0 rather than no part, so the mean is always over the same boards.
pub fn anytime(spec: &PanelSpec) -> Result<Panel, Error> {
    let PanelSpec { report, section, measure, .. } = *spec;
    if !matches!(measure, Measure::TIME | Measure::EXPANDED) {
        return Err(Error::Request("an anytime plot takes --metric time or expanded".into()));
    }
    let results = &report.results;
    let quality = section.scope.quality;
    // When each solution came, and its cost. Any other search has one, at its end.
    let solutions = |board: u32, solver: usize| match results.history(board, solver) {
        Some(history) => {
            let when = |b: &crate::results::Better| {
                if measure == Measure::TIME { b.seconds } else { b.expanded as f64 }
            };
            history.iter().map(|better| (when(better), better.cost)).collect()
        }
        None => Vec::from_iter(
            results.value(board, solver, measure).zip(results.value(board, solver, quality)),
        ),
    };
    let is_due = |&board: &u32| {
        let due = results.endings(board).filter(|ending| ending.1 != Status::Unsolvable);
        due.count() == section.solvers.len()
    };
    let boards: Vec<u32> = section.boards.iter().copied().filter(is_due).collect();
    let least = |&board: &u32| {
        let found =
            section.solvers.iter().flat_map(|&solver| solutions(board, solver)).map(|s| s.1);
        found.chain(results.boards.optimal(board)).fold(f64::INFINITY, f64::min)
    };
    let (bests, share): (Vec<f64>, _) =
        (boards.iter().map(least).collect(), 1.0 / boards.len() as f64);
    let mut qualities = Vec::new();
    let mut coverages = Vec::new();
    for &solver in &section.solvers {
        let mut gains = Vec::new();
        let mut firsts = Vec::new();
        for (&board, best) in boards.iter().zip(&bests) {
            let solutions = solutions(board, solver);
            let mut so_far = 0.0;
            firsts.extend(solutions.first().map(|first| (first.0, share)));
            for (when, cost) in solutions {
                let quality = if cost > 0.0 { (best / cost).max(so_far) } else { 1.0 };
                gains.push((when, (quality - std::mem::replace(&mut so_far, quality)) * share));
            }
        }
        qualities.extend(Steps::new(spec, solver, gains));
        coverages.extend(Steps::new(spec, solver, firsts));
    }
    if qualities.is_empty() {
        return Err(spec.nothing());
    }

    let x = spec.axis(&spec.label(), range(&qualities));
    let frames = |indents: [f64; 2]| {
        let upper = Axis::share("Solution quality");
        let lower = Axis::share("With a solution");
        let height = spec.height();
        [
            Frame::new(x.unlabelled(), upper, spec.width, Some(height * 0.85), indents[0]),
            Frame::new(x.clone(), lower, spec.width, Some((height * 0.45).max(110.0)), indents[1]),
        ]
    };
    let lefts = frames([0.0; 2]).map(|frame| frame.left);
    let [mut upper, mut lower] = frames(lefts.map(|left| lefts[0].max(lefts[1]) - left));
    draw(spec, &mut upper, &qualities);
    draw(spec, &mut lower, &coverages);
    upper.scene.append(lower.scene);

    let unproven = boards.iter().filter(|&&board| results.boards.optimal(board).is_none()).count();
    let mut notes = vec![
        "Quality: the least cost known over that of the best solution so far, or 0 before the first.".to_owned(),
        format!("Mean over {}.", counted(boards.len(), section.scope.noun)),
    ];
    notes
        .extend((unproven > 0).then(|| format!("The optimum is unknown for {}.", count(unproven))));
    if boards.len() < section.boards.len() {
        let others = counted(section.boards.len() - boards.len(), section.scope.noun);
        notes.push(format!("Left out, as unsolvable or not run by every solver: {others}."));
    }
    let legend: Vec<usize> = qualities.iter().map(|curve| curve.solver).collect();
    notes.extend(spec.absent_note(&legend));
    let title = format!("Solution quality against {}", measure.phrase());
    Ok(Panel { title, scene: upper.scene, legend, notes })
}
