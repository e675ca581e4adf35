//! A user's estimates, and how far they can be trusted.

use std::sync::Arc;

use tilebench_core::{Fixed, PathCost, Quality};

use super::network::Network;
use crate::text::counted;

/// How many faults of each kind are named.
const NAMED: usize = 10;

#[derive(Debug)]
pub(super) struct Estimates {
    pub values: Arc<[Fixed]>,
    pub quality: Quality,
}

impl Estimates {
    /// Checks `values` against every edge and every least cost, and says in `facts` what it found.
    ///
    /// A value that is too high by no more than rounding is lowered, so that the quality is exact.
    pub fn new(
        mut values: Vec<Fixed>,
        network: &Network,
        goals: &[u32],
        facts: &mut Vec<String>,
    ) -> Self {
        let name = |node| network.names.get(node);
        let no_way = network.estimate(f64::INFINITY);
        let number = |cost| if cost == no_way { f64::INFINITY } else { network.number(cost) };
        let h = |node: u32| values[node as usize];
        let drops =
            network.outgoing.all().filter(|&(from, to, cost)| exceeds(h(from), cost + h(to)));
        let drops = listed(drops, |(from, to, cost)| {
            let high = number(h(from));
            let low = number(h(to));
            let cost = number(cost);
            format!("h({}) = {high} is over {cost} + h({}) = {cost} + {low}", name(from), name(to))
        });
        if drops.0 == 0 && goals.iter().all(|&goal| h(goal) == Fixed::ZERO) {
            if network.outgoing.all().any(|(from, to, cost)| h(from) > cost + h(to)) {
                let nodes = 0..values.len() as u32;
                network.incoming().relax(&mut values, nodes, Fixed::ticks);
            }
            facts.push("the estimates are admissible and consistent".to_owned());
            return Self { values: values.into(), quality: Quality::Consistent };
        }

        let least = network.least_costs(goals);
        let is_over = |&node: &u32| exceeds(h(node), least[node as usize]);
        let overs = listed((0..values.len() as u32).filter(is_over), |node| {
            let high = number(h(node));
            let least = number(least[node as usize]);
            format!("h({}) = {high}, but the least cost from there is {least}", name(node))
        });
        facts.push(match overs.0 {
            0 => "the estimates are admissible".to_owned(),
            count => format!("the estimates are not admissible, at {}:", counted(count, "node")),
        });
        facts.extend(overs.1);
        facts.push(match drops.0 {
            0 => "the estimates are not consistent, as the goal's is not 0".to_owned(),
            count => format!("the estimates are not consistent, along {}:", counted(count, "edge")),
        });
        facts.extend(drops.1);
        if overs.0 > 0 {
            return Self { values: values.into(), quality: Quality::Unknown };
        }
        let values = values.iter().zip(least).map(|(&value, least)| value.min(least)).collect();
        Self { values, quality: Quality::Admissible }
    }
}

/// Whether `value` is over `limit` by more than rounding explains.
fn exceeds(value: Fixed, limit: Fixed) -> bool {
    value.minus(limit).ticks() > 2 + limit.ticks() / 1_000_000_000_000
}

/// The number of faults, and a line for each of the first few.
fn listed<T>(
    mut faults: impl Iterator<Item = T>,
    line: impl Fn(T) -> String,
) -> (usize, Vec<String>) {
    let mut lines: Vec<_> =
        faults.by_ref().take(NAMED).map(|fault| format!("  {}", line(fault))).collect();
    let named = lines.len();
    let more = if lines.len() == NAMED { faults.count() } else { 0 };
    lines.extend((more > 0).then(|| format!("  and {more} more")));
    (named + more, lines)
}
