//! Marks every submission, several at once, and keeps each result as soon as it is known.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use super::folder::{Folder, Student};
use super::progress::{Kept, take_in};
use super::results::{ClassResults, Entry, Origin};
use super::sandbox::Sandbox;
use super::submissions::{Submission, Submissions};
use super::work::Job;
use crate::{Context, Error};

/// Counts the changes to how submissions are built and marked. Marks from before one are not kept.
const RULES: u32 = 2;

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
    ) -> Result<ClassResults, Error> {
        let path = submissions;
        path.metadata().map_err(|error| Error::at(path, error))?;
        fs::create_dir_all(out).map_err(|error| Error::at(out, error))?;
        // The key may be a link to another folder.
        let key = self.spec.folder.join(crate::Key::FILE);
        let sandbox = Sandbox::for_class(self, &[&self.spec.folder, &key, path, out], context)?;
        let unpacked = sandbox.folder()?;
        let submissions =
            Submissions::sort(path, &Student::roster(&self.students), unpacked.path())?;

        let next = AtomicUsize::new(0);
        let work = || {
            let mut entries = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(student) = self.students.get(index) else { return Ok(entries) };
                let entry =
                    self.grade_one(student, &submissions.each[index], out, &sandbox, context);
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
        ClassResults::new(&self.title, entries, submissions, path)
    }

    fn grade_one(
        &self,
        student: &Student,
        submission: &Submission,
        out: &Path,
        sandbox: &Sandbox,
        context: &Context,
    ) -> Result<Entry, Error> {
        let Self { spec, .. } = self;
        let job = Job::for_student(spec, student, sandbox, context)?;
        let entry = |marks, work, origin| Entry {
            student: student.clone(),
            marks: job.marks(marks),
            work,
            origin,
        };
        if submission.files.is_empty() {
            return Ok(entry(job.mark(submission, &mut |_| {})?, None, Origin::Absent));
        }

        let (work, mut hash) = student.work(&job.questions(), submission)?;
        let work = Some(work);
        let program = env!("CARGO_PKG_VERSION");
        let settings = format!("{program} {RULES} {:?} {}", student.hidden, spec.text);
        hash.update(settings.as_bytes());
        hash.update(student.exception.as_bytes());
        spec.supply.iter().try_for_each(|name| take_in(&spec.folder.join(name), &mut hash))?;
        let of = hash.digest();

        let (marks, origin) = match Kept::read(out, student).filter(|kept| kept.of == of) {
            Some(kept) if kept.work == work => {
                return Ok(entry(kept.marks, work, Origin::Unchanged));
            }
            Some(kept) => (kept.marks, Origin::Unchanged),
            None => (job.mark(submission, &mut |_| {})?, Origin::ThisRun),
        };
        let kept = Kept { of, marks, work };
        kept.write(out, student)?;
        Ok(entry(kept.marks, kept.work, origin))
    }
}
