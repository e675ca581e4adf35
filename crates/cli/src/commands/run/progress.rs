//! What `run` shows while it searches.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use tilebench_files::words::format_cost;
use tilebench_runner::Event;

use super::briefing::describe_limits;
use super::destination::Destination;
use crate::failure::note;

/// A solver that panics on one board often does on thousands.
const PANICS_SHOWN: u32 = 3;

pub struct Progress<'a> {
    destination: &'a Destination,
    bar: ProgressBar,
}

impl<'a> Progress<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        if !crate::hosting::is_present() {
            let usual = std::panic::take_hook();
            let panics = AtomicU32::new(0);
            std::panic::set_hook(Box::new(move |panic| {
                if panics.fetch_add(1, Relaxed) < PANICS_SHOWN {
                    usual(panic);
                }
            }));
        }
        Self { destination, bar: ProgressBar::hidden() }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Started { searches, kept, threads, limits, .. } => {
                self.destination.announce();
                let kept =
                    if kept > 0 { format!(" more, {kept} done before") } else { String::new() };
                if searches == 0 {
                    note!("Searches: 0{kept}");
                    return;
                }
                let limits = describe_limits(limits);
                note!("Searches: {searches}{kept}; {threads} at a time; limits for each: {limits}");
                let template = "{bar:24} {human_pos}/{human_len}  {elapsed}, ETA {eta}  {wide_msg}";
                let style = ProgressStyle::with_template(template).expect("the template is valid");
                self.bar = ProgressBar::new(searches).with_style(style);
            }
            Event::Progress { done, slowest, .. } => {
                self.bar.set_position(done);
                self.bar.set_message(match slowest {
                    Some((search, 0.0)) => search.to_owned(),
                    Some((search, bound)) => format!("at least {}: {search}", format_cost(bound)),
                    None => String::new(),
                });
            }
            Event::Warning(warning) => self.bar.suspend(|| note!("warning: {warning}")),
            _ => {}
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
