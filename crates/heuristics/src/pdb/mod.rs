//! Additive pattern databases (Korf and Felner 2002).
//!
//! The tiles are split into groups. A group's table holds, for every placement of its tiles, the
//! fewest moves *of those tiles* that bring them home. No move counts for two groups, so the values
//! add up. Reflecting the board gives a second sum from the same tables, and the greater is used.

mod catalogue;
mod file;
mod groups;
mod index;
mod lock;
mod partition;
mod patterns;
mod store;
mod table;

pub use catalogue::Catalogue;
pub use groups::{Groups, Placement, Reader, Sums};
pub use partition::Partition;
pub use patterns::Patterns;
pub use store::{CachedTable, Notice, TableInfo, TableStore};
use tilebench_puzzle::{Board, State};
use tilebench_puzzle::{Cost, Heuristic, Slide};

use crate::Error;

/// The sum of several tables, for the board and for its mirror image.
///
/// A table keeps the least value over the blank's places, so it is admissible but not consistent.
#[derive(Clone)]
pub struct PatternDatabase(Groups);

impl PatternDatabase {
    /// The heuristic for `target`, which may be any board of the patterns' size. Tables that are
    /// not in `store` yet are built.
    pub fn new(patterns: &Patterns, target: &Board, store: &TableStore) -> Result<Self, Error> {
        Groups::new(&patterns.views(target), target, store).map(Self)
    }
}

/// The greatest sum over several partitions and their mirror images, from tables that also know
/// which region of free cells holds the blank (Clausecker and Reinefeld 2019).
///
/// A move changes it by exactly 1, so it is consistent.
#[derive(Clone)]
pub struct ZeroAwareDatabase(Groups);

impl ZeroAwareDatabase {
    /// The heuristic for `target`, which may be any board of the catalogue's size. Tables that are
    /// not in `store` yet are built.
    pub fn new(catalogue: &Catalogue, target: &Board, store: &TableStore) -> Result<Self, Error> {
        Groups::new(&catalogue.views(target), target, store).map(Self)
    }
}

macro_rules! heuristic {
    ($database:ty, $memo:ty) => {
        impl AsRef<Groups> for $database {
            fn as_ref(&self) -> &Groups {
                &self.0
            }
        }

        impl Heuristic for $database {
            type Memo = $memo;

            const MAX_CELLS: usize = patterns::MOST_CELLS;

            fn evaluate<S: State>(&self, state: &S) -> $memo {
                self.0.evaluate(state)
            }

            #[inline(always)]
            fn update<S: State>(&self, before: &$memo, slide: Slide, _: &S) -> $memo {
                self.0.update(before, slide)
            }

            #[inline(always)]
            fn cost(&self, sums: &$memo) -> Cost {
                sums.cost()
            }
        }
    };
}

heuristic!(PatternDatabase, Sums<{ 2 * partition::MOST_GROUPS }, 2>);
heuristic!(ZeroAwareDatabase, Sums<{ Groups::MOST }, { Groups::MOST_VIEWS }>);
