//! A fault in a file, with its place.

use std::fmt;
use std::path::PathBuf;

use crate::words::printable;

/// Why a file cannot be used. It prints as `boards.txt, line 7: the reason`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line, from 1, if the fault is in one.
    pub line: Option<usize>,
    /// The cause, and what to do.
    pub reason: String,
}

impl FileError {
    /// A fault in the file as a whole.
    pub fn new(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self { path: path.into(), line: None, reason: reason.to_string() }
    }

    /// A fault in one line.
    pub fn at(path: impl Into<PathBuf>, line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(path, reason) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let reason: Vec<_> = self.reason.lines().map(printable).collect();
        write!(f, "{}{line}: {}", printable(&self.path.to_string_lossy()), reason.join("\n"))
    }
}

impl std::error::Error for FileError {}
