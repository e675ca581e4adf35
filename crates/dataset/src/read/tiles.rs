//! Tiles as they stand in a file, before anyone knows whether they make a board.

use std::ops::Range;

use smallvec::SmallVec;
use tilebench_puzzle::Size;

use super::limits::CELLS;
use super::line::Line;
use super::token::{Gap, Kind, Token, fold, is_blank_mark};
use tilebench_files::words::printable;

/// A point in the input, for a caret to stand under.
#[derive(Clone, Copy, Debug)]
pub struct Spot<'a> {
    pub line: u32,
    pub text: &'a str,
    pub at: u32,
}

/// What is wrong with one board.
#[derive(Debug)]
pub struct Flaw<'a> {
    pub message: String,
    pub spot: Spot<'a>,
    /// Whether one tile is to blame, and not the line as a whole.
    pub caret: bool,
}

impl<'a> Spot<'a> {
    pub fn flaw(self, message: impl Into<String>) -> Flaw<'a> {
        Flaw { message: message.into(), spot: self, caret: false }
    }

    pub fn pointed(self, message: impl Into<String>) -> Flaw<'a> {
        Flaw { caret: true, ..self.flaw(message) }
    }
}

/// At least one tile, in the file's order. A blank of any spelling is 0.
#[derive(Clone, Debug, Default)]
pub struct Tiles<'a> {
    pub values: SmallVec<[u32; 16]>,
    pub spots: SmallVec<[Spot<'a>; 16]>,
    /// The rows and columns that the file shows.
    pub shape: Option<Size>,
    /// Whether a leading 0 was put back.
    pub lost_zero: bool,
}

impl<'a> Tiles<'a> {
    pub fn push(&mut self, value: u32, spot: Spot<'a>) {
        self.values.push(value);
        self.spots.push(spot);
    }

    pub fn append(&mut self, other: &Self) {
        self.values.extend_from_slice(&other.values);
        self.spots.extend_from_slice(&other.spots);
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_board(&self) -> bool {
        board_lengths(self.values.iter().copied()).last() == Some(self.len())
    }

    /// Puts back the 0 that a spreadsheet drops from `013425786`, if that is what these tiles are.
    pub fn with_lost_zero(mut self, size: Option<Size>) -> Self {
        let one_number = self.spots.windows(2).all(|pair| pair[1].at == pair[0].at + 1);
        let eight = self.len() == 8 && !self.values.contains(&0) && self.is_board();
        if eight && one_number && size.is_none_or(|size| size == Size::EIGHT) {
            self.values.insert(0, 0);
            self.spots.insert(0, self.spots[0]);
            self.lost_zero = true;
        }
        self
    }
}

/// Every size with this many cells.
pub fn sizes_of(cells: usize) -> impl Iterator<Item = Size> {
    let fits = move |rows: &usize| cells.is_multiple_of(*rows);
    (2..=Size::MAX_SIDE).filter(fits).filter_map(move |rows| Size::new(rows, cells / rows).ok())
}

/// Each `n` such that the first `n` values are a board: `0..n` or `1..=n` in some order.
pub fn board_lengths(values: impl IntoIterator<Item = u32>) -> impl Iterator<Item = usize> {
    let (mut seen, mut highest) = ([false; CELLS + 1], 0);
    let distinct = values.into_iter().zip(1..).map_while(move |(value, count): (u32, usize)| {
        let repeated = std::mem::replace(seen.get_mut(value as usize)?, true);
        highest = highest.max(value as usize);
        (!repeated).then_some((count, highest + usize::from(seen[0]) == count))
    });
    distinct
        .filter(|&(count, full)| full && sizes_of(count).next().is_some())
        .map(|(count, _)| count)
}

/// How many different values lie in `range`.
pub fn distinct_in(values: impl IntoIterator<Item = u32>, range: Range<usize>) -> usize {
    let mut seen = [false; 2 * CELLS];
    let fresh = |&value: &usize| {
        range.contains(&value)
            && seen.get_mut(value).is_some_and(|seen| !std::mem::replace(seen, true))
    };
    values.into_iter().map(|value| value as usize).filter(fresh).count()
}

impl<'a> Line<'a> {
    pub fn spot(&self, at: u32) -> Spot<'a> {
        Spot { line: self.number, text: self.text, at }
    }

    pub fn not_a_tile(&self, token: &Token) -> Flaw<'a> {
        let word: String = self.spelling(token).chars().take(40).collect();
        let advice = "write a number, or 0, x or _ for the blank";
        self.spot(token.start).pointed(format!("`{}` is not a tile: {advice}", printable(&word)))
    }

    /// The tiles of a token in which they are run together: `23415x768`, a row such as `15x`,
    /// sixteen hexadecimal digits, or two digits for each tile.
    pub fn run(&self, token: &Token) -> Option<SmallVec<[u32; 16]>> {
        let word = self.spelling(token);
        let word = word.strip_suffix(".0").filter(|digits| digits.len() > 6).unwrap_or(word);
        if word.len() > 64 || !word.contains(char::is_numeric) {
            return None;
        }
        if let (Kind::Number(value), true) = (token.kind, word.contains('+')) {
            return value.to_string().chars().map(|c| c.to_digit(10)).collect();
        }
        let count = word.chars().count();
        let radix = if count == 16 { 16 } else { 10 };
        let is_mark = |c| is_blank_mark(c) || count > 2 && matches!(c, 'e' | 'E');
        let tile = |c| fold(c).to_digit(radix).or(is_mark(c).then_some(0));
        let digits: SmallVec<[u32; 16]> = word.chars().map(tile).collect::<Option<_>>()?;
        match count {
            18 | 32 | 50 => Some(digits.chunks(2).map(|pair| pair[0] * 10 + pair[1]).collect()),
            _ => (count > 1).then_some(digits),
        }
    }

    /// The tokens in `range`, which is not empty, as one tile each or as `joined` runs of tiles.
    pub fn tiles(&self, range: Range<usize>, joined: bool) -> Result<Tiles<'a>, Flaw<'a>> {
        let tokens = &self.tokens[range];
        let start = self.spot(tokens[0].start);
        if tokens.len() > CELLS {
            let count = tokens.len();
            return Err(start.flaw(format!("{count} tiles, and the largest board is 16x16")));
        }
        let mut tiles = Tiles::default();
        let mut row_starts: SmallVec<[usize; 16]> = SmallVec::new();
        let gaps = || tokens[1..].iter().map(|token| token.gap);
        let row_gap = gaps().max().filter(|&widest| joined || gaps().any(|gap| gap != widest));
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && (joined || Some(token.gap) == row_gap) {
                row_starts.push(tiles.len());
            }
            match (joined.then(|| self.run(token)).flatten(), token.tile()) {
                (Some(run), _) => (token.start..).zip(run).for_each(|(at, tile)| {
                    tiles.push(tile, self.spot(at.min(token.end - 1)));
                }),
                (None, Some(tile)) => tiles.push(tile, self.spot(token.start)),
                (None, None) => return Err(self.not_a_tile(token)),
            }
        }
        if let Some(&cols) = row_starts.first() {
            row_starts.push(tiles.len());
            if row_starts.iter().zip(1..).all(|(&start, row)| start == row * cols) {
                tiles.shape = Size::new(row_starts.len(), cols).ok();
            } else if joined || row_gap >= Some(Gap::Semicolon) {
                return Err(start.flaw("the rows of this board are not all of one length"));
            }
        }
        Ok(tiles)
    }

    /// All of the line as one board, sound or not.
    pub fn whole(&self) -> Result<Tiles<'a>, Flaw<'a>> {
        let mut range = self.span(0);
        let first = range.start;
        let count = range.len();
        if count == 0 {
            return Err(self.spot(0).flaw("the board is missing"));
        }
        let tokens = &self.tokens[range.clone()];
        let runs = count <= 5 && tokens.iter().all(|token| self.run(token).is_some());
        if runs && !self.tiles(range.clone(), false).is_ok_and(|tiles| tiles.is_board()) {
            return self.tiles(range, true);
        }
        // An empty cell at one end is the blank if the board has no other and needs one more.
        let blankless = tokens.iter().all(|token| token.tile() != Some(0));
        if blankless && count > 1 && Size::square(count).is_none() {
            let joins = |index: usize| tokens[1..].iter().all(|t| t.gap >= self.tokens[index].gap);
            match (first, self.tokens.len() - range.end) {
                (1, 0) | (2, 1) if joins(first) => range.start -= 1,
                (0, 1) | (1, 2) if joins(range.end) => range.end += 1,
                _ => {}
            }
        }
        self.tiles(range, false)
    }

    /// Whether it has most of the tiles of a board of its length, which a grid's row has not.
    pub fn is_nearly_a_board(&self) -> bool {
        let count = self.filled().count();
        let low = distinct_in(self.filled().filter_map(Token::tile), 0..count + 2);
        let run = |token: &Token| self.run(token).is_some_and(|run| run.len() >= 6);
        count >= 6 && low * 3 >= count * 2 || self.filled().any(run)
    }

    /// Whether it is too short to be a damaged board, as a header of sizes and counts is.
    pub fn is_brief(&self) -> bool {
        let digits = self.text.matches(char::is_numeric).count();
        self.filled().count() <= 4 && digits < 7 && self.board().is_none()
    }

    /// All of the line as one board, if it is one.
    pub fn board(&self) -> Option<Tiles<'a>> {
        self.whole().ok().filter(Tiles::is_board)
    }
}
