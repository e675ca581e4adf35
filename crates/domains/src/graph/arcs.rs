//! One-way edges, grouped by the node that they leave.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

use tilebench_core::Fixed;

#[derive(Debug)]
pub(super) struct Arcs<Cost = Fixed> {
    /// Node n's arcs are those from `firsts[n]` to before `firsts[n + 1]`.
    firsts: Vec<u32>,
    targets: Vec<u32>,
    costs: Vec<Cost>,
}

impl<Cost: Copy + Default> Arcs<Cost> {
    /// Each node's arcs keep their order.
    pub fn new(nodes: usize, arcs: impl Iterator<Item = (u32, u32, Cost)> + Clone) -> Self {
        // Shifted by one while they are filled in, so that each ends where the next begins.
        let mut firsts = vec![0; nodes + 2];
        arcs.clone().for_each(|(from, ..)| firsts[from as usize + 2] += 1);
        (2..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let count = firsts[nodes + 1] as usize;
        let (mut targets, mut costs) = (vec![0; count], vec![Cost::default(); count]);
        arcs.for_each(|(from, to, cost)| {
            let next = &mut firsts[from as usize + 1];
            targets[*next as usize] = to;
            costs[*next as usize] = cost;
            *next += 1;
        });
        firsts.pop();
        Self { firsts, targets, costs }
    }

    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The number and the target of each arc that leaves `node`.
    #[inline(always)]
    pub fn leaving(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let first = self.firsts[node as usize];
        let end = self.firsts[node as usize + 1];
        (first..end).zip(self.targets[first as usize..end as usize].iter().copied())
    }

    /// An arc's target and cost.
    #[inline(always)]
    pub fn get(&self, arc: u32) -> (u32, Cost) {
        (self.targets[arc as usize], self.costs[arc as usize])
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, u32, Cost)> {
        (0..self.nodes() as u32).flat_map(move |from| {
            self.leaving(from).map(move |(arc, to)| (from, to, self.costs[arc as usize]))
        })
    }

    /// For each node, whether any path leads to it from one of `roots`.
    pub fn reached_from(&self, roots: &[u32]) -> Vec<bool> {
        let mut reached = vec![false; self.nodes()];
        let mut waiting = roots.to_vec();
        roots.iter().for_each(|&root| reached[root as usize] = true);
        while let Some(node) = waiting.pop() {
            let targets = self.leaving(node).map(|(_, to)| to);
            waiting
                .extend(targets.filter(|&to| !std::mem::replace(&mut reached[to as usize], true)));
        }
        reached
    }

    /// The first arc that has the same ends as an earlier one.
    pub fn first_repeated(&self) -> Option<(u32, u32)> {
        let mut last_from = vec![u32::MAX; self.nodes()];
        let mut ends = self.all().map(|(from, to, _)| (from, to));
        ends.find(|&(from, to)| std::mem::replace(&mut last_from[to as usize], from) == from)
    }

    /// Dijkstra's algorithm. From the `roots` on, it lowers each node's value until no arc leads to
    /// one that is more than its cost higher. `key` gives whole numbers in the order of the costs.
    pub fn relax(
        &self,
        values: &mut [Cost],
        roots: impl Iterator<Item = u32>,
        key: impl Fn(Cost) -> u64,
    ) where
        Cost: Add<Output = Cost>,
    {
        let mut waiting: BinaryHeap<_> =
            roots.map(|root| Reverse((key(values[root as usize]), root))).collect();
        while let Some(Reverse((queued, node))) = waiting.pop() {
            let value = values[node as usize];
            if queued > key(value) {
                continue;
            }
            for (arc, to) in self.leaving(node) {
                let offer = value + self.costs[arc as usize];
                if key(offer) < key(values[to as usize]) {
                    values[to as usize] = offer;
                    waiting.push(Reverse((key(offer), to)));
                }
            }
        }
    }
}
