//! From bytes to boards.
//!
//! ```text
//! input (source, decode, workbook) ┬ json ─────────────────────────────┬ collect (check) → hints
//!                                  ├ table (records, header, columns) ─┤
//!                                  └ text ┬ lines (window, damage) ────┤
//!                                         └ grids (grid) ──────────────┘
//! ```
//!
//! Every layout cuts its text into [`token`]s and hands [`tiles`] to the one [`collect`]or, so a
//! notation that works in one layout works in all. Rows and objects describe their boards through
//! [`fields`], and plain text through the [`margin`] between its boards.

mod blanks;
mod check;
mod claims;
mod collect;
mod columns;
mod damage;
mod decode;
mod faults;
mod fields;
mod grid;
mod grids;
mod header;
mod hints;
mod input;
mod json;
mod labels;
mod limits;
mod line;
mod lines;
mod margin;
mod note;
mod records;
mod source;
mod stream;
mod table;
mod text;
mod tiles;
mod token;
mod window;
mod words;
mod workbook;

use std::str::FromStr;

use tilebench_puzzle::{Board, Goal, Size};

use crate::{GoalSpec, Place, ReadError, ReadOptions};
use collect::Collector;
pub use decode::decode_text;
pub use input::{read, read_bytes};
use line::Line;
pub use stream::BoardStream;

/// Reads exactly one board, in any notation, on one line or several.
pub fn parse_board(text: &str, size: Option<Size>) -> Result<Board, ReadError> {
    let options = ReadOptions { size, ..ReadOptions::default() };
    let marked = blanks::mark_board(text, size);
    let text = marked.as_ref().map_or(text, |marked| &marked.text);
    if let Some(tiles) = Line::new(text, 0).board().filter(|_| !text.contains('\n')) {
        let mut out = Collector::new(Place::default(), &options);
        let board = out.board(&tiles, None);
        return out.faults.take_error().map(|()| board.expect("a board or a fault"));
    }
    match &read_bytes(text.as_bytes(), "", &options)?.instances[..] {
        [only] => Ok(only.board.clone()),
        all => Err(ReadError::new(format!("{} boards where one is expected", all.len()))),
    }
}

impl FromStr for GoalSpec {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if let Some(goal) = Goal::named(text.trim()) {
            return Ok(goal.into());
        } else if !text.contains(char::is_numeric) {
            return Err(ReadError::new(Self::unknown(text)));
        }
        let mut out = Collector::default();
        let marked = blanks::mark_board(text, None);
        let text = marked.as_ref().map_or(text, |marked| &marked.text);
        let goal = match Line::cell(text, 0).whole() {
            Ok(tiles) if tiles.is_board() || !text.contains('\n') => out.goal_of(&tiles),
            Err(flaw) if !text.contains('\n') => return Err(ReadError::new(flaw.message)),
            _ => Some(Goal::Board(parse_board(text, None)?).into()),
        };
        out.faults.take_error().map(|()| goal.expect("a goal or a fault"))
    }
}
