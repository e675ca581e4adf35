//! The columns of a gradebook, which has one row for each student and dataset.

use super::marks::{Marks, share};
use crate::Error;
use crate::book::{Book, is_same, number};

pub const COLUMNS: [&str; 7] =
    ["name", "dataset", "score", "max_score", "passed", "boards", "faults"];
/// The columns that tell the rows apart.
pub const KEY: [&str; 2] = ["name", "dataset"];
pub const NEEDED: [&str; 3] = ["name", "dataset", "score"];

/// The score that a row's count of boards gives. Any other score was written by hand.
pub fn earned_score(book: &Book, row: usize) -> Option<String> {
    let cell = |heading| number(book.get(row, heading));
    Some(share(cell("max_score")?, cell("passed")?, cell("boards")?).to_string())
}

impl Marks<'_> {
    /// The cells under [`COLUMNS`].
    pub(crate) fn cells(&self, book: &Book) -> [String; 7] {
        [
            self.name.clone(),
            self.dataset.name().to_owned(),
            book.spell(self.score(self.passed())),
            book.spell(self.points),
            self.passed().to_string(),
            self.marks.len().to_string(),
            self.faults(),
        ]
    }

    /// The gradebook `old`, which may be empty, with this student's row for this dataset added or
    /// replaced. Other rows and columns are kept. So is a score that was edited by hand, which is
    /// then returned too.
    pub fn enter_in(&self, old: &[u8]) -> Result<(Vec<u8>, Option<String>), Error> {
        let mut book = Book::parse(old, &COLUMNS, &NEEDED)
            .map_err(|why| Error::Input(format!("this is no gradebook: {why}")))?;
        let found = book.index(KEY).find([&self.name, self.dataset.name()]);
        let row = found.unwrap_or_else(|| book.add_row());
        let score = book.get(row, "score").to_owned();
        let is_edited = !score.is_empty()
            && earned_score(&book, row).is_some_and(|earned| !is_same(&score, &earned));
        for (heading, cell) in COLUMNS.into_iter().zip(self.cells(&book)) {
            if !(is_edited && heading == "score") {
                book.set(row, heading, &cell);
            }
        }
        Ok((book.to_bytes(), is_edited.then_some(score)))
    }
}
