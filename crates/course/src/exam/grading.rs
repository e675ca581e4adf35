//! Marks a class's typed answers. From there on they are treated as the marks of programs are.

use std::path::Path;

use tilebench_solvers::{Cases, Item, Registry};

use super::Homework;
use super::mark::Marker;
use super::typed::{Reader, text_of_page};
use crate::assign::Identity;
use crate::class::{Entry, Kept, Origin, Student, Submission, Submissions};
use crate::grade::{Mark, Marks, Verdict};
use crate::text::excerpt;
use crate::{ClassResults, Error};

/// The most that a file of answers may hold.
const MOST_BYTES: u64 = 1 << 20;

impl Homework {
    /// Marks the submissions at `source` to the homework in `folder`, and keeps the marks in `out`.
    pub fn grade(
        &self,
        title: &str,
        folder: &Path,
        source: &Path,
        out: &Path,
        registry: &Registry,
    ) -> Result<ClassResults, Error> {
        let mut identities = Identity::read_all(&folder.join(Identity::FILE))?;
        let mut students = Vec::new();
        for super::Student { name, graph } in &self.students {
            let instances = Cases::new(title, vec![Item::new("1", graph.case(registry)?, None)]);
            students.push(Student::new(
                name,
                identities.remove(name).unwrap_or_default(),
                instances,
            ));
        }
        let scratch = tempfile::tempdir().map_err(|why| Error::at(&std::env::temp_dir(), why))?;
        let submissions = Submissions::sort(source, &Student::roster(&students), scratch.path())?;

        let searches = self.questions(registry)?;
        let marker = Marker::new(&searches, registry);
        let questions = marker.questions(self.points);
        let missing = Mark::new(Verdict::Missing, "nothing was handed in");
        let mut entries = Vec::new();
        for (at, student) in students.into_iter().enumerate() {
            let marks = Marks {
                name: student.name.clone(),
                title: title.to_owned(),
                questions: questions.clone(),
                marks: vec![missing.clone(); questions.len()],
            };
            let mut entry = Entry { student, marks, work: None, origin: Origin::Absent };
            let submission = &submissions.each[at];
            if !submission.files.is_empty() {
                let (texts, unread) = texts(submission);
                let reader = Reader::new(&searches, &self.students[at].graph.nodes);
                let typed: Vec<_> = texts.iter().flat_map(|text| reader.read(text)).collect();
                let case = &entry.student.instances.items[0].case;
                entry.marks.marks = marker.mark(case, &typed, &unread)?;
                entry.work = Some(entry.student.work(&questions, submission)?.0);
                entry.origin = Origin::ThisRun;
                let kept =
                    Kept { of: 0, marks: entry.marks.marks.clone(), work: entry.work.clone() };
                kept.write(out, &entry.student)?;
            }
            entries.push(entry);
        }
        ClassResults::new(title, entries, submissions, source)
    }
}

/// The text of each of a student's files, and a line on each file that has none.
fn texts(submission: &Submission) -> (Vec<String>, Vec<String>) {
    let mut texts = Vec::new();
    let mut unread = Vec::new();
    for (path, name) in &submission.files {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        match (extension.to_str(), tilebench_files::read_text(path, MOST_BYTES)) {
            (Some("html" | "htm"), Ok(page)) => texts.push(text_of_page(&page)),
            (Some("" | "txt" | "text" | "md" | "csv"), Ok(text)) => texts.push(text),
            _ => {
                let name = excerpt(&name.to_string_lossy(), 80);
                unread.push(format!("{name} cannot be read as plain text"));
            }
        }
    }
    (texts, unread)
}
