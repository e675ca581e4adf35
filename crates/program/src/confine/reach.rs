//! Works out which folders a confined program may read.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use crate::Reach;

/// The system's programs, libraries and settings, and what runtimes read about the machine.
const SYSTEM: [&str; 17] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/gnu/store",
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// What belongs to a toolchain in a folder that also holds a person's own files.
const TOOLCHAIN_PARTS: [&str; 5] = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// The kernel follows no more links than this in one path.
const MOST_LINKS: usize = 40;

/// The files and folders that may be read, with everything in them. None holds a secret.
pub fn readable(reach: &Reach) -> Vec<PathBuf> {
    let mut secrets = resolved(&reach.secrets);
    let mut roots = resolved(&SYSTEM);
    let toolchains: Vec<PathBuf> = (reach.tools.iter().flat_map(|tool| places_of(tool)))
        .filter(|place| !roots.iter().any(|system| place.starts_with(system)))
        .flat_map(|place| toolchain(&place, &secrets))
        .collect();
    roots.extend(resolved(&toolchains));
    roots.extend(resolved(&reach.readable));
    roots.sort();
    roots.dedup();

    secrets.extend(private_settings());
    let mut readable = Vec::new();
    for root in roots {
        add_without(root, &secrets, &mut readable);
    }
    readable
}

/// The folders of our own `PATH` that are `readable`, and then the system's.
pub fn search_path(readable: &[PathBuf]) -> OsString {
    let is_readable = |folder: &PathBuf| {
        let real = folder.canonicalize();
        real.is_ok_and(|real| readable.iter().any(|root| real.starts_with(root)))
    };
    let ours = our_path().into_iter().filter(|folder| folder.is_absolute()).filter(is_readable);
    env::join_paths(ours.chain(["/usr/bin".into(), "/bin".into()])).unwrap_or_default()
}

fn our_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// Those that exist, without links.
fn resolved(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect()
}

/// Where a command is found, and each place that its links lead to from there.
fn places_of(tool: &OsStr) -> impl Iterator<Item = PathBuf> {
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found = our_path().into_iter().map(|folder| folder.join(tool)).find(is_program);
    let in_real_folder =
        |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let follow =
        move |place: &PathBuf| in_real_folder(place.parent()?.join(place.read_link().ok()?));
    std::iter::successors(found.and_then(in_real_folder), follow).take(MOST_LINKS)
}

/// What a program at `place` needs: the whole installation that its `bin` or `shims` is part of.
fn toolchain(place: &Path, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let folder = place.parent().unwrap_or(place);
    let is_installed = folder.ends_with("bin") || folder.ends_with("shims");
    let Some(prefix) = folder.parent().filter(|_| is_installed) else {
        return vec![place.to_owned()];
    };
    // ~/bin and ~/.local/bin do not make the rest of the home folder a toolchain.
    let home = resolved(env::home_dir().as_slice());
    let holds = |path: &PathBuf| path.starts_with(prefix);
    if prefix.ends_with(".local") || home.iter().chain(secrets).any(holds) {
        let parts = TOOLCHAIN_PARTS.iter().map(|part| prefix.join(part));
        parts.chain([folder.to_owned()]).collect()
    } else {
        vec![prefix.to_owned()]
    }
}

/// What not everyone may read in /etc. Root owns it, and so needs no capability to read it.
fn private_settings() -> impl Iterator<Item = PathBuf> {
    let is_private = |entry: &walkdir::DirEntry| {
        entry.metadata().is_ok_and(|file| file.permissions().mode() & 0o004 == 0)
    };
    WalkDir::new("/etc").into_iter().flatten().filter(is_private).map(|entry| entry.into_path())
}

/// Landlock can only allow, so a folder that holds a secret is replaced by its other entries.
fn add_without(path: PathBuf, secrets: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if secrets.contains(&path) {
        return;
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        readable.push(path);
        return;
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // A rule on a link would allow its target, wherever that is.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            add_without(entry.path(), secrets, readable);
        }
    }
}
