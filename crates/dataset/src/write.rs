//! The two clean forms of a dataset. Both read back as the same labels, boards, goals and lengths.

use std::io::{self, Write};

use compact_str::ToCompactString;
use tilebench_puzzle::Goal;

use crate::Dataset;
use tilebench_files::formula;
use tilebench_files::sheet::io_error;
use tilebench_files::words::printable;

/// The first line of the text form, before its version.
pub(crate) const SIGNATURE: &str = "tilebench dataset";
/// The newest version of the text form.
pub(crate) const VERSION: u32 = 1;

impl Dataset {
    /// Writes one board a line, under `comments`.
    ///
    /// All else goes in `#` directives, so a program that skips comments sees only boards.
    pub fn write_text(&self, mut out: impl Write, comments: &[String]) -> io::Result<()> {
        writeln!(out, "# {SIGNATURE} {VERSION}")?;
        for comment in comments {
            writeln!(out, "# {}", printable(comment))?;
        }
        let mut goal = None;
        let mut length = None;
        for (position, instance) in (1u64..).zip(&self.instances) {
            if goal.replace(instance.goal()) != Some(instance.goal()) {
                writeln!(out, "# size: {}", instance.board.size())?;
                writeln!(out, "# goal: {}", Goal::recognise(instance.goal()))?;
            }
            if std::mem::replace(&mut length, instance.length) != instance.length {
                match length {
                    Some(length) => writeln!(out, "# length: {length}")?,
                    None => writeln!(out, "# length: unknown")?,
                }
            }
            if instance.label != position.to_compact_string() {
                writeln!(out, "# instance: {}", printable(&instance.label))?;
            }
            writeln!(out, "{}", instance.board)?;
        }
        out.flush()
    }

    /// Writes the columns `instance`, `size`, `board`, `goal` and `length`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        // The csv crate's own conversion would hide the kind of error, such as a closed pipe.
        let mut out = csv::Writer::from_writer(out);
        out.write_record(["instance", "size", "board", "goal", "length"]).map_err(io_error)?;
        for instance in &self.instances {
            let cells = [
                formula::escape(&instance.label).into_owned(),
                instance.board.size().to_string(),
                instance.board.to_string(),
                instance.goal.to_string(),
                instance.length.map(|length| length.to_string()).unwrap_or_default(),
            ];
            out.write_record(cells).map_err(io_error)?;
        }
        out.flush()
    }
}
