//! What the user can say about a file, to overrule what the reader would detect.

use tilebench_puzzle::Size;

use crate::GoalSpec;

/// How to read a file. The default detects everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The goal of every board, whatever the file says.
    pub goal: Option<GoalSpec>,
    /// The size of every board.
    pub size: Option<Size>,
    /// How the boards are laid out.
    pub layout: Option<Layout>,
    /// The column that holds the board or its first tile: a heading, or a number from 1.
    pub column: Option<String>,
    /// Whether the file lists each board column by column.
    pub column_major: bool,
}

tilebench_files::named! {
    /// A way to lay boards out in a file.
    Layout {
        /// One board a line.
        Lines = "lines",
        /// One row of a board a line.
        Grids = "grids",
        /// Lines or grids, in which each start is followed by its goal.
        Pairs = "pairs",
        /// For each tile, the blank first, the cell that it stands in.
        Positions = "positions",
        /// A table with commas, semicolons or tabs between its columns.
        Csv = "csv",
        /// JSON or JSON Lines.
        Json = "json",
    }
}
