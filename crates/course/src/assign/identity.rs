//! What a roster says of a student, by which their submission is found and their mark goes back.

use std::collections::HashMap;
use std::path::Path;

use tilebench_files::formula::escape;

use crate::Error;
use crate::sheet::{Records, Sheet};

/// Each column as we keep it, then its other headings. The first five are Canvas's.
const COLUMNS: [&[&str]; 6] = [
    &["Student", "name", "full name"],
    &["ID"],
    &["SIS User ID", "student id", "sid"],
    &["SIS Login ID", "netid", "username", "login"],
    &["Section"],
    &["Email", "email address"],
];
const CANVAS: usize = 5;
/// The headings of a name that is kept in two columns.
pub const GIVEN: [&str; 4] = ["first name", "given name", "forename", "first"];
pub const FAMILY: [&str; 4] = ["last name", "family name", "surname", "last"];

/// A cell for each column, which may be empty.
#[derive(Clone, Debug, Default)]
pub struct Identity([String; 6]);

impl Identity {
    /// Where an assignment's folder keeps them.
    pub const FILE: &str = "students.csv";

    pub fn canvas_headings() -> impl Iterator<Item = &'static str> {
        COLUMNS[..CANVAS].iter().map(|headings| headings[0])
    }

    /// An export may lack `SIS User ID`, and may have `LastName` and `FirstName` for `Student`.
    pub fn is_canvas(records: &Records) -> bool {
        ["ID", "SIS Login ID", "Section"].iter().all(|heading| records.column(&[heading]).is_some())
    }

    /// Each row's, in order. Only Canvas's `ID` is kept as that.
    pub fn of_rows(records: &Records) -> impl Iterator<Item = Self> {
        let mut columns = COLUMNS.map(|headings| records.column(headings));
        columns[1] = columns[1].filter(|_| Self::is_canvas(records));
        let cell = |row: &[String], at: Option<usize>| at.and_then(|at| row.get(at)).cloned();
        let parts = [records.column(&FAMILY), records.column(&GIVEN)];
        records.rows.iter().map(move |(_, row)| {
            let mut cells = columns.map(|at| cell(row, at).unwrap_or_default());
            if let (None, [Some(family), Some(given)]) = (columns[0], parts.map(|at| cell(row, at)))
            {
                cells[0] = format!("{family}, {given}").trim_matches([',', ' ']).to_owned();
            }
            Self(cells)
        })
    }

    pub fn full_name(&self) -> &str {
        &self.0[0]
    }

    pub fn canvas_id(&self) -> &str {
        &self.0[1]
    }

    pub fn canvas_cells(&self) -> impl Iterator<Item = &str> {
        self.0[..CANVAS].iter().map(String::as_str)
    }

    /// Its names, ids and address, and the address up to its `@`.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        let [name, id, sis, login, _section, email] = &self.0;
        let cells = [name, id, sis, login, email].into_iter().filter(|cell| !cell.is_empty());
        cells.flat_map(|cell| [cell, cell.split('@').next().unwrap_or(cell)])
    }

    pub fn write_all<'a>(students: impl Iterator<Item = (&'a str, &'a Self)>) -> Vec<u8> {
        let row = |(key, identity): (&'a str, &'a Self)| {
            let cells = [key].into_iter().chain(identity.0.iter().map(String::as_str));
            cells.map(|cell| escape(cell).into_owned()).collect()
        };
        let header =
            ["Key"].into_iter().chain(COLUMNS.map(|headings| headings[0])).map(str::to_owned);
        tilebench_files::sheet::join(
            &[header.collect()].into_iter().chain(students.map(row)).collect::<Vec<_>>(),
            b',',
        )
    }

    /// By the students' names in the key. A file that is not there has none.
    pub fn read_all(path: &Path) -> Result<HashMap<String, Self>, Error> {
        let sheet = path.exists().then(|| Sheet::read(path)).transpose()?;
        let Some(records) = sheet.and_then(|sheet| sheet.records(&["key"])) else {
            return Ok(HashMap::new());
        };
        Ok(records
            .rows
            .iter()
            .map(|(_, row)| row[0].clone())
            .zip(Self::of_rows(&records))
            .collect())
    }
}
