//! The solvers of a report: their names, their titles and which of them are shown.

use std::collections::HashMap;

use indexmap::IndexSet;
use tilebench_solvers::{Registry, Solver, nearest};

use super::rows::Rows;
use crate::families::HEURISTIC;
use crate::{Error, Options};

/// One solver's results: from all files, or from one where two files cover the same searches.
#[derive(Clone, Debug)]
pub struct Series {
    /// What the `solver` column holds.
    pub solver: String,
    /// Its file, where that is needed to tell it from another series.
    pub file: Option<String>,
    /// The solver's readable name, and whether the user gave it.
    pub label: String,
    renamed: bool,
    /// Its value of the option that the report is by, or else its weight, if it has one.
    pub swept: Option<String>,
    /// Whether it uses tables that searches share, which no row's memory includes.
    pub shares_tables: bool,
    /// Whether it reads its answers from such a table, with no search.
    pub looks_up: bool,
    /// Whether its `necessary` is a floor for the others.
    pub is_floor: bool,
}

impl Series {
    fn new(solver: &str, file: Option<&str>, sweep: Option<&str>, registry: &Registry) -> Self {
        let known = registry.solver(solver).ok();
        let label = known.as_ref().map_or_else(|| solver.to_owned(), Solver::title);
        let looks_up = known.as_ref().is_some_and(|known| known.algorithm() == "table");
        let shares_tables = looks_up || known.as_ref().is_some_and(Solver::has_tables);
        let is_floor = known.as_ref().is_some_and(Solver::is_floor);
        let solver = solver.to_owned();
        let file = file.map(str::to_owned);
        let mut one = Self {
            solver,
            file,
            label,
            renamed: false,
            swept: None,
            shares_tables,
            looks_up,
            is_floor,
        };
        // A name leaves out an option that is at its default.
        let spelled = |key| one.options().find(|option| option.0 == key).map(|option| option.1);
        let value =
            sweep.and_then(|key| known.as_ref().and_then(|k| k.option(key)).or(spelled(key)));
        let value = if sweep == Some(HEURISTIC) { one.heuristic() } else { value };
        one.swept = value.map(str::to_owned);
        one
    }

    /// The `key=value` parts of its name.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.solver.split(':').filter_map(|part| part.split_once('='))
    }

    /// The algorithm and the details of `A* (Manhattan, w=2)` or of `mine:manhattan:weight=2`.
    fn parts(&self) -> (&str, Vec<&str>) {
        let bracketed = self.label.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
        match (bracketed, self.label.split_once(':')) {
            _ if self.renamed => (&self.label, Vec::new()),
            (Some((algorithm, details)), _) => (algorithm, details.split(", ").collect()),
            (_, Some((algorithm, details))) => (algorithm, details.split(':').collect()),
            _ => (&self.label, Vec::new()),
        }
    }

    pub fn heuristic(&self) -> Option<&str> {
        let is_named = self.solver.split(':').nth(1).is_some_and(|part| !part.contains('='));
        self.parts().1.first().copied().filter(|_| is_named)
    }

    /// Its title without `option` and, if `bare`, without its heuristic.
    pub fn family(&self, option: Option<&str>, bare: bool) -> String {
        let bare = bare || option == Some(HEURISTIC);
        let (algorithm, mut details) = self.parts();
        let before = details.len();
        details.retain(|&detail| match detail.split_once('=') {
            Some((key, _)) => option != Some(key) && (key, option) != ("w", Some("weight")),
            None => !(bare && Some(detail) == self.heuristic()),
        });
        let label = match details.len() {
            all if all == before => self.label.clone(),
            0 => algorithm.to_owned(),
            _ if self.label == self.solver => format!("{algorithm}:{}", details.join(":")),
            _ => format!("{algorithm} ({})", details.join(", ")),
        };
        self.file.as_ref().map_or_else(|| label.clone(), |file| format!("{label} [{file}]"))
    }

    /// `astar:manhattan`, or `astar:manhattan@before`.
    pub fn key(&self) -> String {
        self.file.as_ref().map_or_else(|| self.solver.clone(), |f| format!("{}@{f}", self.solver))
    }

    /// `A* (Manhattan)`, or `A* (Manhattan) [before]`.
    pub fn title(&self) -> String {
        self.family(None, false)
    }
}

/// Gives series that would share a title their solvers' own names instead.
fn tell_apart(series: &mut [Series]) {
    let titles: Vec<String> = series.iter().map(Series::title).collect();
    for (one, title) in series.iter_mut().zip(&titles) {
        if titles.iter().filter(|other| *other == title).count() > 1 {
            one.label = one.solver.clone();
        }
    }
}

/// The canonical names that `name` may stand for. With no heuristic it is, as in a suite, the
/// algorithm with each domain's usual one. Tiles come last, as a grid has `manhattan` too.
fn spellings(name: &str, registry: &Registry) -> Vec<String> {
    let (algorithm, options) = name.split_at(name.find(':').unwrap_or(name.len()));
    let usual = registry.domains().iter().skip(1).filter_map(|domain| {
        registry.heuristics().iter().find(|entry| entry.domain() == Some(domain.name()))
    });
    let names = usual.map(|heuristic| format!("{algorithm}:{}{options}", heuristic.name()));
    names.chain([name.to_owned()]).filter_map(|name| canonical(&name, registry)).collect()
}

fn canonical(name: &str, registry: &Registry) -> Option<String> {
    registry.solver(name).ok().map(|solver| solver.name().to_owned())
}

/// The positions of the series that `name` means: by key, solver in any spelling, or title.
pub fn find(series: &[Series], name: &str, registry: &Registry) -> Result<Vec<usize>, Error> {
    let those = |test: &dyn Fn(&Series) -> bool| -> Vec<usize> {
        (0..series.len()).filter(|&at| test(&series[at])).collect()
    };
    let spelled =
        |wanted: &String| those(&|one| canonical(&one.solver, registry).as_ref() == Some(wanted));
    let ways: [&dyn Fn() -> Vec<usize>; 3] = [
        &|| those(&|one| one.solver == name || one.key() == name),
        &|| spellings(name, registry).iter().flat_map(spelled).collect(),
        &|| those(&|one| one.label == name || one.title() == name),
    ];
    ways.into_iter().map(|way| way()).find(|found| !found.is_empty()).ok_or_else(|| {
        let keys: Vec<String> = series.iter().map(Series::key).collect();
        let hint = nearest(name, keys.iter().map(String::as_str))
            .map_or_else(String::new, |near| format!(" Did you mean `{near}`?"));
        Error::Request(format!(
            "the results have no solver `{name}`; they have {}.{hint}",
            keys.join(", ")
        ))
    })
}

/// Applies `SOLVER=TITLE`. Either side may hold `=`, so the longest solver that exists is taken.
fn rename(series: &mut [Series], rule: &str, registry: &Registry) -> Result<(), Error> {
    let mut failure = Error::Request(format!("write --name as SOLVER=TITLE, not `{rule}`"));
    for (split, _) in rule.rmatch_indices('=') {
        let title = rule[split + 1..].trim();
        match find(series, rule[..split].trim(), registry) {
            Ok(_) if title.is_empty() => break,
            Ok(found) => {
                for &position in &found {
                    series[position].label = title.to_owned();
                    series[position].renamed = true;
                }
                return Ok(());
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// For each solver of each file, whether to keep it apart from that solver in other files.
///
/// Files that record the same search are a before and an after, and so are files in which its name
/// stands for different definitions. Others, such as shards or different datasets, are parts of one
/// whole.
pub fn searched_twice(rows: &Rows, order: &mut [u32], starts: &[u32], always: bool) -> Vec<bool> {
    let mut first_of_name = HashMap::new();
    let names: Vec<usize> = (rows.solvers.iter().enumerate())
        .map(|(position, (_, name))| *first_of_name.entry(name).or_insert(position))
        .collect();
    let mut apart = vec![always; names.len()];
    let mut is_former_by_name = HashMap::new();
    for (&solver, &is_former) in &rows.has_former_definition {
        let name = names[usize::from(solver)];
        apart[name] |= is_former_by_name.insert(name, is_former) == Some(!is_former);
    }
    if !always && first_of_name.len() < names.len() {
        let solver = |row: u32| usize::from(rows.searches[row as usize].solver);
        let search = |row: u32| (names[solver(row)], rows.searches[row as usize].repeat);
        for bounds in starts.windows(2) {
            let of_board = &mut order[bounds[0] as usize..bounds[1] as usize];
            of_board.sort_by_key(|&row| search(row));
            for pair in of_board.windows(2) {
                let twice =
                    search(pair[0]) == search(pair[1]) && solver(pair[0]) != solver(pair[1]);
                apart[search(pair[0]).0] |= twice;
            }
        }
    }
    names.iter().map(|&name| apart[name]).collect()
}

/// All the series, and those to show.
type Choice = [Vec<Series>; 2];

/// The series, and for each solver of each file its place among those to show.
pub fn choose(
    rows: &Rows,
    apart: &[bool],
    options: &Options,
    registry: &Registry,
) -> Result<(Choice, Vec<Option<u16>>), Error> {
    let mut names = IndexSet::new();
    let mut place_of = Vec::new();
    for ((source, solver), &apart) in rows.solvers.iter().zip(apart) {
        let file = apart.then_some(&*rows.sources[*source].name);
        place_of.push(names.insert_full((solver, file)).0);
    }
    let sweep = options.sweep.as_deref().or(Some("weight"));
    let mut all: Vec<Series> =
        names.iter().map(|&(solver, file)| Series::new(solver, file, sweep, registry)).collect();
    tell_apart(&mut all);
    options.names.iter().try_for_each(|rule| rename(&mut all, rule, registry))?;
    if let Some(name) = options.optimal.iter().find(|n| all.iter().all(|one| one.solver != **n)) {
        let solver = &all[find(&all, name, registry)?[0]].solver;
        return Err(Error::Request(format!("write --optimal as the file does: `{solver}`")));
    }
    let mut chosen = IndexSet::new();
    if options.solvers.is_empty() {
        chosen.extend(0..all.len());
    }
    for name in &options.solvers {
        chosen.extend(find(&all, name, registry)?);
    }
    if let Some(Ok(found)) = options.baseline.as_ref().map(|name| find(&all, name, registry)) {
        chosen.extend(found);
    }
    let rank = |place: &usize| chosen.get_index_of(place).map(|rank| rank as u16);
    let shown = chosen.iter().map(|&place| all[place].clone()).collect();
    Ok(([all, shown], place_of.iter().map(rank).collect()))
}
