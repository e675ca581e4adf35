//! Measures every speed target against its baseline in one run, and prints the table.
//!
//! Arguments choose among the groups in `main`; the default is all. Where two things are compared on
//! the same boards they take turns, so that a machine whose speed drifts treats them alike. Every
//! length, and each of Korf's counts, is checked on the way.

mod baselines;
mod domains;
mod generic;
mod patterns;
mod program;
mod suboptimal;
mod workloads;

use std::time::Instant;

use baselines::library::Library;
use baselines::plain::Plain;
use program::Program;
use tilebench::core::Control;
use tilebench::puzzle::Board;
use tilebench::puzzle::DistanceTable;
use tilebench::solvers::TableStore;
use workloads::{Workload, length, solve};

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let groups: &[(&str, fn())] = &[
        ("eight", eight),
        ("k8", k8),
        ("generic", generic::generic),
        ("domains", domains::domains),
        ("suboptimal", suboptimal::suboptimal),
        ("runner", runner),
        ("korf", korf),
        ("patterns", patterns::patterns),
    ];
    assert!(chosen.iter().all(|name| groups.iter().any(|group| group.0 == name)), "unknown group");
    println!(
        "| Work | tilebench | Baseline | Result | Target | Met |\n| --- | --- | --- | --- | --- | --- |"
    );
    for &(name, group) in groups {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            group();
        }
    }
}

fn timed<T>(seconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *seconds += began.elapsed().as_secs_f64();
    result
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..10.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.1} s"),
    }
}

fn row(cells: [&str; 5], met: bool) {
    println!("| {} | {} |", cells.join(" | "), if met { "yes" } else { "**no**" });
}

/// A row for something that should be `target` times as fast as its baseline.
fn faster(work: &str, ours: f64, (name, theirs): (&str, f64), target: f64) {
    let (ratio, baseline) = (theirs / ours, format!("{name} {}", time(theirs)));
    let result = format!("{ratio:.*}×", if ratio < 3.0 { 2 } else { usize::from(ratio < 100.0) });
    row([work, &time(ours), &baseline, &result, &format!("{target}×")], ratio >= target);
}

/// A row for an amount that should stay under `most`.
fn under(work: &str, amount: Option<f64>, most: f64, unit: &str) {
    let result = amount.map_or("not measured".to_owned(), |amount| format!("{amount:.0} {unit}"));
    row(
        [work, &result, "", "", &format!("≤ {most} {unit}")],
        amount.is_some_and(|amount| amount <= most),
    );
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can start")
        .install(work)
}

fn eight() {
    let work = Workload::eight();
    let library = Library::new(&work.goal);
    type Baseline = fn(&Library, &Board) -> u32;
    let races: [(&str, Baseline, f64); 3] = [
        ("idastar:manhattan", Library::idastar, 15.0),
        ("astar:manhattan", Library::astar, 8.0),
        ("bibfs", Library::bibfs, 6.0),
    ];
    for (name, baseline, target) in races {
        let (solver, mut ours, mut theirs) =
            (work.prepare(name, &TableStore::in_memory()), 0.0, 0.0);
        for boards in work.boards.chunks(1024) {
            let total: u32 = timed(&mut ours, || {
                boards.iter().map(|board| length(&solve(&solver, board))).sum()
            });
            assert_eq!(
                total,
                timed(&mut theirs, || boards
                    .iter()
                    .map(|board| baseline(&library, board))
                    .sum::<u32>())
            );
        }
        faster(&format!("All 181,440 boards, `{name}`"), ours, ("`pathfinding`", theirs), target);
    }
    let (mut ours, mut theirs) = (0.0, 0.0);
    on_threads(1, || {
        for _ in 0..50 {
            let table = timed(&mut ours, || DistanceTable::new(&work.goal)).expect("3x3 is small");
            assert_eq!(table.distances().len(), timed(&mut theirs, || library.whole_space()));
        }
    });
    faster(
        "The whole 3x3 space, set-up included",
        ours / 50.0,
        ("`pathfinding`", theirs / 50.0),
        7.0,
    );
}

fn k8() {
    let work = Workload::k8();
    let library = Library::new(&work.goal);
    let [astar, bae] = ["astar:manhattan", "bae:manhattan"]
        .map(|name| work.prepare(name, &TableStore::in_memory()));
    let (mut ours, mut both_ways, mut theirs, mut bytes, mut expanded) = (0.0, 0.0, 0.0, 0, 0);
    for board in &work.boards {
        let outcome = timed(&mut ours, || solve(&astar, board));
        assert_eq!(length(&outcome), length(&timed(&mut both_ways, || solve(&bae, board))));
        assert_eq!(length(&outcome), timed(&mut theirs, || library.astar(board)));
        bytes += outcome.counters.memory_bytes;
        expanded += outcome.counters.expanded;
    }
    faster("K8, `astar:manhattan`, with its path", ours, ("`pathfinding`", theirs), 8.0);
    under("Its memory for each expansion", Some(bytes as f64 / expanded as f64), 45.0, "bytes");
    faster("K8, `bae:manhattan`", both_ways, ("our A*", ours), 1.0);
}

fn runner() {
    const ROUNDS: u32 = 3;
    let program = Program::new();
    let (mut one, mut two, mut table, mut astar) = (0.0, 0.0, 0.0, 0.0);
    for _ in 0..ROUNDS {
        let run = |solver: &str, threads: u32| {
            program
                .run(&format!(
                    "run eight-all --solver {solver} --threads {threads} -o rows.csv --overwrite"
                ))
                .0
        };
        two += run("astar,idastar,bibfs", 2);
        one += run("astar,idastar,bibfs", 1);
        table += run("table", 1);
        run("astar:manhattan", 1);
        astar += program.column_sum("rows.csv", "wall_seconds");
    }
    let [one, two, table, astar] = [one, two, table, astar].map(|sum| sum / f64::from(ROUNDS));
    faster("`run eight-all` with A*, IDA* and `bibfs`, 2 threads", two, ("1 thread", one), 1.9);
    faster("`run eight-all --solver table`, start to exit", table, ("A*'s searches", astar), 4.0);
}

fn korf() {
    const KORF: &str = "idastar:manhattan:prune=parent:order=ulrd";
    let (work, program) = (Workload::korf(1..=100), Program::new());
    let (build, build_memory) = program.run("tables build pdb-7-8 --threads 2");
    let (space, space_memory) = program.run("space --size 3x4 --threads 2");
    let [parent, path] = [KORF, "idastar:manhattan:order=ulrd"]
        .map(|name| work.prepare(name, &TableStore::in_memory()));

    let mut plain = Plain::new(&work.goal);
    let (mut theirs, mut by_parent, mut by_path, mut shared) = (0.0, 0.0, 0.0, 0.0);
    let mut parallel = Control::default();
    parallel.parallel = true;
    let published = include_str!("../../data/korf100.csv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1);
    for (board, published) in work.boards.iter().zip(published) {
        let before = (plain.expanded, plain.generated);
        let optimal = timed(&mut theirs, || plain.solve(board));
        let ours = timed(&mut by_parent, || solve(&parent, board));
        let counts = (ours.counters.expanded, ours.counters.generated);
        assert_eq!(counts, (plain.expanded - before.0, plain.generated - before.1));
        assert!(
            published.ends_with(&format!(",{optimal},{},{}", counts.0, counts.1)),
            "{published}"
        );
        let on_path = timed(&mut by_path, || solve(&path, board));
        let on_two = on_threads(2, || timed(&mut shared, || path.solve(board, &parallel)));
        assert_eq!((length(&on_path), &on_two.solution), (optimal, &on_path.solution));
        assert_eq!(on_two.counters.generated, on_path.counters.generated);
    }

    faster(&format!("Korf's 100, `{KORF}`"), by_parent, ("plain", theirs), 10.0);
    let slowdown = by_path / by_parent;
    let cells = [
        time(by_path),
        format!("`prune=parent` {}", time(by_parent)),
        format!("{slowdown:.2} times as long"),
    ];
    row(["The same with `prune=path`", &cells[0], &cells[1], &cells[2], "≤ 1.5"], slowdown <= 1.5);
    faster("The same, each board spread over 2 threads", shared, ("1 thread", by_path), 1.8);
    faster("Building the 7-8 tables, 2 threads", build, ("plain", theirs), 20.0);
    under("Its peak memory", build_memory, 2048.0, "MiB");
    faster("`space --size 3x4`, 2 threads", space, ("plain", theirs), 25.0);
    under("Its peak memory", space_memory, 512.0, "MiB");
}
