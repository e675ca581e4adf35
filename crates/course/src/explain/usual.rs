//! The usual conventions, side by side.

use tilebench_report::{Cell, Column, Kind, Table};

use super::convention::{Change, Convention, Conventions};
use super::trial::Trial;
use crate::text::thousands;

impl Conventions<'_> {
    /// Who is known to count this way, whatever their goal.
    fn used_by(&self, convention: &[usize]) -> Option<&'static str> {
        let options =
            convention.iter().all(|&index| matches!(self.changes[index], Change::Option(_)));
        options.then(|| self.source(convention, None))?
    }

    /// The solver as it is, with each change alone, and as each known source has it.
    pub fn usual(&self) -> Vec<Convention> {
        let mut usual = self.mixtures();
        usual.retain(|convention| convention.len() <= 1 || self.used_by(convention).is_some());
        usual
    }

    pub(super) fn side_by_side(&self, trials: &[Trial]) -> Table {
        let is_order = |trial: &&Trial| matches!(trial.convention[..], [only] if self.changes[only].is_order());
        let sources = trials.iter().any(|trial| self.used_by(&trial.convention).is_some());
        let mut table = Table::new([
            Column::new("convention", "Convention", Kind::Text),
            Column::new("length", "Length", Kind::Count),
            Column::new("expanded", "Expanded", Kind::Count),
            Column::new("generated", "Generated", Kind::Count),
            Column::new("source", "Used by", Kind::Text).shown(sources),
        ]);
        if !self.defaults.is_empty() {
            table.note(format!("Unless a row says otherwise, {}.", self.defaults.join("; ")));
        }
        for trial in trials.iter().filter(|trial| !is_order(trial)) {
            let convention = &trial.convention;
            let label = |&index: &usize| match &self.changes[index] {
                Change::Option(option) => option.clone(),
                Change::Heuristic(mistake) => mistake.name.to_owned(),
                Change::Goal(goal) => format!("goal {goal}"),
            };
            let labels = convention.iter().map(label).collect::<Vec<_>>().join(":");
            if let [only] = convention[..]
                && !matches!(self.changes[only], Change::Goal(_))
            {
                table.note(format!("{labels}: {}.", self.changes[only].describe()));
            }
            let (length, counters) = trial.solved().unzip();
            let cells: [Cell; 5] = [
                if labels.is_empty() {
                    self.base.name().into()
                } else {
                    format!("with {labels}").into()
                },
                length.into(),
                counters.map(|counters| counters.expanded).into(),
                counters.map(|counters| counters.generated).into(),
                self.used_by(convention).into(),
            ];
            table.push(cells);
        }

        let orders = trials.iter().filter(|trial| is_order(trial) || trial.convention.is_empty());
        let mut expanded: Vec<u64> =
            orders.filter_map(|trial| Some(trial.solved()?.1.expanded)).collect();
        expanded.sort_unstable();
        if let [least, .., most] = expanded[..] {
            let orders = expanded.len();
            let least = thousands(least);
            let most = thousands(most);
            table.note(format!("Over {orders} move orders, it expands from {least} to {most}."));
        }
        if trials.iter().any(|trial| trial.solved().is_none()) {
            table.note("A search that reached a limit has no counts.");
        }
        table
    }
}
