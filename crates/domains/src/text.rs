//! What the readers share: lines, the files that a file refers to, and words for messages.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tilebench_core::{ReadError, Source};
pub(crate) use tilebench_files::words::counted;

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
    for place in &places {
        let shown = place.display().to_string();
        match std::fs::read(place) {
            Ok(bytes) => {
                let decoded = tilebench_files::decode(&bytes);
                let text = decoded.map_err(|error| format!("cannot be read: {error}"))?.text;
                return Ok((shown, text.into_owned().into()));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(format!("cannot be read at {shown}: {error}")),
        }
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
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let start: String = text.chars().take(60).map(printable).collect();
    format!("`{start}{}`", if text.chars().nth(60).is_some() { "..." } else { "" })
}
