//! The counts and paths of release 2c39dfa are a promise.
//!
//! `released.csv` holds what that program's `run --node-limit 100000` gave for every solver and
//! option. A line with `#` gives the size, board and goal of the rows below it. A row is the solver,
//! status, length, lower bound, h0, expanded, generated, iterations and moves, of which a long path
//! keeps the first and last 30. Its `pdb-5-5-5` is spelled as the changelog gives it.

use tilebench_core::{Control, Stop};
use tilebench_puzzle::{Board, Goal};
use tilebench_solvers::{Answer, Registry, Verdict};

use crate::Aimed;

fn row(answer: &Answer) -> String {
    let status = match answer.verdict {
        Verdict::Solved => "solved",
        Verdict::Stopped(Stop::NodeLimit) => "node-limit",
        _ => "other",
    };
    let cell = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut moves = answer.solution.clone().map(|path| path.moves).unwrap_or_default();
    if moves.len() > 60 {
        moves.replace_range(30..moves.len() - 30, "..");
    }
    let counters = answer.counters;
    let numbers = [
        answer.length().map(u64::from),
        answer.bound.map(|bound| bound.ceil() as u64),
        answer.h0.map(|h0| h0 as u64),
        Some(counters.expanded),
        Some(counters.generated),
        counters.iterations,
    ];
    format!("{status},{},{moves}", numbers.map(cell).join(","))
}

#[test]
fn every_solver_and_option_gives_the_released_counts_and_paths() {
    let registry = Registry::builtin();
    let mut control = Control::default();
    control.limits.nodes = Some(100_000);
    let (mut checked, mut wrong) = (0, Vec::new());
    for section in include_str!("released.csv").split("# ").skip(1) {
        let mut lines = section.lines();
        let heading: Vec<_> = lines.next().unwrap().split(',').collect();
        let board = Board::parse(heading[1], heading[0].parse().ok()).unwrap();
        let goal = Goal::named(heading[2]).unwrap().board(board.size()).unwrap();
        for (name, expected) in lines.map(|line| line.split_once(',').unwrap()) {
            let solver = registry.solver(name).unwrap();
            assert_eq!(solver.name(), name);
            let found = row(&Aimed::new(&solver, &goal).solve(&board, &control));
            if found != expected {
                wrong.push(format!("{board} {name}\n  {found}\n  {expected}"));
            }
            checked += 1;
        }
    }
    assert!(checked > 900 && wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}
