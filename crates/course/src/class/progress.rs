//! One student's marks, as they are kept between runs.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilebench_solvers::Item;
use xxhash_rust::xxh3::Xxh3;

use super::folder::Student;
use super::submissions::Submission;
use crate::Error;
use crate::assign::file_stem;
use crate::grade::{Mark, Marks, Question, Verdict};

pub const FOLDER: &str = ".progress";

#[derive(Serialize, Deserialize)]
pub struct Kept {
    /// The fingerprint of the settings, the boards and the files that gave them.
    pub of: u64,
    pub marks: Vec<Mark>,
    /// Older folders lack this.
    pub work: Option<Work>,
}

/// What was marked.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The fingerprint of the boards alone.
    pub boards: u64,
    /// Changes with the student's files and boards.
    pub version: String,
    pub late: bool,
}

/// Adds a file's contents to a hash.
pub fn take_in(path: &Path, hash: &mut Xxh3) -> Result<(), Error> {
    let read = fs::File::open(path).and_then(|file| std::io::copy(&mut &file, hash));
    read.map(drop).map_err(|error| Error::at(path, error))
}

impl Student {
    /// What a submission is marked as, and a hash that has taken in its files.
    pub fn work(
        &self,
        questions: &[Question],
        submission: &Submission,
    ) -> Result<(Work, Xxh3), Error> {
        // The teacher's decisions on one part hold when another is added.
        let mut hash = self.fingerprint(&[]);
        for (from, to) in &submission.files {
            hash.update(to.as_os_str().as_encoded_bytes());
            take_in(from, &mut hash)?;
        }
        let work = Work {
            boards: self.fingerprint(questions).digest(),
            version: format!("v{:08x}", hash.digest() as u32),
            late: submission.late,
        };
        Ok((work, hash))
    }

    /// A fingerprint that has taken in the student's instances, and the parts that ask about them.
    pub fn fingerprint(&self, questions: &[Question]) -> Xxh3 {
        let mut hash = Xxh3::new();
        for Item { case, stated, .. } in &self.instances.items {
            let length = stated.filter(|(cost, _)| cost.is_finite()).map(|(cost, _)| cost as u32);
            hash.update(format!("{} {} {length:?}", case.input(), case.goal()).as_bytes());
        }
        for question in questions.iter().filter(|question| !question.part.is_empty()) {
            hash.update(question.name().as_bytes());
        }
        hash
    }
}

impl Kept {
    /// `None` if there is none that can be read.
    pub fn read(out: &Path, student: &Student) -> Option<Self> {
        serde_json::from_slice(&fs::read(path(out, student)).ok()?).ok()
    }

    pub fn write(&self, out: &Path, student: &Student) -> Result<(), Error> {
        let path = path(out, student);
        tilebench_files::write_with(&path, |out| Ok(serde_json::to_writer(out, self)?))
            .map_err(|error| Error::at(&path, error))
    }

    /// Whether these are marks for work on the questions of a `blank` sheet of marks. Where the
    /// boards were not recorded, their lengths must agree and the gradebook must have a mark
    /// `on_record`.
    pub fn is_for(&self, student: &Student, blank: &Marks, on_record: bool) -> bool {
        let lengths = |marks: &[Mark]| marks.iter().map(|mark| mark.shortest).collect::<Vec<_>>();
        let boards = student.fingerprint(&blank.questions).digest();
        lengths(&self.marks) == lengths(&blank.marks)
            && self.marks[0].verdict != Verdict::Missing
            && self.work.as_ref().map_or(on_record, |work| work.boards == boards)
    }
}

fn path(out: &Path, student: &Student) -> PathBuf {
    out.join(FOLDER).join(format!("{}.json", file_stem(&student.name)))
}
