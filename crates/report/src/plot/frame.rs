//! Axes, legends and notes, laid out by measuring their text.

use super::axis::{Axis, Tick};
use super::style::{LINE, Style};
use crate::draw::{Anchor, Colour, Point, Scene, Text, font, rectangle};

/// A plot's width, and the height of the area inside its axes.
pub const WIDTH: f64 = 456.0;
pub const HEIGHT: f64 = 260.0;
/// Type sizes.
pub const TICK: f64 = 12.5;
const LABEL: f64 = 13.5;
pub const NOTE: f64 = 10.5;
const LEADING: f64 = 1.3;
const PAD: f64 = 6.0;

/// A pair of axes to draw in.
pub struct Frame {
    pub scene: Scene,
    x: Axis,
    y: Axis,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Frame {
    /// Axes in a drawing `width` wide. With no `height` they are square. `indent` leaves room on
    /// the left for labels of the caller's own.
    pub fn new(x: Axis, y: Axis, width: f64, height: Option<f64>, indent: f64) -> Self {
        let all = |axis: &Axis| {
            axis.ticks.iter().chain(axis.edges.iter().map(|edge| &edge.0)).cloned().collect()
        };
        let (x_ticks, y_ticks): (Vec<Tick>, Vec<Tick>) = (all(&x), all(&y));
        let widest = |ticks: &[Tick]| {
            ticks.iter().map(|t| label(t, Anchor::End).width()).fold(0.0, f64::max)
        };
        let right = width - (widest(&x_ticks) / 2.0).max(PAD * 2.0);
        let left_of =
            |lines: usize| PAD + indent + lines as f64 * LABEL * LEADING + widest(&y_ticks) + 14.0;
        // A square's side depends on the lines of its label, so measure them against a likely side.
        let y_room = height.unwrap_or(right - left_of(2) + indent);
        let y_lines = font::wrap(&y.label, LABEL, y_room, 3);
        let left = left_of(y_lines.len());
        let x_lines = font::wrap(&x.label, LABEL, right - left, 3);
        let top = PAD + 2.0;
        let bottom = PAD + 2.0 + height.unwrap_or(right - left);

        let x_label_top = bottom + TICK + 16.0;
        let mut scene =
            Scene::new(width, x_label_top + x_lines.len() as f64 * LABEL * LEADING + PAD);
        for (row, line) in x_lines.iter().enumerate() {
            let at = ((left + right) / 2.0, x_label_top + (row as f64 + 0.5) * LABEL * LEADING);
            scene.text(at, Text::new(line, LABEL, Anchor::Middle));
        }
        for (row, line) in y_lines.iter().enumerate() {
            let at = (PAD + (row as f64 + 0.5) * LABEL * LEADING, (top + bottom) / 2.0);
            scene.text(at, Text { upright: true, ..Text::new(line, LABEL, Anchor::Middle) });
        }
        let mut frame = Self { scene, x, y, left, right, top, bottom };
        frame.rule(false);
        frame.rule(true);
        let [a, b, c, d] = rectangle((left, top), (right, bottom));
        frame.scene.line([a, b, c, d, a, b], Colour::FAINT, 0.8);
        frame
    }

    /// Draws one axis's grid, ticks and as many of their labels as have room.
    fn rule(&mut self, vertical: bool) {
        let axis = if vertical { &self.y } else { &self.x };
        let (width, height) = (self.right - self.left, self.bottom - self.top);
        let (length, across) = if vertical { (height, width) } else { (width, height) };
        // A point `place` along the axis and `inward` from it.
        let point = |place: f64, inward: f64| match vertical {
            true => (self.left + inward, self.bottom - place * height),
            false => (self.left + place * width, self.bottom - inward),
        };
        let anchor = if vertical { Anchor::End } else { Anchor::Middle };
        let room =
            |tick: &Tick| if vertical { TICK + 3.0 } else { label(tick, anchor).width() + 7.0 };
        let apart =
            |a: &Tick, b: &Tick| (a.place - b.place).abs() * length >= (room(a) + room(b)) / 2.0;
        let spaced = |&stride: &usize| {
            axis.ticks.iter().zip(&axis.ticks[stride..]).all(|(a, b)| apart(a, b))
        };
        let stride = (1..axis.ticks.len()).find(spaced).unwrap_or(axis.ticks.len().max(1));

        for &place in &axis.minor {
            self.scene.line([point(place, 0.0), point(place, -2.0)], Colour::FAINT, 0.5);
        }
        for (tick, parting) in &axis.edges {
            let outer = parting.round();
            self.scene
                .fill(rectangle(point(outer, 0.0), point(*parting, across)), Colour::INK.faded(7));
            self.scene
                .text(point(tick.place, if vertical { -7.0 } else { -15.0 }), label(tick, anchor));
        }
        for (position, tick) in axis.ticks.iter().enumerate() {
            self.scene.line([point(tick.place, 0.0), point(tick.place, across)], Colour::GRID, 0.6);
            self.scene.line([point(tick.place, 0.0), point(tick.place, -4.0)], Colour::FAINT, 0.8);
            if position % stride == 0 && axis.edges.iter().all(|(edge, _)| apart(tick, edge)) {
                self.scene.text(
                    point(tick.place, if vertical { -7.0 } else { -15.0 }),
                    label(tick, anchor),
                );
            }
        }
    }

    /// Where a pair of values lies.
    pub fn at(&self, x: f64, y: f64) -> Point {
        let (width, height) = (self.right - self.left, self.bottom - self.top);
        (self.left + self.x.place(x) * width, self.bottom - self.y.place(y) * height)
    }
}

fn label(tick: &Tick, anchor: Anchor) -> Text {
    Text { exponent: tick.exponent.clone(), ..Text::new(&tick.text, TICK, anchor) }
}

/// Names and markers in as many columns as fit, centred.
pub fn legend(entries: &[(String, Style)], width: f64) -> Scene {
    const SIZE: f64 = 12.0;
    const KEY: f64 = 27.0;
    const GAP: f64 = 14.0;
    const PITCH: f64 = SIZE * 1.35;
    let room = width - 2.0 * PAD;
    // Among many names a long one is broken, or it would force them all into one column.
    let name_room = if entries.len() > 3 { (room - GAP) / 2.0 - KEY } else { room - KEY };
    let names: Vec<Vec<String>> =
        entries.iter().map(|e| font::wrap(&e.0, SIZE, name_room, 3)).collect();
    let column_width = |column: &[Vec<String>]| {
        KEY + column.iter().flatten().map(|line| font::width(line, SIZE)).fold(0.0, f64::max) + GAP
    };
    let total = |rows: usize| names.chunks(rows).map(column_width).sum::<f64>() - GAP;
    let rows =
        (1..names.len()).find(|&rows| total(rows) <= room + 0.01).unwrap_or(names.len().max(1));
    let mut scene = Scene::new(width, 0.0);
    let mut left = (width - total(rows)) / 2.0;
    for (column, entries) in names.chunks(rows).zip(entries.chunks(rows)) {
        let mut y = PAD + PITCH / 2.0;
        for (lines, (_, style)) in column.iter().zip(entries) {
            scene.line([(left, y), (left + 22.0, y)], style.colour, LINE);
            style.mark(&mut scene, vec![(left + 11.0, y)], 3.6, 100);
            for line in lines {
                scene.text((left + KEY, y), Text::new(line, SIZE, Anchor::Start));
                y += PITCH;
            }
        }
        scene.height = scene.height.max(y - PITCH / 2.0);
        left += column_width(column);
    }
    scene
}

pub fn heading(text: &str, width: f64, size: f64) -> Scene {
    let mut scene = Scene::new(width, PAD);
    scene.append(paragraph(text, width, size, Colour::INK));
    scene
}

pub fn footnote(text: &str, width: f64, size: f64) -> Scene {
    let mut scene = paragraph(text, width, size, Colour::FAINT);
    scene.height += PAD;
    scene
}

fn paragraph(text: &str, width: f64, size: f64, colour: Colour) -> Scene {
    let lines = font::wrap(text, size, width - 2.0 * PAD, 60);
    let mut scene = Scene::new(width, lines.len() as f64 * size * LEADING);
    for (row, line) in lines.iter().enumerate() {
        let at = (width / 2.0, (row as f64 + 0.5) * size * LEADING);
        scene.text(at, Text { colour, ..Text::new(line, size, Anchor::Middle) });
    }
    scene
}
