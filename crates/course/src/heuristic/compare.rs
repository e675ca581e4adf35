//! The table that sets a heuristic beside the built-in ones.

use rayon::prelude::*;
use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_solvers::{HeuristicEntry, Prepared};

use super::{likeness::Comparison, survey::Survey};
use crate::Error;
use crate::text::plural;

/// States that A* is run from at each length.
const STARTS: usize = 20;
/// What one of those searches may generate.
const NODES: u64 = 1_000_000;

impl Comparison<'_> {
    /// A* guided by the values themselves, which needs one for every state.
    fn astar_on_values(&self) -> Result<Prepared, Error> {
        let Survey { space, distances, tolerance, .. } = self.survey;
        let case = self.survey.case();
        let costs = distances.iter().map(|distance| distance.cost).filter(|cost| cost.is_finite());
        let ceiling = 100.0 * costs.fold(1.0, f64::max);
        // Where costs are whole, a value may be rounded up, as the built-in ones are.
        let round =
            |value: f64| if case.has_unit_costs() { (value - tolerance).ceil() } else { value };
        let values: Vec<_> =
            self.values.iter().map(|&value| round(value).clamp(0.0, ceiling)).collect();
        let places = space.places.clone();
        let entry = HeuristicEntry::named("values-under-check").on_text(move |_, states, _| {
            states.iter().map(|state| values[places[state]]).collect()
        });
        let mut registry = self.context.registry.clone();
        let solver = registry.add_heuristic(entry).solver("astar:values-under-check")?;
        Ok(solver.prepare_for(case, &self.context.store)?)
    }

    /// The mean of A*'s expansions unless a search reached its limit, and how many paths were too long.
    fn effort(&self, astar: &Prepared, starts: &[usize]) -> (Option<f64>, u64) {
        let Survey { space, distances, tolerance, .. } = self.survey;
        let solve = |&at: &usize| {
            let answer = astar.answer(&space.states[at], &self.context.control(NODES));
            let is_long = answer.solution?.cost > distances[at].cost + tolerance;
            Some((answer.counters.expanded, u64::from(is_long)))
        };
        let sums =
            starts.par_iter().map(solve).try_reduce(|| (0, 0), |a, b| Some((a.0 + b.0, a.1 + b.1)));
        (sums.map(|sums| sums.0 as f64 / starts.len() as f64), sums.map_or(0, |sums| sums.1))
    }

    /// One row for this heuristic, called `name`, and one for each built-in one. If it is the same as
    /// the built-in `twin`, that guides its A*.
    pub fn table(&self, name: &str, twin: Option<&str>) -> Result<Table, Error> {
        let Survey { distances, is_whole, .. } = self.survey;
        let case = self.survey.case();
        let noun = case.noun();
        let deepest = distances.iter().map(|distance| distance.moves).max().unwrap_or_default();
        let stride = deepest.div_ceil(4).clamp(1, 8);
        let lengths = (1..=3).map(|step| step * stride).filter(|&length| length <= deepest);
        let layers: Vec<_> = lengths.clone().map(|length| self.survey.at(length, STARTS)).collect();
        let lengths = lengths.map(|length| {
            Column::new("expanded", format!("length {length}"), Kind::Count).group("A* expands")
        });
        let first = [
            Column::new("heuristic", "Heuristic", Kind::Text),
            Column::new("mean", "Mean h", Kind::Decimal(2)),
            Column::new("higher", "higher", Kind::Percent).group("The first is"),
            Column::new("lower", "lower", Kind::Percent).group("The first is"),
        ];
        let mut table = Table::new(first.into_iter().chain(lengths));

        // Means are over the states that are known to have a path.
        let has_path = |at: usize| distances.get(at).is_some_and(|known| known.cost.is_finite());
        let solvable: Vec<_> = (0..distances.len()).filter(|&at| has_path(at)).collect();
        let mean = |of: &dyn Fn(usize) -> f64| {
            Cell::from(solvable.iter().map(|&at| of(at)).sum::<f64>() / solvable.len() as f64)
        };
        let efforts = |astar: &Prepared| -> Vec<_> {
            layers.iter().map(|starts| self.effort(astar, starts)).collect()
        };

        let own = match twin {
            Some(twin) => Some(self.context.prepare(&format!("astar:{twin}"), case)?),
            None => is_whole.then(|| self.astar_on_values()).transpose()?,
        };
        let own = own.as_ref().map(efforts);
        let row = [name.into(), mean(&|at| self.values[at]), Cell::default(), Cell::default()];
        table.push(row.into_iter().chain(own.iter().flatten().map(|effort| effort.0.into())));

        for (other, astar) in self.built_in(case, |_| true).into_iter().filter(|it| it.0 != name) {
            let pairs: Vec<_> = self.pairs(&astar).take(distances.len()).collect();
            let share =
                |sign| mean(&|at| (self.difference(pairs[at].0, pairs[at].1) == sign).into());
            let row = [other.into(), mean(&|at| pairs[at].1), share(1), share(-1)];
            table.push(row.into_iter().chain(efforts(&astar).iter().map(|effort| effort.0.into())));
        }
        table.push(["true distance".into(), mean(&|at| distances[at].cost)]);

        table.note(format!(
            "The shares are of the {noun}s on which the first row's value is higher, or lower."
        ));
        table.note(format!(
            "A*'s figures are means over up to {STARTS} {noun}s, left out where a search generated over {}.",
            plural(NODES, "node")
        ));
        let has_fraction = |value: &f64| value.is_finite() && value.fract() != 0.0;
        if case.has_unit_costs() && self.values.iter().any(has_fraction) {
            table.note(
                "A* is given each value rounded up, which keeps an admissible one admissible.",
            );
        }
        match own.map(|efforts| efforts.iter().map(|effort| effort.1).sum::<u64>()) {
            None => table.note(format!(
                "A* needs a value for every {noun}, so it cannot be run on a sample."
            )),
            Some(0) => {}
            Some(long) => table.note(format!(
                "With this heuristic, A*'s path was too long on {long} of {}.",
                plural(layers.iter().map(|starts| starts.len() as u64).sum(), noun)
            )),
        }
        self.context.check_cancel().map(|()| table)
    }
}
