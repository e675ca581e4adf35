//! Heuristics that every move changes by exactly 1.

use std::sync::Arc;

use tilebench_core::Undo;
use tilebench_puzzle::{Board, Move, Packed64, State};
use tilebench_puzzle::{Cost, Heuristic, Problem, Slide};

/// Such a heuristic without its type, so that the engines are compiled once.
#[derive(Clone)]
pub struct Stepwise {
    cells: usize,
    estimate: Arc<dyn Fn(Packed64) -> Cost + Send + Sync>,
    /// By the cell left and the cell entered: a bit for each tile that raises the heuristic.
    rising: Box<[[u16; 16]; 16]>,
}

impl Stepwise {
    /// `None` past 16 cells, or unless the heuristic says of every slide whether it rises.
    pub fn new<H: Heuristic + 'static>(problem: &Problem, heuristic: Arc<H>) -> Option<Self> {
        let cells = problem.size().cells();
        let rising = rising(problem, &|slide| heuristic.rises(slide))?;
        let estimate = Arc::new(move |state| heuristic.cost(&heuristic.evaluate(&state)));
        Some(Self { cells, estimate, rising })
    }

    pub fn of(&self, board: &Board) -> Cost {
        (self.estimate)(Packed64::pack(board))
    }

    fn is_rise(&self, Slide { tile, from, to }: Slide) -> bool {
        self.rising[usize::from(from % 16)][usize::from(to % 16)] >> tile & 1 == 1
    }
}

fn rising(
    problem: &Problem,
    rises: &dyn Fn(Slide) -> Option<bool>,
) -> Option<Box<[[u16; 16]; 16]>> {
    let cells = Some(problem.size().cells()).filter(|&cells| cells <= Packed64::MAX_CELLS)? as u8;
    let mut rising = Box::new([[0; 16]; 16]);
    for to in 0..cells {
        for from in problem.shifts(to, None).map(|shift| shift.from()) {
            for tile in 1..cells {
                rising[usize::from(from)][usize::from(to)] |=
                    u16::from(rises(Slide { tile, from, to })?) << tile;
            }
        }
    }
    Some(rising)
}

impl Heuristic for Stepwise {
    type Memo = Cost;

    const MAX_CELLS: usize = Packed64::MAX_CELLS;

    fn evaluate<S: State>(&self, state: &S) -> Cost {
        let nibble = |cell: usize| u64::from(state.tile(cell)) << (4 * cell);
        (self.estimate)(Packed64((0..self.cells).map(nibble).sum()))
    }

    #[inline(always)]
    fn update<S: State>(&self, before: &Cost, slide: Slide, _: &S) -> Cost {
        before + 2 * Cost::from(self.is_rise(slide)) - 1
    }

    #[inline(always)]
    fn cost(&self, estimate: &Cost) -> Cost {
        *estimate
    }

    fn rises(&self, slide: Slide) -> Option<bool> {
        Some(self.is_rise(slide))
    }
}

/// The moves of a board of up to 16 cells, each with the tiles for which it raises the heuristic.
///
/// When h changes by exactly 1 a move, f stays or rises by 2, and one bit test says which. That is
/// all that the fast engines know of a heuristic.
#[derive(Clone, Debug)]
pub struct Slopes {
    /// By [`Slopes::row`]: how many moves there are, and the moves.
    rows: Box<[(u8, [Slope; 4]); 128]>,
}

/// One move of the blank.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Slope {
    /// Bit `t` is set if sliding tile `t` raises the heuristic.
    pub rising: u16,
    /// Where in a packed state the blank's nibble is, before the move.
    pub blank_shift: u8,
    /// Where the nibble of the tile that slides is.
    pub tile_shift: u8,
    /// The row of the successor.
    pub row: u8,
    /// The move.
    pub direction: Move,
}

impl Slopes {
    /// `None` if the counting convention does not allow it.
    pub fn new(problem: &Problem, heuristic: &Stepwise) -> Option<Self> {
        let cells = problem.size().cells();
        if problem.undo() != Undo::Skip {
            return None;
        }
        let filler =
            Slope { rising: 0, blank_shift: 0, tile_shift: 0, row: 0, direction: Move::Up };
        let mut rows = Box::new([(0, [filler; 4]); 128]);
        for blank in 0..cells as u8 {
            for arrival in Move::ALL.map(Some).into_iter().chain([None]) {
                let (len, slopes) = &mut rows[usize::from(Self::row(blank, arrival))];
                for shift in problem.shifts(blank, arrival) {
                    slopes[usize::from(*len)] = Slope {
                        rising: heuristic.rising[usize::from(shift.from())][usize::from(blank)],
                        blank_shift: 4 * blank,
                        tile_shift: 4 * shift.from(),
                        row: Self::row(shift.from(), Some(shift.direction())),
                        direction: shift.direction(),
                    };
                    *len += 1;
                }
            }
        }
        Some(Self { rows })
    }

    /// Names the pair that decides a node's moves. It is below 64 unless the node is a root.
    #[inline(always)]
    pub fn row(blank: u8, arrival: Option<Move>) -> u8 {
        arrival.map_or(64, |step| step as u8) + blank * 4
    }

    /// A node's moves, in order.
    #[inline(always)]
    pub fn of(&self, row: u8) -> &[Slope] {
        let (len, slopes) = &self.rows[usize::from(row % 128)];
        &slopes[..usize::from(*len)]
    }
}

impl Slope {
    /// The successor of `state`, and whether its heuristic is the higher.
    #[inline(always)]
    pub fn apply(&self, state: u64) -> (u64, bool) {
        let tile = (state >> self.tile_shift) & 15;
        let child = state ^ (tile << self.tile_shift) ^ (tile << self.blank_shift);
        (child, (u64::from(self.rising) >> tile) & 1 == 1)
    }
}
