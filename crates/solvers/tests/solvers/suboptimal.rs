//! The bounded, anytime and budgeted searches on tiles, against least costs from uniform-cost search.

use std::time::{Duration, Instant};

use tilebench_core::{Control, Stop};
use tilebench_puzzle::CostModel;
use tilebench_puzzle::{Board, Goal};
use tilebench_solvers::{Answer, Case, Registry, Verdict};

use crate::{STORE, goal, korf, walk};

fn answer(name: &str, case: &Case, control: &Control<'_>) -> Answer {
    Registry::builtin()
        .solver(name)
        .unwrap()
        .prepare_for(case, &STORE)
        .unwrap()
        .answer(case, control)
}

fn cost(answer: &Answer) -> f64 {
    answer.solution.as_ref().unwrap_or_else(|| panic!("{:?}", answer.verdict)).cost
}

fn on_nodes(nodes: u64) -> Control<'static> {
    let mut control = Control::default();
    control.limits.nodes = Some(nodes);
    control
}

/// Shuffled boards under every cost model, each with its least cost.
fn cases() -> impl Iterator<Item = (Case, f64)> {
    let boards = ["2x3", "2x4", "4x2", "2x4", "3x3"].into_iter().zip(0..).map(|(size, seed)| {
        let goal = goal(if seed % 2 == 0 { &Goal::First } else { &Goal::Last }, size);
        (walk(&goal, 100, seed), goal)
    });
    let cases = boards.flat_map(|(board, goal)| {
        CostModel::ALL.iter().map(move |&model| Case::tiles(&board, &goal, model))
    });
    cases.map(|case| (case.clone(), cost(&answer("ucs", &case, &Control::default()))))
}

#[test]
fn each_keeps_its_promise_under_every_cost_model() {
    let curves = ["xdp", "xup", "pwxd", "pwxu"].map(|curve| format!("astar:priority={curve}"));
    let mut bounded = ["focal", "ees", "dps", "astar:reopen=no"].map(String::from).to_vec();
    bounded.extend(curves.into_iter().flat_map(|name| [format!("{name}:reopen=no"), name]));
    let weighted = bounded.iter().flat_map(|name| {
        [1.0, 1.25, 3.0].map(|weight| (format!("{name}:weight={weight}"), weight))
    });
    let optimal = ["ara", "rectangle", "rectangle:aspect=9", "widening", "bts", "best-effort"];
    let all: Vec<_> = weighted.chain(optimal.map(|name| (name.to_owned(), 1.0))).collect();
    for (case, least) in cases() {
        for (name, weight) in &all {
            let answer = answer(name, &case, &Control::default());
            let place = format!("{name} on {} with {:?}", case.start(), case.cost_model());
            assert_eq!(answer.verdict, Verdict::Solved, "{place}");
            assert!(cost(&answer) <= weight * least + 1e-9, "{place}");
            assert!(answer.bound.unwrap() <= least + 1e-9, "{place}");
        }
    }
}

#[test]
fn bts_is_idastar_with_unit_costs_and_far_ahead_of_it_with_inverse_costs() {
    let work = |name: &str, board: &Board, model| {
        let goal = Goal::First.board(board.size()).unwrap();
        answer(name, &Case::tiles(board, &goal, model), &Control::default()).counters.generated
    };
    let unit = ["bts", "idastar:engine=simple"].map(|name| work(name, &korf(12), CostModel::Unit));
    assert_eq!(unit[0], unit[1]);
    let board = "8 0 6 5 4 7 2 3 1".parse().unwrap();
    let [bts, idastar] = ["bts", "idastar"].map(|name| work(name, &board, CostModel::Inverse));
    assert!(10 * bts < idastar, "{bts} against {idastar}");
}

#[test]
fn best_effort_beats_rows_on_every_shape_and_goal() {
    let shapes = ["2x16", "16x3", "3x8", "5x6", "7x7", "9x12"];
    let goals = [Goal::First, Goal::Last].into_iter().cycle();
    for (size, kind) in shapes.into_iter().zip(goals) {
        // The second goal has its blank somewhere inside.
        let plain = goal(&kind, size);
        for (goal, model) in [(walk(&plain, 51, 3), CostModel::Heavy), (plain, CostModel::Unit)] {
            let case = Case::tiles(&walk(&goal, 100_000, 1), &goal, model);
            let best =
                answer(Registry::builtin().best_effort(&case).name(), &case, &on_nodes(400_000));
            let rows = cost(&answer("rows", &case, &Control::default()));
            assert_eq!(best.verdict, Verdict::Stopped(Stop::NodeLimit), "{size}");
            assert_eq!(best.counters.generated, 400_000, "{size}");
            assert!(cost(&best) < 0.8 * rows, "{size} {model}: {} against {rows}", cost(&best));
            assert!(best.h0 <= best.bound && best.bound < Some(cost(&best)), "{size}");
        }
    }
}

#[test]
fn best_effort_has_a_path_for_the_largest_board_however_little_time_there_is() {
    let goal = goal(&Goal::Last, "16x16");
    let case = Case::tiles(&walk(&goal, 100_000, 1), &goal, CostModel::Unit);
    let (mut control, began) = (Control::default(), Instant::now());
    control.limits.time = Some(Duration::from_micros(1));
    let answer = answer("best-effort", &case, &control);
    assert_eq!(answer.verdict, Verdict::Stopped(Stop::TimeLimit));
    assert!(answer.bound.unwrap() > 1000.0 && answer.bound < Some(cost(&answer)));
    assert!(began.elapsed() < Duration::from_secs(20));
}

#[test]
fn best_effort_proves_no_bound_over_the_least_cost_at_any_node_limit() {
    let one_move = ("1 2 3 4 5 6 7 0 8".parse().unwrap(), goal(&Goal::Last, "3x3"));
    let one_move = (Case::tiles(&one_move.0, &one_move.1, CostModel::Inverse), 0.125);
    for (case, least) in cases().chain([one_move]) {
        for nodes in [0, 1, 2, 3, 5, 30, 300] {
            let answer = answer("best-effort:linear-conflict", &case, &on_nodes(nodes));
            assert!(answer.bound.unwrap() <= least + 1e-9, "{case:?}, {nodes}: {answer:?}");
        }
    }
}
