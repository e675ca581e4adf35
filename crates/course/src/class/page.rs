//! The teacher's page: the spread of marks, the commonest faults, and what needs review.

use std::collections::BTreeMap;

use tilebench_report::{Cell, Column, Format, Kind, Table, write_tables};

use super::results::{ClassResults, Entry, Origin};
use crate::grade::{Mark, NO_COUNT, ONLY_VISIBLE};
use crate::text::{decimal, excerpt};

/// The most rows in the spread, and the longest bar.
const BANDS: usize = 11;
const BAR: usize = 30;

fn table(title: &str, columns: &[(&str, Kind)]) -> Table {
    Table::new(columns.iter().map(|&(name, kind)| Column::new(name, name, kind))).titled(title)
}

impl ClassResults<'_> {
    pub(super) fn page(&self) -> Vec<u8> {
        let tables = [
            Some(self.spread()),
            self.faults(),
            self.reviews(),
            self.flags(),
            self.unmatched(),
            self.grouped(),
        ];
        let (tables, mut page) = (tables.into_iter().flatten().collect::<Vec<_>>(), Vec::new());
        write_tables(&tables, Format::Html, &mut page).expect("writing to memory does not fail");
        page
    }

    fn spread(&self) -> Table {
        let columns = [("Mark", Kind::Text), ("Students", Kind::Count), ("", Kind::Text)];
        let mut table = table(&self.headline(), &columns);
        let graded = self.entries.iter().filter(|entry| entry.status() == "graded");
        let mut passed: Vec<usize> = graded.map(|entry| entry.marks.passed()).collect();
        passed.sort_unstable();
        let marks = &self.entries[0].marks;
        let possible: Vec<usize> = (0..=marks.marks.len()).collect();
        let bands = possible.rchunks(possible.len().div_ceil(BANDS));
        let count = |band: &[usize]| passed.iter().filter(|passed| band.contains(passed)).count();
        let tallest = bands.clone().map(count).max().unwrap_or(0).max(1);
        for band in bands {
            let [low, high] = [band[0], band[band.len() - 1]].map(|end| decimal(marks.score(end)));
            let mark = if low == high { low } else { format!("{low} to {high}") };
            let bar = "█".repeat((count(band) * BAR).div_ceil(tallest));
            table.push([Cell::from(mark), count(band).into(), bar.into()]);
        }
        if !passed.is_empty() {
            let mean = decimal(marks.score(passed.iter().sum()) / passed.len() as f64);
            let median = decimal(
                marks.score(passed[passed.len() / 2] + passed[(passed.len() - 1) / 2]) / 2.0,
            );
            table.note(format!(
                "Among those graded, the mean is {mean} and the median {median}, out of {}, before any edits of yours.",
                marks.points
            ));
        }
        table
    }

    fn faults(&self) -> Option<Table> {
        let mut faults: BTreeMap<String, (Vec<&Entry>, usize)> = BTreeMap::new();
        for entry in self.entries.iter().filter(|entry| entry.origin != Origin::Gradebook) {
            for mark in
                entry.marks.marks.iter().filter(|mark| !mark.passed || mark.detail == NO_COUNT)
            {
                let fault = match &mark.cause {
                    Some(cause) => cause.clone(),
                    None if mark.passed => NO_COUNT.to_owned(),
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
        let columns = [
            ("Fault", Kind::Text),
            ("Students", Kind::Count),
            ("Boards", Kind::Count),
            ("Who", Kind::Text),
        ];
        let mut table = table("The commonest faults", &columns);
        for (fault, (students, boards)) in &faults {
            let names: Vec<&str> =
                students.iter().map(|entry| entry.student.name.as_str()).collect();
            let who = excerpt(&names.join(", "), 40);
            table.push([
                Cell::from(fault.as_str()),
                students.len().into(),
                (*boards).into(),
                who.into(),
            ]);
        }
        (!faults.is_empty()).then_some(table)
    }

    fn reviews(&self) -> Option<Table> {
        let columns =
            ["Student", "Boards", "Why, on the first of them"].map(|name| (name, Kind::Text));
        let (mut table, mut any) = (table("To review", &columns), false);
        for entry in &self.entries {
            let (labels, marks): (Vec<String>, Vec<&Mark>) = entry
                .marks
                .each()
                .filter(|(_, mark)| mark.needs_review())
                .map(|(board, mark)| (board.label, mark))
                .unzip();
            let Some(first) = marks.first() else { continue };
            let cells = [
                entry.student.title(),
                excerpt(&labels.join(", "), 30),
                first.cause.clone().unwrap_or(first.detail.clone()),
            ];
            table.push(cells.map(Cell::from));
            any = true;
        }
        table.note("review.csv has the lines that were read. Write pass or fail there, and run grade-class again.");
        any.then_some(table)
    }

    fn flags(&self) -> Option<Table> {
        let names: Vec<String> = self.flagged().map(|student| student.title()).collect();
        list(&format!("Each of these {ONLY_VISIBLE}"), "Student", &names)
    }

    fn unmatched(&self) -> Option<Table> {
        list("Files that match nobody", "File", &self.strays)
    }

    fn grouped(&self) -> Option<Table> {
        list(
            "Files that may be a group's, and are marked for one member only",
            "File",
            &self.groups,
        )
    }
}

/// A table of one column, unless it would be empty.
fn list(title: &str, heading: &str, names: &[String]) -> Option<Table> {
    let mut table = table(title, &[(heading, Kind::Text)]);
    names.iter().for_each(|name| table.push([Cell::from(excerpt(name, 255))]));
    (!names.is_empty()).then_some(table)
}
