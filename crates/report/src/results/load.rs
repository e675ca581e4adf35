//! Reading the files' rows into columns.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use tilebench_files::FileError;
use tilebench_files::formula::unescape;
use tilebench_results::{DatasetRecord, Metadata, PathFault, Status, definition_of};
use tilebench_solvers::Registry;

use super::boards::{Boards, Matcher};
use super::known::Known;
use super::line::{Columns, RowInstance, RowResult};
use super::numbers::Numbers;
use super::replay::replay;
use super::rows::{Rows, Search};
use super::sheet::Sheet;
use crate::attempt::same_cost;
use crate::metric::{Measure, Metric, SLOTS};
use crate::table::number::counted;
use crate::{By, Error, Options};

/// Tables and plots grow with boards times solvers, so a wrong column must not pass for these.
const MOST_SOLVERS: usize = 2000;

/// Why a solver's lengths may be taken as optimal.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    OnlyProof,
    /// The registry knows it to be optimal, which serves where a row has no lower bound.
    Registry,
    Asserted,
}

/// What the registry and the user say of a solver in one file.
#[derive(Clone, Copy)]
struct FileSolver {
    /// Its position in [`Rows::solvers`].
    position: u16,
    trust: Trust,
    is_floor: bool,
}

pub fn load(
    paths: &[PathBuf],
    options: &Options,
    asked: &[Measure],
    registry: &Registry,
) -> Result<(Rows, Boards), Error> {
    let mut files = Vec::new();
    for (position, path) in paths.iter().enumerate() {
        if paths[..position].iter().any(|earlier| same_file(earlier, path)) {
            return Err(FileError::new(path, "the file is named twice").into());
        }
        // A file is opened again to be read, as there may be more shards than a process can hold
        // open. A pipe can be opened only once.
        let sheet = Sheet::open(path)?;
        files.push((
            Columns::of(&sheet, asked)?,
            (!path.is_file() || path == Path::new("-")).then_some(sheet),
        ));
    }
    let shared = std::array::from_fn(|i| files.iter().all(|file| file.0.identity[i].is_some()));
    if !shared[1] && !shared[3] {
        let reason = "the files' rows cannot be matched: give all of them an `instance` column, \
                      or all of them a `board` column";
        return Err(Error::Request(reason.into()));
    }
    let counters = asked.iter().filter(|measure| matches!(measure, Measure::Counter(..))).count();
    // Only these are worth their memory. Several files may be a before and an after, whose every
    // count is compared.
    let states_figures = |path: &PathBuf| {
        Metadata::read(path).ok().flatten().is_some_and(|metadata| !metadata.published.is_empty())
    };
    let has_published = paths.iter().any(states_figures);
    let is_wanted = |&slot: &usize| match Metric::ALL.get(slot) {
        Some(&metric) if asked.contains(&metric.into()) => true,
        Some(Metric::H0) => paths.len() > 1 || options.by == By::Instance || has_published,
        Some(Metric::Iterations) => paths.len() > 1,
        Some(Metric::Frontier | Metric::Stored) => false,
        Some(Metric::Cost) => files.iter().any(|file| file.0.has_costs()),
        _ => true,
    };
    let mut loader = Loader {
        rows: Rows::default(),
        matcher: Matcher::new(shared, options.by == By::Instance),
        wanted: (0..SLOTS + counters).filter(is_wanted).collect(),
        instances: HashMap::new(),
        known: Known::default(),
        options,
        registry,
    };
    loader.rows.values.resize_with(SLOTS + counters, Numbers::default);
    if files.iter().any(|(columns, _)| columns.moves.is_some() && !columns.has_ends()) {
        for (path, (columns, _)) in paths.iter().zip(&files).filter(|(_, f)| f.1.is_none()) {
            loader.note_instances(path, columns)?;
        }
    }
    for ((path, name), (columns, sheet)) in paths.iter().zip(names(paths)).zip(files) {
        let mut sheet = sheet.map_or_else(|| Sheet::open(path), Ok)?;
        let before = loader.rows.searches.len();
        loader.read(&mut sheet, &columns)?;
        loader.rows.add_source(&sheet, name, loader.rows.searches.len() - before);
    }
    let Loader { mut rows, matcher, .. } = loader;
    if let Some(dataset) = &matcher.changed_dataset {
        rows.warnings.push(format!(
            "the map or graph of {dataset} differs between rows, so those are not compared"
        ));
    }
    if rows.searches.is_empty() {
        let path = paths.first().cloned().unwrap_or_default();
        return Err(FileError::new(path, "there are no rows of results").into());
    }
    Ok((rows, matcher.boards))
}

struct Loader<'a> {
    rows: Rows,
    matcher: Matcher,
    /// The positions of the values to keep.
    wanted: Vec<usize>,
    /// The starts and goals that some files give, by key, for the moves in files that do not.
    instances: HashMap<[u32; 3], RowInstance>,
    known: Known,
    options: &'a Options,
    registry: &'a Registry,
}

impl Loader<'_> {
    fn note_instances(&mut self, path: &Path, columns: &Columns) -> Result<(), Error> {
        let mut sheet = Sheet::open(path)?;
        while columns.has_ends() && sheet.advance()? {
            let instance =
                columns.instance(sheet.record()).map_err(|reason| sheet.error(reason))?;
            self.instances.insert(self.matcher.key_of(&instance), instance);
        }
        Ok(())
    }

    fn read(&mut self, sheet: &mut Sheet, columns: &Columns) -> Result<(), Error> {
        let mut solvers: HashMap<String, FileSolver> = HashMap::new();
        let mut previous = ByteRecord::new();
        let mut instance = RowInstance::default();
        let mut board = 0;
        let mut case = OnceCell::new();
        // `run` has replayed its own rows, even on maps that are not to be had here.
        let is_ours = Metadata::path_for(&sheet.path).is_file();
        // Rows without a `world` leave it to the metadata to name their map or graph.
        let datasets = Metadata::read(&sheet.path).ok().flatten().unwrap_or_default().datasets;
        // How many rows have wrong moves and how many unplayed ones, with the first of each.
        let mut faults: [(usize, Option<Error>); 2] = Default::default();
        while sheet.advance()? {
            if previous.is_empty() || !columns.same_instance(sheet.record(), &previous) {
                instance =
                    columns.instance(sheet.record()).map_err(|reason| sheet.error(reason))?;
                if instance.world.is_empty() {
                    let dataset = datasets.iter().find(|dataset| dataset.name == instance.dataset);
                    instance.world = dataset.and_then(DatasetRecord::world).unwrap_or_default();
                }
                previous.clone_from(sheet.record());
                board = self.matcher.find(&instance).map_err(|reason| sheet.error(reason))?;
                if !columns.has_ends() {
                    let fuller = self.instances.get(&self.matcher.key_of(&instance));
                    instance = fuller.cloned().unwrap_or(instance);
                }
                case.take();
            }
            let mut outcome =
                columns.outcome(sheet.record()).map_err(|reason| sheet.error(reason))?;
            let rows = &mut self.rows;
            let FileSolver { position: solver, trust, is_floor } = match solvers.get(outcome.solver)
            {
                Some(&known) => known,
                None if solvers.len() == MOST_SOLVERS || rows.solvers.len() > u16::MAX.into() => {
                    let reason = format!("more than {MOST_SOLVERS} solvers; report fewer at once");
                    return Err(sheet.error(reason));
                }
                None => {
                    let name = unescape(outcome.solver);
                    let new = FileSolver {
                        position: rows.solvers.len() as u16,
                        trust: trust(name, self.options, self.registry),
                        is_floor: self.registry.solver(name).is_ok_and(|known| known.is_floor()),
                    };
                    rows.solvers.push((rows.sources.len(), name.to_owned()));
                    solvers.insert(outcome.solver.to_owned(), new);
                    new
                }
            };
            if let Some(now) = definition_of(outcome.solver, &instance.ends.size)
                && outcome.status != Status::Error
            {
                let is_former = now != outcome.definition;
                if rows.has_former_definition.insert(solver, is_former) == Some(!is_former) {
                    let name = outcome.solver;
                    return Err(sheet.error(format!(
                        "rows of `{name}` differ in their `definition`; give one kind another \
                         name, or a file of its own"
                    )));
                }
            }
            if is_floor {
                outcome.keep_only_the_floor();
            }
            let find_case =
                || case.get_or_init(|| self.known.case(&instance, self.registry)).as_ref();
            let fault = match replay(&instance, &mut outcome, find_case) {
                Ok(()) => None,
                Err(PathFault::Unplayed(why)) => (!is_ours).then(|| (1, why.to_owned())),
                Err(PathFault::Wrong(why)) => {
                    outcome.fail(Status::Error);
                    Some((0, why))
                }
            };
            if let Some((kind, why)) = fault {
                faults[kind].0 += 1;
                faults[kind].1.get_or_insert_with(|| sheet.error(why));
            }
            self.add(Search { board, solver, repeat: outcome.repeat }, &instance, outcome, trust);
        }
        let verdicts = ["wrong moves, so counted as errors", "moves not replayed"];
        for ((rows, first), verdict) in faults.into_iter().zip(verdicts) {
            let rows = counted(rows, "row");
            self.rows
                .warnings
                .extend(first.map(|first| format!("{verdict}, in {rows}; first {first}")));
        }
        Ok(())
    }

    fn add(
        &mut self,
        search: Search,
        instance: &RowInstance,
        mut outcome: RowResult,
        trust: Trust,
    ) {
        let rows = &mut self.rows;
        let boards = &mut self.matcher.boards;
        let length = outcome.get(Metric::Length);
        let mut cost = outcome.get(Metric::Cost);
        let may_be_unit = instance.rules.cost_model.is_empty();
        if cost.is_nan() && may_be_unit {
            cost = length;
            outcome.values[Metric::Cost as usize] = cost;
        }
        let bound = match outcome.cost_bound {
            bound if bound.is_nan() && may_be_unit => outcome.lower_bound,
            bound => bound,
        };
        let vouched = trust == Trust::Asserted
            || (trust == Trust::Registry && bound.is_nan() && instance.rules.is_plain());
        if outcome.status == Status::Solved && (same_cost(cost, bound) || vouched) && !cost.is_nan()
        {
            let earlier = boards.optimal(search.board);
            rows.disagreements += usize::from(earlier.is_some_and(|e| !same_cost(e, cost)));
            boards.prove(search.board, cost);
        } else if outcome.status.is_limit() {
            boards.met_limit(search.board, bound);
        }
        if boards.optimal(search.board).is_none()
            && let Some(optimum) = self.known.optimum(instance, self.registry)
        {
            boards.prove(search.board, optimum);
        }
        let cutoff = self.options.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        if outcome.get(Metric::Time) > cutoff && outcome.status != Status::Error {
            outcome.stop_at(cutoff);
        }
        for &slot in &self.wanted {
            rows.values[slot].append(rows.searches.len(), outcome.values[slot]);
        }
        if !outcome.history.is_empty() {
            rows.histories.insert(rows.searches.len() as u32, outcome.history);
        }
        rows.searches.push(search);
        rows.statuses.push(outcome.status);
    }
}

fn trust(solver: &str, options: &Options, registry: &Registry) -> Trust {
    if options.optimal.iter().any(|name| name == solver) {
        Trust::Asserted
    } else if registry.solver(solver).is_ok_and(|solver| solver.is_optimal()) {
        Trust::Registry
    } else {
        Trust::OnlyProof
    }
}

pub fn same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|o| one == o))
}

/// `before` for `results/before.csv`, unless another file has that stem too.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let name = |path: &PathBuf| match path.file_stem() {
        Some(stem) if paths.iter().filter(|other| other.file_stem() == Some(stem)).count() == 1 => {
            stem.to_string_lossy().into_owned()
        }
        _ => path.display().to_string(),
    };
    paths.iter().map(name).collect()
}
