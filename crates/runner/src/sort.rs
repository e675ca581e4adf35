//! Puts rows in the order of their jobs, in bounded memory: an external merge sort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::index::Index;
use crate::output::Draft;
use crate::{Columns, Error};
use tilebench_files::folder_of;
use tilebench_results::RowReader;
use tilebench_results::RowWriter;

/// How much text is sorted in memory at a time.
const CHUNK_BYTES: usize = 4 << 20;

/// The rows of `inputs`, in order, as a draft of `target`. Of two rows of one job the later stays.
pub(crate) fn sorted(
    inputs: &[&Path],
    index: &Index,
    columns: &Columns,
    target: &Path,
) -> Result<Draft, Error> {
    let failed = |cause: io::Error| match cause.kind() {
        io::ErrorKind::WouldBlock => Error::Busy { path: target.to_owned() },
        _ => Error::Write { path: target.to_owned(), cause },
    };
    let mut sorter = Sorter::new(folder_of(target), CHUNK_BYTES).map_err(failed)?;
    let mut lines = RowWriter::new(columns);
    for input in inputs {
        let mut reader = RowReader::open(input)?;
        while let Some(row) = reader.next_row()? {
            let job = index.find(&row).map_err(|reason| reader.fault(reason))?;
            sorter.add(index.jobs.number(job), |text| lines.append(&row, text)).map_err(failed)?;
        }
    }
    let write = || {
        let mut draft = Draft::new(target)?;
        draft.file().write_all(columns.header().as_bytes())?;
        sorter.finish(draft.file())?;
        Ok(draft)
    };
    write().map_err(failed)
}

/// Sorts lines by key, a chunk at a time, into a scratch file, and then merges the chunks.
struct Sorter {
    chunk_bytes: usize,
    text: Vec<u8>,
    lines: Vec<(usize, Range<usize>)>,
    /// Each line in it comes after its key and its length.
    scratch: File,
    /// Where each chunk lies in `scratch`.
    chunks: Vec<Range<u64>>,
}

impl Sorter {
    fn new(folder: &Path, chunk_bytes: usize) -> io::Result<Self> {
        let scratch = tempfile::tempfile_in(folder)?;
        Ok(Self { chunk_bytes, text: Vec::new(), lines: Vec::new(), scratch, chunks: Vec::new() })
    }

    fn add(&mut self, key: usize, append: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let start = self.text.len();
        append(&mut self.text);
        self.lines.push((key, start..self.text.len()));
        if self.text.len() >= self.chunk_bytes { self.end_chunk() } else { Ok(()) }
    }

    fn end_chunk(&mut self) -> io::Result<()> {
        self.lines.sort_by_key(|(key, _)| *key);
        let mut scratch = BufWriter::with_capacity(1 << 16, &self.scratch);
        let start = scratch.stream_position()?;
        for (key, line) in self.lines.drain(..) {
            scratch.write_all(&key.to_ne_bytes())?;
            scratch.write_all(&line.len().to_ne_bytes())?;
            scratch.write_all(&self.text[line])?;
        }
        self.chunks.push(start..scratch.stream_position()?);
        self.text.clear();
        Ok(())
    }

    fn finish(mut self, output: impl Write) -> io::Result<()> {
        self.end_chunk()?;
        let open = |range| BufReader::new(Chunk { file: &self.scratch, range });
        let mut chunks: Vec<_> = self.chunks.iter().cloned().map(open).collect();
        // The next key of each chunk. On a tie the earlier chunk comes first.
        let mut heads = BinaryHeap::new();
        for (at, chunk) in chunks.iter_mut().enumerate() {
            heads.extend(read_number(chunk)?.map(|key| Reverse((key, at))));
        }
        let mut output = BufWriter::with_capacity(1 << 16, output);
        let mut line = Vec::new();
        while let Some(Reverse((key, at))) = heads.pop() {
            let chunk = &mut chunks[at];
            line.resize(read_number(chunk)?.ok_or(io::ErrorKind::UnexpectedEof)?, 0);
            chunk.read_exact(&mut line)?;
            heads.extend(read_number(chunk)?.map(|key| Reverse((key, at))));
            if heads.peek().is_none_or(|Reverse((next, _))| *next != key) {
                output.write_all(&line)?;
            }
        }
        output.flush()
    }
}

fn read_number(chunk: &mut impl io::BufRead) -> io::Result<Option<usize>> {
    if chunk.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut bytes = [0; size_of::<usize>()];
    chunk.read_exact(&mut bytes).map(|()| Some(usize::from_ne_bytes(bytes)))
}

/// A part of a file that other readers share.
struct Chunk<'a> {
    file: &'a File,
    range: Range<u64>,
}

impl Read for Chunk<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.range.start))?;
        let count = self.file.take(self.range.end - self.range.start).read(buffer)?;
        self.range.start += count as u64;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn any_chunk_size_gives_the_last_line_of_each_key_in_order() {
        let lines: Vec<_> = (0..3000).map(|at| (at * at % 701, format!("line {at}\n"))).collect();
        let expected: String = BTreeMap::from_iter(lines.clone()).into_values().collect();
        for chunk_bytes in [1, 100, 10_000, 1 << 20] {
            let mut sorter = Sorter::new(&std::env::temp_dir(), chunk_bytes).unwrap();
            for (key, line) in &lines {
                sorter.add(*key, |text| text.extend(line.bytes())).unwrap();
            }
            let mut output = Vec::new();
            sorter.finish(&mut output).unwrap();
            assert_eq!(String::from_utf8(output).unwrap(), expected);
        }
    }
}
