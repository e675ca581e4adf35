//! Finds a word that stands where a move would, such as `bottom` in `right, bottom`.
//!
//! The moves that are left without it are not the path that the student meant.

use std::collections::HashSet;

use super::token::{Placed, Token, spell};
use super::words::is_prose;

#[derive(Default)]
pub struct UnknownWords {
    /// The first unknown item in a list of moves, with the index of its line.
    listed: Option<(usize, String)>,
    /// The shapes of the lines that hold a single move.
    move_shapes: HashSet<String>,
    /// The lines that hold a single unknown word and no move.
    lone_words: Vec<LoneWord>,
}

struct LoneWord {
    index: usize,
    word: String,
    shape: String,
}

impl UnknownWords {
    /// Takes note of a line. `has_moves` says whether moves were read from it.
    pub fn note(&mut self, index: usize, line: &[Placed], written: &str, has_moves: bool) {
        let letters: Vec<char> = written.chars().collect();
        let unknown = |at: usize| match line[at] {
            (Token::Word(word), _) if is_prose(&line[at]) => Some(word),
            // This letter may be a board's blank, but here it is short for `bottom`.
            (Token::Blank, end) if letters[end - 1] == 'b' => Some("b"),
            _ => None,
        };
        let moves = |at: usize| match line[at].0 {
            Token::Word(word) => spell(word).map_or(0, |moves| moves.len()),
            _ => 0,
        };
        let places = || 0..line.len();
        if !has_moves {
            if let [at] = places().filter(|&at| unknown(at).is_some()).collect::<Vec<_>>()[..] {
                let word = unknown(at).unwrap_or_default().to_owned();
                self.lone_words.push(LoneWord { index, word, shape: shape(line, at) });
            }
            return;
        }
        if places().map(moves).sum::<usize>() == 1 {
            self.move_shapes.extend(places().find(|&at| moves(at) > 0).map(|at| shape(line, at)));
        }
        let parts_items = |at: usize| {
            let is_mark = |token| matches!(token, Token::Comma | Token::Break | Token::Arrow(_));
            at == line.len() || is_mark(line[at].0) || moves(at) > 0
        };
        let is_item = |&at: &usize| {
            (at == 0 || parts_items(at - 1) || line[at - 1].0 == Token::Colon)
                && parts_items(at + 1)
        };
        if self.listed.is_none() {
            self.listed =
                places().filter(is_item).find_map(unknown).map(|word| (index, word.into()));
        }
    }

    /// The first such word, with the index of its line.
    pub fn among_moves(self) -> Option<(usize, String)> {
        let lone = self.lone_words.into_iter().find(|lone| self.move_shapes.contains(&lone.shape));
        self.listed.or(lone.map(|lone| (lone.index, lone.word)))
    }
}

/// A line's words and colons, with a gap for the token at `gap`.
fn shape(line: &[Placed], gap: usize) -> String {
    let parts = line.iter().enumerate().filter_map(|(at, (token, _))| match token {
        _ if at == gap => Some("_"),
        Token::Word(word) => Some(*word),
        Token::Whole(_) => Some("0"),
        Token::Colon => Some(":"),
        _ => None,
    });
    parts.collect::<Vec<_>>().join(" ")
}
