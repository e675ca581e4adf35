//! Standard input for a judge: each line is answered before the next is read.
//!
//! That is only sound for bare boards, one a line. So the stream first looks at what has already
//! arrived, and for any other layout it waits for the end and reads the input as a file.

use std::io::{BufRead, Chain, Cursor, ErrorKind, Read, Take};

use compact_str::ToCompactString;
use tilebench_puzzle::Size;

use super::blanks::{SPACE_AS_BLANK, mark_board};
use super::collect::Collector;
use super::decode::decode;
use super::hints::GoalWatch;
use super::input::read_bytes;
use super::limits::{self, LINE_BYTES};
use super::line::Line;
use super::margin::Margin;
use super::token::Kind;
use super::{source, words};
use crate::{Instance, Layout, Place, ReadError, ReadOptions};
use tilebench_files::words::counted;

/// The most that is read to see whether lines can be answered one at a time.
const PROBE_BYTES: usize = 1 << 16;

/// Boards from a pipe or a terminal.
///
/// Bare boards, one a line, are each given as soon as the line has arrived; a damaged line is an
/// `Err`, and the boards after it still follow. Any other layout is given once the input has ended.
pub struct BoardStream<R> {
    /// What has been looked at, and the rest. The limit becomes 0 at the end, since a terminal
    /// would be waited for again.
    input: Chain<Cursor<Vec<u8>>, Take<R>>,
    name: String,
    state: State,
    out: Collector,
    margin: Margin,
    watch: GoalWatch,
    warnings: Vec<String>,
    line: u32,
    /// Whether the last byte was a `\r`, whose `\n` may arrive late.
    after_return: bool,
    /// Whether a space has stood for the blank.
    spaced: bool,
    boards: usize,
    /// A number before the first board, and its line.
    count: Option<(usize, u32)>,
}

enum State {
    Undecided,
    LineByLine,
    Read(std::vec::IntoIter<Instance>),
}

impl<R: BufRead> BoardStream<R> {
    /// Messages call the input `name`.
    pub fn new(input: R, name: &str, options: &ReadOptions) -> Self {
        Self {
            input: Cursor::new(Vec::new()).chain(input.take(u64::MAX)),
            name: name.to_owned(),
            state: State::Undecided,
            out: Collector::new(Place::file(name, "line"), options),
            margin: Margin::default(),
            watch: GoalWatch::new(),
            warnings: Vec::new(),
            line: 0,
            after_return: false,
            spaced: false,
            boards: 0,
            count: None,
        }
    }

    /// The warnings since the last call. Call it after each board, and once more at the end.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.extend(self.out.faults.take_warnings());
        std::mem::take(&mut self.warnings)
    }

    fn decide(&mut self) -> Result<State, ReadError> {
        let (held, rest) = self.input.get_mut();
        let place = &self.out.faults.place;
        let (held, mut buffer) = (held.get_mut(), vec![0; PROBE_BYTES]);
        while rest.limit() > 0 && held.len() < PROBE_BYTES {
            match rest.read(&mut buffer) {
                Ok(0) => rest.set_limit(0),
                Ok(count) => held.extend_from_slice(&buffer[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(source::unreadable(place, &error)),
            }
            let whole =
                held.iter().rposition(|byte| b"\n\r".contains(byte)).map_or(0, |end| end + 1);
            let end = if rest.limit() > 0 { whole } else { held.len() };
            match is_line_by_line(&held[..end], &self.out.options) {
                None if rest.limit() > 0 => {}
                // An input without even a word is a judge's with no cases.
                None if held.trim_ascii().is_empty() => return Ok(State::LineByLine),
                Some(true) => return Ok(State::LineByLine),
                _ => break,
            }
        }
        let bytes = source::load(&mut self.input, place)?;
        let dataset = read_bytes(&bytes, &self.name, &self.out.options)?;
        self.warnings = dataset.warnings;
        Ok(State::Read(dataset.instances.into_iter()))
    }

    /// The next line, without its end.
    fn next_line(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        self.line = self.line.saturating_add(1);
        let mut line = Vec::new();
        let place = self.out.faults.place.at(self.line);
        for byte in self.input.by_ref().bytes() {
            let byte = byte.map_err(|error| source::unreadable(&place, &error))?;
            match (std::mem::replace(&mut self.after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ if line.len() < LINE_BYTES => line.push(byte),
                _ => return Err(ReadError::new(place.say(limits::line_too_long()))),
            }
        }
        self.input.get_mut().1.set_limit(0);
        Ok((!line.is_empty()).then_some(line))
    }

    /// Takes one line, which leaves an instance, a fault or neither in the collector.
    fn take(&mut self, text: &str) {
        let out = &mut self.out;
        // Where the blank is written out, a space at the end is only padding.
        let text = if out.shows_blank && !self.spaced { text.trim_end_matches(' ') } else { text };
        let marked = mark_board(text, out.declared_size());
        if marked.as_ref().is_some_and(|marked| marked.space) {
            self.spaced = true;
            out.faults.warn("mark", self.line, SPACE_AS_BLANK);
        }
        let line = Line::new(marked.as_ref().map_or(text, |marked| &marked.text), self.line);
        if line.is_decoration() {
            return self.margin.text(&line, out);
        } else if ["0", "-1", "e", "end"]
            .iter()
            .any(|end| line.text.trim().eq_ignore_ascii_case(end))
        {
            return;
        } else if let (Some(count), 0, None) = (count(&line), self.boards, self.count) {
            return self.count = Some((count as usize, line.number));
        }
        self.boards += 1;
        if std::mem::take(&mut self.margin.goal_follows) || words::mentions_goal(line.text) {
            let message = "a goal comes too late for the boards already answered: give --layout \
                           pairs or --goal";
            return out.faults.error(line.number, message);
        }
        match line.whole() {
            Ok(tiles) => {
                let size = out.size_of(&tiles);
                self.margin.board(tiles.with_lost_zero(size).into(), out);
            }
            Err(flaw) => out.faults.flaw(&flaw),
        }
        out.overrule_goals();
    }

    /// The outer error ends the input. The inner one is only that line's.
    fn next_by_line(&mut self) -> Result<Option<Result<Instance, ReadError>>, ReadError> {
        while let Some(bytes) = self.next_line()? {
            match decode(&bytes) {
                Ok(decoded) => self.take(&decoded.text),
                Err(why) => self.out.faults.error(self.line, why),
            }
            let instance = self.out.instances.pop();
            if let Err(error) = self.out.faults.take_error() {
                return Ok(Some(Err(error)));
            } else if let Some(mut instance) = instance {
                if instance.label.is_empty() {
                    instance.label = self.boards.to_compact_string();
                }
                self.watch.see(&instance);
                return Ok(Some(Ok(instance)));
            }
        }
        if let Some((count, line)) = self.count {
            let cells = self.out.cells.unwrap_or(1);
            let boards = counted(self.boards, "board");
            let pairs =
                (count * 2 == self.boards).then_some("; for starts and goals, give --layout pairs");
            if pairs.is_some() || ![self.boards, cells, cells - 1, cells.isqrt()].contains(&count) {
                let message = format!("the count is {count} but there were {boards}");
                self.out.faults.warn("count", line, message + pairs.unwrap_or_default());
            }
        }
        let stated = self.out.options.goal.is_some() || self.out.states_goals();
        self.warnings.extend(self.watch.warning(stated, &self.out.faults.place));
        Ok(None)
    }
}

impl<R: BufRead> Iterator for BoardStream<R> {
    type Item = Result<Instance, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let last = match &mut self.state {
            State::Read(instances) => return instances.next().map(Ok),
            State::Undecided => match self.decide().map(|state| self.state = state) {
                Ok(()) => return self.next(),
                Err(error) => Some(Err(error)),
            },
            State::LineByLine => match self.next_by_line() {
                Ok(Some(item)) => return Some(item),
                last => last.err().map(Err),
            },
        };
        self.state = State::Read(Vec::new().into_iter());
        last
    }
}

/// A count, or the size of the boards, alone on its line.
fn count(line: &Line<'_>) -> Option<u32> {
    let is_board = line.board().is_some_and(|tiles| tiles.len() >= 6);
    line.lone_number().filter(|&count| count < 10_000_000 && !is_board)
}

/// Whether the input that starts with these lines is bare boards, or `None` if they do not show.
fn is_line_by_line(bytes: &[u8], options: &ReadOptions) -> Option<bool> {
    let as_lines = options.layout.is_none_or(|it| it == Layout::Lines) && options.column.is_none();
    // Lines are cut at bytes, which will not do for UTF-16.
    let Some(decoded) = decode(bytes).ok().filter(|_| as_lines && !bytes.contains(&0)) else {
        return Some(false);
    };
    let marked = |line| mark_board(line, options.size).map_or(line.to_owned(), |it| it.text);
    let text = decoded.text.lines().map(marked).collect::<Vec<_>>().join("\n");
    let mut lines = Line::all(&text).filter(|line| !line.is_decoration()).peekable();
    lines.next_if(|line| count(line).is_some());
    let first = lines.next()?;
    if first.is_open() || first.comment.is_some() {
        return Some(false);
    }
    // `1 2 3 4` is a 2x2 board, but far more often the top row of a 4x4.
    let is_top_row = |values: &[u32]| match (values.contains(&0), values.is_sorted()) {
        (blank, sorted) if values.len() == 4 => !blank || sorted,
        (blank, sorted) => !blank && sorted,
    };
    Some(match (read_bytes(bytes, "", options), first.board()) {
        // Sound input must read line by line just as it does as a file.
        (Ok(dataset), Some(tiles)) => {
            let own = &dataset.instances[0];
            let is_words =
                |line: &Line<'_>| line.tokens.iter().all(|t| !matches!(t.kind, Kind::Number(_)));
            let mut later = Line::all(&text).skip(first.number as usize);
            (own.place.line, own.board.size().cells()) == (first.number, tiles.len())
                && (options.size.is_some() || !is_top_row(&tiles.values))
                && lines
                    .all(|line| line.board().is_some() || line.tokens.len() == 1 || is_words(&line))
                && !later.any(|line| words::mentions_goal(line.comment.unwrap_or(line.text)))
        }
        (Ok(_), None) => false,
        // Damaged input is a judge's if it starts with a square board, give or take a tile, and
        // does not go on as a large grid would.
        (Err(error), board) => {
            let cells = first.whole().map_or(first.tokens.len(), |tiles| tiles.len());
            let square = [cells, cells + 1].map(Size::square) != [None; 2] || cells == 7;
            let smallest = board.is_some() && cells == 4;
            let long = lines.find(|line| smallest || line.tokens.len() >= 6);
            let nearly = |line: &Line<'_>| line.board().is_some() || line.is_nearly_a_board();
            (!error.ambiguous || cells == 8)
                && square
                && nearly(&first)
                && first.tokens.iter().filter(|token| token.is_word()).count() <= 1
                && long.map_or(!smallest, |line| nearly(&line))
        }
    })
}
