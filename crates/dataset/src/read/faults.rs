//! Gathers the errors and warnings of one input.

use std::fmt::Display;

use super::{limits, tiles::Flaw};
use crate::{Place, ReadError};
use tilebench_files::words::printable;

/// How many errors are shown together.
pub const SHOWN: usize = 8;

#[derive(Default)]
pub struct Faults {
    pub place: Place,
    error: ReadError,
    /// Each kind's first warning, and how many more there were.
    warnings: Vec<(&'static str, String, usize)>,
}

impl Faults {
    pub fn new(place: Place) -> Self {
        Self { place, ..Self::default() }
    }

    pub fn any(&self) -> bool {
        !self.error.faults.is_empty()
    }

    /// How many errors there are.
    pub fn count(&self) -> usize {
        self.error.faults.len() + self.error.more
    }

    /// Whether there are so many errors that the reader is to stop.
    pub fn give_up(&mut self) -> bool {
        self.error.unread |= self.count() >= limits::ERRORS;
        self.error.unread
    }

    /// An error on a line, or with 0, in the file as a whole.
    pub fn error(&mut self, line: u32, message: impl Display) {
        if self.error.faults.len() < SHOWN {
            self.error.faults.push(self.place.at(line).say(message));
        } else {
            self.error.more += 1;
        }
    }

    /// An error that shows its line.
    pub fn flaw(&mut self, flaw: &Flaw<'_>) {
        let excerpt = if self.error.faults.len() < SHOWN { excerpt(flaw) } else { String::new() };
        self.error(flaw.spot.line, format_args!("{}{excerpt}", flaw.message));
    }

    /// An error for input with several readings. One flag settles the whole file, so it is said once.
    pub fn ambiguous(&mut self, line: u32, message: impl Display) {
        if !std::mem::replace(&mut self.error.ambiguous, true) {
            self.error(line, message);
        }
    }

    /// Replaces the first error, now that more of the input has shown its true cause.
    pub fn reword_first(&mut self, line: u32, message: impl Display) {
        if let Some(first) = self.error.faults.first_mut() {
            *first = self.place.at(line).say(message);
        }
    }

    /// A warning. Later ones of the same `kind` are only counted.
    pub fn warn(&mut self, kind: &'static str, line: u32, message: impl Display) {
        match self.warnings.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., more)) => *more += 1,
            None => self.warnings.push((kind, self.place.at(line).say(message), 0)),
        }
    }

    pub fn forget(&mut self, kind: &'static str) {
        self.warnings.retain(|(known, ..)| *known != kind);
    }

    pub fn take_error(&mut self) -> Result<(), ReadError> {
        if self.any() { Err(std::mem::take(&mut self.error)) } else { Ok(()) }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let spell = |(_, first, more)| match more {
            0 => first,
            _ => format!("{first} (and {more} more like it)"),
        };
        self.warnings.drain(..).map(spell).collect()
    }
}

/// The part of the line around the flaw, with a caret under it.
fn excerpt(flaw: &Flaw<'_>) -> String {
    const REACH: usize = 70;
    let text = flaw.spot.text;
    let (before, after) = text.split_at(text.floor_char_boundary(flaw.spot.at as usize));
    let before: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(REACH).collect();
    let before: String = before.into_iter().rev().collect();
    let after: String = after.chars().take_while(|&c| c != '\n').take(REACH + 10).collect();
    let before = printable(before.trim_start());
    let after = printable(after.trim_end());
    if before.is_empty() && after.is_empty() {
        return String::new();
    }
    // East Asian characters take two columns.
    let width = before.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum();
    let caret = if flaw.caret { format!("\n  {:width$}^", "") } else { String::new() };
    format!("\n  {before}{after}{caret}")
}
