//! Tells which built-in heuristic or known mistake has the same values as a heuristic.

use tilebench_solvers::{Case, Prepared, Solver};

use super::survey::Survey;
use crate::Context;
use crate::mistakes::{MISTAKES, with_mistakes};
use crate::text::decimal;

/// States in one call of a heuristic.
pub const BATCH: usize = 4096;

/// A heuristic's values, to be set beside those of others.
pub struct Comparison<'a> {
    pub survey: &'a Survey,
    pub values: &'a [f64],
    pub context: &'a Context<'a>,
}

impl Comparison<'_> {
    /// The sign of `value` less `other`. Where costs are whole, `other` may be `value` rounded up.
    pub fn difference(&self, value: f64, other: f64) -> i8 {
        let tolerance = self.survey.tolerance;
        let is_rounded = self.survey.case().has_unit_costs() && value.ceil() == other;
        i8::from(value > other + tolerance) - i8::from(value < other - tolerance && !is_rounded)
    }

    /// Each value beside that of another heuristic, which is asked only as far as they are read.
    pub fn pairs<'p>(&'p self, other: &'p Prepared) -> impl Iterator<Item = (f64, f64)> + 'p {
        let batches = self.survey.space.states.chunks(BATCH);
        let theirs = batches.flat_map(|states| other.estimates(states).unwrap_or_default());
        self.values.iter().copied().zip(theirs)
    }

    fn equals(&self, other: &Prepared) -> bool {
        self.pairs(other).all(|(value, theirs)| self.difference(value, theirs) == 0)
    }

    /// A* with each `wanted` heuristic of the registry that suits `case` and is quick to make.
    pub fn built_in(&self, case: &Case, wanted: fn(&Solver) -> bool) -> Vec<(String, Prepared)> {
        let registry = self.context.registry;
        let mut found: Vec<(String, Prepared)> = Vec::new();
        for entry in registry.heuristics().iter().filter(|entry| !entry.is_batched()) {
            let name = entry.name().replace("-K", "-1");
            let astar = format!("astar:{name}");
            let is_new = found.iter().all(|(known, _)| *known != name);
            if is_new && registry.solver(&astar).is_ok_and(|solver| wanted(&solver)) {
                found.extend(self.context.prepare_light(&astar, case).map(|astar| (name, astar)));
            }
        }
        found
    }

    /// The built-in heuristic that has the same values.
    pub fn twin(&self) -> Option<String> {
        let mut all = self.built_in(self.survey.case(), |_| true).into_iter();
        all.find(|(_, other)| self.equals(other)).map(|(name, _)| name)
    }

    /// The known mistake that has the same values, and its cure.
    pub fn mistake(&self) -> Option<String> {
        let own = self.survey.case();
        if let Some((what, cure)) = self.mistake_towards(own) {
            return Some(format!("{what}. {cure}"));
        }
        own.other_goals().into_iter().find_map(|(goal, case)| {
            let (what, cure) = self.mistake_towards(&case)?;
            let check = format!("If that goal is meant, check with --goal {goal}.");
            Some(format!(
                "{what}, aimed at the goal `{goal}`. {}",
                format!("{cure} {check}").trim()
            ))
        })
    }

    /// What the heuristic is if it aims at the goal of `case`, and any cure.
    fn mistake_towards(&self, case: &Case) -> Option<(String, &'static str)> {
        let registry = &with_mistakes(self.context.registry);
        let context = Context { registry, ..self.context.clone() };
        for mistake in MISTAKES {
            let astar = context.prepare_light(&format!("astar:{}", mistake.name), case);
            if astar.is_some_and(|astar| self.equals(&astar)) {
                return Some((mistake.what.to_owned(), mistake.cure));
            }
        }
        // A table has no entry for a state that cannot reach its goal.
        for (name, other) in self.built_in(case, |solver| !solver.has_tables()) {
            if self.equals(&other) {
                return Some((name, ""));
            }
            if let Some(factor) = self.multiple_of(&other) {
                let cure = "A weight above 1 gives up shortest paths for speed.";
                return Some((format!("{} times {name}", decimal(factor)), cure));
            }
        }
        None
    }

    fn multiple_of(&self, other: &Prepared) -> Option<f64> {
        let (value, theirs) = self.pairs(other).find(|(_, theirs)| *theirs > 0.0)?;
        let factor = value / theirs;
        let fits = |(value, theirs): (f64, f64)| {
            (value - factor * theirs).abs() < 10.0 * self.survey.tolerance
        };
        (factor > 1.0 && self.pairs(other).all(fits)).then_some(factor)
    }
}
