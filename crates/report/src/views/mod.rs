//! The tables.

pub mod across;
pub mod baseline;
mod instance;
mod length;
pub mod moved;
mod published;
pub mod solver;

use std::collections::BTreeMap;

use crate::block::Block;
use crate::layers::NO_LENGTHS;
use crate::results::Baseline;
use crate::section::Section;
use crate::table::number::some_of;
use crate::{By, Error, Report, Table};
use baseline::Pair;

impl Report {
    /// Whether any solver's counts differ between files; `None` if none is in two files.
    pub fn counts_moved(&self) -> Option<bool> {
        let moved = self.sections.iter().filter_map(|s| moved::moved_counts(&self.results, s));
        moved.map(|sentences| !sentences.is_empty()).reduce(|one, other| one || other)
    }

    /// The table that the options ask for, once for each domain, cost model, size and goal unless
    /// it sets those side by side.
    pub fn tables(&self) -> Result<Vec<Table>, Error> {
        let by = self.options.by;
        let baseline = &self.results.baseline;
        let refuse = |reason: &str| Err(Error::Request(reason.into()));
        if by == By::Length && !self.sections.iter().any(|section| self.knows_lengths(section)) {
            return refuse(NO_LENGTHS);
        }
        if baseline.is_some()
            && (matches!(by, By::Instance | By::Domain | By::Published)
                || self.options.sweep.is_some())
        {
            return refuse("--baseline goes with --by solver, length or dataset");
        }
        if by == By::Published {
            return match self.published() {
                tables if tables.is_empty() => refuse(
                    "the results' metadata has no published figures for these solvers; a suite \
                     states them under [[published]]",
                ),
                tables => Ok(tables),
            };
        }
        if by == By::Domain && self.options.sweep.is_none() {
            let mut table = self.fitted(across::domain_table(self));
            table.title = self.options.title.clone().or(table.title);
            return Ok(vec![table]);
        }
        let mut tables = Vec::new();
        let mut left_out = Vec::new();
        for (position, section) in self.sections.iter().enumerate() {
            let table = match (&self.options.sweep, baseline) {
                (Some(option), _) => across::sweep_table(self, position, option).ok(),
                (None, Some(baseline)) => self.comparison(section, by, baseline),
                (None, None) => Some(self.table(section, by)),
            };
            match table {
                Some(mut table) => {
                    table.notes.extend(moved::moved_notes(&self.results, section));
                    table.title = match &self.options.title {
                        Some(title) if section.scope.one_of_many => {
                            Some(format!("{title}: {}", section.scope.description))
                        }
                        title => title.clone().or(table.title),
                    };
                    tables.push(self.fitted(table));
                }
                None => left_out.push(&section.scope.description),
            }
        }
        let Some(last) = tables.last_mut() else {
            return refuse(match baseline {
                Some(Baseline::File(_)) => {
                    "no other file has a search that the baseline file has: the solver, dataset, \
                     instance, board and goal must be the same"
                }
                _ => "no other solver searched any of the baseline's boards",
            });
        };
        if !left_out.is_empty() {
            last.note(format!("No table, having nothing to compare: {}.", some_of(&left_out)));
        }
        Ok(tables)
    }

    /// Gives a table the width and the paper that were asked for.
    pub(crate) fn fitted(&self, mut table: Table) -> Table {
        table.max_width = self.options.width;
        table.paper = Some(self.options.paper);
        table
    }

    pub(crate) fn table(&self, section: &Section, by: By) -> Table {
        match by {
            By::Length => length::length_table(self, section),
            By::Instance => instance::instance_table(self, section),
            _ => {
                let parts = self.parts(section, by);
                let results = &*self.results;
                let blocks = parts
                    .iter()
                    .map(|(name, boards)| Block { dataset: *name, ..Block::of(results, boards) });
                solver::solver_table(self, section, &blocks.collect::<Vec<_>>())
            }
        }
    }

    /// The ratios to a baseline, if the section has anything to compare with it.
    pub(crate) fn comparison(
        &self,
        section: &Section,
        by: By,
        baseline: &Baseline,
    ) -> Option<Table> {
        let pairs = Pair::all(&self.results, section, baseline);
        let first = pairs.first()?;
        let against = match baseline {
            Baseline::Series(_) => self.results.series[first.baseline].title(),
            Baseline::File(file) => format!("the same solver in {file}"),
        };
        Some(match by {
            By::Length => length::length_ratio_table(self, section, &pairs, &against),
            _ => {
                baseline::baseline_table(self, section, &self.parts(section, by), &pairs, &against)
            }
        })
    }

    /// The section's boards: by dataset if `by` says so, or else as one part.
    fn parts(&self, section: &Section, by: By) -> Vec<(Option<&str>, Vec<u32>)> {
        let boards = &self.results.boards;
        let mut parts: BTreeMap<Option<usize>, Vec<u32>> = BTreeMap::new();
        for &board in &section.boards {
            parts
                .entry((by == By::Dataset).then(|| boards.dataset(board)))
                .or_default()
                .push(board);
        }
        parts.into_iter().map(|(id, part)| (id.map(|id| &*boards.datasets[id]), part)).collect()
    }
}
