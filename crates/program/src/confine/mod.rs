//! Keeps a program to its own folder, on Linux.
//!
//! Landlock decides which files it may open. A [filter](filter) of system calls covers what
//! Landlock does not, and the program loses root's capabilities.

mod filter;
mod reach;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use seccompiler::BpfProgram;
use walkdir::WalkDir;

use crate::{Error, Exit, Limits, Program, Reach, Run};

/// The user and group `nobody`, who own no files.
const NOBODY: u32 = 65534;
/// The devices that a program may read and write.
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// What stands between a program and other people's files.
#[derive(Clone, Copy, PartialEq)]
enum Barrier {
    /// Those rights of this version of Landlock that the kernel knows.
    Landlock(ABI),
    /// The files' permissions, with the program run as [`NOBODY`].
    User,
}

/// Runs programs that read only the system, their toolchain and their own folder, write only in
/// that folder, have no network, and inherit none of the caller's environment.
pub struct Confinement {
    barrier: Barrier,
    readable: Vec<PathBuf>,
    /// The program's `PATH`.
    search_path: OsString,
    filters: Vec<BpfProgram>,
}

impl Confinement {
    /// Confines with Landlock, which needs no privilege. It fails if the kernel cannot.
    pub fn new(reach: &Reach) -> Result<Self, Error> {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
            return Err(unconfined("the kernel has no Landlock, or has it turned off"));
        }
        let abi = if strict().scope(Scope::Signal).is_ok() { ABI::V6 } else { ABI::V5 };
        Self::with_landlock(reach, abi)
    }

    fn with_landlock(reach: &Reach, abi: ABI) -> Result<Self, Error> {
        let mut filters = vec![filter::isolation(), filter::metadata()];
        if abi != ABI::V6 {
            filters.push(filter::older_landlock());
        }
        let filters = filters.into_iter().collect::<Result<_, _>>().map_err(unconfined)?;
        Self::checked(reach, Barrier::Landlock(abi), filters)
    }

    /// For root in a container that has no Landlock: runs programs as the user `nobody`. They can
    /// open whatever anyone can, so this closes each of the secrets to all but its owner. They
    /// lose the network only if the container lets system calls be filtered.
    pub fn as_nobody(reach: &Reach) -> Result<Self, Error> {
        let filtered = filter::isolation()
            .map_err(unconfined)
            .and_then(|filter| Self::checked(reach, Barrier::User, vec![filter]));
        let confinement = filtered.or_else(|_| Self::checked(reach, Barrier::User, Vec::new()))?;
        for secret in &reach.secrets {
            fs::set_permissions(secret, fs::Permissions::from_mode(0o700))
                .map_err(|error| unconfined(format!("{}: {error}", secret.display())))?;
        }
        Ok(confinement)
    }

    /// Tries the confinement once, so that its own failure is never taken for a program's.
    fn checked(reach: &Reach, barrier: Barrier, filters: Vec<BpfProgram>) -> Result<Self, Error> {
        let readable = reach::readable(reach);
        let search_path = reach::search_path(&readable);
        let confinement = Self { barrier, readable, search_path, filters };
        let trial = Program::new(["true"])?.in_folder("/");
        let home = Path::new("/dev/null");
        let never = AtomicBool::new(false);
        match confinement.run(&trial, home, String::new(), Limits::default(), &never) {
            Ok(run) if run.exit == Exit::Success => Ok(confinement),
            Ok(run) => Err(unconfined(format!("a trial of `true` {}", run.describe()))),
            Err(Error::Start { cause, .. }) => Err(unconfined(cause)),
            Err(other) => Err(other),
        }
    }

    /// Gives a folder to the programs that will run in it. Call it once, before the first of them.
    pub fn hand_over(&self, home: &Path) -> io::Result<()> {
        if self.barrier == Barrier::User {
            for entry in WalkDir::new(home) {
                lchown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
            }
        }
        Ok(())
    }

    /// Like [`Program::run`], with `home` as the one folder that the program may write in.
    pub fn run(
        &self,
        program: &Program,
        home: &Path,
        input: String,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Result<Run, Error> {
        let mut ruleset = None;
        if let Barrier::Landlock(abi) = self.barrier {
            make_executable(home);
            ruleset = Some(self.ruleset(abi, home).map_err(unconfined)?);
        }
        let filters = self.filters.clone();
        let barrier = self.barrier;
        let enter = move || {
            match barrier {
                Barrier::Landlock(_) => enter_landlock(ruleset.take())?,
                Barrier::User => become_nobody()?,
            }
            close_inherited_files();
            let apply = |filter: &BpfProgram| seccompiler::apply_filter(filter);
            filters.iter().try_for_each(apply).map_err(|_| io::Error::last_os_error())
        };
        let confine = |command: &mut Command| {
            command.env_clear();
            command.env("PATH", &self.search_path);
            command.env("HOME", home);
            command.env("TMPDIR", home);
            command.env("LANG", "C.UTF-8");
            // Without this, pyenv would start another Python than it does for the caller.
            command.envs(std::env::vars_os().filter(|(name, _)| name == "PYENV_VERSION"));
            // SAFETY: `enter` only makes system calls. It neither allocates nor locks.
            unsafe { command.pre_exec(enter) };
        };
        program.run_prepared(confine, input, limits, cancel)
    }

    fn ruleset(&self, abi: ABI, home: &Path) -> Result<RulesetCreated, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
        if abi == ABI::V6 {
            ruleset = ruleset.scope(Scope::from_all(abi))?;
        }
        ruleset
            .create()?
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules([home], AccessFs::from_all(abi)))
    }
}

fn unconfined(why: impl ToString) -> Error {
    Error::Unconfined(why.to_string())
}

/// A linker marks its output as executable with `chmod`, which [`filter::metadata`] ignores.
fn make_executable(home: &Path) {
    let entries = WalkDir::new(home).into_iter().flatten();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let _ = fs::set_permissions(file.path(), fs::Permissions::from_mode(0o700));
    }
}

/// Restricts the calling process, which has forked and is about to become the program.
fn enter_landlock(ruleset: Option<RulesetCreated>) -> io::Result<()> {
    let refused = || io::Error::from(io::ErrorKind::PermissionDenied);
    let mut ruleset = ruleset.ok_or_else(refused)?;
    // Programs read their own memory use there. The rest of /proc shows other people's commands.
    if let Ok(own) = File::open("/proc/self") {
        let rule = PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir);
        ruleset = ruleset.add_rule(rule).map_err(|_| refused())?;
    }
    let status = ruleset.restrict_self().map_err(|_| refused())?;
    if status.ruleset == RulesetStatus::NotEnforced || !status.no_new_privs {
        return Err(refused());
    }
    // With no new privileges allowed, not even root gets its capabilities back at `exec`.
    const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
    let mut header = [CAPABILITY_VERSION_3, 0];
    let empty_sets = [0_u32; 6];
    // SAFETY: the arrays have the layout of the header and the two sets that `capset` reads.
    match unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), empty_sets.as_ptr()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn become_nobody() -> io::Result<()> {
    // SAFETY: these calls are allowed after a fork, and the one pointer is to an empty list.
    unsafe {
        // Only their owner can open the standard streams by a name such as /dev/stdin.
        for stream in 0..3 {
            libc::fchown(stream, NOBODY, NOBODY);
        }
        if libc::setgroups(0, std::ptr::null()) != 0
            || libc::setgid(NOBODY) != 0
            || libc::setuid(NOBODY) != 0
        {
            return Err(io::Error::last_os_error());
        }
        let [on, unused]: [libc::c_ulong; 2] = [1, 0];
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, unused, unused, unused);
        // A change of user cancels the signal that ends the program with its keeper.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
    }
    Ok(())
}

/// A file that the caller's shell left open would otherwise stay open in the program.
fn close_inherited_files() {
    // SAFETY: the call takes only numbers, and closes nothing before `exec`.
    unsafe { libc::syscall(libc::SYS_close_range, 3, libc::c_int::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

#[cfg(test)]
mod tests;
