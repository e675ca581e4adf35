//! Which tables a zero-aware database uses.

use tilebench_puzzle::sweep::{ones, regions};
use tilebench_puzzle::{Board, Size};

use super::index::{MOST_TILES, Shape};
use super::patterns::{LARGEST_TABLE, Pattern, Patterns, check_size, symmetries};
use super::store::{TableInfo, TableStore};
use super::table::Key;
use crate::Error;

/// Partitions of 5x5 with many groups in common. They are five of the seven in the small catalogue
/// of Robert Clausecker's 24-puzzle solver; the other two cost more time than they save. The third is
/// the mirror image of Korf and Felner's.
const TWENTY_FOUR: [[&str; 5]; 5] = [
    [".aabb", "aabbb", "aabcc", "dddcc", "dddcc"],
    [".abbb", "aabbb", "accdd", "accdd", "accdd"],
    [".abbb", "aabbb", "aaacc", "dddcc", "dddcc"],
    [".aabb", "aaccb", "aaccb", "dddcb", "dddcb"],
    [".abbb", "aabbb", "acccd", "acccd", "adddd"],
];

/// The partitions of a [`ZeroAwareDatabase`](crate::ZeroAwareDatabase).
#[derive(Clone, Debug)]
pub struct Catalogue {
    partitions: Vec<Patterns>,
    /// By the number of tiles. Counting a shape's layouts takes too long to do for each target.
    shapes: [Option<Shape>; MOST_TILES + 1],
}

impl Catalogue {
    /// These partitions, which must be of one size of board.
    pub fn new(partitions: Vec<Patterns>) -> Result<Self, Error> {
        let size = partitions.first().ok_or(Error::Partitions)?.size();
        if partitions.iter().any(|partition| partition.size() != size) {
            return Err(Error::Partitions);
        }
        let mut shapes = [None; MOST_TILES + 1];
        for tiles in partitions.iter().flat_map(Patterns::group_sizes) {
            let shape = shapes[tiles].get_or_insert_with(|| Shape::new(size, tiles, true));
            if shape.len() > LARGEST_TABLE {
                let why = format!("the table for {tiles} tiles of {size} would pass 4 GiB");
                return Err(Error::Partition(why));
            }
        }
        Ok(Self { partitions, shapes })
    }

    /// The first `most` of the partitions that solve boards of this size soonest, with tables of
    /// under 4 GiB in all. Only 5x5 has several.
    pub fn for_size(size: Size, most: usize) -> Result<Self, Error> {
        check_size(size)?;
        let drawn = TWENTY_FOUR.iter().take(most).map(|rows| Patterns::drawn(size, rows));
        Self::new(drawn.collect::<Result<_, _>>().unwrap_or_else(|_| {
            let tiles = match size.cells() {
                ..=16 => 8,
                17..=20 => 7,
                _ => 6,
            };
            vec![Patterns::slices(size, (size.cells() - 1).div_ceil(tiles))]
        }))
    }

    /// [`Patterns::reflecting`] for each partition.
    pub fn reflecting(self, reflects: bool) -> Self {
        let partitions = self.partitions.into_iter().map(|one| one.reflecting(reflects)).collect();
        Self { partitions, ..self }
    }

    /// The tables that a database aimed at `target` needs.
    pub fn tables(&self, target: &Board, store: &TableStore) -> Vec<TableInfo> {
        let mut keys = Vec::new();
        for pattern in self.views(target).concat() {
            keys.extend((!keys.contains(&pattern.key)).then_some(pattern.key));
        }
        keys.into_iter().map(|key| store.info(key)).collect()
    }

    /// The groups of each view for `target`. A view that repeats another is left out.
    pub(super) fn views(&self, target: &Board) -> Vec<Vec<Pattern>> {
        let mut views = Vec::new();
        let mut seen = Vec::new();
        let symmetries: Vec<[u8; 32]> = symmetries(target.size()).collect();
        for view in self.partitions.iter().flat_map(|partition| partition.views(target)) {
            let mut homes: Vec<u32> = view.iter().map(|pattern| pattern.homes).collect();
            homes.sort_unstable();
            if !seen.contains(&homes) {
                views.push(
                    homes.iter().map(|&homes| self.fit(homes, target, &symmetries)).collect(),
                );
                seen.push(homes);
            }
        }
        views
    }

    /// Turns a group the way that gives the least key, so that congruent groups share a table.
    fn fit(&self, homes: u32, target: &Board, symmetries: &[[u8; 32]]) -> Pattern {
        let shape = self.shapes[homes.count_ones() as usize].expect("each group's shape is known");
        let turned = |&images: &[u8; 32]| {
            let filled = ones(homes.into()).map(|cell| 1 << images[cell]).sum();
            let has_blank = |region: &u32| region >> images[target.blank()] & 1 == 1;
            let region = regions(shape.size, filled).find(has_blank).expect("the blank is free");
            let blank = region.trailing_zeros() as u8;
            let key = Key { shape, blank, homes: filled };
            Pattern { key, images, homes }
        };
        let patterns = symmetries.iter().map(turned);
        patterns.min_by_key(|pattern| (pattern.key.homes, pattern.key.blank)).expect("there are 4")
    }
}
