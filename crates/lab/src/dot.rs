//! A trace as a Graphviz graph.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use tilebench_core::{Fate, Side};

use crate::Trace;
use crate::record::{Step, Twin};
use tilebench_files::words::decimal;

/// `text` as the inside of a label. Graphviz reads HTML's entities there too.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n")
}

impl Trace {
    pub(crate) fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let record = &self.record;
        let solution: HashSet<usize> =
            self.solution_ends().into_iter().flat_map(|id| record.lineage(id)).collect();
        let caption: Vec<String> =
            [self.heading(), self.ending()].into_iter().chain(self.notice()).collect();
        let caption = escape(&caption.join("\n"));
        writeln!(out, "digraph search {{")?;
        writeln!(
            out,
            "  graph [label=\"{caption}\", labelloc=t, fontname=Helvetica, ordering=out]"
        )?;
        writeln!(
            out,
            "  node [shape=box, style=\"rounded,filled\", fontname=Courier, fontsize=11]"
        )?;
        writeln!(out, "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.6]")?;

        let mut turns = HashMap::new();
        let mut replaced = HashSet::new();
        let mut expansions = 0;
        for step in &record.steps {
            match *step {
                Step::Expand { node, .. } => {
                    expansions += 1;
                    turns.entry(node).or_insert(expansions);
                }
                Step::Pass { root, bound } => {
                    let id = root + 1;
                    let bound = decimal(bound);
                    writeln!(out, "  pass{id} [shape=plain, style=\"\", label=\"bound {bound}\"]")?;
                    writeln!(out, "  pass{id} -> {id} [style=invis]")?;
                }
                Step::Meet { nodes: [forward, backward], cost } => {
                    let cost = decimal(cost);
                    let style = "dir=none, style=dashed, color=\"#00805c\"";
                    writeln!(
                        out,
                        "  {} -> {} [label=\" meet: {cost}\", {style}]",
                        forward + 1,
                        backward + 1
                    )?;
                }
                Step::Generate(id) => {
                    if let Twin::Replaces(old) = record.nodes[id].twin {
                        replaced.insert(old);
                    }
                }
                Step::Improve { .. } => {}
            }
        }

        for (id, node) in record.nodes.iter().enumerate() {
            let (look, remark) = match (node.fate, turns.get(&id)) {
                (Fate::Duplicate, _) => {
                    ("style=\"rounded,dashed\", fontcolor=\"#66717e\"", "duplicate".into())
                }
                (Fate::OverBound, _) => {
                    ("style=\"rounded,dashed\", fontcolor=\"#b0527f\"", "over bound".into())
                }
                (_, Some(turn)) => ("fillcolor=\"#e3e7ec\"", format!("expansion {turn}")),
                (_, None) if replaced.contains(&id) => {
                    ("style=\"rounded,dashed\", fontcolor=\"#66717e\"", "replaced".into())
                }
                (_, None) if solution.contains(&id) => ("fillcolor=\"#d5eaf8\"", "solution".into()),
                (_, None) => ("fillcolor=\"#d5eaf8\"", "not expanded".into()),
            };
            let (fill, bold) = match solution.contains(&id) {
                true => (", fillcolor=\"#c6efdf\"", ", color=\"#00805c\", penwidth=2"),
                false => ("", ""),
            };
            let h = node.h.map(|h| format!(" h={} f={}", decimal(h), decimal(node.f)));
            let label = escape(&format!(
                "{}\ng={}{}\n{remark}",
                self.shown(node.state, "\n"),
                decimal(node.g),
                h.unwrap_or_default()
            ));
            writeln!(out, "  {} [label=\"{label}\", {look}{fill}{bold}]", id + 1)?;
            if let (Some(parent), Some(action)) = (node.parent, node.action) {
                let step = escape(&record.actions[action]);
                // A backward tree is drawn from the bottom up.
                let (from, to, back) = match node.side {
                    Side::Forward => (parent + 1, id + 1, ""),
                    Side::Backward => (id + 1, parent + 1, ", dir=back"),
                };
                writeln!(out, "  {from} -> {to} [label=\" {step}\"{back}{bold}]")?;
            }
        }
        writeln!(out, "}}")
    }
}
