//! `zpdb` and `prune=sequences` by name.

use super::*;

const THIRDS: &str = "partition=1-2-3-4/5-6-7-8/9-10-11";

#[test]
fn pruning_sequences_gives_the_same_search_on_every_engine_with_any_heuristic() {
    let goal = goal(&Goal::Last, "3x4");
    let board = walk(&goal, 44, 5);
    for heuristic in
        ["manhattan", "gaschnig:weight=4", &format!("pdb:{THIRDS}"), &format!("zpdb:{THIRDS}")]
    {
        let [auto, simple, parent] = ["sequences", "sequences:engine=simple", "parent"]
            .map(|prune| prepare(&format!("idastar:{heuristic}:prune={prune}"), &goal));
        let mut control = Control::default();
        control.limits.nodes = Some(200_000);
        let expected = simple.solve(&board, &control);
        let (traced, seen) = auto.watch(&board, &control);
        assert_eq!(seen, counts(&expected), "{heuristic}");
        let alone = auto.solve(&board, &control);
        control.parallel = true;
        for answer in [traced, alone, auto.solve(&board, &control)] {
            assert_eq!(
                (counts(&answer), &answer.solution),
                (counts(&expected), &expected.solution)
            );
        }
        if heuristic.contains("pdb") {
            let unpruned = solve(&parent, &board);
            assert_eq!(expected.solution, unpruned.solution);
            assert!(counts(&expected) < counts(&unpruned), "{heuristic}");
        }
    }
}

#[test]
fn bae_finds_shortest_paths_with_zero_aware_tables() {
    let goal = goal(&Goal::Last, "3x4");
    let [bae, plain] = [&format!("bae:zpdb:{THIRDS}"), "idastar"].map(|name| prepare(name, &goal));
    for board in (0..40).map(|seed| walk(&goal, 30 + seed as usize, seed)) {
        assert_eq!(solve(&bae, &board).length().unwrap(), solve(&plain, &board).length().unwrap());
    }
}

#[test]
fn what_cannot_go_with_them_is_refused_by_name() {
    let (registry, goal) = (Registry::builtin(), goal(&Goal::Last, "3x3"));
    let refusal = |name: &str, cost| {
        let fitted = registry
            .solver(name)
            .and_then(|solver| solver.for_case(&Case::tiles(&goal, &goal, cost)));
        fitted.err().unwrap().to_string()
    };
    assert!(refusal("idastar:prune=sequences", CostModel::Heavy).contains("needs unit costs"));
    assert!(refusal("iddfs:prune=sequences", CostModel::Sqrt).contains("needs unit costs"));
    assert!(refusal("idastar:prune=sequences:undo=count", CostModel::Unit).contains("move back"));
    assert!(refusal("idastar:zpdb", CostModel::Heavy).contains("counts moves"));
    assert!(
        refusal("idastar:zpdb:partitions=2:partition=1-2", CostModel::Unit).contains("give one")
    );
}
