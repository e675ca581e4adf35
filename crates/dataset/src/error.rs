//! What is wrong with an input, written for the person who typed it.

use std::fmt;

/// Why boards could not be read: the first several faults, each with its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) faults: Vec<String>,
    /// Faults that were counted but not kept.
    pub(crate) more: usize,
    /// Whether there were so many that some of the input was not read.
    pub(crate) unread: bool,
    /// Whether the input is sound but has several readings.
    pub(crate) ambiguous: bool,
}

impl ReadError {
    pub(crate) fn new(fault: impl Into<String>) -> Self {
        Self { faults: vec![fault.into()], ..Self::default() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.faults.join("\n"))?;
        if self.more > 0 {
            write!(f, "\nand {}{} more", if self.unread { "at least " } else { "" }, self.more)?;
        }
        Ok(())
    }
}

impl std::error::Error for ReadError {}
