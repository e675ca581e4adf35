//! An experiment from its own results, so that adding to it takes only what is new.

use std::path::Path;
use std::time::Duration;

use tilebench_results::{Checksum, DatasetRecord, RowReader};
use tilebench_solvers::Solver;

use crate::{Catalog, Error, Existing, Experiment, Metadata, ProgramSolver, Settings, Workload};

impl Experiment {
    /// The experiment that wrote `results`, set to resume, with more workloads and solvers.
    ///
    /// Its limits and threads are those of its last run. A workload that has the name of an old one
    /// takes its place, and a new one gets the solvers of the old ones of its domain.
    pub fn extending(
        results: impl AsRef<Path>,
        catalog: &Catalog,
        mut more: Vec<Workload>,
        solvers: Vec<Solver>,
    ) -> Result<Self, Error> {
        let results = results.as_ref();
        RowReader::open(results)?;
        let metadata = Metadata::read(results)?.ok_or_else(|| {
            let missing = Metadata::path_for(results);
            let advice = "so name the whole experiment, with -o and --resume";
            Error::file(results, format!("{} is missing, {advice}", missing.display()))
        })?;
        let replaced: Vec<String> = more.iter().map(|new| new.name.clone()).collect();
        let mut workloads = Vec::new();
        for record in &metadata.datasets {
            let mut workload = match more.iter().position(|new| new.name == record.name) {
                Some(at) => more.remove(at),
                None => reload(record, metadata.sources.get(&record.name), results, catalog)?,
            };
            let is_program = |name: &String| metadata.programs.iter().any(|p| p.name == *name);
            let names = metadata.solvers_of(record).iter().filter(|name| !is_program(name));
            let parsed: Result<_, _> = names.map(|name| catalog.registry.solver(name)).collect();
            workload.solvers = parsed.map_err(|why| Error::file(results, why))?;
            workload.name.clone_from(&record.name);
            workloads.push(workload);
        }
        for mut new in more {
            let alike = workloads.iter().filter(|old| old.domain() == new.domain());
            let nearest = alike.min_by_key(|old| old.cost_model() != new.cost_model());
            new.solvers = nearest.map(|old| old.solvers.clone()).unwrap_or_default();
            workloads.push(new);
        }

        let mut experiment = Self::of(workloads, solvers);
        for program in &metadata.programs {
            experiment.add_program(ProgramSolver::from_record(program)?);
        }
        experiment.repeats = metadata.repeats;
        experiment.shard = metadata.shard;
        experiment.existing = Existing::Resume;
        experiment.store = catalog.store.clone();
        // Figures that were published for a dataset say nothing of one that takes its place.
        experiment.published.clone_from(&metadata.published);
        experiment.keep_published(|figure| !replaced.contains(&figure.dataset));
        // A retry of some solvers says nothing of the limits of the others.
        if let Some(run) = metadata.runs.iter().rfind(|run| run.retried.is_empty()) {
            let time = run.time_limit_seconds.map(Duration::try_from_secs_f64).transpose();
            experiment.limits.time = time.map_err(|why| Error::file(results, why))?;
            experiment.limits.nodes = run.node_limit;
            experiment.limits.memory = run.memory_limit_bytes.filter(|_| !run.memory_shared);
            experiment.threads = run.threads_allowed.unwrap_or(run.threads).clamp(1, 4096);
            experiment.warmup = run.warmup;
            experiment.simple_engine = run.simple_engine;
        }
        Ok(experiment)
    }
}

/// The dataset as it was: from where it came, or else from the rows.
fn reload(
    record: &DatasetRecord,
    source: Option<&Settings>,
    results: &Path,
    catalog: &Catalog,
) -> Result<Workload, Error> {
    let is_same = |workload: &Workload| Checksum::of(&**workload) == record.checksum;
    let mut source = source.cloned().unwrap_or_default();
    if source.is_empty() && catalog.builtin(record.name.as_ref()).is_some() {
        source.set("path", &record.name);
    }
    let trouble = match (!source.is_empty()).then(|| catalog.open(source.clone())) {
        Some(Ok(workload)) if is_same(&workload) => return Ok(workload),
        Some(Ok(_)) => "its instances have changed".to_owned(),
        Some(Err(why)) => why.to_string(),
        None => "the metadata does not say where it came from".to_owned(),
    };
    let from_rows = RowReader::open(results)?.instances(record)?.map(Workload::new);
    let mut workload = from_rows.filter(is_same).ok_or_else(|| {
        let name = &record.name;
        Error::file(results, format!("cannot load {name} again ({trouble}): name its file too"))
    })?;
    workload.source = source;
    Ok(workload)
}
