//! From an edge list and its settings to instances.

use std::sync::Arc;

use tilebench_core::{Instance, ReadError, Reading, Source};
use xxhash_rust::xxh3::Xxh3;

use super::estimates::Estimates;
use super::file::{self, EdgeList};
use super::network::{Edge, Network};
use super::{Graph, World, rounding};
use crate::text::{companion, counted, fault, quoted};

/// Reads an edge list. The settings `goal` and `start` name nodes, and `estimates` names a file.
pub fn read(source: &Source) -> Result<Reading<Graph>, ReadError> {
    let asked = match source.setting("directed") {
        None => None,
        Some("false") => Some(false),
        Some("true" | "") => Some(true),
        Some(other) => {
            return Err(fault(
                source,
                format!("`directed` is true or false, not {}", quoted(other)),
            ));
        }
    };
    // An edge takes four bytes or more, so the arcs of a smaller file can be numbered in 32 bits.
    if u32::try_from(source.text.len()).is_err() {
        return Err(fault(source, "an edge list may have up to 4 GB"));
    }
    let EdgeList { names, edges, is_directed, mut warnings } =
        file::read(source.name, source.text)?;
    if edges.is_empty() {
        return Err(fault(source, "found no edges: write one on each line, as `from,to,cost`"));
    }
    let directed = is_directed.or(asked).unwrap_or(false);
    if asked.is_some_and(|asked| asked != directed) {
        let ways = if directed { "one way" } else { "both ways" };
        warnings.push(format!("its edges lead {ways}, as it says, and not as --directed does"));
    }
    if let Some((one, other)) = names.clash() {
        let both = format!("{} and {}", quoted(one), quoted(other));
        return Err(fault(
            source,
            format!("the nodes {both} would be the same word in a path: rename one"),
        ));
    }
    let goal = source.setting("goal").ok_or_else(|| fault(source, "a graph needs --goal NODE"))?;
    let node = |flag: &str, name: &str| {
        let also: String = warnings.iter().map(|warning| format!("; {warning}")).collect();
        names.find(name.trim()).map_err(|cause| fault(source, format!("--{flag}: {cause}{also}")))
    };
    // A comma parts several goals, unless it is in a node's name.
    let mut goals = match names.find(goal.trim()) {
        Ok(goal) => vec![goal],
        Err(_) => goal.split(',').map(|name| node("goal", name)).collect::<Result<_, _>>()?,
    };
    goals.sort_unstable();
    goals.dedup();
    let goal = Some(goals[0]).filter(|_| goals.len() == 1);
    let starts = match source.setting("start") {
        Some(name) => node("start", name).map(|start| start..start + 1)?,
        None => 0..names.iter().len() as u32,
    };
    let given = source.setting("estimates").map(|name| {
        let (file, text) = companion(source, name)
            .map_err(|cause| fault(source, format!("the file of estimates {cause}")))?;
        file::estimates(&file, &text, &names)
    });
    let given = given.transpose()?;

    let estimates = given.as_deref().unwrap_or_default();
    let network = rounding::network(names, &edges, directed, estimates, &goals)
        .map_err(|cause| fault(source, cause))?;
    let reaches_goal = network.incoming().reached_from(&goals);
    let mut reading = Reading::from(Vec::new());
    reading.facts = facts(&network, edges.len(), &reaches_goal);
    let aim = given.as_ref().and_then(|given| {
        goals.iter().map(|&goal| (goal, given[goal as usize])).find(|&(_, h)| h > 0.0)
    });
    warnings.extend(doubts(&network, aim));
    reading.warnings =
        warnings.iter().map(|warning| format!("{}: {warning}", source.name)).collect();
    let mut hash = hash_edges(&network, &edges);
    if goal.is_none() {
        // Results name a single goal, but cannot name several.
        goals.iter().for_each(|goal| hash.update(&goal.to_le_bytes()));
    }
    let fingerprint_of_edges = hash.digest();
    given.iter().flatten().for_each(|value| hash.update(&value.to_le_bytes()));
    let fingerprint = hash.digest();
    drop(edges);
    let estimates = given.map(|given| {
        let values = given.iter().map(|&value| network.estimate(value)).collect();
        Estimates::new(values, &network, &goals, &mut reading.facts)
    });
    let world = Arc::new(World {
        network,
        goals,
        reaches_goal,
        alphabetical_places: Default::default(),
        estimates,
        fingerprint,
        fingerprint_of_edges,
        tables: Default::default(),
    });
    reading.instances.extend(starts.map(|start| {
        let graph = Graph { world: Arc::clone(&world), goal, backward: false };
        Instance::new(world.network.names.get(start), graph, start)
    }));
    Ok(reading)
}

/// The names of a file's nodes, and its edges in their own order: from, to and cost.
pub fn listed(source: &Source) -> Result<(Vec<String>, Vec<Edge>), ReadError> {
    let EdgeList { names, edges, .. } = file::read(source.name, source.text)?;
    Ok((names.iter().map(str::to_owned).collect(), edges))
}

fn facts(network: &Network, edges: usize, reaches_goal: &[bool]) -> Vec<String> {
    let nodes = counted(reaches_goal.len(), "node");
    let edges = counted(edges, if network.is_directed() { "one-way edge" } else { "two-way edge" });
    let least = network.number(network.least);
    let greatest = network.number(network.greatest);
    let mut facts = vec![format!("{nodes} and {edges}, with costs from {least} to {greatest}")];
    if let Some(first) = reaches_goal.iter().position(|reaches| !reaches) {
        let nodes = counted(reaches_goal.iter().filter(|reaches| !**reaches).count(), "node");
        let first = network.names.get(first as u32);
        facts.push(format!("no way to the goal from {nodes}, such as {first}"));
    }
    facts
}

/// `aim` is a goal whose estimate is not 0, with that estimate.
fn doubts(network: &Network, aim: Option<(u32, f64)>) -> Vec<String> {
    let name = |node| quoted(network.names.get(node));
    let mut warnings = Vec::new();
    if let Some((from, to)) = network.outgoing.first_repeated() {
        let hint =
            if network.is_directed() { "" } else { "; each leads both ways without --directed" };
        warnings.push(format!(
            "more than one edge leads from {} to {}{hint}",
            name(from),
            name(to)
        ));
    }
    if let Some((one, other)) = network.names.twins() {
        warnings.push(format!("{} and {} are read as two nodes", quoted(one), quoted(other)));
    }
    if let Some((goal, h)) = aim {
        warnings.push(format!(
            "the estimate of the goal {} is {h}, not 0, so the default heuristic is `zero`: are the \
             estimates for another goal?",
            name(goal)
        ));
    }
    warnings
}

/// Of what was read, not of how it was saved.
fn hash_edges(network: &Network, edges: &[Edge]) -> Xxh3 {
    let mut hash = Xxh3::with_seed(network.is_directed().into());
    for name in network.names.iter() {
        hash.update(name.as_bytes());
        hash.update(b"\n");
    }
    for &(from, to, cost) in edges {
        let edge = u128::from(from) << 96 | u128::from(to) << 64 | u128::from(cost.to_bits());
        hash.update(&edge.to_le_bytes());
    }
    hash
}
