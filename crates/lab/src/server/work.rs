//! What the page asks for: a problem's drawing, its searches, and boards to search on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use tilebench_core::Control;
use tilebench_dataset::{Generator, GoalSpec, Method, Recipe};
use tilebench_puzzle::{Board, Size};
use tilebench_solvers::{Case, CostModel, Registry, TableStore};

use super::catalog::NO_SEARCH;
use super::problem::{self, Fields};
use super::survey::{Edit, survey};
use super::wording::for_the_page;
use crate::page::Data;
use crate::{Error, Trace};

const MOST_STEPS: usize = 500_000;
const MOST_TIME: Duration = Duration::from_secs(30);
/// The lab as a whole keeps within 512 MiB. This much is for a search, its record and the reply so
/// far. The rest is for the program, its tables, and freed memory that the allocator keeps.
const MOST_MEMORY: u64 = 320 << 20;
/// Building a table cannot be stopped, so only quick ones are built.
const MOST_TABLES: u64 = 16 << 20;

/// Does one job at a time, so that the limits hold for the whole server.
pub struct Bench<'a> {
    registry: &'a Registry,
    /// The latest goal, and the tables for it.
    tables: Mutex<(String, TableStore)>,
}

fn control(cancel: &AtomicBool) -> Control<'_> {
    let mut control = Control::default();
    control.limits.time = Some(MOST_TIME);
    control.limits.memory = Some(MOST_MEMORY);
    control.cancel = Some(cancel);
    control
}

fn why(error: impl ToString) -> String {
    for_the_page(error)
}

impl<'a> Bench<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, tables: Mutex::new((String::new(), TableStore::in_memory())) }
    }

    fn turn(&self, cancel: &AtomicBool) -> Result<MutexGuard<'_, (String, TableStore)>, String> {
        let turn = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if cancel.load(Ordering::Relaxed) { Err(why(Error::Cancelled)) } else { Ok(turn) }
    }

    /// Reads a problem for the page to draw.
    pub fn read(&self, body: &[u8], cancel: &AtomicBool) -> Result<String, String> {
        #[derive(Deserialize)]
        struct Question {
            problem: Fields,
            edit: Edit,
        }

        let Question { problem, edit } = serde_json::from_slice(body).map_err(why)?;
        let _turn = self.turn(cancel)?;
        Ok(survey(self.registry, problem, edit).to_string())
    }

    /// Traces one or two solvers on a problem. A solver that cannot run does not stop the other.
    pub fn search(&self, body: &[u8], cancel: &AtomicBool) -> Result<String, String> {
        #[derive(Deserialize)]
        struct Question {
            problem: Fields,
            solvers: Vec<String>,
            steps: usize,
        }

        let Question { problem, solvers, steps } = serde_json::from_slice(body).map_err(why)?;
        if !(1..=2).contains(&solvers.len()) || !(1..=MOST_STEPS).contains(&steps) {
            return Err(format!("ask for one or two solvers, and up to {MOST_STEPS} steps"));
        }
        let mut tables = self.turn(cancel)?;
        let (case, _) = problem::read(self.registry, problem)?;
        let aim = format!("{} {}", case.size(), case.goal());
        if tables.0 != aim {
            *tables = (aim, TableStore::in_memory());
        }
        let mut reply = br#"{"traces":["#.to_vec();
        // Each trace is written and dropped before the next is made.
        for (lane, name) in solvers.iter().enumerate() {
            reply.extend((lane > 0).then_some(b','));
            let mut control = control(cancel);
            control.limits.memory = Some(MOST_MEMORY.saturating_sub(reply.len() as u64));
            let written = match self.trace(&case, name, steps, &tables.1, &control) {
                Ok(trace) => serde_json::to_writer(&mut reply, &Data::new(&trace, trace.cap())),
                Err(error) => serde_json::to_writer(&mut reply, &json!({"error": error})),
            };
            written.map_err(why)?;
        }
        reply.extend(b"]}");
        String::from_utf8(reply).map_err(why)
    }

    fn trace(
        &self,
        case: &Case,
        name: &str,
        steps: usize,
        store: &TableStore,
        control: &Control<'_>,
    ) -> Result<Trace, String> {
        let solver =
            self.registry.solver(name).and_then(|solver| solver.for_case(case)).map_err(why)?;
        if NO_SEARCH.contains(&solver.algorithm()) {
            return Err(why(Error::NoSearch(solver.name().to_owned())));
        }
        let bytes: u64 = solver.tables(case, store).iter().map(|table| table.bytes).sum();
        if bytes > MOST_TABLES {
            return Err(format!(
                "`{solver}` needs {} MiB of tables, and the lab builds up to {}: choose another \
                 heuristic, or use `tilebench trace`",
                bytes >> 20,
                MOST_TABLES >> 20
            ));
        }
        Trace::new(case, &solver, steps, store, control).map_err(why)
    }

    /// Makes a board at random, or one whose shortest path has a given length.
    pub fn board(&self, body: &[u8], cancel: &AtomicBool) -> Result<String, String> {
        #[derive(Deserialize)]
        struct Question {
            size: String,
            goal: String,
            length: Option<u32>,
            seed: u64,
        }
        let Question { size, goal, length, seed } = serde_json::from_slice(body).map_err(why)?;
        let size: Size = size.parse().map_err(why)?;
        let goal = goal.parse::<GoalSpec>().map_err(why)?.board(size).map_err(why)?;
        let case = |board: &Board| Case::tiles(board, &goal, CostModel::Unit);
        let method = match length {
            Some(length) => Method::Lengths(length.to_string().parse().map_err(why)?),
            None => Method::Uniform,
        };
        let _turn = self.turn(cancel)?;
        let prover = self.registry.solver("idastar:linear-conflict").map_err(why)?;
        let prover = prover.prepare_for(&case(&goal), &TableStore::in_memory()).map_err(why)?;
        let deadline = Instant::now() + MOST_TIME;
        let prove = |board: &Board| {
            let mut control = control(cancel);
            let left = deadline.saturating_duration_since(Instant::now());
            control.limits.time = Some(left);
            let is_wanted = !left.is_zero() && !cancel.load(Ordering::Relaxed);
            let length = is_wanted.then(|| prover.answer(&case(board), &control).length());
            let late =
                || format!("that takes over {} s, so ask for a shorter one", MOST_TIME.as_secs());
            length.flatten().ok_or_else(late)
        };
        let generator = Generator::new(goal.clone()).with_prover(prove);
        let boards = generator.generate("", &Recipe::new(method, 1, seed)).map_err(why)?;
        let board = boards.instances.first().ok_or("found no such board")?.board();
        let rows = board.tiles().chunks(board.size().cols());
        let rows =
            rows.map(|row| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
        let between = if board.size().rows() == board.size().cols() { " " } else { " / " };
        Ok(json!({"board": rows.collect::<Vec<_>>().join(between)}).to_string())
    }
}
