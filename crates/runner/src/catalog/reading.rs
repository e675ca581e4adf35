//! Settings, checked against the domain that they are for.

use std::path::Path;

use tilebench_dataset::{GoalSpec, ReadOptions, printable};
use tilebench_puzzle::Goal;
use tilebench_solvers::{CostModel, DomainEntry, Registry};

use crate::record::TILES;
use crate::settings::Fault;
use crate::{Error, Settings};

/// The keys of every dataset, of those that are generated, and of tiles.
const COMMON_KEYS: [&str; 2] = ["domain", "name"];
pub(crate) const GENERATOR_KEYS: [&str; 5] = ["count", "seed", "length", "walk", "all"];
const TILE_KEYS: [&str; 6] = ["goal", "cost", "size", "layout", "column", "column-major"];
/// The one setting that names a file.
pub(crate) const ESTIMATES: &str = "estimates";

pub(crate) enum Reading<'a> {
    Tiles(ReadOptions, CostModel),
    Other(&'a DomainEntry, Vec<(String, String)>),
}

/// The keys that a domain takes. `None` is tiles.
pub(crate) fn keys_of(domain: Option<&DomainEntry>) -> Vec<&str> {
    let own = |entry: &DomainEntry| entry.settings().iter().map(|named| named.name).collect();
    domain.map_or(TILE_KEYS.to_vec(), own)
}

/// Every key that some dataset could have.
pub(crate) fn all_keys(registry: &Registry) -> Vec<&str> {
    let mut keys = [&COMMON_KEYS[..], &TILE_KEYS].concat();
    for key in registry.domains().iter().flat_map(|entry| keys_of(Some(entry))) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys
}

/// The domain that a built-in name or an extension implies. A file comes before a built-in name.
pub(crate) fn implied<'a>(registry: &'a Registry, path: &Path) -> Option<&'a DomainEntry> {
    let end = path.extension().unwrap_or_default();
    let domains = || registry.domains().iter();
    let carries = |entry: &&DomainEntry| entry.datasets().iter().any(|(set, _)| path == set.name);
    let reads =
        |entry: &&DomainEntry| entry.extensions().iter().any(|e| end.eq_ignore_ascii_case(e));
    domains().find(carries).filter(|_| !path.is_file()).or_else(|| domains().find(reads))
}

/// The domain that the settings name, or else the one that `path` implies.
pub(crate) fn domain_of<'a>(
    registry: &'a Registry,
    path: Option<&Path>,
    settings: &Settings,
) -> Result<Option<&'a DomainEntry>, Fault> {
    match settings.get("domain") {
        Some(name) if name.eq_ignore_ascii_case(TILES) => Ok(None),
        Some(name) => registry.domain(name).map(Some).map_err(|why| Fault::new("domain", why)),
        None => Ok(path.and_then(|path| implied(registry, path))),
    }
}

impl<'a> Reading<'a> {
    /// With no `path`, the instances are to be generated.
    pub fn new(
        registry: &'a Registry,
        path: Option<&Path>,
        settings: &Settings,
    ) -> Result<Self, Fault> {
        let domain = domain_of(registry, path, settings)?;
        let own = keys_of(domain);
        let generating = match domain {
            _ if path.is_some() => &[][..],
            None => &GENERATOR_KEYS,
            Some(_) => &["count", "seed", "size"],
        };
        let keys = [&COMMON_KEYS[..], &own, generating].concat();
        if let Some((key, _)) = settings.iter().find(|(key, _)| !keys.contains(key)) {
            return Err(Fault::new(key, misplaced(registry, key, domain)));
        }
        if let Some(entry) = domain {
            let own = settings.iter().filter(|(key, _)| own.contains(key));
            return Ok(Self::Other(entry, own.map(|(k, v)| (k.into(), v.into())).collect()));
        }
        let mut options = ReadOptions::default();
        let goal = settings.get("goal").map(parse_goal).transpose();
        options.goal = goal.map_err(|why| Fault::new("goal", why))?;
        options.size = settings.parse("size")?;
        options.layout = settings.parse("layout")?;
        options.column = settings.parse("column")?;
        options.column_major = settings.parse("column-major")?.unwrap_or(false);
        Ok(Self::Tiles(options, settings.parse("cost")?.unwrap_or_default()))
    }
}

fn misplaced(registry: &Registry, key: &str, domain: Option<&DomainEntry>) -> String {
    let takers = registry.domains().iter().filter(|entry| keys_of(Some(entry)).contains(&key));
    let mut takers: Vec<&str> = takers.map(DomainEntry::name).collect();
    takers.extend((TILE_KEYS.contains(&key) || GENERATOR_KEYS.contains(&key)).then_some(TILES));
    let (key, name) = (printable(key), domain.map_or(TILES, DomainEntry::name));
    match takers.join(" or ").as_str() {
        "" => format!("no domain has the setting `{key}`; `tilebench list domains` shows them"),
        takers if domain.is_none() => {
            format!("`{key}` is for the domain {takers}, which has to be named with --domain")
        }
        takers => format!("`{key}` is for the domain {takers}, and this is {name}"),
    }
}

/// The file that a goal of sliding tiles names, unless it is a name or a board.
pub(crate) fn goal_file(text: &str) -> Option<&Path> {
    Some(Path::new(text)).filter(|path| Goal::named(text).is_none() && path.is_file())
}

/// Reads a goal of sliding tiles: a name such as `first`, a board, or a file that holds one.
pub fn parse_goal(text: &str) -> Result<GoalSpec, Error> {
    let Some(path) = goal_file(text) else { return text.parse().map_err(Error::input) };
    let dataset = tilebench_dataset::read(path, &ReadOptions::default()).map_err(Error::input)?;
    match dataset.instances.as_slice() {
        [only] => Ok(Goal::Board(only.board().clone()).into()),
        many => {
            Err(Error::Input(format!("the file holds {} boards, and a goal is one", many.len())))
        }
    }
}
