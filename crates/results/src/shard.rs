//! One part of an experiment.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// One of several equal parts of an experiment. It is written `I/N`, with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The most shards that an experiment can be split into.
    pub const MAX_COUNT: u32 = 100_000;

    /// Part `number` of `count`, or `None` unless `1 <= number <= count <= MAX_COUNT`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        let valid = (1..=count).contains(&number) && count <= Self::MAX_COUNT;
        valid.then_some(Self { number, count })
    }

    /// Which part this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many of the first `dealt` pairs of a solver and a board fall to this part.
    pub(crate) fn share_of(self, dealt: u64) -> u64 {
        dealt.saturating_add((self.count - self.number).into()) / u64::from(self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = "a shard: write I/N with I from 1 to N, such as 1/8, and N up to 100000";
        text.split_once('/')
            .and_then(|(number, count)| Self::new(number.parse().ok()?, count.parse().ok()?))
            .ok_or_else(|| format!("`{text}` is not {expected}"))
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_one() {
        assert_eq!("2/8".parse().ok(), Shard::new(2, 8));
        for text in ["0/8", "9/8", "1/0", "3", "a/b", "-1/2", "1/100001"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
