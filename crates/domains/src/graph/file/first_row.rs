//! What an edge list begins with: a header, counts of its nodes and edges, or just an edge.

use tilebench_core::ReadError;

use super::header::{self, Columns};
use super::{EdgeList, comments, foreign, list};
use crate::rows::Rows;
use crate::text::{counted, quoted};

const IF_AN_EDGE: &str = "if it is an edge, put a header such as `from to` above it";

pub fn read(file: &str, text: &str) -> Result<EdgeList, ReadError> {
    let file = File { name: file, text };
    let rows = file.at(0)?;
    if let Some(columns) = header::columns(&rows)? {
        return list::read(rows, &columns);
    }
    let first = numbers(&rows);
    let second = file.at(1)?;
    let (counts, lines) = match (first.as_deref(), numbers(&second).as_deref()) {
        (Some(&[nodes]), Some(&[edges])) => (vec![nodes, edges], 2),
        (Some(counts), _) if second.len() >= 2 && !may_be_edge(counts.len(), second.len()) => {
            (counts.to_vec(), 1)
        }
        _ => return read_again_if_no_edge(&file, &rows, file.edges_after(0)?),
    };
    let mut list = file.edges_after(lines)?;
    check_counts(&counts, &list).map_err(|cause| rows.error(cause))?;
    if let [nodes, edges] = counts[..]
        && edges == list.edges.len()
    {
        list.add_numbered(nodes);
    }
    Ok(list)
}

struct File<'a> {
    name: &'a str,
    text: &'a str,
}

impl File<'_> {
    /// Just before one of the rows, from 0. That row sets the separator.
    fn before(&self, row: usize) -> Result<Rows<'_>, ReadError> {
        let mut rows = Rows::new(self.name, self.text, row);
        for _ in 0..row {
            rows.advance()?;
        }
        Ok(rows)
    }

    fn at(&self, row: usize) -> Result<Rows<'_>, ReadError> {
        let mut rows = self.before(row)?;
        rows.advance().map(|_| rows)
    }

    /// The edges in all but the first few rows.
    fn edges_after(&self, skipped: usize) -> Result<EdgeList, ReadError> {
        if foreign::is_matrix(self.before(skipped)?)? {
            return Err(ReadError::new(self.name, None, foreign::MATRIX));
        }
        let mut columns = Columns::unnamed(self.at(skipped)?.len());
        // SNAP's headings are in a comment.
        let comment = comments(self.text).last().unwrap_or_default();
        let headings: Vec<&str> = comment.split([' ', '\t', ',', ';']).collect();
        if header::ends(&headings) == Some((1, 0)) {
            columns.from = 1;
            columns.to = 0;
        }
        list::read(self.before(skipped)?, &columns)
    }
}

/// The cells of a row that has one to four, if they are all whole numbers.
fn numbers(rows: &Rows) -> Option<Vec<usize>> {
    let cells = (1..=4).contains(&rows.len()).then(|| rows.cells())?;
    cells.iter().map(|cell| cell.parse().ok()).collect()
}

/// Whether a row of so many cells is to be read as the next one is.
fn may_be_edge(cells: usize, next_cells: usize) -> bool {
    cells == next_cells || cells > 2 && next_cells > 3
}

/// One count is of the nodes or of the edges, and two are of both. Some nodes may have no edge.
fn check_counts(counts: &[usize], list: &EdgeList) -> Result<(), String> {
    let nodes = list.names.iter().len();
    let edges = list.edges.len();
    match *counts {
        [count] if count == edges || count >= nodes => Ok(()),
        [a, b] if a >= nodes && b == edges || b >= nodes && a == edges => Ok(()),
        [_] | [_, _] => Err(format!(
            "this line is no edge like the next, nor does it count the {} and {} below it",
            counted(nodes, "node"),
            counted(edges, "edge")
        )),
        _ => Err("this line has more cells than the next: if it holds counts, a start or a goal, \
                  remove it; if this is an adjacency list, write each of its edges on a line"
            .to_owned()),
    }
}

/// A `first` row that has the shape of an edge may yet be counts or a header. The others tell.
fn read_again_if_no_edge(
    file: &File,
    first: &Rows,
    mut list: EdgeList,
) -> Result<EdgeList, ReadError> {
    let Some((&(from, to, _), others @ [_, ..])) = list.edges.split_first() else {
        return Ok(list);
    };
    let other_nodes = || others.iter().flat_map(|&(from, to, _)| [from, to]);
    let number = |node| list.names.get(node).parse::<usize>().ok();
    let cells = first.cells();
    let line = quoted(&cells.join(" "));
    let is_apart = other_nodes().all(|node| node != from && node != to);

    // Judges put spaces between numbers, and some put a start and a goal after the edges.
    if let Some(&[nodes, edges, ref rest @ ..]) = numbers(first).as_deref()
        && first.has_spaces()
        && rest.iter().all(|&start| start <= nodes)
        && (edges..=edges.saturating_add(1)).contains(&others.len())
        && list.names.iter().len() <= nodes.saturating_add(2)
        && other_nodes().all(|node| number(node).is_none_or(|number| number <= nodes))
    {
        if !rest.is_empty() || others.len() > edges {
            return Err(first.error(format!(
                "{line} may be an edge, or may count the nodes and edges of a file that also has a \
                 start or a goal: if so, remove those; {IF_AN_EDGE}"
            )));
        }
        let mut list = file.edges_after(1)?;
        list.add_numbered(nodes);
        let warning = format!("{line} is read as the counts of nodes and edges; {IF_AN_EDGE}");
        list.warnings.push(warning);
        return Ok(list);
    }

    if let [one, other] = cells[..]
        && is_apart
        && number(from).or(number(to)).is_none()
    {
        let ends = header::ends(&cells);
        let word = header::first_word(one);
        let is_pair =
            word == header::first_word(other) && ["node", "vertex", "city", "id"].contains(&&*word);
        let is_like_others =
            || other_nodes().any(|node| header::first_word(list.names.get(node)) == word);
        if ends.is_some()
            || is_pair && !is_like_others()
            || other_nodes().all(|node| number(node).is_some())
        {
            let (from, to) = ends.unwrap_or((0, 1));
            return list::read(file.at(0)?, &Columns { from, to, ..Columns::unnamed(2) });
        }
        list.warnings.push(format!(
            "{line} is read as an edge, though no other has its nodes; if it is a header, call the \
             columns `from` and `to`"
        ));
    }
    Ok(list)
}
