//! What `run` says before it searches.

use std::io::Write;

use tilebench_core::Limits;
use tilebench_files::units::format_bytes;
use tilebench_files::words::printable;
use tilebench_runner::{Error, Experiment, Workload};

use crate::failure::note;

/// How many instances of each dataset are looked at for one that may take hours.
const SAMPLED: usize = 1000;

/// Says which sizes and goals are used, and what about them or the default solvers may surprise.
pub fn introduce(experiment: &Experiment, default_solvers: bool) -> Result<(), Error> {
    for workload in experiment.workloads() {
        note!("{}: {}", workload.name, workload.describe());
    }
    if default_solvers {
        let mut lineups: Vec<_> = experiment.lineups()?.iter().map(|all| all.join(",")).collect();
        lineups.dedup();
        note!("Solvers: {} (choose others with --solver)", lineups.join("; "));
        let caution = |workload: &Workload| {
            let mut solvers = workload.solvers.iter().chain(experiment.solvers());
            let mut cases = (0..workload.len().min(SAMPLED)).map(|at| workload.case(at));
            let hard = cases.find(|case| case.advice().quick.is_some())?;
            solvers.find_map(|solver| solver.caution(&hard))
        };
        let mut cautions: Vec<_> = experiment.workloads().iter().filter_map(caution).collect();
        cautions.dedup();
        cautions.iter().for_each(|caution| note!("note: {caution}"));
    }
    Ok(())
}

/// `30s, 2 GiB, 1000 nodes`, or as many of them as there are.
pub fn describe_limits(limits: Limits) -> String {
    let parts = [
        limits.time.map(|time| format!("{time:?}")),
        limits.memory.map(format_bytes),
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}

/// The output of `--dry-run`. `left` is how much a resumed run would still do.
pub fn list_work(experiment: &Experiment, searches: u64, left: Option<u64>) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    let workloads = experiment.workloads();
    let lineups = experiment.lineups()?;
    let is_even = lineups.iter().all(|lineup| *lineup == lineups[0]);
    for (workload, lineup) in workloads.iter().zip(&lineups).take(if is_even { 1 } else { !0 }) {
        let place = if is_even { String::new() } else { format!(" on {}", workload.name) };
        writeln!(out, "Solvers{place}:")?;
        lineup.iter().try_for_each(|solver| writeln!(out, "  {solver}"))?;
    }
    for program in experiment.programs() {
        writeln!(out, "Command of {}: {}", program.name(), printable(&program.command()))?;
    }
    if experiment.simple_engine {
        writeln!(out, "Engine: simple")?;
    }
    let tables = experiment.tables();
    writeln!(out, "Tables:{}", if tables.is_empty() { " none" } else { "" })?;
    for table in tables {
        let state = if table.cached { "cached" } else { "to build" };
        writeln!(out, "  {}: {}, {state}", table.name, format_bytes(table.bytes))?;
    }
    let shared =
        if experiment.limits.memory.is_none() { " (threads share the memory)" } else { "" };
    let limits = describe_limits(experiment.limits_in_force());
    writeln!(out, "Limits for each search: {limits}{shared}")?;
    writeln!(out, "Threads: {}", experiment.threads)?;
    if experiment.warmup > 0 {
        writeln!(out, "Warm-up searches for each board and solver: {}", experiment.warmup)?;
    }
    let boards: usize = workloads.iter().map(|workload| workload.len()).sum();
    let counts = lineups.iter().map(Vec::len);
    let solvers = match (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0)) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("({least} to {most})"),
    };
    let repeats = experiment.repeats;
    let part = experiment.shard.map(|shard| format!("shard {shard} of ")).unwrap_or_default();
    writeln!(
        out,
        "Searches: {searches} ({part}boards × solvers × repeats = {boards} × {solvers} × {repeats})"
    )?;
    Ok(left.map_or(Ok(()), |left| writeln!(out, "Still to do: {left}"))?)
}
