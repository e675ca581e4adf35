//! `tilebench slurm`

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::Context;
use clap::value_parser;
use tilebench_files::units::{parse_bytes, parse_duration};
use tilebench_runner::{Error, Shard, SlurmJob, Suite, shell_quote};
use tilebench_solvers::Registry;

use crate::failure::{bad_input, note};
use crate::{results_file, suites};

/// Slurm's default for `MaxArraySize` allows indices up to this.
const USUAL_ARRAY_LIMIT: u32 = 1000;

/// Write, and submit, a Slurm job array that runs a suite
///
/// Scripts, logs and shards go into NAME.slurm beside the results file NAME.csv. A last job merges
/// the shards. After a failure, give the same command again: finished rows are kept.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench slurm korf1985 --shards 20
  tilebench slurm suite.toml --shards 50 --partition short --time 2h --mem 8G --submit")]
pub struct Args {
    /// A suite file, or the name of a built-in suite
    #[arg(value_name = "SUITE.toml")]
    suite: PathBuf,

    /// How many tasks share the work
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=Shard::MAX_COUNT.into()))]
    shards: u32,

    /// The merged results file [default: results/SUITE.csv]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Let the merge replace the results file if it exists
    #[arg(long)]
    overwrite: bool,

    /// Search again where a limit was hit that the suite has since raised
    #[arg(long)]
    retry_limits: bool,

    /// Run the programs that the suite names
    #[arg(long)]
    allow_programs: bool,

    /// Submit the jobs as well as writing them
    #[arg(long)]
    submit: bool,

    /// The partition to run in
    #[arg(long, value_name = "NAME", help_heading = "Allocation")]
    partition: Option<String>,

    /// The account to charge
    #[arg(long, value_name = "NAME", help_heading = "Allocation")]
    account: Option<String>,

    /// The time for each task, as Slurm writes it (90, 1:30:00, 2-12) or with a unit (90m, 2h)
    #[arg(long, value_parser = slurm_time, help_heading = "Allocation")]
    time: Option<String>,

    /// The memory for each task, which its threads share, such as 8G. A bare number is MiB
    #[arg(long, alias = "memory", value_name = "BYTES", value_parser = slurm_memory, help_heading = "Allocation")]
    mem: Option<String>,

    /// CPUs, and so threads, for each task
    #[arg(long, alias = "cpus-per-task", value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=4096), help_heading = "Allocation")]
    threads: u16,

    /// The most tasks that run at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "Allocation")]
    max_running: Option<u32>,

    /// Any other option for sbatch, such as --sbatch=--constraint=skylake. May be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true, help_heading = "Allocation")]
    sbatch: Vec<String>,
}

/// A time with a unit becomes one of Slurm's. The job checks the others.
fn slurm_time(text: &str) -> Result<String, String> {
    if !text.contains(char::is_numeric) || !text.ends_with(char::is_alphabetic) {
        return Ok(text.to_owned());
    }
    let minutes = (parse_duration(text)?.as_secs_f64() / 60.0).ceil() as u64;
    Ok(format!("{}:{:02}:00", minutes / 60, minutes % 60))
}

fn slurm_memory(text: &str) -> Result<String, String> {
    // A number with no unit would be bytes to `parse_bytes`, and is MiB to Slurm.
    let whole = text.strip_suffix(['K', 'M', 'G', 'T']).is_some_and(|n| n.parse::<u64>().is_ok());
    if whole || !text.ends_with(char::is_alphabetic) {
        return Ok(text.to_owned());
    }
    Ok(format!("{}M", parse_bytes(text)?.div_ceil(1 << 20)))
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    if !Suite::is_named_by(&args.suite) {
        let names: Vec<_> = Suite::BUILTIN.iter().map(|(name, _)| *name).collect();
        let path = args.suite.display();
        let names = names.join(", ");
        return Err(bad_input(format!(
            "{path} is not a suite: give a .toml file, or one of {names}"
        )));
    }
    // Whatever is wrong with the suite shows now, and not after hours in the queue.
    let suite = Suite::open(&args.suite, registry).map_err(results_file::blame)?;
    let experiment = suites::experiment(&suite, registry)?;
    let searches = experiment.searches().map_err(results_file::blame)?;
    let mut programs = experiment.programs().iter();
    programs
        .try_for_each(|program| program.check(args.allow_programs))
        .map_err(results_file::blame)?;
    let output =
        args.output.or_else(|| results_file::names_for(&args.suite).next()).unwrap_or_default();
    results_file::spare_inputs(&output, &suite.inputs())?;
    results_file::require_file(&output)?;
    if output.metadata().is_ok_and(|file| file.len() > 0) && !args.overwrite {
        return Err(results_file::blame(Error::Exists { path: output }));
    }

    let program = crate::hosting::program().context("cannot find this program's own path")?;
    let mut job = SlurmJob::new(program, args.suite, output, args.shards);
    let named = [
        ("partition", args.partition),
        ("account", args.account),
        ("time", args.time),
        ("mem", args.mem),
    ];
    let named = named.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
    job.options = named.chain(args.sbatch).collect();
    job.cpus = args.threads.into();
    job.max_running = args.max_running;
    job.build_tables = experiment.tables().iter().any(|table| !table.cached);
    job.cache = std::env::var_os("TILEBENCH_CACHE").filter(|path| !path.is_empty()).map(Into::into);
    job.retry_limits = args.retry_limits;
    job.allow_programs = args.allow_programs;
    job.overwrite = args.overwrite;
    job.check_fit(&experiment).map_err(results_file::blame)?;
    let script = job.write().map_err(results_file::blame)?;

    note!("Searches: {searches}, in {} shards", args.shards);
    note!("Scripts, logs and shards: {}", job.folder().display());
    note!("Results, once merged: {}", job.results.display());
    if args.shards > USUAL_ARRAY_LIMIT {
        note!("warning: many clusters refuse arrays of more than {USUAL_ARRAY_LIMIT} tasks");
    }
    let command = format!("sh {}", shell_quote(&script.to_string_lossy()));
    if !args.submit {
        note!("Submit with:");
        writeln!(std::io::stdout(), "{command}")?;
        return Ok(ExitCode::SUCCESS);
    }
    match Command::new("sh").arg(&script).status().context("cannot start sh")?.code() {
        Some(0) => Ok(ExitCode::SUCCESS),
        Some(127) => anyhow::bail!("there is no sbatch here; on a login node, run: {command}"),
        _ => anyhow::bail!("sbatch failed; once that is mended, run: {command}"),
    }
}
