//! The fast engines, the threads and the tracer, against the textbook loops.

use proptest::prelude::*;
use rayon::prelude::*;
use tilebench_puzzle::{DenseIndex, MoveOrder};

use super::*;

/// All that may not depend on the engine.
fn essence(answer: Answer) -> impl PartialEq + std::fmt::Debug {
    let work = (counts(&answer), answer.counters.iterations);
    (answer.verdict, answer.solution, work, answer.h0, answer.bound)
}

/// Compares the engines without a limit, on threads, and with node limits around the true count.
fn compare(name: &str, board: &Board, goal: &Board, fraction: f64) {
    let (fast, simple) = (prepare(name, goal), prepare(&format!("{name}:engine=simple"), goal));
    let expected = solve(&simple, board);
    let generated = expected.counters.generated;
    for nodes in
        [None, Some(generated), Some(generated - 1), Some((generated as f64 * fraction) as u64)]
    {
        let mut control = Control::default();
        control.limits.nodes = nodes;
        let fits = nodes.is_none_or(|nodes| nodes >= generated);
        let expected = if fits { expected.clone() } else { simple.solve(board, &control) };
        assert_eq!(expected.solution.is_some(), fits);
        for parallel in [false, true] {
            control.parallel = parallel;
            let context =
                format!("{name} on {board:?} to {goal:?}, {nodes:?} nodes, parallel {parallel}");
            assert_eq!(
                essence(fast.solve(board, &control)),
                essence(expected.clone()),
                "{context}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_engine_agrees_with_the_simple_one_for_any_order_and_goal(
        (size, most_steps) in prop::sample::select(&[("3x3", 80), ("2x4", 60), ("2x5", 50), ("4x3", 50), ("2x7", 40), ("4x4", 40)][..]),
        name in prop::sample::select(&[
            "idastar:manhattan", "idastar:manhattan:prune=parent", "idastar:pdb", "idastar:pdb:prune=parent",
            "astar:manhattan", "idastar:linear-conflict:undo=count", "idastar:manhattan:weight=1.25",
        ][..]),
        order in prop::sample::select(MoveOrder::all().collect::<Vec<_>>()),
        seed: u64,
        fraction in 0.0..1.0,
    ) {
        let goal = walk(&goal(&Goal::Last, size), (seed % 97) as usize, seed);
        let board = walk(&goal, most_steps - (seed % 13) as usize, !seed);
        compare(&format!("{name}:order={order}"), &board, &goal, fraction);
    }
}

#[test]
fn the_engines_agree_on_searches_large_enough_to_be_cut_up() {
    let first = goal(&Goal::First, "4x4");
    for name in ["idastar:manhattan", "idastar:pdb-5-5-5", "idastar:walking-distance"] {
        compare(name, &korf(2), &first, 0.6);
    }
    compare("astar:manhattan", &korf(19), &first, 0.6);
    // Here the heuristic is 24 short, so cycles of many lengths are within the bound.
    let narrow = goal(&Goal::Last, "2x5");
    let board = Board::parse("6 7 8 9 5 1 2 3 4 0", Some(narrow.size())).unwrap();
    let board = [board.clone(), Board::parse("7 6 8 9 5 1 2 3 4 0", Some(narrow.size())).unwrap()];
    compare(
        "idastar:manhattan",
        board.iter().find(|board| board.can_reach(&narrow)).unwrap(),
        &narrow,
        0.3,
    );
}

#[test]
fn the_3x3_engines_agree_across_the_whole_space() {
    for (index, order) in MoveOrder::all().enumerate() {
        let goal = walk(&goal(&Goal::Last, "3x3"), index, 3);
        let dense = DenseIndex::new(&goal).unwrap();
        let mut boards: Vec<Board> =
            (index as u64..dense.states()).step_by(401).map(|at| dense.board(at)).collect();
        boards.extend((0..4).map(|steps| walk(&goal, steps, 1)));
        for name in
            ["astar:manhattan", "idastar:manhattan", "idastar:manhattan:prune=parent", "bibfs"]
        {
            let [fast, simple] = ["auto", "simple"]
                .map(|engine| prepare(&format!("{name}:order={order}:engine={engine}"), &goal));
            boards.par_iter().for_each(|board| {
                assert_eq!(
                    essence(solve(&fast, board)),
                    essence(solve(&simple, board)),
                    "{name} {order} {board}"
                );
            });
        }
    }
}

#[test]
fn bfs_on_3x3_agrees_with_the_generic_one_in_a_small_memory() {
    for (index, order) in MoveOrder::all().enumerate() {
        let goal = walk(&goal(&Goal::Last, "3x3"), index, 3);
        let table = tilebench_puzzle::DistanceTable::new(&goal).unwrap();
        let farthest = table.index().boards().max_by_key(|board| table.distance(board));
        let [fast, simple] = ["auto", "simple"]
            .map(|engine| prepare(&format!("bfs:order={order}:engine={engine}"), &goal));
        for board in [0, 1, 2, 9, 20].map(|steps| walk(&goal, steps, 1)).into_iter().chain(farthest)
        {
            let answer = solve(&fast, &board);
            assert!(answer.engine == "eight" && answer.counters.memory_bytes < 400 << 10);
            assert!(answer.counters.peak_frontier.unwrap() < 26_000);
            assert_eq!(essence(answer), essence(solve(&simple, &board)), "{order} {board}");
        }
    }
}

/// A watched search takes one node at a time, and is compiled with every variant.
#[test]
fn the_quick_generic_loops_agree_with_watched_ones_at_any_node_limit() {
    let first = goal(&Goal::First, "4x4");
    let narrow = goal(&Goal::Last, "2x4");
    let cases = [
        ("astar", korf(12), &first),
        ("astar:linear-conflict", korf(19), &first),
        ("astar:walking-distance:undo=count", korf(12), &first),
        ("astar:euclidean", walk(&first, 34, 1), &first),
        ("astar:pdb-5-5-5", korf(9), &first),
        ("ucs", walk(&first, 14, 1), &first),
        ("idastar:linear-conflict", korf(12), &first),
        ("idastar:misplaced", walk(&narrow, 90, 1), &narrow),
        ("iddfs", walk(&narrow, 60, 2), &narrow),
        ("idastar:walking-distance:prune=parent", korf(12), &first),
        ("rbfs", korf(12), &first),
        ("bts", korf(12), &first),
    ];
    cases.into_par_iter().for_each(|(name, board, goal)| {
        let prepared = prepare(&format!("{name}:engine=simple"), goal);
        let all = solve(&prepared, &board).counters.generated;
        for nodes in [None, Some(all), Some(all - 1), Some(all / 3), Some(1), Some(all + (1 << 20))]
        {
            let mut control = Control::default();
            control.limits.nodes = nodes;
            let (watched, _) = prepared.watch(&board, &control);
            assert_eq!(
                essence(prepared.solve(&board, &control)),
                essence(watched),
                "{name} {nodes:?}"
            );
        }
    });
}

#[test]
fn a_trace_has_one_event_for_each_counted_node() {
    let goal = goal(&Goal::Last, "3x3");
    let board = walk(&goal, 14, 2);
    for name in
        "bfs ucs iddfs astar greedy:pdb idastar idastar:pdb rbfs bibfs mm:pdb nbs bae".split(' ')
    {
        let prepared = prepare(name, &goal);
        let (traced, seen) = prepared.watch(&board, &Control::default());
        assert_eq!(seen, counts(&traced), "{name}");
        assert_eq!(essence(traced), essence(solve(&prepared, &board)), "{name}");
    }
}
