//! Counts on several boards, which rule out the conventions that fit one by chance.

use std::time::Instant;

use tilebench_dataset::Dataset;
use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_solvers::Solver;

use super::convention::{Convention, Conventions, Counter};
use super::{Bounds, Experiment, Explanation, prepared_conventions};
use crate::text::{self, paragraph, plural};
use crate::{Context, Error};

impl Explanation {
    /// Our counts on each board, with what any correct version could give. Given one of `counts`
    /// for each board, it judges those, and finds the conventions that give them all.
    pub fn of_dataset(
        dataset: &Dataset,
        solver: &Solver,
        counts: &[u64],
        context: &Context,
    ) -> Result<Self, Error> {
        let boards = &dataset.instances;
        let [goal] = dataset.goals()[..] else {
            return Err(Error::Input(
                "the boards have different goals: explain each goal's apart".into(),
            ));
        };
        if !counts.is_empty() && counts.len() != boards.len() {
            let (counts, boards) =
                (plural(counts.len() as u64, "count"), plural(boards.len() as u64, "board"));
            return Err(Error::Input(format!(
                "{counts} for {boards}: give one for each, in order"
            )));
        }
        let prepared = solver.prepare(goal, &context.store)?;
        let conventions = &prepared_conventions(solver, goal, context)?;
        let count = |key: &str, heading: &str| Column::new(key, heading, Kind::Count);
        let mut table = Table::new([
            Column::new("instance", "Board", Kind::Text),
            count("length", "Length"),
            count("expanded", "Expanded").group("tilebench"),
            count("generated", "Generated").group("tilebench"),
            count("least", "least").group("Any correct version"),
            count("most", "most").group("Any correct version"),
            count("count", "Yours").shown(!counts.is_empty()),
        ])
        .titled(format!("{} on {}, {}", solver.title(), dataset.name, text::goal(goal)));

        let (started, mut objections, mut counted) = (Instant::now(), String::new(), Vec::new());
        for (at, instance) in boards.iter().enumerate() {
            let (board, count) = (instance.board(), counts.get(at).copied());
            if at > 0 && context.limits.time.is_some_and(|time| started.elapsed() >= time) {
                let left = plural((boards.len() - at) as u64, "board");
                table.note(format!("Left out at the time limit: the last {left}."));
                break;
            }
            let experiment = Experiment { board, conventions, context, started };
            let outcome = prepared.solve(board, &experiment.control(u64::MAX));
            let counters = outcome.path().map(|_| outcome.counters);
            let bounds = Bounds::new(solver, board, goal, context);
            let cells: [Cell; 7] = [
                instance.label().into(),
                outcome.path().map(<[_]>::len).into(),
                counters.map(|counters| counters.expanded).into(),
                counters.map(|counters| counters.generated).into(),
                bounds.as_ref().map(|bounds| bounds.least).into(),
                bounds.as_ref().and_then(|bounds| bounds.most).into(),
                count.into(),
            ];
            table.push(cells);
            context.check_cancel()?;
            let Some(count) = count.filter(|_| board.can_reach(goal)) else { continue };
            if let Some(complaint) = bounds.and_then(|bounds| bounds.complaint(count)) {
                objections += &paragraph(&format!("Board {}: {complaint}.", instance.label()), 2);
            }
            counted.push((experiment, count));
        }
        let mut parts = vec![table.to_string()];
        parts.extend((!objections.is_empty()).then_some(objections));
        if !counted.is_empty() {
            let with_counters = |convention| (convention, Counter::ALL.to_vec());
            let mut fits: Vec<_> = conventions.mixtures().into_iter().map(with_counters).collect();
            let mut untried = false;
            for (experiment, count) in counted {
                untried |= !experiment.narrow(&mut fits, count);
                context.check_cancel()?;
            }
            let limited = if untried { " Some reached a limit first." } else { "" };
            parts.push(paragraph(&(conclusion(conventions, &fits) + limited), 0));
        }
        Ok(Self { parts })
    }
}

impl Experiment<'_> {
    /// Keeps the conventions, and their counters, that give `count`. Returns whether all were tried.
    fn narrow(&self, fits: &mut Vec<(Convention, Vec<Counter>)>, count: u64) -> bool {
        let enough = count.saturating_mul(4).saturating_add(8);
        let trials = self.run(fits.iter().map(|fit| fit.0.clone()).collect(), enough);
        let mut tried = trials.iter().peekable();
        fits.retain_mut(|(convention, counters)| {
            let trial = tried.next_if(|trial| trial.convention == *convention);
            let outcome =
                trial.map(|trial| &trial.outcome).filter(|outcome| outcome.path().is_some());
            counters.retain(|counter| outcome.and_then(|o| counter.of(&o.counters)) == Some(count));
            !counters.is_empty()
        });
        let mut outcomes = trials.iter().map(|trial| &trial.outcome);
        outcomes.all(|outcome| outcome.path().is_some() || outcome.counters.generated + 4 >= enough)
    }
}

fn conclusion(conventions: &Conventions, fits: &[(Convention, Vec<Counter>)]) -> String {
    let Some((simplest, counters)) = fits.first() else {
        return "No convention gives all of these counts.".to_owned();
    };
    let changes = simplest.iter().map(|&at| format!("; {}", conventions.changes[at].describe()));
    let (counter, solver) = (counters[0].describe(), conventions.arguments(simplest));
    format!("{counter} by `{solver}` are exactly these counts{}.", changes.collect::<String>())
}
