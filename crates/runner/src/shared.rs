//! The tables that searches share, made ready before any clock starts.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use tilebench_solvers::{Case, Prepared, Solver};

use crate::Error;
use crate::plan::{Entrant, Plan};
use tilebench_results::TableRecord;

/// How many goals are prepared before the run. A dataset may give every board a goal of its own,
/// and the rest are prepared as they come up, though still outside any search's time.
const SHARED_GOALS: usize = 32;

/// Each shared goal, with its solvers as the numbers of a dataset and of one of its solvers.
fn targets(plan: &Plan) -> Vec<(Case, Vec<(usize, usize)>)> {
    let mut targets: Vec<(Case, Vec<_>)> = Vec::new();
    for (dataset, workload) in plan.experiment.workloads().iter().enumerate() {
        for case in workload.samples() {
            let solvers = (0..plan.lineups[dataset].len()).map(|solver| (dataset, solver));
            match targets.iter().position(|(known, _)| known.shares_tables_with(&case)) {
                Some(at) => targets[at].1.extend(solvers),
                None if targets.len() < SHARED_GOALS => targets.push((case, solvers.collect())),
                None => {}
            }
        }
    }
    targets
}

fn solver<'a>(plan: &'a Plan, (dataset, solver): (usize, usize)) -> Option<&'a Solver> {
    if let Entrant::Solver(solver) = &plan.lineups[dataset][solver] { Some(solver) } else { None }
}

/// The distinct tables behind [`Shared::prepare`].
pub(crate) fn tables(plan: &Plan) -> Vec<TableRecord> {
    let mut seen = HashSet::new();
    let mut tables = Vec::new();
    for (case, solvers) in targets(plan) {
        let solvers = solvers.into_iter().filter_map(|place| solver(plan, place));
        let needed = solvers.flat_map(|solver| solver.tables(&case, &plan.experiment.store));
        tables.extend(needed.filter(|table| seen.insert(table.name.clone())).map(|table| {
            TableRecord { name: table.name, bytes: table.bytes, cached: table.cached }
        }));
    }
    tables
}

/// For each shared goal, its solvers, with their tables built and in memory.
pub(crate) struct Shared(Vec<(Case, HashMap<Key, Prepared>)>);

/// A solver's name, and whether it keeps to the generic code, as it may on one dataset only.
type Key = (String, bool);

fn key(solver: &Solver) -> Key {
    (solver.name().to_owned(), solver.is_on_simple_engine())
}

impl Shared {
    /// Prepares the solvers that `has_work`, given the numbers of a dataset and of its solver.
    pub fn prepare(plan: &Plan, has_work: impl Fn(usize, usize) -> bool) -> Result<Self, Error> {
        let mut shared = Vec::new();
        for (case, solvers) in targets(plan) {
            let mut ready = HashMap::new();
            let places = solvers.into_iter().filter(|&(dataset, solver)| has_work(dataset, solver));
            for solver in places.filter_map(|place| solver(plan, place)) {
                if let Entry::Vacant(place) = ready.entry(key(solver)) {
                    let prepared = solver.prepare_for(&case, &plan.experiment.store);
                    let prepared = prepared.map_err(|why| Error::Experiment(why.to_string()))?;
                    place.insert(prepared);
                }
            }
            shared.push((case, ready));
        }
        Ok(Self(shared))
    }

    /// The solver as it was prepared for a goal like this case's.
    pub fn find(&self, case: &Case, solver: &Solver) -> Option<&Prepared> {
        let (_, ready) = self.0.iter().find(|(target, _)| target.shares_tables_with(case))?;
        ready.get(&key(solver))
    }
}
