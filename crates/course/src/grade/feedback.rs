//! Marks as a student reads them.

use std::collections::HashMap;
use std::fmt;

use serde_json::json;
use tilebench_files::words::printable;
use tilebench_solvers::Item;

use super::{ONLY_VISIBLE, mark::Mark, marks::Marks, verdict::Verdict};
use crate::text::{capitalised, excerpt, paragraph, plural, thousands};

/// How many boards' answers are spelt out on a terminal.
const SHOWN: usize = 20;

/// The remarks on a mark, and the lines that were read.
fn grounds(mark: &Mark) -> String {
    let remarks = mark.remarks().into_iter().map(|remark| paragraph(&format!("  {remark}"), 4));
    remarks.chain(mark.read.iter().map(|line| format!("{line}\n"))).collect()
}

impl Marks<'_> {
    fn summary(&self) -> String {
        let (passed, boards) = (self.passed(), self.marks.len());
        let points = match self.points == boards as f64 {
            true => String::new(),
            false => format!(", {} of {} points", self.score(passed), self.points),
        };
        let open = match self.under_review() {
            0 => String::new(),
            count => format!(", and {} yet to be reviewed", plural(count as u64, self.noun())),
        };
        let passed = thousands(passed as u64);
        let boards = plural(boards as u64, self.noun());
        format!("{}: {passed} of {boards} passed{points}{open}", printable(&self.name))
    }

    /// The table, then the grounds of at most `most` marks, the faults first. Boards that have the
    /// same grounds share them, and a hidden board shows none that might give it away.
    pub(crate) fn feedback(&self, most: usize) -> String {
        let mut groups: Vec<(Vec<Item>, &Mark, String)> = Vec::new();
        let mut places = HashMap::new();
        for (instance, mark) in self.each().filter(|(instance, _)| !self.hides(instance)) {
            let grounds = grounds(mark);
            let place =
                *places.entry((mark.verdict.to_string(), grounds.clone())).or_insert(groups.len());
            match groups.get_mut(place) {
                Some((boards, ..)) => boards.push(instance),
                None => groups.push((vec![instance], mark, grounds)),
            }
        }
        groups.retain(|(.., grounds)| !grounds.is_empty());
        groups.sort_by_key(|(_, mark, _)| mark.passed);

        let noun = capitalised(self.noun());
        let mut text = format!("{}\n", self.table());
        for (boards, mark, grounds) in groups.iter().take(most) {
            let labels: Vec<&str> = boards.iter().map(|instance| instance.label.as_str()).collect();
            let boards = match &boards[..] {
                [only] => format!("{noun} {} ({})", only.label, only.case.shown()),
                _ => format!("{noun}s {}", excerpt(&labels.join(", "), 70)),
            };
            text += &format!("{boards}: {}\n{grounds}", mark.verdict);
        }
        if groups.len() > most {
            text += &format!("--format csv has the same for every {}.\n", self.noun());
        }
        let unchecked = |mark: &&Mark| mark.verdict == Verdict::Optimal && mark.moves.is_none();
        let lengths = match self.marks.iter().filter(unchecked).count() {
            0 => String::new(),
            count => format!(" ({count} by length alone, with no path to check)"),
        };
        format!("{text}{}{}{lengths}\n", if groups.is_empty() { "" } else { "\n" }, self.summary())
    }

    /// The `results.json` that a Gradescope autograder must write.
    pub fn gradescope(&self) -> String {
        self.gradescope_with("")
    }

    /// The same, with a `notice` above the tests.
    pub(crate) fn gradescope_with(&self, notice: &str) -> String {
        let test = |(instance, mark): (Item, &Mark)| {
            let mut test = json!({
                "name": format!("{} {}", capitalised(self.noun()), instance.label),
                "name_format": "text",
                "score": self.score(mark.passed.into()),
                "max_score": self.score(1),
                "output": format!("{}\n{}\n{}", instance.case.rows(&instance.case.start()).join("\n"), mark.verdict, grounds(mark)),
                "output_format": "text",
                "visibility": if self.hides(&instance) { "after_published" } else { "visible" },
            });
            if !mark.needs_review() {
                test["status"] = if mark.passed { "passed" } else { "failed" }.into();
            }
            test
        };
        // The total would tell how the hidden boards went.
        let summary = match self.each().filter(|(instance, _)| self.hides(instance)).count() {
            0 => self.summary(),
            hidden => format!(
                "Hidden until the grades are published: {}.",
                plural(hidden as u64, "board")
            ),
        };
        let wall: f64 =
            self.marks.iter().filter_map(|mark| mark.wall).map(|wall| wall.as_secs_f64()).sum();
        let mut tests: Vec<_> = self.each().map(test).collect();
        if self.passes_only_visible() {
            // Only the course's staff see a test of this visibility.
            let name = format!("This program {ONLY_VISIBLE}");
            tests.push(json!({ "name": name, "status": "failed", "visibility": "hidden" }));
        }
        let results = json!({
            "score": self.score(self.passed()),
            "execution_time": wall.ceil() as u64,
            "output": format!("{notice}{summary}"),
            "output_format": "text",
            "tests": tests,
        });
        format!("{results:#}\n")
    }
}

impl fmt::Display for Marks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.feedback(SHOWN))
    }
}
