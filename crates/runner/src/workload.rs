//! A named set of instances of any domain.

use std::collections::HashSet;
use std::fmt::{Display, Write};
use std::sync::Arc;

use tilebench_dataset::{Dataset, printable};
use tilebench_solvers::{Case, Cases, CostModel, Solver};

use crate::checksum::Checksum;
use crate::record::TILES;
use crate::{Record, Settings, format_cost, world_of};

/// Instances of one domain, priced in one way. A [`Dataset`] of boards is one kind.
///
/// A [`Catalog`](crate::Catalog) makes them from names and files. Clones share the instances.
#[derive(Clone)]
pub struct Workload {
    /// What the `dataset` column holds.
    pub name: String,
    /// Solvers for this workload alone. They come before those of the whole experiment.
    pub solvers: Vec<Solver>,
    pub(crate) source: Settings,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    Tiles(Arc<Dataset>, CostModel),
    Cases(Arc<Cases>),
}

impl From<Dataset> for Workload {
    fn from(dataset: Dataset) -> Self {
        Self::tiles(dataset, CostModel::default())
    }
}

impl Workload {
    /// What a domain's reader gave.
    pub fn new(name: impl Into<String>, cases: Cases) -> Self {
        Self::of(name.into(), Contents::Cases(cases.into()))
    }

    /// Boards, with a price on each move.
    pub fn tiles(dataset: Dataset, cost: CostModel) -> Self {
        Self::of(dataset.name.clone(), Contents::Tiles(dataset.into(), cost))
    }

    fn of(name: String, contents: Contents) -> Self {
        Self { name, solvers: Vec::new(), source: Settings::default(), contents }
    }

    /// How many instances it has.
    pub fn len(&self) -> usize {
        match &self.contents {
            Contents::Tiles(dataset, _) => dataset.instances.len(),
            Contents::Cases(cases) => cases.items.len(),
        }
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The label of the instance at this position from 0.
    pub fn label(&self, at: usize) -> &str {
        match &self.contents {
            Contents::Tiles(dataset, _) => dataset.instances[at].label(),
            Contents::Cases(cases) => &cases.items[at].label,
        }
    }

    /// The instance at this position from 0.
    pub fn case(&self, at: usize) -> Case {
        match &self.contents {
            Contents::Tiles(dataset, cost) => {
                Case::tiles(dataset.instances[at].board(), dataset.instances[at].goal(), *cost)
            }
            Contents::Cases(cases) => cases.items[at].case.clone(),
        }
    }

    /// Its boards, if it is of sliding tiles.
    pub fn dataset(&self) -> Option<&Dataset> {
        match &self.contents {
            Contents::Tiles(dataset, _) => Some(dataset),
            Contents::Cases(_) => None,
        }
    }

    /// The name of its domain.
    pub fn domain(&self) -> &str {
        match &self.contents {
            Contents::Tiles(..) => TILES,
            Contents::Cases(cases) => cases.items.first().map_or("", |item| item.case.domain()),
        }
    }

    /// How its moves are priced. It is empty if there is nothing to name.
    pub fn cost_model(&self) -> &str {
        let name = match &self.contents {
            Contents::Tiles(_, cost) => Some(cost.name()),
            Contents::Cases(cases) => cases.items.first().and_then(|item| item.case.cost_model()),
        };
        name.filter(|&name| name != CostModel::default().name()).unwrap_or_default()
    }

    /// Whether it is of sliding tiles at unit cost.
    pub fn is_plain(&self) -> bool {
        self.domain() == TILES && self.cost_model().is_empty()
    }

    /// What its reader wants the user to know, each a whole message with its place.
    pub fn warnings(&self) -> &[String] {
        match &self.contents {
            Contents::Tiles(dataset, _) => &dataset.warnings,
            Contents::Cases(cases) => &cases.warnings,
        }
    }

    /// What its domain has to say of it, a line each.
    pub fn facts(&self) -> &[String] {
        if let Contents::Cases(cases) = &self.contents { &cases.facts } else { &[] }
    }

    /// The count, the size and the costs in one line.
    pub fn describe(&self) -> String {
        let described = self.dataset().map(Dataset::describe).unwrap_or_else(|| {
            let mut sizes: Vec<_> = self.samples().iter().map(Case::size).collect();
            if sizes.len() > 4 {
                sizes = vec![format!("{} and {} others", sizes[0], sizes.len() - 1)];
            }
            let plural = if self.len() == 1 { "" } else { "s" };
            format!("{} instance{plural}, {}, size {}", self.len(), self.domain(), sizes.join(", "))
        });
        match self.cost_model() {
            "" => described,
            model if self.domain() == TILES => format!("{described}, {model} costs"),
            model => format!("{described}, {model}"),
        }
    }

    /// The least cost that the file states for an instance, and by how much its rounding may be out.
    pub fn stated(&self, at: usize) -> Option<(f64, f64)> {
        match &self.contents {
            Contents::Tiles(dataset, _) => {
                let length = dataset.instances[at].stated_length().filter(|_| self.is_plain());
                length.map(|length| (length.into(), 0.0))
            }
            Contents::Cases(cases) => cases.items[at].stated,
        }
    }

    /// The warning to give if the stated cost is not `proven`, which is infinite if there is no path.
    pub fn mismatch(&self, at: usize, proven: f64) -> Option<String> {
        let (stated, slack) = self.stated(at)?;
        if (stated - proven).abs() <= slack + stated * 1e-9 {
            return None;
        }
        if let Some(dataset) = self.dataset() {
            return dataset.instances[at]
                .length_mismatch(proven.is_finite().then_some(proven as u32));
        }
        let truth = match proven.is_finite() {
            true => format!("its cheapest path costs {}", format_cost(proven)),
            false => "it has no path".to_owned(),
        };
        let (name, label) = (printable(&self.name), printable(self.label(at)));
        Some(format!("{name} states a cost of {stated} for instance {label}, but {truth}"))
    }

    /// One instance of each size. A solver that fits these fits all.
    pub(crate) fn samples(&self) -> Vec<Case> {
        let firsts: Vec<usize> = match &self.contents {
            Contents::Tiles(dataset, _) => {
                let (mut seen, mut last) = (HashSet::new(), None);
                let size = |at: usize| dataset.instances[at].board().size();
                let is_new = |&at: &usize| last.replace(size(at)) != last && seen.insert(size(at));
                (0..self.len()).filter(is_new).collect()
            }
            Contents::Cases(cases) => {
                let mut seen = HashSet::new();
                (0..self.len()).filter(|&at| seen.insert(cases.items[at].case.size())).collect()
            }
        };
        firsts.into_iter().map(|at| self.case(at)).collect()
    }

    /// One instance for each set of tables that its solvers need.
    pub(crate) fn targets(&self) -> Vec<Case> {
        match &self.contents {
            Contents::Tiles(dataset, cost) => {
                dataset.goals().into_iter().map(|goal| Case::tiles(goal, goal, *cost)).collect()
            }
            Contents::Cases(cases) => cases.items.iter().take(1).map(|i| i.case.clone()).collect(),
        }
    }

    /// Fills in the cells that say what the instance is. For tiles it allocates nothing.
    /// `before` is the instance of this workload that the record holds, if it holds one.
    pub(crate) fn identify(&self, at: usize, before: Option<usize>, record: &mut Record) {
        fn set(cell: &mut String, value: impl Display) {
            cell.clear();
            write!(cell, "{value}").expect("a string takes any text");
        }
        record.dataset.clone_from(&self.name);
        self.label(at).clone_into(&mut record.instance);
        self.domain().clone_into(&mut record.domain);
        self.cost_model().clone_into(&mut record.cost_model);
        record.world.clear();
        match &self.contents {
            Contents::Tiles(dataset, _) => {
                let instance = &dataset.instances[at];
                set(&mut record.board, instance.board());
                if before.is_none_or(|before| dataset.instances[before].goal() != instance.goal()) {
                    set(&mut record.size, instance.board().size());
                    set(&mut record.goal, instance.goal());
                }
            }
            Contents::Cases(cases) => {
                let case = &cases.items[at].case;
                (record.size, record.board, record.goal) = (case.size(), case.start(), case.goal());
                record.world = world_of(case);
            }
        }
    }

    /// A hash of its labels, starts and goals.
    pub(crate) fn checksum(&self) -> String {
        let (mut checksum, mut record) = (Checksum::default(), Record::default());
        for at in 0..self.len() {
            if let Some(instance) = self.dataset().map(|dataset| &dataset.instances[at]) {
                checksum.add_tiles(instance.label(), instance.board(), instance.goal());
            } else {
                self.identify(at, None, &mut record);
                checksum.add(&record);
            }
        }
        checksum.text()
    }

    /// The distinct fingerprints of its instances, in order of first use.
    pub(crate) fn worlds(&self) -> impl Iterator<Item = String> {
        let items =
            if let Contents::Cases(cases) = &self.contents { &cases.items[..] } else { &[] };
        let mut seen = HashSet::from([0]);
        let marks = items.iter().map(|item| item.case.fingerprint());
        marks.filter(move |&mark| seen.insert(mark)).map(|mark| format!("{mark:016x}"))
    }
}
