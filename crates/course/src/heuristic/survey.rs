//! The states that a heuristic is tested on, with their true distances.

use rand_pcg::{Pcg64, rand_core::Rng};
use tilebench_solvers::Case;

use crate::space::{Distance, Space};
use crate::{Context, Error, context::Prover};

/// The lengths of the random walks that a sample is made from.
const WALKS: [usize; 4] = [15, 30, 40, 50];
/// A sample takes in no more paths once the neighbours of their states would be this many.
const MOST_NEIGHBOURS: usize = 400_000;

pub struct Survey {
    pub space: Space,
    /// The distances of the first states. Any others are their neighbours, to test consistency.
    pub distances: Vec<Distance>,
    /// Whether every state is here.
    pub is_whole: bool,
    /// Values this close count as equal, since programs print fractions to few digits.
    pub tolerance: f64,
}

impl Survey {
    /// Every state that the goal and the `starts` lead to. If those are too many, it is the states
    /// on the cheapest paths from the ends of this many seeded `walks`.
    pub fn new(starts: &[Case], walks: usize, seed: u64, context: &Context) -> Result<Self, Error> {
        let root = starts[0].at_goal().unwrap_or_else(|| starts[0].clone());
        let solvable = starts.iter().filter(|start| start.is_solvable() != Some(false));
        let whole = Space::around([&root].into_iter().chain(solvable).cloned());
        let is_whole = whole.is_some();
        let (distances, space) = match whole {
            Some(space) => (space.distances(), space),
            None => sample(&root, walks, seed, context)?,
        };
        let costs = space.moves.iter().map(|step| step.cost).filter(|&cost| cost > 0.0);
        let tolerance = 1e-3 * costs.fold(1.0, f64::min);
        Ok(Self { space, distances, is_whole, tolerance })
    }

    /// Any one of its states, which stands for the domain, the goal and the costs.
    pub fn case(&self) -> &Case {
        &self.space.states[0]
    }

    /// The places of up to `count` states that are this many moves from the goal, spread evenly.
    pub fn at(&self, moves: u32, count: usize) -> Vec<usize> {
        let places = 0..self.distances.len();
        let layer: Vec<_> = places.filter(|&at| self.distances[at].moves == moves).collect();
        let count = count.min(layer.len());
        (0..count).map(|index| layer[index * layer.len() / count]).collect()
    }
}

fn sample(
    root: &Case,
    walks: usize,
    seed: u64,
    context: &Context,
) -> Result<(Vec<Distance>, Space), Error> {
    let prover = Prover::new(context, root)?;
    let mut random = Pcg64::new(seed.into(), 0);
    let mut space = Space::default();
    let mut distances = Vec::new();
    let branching = root.successors().len();
    for &length in WALKS.iter().cycle().take(walks) {
        context.check_cancel()?;
        if distances.len() * branching > MOST_NEIGHBOURS {
            break;
        }
        let end = walk(root, length, &mut random);
        let Some(path) = prover.quickly(&end).and_then(|answer| answer.solution) else { continue };
        // What is left of a cheapest path is a cheapest path, so one proof serves many states.
        let mut distance = Distance { cost: 0.0, moves: 0 };
        for edge in end.along(&path.moves).map_err(Error::Input)?.into_iter().rev() {
            distances.extend((space.add(edge.case) == distances.len()).then_some(distance));
            distance = Distance { cost: distance.cost + edge.cost, moves: distance.moves + 1 };
        }
    }
    if distances.is_empty() {
        let why = "the space is too large to test whole, and no walk in it led to a state whose \
            distance is quick to prove";
        return Err(Error::Unproven(why.to_owned()));
    }
    (0..distances.len()).for_each(|place| space.expand(place));
    Ok((distances, space))
}

/// The end of a walk that never steps straight back.
fn walk(root: &Case, length: usize, random: &mut Pcg64) -> Case {
    let mut state = root.clone();
    let mut previous = None;
    for _ in 0..length {
        let mut edges = state.successors();
        edges.retain(|edge| Some(edge.case.start()) != previous);
        let Some(choice) = random.next_u64().checked_rem(edges.len() as u64) else { break };
        previous = Some(state.start());
        state = edges.swap_remove(choice as usize).case;
    }
    state
}
