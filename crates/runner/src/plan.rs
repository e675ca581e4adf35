//! A checked experiment, and what each of its jobs stands for.

use std::collections::HashSet;

use tilebench_files::words::printable;
use tilebench_solvers::{Counter, Solver};

use crate::index::{Index, name_job, position_label};
use crate::{Columns, Error, Experiment, Metadata, ProgramSolver, Record, Workload};
use tilebench_results::{Checksum, DatasetRecord, Job, Jobs, definition_of};

pub(crate) struct Plan<'a> {
    pub experiment: &'a Experiment,
    pub jobs: Jobs,
    pub columns: Columns,
    /// Each workload's solvers.
    pub lineups: Vec<Vec<Entrant<'a>>>,
}

pub(crate) enum Entrant<'a> {
    /// With its domain's heuristic, and on the engine that was asked for.
    Solver(Box<Solver>),
    Program(&'a ProgramSolver),
}

impl Entrant<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Solver(solver) => solver.name(),
            Self::Program(program) => program.name(),
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(experiment: &'a Experiment) -> Result<Self, Error> {
        let mut columns = Columns::default();
        let mut lineups = Vec::new();
        let mut shapes = Vec::new();
        for workload in experiment.workloads() {
            check_labels(workload)?;
            let place = |reason| match experiment.workloads().len() {
                1 => Error::Experiment(reason),
                _ => Error::Experiment(format!("{}: {reason}", workload.name)),
            };
            let lineup = line_up(experiment, workload, &mut columns).map_err(place)?;
            shapes.push((workload.len() as u64, lineup.len()));
            lineups.push(lineup);
        }
        if experiment.necessary {
            columns.add_counter(Counter::NECESSARY.name).map_err(Error::Experiment)?;
        }
        let jobs = Jobs::new(&shapes, experiment.repeats).map_err(Error::Experiment)?;
        Ok(Self { experiment, jobs, columns, lineups })
    }

    pub fn workload(&self, job: Job) -> &'a Workload {
        &self.experiment.workloads()[job.dataset]
    }

    pub fn entrant(&self, job: Job) -> &Entrant<'a> {
        &self.lineups[job.dataset][job.solver]
    }

    pub fn names(&self, dataset: usize) -> Vec<String> {
        self.lineups[dataset].iter().map(|entrant| entrant.name().to_owned()).collect()
    }

    /// The job in words.
    pub fn name(&self, job: Job) -> String {
        let workload = self.workload(job);
        let solver = self.entrant(job).name();
        name_job(&workload.name, workload.label(job.board), solver, job.repeat as u32 + 1)
    }

    /// The metadata, without any runs.
    pub fn metadata(&self) -> Metadata {
        let mut metadata = self.outline(self.experiment.shard.is_some());
        for (record, workload) in metadata.datasets.iter_mut().zip(self.experiment.workloads()) {
            record.checksum = Checksum::of(&**workload);
            record.worlds = workload.worlds().collect();
        }
        metadata
    }

    pub fn index(&self) -> Index {
        Index::new(&self.outline(true)).expect("the plan was checked")
    }

    fn outline(&self, with_labels: bool) -> Metadata {
        let experiment = self.experiment;
        let mut seen = HashSet::new();
        let names = self.lineups.iter().flatten().map(Entrant::name);
        let solvers: Vec<_> = names.filter(|&name| seen.insert(name)).map(str::to_owned).collect();
        let record = |(at, workload): (usize, &Workload)| {
            let labelled = with_labels && !is_numbered(workload);
            let labels = (0..workload.len()).map(|at| workload.label(at).to_owned());
            DatasetRecord {
                name: workload.name.clone(),
                boards: workload.len() as u64,
                solvers: Some(self.names(at)).filter(|own| *own != solvers).unwrap_or_default(),
                labels: if labelled { labels.collect() } else { Vec::new() },
                ..DatasetRecord::with_rules(workload.domain(), workload.cost_model())
            }
        };
        let sourced = experiment.workloads().iter().filter(|workload| !workload.source.is_empty());
        Metadata {
            sources: sourced.map(|it| (it.name.clone(), it.source.clone())).collect(),
            datasets: experiment.workloads().iter().enumerate().map(record).collect(),
            solvers,
            programs: experiment.programs().iter().map(ProgramSolver::record).collect(),
            published: experiment.published.clone(),
            repeats: experiment.repeats,
            shard: experiment.shard,
            ..Metadata::default()
        }
    }
}

/// A record that is filled in again and again.
#[derive(Default)]
pub(crate) struct ReusedRecord {
    pub record: Record,
    board: Option<(usize, usize)>,
}

impl ReusedRecord {
    /// Fills in the cells that say what the job is.
    pub fn identify(&mut self, plan: &Plan, job: Job) -> &mut Record {
        if self.board.replace((job.dataset, job.board)) != self.board {
            plan.workload(job).identify(job.board, &mut self.record);
        }
        plan.entrant(job).name().clone_into(&mut self.record.solver);
        let definition = definition_of(&self.record.solver, &self.record.size);
        definition.unwrap_or_default().clone_into(&mut self.record.definition);
        self.record.repeat = job.repeat as u32 + 1;
        &mut self.record
    }
}

/// Fits the solvers to a workload, each once, and adds the columns that they need.
fn line_up<'a>(
    experiment: &'a Experiment,
    workload: &Workload,
    columns: &mut Columns,
) -> Result<Vec<Entrant<'a>>, String> {
    let samples = workload.samples();
    let mut names = HashSet::new();
    let mut solvers = Vec::new();
    columns.costs |= Columns::need_costs(&workload.domain(), &workload.cost_model());
    columns.world |= workload.worlds().next().is_some();
    for solver in workload.solvers.iter().chain(experiment.solvers()) {
        let fitted = samples.iter().try_fold(solver.clone(), |solver, case| solver.for_case(case));
        let solver = fitted.map_err(|error| error.to_string())?;
        if names.insert(solver.name().to_owned()) {
            solver.counters().iter().try_for_each(|counter| columns.add_counter(counter.name))?;
            columns.history |= solver.is_anytime();
            columns.definition |=
                samples.iter().any(|case| definition_of(solver.name(), &case.size()).is_some());
            solvers.push(solver);
        }
    }
    let limits = experiment.limits_in_force();
    if experiment.simple_engine
        || samples.iter().all(|case| case.wants_generic_code(&solvers, &limits))
    {
        solvers = solvers.iter().map(Solver::on_simple_engine).collect();
    }
    let mut lineup: Vec<_> =
        solvers.into_iter().map(|solver| Entrant::Solver(solver.into())).collect();
    for program in experiment.programs() {
        if !names.insert(program.name().to_owned()) {
            return Err(format!("`{}` names both a solver and a program", program.name()));
        }
        samples.iter().try_for_each(|case| program.input(case).map(drop))?;
        program.counters().iter().try_for_each(|counter| columns.add_counter(counter))?;
        lineup.push(Entrant::Program(program));
    }
    Ok(lineup)
}

/// Whether the labels are just the positions.
fn is_numbered(workload: &Workload) -> bool {
    (0..workload.len()).all(|at| position_label(workload.label(at)) == Some(at))
}

/// Rows are told apart by their labels, and each takes one line. Datasets from files keep to
/// that already, but a program can make any.
fn check_labels(workload: &Workload) -> Result<(), Error> {
    if is_numbered(workload) {
        return Ok(());
    }
    let mut seen = HashSet::with_capacity(workload.len());
    let mut labels = (0..workload.len()).map(|at| workload.label(at));
    match labels.find(|label| label.contains(['\n', '\r']) || !seen.insert(*label)) {
        Some(label) => Err(Error::Experiment(format!(
            "in {}, the label `{}` is used twice or holds a line break",
            workload.name,
            printable(label)
        ))),
        None => Ok(()),
    }
}
