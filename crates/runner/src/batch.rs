//! Rows on their way from a worker to the file.

use std::ops::Range;

use crate::Measures;
use crate::plan::{Plan, ReusedRecord};
use crate::searcher::{Engine, TimedSearch};
use crate::stopwatch::Times;
use tilebench_results::Job;
use tilebench_results::RowWriter;

/// A plain row owns no memory, so none is freed across threads, which would make searches wait for
/// the allocator.
#[derive(Default)]
pub(crate) struct Batch {
    pub rows: Vec<Finished>,
    pub text: Vec<u8>,
    pub failures: Vec<String>,
    /// Each change of solver or engine.
    pub engines: Vec<(Job, Engine)>,
}

pub(crate) struct Finished {
    pub number: usize,
    /// Its line in the batch's text, and then its moves.
    text: Range<usize>,
    moves: usize,
    /// Without its moves.
    pub measures: Measures,
    pub times: Option<Times>,
}

impl Finished {
    /// Its line and its moves, from the text of its batch.
    pub fn split<'a>(&self, text: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        text[self.text.clone()].split_at(self.text.len() - self.moves)
    }
}

impl Batch {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Takes a row from the batch that has this `text`.
    pub fn push(&mut self, mut finished: Finished, text: &[u8]) {
        let start = self.text.len();
        self.text.extend_from_slice(&text[finished.text]);
        finished.text = start..self.text.len();
        self.rows.push(finished);
    }
}

/// One worker's means of making rows.
pub(crate) struct RowMaker<'a> {
    plan: &'a Plan<'a>,
    reused: ReusedRecord,
    lines: RowWriter,
    last: Option<(usize, usize, Engine)>,
}

impl<'a> RowMaker<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            reused: ReusedRecord::default(),
            lines: RowWriter::new(&plan.columns),
            last: None,
        }
    }

    pub fn add(&mut self, batch: &mut Batch, job: Job, result: Result<TimedSearch, String>) {
        let TimedSearch { measures, times, engine } = result.unwrap_or_else(|reason| {
            batch.failures.push(format!("{}: {reason}", self.plan.name(job)));
            TimedSearch { measures: Measures::default(), times: None, engine: None }
        });
        if let Some(engine) = engine
            && self.last.replace((job.dataset, job.solver, engine)) != self.last
        {
            batch.engines.push((job, engine));
        }
        let record = self.reused.identify(self.plan, job);
        let start = batch.text.len();
        record.measures = measures;
        self.lines.append(record, &mut batch.text);
        let mut measures = std::mem::take(&mut record.measures);
        let moves = std::mem::take(&mut measures.moves);
        batch.text.extend_from_slice(moves.as_bytes());
        let number = self.plan.jobs.number(job);
        let text = start..batch.text.len();
        batch.rows.push(Finished { number, text, moves: moves.len(), measures, times });
    }
}
