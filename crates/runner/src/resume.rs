//! Works out what a results file still lacks.

use std::collections::HashSet;
use std::path::Path;

use fixedbitset::FixedBitSet;
use tilebench_core::Limits;
use tilebench_files::words::printable;

use crate::index::SeenRows;
use crate::plan::{Entrant, Plan, ReusedRecord};
use crate::todo::Todo;
use crate::{Columns, Error, Existing, Measures, Metadata, ProgramSolver, Record, Shard, Status};
use tilebench_results::{Job, RowReader, RunRecord, definition_of};
use tilebench_solvers::Case;

/// What a run starts from.
pub(crate) struct Survey<'a> {
    pub todo: Todo<'a>,
    pub columns: Columns,
    /// How many bytes of the file stay, and whether they lack their last line break.
    pub intact: (u64, bool),
    /// The job of the file's last row.
    pub last: Option<usize>,
    /// Whether the file's rows are in order.
    pub in_order: bool,
    /// Whether some job has two rows, or is about to.
    pub replaces: bool,
    pub runs: Vec<RunRecord>,
    pub warnings: Vec<String>,
}

/// Reads the file, if the experiment resumes one. Any row that is not its own is an error.
pub(crate) fn survey<'a>(plan: &'a Plan, path: &Path) -> Result<Survey<'a>, Error> {
    let experiment = plan.experiment;
    let mut survey = Survey {
        todo: Todo { jobs: &plan.jobs, shard: experiment.shard, done: FixedBitSet::new() },
        columns: plan.columns.clone(),
        intact: (0, false),
        last: None,
        in_order: true,
        replaces: false,
        runs: Vec::new(),
        warnings: Vec::new(),
    };
    let resumes = matches!(experiment.existing, Existing::Resume | Existing::RetryLimits);
    if resumes && path.metadata().is_ok_and(|file| file.len() > 0) {
        let old = Metadata::read(path)?;
        if let Some(old) = &old {
            survey.compare(plan, old).map_err(|reason| Error::file(path, reason))?;
            survey.runs.clone_from(&old.runs);
        }
        let order = survey.read_rows(plan, path, old.is_some())?;
        old.inspect(|old| survey.renumber(plan, old, &order));
    }
    Ok(survey)
}

impl Survey<'_> {
    /// Checks what only the metadata can tell.
    fn compare(&mut self, plan: &Plan, old: &Metadata) -> Result<(), String> {
        let experiment = plan.experiment;
        if old.shard != experiment.shard {
            let part = |shard: Option<Shard>| {
                shard.map_or("the whole experiment".to_owned(), |shard| format!("shard {shard}"))
            };
            return Err(format!("cannot resume {} as {}", part(old.shard), part(experiment.shard)));
        }
        for dataset in old.datasets.iter().filter(|dataset| !dataset.worlds.is_empty()) {
            let now = experiment.workloads().iter().find(|workload| workload.name == dataset.name);
            let Some(now) = now.filter(|now| now.cost_model() == dataset.cost_model) else {
                continue;
            };
            let worlds: HashSet<String> = now.worlds().collect();
            if !dataset.worlds.iter().all(|world| worlds.contains(world)) {
                return Err(format!(
                    "cannot resume: the map, the graph or the settings of {} have changed. Use \
                     another file",
                    now.name
                ));
            }
        }
        for now in experiment.programs().iter().map(|program| program.record()) {
            let was = old.programs.iter().find(|was| was.name == now.name);
            // Older metadata holds absolute paths, so the command is put in today's form.
            let was =
                was.and_then(|was| ProgramSolver::from_record(was).ok()).map(|it| it.record());
            if let Some(was) = was.filter(|was| was.command != now.command) {
                let name = &now.name;
                let command = printable(&was.command);
                self.warnings
                    .push(format!("the rows that {name} has already are from `{command}`"));
            }
        }
        Ok(())
    }

    /// Returns each dataset's boards in the order that the file has them.
    fn read_rows(
        &mut self,
        plan: &Plan,
        path: &Path,
        has_metadata: bool,
    ) -> Result<Vec<Vec<u32>>, Error> {
        let index = plan.index();
        let experiment = plan.experiment;
        let retry = experiment.existing == Existing::RetryLimits;
        let limits = experiment.limits_in_force();
        let mut reader = RowReader::open(path)?;
        let mut seen = SeenRows::new(&plan.jobs);
        let mut reused = ReusedRecord::default();
        let mut kept_limits = FixedBitSet::with_capacity(plan.jobs.len());
        let mut order = vec![Vec::new(); experiment.workloads().len()];
        let mut former = HashSet::new();
        self.todo.done.grow(plan.jobs.len());
        while let Some(row) = reader.next_row()? {
            let refuse = |reason| reader.fault(format!("cannot resume: {reason}"));
            let foreign = |reason| {
                refuse(format!(
                    "{reason}. Name all that the first run did, or use --extend, or another file"
                ))
            };
            let job = index.find(&row).map_err(foreign)?;
            let now = reused.identify(plan, job);
            check_same_problem(plan, job, &row, now).map_err(refuse)?;
            check_same_world(&row, now, has_metadata).map_err(refuse)?;
            let number = plan.jobs.number(job);
            self.replaces |= seen.has(number);
            seen.enter(number, &row, true)
                .map_err(|reason| refuse(reason + ": delete one of them"))?;
            let status = row.measures.status;
            let is_meant =
                experiment.retried.is_empty() || experiment.retried.contains(&row.solver);
            let redo = status == Status::Error
                || retry && is_meant && may_get_further(&row.measures, limits);
            if row.has_former_definition() && !redo {
                former.insert(row.solver.clone());
            }
            self.todo.done.set(number, !redo);
            kept_limits.set(number, !redo && status.is_limit() && is_meant);
            self.replaces |= redo;
            self.in_order &= self.last.replace(number) < Some(number);
            let boards = &mut order[job.dataset];
            if job.repeat == 0 && boards.last() != Some(&(job.board as u32)) {
                boards
                    .extend((boards.len() < plan.workload(job).len()).then_some(job.board as u32));
            }
        }
        self.check_definitions(plan, &former).map_err(|reason| Error::file(path, reason))?;
        self.intact = reader.intact();
        self.columns = reader.columns;
        if self.last.is_none() {
            self.runs.clear();
        }
        self.warn_of_limits(kept_limits.count_ones(..), retry, limits);
        Ok(order)
    }

    /// Fails if rows would be added to one of the solvers whose rows have a `former` definition.
    fn check_definitions(&self, plan: &Plan, former: &HashSet<String>) -> Result<(), String> {
        for (dataset, lineup) in plan.lineups.iter().enumerate() {
            for (solver, name) in lineup.iter().map(Entrant::name).enumerate() {
                let is_changed = |case: &Case| definition_of(name, &case.size()).is_some();
                if former.contains(name)
                    && self.todo.has_work(plan, dataset, solver)
                    && plan.experiment.workloads()[dataset].samples().iter().any(is_changed)
                {
                    return Err(format!(
                        "cannot add rows of {name}: those here were made with its former \
                         definition, which gives other counts. Use another file; the changelog \
                         says what changed"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Keeps the earlier runs' lists of rows true when labelled boards have moved in their file.
    fn renumber(&mut self, plan: &Plan, old: &Metadata, order: &[Vec<u32>]) {
        for (workload, order) in plan.experiment.workloads().iter().zip(order) {
            let was = old.datasets.iter().find(|dataset| dataset.name == workload.name);
            let is_whole = old.complete && was.is_some_and(|was| was.boards == order.len() as u64);
            if !is_whole || order.iter().copied().eq(0..order.len() as u32) {
                continue;
            }
            let sets = self.runs.iter_mut().flat_map(|run| &mut run.rows);
            for set in sets.filter(|set| set.dataset == workload.name) {
                let listed = (1..).zip(order).filter(|&(was, _)| set.boards.contains(was));
                let mut boards: Vec<u64> = listed.map(|(_, &now)| u64::from(now) + 1).collect();
                boards.sort_unstable();
                boards.dedup();
                set.boards = boards.into_iter().collect();
            }
        }
    }

    fn warn_of_limits(&mut self, kept: usize, retry: bool, limits: Limits) {
        let now = (limits.time.map(|time| time.as_secs_f64()), limits.nodes);
        let changed = self.runs.iter().rfind(|run| run.retried.is_empty()).is_some_and(|run| {
            (run.time_limit_seconds, run.node_limit) != now
                || limits.memory.is_some() && limits.memory != run.memory_limit_bytes
        });
        if kept > 0 && retry {
            self.warnings
                .push(format!("limit rows not retried, as the limit is no larger: {kept}"));
        } else if kept > 0 && changed {
            self.warnings.push(format!(
                "limit rows kept from a run with other limits: {kept}; --retry-limits redoes them"
            ));
        }
    }
}

fn check_same_problem(plan: &Plan, job: Job, was: &Record, is: &Record) -> Result<(), String> {
    fn cells(row: &Record) -> [(&str, &str); 4] {
        let costs = if row.cost_model.is_empty() { "unit" } else { &row.cost_model };
        [
            ("the domain of ", &row.domain),
            ("the cost model of ", costs),
            ("", &row.board),
            ("the goal of ", &row.goal),
        ]
    }
    let mut pairs = cells(was).into_iter().zip(cells(is));
    let changed = pairs.find(|(old, new)| old != new || old.0.is_empty() && was.size != is.size);
    if let Some(((what, old), (_, new))) = changed {
        let reason = format!(
            "{what}board {} of {} was {old} ({}), and is now {new} ({}). Use another file",
            is.instance, is.dataset, was.size, is.size
        );
        return Err(printable(&reason).into_owned());
    }
    if !plan.jobs.holds(plan.experiment.shard, job) {
        return Err(format!(
            "{} is not in this shard. Shards can take more solvers after the others, but no more \
             boards: merge them first, and add to the merged file",
            plan.name(job)
        ));
    }
    Ok(())
}

/// A row that does not name its map or graph relies on the metadata, which was checked before.
fn check_same_world(was: &Record, is: &Record, has_metadata: bool) -> Result<(), String> {
    let dataset = &is.dataset;
    match was.world.as_str() {
        world if world == is.world => Ok(()),
        "" if has_metadata => Ok(()),
        "" => Err(format!(
            "this row has no `world` and the metadata is missing, so nothing shows that the map or \
             the graph of {dataset} is still the same. Put the metadata back, or use another file"
        )),
        _ => Err(format!(
            "the map, the graph or the settings of {dataset} have changed. Use another file"
        )),
    }
}

/// Whether a limit stopped the row's search, and the new limit is not one that it reached already.
/// Memory is asked for in large steps, so the row cannot tell what limit it hit.
fn may_get_further(row: &Measures, limits: Limits) -> bool {
    match row.status {
        Status::TimeLimit => {
            limits.time.is_none_or(|limit| row.wall_seconds < Some(limit.as_secs_f64()))
        }
        Status::NodeLimit => limits.nodes.is_none_or(|limit| row.generated < Some(limit)),
        status => status.is_limit(),
    }
}
