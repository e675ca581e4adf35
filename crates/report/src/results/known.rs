//! What is known of a row's instance from outside the files: how to play it, and a stated optimum.

use std::collections::HashMap;

use tilebench_dataset::{Instance, ReadOptions};
use tilebench_puzzle::Board;
use tilebench_solvers::{Case, Item, Registry, Source};

use super::line::Subject;
use crate::puzzles::Rules;

/// The built-in datasets that have been asked about, by name. The name alone proves nothing, as a
/// user's file may have it too, so the start and the goal must match as well.
#[derive(Default)]
pub struct Known {
    tiles: HashMap<String, HashMap<Board, Instance>>,
    /// By domain and name, then by label.
    others: HashMap<[String; 2], HashMap<String, Item>>,
}

impl Known {
    /// The optimal length that a built-in dataset of tiles states.
    pub fn length(&mut self, dataset: &str, board: &Board, goal: &Board) -> Option<f64> {
        if !self.tiles.contains_key(dataset) {
            let builtin = tilebench_runner::builtin_dataset(dataset, &ReadOptions::default());
            let instances = builtin.into_iter().flatten().flat_map(|dataset| dataset.instances);
            let stated = instances.filter(|instance| instance.stated_length().is_some());
            let stated = stated.map(|one| (one.board().clone(), one));
            self.tiles.insert(dataset.to_owned(), stated.collect());
        }
        self.tiles[dataset]
            .get(board)
            .filter(|one| one.goal() == goal)?
            .stated_length()
            .map(f64::from)
    }

    /// The optimum that a built-in dataset states, unless it is too rounded to judge a solver by.
    pub fn optimum(&mut self, subject: &Subject, registry: &Registry) -> Option<f64> {
        if subject.rules.is_plain() {
            return self.length(&subject.dataset, subject.board.as_ref()?, subject.goal.as_ref()?);
        }
        let Item { stated, case, .. } = self.item(subject, registry)?;
        let (cost, tolerance) = (*stated)?;
        (case.has_unit_costs() || tolerance <= 1e-6 * cost.max(1.0)).then_some(cost)
    }

    /// An instance of a domain other than tiles, if it is built in or its start is all there is to it.
    pub fn case(&mut self, subject: &Subject, registry: &Registry) -> Option<Case> {
        let domain = registry.domain(&subject.rules.domain).ok()?;
        self.item(subject, registry).map(|item| item.case.clone()).or_else(|| {
            let cases = domain.read(&Source::new("board", &subject.ends[0])).ok()?;
            cases.items.into_iter().map(|item| item.case).find(|case| is_about(subject, case))
        })
    }

    fn item(&mut self, subject: &Subject, registry: &Registry) -> Option<&Item> {
        let key = [&subject.rules.domain, &subject.dataset].map(String::clone);
        let items = self.others.entry(key).or_insert_with(|| {
            let read = registry.domain(&subject.rules.domain).ok().and_then(|domain| {
                let builtin = domain.datasets().iter().find(|one| one.0.name == subject.dataset)?;
                domain.read(&builtin.1).ok()
            });
            read.into_iter().flat_map(|cases| cases.items).map(|i| (i.label.clone(), i)).collect()
        });
        items.get(&subject.instance).filter(|item| is_about(subject, &item.case))
    }
}

fn is_about(subject: &Subject, case: &Case) -> bool {
    let [start, goal] = &subject.ends;
    subject.rules == Rules::new(case.domain(), case.cost_model().unwrap_or_default())
        && *start == case.start()
        && (goal.is_empty() || *goal == case.goal())
        && (subject.size.is_empty() || subject.size == case.size())
        && subject.may_be_in(&tilebench_runner::world_of(case))
}
