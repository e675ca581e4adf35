//! The boards that rows are about, and how rows from different files are matched to them.

use std::collections::HashMap;

use indexmap::IndexSet;
use tilebench_results::Ends;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::line::{IDENTITY, RowInstance};
use crate::puzzles::{Puzzle, Puzzles, Rules};

/// Every board, in order of first appearance, in about 40 bytes each.
#[derive(Default)]
pub struct Boards {
    entries: Vec<Entry>,
    /// Each board's label and then, if it is kept, its start.
    text: Vec<u8>,
    pub datasets: IndexSet<String>,
    pub puzzles: Puzzles,
}

struct Entry {
    text_start: usize,
    label_length: u32,
    dataset: u32,
    puzzle: u32,
    /// The least length or cost that a search cut short by a limit left open, or else NaN.
    open_from: f32,
    /// The least length or cost, or else NaN.
    optimal: f64,
}

impl Boards {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    fn label_and_start(&self, board: u32) -> (&[u8], &[u8]) {
        let entry = &self.entries[board as usize];
        let end = self.entries.get(board as usize + 1).map_or(self.text.len(), |e| e.text_start);
        self.text[entry.text_start..end].split_at(entry.label_length as usize)
    }

    pub fn label(&self, board: u32) -> String {
        String::from_utf8_lossy(self.label_and_start(board).0).into_owned()
    }

    /// The start, or nothing if it was not given or not kept.
    pub fn start(&self, board: u32) -> String {
        String::from_utf8_lossy(self.label_and_start(board).1).into_owned()
    }

    pub fn dataset(&self, board: u32) -> usize {
        self.entries[board as usize].dataset as usize
    }

    pub fn puzzle(&self, board: u32) -> usize {
        self.entries[board as usize].puzzle as usize
    }

    /// The least cost, which is the least length where every move costs 1.
    pub fn optimal(&self, board: u32) -> Option<f64> {
        Some(self.entries[board as usize].optimal).filter(|cost| !cost.is_nan())
    }

    /// Notes a cost that is proven or stated to be optimal. If two disagree, the least stands.
    pub fn prove(&mut self, board: u32, cost: f64) {
        let optimal = &mut self.entries[board as usize].optimal;
        *optimal = cost.min(*optimal);
    }

    /// Notes that a search met a limit, having proved `bound`, which may be NaN.
    pub fn met_limit(&mut self, board: u32, bound: f64) {
        let open_from = &mut self.entries[board as usize].open_from;
        *open_from = open_from.max(bound as f32).max(0.0);
    }

    /// The least that its cost can be, if that is unknown and a search of it met a limit.
    pub fn lost_from(&self, board: u32) -> Option<f64> {
        let entry = &self.entries[board as usize];
        (entry.optimal.is_nan() && !entry.open_from.is_nan()).then_some(entry.open_from.into())
    }
}

/// Finds each row's board by the identity columns that all the files have.
#[derive(Default)]
pub struct Matcher {
    pub boards: Boards,
    shared: [bool; IDENTITY.len()],
    keeps_starts: bool,
    /// Keyed by a 96-bit hash, to spare holding every board's text.
    ids: HashMap<[u32; 3], u32>,
    /// A hash of each board's start, or 0 where no row gave it.
    fingerprints: Vec<u32>,
    /// The map or graph that each key was first seen with.
    worlds: HashMap<[u32; 3], String>,
    /// The first dataset in which one instance was seen on two maps or graphs.
    pub changed_dataset: Option<String>,
    last_puzzle: Option<(Rules, String, String, u32)>,
    key: Vec<u8>,
}

impl Matcher {
    pub fn new(shared: [bool; IDENTITY.len()], keeps_starts: bool) -> Self {
        Self { shared, keeps_starts, ..Self::default() }
    }

    /// The board that `instance` names. Fails if the shared columns cannot tell two boards apart.
    pub fn find(&mut self, instance: &RowInstance) -> Result<u32, String> {
        let start = instance.ends.start.as_bytes();
        let key = self.key_in_world(instance);
        let fingerprint = if start.is_empty() { 0 } else { xxh3_64(start) as u32 | 1 };
        let puzzle = self.puzzle_of(instance);
        let boards = &mut self.boards;
        let dataset = boards.datasets.insert_full(instance.dataset.clone()).0 as u32;
        let id = *self.ids.entry(key).or_insert(boards.entries.len() as u32);
        let Some(entry) = boards.entries.get_mut(id as usize) else {
            let label = if instance.label.is_empty() { start } else { instance.label.as_bytes() };
            let text_start = boards.text.len();
            let label_length = label.len() as u32;
            boards.entries.push(Entry {
                text_start,
                label_length,
                dataset,
                puzzle,
                open_from: f32::NAN,
                optimal: f64::NAN,
            });
            boards.text.extend(label);
            boards.text.extend(if self.keeps_starts { start } else { &[] });
            self.fingerprints.push(fingerprint);
            return Ok(id);
        };

        // A file with fewer columns may have come first; this row may say more, or contradict it.
        let ambiguous = |column: &str| {
            format!(
                "instance \"{}\" has another {column} elsewhere, and a file without a `{column}` \
                 column cannot be matched to either; add that column to every file",
                instance.label
            )
        };
        let known = &mut self.fingerprints[id as usize];
        if *known != 0 && fingerprint != 0 && *known != fingerprint {
            return Err(ambiguous("board"));
        }
        *known |= fingerprint;
        if boards.datasets[entry.dataset as usize].is_empty() {
            entry.dataset = dataset;
        } else if entry.dataset != dataset && !instance.dataset.is_empty() && !self.shared[3] {
            return Err(ambiguous("dataset"));
        }
        if entry.puzzle != puzzle {
            let [one, other] = [entry.puzzle, puzzle].map(|id| boards.puzzles.get(id as usize));
            let column = if one.size == other.size { "goal" } else { "size" };
            let joined = one.join(other).ok_or_else(|| ambiguous(column))?;
            entry.puzzle = boards.puzzles.id(joined) as u32;
        }
        Ok(id)
    }

    /// An instance on another map or graph than its namesake is another board, and so takes the
    /// next key.
    fn key_in_world(&mut self, instance: &RowInstance) -> [u32; 3] {
        let mut key = self.key_of(instance);
        if instance.world.is_empty() {
            return key;
        }
        while !instance.may_be_in(self.worlds.entry(key).or_insert_with(|| instance.world.clone()))
        {
            self.changed_dataset.get_or_insert_with(|| instance.dataset.clone());
            key[0] = key[0].wrapping_add(1);
        }
        key
    }

    pub fn key_of(&mut self, instance: &RowInstance) -> [u32; 3] {
        let RowInstance { dataset, label, rules, ends, .. } = instance;
        let identity = [dataset, label, &ends.size, &ends.start, &ends.goal];
        let shared = identity.into_iter().zip(self.shared).filter(|part| part.1);
        self.key.clear();
        for part in shared.map(|part| part.0).chain([&rules.domain, &rules.cost_model]) {
            self.key.extend((part.len() as u32).to_le_bytes());
            self.key.extend(part.as_bytes());
        }
        let hash = xxh3_128(&self.key);
        [0, 32, 64].map(|shift| (hash >> shift) as u32)
    }

    fn puzzle_of(&mut self, instance: &RowInstance) -> u32 {
        let RowInstance { rules, ends: Ends { size, goal, .. }, .. } = instance;
        match &self.last_puzzle {
            Some(last) if (&last.0, &last.1, &last.2) == (rules, size, goal) => last.3,
            _ => {
                let puzzle = Puzzle::new(rules.clone(), &instance.ends);
                let id = self.boards.puzzles.id(puzzle) as u32;
                self.last_puzzle = Some((rules.clone(), size.clone(), goal.clone(), id));
                id
            }
        }
    }
}
