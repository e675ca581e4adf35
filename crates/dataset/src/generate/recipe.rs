//! What to generate.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::GenerateError;
use tilebench_files::words::printable;

/// The settings that, with the goal, fix a generated dataset on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// How boards are chosen.
    pub method: Method,
    /// How many boards; with [`Method::Lengths`], how many of each length.
    pub count: usize,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Recipe {
    /// [`Method::All`] ignores `count` and `seed`.
    pub fn new(method: Method, count: usize, seed: u64) -> Self {
        Self { method, count, seed }
    }
}

/// How boards are chosen. No method gives a board twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Uniformly from the solvable boards.
    Uniform,
    /// At exact optimal lengths, which the instances then state.
    Lengths(Lengths),
    /// By this many random moves from the goal, none of which undoes the last.
    Walk(u32),
    /// Every solvable board.
    All,
}

/// A set of optimal lengths: `20`, `2..30` (both ends included) or `6,12,18..20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths(Vec<RangeInclusive<u32>>);

impl Lengths {
    const MAX: u32 = 10_000;

    /// The lengths, rising, each once.
    pub fn to_vec(&self) -> Vec<u32> {
        (0..=Self::MAX).filter(|length| self.0.iter().any(|range| range.contains(length))).collect()
    }
}

impl FromStr for Lengths {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let range = |part: &str| {
            let ends = ["..=", "..", "-"].iter().find_map(|dots| part.split_once(dots));
            let (low, high) = ends.unwrap_or((part, part));
            let (low, high): (u32, u32) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
            (low <= high && high <= Self::MAX).then_some(low..=high)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or_else(|| GenerateError::Lengths(printable(text).into_owned()))
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |range: &RangeInclusive<u32>| match (range.start(), range.end()) {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}..{high}"),
        };
        f.pad(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}
