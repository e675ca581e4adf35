//! Sortable HTML tables, and the page around them. `page.js` relies on this markup.

use std::io::{self, Write};

use tilebench_files::words::printable;

use super::layout::{Layout, Shown, spans};
use super::text::notes_with_key;
use super::{Cell, Table, data, latex};

/// Text that is safe between tags and inside quoted attributes, in HTML and in SVG.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML allows these two in no form.
    text.replace('"', "&quot;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Writes a page that needs no other file, and whose own policy forbids it the network.
pub fn page(
    title: &str,
    out: &mut dyn Write,
    body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
"#,
        escape(title),
        include_str!("page.css")
    )?;
    body(out)?;
    writeln!(out, "</main>\n<script>\n{}</script>\n</body>\n</html>", include_str!("page.js"))
}

pub(super) fn write_page(tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    let title = tables.first().and_then(|table| table.title.as_deref()).unwrap_or("tilebench");
    page(title, out, |out| tables.iter().try_for_each(|table| write_table(table, out)))
}

/// Writes a table of a [`page`], which can be sorted and saved.
pub fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let layout = Layout::new(table);
    let columns: Vec<&Shown> = layout.columns.iter().collect();
    // The column that names a row stays in view.
    let pinned = columns.iter().find(|column| !column.names_blocks);
    let class = |column: &Shown| match column.is_text() {
        true if pinned.is_some_and(|&pinned| std::ptr::eq(pinned, column)) => {
            r#" class="text pinned""#
        }
        true => r#" class="text""#,
        false if std::ptr::eq(columns[0], column) => r#" class="pinned""#,
        false => "",
    };
    let write_row = |row: &[Cell], out: &mut dyn Write| {
        write!(out, "<tr>")?;
        for column in &columns {
            let entry = column.entry(row);
            write!(out, "<td{}", class(column))?;
            if let Some(number) = entry.number {
                write!(out, r#" data-value="{number}""#)?;
            }
            if !entry.padding.is_empty() {
                write!(out, r#" data-pad="{}""#, entry.padding)?;
            }
            let (open, close) = match entry.best {
                true => ("<b>", "</b>"),
                false if column.is_text() => ("<span>", "</span>"),
                false => ("", ""),
            };
            write!(out, ">{open}{}{close}</td>", escape(&entry.text))?;
        }
        writeln!(out, "</tr>")
    };

    writeln!(out, "<figure>")?;
    if let Some(title) = &table.title {
        writeln!(out, "<figcaption>{}</figcaption>", escape(title))?;
    }
    writeln!(out, r#"<div class="scroll"><table><thead>"#)?;
    let mut groups = String::new();
    let mut position = 0;
    for (group, span) in spans(&columns) {
        groups += &"<td></td>".repeat(span.start - position);
        let count = span.len();
        let group = escape(group);
        groups += &format!(r#"<th scope="colgroup" colspan="{count}"><div>{group}</div></th>"#);
        position = span.end;
    }
    if !groups.is_empty() {
        writeln!(out, "<tr>{groups}{}</tr>", "<td></td>".repeat(columns.len() - position))?;
    }
    write!(out, "<tr>")?;
    for column in &columns {
        let class = class(column);
        let heading = escape(&column.heading);
        write!(out, r#"<th scope="col"{class}><button type="button">{heading}</button></th>"#)?;
    }
    writeln!(out, "</tr>\n</thead><tbody>")?;
    table.rows().try_for_each(|row| write_row(&row, out))?;
    writeln!(out, "</tbody><tfoot>")?;
    table.footer.iter().try_for_each(|row| write_row(row, out))?;
    writeln!(out, "</tfoot></table></div>")?;
    if let Some(notes) = notes_with_key(table, &layout) {
        writeln!(out, r#"<p class="note">{}</p>"#, escape(&notes))?;
    }
    // The script reorders these files' rows, so each row must stand alone.
    let mut saved = table.clone();
    saved.columns.iter_mut().for_each(|column| column.names_blocks = false);
    let mut tex = Vec::new();
    let mut csv = Vec::new();
    latex::write(&saved, &mut latex::Labels::default(), &mut tex)?;
    data::write_csv(&[saved], true, &mut csv)?;
    for (name, extension, file) in [("LaTeX", "tex", tex), ("CSV", "csv", csv)] {
        write!(out, r#"<template data-name="{name}" data-extension="{extension}">"#)?;
        let file = String::from_utf8_lossy(&file);
        file.lines().try_for_each(|line| writeln!(out, "{}", escape(line)))?;
        writeln!(out, "</template>")?;
    }
    writeln!(out, "</figure>")
}
