//! The two tables that make a graph: its edges, and its estimates.

use tilebench_core::ReadError;

use super::network::{Edge, Names};
use crate::rows::Rows;
use crate::text::{counted, quoted};

const FROM: &[&str] = &["from", "source"];
const TO: &[&str] = &["to", "target"];
const COST: &[&str] = &["cost", "weight", "distance", "length"];
/// Beyond these, sums of costs would leave the range of a float.
const COSTS: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// Which cells of a row are which.
struct Columns {
    from: usize,
    to: usize,
    /// Without it, every edge costs 1.
    cost: Option<usize>,
    count: usize,
}

/// Reads rows of `from,to,cost`. A header may put them in another order, among other columns.
pub(super) fn edges(file: &str, text: &str) -> Result<(Names, Vec<Edge>), ReadError> {
    let (mut rows, mut names, mut edges) = (Rows::new(file, text, 0), Names::default(), Vec::new());
    let mut more = rows.advance()?;
    let header = header(&rows)?;
    if header.is_some() {
        more = rows.advance()?;
    }
    let cost = (rows.len() > 2).then_some(2);
    let has_header = header.is_some();
    let columns =
        header.unwrap_or(Columns { from: 0, to: 1, cost, count: 2 + usize::from(cost.is_some()) });
    let mut cost_text = String::new();
    while more {
        cost_text.clear();
        if !has_header && rows.cell(2).starts_with('{') {
            cost_text += &weight(&rows)?;
        } else if rows.len() > columns.count || rows.len() < 2 {
            let (found, count) = (counted(rows.len(), "cell"), columns.count);
            return Err(rows.error(format!(
                "found {found}, not {count}: an edge is `from,to,cost`, and a cell that holds the \
                 separator goes in double quotes"
            )));
        } else {
            cost_text += columns.cost.map_or("1", |column| rows.cell(column));
        }
        let cost = amount(&mut rows, &cost_text, "cost").map_err(|mut error| {
            if edges.is_empty() && !has_header && cost_text.starts_with(char::is_alphabetic) {
                error.cause += "; a header names the columns `from`, `to` and `cost`";
            }
            error
        })?;
        let mut node = |column| names.add(rows.cell(column)).map_err(|cause| rows.error(cause));
        edges.push((node(columns.from)?, node(columns.to)?, cost));
        more = rows.advance()?;
    }
    Ok((names, edges))
}

/// Whether `text` begins with the header of a list of edges.
pub fn has_header(text: &str) -> bool {
    let mut rows = Rows::new("", text, 0);
    rows.advance().is_ok()
        && [FROM, TO].iter().all(|names| matches!(rows.column(names), Ok(Some(_))))
}

fn header(rows: &Rows) -> Result<Option<Columns>, ReadError> {
    let Some((from, to)) = rows.column(FROM)?.zip(rows.column(TO)?) else {
        let is_heading = |&column: &usize| {
            FROM.iter()
                .chain(TO)
                .chain(COST)
                .any(|name| rows.cell(column).eq_ignore_ascii_case(name))
        };
        return match (0..rows.len()).filter(is_heading).count() {
            2.. => Err(rows.error("a header needs both a column `from` and a column `to`")),
            _ => Ok(None),
        };
    };
    let cost = rows.column(COST)?;
    let is_other =
        |&column: &usize| column != from && column != to && !rows.cell(column).is_empty();
    match (0..rows.len()).find(is_other).filter(|_| cost.is_none()) {
        Some(other) => Err(rows.error(format!(
            "no column is `cost`: if {} holds the costs, call it that",
            quoted(rows.cell(other))
        ))),
        None => Ok(Some(Columns { from, to, cost, count: rows.len() })),
    }
}

/// The cost in networkx's `{'weight': 7}`. There an edge with no attributes, `{}`, costs 1.
fn weight(rows: &Rows) -> Result<String, ReadError> {
    let cells: Vec<_> = (2..rows.len()).map(|column| rows.cell(column)).collect();
    let attributes = cells.join(",");
    if attributes == "{}" {
        return Ok("1".to_owned());
    }
    let after = attributes.split_once("'weight':").or(attributes.split_once("'cost':"));
    let (_, after) = after.ok_or_else(|| rows.error("the edge has attributes, but no 'weight'"))?;
    let value =
        after.trim_start_matches([',', ' ']).split([',', '}', ')']).next().unwrap_or_default();
    // NumPy's numbers are written as `np.float64(7.0)`.
    Ok(value.rsplit('(').next().unwrap_or(value).to_owned())
}

/// Reads rows of `node,h`, one for each node.
pub(super) fn estimates(file: &str, text: &str, names: &Names) -> Result<Vec<f64>, ReadError> {
    let mut rows = Rows::new(file, text, 0);
    let mut more = rows.advance()?;
    let header = rows.column(&["node"])?.zip(rows.column(&["h", "estimate", "heuristic"])?);
    let (name, h) = header.unwrap_or((0, 1));
    let count = if header.is_some() { rows.len() } else { 2 };
    if header.is_some() {
        more = rows.advance()?;
    }
    let mut values = vec![None; names.iter().len()];
    while more {
        if rows.len() > count || (header.is_none() && rows.len() < count) {
            let found = counted(rows.len(), "cell");
            return Err(rows.error(format!("found {found}, not {count}: an estimate is `node,h`")));
        }
        let text = rows.cell(h).to_owned();
        let value = estimate(&mut rows, &text).map_err(|mut error| {
            if header.is_none()
                && text.starts_with(char::is_alphabetic)
                && values.iter().all(Option::is_none)
            {
                error.cause += "; a header names the columns `node` and `h`";
            }
            error
        })?;
        let node = names.find(rows.cell(name)).map_err(|cause| rows.error(cause))?;
        if values[node as usize].replace(value).is_some_and(|earlier| earlier != value) {
            return Err(
                rows.error(format!("{} has another estimate above", quoted(rows.cell(name))))
            );
        }
        more = rows.advance()?;
    }
    let missing =
        |name| ReadError::new(file, None, format!("the node {} has no estimate", quoted(name)));
    values
        .iter()
        .zip(names.iter())
        .map(|(value, name)| value.ok_or_else(|| missing(name)))
        .collect()
}

/// An estimate may be as large as one likes, or `inf`.
fn estimate(rows: &mut Rows, text: &str) -> Result<f64, ReadError> {
    match text.replace(',', ".").parse::<f64>() {
        Ok(huge) if huge > *COSTS.end() => Ok(huge),
        _ if text == "∞" => Ok(f64::INFINITY),
        _ => amount(rows, text, "estimate"),
    }
}

fn amount(rows: &mut Rows, text: &str, what: &str) -> Result<f64, ReadError> {
    match rows.amount(text, what)? {
        number if number == 0.0 || COSTS.contains(&number) => Ok(number),
        _ => Err(rows.error(format!("the {what} {} is not from 1e-100 to 1e100", quoted(text)))),
    }
}
