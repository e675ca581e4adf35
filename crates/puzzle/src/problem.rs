use tilebench_core::Undo;

use crate::shift::ShiftTable;
use crate::{Board, Move, MoveOrder, Shift, Size};

/// A goal and the legal moves, worked out once for any number of searches.
#[derive(Clone, Debug)]
pub struct Problem {
    goal: Board,
    undo: Undo,
    pub(crate) shifts: Box<ShiftTable>,
}

impl Problem {
    /// The problem of reaching `goal`, with successors made in this order.
    pub fn new(goal: &Board, order: MoveOrder, undo: Undo) -> Self {
        Self { goal: goal.clone(), undo, shifts: ShiftTable::new(goal.size(), order) }
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// Whether a search generates and counts the move that undoes the last one.
    pub fn undo(&self) -> Undo {
        self.undo
    }

    /// The moves of a blank in this cell, in order, less the one that undoes its `arrival`.
    pub fn shifts(&self, blank: u8, arrival: Option<Move>) -> impl Iterator<Item = Shift> {
        let back = arrival.map(Move::opposite);
        self.shifts.after(blank, blank).filter(move |shift| Some(shift.direction()) != back)
    }
}
