//! A class's marks, and their summary.

use std::fmt;
use std::path::Path;

use tilebench_files::words::printable;

use super::folder::Student;
use super::progress::Work;
use super::submissions::Submissions;
use crate::Error;
use crate::grade::{Marks, ONLY_VISIBLE, Verdict};
use crate::text::{excerpt, paragraph, plural};

/// How many of the teacher's edits the summary lists.
const EDITS_SHOWN: usize = 20;

/// Where a student's marks come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    ThisRun,
    /// An earlier run marked the same files.
    Unchanged,
    /// This run has no files of theirs, and an earlier run marked some.
    EarlierRun,
    /// The same, but only their row in the gradebook is left of it. The entry's marks mean nothing.
    Gradebook,
    /// No run has had files of theirs.
    Absent,
}

pub struct Entry {
    pub student: Student,
    pub marks: Marks,
    pub work: Option<Work>,
    pub origin: Origin,
}

impl Entry {
    pub fn status(&self) -> &'static str {
        let first = self.marks.marks[0].verdict;
        let is_whole = self.marks.marks.iter().all(|mark| mark.verdict == first);
        match first {
            _ if self.origin == Origin::Gradebook => "kept",
            _ if self.marks.under_review() > 0 => Verdict::NeedsReview.code(),
            Verdict::Missing | Verdict::DoesNotBuild if is_whole => first.code(),
            _ => "graded",
        }
    }

    /// The end of a sentence on how to settle a review. Work done by hand has no other way.
    pub fn other_remedy(&self) -> &'static str {
        match self.student.parts.is_empty() {
            true => "",
            false => ", or set the student's program or input in exceptions.toml",
        }
    }

    pub fn build_error(&self) -> Option<&str> {
        let failed = self.marks.marks.iter().find(|mark| mark.verdict == Verdict::DoesNotBuild);
        failed.map(|mark| &*mark.detail)
    }
}

/// Every student's marks. It prints as a summary.
pub struct ClassResults {
    /// The assignment's.
    pub(super) title: String,
    pub(super) entries: Vec<Entry>,
    /// The path of this run's submissions.
    pub(super) source: String,
    /// Its files that match nobody.
    pub(super) strays: Vec<String>,
    /// Its files that may be a group's.
    pub(super) groups: Vec<String>,
    /// The files of both kinds, from this run and from earlier ones.
    pub(super) unplaced: Vec<String>,
    /// The teacher's edits that were kept.
    pub(super) edits: Vec<String>,
    /// The students who are not in this run, and whose scores are out of another total.
    pub(super) outdated: Vec<String>,
}

impl ClassResults {
    /// The files that [`write`](Self::write) puts at the top of its folder.
    pub const FILES: [&'static str; 4] = ["grades.csv", "canvas.csv", "review.csv", "summary.html"];

    /// `entries` has one for each student, from the `submissions` that were found at `source`.
    pub(crate) fn new(
        title: &str,
        entries: Vec<Entry>,
        submissions: Submissions,
        source: &Path,
    ) -> Result<Self, Error> {
        let source = source.canonicalize().map_err(|error| Error::at(source, error))?;
        Ok(Self {
            title: title.to_owned(),
            entries,
            source: source.to_string_lossy().into_owned(),
            strays: submissions.strays,
            groups: submissions.groups,
            unplaced: Vec::new(),
            edits: Vec::new(),
            outdated: Vec::new(),
        })
    }

    pub(super) fn is_from_canvas(&self) -> bool {
        self.entries.iter().all(|entry| !entry.student.identity.canvas_id().is_empty())
    }

    /// Those whose programs pass only the boards in their handouts.
    fn flagged(&self) -> impl Iterator<Item = &Student> {
        let flagged = self.entries.iter().filter(|entry| entry.marks.passes_only_visible());
        flagged.map(|entry| &entry.student)
    }

    /// `40 students: 35 graded, 2 missing, …`
    pub(super) fn counts(&self) -> String {
        let kinds = [
            ("graded", "graded"),
            ("needs-review", "to review"),
            ("does-not-build", "not built"),
            ("missing", "missing"),
            ("kept", "left as in grades.csv"),
        ];
        let counts = kinds.into_iter().filter_map(|(status, words)| {
            let count = self.entries.iter().filter(|entry| entry.status() == status).count();
            (count > 0).then(|| format!("{count} {words}"))
        });
        let students = plural(self.entries.len() as u64, "student");
        format!("{students}: {}", counts.collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for ClassResults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {}.", printable(&self.title), self.counts())?;
        let count = |origin| self.entries.iter().filter(|entry| entry.origin == origin).count();
        if let count @ 1.. = count(Origin::Unchanged) {
            writeln!(f, "Unchanged since an earlier run, and not run again: {count}.")?;
        }
        if let count @ 1.. = count(Origin::EarlierRun) + count(Origin::Gradebook) {
            writeln!(f, "Not in this run, and keeping their earlier marks: {count}.")?;
        }
        let mut list = |what: &str, names: &[String]| match names {
            [] => Ok(()),
            _ => {
                f.write_str(&paragraph(&format!("{what}: {}", excerpt(&names.join(", "), 600)), 2))
            }
        };
        let flagged: Vec<String> = self.flagged().map(Student::title).collect();
        list(&format!("Each of these {ONLY_VISIBLE}"), &flagged)?;
        list("These were marked out of another total, so grade their work again", &self.outdated)?;
        list("These match nobody", &self.strays)?;
        list("These may be a group's, and are marked for one member only", &self.groups)?;
        if self.is_from_canvas() && count(Origin::Absent) > 0 {
            let why = "Missing students have no mark in canvas.csv, since these may be their work";
            list(why, &self.unplaced)?;
        }
        if !self.edits.is_empty() {
            writeln!(
                f,
                "Your edits are kept. Empty a cell, or delete a file, to have it written afresh:"
            )?;
            self.edits.iter().take(EDITS_SHOWN).try_for_each(|edit| writeln!(f, "  {edit}"))?;
            if self.edits.len() > EDITS_SHOWN {
                writeln!(f, "  and {} more", self.edits.len() - EDITS_SHOWN)?;
            }
        }
        if let Some(entry) = self.entries.iter().find(|entry| entry.marks.under_review() > 0) {
            let or_else = entry.other_remedy();
            writeln!(
                f,
                "To settle a review, write pass or fail in review.csv{or_else}. Then run this again."
            )?;
        }
        if !self.is_from_canvas() {
            writeln!(f, "There is no canvas.csv, because the class list was not Canvas's export.")?;
        }
        Ok(())
    }
}
