//! What a run tells its caller.

use tilebench_core::Limits;

use crate::Record;

/// What a run has to tell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The tables are ready, the file is open, and searching begins.
    #[non_exhaustive]
    Started {
        /// How many searches are to be made.
        searches: u64,
        /// How many rows of an earlier run are kept.
        kept: u64,
        /// How many searches run at once.
        threads: usize,
        /// What each may use.
        limits: Limits,
    },
    /// Sent several times a second.
    #[non_exhaustive]
    Progress {
        /// How many searches have ended.
        done: u64,
        /// The oldest search that has gone on for a while, and the cost that it has proved so far.
        slowest: Option<(&'a str, f64)>,
    },
    /// Something that the user should know.
    Warning(&'a str),
    /// A row of the finished file. Each comes once and in the file's order, kept rows included.
    /// It may come long after it reached the disk.
    Record(&'a Record),
}

/// Whoever is told of events. It is called from any thread, but from one at a time.
pub(crate) type Listener<'a> = dyn FnMut(Event) + Send + 'a;
