//! Solver names, and the registry.

use tilebench_solvers::HeuristicEntry;

use super::*;

#[test]
fn each_solver_has_one_canonical_name() {
    for (typed, canonical) in [
        ("astar", "astar:manhattan"),
        (" BFS:order=udlr ", "bfs"),
        (
            "idastar:manhattan:order=ULRD:prune=parent:weight=1.0",
            "idastar:manhattan:prune=parent:order=ulrd",
        ),
        ("astar:weight=1.50", "astar:manhattan:weight=1.5"),
        ("mm:pdb:partition=8.7.6.5/4+1+2+3", "mm:pdb:partition=1-2-3-4/5-6-7-8"),
    ] {
        assert_eq!(Registry::builtin().solver(typed).unwrap().name(), canonical);
        assert_eq!(Registry::builtin().solver(canonical).unwrap().name(), canonical);
    }
}

#[test]
fn a_wrong_name_is_refused_with_the_reason() {
    for (typed, reason) in [
        ("astra", "did you mean `astar`?"),
        ("IDA*", "unknown algorithm `IDA*`; did you mean `idastar`?"),
        ("astar:manhatan", "did you mean `manhattan`?"),
        ("manhattan", "as in `astar:manhattan`"),
        ("", "choose from bfs, dfs"),
        ("bfs:manhattan", "`bfs` takes no heuristic"),
        ("bae:pdb", "only if the heuristic is consistent"),
        ("astar:wieght=2", "did you mean `weight`?"),
        ("astar:prune=path", "does not apply"),
        ("astar:weight=0.5", "from 1 to 1000"),
        ("astar:weight=nan", "from 1 to 1000"),
        ("astar:weight=2:weight=3", "given twice"),
        ("astar:order=uull", "not a move order"),
        ("astar:ties=fifi", "did you mean `fifo`?"),
        ("astar:pdb:partition=1-2/2-3", "tile 2 appears twice"),
    ] {
        let message = Registry::builtin().solver(typed).unwrap_err().to_string();
        assert!(message.contains(reason), "{typed}: {message}");
    }
}

#[test]
fn a_solver_says_which_sizes_it_cannot_serve() {
    for (name, size, reason) in [
        ("table", "4x4", "the limit is 12 cells"),
        ("idastar:pdb-7-8", "3x3", "only 4x4"),
        ("idastar:pdb", "6x6", "up to 25 cells"),
        ("astar:walking-distance", "5x5", "up to 16 cells"),
        ("astar:pdb:partition=1-2-3/4-5-6", "3x3", "tile 7 is in no group"),
        ("astar:pdb:partition=1-2-3/4-5-6", "2x3", "has no tile 6"),
    ] {
        let solver = Registry::builtin().solver(name).unwrap();
        let goal = goal(&Goal::Last, size);
        let message = solver.for_case(&unit_case(&goal, &goal)).unwrap_err().to_string();
        assert!(message.contains(reason), "{name}: {message}");
    }
}

#[test]
fn the_defaults_serve_every_size() {
    let registry = Registry::builtin();
    for size in (2..=16).flat_map(|rows| (2..=16).map(move |cols| format!("{rows}x{cols}"))) {
        let goal = goal(&Goal::Last, &size);
        let case = unit_case(&goal, &goal);
        assert_ne!(registry.best_for(&case).name(), "ucs", "{size}");
        assert_eq!(registry.defaults_for(&case).len(), case.advice().compared.split(',').count());
        for solver in registry.defaults_for(&case).iter().chain([&registry.best_for(&case)]) {
            assert!(solver.is_optimal_for(&case), "{solver} on {size}");
        }
    }
}

#[test]
fn a_heuristic_that_may_overestimate_proves_nothing() {
    let mut registry = Registry::builtin();
    registry.add_heuristic(HeuristicEntry::from_fn("wild", |board, goal| {
        if board == goal { 0 } else { u32::MAX }
    }));
    let goal = goal(&Goal::Last, "2x3");
    for name in ["astar:wild", "idastar:wild", "rbfs:wild", "greedy:wild"] {
        let solver = registry.solver(name).unwrap();
        let answer = solve(&Aimed::new(&solver, &goal), &walk(&goal, 9, 1));
        assert!(!solver.is_optimal() && answer.solution.is_some());
        assert_eq!(answer.bound, None);
    }
    assert!(registry.solver("mm:wild").is_err());
}
