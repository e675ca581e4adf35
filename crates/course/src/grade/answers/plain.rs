//! Answers in plain text: under their boards' labels, or in order.

use std::collections::HashSet;

use super::{LENGTHS, PATHS, Splitter};
use crate::{Error, answer::spell};

/// Words that may come before a label, as in `Case #3:`.
const PREFIXES: [&str; 6] = ["board", "case", "instance", "problem", "puzzle", "test"];
/// Marks that may follow a label, as in `3 - ull`.
const DASHES: [&str; 6] = [" - ", " – ", " — ", " -> ", " => ", " = "];

impl Splitter<'_> {
    /// Answers that begin `3:` or `Board 3`, and run on to the next such line.
    pub fn labelled(&mut self) -> Result<bool, Error> {
        let sheet = self.sheet;
        let mut lines = sheet.lines().filter(|(_, line)| !line.is_empty());
        let prefixed = sheet.lines().any(|(_, line)| self.heading(line, true).is_some());
        if !prefixed && lines.next().and_then(|(_, line)| self.heading(line, false)).is_none() {
            return Ok(false);
        }
        let mut sections: Vec<(usize, String, String)> = Vec::new();
        for (number, line) in sheet.lines() {
            match (self.heading(line, prefixed), sections.last_mut()) {
                // As in `Board 3 solved in 4 moves`, under `Board 3`.
                (Some((label, rest)), Some((_, open, text)))
                    if prefixed && label == open && !line.contains(':') =>
                {
                    text.extend(["\n", rest]);
                }
                (Some((label, rest)), _) => sections.push((number, label.into(), rest.into())),
                (None, Some((.., text))) => text.extend(["\n", line]),
                (None, None) => {}
            }
        }
        self.by_labels(sections)?;
        Ok(true)
    }

    fn may_be_label(&self, label: &str) -> bool {
        let number = label.len() < 8 && label.parse::<u32>().is_ok();
        self.by_label.contains_key(label) || (number && self.boards() > 1)
    }

    /// The label that begins `line`, and the rest.
    fn heading<'t>(&self, mut line: &'t str, prefixed: bool) -> Option<(&'t str, &'t str)> {
        let mut unmarked = Vec::new();
        if prefixed {
            let (word, rest) = line.trim_start_matches(['=', '-', '*', ' ']).split_once(' ')?;
            PREFIXES.iter().find(|prefix| prefix.eq_ignore_ascii_case(word))?;
            line = rest.trim_start_matches([' ', '#']);
            unmarked.push((line.trim_end_matches(['=', '-', '*', ' ']), ""));
            // `Board 3 ull` is an answer, where `Board 3 1 2` and `Board 3 x 2` begin a board.
            let wordy = |(_, rest): &(&str, &str)| {
                let rest = rest.trim_start();
                rest.starts_with(char::is_alphabetic) && !rest.starts_with(['x', 'X'])
            };
            unmarked.extend(line.split_once([' ', ',', '\t']).filter(wordy));
        }
        // A mark that comes again joins tiles, as in `1 - 2 - 5`.
        let joined = DASHES.iter().filter_map(|dash| {
            let tiles = |rest: &str| rest.starts_with(char::is_numeric) && rest.contains(dash);
            line.split_once(dash).filter(|(_, rest)| !tiles(rest))
        });
        let marked = [":", ") ", ". "].into_iter().filter_map(|mark| line.split_once(mark));
        let splits = marked.chain(joined).chain(unmarked);
        splits.map(|(label, rest)| (label.trim(), rest)).find(|(label, _)| self.may_be_label(label))
    }

    /// Two columns with no header, as in `3,ull`, unless the first holds lengths or first tiles.
    fn columns(&self, lines: &[(usize, &str)]) -> Option<Vec<(usize, String, String)>> {
        let split = |&(number, line): &(usize, &str)| {
            let (label, rest) =
                line.trim_start().split_once([',', ';', '\t', ' ']).unwrap_or((line, ""));
            let label = label.trim_matches('"');
            self.may_be_label(label).then(|| (number, label.to_owned(), rest.to_owned()))
        };
        let rows: Vec<_> = lines.iter().map(split).collect::<Option<_>>()?;
        let indices: Vec<_> = rows.iter().filter_map(|row| self.by_label.get(&*row.1)).collect();
        let complete = rows.len() == self.boards()
            && indices.iter().collect::<HashSet<_>>().len() == self.boards();
        let lengths = rows.iter().all(|(_, label, rest)| counts_moves(label, rest));
        let wordy = rows.iter().any(|row| row.2.contains(char::is_alphabetic));
        let pairs = rows.iter().all(|row| row.2.trim().parse::<i64>().is_ok());
        // A space is too weak a sign, unless each label is there once.
        let delimited = lines.iter().zip(&rows).all(|((_, line), (_, label, _))| {
            line.split_once(&**label)
                .is_some_and(|(_, rest)| rest.starts_with([',', ';', '\t', '"']))
        });
        let labelled = if complete {
            indices.is_sorted() || (wordy || pairs) && !lengths
        } else {
            delimited && !lengths && rows.iter().all(|row| !row.2.starts_with(char::is_numeric))
        };
        (labelled && rows.iter().any(|row| !row.2.is_empty())).then_some(rows)
    }

    pub fn in_order(&mut self) -> Result<(), Error> {
        if self.boards() == 1 {
            return self.fill(vec![(1, self.sheet.text.clone())]);
        }
        let mut all: Vec<(usize, &str)> = self.sheet.lines().collect();
        let heads = |(_, line): &(usize, &str)| {
            PATHS.iter().chain(&LENGTHS).any(|h| h.eq_ignore_ascii_case(line.trim_matches('"')))
        };
        if all.first().is_some_and(heads) {
            all.remove(0);
        }
        let ruled = |line: &str| line.len() >= 3 && line.chars().all(|mark| "-=*".contains(mark));
        let gap = |(_, line): &(usize, &str)| line.is_empty() || ruled(line);
        let filled: Vec<_> = all.iter().filter(|line| !gap(line)).copied().collect();
        let paragraphs: Vec<_> = all.split(gap).filter(|lines| !lines.is_empty()).collect();

        if let Some(rows) = self.columns(&filled) {
            return self.by_labels(rows);
        }
        let texts = if paragraphs.len() == self.boards() {
            let join =
                |lines: &[(usize, &str)]| lines.iter().flat_map(|line| [line.1, "\n"]).collect();
            paragraphs.iter().map(|lines| (lines[0].0, join(lines))).collect()
        } else {
            // An empty line is the answer for a solved board.
            let end = all.iter().rposition(|line| !gap(line)).map_or(0, |last| last + 1);
            let end = end.max(all.len().min(self.boards()));
            let lines = if filled.len() == self.boards() { &filled } else { &all[..end] };
            lines.iter().map(|&(number, line)| (number, line.to_owned())).collect()
        };
        self.fill(texts)
    }
}

/// Whether `number` is the length of what follows it, as in `3 ull` and `3 moves`.
fn counts_moves(number: &str, rest: &str) -> bool {
    let rest = rest.to_lowercase();
    let words = rest.split(|letter: char| !letter.is_alphabetic());
    let moves: usize = words.filter_map(spell).map(|moves| moves.len()).sum();
    number.parse() == Ok(moves) || rest.starts_with("move") || rest.starts_with("step")
}
