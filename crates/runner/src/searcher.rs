//! One search: warmed up, timed and checked.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tilebench_core::{Control, Stop};
use tilebench_solvers::{Case, Prepared, Solver, Verdict};

use crate::plan::{Entrant, Plan};
use crate::program::Reply;
use crate::shared::Shared;
use crate::stopwatch::{Stopwatch, Times};
use crate::{Measures, ProgramSolver, Status, machine};
use tilebench_results::Job;

/// How long an unrecorded search may last: when a thread first takes up a solver, and when it comes
/// back to one.
const FIRST_WARMING: Duration = Duration::from_millis(3);
const REWARMING: Duration = Duration::from_micros(200);

/// A search that ended well.
pub(crate) struct TimedSearch {
    pub measures: Measures,
    /// What tells whether the machine was busy.
    pub times: Option<Times>,
    pub engine: Option<Engine>,
}

/// What did the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Own(&'static str),
    Program { startup_timed: bool },
}

/// One thread's means of searching.
pub(crate) struct Searcher<'a> {
    plan: &'a Plan<'a>,
    shared: &'a Shared,
    control: Control<'a>,
    stopwatch: Stopwatch,
    /// The dataset and solver of the last job, and all that there have been.
    last: Option<(usize, usize)>,
    warmed: HashSet<(usize, usize)>,
    /// What the last job searched with.
    ready: Option<&'a Prepared>,
}

impl<'a> Searcher<'a> {
    pub fn new(plan: &'a Plan<'a>, shared: &'a Shared, control: Control<'a>) -> Self {
        let stopwatch = Stopwatch::new();
        let warmed = HashSet::new();
        Self { plan, shared, control, stopwatch, last: None, warmed, ready: None }
    }

    /// The job's attempt, `None` if the run was cancelled, or the reason for its `error` row.
    pub fn search(&mut self, job: Job) -> Result<Option<TimedSearch>, String> {
        let case = self.plan.workload(job).case(job.board);
        let search = || match self.plan.entrant(job) {
            Entrant::Solver(solver) => self.solve(job, solver, &case),
            Entrant::Program(program) => self.ask(job, program, &case),
        };
        catch_unwind(AssertUnwindSafe(search)).unwrap_or_else(|panic| {
            // How a heuristic that cannot go on leaves a search.
            if matches!(panic.downcast_ref(), Some(Stop::Cancelled)) {
                return Ok(None);
            }
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref::<&str>().copied());
            Err(format!("it panicked: {}", message.unwrap_or("no message")))
        })
    }

    fn warmups(&self, job: Job) -> u32 {
        if job.repeat == 0 { self.plan.experiment.warmup } else { 0 }
    }

    fn solve(
        &mut self,
        job: Job,
        solver: &Solver,
        case: &Case,
    ) -> Result<Option<TimedSearch>, String> {
        let is_new = self.last.replace((job.dataset, job.solver)) != self.last;
        if is_new || !self.ready.is_some_and(|prepared| prepared.serves(case)) {
            self.ready = self.shared.find(case, solver);
        }
        let own;
        let prepared = match self.ready {
            Some(prepared) => prepared,
            None => {
                let prepared = solver.prepare_for(case, &self.plan.experiment.store);
                own = prepared.map_err(|error| error.to_string())?;
                &own
            }
        };
        if is_new {
            self.warm(job, prepared, case);
        }
        for _ in 0..self.warmups(job) {
            // A search that runs into a limit is as warm as it will get.
            if matches!(prepared.answer(case, &self.control).verdict, Verdict::Stopped(_)) {
                break;
            }
        }
        let mut times = None;
        let stopwatch = &mut self.stopwatch;
        let answer = prepared.answer_timed(case, &self.control, &mut |search| {
            times = Some(stopwatch.time(search).1);
        });
        if matches!(answer.verdict, Verdict::Stopped(Stop::Cancelled)) {
            let asked = self.control.cancel.is_some_and(|cancel| cancel.load(Relaxed));
            return if asked { Ok(None) } else { Err("it gave up unasked".to_owned()) };
        }
        let engine = (answer.counters.generated > 0).then_some(Engine::Own(answer.engine));
        let mut measures = Measures::new(answer, solver, case)?;
        measures.wall_seconds = Some(times.map_or(0.0, |times| times.wall.as_secs_f64()));
        measures.cpu_seconds = Some(times.map_or(0.0, |times| times.cpu.as_secs_f64()));
        Ok(Some(TimedSearch { measures, times, engine }))
    }

    /// Keeps a cold start out of the figures: the first use of a solver faults in its code and its
    /// heap, and after another solver it has to come back into the caches.
    ///
    /// A first board may be trivial, so the first warming takes two from further on as well.
    fn warm(&mut self, job: Job, prepared: &Prepared, case: &Case) {
        let workload = self.plan.workload(job);
        let is_first = self.warmed.insert((job.dataset, job.solver));
        let time = if is_first { FIRST_WARMING } else { REWARMING };
        let mut control = Control::from(self.control.limits);
        control.limits.time = Some(control.limits.time.map_or(time, |limit| limit.min(time)));
        control.cancel = self.control.cancel;
        let others = [workload.len() - 1, (workload.len() - 1) / 2].into_iter();
        let others = others.filter(|&at| is_first && at != job.board).map(|at| workload.case(at));
        let began = Instant::now();
        for other in others.filter(|other| other.shares_tables_with(case)).chain([case.clone()]) {
            // A fault on another board belongs in that board's row.
            let _ = catch_unwind(AssertUnwindSafe(|| prepared.answer(&other, &control)));
            // A solver that seldom looks at the clock is warm by now.
            if began.elapsed() > 10 * FIRST_WARMING {
                break;
            }
        }
    }

    fn ask(
        &mut self,
        job: Job,
        program: &ProgramSolver,
        case: &Case,
    ) -> Result<Option<TimedSearch>, String> {
        self.last = None;
        for _ in 0..self.warmups(job) {
            let reply = program.ask(case, &self.control)?;
            if reply.is_none_or(|reply| reply.measures.status != Status::Solved) {
                break;
            }
        }
        Ok(program.ask(case, &self.control)?.map(|Reply { measures, gave_time, times }| {
            // One that was stopped had no chance to give its time.
            let startup_timed = !gave_time && !measures.status.is_limit();
            // A program may wait by choice, so its waiting counts only on a crowded machine.
            let times = machine::is_crowded().then_some(times);
            TimedSearch { measures, times, engine: Some(Engine::Program { startup_timed }) }
        }))
    }
}
