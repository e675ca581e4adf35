//! What a table's row or a JSON object says about its board: label, length, size and goal.

use compact_str::CompactString;
use tilebench_puzzle::Goal;

use super::collect::Collector;
use super::line::Line;
use super::words::{Heading, Role};
use crate::{GoalSpec, Layout};
use tilebench_files::words::printable;

/// Which column or member plays each role.
#[derive(Debug)]
pub struct Fields(pub Vec<Option<Heading>>);

impl Fields {
    pub fn find(&self, role: Role) -> Option<usize> {
        let ranked = self.0.iter().zip(0..).filter_map(|(heading, at)| Some(((*heading)?, at)));
        let own = ranked.filter(|((own, _), _)| *own == role);
        own.min_by_key(|((_, rank), _)| *rank).map(|(_, at)| at)
    }

    /// The label and the length. The size and the goal are declared to `out`.
    pub fn read<'a>(
        &self,
        cell: &dyn Fn(usize) -> &'a str,
        line: u32,
        out: &mut Collector,
    ) -> (CompactString, Option<u32>) {
        let get = |role| self.find(role).map_or("", cell);
        let size = match (get(Role::Size), get(Role::Rows), get(Role::Cols)) {
            (_, rows, cols) if !rows.is_empty() && !cols.is_empty() => format!("{rows}x{cols}"),
            (size, ..) => size.replace(['[', ']', ' ', '\n'], "").replace(',', "x"),
        };
        if size.contains(['x', 'X', '×']) && size.contains(char::is_numeric) {
            out.size = printable(&size).parse().map_err(|error| out.faults.error(line, error)).ok();
        }
        if !get(Role::Goal).is_empty() {
            out.goal = goal(get(Role::Goal), line, out);
            out.options.layout.take_if(|layout| *layout == Layout::Pairs);
        }
        (get(Role::Label).into(), length(get(Role::Length), line, out))
    }
}

fn goal(text: &str, line: u32, out: &mut Collector) -> Option<GoalSpec> {
    let cell = Line::cell(text, line);
    let tiles = match Goal::named(text) {
        Some(goal) => return Some(goal.into()),
        None if text.contains(char::is_numeric) => cell.whole(),
        None => Err(cell.spot(0).flaw(GoalSpec::unknown(text))),
    };
    let tiles = tiles.map_err(|flaw| out.faults.flaw(&flaw)).ok()?;
    out.goal_of(&tiles.with_lost_zero(out.declared_size()))
}

fn length(text: &str, line: u32, out: &mut Collector) -> Option<u32> {
    let length = Line::cell(text, line).lone_number();
    // `unsolvable`, `-1` and a path of letters state no length, and are no mistake.
    if length.is_none() && text.contains(char::is_numeric) && text != "-1" {
        let message = format_args!("`{:.40}` is not a length, and is ignored", printable(text));
        out.faults.warn("length", line, message);
    }
    length
}
