//! `tilebench inspect`: how a file is read, and what is in it.

mod boards;
mod cases;
mod checks;

use std::any::Any;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use tilebench_solvers::{Boards, Registry};

use crate::dataset_file::DatasetFile;
use crate::failure::{bad_input, note};
use crate::input::WorkloadArgs;

/// How many wrong lengths or costs are named.
const SHOWN: usize = 10;

/// Show how a dataset is read and what is in it, or write boards in the clean form
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench inspect boards.xlsx
  tilebench inspect homework.txt --goal first -o clean.txt
  tilebench inspect roads.csv --domain graph --goal Home --estimates h.csv")]
pub struct Args {
    /// A file, a folder, `-` for standard input, or a built-in dataset
    dataset: PathBuf,

    #[command(flatten)]
    file: DatasetFile,

    #[command(flatten)]
    input: WorkloadArgs,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    args.file.check(Some(&args.dataset))?;
    let workload = args.input.load(&args.dataset, registry)?;
    let dataset = (&*workload as &dyn Any).downcast_ref().map(|boards: &Boards| &boards.dataset);
    let (facts, warnings) = match dataset {
        Some(dataset) => boards::examine(dataset, registry)?,
        None if args.file.output.is_some() => return Err(bad_input("-o is for boards")),
        None => cases::examine(&workload, registry)?,
    };
    warnings.iter().take(SHOWN).for_each(|warning| note!("warning: {warning}"));
    let line = |(name, value): (&str, String)| {
        format!("{name:<12}{}\n", value.trim_end().replace('\n', "\n            "))
    };
    let summary: String = facts.into_iter().map(line).collect();
    match (&args.file.output, args.file.path()) {
        (Some(_), None) => note!("{}", summary.trim_end()),
        _ => io::stdout().write_all(summary.as_bytes())?,
    }
    if let Some(dataset) = dataset.filter(|_| args.file.output.is_some()) {
        args.file.write(dataset, &[])?;
    }
    Ok(ExitCode::SUCCESS)
}
