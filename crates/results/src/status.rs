//! The `status` column.

use tilebench_core::Stop;

tilebench_files::named! {
    /// How a row's search ended.
    #[derive(Default)]
    Status {
        /// It found a path.
        Solved = "solved",
        /// No path exists.
        Unsolvable = "unsolvable",
        /// It ran out of time.
        TimeLimit = "time-limit",
        /// It ran out of memory.
        MemoryLimit = "memory-limit",
        /// It generated as many nodes as it was allowed.
        NodeLimit = "node-limit",
        /// It crashed, or gave a wrong answer.
        #[default]
        Error = "error",
        /// It had dropped nodes, as a beam does, and ran out of the others.
        GaveUp = "gave-up",
    }
}

impl Status {
    /// Whether a limit cut the search short.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::NodeLimit)
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimeLimit => Self::TimeLimit,
            Stop::MemoryLimit => Self::MemoryLimit,
            Stop::NodeLimit => Self::NodeLimit,
            Stop::GaveUp => Self::GaveUp,
            _ => Self::Error,
        }
    }
}
