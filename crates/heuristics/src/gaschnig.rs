use tilebench_puzzle::{Board, State};
use tilebench_puzzle::{Cost, Heuristic, Slide};

/// The moves needed if any tile could jump into the blank (Gaschnig 1979).
///
/// Following each tile to its home splits the cells into cycles. Every misplaced tile must jump
/// once, and a cycle without the blank needs one more jump to let the blank in.
#[derive(Clone, Debug)]
pub struct Gaschnig {
    cells: usize,
    homes: [u8; 256],
}

impl Gaschnig {
    /// The heuristic for `goal`.
    pub fn new(goal: &Board) -> Self {
        Self { cells: goal.size().cells(), homes: goal.cells_by_tile() }
    }

    /// The home of the tile in `cell`.
    #[inline(always)]
    fn next(&self, state: &impl State, cell: usize) -> usize {
        self.homes[usize::from(state.tile(cell))].into()
    }
}

impl Heuristic for Gaschnig {
    type Memo = Cost;

    fn evaluate<S: State>(&self, state: &S) -> Cost {
        let (mut seen, mut jumps) = ([false; 256], 0);
        for first in 0..self.cells {
            let mut cell = first;
            let mut length = 0;
            let mut has_blank = false;
            while !std::mem::replace(&mut seen[cell], true) {
                has_blank |= state.tile(cell) == 0;
                length += 1;
                cell = self.next(state, cell);
            }
            if length > 1 {
                jumps += if has_blank { length - 1 } else { length + 1 };
            }
        }
        jumps
    }

    /// A slide either splits the blank's cycle or joins the tile's cycle to it. That is progress if
    /// it takes the tile home, or lets the blank into a cycle of misplaced tiles.
    #[inline]
    fn update<S: State>(&self, before: &Cost, slide: Slide, after: &S) -> Cost {
        let home = self.homes[usize::from(slide.tile)];
        let mut cell = usize::from(home);
        while cell != slide.to.into() && cell != slide.from.into() {
            cell = self.next(after, cell);
        }
        let joined = cell == slide.from.into();
        if home == slide.to || (joined && home != slide.from) { before - 1 } else { before + 1 }
    }

    #[inline(always)]
    fn recall<S: State>(&self, _: &S, cost: Cost) -> Cost {
        cost
    }

    #[inline(always)]
    fn cost(&self, jumps: &Cost) -> Cost {
        *jumps
    }
}
