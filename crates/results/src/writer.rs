//! Rows to CSV.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use tilebench_files::formula::escape;
use tilebench_files::words::format_cost;
use tilebench_solvers::{Better, Counter};

use crate::{Columns, Record};

/// Turns records into their lines, one at a time.
pub struct RowWriter {
    csv: csv::Writer<Line>,
    columns: Columns,
}

impl RowWriter {
    /// For a file with these columns.
    pub fn new(columns: &Columns) -> Self {
        let csv = csv::WriterBuilder::new().has_headers(false).from_writer(Line::default());
        Self { csv, columns: columns.clone() }
    }

    /// Adds the record's line, with its line break, to `text`.
    pub fn append(&mut self, record: &Record, text: &mut Vec<u8>) {
        let Record { dataset, instance, size, board, goal, solver, measures: m, .. } = record;
        let problem = [dataset, instance, size, board, goal, solver].map(|text| escape(text));
        let search = (record.repeat, m.status.name());
        let lengths = (m.length, m.lower_bound, m.h0.map(Cost));
        let work = (m.expanded, m.generated, m.iterations);
        let space = (m.peak_frontier, m.peak_stored, m.memory_bytes);
        let times = (m.wall_seconds.map(Seconds), m.cpu_seconds.map(Seconds));
        let costs = self.columns.costs.then(|| {
            let names = (escape(&record.domain), escape(&record.cost_model));
            (names, m.cost.map(Cost), m.cost_bound.map(Cost))
        });
        let world = self.columns.world.then_some(&record.world);
        let definition = self.columns.definition.then_some(&record.definition);
        let count = |name: &String| {
            let declared = m.counted.iter().find(|(own, _)| own == name).map(|&(_, count)| count);
            declared.or(m.necessary.filter(|_| name == Counter::NECESSARY.name))
        };
        let counted: Vec<_> = self.columns.counters.iter().map(count).collect();
        let history = self.columns.history.then(|| spell_history(&m.history));
        // An empty slice takes no cell.
        let more = (
            costs.as_slice(),
            world.as_slice(),
            definition.as_slice(),
            counted,
            history.as_slice(),
        );
        let cells = (problem, search, lengths, work, space, times, escape(&m.moves), more);
        self.csv
            .serialize(cells)
            .and_then(|()| Ok(self.csv.flush()?))
            .expect("memory takes any row");
        text.append(&mut self.csv.get_ref().0.borrow_mut());
    }
}

fn spell_history(history: &[Better]) -> String {
    let spell = |better: &Better| {
        format!("{}:{}:{:.9}", format_cost(better.cost), better.expanded, better.seconds)
    };
    history.iter().map(spell).collect::<Vec<_>>().join(";")
}

/// A whole results file. Text that a spreadsheet would take for a formula is escaped.
pub fn to_csv(records: &[Record]) -> Vec<u8> {
    let columns = Columns {
        costs: records.iter().any(Record::needs_costs),
        world: records.iter().any(|record| !record.world.is_empty()),
        definition: records.iter().any(|record| !record.definition.is_empty()),
        ..Columns::default()
    };
    let mut text = columns.header().into_bytes();
    let mut lines = RowWriter::new(&columns);
    records.iter().for_each(|record| lines.append(record, &mut text));
    text
}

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
        let point = 11;
        let mut start = text.len();
        while nanoseconds > 0 {
            start -= if start == point + 1 { 2 } else { 1 };
            text[start] = b'0' + (nanoseconds % 10) as u8;
            nanoseconds /= 10;
        }
        serializer.serialize_bytes(&text[start.min(point - 1)..])
    }
}
