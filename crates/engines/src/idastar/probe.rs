//! What is asked of a fast way to search subtrees.

use tilebench_core::{Clock, Stop, Weight};
use tilebench_puzzle::Cost;
use tilebench_puzzle::Move;

/// How a depth-first pass ended. Bounds and f are as [`Weight::f`] gives them.
#[derive(Clone, Debug)]
pub(super) enum Pass {
    Found(Vec<Move>),
    /// The least f that passed the bound, or `u64::MAX` if none did.
    Exceeded(u64),
}

impl Pass {
    /// The least f that passed `bound` did so by this many moves.
    pub fn over(bound: u64, moves: Option<Cost>) -> Self {
        Self::Exceeded(moves.map_or(u64::MAX, |moves| bound + Weight::ONE.f(moves, 0)))
    }
}

/// A subtree to search.
pub(super) struct Job<'a> {
    /// The moves from the start to its root.
    pub moves: &'a [Move],
    pub bound: u64,
    /// A guess at its size, which affects only speed.
    pub expected: u64,
    /// Once it has generated more nodes than this, a prober may give up.
    pub allowance: u64,
    /// The bytes that a prober which can go deep may use.
    pub memory: u64,
    pub clock: Clock<'a>,
}

impl Job<'_> {
    /// The bound of an unweighted search.
    pub fn moves_allowed(&self) -> Cost {
        Weight::ONE.lower_bound(self.bound)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeCounts {
    pub expanded: u64,
    pub generated: u64,
}

impl std::ops::AddAssign for NodeCounts {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}

impl std::iter::Sum for NodeCounts {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total += tally);
        total
    }
}

/// A fast way to search subtrees.
pub(super) trait Prober {
    /// Searches one, counting into `tally`. Gives `None` if it cannot tell what the plain recursion
    /// would have counted: it met the goal out of order, or ran past its allowance.
    fn probe(&mut self, job: &Job<'_>, tally: &mut NodeCounts) -> Result<Option<Pass>, Stop>;

    /// The size of subtree at which its start-up cost stops mattering.
    fn grain(&self) -> u64;

    /// Whether it settles a subtree that holds the goal.
    fn finds_goals(&self) -> bool;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}
