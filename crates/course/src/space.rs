//! States and the moves between them, written out as a graph.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use tilebench_solvers::Case;

/// A space is no larger than this: enough for the 8-puzzle, nine pancakes or a map of 512x512.
const MOST_STATES: usize = 400_000;
const MOST_MOVES: usize = 4_000_000;

/// A move between two places in [`Space::states`].
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub cost: f64,
}

/// What a cheapest path from a state to the goal costs, and how many moves it has.
#[derive(Clone, Copy)]
pub struct Distance {
    pub cost: f64,
    pub moves: u32,
}

/// Each state is held as the case that starts there.
#[derive(Default)]
pub struct Space {
    pub states: Vec<Case>,
    pub moves: Vec<Move>,
    /// The place of each state, by its words.
    pub places: HashMap<String, usize>,
}

impl Space {
    /// All that the `roots` lead to, unless that is too much.
    pub fn around(roots: impl IntoIterator<Item = Case>) -> Option<Self> {
        let mut space = Self::default();
        roots.into_iter().for_each(|root| _ = space.add(root));
        let mut next = 0;
        while next < space.states.len() {
            space.expand(next);
            next += 1;
            if space.states.len() > MOST_STATES || space.moves.len() > MOST_MOVES {
                return None;
            }
        }
        Some(space)
    }

    /// The state's place, which is the last if it is new.
    pub fn add(&mut self, state: Case) -> usize {
        let place = *self.places.entry(state.start()).or_insert(self.states.len());
        if place == self.states.len() {
            self.states.push(state);
        }
        place
    }

    /// Adds the moves from one state, and the states that they lead to.
    pub fn expand(&mut self, from: usize) {
        for edge in self.states[from].successors() {
            let to = self.add(edge.case);
            self.moves.push(Move { from, to, cost: edge.cost });
        }
    }

    /// Each state's distance, by one uniform-cost search backward from the goals. The cost is
    /// infinite where there is no path.
    pub fn distances(&self) -> Vec<Distance> {
        let mut incoming: Vec<&Move> = self.moves.iter().collect();
        incoming.sort_by_key(|step| step.to);
        let mut distances = vec![Distance { cost: f64::INFINITY, moves: 0 }; self.states.len()];

        // The bits of a number that is not negative are in the same order as the number.
        let goals = (0..self.states.len()).filter(|&at| self.states[at].is_solved());
        let mut open: BinaryHeap<_> = goals.map(|at| Reverse((0, 0, at))).collect();
        while let Some(Reverse((bits, moves, at))) = open.pop() {
            if distances[at].cost.is_finite() {
                continue;
            }
            let cost = f64::from_bits(bits);
            distances[at] = Distance { cost, moves };
            let first = incoming.partition_point(|step| step.to < at);
            let into = incoming[first..].iter().take_while(|step| step.to == at);
            for step in into.filter(|step| distances[step.from].cost.is_infinite()) {
                open.push(Reverse(((cost + step.cost).to_bits(), moves + 1, step.from)));
            }
        }
        distances
    }
}
