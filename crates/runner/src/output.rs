//! Files that stay valid whenever the process dies or the disk fills, and that have one writer.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tilebench_files::{folder_of, sync};

use crate::Error;

/// A results file that this process alone may write, until it is dropped.
pub(crate) struct Output {
    path: PathBuf,
    file: File,
    /// The bytes of whole lines.
    length: u64,
    /// Whether the file is new and still empty, so that a run that never starts leaves none.
    unused: bool,
}

impl Output {
    /// Opens or creates the file and its folder, and changes nothing that is in it.
    pub fn claim(path: &Path, may_exist: bool) -> Result<Self, Error> {
        let failed = |cause: io::Error| match cause.kind() {
            ErrorKind::WouldBlock => Error::Busy { path: path.to_owned() },
            _ => Error::Create { path: path.to_owned(), cause },
        };
        make_room(path)?;
        let (file, created) = match open_locked(path, OpenOptions::new().create_new(true)) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                (open_locked(path, &mut OpenOptions::new()).map_err(failed)?, false)
            }
            opened => (opened.map_err(failed)?, true),
        };
        // An empty file is what a run leaves if it is killed before its first search.
        if !may_exist && file.metadata().map_err(failed)?.len() > 0 {
            return Err(Error::Exists { path: path.to_owned() });
        }
        Ok(Self { path: path.to_owned(), file, length: 0, unused: created })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    pub fn failure(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }

    /// Drops all but the first `length` bytes, and goes on writing from there.
    pub fn keep(&mut self, length: u64) -> Result<(), Error> {
        self.length = length;
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::Start(length)));
        cut.map(drop).map_err(|cause| self.failure(cause))
    }

    /// Appends whole lines. If that fails, the file keeps those of them that fitted.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        if let Err(cause) = self.file.write_all(lines) {
            let end = self.file.stream_position().unwrap_or(self.length);
            let written = lines.get(..end.saturating_sub(self.length) as usize).unwrap_or_default();
            let whole = written.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            // If even this fails, what is left is a torn line, which resuming drops.
            let _ = self.keep(self.length + whole as u64);
            return Err(self.failure(cause));
        }
        self.length += lines.len() as u64;
        self.unused = false;
        Ok(())
    }

    /// A second handle, through which another thread can wait for the disk.
    pub fn handle(&self) -> Result<File, Error> {
        self.file.try_clone().map_err(|cause| self.failure(cause))
    }

    pub fn sync(&self) -> Result<(), Error> {
        sync(&self.file).map_err(|cause| self.failure(cause))
    }

    /// Puts `draft` in the file's place. The draft is locked too, so the claim never lapses.
    pub fn replace(&mut self, draft: Draft) -> Result<(), Error> {
        if cfg!(windows) {
            // FAT and many network drives cannot replace an open file. If another process claims
            // this one meanwhile, the move fails for the same reason.
            self.file = draft.file.try_clone().map_err(|cause| self.failure(cause))?;
        }
        self.file = draft.commit().map_err(|cause| self.failure(cause))?;
        self.length = self.file.stream_position().map_err(|cause| self.failure(cause))?;
        self.unused = false;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.unused {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Makes the folder of `path`. The metadata and the sorted file need it too, so it is better to
/// know now if it cannot be written.
pub(crate) fn make_room(path: &Path) -> Result<(), Error> {
    let failed = |cause| Error::Create { path: path.to_owned(), cause };
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(failed(io::Error::other("it is not an ordinary file")));
    }
    if !folder_of(path).exists() {
        fs::create_dir_all(folder_of(path)).map_err(failed)?;
    }
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(failed)
}

/// The next contents of a results file, written beside it and then moved over it in one step.
///
/// Unlike a [`tilebench_files::Draft`] it is locked, and stays open once it is in place. Its name is
/// fixed, so that a later run clears away the draft of one that was killed.
pub(crate) struct Draft {
    target: PathBuf,
    path: tempfile::TempPath,
    file: File,
}

impl Draft {
    /// Fails with `WouldBlock` while another process has a draft of `target`.
    pub fn new(target: &Path) -> io::Result<Self> {
        // Following a link keeps it a link.
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let path = target.with_added_extension("tilebench-draft");
        match open_locked(&path, &mut OpenOptions::new()) {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => return Err(cause),
            _abandoned => _ = fs::remove_file(&path),
        }
        let file = open_locked(&path, OpenOptions::new().create_new(true))?;
        if let Ok(old) = fs::metadata(&target) {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { target, path: tempfile::TempPath::try_from_path(path)?, file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub fn commit(mut self) -> io::Result<File> {
        sync(&self.file)?;
        fs::rename(&self.path, &self.target)?;
        self.path.disable_cleanup(true);
        Ok(self.file)
    }
}

/// Opens a file to write, or fails with `WouldBlock` if another process holds it. The system lets
/// go when the process ends, however it ends, so there is no stale lock to clear.
#[cfg(unix)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::unix::fs::MetadataExt;
    let file = options.write(true).open(path)?;
    // Any other failure is a file system without locks, where running is better than refusing.
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(ErrorKind::WouldBlock.into());
    }
    // Its last holder may have replaced it between the opening and the locking.
    if file.metadata()?.ino() != fs::metadata(path)?.ino() {
        return Err(ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// A lock on Windows would keep readers out too. Declining to share writing keeps out only writers.
#[cfg(windows)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
    const SHARING_VIOLATION: i32 = 32;
    let opened = options.write(true).share_mode(SHARE_READ_AND_DELETE).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}
