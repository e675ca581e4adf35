//! One breadth-first sweep from the goal over every board that can reach it.

use tilebench_core::hardware::filled;

use crate::sweep::{Layer, Sweep};
use crate::{Board, Cost, DenseIndex, Move, MoveOrder, OrderMoves, Size};

/// Why a whole space cannot be swept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// The board has more than [`DistanceTable::MAX_CELLS`] cells.
    #[error(
        "the whole {0} space is too large to sweep: it has {n}!/2 states, and the limit is 12 cells \
         (3x4 or 2x6)",
        n = .0.cells()
    )]
    TooLarge(Size),
    /// The system would not give the memory.
    #[error("there is not enough memory to sweep the whole {0} space")]
    OutOfMemory(Size),
}

/// The distance to one goal from every board that can reach it, a byte each.
#[derive(Clone, Debug)]
pub struct DistanceTable {
    index: DenseIndex,
    moves: OrderMoves,
    goal: Board,
    distances: Vec<u8>,
}

impl DistanceTable {
    /// The most cells of a board whose whole space can be swept.
    pub const MAX_CELLS: usize = 12;

    /// Sweeps the space around `goal`, on the current rayon pool.
    pub fn new(goal: &Board) -> Result<Self, SpaceError> {
        let index = dense_index(goal)?;
        let size = goal.size();
        let mut distances =
            filled(index.states() as usize, 0).ok_or(SpaceError::OutOfMemory(size))?;
        sweep(goal, |layer| layer.record(&mut distances, |order| order / 2))?;
        // The sweep lists the blank's cells from last to first, and the table from first to last.
        let per_blank = distances.len() / size.cells();
        for blank in 0..size.cells() / 2 {
            let (low, high) = distances.split_at_mut((size.cells() - 1 - blank) * per_blank);
            low[blank * per_blank..][..per_blank].swap_with_slice(&mut high[..per_blank]);
        }
        let moves = OrderMoves::new(size).ok_or(SpaceError::TooLarge(size))?;
        Ok(Self { index, moves, goal: goal.clone(), distances })
    }

    /// The numbering of [`distances`](Self::distances).
    pub fn index(&self) -> &DenseIndex {
        &self.index
    }

    /// Every distance, at the number that [`index`](Self::index) gives its board.
    pub fn distances(&self) -> &[u8] {
        &self.distances
    }

    /// The length of a shortest path, or `None` if there is no path.
    pub fn distance(&self, board: &Board) -> Option<Cost> {
        board.can_reach(&self.goal).then(|| self.distances[self.index.index(board) as usize].into())
    }

    /// The first shortest path in move order, or `None` if there is no path.
    pub fn path(&self, board: &Board, order: MoveOrder) -> Option<Vec<Move>> {
        let mut distance = self.distance(board)? as u8;
        let mut path: Vec<Move> = Vec::with_capacity(distance.into());
        let mut blank = board.blank();
        let mut rank = DenseIndex::order(board) as u32;
        while distance > 0 {
            distance -= 1;
            let back = path.last().map(|step| step.opposite());
            let closer = |step: Move| {
                let cell = board.size().neighbour(blank, step)?;
                let rank = self.moves.after(rank, blank, step);
                let index = self.index.index_of(cell, rank.into()) as usize;
                (self.distances[index] == distance).then_some((step, cell, rank))
            };
            let step;
            (step, blank, rank) =
                order.moves().into_iter().filter(|&step| Some(step) != back).find_map(closer)?;
            path.push(step);
        }
        Some(path)
    }
}

/// How many boards lie at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards, by distance.
    pub states: Vec<u64>,
    /// The boards of the last layer, sorted.
    pub hardest: Vec<Board>,
}

impl Census {
    /// Sweeps the space around `goal`, on the current rayon pool, in three bits a permutation.
    pub fn new(goal: &Board) -> Result<Self, SpaceError> {
        let index = dense_index(goal)?;
        let cells = goal.size().cells();
        let mut states = Vec::new();
        let mut hardest = Vec::new();
        let mut total = 0;
        sweep(goal, |layer| {
            states.push(layer.states);
            total += layer.states;
            for blank in (0..cells).filter(|_| total == index.states()) {
                let keep =
                    |order: usize| hardest.push(index.board(index.index_of(blank, order as u64)));
                layer.for_each_new(cells - 1 - blank, keep);
            }
        })?;
        hardest.sort();
        Ok(Self { states, hardest })
    }
}

fn dense_index(goal: &Board) -> Result<DenseIndex, SpaceError> {
    let fits = goal.size().cells() <= DistanceTable::MAX_CELLS;
    fits.then(|| DenseIndex::new(goal)).flatten().ok_or(SpaceError::TooLarge(goal.size()))
}

fn sweep(goal: &Board, visit: impl FnMut(&Layer<'_>)) -> Result<(), SpaceError> {
    let size = goal.size();
    let filled_cells = ((1 << size.cells()) - 1) ^ (1 << goal.blank());
    let root = (filled_cells, goal.blank(), DenseIndex::order(goal));
    Sweep::new(size, size.cells() - 1).run(root, visit).ok_or(SpaceError::OutOfMemory(size))
}
