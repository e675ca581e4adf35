//! How to read or make a dataset, in the words of the flags.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tilebench_dataset::{Method, Recipe};

use crate::Error;

/// Flags without their dashes, which are also a suite's keys: `domain`, `cost`, `goal`, `size`,
/// `layout`, `column`, `column-major`, `name`, and any that a domain declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    /// Gives `key` a value, in place of any that it had.
    pub fn set(&mut self, key: &str, value: impl ToString) -> &mut Self {
        self.0.insert(key.to_owned(), value.to_string());
        self
    }

    /// The value of `key`, if it has one.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Takes `key` out, and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    /// Whether nothing is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, Error> {
        let parsed = self.get(key).map(str::parse).transpose();
        parsed.map_err(|why| Error::setting(key, format!("{key}: {why}")))
    }

    /// The instances that it asks to have generated.
    pub fn recipe(&self) -> Result<Recipe, Error> {
        let lengths = self.parse("length")?.map(Method::Lengths);
        let walk = self.parse("walk")?.map(Method::Walk);
        let all = self.parse("all")?.unwrap_or(false).then_some(Method::All);
        let mut methods = [lengths, walk, all].into_iter().flatten();
        let method = methods.next().unwrap_or(Method::Uniform);
        let fault = |reason| Err(Error::input(reason));
        if methods.next().is_some() {
            return fault("give only one of `length`, `walk` and `all`");
        }
        match (method, self.parse::<std::num::NonZeroU32>("count")?, self.parse("seed")?) {
            (Method::All, None, None) => Ok(Recipe::new(Method::All, 0, 0)),
            (Method::All, ..) => fault("`all` takes no `count` or `seed`"),
            (method, Some(count), Some(seed)) => {
                Ok(Recipe::new(method, count.get() as usize, seed))
            }
            _ => fault("a dataset needs a `path`, or else a `count` and a `seed`"),
        }
    }

    /// How many instances that is. `all` counts as none, since it is small.
    pub fn amount(&self) -> Result<u64, Error> {
        let Recipe { method, count, .. } = self.recipe()?;
        let lengths =
            if let Method::Lengths(lengths) = method { lengths.to_vec().len() } else { 1 };
        Ok((count as u64).saturating_mul(lengths as u64))
    }
}

impl<K: ToString, V: ToString> FromIterator<(K, V)> for Settings {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key.to_string(), value.to_string())).collect())
    }
}
