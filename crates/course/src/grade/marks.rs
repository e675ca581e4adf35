//! One student's marks, as figures and tables.

use tilebench_dataset::{Dataset, Instance};
use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_runner::{Row, Status};

use super::{mark::Mark, verdict::Verdict};

/// The remark on a program that may hold a table of its handout's answers.
pub const ONLY_VISIBLE: &str = "passes only the boards that it could see";

/// What `passed` of so many `boards` are worth, to four decimals.
pub fn share(points: f64, passed: f64, boards: f64) -> f64 {
    (points * passed / boards * 1e4).round() / 1e4
}

/// A verdict for each board of a dataset. It prints as a table for people.
pub struct Marks<'a> {
    pub(crate) name: String,
    pub(crate) dataset: &'a Dataset,
    pub(crate) marks: Vec<Mark>,
    pub(crate) points: f64,
    /// The labels of the boards that the student is not to see.
    pub(crate) hidden: Vec<String>,
}

impl<'a> Marks<'a> {
    pub(crate) fn new(name: &str, dataset: &'a Dataset, marks: Vec<Mark>) -> Self {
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

    pub(crate) fn hides(&self, instance: &Instance) -> bool {
        self.hidden.iter().any(|label| label == instance.label())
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

    pub(crate) fn each(&self) -> impl Iterator<Item = (&Instance, &Mark)> {
        self.dataset.instances.iter().zip(&self.marks)
    }

    /// One row for each board. As CSV it has the student's name and the scores too.
    pub fn table(&self) -> Table {
        let any = |has: fn(&Mark) -> bool| self.marks.iter().any(has);
        let hidden = |key: &str, kind| Column::new(key, key, kind).shown(false);
        let mut table = Table::new([
            hidden("name", Kind::Text),
            Column::new("instance", "Board", Kind::Text),
            hidden("board", Kind::Text),
            Column::new("result", "Result", Kind::Text),
            hidden("score", Kind::Ratio),
            hidden("max_score", Kind::Ratio),
            hidden("verdict", Kind::Text),
            Column::new("message", "Verdict", Kind::Text),
            Column::new("length", "Length", Kind::Count),
            Column::new("shortest", "Shortest", Kind::Count),
            Column::new("expanded", "Expanded", Kind::Count)
                .shown(any(|mark| mark.counts.expansions().is_some())),
            Column::new("generated", "Generated", Kind::Count)
                .shown(any(|mark| mark.counts.generated.is_some())),
            Column::new("wall_seconds", "Time", Kind::Seconds)
                .shown(any(|mark| mark.wall.is_some())),
            hidden("remarks", Kind::Text),
            hidden("read", Kind::Text),
        ]);
        for (instance, mark) in self.each() {
            let Mark { verdict, length, counts, .. } = *mark;
            // A hidden board's figures would tell its length, or whatever the program put in them.
            let shown = |figure: Option<u64>| figure.filter(|_| !self.hides(instance));
            let message = match self.hides(instance) {
                true => format!("{} (hidden)", verdict.code().replace('-', " ")),
                false => verdict.to_string(),
            };
            let failure = if mark.needs_review() { "review" } else { "FAIL" };
            let cells: [Cell; 15] = [
                self.name.as_str().into(),
                instance.label().into(),
                instance.board().to_string().into(),
                if mark.passed { "pass" } else { failure }.into(),
                self.score(mark.passed.into()).into(),
                self.score(1).into(),
                verdict.code().into(),
                message.into(),
                shown(length).into(),
                shown(mark.shortest.map(u64::from)).into(),
                shown(counts.expansions()).into(),
                shown(counts.generated).into(),
                mark.wall.map(|wall| wall.as_secs_f64()).into(),
                mark.remarks().join("; ").into(),
                mark.read.join("\n").into(),
            ];
            table.push(cells);
        }
        table
    }

    /// Ordinary result rows, with the student's name as the solver. A wrong answer is an `error`.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.each().map(|(instance, mark)| {
            let Mark { verdict, length, moves, counts, .. } = mark;
            let (board, goal) = (instance.board(), instance.goal());
            let mut row = Row::new(&self.dataset.name, instance.label(), board, goal, &self.name);
            row.status = match verdict {
                _ if verdict.reaches_goal() => Status::Solved,
                Verdict::Unsolvable => Status::Unsolvable,
                Verdict::TimedOut => Status::TimeLimit,
                Verdict::OutOfMemory => Status::MemoryLimit,
                _ => Status::Error,
            };
            if row.status == Status::Solved {
                row.length = length.and_then(|length| length.try_into().ok());
                row.lower_bound = mark.shortest.min(row.length);
                row.moves = moves.clone().unwrap_or_default();
            }
            (row.expanded, row.generated) = (counts.expansions(), counts.generated);
            row.wall_seconds = mark.wall.map(|wall| wall.as_secs_f64());
            row
        })
    }
}
