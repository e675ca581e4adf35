//! Splits a line of a program's output into words, numbers and the marks that matter.

use std::iter;

use tilebench_puzzle::Move;

const DIRECTIONS: [[&str; 4]; 2] =
    [["up", "down", "left", "right"], ["north", "south", "west", "east"]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A run of letters, or of moves with counts. `nodes_expanded` is two words.
    Word(&'a str),
    /// Digits, perhaps grouped in thousands.
    Whole(&'a str),
    /// A number that can be no tile and no length, such as `0.25`.
    Fraction,
    /// `-1`, which many programs print for "no solution".
    MinusOne,
    /// `_`, `*`, `.`, `-`, `x` and the like, standing alone.
    Blank,
    Arrow(Move),
    /// `:` or `=`.
    Colon,
    Comma,
    /// A closing bracket, a semicolon, a full stop, `->`, or the place of a measure taken out.
    Break,
}

/// A token, and the column just after it.
pub type Placed<'a> = (Token<'a>, usize);

/// `line` must be in lower case.
pub fn split(line: &str) -> Vec<Placed<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    let mut column = 0;
    let mut after_word = false;
    while let Some(first) = rest.chars().next() {
        let (token, length) = next(rest, first, after_word);
        let (taken, left) = rest.split_at(length);
        column += taken.chars().count();
        tokens.extend(token.map(|token| (token, column)));
        after_word = taken.ends_with(|last: char| last.is_alphanumeric() || last == ')');
        rest = left;
    }
    tokens
}

/// The token at the start of `text`, if it is one, and the bytes that it takes.
fn next(text: &str, first: char, after_word: bool) -> (Option<Token<'_>>, usize) {
    let run = |test: &dyn Fn(char) -> bool| text.find(|c| !test(c)).unwrap_or(text.len());
    let single = |token| (token, first.len_utf8());
    let whole_word = if after_word { "" } else { &text[..run(&char::is_alphanumeric)] };
    match first {
        _ if !whole_word.is_empty() && spell(whole_word).is_some() => {
            (Some(Token::Word(whole_word)), whole_word.len())
        }
        '0'..='9' => number(text),
        '-' | '=' if text[1..].starts_with('>') => (Some(Token::Break), 2),
        '-' if !after_word && digits(&text[1..]) == 1 && text.starts_with("-1") => {
            (Some(Token::MinusOne), 2)
        }
        '_' | '*' | '.' | '-' | '#' | '·' | '□' => {
            let length = run(&|c| c == first);
            let joined = after_word || text[length..].starts_with(char::is_alphanumeric);
            let alone = length == first.len_utf8() || (first == '_' && length == 2);
            match first {
                '.' if after_word => (Some(Token::Break), length),
                _ => ((alone && !joined).then_some(Token::Blank), length),
            }
        }
        ':' | '=' | '：' => single(Some(Token::Colon)),
        ',' | '，' => single(Some(Token::Comma)),
        ']' | ')' | '}' | ';' | '!' => single(Some(Token::Break)),
        '↑' => single(Some(Token::Arrow(Move::Up))),
        '↓' => single(Some(Token::Arrow(Move::Down))),
        '←' => single(Some(Token::Arrow(Move::Left))),
        '→' => single(Some(Token::Arrow(Move::Right))),
        _ if first.is_alphabetic() => match &text[..run(&char::is_alphabetic)] {
            "x" | "b" => (Some(Token::Blank), 1),
            word => (Some(Token::Word(word)), word.len()),
        },
        _ => single(None),
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number(text: &str) -> (Option<Token<'_>>, usize) {
    let mut end = digits(text);
    if end <= 3 {
        while end <= 19 && text[end..].starts_with(',') && digits(&text[end + 1..]) == 3 {
            end += 4;
        }
        // On a board of over 100 tiles these may be tiles, but then the list goes on.
        if end > 19 || (text[end..].starts_with(',') && digits(&text[end + 1..]) > 0) {
            end = digits(text);
        }
    }
    let whole = &text[..end];
    // `3x3` is a size, and no row of a board.
    if text[end..].strip_prefix('x').is_some_and(|rest| &rest[..digits(rest)] == whole) {
        return (Some(Token::Break), 2 * end + 1);
    }
    match text[end..].strip_prefix('.').map(|decimals| &decimals[..digits(decimals)]) {
        Some("0") => (Some(Token::Whole(whole)), end + 2),
        Some(decimals) if !decimals.is_empty() => (Some(Token::Fraction), end + 1 + decimals.len()),
        _ => (Some(Token::Whole(whole)), end),
    }
}

/// The value of a [`Token::Whole`], unless it is too large.
pub fn value(digits: &str) -> Option<u64> {
    let add = |sum: u64, digit: u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.bytes().filter(u8::is_ascii_digit).try_fold(0, add)
}

/// The moves that a word spells, as `ull`, `left`, `upleft`, `u1l2` and `1u2l` do.
pub fn spell(word: &str) -> Option<Vec<Move>> {
    let counts_lead = word.starts_with(|first: char| first.is_ascii_digit());
    let count = |rest: &mut &str| {
        let digits = rest.bytes().take(2).take_while(u8::is_ascii_digit).count();
        let (number, after) = rest.split_at(digits);
        *rest = after;
        number.parse().unwrap_or(1)
    };
    let mut rest = word;
    let mut path = Vec::new();
    while !rest.is_empty() {
        let before = if counts_lead { count(&mut rest) } else { 1 };
        let mut names = DIRECTIONS.iter().flat_map(|names| names.iter().zip(Move::ALL));
        let (length, step) = match names.find(|(name, _)| rest.starts_with(**name)) {
            Some((name, step)) => (name.len(), step),
            None => (1, Move::from_letter(rest.chars().next()?)?),
        };
        rest = &rest[length..];
        path.extend(iter::repeat_n(step, if counts_lead { before } else { count(&mut rest) }));
    }
    Some(path)
}
