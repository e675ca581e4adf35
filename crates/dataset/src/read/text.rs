//! Decides whether plain text holds a board on each line or a grid on several, and reads it.

use super::collect::Collector;
use super::limits::SAMPLE_LINES;
use super::line::Line;
use super::note::Note;
use super::token::Token;
use super::window::{Voter, Window, consensus};
use super::{grids, header, lines};
use crate::{Layout, Place};
use tilebench_files::words::printable;

/// Reads `text`, and returns its layout in words.
pub fn read(text: &str, out: &mut Collector) -> String {
    let column = out.column_number();
    if let (Some(name), None) = (out.options.column.as_deref().map(printable), column) {
        let message =
            format_args!("no column is headed `{name}`: give a heading, or a number from 1");
        out.faults.error(0, message);
        return String::new();
    }
    let (sample, voters) = sample(text, column, out);
    let consensus = consensus(&voters);
    let layout = out.options.layout;
    let undecided = layout != Some(Layout::Lines) && column.is_none();
    if layout == Some(Layout::Grids) || undecided && looks_like_grids(sample, &voters, out) {
        grids::read(text, out);
        return "grids".to_owned();
    }
    match (consensus, column) {
        (Ok(None), Some(column)) => {
            out.faults.error(0, format!("no board starts in column {column}"))
        }
        (Ok(usual), _) => {
            warn_of_numbered_header(&voters, out);
            return lines::read(text, usual.as_ref(), out);
        }
        (Err((line, [left, right])), _) => {
            let message = format_args!(
                "a board starts in column {left}, with more after it, and another in column {right}, \
                 with a label before it: give --column {left} or --column {right}"
            );
            out.faults.ambiguous(line, message);
        }
    }
    String::new()
}

/// The start of `text`, and its lines that hold digits, each with its windows.
fn sample<'a>(text: &'a str, column: Option<usize>, out: &Collector) -> (&'a str, Vec<Voter<'a>>) {
    const MAX_TOKENS: usize = 1 << 20;
    let mut voters = Vec::new();
    let mut size = out.declared_size();
    let mut tokens = 0;
    let mut end = 0;
    for (raw, number) in text.split_inclusive('\n').zip(1..) {
        if voters.len() == SAMPLE_LINES || tokens > MAX_TOKENS {
            break;
        }
        end += raw.len();
        let line = Line::new(raw.trim_end_matches('\n'), number);
        if let [Note::Size(Ok(declared)), ..] = Note::of(&line)[..] {
            size = out.options.size.or(Some(declared));
        }
        if line.text.contains(char::is_numeric) {
            tokens += line.tokens.len();
            let windows = Window::all(&line, size, column);
            voters.push((line, windows));
        }
    }
    (&text[..end], voters)
}

/// Whether grids explain more lines than boards do. If no grid is sound, rows that look like those
/// of one count instead, so that the errors make sense.
fn looks_like_grids(sample: &str, voters: &[Voter<'_>], out: &Collector) -> bool {
    let mut trial = Collector::new(Place::default(), &out.options);
    let in_grids = grids::read(sample, &mut trial);
    let count = |test: fn(&Voter<'_>) -> bool| voters.iter().filter(|voter| test(voter)).count();
    if in_grids > 0 {
        return in_grids > count(|(_, windows)| !windows.is_empty()) || !trial.faults.any();
    }
    let whole = count(|(line, windows)| !windows.is_empty() || line.is_nearly_a_board());
    let rows = count(|(line, windows)| {
        let is_tile =
            |token: &Token| !token.is_word() || token.is_letter() || line.run(token).is_some();
        windows.is_empty() && !line.is_nearly_a_board() && line.filled().all(is_tile)
    });
    rows > 1 && rows > 2 * whole
}

/// `0,1,2,…,8` at the top of a CSV is a board, but it is also the header that pandas writes.
fn warn_of_numbered_header(voters: &[Voter<'_>], out: &mut Collector) {
    let [(first, windows), _, ..] = voters else { return };
    let cells: Vec<&str> = first.text.split([',', ';', '\t', '|']).collect();
    let whole = cells.len() == first.filled().count() && !windows.is_empty();
    if whole && header::numbers_columns(&cells) && !out.settled {
        let message =
            "read as a board, though it may number the columns: if it does, give --layout csv";
        out.faults.warn("header", first.number, message);
    }
}
