//! The bounded searches against weighted A*, and the beams against plain IDA*, for each expansion.

use tilebench::core::Control;
use tilebench::solvers::TableStore;

use crate::baselines::plain::Plain;
use crate::workloads::Workload;
use crate::{row, timed};

/// The nanoseconds that each solver takes for an expansion on Korf's 100, board by board in turn.
///
/// Some need far more nodes than others, and a larger table is a slower one. The limit keeps the
/// searches to like sizes.
fn paces<const N: usize>(names: [&str; N], nodes: Option<u64>) -> [f64; N] {
    let work = Workload::korf(1..=100);
    let solvers = names.map(|name| work.prepare(name, &TableStore::in_memory()));
    let (mut control, mut totals) = (Control::default(), [(0.0, 0); N]);
    control.limits.nodes = nodes;
    for board in &work.boards {
        for (solver, (seconds, expanded)) in solvers.iter().zip(&mut totals) {
            *expanded += timed(seconds, || solver.solve(board, &control)).counters.expanded;
        }
    }
    totals.map(|(seconds, expanded)| seconds * 1e9 / expanded as f64)
}

pub fn suboptimal() {
    let names = ["astar:weight=1.5", "focal:weight=1.5", "dps:weight=1.5", "ees:weight=1.5"];
    let [astar, others @ ..] = paces(names, Some(200_000));
    for ((name, pace), most) in names[1..].iter().zip(others).zip([2.0, 2.0, 4.0]) {
        let cells = [
            format!("Korf's 100 to 200,000 nodes, `{name}`, each expansion"),
            format!("{pace:.0} ns"),
            format!("weighted A* {astar:.0} ns"),
            format!("{:.2} times as long", pace / astar),
            format!("≤ {most}"),
        ];
        row(cells.each_ref().map(String::as_str), pace <= most * astar);
    }

    let (work, mut seconds) = (Workload::k8(), 0.0);
    let mut plain = Plain::new(&work.goal);
    work.boards.iter().for_each(|board| _ = timed(&mut seconds, || plain.solve(board)));
    let plain = seconds * 1e9 / plain.expanded as f64;
    let names = ["beam:width=5000", "bead:width=5000"];
    for (name, pace) in names.iter().zip(paces(names, None)) {
        let cells = [
            format!("Korf's 100, `{name}`, expansions"),
            format!("{:.1} M/s", 1e3 / pace),
            format!("plain {:.1} M/s", 1e3 / plain),
            format!("{:.2}", plain / pace),
            "0.09".to_owned(),
        ];
        row(cells.each_ref().map(String::as_str), plain >= 0.09 * pace);
    }
}
