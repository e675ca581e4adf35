//! The class as a whole: the spread of its marks, and its commonest faults.

use std::collections::BTreeMap;

use tilebench_report::{Cell, Column, Kind, Table};

use super::results::{ClassResults, Entry, Origin};
use crate::text::{capitalised, decimal};

/// The most steps in the spread, from no points to all.
const STEPS: usize = 10;
/// The longest bar.
const BAR: usize = 20;

fn table(title: &str, columns: &[(&str, Kind)]) -> Table {
    Table::new(columns.iter().map(|&(name, kind)| Column::new(name, name, kind))).titled(title)
}

impl ClassResults {
    pub(super) fn spread(&self) -> Table {
        let columns = [("Mark", Kind::Text), ("Students", Kind::Count), ("", Kind::Text)];
        let mut table = table("The spread of marks", &columns);
        let graded = self.entries.iter().filter(|entry| entry.status() == "graded");
        let mut scores: Vec<f64> = graded.map(|entry| entry.marks.score()).collect();
        scores.sort_by(f64::total_cmp);
        // Each score is counted at the nearest of some even steps.
        let marks = &self.entries[0].marks;
        let steps = marks.marks.len().min(STEPS);
        let step = marks.points() / steps as f64;
        let nearest = |score: f64| (score / step).round() as usize;
        let count = |at: usize| scores.iter().filter(|&&score| nearest(score) == at).count();
        let tallest = (0..=steps).map(count).max().unwrap_or(0).max(1);
        let is_exact = |&score: &f64| (nearest(score) as f64 * step - score).abs() < 1e-3;
        let about = if scores.iter().all(is_exact) { "" } else { "about " };
        for at in (0..=steps).rev() {
            let mark = format!("{about}{}", decimal(at as f64 * step));
            let bar = "█".repeat((count(at) * BAR).div_ceil(tallest));
            table.push([Cell::from(mark), count(at).into(), bar.into()]);
        }
        if !scores.is_empty() {
            let mean = decimal(scores.iter().sum::<f64>() / scores.len() as f64);
            let median = decimal((scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0);
            table.note(format!(
                "Among those graded, the mean is {mean} and the median {median}, out of {}, before any edits of yours.",
                marks.points()
            ));
        }
        table
    }

    pub(super) fn faults(&self) -> Option<Table> {
        let mut faults: BTreeMap<String, (Vec<&Entry>, usize)> = BTreeMap::new();
        for entry in self.entries.iter().filter(|entry| entry.origin != Origin::Gradebook) {
            for mark in entry.marks.marks.iter().filter(|mark| !mark.passed) {
                let fault = match &mark.cause {
                    Some(cause) => cause.clone(),
                    None => mark.verdict.code().replace('-', " "),
                };
                let (students, boards) = faults.entry(fault).or_default();
                if students.last().is_none_or(|last| last.student.name != entry.student.name) {
                    students.push(entry);
                }
                *boards += 1;
            }
        }
        let mut faults: Vec<_> = faults.into_iter().collect();
        faults.sort_by_key(|(_, (students, boards))| std::cmp::Reverse((students.len(), *boards)));
        let questions = capitalised(self.entries[0].marks.noun()) + "s";
        let columns = [
            ("Fault", Kind::Text),
            ("Students", Kind::Count),
            (&questions, Kind::Count),
            ("Who", Kind::Text),
        ];
        let mut table = table("The commonest faults", &columns);
        for (fault, (students, boards)) in &faults {
            let names: Vec<&str> =
                students.iter().map(|entry| entry.student.shown_name()).collect();
            let who = names.join("; ");
            table.push([
                Cell::from(fault.as_str()),
                students.len().into(),
                (*boards).into(),
                who.into(),
            ]);
        }
        (!faults.is_empty()).then_some(table)
    }
}
