//! The counts and limits of a search, whatever its domain.

use std::time::Duration;

use crate::{Budget, Control, Measured, Progress, Stop};

/// Nodes that are slow to make, as under a neural network, get a look about this often.
const CLOCK_PERIOD: Duration = Duration::from_millis(1);

/// The work that a search did. `None` marks a counter that the algorithm has no use for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Nodes whose successors the search began to make. The goal is not expanded.
    pub expanded: u64,
    /// 1 for each root, plus 1 for each successor made: new, duplicate or over the bound.
    pub generated: u64,
    /// Bounded passes of an iterative search.
    pub iterations: Option<u64>,
    /// The most nodes waiting at once.
    pub peak_frontier: Option<u64>,
    /// The most nodes held at once.
    pub peak_stored: Option<u64>,
    /// The most bytes that the search's own tables and lists took at once.
    pub memory_bytes: u64,
}

/// A search's node counts, lower bound and limits. A [`Meter`](crate::Meter) adds tracing to it. A
/// specialised engine that counts nodes in bulk cannot be traced, and uses this alone.
#[derive(Clone)]
pub struct Tally<'a> {
    budget: &'a Budget<'a>,
    expanded: u64,
    generated: u64,
    /// Once this many nodes are generated, the next one checks the node limit and the clock.
    checkpoint: u64,
    /// The nodes that had been generated at the last look at the clock.
    generated_at_look: u64,
    /// The time that was left then.
    left_at_look: Option<Duration>,
    node_limit: u64,
    iterations: u64,
    peak_frontier: usize,
    peak_stored: usize,
    /// The proven lower bound on the cost, in ticks: the whole-number units of a stored cost.
    bound: u64,
    /// The nodes that had been expanded when the bound last rose.
    expanded_below_bound: u64,
    h0: Option<u64>,
    /// The ticks in a cost of 1, and what that cost is to the user.
    pub(crate) ticks_in_one: f64,
    pub(crate) unit: f64,
    on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    parallel: bool,
    exact_peaks: bool,
}

impl<'a> Tally<'a> {
    /// Nothing counted yet, under the node limit of `control`.
    pub fn new(budget: &'a Budget<'a>, control: &Control<'a>) -> Self {
        let node_limit = control.limits.nodes.unwrap_or(u64::MAX);
        Self {
            budget,
            expanded: 0,
            generated: 0,
            // The first look at the clock comes after the roots.
            checkpoint: node_limit.min(2),
            generated_at_look: 0,
            left_at_look: control.limits.time,
            node_limit,
            iterations: 0,
            peak_frontier: 0,
            peak_stored: 0,
            bound: 0,
            expanded_below_bound: 0,
            h0: None,
            ticks_in_one: 1.0,
            unit: 1.0,
            on_progress: control.on_progress,
            parallel: control.parallel,
            exact_peaks: control.exact_peaks,
        }
    }

    /// What the search's tables and lists charge their memory to.
    #[inline(always)]
    pub fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// Notes how many nodes wait to be expanded, and how many are held in all.
    #[inline(always)]
    pub fn hold(&mut self, waiting: usize, stored: usize) {
        self.peak_frontier = self.peak_frontier.max(waiting);
        self.peak_stored = self.peak_stored.max(stored);
    }

    /// The nodes expanded and generated so far.
    #[inline(always)]
    pub fn counts(&self) -> (u64, u64) {
        (self.expanded, self.generated)
    }

    /// How many more nodes may be generated.
    #[inline(always)]
    pub fn allowance(&self) -> u64 {
        self.node_limit - self.generated
    }

    /// Replaces the [`allowance`](Self::allowance), so that a search can give a part of itself
    /// fewer nodes. It must give back what is left of the old one afterwards.
    pub fn allow(&mut self, nodes: u64) {
        self.node_limit = self.generated.saturating_add(nodes);
        self.checkpoint = self.checkpoint.min(self.node_limit);
    }

    /// Whether every child must be checked for duplicates as it is made, so that the peak sizes of
    /// the lists are the textbook's.
    pub fn has_exact_peaks(&self) -> bool {
        self.exact_peaks
    }

    /// Whether the caller lets the search use other threads.
    pub fn is_parallel(&self) -> bool {
        self.parallel
    }

    /// Adds to the counts, as far as the node limit allows.
    #[inline(always)]
    pub fn add(&mut self, expanded: u64, generated: u64) -> Result<(), Stop> {
        let allowance = self.allowance();
        self.expanded += expanded;
        self.generated += generated.min(allowance);
        if generated > allowance { Err(Stop::NodeLimit) } else { Ok(()) }
    }

    /// Counts one generated node, unless a limit has been reached.
    #[inline(always)]
    pub fn add_generated(&mut self) -> Result<(), Stop> {
        if self.add_unchecked() { Ok(()) } else { self.add_checked(u64::MAX) }
    }

    /// Adds what a search has counted on its own, and says how many more nodes it may generate
    /// before it does so again. If it does so before each expansion that follows those, and before
    /// it takes a goal, it stops with the counts of a search that told of every node.
    #[cold]
    #[inline(never)]
    pub fn settle(&mut self, expanded: u64, generated: u64) -> Result<u64, Stop> {
        self.add(expanded, generated)?;
        if self.generated > self.checkpoint {
            self.generated -= 1;
            self.add_checked(u64::MAX).inspect_err(|_| self.generated += 1)?;
        }
        Ok(self.checkpoint - self.generated)
    }

    /// Takes back nodes that a search made ahead of their turn, which never came.
    pub fn take_back(&mut self, expanded: u64, generated: u64) {
        self.expanded -= expanded;
        self.generated -= generated;
    }

    /// Counts a pass of an iterative search.
    pub fn add_iteration(&mut self) {
        self.iterations += 1;
    }

    /// Notes that no path costs less than this many ticks.
    #[inline(always)]
    pub fn prove_ticks(&mut self, ticks: u64) {
        if ticks > self.bound {
            self.bound = ticks;
            self.expanded_below_bound = self.expanded;
            self.tell_progress();
        }
    }

    /// Notes the estimate of a root, in ticks. It is a lower bound, and the first one is `h0`.
    pub fn start_at(&mut self, ticks: u64) {
        self.h0.get_or_insert(ticks);
        self.prove_ticks(ticks);
    }

    #[inline(always)]
    fn tell_progress(&self) {
        if let Some(tell) = self.on_progress {
            tell(Progress { bound: self.number(self.bound), expanded: self.expanded });
        }
    }

    /// A cost in ticks as the number that users see.
    pub(crate) fn number(&self, ticks: u64) -> f64 {
        ticks as f64 / self.ticks_in_one * self.unit
    }

    /// All that has been counted and proved, for a search that ended with `found`.
    pub fn measured<A>(&self, found: Result<Option<Vec<A>>, Stop>) -> Measured<A> {
        let if_used = |count: u64| Some(count).filter(|&count| count > 0);
        Measured {
            bound: self.number(self.bound),
            expanded_below_bound: self.expanded_below_bound,
            h0: self.h0.map(|ticks| self.number(ticks)),
            counters: Counters {
                expanded: self.expanded,
                generated: self.generated,
                iterations: if_used(self.iterations),
                peak_frontier: if_used(self.peak_frontier as u64),
                peak_stored: if_used(self.peak_stored as u64),
                memory_bytes: self.budget.peak(),
            },
            ..Measured::new(found)
        }
    }

    /// Takes over the counts and bounds of a copy that has gone on searching.
    pub fn catch_up(&mut self, copy: &Tally<'_>) {
        self.expanded = copy.expanded;
        self.generated = copy.generated;
        self.iterations = copy.iterations;
        self.bound = copy.bound;
        self.expanded_below_bound = copy.expanded_below_bound;
        self.h0 = copy.h0;
        self.hold(copy.peak_frontier, copy.peak_stored);
    }

    /// Counts one generated node, unless it is time for `add_checked`. One comparison thus serves
    /// the node limit, the clock and a watcher.
    #[inline(always)]
    pub(crate) fn add_unchecked(&mut self) -> bool {
        let is_free = self.generated < self.checkpoint;
        if is_free {
            self.generated += 1;
        }
        is_free
    }

    /// Whether this many nodes can be generated before it is time for `add_checked`.
    #[inline(always)]
    pub(crate) fn is_free_for(&self, nodes: usize) -> bool {
        self.generated + nodes as u64 <= self.checkpoint
    }

    /// Counts nodes that it [is free for](Self::is_free_for).
    #[inline(always)]
    pub(crate) fn add_free(&mut self, nodes: usize) {
        self.generated += nodes as u64;
    }

    /// Counts one generated node if the limits allow, and lets up to `free` more go unchecked.
    #[cold]
    pub(crate) fn add_checked(&mut self, free: u64) -> Result<(), Stop> {
        // Each look at the clock slows a quick search down, so they thin out as it goes on.
        let mut free = free.min((self.generated / 128).clamp(256, 4096));
        if self.generated == self.node_limit {
            return Err(Stop::NodeLimit);
        }
        if self.generated < 2 {
            free = 0;
        } else {
            self.tell_progress();
            let left = self.budget.clock().left()?;
            let before = std::mem::replace(&mut self.generated_at_look, self.generated);
            let earlier = std::mem::replace(&mut self.left_at_look, left);
            if let Some(taken) = earlier.zip(left).map(|(then, now)| then.saturating_sub(now)) {
                let nodes = self.generated.saturating_sub(before) as f64;
                // A few quick nodes prove little: they may have been estimated together, earlier.
                let most = if before == 0 { f64::INFINITY } else { 2.0 };
                free = free.min((nodes * CLOCK_PERIOD.div_duration_f64(taken).min(most)) as u64);
            }
        }
        self.generated += 1;
        self.checkpoint = self.node_limit.min(self.generated + free);
        Ok(())
    }

    /// Makes the next generated node a checked one.
    pub(crate) fn check_next(&mut self) {
        self.checkpoint = 0;
    }

    /// Counts one expanded node.
    #[inline(always)]
    pub fn add_expanded(&mut self) {
        self.expanded += 1;
    }
}
