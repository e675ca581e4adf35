//! A faster engine with exactly the path and the counts of plain A*.
//!
//! It needs `Slopes`: each move leaves f as it is, or adds 2. A successor with f + 2 is a *seed*
//! of the next layer. It waits in a list for its h, and is not looked up until that list's turn
//! comes. About half of all nodes are seeds of the layer after the last, and never reach the table.
//!
//! A successor with the same f is the deepest node there is, so A* descends from each seed
//! depth-first. Here that descent takes a block of nodes at a time, whose look-ups are in flight
//! together. Each h still meets its nodes in A*'s order, so the same copy of each state wins. Only
//! the nodes after the goal's ancestors in the last blocks are extra, and they are not counted.

use tilebench_core::Tally;
use tilebench_core::hardware::with_modern_instructions;
use tilebench_core::{Queue, Stop};
use tilebench_puzzle::{Board, Move, Packed64, State};
use tilebench_puzzle::{Cost, Problem};

use crate::slopes::{Slope, Slopes};
use crate::state_table::StateTable;

const BLOCK: usize = 128;
/// Room for the successors of a block.
const MADE: usize = 4 * BLOCK;
/// This near a node limit, blocks are single nodes, so that the search stops at the exact one.
const NEAR_LIMIT: u64 = 1 << 20;
/// How many seeds ahead of its look-up a seed's slot is fetched.
const SEEDS_AHEAD: usize = 16;

/// A state and its `Slopes::row`, which holds its blank and the move that made it.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Waiting {
    state: u64,
    row: u8,
}

/// The open nodes with one h that descend from the current block above, with their parents' places
/// in that block. The current block here is `nodes[block..next]`.
#[derive(Clone, Default)]
struct Level {
    nodes: Vec<(Waiting, u8)>,
    block: usize,
    next: usize,
}

struct Engine<'a> {
    slopes: &'a Slopes,
    /// The row of each state that has been opened.
    reached: StateTable<'a, Packed64, u8>,
    /// By h.
    levels: Vec<Level>,
    /// The next layer's seeds, by h.
    seeds: Vec<Queue<'a, Waiting>>,
    /// The seeds of both layers that have not been looked up.
    unseen: usize,
    /// The successors of the current block that are seeds, and the others with their parents' places.
    rising: Box<[Waiting; MADE]>,
    falling: Box<[(Waiting, u8); MADE]>,
}

/// The same as `search` with default options, from a start whose estimate is `h0`.
pub fn search(
    problem: &Problem,
    slopes: &Slopes,
    start: &Board,
    h0: Cost,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    let budget = meter.budget();
    let lists = |f: Cost| (0..f + 2).map(|_| Queue::new(budget)).collect::<Vec<_>>();
    let (reached, seeds) = (StateTable::new(budget)?, lists(h0));
    let (rising, falling) =
        (Box::new([Waiting::default(); MADE]), Box::new([Default::default(); MADE]));
    let mut engine =
        Engine { slopes, reached, levels: Vec::new(), seeds, unseen: 1, rising, falling };
    meter.start_at(h0.into());
    meter.add(0, 1)?;
    let row = Slopes::row(start.blank() as u8, None);
    engine.seeds[h0 as usize].push(Waiting { state: Packed64::pack(start).0, row })?;

    for f in (h0..).step_by(2) {
        let layer = std::mem::replace(&mut engine.seeds, lists(f));
        engine.levels.resize(layer.len(), Level::default());
        for (h, seeds) in layer.into_iter().enumerate().filter(|(_, seeds)| !seeds.is_empty()) {
            let mut opened = engine.open(seeds, meter)?;
            while !opened.is_empty() {
                meter.prove_ticks(f.into());
                meter.hold(engine.unseen + opened.len(), engine.unseen + engine.reached.len());
                if with_modern_instructions(
                    #[inline(always)]
                    || engine.descend(&mut opened, h, meter),
                )? {
                    return Ok(engine.path_to(problem.goal().clone()));
                }
            }
        }
    }
    unreachable!("the goal can be reached")
}

impl Engine<'_> {
    /// The path from the start, found by undoing the move that reached each board.
    fn path_to(&self, mut board: Board) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some(step) = self.reached.get(&Packed64::pack(&board)).and_then(Slopes::arrival) {
            board.apply(step.opposite());
            path.push(step);
        }
        path.reverse();
        path
    }

    /// The first copy of each new seed, which is the one that plain A* would have kept.
    fn open<'m>(
        &mut self,
        mut seeds: Queue<'_, Waiting>,
        meter: &Tally<'m>,
    ) -> Result<Queue<'m, Waiting>, Stop> {
        let mut opened = Queue::new(meter.budget());
        self.unseen -= seeds.len();
        while let Some(seed) = seeds.pop_oldest() {
            seeds.get(SEEDS_AHEAD).inspect(|later| self.reached.prefetch(&Packed64(later.state)));
            if seeds.len() % 4096 == 4095 {
                meter.budget().clock().check()?;
            }
            if self.reached.insert_new(Packed64(seed.state), seed.row)? {
                opened.push(seed)?;
            }
        }
        Ok(opened)
    }

    /// Descends from a block of the newest seeds, whose h is `top`. Says whether it met the goal.
    #[inline(always)]
    fn descend(
        &mut self,
        seeds: &mut Queue<'_, Waiting>,
        top: usize,
        meter: &mut Tally<'_>,
    ) -> Result<bool, Stop> {
        meter.budget().clock().check()?;
        let width = if meter.allowance() > NEAR_LIMIT { BLOCK } else { 1 };
        let level = &mut self.levels[top];
        level.nodes.clear();
        level.nodes.extend(std::iter::from_fn(|| Some((seeds.pop_newest()?, 0))).take(width));
        level.next = 0;
        let (mut h, mut expanded, mut generated) = (top, 0, 0);
        while h <= top {
            let level = &mut self.levels[h];
            if level.next == level.nodes.len() {
                h += 1;
            } else if h == 0 {
                let (extra, their_successors) = self.past_the_goal(top);
                return meter.add(expanded - extra, generated - their_successors).map(|()| true);
            } else {
                (level.block, level.next) = (level.next, level.nodes.len().min(level.next + width));
                expanded += (level.next - level.block) as u64;
                let made = self.expand(h);
                generated += *made.as_ref().unwrap_or(&0);
                if width == 1 || made.is_err() {
                    meter.add(std::mem::take(&mut expanded), std::mem::take(&mut generated))?;
                }
                made?;
                h -= 1;
            }
        }
        meter.add(expanded, generated).map(|()| false)
    }

    /// Expands the current block at `h` into the level below, and counts the successors.
    #[inline(always)]
    fn expand(&mut self, h: usize) -> Result<u64, Stop> {
        let (lower, upper) = self.levels.split_at_mut(h);
        let (below, level) = (&mut lower[h - 1], &upper[0]);
        let (rising, falling, slopes) = (&mut *self.rising, &mut *self.falling, self.slopes);
        let (mut rose, mut made) = (0, 0);
        for (index, &(node, _)) in level.nodes[level.block..level.next].iter().enumerate() {
            let (count, slopes) = slopes.padded(node.row);
            let successor = |slope: &Slope| {
                let (state, rises) = slope.apply(node.state);
                (Waiting { state, row: slope.row }, rises)
            };
            if count == 4 {
                // Only the start can have four, and the others need not pay for it.
                let (seeds, others): (Vec<_>, Vec<_>) =
                    slopes.iter().map(successor).partition(|made| made.1);
                seeds.iter().zip(&mut *rising).for_each(|(seed, place)| *place = seed.0);
                others
                    .iter()
                    .rev()
                    .zip(&mut *falling)
                    .for_each(|(child, place)| *place = (child.0, 0));
                (rose, made) = (seeds.len(), 4);
                continue;
            }
            // Fillers never rise. The newest of the others goes first, so they are written in reverse.
            let successors = [successor(&slopes[0]), successor(&slopes[1]), successor(&slopes[2])];
            let mut fell = made - rose;
            for (slot, &(child, rises)) in successors.iter().enumerate().rev() {
                falling[fell % MADE] = (child, index as u8);
                fell += usize::from((slot < count) & !rises);
            }
            for (child, rises) in successors {
                rising[rose % MADE] = child;
                rose += usize::from(rises);
            }
            made += count;
        }
        let fell = made - rose;
        for (child, _) in &falling[..fell] {
            self.reached.prefetch(&Packed64(child.state));
        }
        self.unseen += rose;
        self.seeds[h + 1].push_all(&rising[..rose])?;
        below.nodes.clear();
        below.next = 0;
        for &(child, parent) in &falling[..fell] {
            if self.reached.insert_new(Packed64(child.state), child.row)? {
                below.nodes.push((child, parent));
            }
        }
        Ok(made as u64)
    }

    /// The nodes that were expanded in the last blocks after the goal's ancestors, and their
    /// successors.
    fn past_the_goal(&self, top: usize) -> (u64, u64) {
        let (mut parent, mut expanded, mut generated) = (self.levels[0].nodes[0].1, 0, 0);
        for level in &self.levels[1..=top] {
            let ancestor = level.block + usize::from(parent);
            for (node, _) in &level.nodes[ancestor + 1..level.next] {
                expanded += 1;
                generated += self.slopes.of(node.row).len() as u64;
            }
            parent = level.nodes[ancestor].1;
        }
        (expanded, generated)
    }
}
