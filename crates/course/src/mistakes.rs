//! The heuristics that students write by mistake, each as plainly as they would write it.

use tilebench_puzzle::{Board, Cost};
use tilebench_solvers::{HeuristicEntry, Registry};

pub struct Mistake {
    /// Its name in a registry.
    pub name: &'static str,
    /// The heuristic that was meant.
    pub meant: &'static str,
    pub what: &'static str,
    pub cure: &'static str,
    /// Whether it is common enough to be tried against a node count.
    pub common: bool,
    estimate: fn(&Board, &Board) -> Cost,
}

/// A copy of the registry that knows each mistake. They serve tiles, so no other case fits them.
pub fn with_mistakes(registry: &Registry) -> Registry {
    let mut registry = registry.clone();
    for mistake in MISTAKES {
        registry.add_heuristic(HeuristicEntry::from_fn(mistake.name, mistake.estimate));
    }
    registry
}

const SKIP_THE_BLANK: &str =
    "Leave the blank out: one move shifts both a tile and the blank, so it is counted twice.";
const FEWEST_TILES: &str = "In each line, add 2 for each of the fewest tiles that must leave it: \
    in `3 1 2`, one tile stepping aside settles two pairs.";

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "manhattan-with-blank",
        meant: "manhattan",
        what: "Manhattan distance with the blank counted",
        cure: SKIP_THE_BLANK,
        common: true,
        estimate: |board, goal| sum(board, goal, 0, |rows, cols| rows + cols),
    },
    Mistake {
        name: "misplaced-with-blank",
        meant: "misplaced",
        what: "misplaced tiles with the blank counted",
        cure: SKIP_THE_BLANK,
        common: true,
        estimate: |board, goal| sum(board, goal, 0, |rows, cols| (rows + cols).min(1.0)),
    },
    Mistake {
        name: "euclidean-with-blank",
        meant: "euclidean",
        what: "Euclidean distance with the blank counted",
        cure: SKIP_THE_BLANK,
        common: true,
        estimate: |board, goal| sum(board, goal, 0, f64::hypot),
    },
    Mistake {
        name: "pairwise-conflict",
        meant: "linear-conflict",
        what: "linear conflict that adds 2 for each reversed pair",
        cure: FEWEST_TILES,
        common: true,
        estimate: |board, goal| sum(board, goal, 1, |r, c| r + c) + 2 * reversed_pairs(board, goal),
    },
    Mistake {
        name: "pairwise-conflict-with-blank",
        meant: "linear-conflict",
        what: "linear conflict that adds 2 for each reversed pair, and counts the blank",
        cure: SKIP_THE_BLANK,
        common: false,
        estimate: |board, goal| sum(board, goal, 0, |r, c| r + c) + 2 * reversed_pairs(board, goal),
    },
    Mistake {
        name: "squared-euclidean",
        meant: "euclidean",
        what: "Euclidean distance without the square root",
        cure: "Take the root of each tile's term.",
        common: false,
        estimate: |board, goal| sum(board, goal, 1, |rows, cols| rows * rows + cols * cols),
    },
    Mistake {
        name: "manhattan-plus-misplaced",
        meant: "manhattan",
        what: "Manhattan distance plus misplaced tiles",
        cure: "Both count the same moves. Take the greater of two heuristics, not their sum.",
        common: false,
        estimate: |board, goal| sum(board, goal, 1, |r, c| r + c + (r + c).min(1.0)),
    },
    Mistake {
        name: "flat-distance",
        meant: "manhattan",
        what: "the distance between places in a flat list",
        cure: "Turn each place into a row and a column first, and add the two differences.",
        common: false,
        estimate: |board, goal| journeys(board, goal, 1).map(|(a, b)| a.abs_diff(b) as Cost).sum(),
    },
    Mistake {
        name: "flat-difference",
        meant: "manhattan",
        what: "Manhattan distance that splits the difference of two places into rows and columns",
        cure: "Split each place into its row and column before subtracting: the end of one row is \
            not next to the start of the next.",
        common: false,
        estimate: |board, goal| {
            let cols = board.size().cols();
            let gaps = journeys(board, goal, 1).map(|(cell, home)| cell.abs_diff(home));
            gaps.map(|gap| (gap / cols + gap % cols) as Cost).sum()
        },
    },
];

/// The cell and the home of each tile from `first` up. The blank is tile 0.
fn journeys(board: &Board, goal: &Board, first: usize) -> impl Iterator<Item = (usize, usize)> {
    let cells = board.cells_by_tile();
    let homes = goal.cells_by_tile();
    (first..board.size().cells()).map(move |tile| (cells[tile].into(), homes[tile].into()))
}

/// The sum, rounded up, of a `term` of the rows and columns that each tile is from home.
fn sum(board: &Board, goal: &Board, first: usize, term: fn(f64, f64) -> f64) -> Cost {
    let size = board.size();
    let away = |(cell, home)| {
        let at = size.position(cell);
        let to = size.position(home);
        term(at.0.abs_diff(to.0) as f64, at.1.abs_diff(to.1) as f64)
    };
    (journeys(board, goal, first).map(away).sum::<f64>() - 1e-9).ceil() as Cost
}

/// Pairs of tiles that are in their home row or column, in the wrong order.
fn reversed_pairs(board: &Board, goal: &Board) -> Cost {
    let size = board.size();
    let place = |(cell, home)| (size.position(cell), size.position(home));
    let tiles: Vec<_> = journeys(board, goal, 1).map(place).collect();
    let mut pairs = 0;
    for (index, &(a, a_home)) in tiles.iter().enumerate() {
        for &(b, b_home) in &tiles[..index] {
            let in_row = a.0 == a_home.0 && b.0 == b_home.0 && a.0 == b.0;
            let in_column = a.1 == a_home.1 && b.1 == b_home.1 && a.1 == b.1;
            pairs += Cost::from((in_row || in_column) && (a < b) != (a_home < b_home));
        }
    }
    pairs
}
