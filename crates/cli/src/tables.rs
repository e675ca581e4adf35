//! The table cache, with its progress and warnings shown on standard error.

use std::sync::{Mutex, OnceLock, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use tilebench_files::units::format_bytes;
use tilebench_runner::available_memory;
use tilebench_solvers::{Notice, TableStore};

use crate::note;

const STEPS: u64 = 1000;

/// The one store of this process.
pub fn store() -> TableStore {
    static STORE: OnceLock<TableStore> = OnceLock::new();
    let new = || {
        let bar = Mutex::new(ProgressBar::hidden());
        let show = move |notice: Notice<'_>| {
            show(notice, &mut bar.lock().unwrap_or_else(PoisonError::into_inner))
        };
        TableStore::from_env()
            .with_memory(available_memory().unwrap_or(u64::MAX))
            .with_listener(show)
    };
    STORE.get_or_init(new).clone()
}

fn show(notice: Notice<'_>, bar: &mut ProgressBar) {
    match notice {
        Notice::Building(table) => {
            note!("building table {} ({}), once", table.name, format_bytes(table.bytes));
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}");
            *bar = ProgressBar::new(STEPS)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        }
        Notice::Progress(done) => bar.set_position((done * STEPS as f64) as u64),
        Notice::Built => bar.finish_and_clear(),
        Notice::Waiting(table) => {
            note!("waiting for another process to build table {}", table.name)
        }
        Notice::Warning(message) => note!("warning: {message}"),
        _ => {}
    }
}
