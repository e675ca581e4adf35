//! The pattern databases' rows, on Korf's 100 and on six of Korf and Felner's 24-puzzles.

use std::time::Duration;

use tilebench::core::Control;
use tilebench::puzzle::{Goal, Size};
use tilebench::solvers::TableStore;

use crate::baselines::plain::Plain;
use crate::program::Program;
use crate::workloads::{Aimed, Workload, length, solve};
use crate::{faster, on_threads, row, timed, under};

/// The six that took Korf and Felner the fewest nodes, and their published lengths.
const SIX: [(usize, u32); 6] = [(25, 81), (32, 97), (37, 100), (38, 96), (40, 82), (44, 93)];
/// The nodes that Korf and Felner generated on all fifty boards, over those on the six.
const FIFTY_OVER_SIX: f64 = 18_044_623_983_548.0 / 3_187_536_218.0;
/// What plain expands on Korf's 100.
const KORF_EXPANSIONS: f64 = 18_433_671_328.0;

pub fn patterns() {
    let (program, work) = (Program::new(), twenty_fours());
    let (build, build_memory) = program.run("tables build zpdb --size 5x5 --threads 2");
    program.run("tables build pdb-6-6-6-6 pdb-7-8");
    let store = TableStore::at(program.cache());
    let [fastest, plainest] = ["idastar:zpdb:prune=sequences", "idastar:pdb-6-6-6-6"]
        .map(|name| work.prepare(name, &store));
    let (korf, k8) = (Workload::korf(1..=100), Workload::k8());
    let seven_eight = korf.prepare("idastar:pdb-7-8", &store);

    let (mut plain, mut plain_seconds) = (Plain::new(&k8.goal), 0.0);
    let (mut each, mut expanded, mut sampled, mut sample_seconds, mut fifteens) =
        ([0.0; SIX.len()], 0, 0, 0.0, 0.0);
    for ((board, (_, optimal)), seconds) in work.boards.iter().zip(SIX).zip(&mut each) {
        timed(&mut plain_seconds, || k8.boards.iter().map(|board| plain.solve(board)).sum::<u32>());
        let outcome = timed(seconds, || solve(&fastest, board));
        assert_eq!(length(&outcome), optimal);
        expanded += outcome.counters.expanded;
        let mut control = Control::default();
        control.limits.time = Some(Duration::from_secs(2));
        sampled += timed(&mut sample_seconds, || plainest.solve(board, &control)).counters.expanded;
        assert_eq!(timed(&mut fifteens, || total_length(&seven_eight, &korf)), 5305);
    }
    let (mut parallel, mut shared) = (Control::default(), 0.0);
    parallel.parallel = true;
    let on_two = on_threads(2, || timed(&mut shared, || fastest.solve(&work.boards[1], &parallel)));
    assert_eq!(length(&on_two), SIX[1].1);

    let (six, plain_rate) = (each.iter().sum(), plain.expanded as f64 / plain_seconds);
    let name = format!(
        "Six 24-puzzles, `idastar:zpdb:prune=sequences`, {} M expanded",
        expanded / 1_000_000
    );
    faster(&name, six, ("plain's 2,000 M expansions", 2e9 / plain_rate), 1.0);
    let hours = format!("{:.0} hours", six * FIFTY_OVER_SIX / 3600.0);
    println!("| All fifty, estimated from the six | {hours} | | | | |");
    faster("Board 32 on 2 threads", shared, ("1 thread", each[1]), 1.8);
    let rate = sampled as f64 / sample_seconds;
    let [ours, theirs] = [rate, plain_rate].map(|rate| format!("{:.1} M/s", rate / 1e6));
    let cells = [ours, format!("plain on 4x4 {theirs}"), format!("{:.2}", rate / plain_rate)];
    let name = "5x5 `idastar:pdb-6-6-6-6`, expansions";
    row([name, &cells[0], &cells[1], &cells[2], "0.3"], rate >= 0.3 * plain_rate);
    let baseline = ("plain, at its rate on K8,", KORF_EXPANSIONS / plain_rate);
    faster(
        "Korf's 100, `idastar:pdb-7-8`, tables warm",
        fifteens / SIX.len() as f64,
        baseline,
        2000.0,
    );
    faster(
        "Building `zpdb` for 5x5, 2 threads",
        build,
        ("plain's 10,000 M expansions", 1e10 / plain_rate),
        1.0,
    );
    under("Its peak memory", build_memory, 6144.0, "MiB");
}

fn total_length(solver: &Aimed, work: &Workload) -> u32 {
    work.boards.iter().map(|board| length(&solve(solver, board))).sum()
}

fn twenty_fours() -> Workload {
    let lines: Vec<&str> = include_str!("../../data/korf-felner50.csv").lines().collect();
    let board = |&(number, _): &(usize, u32)| lines[number].split(',').nth(1)?.parse().ok();
    let boards = SIX.iter().map(board).collect::<Option<_>>().expect("the file is sound");
    let goal = Size::square(25).and_then(|size| Goal::First.board(size).ok());
    Workload { goal: goal.expect("5x5 is a size"), boards }
}
