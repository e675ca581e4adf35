//! What the run is running on.

use std::io::Read;
use std::num::NonZeroUsize;

/// The CPUs that Slurm gave this task, or else all that the process may use.
pub fn default_threads() -> usize {
    let allocated = std::env::var("SLURM_CPUS_PER_TASK").ok();
    let allocated = allocated.and_then(|count| count.parse::<NonZeroUsize>().ok());
    allocated.map_or_else(cores, |count| count.get().min(cores()))
}

/// The logical cores that the process may use, within its affinity and its container's quota.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Whether more threads want a processor just now than there are processors. Only Linux says.
pub(crate) fn is_crowded() -> bool {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let runnable = load.split([' ', '/']).nth(3).and_then(|count| count.parse::<usize>().ok());
    runnable.is_some_and(|runnable| runnable > cores())
}

pub(crate) fn build() -> Option<String> {
    build_of(&std::env::current_exe().ok()?)
}

/// Tells an executable or a shared library from any other, by its length and its first pages. Those
/// hold the sizes of its sections and the identifier that the linker gave it.
pub fn build_of(code: &std::path::Path) -> Option<String> {
    let file = std::fs::File::open(code).ok()?;
    let mut bytes = file.metadata().ok()?.len().to_le_bytes().to_vec();
    file.take(16 << 10).read_to_end(&mut bytes).ok()?;
    Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes)))
}

/// The processor's model.
#[cfg(target_os = "linux")]
pub(crate) fn cpu() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
    };
    // ARM gives numbers for the maker and the design, and POWER calls the model `cpu`.
    let arm = || Some(format!("ARM {} {}", field("CPU implementer")?, field("CPU part")?));
    field("model name").or_else(arm).or_else(|| field("cpu"))
}

/// The processor's model.
#[cfg(not(target_os = "linux"))]
pub(crate) fn cpu() -> Option<String> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().trim().to_owned())
}
