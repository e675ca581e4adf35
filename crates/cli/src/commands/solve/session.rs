//! One instance after another, with what stays the same between them.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tilebench_core::Control;
use tilebench_files::units::format_bytes;
use tilebench_runner::{Measures, Status, Workload};
use tilebench_solvers::{Case, Prepared, Quality, Registry, Solver};

use super::answer;
use super::progress::{PATIENCE, Reporter};
use crate::failure::OrBadInput;
use crate::{note, tables};

pub struct Session<'a> {
    pub registry: &'a Registry,
    pub named: Option<Solver>,
    pub control: Control<'a>,
    pub best_effort: bool,
    pub simple_engine: bool,
    pub stats: bool,
    pub show: bool,
    /// The solvers for the last few goals, newest last.
    pub ready: Vec<(Case, Prepared)>,
    /// The kinds of advice that have been given. Each is given once.
    pub said: Mutex<HashSet<&'static str>>,
}

impl Session<'_> {
    pub fn answer_all(&mut self, workload: &Workload) -> anyhow::Result<()> {
        for at in 0..workload.len() {
            let proven = self.answer(&workload.case(at))?;
            let warning = proven.and_then(|cost| workload.mismatch(at, cost));
            warning.inspect(|warning| note!("warning: {warning}"));
        }
        Ok(())
    }

    /// Returns the least cost, if it was proved.
    fn answer(&mut self, case: &Case) -> anyhow::Result<Option<f64>> {
        let mut out = io::stdout().lock();
        if case.is_solvable() == Some(false) {
            writeln!(out, "unsolvable")?;
            return Ok(Some(f64::INFINITY));
        }
        let (found, solver, time) = self.find(case)?;
        answer::write_line(&found, &mut out)?;
        if self.stats {
            answer::write_stats(&found, case, &solver, time, &mut out)?;
        }
        if self.show && found.length.is_some() {
            answer::write_steps(case, &found.moves, &mut out)?;
        }
        if self.best_effort || found.status.is_limit() {
            answer::quality(&found, case).inspect(|quality| note!("found {quality}"));
        }
        if found.status.is_limit() && found.length.is_none() && self.is_exact(case, &solver) {
            self.say_once("limit", || {
                format!(
                    "note: {}. Instead, {}",
                    ran_out(&found, case),
                    self.alternatives(case, &solver)
                )
            });
        }
        if found.length.is_some() && is_misled(&solver, case) {
            note!(
                "warning: this path may not be the cheapest, since `{}` may overestimate here; \
                 --solver {} finds one that is",
                solver.heuristic().unwrap_or_default(),
                self.registry.best_for(case)
            );
        }
        Ok(found.proven_cost())
    }

    /// Searches with the solver that suits, which it also returns.
    pub fn find(&mut self, case: &Case) -> anyhow::Result<(Measures, Solver, Duration)> {
        let suits = |(known, prepared): &(Case, Prepared)| {
            prepared.serves(case) && known.size() == case.size()
        };
        let known = self.ready.iter().position(suits).map(|at| self.ready.remove(at).1);
        let solver =
            known.as_ref().map_or_else(|| self.choose(case), |it| Ok(it.solver().clone()))?;
        let caution = solver.caution(case).filter(|_| !self.best_effort);
        caution.as_ref().inspect(|caution| note!("note: {caution}"));
        let prepared = match known {
            Some(prepared) => prepared,
            None => solver.prepare_for(case, &tables::store()).or_bad_input()?,
        };

        let advise = || {
            self.say_once("slow", || {
                format!("note: this may take long. {}", self.alternatives(case, &solver))
            });
        };
        let patience = if caution.is_some() { Duration::ZERO } else { PATIENCE };
        let reporter = Reporter::new(case, patience, &advise);
        let show = |progress| reporter.show(progress);
        let mut control = self.control;
        control.on_progress = self.is_exact(case, &solver).then_some(&show);
        let began = Instant::now();
        let answer = prepared.answer(case, &control);
        let time = began.elapsed();
        let found = Measures::new(answer, &solver, case)
            .map_err(|why| anyhow::anyhow!("{solver} failed: {why}"))?;

        self.ready.drain(..self.ready.len().saturating_sub(3));
        self.ready.push((case.clone(), prepared));
        Ok((found, solver, time))
    }

    fn choose(&self, case: &Case) -> anyhow::Result<Solver> {
        let solver = match &self.named {
            Some(solver) => solver.clone(),
            None if self.best_effort => self.registry.best_effort(case),
            None => self.registry.best_for(case),
        };
        let solver = solver.for_case(case).or_bad_input()?;
        Ok(if self.simple_engine { solver.on_simple_engine() } else { solver })
    }

    fn is_exact(&self, case: &Case, solver: &Solver) -> bool {
        !self.best_effort && solver.is_optimal_for(case)
    }

    fn say_once(&self, kind: &'static str, text: impl FnOnce() -> String) {
        if self.said.lock().is_ok_and(|mut said| said.insert(kind)) {
            note!("{}", text());
        }
    }

    /// What would serve where an exact search does not.
    fn alternatives(&self, case: &Case, solver: &Solver) -> String {
        let effort = "--best-effort gives the best path that it finds in --time-limit";
        let better = self.registry.strongest_for(case);
        if better.name() == solver.name() {
            return effort.to_owned();
        }
        let tables = better.tables(case, &tables::store());
        let cost = match tables.iter().filter(|table| !table.cached).map(|table| table.bytes).sum()
        {
            0 => String::new(),
            bytes => format!(", once it has built {} of tables", format_bytes(bytes)),
        };
        format!("--solver {better} gets further{cost}; {effort}")
    }
}

/// Whether the solver would be optimal, but for a heuristic that may overestimate.
fn is_misled(solver: &Solver, case: &Case) -> bool {
    let quality = solver.for_case(case).map(|solver| solver.quality());
    quality == Ok(Quality::Unknown) && solver.is_optimal_if_admissible()
}

fn ran_out(found: &Measures, case: &Case) -> String {
    let what = match found.status {
        Status::MemoryLimit => "memory",
        Status::NodeLimit => "nodes",
        _ => "time",
    };
    let proved = found.cost_bound.map(|bound| answer::amount(bound, case));
    let proved = proved.map(|bound| format!(", having proved at least {bound}"));
    format!("the search ran out of {what}{}", proved.unwrap_or_default())
}
