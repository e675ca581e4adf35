//! Delimited files: the one place where text is split into rows and cells.

use std::io::{self, Read};

use csv::ByteRecord;

/// The separators that spreadsheets and scripts put between cells, the commonest first.
pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Far above the longest row, a depth-first path on a large board.
const LONGEST_ROW: usize = 128 << 20;

/// A cursor over the rows of a file. They may have any lengths and any system's line ends.
///
/// ```
/// let mut rows = tilebench_files::sheet::Rows::new(&b"a;b\r\n\r\n\"c;d\"\r\n"[..], b';');
/// assert!(rows.advance()? && rows.advance()?);
/// assert_eq!((rows.line(), rows.cell(0)), (3, "c;d"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Rows<R> {
    reader: csv::Reader<PlainLines<R>>,
    record: ByteRecord,
}

impl<R: Read> Rows<R> {
    /// Before the first row.
    pub fn new(source: R, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        Self { reader: builder.from_reader(PlainLines::new(source)), record: ByteRecord::new() }
    }

    /// Moves to the next row that is not an empty line, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.reader.get_mut().row_bytes = 0;
        self.reader.read_byte_record(&mut self.record).map_err(io_error)
    }

    /// The row's cells, as bytes.
    pub fn record(&self) -> &ByteRecord {
        &self.record
    }

    /// One of them. It is empty if it lies past the row's end, or is not UTF-8.
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(column).and_then(|cell| str::from_utf8(cell).ok()).unwrap_or_default()
    }

    /// The line, from 1, on which the row begins.
    pub fn line(&self) -> usize {
        let inside = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count();
        let breaks = inside + usize::from(!self.is_unfinished());
        (self.reader.position().line() as usize).saturating_sub(breaks).max(1)
    }

    /// How many bytes lie before the row's end, where each line end counts as one.
    pub fn end(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// Whether the file ends in this row, before a line end closes it.
    pub fn is_unfinished(&self) -> bool {
        self.reader.get_ref().has_ended
    }

    /// Fails if a quote that is never closed has taken in the rows after this one.
    pub fn check_quotes(&self) -> Result<(), &'static str> {
        let is_open = self.is_unfinished() && self.record.as_slice().contains(&b'\n');
        if is_open { Err("a quote is opened and never closed") } else { Ok(()) }
    }
}

/// The cells of each row of a text, with the line on which it begins.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut rows = Rows::new(text.as_bytes(), separator);
    std::iter::from_fn(move || {
        rows.advance().ok().filter(|&more| more)?;
        Some((rows.line(), (0..rows.record.len()).map(|at| rows.cell(at).to_owned()).collect()))
    })
}

/// Rows as a file. Their cells must have been [kept from being formulas](crate::formula) already.
pub fn join(rows: &[Vec<String>], separator: u8) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    let written = rows.iter().try_for_each(|row| writer.write_record(row));
    written.ok().and(writer.into_inner().ok()).expect("rows of any length fit in memory")
}

/// Unlike `io::Error::from`, this keeps the kind, by which callers know a closed pipe.
pub fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Ends every line with `\n`, so that lines are numbered alike in files from any system. It also
/// refuses a row that never ends.
struct PlainLines<R> {
    source: R,
    after_return: bool,
    has_ended: bool,
    row_bytes: usize,
}

impl<R> PlainLines<R> {
    fn new(source: R) -> Self {
        Self { source, after_return: false, has_ended: false, row_bytes: 0 }
    }
}

impl<R: Read> Read for PlainLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.has_ended = read == 0;
        self.row_bytes += read;
        if self.row_bytes > LONGEST_ROW {
            return Err(io::Error::other("a row is longer than 128 MiB; is a quote left open?"));
        }
        if read == 0 || !(self.after_return || buffer[..read].contains(&b'\r')) {
            return Ok(read);
        }
        let mut kept = 0;
        for position in 0..read {
            let byte = buffer[position];
            if !(self.after_return && byte == b'\n') {
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.after_return = byte == b'\r';
        }
        if kept > 0 { Ok(kept) } else { self.read(buffer) }
    }
}
