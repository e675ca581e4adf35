//! Boards at exact optimal lengths, from whichever source the size allows.

use std::collections::HashSet;

use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Move};

use super::{GenerateError, Prover, random::Random};

/// Up to `count` different boards at `length`, uniformly and in random order.
pub(super) fn from_table(
    table: &DistanceTable,
    length: u32,
    count: usize,
    random: &mut Random,
) -> Vec<Board> {
    const CHUNK: usize = 512;
    let Ok(length) = u8::try_from(length) else { return Vec::new() };
    let chunks = || table.distances().chunks(CHUNK);
    // How many boards of this length come before the end of each chunk.
    let running = |total: &mut u64, chunk: &[u8]| {
        *total += chunk.iter().filter(|&&distance| distance == length).count() as u64;
        Some(*total)
    };
    let totals: Vec<u64> = chunks().scan(0, running).collect();
    let board = |rank: u64| {
        let chunk = totals.partition_point(|&total| total <= rank);
        let cells = chunks().nth(chunk).unwrap_or_default().iter().enumerate();
        let mut from_end = cells.rev().filter(|&(_, &distance)| distance == length);
        let (offset, _) =
            from_end.nth((totals[chunk] - 1 - rank) as usize).expect("it was counted");
        table.index().board((chunk * CHUNK + offset) as u64)
    };
    random.sample(totals.last().copied().unwrap_or(0), count).into_iter().map(board).collect()
}

/// The boards at one distance from the goal, for distances at which they are few enough to hold.
pub(super) struct Layers {
    depth: u32,
    previous: Vec<Board>,
    current: Vec<Board>,
}

impl Layers {
    /// A layer larger than this is not expanded.
    const MAX_BOARDS: usize = 50_000;

    pub fn new(goal: &Board) -> Self {
        Self { depth: 0, previous: Vec::new(), current: vec![goal.clone()] }
    }

    /// Every board at `length`, sorted, unless there are too many. Ask for lengths in rising order.
    pub fn at(&mut self, length: u32) -> Option<&[Board]> {
        while self.depth < length && self.current.len() <= Self::MAX_BOARDS {
            let neighbours =
                |board| Move::ALL.into_iter().filter_map(move |step| Board::moved(board, step));
            let mut next: Vec<Board> = self.current.iter().flat_map(neighbours).collect();
            // Each move changes the blank's colour, so a neighbour is one layer in or one out.
            next.retain(|board| self.previous.binary_search(board).is_err());
            next.sort_unstable();
            next.dedup();
            self.previous = std::mem::replace(&mut self.current, next);
            self.depth += 1;
        }
        (self.depth == length).then_some(&self.current)
    }
}

/// Up to `count` different boards at `length`, found by walking outwards and proving each gain.
///
/// A walk from a board at distance `d` is `length - d` moves long, so it cannot overshoot. The
/// result depends only on optimal lengths, and so not on which solver proves them.
pub(super) fn climb(
    goal: &Board,
    length: u32,
    count: usize,
    random: &mut Random,
    prove: &Prover<'_>,
) -> Result<Vec<Board>, GenerateError> {
    /// Proofs without a gain before a climb starts again from the goal.
    const PATIENCE: u32 = 12;
    /// Climbs in a row that may fail before the length is given up.
    const ATTEMPTS: u32 = 50;

    let mut boards = Vec::new();
    let mut seen = HashSet::new();
    let mut failures = 0;
    while boards.len() < count && failures < ATTEMPTS {
        let mut board = goal.clone();
        let mut distance = 0;
        let mut stalled = 0;
        while distance < length && stalled < PATIENCE {
            // Far from the goal most long walks lead back, so each setback halves the next one.
            let moves = ((length - distance) >> stalled).max(2).min(length - distance);
            let further = random.walk(&board, moves);
            let proven = prove(&further).map_err(GenerateError::Unproven)?;
            stalled = if proven > distance { 0 } else { stalled + 1 };
            if proven >= distance {
                board = further;
                distance = proven;
            }
        }
        if distance == length && seen.insert(board.clone()) {
            boards.push(board);
            failures = 0;
        } else {
            failures += 1;
        }
    }
    Ok(boards)
}
