//! A run from start to end.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use tilebench_core::Limits;

use crate::collector::{Collector, Feed};
use crate::event::Listener;
use crate::journal::{Journal, describe_run};
use crate::output::Output;
use crate::plan::{Entrant, Plan};
use crate::pool::{self, Workers};
use crate::resume::{Survey, survey};
use crate::shared::{self, Shared};
use crate::todo::Todo;
use crate::{Error, Event, Existing, Metadata};
use crate::{available_memory, machine, memory, sort};
use tilebench_files::units::format_bytes;
use tilebench_results::RowReader;

/// A cancelled run sorts a file up to this size. A larger one would delay the stop.
const QUICK_SORT_BYTES: u64 = 8 << 20;

pub(crate) fn run(
    mut plan: Plan,
    path: &Path,
    cancel: &AtomicBool,
    listener: &mut Listener,
) -> Result<Metadata, Error> {
    let experiment = plan.experiment;
    let began = Instant::now();
    let mut output = Output::claim(path, experiment.existing != Existing::Refuse)?;
    if matches!(experiment.existing, Existing::Resume | Existing::RetryLimits) {
        let mut columns = RowReader::open(path)?.columns;
        columns.widen(&plan.columns);
        plan.columns = columns;
    }
    let plan = &plan;
    let mut survey = survey(plan, path)?;
    let searches = survey.todo.len() as u64;
    let kept = survey.todo.kept() as u64;
    let threads = experiment.threads.min(searches as usize).max(1);
    check_programs(plan, &survey.todo)?;

    let mut record = describe_run(experiment, threads);
    record.tables = shared::tables(plan);
    record.rows = survey.todo.row_sets(plan);
    let pool = pool::start(experiment.threads)?;
    let preparing = Instant::now();
    let has_work = |dataset, solver| survey.todo.has_work(plan, dataset, solver);
    let shared = pool.install(|| Shared::prepare(plan, has_work))?;
    record.table_seconds = preparing.elapsed().as_secs_f64();
    let mut limits = experiment.limits_in_force();
    let table_bytes = record.tables.iter().map(|table| table.bytes).sum();
    limits.memory = limits.memory.or_else(|| memory::limit_beside_tables(threads, table_bytes));
    record.memory_limit_bytes = limits.memory;
    if kept > 0 && searches > 0 && survey.runs.last().is_some_and(|run| run.build != record.build) {
        let warning = "the rows that are kept come from another build, so times may not compare";
        survey.warnings.push(warning.to_owned());
    }

    // Nothing in the file has been touched up to here.
    let mut metadata = plan.metadata();
    metadata.runs.clone_from(&survey.runs);
    let mut journal = Journal::new(metadata, (searches > 0).then_some(record));
    open(plan, &mut output, &mut survey, &mut journal)?;
    let doubts = if searches > 0 { doubts(experiment.limits, threads) } else { Vec::new() };
    let warnings = survey.warnings.iter().cloned().chain(doubts);
    warn(listener, warnings.chain(journal.metadata.cpu_warning()));
    listener(Event::Started { searches, kept, threads, limits });

    let mut collector = Collector::new(&mut output, Feed::new(plan, listener), journal, &survey);
    if searches > 0 {
        collector =
            Workers::new(&survey.todo, collector, threads).run(&pool, &shared, limits, cancel)?;
    }
    let complete = collector.done == searches;
    settle(&mut collector, &survey, complete)?;
    let Collector { mut feed, mut journal, failures, done, .. } = collector;
    journal.end(complete, began.elapsed());
    journal.write(path)?;
    if !complete {
        return Err(Error::Interrupted { done: kept + done, total: kept + searches });
    }

    if (feed.count as u64) < kept + searches {
        feed_the_rest(&mut feed, path)?;
    }
    warn(feed.listener, feed.audit.warnings().into_iter().chain(journal.crowding()));
    feed.audit.verdict(&failures).map(|()| journal.metadata)
}

/// Refuses a program that has work, but may not or cannot run.
fn check_programs(plan: &Plan, todo: &Todo) -> Result<(), Error> {
    for (dataset, lineup) in plan.lineups.iter().enumerate() {
        for (solver, entrant) in lineup.iter().enumerate() {
            if let Entrant::Program(program) = entrant
                && todo.has_work(plan, dataset, solver)
            {
                program.check(plan.experiment.allow_programs)?;
            }
        }
    }
    Ok(())
}

/// Makes the file ready for more rows, with its metadata beside it.
fn open(
    plan: &Plan,
    output: &mut Output,
    survey: &mut Survey,
    journal: &mut Journal,
) -> Result<(), Error> {
    let (length, lacks_break) = if survey.last.is_some() { survey.intact } else { (0, false) };
    output.keep(length)?;
    journal.write(output.path())?;
    if length == 0 {
        output.append(plan.columns.header().as_bytes())
    } else if survey.columns != plan.columns {
        let draft = sort::sorted(&[output.path()], &plan.index(), &plan.columns, output.path())?;
        // It is in order now, but its last row is another.
        survey.in_order = false;
        output.replace(draft)
    } else if lacks_break {
        output.append(b"\n")
    } else {
        Ok(())
    }
}

fn warn(listener: &mut Listener, warnings: impl Iterator<Item = String>) {
    warnings.for_each(|warning| listener(Event::Warning(&warning)));
}

/// Leaves the file on the disk, and in order if it should be.
fn settle(collector: &mut Collector, survey: &Survey, complete: bool) -> Result<(), Error> {
    let output = &mut *collector.output;
    if collector.in_order || !(complete || survey.replaces || output.len() <= QUICK_SORT_BYTES) {
        return output.sync();
    }
    let plan = collector.feed.plan;
    let draft = sort::sorted(&[output.path()], &plan.index(), &plan.columns, output.path())?;
    output.replace(draft)
}

/// Reads back the rows that could not be fed as they were written.
fn feed_the_rest(feed: &mut Feed, path: &Path) -> Result<(), Error> {
    let index = feed.plan.index();
    let mut reader = RowReader::open(path)?;
    for _ in 0..feed.count {
        reader.next_row()?;
    }
    while let Some(row) = reader.next_row()? {
        feed.push(index.find(&row).map_err(|reason| reader.fault(reason))?, &row);
    }
    Ok(())
}

/// Reasons to distrust the run that show before it starts.
fn doubts(limits: Limits, threads: usize) -> Vec<String> {
    let mut doubts = Vec::new();
    if cfg!(debug_assertions) {
        doubts.push("this is a debug build, so its times mean little: use --release".to_owned());
    }
    let cores = machine::cores();
    if threads > cores {
        doubts.push(format!(
            "there are more threads ({threads}) than cores ({cores}), so wall times will be too \
             long: use --threads {cores}"
        ));
    }
    if let Some(each) = limits.memory
        && let Some(available) = available_memory()
        && each.saturating_mul(threads as u64) > available
    {
        let each = format_bytes(each);
        let available = format_bytes(available);
        doubts.push(format!(
            "{threads} × {each} is more than the {available} available, so the system may kill \
             the run: lower --memory-limit or --threads"
        ));
    }
    doubts
}
