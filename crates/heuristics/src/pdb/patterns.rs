//! Which tables a pattern database uses.
//!
//! A table depends on its tiles' home cells and the blank's, not on what the tiles are called. So
//! every target is first turned or reflected until its blank is as near the first cell as it goes.
//! Goals `first` and `last` then share their tables, as do all boards with the blank in a corner.

use tilebench_puzzle::{Board, Size};

use super::index::Shape;
use super::partition::Partition;
use super::store::{TableInfo, TableStore};
use super::table::Key;
use crate::Error;

/// The largest table, in bytes. Seven tiles of 5x5 fit, and eight do not.
pub(super) const LARGEST_TABLE: u64 = u32::MAX as u64;
pub(super) const MOST_CELLS: usize = 25;

/// One group of a target's tiles, and the table that serves it.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// The tiles' cells in the target.
    pub homes: u32,
    /// Where each cell of the target is in the table.
    pub images: [u8; 32],
    pub key: Key,
}

/// Groups of home cells, one for each table.
#[derive(Clone, Debug)]
pub struct Patterns {
    size: Size,
    /// The cell that is in no group.
    blank: u8,
    groups: Vec<u32>,
    reflects: bool,
}

impl Patterns {
    /// Korf and Felner's 7-8 for 4x4: the upper half and the lower half.
    pub fn seven_eight(size: Size) -> Result<Self, Error> {
        Self::drawn(size, &[".aaa", "aaaa", "bbbb", "bbbb"])
    }

    /// 6-6-3 for 4x4.
    pub fn six_six_three(size: Size) -> Result<Self, Error> {
        Self::drawn(size, &[".abb", "aabb", "aabb", "accc"])
    }

    /// 5-5-5 for 4x4.
    pub fn five_five_five(size: Size) -> Result<Self, Error> {
        Self::drawn(size, &[".aaa", "aabb", "ccbb", "cccb"])
    }

    /// Korf and Felner's 6-6-6-6 for 5x5.
    pub fn four_sixes(size: Size) -> Result<Self, Error> {
        Self::drawn(size, &[".aabb", "aaabb", "ccabb", "ccddd", "ccddd"])
    }

    /// Patterns that build quickly: 6-6-3 for 4x4, 6-6-6-6 for 5x5, and for other sizes even slices
    /// of at most six tiles across the board's longer side.
    pub fn for_size(size: Size) -> Result<Self, Error> {
        check_size(size)?;
        let slices = |_| Ok(Self::slices(size, (size.cells() - 1).div_ceil(6).max(2)));
        Self::six_six_three(size).or_else(|_| Self::four_sixes(size)).or_else(slices)
    }

    /// `count` even slices across the board's longer side.
    pub(super) fn slices(size: Size, count: usize) -> Self {
        let mut cells: Vec<usize> = (1..size.cells()).collect();
        if size.cols() > size.rows() {
            cells.sort_by_key(|&cell| size.position(cell).1);
        }
        let mut groups = vec![0; count];
        for (index, cell) in cells.iter().enumerate() {
            groups[index * count / cells.len()] |= 1 << cell;
        }
        Self { size, blank: 0, groups, reflects: true }
    }

    /// The patterns of the homes that a user's groups of tiles have in `goal`.
    pub fn from_partition(partition: &Partition, goal: &Board) -> Result<Self, Error> {
        let size = goal.size();
        check_size(size)?;
        let fail = |why: String| Err(Error::Partition(why));
        let tiles = || partition.0.iter().flatten().map(|&tile| usize::from(tile));
        if let Some(tile) = tiles().find(|&tile| tile >= size.cells()) {
            return fail(format!("a {size} board has no tile {tile}"));
        }
        if let Some(tile) = (1..size.cells()).find(|&tile| tiles().all(|other| other != tile)) {
            return fail(format!("tile {tile} is in no group"));
        }
        let [image, _] = images(goal);
        let homes = goal.cells_by_tile();
        let bit = |&tile: &u8| 1 << image[usize::from(homes[usize::from(tile)])];
        let groups = partition.0.iter().map(|group| group.iter().map(bit).sum()).collect();
        let patterns = Self { size, blank: image[goal.blank()], groups, reflects: true };
        match patterns.views(goal)[0]
            .iter()
            .map(|pattern| pattern.key)
            .find(|key| key.bytes() > LARGEST_TABLE)
        {
            Some(key) => {
                fail(format!("the table for {} tiles of {size} would pass 4 GiB", key.shape.tiles))
            }
            None => Ok(patterns),
        }
    }

    /// The same, with or without the look-ups of the board's mirror image. They are made unless
    /// this says otherwise.
    pub fn reflecting(self, reflects: bool) -> Self {
        Self { reflects, ..self }
    }

    /// The tables that a database aimed at `target` needs.
    pub fn tables(&self, target: &Board, store: &TableStore) -> Vec<TableInfo> {
        self.views(target)[0].iter().map(|pattern| store.info(pattern.key)).collect()
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn group_sizes(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(|group| group.count_ones() as usize)
    }

    /// The groups for `target` and for its mirror image. If the target's blank is at home in a
    /// group's cell, that group takes the spare cell instead.
    pub(super) fn views(&self, target: &Board) -> [Vec<Pattern>; 2] {
        let [plain, mirrored] = images(target);
        [plain, if self.reflects { mirrored } else { plain }].map(|images| {
            let blank = images[target.blank()];
            let pattern = |&group: &u32| {
                let swap = if group >> blank & 1 == 1 { 1 << blank | 1 << self.blank } else { 0 };
                let shape = Shape::new(self.size, group.count_ones() as usize, false);
                let key = Key { shape, blank, homes: group ^ swap };
                let home = |cell: usize| (key.homes >> images[cell] & 1) << cell;
                Pattern { homes: (0..self.size.cells()).map(home).sum(), images, key }
            };
            self.groups.iter().map(pattern).collect()
        })
    }

    pub(super) fn drawn(size: Size, rows: &[&str]) -> Result<Self, Error> {
        if (size.rows(), size.cols()) != (rows.len(), rows.len()) {
            return Err(Error::Size { size, serves: format!("only {0}x{0}", rows.len()) });
        }
        let cells = || rows.iter().flat_map(|row| row.bytes()).enumerate();
        let group = |name: u8| cells().map(|(cell, at)| u32::from(at == name) << cell).sum();
        Ok(Self {
            size,
            blank: 0,
            groups: (b'a'..=b'z').map(group).take_while(|&group| group != 0).collect(),
            reflects: true,
        })
    }
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.cells() <= MOST_CELLS {
        return Ok(());
    }
    Err(Error::Size { size, serves: "boards of up to 25 cells".to_owned() })
}

/// Two symmetries of the board that take the blank to the least cell that any does. They are the
/// same one twice if there is no other.
fn images(target: &Board) -> [[u8; 32]; 2] {
    let all: Vec<[u8; 32]> = symmetries(target.size()).collect();
    let blank = |images: &&[u8; 32]| images[target.blank()];
    [all.iter().min_by_key(blank), all.iter().rev().min_by_key(blank)]
        .map(|images| *images.expect("every board has symmetries"))
}

/// Where each reflection or rotation of the board puts each cell.
pub(super) fn symmetries(size: Size) -> impl Iterator<Item = [u8; 32]> {
    let (rows, cols) = (size.rows(), size.cols());
    (0..if rows == cols { 8 } else { 4 }).map(move |symmetry: u8| {
        let mut images = [0; 32];
        for (cell, image) in images.iter_mut().enumerate().take(size.cells()) {
            let (row, col) = size.position(cell);
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let col = if symmetry & 2 == 0 { col } else { cols - 1 - col };
            *image = if symmetry & 4 == 0 { row * cols + col } else { col * cols + row } as u8;
        }
        images
    })
}
