//! A drawing made of lines, polygons and text, and its three file formats.
//!
//! Plots are laid out here rather than by a plotting library because they must never clip or
//! overlap a label, whatever the user's names: every text is measured in the font that is built in.

pub mod font;
mod outlines;
mod pdf;
mod png;
mod svg;

use std::collections::BTreeSet;
use std::io::{self, Write};

use tilebench_files::named;

named! {
    /// A way to write a plot.
    ImageFormat {
        /// Vector graphics whose text can be edited.
        Svg = "svg",
        /// Pixels, fine enough to print.
        Png = "png",
        /// Vector graphics for LaTeX's `\includegraphics`.
        Pdf = "pdf",
    }
}

/// PostScript points to a unit of a drawing, which makes it a CSS pixel.
pub const POINTS: f64 = 0.75;

/// Right and down from the top left corner.
pub type Point = (f64, f64);

/// `0xRRGGBB`, and an opacity in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32, pub u8);

impl Colour {
    pub const INK: Self = Self(0x1a1a1a, 100);
    pub const FAINT: Self = Self(0x555555, 100);
    pub const GRID: Self = Self(0xe4e4e4, 100);
    pub const PAPER: Self = Self(0xffffff, 100);

    pub fn faded(self, opacity: u8) -> Self {
        Self(self.0, opacity)
    }

    fn channels(self) -> [u8; 3] {
        [16, 8, 0].map(|shift| (self.0 >> shift) as u8)
    }
}

/// How a shape is filled and outlined. A shape with a fill is closed.
#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<(Colour, f64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, centred on its point from top to bottom.
#[derive(Clone)]
pub struct Text {
    pub text: String,
    /// Set small and raised after the text.
    pub exponent: String,
    pub size: f64,
    pub anchor: Anchor,
    pub colour: Colour,
    /// Whether it reads from bottom to top.
    pub upright: bool,
}

impl Text {
    /// How far below the middle the baseline lies, how small an exponent is, and how far raised.
    const BASELINE: f64 = 0.36;
    const EXPONENT_SIZE: f64 = 0.72;
    const EXPONENT_RISE: f64 = 0.42;

    pub fn new(text: &str, size: f64, anchor: Anchor) -> Self {
        let text = tilebench_files::words::printable(text).into_owned();
        Self { text, exponent: String::new(), size, anchor, colour: Colour::INK, upright: false }
    }

    /// Where it begins, from its point.
    fn start(&self) -> f64 {
        match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -self.width() / 2.0,
            Anchor::End => -self.width(),
        }
    }

    pub fn width(&self) -> f64 {
        font::width(&self.text, self.size)
            + font::width(&self.exponent, self.size * Self::EXPONENT_SIZE)
    }
}

enum Item {
    Shape(Vec<Point>, Paint),
    /// One small outline, drawn around each of many points.
    Stamps(Vec<Point>, Vec<Point>, Paint),
    Text(Point, Text),
}

/// A drawing on white, from back to front.
pub struct Scene {
    pub width: f64,
    pub height: f64,
    items: Vec<Item>,
}

impl Scene {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub fn shape(&mut self, points: impl Into<Vec<Point>>, paint: Paint) {
        let points = points.into();
        if points.len() > 1 {
            self.items.push(Item::Shape(points, paint));
        }
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, colour: Colour, width: f64) {
        self.shape(points, Paint { fill: None, stroke: Some((colour, width)) });
    }

    pub fn dashes(&mut self, [from, to]: [Point; 2], colour: Colour, width: f64) {
        let steps = ((to.0 - from.0).hypot(to.1 - from.1) / 7.0).round().max(1.0);
        let at = |step: f64| {
            (from.0 + (to.0 - from.0) * step / steps, from.1 + (to.1 - from.1) * step / steps)
        };
        for step in (0..steps as u32).map(f64::from) {
            self.line([at(step + 0.2), at(step + 0.8)], colour, width);
        }
    }

    /// The characters of its text that the built-in font lacks.
    pub fn missing_glyphs(&self) -> BTreeSet<char> {
        let texts = self.items.iter().filter_map(|item| match item {
            Item::Text(_, text) => Some(text.text.chars()),
            _ => None,
        });
        texts.flatten().filter(|&c| font::lacks(c)).collect()
    }

    pub fn fill(&mut self, points: impl Into<Vec<Point>>, colour: Colour) {
        self.shape(points, Paint { fill: Some(colour), stroke: None });
    }

    pub fn stamps(&mut self, outline: Vec<Point>, places: Vec<Point>, paint: Paint) {
        if !places.is_empty() {
            self.items.push(Item::Stamps(outline, places, paint));
        }
    }

    pub fn text(&mut self, at: Point, text: Text) {
        self.items.push(Item::Text(at, text));
    }

    /// Draws `other` with its corner at `corner`, growing to hold it.
    pub fn place(&mut self, other: Self, corner: Point) {
        self.width = self.width.max(corner.0 + other.width);
        self.height = self.height.max(corner.1 + other.height);
        for mut item in other.items {
            let points = match &mut item {
                Item::Shape(points, _) | Item::Stamps(_, points, _) => &mut points[..],
                Item::Text(at, _) => std::slice::from_mut(at),
            };
            points.iter_mut().for_each(|point| *point = (point.0 + corner.0, point.1 + corner.1));
            self.items.push(item);
        }
    }

    /// Draws `other` under everything so far.
    pub fn append(&mut self, other: Self) {
        self.place(other, (0.0, self.height));
    }

    pub fn write(&self, format: ImageFormat, title: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            ImageFormat::Svg => self.write_svg(title, "m", out),
            ImageFormat::Png => png::write(self, out),
            ImageFormat::Pdf => pdf::write(self, out),
        }
    }

    /// The text of each label that leaves the drawing or covers another.
    #[cfg(test)]
    pub fn crowded_labels(&self) -> Vec<&str> {
        let mut boxes: Vec<(&str, [f64; 4])> = Vec::new();
        for item in &self.items {
            let Item::Text((x, y), text) = item else { continue };
            let start = text.start();
            let half = text.size / 2.0;
            let end = start + text.width();
            let edges = match text.upright {
                true => [x - half, y - end, x + half, y - start],
                false => [x + start, y - half, x + end, y + half],
            };
            boxes.push((&text.text, edges));
        }
        let outside =
            |b: &[f64; 4]| b[0] < 0.0 || b[1] < 0.0 || b[2] > self.width || b[3] > self.height;
        let meet =
            |a: &[f64; 4], b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        let crowded =
            |&i: &usize| outside(&boxes[i].1) || boxes[..i].iter().any(|b| meet(&b.1, &boxes[i].1));
        (0..boxes.len()).filter(crowded).map(|i| boxes[i].0).collect()
    }
}

/// The corners of the rectangle between two opposite ones.
pub fn rectangle((left, top): Point, (right, bottom): Point) -> [Point; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
}
