use std::io;

/// Why a program could not be run. What it does once started is an [`Exit`](crate::Exit).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error("the command is empty")]
    NoCommand,
    #[error("the command {0:?} has a quote that is never closed")]
    Quote(String),
    #[error("cannot start `{}`: {cause}. {}", program.escape_debug(), advice(program, cause))]
    Start { program: String, cause: io::Error },
    #[error("this system cannot confine a program: {0}")]
    Unconfined(String),
    #[error("interrupted")]
    Cancelled,
}

fn advice(program: &str, cause: &io::Error) -> &'static str {
    if cause.kind() == io::ErrorKind::NotFound && program.contains(' ') {
        "No shell reads the command, so give its words apart, without quotes round them all"
    } else {
        "Write ./NAME for a program in this folder, or name its interpreter, as in `python3 NAME`"
    }
}
