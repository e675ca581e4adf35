//! The `checksum` of a dataset. It is stored, so it must never change.

use tilebench_puzzle::Board;
use tilebench_solvers::TileCase;
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Record, Workload};

/// No UTF-8 text holds this, so it ends one.
const END: u8 = 0xff;

#[derive(Default)]
pub(crate) struct Checksum(Xxh3Default);

impl Workload {
    /// A hash of its labels, starts and goals.
    pub(crate) fn checksum(&self) -> String {
        let mut checksum = Checksum::default();
        let mut record = Record::default();
        for at in 0..self.len() {
            // The format hashes boards as bytes, so they need not be written and read back.
            if let Some(TileCase { board, goal, .. }) = self.case(at).world() {
                checksum.add_tiles(self.label(at), board, goal);
            } else {
                self.identify(at, &mut record);
                checksum.add(&record);
            }
        }
        checksum.text()
    }
}

impl Checksum {
    fn add_tiles(&mut self, label: &str, board: &Board, goal: &Board) {
        let shape = [END, board.size().rows() as u8, board.size().cols() as u8];
        for part in [label.as_bytes(), &shape, board.tiles(), goal.tiles()] {
            self.0.update(part);
        }
    }

    /// Adds the instance of a row.
    pub fn add(&mut self, row: &Record) {
        if let Some((board, goal)) = row.boards() {
            return self.add_tiles(&row.instance, &board, &goal);
        }
        for text in [&row.instance, &row.domain, &row.size, &row.board, &row.goal] {
            self.0.update(text.as_bytes());
            self.0.update(&[END]);
        }
    }

    pub fn text(&self) -> String {
        format!("xxh3:{:016x}", self.0.digest())
    }
}
