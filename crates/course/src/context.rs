//! What every teaching aid searches with.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use tilebench_core::{Control, Limits};
use tilebench_solvers::{Answer, Case, Prepared, Registry, Solver, TableStore};

use crate::Error;

/// Tables up to this size are built without the user having asked for them.
const LIGHT_TABLES: u64 = 8 << 20;
/// What a first attempt at a proof may generate. It needs no tables, and settles most course boards.
const QUICK_NODES: u64 = 5_000_000;

/// The solvers, their tables, and the limits on each of our own searches.
#[derive(Clone)]
pub struct Context<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) store: TableStore,
    pub(crate) limits: Limits,
    pub(crate) cancel: &'a AtomicBool,
}

impl<'a> Context<'a> {
    /// Setting `cancel` ends the work with [`Error::Cancelled`].
    pub fn new(
        registry: &'a Registry,
        store: TableStore,
        limits: Limits,
        cancel: &'a AtomicBool,
    ) -> Self {
        Self { registry, store, limits, cancel }
    }

    /// The limits, with at most this many nodes as well.
    pub(crate) fn control(&self, nodes: u64) -> Control<'a> {
        let mut control = Control::from(self.limits);
        control.limits.nodes = Some(nodes.min(self.limits.nodes.unwrap_or(u64::MAX)));
        control.cancel = Some(self.cancel);
        control
    }

    pub(crate) fn check_cancel(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn prepare(&self, solver: &str, case: &Case) -> Result<Prepared, Error> {
        Ok(self.registry.solver(solver)?.prepare_for(case, &self.store)?)
    }

    /// Whether `solver` suits `case` and needs no large tables for it.
    pub(crate) fn is_light(&self, solver: &Solver, case: &Case) -> bool {
        let bytes = solver.tables(case, &self.store).into_iter().map(|table| table.bytes);
        solver.for_case(case).is_ok() && bytes.sum::<u64>() <= LIGHT_TABLES
    }

    /// The solver of this name, if it [is light](Self::is_light).
    pub(crate) fn prepare_light(&self, solver: &str, case: &Case) -> Option<Prepared> {
        let solver = self.registry.solver(solver).ok()?;
        self.is_light(&solver, case).then(|| solver.prepare_for(case, &self.store).ok())?
    }
}

/// Finds the cheapest paths of cases that share their tables.
pub(crate) struct Prover<'a> {
    context: &'a Context<'a>,
    quick: Prepared,
    thorough: OnceLock<Option<Prepared>>,
}

impl<'a> Prover<'a> {
    pub fn new(context: &'a Context<'a>, case: &Case) -> Result<Self, Error> {
        let best = context.registry.best_for(case);
        let quick = match context.is_light(&best, case) {
            true => best.prepare_for(case, &context.store)?,
            false => context.prepare("idastar:linear-conflict", case)?,
        };
        Ok(Self { context, quick, thorough: OnceLock::new() })
    }

    pub fn serves(&self, case: &Case) -> bool {
        self.quick.serves(case)
    }

    /// An answer with its [least cost](Answer::least_cost), if a moment's search proves that.
    pub fn quickly(&self, case: &Case) -> Option<Answer> {
        self.prove(&self.quick, case, QUICK_NODES)
    }

    /// The same, if the best solver for the case proves it within the limits.
    pub fn thoroughly(&self, case: &Case) -> Option<Answer> {
        let Context { registry, store, .. } = self.context;
        self.quickly(case).or_else(|| {
            self.context.check_cancel().ok()?;
            let prepare = || registry.best_for(case).prepare_for(case, store).ok();
            self.prove(self.thorough.get_or_init(prepare).as_ref()?, case, u64::MAX)
        })
    }

    fn prove(&self, solver: &Prepared, case: &Case, nodes: u64) -> Option<Answer> {
        let answer = solver.answer(case, &self.context.control(nodes));
        answer.least_cost().map(|_| answer)
    }
}
