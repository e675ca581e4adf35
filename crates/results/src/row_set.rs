//! Which rows a run made, in a few words however many they are.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Every row of these solvers and repeats on these boards of one dataset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RowSet {
    /// The dataset's name.
    pub dataset: String,
    /// The solvers' names.
    pub solvers: Vec<String>,
    /// The repeats, from 1.
    pub repeats: Spans,
    /// Positions in the dataset, from 1.
    pub boards: Spans,
}

/// Rising numbers, written as Slurm writes arrays: `1-40,43,50-98:8`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spans(Vec<Span>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Span {
    first: u64,
    last: u64,
    step: u64,
}

impl Spans {
    /// Adds a number greater than all the others.
    pub fn push(&mut self, number: u64) {
        match self.0.last_mut() {
            Some(span) if span.first == span.last => {
                span.last = number;
                span.step = number - span.first;
            }
            Some(span) if span.last + span.step == number => span.last = number,
            _ => self.0.push(Span { first: number, last: number, step: 1 }),
        }
    }

    /// Whether it holds `number`.
    pub fn contains(&self, number: u64) -> bool {
        let span = self.0.get(self.0.partition_point(|span| span.last < number));
        span.is_some_and(|span| {
            number.checked_sub(span.first).is_some_and(|past| past.is_multiple_of(span.step))
        })
    }
}

impl FromIterator<u64> for Spans {
    fn from_iter<I: IntoIterator<Item = u64>>(rising: I) -> Self {
        let mut spans = Self::default();
        rising.into_iter().for_each(|number| spans.push(number));
        spans
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last, .. } if first == last => write!(f, "{first}"),
            Self { first, last, step: 1 } => write!(f, "{first}-{last}"),
            Self { first, last, step } => write!(f, "{first}-{last}:{step}"),
        }
    }
}

impl FromStr for Span {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let step: std::num::NonZeroU64 = step.parse()?;
        Ok(Self { first: first.parse()?, last: last.parse()?, step: step.get() })
    }
}

impl From<Spans> for String {
    fn from(spans: Spans) -> Self {
        spans.0.iter().map(Span::to_string).collect::<Vec<_>>().join(",")
    }
}

impl TryFrom<String> for Spans {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.split_terminator(',').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_hold_exactly_their_numbers_once_read_back() {
        for bits in 0..1u32 << 10 {
            let has = |number: &u64| bits >> number & 1 == 1;
            let spans = Spans::try_from(String::from(Spans::from_iter((0..10).filter(has))));
            assert!((0..12).all(|number| spans.as_ref().unwrap().contains(number) == has(&number)));
        }
        assert_eq!(String::from(Spans::from_iter([1, 2, 3, 8, 16, 24, 25])), "1-3,8-24:8,25");
    }
}
