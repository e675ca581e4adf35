//! Boards drawn as grids: bare or boxed, apart by blank lines, by ruled lines or by nothing.

use tilebench_puzzle::Size;

use super::collect::{Collector, Entry};
use super::grid::{self, Row};
use super::labels;
use super::limits::CELLS;
use super::line::Line;
use super::margin::Margin;
use super::note::Note;
use super::tiles::{Flaw, Tiles, board_lengths};
use super::token::{Gap, Kind, Token};
use crate::Layout;

/// Enough rows to see the largest board, one tile a line, and a header.
const LOOKAHEAD: usize = CELLS + 2;

/// Reads `text`, and returns how many of its lines are in sound boards of several lines.
pub fn read(text: &str, out: &mut Collector) -> usize {
    let margin = Margin::default();
    let last = None;
    let mut reader = Reader { out, margin, last, headed: true, after_header: false, explained: 0 };
    let (mut rows, mut apart) = (Vec::new(), [false; 2]);
    for line in Line::all(text) {
        if reader.out.faults.give_up() {
            break;
        }
        let decoration = line.is_decoration();
        let notes = Note::of(&line);
        let is_size = matches!(notes[..], [Note::Size(_), ..]);
        if decoration && notes.is_empty() {
            let ruled = line.comment.is_some()
                || line.text.contains(|c: char| !c.is_whitespace() && !",;".contains(c));
            apart[usize::from(ruled)] |= line.comment.is_none_or(str::is_empty);
            continue;
        }
        let is_run = line.tokens.len() == 1 && line.text.trim().len() == 3;
        let row = if decoration || is_size && !is_run {
            Err(line.into())
        } else {
            Row::new(line, std::mem::take(&mut apart))
        };
        match row {
            Ok(row) => rows.push(row),
            Err(line) => {
                reader.take(&mut rows, 0);
                reader.margin.text(&line, reader.out);
            }
        }
        if rows.len() >= 8 * LOOKAHEAD {
            reader.take(&mut rows, LOOKAHEAD);
        }
    }
    reader.take(&mut rows, 0);
    reader.margin.finish(reader.out);
    reader.explained
}

struct Reader<'a> {
    out: &'a mut Collector,
    margin: Margin,
    /// The shape of the last sound grid.
    last: Option<Size>,
    /// Whether the last board had a size header, and whether the last row was one.
    headed: bool,
    after_header: bool,
    explained: usize,
}

impl Reader<'_> {
    /// Takes boards and headers off the front of `rows` until no more than `keep` are left.
    fn take(&mut self, rows: &mut Vec<Row<'_>>, keep: usize) {
        let mut used = 0;
        while rows.len() - used > keep {
            used += self.next(&rows[used..]);
        }
        rows.drain(..used);
    }

    /// Takes one board or header, and returns how many rows that was.
    fn next(&mut self, rows: &[Row<'_>]) -> usize {
        let first = &rows[0];
        let block = block(rows);
        // `3 2` may be a size or the top row of a 3x2 board. The file's habit decides.
        let expected = self.headed && !self.after_header;
        if let Some(size) = size_header(rows).filter(|_| expected || sound_grid(block).is_none()) {
            self.margin.size(size, self.out);
            self.after_header = true;
            return 1;
        }
        self.headed = std::mem::take(&mut self.after_header);
        let sound = self.sound(block).map(|(tiles, height)| (vec![tiles], height));
        if let Some((grids, height)) = sound.or_else(|| grid::side_by_side(block)) {
            self.explained += if height > 1 { height } else { 0 };
            self.boards(&rows[..height], grids);
            return height;
        } else if self.is_header(rows) {
            self.margin.numbers(&first.line, self.out);
            return 1;
        }
        let (tiles, height) = self.damaged(block);
        match tiles {
            Ok(tiles) => self.boards(&rows[..height], vec![tiles]),
            Err(flaw) => self.out.faults.flaw(&flaw),
        }
        height
    }

    /// Takes the one or more `grids` that `rows` hold.
    fn boards<'a>(&mut self, rows: &[Row<'a>], mut grids: Vec<Tiles<'a>>) {
        let first = &rows[0];
        let tiles = grids.remove(0);
        let clash = self.last.zip(tiles.shape).filter(|(a, b)| a.cols() == b.cols() && a != b);
        if let (Some((last, shape)), None) = (clash, self.out.declared_size()) {
            let rows = shape.rows();
            let others = last.rows();
            let message = format!("this grid has {rows} rows where the one before has {others}");
            return self.out.faults.flaw(&tiles.spots[0].flaw(message));
        }
        self.last = if tiles.is_board() && rows.len() > 1 { tiles.shape } else { self.last };
        if rows.iter().any(|row| row.tokens()[1..].iter().any(|token| token.gap == Gap::Colon)) {
            self.margin.paired = Some(false);
        }
        let before = &first.line.text[..first.tokens()[0].start as usize];
        let name = if first.from > 0 { before.find('=').unwrap_or(before.len()) } else { 0 };
        let entry = Entry { tiles, label: labels::before(&first.line, name), length: None };
        self.margin.boards(entry, grids.into_iter(), Layout::Grids, self.out);
    }

    /// The sound board at the start of `block`, and its height.
    fn sound<'a>(&self, block: &[Row<'a>]) -> Option<(Tiles<'a>, usize)> {
        let declared = self.out.declared_size();
        // The top of a damaged board may be sound by itself, so a flat grid needs some support.
        let supported = |(tiles, height): &(Tiles<'_>, usize)| {
            tiles.shape.is_some_and(|shape| shape.rows() >= shape.cols())
                || *height == block.len()
                || tiles.shape == self.last.or(declared)
                || sound_grid(&block[*height..]).is_some_and(|(_, next)| next == *height)
        };
        let found = sound_grid(block).filter(supported).or_else(|| self.flowing(block));
        found.filter(|(tiles, _)| declared.is_none_or(|size| size.cells() == tiles.len()))
    }

    /// A board whose lines are not its rows: all on one, one tile on each, or with `--size`,
    /// wrapped anywhere.
    fn flowing<'a>(&self, block: &[Row<'a>]) -> Option<(Tiles<'a>, usize)> {
        let first = block.first()?;
        let declared = self.out.declared_size();
        if let Some(tiles) = first.whole().ok().filter(Tiles::is_board) {
            let higher = |token: &Token| token.tile() >= Some(tiles.len() as u32);
            let is_top = block.get(1).is_some_and(|next| {
                next.tokens().iter().all(higher) && next.width() == tiles.len()
            });
            let plain = declared.is_some() || tiles.len() >= 9 && tiles.values.contains(&0);
            if plain && !is_top && declared.is_none_or(|size| size.cells() == tiles.len()) {
                return Some((tiles, 1));
            }
        }
        let wraps = self.out.options.size.is_some_and(|size| size.cols() != first.width());
        let rows = block.iter().take_while(|_| wraps || first.width() == 1);
        let longest = |skip| {
            board_lengths(rows.clone().skip(skip).flat_map(Row::tokens).map_while(Token::tile))
                .last()
        };
        // In `3` and then `1 2 0 …` down the page, the 3 is a header.
        let cells = declared
            .map(Size::cells)
            .or_else(|| longest(0).filter(|&it| Some(it) >= longest(1)))?;
        let mut tiles = Tiles::default();
        let height = 1 + rows
            .map_while(|row| row.line.tiles(row.filled.clone(), false).ok())
            .position(|row| {
                tiles.append(&row);
                tiles.len() >= cells
            })?;
        tiles.is_board().then_some((tiles, height))
    }

    /// Whether the first of `rows` is no part of a board: a lone number anywhere, or a few numbers
    /// above the first board, such as a size and a count.
    fn is_header(&self, rows: &[Row<'_>]) -> bool {
        let first = &rows[0];
        let own = block(rows);
        let lone = matches!(
            first.tokens(),
            [Token { kind: Kind::Number(..10_000_000) | Kind::Blank, .. }]
        );
        let [length, next] =
            [0, 1].map(|at| own.get(at).map_or(0, |row| row.line.text.trim().len()));
        let unlike = own.len() < 3 && (next != length || length < 3) || length < 3 && next > 2;
        // The rows under a damaged one may be a sound rectangle, but hardly a square.
        let heads = |(tiles, height): (Tiles<'_>, usize)| {
            lone || own.len() == 1
                || height * height == tiles.len()
                || first.width() == 2 && rows[1].width() > 2
        };
        let above = self.out.instances.is_empty() && !self.out.faults.any() && first.from == 0;
        let leads = || rows.len() == 1 || self.sound(block(&rows[1..])).is_some_and(heads);
        lone && unlike || (lone || above && first.line.is_brief()) && leads()
    }

    /// The rows at the start of `block` that were meant as a board, as the file's others suggest.
    fn damaged<'a>(&self, block: &[Row<'a>]) -> (Result<Tiles<'a>, Flaw<'a>>, usize) {
        let joined = block[0].run().map(|run| run.len()).filter(|&length| length > 2);
        let width = joined.unwrap_or(block.iter().take(2).map(Row::width).max().unwrap_or(1));
        // A long row is a board by itself, unless the next goes on as a large grid would.
        let goes_on =
            block.get(1).is_some_and(|it| it.width() == width && !it.line.is_nearly_a_board());
        if width >= 8 && block[0].line.is_nearly_a_board() && !goes_on {
            return (block[0].whole(), 1);
        }
        let last = self.last.filter(|last| last.cols().abs_diff(width) <= 1);
        let usual = match self.out.declared_size().or(last) {
            known if width == 1 => known.map_or(block.len(), Size::cells),
            known => known.map_or(width, Size::rows),
        };
        // A block with a row too many is one fault, not two.
        let height = if block.len() >= 2 * usual - 1 { usual } else { block.len() };
        (grid::tiles(&block[..height], joined.is_some()), height)
    }
}

/// The rows that may belong with the first: those up to a parting that its own rows do not have.
fn block<'r, 'a>(rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
    let inside = rows.get(1).map_or([false; 2], |second| second.apart);
    let single = rows[0].width() == 1 && rows[0].line.tokens.len() == 1;
    let belongs = |row: &&Row<'_>| {
        let parted = row.apart.iter().zip(inside).any(|(&apart, inside)| apart && !inside);
        !parted && (row.line.tokens.len() == 1) == single
    };
    let reach = if single { LOOKAHEAD } else { 2 * Size::MAX_SIDE + 1 };
    &rows[..1 + rows[1..].iter().take(reach).take_while(belongs).count()]
}

/// The tallest sound grid at the start of `block`, and its height.
fn sound_grid<'a>(block: &[Row<'a>]) -> Option<(Tiles<'a>, usize)> {
    let joined = block.first()?.line.tokens.len() == 1;
    // A repeated tile belongs to the next board, which bounds the height.
    let mut seen = [false; CELLS + 1];
    let mut fresh =
        |tile: u32| seen.get_mut(tile as usize).is_some_and(|seen| !std::mem::replace(seen, true));
    let distinct = |row: &&Row<'_>| match joined {
        true => row.run().is_some_and(|run| run.into_iter().all(&mut fresh)),
        false => row.tokens().iter().all(|t| t.is_empty() || t.tile().is_some_and(&mut fresh)),
    };
    let tallest = block.iter().take(Size::MAX_SIDE).take_while(distinct).count();
    let sound = |height: usize| grid::tiles(&block[..height], joined).ok().filter(Tiles::is_board);
    (2..=tallest).rev().find_map(|height| Some((sound(height)?, height)))
}

/// The size that the first row declares, as `rows cols` or `3x3`, if it is a header.
fn size_header(rows: &[Row<'_>]) -> Option<Size> {
    let first = &rows[0];
    let next = rows.get(1);
    let side = |token: &Token| token.tile().map(|side| side as usize);
    let (a, b) = match first.tokens() {
        [a, b] => (side(a)?, side(b)?),
        // `3x3` is also a row of three tiles, but then two more follow it.
        [only] if only.is_word() && sound_grid(block(rows)).is_none() => {
            let size: Size = first.line.spelling(only).parse().ok()?;
            (size.rows(), size.cols())
        }
        _ => return None,
    };
    let size = Size::new(a, b).ok()?;
    let Some(next) = next else { return Some(size) };
    match sound_grid(block(&rows[1..])).and_then(|(tiles, _)| tiles.shape) {
        // The grid shows whether the header is rows and columns, or width and height.
        Some(shape) if shape == size || (shape.cols(), shape.rows()) == (a, b) => Some(shape),
        _ if sound_grid(block(rows)).is_some() => None,
        _ => (a == b || next.width() != 2 && [1, b, size.cells()].contains(&next.width()))
            .then_some(size),
    }
}
