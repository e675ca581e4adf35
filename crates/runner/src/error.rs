use std::{fmt, io, path::PathBuf};

use tilebench_files::FileError;
use tilebench_files::words::printable;

/// Why an experiment could not be read, run or merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    /// A dataset that cannot be read or made.
    #[error("{0}")]
    Input(String),
    /// The experiment makes no sense, and nothing was searched.
    #[error("{0}")]
    Experiment(String),
    #[error("{} exists already", path.display())]
    Exists { path: PathBuf },
    #[error("another run is writing {}: let it finish, or choose another file", path.display())]
    Busy { path: PathBuf },
    /// The output could not be opened, and nothing was searched.
    #[error("cannot write {}: {cause}", path.display())]
    Create { path: PathBuf, cause: io::Error },
    /// Writing failed part way. The file keeps its whole rows, and the run can be resumed.
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot start {threads} threads ({cause}): ask for fewer")]
    Threads { threads: usize, cause: String },
    /// The run was cancelled. The file keeps its rows, and the run can be resumed.
    #[error("stopped with {done} of {total} searches done")]
    Interrupted { done: u64, total: u64 },
    /// Every row was written, but some are errors or contradict each other.
    #[error("{0}")]
    Unsound(String),
    /// Nothing was written.
    #[error("the shards do not make a whole experiment:{0}")]
    Shards(String),
}

impl Error {
    pub(crate) fn input(reason: impl ToString) -> Self {
        Self::Input(reason.to_string())
    }

    pub(crate) fn file(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        FileError::new(path, reason).into()
    }

    pub(crate) fn line(path: impl Into<PathBuf>, line: usize, reason: impl ToString) -> Self {
        FileError::at(path, line, reason).into()
    }
}

/// Counts faults of one kind, and keeps the first few to show. It prints one a line, indented.
#[derive(Default)]
pub(crate) struct Faults {
    pub first: Vec<String>,
    pub count: u64,
}

impl Faults {
    const SHOWN: usize = 8;

    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.first.len() < Self::SHOWN {
            self.first.push(describe());
        }
    }

    pub fn unshown(&self) -> u64 {
        self.count - self.first.len() as u64
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.iter().try_for_each(|fault| write!(f, "\n  {}", printable(fault)))?;
        match self.unshown() {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}
