//! A CSV file that we and a teacher both write in.
//!
//! Whatever we do not set stays as it is: other rows and columns, their order, lines above the
//! header, and the separator that a spreadsheet chose.

use std::collections::HashMap;
use std::path::Path;

use tilebench_files::formula::{escape, unescape};
use tilebench_files::sheet;

use crate::Error;
use crate::sheet::{TITLE_LINES, plain};

pub struct Book {
    rows: Vec<Vec<String>>,
    /// The line on which each row of the file began.
    lines: Vec<usize>,
    /// The index of the header among the rows.
    header: usize,
    separator: u8,
    /// A spreadsheet needs a byte-order mark to know our encoding.
    pub marked: bool,
}

/// Finds rows by their cells under two headings.
pub struct Index(HashMap<[String; 2], usize>);

impl Index {
    pub fn find(&self, key: [&str; 2]) -> Option<usize> {
        // A spreadsheet drops the zeros before a number.
        let as_number = |cell: &str| cell.parse::<u64>().map_or(cell.into(), |n| n.to_string());
        let exact = self.0.get(&key.map(|cell| cell.trim().to_owned()));
        exact.or_else(|| self.0.get(&key.map(as_number))).copied()
    }
}

impl Book {
    /// Reads a file that must have the `needed` columns. If there is no file, or it is empty, the
    /// book has only the given `header`.
    pub fn open(path: &Path, header: &[&str], needed: &[&str]) -> Result<Self, Error> {
        let old = match std::fs::read(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Error::at(path, error))?,
        };
        Self::parse(&old, header, needed).map_err(|why| Error::at(path, why))
    }

    pub fn parse(old: &[u8], header: &[&str], needed: &[&str]) -> Result<Self, String> {
        let text = tilebench_files::decode(old).map_err(|error| error.to_string())?.text;
        let marked = text.as_bytes() != old;
        if text.trim().is_empty() {
            let rows = vec![header.iter().map(|heading| escape(heading).into_owned()).collect()];
            return Ok(Self { rows, lines: Vec::new(), header: 0, separator: b',', marked });
        }
        for separator in sheet::SEPARATORS {
            let (lines, rows): (Vec<_>, Vec<_>) = sheet::split(&text, separator).unzip();
            let is_header = |row: &Vec<String>| {
                needed.iter().all(|heading| row.iter().any(|cell| plain(cell) == plain(heading)))
            };
            if let Some(header) = rows.iter().take(TITLE_LINES).position(is_header) {
                return Ok(Self { rows, lines, header, separator, marked });
            }
        }
        let needed = needed.join("`, `");
        Err(format!("it needs the columns `{needed}`: put them back, or move the file away"))
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.rows[self.header].iter().map(|heading| unescape(heading.trim()))
    }

    /// The rows under the header.
    pub fn rows(&self) -> std::ops::Range<usize> {
        self.header + 1..self.rows.len()
    }

    /// The line of the file on which a row began.
    pub fn line(&self, row: usize) -> usize {
        self.lines.get(row).copied().unwrap_or_default()
    }

    /// The rows that there are now. Of several with one key, the first is found.
    pub fn index(&self, headings: [&str; 2]) -> Index {
        let entry = |row| (headings.map(|heading| self.key(row, heading)), row);
        Index(self.rows().rev().map(entry).collect())
    }

    /// A cell that names something. A spreadsheet may have given it decimals if it is a number.
    pub fn key(&self, row: usize, heading: &str) -> String {
        let cell = self.get(row, heading);
        let is_whole = |(whole, decimals): &(&str, &str)| {
            whole.parse::<u64>().is_ok() && matches!(*decimals, "0" | "00")
        };
        cell.split_once(['.', ',']).filter(is_whole).map_or(cell, |(whole, _)| whole).to_owned()
    }

    fn column(&self, heading: &str) -> Option<usize> {
        let exact = self.headings().position(|other| other == heading.trim());
        exact.or_else(|| self.headings().position(|other| plain(other) == plain(heading)))
    }

    /// A cell's text, which is empty if there is no such cell.
    pub fn get(&self, row: usize, heading: &str) -> &str {
        let cell = self.column(heading).and_then(|column| self.rows[row].get(column));
        cell.map_or("", |cell| unescape(cell.trim()).trim())
    }

    pub fn add_row(&mut self) -> usize {
        self.rows.push(Vec::new());
        self.rows.len() - 1
    }

    /// Sets a cell, and adds its column if need be. Only a number may begin like a formula.
    pub fn set(&mut self, row: usize, heading: &str, text: &str) {
        let column = self.column(heading).unwrap_or_else(|| {
            // A note may stand to the right of the last heading.
            let column = self.width();
            self.rows[self.header].resize(column, String::new());
            self.rows[self.header].push(escape(heading).into_owned());
            column
        });
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        let is_negative = text.starts_with('-') && number(text).is_some();
        cells[column] = if is_negative { text.to_owned() } else { escape(text).into_owned() };
    }

    fn width(&self) -> usize {
        self.rows[self.header..].iter().map(Vec::len).max().unwrap_or_default()
    }

    /// A number as this book's spreadsheet reads it. Where semicolons part the cells, 2.5 would be
    /// taken for a date.
    pub fn spell(&self, number: f64) -> String {
        number.to_string().replace('.', if self.separator == b';' { "," } else { "." })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut rows = self.rows.clone();
        let width = self.width();
        rows[self.header..].iter_mut().for_each(|row| row.resize(width, String::new()));
        let mark = if self.marked { "\u{feff}" } else { "" };
        [mark.as_bytes(), &sheet::join(&rows, self.separator)].concat()
    }
}

/// A cell's value, with a point or a comma before its decimals.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether `cell` is what a spreadsheet may have made of `written`. It may round a number to two
/// decimals, and change the spaces in a text.
pub fn is_same(cell: &str, written: &str) -> bool {
    match (number(cell), number(written)) {
        (Some(cell), Some(written)) => {
            cell == written || [1e2, 1e3].iter().any(|by| cell == (written * by).round() / by)
        }
        _ => cell.split_whitespace().eq(written.split_whitespace()),
    }
}
