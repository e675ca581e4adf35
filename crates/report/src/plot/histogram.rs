//! The shape of a whole state space.

use super::axis::Axis;
use super::frame::{Frame, HEIGHT, NOTE, WIDTH, footnote};
use super::panel::Plot;
use super::style::Style;
use crate::draw::rectangle;
use crate::table::number::{counted, fixed};

/// Draws how many states lie at each depth; `states[d]` is the count at depth `d`.
///
/// `puzzle` names the space under the plot, as in `3x3, goal last`.
pub fn depth_histogram(states: &[u64], puzzle: &str) -> Plot {
    let counts = || states.iter().map(|&count| count as f64);
    let (scale, label) = if counts().any(|count| count >= 2e6) {
        (1e6, "States (millions)")
    } else {
        (1.0, "States")
    };
    let deepest = states.len().saturating_sub(1);
    let x = Axis::linear(
        "Depth (moves from the goal)",
        [-0.2, deepest as f64 + 0.2].into_iter().collect(),
        true,
    );
    let y = Axis::linear(
        label,
        counts().map(|count| count / scale * 1.02).chain([0.0]).collect(),
        true,
    );
    let mut frame = Frame::new(x, y.flush(), WIDTH, Some(HEIGHT), 0.0);
    for (depth, count) in counts().enumerate().filter(|(_, count)| *count > 0.0) {
        let (left, top) = frame.at(depth as f64 - 0.42, count / scale);
        let (right, bottom) = frame.at(depth as f64 + 0.42, 0.0);
        // The thinnest layers still show as a sliver.
        let bar = rectangle(
            (left.max(frame.left), top.min(bottom - 1.0)),
            (right.min(frame.right), bottom),
        );
        frame.scene.fill(bar, Style::new(0).colour);
    }
    let total: f64 = counts().sum();
    let mean = counts().enumerate().map(|(depth, count)| depth as f64 * count).sum::<f64>()
        / total.max(1.0);
    let total = counted(total as usize, "state");
    let mean = fixed(mean, 2);
    frame.scene.append(footnote(
        &format!("{puzzle}: {total}, mean depth {mean}, greatest {deepest}."),
        WIDTH,
        NOTE,
    ));
    Plot { title: format!("States at each depth: {puzzle}"), scene: frame.scene, notes: Vec::new() }
}
