//! Marks every submission, several at once, and keeps each result as soon as it is known.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io, thread};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::folder::{Folder, Student};
use super::results::{ClassResults, Entry};
use super::submissions::{Submission, Submissions};
use super::work::Job;
use crate::assign::file_stem;
use crate::grade::Mark;
use crate::{Context, Error};

/// One student's marks, as they are kept between runs.
#[derive(Serialize, Deserialize)]
struct Kept {
    /// The fingerprint of the settings, the boards and the files that gave them.
    of: u64,
    marks: Vec<Mark>,
}

impl Folder {
    /// Marks `submissions` on this many threads, and calls `done` after each student. What an
    /// earlier call kept in `out` is used again, unless the files or the settings have changed.
    pub fn grade(
        &self,
        submissions: &Path,
        out: &Path,
        threads: usize,
        context: &Context,
        done: &(dyn Fn() + Sync),
    ) -> Result<ClassResults<'_>, Error> {
        let path = submissions;
        let submissions = Submissions::sort(path, &self.students)?;
        if submissions.each.iter().all(|submission| submission.files.is_empty()) {
            let why = "nothing here belongs to a student: give Canvas's downloads, or a folder for each student under their name or id";
            return Err(Error::at(path, why));
        }
        self.spec.try_wrapper(context)?;

        let next = AtomicUsize::new(0);
        let work = || {
            let mut entries = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(student) = self.students.get(index) else { return Ok(entries) };
                let entry = self.grade_one(student, &submissions.each[index], out, context);
                entries.push((
                    index,
                    entry.inspect_err(|_| next.store(self.size(), Ordering::Relaxed))?,
                ));
                done();
            }
        };
        // Not rayon's threads, which mostly wait here and are needed to build tables.
        let parts: Result<Vec<_>, Error> = thread::scope(|scope| {
            let workers: Vec<_> =
                (0..threads.clamp(1, self.size())).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().expect("marking does not panic"))
                .collect()
        });
        let mut entries: Vec<_> = parts?.into_iter().flatten().collect();
        entries.sort_by_key(|(index, _)| *index);
        let entries = entries.into_iter().map(|(_, entry)| entry).collect();
        Ok(ClassResults { folder: self, entries, strays: submissions.strays.clone() })
    }

    fn grade_one<'a>(
        &'a self,
        student: &'a Student,
        submission: &Submission,
        out: &Path,
        context: &Context,
    ) -> Result<Entry<'a>, Error> {
        let Self { spec, .. } = self;
        let mut hash = Xxh3::new();
        for instance in &student.boards.instances {
            hash.update(
                format!("{} {} {:?}", instance.board(), instance.goal(), instance.stated_length())
                    .as_bytes(),
            );
        }
        for (from, to) in &submission.files {
            hash.update(to.as_os_str().as_encoded_bytes());
            let read = fs::File::open(from).and_then(|file| io::copy(&mut &file, &mut hash));
            read.map_err(|error| Error::at(from, error))?;
        }
        let version = hash.digest();
        hash.update(format!("{} {}", env!("CARGO_PKG_VERSION"), spec.text).as_bytes());

        let path = out.join(".progress").join(format!("{}.json", file_stem(&student.name)));
        let kept =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Kept>(&bytes).ok());
        let kept = kept.filter(|kept| kept.of == hash.digest());
        let reused = kept.is_some();
        let kept = match kept {
            Some(kept) => kept,
            None => {
                let grader = &spec.grader(&student.boards, context);
                let job = Job { spec, grader, context, deadline: None };
                let kept = Kept { of: hash.digest(), marks: job.mark(submission, &mut |_| {})? };
                tilebench_files::write_with(&path, |out| Ok(serde_json::to_writer(out, &kept)?))
                    .map_err(|error| Error::at(&path, error))?;
                kept
            }
        };
        let marks = spec.marks(&student.name, &student.boards, kept.marks);
        Ok(Entry {
            student,
            marks,
            late: submission.late,
            version: format!("v{:08x}", version as u32),
            reused,
        })
    }
}
