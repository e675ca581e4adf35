//! A `#` or a space as the blank. Both usually mean something else, so they are tried only where
//! the boards show no other blank.

use tilebench_puzzle::Size;

use super::line::Line;

/// The warning for a space that [`mark`] took for the blank.
pub const SPACE_AS_BLANK: &str =
    "read a space as the blank of a 3x3 board: if it is not, give --size";

/// Text with `_` for each `#` or space that may be the blank.
pub struct Marked {
    pub text: String,
    /// The first line that changed, and whether it was by a space.
    pub line: u32,
    pub space: bool,
}

/// `None` if there is nothing to mark.
pub fn mark(text: &str, size: Option<Size>) -> Option<Marked> {
    let mut marked = None;
    let mut start = 0;
    let eight = size.is_none_or(|size| size == Size::EIGHT);
    for (line, number) in text.split('\n').zip(1..) {
        let below = space_in_grid(&text[start..]).filter(|_| eight);
        let mut spaces = spaces(if eight { line } else { "" }).chain(below).peekable();
        let space = spaces.peek().is_some();
        for at in spaces.chain(hash(line).filter(|_| !space)) {
            let first = || Marked { text: text.to_owned(), line: number, space };
            marked.get_or_insert_with(first).text.replace_range(start + at..=start + at, "_");
        }
        start += line.len() + 1;
    }
    marked
}

/// The same, if it makes all of `text` one board.
pub fn mark_board(text: &str, size: Option<Size>) -> Option<Marked> {
    mark(text, size).filter(|marked| Line::cell(&marked.text, 0).board().is_some())
}

/// Each space like that in `1365 2478`: nine characters that are the eight tiles and it.
fn spaces(line: &str) -> impl Iterator<Item = usize> {
    let bytes = line.as_bytes();
    bytes.windows(9).enumerate().filter_map(move |(start, nine)| {
        // A space at either end is padding, unless the nine fill their line or their cell.
        let inside = nine[0] != b' ' && nine[8] != b' ';
        let ends = |byte: &u8| {
            if inside { !byte.is_ascii_alphanumeric() } else { b"\"',;".contains(byte) }
        };
        let whole =
            [start.wrapping_sub(1), start + 9].iter().all(|&at| bytes.get(at).is_none_or(ends));
        (whole && b"12345678".iter().all(|tile| nine.contains(tile))).then_some(())?;
        nine.iter().position(|&byte| byte == b' ').map(|at| start + at)
    })
}

/// The same in the first three lines of `text`, each of three characters and any padding.
fn space_in_grid(text: &str) -> Option<usize> {
    let mut tiles = String::new();
    let mut space = None;
    let mut start = 0;
    for line in text.split('\n').take(3) {
        let row = line.get(..3).filter(|_| line.trim_end().len() <= 3)?;
        space = space.or(row.find(' ').map(|at| start + at));
        tiles += row;
        start += line.len() + 1;
    }
    space.filter(|_| ('1'..='8').all(|tile| tiles.contains(tile)))
}

/// The `#` among tiles, unless it numbers a board or comments out a number or a whole board.
fn hash(line: &str) -> Option<usize> {
    let (before, after) = line.split_once('#')?;
    let rest = Line::cell(after, 0);
    let starts = before.trim().is_empty();
    let joined = after.starts_with(char::is_numeric);
    let other = rest.tokens.first().is_some_and(|first| match joined {
        true => first.end < 3 && !before.ends_with(char::is_numeric) && rest.tokens.len() > 1,
        false => starts && rest.filled().count() == 1,
    });
    let whole = rest.board().is_some_and(|it| it.len() > 4 && Size::square(it.len()).is_some());
    let words = after.contains(|c: char| c.is_alphabetic() || c == '#');
    let in_run = |token| rest.run(token).is_some_and(|run| run.len() > 2 && run.contains(&0));
    let has_blank = rest.filled().any(|token| token.tile() == Some(0) || in_run(token));
    let is_tile = !(other || whole || words || has_blank) && line.contains(char::is_numeric);
    is_tile.then_some(before.len())
}
