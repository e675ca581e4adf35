//! Plain A*, which takes many nodes at a time, against the loop that a watcher sees.

use tilebench_astar::{Options, astar};
use tilebench_core::{Control, Domain, Estimate, Event, Task, Watcher, measure};

/// A directed graph on a ring, with loops, dead ends and several goals. Each edge costs 1.
struct Ring {
    seed: u64,
    nodes: u64,
    /// The farthest that an edge goes. A short reach makes for twin edges.
    reach: u64,
}

impl Ring {
    fn noise(&self, node: u64, salt: u64) -> u64 {
        let mixed = (node * 8 + salt + (self.seed << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
    }
}

impl Domain for Ring {
    type State = u64;
    type Action = u64;
    type Cost = u32;

    fn actions(&self, &node: &u64, _: Option<u64>) -> impl Iterator<Item = u64> {
        0..[0, 2, 3, 3, 4, 4, 5, 6][self.noise(node, 7) as usize % 8]
    }

    fn apply(&self, &node: &u64, edge: u64) -> (u64, u32) {
        let step = self.noise(node, edge) % (2 * self.reach);
        ((node + self.nodes + step - self.reach) % self.nodes, 1)
    }

    fn is_goal(&self, &node: &u64) -> bool {
        node.abs_diff(self.nodes / 2) < self.seed % 4
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

/// The distance round the ring in longest edges. For some seeds it is 0, is not 0 at a goal, or is
/// inconsistent at a few nodes.
impl Estimate<Self> for Ring {
    type Memo = u32;

    fn evaluate(&self, &node: &u64) -> u32 {
        let edges = (node.abs_diff(self.nodes / 2) / self.reach) as u32;
        match self.seed % 5 {
            0 => 0,
            1 => edges + 2,
            2 if self.noise(node, 6).is_multiple_of(3000) => 0,
            _ => edges,
        }
    }

    fn cost(&self, h: &u32) -> u32 {
        *h
    }
}

#[test]
fn both_give_the_same_path_and_counts() {
    let mut longest = 0;
    // Sixty seeds give each kind of ring with each kind of goal and of estimate.
    for seed in 0..60 {
        let (nodes, reach) = [(300, 3), (60_000, 400), (60_000, 5_000)][seed as usize % 3];
        let ring = Ring { seed, nodes, reach };
        let search = |watcher: Option<&mut Watcher<'_, Ring>>| {
            let measured = measure(&ring, &Control::default(), watcher, |meter| {
                astar(Task::new(&ring, &0, &ring), Options::default(), meter)
            });
            (
                measured.found,
                measured.counters.expanded,
                measured.counters.generated,
                measured.bound,
            )
        };
        let watched = search(Some(&mut |_: Event<'_, Ring>| {}));
        longest = longest.max(watched.1);
        assert_eq!(search(None), watched, "seed {seed}");
    }
    assert!(longest > 30_000, "some searches must be long enough for full blocks");
}
