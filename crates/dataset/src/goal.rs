//! A goal whose size may still be open.

use std::fmt;

use tilebench_puzzle::{Board, Goal, Size};

use tilebench_files::words::listed;
use tilebench_files::words::printable;

/// A goal as a user writes it: a name, or a board in any notation.
///
/// `1 2 3 4 5 0` does not say whether it is 2x3 or 3x2, so the goal becomes a [`Board`] only once
/// the size is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalSpec {
    pub(crate) goal: Goal,
    /// False for tiles that would fill other shapes as well.
    pub(crate) shaped: bool,
}

impl GoalSpec {
    /// The goal for boards of this size.
    pub fn board(&self, size: Size) -> Result<Board, tilebench_puzzle::Error> {
        match &self.goal {
            Goal::Board(board) if !self.shaped => {
                Board::new(size, board.tiles()).or_else(|_| self.goal.board(size))
            }
            goal => goal.board(size),
        }
    }

    /// The size that the goal itself shows, if it does.
    pub fn size(&self) -> Option<Size> {
        self.shown().map(Board::size)
    }

    /// The goal, if it was written out in a shape that is beyond doubt.
    pub(crate) fn shown(&self) -> Option<&Board> {
        match &self.goal {
            Goal::Board(board) if self.shaped => Some(board),
            _ => None,
        }
    }

    pub(crate) fn unknown(text: &str) -> String {
        let text = printable(text);
        let names = listed(Goal::USUAL, "or");
        format!("`{text:.40}` is not a goal: write {names}, or a board such as 1 2 3 8 0 4 7 6 5")
    }
}

impl Default for GoalSpec {
    fn default() -> Self {
        Goal::default().into()
    }
}

impl From<Goal> for GoalSpec {
    fn from(goal: Goal) -> Self {
        Self { goal, shaped: true }
    }
}

impl fmt::Display for GoalSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.goal.fmt(f)
    }
}
