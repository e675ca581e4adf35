use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use tilebench_puzzle::{Board, Size, State};
use tilebench_puzzle::{Cost, Heuristic, Slide};

use crate::Error;

/// The most rows or columns. The number of tallies explodes beyond it.
const MOST_LINES: usize = 6;
/// The low bits of a [`Handle`], which hold even the sum of two distances.
const DISTANCE_BITS: u32 = 7;

/// Takahashi's walking distance: the vertical moves needed to sort the tiles into their rows if
/// they could move freely within a row, plus the same for columns.
#[derive(Clone, Debug)]
pub struct WalkingDistance {
    size: Size,
    /// For the rows and for the columns, as are the pairs below.
    walks: [Arc<Walks>; 2],
    /// By cell and tile: what it adds to the tallies.
    shares: Box<[[[Tally; 2]; 16]; 16]>,
    /// By [`direction`].
    directions: [Direction; 16],
    /// By axis and the line of the target's blank, for every target that this is aimed at.
    built: Arc<[[OnceLock<Arc<Walks>>; MOST_LINES / 2]; 2]>,
}

/// What the slides that go one way do. It fills a cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Direction {
    /// The [`Walks::changes`] of its axis.
    changes: Arc<[i32]>,
    /// Where that axis's handle is in a memo.
    shift: u32,
    /// By tile: its place among a tally's moves.
    slots: [u8; 16],
}

/// A number for each way that a tile can go. No row has more than six cells.
#[inline(always)]
fn direction(from: u8, to: u8) -> usize {
    usize::from(to.wrapping_sub(from) % 16)
}

/// For each line but the last, how many of its tiles belong in each line, a digit to a count.
type Tally = u64;
/// Where a tally's moves begin, above its distance.
type Handle = u32;

/// The rows, or the columns.
#[derive(Clone, Copy)]
struct Axis {
    lines: usize,
    width: usize,
}

impl Axis {
    /// What one tile adds to a tally, by the line that it stands in and the one that it belongs in.
    fn weights(self) -> [[Tally; MOST_LINES]; MOST_LINES] {
        let (mut weights, mut weight) = ([[0; MOST_LINES]; MOST_LINES], 1);
        for line in &mut weights[..self.lines - 1] {
            for place in &mut line[..self.lines] {
                *place = weight;
                weight *= self.width as Tally + 1;
            }
        }
        weights
    }
}

/// Every tally's distance from the goal's, and the moves between tallies.
#[derive(Debug)]
struct Walks {
    handles: FxHashMap<Tally, Handle>,
    /// What each move adds to a handle. They are by tally, by whether the tile comes from the next
    /// line or the one before, and by its home.
    changes: Arc<[i32]>,
}

impl Walks {
    /// Breadth-first search from the goal's tally, whose blank is in line `blank`. It takes
    /// milliseconds for 4x4, so the result is never stored.
    fn build(axis @ Axis { lines, width }: Axis, blank: usize) -> Self {
        let (weights, mut counts) = (axis.weights(), [[0_u8; MOST_LINES]; MOST_LINES]);
        (0..lines).for_each(|line| counts[line][line] = width as u8 - u8::from(line == blank));
        let goal = (0..lines).map(|line| weights[line][line] * Tally::from(counts[line][line]));
        let mut queue = vec![(goal.sum(), counts, blank, 0)];
        let mut handles = FxHashMap::from_iter([(queue[0].0, 0)]);
        let mut changes = Vec::new();
        let mut next = 0;
        while let Some(&(tally, counts, blank, distance)) = queue.get(next) {
            let before = handles[&tally];
            for source in [blank + 1, blank.wrapping_sub(1)] {
                for home in 0..lines {
                    if source >= lines || counts[source][home] == 0 {
                        changes.push(0);
                        continue;
                    }
                    let after = tally - weights[source][home] + weights[blank][home];
                    let after = handles.entry(after).or_insert_with(|| {
                        let mut counts = counts;
                        let first_move = queue.len() * 2 * lines;
                        counts[source][home] -= 1;
                        counts[blank][home] += 1;
                        queue.push((after, counts, source, distance + 1));
                        (first_move as Handle) << DISTANCE_BITS | (distance + 1)
                    });
                    changes.push(after.wrapping_sub(before) as i32);
                }
            }
            next += 1;
        }
        Self { handles, changes: changes.into() }
    }
}

impl WalkingDistance {
    /// Fails unless boards of this size are small enough for the tables.
    pub fn check(size: Size) -> Result<(), Error> {
        if size.cells() <= Self::MAX_CELLS && size.rows().max(size.cols()) <= MOST_LINES {
            return Ok(());
        }
        Err(Error::Size { size, serves: "boards of up to 16 cells with no side over 6".to_owned() })
    }

    /// The heuristic for `goal`. It builds its tables: for many goals, see [`Self::aimed_at`].
    pub fn new(goal: &Board) -> Result<Self, Error> {
        Self::sharing(goal, Arc::default())
    }

    /// The heuristic for another target, which shares this one's tables if it is of the same size.
    pub fn aimed_at(&self, target: &Board) -> Result<Self, Error> {
        let is_same_size = target.size() == self.size;
        Self::sharing(target, if is_same_size { Arc::clone(&self.built) } else { Arc::default() })
    }

    fn sharing(
        goal: &Board,
        built: Arc<[[OnceLock<Arc<Walks>>; MOST_LINES / 2]; 2]>,
    ) -> Result<Self, Error> {
        let size = goal.size();
        Self::check(size)?;
        let mut shares = Box::new([[[0; 2]; 16]; 16]);
        let mut directions: [Direction; 16] = Default::default();
        let walks = [0, 1].map(|index| {
            let lines = [size.rows(), size.cols()][index];
            let axis = Axis { lines, width: size.cells() / lines };
            let unturned = |cell: usize| <[usize; 2]>::from(size.position(cell))[index];
            // Lines are counted from the edge that is nearer to the goal's blank.
            let is_turned = 2 * unturned(goal.blank()) >= lines;
            let mut line_of = [0; 16];
            for (cell, line) in line_of.iter_mut().enumerate().take(size.cells()) {
                *line = if is_turned { lines - 1 - unturned(cell) } else { unturned(cell) };
            }
            let weights = axis.weights();
            let stride = [size.cols() as u8, 1][index];
            let back = direction(stride, 0);
            let forth = direction(0, stride);
            let (inward, outward) = if is_turned { (forth, back) } else { (back, forth) };
            for (&tile, &home) in goal.tiles().iter().zip(&line_of).filter(|(tile, _)| **tile > 0) {
                let tile = usize::from(tile);
                for cell in 0..size.cells() {
                    shares[cell][tile][index] = weights[line_of[cell]][home];
                }
                directions[inward].slots[tile] = home as u8;
                directions[outward].slots[tile] = (lines + home) as u8;
            }
            let blank = line_of[goal.blank()];
            let shelf = &built[if size.rows() == size.cols() { 0 } else { index }];
            let walks = shelf[blank].get_or_init(|| Arc::new(Walks::build(axis, blank)));
            for way in [back, forth] {
                directions[way].changes = Arc::clone(&walks.changes);
                directions[way].shift = index as u32 * Handle::BITS;
            }
            Arc::clone(walks)
        });
        Ok(Self { size, walks, shares, directions, built })
    }
}

impl Heuristic for WalkingDistance {
    /// The handle of the rows' tally, and above it the columns'.
    type Memo = u64;

    const MAX_CELLS: usize = 16;

    #[inline]
    fn evaluate<S: State>(&self, state: &S) -> u64 {
        let mut tallies = [0; 2];
        for (cell, shares) in self.shares.iter().enumerate() {
            let share = shares[usize::from(state.tile(cell) % 16)];
            tallies = [tallies[0] + share[0], tallies[1] + share[1]];
        }
        let handle = |axis: usize| u64::from(self.walks[axis].handles[&tallies[axis]]);
        handle(0) | handle(1) << Handle::BITS
    }

    #[inline(always)]
    fn update<S: State>(&self, &handles: &u64, slide: Slide, _: &S) -> u64 {
        let Direction { changes, shift, slots } = &self.directions[direction(slide.from, slide.to)];
        let first_move = (handles >> shift) as Handle >> DISTANCE_BITS;
        let slot = slots[usize::from(slide.tile % 16)];
        let change = changes[first_move as usize + usize::from(slot)];
        handles.wrapping_add_signed(i64::from(change) << shift)
    }

    #[inline(always)]
    fn cost(&self, &handles: &u64) -> Cost {
        (handles + (handles >> Handle::BITS)) as Cost % (1 << DISTANCE_BITS)
    }
}
