//! Tells a damaged board from prose, among lines that hold no sound board.

use std::ops::Range;

use super::line::Line;
use super::tiles::{Flaw, Tiles, distinct_in};
use super::token::{Gap, Token, fold};
use super::window::{Window, bit};

/// The would-be tiles of a line that looks like a board, or `None` for prose and lone numbers.
///
/// `usual` is where the file's other boards stand, and `cells` how many tiles they have. Prose
/// `above` the first board gets more benefit of the doubt than prose among the boards.
pub fn of<'a>(
    line: &Line<'a>,
    usual: Option<&Window>,
    cells: usize,
    above: bool,
) -> Option<Result<Tiles<'a>, Flaw<'a>>> {
    let tokens = &line.tokens[..];
    let filled = line.filled().count();
    let is_small = |t: &Token| t.tile().is_some_and(|tile| tile as usize <= cells.max(filled) * 2);
    let small = line.filled().filter(|token| is_small(token)).count();
    let words = line.filled().filter(|token| token.is_word()).count();
    let letters = filled == cells && filled > 4 && line.filled().all(|t| t.end - t.start == 1);
    // However long the label, numbers in a row that are spaced as the boards' are tiles.
    let gaps = usual.map_or(bit(Gap::Space) | bit(Gap::Comma), |usual| usual.gaps);
    let row = tokens[longest(tokens, gaps, is_small)].iter().filter(|t| !t.is_empty()).count();
    let labelled = usual.is_some_and(|usual| usual.range.start > 0);
    if letters
        || small * 2 >= cells && small >= words
        || row >= 3 && (labelled || row * 2 >= cells)
        || small >= 3 && (words == 0 || !above && small > words)
        || !above && words == 0 && filled > 1
    {
        return Some(spaced(line, usual.filter(|usual| !usual.joined)));
    }
    // In a file of spaced tiles, a long number in prose is a date or a count.
    if usual.is_some_and(|usual| !usual.joined) && filled > 1 {
        return None;
    }
    let rows = usual.filter(|usual| usual.joined).map_or(1, |usual| usual.range.len());
    let is_run = |range: &Range<usize>| {
        let text: String = tokens[range.clone()].iter().map(|token| line.spelling(token)).collect();
        let digits = text.matches(char::is_numeric).count();
        let varied = distinct_in(text.chars().filter_map(|c| fold(c).to_digit(16)), 0..cells + 1);
        // Above the boards, a run must be as varied as a date is not, or stand where theirs do.
        let placed = usual.map_or(words <= 2, |usual| usual.range.start == range.start);
        digits * 2 > cells.min(10)
            && text.matches(['-', '.']).count() < 2
            && line.spelling(&tokens[range.start]).contains(char::is_numeric)
            && (varied >= (cells - cells / 4).max(5)
                || digits + 2 >= text.len()
                    && if above {
                        placed && digits * 4 >= cells * 3
                    } else {
                        text.len() * 2 > cells
                    })
    };
    let range = (0..tokens.len()).map(|at| at..tokens.len().min(at + rows)).find(is_run)?;
    Some(line.tiles(range, true))
}

/// The longest stretch of tokens that pass `test` and have only `gaps` between them.
fn longest(tokens: &[Token], gaps: u8, test: impl Fn(&Token) -> bool) -> Range<usize> {
    let mut best = 0..0;
    let mut start = None;
    for (at, token) in tokens.iter().enumerate() {
        start = start.filter(|_| test(token) && gaps & bit(token.gap) != 0);
        if test(token) && !token.is_empty() && at + 1 - *start.get_or_insert(at) > best.len() {
            best = start.unwrap_or(at)..at + 1;
        }
    }
    best
}

/// The longest stretch of numbers and stray letters, less the numbers that other lines have
/// around their boards.
fn spaced<'a>(line: &Line<'a>, usual: Option<&Window>) -> Result<Tiles<'a>, Flaw<'a>> {
    let tokens = &line.tokens[..];
    let label = usual.filter(|it| it.range.start > 0).map_or(0, |_| tokens[0].end);
    let is_slip =
        |t: &Token| t.end > label && (t.is_letter() || line.spelling(t).contains(char::is_numeric));
    let longest = |gaps: u8| longest(tokens, gaps, |token| !token.is_word() || is_slip(token));
    let own = usual.map(|usual| longest(usual.gaps)).filter(|range| range.len() > 2);
    let range = own.unwrap_or_else(|| longest(!bit(Gap::Colon)));
    let (before, after) = usual.map_or((0, 0), |usual| (usual.before, usual.after));
    let range = match usual {
        _ if range.is_empty() => return Err(line.spot(0).flaw("this is not a board")),
        Some(usual) if tokens.len() == usual.line_tokens => usual.range.clone(),
        _ if range.len() > before + after => range.start + before..range.end - after,
        _ => range,
    };
    line.tiles(range, false)
}
