//! What a search gave in any domain, once its path has been replayed.

use std::time::Duration;

use tilebench_core::{Counter, Counters, Domain, Measured, PathCost, Stop};
use tilebench_puzzle::Move;
use tilebench_search::{Ending, Outcome};

/// The name of the generic code among the engines.
pub(crate) const SIMPLE: &str = "simple";

/// How a search ended, and what it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// Why it ended.
    pub verdict: Verdict,
    /// The best path. An anytime search may have one though it was stopped.
    pub solution: Option<Solution>,
    /// The least cost that was proved. It is the path's own if that is known to be optimal, and
    /// `None` if the heuristic allows no proof.
    pub bound: Option<f64>,
    /// The heuristic's value at the start, for a search that has one.
    pub h0: Option<f64>,
    /// The work done.
    pub counters: Counters,
    /// The solver's own [`counters`](crate::Solver::counters), in their order.
    pub counted: Vec<u64>,
    /// Each path of an anytime search, the best last.
    pub history: Vec<Better>,
    /// The code that ran: `simple` for the generic loop, or else an accelerator's name.
    pub engine: &'static str,
}

/// Why a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found a path, and had no more to do.
    Solved,
    /// There is no path.
    Unsolvable,
    /// It was cut short.
    Stopped(Stop),
    /// What it said is false, for this reason.
    Wrong(String),
}

/// A path that has been replayed to the goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Letters for tiles, and in other domains words with spaces between.
    pub moves: String,
    /// The number of moves.
    pub length: u32,
    /// What they cost.
    pub cost: f64,
}

/// One path of an anytime search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Better {
    /// Its cost.
    pub cost: f64,
    /// The nodes expanded by then.
    pub expanded: u64,
    /// The time taken by then.
    pub seconds: f64,
}

/// What the registry knows of a solver on one case. Searches take their heuristic on trust.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub shows_h0: bool,
    pub proves_bounds: bool,
    pub is_optimal: bool,
    /// Whether its own bound must come to its path's cost.
    pub proves_its_cost: bool,
    /// Whether a path that is cheaper than its bound is an error.
    pub is_held_to_its_bound: bool,
    pub counters: Vec<Counter>,
}

/// A search's own account of itself, with costs in the user's units.
pub(crate) struct Account<A> {
    pub found: Result<Option<Vec<A>>, Stop>,
    /// Each path handed in, the most that it should cost, the nodes expanded and the time.
    pub improvements: Vec<(Vec<A>, f64, u64, Duration)>,
    pub bound: Option<f64>,
    pub h0: Option<f64>,
    pub counters: Counters,
    pub counted: Vec<(&'static str, u64)>,
    pub engine: &'static str,
    /// The domain's [`unit`](Domain::unit), which sets how finely costs are told apart.
    pub unit: f64,
}

impl<A> Account<A> {
    /// An ending without a search.
    pub fn at_once(found: Result<Option<Vec<A>>, Stop>) -> Self {
        let (improvements, counters, counted) = Default::default();
        let (bound, h0) = (None, None);
        Self { found, improvements, bound, h0, counters, counted, engine: SIMPLE, unit: 1.0 }
    }

    pub fn of<D: Domain>(
        domain: &D,
        measured: Measured<D>,
        convert: impl Fn(D::Action) -> A,
    ) -> Self {
        let path = |actions: Vec<D::Action>| actions.into_iter().map(&convert).collect();
        let number = |cost: D::Cost| cost.to_f64() * domain.unit();
        let improvements = measured.improvements.into_iter();
        Self {
            improvements: improvements
                .map(|better| {
                    (path(better.path), number(better.cost), better.expanded, better.elapsed)
                })
                .collect(),
            bound: (!matches!(measured.found, Ok(None))).then(|| number(measured.bound)),
            found: measured.found.map(|found| found.map(path)),
            h0: measured.h0.map(number),
            counters: measured.counters,
            counted: measured.counted,
            unit: domain.unit(),
            engine: SIMPLE,
        }
    }

    /// Takes no search's word for a path, for its cost, or for there being none.
    pub fn checked(
        self,
        claims: &Claims,
        is_solvable: impl FnOnce() -> Option<bool>,
        replay: &dyn Fn(&[A]) -> Result<Solution, String>,
    ) -> Answer {
        let counted =
            |counter: &Counter| self.counted.iter().find(|(name, _)| *name == counter.name);
        let mut answer = Answer {
            verdict: Verdict::Solved,
            solution: None,
            bound: self.bound.filter(|_| claims.proves_bounds),
            h0: self.h0.filter(|_| claims.shows_h0),
            counters: self.counters,
            counted: claims
                .counters
                .iter()
                .map(|one| counted(one).map_or(0, |found| found.1))
                .collect(),
            history: Vec::new(),
            engine: self.engine,
        };
        let replayed = self.improvements.iter().try_for_each(|(path, most, expanded, elapsed)| {
            let solution = replay(path)?;
            if exceeds(solution.cost, *most, self.unit) {
                return Err(format!("a path that it priced at {most} costs {}", solution.cost));
            }
            let better =
                Better { cost: solution.cost, expanded: *expanded, seconds: elapsed.as_secs_f64() };
            answer.history.extend(answer.solution.offer(solution).then_some(better));
            Ok(())
        });
        let verdict = replayed.and_then(|()| match &self.found {
            Ok(Some(path)) => replay(path)
                .map(|solution| answer.solution.offer(solution))
                .map(|_| Verdict::Solved),
            Ok(None) if is_solvable() == Some(true) => Err("it missed every path".to_owned()),
            Ok(None) => Ok(Verdict::Unsolvable),
            Err(stop) => Ok(Verdict::Stopped(*stop)),
        });
        match verdict.and_then(|verdict| answer.settle(verdict, claims, self.unit)) {
            Ok(()) => answer,
            Err(why) => {
                Answer { verdict: Verdict::Wrong(why), solution: None, bound: None, ..answer }
            }
        }
    }
}

impl Answer {
    /// The answer of a search that could not be made.
    pub(crate) fn wrong(why: String) -> Self {
        let (solution, bound, h0, counters, counted, history) = Default::default();
        let verdict = Verdict::Wrong(why);
        Self { verdict, solution, bound, h0, counters, counted, history, engine: SIMPLE }
    }

    /// Holds the path's cost against the bound.
    fn settle(&mut self, verdict: Verdict, claims: &Claims, unit: f64) -> Result<(), String> {
        let exceeds = |cost, other| exceeds(cost, other, unit);
        self.verdict = verdict;
        let Some(Solution { cost, .. }) = self.solution else { return Ok(()) };
        let is_optimal = claims.is_optimal && self.verdict == Verdict::Solved;
        match self.bound {
            Some(bound) if claims.is_held_to_its_bound && exceeds(bound, cost) => {
                return Err(format!(
                    "its path costs {cost}, though it proved that none costs under {bound}"
                ));
            }
            Some(bound) if is_optimal && claims.proves_its_cost && exceeds(cost, bound) => {
                return Err(format!(
                    "its path costs {cost}, though it found the least cost to be {bound}"
                ));
            }
            Some(bound) if !exceeds(cost, bound) && !exceeds(bound, cost) => {
                self.bound = Some(cost)
            }
            _ => {}
        }
        if is_optimal {
            self.bound = Some(cost);
        }
        Ok(())
    }
}

trait Best {
    /// Keeps `solution` if it is the best so far, and says whether it is.
    fn offer(&mut self, solution: Solution) -> bool;
}

impl Best for Option<Solution> {
    fn offer(&mut self, solution: Solution) -> bool {
        let is_better = self.as_ref().is_none_or(|best| solution.cost < best.cost);
        if is_better {
            *self = Some(solution);
        }
        is_better
    }
}

/// By more than the rounding of a few ticks.
fn exceeds(cost: f64, other: f64, unit: f64) -> bool {
    cost - other > 1e-9 * unit + 1e-14 * other
}

impl Account<Move> {
    pub fn of_outcome(outcome: Outcome, engine: &'static str) -> Self {
        let found = match outcome.ending {
            Ending::Solved(path) => Ok(Some(path)),
            Ending::Unsolvable => Ok(None),
            Ending::Stopped(stop) => Err(stop),
        };
        let (bound, h0) = (outcome.lower_bound.map(f64::from), outcome.h0.map(f64::from));
        Self { bound, h0, counters: outcome.counters, engine, ..Self::at_once(found) }
    }

    /// The account of unit-cost tiles, which is not replayed.
    pub fn into_outcome(self, claims: &Claims) -> Outcome {
        let mut outcome = Outcome::new(match self.found {
            Ok(path) => path.map_or(Ending::Unsolvable, Ending::Solved),
            Err(stop) => Ending::Stopped(stop),
        });
        let length = outcome.path().filter(|_| claims.is_optimal).map(|path| path.len() as u32);
        let bound = self.bound.filter(|_| claims.proves_bounds).map(|bound| bound as u32);
        outcome.lower_bound = length.or(bound);
        outcome.h0 = self.h0.filter(|_| claims.shows_h0).map(|h0| h0 as u32);
        outcome.counters = self.counters;
        outcome
    }
}
