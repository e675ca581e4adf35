//! One line of a results file, for tiles.

use tilebench_puzzle::Board;
use tilebench_search::{Cost, Outcome};

use crate::record::TILES;
use crate::{Measures, Record, Status};

/// A [`Record`] of sliding tiles, in the twenty [`COLUMNS`](crate::COLUMNS). `None` is an empty
/// cell: it does not apply.
///
/// Text is held as the user wrote it. The `size` column is `board.size()`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The name of the board's dataset.
    pub dataset: String,
    /// The board's label in its file, or else its position from 1.
    pub instance: String,
    /// The start.
    pub board: Board,
    /// The goal.
    pub goal: Board,
    /// The solver's canonical name.
    pub solver: String,
    /// Which repeat this is, from 1.
    pub repeat: u32,
    /// How the search ended.
    pub status: Status,
    /// The number of moves in the path.
    pub length: Option<Cost>,
    /// The least length that the search proved. It equals `length` when that is optimal.
    pub lower_bound: Option<Cost>,
    /// The heuristic's value at the start.
    pub h0: Option<Cost>,
    /// Nodes whose successors the search began to make.
    pub expanded: Option<u64>,
    /// Nodes made, the start included.
    pub generated: Option<u64>,
    /// Bounded passes of an iterative search.
    pub iterations: Option<u64>,
    /// The most nodes waiting at once.
    pub peak_frontier: Option<u64>,
    /// The most nodes held at once.
    pub peak_stored: Option<u64>,
    /// The search's own peak memory, without shared tables.
    pub memory_bytes: Option<u64>,
    /// Elapsed time of the search alone.
    pub wall_seconds: Option<f64>,
    /// Processor time of the search alone.
    pub cpu_seconds: Option<f64>,
    /// The path, as the letters `u`, `d`, `l` and `r`.
    pub moves: String,
}

impl Row {
    /// Repeat 1 of a search with nothing measured yet, and so with the status `error`.
    pub fn new(dataset: &str, instance: &str, board: &Board, goal: &Board, solver: &str) -> Self {
        Self {
            dataset: dataset.to_owned(),
            instance: instance.to_owned(),
            board: board.clone(),
            goal: goal.clone(),
            solver: solver.to_owned(),
            repeat: 1,
            status: Status::Error,
            length: None,
            lower_bound: None,
            h0: None,
            expanded: None,
            generated: None,
            iterations: None,
            peak_frontier: None,
            peak_stored: None,
            memory_bytes: None,
            wall_seconds: None,
            cpu_seconds: None,
            moves: String::new(),
        }
    }

    /// Takes the status, the path and the counts from `outcome`. The times are left to the caller.
    pub fn record(&mut self, outcome: &Outcome) {
        self.status = Status::from(&outcome.ending);
        self.length = outcome.path().map(|path| path.len() as Cost);
        self.lower_bound = outcome.lower_bound;
        self.h0 = outcome.h0;
        let counters = (self.status != Status::Error).then_some(&outcome.counters);
        self.expanded = counters.map(|counters| counters.expanded);
        self.generated = counters.map(|counters| counters.generated);
        self.iterations = counters.and_then(|counters| counters.iterations);
        self.peak_frontier = counters.and_then(|counters| counters.peak_frontier);
        self.peak_stored = counters.and_then(|counters| counters.peak_stored);
        self.memory_bytes = counters.map(|counters| counters.memory_bytes);
        self.moves.clear();
        self.moves.extend(outcome.path().unwrap_or_default().iter().map(|step| step.letter()));
    }

    /// Takes all that a row has a place for from a record of the same boards.
    pub(crate) fn copy(&mut self, record: &Record) {
        self.dataset.clone_from(&record.dataset);
        self.instance.clone_from(&record.instance);
        self.solver.clone_from(&record.solver);
        self.repeat = record.repeat;
        let from = &record.measures;
        (self.status, self.length, self.lower_bound) = (from.status, from.length, from.lower_bound);
        self.h0 = from.h0.filter(|h0| h0.fract() == 0.0).map(|h0| h0 as Cost);
        (self.expanded, self.generated) = (from.expanded, from.generated);
        (self.iterations, self.memory_bytes) = (from.iterations, from.memory_bytes);
        (self.peak_frontier, self.peak_stored) = (from.peak_frontier, from.peak_stored);
        (self.wall_seconds, self.cpu_seconds) = (from.wall_seconds, from.cpu_seconds);
        self.moves.clone_from(&from.moves);
    }
}

impl From<&Row> for Record {
    fn from(row: &Row) -> Self {
        Self {
            dataset: row.dataset.clone(),
            instance: row.instance.clone(),
            domain: TILES.to_owned(),
            cost_model: String::new(),
            world: String::new(),
            size: row.board.size().to_string(),
            board: row.board.to_string(),
            goal: row.goal.to_string(),
            solver: row.solver.clone(),
            repeat: row.repeat,
            measures: Measures {
                status: row.status,
                length: row.length,
                lower_bound: row.lower_bound,
                cost: row.length.map(f64::from),
                cost_bound: row.lower_bound.map(f64::from),
                h0: row.h0.map(f64::from),
                expanded: row.expanded,
                generated: row.generated,
                iterations: row.iterations,
                peak_frontier: row.peak_frontier,
                peak_stored: row.peak_stored,
                memory_bytes: row.memory_bytes,
                wall_seconds: row.wall_seconds,
                cpu_seconds: row.cpu_seconds,
                moves: row.moves.clone(),
                ..Measures::default()
            },
        }
    }
}
