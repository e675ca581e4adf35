//! `tilebench check-heuristic`

use std::io::{self, Write};
use std::{process::ExitCode, time::Duration};

use tilebench_course::{Candidate, Context, HeuristicCheck};
use tilebench_solvers::Registry;

use crate::course::{ProgramArgs, blame, context};
use crate::failure::bad_input;
use crate::hosting::{self, Reply};
use crate::input::WorkloadArgs;
use crate::limits::LimitArgs;

/// What each of our own searches may take.
const OWN_TIME: Duration = Duration::from_secs(60);

/// Test whether a heuristic is admissible and consistent, in every state
///
/// The program is run once. It gets every state on standard input, one a line, and prints one number
/// for each. In a large space, such as that of a board of over nine cells, a sample is used. The exit code is 1 if the heuristic overestimates.
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("subject").required(true).args(["heuristic", "command"]),
    override_usage = "tilebench check-heuristic [OPTIONS] <HEURISTIC>
       tilebench check-heuristic [OPTIONS] -- <COMMAND>...",
    after_help = "Examples:
  tilebench check-heuristic -- python3 heuristic.py
  tilebench check-heuristic --goal first --notation commas -- ./heuristic
  tilebench check-heuristic linear-conflict --size 4x4
  tilebench check-heuristic gap --domain pancake --size 7
  tilebench check-heuristic given --on romania"
)]
pub struct Args {
    /// A heuristic by name (see `tilebench list`)
    heuristic: Option<String>,

    /// A map, a graph or other instances, whose world and goal it is tested in [default: the
    /// domain's space of --size, which for tiles is 3x3]
    #[arg(long, value_name = "FILE")]
    on: Option<String>,

    /// In a large space, the number of cheapest paths whose states make the sample
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,

    /// Another seed gives another sample
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    input: WorkloadArgs,

    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    let starts = args.input.space(args.on.as_deref(), registry)?;
    let program;
    let candidate = match &args.heuristic {
        Some(name) => Candidate::Named(name),
        None => {
            program = args.program.program(Duration::from_secs(120))?;
            Candidate::Program(&program)
        }
    };
    let context = context(registry, &LimitArgs::default(), OWN_TIME);
    let check = HeuristicCheck::new(candidate, &starts, args.count.into(), args.seed, &context)
        .map_err(blame)?;
    io::stdout().write_all(check.to_string().as_bytes())?;
    Ok(if check.is_admissible() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn call(args: &Args, registry: &Registry) -> anyhow::Result<Reply> {
    let starts = args.input.space(args.on.as_deref(), registry)?;
    let name = args.heuristic.as_deref().ok_or_else(|| bad_input("name a heuristic"))?;
    let mut limits = LimitArgs::default().limits(1);
    let cancel = hosting::cancel_flag();
    limits.time = Some(OWN_TIME);
    let context = Context::new(registry, crate::tables::store(), limits, &cancel);
    match HeuristicCheck::new(
        Candidate::Named(name),
        &starts,
        args.count.into(),
        args.seed,
        &context,
    ) {
        Ok(check) => {
            Ok(Reply::Checked { text: check.to_string(), admissible: check.is_admissible() })
        }
        Err(tilebench_course::Error::Cancelled) => Ok(Reply::Cancelled),
        Err(error) => Err(blame(error)),
    }
}
