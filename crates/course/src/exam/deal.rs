//! Draws graphs until each student has one that is as hard as the others', and worth doing.

use std::collections::HashSet;

use rayon::prelude::*;
use tilebench_solvers::Registry;

use super::draw::{Estimates, Random, Shape, draw};
use super::problem::Problem;
use super::question::Question;
use crate::{Error, Seed};

/// How many graphs are drawn to find out how long a usual one takes.
const SAMPLE: usize = 15;
/// How many draws a good graph may take, and how many one that must also be of the usual length.
const DRAWS: [usize; 2] = [10_000, 200_000];

/// A graph for each name. In each, the orders of all the questions add up to the same length.
pub fn deal(
    names: &[String],
    questions: &[Question],
    shape: Shape,
    seed: Seed,
    registry: &Registry,
) -> Result<Vec<Problem>, Error> {
    if questions.iter().map(Question::name).collect::<HashSet<_>>().len() < questions.len() {
        let why =
            "two solvers are the same, but a graph needs a different order for every question";
        return Err(Error::Input(why.to_owned()));
    }
    let dealer = Dealer::new(questions, shape, registry)?;
    let sample = (0..SAMPLE).map(|number| {
        dealer.find(seed.derive(&format!("sample {number}")), None).map(|(_, steps)| steps)
    });
    let mut sample = sample.collect::<Result<Vec<_>, _>>()?;
    sample.sort_unstable();
    let steps = Some(sample[SAMPLE / 2]);
    let graph = |name| Ok(dealer.find(seed.derive(&format!("graph of {name}")), steps)?.0);
    names.par_iter().map(graph).collect()
}

struct Dealer<'a> {
    questions: &'a [Question],
    shape: Shape,
    registry: &'a Registry,
    /// A* that must miss the cheapest path, unless the estimates are consistent.
    astar: Question,
    ucs: Question,
}

impl<'a> Dealer<'a> {
    fn new(questions: &'a [Question], shape: Shape, registry: &'a Registry) -> Result<Self, Error> {
        let astar =
            if shape.estimates == Estimates::Neither { "astar:duplicates=all" } else { "astar" };
        Ok(Self {
            questions,
            shape,
            registry,
            astar: Question::new(astar, "", registry)?,
            ucs: Question::new("ucs", "", registry)?,
        })
    }

    /// The first good graph from this seed that takes so many `steps`, with its steps.
    fn find(&self, seed: u64, steps: Option<usize>) -> Result<(Problem, usize), Error> {
        let mut random = Random::new(seed);
        let draws = DRAWS[usize::from(steps.is_some())];
        for _ in 0..draws {
            let (mut problem, least) = draw(self.shape, &mut random);
            let found = self.steps(&problem, least);
            if let Some(found) = found.filter(|&found| steps.is_none_or(|steps| steps == found)) {
                if !self.questions.iter().any(Question::is_informed) {
                    problem.estimates.clear();
                }
                return Ok((problem, found));
            }
        }
        Err(Error::Input(format!(
            "in {draws} draws, no graph had a path and a different order for every question: try \
             a larger --size, or other solvers"
        )))
    }

    /// The length of all the questions' orders, if they all differ and the estimates show their kind.
    fn steps(&self, problem: &Problem, least: u32) -> Option<usize> {
        let case = problem.case(self.registry).ok()?;
        let astar = self.astar.work(&case).ok()?;
        let [order, path] = &astar.answers;
        let shows_its_kind = match self.shape.estimates {
            Estimates::Consistent => order.len() < self.ucs.work(&case).ok()?.answers[0].len(),
            _ => case.replay(&path[1..].join(" ")).ok()?.cost > least.into(),
        };
        if !shows_its_kind {
            return None;
        }
        let mut orders = HashSet::new();
        let mut paths = HashSet::new();
        for question in self.questions {
            let [order, path] = question.work(&case).ok()?.answers;
            paths.insert(path);
            if !orders.insert(order) {
                return None;
            }
        }
        // Several algorithms may well find the cheapest path, so only every other one need differ.
        (paths.len() >= orders.len().div_ceil(2).min(3)).then(|| orders.iter().map(Vec::len).sum())
    }
}
