//! Breadth-first search with no goal, through every state that can be reached.

use tilebench_core::{Domain, Fate, Meter, NodeId, Score, Stop, Table, Task, Zero};

/// The states around a root, by their distance from it in moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers<S> {
    /// How many lie at each distance.
    pub counts: Vec<u64>,
    /// Those at the greatest distance.
    pub farthest: Vec<S>,
}

/// Visits every state that the task's start leads to.
pub fn sweep<D: Domain>(
    task: Task<'_, D, Zero>,
    meter: &mut Meter<'_, D>,
) -> Result<Layers<D::State>, Stop> {
    let mut reached = Table::new(task.domain, meter.budget())?;
    if let Err(place) = reached.find(task.start) {
        reached.insert(place, task.root())?;
    }
    // The table keeps its nodes in the order in which they came, so each layer is a stretch of it.
    let mut layer = 0..1;
    let mut counts = Vec::new();
    loop {
        counts.push(layer.len() as u64);
        for id in layer.clone().map(|place| NodeId(place as u32)) {
            let node = reached[id].clone();
            meter.expand(&node, Score::BLIND);
            for child in task.successors(&node, id) {
                let known = reached.find(&child.state);
                meter.generate(&node.state, &child, Score::BLIND, Fate::kept_if(known.is_err()))?;
                if let Err(place) = known {
                    reached.insert(place, child)?;
                }
            }
        }
        let nodes = reached.records();
        if nodes.len() == layer.end {
            let farthest = nodes[layer].iter().map(|node| node.state.clone()).collect();
            return Ok(Layers { counts, farthest });
        }
        layer = layer.end..nodes.len();
    }
}
