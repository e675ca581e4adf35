//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Like [`std::fs::write`], through a [`Draft`].
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |out| out.write_all(contents.as_ref()))
}

/// Makes `path` hold what `fill` writes, through a [`Draft`]. If `fill` fails, it stays as it was.
pub fn write_with(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::new(path.as_ref())?;
    fill(&mut draft)?;
    draft.commit()
}

/// The next contents of a file, buffered into a hidden file beside it until [`commit`](Self::commit).
///
/// Dropping a draft leaves the file as it was. A link stays a link, and a replaced file keeps its
/// permissions. What cannot be replaced, such as `/dev/stdout` or a pipe, is written to directly.
#[derive(Debug)]
pub struct Draft {
    out: BufWriter<File>,
    /// The hidden file and its target. A stream has neither.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Starts a draft, making any missing folders. It fails now if `path` cannot be written.
    pub fn new(path: &Path) -> io::Result<Self> {
        let append = |path: &Path| File::options().append(true).open(path);
        let Some(target) = replaceable(path)? else {
            return Ok(Self { out: BufWriter::new(append(path)?), rename: None });
        };
        // Renaming would get round a file's being read-only.
        let old = target.exists().then(|| append(&target)?.metadata()).transpose()?;
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        // Opened the plain way, the file gets the usual mode and its errors name no hidden path.
        let (file, hidden) = tempfile::Builder::new()
            .prefix(".tilebench-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { out: BufWriter::new(file), rename: Some((hidden, target)) })
    }

    /// Waits for the disk, then puts the draft in the file's place in one step.
    pub fn commit(self) -> io::Result<()> {
        let file = self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        let Some((hidden, target)) = self.rename else { return Ok(()) };
        sync(&file)?;
        drop(file);
        Ok(hidden.persist(target)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Waits for the disk, on file systems that can.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|cause| match cause.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ => Err(cause),
    })
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The plain file, there or not, that `path` names through its links. `None` is anything else.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        // `/dev/stdout` may lead to a plain file, but one that the shell holds open.
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
        if is_descriptor || path.exists() && !path.is_file() {
            break;
        }
        let Ok(next) = path.read_link() else { return Ok(Some(path)) };
        path.pop();
        path.push(next);
    }
    Ok(None)
}
