//! `tilebench trace`

use std::path::{Path, PathBuf};
use std::{process::ExitCode, time::Duration};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilebench_core::Control;
use tilebench_files::words::printable;
use tilebench_lab::{Format, Trace};
use tilebench_runner::{Workload, default_threads};
use tilebench_solvers::{Case, Registry};

use crate::failure::{OrBadInput, bad_input, note};
use crate::input::WorkloadArgs;
use crate::limits::LimitArgs;
use crate::outputs;

/// Show a search step by step, as text, CSV, Graphviz, a page to play or an exam's answer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench trace 413726058 --solver astar:manhattan
  tilebench trace 724506831 --solver idastar -o trace.html
  tilebench trace romania --start Arad --format dot | dot -Tsvg > tree.svg
  tilebench trace romania --start Arad --solver ucs:ties=name --format table
  tilebench trace maze --instance 20 -o maze.html")]
pub struct Args {
    /// The board, as in 125340678 or "1 2 5 3 4 0 6 7 8", another domain's instance, or a file or
    /// built-in dataset that holds one
    #[arg(required = true, value_name = "BOARD")]
    board: Vec<String>,

    /// The label of the one to trace, if there are several
    #[arg(long, value_name = "LABEL")]
    instance: Option<String>,

    /// The solver, as in bfs or astar:misplaced:ties=fifo (see `tilebench list`)
    #[arg(long, default_value = "astar")]
    solver: String,

    /// Stop after this many steps. Generating a node is a step, and so is expanding one
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_steps: u32,

    /// What to write [default: by the output's extension, else text]
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace a CSV, LaTeX or text file that exists. A page or a graph is always replaced
    #[arg(long)]
    overwrite: bool,

    #[command(flatten)]
    input: WorkloadArgs,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = [
        PossibleValue::new("text").alias("txt"),
        PossibleValue::new("csv"),
        PossibleValue::new("dot").aliases(["gv", "graphviz"]),
        PossibleValue::new("html").alias("htm"),
        PossibleValue::new("order")
            .help("the nodes on one line as they are expanded, the goal last"),
        PossibleValue::new("table").help("each node that is taken, with the frontier afterwards"),
        PossibleValue::new("latex").alias("tex").help("that table in LaTeX"),
    ];
    let format = |name: String| match &*name {
        "order" => Some(Format::Order),
        "table" => Some(Format::Table),
        _ => Format::of_path(&Path::new("trace").with_extension(name)),
    };
    PossibleValuesParser::new(names).try_map(move |name| format(name).ok_or("not a format"))
}

/// The only instance, or the one with this label.
fn choose(workload: &Workload, label: Option<&str>) -> anyhow::Result<Case> {
    let count = workload.len();
    let found = match label {
        Some(label) => (0..count).find(|&at| workload.label(at) == label),
        None => (count == 1).then_some(0),
    };
    found.map(|at| workload.case(at)).ok_or_else(|| {
        let noun = workload.case(0).instance_noun();
        let fault = match label {
            Some(label) => format!("there is no instance `{label}`"),
            None => format!("that is {count} {noun}s: give one"),
        };
        let first = (count > 0).then(|| format!(", as in --instance {}", workload.label(0)));
        bad_input(printable(&(fault + &first.unwrap_or_default())).into_owned())
    })
}

pub fn run(mut args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    args.output.take_if(|path| path.as_os_str() == "-");
    let named = args.output.as_deref().map_or(Some(Format::Text), Format::of_path);
    let format = args.format.or(named).ok_or_else(|| {
        bad_input("end the output's name in .txt, .csv, .dot, .html or .tex, or give --format")
    })?;
    let text = args.board.join(" ");
    if let Some(path) = &args.output {
        // A file with such an extension holds nobody's results or boards.
        let is_picture = matches!(named, Some(Format::Dot | Format::Html));
        let inputs = [Path::new(&text)].into_iter().chain(args.input.files());
        outputs::check(path, args.overwrite || is_picture, inputs)?;
    }
    let solver = registry.solver(&args.solver).or_bad_input()?;
    let case = choose(&args.input.find(&text, registry)?, args.instance.as_deref())?;
    let cancel = crate::hosting::cancel_flag();
    let mut control = Control::from(LimitArgs::default().limits(default_threads()));
    control.cancel = Some(&cancel);
    control.limits.time = Some(Duration::from_secs(60));
    let steps = args.max_steps as usize;
    let store = crate::tables::store();
    let trace = Trace::new(&case, &solver, steps, &store, &control).or_bad_input()?;

    outputs::send(args.output.as_deref(), "", |out| trace.write(format, out))?;
    let is_told = matches!(format, Format::Text | Format::Table) && args.output.is_none();
    if let Some(notice) = trace.notice().filter(|_| !is_told) {
        note!("note: {notice}");
    } else if format == Format::Order && trace.path().is_none() {
        note!("note: {}", trace.ending());
    }
    Ok(ExitCode::SUCCESS)
}
