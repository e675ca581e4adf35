//! A results file as rows of cells, however a spreadsheet saved it.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use tilebench_files::FileError;
use tilebench_files::sheet::{Rows, SEPARATORS};
use tilebench_results::COLUMNS;

use super::cell::{self, DecimalMark};
use crate::Error;

/// A larger file is not held in memory, and so must be UTF-8, as `run` writes it.
const MOST_DECODED: u64 = 32 << 20;
const NOT_UTF8: &str = "this is not UTF-8, which a file of over 32 MiB must be";
/// The header must lie within this many bytes and lines.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_LINES: usize = 100;

/// An open results file, past its header.
pub struct Sheet {
    pub path: PathBuf,
    /// The header, in lower case with `_` between words.
    pub header: Vec<String>,
    pub decimal_mark: DecimalMark,
    /// Whether the last line was cut short, and so skipped.
    pub torn: bool,
    rows: Rows<Box<dyn Read>>,
    lines_before: usize,
}

impl Sheet {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self::try_open(path).map_err(|why| FileError::new(path, why))?)
    }

    fn try_open(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else if path.is_dir() {
            return Err("this is a folder; name the results files in it".into());
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        let mut start = Vec::new();
        let is_whole =
            (source.by_ref().take(MOST_DECODED).read_to_end(&mut start)? as u64) < MOST_DECODED;
        if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is a workbook or an archive; save the results as CSV".into());
        }
        if is_whole {
            start = tilebench_files::decode(&start)?.text.into_owned().into();
            source = Box::new(io::empty());
        }
        let (lines_before, offset, separator) =
            find_header(&start[..start.len().min(SAMPLE_BYTES)])?;
        start.drain(..offset);

        let mut sample = Rows::new(start.take(SAMPLE_BYTES as u64), separator);
        sample.advance()?;
        let header: Vec<String> = sample.record().iter().map(cell::word).collect();
        let mut proven_mark = None;
        while proven_mark.is_none() && sample.advance()? {
            let cells = header.iter().zip(sample.record());
            let mut times = cells.filter(|(name, _)| name.ends_with("_seconds"));
            proven_mark = times.find_map(|(_, time)| DecimalMark::of(time));
        }
        let usual_mark = if separator == b';' { DecimalMark::Comma } else { DecimalMark::Point };
        let decimal_mark = proven_mark.unwrap_or(usual_mark);

        let whole: Box<dyn Read> = Box::new(Cursor::new(start).chain(source));
        let mut rows = Rows::new(whole, separator);
        rows.advance()?;
        Ok(Self { path: path.to_owned(), header, decimal_mark, torn: false, rows, lines_before })
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|name| name == column)
    }

    /// The cells of the row read last.
    pub fn record(&self) -> &ByteRecord {
        self.rows.record()
    }

    /// Reads the next row that holds anything. A header that comes again, as when files are
    /// joined end to end, is passed over.
    pub fn advance(&mut self) -> Result<bool, Error> {
        while self.rows.advance().map_err(|why| self.error(why))? {
            let record = self.rows.record();
            let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
            let is_name = |(cell, name): (&[u8], &String)| {
                !cell.first().is_some_and(u8::is_ascii_digit) && cell::word(cell) == *name
            };
            let is_header =
                record.len() > 1 && record.iter().zip(&self.header).skip(1).all(is_name);
            if is_header || record.iter().all(is_blank) {
                continue;
            }
            self.rows.check_quotes().map_err(|why| self.error(why))?;
            if record.len() < self.header.len() && self.rows.is_unfinished() {
                self.torn = true;
                return Ok(false);
            }
            if std::str::from_utf8(record.as_slice()).is_err() {
                return Err(self.error(NOT_UTF8));
            }
            if !record.iter().skip(self.header.len()).all(is_blank) {
                return Err(self.error(format!(
                    "{} cells under a header of {}; quote any cell that holds the separator",
                    record.len(),
                    self.header.len()
                )));
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// An error in the row read last.
    pub fn error(&self, reason: impl ToString) -> Error {
        FileError::at(&self.path, self.lines_before + self.rows.line(), reason).into()
    }
}

/// The first line that names the most known columns: its number from 0, its offset, its separator.
fn find_header(sample: &[u8]) -> Result<(usize, usize, u8), &'static str> {
    if sample.trim_ascii().is_empty() {
        return Err("the file is empty; `tilebench run` writes results");
    }
    let line_end = if sample.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut best = None;
    let mut most = 0;
    let mut offset = 0;
    for (number, line) in sample.split(|&byte| byte == line_end).take(SAMPLE_LINES).enumerate() {
        for separator in SEPARATORS {
            let is_known = |name: &&[u8]| COLUMNS.contains(&&*cell::word(name));
            let known = line.split(|&byte| byte == separator).filter(is_known).count();
            if known > most {
                best = Some((number, offset, separator));
                most = known;
            }
        }
        offset += line.len() + 1;
    }
    if best.is_none() && sample.contains(&0) {
        return Err(NOT_UTF8);
    }
    best.ok_or(
        "this is not a results file: no header names the columns `instance`, `solver` and `status`. \
         To search a file of boards, use `tilebench run`",
    )
}
