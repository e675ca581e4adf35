//! Every search on random graphs, against true distances and against its own rule.

mod graph;
mod promises;
mod rules;

use graph::Graph;
use tilebench_core::{Control, Domain, Measured, Options, Search, Summand, Task, Watcher, measure};
use tilebench_suboptimal::{Ara, Bead, Beam, Bts, Dps, Ees, Focal, Rectangle, Widening};

/// Runs the search of a name such as `focal:weight=2`.
fn run<C: Summand>(
    name: &str,
    graph: &Graph<C>,
    control: &Control<'_>,
    watcher: Option<&mut Watcher<'_, Graph<C>>>,
) -> Measured<<Graph<C> as Domain>::Action> {
    fn options<S: Search>(_: &S, name: &str) -> Options {
        let mut options = Options::new(S::OPTIONS.iter().copied());
        for (key, value) in name.split(':').filter_map(|part| part.split_once('=')) {
            options.set(key, value).unwrap();
        }
        options
    }
    let task = Task::new(graph, &0, graph);
    measure(graph, control, watcher, |meter| {
        macro_rules! search {
            ($search:expr) => {
                $search.search(task, &options(&$search, name), meter)
            };
        }
        match name.split(':').next().unwrap() {
            "astar" => search!(tilebench_astar::AStar),
            "focal" => search!(Focal),
            "ees" => search!(Ees),
            "dps" => search!(Dps),
            "ara" => search!(Ara),
            "rectangle" => search!(Rectangle),
            "widening" => search!(Widening),
            "beam" => search!(Beam),
            "bead" => search!(Bead),
            "bts" => search!(Bts),
            other => panic!("no search is called {other}"),
        }
    })
}

const ANYTIME: [&str; 6] = [
    "ara",
    "ara:weight=50:step=7",
    "ara:weight=1",
    "rectangle",
    "rectangle:aspect=5",
    "widening:width=1",
];

/// One of each kind.
const ALL: [&str; 8] =
    ["focal", "ees", "dps", "ara", "rectangle", "widening:width=1", "beam:width=3", "bead:width=3"];

/// Calls a generic function on random graphs with whole costs and with fractions.
macro_rules! on_graphs {
    ($count:expr, $check:ident) => {
        for seed in 0..$count {
            $check(&Graph::<u32>::random(seed, 120), seed);
            $check(&Graph::<tilebench_core::Fixed>::random(seed, 120), seed);
        }
    };
}
use on_graphs;
