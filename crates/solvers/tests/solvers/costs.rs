//! Tiles under each cost model, against published least costs and a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use tilebench_core::{Estimate, PathCost};
use tilebench_heuristics::{Distance, Weighted};
use tilebench_puzzle::Prices;
use tilebench_puzzle::{Packed64, State};

use super::*;

/// In the order of the reference file's columns.
const MODELS: [CostModel; 4] =
    [CostModel::Heavy, CostModel::Inverse, CostModel::Sqrt, CostModel::Reverse];

fn answer(name: &str, case: &Case, nodes: u64) -> Answer {
    let mut control = Control::default();
    control.limits.nodes = Some(nodes);
    let solver = Registry::builtin().solver(name).unwrap();
    solver.prepare_for(case, &STORE).unwrap().answer(case, &control)
}

#[test]
fn every_optimal_solver_gives_the_reference_costs_where_it_finishes() {
    let names = "ucs astar:misplaced astar:euclidean astar astar:linear-conflict astar:batch=16 \
        idastar:linear-conflict rbfs:linear-conflict mm mm:epsilon=yes:cutoff=yes nbs \
        nbs:ready=all:nip=yes:epsilon=yes:cutoff=yes bae:linear-conflict bae:cutoff=yes:parity=yes";
    for (turn, name) in names.split(' ').enumerate() {
        let mut finished = 0;
        // The quick ones take every board, and the others share them out.
        let stride = if name == "bae:linear-conflict" || name == "astar" { 1 } else { 6 };
        for row in rows("reference/costs.csv").iter().skip(turn % stride).step_by(stride) {
            let board: Board = row[0].parse().unwrap();
            let goal = Goal::named(&row[1]).unwrap().board(board.size()).unwrap();
            for (model, least) in MODELS.iter().zip(&row[2..]).filter(|(_, cell)| !cell.is_empty())
            {
                let answer = answer(name, &Case::tiles(&board, &goal, *model), 400_000);
                let (least, bound) = (least.parse::<f64>().unwrap(), answer.bound.unwrap());
                assert!(bound < least + 1e-6, "{name}, {model}, {board}: {answer:?}");
                if answer.verdict == Verdict::Solved {
                    assert_eq!(answer.solution.unwrap().cost, bound);
                    assert!(bound > least - 1e-6, "{name}, {model}, {board}");
                    finished += 1;
                }
            }
        }
        assert!(finished >= 5, "{name} finished {finished}");
    }
}

/// The least cost of every board, in ticks.
fn dijkstra(goal: &Board, prices: &Prices) -> HashMap<Packed64, u64> {
    let (mut least, mut open) =
        (HashMap::new(), BinaryHeap::from([Reverse((0, Packed64::pack(goal).0))]));
    while let Some(Reverse((cost, state))) = open.pop() {
        if *least.entry(Packed64(state)).or_insert(u64::MAX) == u64::MAX {
            least.insert(Packed64(state), cost);
            for step in Move::ALL {
                let mut board = Packed64(state).unpack(goal.size());
                let tile = board.apply(step).map(|tile| prices.of(tile).ticks());
                open.extend(tile.map(|price| Reverse((cost + price, Packed64::pack(&board).0))));
            }
        }
    }
    least
}

#[test]
fn weighted_heuristics_are_consistent_and_never_overestimate_on_a_whole_space() {
    use tilebench_core::Domain;
    let goal = goal(&Goal::Snail, "2x4");
    let problem = tilebench_puzzle::Problem::new(&goal, Default::default(), Default::default());
    for model in MODELS {
        let prices = Prices::new(model, goal.size());
        let (least, tiles) =
            (dijkstra(&goal, &prices), tilebench_puzzle::Tiles::priced(&problem, &prices));
        assert_eq!(least.len(), 20_160);
        let mut sums = Vec::new();
        for distance in [
            Distance::Misplaced,
            Distance::Euclidean,
            Distance::Manhattan,
            Distance::LinearConflict,
        ] {
            let (heuristic, mut sum) = (Weighted::new(distance, &goal, &prices), 0);
            for (state, &least) in &least {
                let h = heuristic.evaluate(state);
                assert!(h.ticks() <= least, "{distance:?}, {model}");
                for shift in tiles.actions(state, None) {
                    let (next, cost) = tiles.apply(state, shift);
                    let updated = heuristic.update(&h, state, shift, &next);
                    assert!(
                        updated == heuristic.evaluate(&next) && h <= updated + cost,
                        "{distance:?}, {model}"
                    );
                }
                sum += h.ticks();
            }
            sums.push(sum);
        }
        assert!(sums.is_sorted_by(|weaker, stronger| weaker < stronger));
    }
}

#[test]
fn a_search_that_is_shortest_only_in_moves_claims_no_least_cost() {
    let board: Board = "3 0 5 8 2 6 1 7 4".parse().unwrap();
    let case = Case::tiles(&board, &goal(&Goal::Last, "3x3"), CostModel::Inverse);
    for name in ["bfs", "bibfs", "table", "rows", "astar:goal-test=generate"] {
        let answer = answer(name, &case, u64::MAX);
        assert!(!Registry::builtin().solver(name).unwrap().is_optimal_for(&case), "{name}");
        assert_eq!(answer.verdict, Verdict::Solved);
        assert!(
            answer.bound.is_none_or(|bound| name.starts_with("astar") && bound < 6.578_572),
            "{name}"
        );
    }
}

#[test]
fn a_heuristic_that_counts_moves_is_refused_by_name_with_those_that_follow_costs() {
    let goal = goal(&Goal::Last, "3x3");
    for name in ["pdb", "walking-distance", "gaschnig"] {
        let solver = Registry::builtin().solver(&format!("astar:{name}")).unwrap();
        let error =
            solver.for_case(&Case::tiles(&goal, &goal, CostModel::Heavy)).unwrap_err().to_string();
        assert!(
            error.contains(&format!("`{name}` counts moves")) && error.contains("linear-conflict"),
            "{error}"
        );
    }
}
