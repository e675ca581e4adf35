use std::io;

use tilebench_dataset::GenerateError;
use tilebench_puzzle::Size;

/// Why a teaching aid could not do its work. A student's wrong answer is a verdict, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error("no program was given: write its command after `--`")]
    NoCommand,
    #[error("{}", cannot_start(program, cause))]
    Start { program: String, cause: io::Error },
    #[error("`{0}` is not a notation")]
    Notation(String),
    #[error("{0} boards have tiles of two digits, which cannot run together: use another notation")]
    Digits(Size),
    #[error("`{0}` reports no steps of a search: choose another solver, such as `astar`")]
    NoSearch(String),
    /// A file cannot be used. The message names the place, the cause and what to do.
    #[error("{0}")]
    Input(String),
    /// A heuristic's program did not give one number for each board.
    #[error("{0}")]
    Program(String),
    /// The shortest length of a board could not be proved within the limits.
    #[error("{0}")]
    Unproven(String),
    #[error(transparent)]
    Solver(#[from] tilebench_solvers::Error),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    /// A file cannot be used.
    pub(crate) fn at(path: &std::path::Path, why: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {why}", tilebench_dataset::printable(&path.to_string_lossy())))
    }

    /// One line of a file cannot be used.
    pub(crate) fn at_line(
        path: &std::path::Path,
        line: usize,
        why: impl std::fmt::Display,
    ) -> Self {
        let path = path.to_string_lossy();
        Self::Input(format!("{}, line {line}: {why}", tilebench_dataset::printable(&path)))
    }

    /// Whether the arguments or the input are at fault, rather than the work.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Program(_) | Self::Unproven(_) | Self::Cancelled)
    }
}

impl From<tilebench_program::Error> for Error {
    fn from(error: tilebench_program::Error) -> Self {
        use tilebench_program::Error as Cause;
        match error {
            Cause::NoCommand => Self::NoCommand,
            Cause::Start { program, cause } => Self::Start { program, cause },
            Cause::Digits(size) => Self::Digits(size),
            Cause::Cancelled => Self::Cancelled,
            other => Self::Input(other.to_string()),
        }
    }
}

fn cannot_start(program: &str, cause: &io::Error) -> tilebench_program::Error {
    let cause = io::Error::new(cause.kind(), cause.to_string());
    tilebench_program::Error::Start { program: program.to_owned(), cause }
}
