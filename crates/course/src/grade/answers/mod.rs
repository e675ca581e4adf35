//! Splits a file of answers into the text for each board.

mod plain;
mod structured;

use std::{collections::HashMap, path::Path};

use tilebench_puzzle::Board;
use tilebench_solvers::Instances;

use super::judge::free_text;
use crate::Error;
use crate::sheet::Sheet;
use crate::text::{excerpt, plural};

const PATHS: [&str; 7] =
    ["moves", "path", "solution", "answer", "actions", "output", "path to goal"];
const LENGTHS: [&str; 3] = ["length", "cost", "cost of path"];

/// What a student handed in for each board of a dataset.
pub struct Answers {
    /// Each board's text, with the line on which it begins.
    texts: Vec<Option<(usize, String)>>,
    warning: Option<String>,
}

struct Splitter<'a> {
    sheet: &'a Sheet,
    dataset: &'a dyn Instances,
    /// The indices at which each board stands.
    by_board: HashMap<Board, Vec<usize>>,
    by_label: HashMap<&'a str, usize>,
    answers: Answers,
}

impl Answers {
    /// Reads a table with a header, JSON, answers under their boards' labels, or else one line or
    /// one paragraph for each board, in order. Where answers are not free text, each is one line.
    pub fn read(path: &Path, dataset: &dyn Instances) -> Result<Self, Error> {
        Self::split(&Sheet::read(path)?, dataset)
    }

    pub(super) fn split(sheet: &Sheet, dataset: &dyn Instances) -> Result<Self, Error> {
        let by_label = (0..dataset.len()).map(|at| (dataset.label(at), at)).collect();
        let answers = Self { texts: vec![None; dataset.len()], warning: None };
        let mut by_board: HashMap<Board, Vec<usize>> = HashMap::new();
        for (index, item) in dataset.items().enumerate() {
            if let Some(puzzle) = free_text(&item.case) {
                by_board.entry(puzzle.board.clone()).or_default().push(index);
            }
        }
        let mut splitter = Splitter { sheet, dataset, by_board, by_label, answers };
        if splitter.by_board.is_empty() {
            return splitter.one_a_line();
        }
        let records = sheet.records(&[&PATHS[..], &LENGTHS].concat());
        let values = splitter.json_values()?;
        if splitter.json_records(&values)? {
            return Ok(splitter.answers);
        } else if let Some(records) = records.filter(|records| records.width() > 1) {
            splitter.table(&records)?;
        } else if !splitter.json(&values)? && !splitter.labelled()? {
            splitter.in_order()?;
        }
        Ok(splitter.answers)
    }

    /// What the user should know about how the file was read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub(super) fn get(&self, index: usize) -> Option<&str> {
        self.texts.get(index)?.as_ref().map(|(_, text)| text.as_str())
    }
}

impl Splitter<'_> {
    fn boards(&self) -> usize {
        self.answers.texts.len()
    }

    /// The strict form. An empty line is the answer for a start that is a goal.
    fn one_a_line(mut self) -> Result<Answers, Error> {
        let mut lines: Vec<_> = self.sheet.lines().collect();
        while lines.len() > self.boards() && lines.last().is_some_and(|(_, line)| line.is_empty()) {
            lines.pop();
        }
        if lines.len() != self.boards() {
            let found = plural(lines.len() as u64, "line");
            let instances = plural(self.boards() as u64, "instance");
            let why = format!("found {found} for {instances}: give each one line, in order");
            return Err(self.sheet.error(None, why));
        }
        self.fill(lines.into_iter().map(|(number, line)| (number, line.to_owned())).collect())?;
        Ok(self.answers)
    }

    fn index_of(&self, label: &str, line: usize) -> Result<usize, Error> {
        let unknown = || format!("the dataset has no board `{}`", excerpt(label, 40));
        self.by_label.get(label).copied().ok_or_else(|| self.sheet.error(Some(line), unknown()))
    }

    fn set(&mut self, index: usize, line: usize, text: String) -> Result<(), Error> {
        match &self.answers.texts[index] {
            Some((first, old)) if *old != text => {
                let label = self.dataset.label(index);
                let twice = format!("board {label} has an answer on line {first} too: keep one");
                return Err(self.sheet.error(Some(line), twice));
            }
            _ => self.answers.texts[index] = Some((line, text)),
        }
        Ok(())
    }

    /// Gives each text to the board with its label. Each comes with its line.
    fn by_labels(&mut self, sections: Vec<(usize, String, String)>) -> Result<(), Error> {
        // Programs number their cases from 1, whatever the dataset calls them, or now and then from 0.
        let counted =
            |from: usize| (from..).zip(&sections).all(|(n, (_, label, _))| n.to_string() == *label);
        let known = sections.iter().all(|(_, label, _)| self.by_label.contains_key(&**label));
        if !known && (counted(0) || counted(1)) {
            self.fill(sections.into_iter().map(|(line, _, text)| (line, text)).collect())?;
        } else {
            for (line, label, text) in sections {
                self.set(self.index_of(&label, line)?, line, text)?;
            }
        }
        Ok(())
    }

    /// Gives `texts` to the boards in order.
    fn fill(&mut self, texts: Vec<(usize, String)>) -> Result<(), Error> {
        let answers = plural(texts.len() as u64, "answer");
        let counts = format!("{answers} for {}", plural(self.boards() as u64, "board"));
        if texts.len() > self.boards() {
            let advice = "give each one line or one paragraph, or begin each with its board's \
                label, as in `Board 3:`";
            return Err(self.sheet.error(None, format!("found {counts}: {advice}")));
        } else if texts.len() < self.boards() {
            let short = format!("found {counts}, and took them to be for the first ones");
            self.answers.warning = Some(self.sheet.say(None, short));
        }
        self.answers.texts.iter_mut().zip(texts).for_each(|(slot, text)| *slot = Some(text));
        Ok(())
    }
}
