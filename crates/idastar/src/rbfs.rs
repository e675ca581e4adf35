//! Recursive best-first search (Korf 1993).
//!
//! RBFS follows the best successor for as long as it stays better than the best alternative
//! anywhere on the path. When it backs out of a subtree it forgets the nodes but keeps their least
//! f, so that it knows when to come back. With an admissible estimate and no weight it is optimal.
//! A node counts each time that it is made or expanded again.

use tilebench_core::{
    CallStack, Domain, Estimate, Fate, Found, List, Marks, Meter, Node, Task, Weight,
};

use crate::Prune;
use crate::pass::{End, F, Lookback, Pass, is_plain};

/// Finds a path that costs at most `weight` times the least.
pub fn rbfs<D: Domain>(
    task: Task<'_, D, impl Estimate<D>>,
    weight: Weight,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    let lookback = Lookback::of(&task, Prune::Parent);
    if is_plain(&task, weight, meter) && lookback == Lookback::None {
        Explorer::<_, _, true, false>::search(task, weight, lookback, meter)
    } else {
        Explorer::<_, _, false, true>::search(task, weight, lookback, meter)
    }
}

struct Explorer<'m, 'a, D: Domain, E: Estimate<D>, const PLAIN: bool, const PATH: bool> {
    /// Its bound is the greatest stored value that has been explored.
    pass: Pass<'m, 'a, D, E, PLAIN, PATH>,
    /// The children of every node on the path, those of the deepest last.
    siblings: List<'a, Child<D, E::Memo>>,
}

struct Child<D: Domain, M> {
    state: D::State,
    g: D::Cost,
    memo: M,
    action: Option<D::Action>,
    stored: F,
}

impl<'m, 'a, D: Domain, E: Estimate<D>, const PLAIN: bool, const PATH: bool>
    Explorer<'m, 'a, D, E, PLAIN, PATH>
{
    fn search(
        task: Task<'m, D, E>,
        weight: Weight,
        lookback: Lookback,
        meter: &'m mut Meter<'a, D>,
    ) -> Found<D> {
        let root = task.root();
        meter.start(&root, weight * root.h)?;
        let mut siblings = List::new(meter.budget());
        let pass = Pass::new(task, weight, lookback, weight * root.h, meter);
        let memo = task.estimate.evaluate(task.start);
        let stored = pass.bound;
        siblings.push(Child { state: root.state, g: root.g, memo, action: None, stored })?;
        let mut explorer = Self { pass, siblings };
        let ended = explorer.explore(0, F::MAX, Marks::NONE);
        explorer.pass.finish(ended)
    }

    /// Searches below the node at `index` among the siblings, while its stored value is no worse
    /// than `limit`. Unless the search ends there, it stores the node's new value.
    fn explore(&mut self, index: usize, limit: F, marks: Marks) -> Result<(), End> {
        if self.pass.stack.is_full() {
            return CallStack::extend(self, move |explorer| explorer.explore(index, limit, marks));
        }
        let pass = &mut self.pass;
        let Child { ref state, g, memo, action, stored } = self.siblings[index];
        let node = pass.task.node(state.clone(), g, &memo, action);
        let marks = pass.enter(&node, marks)?;
        if stored > pass.bound {
            pass.bound = stored;
            pass.prove_bound();
        }
        if pass.task.domain.is_goal(&node.state) {
            return Err(End::Goal);
        }

        // A stored value above f means that the node was explored before, and holds for all below.
        let inherited = if pass.f(&node) < stored { stored } else { 0 };
        let first = self.siblings.len();
        let mut best = Best::NONE;
        pass.expand(&node);
        for action in pass.actions(&node) {
            let (child, memo) = pass.task.child(&node, &memo, action);
            if marks.may_have(child.h) && pass.is_on_path(&child)? {
                continue;
            }
            pass.generate(&child, Fate::Kept)?;
            let stored = pass.f(&child).max(inherited);
            let Node { state, g, action, .. } = child;
            best.consider(self.siblings.len(), stored);
            self.siblings.push(Child { state, g, memo, action, stored })?;
        }

        while best.value <= limit && best.value < F::MAX {
            self.explore(best.index, limit.min(best.runner_up), marks)?;
            best = Best::NONE;
            for (index, child) in (first..).zip(&self.siblings[first..]) {
                best.consider(index, child.stored);
            }
        }
        self.siblings.truncate(first);
        self.siblings[index].stored = best.value;
        self.pass.path.pop();
        Ok(())
    }
}

impl<'m, D: Domain, E: Estimate<D>, const PLAIN: bool, const PATH: bool> AsMut<CallStack<'m>>
    for Explorer<'m, '_, D, E, PLAIN, PATH>
{
    #[inline(always)]
    fn as_mut(&mut self) -> &mut CallStack<'m> {
        &mut self.pass.stack
    }
}

/// The first child with the least stored value, and the least value of the others.
#[derive(Clone, Copy)]
struct Best {
    index: usize,
    value: F,
    runner_up: F,
}

impl Best {
    const NONE: Self = Self { index: 0, value: F::MAX, runner_up: F::MAX };

    #[inline(always)]
    fn consider(&mut self, index: usize, value: F) {
        self.index = std::hint::select_unpredictable(value < self.value, index, self.index);
        self.runner_up = self.runner_up.min(value.max(self.value));
        self.value = self.value.min(value);
    }
}
