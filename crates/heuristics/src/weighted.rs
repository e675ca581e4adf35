//! The heuristics that follow a cost model.

use tilebench_core::{Estimate, Fixed, PathCost};
use tilebench_puzzle::{Board, Size, State, Tile};
use tilebench_puzzle::{CostedTiles, Prices, Shift, Slide};

/// What a [`Weighted`] heuristic takes a tile's distance from home to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distance {
    /// 0.
    Zero,
    /// 1 unless it is at home.
    Misplaced,
    /// The straight line.
    Euclidean,
    /// The steps along rows and columns.
    Manhattan,
    /// Those, and 2 more for the cheapest tiles that must leave their line to let others past.
    LinearConflict,
}

/// The sum of each tile's [`Distance`] times its cost. It is consistent.
#[derive(Clone, Debug)]
pub struct Weighted {
    size: Size,
    /// By `cell * cells + tile`: the cost in ticks, and the moves.
    terms: Vec<(u64, u32)>,
    /// Only for linear conflict.
    lines: Option<Box<Lines>>,
}

#[derive(Clone, Debug)]
struct Lines {
    /// The row and column of each cell, and of each tile's home. The blank's is on no line.
    places: [[u8; 2]; 256],
    homes: [[u8; 2]; 256],
    prices: Prices,
}

impl Weighted {
    /// The heuristic for `goal`.
    pub fn new(distance: Distance, goal: &Board, prices: &Prices) -> Self {
        let size = goal.size();
        let cells = goal.size().cells();
        let homes = goal.cells_by_tile();
        let term = |index: usize| {
            let cell = index / cells;
            let tile = index % cells;
            let here = size.position(cell);
            let home = size.position(homes[tile].into());
            let (rows, cols) = (here.0.abs_diff(home.0) as u64, here.1.abs_diff(home.1) as u64);
            let price = prices.of(tile as Tile).ticks();
            let moves = match distance {
                _ if tile == 0 => 0,
                Distance::Zero => 0,
                Distance::Misplaced => (rows + cols).min(1),
                _ => rows + cols,
            };
            let squared = u128::from(rows * rows + cols * cols) * u128::from(price).pow(2);
            let is_straight = distance == Distance::Euclidean;
            (if is_straight { squared.isqrt() as u64 } else { moves * price }, moves as u32)
        };
        let lines = (distance == Distance::LinearConflict).then(|| {
            let place = |cell: usize| <[usize; 2]>::from(size.position(cell)).map(|at| at as u8);
            let mut homes = homes.map(|cell| place(cell.into()));
            homes[0] = [u8::MAX; 2];
            Box::new(Lines { places: std::array::from_fn(place), homes, prices: prices.clone() })
        });
        Self { size, terms: (0..cells * cells).map(term).collect(), lines }
    }

    #[inline(always)]
    fn term(&self, tile: Tile, cell: usize) -> (u64, u32) {
        self.terms[cell * self.size.cells() + usize::from(tile)]
    }

    /// Twice the least cost of the tiles that must leave a row (axis 0) or a column so that the
    /// rest are in goal order. Those that stay are the dearest rising subsequence.
    fn penalty(&self, lines: &Lines, state: &impl State, axis: usize, line: u8) -> u64 {
        let cols = self.size.cols();
        let index = usize::from(line);
        let (first, stride, len) =
            if axis == 0 { (index * cols, 1, cols) } else { (index, cols, self.size.rows()) };
        // By the place of its last tile's home: the dearest subsequence so far.
        let (mut ending_at, mut total, mut dearest) = ([0; Size::MAX_SIDE], 0, 0);
        for tile in (0..len).map(|offset| state.tile(first + offset * stride)) {
            let home = lines.homes[usize::from(tile)];
            if home[axis] == line {
                let place = usize::from(home[1 - axis]);
                let price = lines.prices.of(tile).ticks();
                ending_at[place] = price + ending_at[..place].iter().max().unwrap_or(&0);
                total += price;
                dearest = ending_at[place].max(dearest);
            }
        }
        2 * (total - dearest)
    }
}

impl<S: State> Estimate<CostedTiles<'_, S>> for Weighted {
    type Memo = Fixed;

    fn evaluate(&self, state: &S) -> Fixed {
        let mut sum = (0..self.size.cells()).map(|cell| self.term(state.tile(cell), cell).0).sum();
        if let Some(lines) = &self.lines {
            for (axis, count) in [self.size.rows(), self.size.cols()].into_iter().enumerate() {
                sum += (0..count as u8)
                    .map(|line| self.penalty(lines, state, axis, line))
                    .sum::<u64>();
            }
        }
        Fixed::from_ticks(sum)
    }

    #[inline(always)]
    fn cost(&self, sum: &Fixed) -> Fixed {
        *sum
    }

    /// Only one line's penalty can change: the tile's home line, if it enters or leaves that.
    #[inline(always)]
    fn update(&self, sum: &Fixed, before: &S, shift: Shift, after: &S) -> Fixed {
        let Slide { tile, from, to } = shift.slide(before);
        let (from, to) = (usize::from(from), usize::from(to));
        let mut sum = sum.ticks() + self.term(tile, to).0 - self.term(tile, from).0;
        if let Some(lines) = &self.lines {
            let axis = usize::from(from.abs_diff(to) == 1);
            let line = lines.homes[usize::from(tile)][axis];
            if line == lines.places[from][axis] || line == lines.places[to][axis] {
                sum = sum + self.penalty(lines, after, axis, line)
                    - self.penalty(lines, before, axis, line);
            }
        }
        Fixed::from_ticks(sum)
    }

    #[inline(always)]
    fn recall(&self, _: &S, cost: Fixed) -> Fixed {
        cost
    }

    fn moves(&self, state: &S, _: Fixed) -> u32 {
        (0..self.size.cells()).map(|cell| self.term(state.tile(cell), cell).1).sum()
    }
}
