//! From a row that was read back to its job.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use tilebench_files::words::printable;

use crate::{Metadata, Record, Status};
use tilebench_results::DatasetRecord;
use tilebench_results::{Job, Jobs};

/// Finds jobs by their names. It needs only the metadata, so a merge needs no datasets.
pub(crate) struct Index {
    pub jobs: Jobs,
    by_name: HashMap<String, usize>,
    datasets: Vec<Names>,
    repeats: u32,
}

struct Names {
    boards: usize,
    /// Empty if the labels are the positions.
    labels: HashMap<String, usize>,
    solvers: HashMap<String, usize>,
}

impl Index {
    pub fn new(metadata: &Metadata) -> Result<Self, String> {
        let jobs = metadata.jobs()?;
        let names = |dataset: &DatasetRecord| Names {
            boards: dataset.boards as usize,
            labels: dataset.labels.iter().cloned().zip(0..dataset.boards as usize).collect(),
            solvers: metadata.solvers_of(dataset).iter().cloned().zip(0..).collect(),
        };
        let datasets = metadata.datasets.iter().map(names).collect();
        let by_name = metadata.datasets.iter().map(|dataset| dataset.name.clone()).zip(0..);
        Ok(Self { jobs, by_name: by_name.collect(), datasets, repeats: metadata.repeats })
    }

    /// The row's job, or why it has none.
    pub fn find(&self, row: &Record) -> Result<Job, String> {
        let foreign = |what: String| format!("{} is not in this experiment", printable(&what));
        let dataset = self.by_name.get(&row.dataset);
        let &dataset = dataset.ok_or_else(|| foreign(format!("the dataset `{}`", row.dataset)))?;
        let names = &self.datasets[dataset];
        let board = if names.labels.is_empty() {
            position_label(&row.instance).filter(|&position| position < names.boards)
        } else {
            names.labels.get(&row.instance).copied()
        };
        let board =
            board.ok_or_else(|| foreign(format!("board {} of {}", row.instance, row.dataset)))?;
        let solver = names.solvers.get(&row.solver);
        let &solver = solver.ok_or_else(|| foreign(format!("the solver `{}`", row.solver)))?;
        if !(1..=self.repeats).contains(&row.repeat) {
            return Err(foreign(format!("repeat {}", row.repeat)));
        }
        Ok(Job { dataset, board, solver, repeat: row.repeat as usize - 1 })
    }

    /// The job in words. It searches the maps, so it is for messages only.
    pub fn name(&self, job: Job) -> String {
        let key = |map: &HashMap<String, usize>, wanted: usize| {
            map.iter().find(|(_, value)| **value == wanted).map(|(key, _)| key.clone())
        };
        let names = &self.datasets[job.dataset];
        let dataset = key(&self.by_name, job.dataset).unwrap_or_default();
        let label = key(&names.labels, job.board).unwrap_or_else(|| (job.board + 1).to_string());
        let solver = key(&names.solvers, job.solver).unwrap_or_default();
        name_job(&dataset, &label, &solver, job.repeat as u32 + 1)
    }
}

/// The position from 0 of the board that is labelled by its position from 1.
pub(crate) fn position_label(label: &str) -> Option<usize> {
    let plain = label.starts_with(|first| matches!(first, '1'..='9'));
    label.parse::<usize>().ok().filter(|_| plain).map(|number| number - 1)
}

pub(crate) fn name_job(dataset: &str, label: &str, solver: &str, repeat: u32) -> String {
    let repeat = if repeat > 1 { format!(", repeat {repeat}") } else { String::new() };
    printable(&format!("{solver} on board {label} of {dataset}{repeat}")).into_owned()
}

pub(crate) fn name_row(row: &Record) -> String {
    name_job(&row.dataset, &row.instance, &row.solver, row.repeat)
}

/// Which jobs have rows.
///
/// A retried search's row is appended, and the one that it replaces goes only when the file is
/// sorted. So a limit or an error may be followed by another row of the same job, but no answer may.
pub(crate) struct SeenRows {
    seen: FixedBitSet,
    answered: FixedBitSet,
}

impl SeenRows {
    pub fn new(jobs: &Jobs) -> Self {
        let seen = FixedBitSet::with_capacity(jobs.len());
        Self { answered: seen.clone(), seen }
    }

    pub fn has(&self, number: usize) -> bool {
        self.seen.contains(number)
    }

    /// Notes a row, or says that it is doubled.
    pub fn enter(&mut self, number: usize, row: &Record, may_replace: bool) -> Result<(), String> {
        if self.answered.contains(number) || !may_replace && self.has(number) {
            return Err(format!("the row of {} is doubled", name_row(row)));
        }
        let status = row.measures.status;
        self.seen.insert(number);
        self.answered.set(number, !(status.is_limit() || status == Status::Error));
        Ok(())
    }
}
