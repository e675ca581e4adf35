//! What a run learns about itself as it goes, for its metadata.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use crate::searcher::Engine;
use crate::stopwatch::Times;
use crate::{Error, Existing, Experiment, Metadata, machine, shell_quote};
use tilebench_results::RunRecord;

/// The least time between two writings of the metadata.
const PAUSE: Duration = Duration::from_millis(500);

pub(crate) struct Journal {
    pub metadata: Metadata,
    /// This run's entry, unless it has nothing to search.
    own: Option<usize>,
    /// The sums of the searches' times.
    wall: Duration,
    cpu: Duration,
    has_news: bool,
    written: Instant,
}

impl Journal {
    pub fn new(mut metadata: Metadata, record: Option<RunRecord>) -> Self {
        let own = record.is_some().then_some(metadata.runs.len());
        metadata.runs.extend(record);
        let wall = Duration::ZERO;
        let cpu = Duration::ZERO;
        Self { metadata, own, wall, cpu, has_news: false, written: Instant::now() }
    }

    fn record(&mut self) -> Option<&mut RunRecord> {
        self.metadata.runs.get_mut(self.own?)
    }

    pub fn add_times(&mut self, times: &Times) {
        self.wall += times.wall;
        self.cpu += times.cpu;
    }

    pub fn add_engine(&mut self, dataset: &str, solver: &str, engine: Engine) {
        fn add(names: &mut Vec<String>, name: &str) -> bool {
            let place = names.binary_search_by(|known| known.as_str().cmp(name));
            place.inspect_err(|&at| names.insert(at, name.to_owned())).is_err()
        }
        let is_one_of_several = self.metadata.datasets.len() > 1;
        let Some(record) = self.record() else { return };
        let name = if let Engine::Own(name) = engine { name } else { "program" };
        let mut is_new = add(record.engines.entry(solver.to_owned()).or_default(), name);
        if is_one_of_several {
            let engines = record.engines_by_dataset.entry(dataset.to_owned()).or_default();
            is_new |= add(engines.entry(solver.to_owned()).or_default(), name);
        }
        if engine == (Engine::Program { startup_timed: true }) {
            is_new |= add(&mut record.startup_timed, solver);
        }
        self.has_news |= is_new;
    }

    fn has_waited(&self) -> bool {
        self.wall > self.cpu.mul_f64(1.25) + Duration::from_millis(100)
    }

    fn is_busy(&self, record: &RunRecord) -> bool {
        self.has_waited() || record.threads > machine::cores()
    }

    /// The warning to give if the searches spent much of their time waiting.
    pub fn crowding(&self) -> Option<String> {
        let Self { wall, cpu, .. } = self;
        self.has_waited().then(|| {
            format!(
                "the searches took {wall:.2?} of wall time but only {cpu:.2?} of CPU time, so the \
                 machine was busy or swapping: compare cpu_seconds, or run again when it is idle"
            )
        })
    }

    /// Whether the file lacks something, and it is time to write it.
    pub fn is_stale(&self) -> bool {
        let was_busy = self.own.is_some_and(|own| self.metadata.runs[own].busy);
        (self.has_news || self.has_waited() && !was_busy) && self.written.elapsed() > PAUSE
    }

    pub fn end(&mut self, complete: bool, elapsed: Duration) {
        self.metadata.complete = complete;
        if let Some(record) = self.record() {
            record.elapsed_seconds = Some(elapsed.as_secs_f64());
        }
    }

    pub fn write(&mut self, results: &Path) -> Result<(), Error> {
        if let Some(own) = self.own {
            self.metadata.runs[own].busy = self.is_busy(&self.metadata.runs[own]);
        }
        self.has_news = false;
        self.written = Instant::now();
        write_metadata(&mut self.metadata, results)
    }
}

pub(crate) fn write_metadata(metadata: &mut Metadata, results: &Path) -> Result<(), Error> {
    let failed = |cause| Error::Write { path: Metadata::path_for(results), cause };
    metadata.write(results).map_err(failed)
}

/// What is known of a run before it starts.
pub(crate) fn describe_run(experiment: &Experiment, threads: usize) -> RunRecord {
    let mut arguments = std::env::args_os();
    let program = arguments.next().and_then(|path| Some(Path::new(&path).file_name()?.to_owned()));
    let words =
        program.into_iter().chain(arguments).map(|word| shell_quote(&word.to_string_lossy()));
    let retries = experiment.existing == Existing::RetryLimits;
    RunRecord {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        debug_build: cfg!(debug_assertions),
        build: experiment.build.clone().or_else(machine::build).unwrap_or_default(),
        command: words.collect::<Vec<_>>().join(" "),
        started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        cpu: machine::cpu().unwrap_or_else(|| "unknown".to_owned()),
        platform: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        threads,
        threads_allowed: Some(experiment.threads),
        simple_engine: experiment.simple_engine,
        warmup: experiment.warmup,
        time_limit_seconds: experiment.limits_in_force().time.map(|time| time.as_secs_f64()),
        memory_shared: experiment.limits.memory.is_none(),
        node_limit: experiment.limits.nodes,
        retried: if retries { experiment.retried.clone() } else { Vec::new() },
        ..RunRecord::default()
    }
}
