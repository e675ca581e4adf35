//! The threads of a run.
//!
//! Each worker takes one job at a time, so a long search keeps no other job waiting, and leaves its
//! rows in an outbox that any thread can empty. While searches are quick the workers take turns at
//! collecting, between searches: a thread of its own for that would interrupt timed work whenever
//! all cores are in use. The calling thread steps in only when nobody has collected for a while.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tilebench_core::{Control, Limits, Progress};

use crate::batch::{Batch, RowMaker};
use crate::collector::Collector;
use crate::plan::Plan;
use crate::searcher::Searcher;
use crate::shared::Shared;
use crate::todo::Todo;
use crate::{Error, Event};

/// How often the calling thread looks in, and how often the file is forced onto the disk.
const TICK: Duration = Duration::from_millis(40);
const SYNC: Duration = Duration::from_millis(400);
/// With this many rows a worker collects, unless another is at it.
const BATCH_ROWS: usize = 256;
/// With this many it waits to collect, so that a slow disk cannot fill the memory.
const OUTBOX_ROWS: usize = 4096;
/// A search that has run this long is named in the progress.
const SLOW: Duration = Duration::from_secs(1);
const IDLE: usize = usize::MAX;

pub(crate) fn start(threads: usize) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
    pool.map_err(|cause| Error::Threads { threads, cause: cause.to_string() })
}

/// Keeps what one thread writes often off the cache lines that others read.
#[derive(Default)]
#[repr(align(128))]
struct CacheAligned<T>(T);

/// What others can see of a worker.
#[derive(Default)]
struct WorkerState {
    outbox: Mutex<Batch>,
    turn: AtomicUsize,
    /// The bits of the cost that its search has proved.
    bound: AtomicU64,
}

pub(crate) struct Workers<'a, 'b> {
    plan: &'a Plan<'a>,
    todo: &'a Todo<'a>,
    states: Vec<CacheAligned<WorkerState>>,
    next_turn: CacheAligned<AtomicUsize>,
    stop: CacheAligned<AtomicBool>,
    collector: CacheAligned<Mutex<Collector<'a, 'b>>>,
}

impl<'a, 'b> Workers<'a, 'b> {
    pub fn new(todo: &'a Todo<'a>, collector: Collector<'a, 'b>, workers: usize) -> Self {
        Self {
            plan: collector.feed.plan,
            todo,
            states: (0..workers).map(|_| CacheAligned::default()).collect(),
            next_turn: CacheAligned::default(),
            stop: CacheAligned::default(),
            collector: CacheAligned(Mutex::new(collector)),
        }
    }

    /// Searches until all is done, `cancel` is set or writing fails, and writes every row made.
    pub fn run(
        self,
        pool: &ThreadPool,
        shared: &Shared,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Result<Collector<'a, 'b>, Error> {
        let file = lock(&self.collector.0).output.handle()?;
        let workers = &self;
        let synced = std::thread::scope(|threads| {
            // Nothing is sent: a receiver learns that the work is over when its senders are gone.
            let (syncing, searches_over) = channel();
            let syncer = threads.spawn(move || workers.keep_synced(&file, &searches_over));
            pool.in_place_scope(|scope| {
                let _stop = StopOnDrop(&workers.stop.0);
                let (working, workers_gone) = channel();
                let senders: Vec<_> =
                    workers.states.iter().map(|_| Mutex::new(Some(working.clone()))).collect();
                drop(working);
                scope.spawn_broadcast(move |_, thread| {
                    if let Some(sender) = senders.get(thread.index()) {
                        let _working = lock(sender).take();
                        workers.work(&workers.states[thread.index()].0, shared, limits);
                    }
                });
                workers.watch(&workers_gone, cancel);
            });
            drop(syncing);
            syncer.join().expect("syncing does not panic")
        });
        self.collect(&mut lock(&self.collector.0), true);
        let mut collector = self.collector.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        collector.error.take().map_or(Ok(()), Err)?;
        synced.map_err(|cause| collector.output.failure(cause))?;
        Ok(collector)
    }

    fn work(&self, state: &WorkerState, shared: &Shared, limits: Limits) {
        let stop = &self.stop.0;
        let jobs = &self.plan.jobs;
        let on_progress = |progress: Progress| state.bound.store(progress.bound.to_bits(), Relaxed);
        let mut control = Control::from(limits);
        control.cancel = Some(stop);
        control.on_progress = Some(&on_progress);
        let mut searcher = Searcher::new(self.plan, shared, control);
        let mut row_maker = RowMaker::new(self.plan);
        while !stop.load(Relaxed) {
            let turn = self.next_turn.0.fetch_add(1, Relaxed);
            if turn >= jobs.len() {
                break;
            }
            let job = jobs.job_in_turn(turn);
            if !self.todo.contains(job) {
                continue;
            }
            state.turn.store(turn, Relaxed);
            state.bound.store(0, Relaxed);
            let Some(result) = searcher.search(job).transpose() else { break };
            let mut outbox = lock(&state.outbox);
            row_maker.add(&mut outbox, job, result);
            let rows = outbox.len();
            drop(outbox);
            if rows >= OUTBOX_ROWS {
                self.collect(&mut lock(&self.collector.0), false);
            } else if rows >= BATCH_ROWS
                && let Ok(mut collector) = self.collector.0.try_lock()
            {
                self.collect(&mut collector, false);
            }
        }
        state.turn.store(IDLE, Relaxed);
    }

    fn collect(&self, collector: &mut Collector, everything: bool) {
        for state in &self.states {
            collector.take(&mut lock(&state.0.outbox));
        }
        collector.write(everything);
        if collector.error.is_some() {
            self.stop.0.store(true, Relaxed);
        }
    }

    /// Passes on a cancellation, collects if no worker does, and reports progress.
    fn watch(&self, workers_gone: &Receiver<()>, cancel: &AtomicBool) {
        let mut done = 0;
        let mut oldest = (IDLE, Instant::now());
        while workers_gone.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if cancel.load(Relaxed) {
                self.stop.0.store(true, Relaxed);
            }
            let mut collector = lock(&self.collector.0);
            if collector.done == done {
                self.collect(&mut collector, false);
            }
            done = collector.done;
            collector.keep_metadata_fresh();
            let at_work = |state: &CacheAligned<WorkerState>| {
                (state.0.turn.load(Relaxed), state.0.bound.load(Relaxed))
            };
            let (turn, bound) = self.states.iter().map(at_work).min().unwrap_or((IDLE, 0));
            if turn != oldest.0 {
                oldest = (turn, Instant::now());
            }
            let slow = turn != IDLE && oldest.1.elapsed() > SLOW;
            let name = slow.then(|| self.plan.name(self.plan.jobs.job_in_turn(turn)));
            let slowest = name.as_deref().map(|name| (name, f64::from_bits(bound)));
            (collector.feed.listener)(Event::Progress { done, slowest });
        }
    }

    /// Waiting for the disk can take long, so it has a thread to itself.
    fn keep_synced(&self, file: &File, searches_over: &Receiver<()>) -> io::Result<()> {
        let _stop = StopOnDrop(&self.stop.0);
        let mut synced = 0;
        while searches_over.recv_timeout(SYNC) == Err(RecvTimeoutError::Timeout) {
            let length = file.metadata()?.len();
            if std::mem::replace(&mut synced, length) != length {
                tilebench_files::sync(file)?;
            }
        }
        Ok(())
    }
}

/// Ends the searches when a thread that they rely on leaves, by an error or a listener's panic.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches hold no lock, so only a panic that is ending the whole run can poison one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("another thread of the run panicked")
}
