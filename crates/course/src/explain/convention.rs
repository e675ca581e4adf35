//! The ways in which correct programs, and nearly correct ones, differ in what they count.

use tilebench_core::Counters;
use tilebench_puzzle::MoveOrder;
use tilebench_solvers::{Case, Registry, Solver};

use crate::Context;
use crate::mistakes::{MISTAKES, Mistake, with_mistakes};

/// Each option that is a convention, and what it means.
const OPTIONS: [(&str, &str); 11] = [
    ("goal-test=expand", "the goal is tested when a node leaves the frontier"),
    ("goal-test=generate", "the goal is tested when a node is generated"),
    ("undo=skip", "the move that undoes the last one is never made"),
    ("undo=count", "the move that undoes the last one is made and counted"),
    ("ties=deepest", "ties go to the deepest node"),
    ("ties=fifo", "ties go to the oldest node"),
    ("ties=lifo", "ties go to the newest node"),
    ("duplicates=all", "every repeated state is dropped"),
    ("duplicates=parent", "repeated states are kept, except for a node's parent"),
    ("prune=path", "no state on the current path is entered again"),
    ("prune=parent", "only the parent is never entered again"),
];

/// Whose convention it is: the algorithm, its options, the count reported, and the source.
const SOURCES: [(&str, &[&str], Option<Counter>, &str); 6] = [
    ("bfs", &[], Some(Counter::Expanded), "Columbia's AI course"),
    ("dfs", &[], Some(Counter::Expanded), "Columbia's AI course"),
    (
        "bfs",
        &["goal-test=generate", "undo=count"],
        Some(Counter::Generated),
        "Russell and Norvig's table",
    ),
    (
        "astar",
        &["undo=count", "ties=fifo"],
        Some(Counter::Generated),
        "Russell and Norvig's table, nearly",
    ),
    ("astar", &["duplicates=parent"], None, "Princeton's 8-puzzle assignment"),
    ("idastar", &["prune=parent", "order=ulrd"], Some(Counter::Generated), "Korf's 1985 paper"),
];

/// What a program may mean by "nodes".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Expanded,
    Generated,
    ExpandedWithGoal,
    GeneratedWithoutStart,
    Stored,
}

impl Counter {
    pub const ALL: [Self; 5] = [
        Self::Expanded,
        Self::Generated,
        Self::ExpandedWithGoal,
        Self::GeneratedWithoutStart,
        Self::Stored,
    ];

    pub fn of(self, counters: &Counters) -> Option<u64> {
        match self {
            Self::Expanded => Some(counters.expanded),
            Self::Generated => Some(counters.generated),
            Self::ExpandedWithGoal => Some(counters.expanded + 1),
            Self::GeneratedWithoutStart => counters.generated.checked_sub(1),
            Self::Stored => counters.peak_frontier.and(counters.peak_stored),
        }
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::Expanded | Self::Generated)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Expanded => "Nodes expanded",
            Self::Generated => "Nodes generated",
            Self::ExpandedWithGoal => "Nodes expanded, counting the goal too,",
            Self::GeneratedWithoutStart => "Nodes generated, not counting the start,",
            Self::Stored => "Nodes stored (those generated, less the duplicates)",
        }
    }
}

/// One way to depart from the solver that the user named.
#[derive(Clone)]
pub enum Change {
    /// `KEY=VALUE`
    Option(String),
    Heuristic(&'static Mistake),
    /// One of a case's other usual goals, by name.
    Goal(String),
}

impl Change {
    pub fn is_order(&self) -> bool {
        matches!(self, Self::Option(option) if option.starts_with("order="))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Option(option) => meaning(option),
            Self::Heuristic(mistake) => format!("the heuristic is {} (a mistake)", mistake.what),
            Self::Goal(goal) => format!("the goal is `{goal}`"),
        }
    }
}

fn meaning(option: &str) -> String {
    let listed =
        OPTIONS.iter().find(|(name, _)| *name == option).map(|(_, meaning)| (*meaning).to_owned());
    listed.unwrap_or_else(|| {
        format!("moves are tried in the order {}", option.trim_start_matches("order="))
    })
}

/// Some changes, by their place in [`Conventions::changes`], in rising order.
pub type Convention = Vec<usize>;

/// All that may be changed about one solver. An option that the user gave stays as given.
pub struct Conventions<'a> {
    pub base: &'a Solver,
    /// The user's registry, with the mistaken heuristics added.
    registry: Registry,
    pub changes: Vec<Change>,
    /// What the solver does unless it is changed, in words.
    pub defaults: Vec<String>,
}

impl<'a> Conventions<'a> {
    /// `base` must have been fitted to `case`.
    pub fn new(base: &'a Solver, case: &Case, context: &Context) -> Self {
        let registry = with_mistakes(context.registry);
        let fitted = |name: String| registry.solver(&name).ok()?.for_case(case).ok();
        let orders = MoveOrder::all().map(|order| format!("order={order}"));
        let mut changes = Vec::new();
        let mut defaults = Vec::new();
        for option in OPTIONS.iter().map(|(name, _)| (*name).to_owned()).chain(orders) {
            let given = base.name().split(':').find(|part| key(part) == key(&option));
            match (given, fitted(format!("{base}:{option}"))) {
                (Some(given), _) if given == option => defaults.push(option),
                (None, Some(same)) if same.name() == base.name() => defaults.push(option),
                (None, Some(_)) => changes.push(Change::Option(option)),
                _ => {}
            }
        }
        // A domain that takes no other order has one of its own.
        let takes_orders = changes.iter().any(Change::is_order);
        defaults.retain(|option| option != "order=udlr" || takes_orders);

        let mistakes = MISTAKES.iter().filter(|it| it.common && Some(it.meant) == base.heuristic());
        let fits = |mistake: &&Mistake| fitted(format!("astar:{}", mistake.name)).is_some();
        changes.extend(mistakes.filter(fits).map(Change::Heuristic));
        let goals =
            case.other_goals().into_iter().filter(|(_, other)| context.is_light(base, other));
        changes.extend(goals.map(|(name, _)| Change::Goal(name)));
        let defaults = defaults.iter().map(|option| meaning(option)).collect();
        Self { base, registry, changes, defaults }
    }

    /// Every mixture of changes that do not exclude each other, the simplest first.
    pub fn mixtures(&self) -> Vec<Convention> {
        let subject = |index: usize| match &self.changes[index] {
            Change::Option(option) => key(option),
            Change::Heuristic(_) => "heuristic",
            Change::Goal(_) => "goal",
        };
        let mut all = vec![Convention::new()];
        for index in 0..self.changes.len() {
            let open = all
                .iter()
                .filter(|some| some.iter().all(|&other| subject(other) != subject(index)));
            all.extend(open.map(|some| [&some[..], &[index]].concat()).collect::<Vec<_>>());
        }
        all.sort_by_key(Vec::len);
        all
    }

    /// The solver of a convention and any other goal, unless the registry refuses the mixture.
    pub fn apply(&self, convention: &[usize]) -> Option<(Solver, Option<&str>)> {
        let mut name = self.base.name().to_owned();
        let mut goal = None;
        for &index in convention {
            match &self.changes[index] {
                Change::Option(option) => name += &format!(":{option}"),
                Change::Heuristic(mistake) => name = name.replacen(mistake.meant, mistake.name, 1),
                Change::Goal(other) => goal = Some(other.as_str()),
            }
        }
        Some((self.registry.solver(&name).ok()?, goal))
    }

    /// The arguments that make `solve` or `run` count this way, as far as they can.
    pub fn arguments(&self, convention: &[usize]) -> String {
        let real = |&&index: &&usize| !matches!(self.changes[index], Change::Heuristic(_));
        match self.apply(&convention.iter().filter(real).copied().collect::<Vec<_>>()) {
            Some((solver, None)) => solver.name().to_owned(),
            Some((solver, Some(goal))) => format!("{solver} --goal {goal}"),
            None => self.base.name().to_owned(),
        }
    }

    /// Who is known to count this way. With no `counter`, any will do.
    pub fn source(&self, convention: &[usize], counter: Option<Counter>) -> Option<&'static str> {
        let (solver, _) = self.apply(convention)?;
        let options: Vec<&str> =
            solver.name().split(':').filter(|part| part.contains('=')).collect();
        let sound =
            convention.iter().all(|&index| !matches!(self.changes[index], Change::Heuristic(_)));
        let source = SOURCES.iter().find(|(algorithm, theirs, counted, _)| {
            *algorithm == solver.algorithm()
                && theirs.len() == options.len()
                && theirs.iter().all(|option| options.contains(option))
                && (counted.is_none() || counter.is_none() || *counted == counter)
        });
        source.filter(|_| sound).map(|source| source.3)
    }
}

fn key(option: &str) -> &str {
    option.split_once('=').map_or("", |(key, _)| key)
}
