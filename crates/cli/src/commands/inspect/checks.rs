//! What the checks of lengths and of costs share.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::failure::note;

/// Checking this many instances shows its progress, once it has taken this long.
const MANY: usize = 20;
const PATIENCE: Duration = Duration::from_millis(500);

/// A heading, and what stands beside it.
pub type Fact = (&'static str, String);

/// A function to call with how many of `count` are done. `what` is `lengths` or `costs`.
pub fn progress(what: &str, count: usize) -> impl FnMut(usize) {
    let started = Instant::now();
    let mut bar = None;
    move |done| {
        if bar.is_none() && count >= MANY && started.elapsed() > PATIENCE {
            note!("checking the {what} of {count} instances");
            bar = Some(ProgressBar::new(count as u64));
        }
        bar.iter().for_each(|bar| bar.set_position(done as u64));
    }
}

/// How `what` a file has `stated` held up.
pub fn tally(what: &str, stated: usize, checked: usize, wrong: usize) -> Fact {
    let rest = match stated - checked {
        0 => String::new(),
        rest => format!(", {rest} too hard to check here (`run` checks all)"),
    };
    ("stated", format!("{what} for {stated}: {} right, {wrong} wrong{rest}", checked - wrong))
}
