//! Reads `ALGORITHM[:HEURISTIC][:KEY=VALUE]…`, and refuses what does not go together.

use tilebench_core::{Options, Parameter};

use crate::algorithm::{AlgorithmEntry, Needs};
use crate::domain::DomainEntry;
use crate::error::unknown;
use crate::heuristic::{HeuristicChoice, HeuristicEntry};
use crate::options::{OptionEntry, PARTITION, PARTITIONS};
use crate::solver::{Chosen, Solver};

/// All that a name can be made of.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub algorithms: Vec<AlgorithmEntry>,
    pub heuristics: Vec<HeuristicEntry>,
    pub domains: Vec<DomainEntry>,
    pub options: Vec<OptionEntry>,
}

impl Names {
    pub fn solver(&self, name: &str) -> Result<Solver, String> {
        let mut parts = name.split(':').map(str::trim).peekable();
        let algorithm = self.algorithm(parts.next().unwrap_or_default())?;
        let heuristic = match (parts.next_if(|part| !part.contains('=')), algorithm.needs()) {
            (None, Needs::Nothing) => None,
            (Some(_), Needs::Nothing) => {
                return Err(format!("`{}` takes no heuristic", algorithm.name()));
            }
            (word, _) => {
                let mut chosen = self.chosen(word.unwrap_or("manhattan"))?;
                chosen.is_default = word.is_none();
                Some(chosen)
            }
        };
        let on_tiles = heuristic.as_ref().and_then(Chosen::entry);
        let parameters =
            algorithm.parameters().chain(on_tiles.into_iter().flat_map(HeuristicEntry::parameters));
        let options = self.options(parts, parameters.collect())?;
        if (options.get("prune"), options.get("undo")) == (Some("sequences"), Some("count")) {
            return Err(
                "`prune=sequences` never makes the move back, so `undo=count` cannot count it"
                    .to_owned(),
            );
        }
        let is_changed = |option: Parameter| {
            options.get(option.key()).is_some_and(|value| value != option.default())
        };
        if is_changed(PARTITION) && is_changed(PARTITIONS) {
            return Err(
                "`partitions` counts built-in partitions, and `partition` replaces them; give one"
                    .to_owned(),
            );
        }
        let solver = Solver::new(algorithm.clone(), heuristic.clone(), options);
        on_tiles.map_or(Ok(()), |entry| {
            let checked = solver.check_pairing(entry.name(), entry.quality());
            checked.map_err(|why| format!("{why}; `tilebench list` shows which are"))
        })?;
        Ok(solver)
    }

    pub fn heuristic(&self, name: &str) -> Result<HeuristicChoice, String> {
        let mut parts = name.split(':').map(str::trim);
        let word = parts.next().unwrap_or_default();
        let known = || self.heuristics.iter().map(HeuristicEntry::name);
        let entry = self.on_tiles(word).ok_or_else(|| unknown("heuristic", word, known()))?;
        Ok(HeuristicChoice {
            entry: entry.clone(),
            options: self.options(parts, entry.parameters().collect())?,
        })
    }

    fn algorithm(&self, word: &str) -> Result<&AlgorithmEntry, String> {
        let known = || self.algorithms.iter();
        known().find(|entry| entry.name().eq_ignore_ascii_case(word)).ok_or_else(|| {
            if self.chosen(word).is_ok() {
                return format!(
                    "`{word}` is a heuristic; put an algorithm before it, as in `astar:{word}`"
                );
            }
            unknown("algorithm", &word.replace('*', "star"), known().map(AlgorithmEntry::name))
                .replacen(&word.replace('*', "star"), word, usize::from(word.contains('*')))
        })
    }

    fn on_tiles(&self, word: &str) -> Option<&HeuristicEntry> {
        self.heuristics.iter().find(|entry| entry.name().eq_ignore_ascii_case(word))
    }

    /// The heuristic of this name in any domain.
    fn chosen(&self, word: &str) -> Result<Chosen, String> {
        let elsewhere =
            || self.domains.iter().find_map(|domain| Chosen::among(domain.heuristics(), word));
        self.on_tiles(word).map(Chosen::on_tiles).or_else(elsewhere).ok_or_else(|| {
            let others =
                self.domains.iter().flat_map(DomainEntry::heuristics).map(|named| named.name);
            let others =
                others.filter(|name| self.on_tiles(name).is_none()).map(|name| name as &str);
            unknown(
                "heuristic",
                word,
                self.heuristics.iter().map(HeuristicEntry::name).chain(others),
            )
        })
    }

    fn options<'a>(
        &self,
        parts: impl Iterator<Item = &'a str>,
        taken: Vec<Parameter>,
    ) -> Result<Options, String> {
        let (mut options, mut seen) = (Options::new(taken.iter().copied()), Vec::new());
        for part in parts {
            let Some((key, value)) = part.split_once('=') else {
                return Err(format!(
                    "`{part}` is not KEY=VALUE; a name is ALGORITHM[:HEURISTIC][:KEY=VALUE]..."
                ));
            };
            let is_meant = |other: &str| other.eq_ignore_ascii_case(key.trim());
            let Some(option) = taken.iter().find(|option| is_meant(option.key())) else {
                let keys: Vec<_> = taken.iter().map(Parameter::key).collect();
                return Err(match self.options.iter().any(|option| is_meant(option.key())) {
                    true if keys.is_empty() => {
                        format!("option `{key}` does not apply here; it takes none")
                    }
                    true => {
                        format!("option `{key}` does not apply here; it takes {}", keys.join(", "))
                    }
                    false => unknown("option", key, keys.into_iter()),
                });
            };
            if seen.contains(&option.key()) {
                return Err(format!("option `{key}` is given twice"));
            }
            seen.push(option.key());
            let value = value.trim().to_ascii_lowercase();
            options.set(option.key(), &value).map_err(|why| match option.words() {
                [] => why,
                words => unknown(&format!("{} value", option.key()), &value, words.iter().copied()),
            })?;
        }
        Ok(options)
    }
}
