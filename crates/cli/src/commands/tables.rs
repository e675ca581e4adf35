//! `tilebench tables`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use tilebench_dataset::GoalSpec;
use tilebench_files::units::format_bytes;
use tilebench_puzzle::Size;
use tilebench_solvers::{Case, CostModel, Registry, Solver, TableStore};

use crate::failure::{OrBadInput, bad_input};
use crate::input::{goal_board, parse_goal};
use crate::limits::ThreadArgs;
use crate::{note, tables};

/// List, build and remove cached pattern databases
///
/// Tables are built when a solver first needs them, so none of this is required. They are kept in
/// the platform's cache folder, or in TILEBENCH_CACHE.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench tables
  tilebench tables build pdb-5-5-5
  tilebench tables remove --all")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the cache folder and its tables (the default)
    #[command(after_help = "Examples:\n  tilebench tables list")]
    List,
    /// Build the tables of these heuristics or solvers
    #[command(after_help = "Examples:\n  tilebench tables build pdb --size 3x4")]
    Build {
        /// Heuristics such as pdb-7-8, or solvers such as nbs:pdb
        #[arg(required = true)]
        names: Vec<String>,
        #[command(flatten)]
        puzzle: Puzzle,
        #[command(flatten)]
        threads: ThreadArgs,
    },
    /// Remove tables from the cache
    #[command(after_help = "Examples:\n  tilebench tables remove --all")]
    Remove {
        /// Tables as they are listed, or the heuristics or solvers that use them
        #[arg(required_unless_present = "all")]
        names: Vec<String>,
        /// Remove every table
        #[arg(long, conflicts_with = "names")]
        all: bool,
        #[command(flatten)]
        puzzle: Puzzle,
    },
}

#[derive(clap::Args)]
struct Puzzle {
    /// The size of the boards [default: the goal's, else 4x4 or what the heuristic serves]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// The goal; all that have the blank in a corner share their tables [default: last]
    #[arg(long, value_parser = parse_goal, allow_hyphen_values = true)]
    goal: Option<GoalSpec>,
}

impl Puzzle {
    /// The solver that `name` means, and a case with its goal.
    fn resolve(&self, name: &str, registry: &Registry) -> anyhow::Result<(Solver, Case)> {
        let is_solver =
            registry.algorithms().iter().any(|entry| name.split(':').next() == Some(entry.name()));
        let solver = registry
            .solver(&format!("{}{name}", if is_solver { "" } else { "idastar:" }))
            .or_bad_input()?;
        let fitted = |size| {
            let goal = goal_board(self.goal.as_ref(), Some(size))?;
            let case = Case::tiles(&goal, &goal, CostModel::Unit);
            Ok((solver.for_case(&case).or_bad_input()?, case))
        };
        match self.size.or(self.goal.as_ref().and_then(GoalSpec::size)) {
            Some(size) => fitted(size),
            None => {
                let mut usual = [16, 25, 9].into_iter().filter_map(Size::square);
                usual.find_map(|size| fitted(size).ok()).map_or_else(|| fitted(Size::FIFTEEN), Ok)
            }
        }
    }
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    let store = tables::store();
    let folder = store.folder().context("this system has no cache folder: set TILEBENCH_CACHE")?;
    let cached = || store.cached().with_context(|| format!("cannot read {}", folder.display()));
    let mut out = io::stdout().lock();
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            let tables = cached()?;
            let total = format_bytes(tables.iter().map(|table| table.bytes).sum());
            writeln!(out, "{}: {} cached, {total}", folder.display(), tables.len())?;
            for table in tables {
                writeln!(out, "  {:34} {:>10}", table.name, format_bytes(table.bytes))?;
            }
        }
        Action::Build { names, puzzle, threads } => {
            let wanted = names.iter().map(|name| puzzle.resolve(name, registry));
            let wanted = wanted.collect::<anyhow::Result<Vec<_>>>()?;
            threads.start_pool()?;
            for (name, (solver, case)) in names.iter().zip(wanted) {
                let tables = solver.tables(&case, &store);
                if tables.is_empty() {
                    note!("note: {name} has no tables to cache");
                }
                solver.prepare_for(&case, &store)?;
                for table in tables {
                    let is_kept = cached()?.iter().any(|kept| kept.name == table.name);
                    ensure!(is_kept, "table {} was built but could not be kept", table.name);
                    writeln!(out, "ready: {} ({})", table.name, format_bytes(table.bytes))?;
                }
            }
        }
        Action::Remove { names, all, puzzle } => {
            let mut doomed: Vec<String> = cached()?.into_iter().map(|table| table.name).collect();
            if !all {
                doomed = named(&names, &doomed, &puzzle, registry, &store)?;
            }
            for name in doomed {
                store.remove(&name).with_context(|| format!("cannot remove {name}"))?;
                writeln!(out, "removed: {name}")?;
            }
            store.tidy().with_context(|| format!("cannot tidy {}", folder.display()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The cached tables that `names` mean.
fn named(
    names: &[String],
    cached: &[String],
    puzzle: &Puzzle,
    registry: &Registry,
    store: &TableStore,
) -> anyhow::Result<Vec<String>> {
    let mut meant = Vec::new();
    for name in names {
        if cached.contains(name) {
            meant.push(name.clone());
        } else if name.starts_with("pdb-v") {
            return Err(bad_input(format!(
                "no table {name} is cached; `tilebench tables` lists those that are"
            )));
        } else {
            let (solver, case) = puzzle.resolve(name, registry)?;
            meant.extend(solver.tables(&case, store).into_iter().map(|table| table.name));
        }
    }
    Ok(cached.iter().filter(|name| meant.contains(name)).cloned().collect())
}
