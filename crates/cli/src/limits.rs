//! The flags for limits, threads and engines, which mean the same in every command.

use std::time::Duration;

use tilebench_core::Limits;
use tilebench_files::units::{parse_bytes, parse_count, parse_duration};
use tilebench_runner::{default_memory_limit, default_threads};

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct LimitArgs {
    /// Stop each search after this long, such as 30s, 500ms or 1h30m
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    pub time_limit: Option<Duration>,

    /// Memory for each search, such as 2GiB [default: an even share of what is available]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, help_heading = "Limits")]
    pub memory_limit: Option<u64>,

    /// Stop each search at this many generated nodes, such as 1000000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = "Limits")]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    /// The limits that the flags give, and those of `base` for the rest.
    pub fn over(&self, mut base: Limits) -> Limits {
        base.time = self.time_limit.or(base.time);
        base.memory = self.memory_limit.or(base.memory);
        base.nodes = self.node_limit.or(base.nodes);
        base
    }

    /// The limits for each of `searches` that run at once, which by default share out the memory.
    pub fn limits(&self, searches: usize) -> Limits {
        let mut limits = self.over(Limits::default());
        limits.memory = limits.memory.or_else(|| default_memory_limit(searches));
        limits
    }
}

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct ThreadArgs {
    /// Threads to use [default: one for each available core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
}

impl ThreadArgs {
    /// The number given, or else the default.
    pub fn count(&self) -> usize {
        self.threads.map_or_else(default_threads, usize::from)
    }

    /// Sizes the pool that builds tables and shares out a single search.
    pub fn start_pool(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).build_global();
        pool.map_err(|why| anyhow::anyhow!("cannot start {} threads: {why}", self.count()))
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct EngineArgs {
    /// simple puts every solver on the generic code, so that times compare algorithms and not
    /// their tuning [default: auto, the fastest]
    #[arg(long, value_parser = ["auto", "simple"])]
    engine: Option<String>,
}

impl EngineArgs {
    /// `None` if the flag was not given.
    pub fn is_simple(&self) -> Option<bool> {
        self.engine.as_ref().map(|engine| engine == "simple")
    }
}
