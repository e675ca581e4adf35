//! What `solve` says while an exact search runs long.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tilebench_core::Progress;
use tilebench_solvers::Case;

use super::answer::amount;
use crate::note;

/// A search that has run this long begins to show its bound, and shows it each time that it rises.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// After this long it says what would serve, and it never stays silent for longer.
const SILENCE: Duration = Duration::from_secs(5);

/// Shows the progress of one search on standard error.
pub struct Reporter<'a> {
    case: &'a Case,
    began: Instant,
    patience: Duration,
    advise: &'a (dyn Fn() + Sync),
    /// When the last line was shown, and its bound.
    last: Mutex<Option<(Duration, f64)>>,
}

impl<'a> Reporter<'a> {
    /// It says nothing until `patience` has passed, and calls `advise` once the search is long.
    pub fn new(case: &'a Case, patience: Duration, advise: &'a (dyn Fn() + Sync)) -> Self {
        Self { case, began: Instant::now(), patience, advise, last: Mutex::new(None) }
    }

    pub fn show(&self, Progress { bound, expanded, .. }: Progress) {
        let now = self.began.elapsed();
        let Ok(mut last) = self.last.lock() else { return };
        let is_due = match *last {
            None => now >= self.patience,
            // Fine costs can raise the bound thousands of times a second.
            Some((then, shown)) if bound > shown => {
                self.case.has_unit_costs() || now >= then + PATIENCE
            }
            Some((then, _)) => now >= then + SILENCE,
        };
        if !is_due {
            return;
        }
        *last = Some((now, bound));
        let seconds = now.as_secs_f64();
        let millions = expanded as f64 / 1e6;
        let mut line = format!("at least {}, after {seconds:.1} s", amount(bound, self.case));
        if millions >= 0.1 {
            let rate = millions / seconds;
            line += &format!(": {millions:.1} million nodes expanded, {rate:.2} million a second");
        }
        note!("{line}");
        if now >= SILENCE {
            (self.advise)();
        }
    }
}
