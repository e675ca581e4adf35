use std::io;

use tilebench_dataset::GenerateError;
use tilebench_files::FileError;

/// Why a teaching aid could not do its work. A student's wrong answer is a verdict, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error("{}", cannot_start(program, cause))]
    Start { program: String, cause: io::Error },
    /// The arguments or the input cannot be used. The message names the cause and what to do.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    File(#[from] FileError),
    /// A heuristic's program did not give one number for each state.
    #[error("{0}")]
    Program(String),
    /// The least cost of an instance could not be proved within the limits.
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
    pub(crate) fn at(path: &std::path::Path, why: impl ToString) -> Self {
        FileError::new(path, why).into()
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
            Cause::Start { program, cause } => Self::Start { program, cause },
            Cause::Cancelled => Self::Cancelled,
            other => Self::Input(other.to_string()),
        }
    }
}

fn cannot_start(program: &str, cause: &io::Error) -> tilebench_program::Error {
    let cause = io::Error::new(cause.kind(), cause.to_string());
    tilebench_program::Error::Start { program: program.to_owned(), cause }
}
