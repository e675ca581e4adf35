//! Finds the words that a lesser word replaces, shortest first.

use tilebench_puzzle::{Move, Size};

use super::machine::{REFUSED, refusing};
use super::word::{CELLS, LONGEST, MIDDLE, Reach, Word, neighbour};

/// The machine that refuses every such word of up to [`LONGEST`] moves. Its letters are places in
/// `order`.
pub fn learn(size: Size, order: [Move; 4]) -> Vec<[u32; 4]> {
    let numbers = |first: u64| (first..).take(CELLS).map(scramble).collect();
    let keys = numbers(1);
    let tiles = numbers(1 << 32);
    let mut walk = Walk { size, order, tiles, keys, machine: refusing(&[]) };
    // Words with one effect are all even or all odd.
    let mut refused = Vec::new();
    let mut by_parity = [vec![Word::EMPTY.0], Vec::new()];
    for len in 1..=LONGEST {
        let words = &mut by_parity[len % 2];
        let start = Prefix {
            word: Word::EMPTY,
            state: 0,
            blank: MIDDLE,
            reach: Reach::default(),
            effect: 0,
        };
        walk.extend(start, len, words);
        words.sort_unstable();
        let word = |entry: &u64| Word(entry % (1 << Word::BITS));
        for alike in words.chunk_by(|a, b| (a ^ b) >> Word::BITS == 0) {
            for (index, later) in alike.iter().map(word).enumerate().skip(1) {
                let replaces = |lesser: Word| lesser.replaces(later, order);
                if later.len() == len && alike[..index].iter().map(word).any(replaces) {
                    refused.push(later);
                }
            }
        }
        walk.machine = refusing(&refused);
    }
    walk.machine
}

/// A board without edges.
struct Walk {
    size: Size,
    order: [Move; 4],
    /// By cell: a number for the cell, and one for the tile that is in it.
    keys: Vec<u64>,
    tiles: Vec<u64>,
    machine: Vec<[u32; 4]>,
}

#[derive(Clone, Copy)]
struct Prefix {
    word: Word,
    state: u32,
    blank: usize,
    reach: Reach,
    /// A hash of what the word does.
    effect: u64,
}

impl Walk {
    /// Lists the words of `more` further moves that fit the board and are not refused yet, each
    /// below the top of its effect's hash.
    fn extend(&mut self, prefix: Prefix, more: usize, words: &mut Vec<u64>) {
        if more == 0 {
            return words.push(prefix.effect >> Word::BITS << Word::BITS | prefix.word.0);
        }
        for (letter, state) in self.machine[prefix.state as usize].into_iter().enumerate() {
            let blank = neighbour(prefix.blank, self.order[letter]);
            let reach = prefix.reach.with(blank);
            if state != REFUSED && reach.fits(self.size) {
                let change = self.keys[prefix.blank].wrapping_sub(self.keys[blank]);
                let effect = prefix.effect.wrapping_add(self.tiles[blank].wrapping_mul(change));
                let word = prefix.word.then(letter);
                self.tiles.swap(prefix.blank, blank);
                self.extend(Prefix { word, state, blank, reach, effect }, more - 1, words);
                self.tiles.swap(prefix.blank, blank);
            }
        }
    }
}

fn scramble(number: u64) -> u64 {
    (0..3).fold(number, |word, _| (word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
