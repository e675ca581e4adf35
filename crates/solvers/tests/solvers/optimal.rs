//! Path lengths, against the distance table.

use rayon::prelude::*;
use tilebench_core::Stop;
use tilebench_puzzle::DistanceTable;

use super::*;

/// Checks every `stride`th board that is at most `deepest` moves from the goal.
fn check(name: &str, table: &DistanceTable, goal: &Board, stride: usize, deepest: u8) {
    let (solver, prepared) = (Registry::builtin().solver(name).unwrap(), prepare(name, goal));
    let near: Vec<_> =
        (0..).zip(table.distances()).filter(|&(_, &distance)| distance <= deepest).collect();
    near.par_iter().step_by(stride).for_each(|&(index, &distance)| {
        let (board, distance) = (table.index().board(index), u32::from(distance));
        let answer = solve(&prepared, &board);
        assert!(answer.bound.unwrap() <= distance.into(), "{name} on {board:?}");
        let Some(path) = path(&answer) else {
            // Only a beam of one fixed width may die out.
            assert!(["beam", "bead"].contains(&solver.algorithm()), "{name} on {board:?}");
            return assert_eq!(answer.verdict, Verdict::Stopped(Stop::GaveUp));
        };
        let length = path.len() as u32;
        assert_eq!(board.replay(&path).as_ref(), Ok(goal), "{name} on {board:?}");
        assert!(!solver.is_optimal() || length == distance, "{name} on {board:?}");
        assert!(
            solver.weight().is_none_or(|weight| f64::from(length) <= weight * f64::from(distance))
        );
    });
}

/// Every algorithm with every heuristic that goes with it, and a few with each option.
fn every_solver(goal: &Board) -> Vec<String> {
    let registry = Registry::builtin();
    let mut names = Vec::new();
    for algorithm in registry.algorithms().iter().map(|entry| entry.name()) {
        let heuristics = registry.heuristics().iter().map(|entry| entry.name());
        let options = [
            "undo=count",
            "order=rdul",
            "goal-test=generate",
            "ties=fifo",
            "ties=lifo",
            "duplicates=parent",
            "prune=parent",
            "engine=simple",
            "weight=1.5",
            "pdb:weight=2.125",
            "walking-distance:weight=4",
        ];
        names.push(algorithm.to_owned());
        names.extend(heuristics.chain(options).map(|part| format!("{algorithm}:{part}")));
    }
    names.retain(|name| registry.solver(name).is_ok_and(|solver| fits(&solver, goal)));
    assert!(names.len() > 100, "{names:?}");
    names
}

#[test]
fn the_main_solvers_are_optimal_on_all_181440_boards() {
    let goal = goal(&Goal::Last, "3x3");
    let table = DistanceTable::new(&goal).unwrap();
    for name in ["astar:manhattan", "idastar:manhattan", "bibfs", "table"] {
        check(name, &table, &goal, 1, 31);
    }
}

#[test]
fn bfs_is_optimal_at_every_depth() {
    let goal = goal(&Goal::Last, "3x3");
    let (table, bfs) = (DistanceTable::new(&goal).unwrap(), prepare("bfs", &goal));
    for depth in 0..=31 {
        let board = table
            .index()
            .board(table.distances().iter().position(|&at| at == depth).unwrap() as u64);
        let answer = solve(&bfs, &board);
        assert_eq!(answer.length().unwrap(), u32::from(depth));
        assert_eq!(board.replay(&path(&answer).unwrap()).unwrap(), goal);
    }
}

#[test]
fn every_solver_keeps_its_promise_on_every_board_of_the_smallest_puzzles() {
    let tiny = Goal::USUAL.iter().map(|named| goal(named, "2x2"));
    let small =
        Goal::USUAL.iter().zip(["2x3", "3x2", "2x3"]).map(|(named, size)| goal(named, size));
    for goal in tiny.chain(small) {
        let table = DistanceTable::new(&goal).unwrap();
        every_solver(&goal).iter().for_each(|name| check(name, &table, &goal, 1, 21));
    }
}

#[test]
#[ignore = "slow"]
fn every_solver_keeps_its_promise_on_samples_of_larger_puzzles() {
    let any = "5 7 2 0 1 8 4 6 3".parse().unwrap();
    for (goal, stride) in
        [(goal(&Goal::Last, "2x4"), 419), (goal(&Goal::Snail, "3x3"), 8009), (any, 8009)]
    {
        let table = DistanceTable::new(&goal).unwrap();
        for name in every_solver(&goal) {
            let is_weak =
                ["iddfs", "zero", "misplaced", "gaschnig"].iter().any(|part| name.contains(part));
            let (stride, deepest) = if is_weak { (stride / 8, 16) } else { (stride, 28) };
            check(&name, &table, &goal, stride, deepest);
        }
    }
}

#[test]
fn wide_states_give_the_same_lengths_with_every_algorithm() {
    for size in ["4x5", "2x12", "6x6", "16x16"] {
        let goal = goal(&Goal::Snail, size);
        let board = walk(&goal, 12, 5);
        let length = solve(&prepare("bibfs", &goal), &board).length().unwrap();
        for name in "bfs ucs iddfs astar idastar:linear-conflict rbfs:gaschnig mm nbs:euclidean bae"
            .split(' ')
        {
            let answer = solve(&prepare(name, &goal), &board);
            assert_eq!(answer.length().unwrap(), length, "{name} on {size}");
            assert_eq!(board.replay(&path(&answer).unwrap()).unwrap(), goal);
        }
    }
}

#[test]
fn an_unsolvable_board_takes_no_search() {
    let goal = goal(&Goal::Last, "3x3");
    for name in every_solver(&goal) {
        let answer = solve(&prepare(&name, &goal), &"2 1 3 4 5 6 7 8 0".parse().unwrap());
        assert_eq!((counts(&answer), answer.verdict), ((0, 0), Verdict::Unsolvable), "{name}");
    }
}

#[test]
fn row_by_row_solves_shuffled_boards_of_every_shape() {
    for (seed, size) in (0..).zip(["2x16", "16x2", "3x7", "7x3", "6x6", "9x13", "16x16"]) {
        let goal = walk(&goal(&Goal::First, size), 50, seed);
        let board = walk(&goal, 50_000, seed + 1);
        assert_eq!(
            board.replay(&path(&solve(&prepare("rows", &goal), &board)).unwrap()).unwrap(),
            goal
        );
    }
}

#[test]
fn no_combination_of_options_claims_more_than_is_true() {
    let (registry, goal) = (Registry::builtin(), goal(&Goal::Last, "2x3"));
    let table = DistanceTable::new(&goal).unwrap();
    let mut names = Vec::new();
    for entry in registry.algorithms().iter().filter(|entry| entry.domain() != Some("grid")) {
        let algorithm = entry.name();
        let mut own = ["linear-conflict", "pdb"].map(|it| format!("{algorithm}:{it}")).to_vec();
        for option in entry.parameters() {
            let values = match option.key() {
                "batch" => &["1", "3"][..],
                // With `none`, a greedy search need never end.
                "duplicates" => &["all", "parent", "expanded", "path"],
                "ties" | "priority" | "engine" | "undo" => &[][..],
                _ => option.words(),
            };
            let with = |name: &String| -> Vec<_> {
                values.iter().map(|value| format!("{name}:{}={value}", option.key())).collect()
            };
            own = if values.is_empty() { own } else { own.iter().flat_map(with).collect() };
        }
        names.extend(own);
    }
    let solvers: Vec<_> = names.iter().filter_map(|name| registry.solver(name).ok()).collect();
    assert!(solvers.len() > 50);
    solvers.par_iter().for_each(|solver| {
        let prepared = Aimed::new(solver, &goal);
        for (index, &distance) in (0..).zip(table.distances()) {
            let (board, distance) = (table.index().board(index), u32::from(distance));
            let answer = solve(&prepared, &board);
            assert!(answer.bound <= Some(distance.into()), "{solver} on {board:?}");
            let length = answer.length();
            assert!(!solver.is_optimal() || length == Some(distance), "{solver} on {board:?}");
        }
    });
}

#[test]
fn options_that_can_miss_the_shortest_path_do_not_claim_it() {
    let refusal = Registry::builtin().solver("nbs:pdb:nip=yes").unwrap_err().to_string();
    assert!(refusal.contains("`nbs:nip=yes` holds only if the heuristic is consistent"));
    let prepared = prepare("astar:batch=8:goal-test=generate", &goal(&Goal::Last, "3x3"));
    let answer = solve(&prepared, &"2 0 6 3 5 1 4 7 8".parse().unwrap());
    assert!(answer.length().unwrap() > 17 && answer.bound <= Some(17.0));
}
