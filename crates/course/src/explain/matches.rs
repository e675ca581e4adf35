//! The conventions that give a count, and whether that may be chance.

use std::collections::HashSet;

use super::convention::{Conventions, Counter};
use super::trial::Trial;
use crate::text::{paragraph, plural, thousands};

/// How many explanations are spelt out.
const SHOWN: usize = 5;
/// If the conventions give this share of the counts near the user's, a match may well be chance.
const CROWDED: f64 = 0.05;

/// How far from `count` another is still near.
pub fn reach(count: u64) -> u64 {
    (count / 10).max(5)
}

/// A convention and a counter that give the count.
struct Match<'a> {
    changes: &'a [usize],
    counter: Counter,
    /// How many other move orders give it too, with all else the same.
    other_orders: u64,
}

pub struct Matches<'a> {
    count: u64,
    conventions: &'a Conventions<'a>,
    trials: &'a [Trial],
    /// The simplest first. None has a change that it does not need.
    found: Vec<Match<'a>>,
}

impl<'a> Matches<'a> {
    /// `trials` must come simplest first.
    pub fn new(count: u64, conventions: &'a Conventions<'a>, trials: &'a [Trial]) -> Self {
        let without_order = |changes: &[usize]| -> Vec<usize> {
            changes
                .iter()
                .copied()
                .filter(|&index| !conventions.changes[index].is_order())
                .collect()
        };
        let mut found: Vec<Match> = Vec::new();
        let mut needed: Vec<(&[usize], Counter)> = Vec::new();
        for (changes, counter, _) in figures(trials).filter(|figure| figure.2 == count) {
            let within = |(other, theirs): &(&[usize], Counter)| {
                *theirs == counter && other.iter().all(|change| changes.contains(change))
            };
            if needed.iter().any(within) {
                continue;
            }
            needed.push((changes, counter));
            let alike = |other: &&mut Match| {
                other.counter == counter && without_order(other.changes) == without_order(changes)
            };
            match found.iter_mut().find(alike) {
                Some(other) => other.other_orders += 1,
                None => found.push(Match { changes, counter, other_orders: 0 }),
            }
        }
        found.sort_by_key(|found| {
            let known = conventions.source(found.changes, Some(found.counter)).is_some();
            (
                found.changes.len() + usize::from(!found.counter.is_plain()) + usize::from(!known),
                !known,
            )
        });
        Self { count, conventions, trials, found }
    }

    pub fn describe(&self) -> String {
        if self.found.is_empty() {
            return self.nearest();
        }
        let mut text = format!("{} is exactly:\n", thousands(self.count));
        for (number, found) in (1..).zip(self.found.iter().take(SHOWN)) {
            text += &paragraph(&format!("  {number}. {}", self.spell(found)), 5);
        }
        if self.found.len() > SHOWN {
            text += &format!("  and {} more, none of them simpler.\n", self.found.len() - SHOWN);
        }
        text + "\n" + &paragraph(&self.chance(), 0)
    }

    fn spell(&self, found: &Match) -> String {
        let Conventions { changes, defaults, .. } = self.conventions;
        let describe = |&index: &usize| match found.other_orders {
            others @ 1.. if changes[index].is_order() => {
                format!("{} (or {})", changes[index].describe(), plural(others, "other order"))
            }
            _ => changes[index].describe(),
        };
        let how = match found.changes {
            [] => defaults.join("; "),
            some => some.iter().map(describe).collect::<Vec<_>>().join("; "),
        };
        let how = if how.is_empty() { how } else { format!(", where {how}") };
        let source = self.conventions.source(found.changes, Some(found.counter));
        let source = source.map(|source| format!(" This is the convention of {source}."));
        let solver = self.conventions.arguments(found.changes);
        format!("{} by `{solver}`{how}.{}", found.counter.describe(), source.unwrap_or_default())
    }

    fn chance(&self) -> String {
        let (low, high) =
            (self.count.saturating_sub(reach(self.count)), self.count + reach(self.count));
        let near = figures(self.trials).map(|figure| figure.2).filter(|n| (low..=high).contains(n));
        let others = near.collect::<HashSet<_>>().len() as u64 - 1;
        let crowd = format!(
            "{} tried give {} of the {} other counts from {} to {}",
            plural(self.trials.len() as u64, "convention"),
            thousands(others),
            thousands(high - low),
            thousands(low),
            thousands(high)
        );
        let advice = "To be sure, try a second instance, with a longer solution.";
        if self.found.len() > 2 {
            format!("A match here is one of many, and may be chance: the {crowd}. {advice}")
        } else if others as f64 >= CROWDED * (high - low) as f64 {
            format!("A match here may be chance: the {crowd}. {advice}")
        } else {
            format!("This is unlikely to be chance: the {crowd}.")
        }
    }

    fn nearest(&self) -> String {
        let tried = plural(self.trials.len() as u64, "convention");
        let mut text =
            format!("None of the {tried} tried gives exactly {}.\n", thousands(self.count));
        let simple = figures(self.trials)
            .filter(|(changes, counter, _)| changes.len() <= 1 && counter.is_plain());
        if let Some((changes, counter, value)) =
            simple.min_by_key(|figure| figure.2.abs_diff(self.count))
        {
            let nearest = self.spell(&Match { changes, counter, other_orders: 0 });
            text += &paragraph(
                &format!("The nearest simple one gives {}. {nearest}", thousands(value)),
                0,
            );
        }
        text
    }
}

/// Every count that the trials gave.
fn figures(trials: &[Trial]) -> impl Iterator<Item = (&[usize], Counter, u64)> {
    trials.iter().flat_map(|trial| {
        let figure = |counter: Counter| {
            Some((&trial.convention[..], counter, counter.of(&trial.solved()?.1)?))
        };
        Counter::ALL.into_iter().filter_map(figure)
    })
}
