//! How every command gets at datasets and suites.

use std::collections::HashSet;

use tilebench_runner::{Catalog, Experiment, Suite, Workload};
use tilebench_solvers::Registry;

use crate::failure::{OrBadInput, note};
use crate::tables;

/// The registry's datasets, with this process's tables.
pub fn catalog(registry: &Registry) -> Catalog<'_> {
    Catalog::new(registry, tables::store()).with_notes(&|text| note!("{text}"))
}

/// Prints each of the readers' warnings once.
pub fn warn(workloads: &[Workload]) {
    let mut seen = HashSet::new();
    let warnings = workloads.iter().flat_map(|workload| workload.warnings());
    warnings.filter(|warning| seen.insert(*warning)).for_each(|text| note!("warning: {text}"));
}

/// Loads the suite's instances, and prints their warnings.
pub fn experiment(suite: &Suite, registry: &Registry) -> anyhow::Result<Experiment> {
    let experiment = suite.load(&catalog(registry)).or_bad_input()?;
    warn(experiment.workloads());
    Ok(experiment)
}
