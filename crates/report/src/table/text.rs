//! Terminal text and Markdown.

use std::io::{self, Write};

use tilebench_files::words::printable;
use unicode_width::UnicodeWidthStr;

use super::layout::{Layout, Shown, spans, wrap};
use super::{Cell, Table};

const GAP: usize = 2;
/// Headings up to this long stay on one line, if there is room.
const SHORT_HEADING: usize = 12;

pub fn write_text(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let layout = Layout::new(table);
    let limit = table.max_width.unwrap_or(usize::MAX);
    let paragraph = |text: &str, out: &mut dyn Write| {
        wrap(&printable(text), limit.min(100)).iter().try_for_each(|line| writeln!(out, "{line}"))
    };
    if let Some(title) = &table.title {
        paragraph(title, out)?;
        writeln!(out)?;
    }
    let roomy = total(&widths(&layout.columns.iter().collect::<Vec<_>>(), SHORT_HEADING)) <= limit;
    let unbroken = if roomy { SHORT_HEADING } else { 0 };
    let panels = layout.panels(limit as f64, |panel| total(&widths(panel, unbroken)) as f64);
    for (position, panel) in panels.iter().enumerate() {
        if position > 0 {
            writeln!(out)?;
        }
        write_panel(table, panel, unbroken, out)?;
    }
    let notes = notes(table, &layout, "*");
    if !notes.is_empty() {
        writeln!(out)?;
    }
    notes.iter().try_for_each(|note| paragraph(note, out))
}

fn total(widths: &[usize]) -> usize {
    widths.iter().sum::<usize>() + GAP * widths.len().saturating_sub(1)
}

/// Each column's width. The mark of the best hangs in the gap after it.
fn widths(panel: &[&Shown], unbroken: usize) -> Vec<usize> {
    let width = |column: &&Shown| {
        let lines = column.heading_lines(unbroken);
        lines.iter().map(|line| line.width()).fold(column.width, usize::max)
    };
    let mut widths: Vec<usize> = panel.iter().map(width).collect();
    for (group, span) in spans(panel) {
        widths[span.start] += group.width().saturating_sub(total(&widths[span.clone()]));
    }
    widths
}

fn write_panel(
    table: &Table,
    panel: &[&Shown],
    unbroken: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let widths = widths(panel, unbroken);
    let line = |cell: &dyn Fn(usize) -> (String, &'static str, bool)| {
        let mut line = String::new();
        for (position, column) in panel.iter().enumerate() {
            let (text, padding, best) = cell(position);
            let room = widths[position].saturating_sub(text.width());
            let before = if column.is_text() { 0 } else { room.saturating_sub(padding.len()) };
            line.extend(std::iter::repeat_n(' ', before));
            line += &text;
            line.push(if best { '*' } else { ' ' });
            line.extend(std::iter::repeat_n(' ', room - before + GAP - 1));
        }
        line.truncate(line.trim_end().len());
        line
    };
    let row = |cells: &[Cell]| {
        line(&|position| {
            let entry = panel[position].entry(cells);
            (entry.text, entry.padding, entry.best)
        })
    };

    let mut names = String::new();
    let mut rules = String::new();
    for (group, span) in spans(panel) {
        let start: usize = widths[..span.start].iter().map(|width| width + GAP).sum();
        let width = total(&widths[span]);
        names += &(" ".repeat(start + (width - group.width()) / 2 - names.width()) + group);
        rules += &(" ".repeat(start - rules.chars().count()) + &"─".repeat(width));
    }
    if !names.is_empty() {
        writeln!(out, "{names}\n{rules}")?;
    }
    let headings: Vec<_> = panel.iter().map(|column| column.heading_lines(unbroken)).collect();
    for from_bottom in (0..headings.iter().map(Vec::len).max().unwrap_or(0)).rev() {
        let part = |position: usize| headings[position].iter().nth_back(from_bottom).cloned();
        writeln!(out, "{}", line(&|position| (part(position).unwrap_or_default(), "", false)))?;
    }
    let rule = "─".repeat(total(&widths));
    writeln!(out, "{rule}")?;
    table.rows().try_for_each(|cells| writeln!(out, "{}", row(&cells)))?;
    if !table.footer.is_empty() {
        writeln!(out, "{rule}")?;
    }
    table.footer.iter().try_for_each(|cells| writeln!(out, "{}", row(cells)))
}

pub fn write_markdown(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let layout = Layout::new(table);
    let heading = |column: &Shown| match &column.group {
        Some(group) => escape(&format!("{group}: {}", column.heading)),
        None => escape(&column.heading),
    };
    let widths: Vec<usize> = (layout.columns.iter())
        .map(|c| heading(c).width().max(c.width + if c.has_best { 4 } else { 0 }).max(3))
        .collect();
    let line = |cell: &dyn Fn(&Shown, usize) -> String| {
        let mut line = String::from("|");
        for (column, &width) in layout.columns.iter().zip(&widths) {
            let text = cell(column, width);
            let room = " ".repeat(width.saturating_sub(text.width()));
            let (left, right) = if column.is_text() { (&text, &room) } else { (&room, &text) };
            line.extend([" ", left, right, " |"]);
        }
        line
    };
    let rule = |column: &Shown, width: usize| {
        "-".repeat(width - 1) + if column.is_text() { "-" } else { ":" }
    };

    if let Some(title) = &table.title {
        writeln!(out, "**{}**\n", escape(printable(title).trim()))?;
    }
    writeln!(out, "{}\n{}", line(&|column, _| heading(column)), line(&rule))?;
    for cells in table.rows_and_footer() {
        let cell = |column: &Shown, _| {
            let entry = column.entry(&cells);
            let text = if entry.number.is_some() {
                entry.text.replace('<', "&lt;")
            } else {
                escape(&entry.text)
            };
            if entry.best { format!("**{text}**") } else { text }
        };
        writeln!(out, "{}", line(&cell))?;
    }
    if let Some(notes) = notes_with_key(table, &layout) {
        writeln!(out, "\n{}", escape(&notes))?;
    }
    Ok(())
}

/// The table's notes, and what `mark` means if any cell has it.
fn notes(table: &Table, layout: &Layout, mark: &str) -> Vec<String> {
    let others = if table.is_tested { ", where that is clear of noise" } else { "" };
    let is_used = layout.columns.iter().any(|column| column.has_best);
    let key = is_used.then(|| format!("{mark} marks the best{others}."));
    table.notes.iter().cloned().chain(key).collect()
}

/// The notes as one paragraph, for the formats that set the best in bold.
pub fn notes_with_key(table: &Table, layout: &Layout) -> Option<String> {
    let notes = notes(table, layout, "Bold");
    (!notes.is_empty()).then(|| printable(&notes.join(" ")).into_owned())
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Entities, because not every Markdown dialect lets a backslash escape these.
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
