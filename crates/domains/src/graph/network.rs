//! Named nodes, and edges whose costs are in fixed point.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use tilebench_core::{Fixed, PathCost};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::arcs::Arcs;
use crate::landmarks::Places;
use crate::text::quoted;

/// The estimate, in units, of a node from which there is no way. It is more than any path costs,
/// yet finite, so that searches can add to it and subtract from it.
pub(super) const NO_WAY: f64 = 5e8;

/// An edge as it was read: from, to and cost.
pub type Edge = (u32, u32, f64);

/// The names of the nodes, by number.
#[derive(Debug, Default)]
pub(super) struct Names(IndexSet<Box<str>, RandomState>);

impl Names {
    /// The number of this name, which may be new.
    pub fn add(&mut self, name: &str) -> Result<u32, String> {
        let name = &*composed(name);
        if let Some(node) = self.0.get_index_of(name) {
            return Ok(node as u32);
        }
        if name.is_empty() {
            return Err("a node's name is missing".to_owned());
        }
        if name.contains(char::is_control) {
            return Err(format!(
                "the name {} has a line break or a tab: is a quote unclosed?",
                quoted(name)
            ));
        }
        Ok(self.0.insert_full(name.into()).0 as u32)
    }

    /// The number of this name, or an error that offers the nearest.
    pub fn find(&self, name: &str) -> Result<u32, String> {
        self.0.get_index_of(&*composed(name)).map(|node| node as u32).ok_or_else(|| {
            let lower = name.to_lowercase();
            let likeness = |other: &str| strsim::jaro(&lower, &other.to_lowercase());
            let scored = self.iter().take(100_000).map(|other| (likeness(other), other));
            let nearest =
                scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
            let hint = nearest.map(|(_, other)| format!("; did you mean {}?", quoted(other)));
            format!("no edge has the node {}{}", quoted(name), hint.unwrap_or_default())
        })
    }

    pub fn get(&self, node: u32) -> &str {
        &self.0[node as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|name| &**name)
    }

    /// A name as one word, for a path.
    pub fn word(&self, node: u32) -> String {
        self.get(node).replace(char::is_whitespace, "_")
    }

    /// Each node's place in alphabetical order. Case and accents count only between names that are
    /// otherwise the same, and numbers go by their values: `n2` comes before `N10`.
    pub fn alphabetical_places(&self) -> Vec<u32> {
        let letters = |name: &str| -> String {
            name.to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).collect()
        };
        let mut sorted: Vec<_> = self.iter().map(letters).zip(self.iter()).zip(0..).collect();
        sorted.sort_by(|((a, a_name), _), ((b, b_name), _)| {
            alphanumeric_sort::compare_str(a, b).then(a_name.cmp(b_name))
        });
        let mut places = vec![0; sorted.len()];
        (0..).zip(sorted).for_each(|(place, (_, node))| places[node] = place);
        places
    }

    /// Two names that were most likely meant as one, if there are any.
    pub fn twins(&self) -> Option<(&str, &str)> {
        let mut plain_names = HashMap::new();
        self.iter().filter(|name| name.parse::<u64>().is_err()).find_map(|name| {
            let plain = plain(name);
            let spelled_so =
                self.0.get(plain.as_str()).map(|other| &**other).filter(|&other| other != name);
            Some((name, spelled_so.or(plain_names.insert(plain, name))?))
        })
    }

    /// Two names that have the same [`word`](Self::word), if any do.
    pub fn clash(&self) -> Option<(&str, &str)> {
        let mut words = HashMap::new();
        let mut spaced =
            (0..).zip(self.iter()).filter(|(_, name)| name.contains(char::is_whitespace));
        spaced.find_map(|(node, name)| {
            let word = self.word(node);
            let plain = self.0.get(word.as_str()).map(|other| &**other);
            Some((name, plain.or(words.insert(word, name))?))
        })
    }
}

/// One spelling of a name: Unicode can write `é` as one character or as two.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A name without its case, its letters' width, a full stop after it, or a spreadsheet's way with a
/// whole number, such as `7.0`.
fn plain(name: &str) -> String {
    let plain = name.nfkc().collect::<String>().trim_end_matches('.').to_lowercase();
    let whole = plain.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    whole.map_or(plain, |number| number.to_string())
}

#[derive(Debug)]
pub(super) struct Network {
    pub names: Names,
    pub outgoing: Arcs,
    /// Only if it is directed.
    incoming: Option<Arcs>,
    /// What a [`Fixed`] 1 is in the file's numbers.
    pub unit: f64,
    pub least: Fixed,
    pub mean: Fixed,
    pub greatest: Fixed,
}

impl Network {
    /// `edges` is not empty.
    pub fn new(names: Names, edges: &[Edge], directed: bool, unit: f64) -> Self {
        let nodes = names.iter().len();
        let costs = edges.iter().map(|edge| edge.2);
        let sum: f64 = costs.clone().sum();
        let greatest = costs.clone().fold(0.0, f64::max);
        let least = costs.fold(greatest, f64::min);

        let fixed = |cost: f64| Fixed::from_f64(cost / unit);
        let forth = edges.iter().map(|&(from, to, cost)| (from, to, fixed(cost)));
        let (outgoing, incoming) = if directed {
            let back = forth.clone().map(|(from, to, cost)| (to, from, cost));
            (Arcs::new(nodes, forth), Some(Arcs::new(nodes, back)))
        } else {
            let both = forth.flat_map(|(from, to, cost)| {
                std::iter::once((from, to, cost)).chain((from != to).then_some((to, from, cost)))
            });
            (Arcs::new(nodes, both), None)
        };
        let least = fixed(least);
        let mean = fixed(sum / edges.len() as f64);
        let greatest = fixed(greatest);
        Self { names, outgoing, incoming, unit, least, mean, greatest }
    }

    pub fn is_directed(&self) -> bool {
        self.incoming.is_some()
    }

    /// Every arc, reversed.
    #[inline(always)]
    pub fn incoming(&self) -> &Arcs {
        self.incoming.as_ref().unwrap_or(&self.outgoing)
    }

    /// The least cost from each node to the nearest of `goals`.
    pub fn least_costs(&self, goals: &[u32]) -> Vec<Fixed> {
        let mut least = vec![Fixed::INFINITE; self.outgoing.nodes()];
        goals.iter().for_each(|&goal| least[goal as usize] = Fixed::ZERO);
        self.incoming().relax(&mut least, goals.iter().copied(), Fixed::ticks);
        least
    }

    /// One of the file's estimates as it is held. Any that is too large becomes [`NO_WAY`].
    pub fn estimate(&self, number: f64) -> Fixed {
        Fixed::from_f64((number / self.unit).min(NO_WAY))
    }

    /// The cost that is nearest to one of the file's numbers.
    pub fn fixed(&self, number: f64) -> Fixed {
        Fixed::from_f64(number / self.unit)
    }

    /// A cost in the file's numbers.
    pub fn number(&self, cost: Fixed) -> f64 {
        cost.ticks() as f64 / (Fixed::TICKS as f64 / self.unit)
    }
}

impl Places for Network {
    fn count(&self) -> usize {
        self.outgoing.nodes()
    }

    fn is_directed(&self) -> bool {
        self.is_directed()
    }

    fn edges(&self, node: u32, leaving: bool) -> impl Iterator<Item = (u32, Fixed)> {
        let arcs = if leaving { &self.outgoing } else { self.incoming() };
        arcs.leaving(node).map(|(arc, _)| arcs.get(arc))
    }
}
