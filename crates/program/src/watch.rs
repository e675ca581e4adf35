//! One run, from its start to the end of its last child.

use std::io;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Exit, Limits, Run, family::Family, pipes::Pipes};

const TICK: Duration = Duration::from_millis(2);
/// Memory is read ever less often, but at least this often.
const WEIGH_EVERY: Duration = Duration::from_millis(20);
/// How long the pipes may stay open after the program and its children are gone.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// `None` if it was cancelled.
pub fn run(
    mut command: Command,
    prepare: impl FnOnce(&mut Command),
    input: String,
    limits: Limits,
    cancel: &AtomicBool,
) -> io::Result<Option<Run>> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut family = Family::start(command, prepare)?;
    let started = Instant::now();
    let mut peak = family.memory();
    let mut pipes = Pipes::attach(family.child(), input)?;
    let flooded = |pipes: &Pipes| pipes.output_bytes() > limits.output;
    let broken_limit = |pipes: &Pipes, wall: Duration, peak: u64| {
        let timed_out = limits.time.is_some_and(|time| wall > time).then_some(Exit::TimedOut);
        let too_large = limits.memory.is_some_and(|most| peak > most).then_some(Exit::OutOfMemory);
        flooded(pipes).then_some(Exit::Flooded).or(too_large).or(timed_out)
    };

    let mut stopped = None;
    let mut next_weighing = Duration::ZERO;
    while stopped.is_none() && !family.has_ended()? {
        if cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let now = started.elapsed();
        if now >= next_weighing {
            peak = peak.max(family.memory());
            next_weighing = now + WEIGH_EVERY.min(now / 4);
        }
        stopped = broken_limit(&pipes, now, peak);
        pipes.collect(TICK);
    }
    let account = family.end()?;

    let gone = Instant::now();
    while pipes.open() && !flooded(&pipes) && gone.elapsed() < LAST_WORDS {
        pipes.collect(TICK);
    }
    // The account has the last word, since a limit can be passed between two looks.
    let peak = peak.max(account.peak_memory);
    let status = account.status;
    let ended = if status.success() { Exit::Success } else { Exit::Failed(status) };
    Ok(Some(Run {
        exit: broken_limit(&pipes, account.wall, peak)
            .or(stopped.filter(|_| !status.success()))
            .unwrap_or(ended),
        errors: pipes.errors(),
        output: pipes.output(),
        wall: account.wall,
        cpu: account.cpu,
        peak_memory: (peak > 0).then_some(peak),
        limits,
    }))
}
