//! Passes for 3x3, a block of [`Eight`]'s words at a time and without branches.
//!
//! As in [`blocks`](super::blocks), each level meets its nodes in depth-first order, so the
//! recursion's counts are those of each level up to the goal's ancestor there. A word's low bits are
//! its parent's index and its payload is its slack, so it is negative when it passes the bound.

use tilebench_idastar::Prune;
use tilebench_puzzle::Cost;
use tilebench_puzzle::Move;

use super::cycles::SHORTEST_CYCLE;
use super::probe::NodeCounts;
use crate::eight::{Eight, make_room};

pub(super) const ONE_SLACK: u64 = 1 << Eight::PAYLOAD;
/// The least word with the slack for a cycle to lead back to it: see [`cycles`](super::cycles).
const ROOMY: u64 = (SHORTEST_CYCLE as u64 / 2 - 1) * ONE_SLACK;
const PARENT: u64 = 0xffff;
const BLOCK: usize = 64;
/// No 3x3 board needs more than 31 moves.
const LEVELS: usize = 34;
const HINT_BITS: u32 = 12;

/// The nodes at one depth that descend from the current block above.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The current block is `nodes[block..next]`, and the level ends at `end`.
    block: usize,
    next: usize,
    end: usize,
    /// The work at this depth before the current block, and with it.
    before: NodeCounts,
    after: NodeCounts,
    may_be_roomy: bool,
}

pub(super) struct Passes<'a> {
    moves: &'a Eight,
    prune: Prune,
    nodes: Vec<u64>,
    levels: [Level; LEVELS],
    /// By a hash of the tiles: 255 less the least depth at which that state could close a cycle
    /// with its next move. Empty while there is no such state.
    hints: Vec<u8>,
    /// The greatest such depth.
    horizon: usize,
    /// The depth, parent and slot of each move from a current block that was not made.
    pruned: Vec<(usize, usize, usize)>,
}

impl<'a> Passes<'a> {
    pub fn new(moves: &'a Eight, prune: Prune) -> Self {
        let (nodes, levels) = (vec![0; 512], [Level::default(); LEVELS]);
        Self { moves, prune, nodes, levels, hints: Vec::new(), horizon: 0, pruned: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 8 * self.nodes.len() + self.hints.len()
    }

    /// One pass from `root`: its counts, and its path if it finds one.
    #[inline(always)]
    pub fn run(&mut self, root: u64, bound: Cost) -> (NodeCounts, Option<Vec<Move>>) {
        let bound = bound as usize;
        self.levels[..=bound].fill(Level::default());
        self.nodes[0] = root & !PARENT;
        self.levels[0].end = 1;
        self.levels[0].may_be_roomy = self.prune == Prune::Path;
        self.hints.fill(0);
        self.pruned.clear();
        let mut depth = 0;
        loop {
            while self.levels[depth].next == self.levels[depth].end {
                if depth == 0 {
                    return (self.levels[..bound].iter().map(|level| level.after).sum(), None);
                }
                depth -= 1;
            }
            // No goal is nearer than the bound, and at that depth only a goal is within it.
            if depth == bound {
                return self.trace_back(depth);
            }
            self.expand(depth);
            depth += 1;
        }
    }

    /// Makes the next level from the next block at `depth`.
    #[inline(always)]
    fn expand(&mut self, depth: usize) {
        let Level { next: block, end, may_be_roomy, .. } = self.levels[depth];
        let next = end.min(block + BLOCK);
        make_room(&mut self.nodes, end + 256 + 4);
        let (parents, children) = self.nodes.split_at_mut(end);
        let parents = &parents[block..next];
        // Every other level has its blanks on the sides, where there are two ways on.
        let (mut generated, mut kept) = match self.moves.row(parents[0]).degree {
            _ if depth == 0 => successors::<4>(self.moves, parents, block, children),
            2 => successors::<2>(self.moves, parents, block, children),
            _ => successors::<3>(self.moves, parents, block, children),
        };
        self.levels[depth].block = block;
        self.levels[depth].next = next;
        let is_roomy = may_be_roomy && self.leave_hints(depth);
        if (SHORTEST_CYCLE - 1..=self.horizon).contains(&depth) {
            self.prune_cycles(depth, &mut generated, &mut kept);
        }
        let level = &mut self.levels[depth];
        level.before = level.after;
        level.after += NodeCounts { expanded: (next - block) as u64, generated };
        let below = &mut self.levels[depth + 1];
        below.next = end;
        below.end = end + kept;
        below.may_be_roomy = is_roomy;
    }

    /// Notes the states from which one move leads back to a roomy node of the current block.
    #[inline(always)]
    fn leave_hints(&mut self, depth: usize) -> bool {
        let Level { block, next, .. } = self.levels[depth];
        let mut is_roomy = false;
        for &node in self.nodes[block..next].iter().filter(|&&node| node >= ROOMY) {
            self.hints.resize(1 << HINT_BITS, 0);
            self.horizon = self.horizon.max(depth + 2 * (node / ONE_SLACK) as usize + 1);
            // The way back through its parent would close a cycle one move sooner.
            let row = self.moves.row(node);
            for slot in 0..row.degree as usize {
                let hint = &mut self.hints[hash(row.child(node, slot))];
                *hint = (*hint).max(!((depth + SHORTEST_CYCLE - 1) as u8));
            }
            is_roomy = true;
        }
        is_roomy
    }

    /// Takes back the moves from the current block that lead onto their own path.
    #[inline(always)]
    fn prune_cycles(&mut self, depth: usize, generated: &mut u64, kept: &mut usize) {
        let Level { block, next, end, .. } = self.levels[depth];
        self.pruned.retain(|&(above, ..)| above < depth);
        let Some(hints) = self.hints.first_chunk::<{ 1 << HINT_BITS }>() else { return };
        let mut index = block;
        while let Some(skipped) =
            self.nodes[index..next].iter().position(|&node| hints[hash(node)] >= !(depth as u8))
        {
            index += skipped;
            let node = self.nodes[index];
            let row = self.moves.row(self.nodes[index]);
            for slot in 0..row.degree as usize {
                let child = row.child(node & !PARENT | index as u64, slot);
                let path = std::iter::successors(Some(node), |&on| {
                    Some(self.nodes[(on & PARENT) as usize])
                });
                if path.take(depth + 1).any(|on| (on ^ child) & Eight::TILES == 0) {
                    self.pruned.push((depth, index, slot));
                    *generated -= 1;
                    let children = &mut self.nodes[end..end + *kept];
                    if let Some(place) = children.iter().position(|&other| other == child) {
                        children.copy_within(place + 1.., place);
                        *kept -= 1;
                    }
                }
            }
            index += 1;
        }
    }

    /// The path to the first node at `depth`, and the recursion's counts up to it.
    fn trace_back(&self, depth: usize) -> (NodeCounts, Option<Vec<Move>>) {
        let mut tally = NodeCounts::default();
        let mut moves = Vec::with_capacity(depth);
        let mut node = self.nodes[self.levels[depth].next];
        for (depth, level) in self.levels[..depth].iter().enumerate().rev() {
            moves.extend(Eight::arrival(node));
            let index = (node & PARENT) as usize;
            let parent = self.nodes[index];
            let row = self.moves.row(self.nodes[index]);
            let slot = (0..3)
                .take_while(|&slot| (row.child(parent, slot) ^ node) & Eight::TILES != 0)
                .count();
            let earlier: u64 = self.nodes[level.block..index]
                .iter()
                .map(|&node| self.moves.row(node).degree)
                .sum();
            let pruned = self.pruned.iter().filter(|&&at| {
                at.0 == depth && (level.block..).contains(&at.1) && at < (depth, index, slot)
            });
            tally += level.before;
            tally.expanded += (index - level.block + 1) as u64;
            tally.generated += earlier + slot as u64 + 1 - pruned.count() as u64;
            node = parent;
        }
        moves.reverse();
        (tally, Some(moves))
    }
}

/// Writes the successors within the bound. Returns how many were made, and how many kept.
#[inline(always)]
fn successors<const SLOTS: usize>(
    moves: &Eight,
    parents: &[u64],
    first: usize,
    children: &mut [u64],
) -> (u64, usize) {
    let children = &mut children[..256 + 4];
    let mut generated = 0;
    let mut kept = 0;
    for (index, &parent) in (first as u64..).zip(parents) {
        let row = moves.row(parent);
        let node = parent & !PARENT | index;
        generated += if SLOTS == 2 { 2 } else { row.degree };
        kept %= 256;
        for slot in 0..SLOTS {
            let child = row.child(node, slot);
            children[kept] = child;
            kept += (!child >> 63) as usize;
        }
    }
    (generated, kept)
}

#[inline(always)]
fn hash(node: u64) -> usize {
    ((node & Eight::TILES).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HINT_BITS)) as usize
}
