//! The columns of a gradebook, which has one row for each student and dataset.

use super::marks::{Marks, PartScore, rounded};
use crate::Error;
use crate::book::{Book, is_same, number};

pub const COLUMNS: [&str; 7] =
    ["name", "dataset", "score", "max_score", "passed", "boards", "faults"];
/// The columns that tell the rows apart.
pub const KEY: [&str; 2] = ["name", "dataset"];
pub const NEEDED: [&str; 3] = ["name", "dataset", "score"];

/// What the heading of a part's score begins with.
const PART: &str = "part: ";

/// The score that a row's other cells give: the sum of its parts, or else the share of boards that
/// passed. Any other score was written by hand.
pub fn earned_score(book: &Book, row: usize) -> Option<f64> {
    let cell = |heading| number(book.get(row, heading));
    let parts = book.headings().filter(|heading| heading.starts_with(PART));
    let parts = parts.filter_map(cell).reduce(|sum, part| sum + part);
    parts.or_else(|| Some(cell("max_score")? * cell("passed")? / cell("boards")?)).map(rounded)
}

impl Marks {
    /// The cells under [`COLUMNS`].
    pub(crate) fn cells(&self, book: &Book) -> [String; 7] {
        [
            self.name.clone(),
            self.title.clone(),
            book.spell(self.score()),
            book.spell(self.points()),
            self.passed().to_string(),
            self.marks.len().to_string(),
            self.faults(),
        ]
    }

    /// The heading and the cell of each part's score. That of a part which is gone is empty.
    pub(crate) fn part_cells(&self, book: &Book) -> Vec<(String, String)> {
        let cell = |part: &PartScore| (format!("{PART}{}", part.name), book.spell(part.score));
        let mut cells: Vec<_> = self.parts().iter().map(cell).collect();
        for heading in book.headings().filter(|heading| heading.starts_with(PART)) {
            if cells.iter().all(|(ours, _)| ours != heading) {
                cells.push((heading.to_owned(), String::new()));
            }
        }
        cells
    }

    /// The score that was earned, with the teacher's edits to its parts' cells in a row.
    pub(crate) fn score_in(&self, book: &Book, row: usize) -> Result<f64, String> {
        let mut score = self.score();
        for part in self.parts() {
            let heading = format!("{PART}{}", part.name);
            let cell = book.get(row, &heading);
            let points = number(cell).ok_or(format!("write a number under `{heading}`"))?;
            // A spreadsheet that rounds a third of a point has changed no mark.
            if !is_same(cell, &part.score.to_string()) {
                score += points - part.score;
            }
        }
        Ok(rounded(score))
    }

    /// The gradebook `old`, which may be empty, with this student's row for this dataset added or
    /// replaced. Other rows and columns are kept. So is a score that was edited by hand, which is
    /// then returned too.
    pub fn enter_in(&self, old: &[u8]) -> Result<(Vec<u8>, Option<String>), Error> {
        let mut book = Book::parse(old, &COLUMNS, &NEEDED)
            .map_err(|why| Error::Input(format!("this is no gradebook: {why}")))?;
        let found = book.index(KEY).find([&self.name, &self.title]);
        let row = found.unwrap_or_else(|| book.add_row());
        let score = book.get(row, "score").to_owned();
        let is_edited = !score.is_empty()
            && earned_score(&book, row).is_some_and(|earned| !is_same(&score, &earned.to_string()));
        for (heading, cell) in COLUMNS.into_iter().zip(self.cells(&book)) {
            if !(is_edited && heading == "score") {
                book.set(row, heading, &cell);
            }
        }
        for (heading, cell) in self.part_cells(&book) {
            book.set(row, &heading, &cell);
        }
        Ok((book.to_bytes(), is_edited.then_some(score)))
    }
}
