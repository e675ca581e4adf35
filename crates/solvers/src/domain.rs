//! Domains other than tiles as the registry knows them.

use std::sync::Arc;

use tilebench_core::{Named, ReadError, Reading, Source, Subject};

use crate::case::{About, Case, Kind};
use crate::compiled::{Compiled, Runs};
use crate::other::{Own, Typed, World};

/// The instances of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cases {
    /// In the file's order.
    pub items: Vec<Item>,
    /// What `inspect` says of them, a line each.
    pub facts: Vec<String>,
    /// What the user should be told, each a whole message with its place.
    pub warnings: Vec<String>,
}

/// One of the [`Cases`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// The file's own label, or else its position from 1.
    pub label: String,
    /// The instance.
    pub case: Case,
    /// The least cost that the file states, and by how much its rounding may be out.
    pub stated: Option<(f64, f64)>,
}

impl Cases {
    /// The instances of a domain that every algorithm is compiled for.
    pub(crate) fn builtin<D: Subject>(
        reading: Reading<D>,
        about: &Arc<About>,
        world: fn(&D) -> World<'_>,
    ) -> Self
    where
        dyn Compiled: Runs<D, Option<D::Heuristic>>,
    {
        Self::of(reading, about, Some(<dyn Compiled as Runs<D, Option<D::Heuristic>>>::run), world)
    }

    fn of<D: Subject>(
        reading: Reading<D>,
        about: &Arc<About>,
        own: Own<D>,
        world: fn(&D) -> World<'_>,
    ) -> Self {
        let items = reading.instances.into_iter().map(|instance| {
            let typed = Typed { domain: instance.domain, start: instance.start, own, world };
            let case = Case(Kind::Other(Arc::clone(about), Arc::new(typed)));
            Item { label: instance.label, case, stated: instance.stated }
        });
        Self { items: items.collect(), facts: reading.facts, warnings: reading.warnings }
    }
}

type Reader = dyn Fn(&Source<'_>, &Arc<About>) -> Result<Cases, ReadError> + Send + Sync;

/// From a size, a count and a seed to the text of a file.
type Generator = fn(&str, u64, u64) -> Result<String, String>;

/// A domain's name, its reader and its heuristics.
#[derive(Clone)]
pub struct DomainEntry {
    about: Arc<About>,
    title: String,
    summary: String,
    settings: Vec<Named>,
    extensions: Vec<&'static str>,
    datasets: Vec<(Named, Source<'static>)>,
    generator: Option<Generator>,
    recogniser: fn(&str) -> bool,
    reader: Arc<Reader>,
}

impl DomainEntry {
    /// An entry for the domain whose files `read` reads. Every built-in search is compiled for it.
    pub fn new<D: Subject>(
        name: &str,
        read: impl Fn(&Source<'_>) -> Result<Reading<D>, ReadError> + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, move |source, about| {
            Ok(Cases::of(read(source)?, about, None, |_| World::Unknown))
        })
    }

    pub(crate) fn of(
        name: &str,
        reader: impl Fn(&Source<'_>, &Arc<About>) -> Result<Cases, ReadError> + Send + Sync + 'static,
    ) -> Self {
        let about = Arc::new(About { name: name.to_owned(), heuristics: Vec::new() });
        let (summary, settings, extensions, datasets, generator) = Default::default();
        let (title, reader) = (name.to_owned(), Arc::new(reader));
        Self {
            about,
            title,
            summary,
            settings,
            extensions,
            datasets,
            generator,
            recogniser: |_| false,
            reader,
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
        Arc::make_mut(&mut self.about).heuristics.extend(heuristics);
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

    pub(crate) fn recognised_by(self, recogniser: fn(&str) -> bool) -> Self {
        Self { recogniser, ..self }
    }

    /// Whether the start of a file shows that it is of this domain, whatever settings it needs.
    pub fn recognises(&self, text: &str) -> bool {
        (self.recogniser)(text)
    }

    /// What `--domain` calls it.
    pub fn name(&self) -> &str {
        &self.about.name
    }

    /// Its name in tables and plots.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its line in `list`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its heuristics beside `zero`.
    pub fn heuristics(&self) -> &[Named] {
        &self.about.heuristics
    }

    /// The flags and suite keys that its reader takes.
    pub fn settings(&self) -> &[Named] {
        &self.settings
    }

    /// The extensions that imply it.
    pub fn extensions(&self) -> &[&'static str] {
        &self.extensions
    }

    /// Its built-in datasets.
    pub fn datasets(&self) -> &[(Named, Source<'static>)] {
        &self.datasets
    }

    /// The text of a file of seeded instances, if it can make them.
    pub fn generate(&self, size: &str, count: u64, seed: u64) -> Option<Result<String, String>> {
        self.generator.map(|generate| generate(size, count, seed))
    }

    /// Reads a file. One without instances is an error.
    pub fn read(&self, source: &Source<'_>) -> Result<Cases, ReadError> {
        let cases =
            Some((self.reader)(source, &self.about)?).filter(|cases| !cases.items.is_empty());
        cases.ok_or_else(|| {
            ReadError::new(source.name, None, format!("it holds no instance of `{}`", self.name()))
        })
    }
}
