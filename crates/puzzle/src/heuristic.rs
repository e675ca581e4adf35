use crate::{Cost, State, Tile};

/// One tile's step from a cell to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slide {
    /// The tile that moved.
    pub tile: Tile,
    /// The cell that it left, which now holds the blank.
    pub from: u8,
    /// The cell that it entered.
    pub to: u8,
}

impl Slide {
    /// How many [`place`](Self::place)s there are.
    pub const PLACES: usize = 1 << 12;

    /// A number of its own for each slide on a board of up to 16 cells, for a table of them.
    #[inline(always)]
    pub fn place(self) -> usize {
        let cells = usize::from(u16::from_le_bytes([self.from, self.to]));
        (cells | usize::from(self.tile) << 4) % Self::PLACES
    }
}

/// An estimate of the moves from a state to the one board that this value was made for.
///
/// A heuristic is *admissible* if it never overestimates, and *consistent* if one move changes it
/// by at most 1. Each algorithm says which it needs.
pub trait Heuristic: Send + Sync {
    /// What is remembered of a state so that its successors are cheap to estimate. Often it is
    /// just the [`Cost`].
    type Memo: Copy + Send + Sync;

    /// The most cells that it serves. No search is compiled for wider states than that needs.
    const MAX_CELLS: usize = 256;

    /// Looks at the whole state.
    fn evaluate<S: State>(&self, state: &S) -> Self::Memo;

    /// The same as `evaluate(after)`, given the memo from `before` the slide.
    #[inline]
    fn update<S: State>(&self, before: &Self::Memo, slide: Slide, after: &S) -> Self::Memo {
        let _ = (before, slide);
        self.evaluate(after)
    }

    /// The same as `evaluate(state)`, given the estimate that came of it. Best-first searches keep
    /// only that while a node waits.
    #[inline]
    fn recall<S: State>(&self, state: &S, cost: Cost) -> Self::Memo {
        let _ = cost;
        self.evaluate(state)
    }

    /// The estimate.
    fn cost(&self, memo: &Self::Memo) -> Cost;

    /// For an admissible heuristic that every slide changes by exactly 1, whatever the other tiles
    /// do: whether this slide raises it. Manhattan distance is one. Answering lets a search update
    /// h by a table look-up, which is much faster.
    fn rises(&self, slide: Slide) -> Option<bool> {
        let _ = slide;
        None
    }
}
