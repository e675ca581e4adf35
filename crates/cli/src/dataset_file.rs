//! Where `generate` and `inspect` write a dataset.

use std::path::{Path, PathBuf};

use tilebench_dataset::Dataset;

use crate::failure::bad_input;
use crate::outputs;

/// The flags of a command that writes a dataset.
#[derive(clap::Args)]
pub struct DatasetFile {
    /// Write the boards to this file, or with `-` to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The form to write [default: csv for a .csv file, else text]
    #[arg(long, value_enum)]
    format: Option<Form>,

    /// Replace the file if it exists
    #[arg(long)]
    overwrite: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// One board a line, and all else in # comments
    Text,
    /// The columns instance, size, board, goal and length
    Csv,
}

impl DatasetFile {
    /// The file to write. `None` is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn has_extension(&self, known: &[&str]) -> bool {
        let extension = self.path().and_then(Path::extension).unwrap_or_default();
        known.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Refuses, before any work is done, a file that cannot or must not be written.
    pub fn check(&self, input: Option<&Path>) -> anyhow::Result<()> {
        let Some(path) = self.path() else { return Ok(()) };
        if self.has_extension(&["json", "jsonl", "ndjson", "xlsx", "tsv"]) {
            let reason = "datasets are written as text or CSV; end the name in .txt or .csv";
            return Err(bad_input(tilebench_files::FileError::new(path, reason)));
        }
        outputs::check(path, self.overwrite, input)
    }

    /// Writes the dataset. A file appears whole or not at all.
    pub fn write(&self, dataset: &Dataset, comments: &[String]) -> anyhow::Result<()> {
        let form = self.format.unwrap_or(if self.has_extension(&["csv"]) {
            Form::Csv
        } else {
            Form::Text
        });
        outputs::send(self.path(), &format!(": {}", dataset.describe()), |out| match form {
            Form::Text => dataset.write_text(out, comments),
            Form::Csv => dataset.write_csv(out),
        })
    }

    /// Writes the instances of a domain other than tiles, which has one form of its own.
    pub fn write_text(&self, text: &str, description: &str) -> anyhow::Result<()> {
        if self.format == Some(Form::Csv) {
            return Err(bad_input("--format csv is for boards"));
        }
        outputs::send(self.path(), &format!(": {description}"), |out| {
            out.write_all(text.as_bytes())
        })
    }
}
