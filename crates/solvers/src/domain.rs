//! Domains as the registry knows them.

use std::path::Path;
use std::sync::Arc;

use tilebench_core::{Named, Source};
use tilebench_heuristics::TableStore;

use crate::{Cases, Error, HeuristicEntry, Instances, Registry, Settings};

/// Where instances come from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A file, a folder, or `-` for standard input.
    File(&'a Path),
    /// A text. Its own settings hold where no others are given.
    Text(&'a Source<'a>),
    /// One of the domain's [`datasets`](DomainEntry::datasets).
    BuiltIn(&'a Source<'a>),
    /// The domain's generator. It may prove lengths with these solvers and tables.
    Generated(&'a Registry, &'a TableStore),
}

/// A domain's way to get its instances.
pub(crate) trait Loader: Send + Sync {
    /// Fails on a setting that no file could make right.
    fn check(&self, settings: &Settings) -> Result<(), Error>;

    fn load(
        &self,
        domain: &DomainEntry,
        origin: Origin<'_>,
        settings: &Settings,
    ) -> Result<Arc<dyn Instances>, Error>;
}

/// From a size, a count and a seed to the text of a file.
type Generator = fn(&str, u64, u64) -> Result<String, String>;

/// A domain's name, its reader and its heuristics.
#[derive(Clone)]
pub struct DomainEntry {
    name: String,
    title: String,
    summary: String,
    pub(crate) heuristics: Vec<HeuristicEntry>,
    settings: Vec<Named>,
    pub(crate) generator_keys: &'static [&'static str],
    extensions: Vec<&'static str>,
    datasets: Vec<(Named, Source<'static>)>,
    generator: Option<Generator>,
    pub(crate) recogniser: fn(&str) -> bool,
    loader: Arc<dyn Loader>,
}

impl DomainEntry {
    pub(crate) fn of(name: &str, loader: impl Loader + 'static) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            summary: String::new(),
            heuristics: Vec::new(),
            settings: Vec::new(),
            generator_keys: &["count", "seed", "size"],
            extensions: Vec::new(),
            datasets: Vec::new(),
            generator: None,
            recogniser: |_| false,
            loader: Arc::new(loader),
        }
    }

    /// Gives it a name for tables and plots.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Gives it a line for `list`.
    pub fn described(self, summary: &str) -> Self {
        Self { summary: summary.to_owned(), ..self }
    }

    /// Declares its heuristics beside `zero`, the default first.
    pub fn with_heuristics(mut self, heuristics: &[Named]) -> Self {
        let entry = |named| HeuristicEntry::declared(named, &self.name);
        self.heuristics.extend(heuristics.iter().map(entry));
        self
    }

    /// Declares the flags and suite keys that its reader takes. A title names the value.
    pub fn with_settings(mut self, settings: &[Named]) -> Self {
        self.settings.extend(settings);
        self
    }

    /// Declares the extensions of files that are of this domain without being said to be.
    pub fn with_extensions(mut self, extensions: &[&'static str]) -> Self {
        self.extensions.extend(extensions);
        self
    }

    /// Builds a dataset in.
    pub fn with_dataset(mut self, name: Named, source: Source<'static>) -> Self {
        self.datasets.push((name, source));
        self
    }

    /// Lets `generate` make its files: from a size, a count and a seed to the text of one.
    pub fn with_generator(self, generator: fn(&str, u64, u64) -> Result<String, String>) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Whether the start of a file shows that it is of this domain, whatever settings it needs.
    pub fn recognises(&self, text: &str) -> bool {
        (self.recogniser)(text)
    }

    /// What `--domain` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name in tables and plots.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its line in `list`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The flags and suite keys that its reader takes.
    pub fn settings(&self) -> &[Named] {
        &self.settings
    }

    /// The further keys that say what to generate.
    pub fn generator_keys(&self) -> &[&'static str] {
        self.generator_keys
    }

    /// The extensions that imply it.
    pub fn extensions(&self) -> &[&'static str] {
        &self.extensions
    }

    /// Its built-in datasets.
    pub fn datasets(&self) -> &[(Named, Source<'static>)] {
        &self.datasets
    }

    /// The text of a file of seeded instances, from [its generator](Self::with_generator).
    pub fn generate(&self, size: Option<&str>, count: u64, seed: u64) -> Result<String, Error> {
        let lacking = |what| Error::Input(format!("the domain {} {what}", self.name));
        let generate = self.generator.ok_or_else(|| lacking("has no generator: give it a file"))?;
        generate(size.unwrap_or_default(), count, seed)
            .map_err(|why| if size.is_some() { Error::Input(why) } else { lacking("needs a size") })
    }

    /// Fails on a setting that no file could make right.
    pub fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.loader.check(settings)
    }

    /// Reads or makes instances. There is at least one.
    pub fn load(
        &self,
        origin: Origin<'_>,
        settings: &Settings,
    ) -> Result<Arc<dyn Instances>, Error> {
        self.loader.load(self, origin, settings)
    }

    /// The instances in a text.
    pub fn read(&self, source: &Source<'_>) -> Result<Cases, Error> {
        Ok(Cases::from(&*self.load(Origin::Text(source), &Settings::default())?))
    }
}
