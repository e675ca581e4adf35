//! Tables with a header: CSV, TSV, Markdown, worksheets and results files.
//!
//! A table without one needs nothing special: each of its rows is a line with a board in it.

use std::collections::HashMap;

use super::collect::{Collector, Entry};
use super::columns::{Columns, is_named};
use super::header;
use super::limits::MAX_COLUMNS;
use super::line::Line;
use super::margin::Margin;
use super::records::{Record, records};
use super::tiles::{Flaw, Spot, Tiles};
use super::words::{self, Role};
use tilebench_files::formula;
use tilebench_files::words::printable;

/// This many rows show what the columns hold.
const SAMPLE_ROWS: usize = 200;

/// Reads `text` if it is a table with a header, and returns its layout in words.
pub fn read(text: &str, out: &mut Collector) -> Option<String> {
    let (delimiter, header) = header::find(text, &out.options)?;
    let body = || records(text, delimiter).skip_while(|record| record.line <= header.line);
    let first_cells = |record: Record<'_>| record.cells.into_iter().take(MAX_COLUMNS).collect();
    let sample: Vec<_> = body().take(SAMPLE_ROWS).map(first_cells).collect();
    let columns = match Columns::find(&header, &sample, out) {
        Ok(columns) => columns?,
        Err(message) => {
            out.faults.ambiguous(header.line, message);
            return Some(String::new());
        }
    };
    let first = *columns.board.iter().min()?;
    let name = printable(header.cell(first));
    out.positions_heading(words::mentions_positions(&name), header.line);
    let mut margin = Margin::default();
    for line in Line::all(text).take_while(|line| line.number < header.line) {
        if line.board().is_some_and(|tiles| tiles.len() > 6) {
            let message = "this board stands above the table's header: move it below";
            out.faults.error(line.number, message);
        }
        margin.text(&line, out);
    }
    let named = |name| header.cells.iter().position(|heading| is_named(heading, name));
    let results = named("solver").map(|_| [named("dataset"), named("lower_bound")]);
    let layout = match columns.board.len() {
        _ if results.is_some() => "a results file, each board taken once".to_owned(),
        1 => format!("a table, the board in column `{name}`"),
        _ => format!("a table, one tile a column from column {}", first + 1),
    };
    let header = &header.cells;
    let seen = HashMap::new();
    let mut reader = Reader { header, columns, delimiter, margin, results, seen };
    for record in body() {
        if out.faults.give_up() {
            break;
        }
        reader.row(record, out);
    }
    // A heading that names the boards or tells one row from another leaves no room for pairs.
    out.settled = true;
    reader.margin.finish(out);
    Some(layout)
}

struct Reader<'a> {
    header: &'a [String],
    columns: Columns,
    delimiter: u8,
    margin: Margin,
    /// In a results file, which repeats each board for each solver: `dataset` and `lower_bound`.
    results: Option<[Option<usize>; 2]>,
    /// The instance that each of its datasets, labels, boards and goals became.
    seen: HashMap<String, usize>,
}

impl Reader<'_> {
    fn row(&mut self, mut record: Record<'_>, out: &mut Collector) {
        // A board may be written with the table's own delimiter and no quotes.
        let surplus = record.cells.len().saturating_sub(self.header.len());
        if let &[at] = &self.columns.board[..]
            && surplus >= 3
            && at < self.header.len()
            && record.cell(at).len() <= 3
        {
            let board = record.cells.drain(at..=at + surplus).collect::<Vec<_>>().join(",");
            record.cells.insert(at, board);
        }
        let board = tiles(&record, &self.columns.board);
        if !board.as_ref().is_ok_and(Tiles::is_board) && self.skip(&record, out) {
            return;
        }
        let Columns { fields, board: columns, goal } = &self.columns;
        let line = record.line;
        let swallows_rows = |(at, cell): (usize, &String)| {
            let mut rows = cell.lines().skip(1).filter(|row| row.contains(self.delimiter as char));
            !columns.contains(&at) && rows.any(|row| Line::cell(row, 0).is_nearly_a_board())
        };
        if record.raw.contains('\n') && record.cells.iter().enumerate().any(swallows_rows) {
            let message = "a quote opens here and takes in the rows below: close it";
            return out.faults.error(line, message);
        }
        let outer = (out.size, out.goal.clone());
        let (label, mut length) = fields.read(&|at| record.cell(at), line, out);
        if goal.len() > 1 {
            let goal = tiles(&record, goal).map_err(|flaw| out.faults.flaw(&flaw));
            out.goal = goal.ok().and_then(|goal| out.goal_of(&goal));
        }
        let mut index = out.instances.len();
        if let Some([dataset, lower_bound]) = self.results {
            let cell = |column: Option<usize>| column.map_or("", |at| record.cell(at));
            // Only a search that met its lower bound has shown its length to be optimal.
            length = length.filter(|_| cell(lower_bound) == cell(fields.find(Role::Length)));
            let spans = columns.iter().chain(goal).copied().map(Some);
            let key = [dataset, fields.find(Role::Label), fields.find(Role::Size)].into_iter();
            let key = key.chain(spans).map(cell).collect::<Vec<_>>().join("\n");
            index = *self.seen.entry(key).or_insert(index);
        }
        match out.instances.get_mut(index) {
            Some(first) => first.length = first.length.or(length),
            None => {
                let label = formula::unescape(&label).into();
                out.add_cell(board.map(|tiles| Entry { tiles, label, length }));
            }
        }
        (out.size, out.goal) = outer;
    }

    /// Passes over a row that is a comment, a second header, a row of units, a remark or a total.
    fn skip(&mut self, record: &Record<'_>, out: &mut Collector) -> bool {
        let line = Line::new(record.raw.trim_start_matches('"'), record.line);
        if line.text.is_empty() || record.raw.starts_with("```") {
            self.margin.text(&line, out);
            return true;
        } else if record.cells == self.header {
            return true;
        }
        let columns = &self.columns.board;
        let board = record.cell(self.columns.board[0]);
        let first_word = words::words(record.raw).into_iter().next().unwrap_or_default();
        let total = ["total", "totals", "sum", "mean", "average"].contains(&first_word.as_str());
        let filled = record.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let remark = filled == 1 && (board.is_empty() || columns.contains(&0));
        let skipped = total && (columns.len() > 1 || !board.contains(char::is_numeric))
            || (remark || out.instances.is_empty()) && !record.raw.contains(char::is_numeric);
        if skipped {
            out.faults.warn("row", record.line, "skipped this row, which holds no board");
        }
        skipped
    }
}

/// The tiles in one cell, or in one cell each.
fn tiles<'r>(record: &'r Record<'_>, columns: &[usize]) -> Result<Tiles<'r>, Flaw<'r>> {
    let row = Spot { line: record.line, text: record.raw, at: 0 };
    let cell = |column: usize| Line::cell(record.cell(column), record.line);
    let found = columns.iter().filter(|&&column| column < record.cells.len()).count();
    match *columns {
        [only] if record.cell(only).is_empty() => return Err(row.flaw("this row has no board")),
        [only] => return cell(only).whole(),
        _ if found < columns.len() => {
            return Err(row.flaw(format!("{found} tiles where the others have {}", columns.len())));
        }
        _ => {}
    }
    let mut tiles = Tiles::default();
    for &column in columns {
        let cell = cell(column);
        let tile = match cell.tokens[..] {
            [] => 0,
            [only] => only.tile().ok_or_else(|| cell.not_a_tile(&only))?,
            _ => return Err(cell.spot(0).flaw("this cell should hold one tile")),
        };
        let before: usize = record.cells[..column].iter().map(|cell| cell.len() + 1).sum();
        tiles.push(tile, Spot { at: before as u32, ..row });
    }
    Ok(tiles)
}
