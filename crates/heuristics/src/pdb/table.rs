//! One group's table: what names it, and how it is built.

use std::sync::Arc;

use memmap2::{Mmap, MmapMut};
use rayon::prelude::*;
use tilebench_puzzle::rank::factorial;
use tilebench_puzzle::sweep::Sweep;

use super::index::{Index, Shape};

/// How the names of tables begin, before their version.
pub(super) const PREFIX: &str = "pdb-v";
/// Raised when the files change. Those of another version are listed and removed, but never read.
const VERSION: u8 = 2;

/// All that a table's contents depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub shape: Shape,
    /// The blank's home, or any cell that the blank can reach from there past no tile of the group.
    pub blank: u8,
    /// The tiles' homes, a bit for each cell.
    pub homes: u32,
}

impl Key {
    /// A byte for each value.
    pub fn bytes(self) -> u64 {
        self.shape.len()
    }

    /// About the most memory that building takes: the table, and three bits for each placement and
    /// each region that the blank can be in, or else the table twice.
    pub fn bytes_to_build(self) -> u64 {
        self.bytes() * 9 / 4
    }

    pub fn name(self) -> String {
        let Self { shape: Shape { size, tiles, is_zero_aware, .. }, blank, homes } = self;
        let kind = if is_zero_aware { "-zero" } else { "" };
        format!("{PREFIX}{VERSION}-{size}-{tiles}tiles-{homes:x}-{blank}{kind}")
    }

    /// The table's values, or `None` without the memory. `progress` hears the fraction done.
    pub fn build(self, mut progress: impl FnMut(f64)) -> Option<Mmap> {
        let sweep = Sweep::new(self.shape.size, self.shape.tiles);
        let mut values = zeroed(self.bytes().try_into().ok()?)?;
        values.fill(u8::MAX);
        let mut done = 0;
        sweep.run((self.homes, self.blank.into(), 0), |layer| {
            if self.shape.is_zero_aware {
                let depth = layer.depth.min(254) as u8;
                let stretches = values.par_chunks_mut(factorial(self.shape.tiles) as usize);
                stretches.with_min_len(64).enumerate().for_each(|(layout, stretch)| {
                    layer.for_each_in(layout, |order| stretch[order] = depth);
                });
            } else {
                layer.record(&mut values, |order| order);
            }
            done += layer.states;
            progress(done as f64 / sweep.states() as f64);
        })?;
        transposed(&values, self.shape.layouts)?.make_read_only().ok()
    }
}

fn zeroed(bytes: usize) -> Option<MmapMut> {
    let values = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    let _ = values.advise(memmap2::Advice::HugePage);
    Some(values)
}

/// The columns of a table of `rows` rows, one after another.
fn transposed(values: &[u8], rows: usize) -> Option<MmapMut> {
    // A square of this side is copied at a time, so that both of its forms stay in the cache.
    const SIDE: usize = 64;
    let mut turned = zeroed(values.len())?;
    let cols = values.len() / rows;
    turned.par_chunks_mut(SIDE * rows).enumerate().for_each(|(band, columns)| {
        for (square, from) in values.chunks(SIDE * cols).enumerate() {
            for (col, column) in (SIDE * band..).zip(columns.chunks_mut(rows)) {
                let cells = from[col..].iter().step_by(cols);
                column[SIDE * square..].iter_mut().zip(cells).for_each(|(to, from)| *to = *from);
            }
        }
    });
    Some(turned)
}

/// The fewest moves of a group's tiles that bring them home, for each placement of them.
pub(super) struct Table {
    /// By order, then by layout. Most moves keep the order and lead to a nearby layout, so a search
    /// touches few pages.
    pub values: Mmap,
    pub layouts: usize,
    pub index: Arc<Index>,
}
