//! A look-up in two steps, so that each step can be made for many before the next.

use tilebench_core::hardware::prefetch;
use tilebench_heuristics::{Groups, Placement, Reader};
use tilebench_puzzle::sweep::ones;

use super::node::{BlockNode, PackedMove, Slack};

#[derive(Clone, Copy)]
pub struct Successor<const W: usize> {
    /// It is the parent's in the views that are still `due`.
    pub slack: Slack<W>,
    pub due: u16,
    pub tight: u16,
    pub tile: u8,
    /// Its place in the next level.
    pub place: u8,
}

/// One group's new placement, with its value on the way from memory.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub placement: Placement,
    pub value: &'a u8,
    old_value: u8,
    pub successor: u8,
    pub group: u8,
}

impl Lookup<'_> {
    pub fn unused() -> Self {
        Self { placement: Placement::default(), value: &0, old_value: 0, successor: 0, group: 0 }
    }
}

pub struct Tables<'a, const G: usize, const W: usize> {
    /// By group, filled up with repeats so that no index needs a check.
    readers: [Reader<'a>; G],
    lanes: [[u64; W]; G],
    /// By tile and view.
    groups: [[u8; Groups::MOST_VIEWS]; 32],
}

impl<'a, const G: usize, const W: usize> Tables<'a, G, W> {
    pub fn new(tables: &'a Groups) -> Self {
        let readers: [Reader<'a>; G] =
            std::array::from_fn(|group| tables.reader(group % tables.count()));
        let mut groups = [[0; _]; 32];
        for (tile, by_view) in (0..).zip(&mut groups) {
            for group in tables.with_tile(tile) {
                ones(readers[group].views.into()).for_each(|view| by_view[view] = group as u8);
            }
        }
        Self { lanes: readers.map(|reader| Slack::lanes(reader.views)), readers, groups }
    }

    /// Asks for the moved tile's group in the first of `views`.
    #[inline(always)]
    pub fn request(
        &self,
        parent: &BlockNode<G, W>,
        made: PackedMove,
        index: u8,
        successor: &mut Successor<W>,
        views: u16,
    ) -> Lookup<'a> {
        let by_view = &self.groups[usize::from(successor.tile % 32)];
        let group =
            usize::from(by_view[u32::from(views).trailing_zeros() as usize % by_view.len()]) % G;
        let reader = &self.readers[group];
        let old = parent.placements[group];
        let (placement, value) = reader.slide(old, made.from(), made.to());
        prefetch(value);
        successor.due &= !reader.views;
        Lookup { placement, value, old_value: old.value(), successor: index, group: group as u8 }
    }

    #[inline(always)]
    pub fn answer(&self, lookup: &Lookup<'_>, successor: &mut Successor<W>) -> Slack<W> {
        let rise = i64::from(*lookup.value) + 1 - i64::from(lookup.old_value);
        successor.slack = successor.slack.less(&self.lanes[usize::from(lookup.group) % G], rise);
        successor.slack
    }
}
