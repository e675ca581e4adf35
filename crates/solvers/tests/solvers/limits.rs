//! Searches that are cut short.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use tilebench_core::Stop;
use tilebench_solvers::HeuristicEntry;

use super::*;

const REMEMBERING: &str = "bfs dfs ucs astar astar:engine=simple bibfs mm nbs bae";
const FORGETFUL: &str = "iddfs idastar idastar:engine=simple rbfs";

/// Each of these needs minutes or gigabytes for the hardest of Korf's boards, which takes 65 moves.
fn stopped(names: &str, control: &Control<'_>, stop: Stop) -> Vec<Answer> {
    let run = |name: &str| {
        let answer = prepare(name, &goal(&Goal::First, "4x4")).solve(&korf(88), control);
        assert_eq!(answer.verdict, Verdict::Stopped(stop), "{name}");
        assert!(answer.bound.unwrap() <= 65.0, "{name}");
        answer
    };
    names.split(' ').map(run).collect()
}

#[test]
fn a_memory_limit_is_kept_and_most_of_it_is_used() {
    let mut control = Control::default();
    control.limits.memory = Some(8 << 20);
    for answer in stopped(REMEMBERING, &control, Stop::MemoryLimit) {
        assert!((3 << 20..=8 << 20).contains(&answer.counters.memory_bytes), "{answer:?}");
        assert!(answer.counters.expanded > 10_000 && answer.bound > Some(0.0));
    }
}

#[test]
fn a_node_limit_stops_at_exactly_that_node() {
    for nodes in [0, 1, 2, 54_321] {
        let mut control = Control::default();
        control.limits.nodes = Some(nodes);
        for answer in [REMEMBERING, FORGETFUL]
            .iter()
            .flat_map(|names| stopped(names, &control, Stop::NodeLimit))
        {
            assert_eq!(answer.counters.generated, nodes);
        }
    }
}

#[test]
fn a_time_limit_or_a_cancel_ends_every_search() {
    let (mut timed, mut cancelled, flag) =
        (Control::default(), Control::default(), AtomicBool::new(true));
    (timed.limits.time, cancelled.cancel) = (Some(Duration::from_millis(30)), Some(&flag));
    for names in [REMEMBERING, FORGETFUL] {
        stopped(names, &timed, Stop::TimeLimit);
        stopped(names, &cancelled, Stop::Cancelled);
    }
    timed.parallel = true;
    stopped(FORGETFUL, &timed, Stop::TimeLimit);
}

#[test]
fn a_search_far_deeper_than_a_threads_stack_does_not_overflow_it() {
    let goal = goal(&Goal::Last, "16x16");
    let mut control = Control::default();
    control.limits.nodes = Some(400_000);
    let answer = prepare("idastar:manhattan:weight=1000:prune=parent", &goal)
        .solve(&walk(&goal, 20_000, 1), &control);
    assert!(answer.counters.peak_stored > Some(10_000), "{:?}", answer.counters);
}

#[test]
fn idastar_needs_next_to_no_memory_whatever_its_engine_and_threads() {
    let mut control = Control::default();
    control.limits.memory = Some(4 << 10);
    for (name, parallel) in [("idastar", false), ("idastar:pdb", false), ("idastar:pdb", true)] {
        control.parallel = parallel;
        let answer = prepare(name, &goal(&Goal::First, "4x4")).solve(&korf(12), &control);
        assert_eq!(answer.length(), Some(45), "{name}");
        assert!(answer.counters.memory_bytes > 0, "{name}");
    }
}

#[test]
fn a_memory_limit_stops_a_deep_search_as_it_goes_and_counts_its_stack() {
    let (goal, mut control) = (goal(&Goal::Last, "16x16"), Control::default());
    (control.limits.memory, control.limits.nodes) = (Some(4 << 20), Some(5_000_000));
    for (name, parallel) in [
        ("idastar:weight=1000:prune=parent", false),
        ("idastar:weight=1000:prune=parent", true),
        ("rbfs:weight=1000", false),
    ] {
        control.parallel = parallel;
        control.limits.memory = Some(if name.starts_with("rbfs") { 256 << 10 } else { 4 << 20 });
        let Answer { verdict, counters, .. } =
            prepare(name, &goal).solve(&walk(&goal, 20_000, 1), &control);
        assert_eq!(verdict, Verdict::Stopped(Stop::MemoryLimit), "{name}");
        // A node on the path is 256 bytes, and its call holds at least one more.
        assert!(counters.peak_stored.unwrap_or(0) < (4 << 20) / 512, "{name}: {counters:?}");
        // A small list doubles, so up to half of a small limit may stay unused.
        let least = if name.starts_with("rbfs") { 128 << 10 } else { 200 << 10 };
        assert!(counters.expanded > 50 && counters.memory_bytes > least, "{name}: {counters:?}");
    }
}

#[test]
fn a_slow_heuristic_is_not_called_long_after_the_time_is_up() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let mut registry = Registry::builtin();
    registry.add_heuristic(HeuristicEntry::from_fn("slow", |_, _| {
        std::thread::sleep(Duration::from_millis(5));
        CALLS.fetch_add(1, Relaxed);
        0
    }));
    let mut control = Control::default();
    control.limits.time = Some(Duration::from_millis(50));
    for name in ["astar:slow", "idastar:slow", "focal:slow"] {
        let prepared = Aimed::new(&registry.solver(name).unwrap(), &goal(&Goal::First, "4x4"));
        let answer = prepared.solve(&korf(1), &control);
        assert_eq!(answer.verdict, Verdict::Stopped(Stop::TimeLimit), "{name}");
        // Ten calls use up the time on any machine.
        assert!(CALLS.swap(0, Relaxed) <= 25, "{name}");
    }
}
