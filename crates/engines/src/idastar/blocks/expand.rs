//! Makes one block's successors, in rounds of look-ups that are in flight together.
//!
//! A successor's first look-ups are for views that have no slack, since those cut it if they rise.
//! Only one that is still within the bound has the rest of its groups looked up.

use std::hint::select_unpredictable;

use tilebench_core::hardware::prefetch;
use tilebench_heuristics::Groups;
use tilebench_puzzle::Problem;

use super::lookup::{Lookup, Successor, Tables};
use super::node::{BlockNode, PackedMove, Slack};
use crate::sequences::Sequences;

/// The most nodes in a block.
pub const LARGEST_BLOCK: usize = (SUCCESSORS - 1) / 3;
/// Only the start has four successors, and it has a block to itself.
const SUCCESSORS: usize = 256;

pub struct Expander<'a, const G: usize, const W: usize> {
    machine: &'a Sequences,
    /// By blank: its moves in order, filled up to four.
    steps: [[u32; 4]; 32],
    tables: Tables<'a, G, W>,
    all_views: u16,
    /// The rounds of one look-up for each successor, before the round that makes all the rest.
    single_rounds: usize,
    made: [PackedMove; SUCCESSORS],
    successors: [Successor<W>; SUCCESSORS],
    /// The successors that are still in the running.
    open: [u8; SUCCESSORS],
    lookups: Vec<Lookup<'a>>,
}

impl<'a, const G: usize, const W: usize> Expander<'a, G, W> {
    pub fn new(problem: &Problem, tables: &'a Groups, machine: &'a Sequences) -> Self {
        let mut steps = [[PackedMove::UNREAL; 4]; 32];
        for (cell, slots) in (0..problem.size().cells() as u8).zip(&mut steps) {
            for (slot, shift) in slots.iter_mut().zip(problem.shifts(cell, None)) {
                *slot = PackedMove::step(shift);
            }
        }
        let slack = Slack::new(std::iter::empty());
        Self {
            machine,
            steps,
            tables: Tables::new(tables),
            all_views: ((1_u32 << tables.views()) - 1) as u16,
            single_rounds: if tables.views() > 2 { 3 } else { 1 },
            made: [PackedMove(0); _],
            successors: [Successor { slack, due: 0, tight: 0, tile: 0, place: 0 }; _],
            open: [0; _],
            lookups: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.lookups[..])
    }

    /// The moves from a block that the machine allows, in order.
    #[inline(always)]
    pub fn moves(&mut self, block: &[BlockNode<G, W>]) -> &[PackedMove] {
        let mut count = 0;
        for (parent, node) in (0..).zip(block) {
            let row = self.machine.row(node.machine);
            for step in self.steps[usize::from(node.blank % 32)] {
                let machine = row[(step >> 24) as usize % 4];
                self.made[count % SUCCESSORS] =
                    PackedMove(u64::from(machine) << 32 | u64::from(step | parent));
                // A refusal has every bit set, and a state never has the top one.
                count += usize::from((step | machine) & PackedMove::UNREAL == 0);
            }
        }
        &self.made[..count]
    }

    /// Puts the successors of `block` that are within the bound in `below`, from place 1. Returns
    /// how many were generated, and how many kept.
    ///
    /// Their g is `room` below the bound. `excess` is the least by which an f has passed it.
    /// `is_on_path` is for searches that prune their own path.
    #[inline(always)]
    pub fn expand(
        &mut self,
        block: &[BlockNode<G, W>],
        below: &mut Vec<BlockNode<G, W>>,
        room: u32,
        excess: &mut u32,
        is_on_path: Option<&dyn Fn(PackedMove) -> bool>,
    ) -> (usize, usize) {
        let count = self.moves(block).len();
        let most_lookups = count * self.all_views.count_ones() as usize;
        if self.lookups.len() < most_lookups {
            self.lookups.resize(most_lookups, Lookup::unused());
        }
        let Self { tables, made, successors, open, .. } = self;
        let tables = &*tables;
        let made = &*made;
        let lookups = &mut self.lookups[..];
        let parent = |made: PackedMove| &block[usize::from(made.parent())];

        // No f passes the bound by less than 2. Until one does just that, all must be exact.
        let is_exact = *excess > 2;
        // Only view 0 can tell whether a move may close a cycle, so then it goes first.
        let first = u16::from(is_on_path.is_some());
        for (index, lookup) in lookups[..count].iter_mut().enumerate() {
            let made = made[index % SUCCESSORS];
            let successor = &mut successors[index % SUCCESSORS];
            let node @ BlockNode { tiles, slack, tight, .. } = parent(made);
            let due = self.all_views;
            let tile = tiles[usize::from(made.from())];
            *successor = Successor { slack: *slack, due, tight: *tight, tile, place: 0 };
            *lookup = tables.request(node, made, index as u8, successor, tight | first);
        }
        let mut generated = count;
        let mut len = 0;
        let mut asked = count;
        for (index, lookup) in lookups[..count].iter().enumerate() {
            let slack = tables.answer(lookup, &mut successors[index % SUCCESSORS]);
            if let Some(is_on_path) = is_on_path {
                let made = made[index % SUCCESSORS];
                if parent(made).history.may_repeat(slack.first_estimate(room)) && is_on_path(made) {
                    generated -= 1;
                    continue;
                }
            }
            open[len % SUCCESSORS] = index as u8;
            len += usize::from(slack.is_within() | is_exact);
        }

        for _ in 1..self.single_rounds {
            let answered = asked;
            for &index in &open[..len] {
                let made = made[usize::from(index)];
                let successor = &mut successors[usize::from(index)];
                let due = successor.due;
                let tight = successor.due & successor.tight;
                if due != 0 {
                    let views = select_unpredictable(tight == 0, due, tight);
                    lookups[asked] = tables.request(parent(made), made, index, successor, views);
                    asked += 1;
                }
            }
            for lookup in &lookups[answered..asked] {
                tables.answer(lookup, &mut successors[usize::from(lookup.successor)]);
            }
            len = retain(open, len, |index| successors[index].slack.is_within() | is_exact);
        }

        let answered = asked;
        for &index in &open[..len] {
            let made = made[usize::from(index)];
            let mut successor = successors[usize::from(index)];
            let node = parent(made);
            while let due @ 1.. = successor.due {
                lookups[asked] = tables.request(node, made, index, &mut successor, due);
                asked += 1;
            }
        }
        for lookup in &lookups[answered..asked] {
            tables.answer(lookup, &mut successors[usize::from(lookup.successor)]);
        }
        if is_exact {
            let excesses =
                open[..len].iter().map(|&index| successors[usize::from(index)].slack.excess());
            *excess = excesses.filter(|&over| over > 0).fold(*excess, u32::min);
        }
        let kept = retain(open, len, |index| successors[index].slack.is_within());

        // Place 0 takes the placements of those that were cut.
        if below.len() <= kept {
            below.resize((kept + 1).next_multiple_of(16), block[0]);
        }
        let below = &mut below[..=kept];
        for (place, (child, &index)) in below[1..].iter_mut().zip(&open[..kept]).enumerate() {
            let made = made[usize::from(index)];
            let successor = &mut successors[usize::from(index)];
            let node = parent(made);
            let Successor { slack, tile, .. } = *successor;
            child.placements = node.placements;
            child.tiles = node.tiles;
            child.tiles[usize::from(made.to())] = tile;
            child.tiles[usize::from(made.from())] = 0;
            child.blank = made.from();
            child.arrival = made.direction();
            child.machine = made.machine();
            child.slack = slack;
            child.tight = slack.tight();
            child.parent = made.parent();
            if is_on_path.is_some() {
                child.history = node.history.then(slack.first_estimate(room));
            }
            prefetch(self.machine.row(made.machine()));
            successor.place = place as u8 + 1;
        }
        for lookup in &lookups[..asked] {
            let child = &mut below[usize::from(successors[usize::from(lookup.successor)].place)];
            child.placements[usize::from(lookup.group) % G] =
                lookup.placement.valued(*lookup.value);
        }
        (generated, kept)
    }
}

/// Keeps those of the first `len` that pass, without a branch, and counts them.
#[inline(always)]
fn retain(open: &mut [u8; SUCCESSORS], len: usize, passes: impl Fn(usize) -> bool) -> usize {
    (0..len).fold(0, |kept, at| {
        let index = open[at % SUCCESSORS];
        open[kept % SUCCESSORS] = index;
        kept + usize::from(passes(index.into()))
    })
}
