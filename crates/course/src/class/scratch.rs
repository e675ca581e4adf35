//! The temporary folder that holds one run's copies of submissions.
//!
//! A run that is killed cannot remove its own. So each holds a lock while it lives, and removes
//! those of others whose locks are free.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "tilebench-scratch-";
const LOCK: &str = "lock";

pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let temporary = std::env::temp_dir().canonicalize()?;
        // Windows's canonical paths are in a form that compilers do not take.
        let temporary = if cfg!(windows) { std::env::temp_dir() } else { temporary };
        for entry in fs::read_dir(&temporary).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX)
                && is_abandoned(&entry.path())
            {
                remove(&entry.path());
            }
        }
        // A program that runs as another user must be able to pass through it.
        let folder = folder_in(&temporary, PREFIX, 0o711)?;
        // The lock gets its name only once it is held, so no other run can find it free.
        let unnamed = folder.path().join("new");
        let lock = File::create_new(&unnamed)?;
        if lock.lock().is_ok() {
            fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        Ok(Self { path: folder.keep(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A new folder in it, which only its owner can open.
    pub fn folder(&self) -> io::Result<TempDir> {
        folder_in(&self.path, "copy-", 0o700)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn folder_in(parent: &Path, prefix: &str, mode: u32) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?;
    set_mode(folder.path(), mode);
    Ok(folder)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) {
    // Some file systems have no modes.
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode));
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) {}

fn is_abandoned(folder: &Path) -> bool {
    let lock = folder.join(LOCK);
    let is_ours = folder.symlink_metadata().is_ok_and(|folder| folder.is_dir())
        && lock.symlink_metadata().is_ok_and(|lock| lock.is_file());
    is_ours && File::options().write(true).open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
}

/// The lock goes last, so that a removal that is cut short is taken up again.
fn remove(scratch: &Path) {
    for copy in folders_in(scratch) {
        if fs::remove_dir_all(&copy).is_err() {
            // A program may have made a folder that its owner cannot open.
            let mut closed = vec![copy.clone()];
            while let Some(folder) = closed.pop() {
                set_mode(&folder, 0o700);
                closed.extend(folders_in(&folder));
            }
            let _ = fs::remove_dir_all(copy);
        }
    }
    let _ = fs::remove_dir_all(scratch);
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
}
