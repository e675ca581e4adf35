//! The jobs that a run has to do: those of its shard that are not done.

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;

use crate::Shard;
use crate::plan::Plan;
use tilebench_results::{Job, Jobs};
use tilebench_results::{RowSet, Spans};

pub(crate) struct Todo<'a> {
    pub jobs: &'a Jobs,
    pub shard: Option<Shard>,
    /// Empty in a fresh run.
    pub done: FixedBitSet,
}

impl Todo<'_> {
    pub fn len(&self) -> usize {
        self.jobs.share(self.shard) - self.kept()
    }

    pub fn kept(&self) -> usize {
        self.done.count_ones(..)
    }

    pub fn contains(&self, job: Job) -> bool {
        self.jobs.holds(self.shard, job) && !self.done.contains(self.jobs.number(job))
    }

    /// The first number from `number` on of a job to do, or else the end of the jobs.
    pub fn next_from(&self, number: usize) -> usize {
        if self.shard.is_none() && self.done.is_empty() {
            return number;
        }
        let end = self.jobs.len();
        (number..end).find(|&number| self.contains(self.jobs.job(number))).unwrap_or(end)
    }

    /// The positions from 1 of the boards that are left to one repeat of a dataset's solver.
    fn boards(&self, plan: &Plan, job: Job) -> impl Iterator<Item = u64> {
        let boards = 0..plan.workload(job).len();
        boards.filter(move |&board| self.contains(Job { board, ..job })).map(|at| at as u64 + 1)
    }

    pub fn has_work(&self, plan: &Plan, dataset: usize, solver: usize) -> bool {
        let first = |repeat| self.boards(plan, Job { dataset, board: 0, solver, repeat }).next();
        (0..plan.experiment.repeats as usize).find_map(first).is_some()
    }

    /// The jobs as the metadata lists them. Solvers and repeats that have the same boards left
    /// share an entry.
    pub fn row_sets(&self, plan: &Plan) -> Vec<RowSet> {
        let mut sets: Vec<RowSet> = Vec::new();
        for (dataset, workload) in plan.experiment.workloads().iter().enumerate() {
            let mut solvers_of: IndexMap<(Spans, Spans), Vec<String>> = IndexMap::new();
            for (solver, name) in plan.names(dataset).into_iter().enumerate() {
                let mut alike: Vec<(Spans, Spans)> = Vec::new();
                for repeat in 0..plan.experiment.repeats as usize {
                    let job = Job { dataset, board: 0, solver, repeat };
                    let boards = self.boards(plan, job).collect();
                    let repeat = repeat as u64 + 1;
                    match alike.last_mut() {
                        Some((repeats, same)) if *same == boards => repeats.push(repeat),
                        _ if boards == Spans::default() => {}
                        _ => alike.push(([repeat].into_iter().collect(), boards)),
                    }
                }
                for spans in alike {
                    solvers_of.entry(spans).or_default().push(name.clone());
                }
            }
            for ((repeats, boards), solvers) in solvers_of {
                sets.push(RowSet { dataset: workload.name.clone(), solvers, repeats, boards });
            }
        }
        sets
    }
}
