//! One student's marks, as figures and tables.

use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_runner::Record;
use tilebench_solvers::{Instances, Item};

use super::mark::Mark;
use crate::text::capitalised;

/// The remark on a program that may hold a table of its handout's answers.
pub const ONLY_VISIBLE: &str = "passes only the boards that it could see";

/// What `passed` of so many `boards` are worth, to four decimals.
pub fn share(points: f64, passed: f64, boards: f64) -> f64 {
    (points * passed / boards * 1e4).round() / 1e4
}

/// A verdict for each instance of a dataset. It prints as a table for people.
pub struct Marks<'a> {
    pub(crate) name: String,
    pub(crate) dataset: &'a dyn Instances,
    pub(crate) marks: Vec<Mark>,
    pub(crate) points: f64,
    /// The labels of the boards that the student is not to see.
    pub(crate) hidden: Vec<String>,
}

impl<'a> Marks<'a> {
    pub(crate) fn new(name: &str, dataset: &'a dyn Instances, marks: Vec<Mark>) -> Self {
        Self {
            name: name.to_owned(),
            dataset,
            points: marks.len() as f64,
            marks,
            hidden: Vec::new(),
        }
    }

    /// Shares this many points equally among the boards. By default each is worth one.
    #[must_use]
    pub fn out_of(self, points: f64) -> Self {
        Self { points, ..self }
    }

    /// Whether every board passed.
    pub fn all_passed(&self) -> bool {
        self.passed() == self.marks.len()
    }

    pub(crate) fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| mark.passed).count()
    }

    pub(crate) fn under_review(&self) -> usize {
        self.marks.iter().filter(|mark| mark.needs_review()).count()
    }

    pub(crate) fn hides(&self, instance: &Item) -> bool {
        self.hidden.contains(&instance.label)
    }

    /// Whether it passes every visible board and no hidden one. Unsolvable boards do not count,
    /// since a table can call every board that it lacks unsolvable.
    pub(crate) fn passes_only_visible(&self) -> bool {
        let results = |hidden: bool| {
            let solvable = self.each().filter(|(_, mark)| mark.shortest.is_some());
            let wanted = solvable.filter(|(instance, _)| self.hides(instance) == hidden);
            wanted.map(|(_, mark)| mark.passed).collect::<Vec<_>>()
        };
        let hidden = results(true);
        let visible = results(false);
        let passes_visible = visible.contains(&true) && !visible.contains(&false);
        passes_visible && hidden.contains(&false) && !hidden.contains(&true)
    }

    /// `2 illegal; 1 stops-short`
    pub(crate) fn faults(&self) -> String {
        let failed = self.marks.iter().filter(|mark| !mark.passed);
        let mut codes: Vec<&str> = failed.map(|mark| mark.verdict.code()).collect();
        codes.sort_unstable();
        let faults =
            codes.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
        faults.collect::<Vec<_>>().join("; ")
    }

    /// What this many passed boards are worth.
    pub(crate) fn score(&self, boards: usize) -> f64 {
        share(self.points, boards as f64, self.marks.len() as f64)
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = (Item, &Mark)> {
        self.dataset.items().zip(&self.marks)
    }

    /// `board` or `instance`
    pub(crate) fn noun(&self) -> &'static str {
        self.dataset.case(0).instance_noun()
    }

    /// One row for each instance. As CSV it has the student's name and the scores too.
    pub fn table(&self) -> Table {
        let any = |has: fn(&Mark) -> bool| self.marks.iter().any(has);
        let hidden = |key: &str, kind| Column::new(key, key, kind).shown(false);
        let has_costs = !self.dataset.case(0).has_unit_costs();
        let mut columns = vec![
            hidden("name", Kind::Text),
            Column::new("instance", capitalised(self.noun()), Kind::Text),
            hidden("board", Kind::Text),
            Column::new("result", "Result", Kind::Text),
            hidden("score", Kind::Ratio),
            hidden("max_score", Kind::Ratio),
            hidden("verdict", Kind::Text),
            Column::new("message", "Verdict", Kind::Text),
            Column::new("length", "Length", Kind::Count),
        ];
        if has_costs {
            columns.push(Column::new("cost", "Cost", Kind::Decimal(3)));
            columns.push(Column::new("least_cost", "Least cost", Kind::Decimal(3)));
        } else {
            columns.push(Column::new("shortest", "Shortest", Kind::Count));
        }
        columns.extend([
            Column::new("expanded", "Expanded", Kind::Count)
                .shown(any(|mark| mark.counts.expansions().is_some())),
            Column::new("generated", "Generated", Kind::Count)
                .shown(any(|mark| mark.counts.generated.is_some())),
            Column::new("wall_seconds", "Time", Kind::Seconds)
                .shown(any(|mark| mark.wall.is_some())),
            hidden("remarks", Kind::Text),
            hidden("read", Kind::Text),
        ]);
        let mut table = Table::new(columns);
        for (instance, mark) in self.each() {
            let Mark { verdict, length, counts, .. } = *mark;
            let is_hidden = self.hides(&instance);
            // A hidden board's figures would tell its length, or whatever the program put in them.
            let shown = |figure: Option<u64>| figure.filter(|_| !is_hidden);
            let message = match is_hidden {
                true => format!("{} (hidden)", verdict.code().replace('-', " ")),
                false => verdict.to_string(),
            };
            let failure = if mark.needs_review() { "review" } else { "FAIL" };
            let mut cells: Vec<Cell> = vec![
                self.name.as_str().into(),
                instance.label.into(),
                instance.case.start().into(),
                if mark.passed { "pass" } else { failure }.into(),
                self.score(mark.passed.into()).into(),
                self.score(1).into(),
                verdict.code().into(),
                message.into(),
                shown(length).into(),
            ];
            if has_costs {
                cells.push(mark.cost.into());
                cells.push(mark.shortest.into());
            } else {
                cells.push(shown(mark.shortest.map(|length| length as u64)).into());
            }
            cells.extend([
                shown(counts.expansions()).into(),
                shown(counts.generated).into(),
                mark.wall.map(|wall| wall.as_secs_f64()).into(),
                mark.remarks().join("; ").into(),
                mark.read.join("\n").into(),
            ]);
            table.push(cells);
        }
        table
    }

    /// Ordinary result rows, with the student's name as the solver. A wrong answer is an `error`.
    pub fn records(&self) -> Vec<Record> {
        let record = |(at, mark): (usize, &Mark)| {
            let mut record = Record::default();
            record.identify(self.dataset, at);
            record.repeat = 1;
            record.solver.clone_from(&self.name);
            record.measures = mark.measures(self.dataset.case(at).has_unit_costs());
            record
        };
        self.marks.iter().enumerate().map(record).collect()
    }
}
