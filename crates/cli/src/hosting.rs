//! What a command asks of the program that it may be running in.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fmt, io};

use tilebench_runner::Measures;

pub(crate) static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();
static FILES: OnceLock<(PathBuf, PathBuf)> = OnceLock::new();

thread_local! {
    pub(crate) static HOST: RefCell<Option<Arc<Host>>> = const { RefCell::new(None) };
}

/// The other program's hold on one command.
#[derive(Default)]
pub struct Host {
    cancel: Arc<AtomicBool>,
    notes: Mutex<Vec<String>>,
}

/// How a hosted command ended.
#[non_exhaustive]
pub enum Reply {
    /// What it made is in the file that it was given.
    Done,
    /// `solve` searched.
    Solved {
        /// The solver's full name.
        solver: String,
        /// The path and the counts.
        found: Box<Measures>,
        /// How long the search took.
        time: Duration,
    },
    /// `solve` had no need to.
    Unsolvable,
    /// What `check-heuristic` found.
    Checked {
        /// Its report.
        text: String,
        /// Whether no state was overestimated.
        admissible: bool,
    },
    /// The host asked it to stop.
    Cancelled,
    /// The program would have ended with this message and code 2.
    BadInput(String),
    /// Likewise, with code 1.
    Failed(String),
}

impl Host {
    /// Asks the command to stop. Building a table does not hear this.
    pub fn cancel(&self) {
        self.cancel.store(true, SeqCst);
    }

    /// Whether it has been asked to.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(SeqCst)
    }

    /// The notes since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Says that the running executable is not tilebench: `script` starts the command line, whose code
/// is in `library`.
pub fn locate(script: PathBuf, library: PathBuf) {
    FILES.get_or_init(|| (script, library));
}

/// The command line, the program's name first.
pub(crate) fn arguments() -> Vec<OsString> {
    ARGUMENTS.get_or_init(own_arguments).clone()
}

#[cfg(windows)]
pub(crate) fn own_arguments() -> Vec<OsString> {
    // Its shells leave wildcards to the program.
    wild::args_os().collect()
}

#[cfg(not(windows))]
pub(crate) fn own_arguments() -> Vec<OsString> {
    env::args_os().collect()
}

/// What a script must run to start this command line.
pub(crate) fn program() -> io::Result<PathBuf> {
    FILES.get().map_or_else(env::current_exe, |(script, _)| Ok(script.clone()))
}

/// The file of this code, unless that is the executable.
pub(crate) fn library() -> Option<&'static Path> {
    FILES.get().map(|(_, library)| library.as_path())
}

pub(crate) fn is_present() -> bool {
    HOST.with_borrow(Option::is_some)
}

/// The flag that the host sets to stop the command, or else a fresh one.
pub(crate) fn cancel_flag() -> Arc<AtomicBool> {
    HOST.with_borrow(|host| host.as_ref().map(|host| Arc::clone(&host.cancel))).unwrap_or_default()
}

/// Gives a line to the host, or else to standard error.
pub(crate) fn note(line: fmt::Arguments<'_>) {
    HOST.with_borrow(|host| match host {
        Some(host) => {
            host.notes.lock().unwrap_or_else(PoisonError::into_inner).push(line.to_string())
        }
        None => _ = writeln!(io::stderr(), "{line}"),
    });
}
