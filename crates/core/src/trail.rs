//! The current path, which is all that a depth-first search remembers.

use crate::{Budget, Domain, List, Node, Stop, Tally};

/// A path begins with `2^FIRST_BITS` chains, which are not charged.
const FIRST_BITS: u32 = 11;
/// So much of the call stack is not charged: every thread has it anyway.
const FREE_STACK: usize = 64 << 10;
/// The rest is charged in steps of this many bytes.
const STACK_STEP: usize = 16 << 10;
/// What stays free for the deepest call: its estimate, and perhaps a watcher.
const STACK_MARGIN: usize = 256 << 10;
const NEW_STACK: usize = 4 << 20;

/// The nodes from the root to the one being searched. It finds a state among them at a glance, and
/// charges them and the recursion's stack to a [`Budget`].
pub struct Trail<'a, D: Domain> {
    domain: &'a D,
    /// The first `len` are the path. The others are left from when it was longer.
    steps: List<'a, Step<D>>,
    len: usize,
    /// For each hash, how long the path was when it last gained a state with it, or 0. There are
    /// `2^bits`, and more than steps, unless the path is not searched and has none.
    chains: Box<[u32]>,
    bits: u32,
    /// The address down to which the stack is paid for.
    floor: usize,
    stack_bytes: usize,
    budget: &'a Budget<'a>,
}

struct Step<D: Domain> {
    state: D::State,
    action: Option<D::Action>,
    /// What its chain held before it.
    earlier: u32,
}

impl<'a, D: Domain> Trail<'a, D> {
    /// An empty path.
    pub fn new(domain: &'a D, budget: &'a Budget<'a>) -> Self {
        let mut trail = Self::unsearched(domain, budget);
        trail.chains = Box::new([0; 1 << FIRST_BITS]);
        trail
    }

    /// An empty path that is a little quicker, and on which no state was ever [`visited`](Self::visited).
    pub fn unsearched(domain: &'a D, budget: &'a Budget<'a>) -> Self {
        let (steps, chains) = (List::new(budget), Box::default());
        let floor = stack_address().saturating_sub(FREE_STACK);
        Self { domain, steps, len: 0, chains, bits: FIRST_BITS, floor, stack_bytes: 0, budget }
    }

    /// Adds a node at the end, and tells `tally` if the path was never so long.
    #[inline(always)]
    pub fn push(&mut self, node: &Node<D>, tally: &mut Tally<'_>) -> Result<(), Stop> {
        let earlier = self
            .chain(&node.state)
            .map_or(0, |chain| std::mem::replace(&mut self.chains[chain], self.len as u32 + 1));
        let step = Step { state: node.state.clone(), action: node.action, earlier };
        match self.steps.get_mut(self.len) {
            Some(place) => *place = step,
            None => self.lengthen(step, tally)?,
        }
        self.len += 1;
        Ok(())
    }

    /// Takes off the last node.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.len -= 1;
        if let Some(step) = self.steps.get(self.len)
            && let Some(chain) = self.chain(&step.state)
        {
            self.chains[chain] = step.earlier;
        }
    }

    /// How many nodes before the end the path was last in `state`, if it ever was.
    #[inline(always)]
    pub fn visited(&self, state: &D::State) -> Option<usize> {
        let mut len = self.chains[self.chain(state)?] as usize;
        while len > 0 {
            std::hint::cold_path();
            let step = &self.steps[len - 1];
            if step.state == *state {
                return Some(self.len - len);
            }
            len = step.earlier as usize;
        }
        None
    }

    /// The actions from the root to the end.
    pub fn actions(&self) -> Vec<D::Action> {
        self.steps[..self.len].iter().filter_map(|step| step.action).collect()
    }

    /// Makes a recursive `call`. A weighted search can go deeper than its memory limit or a thread's
    /// stack allows, so this pays for the stack, and moves to a new one when it is full.
    #[inline(always)]
    pub fn deeper<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if stack_address() < self.floor && !self.pay_for_stack()? {
            return self.on_new_stack(call);
        }
        call(self)
    }

    /// Says whether this stack has room for another step.
    #[cold]
    #[inline(never)]
    fn pay_for_stack(&mut self) -> Result<bool, Stop> {
        let has_room = stacker::remaining_stack().is_some_and(|bytes| bytes > STACK_MARGIN);
        if has_room {
            let used = self.floor.saturating_sub(stack_address()) + STACK_STEP;
            self.budget.charge(used)?;
            (self.floor, self.stack_bytes) = (self.floor - used, self.stack_bytes + used);
        }
        Ok(has_room)
    }

    #[cold]
    #[inline(never)]
    fn on_new_stack<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        // A new stack that the system refuses would be a panic, so ask it for as much first. The
        // allocator could answer from addresses that it already holds.
        memmap2::MmapMut::map_anon(2 * NEW_STACK).map_err(|_| Stop::MemoryLimit)?;
        let (floor, stack_bytes) = (self.floor, self.stack_bytes);
        let ended = stacker::grow(NEW_STACK, || {
            self.floor = stack_address() - STACK_STEP;
            call(self)
        });
        self.budget.refund(self.stack_bytes - stack_bytes);
        (self.floor, self.stack_bytes) = (floor, stack_bytes);
        ended
    }

    #[cold]
    #[inline(never)]
    fn lengthen(&mut self, step: Step<D>, tally: &mut Tally<'_>) -> Result<(), Stop> {
        tally.hold(0, self.len + 1);
        self.steps.push(step)?;
        if self.steps.len() == self.chains.len() { self.add_chains() } else { Ok(()) }
    }

    /// Keeps the chains short, however long the path is. Every step must be on it.
    fn add_chains(&mut self) -> Result<(), Stop> {
        let chains = self.budget.table(4 * self.chains.len(), 0)?;
        self.budget.refund(self.chain_bytes());
        (self.chains, self.bits) = (chains, self.bits + 2);
        for at in 0..self.steps.len() {
            if let Some(chain) = self.chain(&self.steps[at].state) {
                self.steps[at].earlier = std::mem::replace(&mut self.chains[chain], at as u32 + 1);
            }
        }
        Ok(())
    }

    fn chain_bytes(&self) -> usize {
        if self.bits > FIRST_BITS { size_of_val(&*self.chains) } else { 0 }
    }

    #[inline(always)]
    fn chain(&self, state: &D::State) -> Option<usize> {
        let last = self.chains.len().checked_sub(1)?;
        let shift = if self.domain.numbered().is_some() { 0 } else { 64 - self.bits };
        Some((self.domain.key(state) >> shift) as usize & last)
    }
}

impl<D: Domain> Drop for Trail<'_, D> {
    fn drop(&mut self) {
        self.budget.refund(self.stack_bytes + self.chain_bytes());
    }
}

/// Stacks grow downwards on every system that Rust's standard library supports.
#[inline(always)]
fn stack_address() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}
