//! LaTeX that compiles with `booktabs` alone and fits the page.
//!
//! A wide table is set smaller, then cut into panels; a long one is continued in further floats.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use tilebench_files::words::printable;
use unicode_width::UnicodeWidthStr;

use super::layout::{Layout, Shown, spans};
use super::text::notes_with_key;
use super::{Cell, Paper, Table};

/// A type size, the width of its em, and the space on each side of a column, in points.
type Setting = (&'static str, f64, f64);

impl Paper {
    /// The width of the text, and of one of two columns, in points.
    pub(crate) fn widths(self) -> (f64, f64) {
        match self {
            Self::Article => (345.0, 229.0),
            Self::Aaai => (505.0, 239.0),
        }
    }

    /// From the roomiest to the tightest. AAAI's tables are in 10 points, or in 9 if need be.
    fn settings(self) -> [Setting; 3] {
        match self {
            Self::Article => {
                [("small", 9.25, 5.0), ("footnotesize", 8.5, 3.5), ("scriptsize", 7.97, 2.5)]
            }
            Self::Aaai => [("normalsize", 10.0, 5.0), ("small", 9.0, 4.5), ("small", 9.0, 2.85)],
        }
    }
}

const ROWS_PER_FLOAT: usize = 34;

/// The labels given so far in one output.
#[derive(Default)]
pub struct Labels(HashSet<String>);

impl Labels {
    /// A new label from the title's ASCII words, less the size and goal in brackets at its end.
    fn add(&mut self, title: &str) -> String {
        let bracketed = title.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let title = bracketed.map_or(title, |(before, _)| before).to_ascii_lowercase();
        let words = title.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "table".into() } else { words.join("-") };
        let mut label = format!("tab:{stem}");
        let mut number = 1;
        while !self.0.insert(label.clone()) {
            number += 1;
            label = format!("tab:{stem}-{number}");
        }
        label
    }
}

pub fn write(table: &Table, labels: &mut Labels, out: &mut dyn Write) -> io::Result<()> {
    let layout = Layout::new(table);
    let paper = table.paper.unwrap_or(Paper::Article);
    let (text_width, column_width) = paper.widths();
    let settings = paper.settings();
    let page = table.max_width.map_or(text_width, |points| points as f64);
    let [.., smallest] = settings;
    let panels = layout.panels(page, |panel| width(panel, smallest));
    let widest = |setting| panels.iter().map(|panel| width(panel, setting)).fold(0.0, f64::max);
    let is_aaai = paper == Paper::Aaai;
    let room =
        if is_aaai && widest(smallest) <= column_width { page.min(column_width) } else { page };
    let setting = settings.into_iter().find(|&setting| widest(setting) <= room).unwrap_or(smallest);
    let (size, _, separation) = setting;
    let fits_a_column = widest(setting) <= column_width || (page < text_width && !is_aaai);
    let float = if fits_a_column { "table" } else { "table*" };

    // Long tables are cut evenly; short panels share a float.
    let pieces = table.len().div_ceil(ROWS_PER_FLOAT).max(1);
    let piece_rows = table.len().div_ceil(pieces);
    let panels_per_float = (ROWS_PER_FLOAT / (piece_rows + 5)).max(1);
    let floats = pieces * panels.len().div_ceil(panels_per_float);
    let each_piece = |panels| (0..pieces).map(move |piece| (panels, piece));

    writeln!(out, r"% Needs \usepackage{{booktabs}}.")?;
    for (done, (panels, piece)) in panels.chunks(panels_per_float).flat_map(each_piece).enumerate()
    {
        // AAAI forbids page breaks, and wants each part of a table to have its own number.
        if done > 0 && done % 16 == 0 && !is_aaai {
            writeln!(out, r"\clearpage % LaTeX can hold only so many floats back.")?;
        }
        writeln!(out, "\\begin{{{float}}}[tp]\n\\centering")?;
        let caption = match table.title.as_deref().map(|title| (title, escape(title))) {
            Some((title, text)) if done == 0 => {
                format!("\\caption{{{text}}}\n\\label{{{}}}\n", labels.add(title))
            }
            Some((_, text)) if is_aaai => format!("\\caption{{{text}, continued}}\n"),
            Some(_) => "\\addtocounter{table}{-1}\\caption[]{Continued}\n".to_owned(),
            None => String::new(),
        };
        let (above, below) = if is_aaai {
            ("", format!("\\normalsize\n{caption}"))
        } else {
            (&*caption, String::new())
        };
        write!(out, "{above}")?;
        writeln!(out, r"\{size}\setlength{{\tabcolsep}}{{{separation}pt}}")?;
        for panel in panels {
            writeln!(out, r"\medskip")?;
            write_head(panel, setting, out)?;
            let mut above: Option<Cow<[Cell]>> = None;
            for index in piece * piece_rows..table.len().min((piece + 1) * piece_rows) {
                let row = table.row(index);
                write_row(panel, &row, above.as_deref(), out)?;
                above = Some(row);
            }
            if piece + 1 == pieces && !table.footer.is_empty() {
                writeln!(out, r"\midrule")?;
                table.footer.iter().try_for_each(|row| write_row(panel, row, None, out))?;
            }
            writeln!(out, "\\bottomrule\n\\end{{tabular}}\\par")?;
        }
        if let Some(notes) = notes_with_key(table, &layout).filter(|_| done + 1 == floats) {
            let notes = escape(&notes);
            writeln!(out, r"\smallskip\parbox{{\linewidth}}{{\centering {notes}}}\par")?;
        }
        writeln!(out, r"{below}\end{{{float}}}")?;
    }
    Ok(())
}

/// A panel's width in points, near enough.
fn width(panel: &[&Shown], setting: Setting) -> f64 {
    column_widths(panel, setting).iter().map(|&(width, _)| width).sum::<f64>() - 2.0 * setting.2
}

/// Each column's width with its padding, and whether it was widened for the heading of its group.
fn column_widths(panel: &[&Shown], (_, em, separation): Setting) -> Vec<(f64, bool)> {
    let column = |column: &&Shown| {
        let padding = column.width.saturating_sub(column.widest.width()) as f64 * 0.5;
        let cells = ems(&column.widest) * if column.is_text() { 1.03 } else { 1.0 } + padding;
        column.heading_lines(0).iter().map(|line| ems(line)).fold(cells, f64::max) * em
            + 2.0 * separation
    };
    let mut widths: Vec<(f64, bool)> = panel.iter().map(|shown| (column(shown), false)).collect();
    for (group, span) in spans(panel) {
        let held: f64 = widths[span.clone()].iter().map(|&(width, _)| width).sum();
        let lacking = ems(group) * em + 2.0 * separation - held;
        if lacking > 0.0 {
            widths[span.start] = (widths[span.start].0 + lacking, true);
        }
    }
    widths
}

/// About how wide Computer Modern sets `text`.
fn ems(text: &str) -> f64 {
    let letter = |c: char| match c {
        'i' | 'l' | ',' | '.' | ':' | '[' | ']' => 0.28,
        'f' | 'j' | ' ' | '-' => 0.33,
        'r' | 's' | 't' | 'I' | '(' | ')' => 0.39,
        'c' | 'e' | 'z' => 0.45,
        '0'..='9' | 'a' | 'g' | 'o' | '*' | '/' | '–' => 0.5,
        '≥' | '≈' | '<' => 0.8,
        'm' | 'w' | 'M' | 'W' | '%' => 0.88,
        'a'..='z' | 'S' | 'µ' => 0.56,
        _ if c.is_ascii() || is_plain_accented(c) || "×†ε".contains(c) => 0.75,
        // It may print as its code point.
        _ => 4.5,
    };
    text.chars().map(letter).sum()
}

fn write_head(panel: &[&Shown], setting: Setting, out: &mut dyn Write) -> io::Result<()> {
    let align = |column: &&Shown| if column.is_text() { 'l' } else { 'r' };
    let alignment: String = panel.iter().map(align).collect();
    writeln!(out, "\\begin{{tabular}}{{@{{}}{alignment}@{{}}}}\n\\toprule")?;

    let mut groups = Vec::new();
    let mut rules = String::new();
    let mut position = 0;
    for (group, span) in spans(panel) {
        groups.extend((position..span.start).map(|_| String::new()));
        groups.push(format!(r"\multicolumn{{{}}}{{c}}{{{}}}", span.len(), escape(group)));
        let trim = if span.end == panel.len() { "l" } else { "lr" };
        rules += &format!(r"\cmidrule({trim}){{{}-{}}}", span.start + 1, span.end);
        position = span.end;
    }
    if !groups.is_empty() {
        writeln!(out, "{} \\\\\n{rules}", groups.join(" & "))?;
    }
    let headings: Vec<_> = panel.iter().map(|column| column.heading_lines(0)).collect();
    for from_bottom in (0..headings.iter().map(Vec::len).max().unwrap_or(0)).rev() {
        let part = |lines: &Vec<String>| lines.iter().nth_back(from_bottom).map(|l| escape(l));
        // LaTeX would give a group's spare width to its last column, and part it from the others.
        let padded = |(lines, (width, is_widened)): (_, (f64, bool))| match part(lines)
            .unwrap_or_default()
        {
            text if is_widened && from_bottom == 0 => {
                format!(r"\makebox[{:.0}pt][r]{{{text}}}", width - 2.0 * setting.2)
            }
            text => text,
        };
        let parts: Vec<_> =
            headings.iter().zip(column_widths(panel, setting)).map(padded).collect();
        writeln!(out, r"{} \\", parts.join(" & "))?;
    }
    writeln!(out, r"\midrule")
}

fn write_row(
    panel: &[&Shown],
    row: &[Cell],
    above: Option<&[Cell]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let names = || panel.iter().take_while(|column| column.names_blocks);
    let is_repeated = |column: &&&Shown| {
        above.is_some_and(|above| column.entry(above).text == column.entry(row).text)
    };
    let repeated = names().take_while(is_repeated).count();
    if above.is_some() && repeated < names().count() {
        writeln!(out, r"\addlinespace[2pt]")?;
    }
    let cell = |column: &&Shown| {
        let entry = column.entry(row);
        let mut text = escape(&entry.text);
        if entry.number.is_some() {
            text = text.replace('-', "$-$");
        }
        if entry.best {
            // The bold that is not extended keeps digits their width, and so in their columns.
            text = format!(r"{{\fontseries{{b}}\selectfont {text}}}");
        }
        if !entry.padding.is_empty() {
            text += &format!(r"\phantom{{{}}}", entry.padding);
        }
        text
    };
    let cells: Vec<String> = panel[repeated..].iter().map(cell).collect();
    writeln!(out, r"{}{} \\", " & ".repeat(repeated), cells.join(" & "))
}

/// Text that prints as itself in the default font encoding.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '_' | '%' | '&' | '#' | '$' | '{' | '}' => escaped.extend(['\\', c]),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '|' => escaped += r"\textbar{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '"' => escaped += r"\texttt{\char34}",
            '`' => escaped += r"\`{}",
            // After `\\` these would be taken for its arguments.
            '[' | '*' if escaped.is_empty() => escaped.extend(['{', c, '}']),
            // Doubled, these would join into one sign.
            '-' | '\'' | ',' if escaped.ends_with(c) => escaped.extend(['{', '}', c]),
            'µ' => escaped += r"$\mu$",
            '≥' => escaped += r"${\geq}$",
            '≈' => escaped += r"${\approx}$",
            'ε' => escaped += r"$\varepsilon$",
            '×' => escaped += r"$\times$",
            '†' => escaped += r"\dag{}",
            '–' => escaped += "--",
            '…' => escaped += r"\dots{}",
            _ if c.is_ascii() || is_plain_accented(c) => escaped.push(c),
            // pdfLaTeX stops at a character that it has no glyph for; XeLaTeX and LuaLaTeX do not.
            _ => escaped += &format!(r"\ifdefined\Umathchar {c}\else(U+{:04X})\fi{{}}", c as u32),
        }
    }
    escaped
}

/// Whether pdfLaTeX can set this Latin letter without another font encoding.
fn is_plain_accented(c: char) -> bool {
    ('À'..='ž').contains(&c) && !"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(c)
}
