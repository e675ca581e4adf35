//! Tile heuristics behind dynamic calls, for the pairs that are too rare to compile.

use std::sync::Arc;

use tilebench_core::{Estimate, Fixed, PathCost};
use tilebench_heuristics::Weighted;
use tilebench_puzzle::{Board, Bytes, Packed64, Size, State, Tile};
use tilebench_puzzle::{Cost, CostedTiles, Heuristic, Shift, Slide, Tiles};

/// A heuristic for states packed as `S`, with the cost as its only memo.
trait Estimates<S>: Send + Sync {
    fn of(&self, state: &S) -> Cost;
    fn after(&self, cost: Cost, before: &S, slide: Slide, after: &S) -> Cost;
}

impl<S: State, H: Heuristic> Estimates<S> for H {
    fn of(&self, state: &S) -> Cost {
        self.cost(&self.evaluate(state))
    }

    fn after(&self, cost: Cost, before: &S, slide: Slide, after: &S) -> Cost {
        // A larger memo cannot come back from the cost without a look at the whole state.
        match size_of::<H::Memo>() <= size_of::<Cost>() {
            true => self.cost(&self.update(&self.recall(before, cost), slide, after)),
            false => self.of(after),
        }
    }
}

trait AnyWidth: Estimates<Packed64> + Estimates<Bytes> {}

impl<H: Heuristic> AnyWidth for H {}

/// Any heuristic, aimed at one goal, as a function of a board.
#[derive(Clone)]
pub(crate) struct Estimator {
    size: Size,
    inner: Arc<dyn AnyWidth>,
}

impl Estimator {
    pub(crate) fn new<H: Heuristic + 'static>(size: Size, heuristic: Arc<H>) -> Self {
        Self { size, inner: heuristic }
    }

    /// The estimate for a board of the goal's size.
    pub fn estimate(&self, board: &Board) -> Cost {
        self.inner.of(&Bytes::pack(board))
    }
}

impl Heuristic for Estimator {
    type Memo = Cost;

    fn evaluate<S: State>(&self, state: &S) -> Cost {
        self.estimate(&state.unpack(self.size))
    }

    fn recall<S: State>(&self, _: &S, cost: Cost) -> Cost {
        cost
    }

    fn cost(&self, estimate: &Cost) -> Cost {
        *estimate
    }
}

macro_rules! estimate_of {
    ($state:ty) => {
        impl Estimate<Tiles<'_, $state>> for Estimator {
            type Memo = Cost;

            fn evaluate(&self, state: &$state) -> Cost {
                self.inner.of(state)
            }

            #[inline(always)]
            fn cost(&self, estimate: &Cost) -> Cost {
                *estimate
            }

            #[inline(always)]
            fn update(&self, cost: &Cost, before: &$state, shift: Shift, after: &$state) -> Cost {
                self.inner.after(*cost, before, shift.slide(before), after)
            }

            #[inline(always)]
            fn recall(&self, _: &$state, cost: Cost) -> Cost {
                cost
            }
        }
    };
}
estimate_of!(Packed64);
estimate_of!(Bytes);

pub(crate) type PlainFunction = dyn Fn(&Board, &Board) -> Cost + Send + Sync;

/// A plain function of a board and a goal.
pub(crate) struct Plain(pub Arc<PlainFunction>, pub Board);

impl Heuristic for Plain {
    type Memo = Cost;

    fn evaluate<S: State>(&self, state: &S) -> Cost {
        (self.0)(&state.unpack(self.1.size()), &self.1)
    }

    fn recall<S: State>(&self, _: &S, cost: Cost) -> Cost {
        cost
    }

    fn cost(&self, estimate: &Cost) -> Cost {
        *estimate
    }
}

/// From the tiles of some boards, one after another, and a goal to an estimate for each.
pub(crate) type BatchFunction = dyn Fn(&[u8], &Board) -> Vec<f64> + Send + Sync;

/// The one estimate of tiles whose costs or estimates have fractions.
pub(crate) enum Priced {
    Weighted(Weighted),
    Batched(Arc<BatchFunction>, Board),
}

impl Priced {
    /// Its values as they were given.
    pub fn numbers(&self, boards: &[&Board]) -> Vec<f64> {
        match self {
            Self::Weighted(weighted) => {
                boards.iter().map(|board| weighted.evaluate(&Bytes::pack(board)).to_f64()).collect()
            }
            Self::Batched(function, goal) => function(
                &boards.iter().flat_map(|board| board.tiles()).copied().collect::<Vec<_>>(),
                goal,
            ),
        }
    }
}

/// A state that can write all its cells at once, a byte each.
pub(crate) trait Spread: State {
    fn spread(&self, tiles: &mut [Tile]) {
        (0..Self::MAX_CELLS).for_each(|cell| tiles[cell] = self.tile(cell));
    }
}

impl Spread for Bytes {}

impl Spread for Packed64 {
    #[inline(always)]
    fn spread(&self, tiles: &mut [Tile]) {
        let halves = [self.0 & 0xffff_ffff, self.0 >> 32].map(|half| {
            let quarters = (half | half << 16) & 0x0000_ffff_0000_ffff;
            let pairs = (quarters | quarters << 8) & 0x00ff_00ff_00ff_00ff;
            ((pairs | pairs << 4) & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes()
        });
        tiles[..Self::MAX_CELLS].copy_from_slice(halves.as_flattened());
    }
}

#[inline(never)]
fn in_batch<S: Spread>(function: &BatchFunction, goal: &Board, states: &[&S]) -> Vec<Fixed> {
    let cells = goal.size().cells();
    // Each board covers the spare cells of the last.
    let mut tiles = vec![0; states.len() * cells + S::MAX_CELLS];
    states.iter().enumerate().for_each(|(at, state)| state.spread(&mut tiles[at * cells..]));
    tiles.truncate(states.len() * cells);
    // A thousand million is more than any path costs, and leaves room for g.
    let cost = |estimate: f64| Fixed::from_f64(estimate.min(1e9));
    let mut estimates: Vec<_> = function(&tiles, goal).into_iter().map(cost).collect();
    estimates.resize(states.len(), Fixed::ZERO);
    estimates
}

impl<S: Spread> Estimate<CostedTiles<'_, S>> for Priced {
    type Memo = Fixed;

    fn evaluate(&self, state: &S) -> Fixed {
        match self {
            Self::Weighted(weighted) => weighted.evaluate(state),
            Self::Batched(function, goal) => in_batch(&**function, goal, &[state])[0],
        }
    }

    #[inline(always)]
    fn cost(&self, estimate: &Fixed) -> Fixed {
        *estimate
    }

    #[inline]
    fn update(&self, memo: &Fixed, before: &S, shift: Shift, after: &S) -> Fixed {
        match self {
            Self::Weighted(weighted) => weighted.update(memo, before, shift, after),
            Self::Batched(..) => self.evaluate(after),
        }
    }

    #[inline(always)]
    fn recall(&self, _: &S, cost: Fixed) -> Fixed {
        cost
    }

    fn moves(&self, state: &S, cost: Fixed) -> u32 {
        match self {
            Self::Weighted(weighted) => weighted.moves(state, cost),
            Self::Batched(..) => cost.to_f64().ceil() as u32,
        }
    }

    fn is_batched(&self) -> bool {
        matches!(self, Self::Batched(..))
    }

    fn evaluate_all(&self, states: &[&S]) -> Vec<Fixed> {
        match self {
            Self::Weighted(weighted) => {
                states.iter().map(|state| weighted.evaluate(*state)).collect()
            }
            Self::Batched(function, goal) => in_batch(&**function, goal, states),
        }
    }
}
