//! The system calls by which a program could reach past Landlock, as seccomp filters.

use std::collections::BTreeMap;

use libc::{c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Calls that libc does not name on every processor. Their numbers are the same on all.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// The command of `fcntl` that aims a file's signals at a thread.
const F_SETOWN_EX: c_int = 15;

/// Each call's number, with the rules of which one must match. With none, it always matches.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// Refuses sockets of every kind, and the kernel's other places that processes share.
///
/// Landlock's own rules for the network need a recent kernel, and leave out some protocols.
pub fn isolation() -> Result<BpfProgram, BackendError> {
    let mut calls = always(&[
        libc::SYS_socket,
        // A ring can open sockets without a system call.
        libc::SYS_io_uring_setup,
        libc::SYS_add_key,
        libc::SYS_keyctl,
        libc::SYS_request_key,
        libc::SYS_shmget,
        libc::SYS_shmat,
        libc::SYS_shmctl,
        libc::SYS_msgget,
        libc::SYS_msgsnd,
        libc::SYS_msgrcv,
        libc::SYS_msgctl,
        libc::SYS_semget,
        libc::SYS_semop,
        libc::SYS_semtimedop,
        libc::SYS_semctl,
        libc::SYS_mq_open,
        libc::SYS_mq_unlink,
    ]);
    // A connected pair is only a pipe, but a pair for datagrams can send to any address.
    let of_type = |kind| argument(1, SeccompCmpOp::MaskedEq(0xf), kind);
    calls.insert(libc::SYS_socketpair, vec![of_type(libc::SOCK_DGRAM)?, of_type(libc::SOCK_RAW)?]);
    // A process may set its own limits, which it names by 0.
    calls.insert(libc::SYS_prlimit64, vec![argument(0, SeccompCmpOp::Ne, 0)?]);
    compile(calls, libc::EPERM)
}

/// Ignores changes to a file's mode, owner, times and attributes, which Landlock allows anywhere.
///
/// A filter cannot see which file is meant. The calls report success, because compilers and
/// copying commands make them on their own files.
pub fn metadata() -> Result<BpfProgram, BackendError> {
    #[cfg(target_arch = "x86_64")]
    let older = [
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [];
    let mut calls = always(&[
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        FCHMODAT2,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        SETXATTRAT,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        REMOVEXATTRAT,
        FILE_SETATTR,
    ]);
    calls.extend(always(&older));
    compile(calls, 0)
}

/// Refuses signals, which Landlock confines from Linux 6.12, and the ways to empty a file without
/// opening it for writing, which it confines from 6.2.
pub fn older_landlock() -> Result<BpfProgram, BackendError> {
    let mut calls = always(&[
        libc::SYS_kill,
        libc::SYS_tkill,
        libc::SYS_tgkill,
        libc::SYS_rt_sigqueueinfo,
        libc::SYS_rt_tgsigqueueinfo,
        libc::SYS_pidfd_send_signal,
        libc::SYS_truncate,
        // Its flags lie in memory, where a filter cannot read them.
        libc::SYS_openat2,
    ]);
    let command = |command| argument(1, SeccompCmpOp::Eq, command);
    calls.insert(libc::SYS_fcntl, vec![command(libc::F_SETOWN)?, command(F_SETOWN_EX)?]);
    let truncating = |flags: u8| {
        // Both bits together ask for neither reading nor writing.
        let no_access = libc::O_WRONLY | libc::O_RDWR;
        let masked = || SeccompCmpOp::MaskedEq((no_access | libc::O_TRUNC) as u64);
        let rules = [libc::O_RDONLY, no_access].into_iter();
        rules.map(|mode| argument(flags, masked(), mode | libc::O_TRUNC)).collect::<Result<_, _>>()
    };
    calls.insert(libc::SYS_openat, truncating(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(libc::SYS_open, truncating(1)?);
    compile(calls, libc::EPERM)
}

fn always(numbers: &[c_long]) -> Calls {
    numbers.iter().map(|&number| (number, Vec::new())).collect()
}

fn argument(index: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)?;
    SeccompRule::new(vec![condition])
}

/// A filter that skips each of `calls` and gives it the result `errno`, where 0 is success.
fn compile(mut calls: Calls, errno: c_int) -> Result<BpfProgram, BackendError> {
    if cfg!(target_arch = "x86_64") {
        // Some kernels take the same calls again with this bit set, for x32 programs.
        const X32: c_long = 0x4000_0000;
        calls.extend(calls.clone().into_iter().map(|(number, rules)| (number | X32, rules)));
    }
    let skip = SeccompAction::Errno(errno as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(calls, SeccompAction::Allow, skip, processor)?.try_into()
}
