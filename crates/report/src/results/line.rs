//! The meaning of a row's cells.

use csv::ByteRecord;
use tilebench_files::FileError;
use tilebench_files::formula::unescape;
use tilebench_files::words::excerpt;
use tilebench_results::{Ends, Status, read_history};
use tilebench_solvers::Better;

use super::cell::{self, DecimalMark};
use super::sheet::Sheet;
use crate::Error;
use crate::metric::{Measure, Metric, SLOTS};
use crate::puzzles::Rules;

/// The columns that say which board a row is about.
pub const IDENTITY: [&str; 5] = ["dataset", "instance", "size", "board", "goal"];

/// Whether `run` may write a column of this name, other than for a counter.
pub fn is_ours(column: &str) -> bool {
    let all = tilebench_results::Columns {
        costs: true,
        world: true,
        definition: true,
        counters: vec![Metric::Necessary.column().to_owned()],
        history: true,
    };
    all.names().contains(&column)
}

/// Where a file keeps each column.
pub struct Columns {
    pub identity: [Option<usize>; IDENTITY.len()],
    solver: usize,
    repeat: Option<usize>,
    status: Option<usize>,
    lower_bound: Option<usize>,
    rules: [Option<usize>; 2],
    world: Option<usize>,
    definition: Option<usize>,
    cost_bound: Option<usize>,
    pub moves: Option<usize>,
    history: Option<usize>,
    /// The metrics' columns and then the counters', each with its name and whether it is whole.
    values: Vec<Option<(usize, String, bool)>>,
    decimal_mark: DecimalMark,
}

/// What was solved. What the file does not say is empty.
#[derive(Clone, Default)]
pub struct RowInstance {
    pub dataset: String,
    pub label: String,
    pub rules: Rules,
    pub ends: Ends,
    /// The hashes of its map or graph, as [`tilebench_results::world_of`] gives them.
    pub world: String,
}

impl RowInstance {
    /// Whether nothing shows that it is on another map or graph than `world`.
    pub fn may_be_in(&self, world: &str) -> bool {
        let is_shared = |hash| self.world.split(' ').any(|own| own == hash);
        self.world.is_empty() || world.is_empty() || world.split(' ').any(is_shared)
    }
}

/// By what, and with what result. Empty numbers are NaN.
pub struct RowResult<'a> {
    pub solver: &'a str,
    pub definition: &'a str,
    pub repeat: u16,
    pub status: Status,
    pub lower_bound: f64,
    pub cost_bound: f64,
    /// By metric, then counter.
    pub values: Vec<f64>,
    pub moves: &'a str,
    pub history: Vec<Better>,
}

impl RowResult<'_> {
    pub fn get(&self, metric: Metric) -> f64 {
        self.values[metric as usize]
    }

    pub fn has_path(&self) -> bool {
        self.status == Status::Solved || !self.get(Metric::Length).is_nan()
    }

    /// Makes it what a limit of `seconds` would have left, taking its work as spread evenly.
    pub fn stop_at(&mut self, seconds: f64) {
        let length = self.get(Metric::Length);
        let cost = self.get(Metric::Cost);
        let share = seconds / self.get(Metric::Time);
        let found = self.history.len();
        for (slot, value) in self.values.iter_mut().enumerate() {
            *value = match Metric::ALL.get(slot) {
                Some(Metric::H0) => *value,
                Some(Metric::Time | Metric::Cpu) => *value * share,
                _ => (*value * share).floor(),
            };
        }
        self.history.retain(|better| better.seconds <= seconds);
        self.status = Status::TimeLimit;
        let held = self.history.last().map_or(f64::NAN, |best| best.cost);
        self.values[Metric::Cost as usize] = held;
        self.values[Metric::Length as usize] = match self.history.len() {
            _ if length == cost => held,
            kept if kept == found && kept > 0 => length,
            // A history has the costs of the earlier paths, but not their lengths.
            _ => f64::NAN,
        };
    }

    /// Drops the work of finding a floor, which says nothing of any search.
    pub fn keep_only_the_floor(&mut self) {
        for &metric in Metric::ALL {
            let is_floor = metric == Metric::Necessary && self.status == Status::Solved;
            if Measure::Of(metric).is_effort() && !is_floor {
                self.values[metric as usize] = f64::NAN;
            }
        }
    }

    /// Leaves it no path.
    pub fn fail(&mut self, status: Status) {
        self.status = status;
        self.history.clear();
        self.values[Metric::Length as usize] = f64::NAN;
        self.values[Metric::Cost as usize] = f64::NAN;
    }
}

impl Columns {
    pub fn of(sheet: &Sheet, measures: &[Measure]) -> Result<Self, Error> {
        let fail = |reason: String| Error::from(FileError::new(&sheet.path, reason));
        let find = |name: &str| sheet.position(name);
        let twice = |name: &&String| sheet.header.iter().filter(|other| other == name).count() > 1;
        if let Some(name) = sheet.header.iter().filter(|name| is_ours(name)).find(twice) {
            return Err(fail(format!("two columns are named `{name}`; rename or remove one")));
        }
        let require = |name: &str, or: Option<&str>| {
            find(name).or_else(|| find(or?)).ok_or_else(|| {
                fail(format!(
                    "there is no `{name}` column. Results need at least `solver`, `instance` or \
                     `board`, and `status` or `length`; the header has {}",
                    excerpt(&sheet.header.join(", "), 300)
                ))
            })
        };
        let solver = require("solver", None)?;
        require("instance", Some("board"))?;
        require("status", Some("length"))?;
        let metrics = Metric::ALL.iter().map(|&metric| Measure::Of(metric));
        let counters = measures.iter().copied().filter(|m| matches!(m, Measure::Counter(..)));
        let column = |measure: Measure| {
            let position = find(&measure.column()).filter(|_| measure != Measure::SPEED)?;
            let fractional = matches!(measure, Measure::H0 | Measure::COST | Measure::Counter(..));
            Some((position, measure.column(), !fractional && !measure.is_timed()))
        };
        Ok(Self {
            identity: IDENTITY.map(find),
            solver,
            repeat: find("repeat"),
            status: find("status"),
            lower_bound: find("lower_bound"),
            rules: [find("domain"), find("cost_model")],
            world: find("world"),
            definition: find("definition"),
            cost_bound: find("cost_bound"),
            moves: find("moves"),
            history: find("history"),
            values: metrics.chain(counters).map(column).collect(),
            decimal_mark: sheet.decimal_mark,
        })
    }

    /// Whether the rows give their starts and goals.
    pub fn has_ends(&self) -> bool {
        self.identity[3..].iter().all(Option::is_some)
    }

    pub fn has_costs(&self) -> bool {
        self.values[Metric::Cost as usize].is_some() || self.rules.iter().any(Option::is_some)
    }

    /// Whether two rows name their board in the same words.
    pub fn same_instance(&self, one: &ByteRecord, other: &ByteRecord) -> bool {
        self.identity
            .iter()
            .chain(&self.rules)
            .chain([&self.world])
            .flatten()
            .all(|&column| one.get(column) == other.get(column))
    }

    pub fn instance(&self, record: &ByteRecord) -> Result<RowInstance, String> {
        let [dataset, instance, size, board, goal] =
            self.identity.map(|column| cell::text(get(record, column)));
        if instance.is_empty() && board.is_empty() {
            let column = if self.identity[1].is_some() { "instance" } else { "board" };
            return Err(format!("column `{column}` is empty, so the row names no board"));
        }
        let [domain, cost_model] = self.rules.map(|column| cell::text(get(record, column)));
        let rules = Rules::new(domain, cost_model);
        Ok(RowInstance {
            dataset: unescape(dataset).to_owned(),
            label: unescape(instance).to_owned(),
            ends: Ends::read(rules.domain_name(), size, board, goal)?,
            rules,
            world: cell::text(get(record, self.world)).to_owned(),
        })
    }

    pub fn outcome<'a>(&self, record: &'a ByteRecord) -> Result<RowResult<'a>, String> {
        let number = |name: &str, column: Option<usize>, whole: bool| {
            let cell = get(record, column);
            let number = self.decimal_mark.read(cell).filter(|n| !(whole && n.fract() > 0.0));
            let expected = if whole { "a whole number" } else { "a number" };
            number.ok_or_else(|| {
                bad(name, cell::text(cell), &format!("{expected} from 0 up, or empty"))
            })
        };
        let mut values = vec![f64::NAN; self.values.len()];
        for (value, column) in values.iter_mut().zip(&self.values) {
            if let Some((position, name, whole)) = column {
                *value = number(name, Some(*position), *whole)?;
            }
        }
        let solver = cell::text(get(record, Some(self.solver)));
        if solver.is_empty() {
            return Err("column `solver` is empty; name the solver in every row".into());
        }
        let status = match self.status.map(|column| get(record, Some(column))) {
            Some(cell) => {
                cell::status(cell).map_err(|one_of| bad("status", cell::text(cell), &one_of))?
            }
            None => Status::Solved,
        };
        // A search that failed may well stop writing early, but a solved one has its figures.
        let cut_off = self.values[..SLOTS].iter().flatten().find(|column| column.0 >= record.len());
        if let Some((_, column, _)) = cut_off.filter(|_| status == Status::Solved) {
            return Err(format!(
                "the row ends before column `{column}`; give it a cell, even an empty one"
            ));
        }
        let length = Metric::Length as usize;
        if status == Status::Solved && self.values[length].is_some() && values[length].is_nan() {
            return Err("column `length` is empty; give the length, or say in a `status` column \
                        why the board was not solved"
                .into());
        }
        let history = cell::text(get(record, self.history));
        let mut outcome = RowResult {
            solver,
            definition: cell::text(get(record, self.definition)),
            repeat: number("repeat", self.repeat, true)?.max(1.0) as u16,
            status,
            lower_bound: number("lower_bound", self.lower_bound, true)?,
            cost_bound: number("cost_bound", self.cost_bound, false)?,
            values,
            moves: unescape(cell::text(get(record, self.moves))),
            history: read_history(history)
                .ok_or_else(|| bad("history", history, "COST:EXPANDED:SECONDS, joined by `;`"))?,
        };
        // Other programs write a length of 0, or a bound, where they found no path.
        if status == Status::Error || (status != Status::Solved && outcome.history.is_empty()) {
            outcome.fail(status);
        }
        Ok(outcome)
    }
}

/// A spreadsheet may drop the empty cells at the end of a row.
fn get(record: &ByteRecord, column: Option<usize>) -> &[u8] {
    column.and_then(|column| record.get(column)).unwrap_or_default()
}

fn bad(column: &str, text: &str, expected: &str) -> String {
    format!("column `{column}` holds \"{}\"; it must be {expected}", excerpt(text, 60))
}
