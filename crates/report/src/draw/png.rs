//! PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, LineJoin, Pixmap, Stroke, Transform};

use super::{Colour, Scene};

/// Pixels to a unit: over 300 to the inch when a plot is printed 4.5 inches wide.
const SCALE: f64 = 3.0;
/// A very large drawing gets fewer pixels to a unit, rather than all the memory.
const MOST_PIXELS: f64 = 4e7;

pub fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let scale = SCALE.min((MOST_PIXELS / (scene.width * scene.height)).sqrt());
    let [width, height] = [scene.width, scene.height].map(|side| (side * scale).ceil() as u32);
    let mut pixels =
        Pixmap::new(width, height).ok_or_else(|| io::Error::other("the plot is too large"))?;
    let zoom = Transform::from_scale(scale as f32, scale as f32);
    scene.each_path(|path, paint| {
        if let Some(colour) = paint.fill {
            pixels.fill_path(path, &ink(colour), FillRule::Winding, zoom, None);
        }
        if let Some((colour, width)) = paint.stroke {
            let stroke =
                Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
            pixels.stroke_path(path, &ink(colour), &stroke, zoom, None);
        }
    });
    out.write_all(&pixels.encode_png().map_err(io::Error::other)?)
}

fn ink(colour: Colour) -> tiny_skia::Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, (u32::from(colour.1) * 255 / 100) as u8);
    paint
}
