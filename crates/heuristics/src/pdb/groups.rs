//! A database's groups of tiles, and how their values follow a search move by move.

use std::sync::Arc;

use tilebench_puzzle::rank::rank;
use tilebench_puzzle::sweep::ones;
use tilebench_puzzle::{Board, State};
use tilebench_puzzle::{Cost, Slide};

use super::index::{Index, MOST_TILES};
use super::patterns::Pattern;
use super::store::TableStore;
use super::table::Table;
use crate::Error;

/// The groups of tiles that a pattern database looks up.
///
/// A *view* is one partition of the tiles, or its mirror image. Its estimate is the sum of its
/// groups' values, and the database's is the greatest of those. Views may share groups.
///
/// This is for engines that have many look-ups in flight at once. Other searches need only
/// [`Heuristic`](tilebench_puzzle::Heuristic).
#[derive(Clone)]
pub struct Groups {
    cells: usize,
    groups: Vec<Group>,
    views: usize,
    /// By tile: a bit for each group that has it.
    by_tile: [u32; 32],
}

#[derive(Clone)]
struct Group {
    table: Arc<Table>,
    /// Where the reflection or rotation that fits the group to its table puts each cell.
    images: [u8; 32],
    /// A bit for each of its tiles.
    tiles: u32,
    /// By tile: the image of its home.
    homes: [u8; 32],
    /// A bit for each view that has it.
    views: u16,
}

/// Where one group's tiles are, and what its table says of that.
///
/// One word holds the cells that they fill, the rank of their homes read row by row, and the
/// value. A struct would be written in parts and copied whole, which stalls the processor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement(u64);

impl Placement {
    #[inline(always)]
    fn new(cells: u32, order: u32) -> Self {
        Self(u64::from(cells) | u64::from(order) << 32)
    }

    /// The table's value.
    #[inline(always)]
    pub fn value(self) -> u8 {
        (self.0 >> 56) as u8
    }

    /// Completes a placement that [`Reader::slide`] gave.
    #[inline(always)]
    pub fn valued(self, value: u8) -> Self {
        Self(self.0 | u64::from(value) << 56)
    }
}

/// A state's placements and its views' estimates, with room for so many of each.
#[derive(Clone, Copy, Debug)]
pub struct Sums<const GROUPS: usize, const VIEWS: usize> {
    /// By group.
    pub placements: [Placement; GROUPS],
    /// By view, and then 0.
    pub estimates: [u16; VIEWS],
}

impl<const GROUPS: usize, const VIEWS: usize> Default for Sums<GROUPS, VIEWS> {
    fn default() -> Self {
        Self { placements: [Placement::default(); GROUPS], estimates: [0; VIEWS] }
    }
}

impl<const GROUPS: usize, const VIEWS: usize> Sums<GROUPS, VIEWS> {
    /// The greatest estimate.
    #[inline(always)]
    pub fn cost(&self) -> Cost {
        self.estimates.into_iter().fold(0, u16::max).into()
    }

    #[inline(always)]
    fn set(&mut self, group: usize, views: u16, placement: Placement) {
        let old = std::mem::replace(&mut self.placements[group], placement);
        let change = u16::from(placement.value()).wrapping_sub(old.value().into());
        for (view, estimate) in self.estimates.iter_mut().enumerate() {
            *estimate = estimate.wrapping_add(if views & 1 << view == 0 { 0 } else { change });
        }
    }
}

/// All that it takes to look one group up, side by side.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    images: [u8; 32],
    values: &'a [u8],
    layouts: usize,
    index: &'a Index,
    /// A bit for each view that has the group.
    pub views: u16,
}

impl<'a> Reader<'a> {
    /// The placement after one of the group's tiles slides, and where its value is. That is not
    /// read yet, so it can be prefetched.
    #[inline(always)]
    pub fn slide(&self, before: Placement, from: u8, to: u8) -> (Placement, &'a u8) {
        let [from, to] = [from, to].map(|cell| self.images[usize::from(cell % 32)] % 32);
        let others = before.0 as u32 ^ 1 << from;
        let place = |cell: u8| (others & ((1 << cell) - 1)).count_ones() as usize;
        let shift = &self.index.shifts[(place(from) * MOST_TILES + place(to)) % MOST_TILES.pow(2)];
        let cells = others | 1 << to;
        let order = shift.apply((before.0 >> 32) as u16 as u32);
        (Placement::new(cells, order), self.value(cells, order, from))
    }

    #[inline(always)]
    fn value(&self, cells: u32, order: u32, blank: u8) -> &'a u8 {
        let subset = self.index.subsets.rank(cells);
        let layout = self.index.regions.get(subset).map_or(subset, |regions| {
            regions.first as usize
                + usize::from(self.index.offsets[regions.row as usize][usize::from(blank % 32)])
        });
        &self.values[order as usize * self.layouts + layout]
    }
}

impl Groups {
    /// The most groups that a database can have.
    pub const MOST: usize = 32;
    /// The most views.
    pub const MOST_VIEWS: usize = 16;

    pub(super) fn new(
        views: &[Vec<Pattern>],
        target: &Board,
        store: &TableStore,
    ) -> Result<Self, Error> {
        let mut patterns: Vec<(&Pattern, u16)> = Vec::new();
        for (view, members) in views.iter().enumerate().take(Self::MOST_VIEWS) {
            for pattern in members {
                match patterns.iter_mut().find(|(known, _)| known.homes == pattern.homes) {
                    Some((_, views)) => *views |= 1 << view,
                    None => patterns.push((pattern, 1 << view)),
                }
            }
        }
        if views.is_empty() || views.len() > Self::MOST_VIEWS || patterns.len() > Self::MOST {
            return Err(Error::Partitions);
        }
        let (mut groups, mut by_tile) = (Vec::new(), [0; 32]);
        for (&Pattern { key, images, homes: cells }, views) in patterns {
            let (mut tiles, mut homes) = (0, [0; 32]);
            for cell in ones(cells.into()) {
                let tile = usize::from(target.tiles()[cell]);
                tiles |= 1 << tile;
                homes[tile] = images[cell];
                by_tile[tile] |= 1 << groups.len();
            }
            groups.push(Group { table: store.table(key)?, images, tiles, homes, views });
        }
        Ok(Self { cells: target.size().cells(), groups, views: views.len(), by_tile })
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// The number of views.
    pub fn views(&self) -> usize {
        self.views
    }

    /// The groups that have this tile. Each view has one of them.
    #[inline(always)]
    pub fn with_tile(&self, tile: u8) -> impl Iterator<Item = usize> {
        ones(self.by_tile[usize::from(tile % 32)].into())
    }

    /// The way to look up one group.
    #[inline(always)]
    pub fn reader(&self, group: usize) -> Reader<'_> {
        let Group { table, images, views, .. } = &self.groups[group];
        Reader {
            images: *images,
            values: &table.values,
            layouts: table.layouts,
            index: &table.index,
            views: *views,
        }
    }

    /// Looks every group up.
    pub fn evaluate<const G: usize, const V: usize>(&self, state: &impl State) -> Sums<G, V> {
        let mut tiles = [0; 32];
        (0..self.cells).for_each(|cell| tiles[cell] = state.tile(cell));
        self.evaluate_tiles(&tiles[..self.cells])
    }

    fn evaluate_tiles<const G: usize, const V: usize>(&self, tiles: &[u8]) -> Sums<G, V> {
        let (mut sums, mut places) = (Sums::default(), [0; 32]);
        tiles.iter().zip(0..).for_each(|(&tile, cell)| places[usize::from(tile % 32)] = cell);
        for (index, group) in self.groups.iter().enumerate() {
            let image = |tile: usize| group.images[usize::from(places[tile] % 32_u8)];
            let (mut cells, mut homes, mut order) = (0_u32, [0; 32], [0; MOST_TILES]);
            for tile in ones(group.tiles.into()) {
                cells |= 1 << image(tile);
                homes[usize::from(image(tile) % 32)] = group.homes[tile];
            }
            ones(cells.into()).zip(&mut order).for_each(|(cell, home)| *home = homes[cell]);
            let order = rank(&order[..cells.count_ones() as usize]) as u32;
            let value = *self.reader(index).value(cells, order, image(0));
            sums.set(index, group.views, Placement::new(cells, order).valued(value));
        }
        sums
    }

    /// Looks up the groups of the tile that slides.
    #[inline(always)]
    pub fn update<const G: usize, const V: usize>(
        &self,
        before: &Sums<G, V>,
        slide: Slide,
    ) -> Sums<G, V> {
        let mut after = *before;
        for group in self.with_tile(slide.tile) {
            let reader = self.reader(group);
            let (placement, &value) = reader.slide(before.placements[group], slide.from, slide.to);
            after.set(group, reader.views, placement.valued(value));
        }
        after
    }
}
