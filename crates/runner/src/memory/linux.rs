//! Linux's limits on memory, read from `/proc` and the control groups.

use std::path::Path;

/// Gives a file's text or a variable's value, so that tests can stand in for the system.
type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn read(path: &str) -> Option<String> {
    std::fs::read_to_string(path).ok()
}

/// The number that follows `key` at the start of a line. `unlimited` and `max` give `None`.
fn number_after(text: &str, key: &str) -> Option<u64> {
    let mut rests = text.lines().filter_map(|line| line.strip_prefix(key));
    rests.next()?.split_whitespace().next()?.parse().ok()
}

fn own_use(file: Lookup, key: &str) -> u64 {
    file("/proc/self/status").and_then(|text| number_after(&text, key)).unwrap_or(0) * 1024
}

pub fn physical(file: Lookup, variable: Lookup) -> Option<u64> {
    let free = file("/proc/meminfo").and_then(|text| number_after(&text, "MemAvailable:"));
    let free = free.map(|kib| kib * 1024);
    let slurm = allocation(file, variable).map(|all| all.saturating_sub(own_use(file, "RssAnon:")));
    [free, control_groups(file), slurm].into_iter().flatten().min()
}

pub fn address_space(file: Lookup) -> Option<u64> {
    let limits = file("/proc/self/limits")?;
    let room =
        |limit, used| Some(number_after(&limits, limit)?.saturating_sub(own_use(file, used)));
    let rooms = [room("Max address space", "VmSize:"), room("Max data size", "VmData:")];
    rooms.into_iter().flatten().min()
}

/// Not every cluster enforces its allocations by control group, and some make none. A task then
/// takes the share of the node's memory that it has of its CPUs, since others may have the rest.
fn allocation(file: Lookup, variable: Lookup) -> Option<u64> {
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let cpus = number("SLURM_CPUS_ON_NODE").or(number("SLURM_CPUS_PER_TASK"));
    let by_cpu = number("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus.unwrap_or(1)));
    let share = || {
        let cpus = cpus?;
        let total = number_after(&file("/proc/meminfo")?, "MemTotal:")? / 1024;
        let all =
            file("/proc/cpuinfo")?.lines().filter(|line| line.starts_with("processor")).count();
        total.saturating_mul(cpus).checked_div(all as u64)
    };
    let mebibytes = number("SLURM_MEM_PER_NODE").or(by_cpu).or_else(share)?;
    Some(mebibytes.saturating_mul(1 << 20))
}

/// Where one version of control groups keeps its figures.
struct Hierarchy {
    mount: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// Lines of `memory.stat` for cached files, which count as used but give way on demand.
    cache: [&'static str; 2],
}

const V1: Hierarchy = Hierarchy {
    mount: "/sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_inactive_file ", "total_active_file "],
};

const V2: Hierarchy = Hierarchy {
    mount: "/sys/fs/cgroup",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["inactive_file ", "active_file "],
};

/// The least room in any group that holds this process. A container may show its own group as the
/// root whatever the path says, and the walk upwards ends there too.
fn control_groups(file: Lookup) -> Option<u64> {
    let room_on = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let hierarchy = match controllers {
            "" => V2,
            _ if controllers.split(',').any(|name| name == "memory") => V1,
            _ => return None,
        };
        Path::new(group).ancestors().filter_map(|group| hierarchy.room(group, file)).min()
    };
    file("/proc/self/cgroup")?.lines().filter_map(room_on).min()
}

impl Hierarchy {
    fn room(&self, group: &Path, file: Lookup) -> Option<u64> {
        let folder = format!("{}{}", self.mount, group.to_str()?.trim_end_matches('/'));
        let number = |name: &str, key| number_after(&file(&format!("{folder}/{name}"))?, key);
        let limit = self.limits.iter().filter_map(|name| number(name, "")).min()?;
        let cache: u64 = self.cache.iter().filter_map(|key| number("memory.stat", key)).sum();
        Some(limit.saturating_sub(number(self.usage, "").unwrap_or(0).saturating_sub(cache)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MEMINFO: (&str, &str) = ("/proc/meminfo", "MemTotal: 8192 kB\nMemAvailable:  8000 kB\n");

    fn system(entries: &[(&str, &str)]) -> impl Fn(&str) -> Option<String> {
        |key| entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1.to_owned())
    }

    #[test]
    fn a_parent_group_limits_its_children_and_cache_counts_as_free() {
        let files = [
            MEMINFO,
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/memory.max", "5000\n"),
            ("/sys/fs/cgroup/job/memory.current", "3000\n"),
            ("/sys/fs/cgroup/job/memory.stat", "anon 1000\ninactive_file 1500\nactive_file 500\n"),
        ];
        assert_eq!(physical(&system(&files), &system(&[])), Some(4000));
    }

    #[test]
    fn a_v1_container_shows_its_limit_at_the_root() {
        let files = [
            MEMINFO,
            ("/proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "700\n"),
        ];
        assert_eq!(physical(&system(&files), &system(&[])), Some(4300));
    }

    #[test]
    fn a_slurm_allocation_counts_where_nothing_enforces_it() {
        let variables = [("SLURM_MEM_PER_CPU", "2"), ("SLURM_CPUS_PER_TASK", "3")];
        assert_eq!(physical(&system(&[MEMINFO]), &system(&variables)), Some(6 << 20));
        assert_eq!(physical(&system(&[MEMINFO]), &system(&[])), Some(8000 * 1024));
    }

    #[test]
    fn a_slurm_task_without_an_allocation_of_memory_takes_its_cpus_share() {
        let files = [MEMINFO, ("/proc/cpuinfo", "processor\t: 0\nflags\t:\nprocessor\t: 1\n")];
        let variables = [("SLURM_CPUS_ON_NODE", "1")];
        assert_eq!(physical(&system(&files), &system(&variables)), Some(4 << 20));
    }

    #[test]
    fn the_address_space_in_use_is_taken_from_its_limit() {
        let limits = "Max data size   unlimited  unlimited  bytes\n\
                      Max address space   10240  unlimited  bytes\n";
        let files = [("/proc/self/limits", limits), ("/proc/self/status", "VmSize:\t 4 kB\n")];
        assert_eq!(address_space(&system(&files)), Some(6144));
    }
}
