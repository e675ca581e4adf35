//! Which moves a depth-first search leaves out, and tiles as a domain that leaves them out.

use std::sync::Arc;

use tilebench_core::Weight;
use tilebench_core::{Domain, Estimate, Event, Found, Meter, Node, Task, Watcher};
use tilebench_idastar::{Options, Prune, idastar};
use tilebench_puzzle::{Cost, Shift, Tiles};
use tilebench_puzzle::{MoveOrder, Size, State};

use crate::sequences::Sequences;

/// Which moves IDA* does not make: those of a [`Prune`], or those that end a redundant sequence.
#[derive(Clone, Debug)]
pub struct Pruning {
    /// `None` for sequences.
    prune: Option<Prune>,
    machine: Arc<Sequences>,
}

impl From<Prune> for Pruning {
    fn from(prune: Prune) -> Self {
        Self { prune: Some(prune), machine: Arc::new(Sequences::only_undoing()) }
    }
}

impl Pruning {
    /// Pruning by a finite-state machine (Taylor and Korf 1993), which this builds, for boards of
    /// this size that are searched in this order without the move back.
    ///
    /// It refuses a path that ends in a sequence of up to 14 moves which another replaces. The other
    /// must leave the tiles in the same places, be shorter or else earlier in the order, and keep
    /// the blank inside the rectangle that the first does, so that it is legal wherever the first
    /// is. No part of the first shortest path can be replaced, so that path is never refused.
    pub fn sequences(size: Size, order: MoveOrder) -> Self {
        Self { prune: None, machine: Arc::new(Sequences::new(size, order)) }
    }

    /// The generic IDA* with this pruning, from a start that can reach the goal.
    pub fn idastar<'t, S: State>(
        &'t self,
        task: Task<'_, Tiles<'t, S>, impl Estimate<Tiles<'t, S>>>,
        weight: Weight,
        meter: &mut Meter<'_, Tiles<'t, S>>,
    ) -> Found<Tiles<'t, S>> {
        let domain = Pruned { tiles: *task.domain, machine: &self.machine };
        let estimate = Same(task.estimate);
        let mut pruned = Task::new(&domain, task.start, &estimate);
        pruned.undo = task.undo;
        let mut counted = (**meter).clone();
        let is_watched = meter.is_watched();
        let mut tell = |event: Event<'_, Pruned<'t, S>>| retell(event, meter);
        let watcher = is_watched.then_some(&mut tell as &mut Watcher<'_, _>);
        let mut inner = Meter::new(&domain, counted.clone(), watcher);
        let found = idastar(pruned, self.options(weight), &mut inner);
        counted.catch_up(&inner);
        drop(inner);
        meter.catch_up(&counted);
        Ok(found?.map(|path| path.iter().map(|action| action.shift).collect()))
    }

    /// What the search prunes on top of the machine.
    pub(crate) fn prune(&self) -> Prune {
        self.prune.unwrap_or(Prune::Parent)
    }

    pub(crate) fn options(&self, weight: Weight) -> Options {
        let mut options = Options::default();
        options.weight = weight;
        options.prune = self.prune();
        options
    }

    pub(crate) fn is_of_path(&self) -> bool {
        self.prune == Some(Prune::Path)
    }

    pub(crate) fn is_of_sequences(&self) -> bool {
        self.prune.is_none()
    }

    pub(crate) fn machine(&self) -> &Sequences {
        &self.machine
    }
}

/// Tells the watcher of plain tiles a step of the search. Its limits have been checked already.
fn retell<'t, S: State>(event: Event<'_, Pruned<'_, S>>, meter: &mut Meter<'_, Tiles<'t, S>>) {
    let plain = |node: &Node<Pruned<'_, S>>| {
        Node::new(node.state, (node.g, node.h), node.parent, node.action.map(|last| last.shift))
    };
    match event {
        Event::Iteration(bound) => meter.iterate(bound),
        Event::Expanded(seen, _) => meter.expand(&plain(seen.node), seen.score),
        Event::Generated(seen, None, _) => _ = meter.start(&plain(seen.node), seen.score),
        Event::Generated(seen, Some(parent), fate) => {
            _ = meter.generate(parent, &plain(seen.node), seen.score, fate);
        }
        _ => {}
    }
}

/// Unit-cost tiles without the moves that a machine refuses.
pub struct Pruned<'a, S> {
    pub tiles: Tiles<'a, S>,
    pub machine: &'a Sequences,
}

/// A move, and the state that it leaves the machine in.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub shift: Shift,
    state: u32,
}

impl<S: State> Domain for Pruned<'_, S> {
    type State = S;
    type Action = Allowed;
    type Cost = Cost;

    #[inline(always)]
    fn actions(&self, state: &S, last: Option<Allowed>) -> impl Iterator<Item = Allowed> {
        let row = self.machine.row(last.map_or(Sequences::START, |last| last.state));
        let shifts = self.tiles.actions(state, last.map(|last| last.shift));
        let moves =
            shifts.map(move |shift| Allowed { shift, state: row[shift.direction() as usize] });
        moves.filter(|allowed| allowed.state != Sequences::REFUSED)
    }

    #[inline(always)]
    fn apply(&self, state: &S, action: Allowed) -> (S, Cost) {
        self.tiles.apply(state, action.shift)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.tiles.is_goal(state)
    }

    /// Every start has been through a parity check before it is searched.
    fn is_solvable(&self, _: &S) -> Option<bool> {
        Some(true)
    }

    fn shortest_cycle(&self) -> usize {
        self.tiles.shortest_cycle()
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn has_parity(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.tiles.key(state)
    }
}

/// An estimate of tiles as one of [`Pruned`] tiles.
pub struct Same<'a, E>(pub &'a E);

impl<'a, S: State, E: Estimate<Tiles<'a, S>>> Estimate<Pruned<'a, S>> for Same<'_, E> {
    type Memo = E::Memo;

    #[inline(always)]
    fn evaluate(&self, state: &S) -> E::Memo {
        self.0.evaluate(state)
    }

    #[inline(always)]
    fn cost(&self, memo: &E::Memo) -> Cost {
        self.0.cost(memo)
    }

    #[inline(always)]
    fn update(&self, memo: &E::Memo, before: &S, action: Allowed, after: &S) -> E::Memo {
        self.0.update(memo, before, action.shift, after)
    }
}
