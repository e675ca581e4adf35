//! A program and every process that it starts, on Windows: a job object, whose members the system
//! ends when its last handle closes, as it does when we are killed.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::{JobObjects as job, ProcessStatus as status, Threading as thread};

use crate::run::Account;

// The standard library does not hand out the thread that `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
#[repr(C)]
struct Members {
    _assigned: u32,
    listed: u32,
    ids: [usize; 1024],
}

/// Dropping it ends every member.
pub struct Family {
    head: Child,
    job: OwnedHandle,
    started: Instant,
}

impl Family {
    pub fn start(mut command: Command, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        prepare(&mut command);
        // SAFETY: the handle is new, so it is ours to own.
        let job = unsafe { own(job::CreateJobObjectW(ptr::null(), ptr::null())) }?;
        // Suspended, it can start nothing before it is in the job.
        command.creation_flags(thread::CREATE_SUSPENDED | thread::CREATE_NEW_PROCESS_GROUP);
        let mut head = command.spawn()?;
        // SAFETY: both handles are open, and `limits` is the structure that its class names.
        let running = unsafe {
            let mut limits: job::JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            limits.BasicLimitInformation.LimitFlags = job::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | job::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let class = job::JobObjectExtendedLimitInformation;
            let size = size_of_val(&limits);
            let job = job.as_raw_handle();
            let limits = (&raw const limits).cast();
            job::SetInformationJobObject(job, class, limits, size as u32) != 0
                && job::AssignProcessToJobObject(job, head.as_raw_handle()) != 0
                && NtResumeProcess(head.as_raw_handle()) >= 0
        };
        if !running {
            let cause = io::Error::last_os_error();
            let _ = head.kill();
            return Err(cause);
        }
        Ok(Self { head, job, started: Instant::now() })
    }

    /// The process whose standard streams are the program's.
    pub fn child(&mut self) -> &mut Child {
        &mut self.head
    }

    /// The members' resident bytes.
    pub fn memory(&self) -> u64 {
        // SAFETY: `Members` is laid out as its class requires.
        let members: Members = unsafe { self.ask(job::JobObjectBasicProcessIdList) };
        let open = |&id: &usize| {
            let rights = thread::PROCESS_QUERY_LIMITED_INFORMATION;
            // SAFETY: the handle is new, so it is ours to own.
            unsafe { own(thread::OpenProcess(rights, 0, id as u32)) }
        };
        let processes = members.ids.iter().take(members.listed as usize).flat_map(open);
        processes.map(|process| counters(&process).WorkingSetSize as u64).sum()
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.head.try_wait()?.is_some())
    }

    /// Ends whatever still runs.
    pub fn end(mut self) -> io::Result<Account> {
        let wall = self.started.elapsed();
        // SAFETY: the handle is open, and the structure is the one that its class names.
        let used: job::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = unsafe {
            job::TerminateJobObject(self.job.as_raw_handle(), 1);
            self.ask(job::JobObjectBasicAccountingInformation)
        };
        Ok(Account {
            status: self.head.wait()?,
            wall,
            cpu: Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100),
            peak_memory: counters(&self.head).PeakWorkingSetSize as u64,
        })
    }

    /// All zeros if the system does not answer. `T` must be the structure of `class`.
    unsafe fn ask<T>(&self, class: job::JOBOBJECTINFOCLASS) -> T {
        // SAFETY: zero is a valid value of those structures, and the call is told the size.
        unsafe {
            let mut answer: T = mem::zeroed();
            let job = self.job.as_raw_handle();
            let place = (&raw mut answer).cast();
            job::QueryInformationJobObject(job, class, place, size_of::<T>() as _, ptr::null_mut());
            answer
        }
    }
}

/// `handle` must be null, or open and nobody else's.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller's promise.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

fn counters(process: &impl AsRawHandle) -> status::PROCESS_MEMORY_COUNTERS {
    // SAFETY: the handle is open, zero is a valid value, and the call is told the size.
    unsafe {
        let mut counters: status::PROCESS_MEMORY_COUNTERS = mem::zeroed();
        let size = size_of_val(&counters) as u32;
        status::K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size);
        counters
    }
}

/// On Windows a write to a closed pipe is only ever an error.
pub fn survive_broken_pipes() {}
