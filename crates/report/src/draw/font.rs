//! The built-in font. It is wider than Helvetica and Arial, so what fits in it fits in them.

use std::sync::LazyLock;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

pub static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// A character's advance at size 1. One that the font lacks gets the room a viewer's font needs.
pub fn advance(c: char) -> f64 {
    match FACE.glyph_index(c).and_then(|glyph| FACE.glyph_hor_advance(glyph)) {
        Some(units) => f64::from(units) / f64::from(FACE.units_per_em()),
        None => c.width().unwrap_or(1) as f64 * 0.62,
    }
}

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// Whether the font has no glyph for a character that should show.
pub fn lacks(c: char) -> bool {
    FACE.glyph_index(c).is_none() && c.width() != Some(0)
}

/// What stays on one line, with the space after it; then its width and that space's.
#[derive(Debug)]
struct Piece<'a>(&'a str, f64, f64);

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        self.1
    }

    fn whitespace_width(&self) -> f64 {
        self.2
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// `text` in at most `most_lines` lines no wider than `room`, broken at spaces and colons where it
/// can be. What is still too long loses its middle: solvers' names tend to differ at the end.
pub fn wrap(text: &str, size: f64, room: f64, most_lines: usize) -> Vec<String> {
    let words = text.trim().split_inclusive([' ', ':']).flat_map(|word| {
        let is_too_long = width(word.trim_end(), size) > room;
        word.split_inclusive(move |_| is_too_long)
    });
    let piece = |word| {
        let solid = width(str::trim_end(word), size);
        Piece(word, solid, width(word, size) - solid)
    };
    let pieces: Vec<Piece> = words.map(piece).collect();
    let line = |pieces: &[Piece]| pieces.iter().map(|piece| piece.0).collect::<String>();
    let mut lines: Vec<String> =
        wrap_first_fit(&pieces, &[room + 1e-6]).into_iter().map(line).collect();
    lines.retain(|line| !line.is_empty());
    if lines.len() > most_lines {
        let rest = lines.split_off(most_lines - 1).concat();
        let half = |chars: &mut dyn Iterator<Item = char>| {
            let mut left = (room - width("…", size)) / 2.0;
            let fits = |c: &char| {
                left -= advance(*c) * size;
                left >= 0.0
            };
            chars.take_while(fits).map(char::len_utf8).sum::<usize>()
        };
        let head = half(&mut rest.chars());
        let tail = half(&mut rest.chars().rev());
        lines.push(format!("{}…{}", &rest[..head], &rest[rest.len() - tail..]));
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
