//! `review.csv`: the answers that await the teacher, and what the teacher decided.
//!
//! Rows are only ever added. One that no longer applies is marked as lapsed.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::results::{ClassResults, Origin};
use crate::book::Book;
use crate::grade::Verdict;
use crate::{Error, text::excerpt};

const COLUMNS: [&str; 6] = ["student", "board", "decision", "why", "read", "version"];
/// A decision holds for one `version` of a student's files, which also tells whose they are.
const KEY: [&str; 2] = ["version", "board"];
const LAPSED: &str = "lapsed";

impl ClassResults {
    /// Applies the decisions in the file, if there is one, and returns its next contents.
    pub(super) fn review(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let mut book = Book::open(path, &COLUMNS, &["board", "decision", "version"])?;
        book.marked = true;
        let decisions = decisions(&book, path)?;
        let index = book.index(KEY);
        let mut open = HashSet::new();
        let mut unmarked = HashSet::new();
        for entry in &mut self.entries {
            let title = entry.student.title();
            if entry.origin == Origin::Gradebook {
                unmarked.insert(title);
                continue;
            }
            // Where the kept marks do not name their version, the student's rows do.
            let listed = || book.rows().rfind(|&row| book.get(row, "student") == title);
            let version = match &entry.work {
                Some(work) => work.version.clone(),
                None if entry.origin == Origin::Absent => continue,
                None => listed().map_or(title.clone(), |row| book.key(row, "version")),
            };
            let questions = entry.marks.questions.iter().zip(&mut entry.marks.marks);
            for (question, mark) in questions.filter(|(_, mark)| mark.needs_review()) {
                let label: &str = &question.name();
                if index.find([&version, label]).is_none() {
                    let why = mark.remarks().join("; ");
                    let read = mark.read.join("\n");
                    let row = book.add_row();
                    for (heading, cell) in
                        COLUMNS.iter().zip([&title, label, "", &why, &read, &version])
                    {
                        book.set(row, heading, cell);
                    }
                }
                let key = [version.clone(), label.to_owned()];
                if let Some(&passed) = decisions.get(&key) {
                    mark.passed = passed;
                    mark.verdict = if passed { Verdict::Accepted } else { Verdict::Rejected };
                }
                open.insert(key);
            }
        }
        for row in book.rows() {
            let key = KEY.map(|heading| book.key(row, heading));
            if key[0].is_empty() || unmarked.contains(book.get(row, "student")) {
                continue;
            }
            match (open.contains(&key), book.get(row, LAPSED)) {
                (false, "") => book.set(row, LAPSED, "yes"),
                (true, "yes") => book.set(row, LAPSED, ""),
                _ => {}
            }
        }
        Ok(book.to_bytes())
    }
}

/// Whether each passes, by its version and its board.
fn decisions(book: &Book, path: &Path) -> Result<HashMap<[String; 2], bool>, Error> {
    let mut decisions = HashMap::new();
    for row in book.rows() {
        let refuse =
            |why: &str| Error::from(tilebench_files::FileError::at(path, book.line(row), why));
        let passed = match &*book.get(row, "decision").to_lowercase() {
            "" => continue,
            "pass" => true,
            "fail" => false,
            other => {
                return Err(refuse(&format!("write pass or fail, not `{}`", excerpt(other, 40))));
            }
        };
        let key = KEY.map(|heading| book.key(row, heading));
        if key.contains(&String::new()) {
            return Err(refuse("this decision has lost its `version` or its `board`"));
        }
        if decisions.insert(key, passed) == Some(!passed) {
            return Err(refuse("an earlier row decides this answer the other way"));
        }
    }
    Ok(decisions)
}
