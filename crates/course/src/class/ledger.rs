//! Remembers what we last wrote in the marks folder, so that anything else is known to be the
//! teacher's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::book::is_same;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Record {
    /// For each place, the texts that are ours if they are found there. The teacher's has none.
    written: BTreeMap<String, Vec<String>>,
    /// For each folder or zip of submissions, its files that may be an absent student's.
    unplaced: BTreeMap<String, Vec<String>>,
}

pub struct Ledger {
    path: PathBuf,
    /// What is true while the files are being replaced: each may be the old one or the new.
    during: Record,
    after: Record,
}

impl Ledger {
    pub fn open(out: &Path) -> Result<Self, Error> {
        let path = out.join(".written.json");
        let record: Record = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Record::default(),
            Err(error) => return Err(Error::at(&path, error)),
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| {
                Error::at(&path, format!("this is damaged ({error}): delete it"))
            })?,
        };
        Ok(Self { path, during: record.clone(), after: record })
    }

    pub fn knows(&self, place: &str) -> bool {
        self.during.written.contains_key(place)
    }

    /// Whether we may write `new` at a `place` that holds `current`: it is empty, or is as we left
    /// it. If there is no record of that, it is ours unless it differs from what is `expected`.
    pub fn claim(&mut self, place: &str, current: &str, new: &str, expected: Option<&str>) -> bool {
        let is_ours = current.is_empty()
            || match self.during.written.get(place) {
                Some(texts) => texts.iter().any(|text| is_same(current, text)),
                None => is_same(current, new) || expected.is_none_or(|text| is_same(current, text)),
            };
        let texts = |texts: &[&str]| texts.iter().filter(|_| is_ours).map(|&t| t.into()).collect();
        self.during.written.insert(place.to_owned(), texts(&[current, new]));
        self.after.written.insert(place.to_owned(), texts(&[new]));
        is_ours
    }

    /// Replaces the unplaced files of one `source`, and returns those of every source.
    pub fn unplaced(&mut self, source: &str, files: Vec<String>) -> Vec<String> {
        self.after.unplaced.insert(source.to_owned(), files);
        self.during.unplaced = self.after.unplaced.clone();
        self.after.unplaced.values().flatten().cloned().collect()
    }

    /// Writes the files that the claims were for. A kill at any moment leaves the record true.
    pub fn commit(self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
        let write = |path: &Path, bytes: &[u8]| {
            tilebench_files::write(path, bytes).map_err(|error| Error::at(path, error))
        };
        let json = |record| serde_json::to_vec(record).expect("maps of text are JSON");
        write(&self.path, &json(&self.during))?;
        files.iter().try_for_each(|(path, bytes)| write(path, bytes))?;
        write(&self.path, &json(&self.after))
    }
}

#[cfg(test)]
mod tests {
    use super::Ledger;

    #[test]
    fn a_run_that_stops_between_two_files_leaves_both_as_ours() {
        let out = tempfile::tempdir().unwrap();
        let mut ledger = Ledger::open(out.path()).unwrap();
        assert!(
            ledger.claim("written", "1", "2", None) && ledger.claim("unwritten", "1", "2", None)
        );
        // A folder cannot be replaced, so the commit stops there.
        assert!(ledger.commit(&[(out.path().into(), Vec::new())]).is_err());

        let mut ledger = Ledger::open(out.path()).unwrap();
        assert!(
            ledger.claim("written", "2", "3", None) && ledger.claim("unwritten", "1", "3", None)
        );
        ledger.commit(&[]).unwrap();
        // Now only the last value is ours, so the teacher can go back to an earlier one.
        assert!(!Ledger::open(out.path()).unwrap().claim("written", "2", "3", None));
    }
}
