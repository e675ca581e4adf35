//! What the commands that write results files share.

use std::path::{Path, PathBuf};

use tilebench_runner::{Error, Metadata};

use crate::failure::bad_input;
use crate::outputs;

/// Gives a runner's error its exit code: 2 if it came before any work, else 1.
pub fn blame(error: Error) -> anyhow::Error {
    match error {
        Error::Write { .. } | Error::Unsound(_) | Error::Shards(_) | Error::Threads { .. } => {
            error.into()
        }
        Error::Exists { .. } => bad_input(format!("{error}: add --overwrite to replace it")),
        _ => bad_input(error),
    }
}

/// The files that writing `results` replaces.
pub fn files(results: &Path) -> [PathBuf; 2] {
    [results.to_owned(), Metadata::path_for(results)]
}

/// Fails if writing `results` or its metadata would replace one of `inputs`.
pub fn spare_inputs(results: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    files(results).iter().try_for_each(|output| outputs::spare_inputs(output, inputs))
}

/// Fails if `results` is a folder, or `-`, which other commands take for standard output.
pub fn require_file(results: &Path) -> anyhow::Result<()> {
    let what = match results {
        _ if results == "-" => "standard output, where the metadata cannot go",
        _ if results.is_dir() => "a folder",
        _ => return Ok(()),
    };
    Err(bad_input(format!("{} is {what}: name a file", results.display())))
}

/// `results/NAME.csv`, then `results/NAME-2.csv` and so on, where `NAME` comes from `input`.
pub fn names_for(input: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    let stem: String = stem.chars().take(50).map(|c| if plain(c) { c } else { '-' }).collect();
    let stem = Some(stem.trim_matches(['-', '.'])).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or("run").to_owned();
    (1..).map(move |number: u64| match number {
        1 => Path::new("results").join(format!("{stem}.csv")),
        _ => Path::new("results").join(format!("{stem}-{number}.csv")),
    })
}
