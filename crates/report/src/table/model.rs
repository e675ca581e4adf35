//! Tables, columns and cells.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use tilebench_files::named;

use crate::figure::FLOOR_NOTE;

/// What a column holds, which decides its alignment, digits and unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Words, aligned left.
    Text,
    /// Counts, with thousands separators. Small means keep one decimal.
    Count,
    /// Numbers with this many decimals.
    Decimal(usize),
    /// Numbers of any magnitude, to three significant digits.
    Ratio,
    /// Fractions, where 1 is the whole, shown in per cent.
    Percent,
    /// Seconds, shown in one unit for the whole table.
    Seconds,
    /// Bytes, shown in one unit for the whole table.
    Bytes,
    /// Events a second, shown in one multiple for the whole table.
    Rate,
    /// Probabilities, to three decimals.
    Probability,
}

named! {
    /// Whose rules LaTeX tables and plots keep.
    #[derive(Default)]
    Paper {
        /// None but a plain `article`'s width.
        #[default]
        Article = "article",
        /// AAAI's author kit: its widths, captions below tables, and nothing under 9 points.
        Aaai = "aaai",
    }
}

/// Why a figure may flatter its solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    AtLeast,
    Survivors,
}

impl Doubt {
    /// The sign before the figure, its name in CSV and JSON, and what it means.
    pub fn describe(self) -> [&'static str; 3] {
        match self {
            Self::AtLeast => [
                "≥",
                "at-least",
                "a lower bound, as unfinished searches count with what they had used",
            ],
            Self::Survivors => {
                ["≈", "solved-only", "only over what was solved, which favours the easy ones"]
            }
        }
    }
}

/// A column's names and kind.
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) key: String,
    pub(crate) heading: String,
    pub(crate) kind: Kind,
    pub(crate) group: Option<String>,
    pub(crate) for_people: bool,
    pub(crate) interval: bool,
    /// Stays beside the column before it when a wide table is cut into panels.
    pub(crate) attached: bool,
    /// Holds one name for a whole block of rows, which print then gives only once.
    pub(crate) names_blocks: bool,
    /// Has a unit of its own, in its own heading, though it is in a group.
    pub(crate) own_unit: bool,
}

impl Column {
    /// A column named `key` in CSV and JSON, and `heading` everywhere else.
    pub fn new(key: impl Into<String>, heading: impl Into<String>, kind: Kind) -> Self {
        let key = key.into();
        let heading = heading.into();
        Self {
            key,
            heading,
            kind,
            group: None,
            for_people: true,
            interval: false,
            attached: false,
            names_blocks: false,
            own_unit: false,
        }
    }

    /// Puts the column under a heading that it shares with its neighbours of the same group.
    pub fn group(self, group: impl Into<String>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// With `false`, the column appears only in CSV and JSON.
    pub fn shown(self, for_people: bool) -> Self {
        Self { for_people, ..self }
    }

    /// A column of intervals, which are `KEY_low` and `KEY_high` in CSV and JSON.
    pub(crate) fn interval(self) -> Self {
        Self { interval: true, attached: true, ..self }
    }

    pub(crate) fn naming_blocks(self) -> Self {
        Self { names_blocks: true, ..self }
    }

    pub(crate) fn with_own_unit(self) -> Self {
        Self { own_unit: true, ..self }
    }

    pub(crate) fn attached(self) -> Self {
        Self { attached: true, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Empty,
    Text(Cow<'static, str>),
    Number(f64),
    Interval(f64, f64),
    /// Why there is no number. People see the reason; programs see an empty cell.
    Absent(&'static str),
}

/// One value, made with `into()` from text, a number or an `Option` of either. The default is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub(crate) value: Value,
    pub(crate) best: bool,
    pub(crate) doubt: Option<Doubt>,
    /// Whether a geometric mean had to stand something in for 0.
    pub(crate) floored: bool,
}

impl Cell {
    /// Marks the cell as the best of those it is compared with.
    pub fn best(self) -> Self {
        Self { best: true, ..self }
    }

    pub(crate) fn of(value: Value) -> Self {
        Self { value, ..Self::default() }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::of(Value::Text(text.into()))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::of(if number.is_finite() { Value::Number(number) } else { Value::Empty })
    }
}

macro_rules! cell_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(number: $integer) -> Self {
                (number as f64).into()
            }
        }
    )*};
}
cell_from_integers!(u8, u16, u32, u64, usize, i32, i64);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

type MakeRow = Arc<dyn Fn(usize) -> Vec<Cell> + Send + Sync>;

/// Columns, rows, a title and notes.
///
/// ```
/// use tilebench_report::{Column, Format, Kind, Table};
///
/// let mut table = Table::new([
///     Column::new("solver", "Solver", Kind::Text),
///     Column::new("expanded", "Expanded", Kind::Count),
/// ]);
/// table.push(["bfs".into(), 54_094.into()]);
/// assert!(table.to_string().contains("54,094"));
///
/// let mut csv = Vec::new();
/// table.write(Format::Csv, &mut csv)?;
/// assert_eq!(csv, b"solver,expanded\nbfs,54094\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Table {
    pub(crate) title: Option<String>,
    pub(crate) columns: Vec<Column>,
    pub(crate) notes: Vec<String>,
    /// Keys and values that hold for every row: in CSV they are the leading columns.
    pub(crate) context: Vec<(&'static str, String)>,
    /// Totals and the like. People see them under a rule; they are not data.
    pub(crate) footer: Vec<Vec<Cell>>,
    pub(crate) max_width: Option<usize>,
    pub(crate) paper: Option<Paper>,
    /// Whether its marks of the best come from a test.
    pub(crate) is_tested: bool,
    rows: Vec<Vec<Cell>>,
    /// Rows that are made each time they are read, so that millions of them take no memory.
    made_rows: Option<(usize, MakeRow)>,
}

impl Table {
    /// An empty table.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// Gives the table a title.
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Adds a row. Cells missing at its end are empty.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row: Vec<Cell> = cells.into_iter().collect();
        debug_assert!(row.len() <= self.columns.len(), "more cells than columns");
        row.resize(self.columns.len(), Cell::default());
        self.rows.push(row);
    }

    /// Adds a sentence under the table.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The sentences under the table, which CSV has no place for.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Sets the width past which the table is cut into panels: characters for text, which is
    /// otherwise never cut, and points for LaTeX, which otherwise fits a plain `article`.
    pub fn fit(&mut self, width: usize) {
        self.max_width = Some(width);
    }

    /// The doubts about the figures in some columns.
    pub(crate) fn doubts(&self, columns: std::ops::Range<usize>) -> BTreeSet<Doubt> {
        let cells = self.rows.iter().chain(&self.footer).flat_map(|row| &row[columns.clone()]);
        cells.filter_map(|cell| cell.doubt).collect()
    }

    /// Ends a report's table: explains its signs and floors, and adds each of `notes` once.
    pub(crate) fn finish(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        let signs = self.doubts(0..self.columns.len()).into_iter().map(Doubt::describe);
        let signs = signs.map(|[sign, _, meaning]| format!("{sign}: {meaning}."));
        let is_floored = self.rows.iter().flatten().any(|cell| cell.floored);
        let floor = is_floored.then(|| FLOOR_NOTE.to_owned());
        for note in floor.into_iter().chain(signs).chain(notes) {
            self.notes.extend((!self.notes.contains(&note)).then_some(note));
        }
        Self { is_tested: true, ..self }
    }

    pub(crate) fn make_rows(
        &mut self,
        count: usize,
        make: impl Fn(usize) -> Vec<Cell> + Send + Sync + 'static,
    ) {
        self.made_rows = Some((count, Arc::new(make)));
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len() + self.made_rows.as_ref().map_or(0, |(count, _)| *count)
    }

    pub(crate) fn row(&self, index: usize) -> Cow<'_, [Cell]> {
        match &self.made_rows {
            Some((_, make)) if index >= self.rows.len() => make(index - self.rows.len()).into(),
            _ => Cow::Borrowed(&self.rows[index]),
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Cow<'_, [Cell]>> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub(crate) fn rows_and_footer(&self) -> impl Iterator<Item = Cow<'_, [Cell]>> {
        self.rows().chain(self.footer.iter().map(Cow::from))
    }
}
