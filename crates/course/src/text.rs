//! Small pieces of the sentences that people read.

use tilebench_files::words::printable;
pub use tilebench_files::words::{capitalised, decimal, excerpt, plural, thousands};
use tilebench_puzzle::{Board, Move};

/// `1 2 5 / 3 4 _ / 6 7 8`
pub fn rows(board: &Board) -> String {
    board.drawn().lines().collect::<Vec<_>>().join(" / ")
}

/// `up`, `down`, `left` or `right`
pub fn direction(step: Move) -> &'static str {
    ["up", "down", "left", "right"][step as usize]
}

/// A paragraph in lines of at most 100 characters. Lines after the first are indented.
pub fn paragraph(text: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(100).subsequent_indent(&indent).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// The lines of someone else's text that have these rising indices and are not empty, each after
/// its number and safe for a terminal. Of many, only the first and the last few are kept.
pub fn quote(indices: impl IntoIterator<Item = usize>, text: &str) -> Vec<String> {
    const ENDS: usize = 4;
    let mut indices = indices.into_iter().peekable();
    let wanted = text.lines().enumerate().filter(|(at, _)| indices.next_if_eq(at).is_some());
    let lines: Vec<(usize, &str)> = wanted.filter(|(_, line)| !line.trim().is_empty()).collect();
    let show = |&(at, line): &(usize, &str)| {
        let start: String = line.trim_end().chars().take(200).collect();
        let cut = if start.len() < line.trim_end().len() { "…" } else { "" };
        format!("{:>4} | {}{cut}", at + 1, printable(&start))
    };
    if lines.len() <= 2 * ENDS + 1 {
        return lines.iter().map(show).collect();
    }
    let gap = format!("     … {}", plural((lines.len() - 2 * ENDS) as u64, "more line"));
    let first = &lines[..ENDS];
    let last = &lines[lines.len() - ENDS..];
    first.iter().map(show).chain([gap]).chain(last.iter().map(show)).collect()
}
