//! Gets finished rows onto the disk: in order if it can, and promptly in any case.

use std::time::{Duration, Instant};

use crate::audit::Audit;
use crate::batch::{Batch, Finished};
use crate::error::Faults;
use crate::event::Listener;
use crate::journal::Journal;
use crate::output::Output;
use crate::plan::{Plan, ReusedRecord};
use crate::resume::Survey;
use crate::todo::Todo;
use crate::{Error, Event, Measures, Record};
use tilebench_results::Job;

/// How long a row may wait for earlier ones, and how much text may wait.
const PATIENCE: Duration = Duration::from_millis(400);
const WAITING_BYTES: usize = 4 << 20;

/// Takes the rows of the finished file, in order, to the audit and the listener.
pub(crate) struct Feed<'a, 'b> {
    pub plan: &'a Plan<'a>,
    pub listener: &'a mut Listener<'b>,
    pub audit: Audit,
    pub count: usize,
}

impl<'a, 'b> Feed<'a, 'b> {
    pub fn new(plan: &'a Plan<'a>, listener: &'a mut Listener<'b>) -> Self {
        Self { plan, listener, audit: Audit::default(), count: 0 }
    }

    pub fn push(&mut self, job: Job, record: &Record) {
        let workload = self.plan.workload(job);
        self.audit.see(job, record, Some(workload));
        (self.listener)(Event::Record(record));
        self.count += 1;
    }
}

pub(crate) struct Collector<'a, 'b> {
    pub output: &'a mut Output,
    pub feed: Feed<'a, 'b>,
    pub journal: Journal,
    todo: &'a Todo<'a>,
    /// Rows that wait for an earlier one, with the least of their numbers and when the oldest ended.
    waiting: Batch,
    least: usize,
    since: Option<Instant>,
    /// The job whose row should come next.
    next: usize,
    /// Whether the file is still in order. Once it is not, it will be sorted, and no row waits.
    pub in_order: bool,
    /// Whether rows are fed as they are written. That needs all of them to be new and in order.
    live: bool,
    spare: Batch,
    lines: Vec<u8>,
    reused: ReusedRecord,
    pub done: u64,
    pub failures: Faults,
    /// Set by the first write that fails, after which there are no more.
    pub error: Option<Error>,
}

impl<'a, 'b> Collector<'a, 'b> {
    pub fn new(
        output: &'a mut Output,
        feed: Feed<'a, 'b>,
        journal: Journal,
        survey: &'a Survey,
    ) -> Self {
        let next = survey.todo.next_from(0);
        Self {
            output,
            feed,
            journal,
            todo: &survey.todo,
            waiting: Batch::default(),
            least: usize::MAX,
            since: None,
            next,
            in_order: survey.in_order && survey.last < Some(next),
            live: survey.last.is_none(),
            spare: Batch::default(),
            lines: Vec::new(),
            reused: ReusedRecord::default(),
            done: 0,
            failures: Faults::default(),
            error: None,
        }
    }

    /// Empties a worker's batch.
    pub fn take(&mut self, batch: &mut Batch) {
        self.done += batch.len() as u64;
        for finished in batch.rows.drain(..) {
            finished.times.inspect(|times| self.journal.add_times(times));
            self.wait(finished, &batch.text);
        }
        batch.text.clear();
        batch.failures.drain(..).for_each(|failure| self.failures.add(|| failure));
        for (job, engine) in batch.engines.drain(..) {
            let plan = self.feed.plan;
            self.journal.add_engine(&plan.workload(job).name, plan.entrant(job).name(), engine);
        }
    }

    /// Lets a run that is killed leave what it knew.
    pub fn keep_metadata_fresh(&mut self) {
        if self.error.is_none() && self.journal.is_stale() {
            self.error = self.journal.write(self.output.path()).err();
        }
    }

    fn wait(&mut self, finished: Finished, text: &[u8]) {
        let ended = finished.times.map_or_else(Instant::now, |times| times.ended);
        self.since = Some(self.since.map_or(ended, |since| since.min(ended)));
        self.least = self.least.min(finished.number);
        self.waiting.push(finished, text);
    }

    /// Writes the rows whose turn it is. If others have waited too long, or `everything` is asked
    /// for, it writes those too.
    pub fn write(&mut self, everything: bool) {
        if self.in_order && self.least == self.next {
            self.release();
        }
        let overdue = self.since.is_some_and(|since| everything || since.elapsed() > PATIENCE);
        if overdue || self.waiting.text.len() > WAITING_BYTES {
            self.in_order = false;
        }
        if !self.in_order {
            self.release();
        }
        if self.error.is_none() && !self.lines.is_empty() {
            self.error = self.output.append(&self.lines).err();
        }
        self.lines.clear();
    }

    /// Moves every row that need not wait into `lines`.
    fn release(&mut self) {
        let mut batch = std::mem::replace(&mut self.waiting, std::mem::take(&mut self.spare));
        self.least = usize::MAX;
        self.since = None;
        batch.rows.sort_by_key(|finished| finished.number);
        for finished in batch.rows.drain(..) {
            if self.in_order && finished.number != self.next {
                self.wait(finished, &batch.text);
                continue;
            }
            let (line, moves) = finished.split(&batch.text);
            self.lines.extend_from_slice(line);
            if self.in_order {
                self.next = self.todo.next_from(self.next + 1);
                if self.live {
                    self.feed_live(finished, moves);
                }
            }
        }
        batch.text.clear();
        self.spare = batch;
    }

    fn feed_live(&mut self, finished: Finished, moves: &[u8]) {
        let job = self.feed.plan.jobs.job(finished.number);
        let record = self.reused.identify(self.feed.plan, job);
        let mut spelled = std::mem::take(&mut record.measures.moves);
        str::from_utf8(moves).expect("the moves were text").clone_into(&mut spelled);
        record.measures = Measures { moves: spelled, ..finished.measures };
        self.feed.push(job, record);
    }
}
