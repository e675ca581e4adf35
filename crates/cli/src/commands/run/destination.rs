//! Where the rows go.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tilebench_runner::{Existing, shell_quote};

use super::args::Args;
use crate::failure::{bad_input, note};
use crate::results_file;

pub enum Destination {
    /// The file that `-o` names.
    Named(PathBuf),
    /// A new file under `results/`, made at once so that no other run picks its name.
    Fresh(PathBuf),
    /// Standard output (`None`), a pipe or a device. Rows cannot be sorted there, so they go to a
    /// scratch file first.
    Stream { target: Option<File>, scratch: PathBuf, _folder: tempfile::TempDir },
}

impl Destination {
    pub fn choose(args: &Args, existing: &mut Existing) -> anyhow::Result<Self> {
        let unwritable = |path: &Path, cause| {
            bad_input(format!("cannot write {}: {cause}; choose a file with -o", path.display()))
        };
        let Some(path) = args.results() else {
            *existing = Existing::Overwrite;
            return fresh(&args.inputs[0])
                .map_err(|cause| unwritable(Path::new("results/"), cause));
        };
        let is_report = |end: &OsStr| {
            ["tex", "md", "html", "svg", "png", "pdf"]
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        };
        if path.extension().is_some_and(is_report) {
            return Err(bad_input(format!(
                "-o takes the CSV of results; for {} use --report",
                path.display()
            )));
        }
        let standard = ["-", "/dev/stdout"].map(Path::new).contains(&path);
        if !standard && !fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(Self::Named(path.to_owned()));
        }
        let target = (!standard).then(|| File::options().write(true).open(path)).transpose();
        let target = target.map_err(|cause| unwritable(path, cause))?;
        if args.resumes() {
            return Err(bad_input("only an ordinary file can be resumed"));
        }
        let folder =
            tempfile::tempdir().map_err(|cause| unwritable(&std::env::temp_dir(), cause))?;
        Ok(Self::Stream { target, scratch: folder.path().join("results.csv"), _folder: folder })
    }

    /// The file that the run writes.
    pub fn file(&self) -> &Path {
        match self {
            Self::Named(path) | Self::Fresh(path) | Self::Stream { scratch: path, .. } => path,
        }
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self, Self::Stream { target: None, .. })
    }

    pub fn announce(&self) {
        if let Self::Named(path) | Self::Fresh(path) = self {
            note!("Results: {}", path.display());
        }
    }

    /// Passes the rows on to a stream.
    pub fn deliver(&self) -> anyhow::Result<()> {
        let Self::Stream { target, scratch, .. } = self else { return Ok(()) };
        let mut rows = File::open(scratch)?;
        let copied = match target.as_ref() {
            Some(mut target) => io::copy(&mut rows, &mut target),
            None => io::copy(&mut rows, &mut io::stdout().lock()),
        };
        copied.map(drop).context("cannot write the results")
    }

    /// What to add to the message of a run that stopped early: the command that goes on with it.
    pub fn advice(&self, args: &Args) -> String {
        let words =
            crate::hosting::arguments().into_iter().map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<String> = words.collect();
        let mut flags = Vec::new();
        match self {
            Self::Stream { .. } => return String::new(),
            Self::Fresh(path) => flags.extend(["-o".to_owned(), path.display().to_string()]),
            Self::Named(_) => {}
        }
        if !args.resumes() {
            flags.push("--resume".to_owned());
        }
        let flags_end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        flags.extend(words.split_off(flags_end));
        words.retain(|word| word != "--overwrite");
        let words: Vec<_> = words.iter().chain(&flags).map(|word| quote(word)).collect();
        format!("\nFinished rows are kept. To go on:\n  {}", words.join(" "))
    }
}

/// Windows' shells agree only on double quotes, which no path there can hold.
fn quote(word: &str) -> String {
    let quoted = shell_quote(word);
    if cfg!(windows) && quoted != word { format!("\"{word}\"") } else { quoted }
}

fn fresh(input: &Path) -> io::Result<Destination> {
    fs::create_dir_all("results")?;
    for path in results_file::names_for(input) {
        match File::create_new(&path) {
            Ok(_) => return Ok(Destination::Fresh(path)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    unreachable!("the names never run out")
}

impl Drop for Destination {
    /// A run that never began leaves no file.
    fn drop(&mut self) {
        if let Self::Fresh(path) = self
            && path.metadata().is_ok_and(|file| file.len() == 0)
        {
            let _ = fs::remove_file(path);
        }
    }
}
