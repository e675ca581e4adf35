//! Counts on several instances, which rule out the conventions that fit one by chance.

use std::time::Instant;

use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_solvers::{Instances, Solver};

use super::convention::{Convention, Conventions, Counter};
use super::{Bounds, Explanation, Trials};
use crate::text::{capitalised, paragraph, plural};
use crate::{Context, Error};

impl Explanation {
    /// Our counts on each instance, with what any correct version could give. Given one of `counts`
    /// for each, it judges those, and finds the conventions that give them all.
    pub fn of_dataset(
        instances: &dyn Instances,
        solver: &Solver,
        counts: &[u64],
        context: &Context,
    ) -> Result<Self, Error> {
        let first = instances.case(0);
        let noun = first.instance_noun();
        if !counts.is_empty() && counts.len() != instances.len() {
            return Err(Error::Input(format!(
                "{} for {}: give one for each, in order",
                plural(counts.len() as u64, "count"),
                plural(instances.len() as u64, noun)
            )));
        }
        let solver = &solver.for_case(&first)?;
        let conventions = &Conventions::new(solver, &first, context);
        let has_one_aim = (0..instances.len()).all(|at| instances.case(at).goal() == first.goal());
        let aim = if has_one_aim { format!(", {}", first.aim()) } else { String::new() };
        let count = |key: &str, heading: &str| Column::new(key, heading, Kind::Count);
        let mut table = Table::new([
            Column::new("instance", capitalised(noun), Kind::Text),
            count("length", "Length"),
            count("expanded", "Expanded").group("tilebench"),
            count("generated", "Generated").group("tilebench"),
            count("least", "least").group("Any correct version"),
            count("most", "most").group("Any correct version"),
            count("count", "Yours").shown(!counts.is_empty()),
        ])
        .titled(format!("{} on {}{aim}", solver.title(), instances.name()));

        let started = Instant::now();
        let mut objections = String::new();
        let mut counted = Vec::new();
        let mut allowed = 0;
        for at in 0..instances.len() {
            if at > 0 && context.limits.time.is_some_and(|time| started.elapsed() >= time) {
                let left = plural((instances.len() - at) as u64, noun);
                table.note(format!("Left out at the time limit: the last {left}."));
                break;
            }
            let case = &instances.case(at);
            let count = counts.get(at).copied();
            let trials = Trials::new(case, conventions, context, started)?;
            let answer =
                solver.prepare_for(case, &context.store)?.answer(case, &trials.control(u64::MAX));
            let counters = answer.length().map(|_| answer.counters);
            let bounds = Bounds::new(solver, case, context);
            let cells: [Cell; 7] = [
                instances.label(at).into(),
                answer.length().into(),
                counters.map(|counters| counters.expanded).into(),
                counters.map(|counters| counters.generated).into(),
                bounds.as_ref().map(|bounds| bounds.least).into(),
                bounds.as_ref().and_then(|bounds| bounds.most).into(),
                count.into(),
            ];
            table.push(cells);
            context.check_cancel()?;
            let Some(count) = count.filter(|_| case.is_solvable() != Some(false)) else { continue };
            allowed += usize::from(bounds.as_ref().is_some_and(|bounds| bounds.allow(count)));
            if let Some(complaint) = bounds.and_then(|bounds| bounds.complaint(count)) {
                let label = tilebench_files::words::printable(instances.label(at));
                objections +=
                    &paragraph(&format!("{} {label}: {complaint}.", capitalised(noun)), 2);
            }
            counted.push((trials, count));
        }
        let mut parts = vec![table.to_string()];
        let is_fine = allowed > 0 && allowed == counted.len();
        if is_fine {
            let title = solver.title();
            parts.push(paragraph(
                &format!("Every count is fine: a correct {title} can give each."),
                0,
            ));
        }
        parts.extend((!objections.is_empty()).then_some(objections));
        if !counted.is_empty() {
            let with_counters = |convention| (convention, Counter::ALL.to_vec());
            let mut fits: Vec<_> = conventions.mixtures().into_iter().map(with_counters).collect();
            let mut untried = false;
            for (trials, count) in counted {
                untried |= !trials.narrow(&mut fits, count);
                context.check_cancel()?;
            }
            let limited = if untried { " Some reached a limit first." } else { "" };
            parts.push(paragraph(&(conclusion(conventions, &fits, is_fine) + limited), 0));
        }
        Ok(Self { parts })
    }
}

impl Trials<'_> {
    /// Keeps the conventions, and their counters, that give `count`. Returns whether all were tried.
    fn narrow(&self, fits: &mut Vec<(Convention, Vec<Counter>)>, count: u64) -> bool {
        let trials = self.run(fits.iter().map(|fit| fit.0.clone()).collect(), count);
        let mut tried = trials.iter().peekable();
        fits.retain_mut(|(convention, counters)| {
            let trial = tried.next_if(|trial| trial.convention == *convention);
            let solved = trial.and_then(|trial| trial.solved());
            counters.retain(|counter| solved.and_then(|it| counter.of(&it.1)) == Some(count));
            !counters.is_empty()
        });
        trials.iter().all(|trial| trial.settles(count))
    }
}

fn conclusion(
    conventions: &Conventions,
    fits: &[(Convention, Vec<Counter>)],
    is_fine: bool,
) -> String {
    let Some((simplest, counters)) = fits.first() else {
        let comfort = if is_fine {
            " That is no fault: a program may break ties in its own way."
        } else {
            ""
        };
        return format!("No convention gives all of these counts.{comfort}");
    };
    let changes = simplest.iter().map(|&at| format!("; {}", conventions.changes[at].describe()));
    let counter = counters[0].describe();
    let solver = conventions.arguments(simplest);
    format!("{counter} by `{solver}` are exactly these counts{}.", changes.collect::<String>())
}
