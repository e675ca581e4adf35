//! The rows of a CSV, as careless writers meant them.

use tilebench_files::sheet::Rows;

/// A row and where it stands.
pub struct Record<'a> {
    pub line: u32,
    pub cells: Vec<String>,
    /// Its text in the file.
    pub raw: &'a str,
}

impl Record<'_> {
    /// A cell less the space around it. One past the row's end is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// The rows of `text` that are not empty.
pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
    let mut rows = Rows::new(text.as_bytes(), delimiter);
    let all = std::iter::from_fn(move || {
        let start = text.floor_char_boundary(rows.end());
        rows.advance().ok().filter(|&more| more)?;
        let raw = text[start..text.floor_char_boundary(rows.end())].trim_matches('\n');
        Some(Record { line: rows.line() as u32, cells: rejoined(&rows, delimiter), raw })
    });
    all.filter(|record| record.raw.contains(char::is_alphanumeric))
}

/// Joins again what was split inside `[1,2,3]` with no quotes, or inside quotes after a space.
fn rejoined(row: &Rows<&[u8]>, delimiter: u8) -> Vec<String> {
    /// More cells than a board and its brackets take.
    const REACH: usize = 600;
    let width = row.record().len();
    let mut cells = Vec::with_capacity(width);
    let mut index = 0;
    while index < width {
        let first = row.cell(index);
        let quoted = first.starts_with(' ') && first.trim_start().starts_with('"');
        let bracketed = first.len() < 8
            && first.trim_start().starts_with(['[', '('])
            && first.contains(char::is_numeric);
        let mut open = 0;
        let mut quotes = 0;
        let mut closes = |cell: &str| {
            open += cell.matches(['[', '(']).count() as isize
                - cell.matches([']', ')']).count() as isize;
            quotes += cell.matches('"').count();
            if quoted { quotes > 1 && cell.trim_end().ends_with('"') } else { open <= 0 }
        };
        let mut reach = index..width.min(index + if quoted || bracketed { REACH } else { 0 });
        let last = reach.find(|&at| closes(row.cell(at))).unwrap_or(index);
        let mut cell = first.to_owned();
        (index + 1..=last).for_each(|at| {
            cell.extend([delimiter as char].into_iter().chain(row.cell(at).chars()))
        });
        cells.push(if quoted { cell.trim().trim_matches('"').into() } else { cell });
        index = last + 1;
    }
    cells
}
