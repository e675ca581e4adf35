//! What the formats for people share: units, digits, headings, widths and panels.

use std::ops::Range;

use tilebench_files::words::printable;
use unicode_width::UnicodeWidthStr;

use super::number::{self, Unit};
use super::{Cell, Kind, Table, Value};

/// A table's visible columns, measured.
pub struct Layout {
    pub columns: Vec<Shown>,
}

/// One visible column.
pub struct Shown {
    index: usize,
    kind: Kind,
    unit: Unit,
    /// `None` for three significant digits.
    decimals: Option<usize>,
    attached: bool,
    /// The most characters from the decimal point on, in any cell.
    fraction: usize,
    pub heading: String,
    pub group: Option<String>,
    /// The widest cell, with the padding that aligns decimal points.
    pub width: usize,
    pub has_best: bool,
    pub names_blocks: bool,
    /// The text of a widest cell, without that padding.
    pub widest: String,
}

/// One cell, ready to be escaped and written.
pub struct Entry {
    pub text: String,
    /// Invisible characters that go after the text to align its decimal point, such as `.00`.
    pub padding: &'static str,
    pub best: bool,
    /// What the cell sorts by, if that is not its text.
    pub number: Option<f64>,
}

/// The magnitudes in a column.
#[derive(Clone, Copy)]
struct Extent {
    least_positive: f64,
    greatest: f64,
    whole: bool,
}

impl Extent {
    const EMPTY: Self = Self { least_positive: f64::INFINITY, greatest: 0.0, whole: true };

    fn of(number: f64) -> Self {
        let least_positive = if number > 0.0 { number } else { f64::INFINITY };
        Self { least_positive, greatest: number.abs(), whole: number.fract() == 0.0 }
    }

    fn join(self, other: Self) -> Self {
        Self {
            least_positive: self.least_positive.min(other.least_positive),
            greatest: self.greatest.max(other.greatest),
            whole: self.whole && other.whole,
        }
    }

    /// A size whose unit gives the small numbers few leading zeros, and the large ones few digits.
    fn typical(self) -> f64 {
        let middle = (self.least_positive.min(self.greatest) * self.greatest).sqrt();
        (middle * 3.0).min(self.greatest)
    }
}

impl Layout {
    pub fn new(table: &Table) -> Self {
        let mut extents = vec![Extent::EMPTY; table.columns.len()];
        for row in table.rows_and_footer() {
            for (extent, cell) in extents.iter_mut().zip(row.iter()) {
                if let Value::Number(number) | Value::Interval(_, number) = cell.value {
                    *extent = extent.join(Extent::of(number));
                }
            }
        }
        let visible = || (0..extents.len()).filter(|&index| table.columns[index].for_people);
        let mut columns: Vec<Shown> = Vec::new();
        for index in visible() {
            let column = &table.columns[index];
            // Columns that are compared with one another get the same unit and digits.
            let alike = |&other: &usize| {
                let other_column = &table.columns[other];
                let grouped = column.group.is_some()
                    && (other_column.group == column.group
                        || other_column.heading == column.heading);
                other_column.kind == column.kind
                    && (!column.own_unit || other_column.group == column.group)
                    && (other == index || column.kind != Kind::Count || grouped)
            };
            let extent = visible().filter(alike).fold(Extent::EMPTY, |all, i| all.join(extents[i]));
            let unit = number::unit(column.kind, extent.typical());
            let decimals = match column.kind {
                Kind::Count => Some(usize::from(!extent.whole && extent.greatest < 1000.0)),
                Kind::Decimal(decimals) => Some(decimals),
                Kind::Percent => Some(1),
                Kind::Probability => Some(3),
                Kind::Bytes if unit.0 == 1.0 => Some(0),
                _ => None,
            };
            let with_unit = |name: &str| match unit.1 {
                "" => printable(name).into_owned(),
                symbol => format!("{} ({symbol})", printable(name)),
            };
            let previous = columns.last().filter(|p| table.columns[p.index].group == column.group);
            let (heading, group) = match &column.group {
                Some(group) if column.own_unit => {
                    (with_unit(&column.heading), Some(printable(group).into_owned()))
                }
                Some(group) => (
                    printable(&column.heading).into_owned(),
                    previous.and_then(|p| p.group.clone()).or_else(|| Some(with_unit(group))),
                ),
                None => (with_unit(&column.heading), None),
            };
            let kind = column.kind;
            let attached = column.attached;
            let fraction = 0;
            let width = 0;
            let has_best = false;
            columns.push(Shown {
                index,
                kind,
                unit,
                decimals,
                attached,
                fraction,
                heading,
                group,
                width,
                has_best,
                names_blocks: column.names_blocks,
                widest: String::new(),
            });
        }
        measure(table, &mut columns);
        Self { columns }
    }

    /// Cuts the columns into as few panels as `limit` allows, of about equal `width`. Each panel
    /// repeats the first column, and those attached to it.
    pub fn panels(&self, limit: f64, width: impl Fn(&[&Shown]) -> f64) -> Vec<Vec<&Shown>> {
        let cut = |limit: f64| self.fill_panels(|panel| width(panel) <= limit);
        let mut panels = cut(limit);
        if panels.len() > 1 && self.columns.iter().all(|column| column.group.is_none()) {
            let narrower = (1..10).map(|step| cut(limit * (1.0 - 0.05 * f64::from(step))));
            let count = panels.len();
            panels = narrower.take_while(|cut| cut.len() == count).last().unwrap_or(panels);
        }
        panels
    }

    fn fill_panels(&self, fits: impl Fn(&[&Shown]) -> bool) -> Vec<Vec<&Shown>> {
        let Some(keys) = self.columns.chunk_by(|_, next| next.attached).next() else {
            return Vec::new();
        };
        let rest = &self.columns[keys.len()..];
        let keys: Vec<&Shown> = keys.iter().collect();
        let fits_with = |panel: &[&Shown], more: &[Shown]| {
            fits(&panel.iter().copied().chain(more).collect::<Vec<_>>())
        };
        let mut panels = vec![keys.clone()];
        for group in rest.chunk_by(|a, b| b.attached || (a.group.is_some() && a.group == b.group)) {
            let whole = fits_with(&keys, group);
            for piece in group.chunk_by(|_, next| whole || next.attached) {
                match panels.last_mut() {
                    Some(panel) if panel.len() == keys.len() || fits_with(panel, piece) => {
                        panel.extend(piece);
                    }
                    _ => panels.push(keys.iter().copied().chain(piece).collect()),
                }
            }
        }
        panels
    }
}

fn measure(table: &Table, columns: &mut [Shown]) {
    let mut wholes = vec![0; columns.len()];
    for row in table.rows_and_footer() {
        for (column, whole) in columns.iter_mut().zip(&mut wholes) {
            let cell = &row[column.index];
            let text = column.text(cell);
            column.width = column.width.max(text.width());
            column.has_best |= cell.best;
            if cell.number().is_some() {
                *whole = (text.width() - fraction(&text)).max(*whole);
                column.fraction = column.fraction.max(fraction(&text));
                column.width = column.width.max(*whole + column.fraction);
            }
            if text.width() > column.widest.width() {
                column.widest = text;
            }
        }
    }
}

fn fraction(number: &str) -> usize {
    number.find('.').map_or(0, |point| number.len() - point)
}

impl Shown {
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    /// This column's cell of `row`.
    pub fn entry(&self, row: &[Cell]) -> Entry {
        const PADDING: &str = ".000000000000";
        let cell = &row[self.index];
        let text = self.text(cell);
        let (padding, number) = match cell.value {
            Value::Number(number) if !self.is_text() => {
                (PADDING.get(fraction(&text)..self.fraction).unwrap_or(""), Some(number))
            }
            Value::Number(number) | Value::Interval(number, _) => ("", Some(number)),
            _ => ("", None),
        };
        Entry { text, padding, best: cell.best, number }
    }

    fn text(&self, cell: &Cell) -> String {
        let digits = |number: f64| match self.decimals {
            Some(decimals) => number::fixed(number / self.unit.0, decimals),
            None => number::significant(number / self.unit.0),
        };
        let sign = cell.doubt.map_or("", |doubt| doubt.describe()[0]).to_owned();
        match &cell.value {
            Value::Empty if self.is_text() => String::new(),
            Value::Empty => "–".into(),
            Value::Absent(reason) => (*reason).into(),
            Value::Text(text) => sign + &printable(text),
            Value::Number(..0.001) if self.kind == Kind::Probability => "<0.001".into(),
            Value::Number(number) => sign + &digits(*number),
            Value::Interval(low, high) => format!("[{}, {}]", digits(*low), digits(*high)),
        }
    }

    /// The heading in at most three lines, none wider than need be.
    pub fn heading_lines(&self, least_width: usize) -> Vec<String> {
        let longest_word = self.heading.split(' ').map(str::width).max().unwrap_or(0);
        let mut width = least_width.max(self.width).max(longest_word);
        loop {
            let lines = wrap(&self.heading, width);
            if lines.len() <= 3 {
                return lines;
            }
            width += width / 8 + 1;
        }
    }
}

/// Each group's heading, and its positions in `panel`.
pub fn spans<'a>(panel: &[&'a Shown]) -> Vec<(&'a str, Range<usize>)> {
    let mut spans = Vec::new();
    let mut start = 0;
    for run in panel.chunk_by(|a, b| a.group == b.group) {
        spans.extend(run[0].group.as_deref().map(|group| (group, start..start + run.len())));
        start += run.len();
    }
    spans
}

/// Breaks `text` at spaces into lines of at most `width`, where its words allow.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}
