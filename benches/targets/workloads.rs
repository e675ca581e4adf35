//! The boards that the benchmarks solve.

use tilebench::core::Control;
use tilebench::dataset::{ReadOptions, read_bytes};
use tilebench::puzzle::{Board, DenseIndex, Goal, Size};
use tilebench::solvers::{Answer, Case, CostModel, Prepared, Registry, Solver, TableStore};

pub struct Workload {
    pub goal: Board,
    pub boards: Vec<Board>,
}

impl Workload {
    /// All 181,440 boards of 3x3.
    pub fn eight() -> Self {
        let goal = Goal::Last.board(Size::EIGHT).expect("the goal has every size");
        let boards = DenseIndex::new(&goal).expect("3x3 is small").boards().collect();
        Self { goal, boards }
    }

    /// Those of Korf's 100 that have these numbers.
    pub fn korf(numbers: impl IntoIterator<Item = usize>) -> Self {
        let all = read_bytes(
            include_bytes!("../../data/korf100.csv"),
            "korf100",
            &ReadOptions::default(),
        );
        let all = all.expect("the file is sound").instances;
        let boards = numbers.into_iter().map(|number| all[number - 1].board().clone()).collect();
        Self { goal: Goal::First.board(Size::FIFTEEN).expect("the goal has every size"), boards }
    }

    /// "K8": eight of Korf's boards that A* solves in a few hundred megabytes.
    pub fn k8() -> Self {
        Self::korf([2, 5, 9, 12, 13, 16, 19, 23])
    }

    pub fn prepare(&self, solver: &str, store: &TableStore) -> Aimed {
        self.aim(&Registry::builtin().solver(solver).expect("the solver exists"), store)
    }

    pub fn aim(&self, solver: &Solver, store: &TableStore) -> Aimed {
        let prepared =
            solver.prepare_for(&Case::tiles(&self.goal, &self.goal, CostModel::Unit), store);
        Aimed { prepared: prepared.expect("the solver serves this size"), goal: self.goal.clone() }
    }
}

/// A solver that is ready for a workload's boards.
pub struct Aimed {
    prepared: Prepared,
    goal: Board,
}

impl Aimed {
    pub fn solve(&self, board: &Board, control: &Control<'_>) -> Answer {
        self.prepared.answer(&Case::tiles(board, &self.goal, CostModel::Unit), control)
    }
}

pub fn solve(solver: &Aimed, board: &Board) -> Answer {
    solver.solve(board, &Control::default())
}

pub fn length(answer: &Answer) -> u32 {
    answer.length().expect("the board is solvable")
}
