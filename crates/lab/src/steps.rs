//! A trace as a table with one row for each step.

use std::io::{self, Write};

use tilebench_core::{Fate, Side};
use tilebench_report::{Cell, Column, Format, Kind, Table};

use crate::Trace;
use crate::record::{Node, Step, Twin};
use tilebench_files::words::{capitalised, decimal, plural};

/// An empty cell would show as a dash, and here most cells of a column may be empty.
fn or_blank(value: Option<impl Into<Cell>>) -> Cell {
    value.map_or_else(|| "".into(), Into::into)
}

/// Two decimals, unless all the values are `whole`.
pub(crate) fn kind(mut values: impl Iterator<Item = f64>, whole: Kind) -> Kind {
    if values.all(|value| value.fract() == 0.0) { whole } else { Kind::Decimal(2) }
}

impl Trace {
    /// One row for each step, with each state as the results file has it.
    pub fn table(&self) -> Table {
        self.table_with(&|state| self.record.states[state].clone())
    }

    /// Writes one row for each step. People see the columns that this search has a use for, and CSV
    /// has them all.
    pub fn write_steps(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv | Format::Json => self.table(),
            _ => self.table_with(&|state| self.shown(state, " / ")),
        }
        .write(format, out)
    }

    fn columns(&self) -> [Column; 13] {
        let nodes = &self.record.nodes;
        let steps = &self.record.steps;
        let two_sided = nodes.iter().any(|node| node.side == Side::Backward);
        let has_frontier =
            steps.iter().any(|step| matches!(step, Step::Expand { frontier: Some(_), .. }));
        let informed = nodes.iter().any(|node| node.h.is_some());
        let ranks = steps.iter().filter_map(|step| match step {
            Step::Expand { f, .. } => Some(*f),
            _ => None,
        });
        let g = kind(nodes.iter().map(|node| node.g), Kind::Count);
        let h = kind(nodes.iter().filter_map(|node| node.h), Kind::Count);
        let f = kind(nodes.iter().map(|node| node.f).chain(ranks), Kind::Decimal(0));
        [
            Column::new("step", "Step", Kind::Count),
            Column::new("event", "Event", Kind::Text),
            Column::new("side", "Side", Kind::Text).shown(two_sided),
            Column::new("node", "Node", Kind::Count),
            Column::new("parent", "Parent", Kind::Count),
            Column::new("move", "Move", Kind::Text),
            Column::new("board", capitalised(self.case.noun()), Kind::Text),
            Column::new("g", "g", g),
            Column::new("h", "h", h).shown(informed),
            Column::new("f", "f", f).shown(informed),
            Column::new("frontier", "Frontier", Kind::Count).shown(has_frontier),
            Column::new("bound", "Bound", Kind::Ratio).shown(false),
            Column::new("note", "Note", Kind::Text),
        ]
    }

    fn table_with(&self, show: &dyn Fn(usize) -> String) -> Table {
        let nodes = &self.record.nodes;
        let mut table = Table::new(self.columns()).titled(self.heading());
        let one_sided = nodes.iter().all(|node| node.side == Side::Forward);
        let goal = self.record.states.get_index_of(&self.case.goal()).filter(|_| one_sided);
        let path = |cost: f64| match self.case.has_unit_costs() {
            true => plural(cost as u64, "move"),
            false => format!("cost {}", decimal(cost)),
        };
        let mut current_bound = None;
        for (number, &step) in (1u64..).zip(&self.record.steps) {
            let (event, id, frontier, note) = match step {
                Step::Generate(id) => ("generate", id, None, remark(&nodes[id], goal)),
                Step::Expand { node, frontier, .. } => ("expand", node, frontier, String::new()),
                Step::Pass { root, bound } => {
                    current_bound = Some(bound);
                    ("pass", root, None, format!("bound {}", decimal(bound)))
                }
                Step::Meet { nodes: [forward, backward], cost } => {
                    ("meet", forward, None, format!("meets node {}: {}", backward + 1, path(cost)))
                }
                Step::Improve { node, cost } => ("improve", node, None, path(cost)),
            };
            let node = &nodes[id];
            let made = matches!(step, Step::Generate(_));
            // A search may rank a node anew while it waits.
            let f = if let Step::Expand { f, .. } = step { f } else { node.f };
            let cells: [Cell; 13] = [
                number.into(),
                event.into(),
                if node.side == Side::Forward { "forward" } else { "backward" }.into(),
                (id + 1).into(),
                or_blank(node.parent.filter(|_| made).map(|parent| parent + 1)),
                node.action.filter(|_| made).map(|action| &*self.record.actions[action]).into(),
                show(node.state).into(),
                node.g.into(),
                node.h.into(),
                f.into(),
                or_blank(frontier),
                current_bound.into(),
                note.into(),
            ];
            table.push(cells);
        }
        table.note(self.ending());
        self.notice().into_iter().for_each(|notice| table.note(notice));
        table
    }
}

/// What there is to say of a new node.
fn remark(node: &Node, goal: Option<usize>) -> String {
    match (node.fate, node.twin) {
        (Fate::Duplicate, _) => "duplicate".to_owned(),
        (Fate::OverBound, _) => "over-bound".to_owned(),
        (_, Twin::Replaces(old)) => format!("replaces node {}", old + 1),
        (_, Twin::Reopens(old)) => format!("reopens node {}", old + 1),
        _ if Some(node.state) == goal => "goal".to_owned(),
        _ => String::new(),
    }
}
