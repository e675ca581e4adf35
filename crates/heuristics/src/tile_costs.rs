//! Heuristics that add up a cost for each tile, from where it is and where it belongs.

use tilebench_puzzle::{Board, Move, State};
use tilebench_puzzle::{Cost, Heuristic, Slide};

/// Costs are in units of 2^-18 moves, which leaves room for the sum over 16x16.
const FRACTION_BITS: u32 = 18;
const ONE_MOVE: u32 = 1 << FRACTION_BITS;

/// A memo is the sum plus this, so that dropping its fraction rounds the sum up.
const ROUND_UP: u32 = ONE_MOVE - 1;

/// Always 0. With it, A* is uniform-cost search and IDA* is iterative deepening.
pub fn zero(goal: &Board) -> TileCosts {
    TileCosts::new(goal, |_, _| 0)
}

/// The number of tiles that are not at home.
pub fn misplaced(goal: &Board) -> TileCosts {
    TileCosts::new(goal, |rows, cols| (rows + cols).min(1) * ONE_MOVE)
}

/// The sum of the tiles' distances from home, along rows and columns.
pub fn manhattan(goal: &Board) -> TileCosts {
    TileCosts { is_sloped: true, ..TileCosts::new(goal, |rows, cols| (rows + cols) * ONE_MOVE) }
}

/// The sum of the tiles' straight-line distances from home, rounded up, since lengths are whole.
pub fn euclidean(goal: &Board) -> TileCosts {
    let squared = |rows: u32, cols: u32| u64::from(rows * rows + cols * cols);
    TileCosts::new(goal, |rows, cols| (squared(rows, cols) << (2 * FRACTION_BITS)).isqrt() as u32)
}

/// A sum of one table entry for each tile. A slide changes one term.
#[derive(Clone, Debug)]
pub struct TileCosts {
    cells: usize,
    /// By `cell * cells + tile`.
    costs: Vec<u32>,
    /// For a board of up to 16 cells: what each slide adds to the sum, by [`Slide::place`].
    changes: [i32; Slide::PLACES],
    has_fractions: bool,
    is_sloped: bool,
}

impl TileCosts {
    /// `cost` takes how many rows and columns a tile is from home.
    fn new(goal: &Board, cost: impl Fn(u32, u32) -> u32) -> Self {
        let size = goal.size();
        let cells = goal.size().cells();
        let mut costs = vec![0; cells * cells];
        for (home, &tile) in goal.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let home = size.position(home);
            for cell in 0..cells {
                let (row, col) = size.position(cell);
                costs[cell * cells + usize::from(tile)] =
                    cost(row.abs_diff(home.0) as u32, col.abs_diff(home.1) as u32);
            }
        }
        let has_fractions = costs.iter().any(|cost| cost % ONE_MOVE != 0);
        let mut changes = [0; _];
        for (from, step) in
            (0..cells).filter(|_| cells <= 16).flat_map(|cell| Move::ALL.map(|step| (cell, step)))
        {
            let Some(to) = size.neighbour(from, step) else { continue };
            for tile in 1..cells {
                let slide = Slide { tile: tile as u8, from: from as u8, to: to as u8 };
                changes[slide.place()] =
                    costs[to * cells + tile].wrapping_sub(costs[from * cells + tile]) as i32;
            }
        }
        Self { cells, costs, changes, has_fractions, is_sloped: false }
    }

    #[inline(always)]
    fn of(&self, tile: u8, cell: usize) -> u32 {
        self.costs[cell * self.cells + usize::from(tile)]
    }
}

impl Heuristic for TileCosts {
    type Memo = u32;

    #[inline]
    fn evaluate<S: State>(&self, state: &S) -> u32 {
        ROUND_UP + (0..self.cells).map(|cell| self.of(state.tile(cell), cell)).sum::<u32>()
    }

    #[inline(always)]
    fn update<S: State>(&self, before: &u32, slide: Slide, _: &S) -> u32 {
        if S::MAX_CELLS <= 16 {
            return before.wrapping_add_signed(self.changes[slide.place()]);
        }
        let Slide { tile, from, to } = slide;
        before - self.of(tile, from.into()) + self.of(tile, to.into())
    }

    #[inline(always)]
    fn recall<S: State>(&self, state: &S, cost: Cost) -> u32 {
        if self.has_fractions { self.evaluate(state) } else { cost * ONE_MOVE + ROUND_UP }
    }

    #[inline(always)]
    fn cost(&self, sum: &u32) -> Cost {
        sum >> FRACTION_BITS
    }

    fn rises(&self, Slide { tile, from, to }: Slide) -> Option<bool> {
        self.is_sloped.then(|| self.of(tile, to.into()) > self.of(tile, from.into()))
    }
}
