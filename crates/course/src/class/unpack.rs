//! Copies files and unpacks zips, within an allowance and never outside the target.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::text::{excerpt, thousands};

const NOT_UNPACKED: &str = "the zip cannot be unpacked";

/// What may still be written.
pub struct Room {
    bytes: u64,
    files: u64,
    limit: String,
}

/// Whose fault it is that files could not be put in place.
#[derive(Debug)]
pub enum Trouble {
    /// The files': too large, or a bad zip.
    Refused(String),
    /// The machine's.
    Io(io::Error),
}

impl Trouble {
    /// Only a full disk is the machine's fault. Else one file is in the way of another, or the like.
    fn of_writing(error: io::Error, what: &str) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Io(error),
            _ => Self::Refused(format!("{what}: {}", excerpt(&error.to_string(), 200))),
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// What editors, version control, CMake and macOS leave behind.
pub fn is_litter(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || name.as_encoded_bytes().starts_with(b"cmake-build-")
        || ["__MACOSX", "__pycache__", "venv", "CMakeFiles"].iter().any(|litter| name == *litter)
}

/// The files in or at `path`, in a fixed order. Links inside it are not followed.
pub fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name())) {
        let entry = entry?;
        if entry.file_type().is_file() || entry.depth() == 0 && path.is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

impl Room {
    pub fn new(mebibytes: u64, files: u64) -> Self {
        let limit = format!("more than {} MiB or {} files", thousands(mebibytes), thousands(files));
        Self { bytes: mebibytes << 20, files, limit }
    }

    fn claim(&mut self, bytes: u64, files: u64) -> Result<(), Trouble> {
        let left = self.bytes.checked_sub(bytes).zip(self.files.checked_sub(files));
        (self.bytes, self.files) =
            left.ok_or_else(|| Trouble::Refused(format!("it holds {}", self.limit)))?;
        Ok(())
    }

    /// Copies a file. A zip is unpacked where its copy would be.
    pub fn copy(&mut self, from: &Path, to: &Path) -> Result<(), Trouble> {
        let folder = to.parent().unwrap_or(to);
        if is_zip(from) {
            return self.unzip(from, folder);
        }
        self.claim(from.metadata()?.len(), 1)?;
        let copied = fs::create_dir_all(folder).and_then(|()| fs::copy(from, to));
        let name = excerpt(&to.file_name().unwrap_or_default().to_string_lossy(), 60);
        copied
            .map(drop)
            .map_err(|error| Trouble::of_writing(error, &format!("`{name}` cannot be copied")))
    }

    /// Links in the zip are left out, and zips in it stay as they are.
    pub fn unzip(&mut self, zip: &Path, folder: &Path) -> Result<(), Trouble> {
        let refuse = |why: &dyn std::fmt::Display| {
            Trouble::Refused(format!("{NOT_UNPACKED}: {}", excerpt(&why.to_string(), 200)))
        };
        let mut archive =
            ZipArchive::new(BufReader::new(File::open(zip)?)).map_err(|why| refuse(&why))?;
        // Everything is checked before anything is written.
        let mut wanted = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|why| refuse(&why))?;
            let outside =
                || refuse(&format!("`{}` leads outside it", entry.name().unwrap_or_default()));
            let name = entry.enclosed_name().ok_or_else(outside)?;
            if entry.is_file() && !name.iter().any(is_litter) {
                // Each folder takes room too.
                self.claim(entry.size().saturating_add(4096 * name.iter().count() as u64), 1)?;
                wanted.push((index, folder.join(name)));
            }
        }
        for (index, path) in wanted {
            let entry = archive.by_index(index).map_err(|why| refuse(&why))?;
            let size = entry.size();
            let _mode = entry.unix_mode();
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                let mut file = File::create(&path)?;
                #[cfg(unix)]
                if _mode.is_some_and(|mode| mode & 0o100 != 0) {
                    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
                }
                io::copy(&mut entry.take(size.saturating_add(1)), &mut file)
            };
            match write() {
                Ok(written) if written == size => {}
                Ok(_) => return Err(refuse(&"a file is not the size that it claims")),
                Err(error) => return Err(Trouble::of_writing(error, NOT_UNPACKED)),
            }
        }
        Ok(())
    }
}
