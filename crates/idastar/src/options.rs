//! What sets the variants of IDA* apart.

use tilebench_core::Weight;

/// The variants of [`idastar`](crate::idastar). The default never steps onto its own path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Bounds g + weight·h. The path then costs at most `weight` times the least.
    pub weight: Weight,
    /// Which moves onto earlier states are not made.
    pub prune: Prune,
}

/// Which moves onto earlier states are not made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prune {
    /// Any move onto a state of the current path.
    #[default]
    Path,
    /// Only the move that undoes the last one. Where the search could then circle for ever, because
    /// a cycle may be free or the goal out of reach, this is the same as `Path`.
    Parent,
}
