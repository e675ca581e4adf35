//! What `solve` prints for one instance.

use std::io::{self, Write};
use std::time::Duration;

use tilebench_files::units::format_bytes;
use tilebench_files::words::format_cost;
use tilebench_runner::Measures;
use tilebench_solvers::{Case, Solver};

/// The moves, or else the status that a results file would have.
pub fn write_line(found: &Measures, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", if found.length.is_some() { &found.moves } else { found.status.name() })
}

pub fn write_stats(
    found: &Measures,
    case: &Case,
    solver: &Solver,
    time: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let count = |count: Option<u64>| count.map(|count| count.to_string());
    let bound = found.cost_bound.filter(|&bound| Some(bound) != found.cost);
    let figures = [
        ("length", count(found.length.map(u64::from))),
        ("cost", found.cost.filter(|_| !case.has_unit_costs()).map(format_cost)),
        ("lower bound", bound.map(format_cost)),
        ("h0", found.h0.map(format_cost)),
        ("expanded", count(found.expanded)),
        ("generated", count(found.generated)),
        ("iterations", count(found.iterations)),
    ];
    let own = found.counted.iter().map(|(name, value)| (name.as_str(), count(Some(*value))));
    write!(out, "  {solver}: ")?;
    for (name, figure) in figures.into_iter().chain(own) {
        figure.map_or(Ok(()), |figure| write!(out, "{name} {figure}, "))?;
    }
    writeln!(out, "memory {}, time {time:.1?}", format_bytes(found.memory_bytes.unwrap_or(0)))
}

pub fn write_steps(case: &Case, moves: &str, out: &mut impl Write) -> io::Result<()> {
    let edges = case.along(moves).map_err(io::Error::other)?;
    for (number, edge) in edges.iter().enumerate() {
        let heading = match number {
            0 => "start".to_owned(),
            _ => format!("move {number}: {}", edges[number - 1].case.describe_move(&edge.word)),
        };
        match &edge.case.rows(&edge.case.start())[..] {
            [state] => writeln!(out, "{heading:<16}{state}")?,
            rows => writeln!(out, "\n{heading}\n{}", rows.join("\n"))?,
        }
    }
    writeln!(out)
}

/// A cost in words: `31 moves`, or `a cost of 418`.
pub fn amount(cost: f64, case: &Case) -> String {
    let figure = format_cost(cost);
    if case.has_unit_costs() { format!("{figure} moves") } else { format!("a cost of {figure}") }
}

/// How good a path is that may not be the best.
pub fn quality(found: &Measures, case: &Case) -> Option<String> {
    let path = amount(found.cost?, case);
    Some(match found.cost_bound {
        _ if found.proven_cost().is_some() => format!("{path}, which is optimal"),
        Some(bound) => format!("{path}; the optimum is at least {}", format_cost(bound)),
        None => format!("{path}; no lower bound was proved"),
    })
}
