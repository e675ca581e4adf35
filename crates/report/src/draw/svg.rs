//! SVG, with its text left as text.

use std::io::{self, Write};

use super::{Anchor, Colour, Item, Paint, Point, Scene, Text};
use crate::table::html::escape;

/// The size on a screen, against the drawing's own units.
const ZOOM: f64 = 1.4;

impl Scene {
    /// The ids that it defines start with `prefix`, so that several can share a page.
    pub fn write_svg(&self, title: &str, prefix: &str, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, 'DejaVu Sans', sans-serif" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>"##,
            width * ZOOM,
            height * ZOOM,
            escape(title)
        )?;
        for (id, item) in self.items.iter().enumerate() {
            match item {
                Item::Shape(points, paint) => writeln!(out, "<path {}/>", path(points, paint))?,
                Item::Stamps(outline, places, paint) => {
                    write!(
                        out,
                        r#"<defs><path id="{prefix}{id}" {}/></defs>"#,
                        path(outline, paint)
                    )?;
                    for (x, y) in places {
                        write!(
                            out,
                            r##"<use xlink:href="#{prefix}{id}" x="{x:.1}" y="{y:.1}"/>"##
                        )?;
                    }
                    writeln!(out)?;
                }
                Item::Text(at, text) => write_text(*at, text, out)?,
            }
        }
        writeln!(out, "</svg>")
    }
}

fn colour(attribute: &str, Colour(rgb, opacity): Colour) -> String {
    let mut text = format!(r##"{attribute}="#{rgb:06x}""##);
    if opacity < 100 {
        text += &format!(r#" {attribute}-opacity="{}""#, f64::from(opacity) / 100.0);
    }
    text
}

fn path(points: &[Point], paint: &Paint) -> String {
    let round = |value: f64| (value * 100.0).round() / 100.0;
    let points: Vec<String> =
        points.iter().map(|&(x, y)| format!("{},{}", round(x), round(y))).collect();
    let mut text = match paint.fill {
        Some(fill) => format!(r#"d="M{}Z" {}"#, points.join(" "), colour("fill", fill)),
        None => format!(r#"d="M{}" fill="none""#, points.join(" ")),
    };
    if let Some((stroke, width)) = paint.stroke {
        text += &format!(r#" {} stroke-width="{width}""#, colour("stroke", stroke));
    }
    text
}

fn write_text((x, y): Point, text: &Text, out: &mut dyn Write) -> io::Result<()> {
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let size = text.size;
    let baseline = y + text.size * Text::BASELINE;
    let fill = colour("fill", text.colour);
    write!(
        out,
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" text-anchor="{anchor}" {fill}"#
    )?;
    if text.upright {
        write!(out, r#" transform="rotate(-90 {x:.1} {y:.1})""#)?;
    }
    write!(out, ">{}", escape(&text.text))?;
    if !text.exponent.is_empty() {
        let rise = size * Text::EXPONENT_RISE;
        let size = size * Text::EXPONENT_SIZE;
        write!(
            out,
            r#"<tspan dy="-{rise:.1}" font-size="{size:.1}">{}</tspan>"#,
            escape(&text.exponent)
        )?;
    }
    writeln!(out, "</text>")
}
