//! Checks rows against each other, and against the costs that their datasets state.

use tilebench_files::words::format_cost;
use tilebench_files::words::printable;

use crate::error::Faults;
use crate::index::name_row;
use crate::{Error, Record, Status, Workload};
use tilebench_results::Job;

/// The share by which two sums of the same fractional costs may differ.
const ROUNDING: f64 = 1e-7;

/// Sees rows in the file's order, and so needs to remember only the current board.
#[derive(Default)]
pub(crate) struct Audit {
    board: Option<(usize, usize)>,
    cheapest: Claim,
    bound: Claim,
    disagreed: bool,
    compared: bool,
    errors: Faults,
    disagreements: Faults,
    misstated: Faults,
    /// Whether any row is of other than tiles at unit cost.
    has_costs: bool,
}

/// A cost, and the solver that vouches for it.
#[derive(Default)]
struct Claim {
    cost: Option<f64>,
    solver: String,
}

impl Claim {
    fn improve(&mut self, cost: Option<f64>, better: fn(&f64, &f64) -> bool, solver: &str) {
        if cost.is_some_and(|cost| self.cost.is_none_or(|old| better(&cost, &old))) {
            self.cost = cost;
            solver.clone_into(&mut self.solver);
        }
    }
}

impl Audit {
    pub fn see(&mut self, job: Job, row: &Record, workload: Option<&Workload>) {
        let board = (job.dataset, job.board);
        let measures = &row.measures;
        if self.board.replace(board) != Some(board) {
            self.cheapest.cost = None;
            self.bound.cost = None;
            self.disagreed = false;
            self.compared = false;
            self.has_costs |= row.needs_costs();
        }
        if measures.status == Status::Error {
            self.errors.add(|| name_row(row));
        }
        let proven = measures.proven_cost();
        self.cheapest.improve(measures.cost, f64::lt, &row.solver);
        self.bound.improve(proven.or(measures.cost_bound), f64::gt, &row.solver);
        if let (Some(cheapest), Some(bound)) = (self.cheapest.cost, self.bound.cost)
            && cheapest * (1.0 + ROUNDING) < bound
            && !std::mem::replace(&mut self.disagreed, true)
        {
            let claim = match self.has_costs {
                _ if bound.is_infinite() => "there is no path".to_owned(),
                true => format!("it costs {}", format_cost(bound)),
                false => format!("it takes {bound} moves"),
            };
            let doubter = &self.bound.solver;
            let finder = &self.cheapest.solver;
            self.disagreements.add(|| {
                let Record { instance, dataset, board, .. } = row;
                let found = format_cost(cheapest);
                format!(
                    "board {instance} of {dataset} ({board}): {doubter} says {claim}, but {finder} \
                     found {found}"
                )
            });
        }
        if let Some((cost, workload)) = proven.zip(workload)
            && !std::mem::replace(&mut self.compared, true)
            && let Some(warning) = workload.mismatch(job.board, cost)
        {
            self.misstated.add(|| printable(&warning).into_owned());
        }
    }

    fn noun(&self) -> &'static str {
        if self.has_costs { "cost" } else { "length" }
    }

    /// What to say about stated lengths and costs.
    pub fn warnings(&self) -> Vec<String> {
        let more = Some(self.misstated.unshown()).filter(|&more| more > 0);
        let more = more.map(|more| format!("the stated {} is wrong for {more} more", self.noun()));
        self.misstated.first.iter().cloned().chain(more).collect()
    }

    /// Fails if any row is an error or contradicts another. `reasons` explains the errors, if known.
    pub fn verdict(&self, reasons: &Faults) -> Result<(), Error> {
        let mut faults = Vec::new();
        if self.errors.count > 0 {
            let listed = if reasons.count > 0 { reasons } else { &self.errors };
            faults.push(format!("these searches failed, and have the status `error`:{listed}"));
        }
        if self.disagreements.count > 0 {
            let noun = self.noun();
            faults.push(format!("solvers disagree on the optimal {noun}:{}", self.disagreements));
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::Unsound(faults.join("\n"))) }
    }
}
