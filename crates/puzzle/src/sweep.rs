//! Breadth-first search of a whole space, one bit for each state.
//!
//! It serves both the full distance table, where every tile is tracked, and pattern databases,
//! where only some are and the others move for free. A state is then a *layout* (the cells that
//! tracked tiles fill, and the region of free cells that holds the blank) and an *order* (the rank
//! of those tiles, read row by row). Each layout has a bitset over orders. A sideways move keeps
//! the order, so it is a word-wise OR; a vertical one sends each bit through a [`Shift`].

use rayon::prelude::*;
use tilebench_core::hardware::filled;

use crate::rank::{Shift, factorial};
pub use crate::subsets::Subsets;
use crate::{Move, Size};

/// The layouts of some tracked tiles, and the moves between them.
pub struct Sweep {
    size: Size,
    tiles: usize,
    subsets: Subsets,
    /// The filled cells and the blank's region, in the order of `subsets`.
    layouts: Vec<(u32, u32)>,
    /// For each set of filled cells, and once more at the end: its first layout.
    first: Vec<usize>,
    /// For each layout, the moves into it.
    arrivals: Vec<Box<[Arrival]>>,
    /// By `from * tiles + to`; only those that some move needs.
    shifts: Vec<Option<Shift>>,
}

/// Ordered so that moves with the same shift are neighbours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    shift: u8,
    source: u32,
}

/// The states at one depth.
pub struct Layer<'a> {
    /// Their distance from the root.
    pub depth: usize,
    /// How many there are.
    pub states: u64,
    sweep: &'a Sweep,
    counts: &'a [u64],
    frontier: &'a [u64],
    seen: &'a [u64],
}

impl Sweep {
    /// The space of `tiles` tracked tiles on a board of at most 25 cells.
    pub fn new(size: Size, tiles: usize) -> Self {
        let subsets = Subsets::new(size.cells(), tiles);
        let mut layouts = Vec::new();
        let mut first = vec![0];
        for filled in subsets.iter() {
            layouts.extend(regions(size, filled).map(|region| (filled, region)));
            first.push(layouts.len());
        }
        let arrivals = Vec::new();
        let shifts = vec![None; tiles * tiles];
        let mut sweep = Self { size, tiles, subsets, layouts, first, arrivals, shifts };
        let layouts = sweep.layouts.par_iter().with_min_len(256);
        sweep.arrivals = layouts.map(|&layout| sweep.arrivals_at(layout)).collect();
        for arrival in sweep.arrivals.iter().flatten() {
            let index = usize::from(arrival.shift);
            let tiles = sweep.tiles;
            if sweep.shifts[index].is_none() && index / tiles != index % tiles {
                sweep.shifts[index] = Some(Shift::new(tiles, index / tiles, index % tiles));
            }
        }
        sweep
    }

    /// The number of states, reachable or not.
    pub fn states(&self) -> u64 {
        self.layouts.len() as u64 * factorial(self.tiles)
    }

    fn layout(&self, filled: u32, blank: usize) -> usize {
        let first = self.first[self.subsets.rank(filled)];
        let holds_blank = |&(_, region): &(u32, u32)| region >> blank & 1 == 1;
        first
            + self.layouts[first..].iter().position(holds_blank).expect("the blank's cell is free")
    }

    fn arrivals_at(&self, (filled, region): (u32, u32)) -> Box<[Arrival]> {
        let place = |set: u32, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        let mut arrivals = Vec::new();
        for to in ones(filled.into()) {
            let neighbours = Move::ALL.iter().filter_map(|&step| self.size.neighbour(to, step));
            for from in neighbours.filter(|from| region >> from & 1 == 1) {
                let before = filled ^ (1 << to) ^ (1 << from);
                let old = place(before, from);
                let new = place(filled, to);
                let shift = if old == new { 0 } else { (old * self.tiles + new) as u8 };
                arrivals.push(Arrival { shift, source: self.layout(before, to) as u32 });
            }
        }
        arrivals.sort_unstable();
        arrivals.into()
    }

    fn words(&self) -> usize {
        factorial(self.tiles).div_ceil(64) as usize
    }

    /// Shows `visit` each layer around one state, on the current rayon pool. The state is its
    /// filled cells, its blank's cell and its order. Returns `None` if there is not the memory for
    /// three bits a state.
    pub fn run(
        &self,
        (filled_cells, blank, order): (u32, usize, u64),
        mut visit: impl FnMut(&Layer<'_>),
    ) -> Option<()> {
        let words = self.words();
        let bitsets = || filled(self.layouts.len() * words, 0_u64);
        let mut frontier = bitsets()?;
        let mut next = bitsets()?;
        let mut seen = bitsets()?;
        // A layout's bits in `frontier` mean something only while its count is not 0.
        let mut counts = vec![0; self.layouts.len()];
        let root = self.layout(filled_cells, blank);
        counts[root] = 1;
        for bits in [&mut frontier, &mut seen] {
            bits[root * words + order as usize / 64] = 1 << (order % 64);
        }
        for depth in 0.. {
            let states = counts.iter().sum();
            if states == 0 {
                break;
            }

            visit(&Layer {
                depth,
                states,
                sweep: self,
                counts: &counts,
                frontier: &frontier,
                seen: &seen,
            });
            let layouts = (next.par_chunks_mut(words), seen.par_chunks_mut(words), &self.arrivals);
            counts = layouts
                .into_par_iter()
                .with_min_len(min_task(words))
                .with_max_len(min_task(words) * 4)
                .map(|(next, seen, arrivals)| {
                    self.advance(arrivals, &counts, &frontier, next, seen)
                })
                .collect();
            std::mem::swap(&mut frontier, &mut next);
        }
        Some(())
    }

    /// Makes one layout's part of the next layer, and counts it.
    fn advance(
        &self,
        arrivals: &[Arrival],
        counts: &[u64],
        frontier: &[u64],
        next: &mut [u64],
        seen: &mut [u64],
    ) -> u64 {
        let mut live =
            arrivals.iter().filter(|arrival| counts[arrival.source as usize] > 0).peekable();
        if live.peek().is_none() {
            return 0;
        }
        next.fill(0);
        for arrival in live {
            let source = &frontier[arrival.source as usize * next.len()..][..next.len()];
            match &self.shifts[usize::from(arrival.shift)] {
                None => next.iter_mut().zip(source).for_each(|(next, source)| *next |= source),
                Some(shift) => for_each_one(source.iter().copied(), |order| {
                    let order = shift.apply(order as u32) as usize;
                    next[order / 64] |= 1 << (order % 64);
                }),
            }
        }
        let keep_new = |(next, seen): (&mut u64, &mut u64)| {
            *next &= !*seen;
            *seen |= *next;
            u64::from(next.count_ones())
        };
        next.iter_mut().zip(seen).map(keep_new).sum()
    }
}

impl Layer<'_> {
    /// Calls `found` with each order that this layer has in one layout. Layouts are numbered by the
    /// bit mask of their filled cells, and then by the first cell of the blank's region.
    #[inline]
    pub fn for_each_in(&self, layout: usize, found: impl FnMut(usize)) {
        if self.counts[layout] > 0 {
            let words = self.sweep.words();
            for_each_one(self.frontier[layout * words..][..words].iter().copied(), found);
        }
    }

    /// Calls `found` with each order that the set of filled cells numbered `subset` reaches for
    /// the first time in this layer, wherever the blank is.
    #[inline]
    pub fn for_each_new(&self, subset: usize, found: impl FnMut(usize)) {
        let layouts = self.sweep.first[subset]..self.sweep.first[subset + 1];
        if self.counts[layouts.clone()].iter().all(|&count| count == 0) {
            return;
        }
        let words = self.sweep.words();
        let new_in = |word: usize| {
            let mut now = 0;
            let mut before = 0;
            for layout in layouts.clone() {
                let at = layout * words + word;
                let bits = if self.counts[layout] > 0 { self.frontier[at] } else { 0 };
                now |= bits;
                before |= self.seen[at] ^ bits;
            }
            now & !before
        };
        for_each_one((0..words).map(new_in), found);
    }

    /// Writes this depth into a table that has an equal stretch of bytes for each set of filled
    /// cells, at the place that `place` gives each new order.
    pub fn record(&self, table: &mut [u8], place: impl Fn(usize) -> usize + Sync) {
        let depth = self.depth.min(254) as u8;
        let stretches = table.par_chunks_mut(table.len() / self.sweep.subsets.count());
        stretches.with_min_len(min_task(self.sweep.words())).enumerate().for_each(
            |(subset, stretch)| self.for_each_new(subset, |order| stretch[place(order)] = depth),
        );
    }
}

/// The fewest layouts that are worth handing to another thread.
fn min_task(words: usize) -> usize {
    8192_usize.div_ceil(words)
}

/// The indices of the set bits of `word`, rising.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

#[inline(always)]
fn for_each_one(words: impl Iterator<Item = u64>, mut found: impl FnMut(usize)) {
    for (index, word) in words.enumerate() {
        ones(word).for_each(|bit| found(index * 64 + bit));
    }
}

/// The regions into which the `filled` cells cut the rest of a board of at most 25 cells, in the
/// order of their first cells.
pub fn regions(size: Size, filled: u32) -> impl Iterator<Item = u32> {
    let cols = size.cols();
    let left_edge: u32 = (0..size.rows()).map(|row| 1 << (row * cols)).sum();
    let grow = move |set: u32| {
        set | set << cols | set >> cols | (set << 1 & !left_edge) | (set & !left_edge) >> 1
    };
    let mut free = !filled & ((1 << size.cells()) - 1);
    std::iter::from_fn(move || {
        let mut region = free & free.wrapping_neg();
        while grow(region) & free != region {
            region = grow(region) & free;
        }
        free ^= region;
        (region != 0).then_some(region)
    })
}
