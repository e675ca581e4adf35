//! The current path, which is all that a depth-first search remembers.
//!
//! Few children step onto their own path, so the work is in ruling that out quickly. A state that
//! comes again has the same estimate, and a whole cycle lies between. [`Marks`] test for that with
//! one bit. Only for a child that passes is the path indexed by hash, and the child looked up.

use crate::{Budget, Domain, List, Node, PathCost, Stop, Tally};

/// An index begins with `2^FIRST_BITS` chains, which are not charged.
const FIRST_BITS: u32 = 11;

/// The nodes from the root to the one being searched. It finds a state among them at a glance, and
/// charges them to a [`Budget`].
pub struct Trail<'a, D: Domain> {
    domain: &'a D,
    /// The first `len` are the path. The others are left from when it was longer.
    steps: List<'a, Step<D>>,
    len: usize,
    /// So many steps at the end are never searched.
    skipped: usize,
    /// For each hash, 1 more than the place of the last indexed step with it, or 0. There are
    /// `2^bits`, from the first look-up on.
    chains: Box<[u32]>,
    bits: u32,
    /// So many steps from the root are in the chains, but some may since have been replaced.
    indexed: usize,
    budget: &'a Budget<'a>,
}

struct Step<D: Domain> {
    state: D::State,
    h: D::Cost,
    action: Option<D::Action>,
    /// Whether `link` is this state's, and not that of one which it replaced.
    is_indexed: bool,
    link: Link,
}

#[derive(Clone, Copy, Default)]
struct Link {
    chain: u32,
    /// What that chain held before.
    earlier: u32,
}

/// A set of estimates in one word. It may claim one that it lacks, but never denies one that it has.
#[derive(Clone, Copy, Debug)]
pub struct Marks(u64);

impl Marks {
    /// No estimate.
    pub const NONE: Self = Self(0);

    /// Whether `h` may be among them.
    #[inline(always)]
    pub fn may_have(self, h: impl PathCost) -> bool {
        self.0 & Self::bit(h) != 0
    }

    #[inline(always)]
    fn bit<C: PathCost>(h: C) -> u64 {
        // The low bits of a cost with a fraction are nearly always the same.
        let mixed = if C::TICKS == 1 { h.ticks() } else { h.ticks() % 61 };
        1 << (mixed % 64)
    }
}

impl<'a, D: Domain> Trail<'a, D> {
    /// An empty path.
    pub fn new(domain: &'a D, budget: &'a Budget<'a>) -> Self {
        Self {
            domain,
            steps: List::new(budget),
            len: 0,
            skipped: 0,
            chains: Box::default(),
            bits: FIRST_BITS,
            indexed: 0,
            budget,
        }
    }

    /// An empty path for a search that never makes the move back. The end of it that is too short
    /// for [a cycle](Domain::shortest_cycle) is not searched.
    pub fn without_undoing(domain: &'a D, budget: &'a Budget<'a>) -> Self {
        let mut trail = Self::new(domain, budget);
        trail.skipped = domain.shortest_cycle().saturating_sub(1);
        trail
    }

    /// Adds a node at the end, and tells `tally` if the path was never so long.
    #[inline(always)]
    pub fn push(&mut self, node: &Node<D>, tally: &mut Tally<'_>) -> Result<(), Stop> {
        let len = self.len;
        let Some(step) = self.steps.get_mut(len) else { return self.lengthen(node.clone(), tally) };
        step.state = node.state.clone();
        step.h = node.h;
        step.action = node.action;
        step.is_indexed = false;
        self.len = len + 1;
        Ok(())
    }

    /// The same, a little quicker, for a search that asks for nothing but the
    /// [`actions`](Self::actions).
    #[inline(always)]
    pub fn push_action(&mut self, node: &Node<D>, tally: &mut Tally<'_>) -> Result<(), Stop> {
        let len = self.len;
        let Some(step) = self.steps.get_mut(len) else { return self.lengthen(node.clone(), tally) };
        step.action = node.action;
        self.len = len + 1;
        Ok(())
    }

    /// Takes off the last node.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.len -= 1;
    }

    /// The estimates of the states that [`visited`](Self::visited) would find, given what they
    /// were `before` the last node was added.
    #[inline(always)]
    pub fn marks(&self, before: Marks) -> Marks {
        match self.steps.get((self.len - 1).wrapping_sub(self.skipped)) {
            Some(step) => Marks(before.0 | Marks::bit(step.h)),
            None => before,
        }
    }

    /// How many nodes before the end the path was last in `state`, if it ever was.
    #[inline(always)]
    pub fn visited(&mut self, state: &D::State) -> Option<usize> {
        let searched = self.len.checked_sub(self.skipped)?;
        if !self.steps.get(searched.wrapping_sub(1))?.is_indexed {
            self.index(searched);
        }
        let mut link = self.chains[self.chain(state)] as usize;
        while let Some(place) = link.checked_sub(1) {
            std::hint::cold_path();
            if place < searched && self.steps[place].state == *state {
                return Some(self.len - link);
            }
            link = self.steps[place].link.earlier as usize;
        }
        None
    }

    /// The state of the last node. There must be one.
    #[inline(always)]
    pub fn end(&self) -> &D::State {
        &self.steps[self.len - 1].state
    }

    /// The actions from the root to the end.
    pub fn actions(&self) -> Vec<D::Action> {
        self.steps[..self.len].iter().filter_map(|step| step.action).collect()
    }

    /// Adds a step to a path that was never so long.
    #[cold]
    #[inline(never)]
    fn lengthen(&mut self, node: Node<D>, tally: &mut Tally<'_>) -> Result<(), Stop> {
        let Node { state, h, action, .. } = node;
        tally.hold(0, self.len + 1);
        self.steps.push(Step { state, h, action, is_indexed: false, link: Link::default() })?;
        self.len += 1;
        // Chains stay short, however long the path is.
        if self.len == 1 << self.bits {
            let chains = self.budget.table(4 * self.len, 0)?;
            self.budget.refund(self.chain_bytes());
            self.chains = chains;
            self.bits += 2;
            self.indexed = 0;
            self.steps.iter_mut().for_each(|step| step.is_indexed = false);
        }
        Ok(())
    }

    /// Brings the index up to date for the first `count` steps.
    #[inline(never)]
    fn index(&mut self, count: usize) {
        if self.chains.is_empty() {
            self.chains = Box::new([0; 1 << FIRST_BITS]);
        }
        let kept = self.steps[..count].iter().rposition(|step| step.is_indexed);
        let kept = kept.map_or(0, |last| last + 1);
        for Step { link, .. } in self.steps[kept..self.indexed].iter().rev() {
            self.chains[link.chain as usize] = link.earlier;
        }
        for place in kept..count {
            let chain = self.chain(&self.steps[place].state);
            let earlier = std::mem::replace(&mut self.chains[chain], place as u32 + 1);
            self.steps[place].link = Link { chain: chain as u32, earlier };
            self.steps[place].is_indexed = true;
        }
        self.indexed = count;
    }

    fn chain_bytes(&self) -> usize {
        if self.bits > FIRST_BITS { size_of_val(&*self.chains) } else { 0 }
    }

    #[inline(always)]
    fn chain(&self, state: &D::State) -> usize {
        let shift = if self.domain.numbered().is_some() { 0 } else { 64 - self.bits };
        (self.domain.key(state) >> shift) as usize & (self.chains.len() - 1)
    }
}

impl<D: Domain> Drop for Trail<'_, D> {
    fn drop(&mut self) {
        self.budget.refund(self.chain_bytes());
    }
}
