//! Finds the numbers that a program labels, such as `nodes_expanded: 10` or `solved in 3 moves`.

use serde::{Deserialize, Serialize};

use super::token::{Placed, Token, spell, split, value};
use super::words::is_plain;

/// What a program says of its own work. The last of each counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub expanded: Option<u64>,
    pub generated: Option<u64>,
    /// Nodes "explored" or "visited", which may mean either.
    pub visited: Option<u64>,
    /// The most nodes that waited at once.
    pub largest_queue: Option<u64>,
}

impl Counts {
    /// The counts that stand anywhere in `text`.
    pub fn read(text: &str) -> Self {
        let mut counts = Self::default();
        for line in text.to_lowercase().lines() {
            take(&mut split(line), &mut Vec::new(), &mut counts);
        }
        counts
    }

    /// The best figure for the nodes expanded.
    pub fn expansions(&self) -> Option<u64> {
        self.expanded.or(self.visited)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Length,
    Expanded,
    Generated,
    Visited,
    LargestQueue,
}

fn kind(label: &[&str]) -> Option<Kind> {
    let has =
        |stems: &[&str]| label.iter().any(|word| stems.iter().any(|stem| word.contains(stem)));
    // `any` is of `the most in the queue at any one time`.
    if has(&["queue", "frontier", "fringe"]) && has(&["max", "largest", "peak", "any"]) {
        Some(Kind::LargestQueue)
    } else if label.len() == 3 && has(&["max"]) && has(&["solution"]) && has(&["depth"]) {
        Some(Kind::Length)
    } else if has(&["max", "time"]) || label.contains(&"per") {
        None
    } else if has(&["expanded", "expansions"]) {
        Some(Kind::Expanded)
    } else if has(&["generated"]) {
        Some(Kind::Generated)
    } else if has(&["explored", "visited"]) {
        Some(Kind::Visited)
    } else {
        let length = has(&["length", "moves", "steps", "cost", "depth"]);
        (length && label.iter().all(|word| is_plain(word))).then_some(Kind::Length)
    }
}

/// Up to ten words from the start of `tokens`. A direction is no part of a label.
fn words<'a, 'b: 'a>(tokens: impl Iterator<Item = &'a Placed<'b>>) -> Vec<&'b str> {
    let word = |(token, _): &Placed<'b>| match token {
        Token::Word(word) if spell(word).is_none() => Some(*word),
        _ => None,
    };
    tokens.map_while(word).take(10).collect()
}

/// Whether the number at `at` begins a list, such as a board or some tiles.
fn begins_list(line: &[Placed], at: usize) -> bool {
    let token = |at: usize| line.get(at).map(|placed| placed.0);
    let next = at + 1 + usize::from(matches!(token(at + 1), Some(Token::Comma | Token::Break)));
    // In `3 moves, 10 expanded` and `length 3, 10 expanded` the next number has a label of its own.
    let labelled = || kind(&words(line[next + 1..].iter().take(2))).is_some();
    matches!(token(next), Some(Token::Whole(_) | Token::Blank)) && !labelled()
}

/// Records the lengths and counts of `line`, and returns whether it had any. Breaks take their
/// place, and that of every number that belongs to some prose or only numbers a step.
pub fn take(line: &mut [Placed], lengths: &mut Vec<u64>, counts: &mut Counts) -> bool {
    let mut found = false;
    for at in 0..line.len() {
        let Token::Whole(digits) = line[at].0 else { continue };
        let token = |at: usize| line.get(at).map(|placed| placed.0);
        let colon = at > 0 && token(at - 1) == Some(Token::Colon);
        let end = at - usize::from(colon);
        let before = words(line[..end].iter().rev());
        let after = words(line[at + 1..].iter().take(2));
        let plain = before.iter().all(|word| is_plain(word));
        // `Move 3:`, `Step 3` and `3. left` number a step, where `move 3` slides a tile.
        let heading = before.first() == Some(&"step")
            || token(at + 1) == Some(Token::Colon) && (at == 0 || !before.is_empty())
            || at == 0
                && token(1) == Some(Token::Break)
                && matches!(token(2), Some(Token::Word(_)));
        let names_it = |word: &&str| {
            ["answer", "result", "solution", "path", "move", "moved", "slide", "tile"]
                .contains(word)
        };
        let stray = if before.is_empty() {
            colon && end > 1
        } else {
            !plain || !before.iter().any(names_it)
        };
        let trailing = kind(&after)
            .filter(|&kind| kind != Kind::Length || plain || before.first() == Some(&"in"));
        let (kind, taken) = match (kind(&before), trailing) {
            _ if heading => (None, at..at + 1),
            _ if begins_list(line, at) => continue,
            (Some(kind), _) => (Some(kind), end - before.len()..at + 1),
            (None, Some(kind)) if !colon || plain => (Some(kind), at..at + 1 + after.len()),
            // A board may be written as one long number.
            _ if stray && digits.len() < 6 => (None, at..at + 1),
            _ => continue,
        };
        let number = value(digits).unwrap_or(u64::MAX);
        match kind {
            Some(Kind::Length) => lengths.push(number),
            Some(Kind::Expanded) => counts.expanded = Some(number),
            Some(Kind::Generated) => counts.generated = Some(number),
            Some(Kind::Visited) => counts.visited = Some(number),
            Some(Kind::LargestQueue) => counts.largest_queue = Some(number),
            None => {}
        }
        found |= kind.is_some();
        line[taken].iter_mut().for_each(|placed| placed.0 = Token::Break);
    }
    found
}
