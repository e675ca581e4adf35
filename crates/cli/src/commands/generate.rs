//! `tilebench generate`: a seeded dataset.

use std::{cell::OnceCell, process::ExitCode};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilebench_core::Control;
use tilebench_dataset::{GenerateError, Generator, GoalSpec, Lengths, Method, Recipe};
use tilebench_puzzle::{Board, Goal, Size};
use tilebench_solvers::{DomainEntry, Registry, prover};

use crate::dataset_file::DatasetFile;
use crate::failure::{OrBadInput, bad_input, note};
use crate::input::{goal_board, parse_goal, warned};

/// Past this length, proofs on boards larger than 4x4 begin to take minutes.
const SLOW_LENGTH: u32 = 70;

/// Make a dataset of solvable boards: random, at exact lengths, or all of them; or of pancakes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench generate --count 50 --seed 7 -o boards.txt
  tilebench generate --length 2..30 --count 10 -o by-depth.csv
  tilebench generate --size 4x4 --length 40 --count 5 --goal first
  tilebench generate --domain pancake --size 20 -o stacks.txt")]
pub struct Args {
    /// tiles, pancake, or another domain that has a generator [default: tiles]
    #[arg(long)]
    domain: Option<String>,

    /// ROWSxCOLS of the boards [default: the goal's, else 3x3]; the number of pancakes
    #[arg(long)]
    size: Option<String>,

    /// The goal: last (1 2 … 0), first (0 1 2 …), snail, or a board [default: last]
    #[arg(long, value_parser = parse_goal, allow_hyphen_values = true)]
    goal: Option<GoalSpec>,

    /// How many boards; with --length, how many of each length
    #[arg(long, default_value_t = 100, value_name = "N")]
    count: usize,

    /// One seed gives one file, on every platform
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Exact optimal lengths: 20, 2..30 (both ends included) or 6,12,18
    #[arg(long, group = "method")]
    length: Option<Lengths>,

    /// Walk this many random moves from the goal; the optimal length may be less
    #[arg(long, group = "method", value_name = "MOVES")]
    walk: Option<u32>,

    /// Every solvable board, up to 10 cells
    #[arg(long, group = "method", conflicts_with_all = ["count", "seed"])]
    all: bool,

    #[command(flatten)]
    file: DatasetFile,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    if let Some(name) = args.domain.as_deref().filter(|name| !name.eq_ignore_ascii_case("tiles")) {
        return other_domain(&args, registry.domain(name).or_bad_input()?);
    }
    let size = args.size.as_deref().map(str::parse::<Size>).transpose().or_bad_input()?;
    let goal = goal_board(args.goal.as_ref(), size)?;
    args.file.check(None)?;
    let size = goal.size();
    let seeded = format!("--count {} --seed {}", args.count, args.seed);
    let (flags, method) = match (args.length, args.walk) {
        (Some(lengths), _) => (format!("--length {lengths} {seeded}"), Method::Lengths(lengths)),
        (_, Some(moves)) => (format!("--walk {moves} {seeded}"), Method::Walk(moves)),
        _ if args.all => ("--all".to_owned(), Method::All),
        _ => (seeded, Method::Uniform),
    };
    if let Method::Lengths(lengths) = &method
        && size.cells() > 12
        && lengths.to_vec().last() > Some(&SLOW_LENGTH)
    {
        note!(
            "warning: {size} lengths past {SLOW_LENGTH} can take hours to find and prove; --walk proves nothing and is instant"
        );
    }
    let command = match Goal::recognise(&goal) {
        Goal::Last => format!("tilebench generate --size {size} {flags}"),
        Goal::Board(board) => {
            format!("tilebench generate --size {size} --goal \"{board}\" {flags}")
        }
        named => format!("tilebench generate --size {size} --goal {named} {flags}"),
    };
    let cancel = crate::hosting::cancel_flag();
    let mut control = Control::default();
    control.cancel = Some(&cancel);
    let dataset = generator(goal, registry, control)
        .generate("generated", &Recipe::new(method, args.count, args.seed));
    let dataset = dataset.map_err(|error| match error {
        GenerateError::Unproven(_) => error.into(),
        _ => bad_input(error),
    })?;
    args.file.write(&warned(dataset), &[format!("made by: {command}")])?;
    Ok(ExitCode::SUCCESS)
}

fn other_domain(args: &Args, domain: &DomainEntry) -> anyhow::Result<ExitCode> {
    if args.goal.is_some() || args.length.is_some() || args.walk.is_some() || args.all {
        return Err(bad_input("--goal, --length, --walk and --all are for tiles"));
    }
    args.file.check(None)?;
    let text = domain.generate(args.size.as_deref(), args.count as u64, args.seed);
    let description = format!("{} of the domain {}", args.count, domain.name());
    args.file.write_text(&text.or_bad_input()?, &description)?;
    Ok(ExitCode::SUCCESS)
}

/// A generator that shows its progress, if it comes to prove lengths by search.
fn generator<'a>(goal: Board, registry: &'a Registry, control: Control<'a>) -> Generator<'a> {
    let prove = prover(goal.clone(), registry, crate::tables::store(), control);
    let bar = OnceCell::new();
    Generator::new(goal).with_prover(move |board| {
        bar.get_or_init(progress_bar).inc(1);
        prove(board)
    })
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("proving lengths: {pos} searches, {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
