//! How much memory searches can really have.

/// What a thread reserves of the address space: its stack, and its own heap in glibc's allocator.
const THREAD_RESERVATION: u64 = 72 << 20;

/// The bytes that this process can still take, or `None` where the system does not say.
///
/// It is the least of the machine's free memory, the room left in each enclosing control group
/// (v1 or v2), Slurm's allocation, and the room under `ulimit -v` and `ulimit -d`.
pub fn available_memory() -> Option<u64> {
    physical().into_iter().chain(address_space()).min()
}

/// A limit for each of `searches` that run at once, such that together they fit what is available.
///
/// Call it once shared tables are loaded.
pub fn default_memory_limit(searches: usize) -> Option<u64> {
    limit_beside_tables(searches, 0)
}

/// The system counts mapped tables as free, since it could drop them, so they are set aside here.
pub(crate) fn limit_beside_tables(searches: usize, table_bytes: u64) -> Option<u64> {
    let searches = searches.max(1) as u64;
    let less = |room: u64, taken: u64| room.saturating_sub(taken).max(room / 4);
    let physical = physical().map(|room| less(room, table_bytes));
    let addresses = address_space().map(|room| less(room, searches * THREAD_RESERVATION));
    // A fifth is left for the allocator's slack, the rows in flight and other programs.
    let each = physical.into_iter().chain(addresses).min()? / 5 * 4 / searches;
    Some((each >> 20).max(1) << 20)
}

#[cfg(target_os = "linux")]
fn physical() -> Option<u64> {
    linux::physical(&linux::read, &|name| std::env::var(name).ok())
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    linux::address_space(&linux::read)
}

#[cfg(not(target_os = "linux"))]
fn physical() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
mod linux;
