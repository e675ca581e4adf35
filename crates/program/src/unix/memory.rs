//! The resident memory of a process's descendants.

/// The bytes that they hold together, or the peak of one of them if that is more.
pub fn below(ancestor: u32) -> u64 {
    let mut waiting = children(ancestor);
    let mut total = 0;
    let mut largest = 0;
    while let Some(process) = waiting.pop() {
        let (now, peak) = resident(process).unwrap_or_default();
        total += now;
        largest = peak.max(largest);
        waiting.extend(children(process));
    }
    total.max(largest)
}

#[cfg(not(target_os = "macos"))]
fn children(process: u32) -> Vec<u32> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    let list = |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("children"));
    let lists: String = threads.flatten().flat_map(list).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// Bytes now, and at most.
#[cfg(not(target_os = "macos"))]
fn resident(process: u32) -> Option<(u64, u64)> {
    let status = std::fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let bytes = |name: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    };
    bytes("VmRSS:").zip(bytes("VmHWM:"))
}

#[cfg(target_os = "macos")]
fn children(process: u32) -> Vec<u32> {
    let mut list = [0_u32; 1024];
    // SAFETY: the buffer is as large as the call is told.
    unsafe {
        libc::proc_listchildpids(process as _, list.as_mut_ptr().cast(), size_of_val(&list) as _);
    }
    list.into_iter().take_while(|&child| child != 0).collect()
}

#[cfg(target_os = "macos")]
fn resident(process: u32) -> Option<(u64, u64)> {
    // SAFETY: zero is a valid `proc_taskinfo`, which is as large as the call is told.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&task) as _;
        let place = (&raw mut task).cast();
        let filled = libc::proc_pidinfo(process as _, libc::PROC_PIDTASKINFO, 0, place, size);
        (filled == size).then_some((task.pti_resident_size, 0))
    }
}
