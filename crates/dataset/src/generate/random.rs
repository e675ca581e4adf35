//! Random choices that are the same on every platform and in every version.
//!
//! Only PCG's raw output comes from a library. `rand`'s ranges and shuffles may change between its
//! releases, and a seed must give one file for ever.

use std::collections::HashMap;

use rand_pcg::{Pcg64, rand_core::Rng};
use tilebench_puzzle::{Board, Move, Tile};

pub(super) struct Random(Pcg64);

impl Random {
    /// Streams of one seed are unrelated, so each length can have its own.
    pub fn new(seed: u64, stream: u32) -> Self {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let state = (u128::from(seed) << 32 | u128::from(stream)).wrapping_mul(ODD);
        Self(Pcg64::new(state, stream.into()))
    }

    /// Uniform in `0..bound`.
    fn below(&mut self, bound: u64) -> u64 {
        let unbiased = u64::MAX - u64::MAX % bound;
        loop {
            let value = self.0.next_u64();
            if value < unbiased {
                return value % bound;
            }
        }
    }

    /// `count` different numbers below `total`, or all if there are fewer, in random order.
    ///
    /// It is the start of a Fisher-Yates shuffle that stores only the entries it has moved.
    pub fn sample(&mut self, total: u64, count: usize) -> Vec<u64> {
        let mut moved = HashMap::new();
        let draw = |next: u64| {
            let chosen = next + self.below(total - next);
            let displaced = moved.remove(&next).unwrap_or(next);
            if chosen == next {
                displaced
            } else {
                moved.insert(chosen, displaced).unwrap_or(chosen)
            }
        };
        (0..total.min(count as u64)).map(draw).collect()
    }

    /// Uniform over the boards that can reach `goal`.
    pub fn board(&mut self, goal: &Board) -> Board {
        let mut tiles: Vec<Tile> = goal.tiles().to_vec();
        loop {
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, self.below(last as u64 + 1) as usize);
            }
            let board = Board::new(goal.size(), &tiles).expect("a shuffle is a permutation");
            if board.can_reach(goal) {
                return board;
            }
        }
    }

    /// The end of a walk from `start` in which no move undoes the last.
    pub fn walk(&mut self, start: &Board, moves: u32) -> Board {
        let mut board = start.clone();
        let mut undo = None;
        let mut made = 0;
        while made < moves {
            let step = Move::ALL[self.below(4) as usize];
            if Some(step) != undo && board.apply(step).is_some() {
                undo = Some(step.opposite());
                made += 1;
            }
        }
        board
    }
}
