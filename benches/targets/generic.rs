//! The generic code, as a share of plain IDA*'s expansions a second on K8.

use tilebench::core::{
    Domain, Estimate, Found, Frontier, Meter, Node, Options, Rules, Search, Task, Weight,
};
use tilebench::solvers::{AlgorithmEntry, Registry, TableStore};

use crate::baselines::plain::Plain;
use crate::workloads::{Aimed, Workload, length, solve};
use crate::{row, timed};

/// A* as a user would write it, on the public parts alone.
struct Outside;

impl Search for Outside {
    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        _: &Options,
        meter: &mut Meter<'_, D>,
    ) -> Found<D> {
        let f = |node: &Node<D>| node.g + Weight::ONE * node.h;
        let mut frontier = Frontier::new(task, Rules::default(), f, meter)?;
        while let Some(node) = frontier.pop()? {
            if task.domain.is_goal(&node.state) {
                return Ok(Some(frontier.path_to(&node)));
            }
            for child in frontier.expand(&node) {
                match child.g < frontier.best_g(&child, f(&child)) {
                    true => frontier.push(&child, f(&child))?,
                    false => frontier.discard(&child, f(&child))?,
                }
            }
        }
        Ok(None)
    }
}

const SHARES: [(&str, f64); 11] = [
    ("idastar:manhattan:prune=parent:engine=simple", 0.85),
    ("idastar:manhattan:engine=simple", 0.62),
    ("idastar:linear-conflict", 0.41),
    ("idastar:walking-distance", 0.45),
    ("rbfs:manhattan", 0.6),
    ("astar:manhattan:engine=simple", 0.1),
    ("astar:manhattan:weight=1.001", 0.12),
    ("astar:linear-conflict", 0.12),
    ("mm:manhattan", 0.1),
    ("nbs:manhattan", 0.1),
    ("bae:manhattan", 0.1),
];

/// The least time of a few rounds of `work`, and its result. Some searches are so short that a cold
/// cache would decide their time.
fn quickest<T>(seconds: &mut f64, mut work: impl FnMut() -> T) -> T {
    let mut times = [0.0; 3];
    let results = times.each_mut().map(|time| timed(time, &mut work));
    *seconds += times.into_iter().fold(f64::INFINITY, f64::min);
    let [result, ..] = results;
    result
}

/// Each solver's expansions a second, and then plain IDA*'s. They take turns on each board.
fn rates(work: &Workload, solvers: &[Aimed]) -> (Vec<f64>, f64) {
    let mut plain = Plain::new(&work.goal);
    let mut theirs = (0, 0.0);
    let mut ours = vec![(0, 0.0); solvers.len()];
    for board in &work.boards {
        let optimal = quickest(&mut theirs.1, || {
            plain.expanded = 0;
            plain.solve(board)
        });
        theirs.0 += plain.expanded;
        for (solver, (expanded, seconds)) in solvers.iter().zip(&mut ours) {
            let outcome = quickest(seconds, || solve(solver, board));
            assert_eq!(length(&outcome), optimal);
            *expanded += outcome.counters.expanded;
        }
    }
    let rate = |(expanded, seconds): (u64, f64)| expanded as f64 / seconds;
    (ours.into_iter().map(rate).collect(), rate(theirs))
}

fn share(work: &str, ours: f64, (name, theirs): (&str, f64), target: f64) {
    let rate = |rate: f64| format!("{:.1} M/s", rate / 1e6);
    let (share, baseline) = (ours / theirs, format!("{name} {}", rate(theirs)));
    let result = format!("{share:.*}", if share < 0.2 { 3 } else { 2 });
    row([work, &rate(ours), &baseline, &result, &target.to_string()], share >= target);
}

pub fn generic() {
    let (work, store, mut registry) =
        (Workload::k8(), TableStore::in_memory(), Registry::builtin());
    registry.add_algorithm(AlgorithmEntry::generic("outside", Outside));
    let prepare = |name: &str| {
        let solver = registry.solver(name).expect("the solver exists").on_simple_engine();
        work.aim(&solver, &store)
    };
    let (ours, plain) = rates(&work, &SHARES.map(|(name, _)| prepare(name)));
    for ((name, target), ours) in SHARES.into_iter().zip(ours) {
        share(&format!("K8, `{name}`"), ours, ("plain", plain), target);
    }
    for heuristic in ["manhattan", "linear-conflict", "walking-distance", "pdb"] {
        let (both, _) =
            rates(&work, &["outside", "astar"].map(|name| prepare(&format!("{name}:{heuristic}"))));
        share(
            &format!("K8, a user's A* with `{heuristic}`"),
            both[0],
            ("our generic A*", both[1]),
            0.8,
        );
    }
}
