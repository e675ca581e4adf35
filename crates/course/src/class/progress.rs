//! One student's marks, as they are kept between runs.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::folder::Student;
use crate::Error;
use crate::assign::file_stem;
use crate::grade::{Mark, Verdict};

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

impl Student {
    /// A fingerprint that has taken in the student's boards.
    pub fn fingerprint(&self) -> Xxh3 {
        let mut hash = Xxh3::new();
        for instance in &self.boards.dataset.instances {
            let length = instance.stated_length();
            hash.update(format!("{} {} {length:?}", instance.board(), instance.goal()).as_bytes());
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

    /// Whether these are marks for work on the student's present boards. Where the boards were not
    /// recorded, their lengths must agree and the gradebook must have a mark `on_record`.
    pub fn is_for(&self, student: &Student, on_record: bool) -> bool {
        let lengths = student
            .boards
            .dataset
            .instances
            .iter()
            .map(|instance| instance.stated_length().map(f64::from));
        self.marks.iter().map(|mark| mark.shortest).eq(lengths)
            && self.marks[0].verdict != Verdict::Missing
            && (self.work.as_ref())
                .map_or(on_record, |work| work.boards == student.fingerprint().digest())
    }
}

fn path(out: &Path, student: &Student) -> PathBuf {
    out.join(FOLDER).join(format!("{}.json", file_stem(&student.name)))
}
