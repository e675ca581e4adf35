//! tilebench with one more algorithm, for every domain and cost model: `awastar`, anytime weighted
//! A* (Hansen and Zhou 2007). It finds a path quickly under a weight, and then goes on to better ones.
//!
//! ```sh
//! cargo run --release --example own_search -- run pancake16 --solver awastar:weight=3,ara
//! ```

use std::process::ExitCode;

use tilebench::core::{
    Counter, Domain, Estimate, Found, Frontier, Meter, Node, Options, Parameter, PathCost, Rules,
    Search, Task,
};
use tilebench::solvers::{AlgorithmEntry, Registry};

struct AnytimeWeighted;

impl Search for AnytimeWeighted {
    const OPTIONS: &'static [Parameter] = &[Parameter::weight("weight", "2", "f = g + weight * h")];
    const COUNTERS: &'static [Counter] =
        &[Counter::REOPENED, Counter::new("hopeless", "nodes that could not beat the best path")];
    const ANYTIME: bool = true;

    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        options: &Options,
        meter: &mut Meter<'_, D>,
    ) -> Found<D> {
        let weight = options.weight("weight");
        let f = |node: &Node<D>| node.g + weight * node.h;
        // The least f proves a bound only until a goal has left the frontier, so ask for none.
        let mut rules = Rules::default();
        rules.weight = None;
        let mut frontier = Frontier::new(task, rules, f, meter)?;
        let mut best = D::Cost::INFINITE;
        // `?` ends the search at any limit. The best path that was handed in survives that.
        while let Some(node) = frontier.pop()? {
            if node.g.plus(node.h) >= best {
                frontier.meter().count("hopeless", 1);
            } else if task.domain.is_goal(&node.state) {
                let path = frontier.path_to(&node);
                best = node.g;
                frontier.meter().improve(path, best);
            } else {
                for child in frontier.expand(&node) {
                    match child.g < frontier.best_g(&child, f(&child)) {
                        true => frontier.push(&child, f(&child))?,
                        false => frontier.discard(&child, f(&child))?,
                    }
                }
            }
        }
        Ok(None)
    }
}

fn registry() -> Registry {
    let mut registry = Registry::builtin();
    registry.add_algorithm(
        AlgorithmEntry::generic("awastar", AnytimeWeighted).titled("AWA*").optimal(),
    );
    registry
}

fn main() -> ExitCode {
    tilebench::main_with(&registry())
}

#[test]
fn it_improves_on_its_first_path_and_ends_with_the_least_cost() {
    use tilebench::solvers::{Case, CostModel, TableStore};
    let [board, goal] =
        ["3 0 5 8 2 6 1 7 4", "1 2 3 4 5 6 7 8 0"].map(|text| text.parse().unwrap());
    let case = Case::tiles(&board, &goal, CostModel::Heavy);
    let solver = registry().solver("awastar:weight=5");
    let prepared = solver.unwrap().prepare_for(&case, &TableStore::in_memory()).unwrap();
    let answer = prepared.answer(&case, &Default::default());
    assert!(answer.history[0].cost > 101.0 && answer.counted[1] > 0);
    assert_eq!((answer.solution.unwrap().cost, answer.bound), (101.0, Some(101.0)));
}
