//! What the readers share: lines, the files that a file refers to, and words for messages.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use tilebench_core::{ReadError, Source};
pub(crate) use tilebench_files::words::counted;

/// The largest map or file of estimates.
const MOST_BYTES: u64 = 1 << 30;

/// Each line with its number, whichever system ended it.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The name and text of the file that `source` calls `name`: a companion, or else the first of
/// `places` that exists.
pub(crate) fn companion<'a>(
    source: &Source<'a>,
    name: &str,
    places: impl FnOnce(&Path) -> Vec<PathBuf>,
) -> Result<(String, Cow<'a, str>), String> {
    if let Some(&(name, text)) = source.companions.iter().find(|(other, _)| *other == name) {
        return Ok((name.to_owned(), text.into()));
    }
    let places = source.path.map(places).ok_or("was not given, and no file is opened from here")?;
    if let Some(place) = places.iter().find(|place| place.exists()) {
        let text = tilebench_files::read_text(place, MOST_BYTES);
        let text = text.map_err(|error| format!("cannot be read: {error}"))?;
        return Ok((place.display().to_string(), text.into()));
    }
    let places: Vec<_> = places.iter().map(|place| place.display().to_string()).collect();
    Err(format!("is missing: there is no {}", places.join(" and no ")))
}

/// An error that is in no one line.
pub(crate) fn fault(source: &Source, cause: impl ToString) -> ReadError {
    ReadError::new(source.name, None, cause)
}

/// The user's text in a message: quoted, on one line, and short.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", tilebench_files::words::excerpt(text, 60))
}
