//! Finds the convention behind a node count, by running the solver under each.

mod bounds;
mod convention;
mod matches;
mod range;
mod several;
mod usual;

use std::{fmt, time::Instant};

use rayon::prelude::*;
use tilebench_puzzle::{Board, DenseIndex};
use tilebench_search::{Control, Ending, Outcome, Stop};
use tilebench_solvers::Solver;

pub(crate) use self::bounds::Bounds;
use self::convention::{Change, Convention, Conventions};
use self::{matches::Matches, range::Range};
use crate::text::{self, paragraph, plural, thousands};
use crate::{Context, Error};

/// A search under one convention.
struct Trial {
    convention: Convention,
    outcome: Outcome,
}

/// Why a search's count is what it is. It prints as a report for people.
pub struct Explanation {
    /// Each ends in a line break.
    parts: Vec<String>,
}

struct Experiment<'a> {
    board: &'a Board,
    conventions: &'a Conventions<'a>,
    context: &'a Context<'a>,
    started: Instant,
}

impl Explanation {
    /// Lays the usual conventions side by side or, given a `count`, finds those that give it.
    ///
    /// The context's time limit is for all the searches together.
    pub fn new(
        board: &Board,
        goal: &Board,
        solver: &Solver,
        count: Option<u64>,
        context: &Context,
    ) -> Result<Self, Error> {
        let prepared = solver.prepare(goal, &context.store)?;
        let conventions = &prepared_conventions(solver, goal, context)?;
        let experiment = Experiment { board, conventions, context, started: Instant::now() };
        let control = experiment.control(u64::MAX);
        let mut parts =
            vec![paragraph(&heading(board, goal, solver, &prepared.solve(board, &control)), 0)];
        let range = Range::new(solver, board, goal, &control, context);

        let reachable =
            DenseIndex::new(goal).filter(|_| !board.can_reach(goal)).map(|index| index.states());
        if count.is_some() && count == reachable {
            parts.push(
                "That is the count: the search is right, and has no test of parity.\n".to_owned(),
            );
        } else if let Some(count) = count {
            parts.push(experiment.look_for(count));
        } else {
            let trials = experiment.run(conventions.usual(), u64::MAX);
            parts.extend(
                (!trials.is_empty()).then(|| conventions.side_by_side(&trials).to_string()),
            );
        }
        if let Some(range) = range {
            let assessment = count.map(|count| format!(" {}", range.assess(count)));
            parts.push(paragraph(&(range.describe() + &assessment.unwrap_or_default()), 0));
        } else if solver.algorithm() == "astar" && board.can_reach(goal) {
            let why = "A range for any tie-breaking needs a consistent heuristic, no weight, and a \
                search that ends within the limits, so none is given.";
            parts.push(paragraph(why, 0));
        }
        if let Some(count) = count
            && let Some(bounds) = Bounds::new(solver, board, goal, context)
            && let Some(complaint) = bounds.complaint(count)
        {
            parts.push(paragraph(&format!("In all, {complaint}."), 0));
        }
        context.check_cancel().map(|()| Self { parts })
    }
}

/// Tables are built on the thread pool, so each goal's must exist before the pool is busy.
fn prepared_conventions<'a>(
    solver: &'a Solver,
    goal: &'a Board,
    context: &Context,
) -> Result<Conventions<'a>, Error> {
    let conventions = Conventions::new(solver, goal, context);
    for change in &conventions.changes {
        if let Change::Goal(other) = change {
            solver.prepare(other, &context.store)?;
        }
    }
    Ok(conventions)
}

fn heading(board: &Board, goal: &Board, solver: &Solver, outcome: &Outcome) -> String {
    let result = match &outcome.ending {
        Ending::Solved(path) => format!(
            "Under tilebench's rules it expands {}, generates {} and finds a path of {}.",
            plural(outcome.counters.expanded, "node"),
            thousands(outcome.counters.generated),
            plural(path.len() as u64, "move")
        ),
        Ending::Unsolvable => {
            let states =
                DenseIndex::new(goal).map(|index| format!(" {}", thousands(index.states())));
            format!(
                "The board cannot reach this goal. tilebench sees that by parity and counts nothing; a \
                 search that does not would expand all{} boards that it can reach.",
                states.unwrap_or_default()
            )
        }
        Ending::Stopped(_) => "The search reached a limit before it found a path.".to_owned(),
    };
    format!("{} on {}, {}. {result}", solver.title(), text::rows(board), text::goal(goal))
}

impl Experiment<'_> {
    /// The limits for one search, which may take a quarter of the time that is left.
    fn control(&self, nodes: u64) -> Control<'_> {
        let mut control = self.context.control(nodes);
        let left = control.limits.time.map(|time| time.saturating_sub(self.started.elapsed()));
        control.limits.time = left.map(|left| left / 4);
        control.exact_peaks = true;
        control
    }

    /// Runs the conventions in parallel, in order, so that time runs out on the least likely.
    fn run(&self, conventions: Vec<Convention>, nodes: u64) -> Vec<Trial> {
        let run = |(place, convention): (usize, Convention)| {
            let (solver, goal) = self.conventions.apply(&convention)?;
            self.board.can_reach(goal).then_some(())?;
            let control = self.control(nodes);
            let outcome = match control.limits.time {
                Some(time) if time.as_millis() < 20 => {
                    Outcome::new(Ending::Stopped(Stop::TimeLimit))
                }
                _ => solver.prepare(goal, &self.context.store).ok()?.solve(self.board, &control),
            };
            Some((place, Trial { convention, outcome }))
        };
        let mut trials: Vec<_> =
            conventions.into_iter().enumerate().par_bridge().filter_map(run).collect();
        trials.sort_by_key(|(place, _)| *place);
        trials.into_iter().map(|(_, trial)| trial).collect()
    }

    fn look_for(&self, count: u64) -> String {
        // A node has at most four successors, so past this no count of a search is near ours.
        let enough =
            count.saturating_add(matches::reach(count)).saturating_mul(4).saturating_add(8);
        let mut trials = self.run(self.conventions.mixtures(), enough);
        let all = trials.len() as u64;
        trials.retain(|Trial { outcome, .. }| {
            outcome.path().is_some() || outcome.counters.generated + 4 >= enough
        });
        let mut text = Matches::new(count, self.conventions, &trials).describe();
        if all > trials.len() as u64 {
            let left = plural(all - trials.len() as u64, "other convention");
            text += &format!("{left} reached a limit first. Raise the limits to try them too.\n");
        }
        text
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts.join("\n"))
    }
}
