//! Options for `sbatch`, read as its manual says that it reads them.

use std::{path::PathBuf, time::Duration};

use tilebench_files::words::printable;

use super::shell_quote;
use crate::Error;

/// Options that ask for more than one CPU, which the merge does not need.
const WIDENING: &[&str] = &[
    "exclusive",
    "cpus-per-task",
    "mincpus",
    "nodes",
    "ntasks",
    "ntasks-per-node",
    "sockets-per-node",
    "cores-per-socket",
    "extra-node-info",
];
/// The other options that the scripts depend on.
const READ: &[&str] = &["time", "mem", "mem-per-cpu", "output", "error", "array", "wrap"];
/// The most memory that the merge asks for.
const MERGE_BYTES: u64 = 4 << 30;

/// Checked options, as names and values. Of two with one name, the later holds.
pub struct Options(Vec<(String, Option<String>)>);

impl Options {
    /// Reads options written as `--name=value` or `--name`.
    pub fn new(options: &[String]) -> Result<Self, Error> {
        options.iter().map(|option| checked(option)).collect::<Result<_, _>>().map(Self)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(own, _)| own == name)?.1.as_deref()
    }

    /// The time that a task has, if it is limited.
    pub fn time(&self) -> Option<Duration> {
        let minutes = seconds(self.value("time")?)?.div_ceil(60);
        (minutes > 0).then(|| Duration::from_secs(minutes * 60))
    }

    /// The memory that a task with this many CPUs has, unless it has all of a node's.
    pub fn memory(&self, cpus: u64) -> Option<u64> {
        let by_cpu = || Some(bytes(self.value("mem-per-cpu")?)?.saturating_mul(cpus));
        self.value("mem").and_then(bytes).or_else(by_cpu).filter(|&bytes| bytes > 0)
    }

    /// The same place in the queue, with one CPU and little memory.
    pub fn for_merge(&self) -> Self {
        let narrow = self.0.iter().filter(|(name, _)| !WIDENING.contains(&name.as_str()));
        let capped = |(name, value): &(String, Option<String>)| {
            let asked = value.as_deref().filter(|_| is_memory(name)).and_then(bytes);
            let large = asked.is_some_and(|bytes| bytes == 0 || bytes > MERGE_BYTES);
            let value = if large { Some(format!("{}G", MERGE_BYTES >> 30)) } else { value.clone() };
            (name.clone(), value)
        };
        Self(narrow.map(capped).collect())
    }

    /// The arguments of `sbatch` for the logs that the user has named, each with a space after it.
    pub fn logs(&self) -> Result<String, Error> {
        // The jobs are submitted from their own folder, and a % in a log's path is a pattern.
        let here = std::env::current_dir().map_err(|cause| Error::file(".", cause))?;
        let here = PathBuf::from(here.to_string_lossy().replace('%', "%%"));
        let argument = |name: &str| {
            let path = here.join(self.value(name)?);
            Some(format!("--{name}={} ", shell_quote(&path.to_string_lossy())))
        };
        Ok(["output", "error"].into_iter().filter_map(argument).collect())
    }

    /// An `#SBATCH` line for each.
    pub fn directives(&self) -> String {
        let line = |(name, value): &(String, Option<String>)| match value {
            Some(value) if shell_quote(value) != *value => {
                format!("#SBATCH --{name}=\"{value}\"\n")
            }
            Some(value) => format!("#SBATCH --{name}={value}\n"),
            None => format!("#SBATCH --{name}\n"),
        };
        self.0.iter().map(line).collect()
    }
}

fn is_memory(name: &str) -> bool {
    matches!(name, "mem" | "mem-per-cpu")
}

fn checked(option: &str) -> Result<(String, Option<String>), Error> {
    let refuse = |why: &str| {
        Err(Error::Experiment(format!("`{}` cannot go to sbatch: {why}", printable(option))))
    };
    let (name, value) = option.split_once('=').map_or((option, None), |(n, v)| (n, Some(v)));
    let name = name.strip_prefix("--").unwrap_or_default();
    // `sbatch` takes the start of a name for the whole of it.
    let known = READ.iter().chain(WIDENING).filter(|known| known.starts_with(name));
    let full = known.min_by_key(|known| known.len()).copied().unwrap_or(name);
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    let awkward = |letter: char| letter.is_control() || "\"\\".contains(letter);
    let text = value.unwrap_or_default();
    match full {
        _ if !is_word || text.contains(awkward) || value.is_some() && text.is_empty() => {
            refuse("write --name=value, without \", \\ or line breaks")
        }
        "array" => refuse("the array is set by --shards and --max-running"),
        "wrap" => refuse("the jobs have scripts of their own"),
        "time" if seconds(text).is_none() => refuse(
            "write whole minutes, MIN:SEC, HOURS:MIN:SEC or DAYS-HOURS[:MIN[:SEC]]; \
             --time also takes a unit, as in 90s or 1.5h",
        ),
        _ if is_memory(full) && bytes(text).is_none() => {
            refuse("write a whole number of MiB, or of K, M, G or T; --mem also takes 1.5G")
        }
        _ => Ok((full.to_owned(), value.map(str::to_owned))),
    }
}

fn whole(digits: &str) -> Option<u64> {
    digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+')).map(u64::from)
}

/// A time in one of Slurm's six forms. No limit is 0.
fn seconds(text: &str) -> Option<u64> {
    if ["unlimited", "infinite"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Some(0);
    }
    let (days, clock) = text.split_once('-').map_or((None, text), |(d, rest)| (Some(d), rest));
    let parts: Vec<u64> = clock.split(':').map(whole).collect::<Option<_>>()?;
    let units: &[u64] = match (days, parts.len()) {
        (_, 4..) => return None,
        (None, 1 | 2) => &[60, 1],
        _ => &[3600, 60, 1],
    };
    let clock: u64 = parts.iter().zip(units).map(|(part, unit)| part * unit).sum();
    Some(days.map_or(Some(0), whole)? * 86_400 + clock)
}

/// An amount of memory. A bare number is MiB.
fn bytes(text: &str) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "K" | "KB" => 10,
        "" | "M" | "MB" => 20,
        "G" | "GB" => 30,
        "T" | "TB" => 40,
        _ => return None,
    };
    whole(number)?.checked_mul(1 << shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_slurms_six_forms_and_no_other() {
        let forms = ["2", "2:03", "2:03:04", "1-2", "1-2:03", "1-2:03:04", "UNLIMITED"];
        assert_eq!(forms.map(seconds), [120, 123, 7384, 93_600, 93_780, 93_784, 0].map(Some));
        for text in ["", "1.5", "1e3", "+5", "1:2:3:4", "1-2-3", "1:2-3", "1:", "-"] {
            assert_eq!(seconds(text), None, "{text}");
        }
    }
}
