//! A set of boards, each with its label and its goal.

use std::{collections::HashSet, fmt, sync::Arc};

use compact_str::CompactString;
use tilebench_puzzle::{Board, Goal};

use tilebench_files::words::{counted, listed, printable};

/// Boards to solve. Sizes and goals may differ from one to the next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dataset {
    /// What results call it: a file's name without its extension, or a built-in name.
    pub name: String,
    /// The boards, in the file's order. There is at least one, and no two share a label.
    pub instances: Vec<Instance>,
    /// How the file was read, in words: `one board a line, a label before it`.
    pub layout: String,
    /// Whether the file or the reader's options named the goal. If not, it is `last` by default.
    pub goal_stated: bool,
    /// What the user should be told, each a whole message with its place.
    pub warnings: Vec<String>,
}

impl Dataset {
    /// Boards that come from no file.
    pub fn new(name: impl Into<String>, instances: Vec<Instance>) -> Self {
        let name = name.into();
        let layout = "generated".to_owned();
        Self { name, instances, layout, goal_stated: true, warnings: Vec::new() }
    }

    /// The distinct goals, and with them the sizes, in order of first use.
    pub fn goals(&self) -> Vec<&Board> {
        let mut seen = HashSet::new();
        let runs = self.instances.chunk_by(|a, b| Arc::ptr_eq(&a.goal, &b.goal));
        runs.map(|run| run[0].goal()).filter(|goal| seen.insert(*goal)).collect()
    }

    /// The count, size and goal in one line: `100 boards, 4x4, goal first (0 1 2 …)`.
    pub fn describe(&self) -> String {
        let count = counted(self.instances.len(), "board");
        let default = if self.goal_stated { "" } else { ", the default" };
        format!("{count}, {}, goal {}{default}", self.describe_sizes(), self.describe_goals())
    }

    /// The sizes in words: `3x3`, or `3x3 and 4x4`.
    pub fn describe_sizes(&self) -> String {
        let mut sizes: Vec<_> = self.goals().iter().map(|goal| goal.size()).collect();
        sizes.sort();
        sizes.dedup();
        listed(&sizes, "and")
    }

    /// The goal in words: `last (1 2 3 0)`, or `of each board's own`.
    pub fn describe_goals(&self) -> String {
        let goals = self.goals();
        let Some(&first) = goals.first() else { return "none".to_owned() };
        match Goal::recognise(first) {
            Goal::Board(_) if goals.len() == 1 => first.to_string(),
            named if goals.len() == 1 && first.size().cells() <= 25 => format!("{named} ({first})"),
            named if goals.iter().all(|goal| Goal::recognise(goal) == named) => named.to_string(),
            _ => format!("given with each board ({} different)", goals.len()),
        }
    }
}

/// One board to solve.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) label: CompactString,
    pub(crate) board: Board,
    pub(crate) goal: Arc<Board>,
    pub(crate) length: Option<u32>,
    pub(crate) place: Place,
}

impl Instance {
    /// A board that comes from no file.
    ///
    /// # Panics
    /// If the goal is of another size.
    pub fn new(label: &str, board: Board, goal: Arc<Board>, length: Option<u32>) -> Self {
        assert_eq!(board.size(), goal.size());
        Self { label: label.into(), board, goal, length, place: Place::default() }
    }

    /// The file's own label, else the position from 1. It holds no control characters.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The start.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal, which is of the board's size.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The optimal length that the file states. It is a claim, and may be wrong.
    pub fn stated_length(&self) -> Option<u32> {
        self.length
    }

    /// Where the board stands in its file.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The warning to give if the stated length is not `proven`, which is the optimal length, or
    /// `None` for a board that cannot reach its goal.
    pub fn length_mismatch(&self, proven: Option<u32>) -> Option<String> {
        let stated = self.length.filter(|&stated| Some(stated) != proven)?;
        let truth = match proven {
            Some(length) => format!("its shortest solution has {length} moves"),
            None => format!("it cannot reach the goal {}", Goal::recognise(&self.goal)),
        };
        Some(self.place.say(format!("states {stated} moves for board {}, but {truth}", self.label)))
    }
}

/// A file and a line of it. It prints as `boards.txt, line 7`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub(crate) source: Option<Arc<Source>>,
    /// From 1. The file as a whole is 0.
    pub(crate) line: u32,
}

/// A file's name, and its word for a line: `line` or `row`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    name: String,
    unit: &'static str,
}

impl Place {
    /// An empty name, as for a board on the command line, gives a place that prints as nothing.
    pub(crate) fn file(name: &str, unit: &'static str) -> Self {
        let source = Source { name: printable(name).into_owned(), unit };
        Self { source: (!name.is_empty()).then(|| source.into()), line: 0 }
    }

    pub(crate) fn at(&self, line: u32) -> Self {
        Self { source: self.source.clone(), line }
    }

    /// The line or the worksheet's row, from 1.
    pub fn line(&self) -> Option<u32> {
        (self.line > 0).then_some(self.line)
    }

    /// A message, with this place before it if there is one.
    pub(crate) fn say(&self, message: impl fmt::Display) -> String {
        if self.source.is_some() { format!("{self}: {message}") } else { message.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.source, self.line()) {
            (Some(source), Some(line)) => write!(f, "{}, {} {line}", source.name, source.unit),
            (Some(source), None) => f.write_str(&source.name),
            (None, _) => Ok(()),
        }
    }
}
