//! What to run.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tilebench_core::Limits;
use tilebench_dataset::Dataset;
use tilebench_files::words::printable;
use tilebench_results::{Published, PublishedFigure};
use tilebench_solvers::{Case, Registry, Solver, TableStore};

use crate::{ProgramSolver, Shard, Workload, default_threads};

/// The time limit of an experiment that has programs and sets none.
const TIME_WITH_PROGRAMS: Duration = Duration::from_secs(60);

/// Instances × solvers × repeats, and how to search them. See the [crate's example](crate).
#[derive(Clone)]
pub struct Experiment {
    workloads: Vec<Workload>,
    pub(crate) solvers: Vec<Solver>,
    pub(crate) programs: Vec<ProgramSolver>,
    /// What each search may use. With no memory limit, the threads share what is available.
    pub limits: Limits,
    /// Rows for each instance and solver. The default is 1.
    pub repeats: u32,
    /// Unrecorded searches before each first repeat. The default is 0.
    pub warmup: u32,
    /// Searches at once, each on one thread. The default is [`default_threads`].
    pub threads: usize,
    /// The part to run, if not the whole.
    pub shard: Option<Shard>,
    /// What to do if the results file exists.
    pub existing: Existing,
    /// Where shared tables come from. The default is the user's cache.
    pub store: TableStore,
    /// Whether every solver runs on the generic code, so that times compare algorithms alone.
    pub simple_engine: bool,
    /// Whether the results have a column `necessary`: the expansions whose bound was below the least
    /// cost.
    pub necessary: bool,
    /// Figures from elsewhere, for its report to show beside its own.
    pub published: Vec<Published>,
    /// Whether programs that a suite or a results file names may run.
    pub allow_programs: bool,
    /// The names of the solvers that [`Existing::RetryLimits`] is for. With none, it is for all.
    pub retried: Vec<String>,
    /// What the metadata calls this build. The default is a hash of the running executable.
    pub build: Option<String>,
}

/// What a run does about a results file that is there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Fail with [`Error::Exists`](crate::Error::Exists).
    #[default]
    Refuse,
    /// Replace it.
    Overwrite,
    /// Keep its rows, and search only what is missing or was an error.
    Resume,
    /// Resume, and also search again where a limit was hit that may now be larger.
    RetryLimits,
}

impl Experiment {
    /// Every solver on every board.
    pub fn new(
        datasets: impl IntoIterator<Item = Dataset>,
        solvers: impl IntoIterator<Item = Solver>,
    ) -> Self {
        Self::of(datasets.into_iter().map(Workload::from), solvers)
    }

    /// Every solver on every instance, of any domains and costs. A solver that names no heuristic
    /// gets the default of each domain, and one that is named twice runs once. A workload whose
    /// name is taken gets a number after it.
    pub fn of(
        workloads: impl IntoIterator<Item = Workload>,
        solvers: impl IntoIterator<Item = Solver>,
    ) -> Self {
        let mut workloads: Vec<Workload> = workloads.into_iter().collect();
        let mut names = HashSet::new();
        let mut numbers = HashMap::new();
        for workload in &mut workloads {
            let stem = printable(&workload.name).into_owned();
            workload.name.clone_from(&stem);
            let number = numbers.entry(stem.clone()).or_insert(1);
            while !names.insert(workload.name.clone()) {
                *number += 1;
                workload.name = format!("{stem}-{number}");
            }
        }
        Self {
            workloads,
            solvers: solvers.into_iter().collect(),
            programs: Vec::new(),
            limits: Limits::default(),
            repeats: 1,
            warmup: 0,
            threads: default_threads(),
            shard: None,
            existing: Existing::Refuse,
            store: TableStore::from_env(),
            simple_engine: false,
            necessary: false,
            published: Vec::new(),
            allow_programs: false,
            retried: Vec::new(),
            build: None,
        }
    }

    /// The same experiment on other workloads.
    pub(crate) fn on(&self, workloads: Vec<Workload>) -> Self {
        Self { workloads: Self::of(workloads, []).workloads, ..self.clone() }
    }

    /// Adds a program, whose rows follow the solvers'. It replaces any program of the same name.
    pub fn add_program(&mut self, program: ProgramSolver) -> &mut Self {
        match self.programs.iter_mut().find(|known| known.name() == program.name()) {
            Some(known) => *known = program,
            None => self.programs.push(program),
        }
        self
    }

    /// Its [`limits`](Self::limits), with 60 s for each search if it has programs and no time limit.
    ///
    /// A program may hang. The other solvers get the same time, so that they compare fairly.
    pub fn limits_in_force(&self) -> Limits {
        let mut limits = self.limits;
        if !self.programs.is_empty() {
            limits.time.get_or_insert(TIME_WITH_PROGRAMS);
        }
        limits
    }

    /// Gives each workload that has no solver or program the usual ones for its domain and costs.
    /// It says whether any had none.
    pub fn fill_defaults(&mut self, registry: &Registry) -> bool {
        if !self.solvers.is_empty() || !self.programs.is_empty() {
            return false;
        }
        let mut kinds: HashMap<_, Vec<&mut Workload>> = HashMap::new();
        let count = self.workloads.len();
        for workload in self.workloads.iter_mut().filter(|workload| workload.solvers.is_empty()) {
            let kind = (workload.domain(), workload.cost_model());
            kinds.entry(kind).or_default().push(workload);
        }
        let any = !kinds.is_empty();
        for alike in kinds.into_values() {
            let samples: Vec<Case> = alike.iter().flat_map(|workload| workload.samples()).collect();
            let solvers = defaults(&samples, registry);
            if alike.len() == count {
                self.solvers = solvers;
            } else {
                alike.into_iter().for_each(|workload| workload.solvers.clone_from(&solvers));
            }
        }
        any
    }

    /// Drops the published figures that do not pass `test`, and any source that has none left.
    pub(crate) fn keep_published(&mut self, test: impl Fn(&PublishedFigure) -> bool) {
        self.published.iter_mut().for_each(|source| source.figures.retain(&test));
        self.published.retain(|source| !source.figures.is_empty());
    }

    /// The workloads, in the order of the rows.
    pub fn workloads(&self) -> &[Workload] {
        &self.workloads
    }

    /// The solvers of all the workloads, in the order of the rows.
    pub fn solvers(&self) -> &[Solver] {
        &self.solvers
    }

    /// The programs, in the order of the rows.
    pub fn programs(&self) -> &[ProgramSolver] {
        &self.programs
    }
}

fn defaults(samples: &[Case], registry: &Registry) -> Vec<Solver> {
    let bulk = |case: &&Case| -> usize {
        case.size().split('x').filter_map(|side| side.parse::<usize>().ok()).product()
    };
    let largest = samples.iter().max_by_key(bulk);
    let mut solvers = largest.map(|case| registry.defaults_for(case)).unwrap_or_default();
    solvers.retain(|solver| samples.iter().all(|case| solver.for_case(case).is_ok()));
    solvers
}
