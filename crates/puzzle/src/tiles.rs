//! Sliding tiles as a domain of the generic searches.

use tilebench_core::{Domain, Estimate, Fixed, Summand, Task};

use crate::shift::ShiftTable;
use crate::{Board, Cost, CostModel, Heuristic, Prices, Problem, Shift, Size, State, Tile};

/// How [`Tiles`] are priced: by [`UnitCost`], or by a reference to [`Prices`].
pub trait Pricing: Copy {
    /// The kind of its costs.
    type Cost: Summand;

    /// The cost of moving `tile`.
    fn price(self, tile: Tile) -> Self::Cost;

    /// The cost of the cheapest tile.
    fn cheapest(self) -> Self::Cost;

    /// Whether every tile costs 1.
    fn is_unit(self) -> bool;
}

/// Every move costs 1.
#[derive(Clone, Copy, Debug)]
pub struct UnitCost;

impl Pricing for UnitCost {
    type Cost = Cost;

    #[inline(always)]
    fn price(self, _: Tile) -> Cost {
        1
    }

    fn cheapest(self) -> Cost {
        1
    }

    fn is_unit(self) -> bool {
        true
    }
}

impl Pricing for &Prices {
    type Cost = Fixed;

    #[inline(always)]
    fn price(self, tile: Tile) -> Fixed {
        self.of(tile)
    }

    fn cheapest(self) -> Fixed {
        self.least()
    }

    fn is_unit(self) -> bool {
        self.model() == CostModel::Unit
    }
}

/// The boards of a [`Problem`], packed as `S`.
#[derive(Clone, Copy, Debug)]
pub struct Tiles<'a, S, P = UnitCost> {
    problem: &'a Problem,
    /// The problem's. A search waits for each pointer that it follows on the way there.
    shifts: &'a ShiftTable,
    goal: S,
    pricing: P,
}

/// Tiles under any [`CostModel`].
pub type CostedTiles<'a, S> = Tiles<'a, S, &'a Prices>;

impl<'a, S: State> Tiles<'a, S> {
    /// The problem with unit costs. Its boards must fit `S`.
    pub fn new(problem: &'a Problem) -> Self {
        Self::priced(problem, UnitCost)
    }
}

impl<'a, S: State, P: Pricing> Tiles<'a, S, P> {
    /// The problem with these costs. Its boards must fit `S`.
    pub fn priced(problem: &'a Problem, pricing: P) -> Self {
        Self { problem, shifts: &problem.shifts, goal: S::pack(problem.goal()), pricing }
    }

    /// The same with another goal, for searching backward.
    pub fn aimed_at(self, goal: S) -> Self {
        Self { goal, ..self }
    }

    /// The goal.
    pub fn goal(&self) -> &S {
        &self.goal
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.problem.size()
    }

    /// The task from `start`, which counts the move back if the problem does.
    pub fn task<'t, E: Estimate<Self>>(
        &'t self,
        start: &'t S,
        estimate: &'t E,
    ) -> Task<'t, Self, E> {
        let mut task = Task::new(self, start, estimate);
        task.undo = self.problem.undo();
        task
    }

    /// The board that `state` packs.
    pub fn board(&self, state: &S) -> Board {
        state.unpack(self.size())
    }

    #[cold]
    fn blank(state: S) -> u8 {
        (0..S::MAX_CELLS).position(|cell| state.tile(cell) == 0).unwrap_or(0) as u8
    }
}

impl<S: State, P: Pricing> Domain for Tiles<'_, S, P> {
    type State = S;
    type Action = Shift;
    type Cost = P::Cost;

    #[inline(always)]
    fn actions(&self, state: &S, last: Option<Shift>) -> impl Iterator<Item = Shift> {
        let (blank, came_from) = match last {
            Some(last) => (last.from(), last.to()),
            None => [Self::blank(*state); 2].into(),
        };
        // Told the most that there can be, the compiler unrolls a search's loop over them. The
        // processor then guesses each child's branches better.
        let most = if last.is_some() { 3 } else { 4 };
        self.shifts.after(blank, came_from).take(most)
    }

    #[inline(always)]
    fn apply(&self, state: &S, shift: Shift) -> (S, P::Cost) {
        let mut after = *state;
        let tile = after.slide(shift.from().into(), shift.to().into());
        (after, self.pricing.price(tile))
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal
    }

    fn is_solvable(&self, start: &S) -> Option<bool> {
        Some(self.board(start).can_reach(&self.board(&self.goal)))
    }

    fn least_step(&self) -> P::Cost {
        self.pricing.cheapest()
    }

    /// The blank goes three times round a square of four cells.
    fn shortest_cycle(&self) -> usize {
        12
    }

    fn has_unit_costs(&self) -> bool {
        self.pricing.is_unit()
    }

    fn has_parity(&self) -> bool {
        self.pricing.is_unit()
    }

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        state.scramble()
    }
}

/// A [`Heuristic`] as the estimate of unit-cost [`Tiles`].
#[derive(Debug)]
pub struct Guide<'a, H>(pub &'a H);

impl<S: State, H: Heuristic> Estimate<Tiles<'_, S>> for Guide<'_, H> {
    type Memo = H::Memo;

    #[inline(always)]
    fn evaluate(&self, state: &S) -> H::Memo {
        self.0.evaluate(state)
    }

    #[inline(always)]
    fn cost(&self, memo: &H::Memo) -> Cost {
        self.0.cost(memo)
    }

    #[inline(always)]
    fn update(&self, memo: &H::Memo, before: &S, shift: Shift, after: &S) -> H::Memo {
        self.0.update(memo, shift.slide(before), after)
    }

    #[inline(always)]
    fn recall(&self, state: &S, cost: Cost) -> H::Memo {
        self.0.recall(state, cost)
    }
}
