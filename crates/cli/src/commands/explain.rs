//! `tilebench explain`

use std::io::{self, Write};
use std::{process::ExitCode, time::Duration};

use tilebench_course::Explanation;
use tilebench_solvers::Registry;

use crate::course::{blame, context};
use crate::failure::OrBadInput;
use crate::input::WorkloadArgs;
use crate::limits::LimitArgs;

/// Find out why a node count differs from ours, or from the book's
///
/// It runs the solver under each mixture of the usual conventions: what is counted, when the goal is
/// tested, the undo move, move order, ties, the blank counted, another goal.
#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |arg| arg.help("Stop trying conventions after this long [default: 30s]")),
    after_help = "Examples:
  tilebench explain 125340678 --goal first --solver bfs --count 10
  tilebench explain 724506831 --solver astar:manhattan
  tilebench explain boards.txt --count 10 --count 41 --count 399
  tilebench explain romania --start Arad --solver astar --count 6"
)]
pub struct Args {
    /// The board, as in 125340678 or "1 2 5 3 4 0 6 7 8", another domain's instance, or a file or
    /// built-in dataset of them
    #[arg(required = true, value_name = "BOARD")]
    board: Vec<String>,

    /// The solver, as in bfs or astar:misplaced:ties=fifo (see `tilebench list`)
    #[arg(long, default_value = "astar")]
    solver: String,

    /// The count to explain, or one for each instance of a file [default: lay the usual conventions
    /// side by side]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    count: Vec<u64>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    input: WorkloadArgs,
}

fn parse_count(text: &str) -> Result<u64, &'static str> {
    let count = text.replace([',', '_'], "").parse().ok();
    count.filter(|&count| count < 1 << 60).ok_or("write a whole number of nodes")
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    let solver = registry.solver(&args.solver).or_bad_input()?;
    let workload = args.input.find(&args.board.join(" "), registry)?;
    let context = context(registry, &args.limits, Duration::from_secs(30));
    let explanation = match (workload.len(), args.count.len()) {
        (1, 0 | 1) => {
            Explanation::new(&workload.case(0), &solver, args.count.first().copied(), &context)
        }
        _ => Explanation::of_dataset(&*workload, &solver, &args.count, &context),
    };
    write!(io::stdout(), "{}", explanation.map_err(blame)?)?;
    Ok(ExitCode::SUCCESS)
}
