//! A line as its tokens and its comment.

use std::ops::Range;

use smallvec::SmallVec;

use super::token::{Kind, Lexer, Token, fold, is_blank_mark};

/// A line of a file, or a cell of a table.
#[derive(Debug)]
pub struct Line<'a> {
    pub number: u32,
    /// All before the comment.
    pub text: &'a str,
    pub comment: Option<&'a str>,
    pub tokens: SmallVec<[Token; 16]>,
}

impl<'a> Line<'a> {
    /// Every line of `text`.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text.lines().zip(1..).map(|(text, number)| Self::new(text, number))
    }

    pub fn new(text: &'a str, number: u32) -> Self {
        let (text, comment) = split_comment(text);
        Self { comment, ..Self::cell(text, number) }
    }

    /// Text in which nothing is a comment, and a line break only ends a row.
    pub fn cell(text: &'a str, number: u32) -> Self {
        Self { number, text, comment: None, tokens: Lexer::run(text) }
    }

    pub fn spelling(&self, token: &Token) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The tokens that are not empty cells.
    pub fn filled(&self) -> impl Iterator<Item = &Token> + Clone {
        self.tokens.iter().filter(|token| !token.is_empty())
    }

    /// The tokens from `from` on, less the empty cells at either end.
    pub fn span(&self, from: usize) -> Range<usize> {
        let end = self.tokens.iter().rposition(|t| !t.is_empty()).map_or(0, |last| last + 1);
        (from..end).find(|&at| !self.tokens[at].is_empty()).map_or(from..from, |first| first..end)
    }

    /// The column of a token as `--column` counts it: cells if the line has any, else tokens.
    pub fn column(&self, index: usize) -> usize {
        let has_cells = self.tokens.last().is_some_and(|last| last.field > 0);
        1 + if has_cells { self.tokens[index].field.into() } else { index }
    }

    /// The number that is all of the line.
    pub fn lone_number(&self) -> Option<u32> {
        let [Token { kind: Kind::Number(value), .. }] = self.tokens[..] else { return None };
        Some(value)
    }

    /// Whether it opens more brackets than it closes.
    pub fn is_open(&self) -> bool {
        self.text.matches(['[', '(', '{']).count() > self.text.matches([']', ')', '}']).count()
    }

    /// Whether it holds nothing to read: it is empty, ruled, or a code fence.
    pub fn is_decoration(&self) -> bool {
        let is_mark = |t: &Token| t.kind == Kind::Blank && self.spelling(t).chars().count() == 1;
        let lone_blank = matches!(&self.tokens[..], [only] if is_mark(only));
        !(self.text.contains(char::is_alphanumeric) || lone_blank) || self.text.starts_with("```")
    }
}

/// A row that starts with one of these is damaged, not commented out.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

fn split_comment(line: &str) -> (&str, Option<&str>) {
    let trimmed = line.trim_start_matches(|c| fold(c).is_whitespace());
    if SPREADSHEET_ERRORS.iter().any(|error| trimmed.starts_with(error)) {
        return (line, None);
    }
    if trimmed.starts_with(['#', '＃', '%']) || trimmed.starts_with("//") {
        return ("", Some(trimmed.trim_start_matches(['#', '＃', '%', '/'])));
    }
    let mut quoted = false;
    for (at, byte) in line.bytes().enumerate() {
        quoted ^= byte == b'"';
        if quoted || !matches!(byte, b'#' | b'/') {
            continue;
        }
        let before = &line[..at];
        let rest = &line[at + 1..];
        if byte == b'#' || before.ends_with(' ') && rest.starts_with('/') {
            // `Case #1` and a `#` among the tiles must be seen, not dropped with all that follows.
            let numbers = rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic);
            let in_word = before.ends_with(|c: char| c.is_alphabetic() && !is_blank_mark(c));
            if in_word || numbers || rest.starts_with(char::is_numeric) {
                break;
            }
            return (before, Some(rest.trim_start_matches('/')));
        }
    }
    (line, None)
}
