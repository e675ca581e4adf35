//! Runs someone's program under limits of time, memory and output.
//!
//! ```
//! # #[cfg(unix)] {
//! use std::{sync::atomic::AtomicBool, time::Duration};
//! use tilebench_program::{Exit, Limits, Program};
//!
//! let limits = Limits::default().time(Duration::from_secs(5));
//! let run = Program::parse("echo {board}")?.run_on("1 2 0 3", limits, &AtomicBool::new(false))?;
//! assert_eq!((run.exit, run.output.as_str()), (Exit::Success, "1 2 0 3\n"));
//! # }
//! # Ok::<(), tilebench_program::Error>(())
//! ```
//!
//! This guards against accidents: a program that hangs, floods its output, never reads its input or
//! leaves children behind. The program has all the rights of the user, unless a [`Confinement`]
//! runs it.
//!
//! Any number of threads may run programs at once, and nothing about the calling process changes.
//! Whatever a program starts ends with it, and also when the caller is killed. (On Unix systems
//! other than Linux, that holds for what stays in the program's process group.)
//!
//! Memory is watched rather than capped by the system, because a cap on address space stops Java,
//! Go and Node before they print a word.

mod command;
mod error;
mod notation;
mod pipes;
mod run;
mod watch;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code, reason = "the system calls that hold a family of processes together")]
mod family;

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[allow(unsafe_code, reason = "the system calls that take a child's rights away")]
mod confine;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "unconfined.rs"]
mod confine;

pub use command::{PLACEHOLDER, Program};
pub use confine::Confinement;
pub use error::Error;
pub use notation::Notation;
pub use run::{Exit, Limits, Reach, Run};
