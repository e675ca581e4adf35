//! What `inspect` says of a domain other than tiles.

use tilebench_core::{Control, Limits};
use tilebench_files::words::printable;
use tilebench_runner::Workload;
use tilebench_solvers::Registry;

use super::checks::{Fact, progress, tally};

/// The nodes that checking stated costs may take in all.
const NODES: u64 = 30_000_000;

/// The facts, and a warning for each stated cost that is wrong.
pub fn examine(
    workload: &Workload,
    registry: &Registry,
) -> anyhow::Result<(Vec<Fact>, Vec<String>)> {
    let first = workload.case(0);
    let label = workload.label(0);
    let start = first.start();
    let goal = first.goal();
    let about: Vec<_> = workload.facts().iter().map(|fact| printable(fact)).collect();
    let mut facts = vec![
        ("dataset", printable(&workload.name).into_owned()),
        ("holds", workload.describe()),
        ("first", printable(&format!("instance {label}, from {start} to {goal}")).into_owned()),
    ];
    facts.extend((!about.is_empty()).then(|| ("about", about.join("\n"))));

    let mut stated: Vec<_> =
        (0..workload.len()).filter_map(|at| Some((workload.stated(at)?.0, at))).collect();
    if stated.is_empty() {
        return Ok((facts, Vec::new()));
    }
    stated.sort_by(|a, b| a.0.total_cmp(&b.0));
    let solver = registry.best_for(&first);
    let prepared = solver.prepare_for(&first, &crate::tables::store())?;
    let mut limits = Limits::default();
    let mut checked = 0;
    let mut wrong = Vec::new();
    let mut left = NODES;
    let mut show_progress = progress("costs", stated.len());
    for &(_, at) in &stated {
        show_progress(checked);
        let case = workload.case(at);
        limits.nodes = Some(left.max(1));
        let answer = prepared.answer(&case, &Control::from(limits));
        left = left.saturating_sub(answer.counters.generated);
        let Some(cost) = answer.least_cost() else { break };
        checked += 1;
        wrong.extend(workload.mismatch(at, cost));
    }
    facts.push(tally("costs", stated.len(), checked, wrong.len()));
    Ok((facts, wrong))
}
