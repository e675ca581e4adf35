//! A solver that is ready to search.

use tilebench_core::Control;
use tilebench_heuristics::TableStore;

use crate::answer::Answer;
use crate::case::{Case, Shared};
use crate::error::Error;
use crate::solver::Solver;
use crate::step::Step;

/// A solver with its tables loaded. Threads can share it.
pub struct Prepared {
    pub(crate) solver: Solver,
    pub(crate) shared: Box<Shared>,
    /// The case that it was prepared for.
    target: Case,
}

/// How one search is to be made.
pub struct Request<'a, 'w> {
    pub(crate) control: &'a Control<'a>,
    /// Is given the search alone and calls it once, so a clock can be read just before and after.
    pub(crate) timer: &'a mut (dyn FnMut(&mut dyn FnMut()) + 'w),
    pub(crate) watcher: Option<&'a mut (dyn FnMut(Step) + 'w)>,
}

/// Has `around` do some work, and gives the result of that.
pub(crate) fn within<T>(around: impl FnOnce(&mut dyn FnMut()), work: impl FnOnce() -> T) -> T {
    let mut work = Some(work);
    let mut result = None;
    around(&mut || result = work.take().map(|work| work()));
    result.expect("the work is called once")
}

impl Solver {
    /// Builds or loads all that searches share, so that none of them pays for it. The result serves
    /// every case that [shares tables](crate::AnyInstance::shares_tables_with) with this one.
    pub fn prepare_for(&self, case: &Case, store: &TableStore) -> Result<Prepared, Error> {
        let solver = self.for_case(case)?;
        let shared = case.prepare(&solver, store).map_err(|why| solver.unfit(why))?;
        Ok(Prepared { solver, shared, target: case.clone() })
    }
}

impl Prepared {
    /// The solver as it was fitted to the case.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Whether it was prepared for a case with the same tables as this one.
    pub fn serves(&self, case: &Case) -> bool {
        case.shares_tables_with(&self.target)
    }

    /// Searches a case that it [serves](Self::serves), and replays the path.
    pub fn answer(&self, case: &Case, control: &Control<'_>) -> Answer {
        self.answer_timed(case, control, &mut |search| search())
    }

    /// The same, but `timer` is given the search alone, without its set-up and its replay. It must
    /// call that once.
    pub fn answer_timed(
        &self,
        case: &Case,
        control: &Control<'_>,
        timer: &mut dyn FnMut(&mut dyn FnMut()),
    ) -> Answer {
        self.search(case, Request { control, timer, watcher: None })
    }

    /// The same search with the same counts, in the generic loop, telling `watcher` each step.
    pub fn watch(
        &self,
        case: &Case,
        control: &Control<'_>,
        watcher: &mut dyn FnMut(Step),
    ) -> Answer {
        self.search(
            case,
            Request { control, timer: &mut |search| search(), watcher: Some(watcher) },
        )
    }

    /// Its heuristic's value at the start of each case. They must all have one world and one goal.
    pub fn estimates(&self, cases: &[Case]) -> Result<Vec<f64>, Error> {
        let Some(first) = cases.first() else { return Ok(Vec::new()) };
        first.estimates(self, cases).map_err(|why| self.solver.unfit(why))
    }

    fn search(&self, case: &Case, request: Request<'_, '_>) -> Answer {
        if !self.serves(case) {
            return Answer::wrong("the solver was prepared for another domain, goal or cost model");
        }
        match self.solver.heuristic.as_ref().and_then(|chosen| chosen.entry.around) {
            Some(around) => within(around, || case.search(self, request)),
            None => case.search(self, request),
        }
    }
}
