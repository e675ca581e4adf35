//! Boards that may be averaged together: one domain, cost model, size and goal.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use crate::conditions::{Conditions, Provenance};
use crate::metric::{Measure, capitalised};
use crate::puzzles::{MOST_NAMED, Puzzle, Rules};
use crate::results::Results;
use crate::table::number::{counted, listed};
use crate::{Column, Error, Options, Table};

/// Some boards, and the solvers that tried any of them.
pub struct Section {
    pub scope: Scope,
    pub boards: Vec<u32>,
    pub solvers: Vec<usize>,
}

/// What a table or plot is about.
pub struct Scope {
    /// `eight-by-depth (3x3, goal last)`; empty if the files name none of these.
    pub description: String,
    /// `3x3`, or as little more as tells it from the other sections.
    pub brief: String,
    /// `board`, or `instance` if the report has other domains than tiles.
    pub noun: &'static str,
    /// The leading columns of CSV and JSON.
    pub context: Vec<(&'static str, String)>,
    /// Whether other sections stand beside this one.
    pub one_of_many: bool,
    /// Whether it has boards of different sizes or goals.
    pub is_pooled: bool,
    /// Whether a search may hold a path when it is stopped.
    pub is_anytime: bool,
    /// What makes a path good: its length if every move costs 1, or else its cost.
    pub quality: Measure,
    /// Notes on the rows that the results should have, and do not.
    pub shortfalls: Vec<String>,
    pub conditions: Conditions,
}

impl Scope {
    /// All the puzzles have the same rules, and there is at least one.
    pub fn new(datasets: &[&str], puzzles: &[&Puzzle], conditions: Conditions) -> Self {
        let named: Vec<&str> = datasets.iter().copied().filter(|name| !name.is_empty()).collect();
        let datasets =
            if named.len() > 3 { counted(named.len(), "dataset") } else { listed(&named, "and") };
        let is_pooled = puzzles.len() > 1;
        let many = (puzzles.len() > MOST_NAMED).then(|| Puzzle::standing_for(puzzles));
        let puzzles = &many.as_ref().map_or(puzzles.to_vec(), |many| vec![many]);
        let joined = |part: fn(&Puzzle) -> String| {
            let mut parts: Vec<String> = puzzles.iter().map(|puzzle| part(puzzle)).collect();
            parts.dedup();
            parts.join("; ")
        };
        let pooled = if puzzles.len() > 1 { "pooled: " } else { "" };
        let puzzle = format!("{pooled}{}", joined(|puzzle| puzzle.describe(true)));
        let description = match (datasets.is_empty(), puzzle.is_empty()) {
            (false, false) => format!("{datasets} ({puzzle})"),
            _ => datasets + &puzzle,
        };
        let size = joined(|p| p.size.clone());
        let goal = joined(|p| p.goal_name().into());
        Self {
            description,
            brief: joined(|puzzle| puzzle.describe(false)),
            context: vec![("size", size), ("goal", goal)],
            noun: "board",
            one_of_many: false,
            is_pooled: is_pooled || puzzles.iter().any(|puzzle| puzzle.is_pool()),
            is_anytime: false,
            quality: Measure::LENGTH,
            shortfalls: Vec::new(),
            conditions,
        }
    }

    /// A table without rows, titled `what` for this scope.
    pub fn table(&self, what: &str, columns: Vec<Column>) -> Table {
        let title = match self.description.as_str() {
            "" => what.to_owned(),
            description => format!("{what}: {description}"),
        };
        let mut table = Table::new(columns).titled(title);
        table.context.clone_from(&self.context);
        self.conditions.flag(&mut table);
        table
    }

    /// `Boards`
    pub fn nouns(&self) -> String {
        capitalised(self.noun) + "s"
    }

    /// The measure as it applies here, where PAR has a time limit.
    pub fn fit(&self, measure: Measure) -> Measure {
        match (measure, self.conditions.time_limit) {
            (Measure::Par { factor, .. }, Some(limit)) => Measure::Par { factor, limit },
            _ => measure,
        }
    }
}

/// Sorts the chosen boards into sections, in order of first appearance.
pub fn sections(results: &Results, options: &Options) -> Result<Vec<Section>, Error> {
    let boards = &results.boards;
    if let Some(name) = options.datasets.iter().find(|name| !boards.datasets.contains(*name)) {
        let known = Vec::from_iter(boards.datasets.clone()).join(", ");
        return Err(Error::Request(format!(
            "the results have no dataset `{name}`; they have: {known}"
        )));
    }
    let wanted: Vec<bool> = (boards.datasets.iter())
        .map(|name| options.datasets.is_empty() || options.datasets.contains(name))
        .collect();
    let [domain, cost] = [&options.domain, &options.cost].map(|n| n.as_deref().unwrap_or_default());
    let rules = Rules::new(domain, cost);
    let homes = boards.puzzles.homes();
    let group = |&home: &usize| {
        let puzzle = boards.puzzles.get(home);
        let is_chosen = options.size.is_none_or(|size| size.to_string() == puzzle.size)
            && (options.domain.is_none() || rules.domain == puzzle.rules.domain)
            && (options.cost.is_none() || rules.cost_model == puzzle.rules.cost_model);
        let is_pooled = options.pool || boards.puzzles.is_one_of_many_maps(puzzle);
        let pool = (0..home).find(|&id| is_pooled && boards.puzzles.get(id).rules == puzzle.rules);
        is_chosen.then_some(pool.unwrap_or(home))
    };
    let group_of: Vec<Option<usize>> = homes.iter().map(group).collect();
    let mut groups: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
    for board in 0..boards.len() as u32 {
        let has_rows = wanted[boards.dataset(board)] && results.endings(board).next().is_some();
        if let Some(group) = group_of[boards.puzzle(board)].filter(|_| has_rows) {
            groups.entry(group).or_default().push(board);
        }
    }
    let mut sections: Vec<Section> =
        groups.into_values().map(|members| section(results, members, &homes, options)).collect();
    sections.sort_by_key(|section| section.boards[0]);

    let rules = |section: &Section| &boards.puzzles.get(boards.puzzle(section.boards[0])).rules;
    let all_plain = sections.iter().all(|section| rules(section).is_plain());
    let all_tiles = sections.iter().all(|section| rules(section).domain.is_empty());
    let briefs: Vec<String> = sections.iter().map(|section| section.scope.brief.clone()).collect();
    for section in &mut sections {
        let rules = rules(section);
        let scope = &mut section.scope;
        scope.noun = if all_tiles { "board" } else { "instance" };
        scope.one_of_many = briefs.len() > 1;
        if briefs.iter().filter(|brief| **brief == scope.brief).count() > 1 {
            scope.brief.clone_from(&scope.description);
        } else if !all_plain && rules.domain.is_empty() {
            scope.brief.insert_str(0, "tiles ");
        }
        if !all_plain {
            let unit = rules.cost_model.is_empty() && scope.quality == Measure::LENGTH;
            let model = if unit { "unit" } else { &rules.cost_model };
            scope.context.push(("domain", rules.domain_name().into()));
            scope.context.push(("cost_model", model.into()));
        }
    }
    match sections.is_empty() {
        true => Err(Error::Request(
            "no row has the chosen domain, costs, size, datasets and solvers".into(),
        )),
        false => Ok(sections),
    }
}

fn section(results: &Results, members: Vec<u32>, homes: &[usize], options: &Options) -> Section {
    let boards = &results.boards;
    let mut places: Vec<(usize, usize)> = Vec::new();
    for &board in &members {
        let place = (boards.dataset(board), boards.puzzle(board));
        places.extend((places.last() != Some(&place)).then_some(place));
    }
    let places: BTreeSet<(usize, usize)> = places.into_iter().collect();
    let datasets: BTreeSet<usize> = places.iter().map(|place| place.0).collect();
    let puzzles: BTreeSet<usize> = places.iter().map(|place| homes[place.1]).collect();
    let puzzles: Vec<&Puzzle> = puzzles.into_iter().map(|id| boards.puzzles.get(id)).collect();

    let origins = results.origins.iter().filter(|origin| places.contains(&origin.place));
    let mut solvers: Vec<usize> = origins.clone().map(|origin| origin.series).collect();
    solvers.dedup();
    let origins = origins.map(|origin| {
        let one = &results.series[origin.series];
        let dataset = &boards.datasets[origin.place.0];
        let metadata = results.sources[origin.source].metadata.as_ref();
        Provenance::new((&one.solver, one.title()), dataset, metadata, origin.spent)
    });
    let origins: Vec<Provenance> = origins.collect();
    let conditions = Conditions::new(&origins, results.most_repeats, options.time_limit);

    let datasets: Vec<&str> = datasets.into_iter().map(|id| &*boards.datasets[id]).collect();
    let mut scope = Scope::new(&datasets, &puzzles, conditions);
    scope.shortfalls.clone_from(&results.shortfalls);
    scope.is_anytime = results.has_histories();
    let costs_differ = |&board: &u32| {
        let value = |solver, measure| results.value(board, solver, measure);
        let differs =
            |s| value(s, Measure::COST).is_some_and(|c| Some(c) != value(s, Measure::LENGTH));
        results.endings(board).any(|(solver, _)| differs(solver))
    };
    let rules = &puzzles[0].rules;
    if !rules.cost_model.is_empty()
        || (results.has(Measure::COST) && members.iter().any(costs_differ))
    {
        scope.quality = Measure::COST;
    }
    Section { scope, solvers, boards: members }
}

/// The notes of several named parts: each once, with the parts' names unless it holds for all.
pub fn merge_notes(parts: &[(&str, Vec<String>)]) -> Vec<String> {
    let all: BTreeSet<&str> = parts.iter().map(|part| part.0).collect();
    let mut holders: IndexMap<&String, BTreeSet<&str>> = IndexMap::new();
    for (name, note) in parts.iter().flat_map(|part| part.1.iter().map(|note| (part.0, note))) {
        holders.entry(note).or_default().insert(name);
    }
    let named = |(note, names): (&String, BTreeSet<&str>)| match names == all {
        true => note.clone(),
        false => format!("{} [{}].", note.trim_end_matches('.'), Vec::from_iter(names).join("; ")),
    };
    holders.into_iter().map(named).collect()
}
