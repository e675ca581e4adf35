//! Finds the convention behind a node count, by running the solver under each.

mod bounds;
mod convention;
mod matches;
mod range;
mod several;
mod trial;
mod usual;

use std::{fmt, time::Instant};

use tilebench_solvers::{Answer, Case, Solver, Verdict};

pub(crate) use self::bounds::Bounds;
use self::{convention::Conventions, matches::Matches, range::Range, trial::Trials};
use crate::space::Space;
use crate::text::{decimal, paragraph, plural, thousands};
use crate::{Context, Error};

/// Why a search's count is what it is. It prints as a report for people.
pub struct Explanation {
    /// Each ends in a line break.
    parts: Vec<String>,
}

impl Explanation {
    /// Lays the usual conventions side by side or, given a `count`, finds those that give it.
    ///
    /// The context's time limit is for all the searches together.
    pub fn new(
        case: &Case,
        solver: &Solver,
        count: Option<u64>,
        context: &Context,
    ) -> Result<Self, Error> {
        let prepared = solver.prepare_for(case, &context.store)?;
        let solver = prepared.solver();
        let conventions = &Conventions::new(solver, case, context);
        let trials = Trials::new(case, conventions, context, Instant::now())?;
        let control = trials.control(u64::MAX);
        let answer = prepared.answer(case, &control);
        let is_unsolvable = answer.verdict == Verdict::Unsolvable;
        let reachable = is_unsolvable.then(|| Space::around([case.clone()])).flatten();
        let reachable = reachable.map(|space| space.states.len() as u64);
        let result = describe(&answer, case, reachable);
        let heading = format!("{} on {}, {}. {result}", solver.title(), case.shown(), case.aim());
        let mut parts = vec![paragraph(&heading, 0)];
        let range = Range::new(solver, case, &control, context);

        if count.is_some() && count == reachable {
            parts.push(
                "That is the count: the search is right, and makes no such test.\n".to_owned(),
            );
        } else if let Some(count) = count {
            parts.push(look_for(count, conventions, &trials));
        } else {
            let usual = trials.run(conventions.usual(), u64::MAX);
            parts.extend((!usual.is_empty()).then(|| conventions.side_by_side(&usual).to_string()));
        }
        if let Some(range) = range {
            let assessment = count.map(|count| format!(" {}", range.assess(count)));
            parts.push(paragraph(&(range.describe() + &assessment.unwrap_or_default()), 0));
        } else if solver.algorithm() == "astar" && !is_unsolvable {
            let why = "A range for any tie-breaking needs a consistent heuristic, no weight, and a \
                search that ends within the limits, so none is given.";
            parts.push(paragraph(why, 0));
        }
        if let Some(count) = count
            && let Some(bounds) = Bounds::new(solver, case, context)
            && let Some(complaint) = bounds.complaint(count)
        {
            parts.push(paragraph(&format!("In all, {complaint}."), 0));
        }
        context.check_cancel().map(|()| Self { parts })
    }
}

/// What our own search did. `reachable` counts the states that an unsolvable case leads to.
fn describe(answer: &Answer, case: &Case, reachable: Option<u64>) -> String {
    let noun = case.noun();
    match (&answer.solution, &answer.verdict) {
        (Some(path), _) => format!(
            "Under tilebench's rules it expands {}, generates {} and finds a path of {}{}.",
            plural(answer.counters.expanded, "node"),
            thousands(answer.counters.generated),
            plural(path.length.into(), "move"),
            if case.has_unit_costs() {
                String::new()
            } else {
                format!(" that costs {}", decimal(path.cost))
            }
        ),
        (None, Verdict::Unsolvable) => format!(
            "The {noun} cannot reach this goal. Where it can, tilebench tests for that first, as by \
             parity, and counts nothing; a search that does not would expand all{} {noun}s that it \
             can reach.",
            reachable.map(|states| format!(" {}", thousands(states))).unwrap_or_default()
        ),
        (None, Verdict::Wrong(why)) => format!("The search failed: {why}."),
        _ => "The search reached a limit before it found a path.".to_owned(),
    }
}

fn look_for(count: u64, conventions: &Conventions, trials: &Trials) -> String {
    let near = count.saturating_add(matches::reach(count));
    let (settled, left): (Vec<_>, Vec<_>) =
        trials.run(conventions.mixtures(), near).into_iter().partition(|trial| trial.settles(near));
    let mut text = Matches::new(count, conventions, &settled).describe();
    if !left.is_empty() {
        let left = plural(left.len() as u64, "other convention");
        text += &format!("{left} reached a limit first. Raise the limits to try them too.\n");
    }
    text
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts.join("\n"))
    }
}
