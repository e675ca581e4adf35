//! Small pieces of the sentences that people read.

use tilebench_dataset::printable;
pub(crate) use tilebench_files::words::{plural, thousands};
use tilebench_puzzle::{Board, Goal};

/// The start of someone else's text, on one line and safe for a terminal.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut letters =
        text.split_whitespace().flat_map(|word| [" ", word]).flat_map(str::chars).skip(1);
    let start: String = letters.by_ref().take(most).collect();
    format!("{}{}", printable(&start), if letters.next().is_some() { "…" } else { "" })
}

/// A value with at most three decimals.
pub fn decimal(value: f64) -> String {
    if value.abs() < 1e15 {
        ((value * 1e3).round() / 1e3).to_string()
    } else {
        format!("{value:e}")
    }
}

/// `1 2 5 / 3 4 _ / 6 7 8`
pub fn rows(board: &Board) -> String {
    board.drawn().lines().collect::<Vec<_>>().join(" / ")
}

/// `goal first`, or the goal written out.
pub fn goal(goal: &Board) -> String {
    match Goal::recognise(goal) {
        Goal::Board(board) => format!("goal {}", rows(&board)),
        named => format!("goal {named}"),
    }
}
