//! Runs a solver on one case under many conventions.

use std::time::Instant;

use rayon::prelude::*;
use tilebench_core::{Control, Counters};
use tilebench_solvers::{Answer, Case};

use super::convention::{Convention, Conventions};
use crate::{Context, Error};

/// A search under one convention.
pub struct Trial {
    pub convention: Convention,
    /// `None` if no time was left for it.
    pub answer: Option<Answer>,
}

impl Trial {
    /// The length of its path and its counts, if it found one.
    pub fn solved(&self) -> Option<(u32, Counters)> {
        self.answer.as_ref().and_then(|answer| Some((answer.length()?, answer.counters)))
    }

    /// Whether it ended, or went on long enough that none of its counts can be `count` or less.
    pub fn settles(&self, count: u64) -> bool {
        let has_passed = |answer: &Answer| answer.counters.expanded > count;
        self.solved().is_some() || self.answer.as_ref().is_some_and(has_passed)
    }
}

/// One case, and the time that all its trials share.
pub struct Trials<'a> {
    case: Case,
    other_goals: Vec<(String, Case)>,
    conventions: &'a Conventions<'a>,
    context: &'a Context<'a>,
    started: Instant,
}

impl<'a> Trials<'a> {
    pub fn new(
        case: &Case,
        conventions: &'a Conventions<'a>,
        context: &'a Context<'a>,
        started: Instant,
    ) -> Result<Self, Error> {
        let mut other_goals = case.other_goals();
        other_goals.retain(|(_, other)| context.is_light(conventions.base, other));
        // Tables are built on the thread pool, so each goal's must exist before the pool is busy.
        for (_, other) in &other_goals {
            conventions.base.prepare_for(other, &context.store)?;
        }
        Ok(Self { case: case.clone(), other_goals, conventions, context, started })
    }

    /// The limits for one search, which may take a quarter of the time that is left.
    pub fn control(&self, nodes: u64) -> Control<'_> {
        let mut control = self.context.control(nodes);
        let left = control.limits.time.map(|time| time.saturating_sub(self.started.elapsed()));
        control.limits.time = left.map(|left| left / 4);
        control.exact_peaks = true;
        control
    }

    /// Runs the conventions in parallel, in order, so that time runs out on the least likely. A
    /// search may stop once it has expanded more than `count` nodes.
    pub fn run(&self, conventions: Vec<Convention>, count: u64) -> Vec<Trial> {
        // A node on a map has up to eight successors.
        let branching = self.case.successors().len().max(8) as u64;
        let nodes = count.saturating_add(2).saturating_mul(branching);
        let run = |(place, convention): (usize, Convention)| {
            let (solver, goal) = self.conventions.apply(&convention)?;
            let case = match goal {
                Some(goal) => &self.other_goals.iter().find(|(name, _)| name == goal)?.1,
                None => &self.case,
            };
            (case.is_solvable() != Some(false)).then_some(())?;
            let control = self.control(nodes);
            let answer = match control.limits.time {
                Some(time) if time.as_millis() < 20 => None,
                _ => {
                    Some(solver.prepare_for(case, &self.context.store).ok()?.answer(case, &control))
                }
            };
            Some((place, Trial { convention, answer }))
        };
        let mut trials: Vec<_> =
            conventions.into_iter().enumerate().par_bridge().filter_map(run).collect();
        trials.sort_by_key(|(place, _)| *place);
        trials.into_iter().map(|(_, trial)| trial).collect()
    }
}
