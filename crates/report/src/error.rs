//! Why a report cannot be made.

use tilebench_files::FileError;
use tilebench_files::words::printable;

/// A fault in the results files, or in what was asked of them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or is not a results file.
    #[error(transparent)]
    File(#[from] FileError),
    /// The results cannot give what was asked for.
    #[error("{}", printable(.0))]
    Request(String),
}
