//! From names, paths and flags to workloads.

mod builtin;
pub(crate) mod generate;
mod hint;
pub(crate) mod reading;

use std::io::Read;
use std::path::Path;

use tilebench_dataset::{Method, ReadOptions, printable};
use tilebench_solvers::{CostModel, DomainEntry, Registry, Source, TableStore, nearest};

use crate::record::TILES;
use crate::settings::Fault;
use crate::{Error, Settings, Workload};
pub use builtin::builtin_dataset;
pub use generate::prover;
pub use reading::parse_goal;
use reading::{ESTIMATES, Reading};

/// The largest file of a domain other than tiles.
const MAX_BYTES: u64 = 1 << 30;
/// Generating this many instances takes long enough to be announced.
const MANY: u64 = 100_000;

/// Loads workloads of any domain in a registry.
///
/// ```
/// use tilebench_runner::{Catalog, Experiment, Settings};
/// use tilebench_solvers::{Registry, TableStore};
///
/// let registry = Registry::builtin();
/// let settings: Settings = [("start", "Arad")].into_iter().collect();
/// let map = Catalog::new(&registry, TableStore::in_memory()).load("romania", &settings)?;
/// let records = Experiment::of([map], registry.solvers("astar")?).records()?;
/// assert_eq!(records[0].measures.cost, Some(418.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Catalog<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) store: TableStore,
    notes: &'a dyn Fn(&str),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.reason)
    }
}

impl<'a> Catalog<'a> {
    /// The `store` serves to prove the lengths of generated boards.
    pub fn new(registry: &'a Registry, store: TableStore) -> Self {
        Self { registry, store, notes: &|_| {} }
    }

    /// Tells `notes` before any work that may take long.
    pub fn with_notes(self, notes: &'a dyn Fn(&str)) -> Self {
        Self { notes, ..self }
    }

    /// The name, the domain and the description of each built-in dataset.
    pub fn datasets(&self) -> Vec<(&'a str, &'a str, &'a str)> {
        let boards = tilebench_data::BOARDS.iter().map(|&(name, about, _)| (name, TILES, about));
        let others = self.registry.domains().iter().flat_map(|entry| {
            entry.datasets().iter().map(|(set, _)| (set.name, entry.name(), set.summary))
        });
        boards.chain(others).collect()
    }

    /// The built-in dataset that `path` names, and its domain. A file of that name comes first.
    pub(crate) fn builtin(&self, path: &Path) -> Option<(&'a str, &'a str)> {
        let found = self.datasets().into_iter().find(|(name, ..)| path == *name && !path.is_file());
        found.map(|(name, domain, _)| (name, domain))
    }

    /// Loads a file, a folder of boards, `-` for standard input, or a built-in dataset.
    pub fn load(&self, path: impl AsRef<Path>, settings: &Settings) -> Result<Workload, Error> {
        let path = path.as_ref();
        self.load_as(path, self.builtin(path), settings).map_err(|error| {
            let reads = |settings: &Settings| self.load_as(path, None, settings).is_ok();
            match hint::other_domain(self.registry, path, settings, reads) {
                Some(name) => Error::Input(format!(
                    "{error}\nIf the file is of the domain {name}, add --domain {name}"
                )),
                None => error,
            }
        })
    }

    /// Loads a built-in dataset, whatever files there are.
    pub(crate) fn load_builtin(&self, name: &str, settings: &Settings) -> Result<Workload, Error> {
        let found = self.datasets().into_iter().find(|(known, ..)| *known == name);
        self.load_as(name.as_ref(), found.map(|(name, domain, _)| (name, domain)), settings)
    }

    fn load_as(
        &self,
        path: &Path,
        builtin: Option<(&str, &str)>,
        settings: &Settings,
    ) -> Result<Workload, Error> {
        let shown = printable(&path.to_string_lossy()).into_owned();
        if builtin.is_none() && path != "-" && path.try_exists().is_ok_and(|exists| !exists) {
            let names: Vec<&str> = self.datasets().into_iter().map(|(name, ..)| name).collect();
            let advice = match nearest(&shown, names.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("those are {}", names.join(", ")),
            };
            return Err(Error::Input(format!(
                "{shown}: no such file or built-in dataset; {advice}"
            )));
        }
        if let Some(((_, is), named)) = builtin.zip(settings.get("domain"))
            && !is.eq_ignore_ascii_case(named)
        {
            return Err(Error::Input(format!("{shown} is of the domain {is}, not {named}")));
        }
        let mut stated = settings.clone();
        builtin.inspect(|(_, domain)| _ = stated.set("domain", domain));
        let workload = match Reading::new(self.registry, Some(path), &stated)? {
            Reading::Tiles(options, cost) => {
                let read = || tilebench_dataset::read(path, &options).map_err(Error::input);
                let builtin = builtin.and_then(|(name, _)| builtin_dataset(name, &options));
                Workload::tiles(builtin.unwrap_or_else(read)?, cost)
            }
            Reading::Other(entry, mut own) if builtin.is_some() => {
                let carried = entry.datasets().iter().find(|(set, _)| path == set.name);
                let mut source: Source = carried.expect("the catalog lists it").1;
                // Only a source with a path may open the user's own estimates.
                source.path = settings.get(ESTIMATES).map(|_| path);
                own.extend_from_slice(source.settings);
                source.settings = &own;
                Workload::new(shown, entry.read(&source).map_err(Error::input)?)
            }
            Reading::Other(entry, own) => {
                let bytes = read_all(path)?;
                let text = tilebench_files::decode(&bytes).map_err(|why| Error::file(path, why))?;
                let (place, name) = match path.file_stem().filter(|_| path != "-") {
                    Some(stem) => (shown.as_str(), stem.to_string_lossy()),
                    None => ("standard input", "stdin".into()),
                };
                read(entry, &name, Source::new(place, &text.text), Some(path), &own)?
            }
        };
        let mut source = settings.clone();
        source.set("path", builtin.map_or_else(|| whole(path), |(name, _)| name.to_owned()));
        if let Some(estimates) = settings.get(ESTIMATES) {
            source.set(ESTIMATES, whole(estimates.as_ref()));
        }
        let lasts = builtin.is_some() || path.is_file() || path.is_dir();
        Ok(finish(workload, settings, if lasts { source } else { Settings::default() }))
    }

    /// Reads instances from text, as in `solve 2 3 4 1 5 x 7 6 8`.
    pub fn parse(&self, text: &str, settings: &Settings) -> Result<Workload, Error> {
        let workload = match Reading::new(self.registry, Some(Path::new("")), settings)? {
            Reading::Tiles(options, cost) => {
                let dataset = tilebench_dataset::read_bytes(text.as_bytes(), "", &options);
                Workload::tiles(dataset.map_err(Error::input)?, cost)
            }
            Reading::Other(entry, own) => {
                let source = Source::new("the input", text);
                read(entry, entry.name(), source, Some(Path::new("")), &own)?
            }
        };
        Ok(finish(workload, settings, Settings::default()))
    }

    /// [Loads](Self::load) `text` if it is a name, and otherwise [parses](Self::parse) it.
    pub fn find(&self, text: &str, settings: &Settings) -> Result<Workload, Error> {
        let path = Path::new(text);
        // No instance ends in a dot and letters, so that is a file, even if a missing one.
        let end = path.extension().and_then(|end| end.to_str());
        let is_named = end.is_some_and(|end| end.len() > 1 && end.chars().all(char::is_alphabetic));
        match text == "-" || is_named || path.exists() || self.builtin(path).is_some() {
            true => self.load(path, settings),
            false => self.parse(text, settings),
        }
    }

    /// The settings as a reader of boards takes them, or `None` if they are for another domain.
    pub fn tile_options(
        &self,
        settings: &Settings,
    ) -> Result<Option<(ReadOptions, CostModel)>, Error> {
        Ok(match Reading::new(self.registry, Some(Path::new("")), settings)? {
            Reading::Tiles(options, cost) => Some((options, cost)),
            Reading::Other(..) => None,
        })
    }

    /// Makes `count` instances from a `seed`. Tiles also take `length`, `walk` or `all`.
    pub fn generate(&self, settings: &Settings) -> Result<Workload, Error> {
        let reading = Reading::new(self.registry, None, settings)?;
        let recipe = generate::recipe(settings)?;
        let (amount, seed) = (generate::amount(&recipe), recipe.seed);
        let is_large = |size: tilebench_puzzle::Size| size.cells() > 12;
        let proves = matches!(recipe.method, Method::Lengths(_))
            && matches!(&reading, Reading::Tiles(options, _) if options.size.is_some_and(is_large));
        if amount >= MANY || proves {
            (self.notes)(&format!("generating {amount} instances from seed {seed}"));
        }
        let workload = match reading {
            Reading::Tiles(options, cost) => {
                let boards = generate::boards(&recipe, &options, self.registry, &self.store)?;
                Workload::tiles(boards, cost)
            }
            Reading::Other(entry, own) => {
                let text = generated_text(entry, settings.get("size"), amount, seed)?;
                let size = settings.get("size").unwrap_or_default();
                let name = format!("{}{size}-seed{seed}", entry.name());
                read(entry, &name, Source::new(&name, &text), None, &own)?
            }
        };
        Ok(finish(workload, settings, settings.clone()))
    }

    /// Loads a workload again from the source that the metadata keeps.
    pub(crate) fn open(&self, mut settings: Settings) -> Result<Workload, Error> {
        match settings.remove("path") {
            Some(path) if Path::new(&path).is_relative() => self.load_builtin(&path, &settings),
            Some(path) => self.load(path, &settings),
            None => self.generate(&settings),
        }
    }
}

/// A file of `count` seeded instances of a domain other than tiles.
pub fn generated_text(
    domain: &DomainEntry,
    size: Option<&str>,
    count: u64,
    seed: u64,
) -> Result<String, Error> {
    let name = domain.name();
    match domain.generate(size.unwrap_or_default(), count, seed) {
        None => Err(Error::Input(format!("the domain {name} has no generator: give it a file"))),
        Some(Err(_)) if size.is_none() => {
            Err(Error::Input(format!("the domain {name} needs a size")))
        }
        Some(text) => text.map_err(Error::Input),
    }
}

fn whole(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_default().display().to_string()
}

fn finish(mut workload: Workload, settings: &Settings, mut source: Settings) -> Workload {
    if workload.domain() == TILES
        && let Some(file) = source.get("goal").and_then(reading::goal_file).map(whole)
    {
        source.set("goal", file);
    }
    workload.name = settings.get("name").map_or(workload.name, str::to_owned);
    workload.source = source;
    workload
}

fn read<'a>(
    entry: &DomainEntry,
    name: &str,
    mut source: Source<'a>,
    path: Option<&'a Path>,
    settings: &'a [(String, String)],
) -> Result<Workload, Error> {
    (source.path, source.settings) = (path, settings);
    Ok(Workload::new(name, entry.read(&source).map_err(Error::input)?))
}

fn read_all(path: &Path) -> Result<Vec<u8>, Error> {
    let (unreadable, mut bytes) =
        (|cause| Error::Read { path: path.to_owned(), cause }, Vec::new());
    let input: Box<dyn Read> = match path == "-" {
        true => Box::new(std::io::stdin()),
        false => Box::new(std::fs::File::open(path).map_err(unreadable)?),
    };
    let stated = path.metadata().map_or(0, |file| file.len());
    if stated > MAX_BYTES
        || input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_BYTES
    {
        return Err(Error::file(path, "a file of instances is at most 1 GiB"));
    }
    Ok(bytes)
}
