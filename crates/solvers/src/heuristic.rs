//! Heuristics as the registry knows them.

use std::any::Any;
use std::sync::Arc;

use tilebench_core::{Named, Parameter, Quality, Subject};

use crate::case::Shared;
use crate::subject::{Declared, OfState, OfText};

/// The heuristic that every domain has.
pub(crate) const ZERO: &str = "zero";

/// A heuristic's name and properties, and its code for each domain that it serves.
///
/// [`new`](Self::new), [`from_fn`](Self::from_fn) and [`from_batch_fn`](Self::from_batch_fn) make
/// one for tiles. [`on`](Self::on) and [`on_text`](Self::on_text) add other domains.
#[derive(Clone)]
pub struct HeuristicEntry {
    name: String,
    title: String,
    summary: String,
    pub(crate) domain: Option<String>,
    /// It is `None` where that depends on the instance.
    quality: Option<Quality>,
    pub(crate) ignores_goal: bool,
    /// Whether a search from the goal has no estimate at all.
    pub(crate) is_forward_only: bool,
    pub(crate) has_tables: bool,
    pub(crate) around: Option<fn(&mut dyn FnMut())>,
    pub(crate) parameters: &'static [Parameter],
    /// Each domain looks here for a type that it knows.
    forms: Vec<Arc<Shared>>,
}

impl HeuristicEntry {
    /// An entry that serves no domain yet. Until told otherwise it may overestimate.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            summary: String::new(),
            domain: None,
            quality: Some(Quality::Unknown),
            ignores_goal: false,
            is_forward_only: false,
            has_tables: false,
            around: None,
            parameters: &[],
            forms: Vec::new(),
        }
    }

    /// Lets it serve the domain `D`, with a function from a state to the cost of reaching that
    /// domain's goal. In a search backwards, the domain is the reversed one.
    pub fn on<D: Subject>(
        self,
        estimate: impl Fn(&D, &D::State) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { domain: None, ..self }.with_form(OfState::<D>(Arc::new(estimate)))
    }

    /// Lets it serve every domain that it has no other code for. The function is given the
    /// domain's name, some states and the goal, as results files write them.
    pub fn on_text(
        self,
        estimate: impl Fn(&str, &[String], &str) -> Vec<f64> + Send + Sync + 'static,
    ) -> Self {
        let form = OfText(Arc::new(estimate));
        Self { domain: None, ..self.with_text_on_tiles(&form) }.with_form(form)
    }

    /// The entry of a heuristic that a domain makes for itself.
    pub(crate) fn declared(named: &Named, domain: &str) -> Self {
        let entry = Self::named(named.name).titled(named.title).described(named.summary);
        Self { domain: Some(domain.to_owned()), quality: None, ..entry }.with_form(Declared)
    }

    pub(crate) fn with_form(mut self, form: impl Any + Send + Sync) -> Self {
        self.forms.push(Arc::new(form));
        self
    }

    pub(crate) fn form<T: Any>(&self) -> Option<&T> {
        self.forms.iter().find_map(|form| form.downcast_ref())
    }

    /// Gives it a name for tables and plots.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Gives it a line for `list`.
    pub fn described(self, summary: &str) -> Self {
        Self { summary: summary.to_owned(), ..self }
    }

    /// Declares that it never overestimates.
    pub fn admissible(self) -> Self {
        Self { quality: self.quality.max(Some(Quality::Admissible)), ..self }
    }

    /// Declares that it is 0 at the goal and that no move lowers it by more than that move costs,
    /// which makes it admissible too.
    pub fn consistent(self) -> Self {
        Self { quality: Some(Quality::Consistent), ..self }
    }

    /// Declares that its function of [tiles](Self::from_batch_fn) or of [text](Self::on_text)
    /// ignores the goal that it is given, as a trained network does. A search backwards then takes
    /// the difference between the estimates of a state and of the start.
    pub fn one_way(self) -> Self {
        Self { ignores_goal: true, ..self }
    }

    /// Has each of its searches made by `around`, which must call it once. That can set up the
    /// thread for all the calls of its function.
    pub fn around_each_search(self, around: fn(&mut dyn FnMut())) -> Self {
        Self { around: Some(around), ..self }
    }

    /// Its part of a solver's name. One that ends in `-K` takes any whole number there.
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

    /// The domain that it is for, if it is known to be for just one.
    pub fn domain(&self) -> Option<&str> {
        self.domain.as_deref()
    }

    /// What it is declared to be, unless that depends on the instance.
    pub fn quality(&self) -> Option<Quality> {
        self.quality
    }

    /// Whether each call costs so much that it is given many states at once.
    pub fn is_batched(&self) -> bool {
        self.form::<OfText>().is_some() || self.is_batched_on_tiles()
    }

    /// The options that it takes.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.parameters.iter().copied()
    }
}
