//! One board a line, with or without other things on that line.

use std::ops::Range;

use tilebench_puzzle::Size;

use super::collect::{Collector, Entry};
use super::line::Line;
use super::margin::Margin;
use super::tiles::{Tiles, distinct_in};
use super::token::{Kind, Token};
use super::window::Window;
use super::words::{self, Role};
use super::{check, damage, labels, note};
use crate::Layout;

/// Reads `text`, whose boards stand where `usual` does. Returns the layout in words.
pub fn read(text: &str, usual: Option<&Window>, out: &mut Collector) -> String {
    let margin = Margin::default();
    let column = out.column_number();
    let mut reader = Reader { usual, column, out, margin, length_at: 0, marked_blanks: false };
    for line in Line::all(text) {
        if reader.out.faults.give_up() {
            break;
        }
        reader.line(&line);
    }
    let paired = reader.margin.paired.is_some() && reader.out.states_goals();
    reader.margin.finish(out);
    let joined = usual.is_some_and(|usual| usual.joined);
    let what = if paired { "a start and its goal on each line" } else { "one board a line" };
    format!("{what}{}", if joined { ", tiles run together" } else { "" })
}

struct Reader<'a> {
    usual: Option<&'a Window>,
    column: Option<usize>,
    out: &'a mut Collector,
    margin: Margin,
    /// Which of the tokens after a board is its length.
    length_at: usize,
    /// Whether the file writes the blank as a letter or a mark, so that no 0 can have been dropped.
    marked_blanks: bool,
}

impl Reader<'_> {
    fn line(&mut self, line: &Line<'_>) {
        if line.is_decoration() {
            return self.margin.text(line, self.out);
        }
        if let Some((window, tiles)) = self.find(line) {
            return self.boards(line, window, tiles);
        }
        let first = self.out.instances.is_empty();
        let size = self.out.declared_size();
        let cells = size.map(Size::cells).or(self.usual.map(|usual| usual.cells));
        let count = line.filled().count();
        let numbers: Option<Vec<usize>> = line.filled().map(|t| Some(t.tile()? as usize)).collect();
        if let Some(&[rows, cols]) = numbers.as_deref()
            && let Some(size) = Size::new(rows, cols).ok().filter(|it| Some(it.cells()) == cells)
        {
            return self.margin.size(size, self.out);
        }
        // Above the boards, a few numbers are a header.
        let header = first && count > 2 && cells > Some(count * 2) && line.is_brief();
        match damage::of(line, self.usual, cells.unwrap_or(9), first) {
            damage if numbers.is_some() && if damage.is_some() { header } else { count <= 2 } => {
                self.margin.numbers(line, self.out);
            }
            None => {
                if first {
                    self.note_headings(line);
                }
                self.margin.text(line, self.out);
            }
            Some(Ok(tiles)) => self.damaged(line, tiles, cells),
            Some(Err(flaw)) => self.out.faults.flaw(&flaw),
        }
    }

    /// Reports tiles that are not as the file's other boards, unless they have only lost their 0.
    fn damaged(&mut self, line: &Line<'_>, mut tiles: Tiles<'_>, cells: Option<usize>) {
        let size = self.out.declared_size();
        let spot = tiles.spots[0];
        if cells == Some(9) && !self.marked_blanks {
            tiles = tiles.with_lost_zero(size);
        }
        let message = match cells.filter(|&cells| cells != tiles.len()) {
            Some(cells) if size.is_none() && tiles.len() * 2 < cells => {
                check::misfit(None, tiles.len(), cells)
                    + ": if this line is no board, put # before it"
            }
            Some(cells) if size.is_none() => check::misfit(None, tiles.len(), cells),
            None if tiles.is_board() && !tiles.lost_zero => {
                let advice = "check it, or give --column or --size";
                format!("cannot tell this line's board from the numbers around it: {advice}")
            }
            _ => {
                let label = labels::before(line, spot.at as usize);
                return self.margin.board(Entry { tiles, label, length: None }, self.out);
            }
        };
        self.out.faults.flaw(&spot.flaw(message));
    }

    /// The line's board, if it stands where the file's boards do.
    fn find<'a>(&mut self, line: &Line<'a>) -> Option<(Window, Tiles<'a>)> {
        let usual = self.usual?;
        let size = self.out.declared_size();
        let placed = |window: &Window| {
            let wordy_label =
                window.before > usual.before && usual.range.start > 0 && line.tokens[0].is_word();
            window.range.start == usual.range.start || window.before == usual.before || wordy_label
        };
        // An empty cell at either end is the blank only in the very columns of the other boards.
        let anchored = |window: &Window| {
            let ends =
                [window.range.start, window.range.end - 1].map(|end| line.tokens[end].is_empty());
            ends == [false; 2]
                || window.range.start == usual.range.start && line.tokens.len() >= usual.line_tokens
        };
        let sized = |window: &Window| {
            let has_blank =
                line.tokens[window.range.clone()].iter().any(|token| token.tile() == Some(0));
            let other_square = window.cells >= 9
                && Size::square(window.cells).is_some()
                && (has_blank || window.joined);
            size.is_some()
                || window.cells == usual.cells
                || other_square && window.after == usual.after
        };
        let ends_well = |window: &Window| {
            let unit = line.tokens.get(window.range.end + window.after).is_some_and(Token::is_word);
            window.after <= usual.after || usual.after > 0 || unit || window.next(line).is_some()
        };
        let fits = |window: &Window| {
            placed(window) && anchored(window) && sized(window) && ends_well(window)
        };
        let expected = Window::at(line, usual.range.clone(), usual.joined);
        let expected = expected
            .filter(|(w, _)| w.before == usual.before && w.is_credible(line, size) && fits(w));
        let (window, tiles) = expected.or_else(|| {
            let windows = Window::all(line, size, self.column).into_iter().rev().filter(fits);
            let window = windows.max_by_key(|w| {
                (w.cells, w.after == usual.after, w.range.start == usual.range.start)
            })?;
            Window::at(line, window.range, window.joined)
        })?;
        let ends_line = window.range.end == line.tokens.len();
        if usual.after > 0 && ends_line && !words::mentions_goal(line.text) {
            let message =
                "this board has no number after it as the others do: check that no tile is missing";
            self.out.faults.warn("short", line.number, message);
        }
        self.marked_blanks |= window.joined && line.tokens[window.range.start].is_word();
        Some((window, tiles))
    }

    /// Takes the board of a line, and any more that follow it there.
    fn boards<'a>(&mut self, line: &Line<'a>, first: Window, tiles: Tiles<'a>) {
        let follow = |window: &Window| window.next(line).filter(|_| self.column.is_none());
        let rest = || std::iter::successors(follow(&first), |(window, _)| follow(window));
        let end = rest().last().map_or(first.range.end, |(last, _)| last.range.end);
        let nearly_a_board = |range: &Range<usize>| {
            let values = line.tokens[range.clone()].iter().filter_map(Token::tile);
            let least = (first.cells - 2).max(4);
            range.len() >= least && distinct_in(values, 0..first.cells + 1) >= least
        };
        let beside =
            [0..first.range.start, end..line.tokens.len()].into_iter().find(nearly_a_board);
        let start_of = |index: usize| line.tokens[index].start;
        if let (Some(range), None) = (beside, self.column) {
            let message = "beside its board, this line has what looks like a damaged one: mend it, \
                           or name the board's column with --column";
            return self.out.faults.flaw(&line.spot(start_of(range.start)).pointed(message));
        }
        let paired = self.margin.paired.is_some() && self.out.states_goals() && !self.out.settled;
        if paired && end == first.range.end {
            let message = "this start has no goal, as the others do";
            return self.out.faults.flaw(&line.spot(0).flaw(message));
        }
        if let Some((second, _)) = rest().next() {
            let from = line.tokens[first.range.end - 1].end as usize;
            let between = line.text[from..start_of(second.range.start) as usize].trim();
            if between.contains(['>', '→', '⇒']) || words::mentions_goal(between) || between == "to"
            {
                self.margin.paired = Some(false);
            }
        }
        let label = labels::before(line, start_of(first.range.start) as usize);
        let entry = Entry { tiles, label, length: self.length(line, end) };
        self.margin.boards(entry, rest().map(|(_, tiles)| tiles), Layout::Lines, self.out);
    }

    /// Finds the length's column from a header such as `no  initial state  dist  expansions`.
    fn note_headings(&mut self, line: &Line<'_>) {
        let roles: Vec<_> = line.filled().take(64).map(|t| words::role(line.spelling(t))).collect();
        if let Some(board) = roles.iter().rposition(|&role| role == Some(Role::Board)) {
            let length = roles[board + 1..].iter().position(|&role| role == Some(Role::Length));
            self.length_at = length.unwrap_or(self.length_at);
        }
    }

    /// The length stated after token `end`: `19`, `(19 moves)`, `depth=19` or `# 19 moves`.
    fn length(&self, line: &Line<'_>, end: usize) -> Option<u32> {
        let tokens = &line.tokens[end..];
        let number = |index: usize| match tokens.get(index)?.kind {
            Kind::Number(length @ ..=10_000) => Some(length),
            _ => None,
        };
        let names_length =
            |t: &Token| t.is_word() && words::role(line.spelling(t)) == Some(Role::Length);
        let stated = match tokens.iter().take(16).rposition(names_length) {
            Some(word) => number(word + 1).or_else(|| number(word.checked_sub(1)?)),
            None => number(self.length_at),
        };
        stated.or_else(|| Some(note::length(line.comment?)?.0))
    }
}
