//! Depth-first search a block of nodes at a time, for heuristics that wait on memory.
//!
//! All the successors of a block ask for their table entries before any is read, so the waits
//! overlap. Those within the bound become the next level, which is searched block by block in turn.
//! Each level thus meets its nodes in depth-first order: the first goal is the recursion's, and the
//! recursion's counts are those of each level up to that goal's ancestor there.

mod expand;
mod lookup;
mod node;

use expand::{Expander, LARGEST_BLOCK};
use node::{BlockNode, History, PackedMove, Slack, Tiles};
use tilebench_core::Stop;
use tilebench_core::hardware::with_modern_instructions;
use tilebench_heuristics::{Groups, Sums};
use tilebench_puzzle::{Board, Move, Packed128, State};
use tilebench_puzzle::{Cost, Problem, Slide};

use super::probe::{Job, NodeCounts, Pass, Prober};
use crate::pruning::Pruning;

/// The fewest nodes in a block. Larger blocks hide more of the wait, but do more work past the goal.
const SMALLEST_BLOCK: u64 = 16;

/// The nodes at one depth that descend from the current block above.
struct Level<const G: usize, const W: usize> {
    /// They are `nodes[1..end]`, and the current block is `nodes[block..next]`.
    nodes: Vec<BlockNode<G, W>>,
    block: usize,
    next: usize,
    end: usize,
    /// The work at this depth before the current block, and with it.
    before: NodeCounts,
    after: NodeCounts,
}

struct Blocks<'a, const G: usize, const W: usize> {
    problem: &'a Problem,
    tables: &'a Groups,
    pruning: &'a Pruning,
    start: &'a Board,
    expander: Expander<'a, G, W>,
    /// The states from the start to the subtree's root.
    above: Vec<Tiles>,
    levels: Vec<Level<G, W>>,
}

/// A prober whose nodes are no larger than these tables need.
pub(super) fn prober<'a>(
    problem: &'a Problem,
    tables: &'a Groups,
    pruning: &'a Pruning,
    start: &'a Board,
) -> Box<dyn Prober + 'a> {
    if tables.count() <= 8 && tables.views() <= 8 {
        Blocks::<8, 1>::boxed(problem, tables, pruning, start)
    } else {
        Blocks::<{ Groups::MOST }, { Groups::MOST_VIEWS / 8 }>::boxed(
            problem, tables, pruning, start,
        )
    }
}

impl<'a, const G: usize, const W: usize> Blocks<'a, G, W> {
    fn boxed(
        problem: &'a Problem,
        tables: &'a Groups,
        pruning: &'a Pruning,
        start: &'a Board,
    ) -> Box<dyn Prober + 'a> {
        let above = Vec::new();
        let levels = Vec::new();
        let expander = Expander::new(problem, tables, pruning.machine());
        Box::new(Self { problem, tables, pruning, start, expander, above, levels })
    }

    /// The node that `moves` lead to, and the states `above` it.
    fn root(&mut self, moves: &[Move], bound: Cost) -> BlockNode<G, W> {
        let mut tiles = Tiles::default();
        let mut blank = self.start.blank();
        let mut machine = 0;
        tiles[..self.start.tiles().len()].copy_from_slice(self.start.tiles());
        let mut sums: Sums<G, { Groups::MOST_VIEWS }> =
            self.tables.evaluate(&Packed128::pack(self.start));
        let mut history = History::EMPTY.then(sums.estimates[0].into());
        self.above.clear();
        for &step in moves {
            self.above.push(tiles);
            let from = self.start.size().neighbour(blank, step).expect("the move is legal");
            sums = self
                .tables
                .update(&sums, Slide { tile: tiles[from], from: from as u8, to: blank as u8 });
            tiles.swap(from, std::mem::replace(&mut blank, from));
            machine = self.pruning.machine().row(machine)[step as usize];
            history = history.then(sums.estimates[0].into());
        }
        let slack = |&h: &u16| bound - moves.len() as Cost - Cost::from(h);
        let slack = Slack::new(sums.estimates[..self.tables.views()].iter().map(slack));
        let placements = sums.placements;
        let blank = blank as u8;
        BlockNode {
            placements,
            tiles,
            blank,
            arrival: Move::Up,
            machine,
            history,
            slack,
            tight: slack.tight(),
            parent: 0,
        }
    }

    /// Searches below the root, whose g is `room` below the bound.
    #[inline(always)]
    fn run(
        &mut self,
        job: &Job<'_>,
        room: usize,
        tally: &mut NodeCounts,
    ) -> Result<Option<Pass>, Stop> {
        let width = (job.expected / 512).clamp(SMALLEST_BLOCK, LARGEST_BLOCK as u64) as usize;
        let mut depth = 0;
        let mut excess = Cost::MAX;
        for round in 1_u64.. {
            while self.levels[depth].next == self.levels[depth].end {
                if depth == 0 {
                    return Ok(Some(Pass::over(job.bound, (excess < Cost::MAX).then_some(excess))));
                }
                depth -= 1;
            }
            let level = &mut self.levels[depth];
            level.block = level.next;
            level.next = level.end.min(level.next + width);
            // No goal is nearer than the bound, and at that depth only a goal is within it.
            if depth == room {
                return Ok(Some(Pass::Found(self.trace_back(job, depth, tally))));
            }
            let (upper, lower) = self.levels.split_at_mut(depth + 1);
            let level = &upper[depth];
            let below = &mut lower[0];
            let block = &level.nodes[level.block..level.next];
            let is_on_path = |made: PackedMove| is_on_path(&self.above, upper, made);
            let is_on_path = self.pruning.is_of_path().then_some(&is_on_path as &dyn Fn(_) -> _);
            let room = (room - depth - 1) as Cost;
            let (generated, kept) =
                self.expander.expand(block, &mut below.nodes, room, &mut excess, is_on_path);
            below.next = 1;
            below.end = 1 + kept;

            let work = NodeCounts { expanded: block.len() as u64, generated: generated as u64 };
            let level = &mut self.levels[depth];
            level.before = level.after;
            level.after += work;
            *tally += work;
            depth += 1;
            if tally.generated > job.allowance {
                break;
            }
            if round.is_multiple_of(256) {
                job.clock.check()?;
            }
        }
        Ok(None)
    }

    /// The path to the first node at `depth`, and the recursion's counts up to it.
    fn trace_back(&mut self, job: &Job<'_>, depth: usize, tally: &mut NodeCounts) -> Vec<Move> {
        *tally = NodeCounts::default();
        let mut moves = Vec::new();
        let mut index = 0;
        for depth in (0..depth).rev() {
            let levels = &self.levels[..=depth];
            let level = &self.levels[depth];
            let below = &self.levels[depth + 1];
            let BlockNode { parent, arrival, .. } = below.nodes[below.block + index];
            index = parent.into();
            let made = self.expander.moves(&level.nodes[level.block..=level.block + index]).iter();
            let earlier =
                made.take_while(|made| (made.parent(), made.direction()) != (parent, arrival));
            let is_pruned = |made: PackedMove| {
                self.pruning.is_of_path() && is_on_path(&self.above, levels, made)
            };
            tally.expanded += level.before.expanded + index as u64 + 1;
            tally.generated += level.before.generated
                + earlier.filter(|&&made| !is_pruned(made)).count() as u64
                + 1;
            moves.push(arrival);
        }
        job.moves.iter().copied().chain(moves.into_iter().rev()).collect()
    }

    /// No view's f is ever less than the start's Manhattan distance.
    fn least_f(&self) -> Cost {
        let homes = self.problem.goal().cells_by_tile();
        let size = self.problem.size();
        let tiles = self.start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles
            .map(|(cell, &tile)| size.distance(cell, homes[usize::from(tile)].into()) as Cost)
            .sum()
    }
}

/// Whether a move from the deepest block leads to a state of its own path.
#[cold]
fn is_on_path<const G: usize, const W: usize>(
    above: &[Tiles],
    levels: &[Level<G, W>],
    made: PackedMove,
) -> bool {
    let mut index = made.parent();
    let mut ancestors = levels.iter().rev().map(|level| {
        let kept = &level.nodes[level.block + usize::from(index)];
        index = kept.parent;
        kept
    });
    let BlockNode { mut tiles, blank, .. } = *ancestors.next().expect("the move has a parent");
    tiles.swap(blank.into(), made.from().into());
    ancestors.any(|kept| kept.blank == made.from() && kept.tiles == tiles) || above.contains(&tiles)
}

impl<const G: usize, const W: usize> Prober for Blocks<'_, G, W> {
    fn probe(&mut self, job: &Job<'_>, tally: &mut NodeCounts) -> Result<Option<Pass>, Stop> {
        let bound = job.moves_allowed();
        if bound > Slack::<W>::MOST && bound - self.least_f() > Slack::<W>::MOST {
            return Ok(None);
        }
        let root = self.root(job.moves, bound);
        let room = bound as usize - job.moves.len();
        let (before, after) = Default::default();
        let empty = || Level { nodes: Vec::new(), block: 0, next: 0, end: 0, before, after };
        self.levels.resize_with(self.levels.len().max(room + 1), empty);
        self.levels.iter_mut().for_each(|level| level.after = after);
        let top = &mut self.levels[0];
        (top.nodes, top.next, top.end) = (vec![root; 2], 1, 2);
        with_modern_instructions(
            #[inline(always)]
            || self.run(job, room, tally),
        )
    }

    fn grain(&self) -> u64 {
        100_000
    }

    fn finds_goals(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        let nodes: usize = self.levels.iter().map(|level| level.nodes.capacity()).sum();
        size_of::<Self>() + self.expander.bytes() + nodes * size_of::<BlockNode<G, W>>()
    }
}
