//! Numbers and lengths on lines of their own. What each one means, only the whole file shows.

use std::collections::HashSet;

use compact_str::{CompactString, ToCompactString};

use super::collect::Collector;
use crate::Layout;
use tilebench_files::words::counted;

/// A lone number: a count, a size or a label.
pub struct Number {
    pub line: u32,
    pub value: usize,
    /// How many instances came before it.
    pub index: usize,
}

/// A line such as `Optimal: 22 moves`.
pub struct StatedLength {
    pub line: u32,
    pub moves: u32,
    pub rank: usize,
    /// How many instances came before it.
    pub index: usize,
    /// Whether other text stands between it and the board above.
    pub captioned: bool,
}

impl Number {
    /// Whether it is the side, the cells or the tiles of the board after it.
    fn is_size(&self, out: &Collector) -> bool {
        let size = out.instances[self.index.min(out.instances.len() - 1)].board.size();
        let side = size.rows() == size.cols() && self.value == size.rows();
        side || self.value == size.cells() || self.value == size.cells() - 1
    }
}

/// Takes the numbers as labels, if each board has a different one.
pub fn take_labels(numbers: &mut Vec<Number>, out: &Collector) -> Vec<CompactString> {
    let count = out.instances.len();
    let extra = numbers.len().saturating_sub(count);
    let last = &numbers[extra..];
    let mut seen = HashSet::new();
    let own = last.iter().enumerate().all(|(index, n)| n.index == index && seen.insert(n.value));
    if count < 2 || last.len() < count || !own || last.iter().all(|number| number.is_size(out)) {
        return Vec::new();
    }
    numbers.drain(extra..).map(|number| number.value.to_compact_string()).collect()
}

/// Reports each number that is neither a count nor a size.
pub fn check_numbers(numbers: &[Number], out: &mut Collector) {
    let count = out.instances.len();
    let size = out.instances[0].board.size();
    let boards = counted(count, "board");
    let may_be_pairs = numbers.len() == 1 && !out.settled && !out.has_own_goal(&out.instances[0]);
    for (position, number @ &Number { line, value, index }) in numbers.iter().enumerate() {
        let next = numbers.get(position + 1).map_or(count, |next| next.index);
        let counts = [count - index, next - index].contains(&value)
            || out.options.layout == Some(Layout::Pairs) && value == 2 * count;
        let error = if may_be_pairs && index == 0 && value * 2 == count {
            let message = format_args!(
                "the count is {value} but there are {boards}: give --layout pairs if each start is \
                 followed by its goal, or --layout lines or --layout grids if all are to be solved"
            );
            return out.faults.ambiguous(line, message);
        } else if counts || number.is_size(out) {
            continue;
        } else if index > 0 || value >= 10_000_000 {
            format!("{value} is not a board, a size or a count of boards")
        } else if value == size.cols() && out.declared_size().is_none() {
            format!("the size is {value} but the board is {size}: a row is missing or extra")
        } else {
            let message = format_args!("the count is {value} but the file holds {boards}");
            out.faults.warn("count", line, message);
            continue;
        };
        out.faults.error(line, error);
    }
}

/// Gives each length to its board. One above the first board or below the last shows the habit of
/// the file; without that, a length goes to the board that it alone touches.
pub fn attach_lengths(mut lengths: Vec<StatedLength>, out: &mut Collector) {
    let any_at = |index| lengths.iter().any(|length| length.index == index);
    let leading = any_at(0);
    let trailing = any_at(out.instances.len());
    lengths.sort_by_key(|length| length.rank);
    for StatedLength { line, moves, index, captioned, .. } in lengths {
        let apart = out.instances.get(index).map(|next| next.place.line > line + 1);
        let owner = match (leading, trailing, captioned, apart) {
            (true, false, ..) | (false, false, true, Some(false)) => Some(index),
            (false, true, ..) | (_, _, false, Some(true)) | (.., None) => index.checked_sub(1),
            _ => None,
        };
        let why = match owner.map(|owner| *out.instances[owner].length.get_or_insert(moves)) {
            Some(kept) if kept == moves => continue,
            Some(kept) => format!("also states {kept}"),
            None => "is unclear: write it after the board".to_owned(),
        };
        out.faults.warn(
            "stray length",
            line,
            format_args!("ignored this length, as its board {why}"),
        );
    }
}
