//! The native half of the `tilebench` package for Python.
//!
//! Python's half turns keywords into flags and frames into files. This half runs the command that
//! results, without the GIL, and lets its searches call back for estimates.
#![cfg(feature = "module")]

mod call;
mod heuristic;

/// The command line, in this process.
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;
    use tilebench::{host, runner::Metadata, solvers::Registry};
    use tilebench_files::formula;

    #[pymodule_export]
    use crate::call::Call;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Names the script that starts the command line, and the file of this module.
    #[pyfunction]
    fn locate(script: PathBuf, module: PathBuf) {
        host::locate(script, module);
    }

    /// The whole command line, whose exit code it returns. `taken` words of the process's own are
    /// the interpreter's.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>, taken: usize) -> u8 {
        py.detach(|| host::main(&Registry::builtin(), arguments, taken))
    }

    /// Where the metadata of a results file is kept.
    #[pyfunction]
    fn metadata_of(results: PathBuf) -> PathBuf {
        Metadata::path_for(&results)
    }

    /// Text as a cell that no spreadsheet takes for a formula.
    #[pyfunction]
    fn escape(text: &str) -> String {
        formula::escape(text).into_owned()
    }

    /// The inverse of `escape`.
    #[pyfunction]
    fn unescape(cell: &str) -> &str {
        formula::unescape(cell)
    }
}
