//! `bfs` for 3x3, on `Eight`'s words and without branches.
//!
//! Only the nodes that wait are kept whole. Of the others it keeps three bits: that the state was
//! reached, and by which move.

use tilebench_core::hardware::with_modern_instructions;
use tilebench_core::{Stop, Tally};
use tilebench_puzzle::{Board, Move};

use crate::eight::{CHUNK, Eight, Seen};

/// The places of the queue. From any start, fewer than 26,000 nodes wait at once.
const RING: usize = 1 << 15;
/// Two bits for each place in a [`Seen`].
const ARRIVAL_BYTES: usize = 2 * Seen::<1>::BYTES;

struct Engine {
    seen: Seen<1>,
    arrivals: Vec<u8>,
    /// Nodes are numbered as they come, and node `n` is at `n % RING`.
    queue: Vec<u64>,
    expanded: usize,
    reached: usize,
}

/// The same as `bfs` with default options and no node limit.
pub fn bfs(
    moves: &Eight,
    start: &Board,
    goal: &Board,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    meter.budget().touch(Seen::<1>::BYTES + ARRIVAL_BYTES + size_of::<[u64; RING]>())?;
    let mut engine = Engine {
        seen: Seen::empty(),
        arrivals: vec![0; ARRIVAL_BYTES],
        queue: vec![0; RING],
        expanded: 0,
        reached: 1,
    };
    let (root, place) = Eight::root(start);
    engine.seen.insert(0, place);
    engine.queue[0] = root;
    meter.add(0, 1)?;
    meter.hold(1, 1);
    let goal_tiles = Eight::root(goal).0 & Eight::TILES;
    for length in 0.. {
        meter.budget().clock().check()?;
        meter.prove_ticks(length);
        if with_modern_instructions(
            #[inline(always)]
            || engine.expand_layer(moves, goal_tiles, meter),
        )? {
            break;
        }
    }
    Ok(engine.path(start, goal))
}

impl Engine {
    /// Expands the nodes that now wait, as far as the goal. Says whether it came to that.
    #[inline(always)]
    fn expand_layer(
        &mut self,
        moves: &Eight,
        goal: u64,
        meter: &mut Tally<'_>,
    ) -> Result<bool, Stop> {
        let queue = &mut self.queue[..RING];
        let end = self.reached;
        let mut children = [0; 4 * CHUNK + 4];
        while self.expanded < end {
            let first = self.expanded % RING;
            let chunk = &queue[first..RING.min(first + CHUNK.min(end - self.expanded))];
            let goal_at = chunk.iter().position(|node| node & Eight::TILES == goal);
            for &node in chunk {
                let Some(step) = Eight::arrival(node) else { continue };
                let place = Eight::place(node);
                self.arrivals[place / 4] |= (step as u8) << (place % 4 * 2);
            }
            let parents = &chunk[..goal_at.unwrap_or(chunk.len())];
            let expanded = parents.len();
            let generated = moves.successors(parents, &mut children);
            let mut reached = self.reached;
            for &child in &children[..generated] {
                let child = moves.ranked(child);
                queue[reached % RING] = child;
                reached += usize::from(self.seen.insert(0, Eight::place(child)) == 0);
            }
            self.expanded += expanded;
            self.reached = reached;
            meter.add(expanded as u64, generated as u64)?;
            meter.hold(reached - self.expanded, reached);
            if goal_at.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The path, found by undoing the move that reached each board.
    fn path(&self, start: &Board, goal: &Board) -> Vec<Move> {
        let mut board = goal.clone();
        let mut path = Vec::new();
        while board != *start {
            let (_, place) = Eight::root(&board);
            let step = Move::ALL[usize::from(self.arrivals[place / 4] >> (place % 4 * 2)) % 4];
            board.apply(step.opposite());
            path.push(step);
        }
        path.reverse();
        path
    }
}
