//! Reads back a results file that a run wrote, however abruptly that run ended.
//!
//! It is strict, because what it reads is about to be added to or rewritten. Reports have a lenient
//! reader of their own.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use csv::ByteRecord;
use tilebench_dataset::{Dataset, Instance};
use tilebench_files::FileError;
use tilebench_files::formula::unescape;
use tilebench_files::sheet::io_error;
use tilebench_files::words::printable;
use tilebench_puzzle::Board;
use tilebench_solvers::{Better, Boards, Case, Instances};

use crate::{COLUMNS, Columns, DatasetRecord, Measures, Record};

const MAX_HEADER_BYTES: u64 = 1 << 20;

/// The rows of a file, one at a time.
pub struct RowReader {
    /// What its header names.
    pub columns: Columns,
    names: Vec<String>,
    path: PathBuf,
    csv: csv::Reader<File>,
    record: ByteRecord,
    line: usize,
    /// Where the last line break ends.
    lines_end: u64,
    /// Where the last row ends, or 0 if there is no whole header. What follows is a torn line.
    intact: u64,
}

impl RowReader {
    /// Fails unless the file has the header that a run writes.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let unreadable = |cause| FileError::new(path, cause);
        let mut file = File::open(path).map_err(unreadable)?;
        let mut line = Vec::new();
        let mut start = BufReader::new(&file).take(MAX_HEADER_BYTES);
        start.read_until(b'\n', &mut line).map_err(unreadable)?;
        let columns = read_header(&line).ok_or_else(|| {
            let reason = "this is not the header that `run` writes. A file that another program \
                          has saved can be reported on, but not resumed or merged";
            FileError::at(path, 1, reason)
        })?;
        let lines_end = end_of_last_line(&mut file).map_err(unreadable)?;
        let csv = csv::ReaderBuilder::new().flexible(true).from_reader(file);
        let path = path.to_owned();
        let record = ByteRecord::new();
        let names = columns.names().into_iter().map(str::to_owned).collect();
        Ok(Self { columns, names, path, csv, record, line: 1, lines_end, intact: lines_end })
    }

    /// The next row. A torn last line is no row.
    pub fn next_row(&mut self) -> Result<Option<Record>, FileError> {
        let read = self.csv.read_byte_record(&mut self.record);
        if !read.map_err(|cause| self.fault(io_error(cause)))? {
            return Ok(None);
        }
        self.line += 1;
        let end = self.csv.position().byte();
        // A stray quote also runs to the end of the file, but takes whole lines with it.
        let is_cut = end > self.lines_end && !self.record.as_slice().contains(&b'\n');
        let cells = Cells { record: &self.record, names: &self.names, at: 0 };
        match parse(cells, &self.columns) {
            // Only a line that ends in its moves shows whether it is whole.
            Ok(_) if is_cut && self.names.len() > COLUMNS.len() => Ok(None),
            Ok(record) => {
                self.intact = self.intact.max(end);
                Ok(Some(record))
            }
            Err(_) if is_cut => Ok(None),
            Err(reason) => Err(self.fault(format!("{reason}: mend the line or delete it"))),
        }
    }

    /// A dataset made from its rows, if the format holds its instances whole, as it does boards.
    pub fn instances(
        mut self,
        dataset: &DatasetRecord,
    ) -> Result<Option<Arc<dyn Instances>>, FileError> {
        let mut labels = HashSet::new();
        let mut instances = Vec::new();
        let mut goals: BTreeMap<Board, Arc<Board>> = BTreeMap::new();
        while let Some(row) = self.next_row()? {
            if row.dataset == dataset.name && labels.insert(row.instance.clone()) {
                let Some((board, goal)) = row.boards() else { return Ok(None) };
                let goal = goals.entry(goal).or_insert_with_key(|goal| goal.clone().into());
                instances.push(Instance::new(&row.instance, board, goal.clone(), None));
            }
        }
        let cost = dataset.cost_model.parse().unwrap_or_default();
        Ok(Some(Arc::new(Boards { dataset: Dataset::new(&dataset.name, instances), cost })))
    }

    /// An error about the row last read.
    pub fn fault(&self, reason: impl ToString) -> FileError {
        FileError::at(&self.path, self.line, reason)
    }

    /// Once all is read: how many bytes to keep, and whether they lack their last line break.
    pub fn intact(&self) -> (u64, bool) {
        (self.intact, self.intact > self.lines_end)
    }
}

/// A header that was cut short has no rows under it, so any columns will do for it.
fn read_header(line: &[u8]) -> Option<Columns> {
    let line = tilebench_files::decode(line).ok()?.text;
    let usual = COLUMNS.join(",");
    match line.strip_suffix('\n') {
        Some(whole) => Columns::parse(whole.trim_end_matches('\r')),
        None => (usual.starts_with(&*line) || line.starts_with(&usual)).then(Columns::default),
    }
}

/// Leaves the file at its start.
fn end_of_last_line(file: &mut File) -> io::Result<u64> {
    let mut block = [0; 4096];
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(block.len() as u64);
        let block = &mut block[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(at) = block.iter().rposition(|&byte| byte == b'\n') {
            return file.rewind().map(|()| start + at as u64 + 1);
        }
        end = start;
    }
    file.rewind().map(|()| 0)
}

fn parse(mut cells: Cells, columns: &Columns) -> Result<Record, String> {
    let found = cells.record.len();
    let expected = cells.names.len();
    if found != expected {
        return Err(format!("{found} cells where a row has {expected}"));
    }
    let mut record = Record {
        dataset: cells.text()?,
        instance: cells.text()?,
        size: cells.text()?,
        board: cells.text()?,
        goal: cells.text()?,
        solver: cells.text()?,
        repeat: cells.value()?,
        measures: Measures {
            status: cells.value()?,
            length: cells.optional()?,
            lower_bound: cells.optional()?,
            h0: cells.optional()?,
            expanded: cells.optional()?,
            generated: cells.optional()?,
            iterations: cells.optional()?,
            peak_frontier: cells.optional()?,
            peak_stored: cells.optional()?,
            memory_bytes: cells.optional()?,
            wall_seconds: cells.optional()?,
            cpu_seconds: cells.optional()?,
            moves: cells.text()?,
            ..Measures::default()
        },
        ..Record::default()
    };
    let measures = &mut record.measures;
    if columns.costs {
        record.domain = cells.text()?;
        record.cost_model = cells.text()?;
        measures.cost = cells.optional()?;
        measures.cost_bound = cells.optional()?;
    } else {
        record.domain = Case::TILES.to_owned();
        measures.cost = measures.length.map(f64::from);
        measures.cost_bound = measures.lower_bound.map(f64::from);
    }
    if columns.world {
        record.world = cells.text()?;
    }
    if columns.definition {
        record.definition = cells.text()?;
    }
    for name in &columns.counters {
        measures.counted.extend(cells.optional()?.map(|count| (name.clone(), count)));
    }
    if columns.history {
        measures.history = cells.read(read_history)?;
    }
    // A move is a word or, where moves are written without spaces, a letter.
    let length = measures.length.unwrap_or(0) as usize;
    let is_letters = measures.moves.bytes().all(|letter| letter.is_ascii_lowercase());
    if measures.moves.split_whitespace().count() != length
        && !(is_letters && measures.moves.len() == length)
    {
        return Err("`moves` is not a path of the length given".to_owned());
    }
    Ok(record)
}

/// The paths of a `history` cell: `COST:EXPANDED:SECONDS` for each, joined by `;`.
pub fn read_history(text: &str) -> Option<Vec<Better>> {
    let better = |entry: &str| {
        let number = |part: &str| part.trim().parse().ok().filter(|n| (0.0..1e30).contains(n));
        let numbers: Vec<f64> = entry.split(':').map(number).collect::<Option<_>>()?;
        let [cost, expanded, seconds] = numbers.try_into().ok()?;
        Some(Better { cost, expanded: expanded as u64, seconds })
    };
    text.split_terminator(';').map(better).collect()
}

/// A record's cells, from left to right.
struct Cells<'a> {
    record: &'a ByteRecord,
    names: &'a [String],
    at: usize,
}

impl Cells<'_> {
    fn read<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, String> {
        let cell = &self.record[self.at];
        let column = &self.names[self.at];
        self.at += 1;
        str::from_utf8(cell).ok().and_then(parse).ok_or_else(|| {
            format!("`{column}` cannot be `{:.60}`", printable(&String::from_utf8_lossy(cell)))
        })
    }

    fn text(&mut self) -> Result<String, String> {
        self.read(|text| Some(unescape(text).to_owned()))
    }

    fn value<T: FromStr>(&mut self) -> Result<T, String> {
        self.read(|text| text.parse().ok())
    }

    fn optional<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        self.read(|text| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) })
    }
}
