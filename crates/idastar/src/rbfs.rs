//! Recursive best-first search (Korf 1993).
//!
//! RBFS follows the best successor for as long as it stays better than the best alternative
//! anywhere on the path. When it backs out of a subtree it forgets the nodes but keeps their least
//! f, so that it knows when to come back. With an admissible estimate and no weight it is optimal.
//! A node counts each time that it is made or expanded again.

use tilebench_core::{
    Domain, Estimate, Fate, Found, List, Meter, Node, PathCost, Stop, Task, Trail, Value, Weight,
};

use crate::pass::Pass;
use crate::{Options, Prune};

/// Finds a path that costs at most `weight` times the least.
pub fn rbfs<D: Domain>(
    task: Task<'_, D, impl Estimate<D>>,
    weight: Weight,
    meter: &mut Meter<'_, D>,
) -> Found<D> {
    let (root, memo) = (task.root(), task.estimate.evaluate(task.start));
    let (f, siblings) = (weight * root.h, List::new(meter.budget()));
    meter.start(&root, f)?;
    let pass = Pass::new(task, Options { weight, prune: Prune::Parent }, f, meter);
    let mut path = pass.path();
    let ended = Explorer { pass, siblings }.explore(&root, &memo, f, Value::INFINITE, &mut path)?;
    Ok(ended.is_none().then(|| path.actions()))
}

struct Explorer<'m, 'a, D: Domain, E: Estimate<D>> {
    /// Its bound is the greatest stored value that has been explored.
    pass: Pass<'m, 'a, D, E>,
    /// The children of every node on the path, those of the deepest last.
    siblings: List<'a, Child<D, E::Memo>>,
}

struct Child<D: Domain, M> {
    node: Node<D>,
    memo: M,
    stored: Value<D::Cost>,
}

impl<D: Domain, E: Estimate<D>> Explorer<'_, '_, D, E> {
    /// Searches below `node`, whose stored value is `stored`, while that is no worse than `limit`.
    /// Returns the new stored value, or `None` with `path` leading to the goal.
    fn explore(
        &mut self,
        node: &Node<D>,
        memo: &E::Memo,
        stored: Value<D::Cost>,
        limit: Value<D::Cost>,
        path: &mut Trail<'_, D>,
    ) -> Result<Option<Value<D::Cost>>, Stop> {
        let (pass, first) = (&mut self.pass, self.siblings.len());
        path.push(node, pass.meter)?;
        if stored > pass.bound {
            pass.bound = stored;
            pass.meter.prove(stored.lower_bound(pass.weight));
        }
        if pass.task.domain.is_goal(&node.state) {
            return Ok(None);
        }
        let f = node.g + pass.weight * node.h;
        pass.meter.expand(node, f);

        // A stored value above f means that the node was explored before, and holds for all below.
        let inherited = if f < stored { stored } else { Value::default() };
        let mut best = Best::NONE;
        for action in pass.task.actions(node) {
            let (child, memo) = pass.task.child(node, memo, action);
            let f = child.g + pass.weight * child.h;
            if path.visited(&child.state).is_some_and(|steps| steps <= pass.steps_pruned) {
                pass.prune(node, &child, f, path)?;
                continue;
            }
            pass.meter.generate(&node.state, &child, f, Fate::Kept)?;
            best.consider(self.siblings.len(), f.max(inherited));
            self.siblings.push(Child { node: child, memo, stored: f.max(inherited) })?;
        }

        while best.value <= limit && best.value < Value::INFINITE {
            let Child { node, memo, .. } = &self.siblings[best.index];
            let (node, memo, limit) = (node.clone(), *memo, limit.min(best.runner_up));
            match path.deeper(|path| self.explore(&node, &memo, best.value, limit, path))? {
                Some(value) => self.siblings[best.index].stored = value,
                None => return Ok(None),
            }
            best = Best::NONE;
            (first..)
                .zip(&self.siblings[first..])
                .for_each(|(index, child)| best.consider(index, child.stored));
        }
        self.siblings.truncate(first);
        path.pop();
        Ok(Some(best.value))
    }
}

/// The first child with the least stored value, and the least value of the others.
#[derive(Clone, Copy)]
struct Best<C> {
    index: usize,
    value: Value<C>,
    runner_up: Value<C>,
}

impl<C: PathCost> Best<C> {
    const NONE: Self = Self { index: 0, value: Value::INFINITE, runner_up: Value::INFINITE };

    #[inline(always)]
    fn consider(&mut self, index: usize, value: Value<C>) {
        self.index = std::hint::select_unpredictable(value < self.value, index, self.index);
        self.runner_up = self.runner_up.min(value.max(self.value));
        self.value = self.value.min(value);
    }
}
