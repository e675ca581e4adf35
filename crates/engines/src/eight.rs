//! The 8-puzzle with a whole node in one word, and a move as one addition.
//!
//! A 3x3 search takes microseconds and is bound by instructions and mispredicted branches, not by
//! memory. So each move has a table, indexed by the tile that slides, of what it adds to the word.
//! Every node makes the same number of successors, and filler ones come out negative.
//!
//! | Bits | Hold |
//! | --- | --- |
//! | 0..16 | the rank of the tiles' order, or whatever else an engine puts there |
//! | 16..22 | the row: the blank's cell and the move that made the node |
//! | 22..58 | the tiles, a nibble each |
//! | 58..64 | the engine's payload, to which each move adds what the engine asked for |

use tilebench_puzzle::rank::factorial;
use tilebench_puzzle::{Board, Move, Packed64, Size, State};

use tilebench_core::Undo;
use tilebench_puzzle::{Problem, Slide};

/// Nodes whose successors are made before any of those is looked up.
pub const CHUNK: usize = 64;

const ROW: u32 = 16;
const TILES: u32 = 22;

/// The moves of the 3x3 puzzle in one order.
pub struct Eight {
    rows: Box<[Row; 64]>,
    /// What a vertical move adds to a rank, by the three tiles that it reorders: up, then down.
    reorders: Box<[i16; 2 << 12]>,
}

/// The moves of the nodes that share a blank and an arrival.
///
/// The fields before `additions` take 56 bytes, so that tiles 1 to 8 of a move share a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row {
    shifts: [u32; 4],
    /// 1 for each move, then 0 for each filler.
    pub real: [u32; 4],
    /// The number of moves.
    pub degree: u64,
    /// Finds the entry of `reorders` for the move that made these nodes.
    window_shift: u32,
    window_mask: u32,
    window_base: u32,
    additions: [[u64; 16]; 4],
}

impl Row {
    /// The successor by the move in `slot`.
    #[inline(always)]
    pub fn child(&self, node: u64, slot: usize) -> u64 {
        node.wrapping_add(self.addition(node, slot))
    }

    /// What that move adds to the word.
    #[inline(always)]
    pub fn addition(&self, node: u64, slot: usize) -> u64 {
        self.additions[slot][(node >> self.shifts[slot]) as usize & 15]
    }
}

impl Eight {
    /// Where the payload begins.
    pub const PAYLOAD: u32 = 58;
    /// The payload's top bit.
    pub const SIGN: u64 = 1 << 63;
    /// The bits that hold the tiles.
    pub const TILES: u64 = (1 << Self::PAYLOAD) - (1 << TILES);

    /// `payload` says what a slide adds to a word. `None` unless the problem is 3x3 without undo
    /// moves and `payload` always answers.
    pub fn new(problem: &Problem, payload: impl Fn(Slide) -> Option<u64>) -> Option<Self> {
        if problem.size() != Size::EIGHT || problem.undo() != Undo::Skip {
            return None;
        }
        let filler = Row {
            additions: [[Self::SIGN; 16]; 4],
            shifts: [0; 4],
            real: [0; 4],
            degree: 0,
            window_shift: 0,
            window_mask: 0,
            window_base: 0,
        };
        let mut rows = Box::new([filler; 64]);
        let cell_shift = |cell: u8| TILES + 4 * u32::from(cell);
        for blank in 0..9 {
            for arrival in Move::ALL.map(Some).into_iter().chain([None]) {
                let row = &mut rows[row_of(blank, arrival) as usize];
                for (slot, shift) in problem.shifts(blank, arrival).enumerate() {
                    let rows = row_of(shift.from(), Some(shift.direction()))
                        .wrapping_sub(row_of(blank, arrival));
                    for tile in 1..9 {
                        let [from, to] =
                            [shift.from(), blank].map(|cell| u64::from(tile) << cell_shift(cell));
                        let payload = payload(Slide { tile, from: shift.from(), to: blank })?;
                        row.additions[slot][usize::from(tile)] =
                            to.wrapping_sub(from).wrapping_add(rows << ROW).wrapping_add(payload);
                    }
                    row.shifts[slot] = cell_shift(shift.from());
                    row.real[slot] = 1;
                    row.degree += 1;
                }
                let first = row.shifts[0];
                row.shifts[row.degree as usize..].fill(first);
                (row.window_shift, row.window_mask, row.window_base) = match arrival {
                    Some(Move::Up) => (cell_shift(blank + 1), 0xfff, 0),
                    Some(Move::Down) => (cell_shift(blank.saturating_sub(3)), 0xfff, 1 << 12),
                    _ => (0, 0, 0),
                };
            }
        }
        Some(Self { rows, reorders: reorders() })
    }

    /// The moves of `node`. Only a root has four.
    #[inline(always)]
    pub fn row(&self, node: u64) -> &Row {
        &self.rows[(node >> ROW) as usize % 64]
    }

    /// Writes the successors of up to a [`CHUNK`] of `parents`, in order, and says how many there
    /// are. A root must come alone.
    #[inline(always)]
    pub fn successors(&self, parents: &[u64], children: &mut [u64; 4 * CHUNK + 4]) -> usize {
        let mut count = 0;
        for &parent in parents {
            let row = self.row(parent);
            for slot in 0..3 {
                children[count % (4 * CHUNK) + slot] = row.child(parent, slot);
            }
            count += row.degree as usize;
        }
        if let &[parent] = parents {
            children[3] = self.row(parent).child(parent, 3);
        }
        count
    }

    /// The word of a root, with its rank, and its place in a [`Seen`].
    pub fn root(board: &Board) -> (u64, usize) {
        let tiles = board.tiles();
        let inverted = |(cell, &tile): (usize, &u8)| {
            let smaller = tiles[cell..].iter().filter(|&&later| later != 0 && later < tile).count();
            smaller as u64 * weight(tile)
        };
        let rank: u64 = tiles.iter().enumerate().map(inverted).sum();
        let word =
            Packed64::pack(board).0 << TILES | row_of(board.blank() as u8, None) << ROW | rank;
        (word, Self::place(rank | (board.blank() as u64) << ROW))
    }

    /// Replaces the rank that a successor inherits with its own.
    #[inline(always)]
    pub fn ranked(&self, node: u64) -> u64 {
        let row = self.row(node);
        let window = ((node >> row.window_shift) as u32 & row.window_mask) | row.window_base;
        node.wrapping_add_signed(self.reorders[window as usize % (2 << 12)].into())
    }

    /// The place in a [`Seen`] of a ranked successor. Parity decides the rank's lowest bit.
    #[inline(always)]
    pub fn place(node: u64) -> usize {
        (node as usize & 0xf_ffff) >> 1
    }

    /// The move that made `node`.
    pub fn arrival(node: u64) -> Option<Move> {
        ((node >> ROW) & 15 < 9).then_some(Move::ALL[(node >> (ROW + 4)) as usize % 4])
    }

    /// The moves from the root to `end`, given each ancestor once, among others, before its child.
    pub fn path_to(mut end: u64, nodes: &[u64]) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        let mut earlier = nodes.iter().rev();
        while let Some(arrival) = Self::arrival(end) {
            moves.push(arrival);
            let blank = (end >> ROW) as usize & 15;
            let from = Size::EIGHT.neighbour(blank, arrival.opposite()).expect("the move was made");
            let mut parent = Packed64((end & Self::TILES) >> TILES);
            parent.slide(from, blank);
            end = *earlier
                .find(|&&node| node & Self::TILES == parent.0 << TILES)
                .expect("it has a parent");
        }
        moves.reverse();
        moves
    }
}

/// A root's row takes a spare value of the blank's nibble.
fn row_of(blank: u8, arrival: Option<Move>) -> u64 {
    u64::from(arrival.map_or(9 + blank / 4 + blank % 4 * 16, |step| blank + step as u8 * 16))
}

/// A rank is the sum over tiles of the smaller tiles after each, times this. Unlike a Cantor rank,
/// it changes by a fixed amount when two given tiles pass each other.
fn weight(tile: u8) -> u64 {
    const WEIGHTS: [u64; 9] = {
        let (mut weights, mut tile) = ([0; 9], 1);
        while tile < 9 {
            weights[tile] = factorial(tile - 1);
            tile += 1;
        }
        weights
    };
    WEIGHTS[usize::from(tile)]
}

fn reorders() -> Box<[i16; 2 << 12]> {
    let mut reorders = Box::new([0; 2 << 12]);
    let overtakes = |tile: u8, other: u8| {
        if tile > other { -(weight(tile) as i16) } else { weight(other) as i16 }
    };
    for tiles in 0..8 * 8 * 8_usize {
        let [a, b, c] = [0, 3, 6].map(|shift| (tiles >> shift) as u8 % 8 + 1);
        let window = usize::from(a) | usize::from(b) << 4 | usize::from(c) << 8;
        reorders[window] = overtakes(c, a) + overtakes(c, b);
        reorders[window | 1 << 12] = -overtakes(a, b) - overtakes(a, c);
    }
    reorders
}

/// `SETS` sets of 3x3 states, a bit each and side by side, small enough to stay in the cache.
pub struct Seen<const SETS: usize>(Box<[u32]>);

impl<const SETS: usize> Seen<SETS> {
    /// The memory that it takes.
    pub const BYTES: usize = SETS * (9 << 12);

    /// Empty sets.
    pub fn empty() -> Self {
        Self(vec![0; Self::BYTES / 4].into())
    }

    /// Adds the state at `place` to a set. Bit `n` of the answer says whether set `n` had it.
    #[inline(always)]
    pub fn insert(&mut self, set: usize, place: usize) -> u32 {
        let word = &mut self.0[place * SETS / 32];
        let first = place * SETS % 32;
        let before = *word >> first & ((1 << SETS) - 1);
        *word |= 1 << set << first;
        before
    }
}

/// Makes `words` at least `len` long, for code that writes past what it keeps.
#[inline(always)]
pub fn make_room(words: &mut Vec<u64>, len: usize) {
    if words.len() < len {
        words.resize(len + len / 2 + 256, 0);
    }
}
