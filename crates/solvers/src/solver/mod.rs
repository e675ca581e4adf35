//! An algorithm, a heuristic and their options.

mod fit;
mod prepare;

use std::fmt;

use tilebench_core::{Counter, Named, Options, Quality, Weight};
use tilebench_puzzle::Size;

use crate::algorithm::{AlgorithmEntry, Least};
use crate::compiled::Builtin;
use crate::error::Error;
use crate::heuristic::HeuristicEntry;
use crate::options::changed;
use crate::plan::Plan;

/// An algorithm, a heuristic if it takes one, and options that suit them.
#[derive(Clone)]
pub struct Solver {
    name: String,
    algorithm: AlgorithmEntry,
    heuristic: Option<Chosen>,
    plan: Plan,
}

/// A solver's heuristic. One name can stand for a heuristic in each of several domains.
#[derive(Clone)]
pub(crate) struct Chosen {
    name: String,
    title: String,
    /// What is known of it on tiles, or on the case that the solver was last fitted to.
    quality: Quality,
    on_tiles: Option<HeuristicEntry>,
    /// Whether it was not spelled, and so gives way to another domain's default.
    pub is_default: bool,
}

impl Chosen {
    pub fn on_tiles(entry: &HeuristicEntry) -> Self {
        let (name, title) = (entry.name().to_owned(), entry.title().to_owned());
        Self {
            name,
            title,
            quality: entry.quality(),
            on_tiles: Some(entry.clone()),
            is_default: false,
        }
    }

    /// The heuristic of another domain that `word` names, if `named` is it.
    pub fn among(named: &[Named], word: &str) -> Option<Self> {
        named.iter().find_map(|named| {
            let (name, title) = match named.name.strip_suffix("-K") {
                Some(stem) => {
                    let (start, number) = word.rsplit_once('-')?;
                    let number: u32 =
                        number.parse().ok().filter(|_| start.eq_ignore_ascii_case(stem))?;
                    (format!("{stem}-{number}"), named.title.replace("-K", &format!("-{number}")))
                }
                None => named
                    .name
                    .eq_ignore_ascii_case(word)
                    .then(|| (named.name.into(), named.title.into()))?,
            };
            Some(Self { name, title, quality: Quality::Unknown, on_tiles: None, is_default: false })
        })
    }

    pub fn entry(&self) -> Option<&HeuristicEntry> {
        self.on_tiles.as_ref()
    }
}

impl Solver {
    pub(crate) fn new(
        algorithm: AlgorithmEntry,
        heuristic: Option<Chosen>,
        options: Options,
    ) -> Self {
        let mut parts = vec![algorithm.name().to_owned()];
        parts.extend(heuristic.iter().map(|heuristic| heuristic.name.clone()));
        parts.extend(changed(&options));
        let plan = Plan {
            body: algorithm.body.clone(),
            is_bidirectional: algorithm.declared.is_bidirectional,
            is_simple: options.word("engine") == "simple",
            options,
        };
        Self { name: parts.join(":"), algorithm, heuristic, plan }
    }

    /// Its one canonical spelling, with default options left out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name for people, such as `A* (Manhattan, w=1.5)`.
    pub fn title(&self) -> String {
        let mut details: Vec<String> =
            self.heuristic.iter().map(|chosen| chosen.title.clone()).collect();
        let short = |option: String| {
            option.strip_prefix("weight=").map(|weight| format!("w={weight}")).unwrap_or(option)
        };
        details.extend(changed(&self.plan.options).into_iter().map(short));
        match details.is_empty() {
            true => self.algorithm.title().to_owned(),
            false => format!("{} ({})", self.algorithm.title(), details.join(", ")),
        }
    }

    /// The algorithm's name.
    pub fn algorithm(&self) -> &str {
        self.algorithm.name()
    }

    /// The heuristic's name, if the algorithm takes one.
    pub fn heuristic(&self) -> Option<&str> {
        self.heuristic.as_ref().map(|chosen| chosen.name.as_str())
    }

    /// The value of an option that it takes, be that given or the default.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.plan.options.get(key)
    }

    /// The weight, if it has one that is not 1.
    pub fn weight(&self) -> Option<f64> {
        self.option("weight")?.parse().ok().filter(|&weight| weight != Weight::ONE.get())
    }

    /// Whether it hands in ever better paths.
    pub fn is_anytime(&self) -> bool {
        self.algorithm.is_anytime()
    }

    /// What it counts beside nodes.
    pub fn counters(&self) -> Vec<Counter> {
        // Results of plain and weighted A* keep the columns that they have always had.
        let reopens_anew = self.plan.builtin() == Some(Builtin::AStar)
            && self.option("reopen") == Some("yes")
            && (self.option("priority"), self.option("batch")) != (Some("linear"), Some("1"));
        self.algorithm
            .counters()
            .iter()
            .copied()
            .chain(reopens_anew.then_some(Counter::REOPENED))
            .collect()
    }

    /// The same solver under the same name, kept to the generic code.
    pub fn on_simple_engine(&self) -> Self {
        Self { plan: Plan { is_simple: true, ..self.plan.clone() }, ..self.clone() }
    }

    /// Whether its paths on unit-cost tiles are always shortest ones.
    pub fn is_optimal(&self) -> bool {
        self.promises_the_least(self.quality()) && self.algorithm.least != Least::Nothing
    }

    /// A warning if an optimal answer may take hours at this size, with a quicker solver to try.
    pub fn caution(&self, size: Size) -> Option<String> {
        let quick = if size.cells() <= 25 && size.rows().min(size.cols()) > 2 {
            "astar:linear-conflict:weight=5"
        } else {
            "rows"
        };
        (self.is_optimal() && !self.is_anytime() && size.cells() > 16).then(|| {
            format!(
                "a shortest path for a well-shuffled {size} board can take hours or far longer to \
                 prove; --solver {quick} finds a longer one at once"
            )
        })
    }

    fn quality(&self) -> Quality {
        self.heuristic.as_ref().map_or(Quality::Consistent, |chosen| chosen.quality)
    }

    /// Whether it is a built-in algorithm with this option.
    fn is_set(&self, key: &str, value: &str) -> bool {
        self.plan.builtin().is_some() && self.option(key) == Some(value)
    }

    /// Whether it expands nodes before they are the best, and so before their best ways are known.
    fn takes_batches(&self) -> bool {
        self.plan.builtin() == Some(Builtin::AStar) && !self.is_set("batch", "1")
    }

    /// Whether the bounds that it proves hold with a heuristic of this quality.
    fn proves_bounds(&self, quality: Quality) -> bool {
        match self.is_set("reopen", "no") {
            true => quality >= Quality::Consistent && !self.takes_batches(),
            false => quality >= Quality::Admissible,
        }
    }

    /// Whether nothing in its heuristic or its options spoils its algorithm's promise.
    fn promises_the_least(&self, quality: Quality) -> bool {
        let takes_any_goal = self.takes_batches() && self.is_set("goal-test", "generate");
        let is_weighted = self.weight().is_some() && !self.is_anytime();
        self.proves_bounds(quality) && !takes_any_goal && !is_weighted
    }

    fn unfit(&self, why: impl fmt::Display) -> Error {
        Error::Unfit { name: self.name.clone(), reason: why.to_string() }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({})", self.name)
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
