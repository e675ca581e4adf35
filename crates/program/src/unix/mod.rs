//! A program and every process that it starts, on Unix.
//!
//! Our child is not the program but its [keeper], which we hold by a socket. When our end closes,
//! by choice or by our death, the keeper ends the family.

mod keeper;
mod memory;

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{mem, ptr};

use crate::run::Account;

/// Dropping it ends every member.
pub struct Family {
    keeper: Child,
    line: UnixStream,
}

impl Family {
    pub fn start(mut command: Command, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        let (line, keepers_end) = UnixStream::pair()?;
        let socket = keepers_end.as_raw_fd();
        let host = std::process::id() as libc::pid_t;
        // In a group of its own, the keeper outlives a signal that is sent to all of ours.
        command.process_group(0);
        // SAFETY: `split` is written for the child of a fork, and `socket` is open until then.
        unsafe { command.pre_exec(move || keeper::split(socket, host)) };
        // What this adds runs after the split, so it binds the program and not its keeper.
        prepare(&mut command);
        // A program that one thread has just written is busy while another's fork holds it open.
        let mut tries = 0..50;
        loop {
            match command.spawn() {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && tries.next().is_some() =>
                {
                    std::thread::sleep(Duration::from_millis(10));
                    receive(&line)?;
                }
                spawned => return Ok(Self { keeper: spawned?, line }),
            }
        }
    }

    /// The process whose standard streams are the program's.
    pub fn child(&mut self) -> &mut Child {
        &mut self.keeper
    }

    /// The members' resident bytes.
    pub fn memory(&self) -> u64 {
        memory::below(self.keeper.id())
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        let mut line = libc::pollfd { fd: self.line.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: one valid entry is given.
        Ok(unsafe { libc::poll(&mut line, 1, 0) } > 0)
    }

    /// Ends whatever still runs.
    pub fn end(self) -> io::Result<Account> {
        let _ = self.line.shutdown(Shutdown::Write);
        let [status, wall, cpu, peak_memory] = receive(&self.line)
            .map_err(|_| io::Error::other("the process that watched it was killed"))?;
        Ok(Account {
            status: ExitStatus::from_raw(status as i32),
            wall: Duration::from_micros(wall),
            cpu: Duration::from_micros(cpu),
            peak_memory,
        })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.line.shutdown(Shutdown::Write);
        let _ = self.keeper.wait();
    }
}

fn receive(mut line: &UnixStream) -> io::Result<keeper::Report> {
    let mut bytes = [[0; 8]; 4];
    line.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_ne_bytes))
}

/// Makes a write to a closed pipe an error on this thread, whatever the host does with the signal.
pub fn survive_broken_pipes() {
    // SAFETY: the set is initialised before it is used, and only this thread's mask changes.
    unsafe {
        let mut signals = mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, ptr::null_mut());
    }
}
