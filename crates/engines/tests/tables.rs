//! The engine for pattern databases and the pruning of sequences, against the generic IDA*.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tilebench_core::{Control, Measured, Progress, Undo, Weight};
use tilebench_engines::{Engine, Pruning, idastar_on_threads, measure};
use tilebench_heuristics::*;
use tilebench_idastar::Prune;
use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Goal, Move, MoveOrder, Packed128};
use tilebench_puzzle::{Heuristic, Problem};

/// The end of a seeded walk that never turns back.
fn walk(goal: &Board, steps: usize, mut seed: u64) -> Board {
    let (mut board, mut last, mut made) = (goal.clone(), None, 0);
    while made < steps {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let step = Move::ALL[(seed >> 62) as usize];
        if last != Some(step.opposite()) && board.apply(step).is_some() {
            (last, made) = (Some(step), made + 1);
        }
    }
    board
}

fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

/// Groups of `len` tiles, counted from tile `first` on and round.
fn runs(goal: &Board, len: usize, first: usize) -> Patterns {
    let count = goal.size().cells() - 1;
    let tiles: Vec<String> = (0..count).map(|at| ((at + first) % count + 1).to_string()).collect();
    let groups: Vec<String> = tiles.chunks(len).map(|group| group.join("-")).collect();
    Patterns::from_partition(&groups.join("/").parse().unwrap(), goal).unwrap()
}

fn essence(ended: Measured<Move>) -> impl PartialEq + std::fmt::Debug {
    let counters = ended.counters;
    let expanded = if ended.found.is_ok() { counters.expanded } else { 0 };
    (ended.found, [expanded, counters.generated], counters.iterations, ended.bound)
}

fn generic(
    problem: &Problem,
    h: &impl Heuristic,
    board: &Board,
    pruning: &Pruning,
    control: &Control<'_>,
) -> Measured<Move> {
    measure("generic", control, |meter| {
        idastar_on_threads::<Packed128>(problem, h, board, Weight::ONE, pruning, meter)
    })
}

/// Without a limit, on threads, and with node limits around the true count.
fn compare<H: Heuristic + AsRef<Groups> + 'static>(
    problem: &Problem,
    tables: H,
    sequences: &Pruning,
    steps: usize,
) {
    let tables = Arc::new(tables);
    for pruning in [Prune::Path.into(), Prune::Parent.into(), sequences.clone()] {
        let engine =
            Engine::idastar_with_tables(problem, tables.clone(), pruning.clone()).remove(0);
        for seed in 0..6 {
            let board = walk(problem.goal(), steps * seed / 5, seed as u64);
            let generated = generic(problem, &*tables, &board, &pruning, &Control::default())
                .counters
                .generated;
            for nodes in [None, Some(generated), Some(generated - 1), Some(generated * 2 / 3)] {
                let mut control = Control::default();
                control.limits.nodes = nodes;
                let expected = essence(generic(problem, &*tables, &board, &pruning, &control));
                for parallel in [false, true] {
                    control.parallel = parallel;
                    assert_eq!(
                        essence(engine.solve(&board, &control)),
                        expected,
                        "{board:?} {nodes:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn blocks_give_the_generic_paths_and_counts() {
    let store = TableStore::in_memory();
    let cases = [
        ("2x2", 1, 6),
        ("3x3", 2, 60),
        ("2x5", 3, 70),
        ("4x3", 4, 70),
        ("4x4", 4, 48),
        ("5x5", 4, 38),
    ];
    for (index, (size, len, steps)) in cases.into_iter().enumerate() {
        let (goal, order) =
            (walk(&goal(size), index % 3 * 2, 1), MoveOrder::all().nth(4 * index).unwrap());
        let (problem, sequences) =
            (Problem::new(&goal, order, Undo::Skip), Pruning::sequences(goal.size(), order));
        let plain = PatternDatabase::new(&runs(&goal, len, 0), &goal, &store).unwrap();
        compare(&problem, plain, &sequences, steps);
        for partitions in [1, if size == "5x5" { 2 } else { 4 }] {
            let catalogue =
                Catalogue::new((0..partitions).map(|first| runs(&goal, len, first)).collect());
            let tables = ZeroAwareDatabase::new(&catalogue.unwrap(), &goal, &store).unwrap();
            compare(&problem, tables, &sequences, steps);
        }
    }
}

#[test]
fn pruning_sequences_keeps_the_first_shortest_path_in_any_order() {
    for (size, order) in ["2x3", "3x2", "2x4", "3x3"].into_iter().cycle().zip(MoveOrder::all()) {
        let goal = walk(&goal(size), 3, 7);
        let (problem, table) =
            (Problem::new(&goal, order, Undo::Skip), DistanceTable::new(&goal).unwrap());
        let (pruning, heuristic) = (Pruning::sequences(goal.size(), order), manhattan(&goal));
        for index in (0..table.index().states()).step_by(table.distances().len().div_ceil(360)) {
            let board = table.index().board(index);
            let outcome = generic(&problem, &heuristic, &board, &pruning, &Control::default());
            assert_eq!(outcome.found, Ok(table.path(&board, order)), "{board:?} {order}");
        }
    }
}

#[test]
fn zero_aware_tables_and_sequences_solve_every_3x3_board_optimally() {
    let (goal, order) = (goal("3x3"), MoveOrder::default());
    let catalogue = Catalogue::new(vec![runs(&goal, 5, 0), runs(&goal, 4, 2)]).unwrap();
    let tables = ZeroAwareDatabase::new(&catalogue, &goal, &TableStore::in_memory()).unwrap();
    let (problem, pruning) =
        (Problem::new(&goal, order, Undo::Skip), Pruning::sequences(goal.size(), order));
    let engine = Engine::idastar_with_tables(&problem, Arc::new(tables), pruning).remove(0);
    let table = DistanceTable::new(&goal).unwrap();
    for board in table.index().boards() {
        assert_eq!(engine.solve(&board, &Control::default()).found, Ok(table.path(&board, order)));
    }
}

/// With no heuristic, the passes that find nothing expand every path that is not pruned.
#[test]
fn pruning_sequences_leaves_one_short_path_to_each_state() {
    let (goal, order, bound) = (goal("4x4"), MoveOrder::default(), 12);
    let board = walk(&goal, 40, 3);
    let (mut seen, mut layer, mut states) =
        (HashSet::from([board.clone()]), vec![board.clone()], 0);
    for _ in 0..=bound {
        states += seen.len() as u64;
        let next = layer.iter().flat_map(|board| Move::ALL.map(|step| board.moved(step))).flatten();
        layer = next.filter(|board| seen.insert(board.clone())).collect();
    }
    let (problem, cancel) = (Problem::new(&goal, order, Undo::Skip), AtomicBool::new(false));
    let stop =
        |progress: Progress| cancel.store(progress.bound > f64::from(bound), Ordering::Relaxed);
    let expanded = |pruning: Pruning| {
        let mut control = Control::default();
        cancel.store(false, Ordering::Relaxed);
        control.cancel = Some(&cancel);
        control.on_progress = Some(&stop);
        generic(&problem, &zero(&goal), &board, &pruning, &control).counters.expanded
    };
    assert_eq!(expanded(Pruning::sequences(goal.size(), order)), states);
    assert!(expanded(Prune::Path.into()) > states);
}
