//! A one-page PDF of paths. It uses no font, so it passes a publisher's check for embedded ones.

use std::collections::BTreeSet;
use std::io::{self, Write};

use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref};
use tiny_skia::{Path, PathSegment};

use super::{Colour, POINTS, Scene};

pub fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let [scale, width, height] = [1.0, scene.width, scene.height].map(|n| (n * POINTS) as f32);
    let mut content = Content::new();
    let mut opacities = BTreeSet::new();
    content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
    content.set_line_join(LineJoinStyle::RoundJoin);
    let state = |opacity: u8| format!("A{opacity}");
    scene.each_path(|path, paint| {
        let mut ink = |content: &mut Content, colour: Colour| {
            opacities.insert(colour.1);
            content.set_parameters(Name(state(colour.1).as_bytes()));
            colour.channels().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
        };
        if let Some(colour) = paint.fill {
            let [red, green, blue] = ink(&mut content, colour);
            trace(path, content.set_fill_rgb(red, green, blue)).fill_nonzero();
        }
        if let Some((colour, width)) = paint.stroke {
            let [red, green, blue] = ink(&mut content, colour);
            content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
            trace(path, &mut content).stroke();
        }
    });

    let mut pdf = Pdf::new();
    let [catalog, tree, only, stream] = [1, 2, 3, 4].map(Ref::new);
    // pdfLaTeX warns of a figure in a later version than its own.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([only]).count(1);
    pdf.stream(stream, &content.finish());
    {
        let mut page = pdf.page(only);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        let mut states = resources.ext_g_states();
        for opacity in opacities {
            let name = state(opacity);
            let alpha = f32::from(opacity) / 100.0;
            let entry = states.insert(Name(name.as_bytes()));
            entry
                .start::<pdf_writer::writers::ExtGraphicsState>()
                .stroking_alpha(alpha)
                .non_stroking_alpha(alpha);
        }
    }
    out.write_all(&pdf.finish())
}

fn trace<'a>(path: &Path, content: &'a mut Content) -> &'a mut Content {
    let short = |number: f32| (number * 100.0).round() / 100.0;
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => content.move_to(short(to.x), short(to.y)),
            PathSegment::LineTo(to) | PathSegment::QuadTo(_, to) => {
                content.line_to(short(to.x), short(to.y))
            }
            PathSegment::CubicTo(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(short);
                content.cubic_to(ax, ay, bx, by, x, y)
            }
            PathSegment::Close => content.close_path(),
        };
    }
    content
}
