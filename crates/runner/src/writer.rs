//! Rows to CSV.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use tilebench_files::formula::escape;

use crate::{COLUMNS, Columns, Improvement, Record, Row, format_cost};

/// Writes records as CSV, with no header.
struct RecordWriter<W: Write> {
    csv: csv::Writer<W>,
    columns: Columns,
}

impl<W: Write> RecordWriter<W> {
    fn new(output: W, columns: Columns) -> Self {
        Self { csv: csv::WriterBuilder::new().has_headers(false).from_writer(output), columns }
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        let Record { dataset, instance, size, board, goal, solver, measures: m, .. } = record;
        let problem = [dataset, instance, size, board, goal, solver].map(|text| escape(text));
        let search = (record.repeat, m.status.as_str());
        let lengths = (m.length, m.lower_bound, m.h0.map(Cost));
        let work = (m.expanded, m.generated, m.iterations);
        let space = (m.peak_frontier, m.peak_stored, m.memory_bytes);
        let times = (m.wall_seconds.map(Seconds), m.cpu_seconds.map(Seconds));
        let costs = self.columns.costs.then(|| {
            let names = (escape(&record.domain), escape(&record.cost_model));
            (names, m.cost.map(Cost), m.cost_bound.map(Cost))
        });
        let world = self.columns.world.then_some(&record.world);
        let count = |name| m.counted.iter().find(|(own, _)| own == name).map(|&(_, count)| count);
        let counted: Vec<_> = self.columns.counters.iter().map(count).collect();
        let history = self.columns.history.then(|| spell_history(&m.history));
        // An empty slice takes no cell.
        let more = (costs.as_slice(), world.as_slice(), counted, history.as_slice());
        let cells = (problem, search, lengths, work, space, times, escape(&m.moves), more);
        self.csv.serialize(cells).map_err(io_error)
    }
}

fn spell_history(history: &[Improvement]) -> String {
    let spell = |better: &Improvement| {
        format!("{}:{}:{:.9}", format_cost(better.cost), better.expanded, better.seconds)
    };
    history.iter().map(spell).collect::<Vec<_>>().join(";")
}

/// Writes a results file of sliding tiles at unit cost: the header, then rows.
///
/// Text that a spreadsheet would take for a formula is escaped. Output is buffered, so call
/// [`flush`](Self::flush) at the end.
pub struct RowWriter<W: Write>(RecordWriter<W>);

impl<W: Write> RowWriter<W> {
    /// Starts a file by writing the header.
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = RecordWriter::new(output, Columns::default());
        writer.csv.write_record(COLUMNS).map_err(io_error)?;
        Ok(Self(writer))
    }

    /// Adds a row.
    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        self.0.write(&row.into())
    }

    /// Passes on all that is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.csv.flush()
    }
}

/// Turns records into their lines, one at a time.
pub(crate) struct LineMaker(RecordWriter<Line>);

/// The CSV writer lends out its output only by shared reference.
#[derive(Default)]
struct Line(RefCell<Vec<u8>>);

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl LineMaker {
    pub fn new(columns: &Columns) -> Self {
        Self(RecordWriter::new(Line::default(), columns.clone()))
    }

    /// Adds the record's line, with its line break, to `text`.
    pub fn append(&mut self, record: &Record, text: &mut Vec<u8>) {
        self.0.write(record).and_then(|()| self.0.csv.flush()).expect("memory takes any row");
        text.append(&mut self.0.csv.get_ref().0.borrow_mut());
    }
}

/// Unlike `io::Error::from`, keeps the kind, by which callers know a closed pipe.
pub(crate) fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

struct Cost(f64);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as u32 {
            whole if f64::from(whole) == self.0 => serializer.serialize_u32(whole),
            _ => serializer.serialize_str(&format_cost(self.0)),
        }
    }
}

/// A time with nine decimals. It has no exponent, so that `sort -n` and people can compare it.
struct Seconds(f64);

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut nanoseconds = (self.0 * 1e9 + 0.5) as u64;
        let mut text = *b"00000000000.000000000";
        let (point, mut start) = (11, text.len());
        while nanoseconds > 0 {
            start -= if start == point + 1 { 2 } else { 1 };
            text[start] = b'0' + (nanoseconds % 10) as u8;
            nanoseconds /= 10;
        }
        serializer.serialize_bytes(&text[start.min(point - 1)..])
    }
}
