//! What a run may use, and what came of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use tilebench_files::units::format_bytes;
use tilebench_files::words::excerpt;

/// What one run may use. By default only the output is limited, to 64 MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time.
    pub time: Option<Duration>,
    /// Resident bytes of the program and its children together.
    pub memory: Option<u64>,
    /// Bytes on standard output. Standard error is not limited, and only its end is kept.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, memory: None, output: 64 << 20 }
    }
}

impl Limits {
    /// With this wall time.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// With this many resident bytes.
    pub fn memory(self, memory: impl Into<Option<u64>>) -> Self {
        Self { memory: memory.into(), ..self }
    }

    /// With this many bytes of output.
    pub fn output(self, output: u64) -> Self {
        Self { output, ..self }
    }
}

/// What a [confined](crate::Confinement) program may read, besides the system and its own folder.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// The commands that will be run. Each is found on `PATH`, and its toolchain may be read.
    pub tools: Vec<OsString>,
    /// More files and folders that may be read.
    pub readable: Vec<PathBuf>,
    /// Files and folders that may not be read, even if they lie in one that may.
    pub secrets: Vec<PathBuf>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With exit code 0.
    Success,
    /// With another code, or by a signal.
    Failed(ExitStatus),
    /// At the time limit.
    TimedOut,
    /// At the memory limit.
    OutOfMemory,
    /// At the output limit.
    Flooded,
}

/// A finished run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// Its standard output.
    pub output: String,
    /// The last 64 KiB of its standard error.
    pub errors: String,
    /// From its start to its end, start-up included.
    pub wall: Duration,
    /// User and system time of the program and its children.
    pub cpu: Duration,
    /// The most resident bytes that it was seen to hold, with its children. `None` if it ended
    /// before a reading, and the system's own figure cannot be told from the caller's.
    pub peak_memory: Option<u64>,
    /// What it was allowed.
    pub limits: Limits,
}

impl Run {
    /// How it ended, on one line, as the rest of a sentence that starts "the program".
    pub fn describe(&self) -> String {
        let Limits { time, memory, output } = self.limits;
        match self.exit {
            Exit::Success => "ended".to_owned(),
            Exit::Failed(status) => {
                let how = match status.code() {
                    Some(code) => format!("ended with exit code {code}"),
                    None => format!("was ended by {}", status.to_string().replacen(':', "", 1)),
                };
                self.complaint().map_or(how.clone(), |line| format!("{how}: {line}"))
            }
            Exit::TimedOut => {
                format!("was still running after {} s", time.unwrap_or(self.wall).as_secs_f64())
            }
            Exit::OutOfMemory => format!("used more than {}", format_bytes(memory.unwrap_or(0))),
            Exit::Flooded => format!("printed more than {}", format_bytes(output)),
        }
    }

    /// The line of standard error that most likely says what went wrong, safe for a terminal.
    fn complaint(&self) -> Option<String> {
        // Stack frames are indented, and some runtimes sign off after the message.
        let mut lines =
            self.errors.lines().filter(|line| line.starts_with(|c: char| !c.is_whitespace()));
        let message =
            |line: &&str| ["Error", "Exception", "panic"].iter().any(|word| line.contains(word));
        let line = lines.clone().rfind(message).or_else(|| lines.next_back())?;
        Some(excerpt(line, 120))
    }
}

/// What the system says of a family whose last member is gone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Account {
    pub status: ExitStatus,
    pub wall: Duration,
    pub cpu: Duration,
    /// The peak of its largest member, or 0 if that is not known.
    pub peak_memory: u64,
}
