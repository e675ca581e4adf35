/// Why a solver cannot be named or prepared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    /// The name is misspelt, or its parts do not go together.
    #[error("solver `{solver}`: {reason}")]
    Name { solver: String, reason: String },
    /// The solver or heuristic does not serve this size, domain or cost model, or its tables do not fit in memory.
    #[error("cannot use `{name}`: {reason}")]
    Unfit { name: String, reason: String },
    /// A domain's name is misspelt, or its instances cannot be read or made.
    #[error("{0}")]
    Input(String),
    /// A dataset's setting is at fault.
    #[error("{reason}")]
    Setting { key: String, reason: String },
}

impl Error {
    pub(crate) fn input(reason: impl ToString) -> Self {
        Self::Input(reason.to_string())
    }

    /// A fault in the setting `key`.
    pub fn setting(key: &str, reason: impl ToString) -> Self {
        Self::Setting { key: key.to_owned(), reason: reason.to_string() }
    }
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let distance = |candidate: &str| {
        let edits = strsim::damerau_levenshtein(&word, candidate);
        if word.len() >= 3 && candidate.contains(&word) { edits.min(2) } else { edits }
    };
    let scored = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    let (edits, best) = scored.min_by_key(|&(edits, _)| edits)?;
    (edits <= (word.len() / 3).max(2) && edits < word.len()).then_some(best)
}

/// Says that `word` is no known `kind`, and what it could be.
pub(crate) fn unknown<'a>(kind: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let mut seen = std::collections::HashSet::new();
    let known: Vec<&str> = known.filter(|name| seen.insert(*name)).collect();
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{word}`; did you mean `{meant}`?"),
        None => format!("unknown {kind} `{word}`; choose from {}", known.join(", ")),
    }
}
