//! Sequences of moves, and what they do to a board that has no edges.

use tilebench_puzzle::{Move, Size};

/// The most moves in a word.
pub const LONGEST: usize = 14;
const SIDE: usize = 2 * LONGEST + 1;
/// Where the blank starts.
pub const MIDDLE: usize = SIDE * SIDE / 2;
pub const CELLS: usize = SIDE * SIDE;

/// A sequence of moves: a 1, and then two bits for each move, its place in the move order. So a
/// shorter word is less, and of two as long, the one that a search makes earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(pub u64);

impl Word {
    pub const EMPTY: Self = Self(1);
    pub const BITS: u32 = 2 * LONGEST as u32 + 1;

    pub fn then(self, letter: usize) -> Self {
        Self(self.0 << 2 | letter as u64)
    }

    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    pub fn letters(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).rev().map(move |place| (self.0 >> (2 * place)) as usize % 4)
    }

    /// Whether this word does what `other` does, and is legal wherever that is.
    pub fn replaces(self, other: Self, order: [Move; 4]) -> bool {
        let (ours, our_reach) = self.play(order);
        let (theirs, their_reach) = other.play(order);
        ours == theirs
            && our_reach.0.iter().zip(their_reach.0).all(|(&ours, theirs)| ours <= theirs)
    }

    /// Each cell that ends with another's tile, with that other cell, in order; and its reach.
    fn play(self, order: [Move; 4]) -> (Vec<(usize, usize)>, Reach) {
        let mut moved = Vec::new();
        let mut blank = MIDDLE;
        let mut reach = Reach::default();
        for step in self.letters().map(|letter| order[letter]) {
            let from = neighbour(blank, step);
            match moved.iter_mut().find(|(cell, _)| *cell == from) {
                Some((cell, _)) => *cell = blank,
                None => moved.push((blank, from)),
            }
            blank = from;
            reach = reach.with(from);
        }
        moved.retain(|(cell, origin)| cell != origin);
        moved.sort_unstable();
        (moved, reach)
    }
}

pub fn neighbour(cell: usize, step: Move) -> usize {
    match step {
        Move::Up => cell - SIDE,
        Move::Down => cell + SIDE,
        Move::Left => cell - 1,
        Move::Right => cell + 1,
    }
}

/// How far the blank has been up, down, left and right of where it started. A word is legal just
/// where the board has that much room.
#[derive(Clone, Copy, Default)]
pub struct Reach([i8; 4]);

impl Reach {
    pub fn with(self, cell: usize) -> Self {
        let [down, right] = [cell / SIDE, cell % SIDE].map(|line| line as i8 - LONGEST as i8);
        let here = [-down, down, -right, right];
        Self(std::array::from_fn(|side| self.0[side].max(here[side])))
    }

    pub fn fits(self, size: Size) -> bool {
        let [up, down, left, right] = self.0;
        ((up + down) as usize) < size.rows() && ((left + right) as usize) < size.cols()
    }
}
