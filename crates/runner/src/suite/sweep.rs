//! `[[sweep]]`: every combination of some algorithms, heuristics and options.

use tilebench_puzzle::MoveOrder;
use tilebench_solvers::{Registry, Solver};

use super::value::Value;
use crate::Error;

const MAX_SOLVERS: usize = 10_000;
const NAME_KEYS: [&str; 2] = ["algorithm", "heuristic"];

/// One part of a solver's name, and where it was written.
type Choice<'a> = (String, Value<'a>);

/// Adds the sweep's solvers. The last key varies fastest.
pub fn expand(sweep: &Value, registry: &Registry, solvers: &mut Vec<Solver>) -> Result<(), Error> {
    let example = "write [[sweep]], and under it algorithm = \"astar\" and the keys to vary";
    let table = sweep.table().ok_or_else(|| sweep.fault(example))?;
    let options = registry.options().into_iter().map(|option| option.key());
    let mut keys: Vec<&str> = NAME_KEYS.into_iter().chain(options).collect();
    keys.sort_unstable();
    keys.dedup();
    table.allow_only(&keys)?;
    let options = table.0.iter().filter(|entry| !NAME_KEYS.contains(&entry.key));
    let algorithm = table.get("algorithm").ok_or_else(|| sweep.fault(example))?;
    let keys = [algorithm].into_iter().chain(table.get("heuristic")).chain(options.copied());
    let axes: Vec<Vec<Choice>> = keys.map(choices).collect::<Result<_, _>>()?;

    let count = axes.iter().map(Vec::len).fold(1, usize::saturating_mul);
    if count.saturating_add(solvers.len()) > MAX_SOLVERS {
        return Err(sweep.fault(format!("a suite has at most {MAX_SOLVERS} solvers")));
    }
    for combination in 0..count {
        let mut stride = count;
        let chosen = axes.iter().map(|axis| {
            stride /= axis.len();
            &axis[combination / stride % axis.len()]
        });
        solvers.push(solver(&chosen.collect::<Vec<_>>(), registry)?);
    }
    Ok(())
}

fn choices(entry: Value) -> Result<Vec<Choice>, Error> {
    let mut choices = Vec::new();
    for item in entry.items()? {
        match (item.key, item.text()?) {
            ("algorithm" | "heuristic", name) => choices.push((name, item)),
            ("order", all) if all == "all" => {
                choices.extend(MoveOrder::all().map(|order| (format!("order={order}"), item)));
            }
            (key, value) => choices.push((format!("{key}={value}"), item)),
        }
    }
    Ok(choices)
}

/// A fault is laid at the first part that brings it about.
fn solver(parts: &[&Choice], registry: &Registry) -> Result<Solver, Error> {
    let attempt = |length: usize| {
        let names: Vec<&str> = parts[..length].iter().map(|(name, _)| name.as_str()).collect();
        registry.solver(&names.join(":"))
    };
    attempt(parts.len()).map_err(|fault| {
        let length = (1..parts.len()).find(|&length| attempt(length).is_err());
        parts[length.unwrap_or(parts.len()) - 1].1.fault(fault)
    })
}
