//! What a comment or a line of text says about the boards around it.

use tilebench_puzzle::{Goal, Size};

use super::line::Line;
use super::token::{Kind, Token, fold};
use super::words::{self, Role};
use crate::write::SIGNATURE;

#[derive(Debug)]
pub enum Note<'a> {
    /// `# tilebench dataset 1`
    Version(&'a str),
    /// `# size: 3x3`, `3x3`. A size past the limit is an `Err`.
    Size(Result<Size, tilebench_puzzle::Error>),
    /// `# goal: first`, `# goal: 1 2 3 8 0 4 7 6 5`
    Goal(&'a str),
    /// `Initial state:` or `Goal state:`, with the board still to come.
    Follows { goal: bool },
    /// `Start   Goal`
    Pair { goal_on_left: bool },
    /// `# instance: case A`
    Label(&'a str),
    /// `# length: 20`, as the clean form has it.
    Lengths(Option<u32>),
    /// `Optimal: 20 moves`, and its rank.
    Length(u32, usize),
    /// `starting positions for each tile:`, and whether it is as plain as that.
    Positions(bool),
    /// Text that gives a goal in a way that is not understood.
    UnreadGoal,
}

impl<'a> Note<'a> {
    /// The notes in a line's text or, if it has none, in its comment.
    pub fn of(line: &Line<'a>) -> Vec<Self> {
        let text = if line.is_decoration() { line.comment.unwrap_or_default() } else { line.text };
        let text = text.trim();
        // Nearly every line of a large file is digits alone, and none of those is a note.
        if !text.contains(|c: char| c.is_alphabetic() || c == '×') {
            return Vec::new();
        }
        if let Some(label) = text.strip_prefix("instance:") {
            return vec![Self::Label(label.trim())];
        }
        // A spreadsheet pads and quotes the comments of a CSV.
        let text = text.trim_matches([',', ';', '\t', '"']);
        let lengths = text.strip_prefix("length:").map(|it| Self::Lengths(it.trim().parse().ok()));
        let (size, rest) = size(text).map_or((None, text), |(size, rest)| (Some(size), rest));
        [lengths, size.map(Self::Size), Self::one(rest)].into_iter().flatten().collect()
    }

    fn one(text: &'a str) -> Option<Self> {
        if let Some(version) = text.strip_prefix(SIGNATURE).map(str::trim) {
            return version
                .starts_with(|c: char| c.is_ascii_digit())
                .then_some(Self::Version(version));
        }
        if let Some((moves, rank)) = length(text) {
            return Some(Self::Length(moves, rank));
        } else if let Some(left) =
            words::names_pair(text).filter(|_| !text.contains(char::is_numeric))
        {
            return Some(Self::Pair { goal_on_left: left });
        }
        let (key, value) = key_and_value(text);
        if words::role(key) == Some(Role::Goal) && !text.eq_ignore_ascii_case("end") {
            let value = value.trim_end_matches('.');
            // `Goal 2:` numbers a goal and does not give one.
            let numbered = value.trim_end_matches(':').parse::<u8>().is_ok();
            let follows = value.is_empty() || numbered;
            return Some(if follows { Self::Follows { goal: true } } else { Self::Goal(value) });
        }
        if let Some(plainly) = words::mentions_positions(text) {
            return Some(Self::Positions(plainly));
        } else if words::names_start(text) {
            return Some(Self::Follows { goal: false });
        }
        let tiles = || Line::cell(text, 0).filled().filter(|token| !token.is_word()).count();
        let named = || words::words(text).iter().any(|word| word == "first" || word == "snail");
        let gives_goal =
            words::mentions_goal(text) && (text.ends_with(':') || named() || tiles() >= 3);
        gives_goal.then_some(Self::UnreadGoal)
    }
}

/// The one number in `text` and its rank as a length, if `text` says that it is one and little else.
pub fn length(text: &str) -> Option<(u32, usize)> {
    let line = Line::cell(text, 0);
    let is_number = |token: &&Token| matches!(token.kind, Kind::Number(_));
    let mut rest = line.filled().skip_while(|token| !is_number(token));
    // In `Puzzle 7 (26 moves)` the first number is a name.
    let before = line.filled().take_while(|token| !is_number(token)).last();
    let role = before.and_then(|word| words::role(line.spelling(word)));
    if matches!(role, Some(Role::Board | Role::Label))
        && line.filled().filter(is_number).count() > 1
    {
        rest.next();
    }
    let mut rest = rest.skip_while(|token| !is_number(token));
    let moves = rest.next()?.tile().filter(|&moves| moves <= 10_000)?;
    let after: Vec<&Token> = rest.collect();
    let rank = words::length_rank(&words::words(text))?;
    // In `15 puzzle, optimal` the number counts something else.
    let counts_moves =
        after.first().is_none_or(|unit| words::role(line.spelling(unit)) == Some(Role::Length));
    let only = !after.iter().any(is_number);
    (only && (counts_moves || rank < words::LOOSE)).then_some((moves, rank))
}

/// Splits at a colon or an equals sign, or else where a board or a goal's name begins.
fn key_and_value(text: &str) -> (&str, &str) {
    let is_colon = |c| matches!(fold(c), ':' | '=');
    let board = text.find(|c: char| c.is_numeric() || "[(".contains(c));
    let colon = text.find(is_colon).filter(|&colon| {
        board.is_none_or(|board| {
            colon < board
                || text[board..].starts_with('(') && !text[board..colon].contains(char::is_numeric)
        })
    });
    let last_word = text.rfind([' ', ',', ';', '\t']);
    let name = last_word.filter(|&at| Goal::named(text[at + 1..].trim_end_matches('.')).is_some());
    let (key, value) = text.split_at(colon.or(board).or(name).unwrap_or(text.len()));
    (key, value.trim_start_matches(|c| is_colon(c) || " ,;\t\"".contains(c)))
}

/// Reads `3x3`, `size: 3 x 3` or `size 3` from the start of `text`, and returns the rest.
fn size(text: &str) -> Option<(Result<Size, tilebench_puzzle::Error>, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (key, value) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    if !key.is_empty() && words::role(key) != Some(Role::Size) {
        return None;
    }
    let (rows, rest) = number(value)?;
    let (cols, rest) = number(rest.trim_start().strip_prefix(['x', 'X', '×'])?.trim_start())?;
    let rest = rest.trim_start_matches([' ', ',', ';']);
    // With no key, `1 x 3` is far more likely a row of a grid.
    let alone = rest.is_empty() && (rows == cols || !value.contains(char::is_whitespace));
    (alone || !key.is_empty()).then(|| (Size::new(rows, cols), rest))
}
