//! `tilebench merge`

use std::path::PathBuf;
use std::process::ExitCode;

use tilebench_runner::{Event, merge};
use tilebench_solvers::Registry;

use crate::failure::note;
use crate::results_file;

/// Join the shards of an experiment into one results file
///
/// The result is the file that a single run would have written. If rows are missing, doubled or
/// from another experiment, they are named and nothing is written.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilebench merge shard-*.csv -o all.csv")]
pub struct Args {
    /// The files of `run --shard`, in any order, each with its .meta.json beside it
    #[arg(required = true, value_name = "SHARD.csv")]
    shards: Vec<PathBuf>,

    /// The results file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Replace the results file if it exists
    #[arg(long)]
    overwrite: bool,
}

pub fn run(args: Args, _: &Registry) -> anyhow::Result<ExitCode> {
    let inputs: Vec<_> = args.shards.iter().flat_map(|shard| results_file::files(shard)).collect();
    results_file::spare_inputs(&args.output, &inputs)?;
    results_file::require_file(&args.output)?;
    let warn = |event: Event| {
        if let Event::Warning(warning) = event {
            note!("warning: {warning}");
        }
    };
    merge(&args.shards, &args.output, args.overwrite, warn).map_err(results_file::blame)?;
    note!("Results: {}", args.output.display());
    Ok(ExitCode::SUCCESS)
}
