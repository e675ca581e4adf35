//! Criterion benchmarks of each search beside its baseline, on samples that take a second or less.
#![allow(missing_docs, reason = "criterion's macros make public items")]

mod baselines;
mod workloads;

use baselines::library::Library;
use baselines::plain::Plain;
use criterion::{Criterion, criterion_group, criterion_main};
use tilebench::puzzle::Board;
use tilebench::puzzle::DistanceTable;
use tilebench::solvers::TableStore;
use workloads::{Workload, length, solve};

type Baseline<'a> = (&'a str, &'a mut dyn FnMut(&Board) -> u32);

fn compare(
    criterion: &mut Criterion,
    name: &str,
    work: &Workload,
    solvers: &str,
    baselines: &mut [Baseline<'_>],
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10);
    for solver in solvers.split(',') {
        let prepared = work.prepare(solver, &TableStore::in_memory());
        let total =
            || work.boards.iter().map(|board| length(&solve(&prepared, board))).sum::<u32>();
        group.bench_function(solver, |bencher| bencher.iter(total));
    }
    for (name, solve) in baselines {
        group.bench_function(*name, |bencher| {
            bencher.iter(|| work.boards.iter().map(&mut *solve).sum::<u32>())
        });
    }
}

fn eight(criterion: &mut Criterion) {
    let work = Workload::eight(181);
    let library = Library::new(&work.goal);
    let baselines: &mut [Baseline<'_>] = &mut [
        ("pathfinding astar", &mut |board| library.astar(board)),
        ("pathfinding idastar", &mut |board| library.idastar(board)),
        ("pathfinding bidirectional", &mut |board| library.bibfs(board)),
    ];
    compare(
        criterion,
        "3x3",
        &work,
        "astar,astar:engine=simple,idastar,idastar:engine=simple,bibfs",
        baselines,
    );

    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can start");
    let mut group = criterion.benchmark_group("whole 3x3 space");
    group.bench_function("sweep", |bencher| {
        bencher.iter(|| pool.install(|| DistanceTable::new(&work.goal)))
    });
    group.bench_function("pathfinding", |bencher| bencher.iter(|| library.whole_space()));
}

fn fifteen(criterion: &mut Criterion) {
    let work = Workload::k8();
    let mut plain = Plain::new(&work.goal);
    let solvers = "idastar:prune=parent:order=ulrd,idastar:order=ulrd,idastar:pdb,astar,bae";
    compare(criterion, "K8", &work, solvers, &mut [("plain", &mut |board| plain.solve(board))]);
}

criterion_group!(benches, eight, fifteen);
criterion_main!(benches);
