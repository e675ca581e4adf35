//! Experiments written down as TOML.

mod datasets;
mod programs;
mod published;
mod sweep;
mod value;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tilebench_solvers::{Registry, Solver};
use toml::de::DeTable;

use crate::catalog::reading::all_keys;
use crate::catalog::selection::INSTANCES;
use crate::{Catalog, Error, Experiment, Workload};
use datasets::Source;
use tilebench_files::units::{parse_bytes, parse_count, parse_duration};
use value::{Document, KEYS, Value};

/// Suites name their boards and never list them, so real ones are a few hundred bytes.
const MAX_BYTES: u64 = 1 << 20;
/// The most instances in all of a suite's datasets. As many boards take about 4 GB.
const MAX_INSTANCES: u64 = 50_000_000;
/// Settings that make no sense for every dataset at once.
const OWN_KEYS: [&str; 5] = ["name", "size", "layout", "column", "column-major"];

/// A suite file, checked but with its datasets not yet loaded.
///
/// ```
/// use tilebench_runner::{Catalog, Suite};
/// use tilebench_solvers::{Registry, TableStore};
///
/// let text = r#"
///     datasets = [{ size = "3x3", count = 5, seed = 1 }]
///     [[sweep]]
///     algorithm = "astar"
///     heuristic = "manhattan"
///     weight = [1.5, 2]
/// "#;
/// let registry = Registry::builtin();
/// let suite = Suite::parse(text, "weights.toml", &registry)?;
/// let experiment = suite.load(&Catalog::new(&registry, TableStore::in_memory()))?;
/// assert_eq!(experiment.rows()?.len(), 10);
/// # Ok::<(), tilebench_runner::Error>(())
/// ```
pub struct Suite {
    /// What the suite is for, in its author's words. It may be empty.
    pub description: String,
    /// Its solvers, programs and settings, without workloads.
    experiment: Experiment,
    path: PathBuf,
    sources: Vec<Source>,
    published: Vec<published::Entry>,
    /// The keys that the caller has overruled.
    overruled: Vec<String>,
}

/// A file comes before a built-in suite of the same name.
fn builtin_text(path: &Path) -> Option<&'static str> {
    let found = Suite::BUILTIN.iter().find(|(name, _)| path == *name && !path.is_file());
    found.map(|(_, text)| *text)
}

impl Suite {
    /// The name and the text of each built-in suite.
    pub const BUILTIN: &[(&str, &str)] = tilebench_data::SUITES;

    /// Whether an argument names a suite, and not a dataset.
    pub fn is_named_by(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            || builtin_text(path).is_some()
    }

    /// Reads a suite file or a built-in suite.
    pub fn open(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Error> {
        match builtin_text(path.as_ref()) {
            Some(text) => Self::parse(text, path, registry),
            None => Self::read(path, registry),
        }
    }

    /// Reads a suite file.
    pub fn read(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&tilebench_files::read_text(path, MAX_BYTES)?, path, registry)
    }

    /// Reads the text of a suite. Messages call it `path`, and its own paths start beside `path`.
    pub fn parse(text: &str, path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = text.trim_start_matches('\u{feff}');
        let document = Document::new(path, text);
        let root = DeTable::parse(text).map_err(|error| document.syntax_error(&error))?;
        let table = document.table(root.get_ref());
        let mut settings = all_keys(registry);
        settings.retain(|key| !OWN_KEYS.contains(key));
        table.allow_only(&[KEYS, &settings].concat())?;

        let mut solvers = table.solvers(registry)?;
        for sweep in table.list("sweep")? {
            sweep::expand(&sweep, registry, &mut solvers)?;
        }
        let mut experiment = Experiment::of([], solvers);
        for entry in table.list("program")? {
            let program = programs::read(&entry, path, registry)?;
            if experiment.programs.iter().any(|other| other.name() == program.name()) {
                return Err(entry.fault(format!("two programs are called {}", program.name())));
            }
            experiment.programs.push(program);
        }
        let published = table.list("published")?;
        let published = published.iter().map(|entry| published::Entry::read(entry, registry));
        let published = published.collect::<Result<_, _>>()?;

        let shared: Vec<Value> = settings.iter().filter_map(|key| table.get(key)).collect();
        let entries = table.list("datasets")?;
        let sources = entries.iter().map(|entry| Source::new(entry, &shared, path, registry));
        let sources: Vec<Source> = sources.collect::<Result<_, _>>()?;
        if sources.is_empty() {
            let reason = "a suite needs boards: add a line such as datasets = [\"boards.txt\"]";
            return Err(Error::file(path, reason));
        }
        let is_taken = |key: &str| sources.iter().flat_map(|s| &s.keys).any(|own| own == key);
        if let Some(idle) = shared.iter().find(|v| v.key != "domain" && !is_taken(v.key)) {
            return Err(idle.fault(format!("no dataset here is of a domain with `{}`", idle.key)));
        }
        experiment.limits.time = table.read("time-limit", parse_duration)?;
        experiment.limits.memory = table.read("memory-limit", parse_bytes)?;
        experiment.limits.nodes = table.read("node-limit", parse_count)?;
        let description = table.parse("description")?.unwrap_or_default();
        experiment.repeats = table.number("repeat", 1..=u32::MAX)?.unwrap_or(1);
        experiment.warmup = table.number("warmup", 0..=u32::MAX)?.unwrap_or(0);
        experiment.threads = table.number("threads", 1..=4096)?.unwrap_or(experiment.threads);
        experiment.simple_engine = table.read("engine", parse_engine)?.unwrap_or(false);
        experiment.necessary = table.parse("necessary")?.unwrap_or(false);
        let path = path.to_owned();
        Ok(Self { description, experiment, path, sources, published, overruled: Vec::new() })
    }

    /// The suite's own file and the paths that it names, some of which may be built-in names.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let named = self.sources.iter().flat_map(|source| source.paths(&self.path));
        std::iter::once(self.path.clone()).chain(named).collect()
    }

    /// Drops its solvers, its sweeps, its programs and its datasets' own solvers, in favour of these.
    pub fn replace_solvers(&mut self, solvers: Vec<Solver>) {
        self.overruled.push("solvers".to_owned());
        self.experiment.solvers = solvers;
        self.experiment.programs.clear();
        self.sources.iter_mut().for_each(|source| source.solvers.clear());
    }

    /// Overrules a setting, such as `cost`, in each dataset whose domain has it. It says whether
    /// any does.
    pub fn overrule(&mut self, key: &str, value: &str) -> bool {
        self.overruled.push(key.to_owned());
        let takers = self.sources.iter_mut().filter(|s| s.keys.iter().any(|own| own == key));
        takers.map(|source| source.settings.set(key, value)).count() > 0
    }

    /// Loads or generates the instances. Its programs run only once
    /// [`allow_programs`](Experiment::allow_programs) is set.
    pub fn load(&self, catalog: &Catalog) -> Result<Experiment, Error> {
        let mut total = 0u64;
        let mut count = |source: &Source, more: u64| {
            total = total.saturating_add(more);
            let reason = format!("a suite has at most {MAX_INSTANCES} instances in all");
            (total <= MAX_INSTANCES).then_some(()).ok_or(Error::line(
                &self.path,
                source.line,
                reason,
            ))
        };
        // What is to be generated is counted first, so that too much is refused at once.
        self.sources.iter().try_for_each(|source| count(source, source.amount))?;
        let mut loaded = HashMap::new();
        let mut workloads = Vec::<Workload>::new();
        for source in &self.sources {
            let mut workload = match loaded.get(&(&source.written, &source.settings)) {
                Some(twin) => Workload::clone(twin),
                None => source
                    .load(&self.path, catalog)
                    .map_err(|reason| Error::line(&self.path, source.line, reason))?,
            };
            loaded.insert((&source.written, &source.settings), workload.clone());
            count(source, (workload.len() as u64).saturating_sub(source.amount))?;
            workload.name = source.name.clone().unwrap_or(workload.name);
            workload.solvers.clone_from(&source.solvers);
            workloads.push(workload);
        }
        let mut experiment = self.experiment.on(workloads);
        experiment.fill_defaults(catalog.registry);
        experiment.store = catalog.store.clone();
        for entry in &self.published {
            entry.add_to(&mut experiment, &self.path, !self.overruled.is_empty())?;
        }
        // A published figure still holds only if its own searches are as the suite has them.
        experiment.keep_published(|figure| {
            let is_harmless =
                |key: &String| key == "solvers" || key == INSTANCES && figure.instance.is_some();
            self.overruled.iter().all(is_harmless)
        });
        Ok(experiment)
    }
}

/// Whether it is `simple`.
fn parse_engine(text: &str) -> Result<bool, String> {
    match text {
        "simple" | "auto" => Ok(text == "simple"),
        _ => Err(format!("`{text}` is neither simple nor auto")),
    }
}
