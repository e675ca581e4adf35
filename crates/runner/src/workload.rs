//! A named set of instances of any domain.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use tilebench_dataset::Dataset;
use tilebench_solvers::{Boards, Instances, Settings, Solver};

use crate::Record;

/// The [`Instances`] of one dataset, with what an experiment adds to them.
///
/// A [`Catalog`](crate::Catalog) makes them from names and files. Clones share the instances.
#[derive(Clone)]
pub struct Workload {
    /// What the `dataset` column holds.
    pub name: String,
    /// Solvers for this workload alone. They come before those of the whole experiment.
    pub solvers: Vec<Solver>,
    pub(crate) source: Settings,
    instances: Arc<dyn Instances>,
}

impl From<Dataset> for Workload {
    fn from(dataset: Dataset) -> Self {
        Self::new(Arc::new(Boards::from(dataset)))
    }
}

impl Deref for Workload {
    type Target = dyn Instances;

    fn deref(&self) -> &Self::Target {
        &*self.instances
    }
}

impl Workload {
    /// What a domain's reader gave.
    pub fn new(instances: Arc<dyn Instances>) -> Self {
        let name = instances.name().to_owned();
        Self { name, solvers: Vec::new(), source: Settings::default(), instances }
    }

    /// The same, with the settings that load it again.
    pub(crate) fn with_source(self, source: Settings) -> Self {
        Self { source, ..self }
    }

    /// The name of its domain.
    pub fn domain(&self) -> String {
        self.first().map(|case| case.domain().to_owned()).unwrap_or_default()
    }

    /// How its moves are priced. It is empty if there is nothing to name.
    pub fn cost_model(&self) -> String {
        self.first().and_then(|case| case.cost_model().map(str::to_owned)).unwrap_or_default()
    }

    fn first(&self) -> Option<tilebench_solvers::Case> {
        (self.len() > 0).then(|| self.case(0))
    }

    /// Fills in the cells that say what the instance at this position is.
    pub fn identify(&self, at: usize, record: &mut Record) {
        record.identify(&**self, at);
        record.dataset.clone_from(&self.name);
    }

    /// The distinct fingerprints of its instances, in order of first use.
    pub(crate) fn worlds(&self) -> impl Iterator<Item = String> {
        let mut seen = HashSet::from([0]);
        let marks = (0..self.len()).map(|at| self.case(at).fingerprint());
        marks.filter(move |&mark| seen.insert(mark)).map(|mark| format!("{mark:016x}"))
    }
}
