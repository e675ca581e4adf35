//! The scale at which a graph's costs are held in fixed point, so that no answer changes.

use tilebench_core::{Fixed, PathCost};

use super::arcs::Arcs;
use super::network::{Edge, Names, Network};
use crate::text::quoted;

/// The most that the sums of a search may reach, in units. [`Fixed`] has room for this and for
/// [`NO_WAY`](super::network::NO_WAY) on top.
const ROOM: f64 = 1.5e9;
/// The share of an edge's cost that rounding may add or take.
const EDGE_ERROR: f64 = 1e-6;
/// The same for a least cost. Results show nine digits.
const PATH_ERROR: f64 = 1e-9;
/// Sums of floats that differ by less than this share are taken to be equal.
const FLOAT_ERROR: f64 = 1e-13;

/// The network in a unit that keeps every cheapest path to `goals`, or why there is no such unit.
pub(super) fn network(
    mut names: Names,
    edges: &[Edge],
    directed: bool,
    estimates: &[f64],
    goals: &[u32],
) -> Result<Network, String> {
    let costs = edges.iter().map(|edge| edge.2);
    let greatest = costs.clone().fold(0.0, f64::max);
    let longest_path = costs.clone().sum::<f64>().min(greatest * names.iter().len() as f64);
    // An estimate that is over the cost of every path means "no way", and needs no room.
    let estimates = estimates.iter().copied().filter(|&estimate| estimate <= longest_path);
    // Searches add up a few paths, and weight an estimate by up to 1000.
    let highest = 4.0 * longest_path + 1000.0 * estimates.fold(0.0, f64::max);
    let finest_unit = match highest {
        0.0 => 1.0,
        _ => 10f64.powi((highest / ROOM).log10().ceil() as i32),
    };
    // The file's own unit is tried first, since it keeps a cost of 1 a unit cost.
    let has_tiny_costs = costs.clone().any(|cost| cost > 0.0 && cost < 1e-3);
    if finest_unit < 1.0 && !has_tiny_costs {
        let network = Network::new(names, edges, directed, 1.0);
        if is_faithful(&network, edges, goals) {
            return Ok(network);
        }
        names = network.names;
    }
    let network = Network::new(names, edges, directed, finest_unit);
    if is_faithful(&network, edges, goals) {
        return Ok(network);
    }
    let by_error = |a: &&Edge, b: &&Edge| error(&network, a.2).total_cmp(&error(&network, b.2));
    let &(from, to, cost) = edges.iter().max_by(by_error).expect("there are edges");
    Err(format!(
        "the costs span too many digits: with paths of up to {longest_path:e}, the cost {cost:e} \
         from {} to {} would be rounded to {:e}. Leave out any edge that stands for no way, or \
         give the costs fewer digits",
        quoted(network.names.get(from)),
        quoted(network.names.get(to)),
        network.number(network.fixed(cost)),
    ))
}

/// The share of `cost` that is added or lost when it is held.
fn error(network: &Network, cost: f64) -> f64 {
    if cost == 0.0 { 0.0 } else { (network.number(network.fixed(cost)) - cost).abs() / cost }
}

/// Whether the costs as they are held give the answers that the file's costs give.
fn is_faithful(network: &Network, edges: &[Edge], goals: &[u32]) -> bool {
    let worst = edges.iter().map(|edge| error(network, edge.2)).fold(0.0, f64::max);
    let is_exact = worst <= 4.0 * f64::EPSILON;
    is_exact || worst <= EDGE_ERROR && keeps_cheapest_paths(network, edges, goals)
}

/// Whether each path to the goal that is cheapest after rounding was so before, at the same cost.
fn keeps_cheapest_paths(network: &Network, edges: &[Edge], goals: &[u32]) -> bool {
    let nodes = network.outgoing.nodes();
    let forth = edges.iter().copied();
    let back = forth.clone().filter(|_| !network.is_directed());
    let mut arcs = forth.chain(back.map(|(from, to, cost)| (to, from, cost)));
    let incoming = Arcs::new(nodes, arcs.clone().map(|(from, to, cost)| (to, from, cost)));
    let mut exact = vec![f64::INFINITY; nodes];
    goals.iter().for_each(|&goal| exact[goal as usize] = 0.0);
    // Floats that are not negative are in the order of their bits.
    incoming.relax(&mut exact, goals.iter().copied(), f64::to_bits);
    let held = network.least_costs(goals);
    arcs.all(|(from, to, cost)| {
        let [from, to] = [from as usize, to as usize];
        let may_be_taken =
            held[to] != Fixed::INFINITE && held[from] == held[to] + network.fixed(cost);
        let is_cheapest = cost + exact[to] <= exact[from] * (1.0 + FLOAT_ERROR);
        let is_priced_right =
            (network.number(held[from]) - exact[from]).abs() <= exact[from] * PATH_ERROR;
        !may_be_taken || is_cheapest && is_priced_right
    })
}
