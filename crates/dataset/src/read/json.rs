//! JSON and JSON Lines: boards as arrays or strings, alone, in lists or in objects.
//!
//! Values stay as slices of the file until they are needed. That keeps a large file small in
//! memory, and tells each board's line.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Deserializer, value::RawValue};

use super::collect::{Collector, Entry};
use super::fields::Fields;
use super::limits::NESTING;
use super::line::Line;
use super::tiles::distinct_in;
use super::token::Token;
use super::words::{self, Heading, Role};
use tilebench_files::words::printable;

/// No board takes more bytes than this, however it is indented.
const BOARD_BYTES: usize = 1 << 15;
/// This many items show whether an array is a board or a list of them.
const SAMPLE_ITEMS: usize = 64;

/// Reads `text` if it is JSON. If it is `expected` to be, broken syntax is an error.
pub fn read(text: &str, expected: bool, out: &mut Collector) -> Option<String> {
    let fenced = text.trim_end().strip_suffix("```").filter(|_| text.starts_with("```"));
    let body = fenced.map_or(text, |body| &body[body.find('\n').unwrap_or(body.len())..]);
    let start: String = body.chars().filter(|c| !c.is_whitespace()).take(NESTING + 1).collect();
    if !expected && !start.starts_with(['[', '{']) {
        return None;
    }
    let mut reader = Reader { text, offset: 0, line: 1, out };
    if start.len() > NESTING && start.bytes().all(|byte| byte == b'[') {
        reader.value(body.trim_start(), "", None, NESTING + 1);
        return Some(String::new());
    }
    let objects = start.trim_start_matches('[').starts_with("{\"");
    let mut documents = Deserializer::from_str(body).into_iter::<&RawValue>().peekable();
    let mut count = 0;
    while let Some(document) = documents.next()
        && !reader.out.faults.give_up()
    {
        match document {
            // Arrays on lines of their own may be the rows of a grid, which is plain text's to tell.
            Ok(_) if !objects && documents.peek().is_some() => return None,
            Ok(value) => reader.element(value.get(), 0),
            Err(_) if !expected && !objects => return None,
            Err(error) => {
                let message = error.to_string();
                let column = error.column();
                let cause = message.split(" at line ").next().unwrap_or_default();
                let message = format_args!("this is not valid JSON: {cause} at column {column}");
                reader.out.faults.error(error.line() as u32, message);
                break;
            }
        }
        count += 1;
    }
    Some(if count > 1 { "JSON Lines" } else { "JSON" }.to_owned())
}

struct Reader<'a> {
    text: &'a str,
    /// The last place whose line was asked for, and that line.
    offset: usize,
    line: u32,
    out: &'a mut Collector,
}

impl<'a> Reader<'a> {
    /// The line on which `value` starts. Values are visited in the file's order.
    fn line_of(&mut self, value: &str) -> u32 {
        let offset = (value.as_ptr().addr() - self.text.as_ptr().addr()).max(self.offset);
        self.line += self.text[self.offset..offset].matches('\n').count() as u32;
        self.offset = offset;
        self.line
    }

    /// Reads a value that must hold at least one board.
    fn element(&mut self, value: &'a str, depth: usize) {
        let before = self.out.instances.len();
        let line = self.line_of(value);
        self.value(value, "", None, depth);
        let no_board = self.out.instances.len() == before && !self.out.faults.any();
        if no_board && value.starts_with('{') && (depth > 0 || before > 0) {
            self.out.faults.error(line, "this object has no board: name its key with --column");
        }
    }

    fn value(&mut self, value: &'a str, label: &str, length: Option<u32>, depth: usize) {
        let line = self.line_of(value);
        if depth > NESTING {
            let message = format_args!("nested deeper than the limit of {NESTING} levels");
            return self.out.faults.ambiguous(line, message);
        } else if value.starts_with('{') {
            return self.object(value, label, line, depth);
        } else if !value.starts_with('[') || is_board(value) {
            return self.board(value, label, length, line);
        }
        let sample: Vec<&str> = items(value).take(SAMPLE_ITEMS).collect();
        let count = |test: fn(&str) -> bool| sample.iter().filter(|item| test(item)).count();
        match sample.iter().position(|item| holds_boards(item)) {
            None if sample.is_empty() => {}
            None => self.board(value, label, length, line),
            // A tuple: `["case A", [2, 3, …], 19]`.
            Some(at)
                if (2..5).contains(&sample.len())
                    && count(holds_boards) == 1
                    && count(is_container) == 1 =>
            {
                let label = unquoted(if at > 0 { sample[0] } else { "" });
                let length = sample.get(at + 1).and_then(|item| Line::cell(item, 0).lone_number());
                self.value(sample[at], &label, length, depth + 1);
            }
            Some(_) => {
                for item in items(value) {
                    if self.out.faults.give_up() {
                        break;
                    }
                    self.element(item, depth + 1);
                }
            }
        }
    }

    fn object(&mut self, value: &'a str, label: &str, line: u32, depth: usize) {
        let members = Member::all(value, self.out.options.column.as_deref());
        let (found, named) = boards(&members, self.out.options.column.is_some());
        let Some(first) = found.first() else { return };
        if let (true, Some(second)) = (named, found.get(1)) {
            let first = printable(&first.key);
            let second = printable(&second.key);
            let message =
                format_args!("both `{first}` and `{second}` hold a board: pick one with --column");
            self.out.faults.ambiguous(line, message);
        }
        // Keys that say nothing else are labels, and then each list of numbers should be a board.
        let keyed = !named && !first.is(Role::Boards);
        let passed_over = |member: &&Member<'_>| match (member.heading, member.value) {
            (Some(_), _) => false,
            (None, value) if keyed => {
                value.starts_with('[') && !holds_boards(value) && value.contains(char::is_numeric)
            }
            (None, value) => holds_boards(value) && is_board(value) && !member.key.contains("path"),
        };
        if let (Some(member), None) = (members.iter().find(passed_over), &self.out.options.column) {
            let key = printable(&member.key);
            let message = format_args!("`{key}` is read neither as a board nor as a goal");
            self.out.faults.warn("ignored", line, message);
        }

        let outer = (self.out.size, self.out.goal.clone());
        let is_field = |member: &Member<'_>| {
            !member.chosen
                && (member.is(Role::Goal) || member.is(Role::Size) || !is_container(member.value))
        };
        let fields = Fields(members.iter().map(|m| m.heading.filter(|_| is_field(m))).collect());
        let cells: Vec<_> = members.iter().map(|member| unquoted(member.value)).collect();
        let (own, length) = fields.read(&|at| &cells[at], line, self.out);
        for member in &found {
            self.out.positions_heading(words::mentions_positions(&member.key), line);
            let (label, length) = match own.is_empty() {
                _ if found.len() > 1 => (&*member.key, None),
                true => (if keyed { &member.key } else { label }, length),
                false => (own.as_str(), length),
            };
            self.value(member.value, label, length, depth + 1);
        }
        (self.out.size, self.out.goal) = outer;
    }

    fn board(&mut self, value: &str, label: &str, length: Option<u32>, line: u32) {
        *self.out.item.get_or_insert(0) += 1;
        if value.len() > BOARD_BYTES {
            let message = "this is too long for a board, of which the largest is 16x16";
            return self.out.faults.error(line, message);
        }
        self.out.add_cell(Line::cell(&unquoted(value), line).whole().map(|tiles| Entry {
            tiles,
            label: label.into(),
            length,
        }));
    }
}

struct Member<'a> {
    key: Cow<'a, str>,
    value: &'a str,
    heading: Option<Heading>,
    /// Whether `--column` names it.
    chosen: bool,
}

impl<'a> Member<'a> {
    /// An object's members in the file's order, less those that are `null`.
    fn all(object: &'a str, choice: Option<&str>) -> Vec<Self> {
        let mut items = items(object);
        let pairs = std::iter::from_fn(|| Some((unquoted(items.next()?), items.next()?)));
        let member = |(key, value): (Cow<'a, str>, &'a str)| {
            let chosen = choice.is_some_and(|choice| choice.eq_ignore_ascii_case(&key));
            Self { heading: words::heading(&key), key, value, chosen }
        };
        pairs.filter(|(_, value)| *value != "null").map(member).collect()
    }

    fn is(&self, role: Role) -> bool {
        self.heading.is_some_and(|(own, _)| own == role)
    }
}

/// The members to read, and whether a name marks them as this object's own board.
fn boards<'m, 'a>(members: &'m [Member<'a>], has_choice: bool) -> (Vec<&'m Member<'a>>, bool) {
    let select = |test: &dyn Fn(&Member<'_>) -> bool| {
        Some(members.iter().filter(|m| test(m)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    // `puzzle1` and `puzzle2` are labels.
    let is_start = |m: &Member<'_>| {
        let headed = m.is(Role::Board) && !m.key.contains(char::is_numeric);
        headed && (is_container(m.value) || holds_boards(m.value))
    };
    if let Some(own) = select(&|m| if has_choice { m.chosen } else { is_start(m) }) {
        return (own, true);
    }
    let may_hold = |m: &Member<'_>| holds_boards(m.value) && (!has_choice || m.value.contains('{'));
    let others = select(&|m| m.is(Role::Boards) && is_container(m.value))
        .or_else(|| select(&|m| !m.is(Role::Goal) && may_hold(m)));
    (others.unwrap_or_default(), false)
}

/// The items of a valid array, or the keys and values of a valid object, in turn.
fn items(container: &str) -> impl Iterator<Item = &str> {
    let mut rest = container;
    std::iter::from_fn(move || {
        // One character, a bracket, a comma or a colon, comes before each.
        rest = rest.trim_start().get(1..)?.trim_start();
        let item = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[item.len()..];
        Some(item)
    })
}

fn unquoted(value: &str) -> Cow<'_, str> {
    let text = value.starts_with('"').then(|| serde_json::from_str::<String>(value).ok());
    text.flatten().map_or(value.into(), Cow::from)
}

fn is_container(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

fn is_board(value: &str) -> bool {
    value.len() <= BOARD_BYTES && !value.contains('{') && Line::cell(value, 0).board().is_some()
}

/// Whether `value` is a board, sound or not, or may have some inside. A row of a board is neither.
fn holds_boards(value: &str) -> bool {
    if is_container(value) && (value.len() > BOARD_BYTES || value.contains('{')) {
        return true;
    }
    let text = unquoted(&value[..value.floor_char_boundary(BOARD_BYTES)]);
    let cell = Line::cell(&text, 0);
    let values = || cell.tokens.iter().filter_map(Token::tile);
    let count = values().count();
    let spaced =
        count >= 6 && count * 2 > cell.tokens.len() && distinct_in(values(), 0..count + 1) >= 5;
    let is_run =
        |token| cell.run(token).is_some_and(|run| run.len() >= 8 && distinct_in(run, 0..16) >= 7);
    let smallest =
        || cell.tokens.len() > 1 && cell.board().is_some_and(|tiles| tiles.values.contains(&0));
    spaced || cell.tokens.iter().any(is_run) || smallest()
}
