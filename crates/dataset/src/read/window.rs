//! Finds the board within a line that also holds a label, a length or other columns.
//!
//! A board is a permutation, which other numbers seldom are. So each stretch of tokens that is one
//! is a candidate, and the place that most lines agree on is where the file keeps its boards.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use tilebench_puzzle::Size;

use super::line::Line;
use super::tiles::{Tiles, board_lengths, distinct_in};
use super::token::{Gap, Token};

/// A board starts within this many tokens of the start of its line.
const MAX_START: usize = 64;

/// A stretch of a line that is a board.
#[derive(Clone, Debug)]
pub struct Window {
    pub range: Range<usize>,
    pub cells: usize,
    /// Whether its tokens are runs of tiles.
    pub joined: bool,
    /// The kinds of gap inside it, as bits.
    pub gaps: u8,
    /// How many numbers before it and after it are spaced as its own tiles are.
    pub before: usize,
    pub after: usize,
    /// How many tokens its line has.
    pub line_tokens: usize,
    /// How many empty cells stand right before it.
    empties: usize,
}

pub fn bit(gap: Gap) -> u8 {
    1 << gap as u8
}

impl Window {
    /// The window over `range`, if that is a board.
    pub fn at<'a>(line: &Line<'a>, range: Range<usize>, joined: bool) -> Option<(Self, Tiles<'a>)> {
        let tokens = line.tokens.get(range.clone())?;
        let tiles = line.tiles(range.clone(), joined).ok().filter(Tiles::is_board)?;
        let gaps = tokens[1..].iter().fold(0, |gaps, token| gaps | bit(token.gap));
        // `1 2 3 4 5 6 7 8;` has no ninth cell: an empty one is spaced as the tiles are.
        let stray = |end: &Token, gap: Gap| end.is_empty() && gaps & (bit(gap) - 1) != 0;
        let last = &tokens[tokens.len() - 1];
        if gaps & bit(Gap::Colon) != 0
            || tokens.len() > 1 && (stray(&tokens[0], tokens[1].gap) || stray(last, last.gap))
        {
            return None;
        }
        let spaced = |token: &Token| gaps & bit(token.gap) != 0 && !joined;
        let left = line.tokens[..=range.start].windows(2).rev();
        let left =
            left.take_while(|pair| !pair[0].is_word() && spaced(&pair[1])).map(|pair| &pair[0]);
        let right = line.tokens[range.end..].iter().take(MAX_START);
        let right = right.take_while(|token| !token.is_word() && spaced(token));
        let left = left.take(MAX_START);
        let empties = left.clone().take_while(|token| token.is_empty()).count();
        let before = left.filter(|token| !token.is_empty()).count();
        let after = right.filter(|token| !token.is_empty()).count();
        let cells = tiles.len();
        let line_tokens = line.tokens.len();
        Some((Self { range, cells, joined, gaps, before, after, line_tokens, empties }, tiles))
    }

    /// Every window of the line. `size` is the declared one, and `column` the user's choice.
    pub fn all(line: &Line<'_>, size: Option<Size>, column: Option<usize>) -> Vec<Self> {
        let mut windows = Vec::new();
        for start in 0..line.tokens.len().min(MAX_START) {
            if column.is_some_and(|column| line.column(start) != column) {
                continue;
            }
            let rest = &line.tokens[start..];
            let plain =
                board_lengths(rest.iter().map_while(Token::tile)).map(|count| (count, false));
            let runs = rest.iter().take(5).take_while(|token| line.run(token).is_some()).count();
            for (count, joined) in plain.chain((1..=runs).map(|count| (count, true))) {
                let window = Self::at(line, start..start + count, joined).map(|(window, _)| window);
                windows.extend(window.filter(|window| window.is_credible(line, size)));
            }
        }
        // A line of several boards has a window at many a place, but only some lead to the next.
        let chained = |window: &Self| window.next(line).is_some();
        if column.is_none() && windows.iter().any(chained) {
            windows.retain(chained);
            let first_end = windows[0].range.end;
            windows.retain(|window| window.range.start < first_end);
        }
        windows
    }

    /// The board of the same form that follows this one on its line.
    pub fn next<'a>(&self, line: &Line<'a>) -> Option<(Self, Tiles<'a>)> {
        let at = |start: usize| Self::at(line, start..start + self.range.len(), self.joined);
        let rest = line.tokens[self.range.end..].iter().take(MAX_START);
        let between = rest.take_while(|token| token.is_word() || token.is_empty()).count();
        let mut starts = self.range.end..=self.range.end + between;
        starts.find_map(|start| at(start).filter(|(next, _)| next.cells == self.cells))
    }

    /// False where the window is more likely a chance stretch of something else.
    pub fn is_credible(&self, line: &Line<'_>, size: Option<Size>) -> bool {
        let fits = match size {
            Some(size) => size.cells() == self.cells,
            None if self.cells >= 9 && Size::square(self.cells).is_some() => true,
            None if self.joined => line.filled().count() == self.range.len(),
            None => self.before + self.after == 0,
        };
        if !fits || line.tokens.len() == self.range.len() {
            return fits;
        }
        // In a damaged 4x4 board, nine tiles may happen to make a 3x3. The other seven give it away.
        let larger = (self.cells.isqrt() + 1).pow(2);
        let others = line.tokens[..self.range.start].iter().chain(&line.tokens[self.range.end..]);
        let others = others.take(1024);
        let letters = others.clone().filter(|token| token.is_letter()).count();
        let values = others.filter_map(Token::tile);
        let higher = distinct_in(values, self.cells..larger + 1);
        self.joined
            || (higher < 3 || higher * 2 <= larger - self.cells)
                && (letters < 3 || self.cells != 9 || line.tokens.len() != 16)
    }

    fn place(&self) -> (usize, bool, usize, usize) {
        (self.cells, self.joined, self.before, self.empties)
    }
}

/// A line that holds digits, and its windows.
pub type Voter<'a> = (Line<'a>, Vec<Window>);

/// A typical window at the place where most lines have one. The error is a line on which boards
/// start in two columns that the file favours equally, and those columns.
pub fn consensus(lines: &[Voter<'_>]) -> Result<Option<Window>, (u32, [usize; 2])> {
    let windows =
        || lines.iter().flat_map(|(line, windows)| windows.iter().map(move |w| (line, w)));
    let mut votes = HashMap::new();
    let mut exact = HashMap::new();
    for (_, window) in windows() {
        *votes.entry(window.place()).or_insert(0) += 1;
        *exact.entry((window.place(), window.after, window.range.start)).or_insert(0) += 1;
    }
    let merit = |line: &Line<'_>, window: &Window| {
        let everything = line.tokens[window.range.clone()].iter().filter(|t| !t.is_empty()).count()
            == line.filled().take(1024).count();
        let plain_square = everything && Size::square(window.cells).is_some();
        (votes[&window.place()], plain_square, window.cells, window.before + window.after == 0)
    };
    let best = windows().rev().max_by_key(|(line, w)| {
        let (votes, square, cells, apart) = merit(line, w);
        let alike = exact[&(w.place(), w.after, w.range.start)];
        (votes, cells >= 9, alike, square, cells, apart, Reverse(w.after))
    });
    let Some((_, best)) = best else { return Ok(None) };
    let tie = lines.iter().find_map(|(line, windows)| {
        let own = windows.iter().find(|window| window.place() == best.place())?;
        let rival = |w: &&Window| w.place() != own.place() && merit(line, w) == merit(line, own);
        let [a, b] = [own, windows.iter().find(rival)?].map(|w| line.column(w.range.start));
        Some((line.number, [a.min(b), a.max(b)]))
    });
    tie.map_or(Ok(Some(best.clone())), Err)
}
