//! The rules that every output file keeps: it never replaces an input, it is checked before the
//! work, and it appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use same_file::Handle;
use tilebench_files::words::printable;
use tilebench_files::{Draft, FileError};

use crate::failure::{bad_input, note};

/// Fails if `output` cannot be written, is one of `inputs`, or holds something and may not be
/// replaced.
pub fn check(
    output: &Path,
    may_replace: bool,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> anyhow::Result<()> {
    let refuse = |reason: &str| Err(bad_input(FileError::new(output, reason)));
    spare_inputs(output, inputs)?;
    match output.metadata() {
        _ if output == "-" => refuse("this output cannot go to standard output: name a file"),
        Ok(found) if found.is_dir() => refuse("this is a folder; name a file in it"),
        // Opening a pipe now would end its reader's wait.
        Ok(found) if !found.is_file() => Ok(()),
        Ok(found) if found.len() > 0 && !may_replace => {
            refuse("the file exists; add --overwrite to replace it")
        }
        _ => {
            Draft::new(output).map(drop).or_else(|why| refuse(&format!("cannot write here: {why}")))
        }
    }
}

/// Writes a file, or with none to standard output, and says so with any `remark`.
pub fn send(
    output: Option<&Path>,
    remark: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let Some(path) = output else {
        let mut out = io::BufWriter::new(io::stdout().lock());
        return Ok(write(&mut out).and_then(|()| out.flush())?);
    };
    let name = printable(&path.to_string_lossy()).into_owned();
    tilebench_files::write_with(path, write).with_context(|| format!("cannot write {name}"))?;
    note!("Wrote {name}{remark}");
    Ok(())
}

/// Replaces a file's contents without a word.
pub fn save(path: &Path, contents: &[u8]) -> anyhow::Result<()> {
    let name = path.to_string_lossy();
    tilebench_files::write(path, contents)
        .with_context(|| format!("cannot write {}", printable(&name)))
}

/// Fails if writing `output` would replace one of `inputs`, by whatever name or link. An input may
/// be `-`, a folder of boards, or a file that the same command has yet to write.
pub fn spare_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> anyhow::Result<()> {
    // Opening a pipe a second time could wait for ever, so only files are opened.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let handle = open(output);
    let real = output.canonicalize().ok();
    let is_replaced = |input: &Path| match &handle {
        None => {
            !output.exists() && std::path::absolute(input).ok() == std::path::absolute(output).ok()
        }
        Some(handle) if input == "-" => Handle::stdin().is_ok_and(|input| input == *handle),
        Some(_) if input.is_dir() => {
            input.canonicalize().ok().as_deref() == real.as_deref().and_then(Path::parent)
        }
        Some(_) => open(input) == handle,
    };
    if output != "-" && inputs.into_iter().any(|input| is_replaced(input.as_ref())) {
        let output = printable(&output.to_string_lossy()).into_owned();
        return Err(bad_input(format!(
            "{output} is an input, which is never replaced: choose another name"
        )));
    }
    Ok(())
}
