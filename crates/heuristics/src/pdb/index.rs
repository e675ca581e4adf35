//! Where a placement's value is in a table.
//!
//! A table has a value for each *layout* and each *order* of the tiles in it. A layout is the set
//! of cells that they fill and, in a zero-aware table, the region of free cells that holds the blank.

use rustc_hash::FxHashMap;
use tilebench_puzzle::Size;
use tilebench_puzzle::rank::{Shift, factorial};
use tilebench_puzzle::sweep::{Subsets, ones, regions};

/// The most tiles in a group.
pub(super) const MOST_TILES: usize = 8;

/// What tables must have in common to share an [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub size: Size,
    pub tiles: usize,
    pub is_zero_aware: bool,
    pub layouts: usize,
}

impl Shape {
    pub fn new(size: Size, tiles: usize, is_zero_aware: bool) -> Self {
        let layouts = if is_zero_aware {
            let subsets = Subsets::new(size.cells(), tiles);
            subsets.iter().map(|filled| regions(size, filled).count()).sum()
        } else {
            (0..tiles).fold(1, |sets, chosen| sets * (size.cells() - chosen) / (chosen + 1))
        };
        Self { size, tiles, is_zero_aware, layouts }
    }

    /// The number of values.
    pub fn len(self) -> u64 {
        self.layouts as u64 * factorial(self.tiles)
    }
}

/// The layouts of one set of filled cells.
#[derive(Clone, Copy)]
pub(super) struct Regions {
    pub first: u32,
    /// Its row of [`Index::offsets`].
    pub row: u32,
}

/// What a slide does to an order: by the place that the tile leaves, then the one that it takes.
pub(super) type Shifts = [Shift; MOST_TILES * MOST_TILES];

pub(super) struct Index {
    pub subsets: Subsets,
    /// By the number of the set of filled cells. Empty unless zero-aware: that is then the layout.
    pub regions: Vec<Regions>,
    /// By the blank's cell: how far past the first layout its own is. Many sets share each row.
    pub offsets: Vec<[u8; 32]>,
    pub shifts: Shifts,
}

impl Index {
    pub fn new(Shape { size, tiles, is_zero_aware, .. }: Shape) -> Self {
        let subsets = Subsets::new(size.cells(), tiles);
        let mut next = 0;
        let mut offsets = Vec::new();
        let mut rows = FxHashMap::default();
        let number = |filled: u32| {
            // The blank is never in a filled cell, so those may as well join the largest region.
            let numbered = || regions(size, filled).zip(0_u8..);
            let largest = numbered().max_by_key(|(region, _)| region.count_ones());
            let (first, mut row) = (next, [largest.map_or(0, |(_, offset)| offset); 32]);
            for (region, offset) in numbered() {
                ones(region.into()).for_each(|cell| row[cell] = offset);
                next += 1;
            }
            let row = *rows.entry(row).or_insert_with(|| {
                offsets.push(row);
                offsets.len() as u32 - 1
            });
            Regions { first, row }
        };
        let regions = subsets.iter().take_while(|_| is_zero_aware).map(number).collect();

        // A tile passes fewer others than a row holds.
        let shift = |places: usize| {
            let (from, to) = (places / MOST_TILES, places % MOST_TILES);
            let occurs = from.max(to) < tiles && from.abs_diff(to) < size.cols();
            if occurs { Shift::new(tiles, from, to) } else { Shift::new(tiles, 0, 0) }
        };
        Self { subsets, regions, offsets, shifts: std::array::from_fn(shift) }
    }
}
