//! What the commands for courses share.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebench_core::Limits;
use tilebench_course::{Command, Context, Error, Notation, Program, ProgramLimits};
use tilebench_files::units::{parse_bytes, parse_duration};
use tilebench_runner::default_threads;
use tilebench_solvers::Registry;

use crate::failure::bad_input;
use crate::limits::LimitArgs;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static CANCEL: AtomicBool = AtomicBool::new(false);

/// Someone else's program, and its limits.
#[derive(clap::Args)]
#[command(next_help_heading = "Running a program (with your rights: this is no sandbox)")]
pub struct ProgramArgs {
    /// How an instance is written for the program
    #[arg(long, default_value_t, value_parser = notation_parser())]
    notation: Notation,

    /// Wall time for each run of the program [default: 10s for grade, 2m for check-heuristic]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Memory for the program and its children together
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, default_value = "2GiB")]
    memory_limit: u64,

    /// What each run may print on standard output
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, default_value = "16MiB")]
    output_limit: u64,

    /// The program and its arguments. No shell reads them
    #[arg(last = true, value_name = "COMMAND", help_heading = None)]
    pub command: Vec<OsString>,
}

impl ProgramArgs {
    /// The program, which from now on is ended with us by Ctrl-C or SIGTERM.
    pub fn program(&self, default_time: Duration) -> anyhow::Result<Program<'static>> {
        cancel_on_stop();
        let time = self.time_limit.unwrap_or(default_time);
        let limits =
            ProgramLimits::default().time(time).memory(self.memory_limit).output(self.output_limit);
        let command = Command::new(&self.command).map_err(bad_input)?;
        Ok(Program { command, notation: self.notation, limits, cancel: &CANCEL })
    }
}

/// From now on, Ctrl-C or SIGTERM ends the programs that we run, and then us.
pub fn cancel_on_stop() {
    // A program has a process group of its own, which the terminal's signals do not reach.
    crate::signals::on_stop(|| {
        CANCEL.store(true, Ordering::Relaxed);
        // Building a table cannot be cancelled, and by now the programs are long gone.
        std::thread::sleep(Duration::from_secs(2));
        std::process::exit(INTERRUPTED);
    });
}

fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse::<Notation>())
}

/// Our own searches run under `limits`, and for at most `default_time` unless those say otherwise.
pub fn context<'a>(
    registry: &'a Registry,
    limits: &LimitArgs,
    default_time: Duration,
) -> Context<'a> {
    let mut limits: Limits = limits.limits(default_threads());
    limits.time.get_or_insert(default_time);
    Context::new(registry, crate::tables::store(), limits, &CANCEL)
}

/// Gives an error its exit code.
pub fn blame(error: Error) -> anyhow::Error {
    match error {
        Error::Cancelled => std::process::exit(INTERRUPTED),
        _ if error.is_bad_input() => bad_input(error),
        _ => error.into(),
    }
}
