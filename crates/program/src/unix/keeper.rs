//! The process that stands between us and a program.
//!
//! It is a fork of the host that never calls `exec`, so it needs no executable of ours and serves
//! any host. It adopts the program's orphans, so the host need not, and every child that it has is
//! the program's. The host may have had other threads, so nothing here allocates, locks or panics.

use std::time::Instant;
use std::{io, mem, ptr};

use libc::{c_int, pid_t};

/// The wait status, wall and CPU microseconds, and the peak of the largest member in bytes.
pub type Report = [u64; 4];

/// The keeper's only open file: its end of the socket.
const LINE: c_int = 0;

/// Forks. The child returns, to become the program; the parent keeps it, and never returns.
///
/// # Safety
///
/// Call it only between `fork` and `exec`, with `socket` open.
pub unsafe fn split(socket: c_int, host: pid_t) -> io::Result<()> {
    // SAFETY: these calls are allowed after a fork, and get pointers to locals only.
    unsafe {
        // None of the host's signal handlers may run in the keeper.
        let mut signals = mem::zeroed();
        libc::sigfillset(&mut signals);
        libc::sigprocmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
        extern "C" fn wake(_: c_int) {}
        libc::signal(libc::SIGCHLD, wake as extern "C" fn(c_int) as libc::sighandler_t);
        #[cfg(target_os = "linux")]
        {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
            libc::prctl(libc::PR_SET_NAME, c"keeper".as_ptr());
        }
        let started = Instant::now();
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::setpgid(0, 0);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                libc::sigemptyset(&mut signals);
                libc::sigprocmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
                Ok(())
            }
            program => {
                libc::dup2(socket, LINE);
                close_other_files();
                wait(program, host);
                let wall = started.elapsed().as_micros() as u64;
                let status = end_all(program);
                let (cpu, peak) = usage();
                let report: Report = [status as u64, wall, cpu, peak];
                libc::write(LINE, report.as_ptr().cast(), size_of::<Report>());
                libc::_exit(0)
            }
        }
    }
}

/// Otherwise the keeper would hold the host's locks, and other programs' pipes, open.
unsafe fn close_other_files() {
    // SAFETY: nothing in this process uses those files again.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, LINE + 1, c_int::MAX, 0) == 0 {
            return;
        }
        for file in LINE + 1..libc::sysconf(libc::_SC_OPEN_MAX).clamp(1 << 10, 1 << 16) as c_int {
            libc::close(file);
        }
    }
}

/// Returns when the program has ended, the host has hung up, or the host is gone.
///
/// The program is not collected yet, so that its number cannot pass to a stranger.
fn wait(program: pid_t, host: pid_t) {
    // SAFETY: zero is a valid value of each of these C types, and every pointer is to a local.
    unsafe {
        let mut all_but_children = mem::zeroed();
        libc::sigfillset(&mut all_but_children);
        libc::sigdelset(&mut all_but_children, libc::SIGCHLD);
        // Another fork of the host may hold the socket open after the host's death.
        while libc::getppid() == host {
            let mut ended: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_ALL, 0, &mut ended, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT);
            if is_exit(&ended) {
                if ended.si_pid() == program {
                    return;
                }
                libc::waitpid(ended.si_pid(), ptr::null_mut(), 0);
                continue;
            }
            let mut files = mem::zeroed();
            let none = ptr::null_mut();
            libc::FD_SET(LINE, &mut files);
            let patience = libc::timespec { tv_sec: 0, tv_nsec: 200_000_000 };
            if libc::pselect(LINE + 1, &mut files, none, none, &patience, &all_but_children) > 0 {
                return;
            }
        }
    }
}

/// Whether `waitid` found a child that has ended. On macOS it also reports one that is only stopped.
fn is_exit(event: &libc::siginfo_t) -> bool {
    matches!(event.si_code, libc::CLD_EXITED | libc::CLD_KILLED | libc::CLD_DUMPED)
}

/// Kills and collects every descendant, and returns the program's wait status.
fn end_all(program: pid_t) -> c_int {
    let mut status = 0;
    // SAFETY: only children that are not yet collected are signalled, and the program's group.
    unsafe {
        libc::kill(-program, libc::SIGKILL);
        libc::kill(program, libc::SIGKILL);
        libc::waitpid(program, &mut status, 0);
        // Each death hands the keeper the next generation.
        while kill_children() && libc::waitpid(-1, ptr::null_mut(), 0) > 0 {}
        while libc::waitpid(-program, ptr::null_mut(), 0) > 0 {}
    }
    status
}

/// Whether there were any. Only Linux lists them, and only there are orphans adopted.
fn kill_children() -> bool {
    let (mut list, mut child, mut any) = ([0_u8; 4096], 0, false);
    // SAFETY: the buffer is as long as `read` is told, and the numbers are our own children's.
    unsafe {
        let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
        let length = libc::read(file, list.as_mut_ptr().cast(), list.len());
        libc::close(file);
        for &byte in list.iter().take(length.max(0) as usize) {
            if byte.is_ascii_digit() {
                child = child * 10 + pid_t::from(byte - b'0');
            } else if child > 0 {
                // The list's numbers are another namespace's if a container shows the outer /proc.
                let mut state = mem::zeroed();
                let peek = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
                let ours = libc::waitid(libc::P_PID, child as libc::id_t, &mut state, peek) == 0;
                any |= ours && libc::kill(child, libc::SIGKILL) == 0;
                child = 0;
            }
        }
    }
    any
}

/// The collected children's CPU microseconds, and the peak of the largest, or 0.
fn usage() -> (u64, u64) {
    let of = |whom| {
        // SAFETY: zero is a valid `rusage`, and the call only fills it.
        unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::getrusage(whom, &mut usage);
            usage
        }
    };
    let children = of(libc::RUSAGE_CHILDREN);
    let own = of(libc::RUSAGE_SELF);
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let peak = children.ru_maxrss as u64 * unit;
    let inherited = own.ru_maxrss as u64 * unit;
    // Until `exec` the program was a copy of the host, and the system counts that in its peak.
    let own_peak = if peak > inherited + (1 << 20) { peak } else { 0 };
    (micros(children.ru_utime) + micros(children.ru_stime), own_peak)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stopped_child_has_not_ended() {
        let mut child =
            std::process::Command::new("sh").args(["-c", "kill -STOP $$"]).spawn().unwrap();
        let id = child.id() as libc::id_t;
        // SAFETY: zero is a valid `siginfo_t`, and the call only fills it.
        let event = |kind| unsafe {
            let mut event = std::mem::zeroed();
            assert_eq!(libc::waitid(libc::P_PID, id, &mut event, kind | libc::WNOWAIT), 0);
            event
        };
        let stopped = event(libc::WSTOPPED);
        child.kill().unwrap();
        assert!(!super::is_exit(&stopped));
        assert!(super::is_exit(&event(libc::WEXITED)));
        child.wait().unwrap();
    }
}
