//! What the calls of one depth-first pass share.
//!
//! The recursion is compiled three times, so that the usual searches pay for no variant:
//!
//! | `PLAIN` | `PATH` | Serves |
//! | --- | --- | --- |
//! | yes | yes | A search that [`is_plain`], with [`Lookback::Path`] |
//! | yes | no | The same with [`Lookback::None`] |
//! | no | yes | Any search |

use std::hint::cold_path;

use tilebench_core::{
    CallStack, Domain, Estimate, Fate, Found, Marks, Meter, Node, PathCost, Stop, Task, Trail,
    Undo, Value, Weight,
};

use crate::Prune;

/// What passes of [`branch_and_bound`](crate::branch_and_bound) know of the least cost.
pub struct Incumbent<D: Domain> {
    /// The best path so far.
    pub path: Option<Vec<D::Action>>,
    /// Its cost, which is infinite if there is none.
    pub cost: D::Cost,
    /// No path costs less than this.
    pub proved: D::Cost,
}

/// What ends a pass before it has searched everything within its bound.
pub(crate) enum End {
    Goal,
    Limit(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

/// How far back along the path a pass looks for a child's state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookback {
    /// The domain leaves out the move back, and nothing else is pruned.
    None,
    Parent,
    Path,
}

impl Lookback {
    pub fn of<D: Domain>(task: &Task<'_, D, impl Estimate<D>>, prune: Prune) -> Self {
        if prune == Prune::Path || task.may_circle_for_ever() {
            Self::Path
        } else if task.undo == Undo::Skip {
            Self::None
        } else {
            Self::Parent
        }
    }
}

/// Whether a search has no weight, is not traced, and never makes the move back.
pub(crate) fn is_plain<D: Domain, E>(
    task: &Task<'_, D, E>,
    weight: Weight,
    meter: &Meter<'_, D>,
) -> bool {
    weight == Weight::ONE && task.undo == Undo::Skip && !meter.is_watched()
}

/// An f as a whole number with the same order. A plain pass uses g + h as costs are stored, and any
/// other uses the bits of the weighted [`Value`].
pub(crate) type F = u64;

pub(crate) struct Pass<'m, 'a, D: Domain, E, const PLAIN: bool, const PATH: bool> {
    pub task: Task<'m, D, E>,
    pub meter: &'m mut Meter<'a, D>,
    pub weight: Weight,
    pub path: Trail<'m, D>,
    pub stack: CallStack<'m>,
    lookback: Lookback,
    pub bound: F,
    /// The least f that has passed `bound`.
    pub next_bound: F,
    /// The expansions that a plain pass has not yet told the meter of.
    expanded: u64,
    /// How many nodes it may generate before it tells the meter, and how many of those are left.
    credit: i64,
    credit_left: i64,
    /// For branch and bound. Without one, the first goal ends the pass.
    pub incumbent: Option<&'m mut Incumbent<D>>,
}

impl<'m, 'a, D: Domain, E: Estimate<D>, const PLAIN: bool, const PATH: bool>
    Pass<'m, 'a, D, E, PLAIN, PATH>
{
    pub fn new(
        task: Task<'m, D, E>,
        weight: Weight,
        lookback: Lookback,
        bound: Value<D::Cost>,
        meter: &'m mut Meter<'a, D>,
    ) -> Self {
        let budget = meter.budget();
        Self {
            task,
            meter,
            weight,
            path: match task.undo {
                Undo::Skip => Trail::without_undoing(task.domain, budget),
                _ => Trail::new(task.domain, budget),
            },
            stack: CallStack::new(budget),
            lookback,
            bound: Self::f_of(bound),
            next_bound: F::MAX,
            expanded: 0,
            credit: 0,
            credit_left: 0,
            incumbent: None,
        }
    }

    #[inline(always)]
    pub fn f(&self, node: &Node<D>) -> F {
        if PLAIN {
            node.g.ticks().saturating_add(node.h.ticks())
        } else {
            (node.g + self.weight * node.h).bits()
        }
    }

    /// The greatest f that is within `value`.
    pub fn f_of(value: Value<D::Cost>) -> F {
        if PLAIN { value.whole_ticks() } else { value.bits() }
    }

    pub fn value_of(f: F) -> Value<D::Cost> {
        if PLAIN { Value::from_ticks(f) } else { Value::from_bits(f) }
    }

    /// Notes that some node of a cheapest path has an f of at least the bound.
    pub fn prove_bound(&mut self) {
        self.meter.prove(Self::value_of(self.bound).lower_bound(self.weight));
    }

    /// Adds `node` to the path, unless a limit has been reached. `marks` is the set of h values on
    /// the path, and the updated set is returned. A child with another h cannot be on the path.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node<D>, marks: Marks) -> Result<Marks, Stop> {
        if PLAIN && self.credit_left < 0 {
            self.settle()?;
        }
        if !PATH {
            return self.path.push_action(node, self.meter).map(|()| Marks::NONE);
        }
        self.path.push(node, self.meter)?;
        Ok(if PLAIN || self.lookback != Lookback::None {
            self.path.marks(marks)
        } else {
            Marks::NONE
        })
    }

    /// Tells the meter all that has been counted.
    #[cold]
    #[inline(never)]
    fn settle(&mut self) -> Result<(), Stop> {
        let expanded = std::mem::take(&mut self.expanded);
        let generated = std::mem::take(&mut self.credit) - std::mem::take(&mut self.credit_left);
        if PLAIN {
            self.credit = self.meter.settle(expanded, generated as u64)? as i64;
            self.credit_left = self.credit;
        }
        Ok(())
    }

    /// The actions that make the successors of `node`.
    #[inline(always)]
    pub fn actions<'n>(
        &self,
        node: &'n Node<D>,
    ) -> impl Iterator<Item = D::Action> + use<'m, 'n, D, E, PLAIN, PATH> {
        let last = node.action.filter(|_| PLAIN || self.task.undo == Undo::Skip);
        self.task.domain.actions(&node.state, last)
    }

    /// Counts `node` as expanded.
    #[inline(always)]
    pub fn expand(&mut self, node: &Node<D>) {
        if PLAIN {
            self.expanded += 1;
        } else {
            self.meter.expand(node, Self::value_of(self.f(node)));
        }
    }

    /// Counts a `child` of the end of the path as generated.
    #[inline(always)]
    pub fn generate(&mut self, child: &Node<D>, fate: Fate) -> Result<(), Stop> {
        if PLAIN {
            self.credit_left -= 1;
            return Ok(());
        }
        let f = Self::value_of(self.f(child));
        self.meter.generate(self.path.end(), child, f, fate)
    }

    /// Counts a `child` that is over the bound, unless it is on the path.
    #[inline(always)]
    pub fn cut_off(&mut self, child: &Node<D>, marks: Marks) -> Result<(), Stop> {
        let is_on_path = match child.action {
            _ if !marks.may_have(child.h) => false,
            // With no heuristic, and so no memo, the marks clear no child.
            Some(action) if PLAIN && size_of::<E::Memo>() > 0 => self.leads_onto_path(action),
            _ => self.is_on_path(child)?,
        };
        if is_on_path {
            return Ok(());
        }
        if self.f(child) < self.next_bound {
            cold_path();
            self.next_bound = self.f(child);
        }
        self.generate(child, Fate::OverBound)
    }

    /// Whether `child` steps onto the part of the path that is pruned. It is then not counted,
    /// unless it is the move back and that is.
    #[inline(always)]
    pub fn is_on_path(&mut self, child: &Node<D>) -> Result<bool, Stop> {
        if !PATH {
            return Ok(false);
        }
        let Some(steps_back) = self.path.visited(&child.state) else { return Ok(false) };
        if !PLAIN && self.task.undo == Undo::Count && steps_back == 1 {
            self.generate(child, Fate::Duplicate)?;
        }
        Ok(PLAIN || self.lookback == Lookback::Path || steps_back <= 1)
    }

    /// The same for a plain pass, which makes the child's state again here. Most children that are
    /// cut off then need no state, if the heuristic can be updated without one.
    #[cold]
    #[inline(never)]
    fn leads_onto_path(&mut self, action: D::Action) -> bool {
        let (state, _) = self.task.domain.apply(self.path.end(), action);
        self.path.visited(&state).is_some()
    }

    /// The goal that the path leads to ends the pass. But branch and bound backs off it, and goes
    /// on while there may be a cheaper one.
    #[cold]
    #[inline(never)]
    pub fn reach_goal(&mut self, cost: D::Cost) -> Result<(), End> {
        let Some(incumbent) = &mut self.incumbent else { return Err(End::Goal) };
        incumbent.path = Some(self.path.actions());
        incumbent.cost = cost;
        if cost <= incumbent.proved {
            return Err(End::Goal);
        }
        self.bound = Self::f_of(Value::of(cost)).saturating_sub(1);
        self.path.pop();
        Ok(())
    }

    /// The path, if the search has `ended` at the goal. The meter learns of all that is counted.
    pub fn finish(&mut self, ended: Result<(), End>) -> Found<D> {
        let settled = self.settle();
        match ended {
            Err(End::Goal) => Ok(Some(self.path.actions())),
            Err(End::Limit(stop)) => Err(stop),
            Ok(()) => settled.map(|()| None),
        }
    }
}

impl<'m, D: Domain, E, const PLAIN: bool, const PATH: bool> AsMut<CallStack<'m>>
    for Pass<'m, '_, D, E, PLAIN, PATH>
{
    #[inline(always)]
    fn as_mut(&mut self) -> &mut CallStack<'m> {
        &mut self.stack
    }
}
