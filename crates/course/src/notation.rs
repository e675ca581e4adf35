use std::{fmt, str::FromStr};

use tilebench_puzzle::Board;

use crate::Error;

/// How a board is written for a program to read: [`tilebench_program::Notation`], with this
/// crate's errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `1 2 5 3 4 0 6 7 8`
    #[default]
    Spaces,
    /// `1,2,5,3,4,0,6,7,8`
    Commas,
    /// `125340678`, for boards of up to ten cells.
    Digits,
    /// `1 2 5 3 4 x 6 7 8`, as online judges write it.
    Judge,
    /// `[1, 2, 5, 3, 4, 0, 6, 7, 8]`
    List,
    /// `[[1, 2, 5], [3, 4, 0], [6, 7, 8]]`
    Nested,
    /// One row a line.
    Grid,
    /// The side (or the rows and the columns, if they differ), then one row a line.
    SizedGrid,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Spaces,
        Self::Commas,
        Self::Digits,
        Self::Judge,
        Self::List,
        Self::Nested,
        Self::Grid,
        Self::SizedGrid,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.shared().name()
    }

    /// The board, with no line break at its end.
    pub fn write(self, board: &Board) -> Result<String, Error> {
        Ok(self.shared().write(board)?)
    }

    /// Both lists are in the same order.
    fn shared(self) -> tilebench_program::Notation {
        tilebench_program::Notation::ALL[self as usize]
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|notation| notation.name() == name);
        found.copied().ok_or_else(|| Error::Notation(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::Notation;

    #[test]
    fn both_lists_of_notations_are_the_same() {
        let shared = tilebench_program::Notation::ALL;
        assert_eq!(format!("{:?}", Notation::ALL), format!("{shared:?}"));
        assert!((0..).zip(Notation::ALL).all(|(at, &notation)| notation as usize == at));
    }
}
