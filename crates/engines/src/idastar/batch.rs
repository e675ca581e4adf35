//! Exhausts a large subtree in no particular order, hundreds of nodes at a time.
//!
//! There is one stack for each pair of blank and arrival. All the states on it have the same moves,
//! and each move shifts the same nibbles in all of them, which is what vector instructions do well.

use tilebench_core::hardware::with_modern_instructions;
use tilebench_puzzle::sweep::ones;

use super::packed::{Halt, PackedNode};
use super::probe::{Job, NodeCounts};
use super::simd::{Kernel, PADDING, word};
use crate::slopes::Slopes;

/// The most states taken from a stack at once. They and their successors fit the first-level cache.
const BATCH: usize = 512;
const STACKS: usize = 64;

pub(super) struct Batch<'a> {
    slopes: &'a Slopes,
    kernel: Kernel,
    goal: u64,
    goal_blank: u8,
    /// By [`Slopes::row`]. A stack's states are the first `heights[row]` of its vector.
    stacks: Vec<Vec<u64>>,
    heights: [u32; STACKS],
    sweeps: u64,
}

impl<'a> Batch<'a> {
    /// The most slack that a word can carry.
    pub const MOST_SLACK: u32 = 7;

    pub fn new(slopes: &'a Slopes, goal: u64, goal_blank: u8) -> Self {
        let kernel = Kernel::best();
        let goal = word(goal, goal_blank, 0);
        Self {
            slopes,
            kernel,
            goal,
            goal_blank,
            stacks: Vec::new(),
            heights: [0; STACKS],
            sweeps: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.stacks.iter().map(|stack| size_of_val(&stack[..])).sum()
    }

    pub fn clear(&mut self) {
        self.heights = [0; STACKS];
    }

    /// Adds a subtree, whose root is not the start, and works off the batches that are full.
    pub fn add(
        &mut self,
        root: PackedNode,
        job: &Job<'_>,
        tally: &mut NodeCounts,
    ) -> Result<(), Halt> {
        self.stacks.resize_with(STACKS, Vec::new);
        let row = usize::from(root.row);
        self.room(row, 1)[0] = word(root.state, root.row / 4, root.slack);
        self.heights[row] += 1;
        if (self.heights[row] as usize) < BATCH { Ok(()) } else { self.drain(BATCH, job, tally) }
    }

    /// Works off all that is left.
    pub fn finish(&mut self, job: &Job<'_>, tally: &mut NodeCounts) -> Result<(), Halt> {
        if self.stacks.is_empty() { Ok(()) } else { self.drain(1, job, tally) }
    }

    /// Expands from the fuller stacks for as long as one has `least` states.
    fn drain(&mut self, least: usize, job: &Job<'_>, tally: &mut NodeCounts) -> Result<(), Halt> {
        with_modern_instructions(
            #[inline(always)]
            || loop {
                let fullest = self.heights.into_iter().fold(0, u32::max);
                if (fullest as usize) < least {
                    return Ok(());
                }
                let enough = fullest.div_ceil(2);
                let rows = (0..STACKS)
                    .fold(0, |rows, row| rows | u64::from(self.heights[row] >= enough) << row);
                for row in ones(rows) {
                    self.expand(row, self.heights[row] as usize, tally)?;
                }
                self.sweeps += 1;
                if self.sweeps.is_multiple_of(64) || tally.generated > job.allowance {
                    job.check(tally)?;
                }
            },
        )
    }

    #[inline(always)]
    fn expand(&mut self, row: usize, height: usize, tally: &mut NodeCounts) -> Result<(), Halt> {
        let stack = std::mem::take(&mut self.stacks[row]);
        let count = height.min(BATCH);
        self.heights[row] -= count as u32;
        let parents = &stack[height - count..height];
        // An earlier pass would have found a goal with any slack left.
        let has_goal = row / 4 == usize::from(self.goal_blank)
            && parents.iter().fold(false, |found, &state| found | (state == self.goal));
        let slopes = self.slopes.of(row as u8);
        let kernel = self.kernel;
        for slope in slopes {
            let target = usize::from(slope.row) % STACKS;
            self.heights[target] += kernel.advance(parents, slope, self.room(target, count)) as u32;
        }
        self.stacks[row] = stack;
        tally.expanded += count as u64;
        tally.generated += (count * slopes.len()) as u64;
        if has_goal { Err(Halt::Undecided) } else { Ok(()) }
    }

    /// The space above a stack's top, with room for `count` states.
    #[inline(always)]
    fn room(&mut self, row: usize, count: usize) -> &mut [u64] {
        let stack = &mut self.stacks[row];
        let height = self.heights[row] as usize;
        if stack.len() < height + count + PADDING {
            stack.resize((height + count + PADDING).next_multiple_of(128), 0);
        }
        &mut stack[height..]
    }
}
