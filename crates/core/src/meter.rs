//! Runs a search: counts its work, stops it at its limits, and tells each step to its *watcher*, an
//! optional callback that traces or draws the search.

use std::ops::{Deref, DerefMut};
use std::time::Instant;

use crate::{
    Budget, Control, Domain, Event, Fate, Improvement, Measured, Node, PathCost, Score, Side,
    Sighting, Stop, Tally,
};

/// How a search ends: with the actions of a path, with `None` if there is no path, or cut short.
///
/// An anytime search that has [handed in](Meter::improve) a path may also end with `None`.
pub type Found<D> = Result<Option<Vec<<D as Domain>::Action>>, Stop>;

/// Whoever is told each step of a search.
pub type Watcher<'w, D> = dyn FnMut(Event<'_, D>) + 'w;

/// Runs `search` under `control`, and reports how it went.
pub fn measure<D: Domain>(
    domain: &D,
    control: &Control<'_>,
    watcher: Option<&mut Watcher<'_, D>>,
    search: impl FnOnce(&mut Meter<'_, D>) -> Found<D>,
) -> Measured<D::Action> {
    let budget = Budget::new(control);
    let watcher = watcher.map(|watcher| watcher as &mut Watcher<'_, D>);
    let mut meter = Meter::new(domain, Tally::new(&budget, control), watcher);
    let found = search(&mut meter);
    let Meter { tally, improvements, counted, .. } = meter;
    let found = found.map(|path| path.or_else(|| Some(improvements.last()?.path.clone())));
    Measured { improvements, counted, ..tally.measured(found) }
}

/// Counts one search's work, stops it at its limits, and tells its watcher.
///
/// A search that nobody watches pays one comparison for each node.
pub struct Meter<'a, D: Domain> {
    tally: Tally<'a>,
    watcher: Option<&'a mut Watcher<'a, D>>,
    /// Whether a search that knows only one side is being run from the goal.
    is_turned: bool,
    started: Instant,
    improvements: Vec<Improvement<D::Action>>,
    counted: Vec<(&'static str, u64)>,
}

impl<'a, D: Domain> Meter<'a, D> {
    /// A meter that continues from the counts in `tally`. [`measure`] makes one for a whole search.
    pub fn new(domain: &D, mut tally: Tally<'a>, watcher: Option<&'a mut Watcher<'a, D>>) -> Self {
        if watcher.is_some() {
            tally.check_next();
        }
        tally.ticks_in_one = D::Cost::TICKS as f64;
        tally.unit = domain.unit();
        Self {
            tally,
            watcher,
            is_turned: false,
            started: Instant::now(),
            improvements: Vec::new(),
            counted: Vec::new(),
        }
    }

    /// From now on a watcher is told that the nodes are of the backward side. This is for a search
    /// in one direction that is about to be given [`Task::backward`](crate::Task::backward).
    pub fn turn_round(&mut self) {
        self.is_turned = true;
    }

    /// Counts a root. The estimate of a forward one is the first lower bound.
    pub fn start(&mut self, root: &Node<D>, score: impl Into<Score>) -> Result<(), Stop> {
        let score = score.into();
        if score.side == Side::Forward && score.f.is_some() {
            self.tally.start_at(root.h.ticks());
        }
        self.generate_checked(None, root.clone(), score, Fate::Kept)
    }

    /// Counts a node whose successors are about to be made.
    #[inline(always)]
    pub fn expand(&mut self, node: &Node<D>, score: impl Into<Score>) {
        self.tally.add_expanded();
        if self.is_watched() {
            self.tell_expanded(node.clone(), score.into());
        }
    }

    /// Counts a successor of the node in state `parent`, unless a limit has been reached.
    #[inline(always)]
    pub fn generate(
        &mut self,
        parent: &D::State,
        child: &Node<D>,
        score: impl Into<Score>,
        fate: Fate,
    ) -> Result<(), Stop> {
        if self.tally.add_unchecked() {
            return Ok(());
        }
        // The rare slow path gets copies, so that on the fast path the nodes can stay in registers.
        self.generate_checked(Some(parent.clone()), child.clone(), score.into(), fate)
    }

    /// Notes that no path costs less than `cost`.
    #[inline(always)]
    pub fn prove(&mut self, cost: D::Cost) {
        self.tally.prove_ticks(cost.ticks());
    }

    /// Counts a pass of an iterative search, with this bound.
    pub fn iterate(&mut self, bound: f64) {
        self.tally.add_iteration();
        self.tell(Event::Iteration(bound));
    }

    /// Hands in a path that costs at most `cost`, and is better than any before. The best one is
    /// kept whatever stops the search.
    pub fn improve(&mut self, path: Vec<D::Action>, cost: D::Cost) {
        self.improvements.push(Improvement {
            path,
            cost: self.tally.number(cost.ticks()),
            expanded: self.counts().0,
            elapsed: self.started.elapsed(),
        });
        self.tell(Event::Improved(cost));
    }

    /// Adds to one of the algorithm's own [`Counter`](crate::Counter)s.
    pub fn count(&mut self, name: &'static str, more: u64) {
        match self.counted.iter_mut().find(|(other, _)| *other == name) {
            Some((_, count)) => *count += more,
            None => self.counted.push((name, more)),
        }
    }

    /// Notes that two sides met in `state`, on the best path so far.
    pub fn meet(&mut self, state: &D::State, cost: D::Cost) {
        self.tell(Event::Met(state, cost));
    }

    /// Notes that a node takes a new rank among those that wait, or without one that it is dropped.
    #[inline(always)]
    pub fn rank(&mut self, node: &Node<D>, score: impl Into<Score>) {
        if self.is_watched() {
            self.tell(Event::Ranked(Sighting { node, score: score.into() }));
        }
    }

    /// Whether anyone is told the steps.
    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    #[cold]
    #[inline(never)]
    fn generate_checked(
        &mut self,
        parent: Option<D::State>,
        node: Node<D>,
        score: Score,
        fate: Fate,
    ) -> Result<(), Stop> {
        let free = if self.is_watched() { 0 } else { u64::MAX };
        self.tally.add_checked(if parent.is_some() { free } else { 0 })?;
        self.tell(Event::Generated(Sighting { node: &node, score }, parent.as_ref(), fate));
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn tell_expanded(&mut self, node: Node<D>, score: Score) {
        let waiting = score.waiting.map(|count| count as u64);
        self.tell(Event::Expanded(Sighting { node: &node, score }, waiting));
    }

    fn tell(&mut self, mut event: Event<'_, D>) {
        if let Event::Generated(seen, ..) | Event::Expanded(seen, _) | Event::Ranked(seen) =
            &mut event
            && self.is_turned
        {
            seen.score.side = Side::Backward;
        }
        if let Some(watcher) = &mut self.watcher {
            watcher(event);
        }
    }
}

impl<'a, D: Domain> Deref for Meter<'a, D> {
    type Target = Tally<'a>;

    #[inline(always)]
    fn deref(&self) -> &Tally<'a> {
        &self.tally
    }
}

impl<D: Domain> DerefMut for Meter<'_, D> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.tally
    }
}
