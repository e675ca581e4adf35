//! One grid: rows of tiles, one under another.

use std::ops::Range;

use smallvec::SmallVec;
use tilebench_puzzle::Size;

use super::line::Line;
use super::tiles::{Flaw, Tiles, board_lengths};
use super::token::{Gap, Token};
use tilebench_files::words::counted;

/// A line that looks like a row of a board.
pub struct Row<'a> {
    pub line: Line<'a>,
    /// The first token after a label such as `start = [[`.
    pub from: usize,
    /// The tokens from the first that is not an empty cell to the last.
    pub filled: Range<usize>,
    /// Whether a blank line, and whether a ruled line, stands above it.
    pub apart: [bool; 2],
}

impl<'a> Row<'a> {
    /// Gives the line back if it is prose.
    pub fn new(line: Line<'a>, apart: [bool; 2]) -> Result<Self, Box<Line<'a>>> {
        let tokens = &line.tokens[..];
        let after_colon = tokens.iter().rposition(|token| token.gap == Gap::Colon);
        // An arrow after several numbers leads to another grid, and ends no label.
        let is_label = |&end: &usize| end < 3 || tokens[..end].iter().any(Token::is_word);
        let after_colon = after_colon.filter(is_label).unwrap_or(0);
        let words = tokens[after_colon..].iter().take_while(|token| token.is_word()).count();
        let call = tokens.get(after_colon + words).is_some_and(|token| token.gap == Gap::Bracket);
        let from = after_colon + if call { words } else { 0 };
        let filled = line.span(from);
        let first = filled.start;
        let own = || tokens[filled.clone()].iter().filter(|token| !token.is_empty());
        let tiles = own()
            .filter(|token| !token.is_word() || line.run(token).is_some_and(|run| run.len() != 10))
            .count();
        let wordy = from > 0 || tiles < own().count();
        let huge = own().any(|token| token.tile().is_some_and(|tile| tile > 999));
        let whole =
            from > 0 && tiles == 1 && line.run(&tokens[first]).is_some_and(|run| run.len() >= 9);
        let value = wordy && (huge || tiles == 1) && !whole
            || huge && tiles == 3 && tokens[first + 1].gap == Gap::Slash;
        let lettered =
            own().count() > 2 && own().all(|token| token.is_letter() || !token.is_word());
        if (tiles * 2 > own().count() || lettered) && !value {
            Ok(Self { line, from, filled, apart })
        } else {
            Err(line.into())
        }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.line.tokens[self.filled.clone()]
    }

    pub fn width(&self) -> usize {
        self.filled.len()
    }

    /// All of its tiles as one board, sound or not.
    pub fn whole(&self) -> Result<Tiles<'a>, Flaw<'a>> {
        self.line.tiles(self.filled.clone(), self.width() == 1)
    }

    /// Its tiles, if they are all run together in one token.
    pub fn run(&self) -> Option<SmallVec<[u32; 16]>> {
        self.line.run(&self.tokens()[0]).filter(|_| self.width() == 1)
    }
}

/// The tiles of `rows`, which must all be of one width.
pub fn tiles<'a>(rows: &[Row<'a>], joined: bool) -> Result<Tiles<'a>, Flaw<'a>> {
    // Empty cells that every row has are margins. One that only some have is the blank.
    let left = rows.iter().map(|row| row.filled.start - row.from).min().unwrap_or(0);
    let right = rows.iter().map(|row| row.filled.end - row.from).max().unwrap_or(0);
    let widest = rows.iter().max_by_key(|row| row.width()).expect("a grid has rows");
    let cells = |row: &Row<'_>| row.line.tokens.len() - row.from;
    let mut parts = Vec::with_capacity(rows.len());
    for row in rows {
        let in_step = cells(row) == cells(widest) && !joined;
        let columns = row.from + left..row.from + right.min(cells(row));
        let range = if in_step { columns } else { row.filled.clone() };
        let mut part = row.line.tiles(range, joined)?;
        if part.len() + 1 == widest.width()
            && let Some(gap) = gap_for_blank(row, widest)
        {
            part.values.insert(gap, 0);
            part.spots.insert(gap, row.line.spot(widest.tokens()[gap].start));
        }
        parts.push(part);
    }
    let share = |width: usize| (parts.iter().filter(|part| part.len() == width).count(), width);
    let width = parts.iter().map(Tiles::len).max_by_key(|&width| share(width)).unwrap_or(0);
    if let Some(odd) = parts.iter().find(|part| part.len() != width) {
        let blankless =
            odd.len() + 1 == width && parts.iter().all(|part| !part.values.contains(&0));
        let hint = if blankless { ": write the blank as 0, x or _" } else { "" };
        let found = counted(odd.len(), "tile");
        let message = format!("{found} in this row where the others have {width}{hint}");
        return Err(odd.spots[0].flaw(message));
    }
    let mut all = Tiles { shape: Size::new(rows.len(), width).ok(), ..Tiles::default() };
    parts.iter().for_each(|part| all.append(part));
    let message = match rows.len() {
        _ if all.shape.is_some() || width == 1 => return Ok(all),
        1 => format!("a row of {width} tiles is not a whole board"),
        height => format!("a grid of {height}x{width}, and the largest board is 16x16"),
    };
    Err(all.spots[0].flaw(message))
}

/// Sound grids of one shape that stand side by side at the top of `block`, and their height.
pub fn side_by_side<'a>(block: &[Row<'a>]) -> Option<(Vec<Tiles<'a>>, usize)> {
    let width = block[0].line.tokens.len();
    let alike = block.iter().take(Size::MAX_SIDE).take_while(|row| row.line.tokens.len() == width);
    let margin = alike.clone().map(|row| row.filled.start).min()?;
    let grid = |left: usize, size: Size| {
        let mut tiles = Tiles { shape: Some(size), ..Tiles::default() };
        for row in &block[..size.rows()] {
            tiles.append(&row.line.tiles(left..left + size.cols(), false).ok()?);
        }
        tiles.is_board().then_some(tiles)
    };
    (3..=((width - margin) / 2).min(Size::MAX_SIDE)).find_map(|cols| {
        let leftmost = alike.clone().flat_map(|row| &row.line.tokens[margin..margin + cols]);
        let cells = board_lengths(leftmost.map_while(Token::tile)).filter(|it| it % cols == 0);
        let size = Size::new(cells.last()? / cols, cols).ok()?;
        let mut grids = Vec::new();
        let mut left = 0;
        while left < width {
            // Columns that are empty all the way down only set the grids apart.
            if block[..size.rows()].iter().all(|row| row.line.tokens[left].is_empty()) {
                left += 1;
            } else {
                grids.push(grid(Some(left).filter(|left| left + size.cols() <= width)?, size)?);
                left += size.cols();
            }
        }
        (grids.len() > 1).then_some((grids, size.rows()))
    })
}

/// The column in which `row` shows only spaces, if its tiles line up with those of `full`.
fn gap_for_blank(row: &Row<'_>, full: &Row<'_>) -> Option<usize> {
    let under = |a: &Token, b: &Token| a.start == b.start || a.end == b.end;
    let own = row.tokens();
    let full = full.tokens();
    let gap = own.iter().zip(full).take_while(|(a, b)| under(a, b)).count();
    let rest_lines_up = own[gap..].iter().zip(full.get(gap + 1..)?).all(|(a, b)| under(a, b));
    // A row that merely ends early may have lost any of its tiles.
    let space = row.line.text.as_bytes().get(full[gap].start as usize) == Some(&b' ');
    (rest_lines_up && space).then_some(gap)
}
