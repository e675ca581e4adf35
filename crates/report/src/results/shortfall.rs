//! What the files lack of the experiments that their metadata describes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tilebench_results::{Jobs, Metadata};

use super::Series;
use super::rows::{Rows, Source};
use crate::table::number::{count, counted};

/// Sentences about the missing rows and shards.
#[derive(Default)]
pub struct Shortfall {
    /// For under each table and plot.
    pub notes: Vec<String>,
    /// The same, naming each file.
    pub warnings: Vec<String>,
}

impl Shortfall {
    /// If only some series were `chosen`, the rows of the others are not missed.
    pub fn of(rows: &Rows, chosen: Option<&[Series]>) -> Self {
        let mut counts = vec![0_usize; rows.solvers.len()];
        rows.searches.iter().for_each(|search| counts[usize::from(search.solver)] += 1);
        let solvers = rows.solvers.iter().map(|(file, solver)| (*file, solver.as_str()));
        let held: HashMap<(usize, &str), usize> = solvers.zip(counts).collect();
        let whose = if chosen.is_some() { " for these solvers" } else { "" };
        let describe = |missing: usize, due: usize| {
            let missing = count(missing);
            let due = counted(due, "row");
            format!("missing {missing} of the {due} that the metadata lists{whose}")
        };

        let mut shortfall = Self::default();
        let mut all_missing = 0;
        let mut all_due = 0;
        for (file, source) in rows.sources.iter().enumerate() {
            let Some(metadata) = &source.metadata else { continue };
            let Ok(jobs) = metadata.jobs() else { continue };
            let mut missing = 0;
            let mut due = 0;
            for solver in &metadata.solvers {
                let is_it = |one: &Series| {
                    one.solver == *solver && one.file.as_ref().is_none_or(|f| *f == source.name)
                };
                if chosen.is_none_or(|chosen| chosen.iter().any(is_it)) {
                    let own = rows_due(metadata, &jobs, solver);
                    let held = held.get(&(file, solver.as_str())).copied().unwrap_or(0);
                    missing += own.saturating_sub(held);
                    due += own;
                }
            }
            if missing > 0 {
                let warning = format!("{}: {}", source.path.display(), describe(missing, due));
                shortfall.warnings.push(warning);
            }
            all_missing += missing;
            all_due += due;
        }
        let rows_note = (all_missing > 0).then(|| describe(all_missing, all_due));
        let shards = missing_shards(&rows.sources);
        let note = |what: &String| format!("The results are incomplete: {what}.");
        shortfall.notes = rows_note.iter().chain(&shards).map(note).collect();
        shortfall.warnings.extend(shards.iter().map(|what| format!("the results are {what}")));
        shortfall
    }
}

/// How many rows the file should have for a solver.
fn rows_due(metadata: &Metadata, jobs: &Jobs, solver: &str) -> usize {
    let share = |(at, dataset)| {
        let place = metadata.solvers_of(dataset).iter().position(|other| other == solver)?;
        Some(jobs.share_of(metadata.shard, at, place))
    };
    metadata.datasets.iter().enumerate().filter_map(share).sum()
}

/// A phrase for each experiment of which only some shards are among the files.
fn missing_shards(sources: &[Source]) -> Vec<String> {
    let mut experiments: BTreeMap<_, BTreeSet<u32>> = BTreeMap::new();
    for metadata in sources.iter().filter_map(|source| source.metadata.as_ref()) {
        let Some(shard) = metadata.shard else { continue };
        let datasets: Vec<_> = metadata.datasets.iter().map(|d| (&d.name, &d.checksum)).collect();
        let experiment = (shard.count() as usize, datasets, &metadata.solvers);
        experiments.entry(experiment).or_default().insert(shard.number());
    }
    let partial = experiments.iter().filter(|((all, ..), given)| given.len() < *all);
    partial
        .map(|((all, ..), given)| {
            format!("missing {} of {}", count(all - given.len()), counted(*all, "shard"))
        })
        .collect()
}
