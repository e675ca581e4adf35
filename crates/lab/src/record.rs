//! Builds the search tree, and the frontier at every step, from what a watcher is told.

use std::collections::HashMap;

use indexmap::IndexSet;
use tilebench_core::{Age, Fate, Rank, Side};
use tilebench_solvers::{Seen, Solver, Step as Event};

/// What a node and its steps take in a record's lists and indexes, rounded up from measurements.
const NODE_BYTES: usize = 800;

/// A node of the tree. Its place in the list is its number, less one.
#[derive(Clone, Copy)]
pub struct Node {
    /// Its place among the record's states.
    pub state: usize,
    /// Its place among the record's actions.
    pub action: Option<usize>,
    pub parent: Option<usize>,
    pub side: Side,
    pub g: f64,
    pub h: Option<f64>,
    pub f: f64,
    pub fate: Fate,
    pub twin: Twin,
    /// What sets it apart from others of its priority, such as its name's place in the alphabet.
    tie: u64,
    /// Its stay in the frontier, while that lasts.
    wait: Option<usize>,
}

/// What a new node has to do with an earlier one of the same state.
#[derive(Clone, Copy, PartialEq)]
pub enum Twin {
    None,
    Repeats(usize),
    Replaces(usize),
    Reopens(usize),
}

#[derive(Clone, Copy)]
pub enum Step {
    Generate(usize),
    /// `f` is the node's value now, and `frontier` the number of others that wait.
    Expand {
        node: usize,
        f: f64,
        frontier: Option<u64>,
    },
    /// A pass begins, with a tree of its own under this root.
    Pass {
        root: usize,
        bound: f64,
    },
    /// The forward and the backward node that hold one state.
    Meet {
        nodes: [usize; 2],
        cost: f64,
    },
    /// An anytime search has a better path, to this node.
    Improve {
        node: usize,
        cost: f64,
    },
}

/// A node's stay in the frontier under one rank: after the steps `from..until`.
pub struct Wait {
    pub node: usize,
    pub from: usize,
    pub until: usize,
    pub f: f64,
    rank: Rank,
}

/// What one side knows of one state in this pass.
#[derive(Default)]
struct Known {
    /// The node with the least g. One that was kept comes before one that was not.
    best: Option<usize>,
    latest_kept: Option<usize>,
    /// The expanded nodes that may still get children, latest last.
    parents: Vec<usize>,
}

/// All that an event says of a node: its side, state, action and the bits of its g.
type Likeness = (Side, usize, Option<usize>, u64);

#[derive(Default)]
pub struct Record {
    pub states: IndexSet<String>,
    pub actions: IndexSet<String>,
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    /// The length of all the states' text.
    pub bytes: usize,
    waits: Vec<Wait>,
    /// Whether several nodes of one state may wait at once.
    is_tree_search: bool,
    /// Whether ties go to the path that is first in the alphabet.
    pub ties_by_path: bool,
    /// By step, the nodes that are then taken and not expanded, because their states have been.
    pub passed_over: HashMap<usize, Vec<usize>>,
    goal: String,
    known: HashMap<(Side, usize), Known>,
    /// The nodes that an event may mean, oldest first. Only a tree search has more than one.
    alike: HashMap<Likeness, Vec<usize>>,
    /// The bound of a first pass that began before its root was made.
    early_bound: Option<f64>,
    has_passes: bool,
}

impl Record {
    pub fn new(goal: String, solver: &Solver) -> Self {
        Self {
            goal,
            is_tree_search: matches!(
                solver.option("duplicates"),
                Some("parent" | "expanded" | "path" | "none")
            ),
            ties_by_path: solver.option("ties") == Some("path"),
            ..Self::default()
        }
    }

    pub fn see(&mut self, event: Event) {
        let step = match event {
            Event::Iteration(bound) if self.nodes.is_empty() => {
                return self.early_bound = Some(bound);
            }
            Event::Iteration(bound) => Step::Pass { root: self.fresh_root(), bound },
            Event::Generated(seen, parent, fate) => Step::Generate(self.add(seen, parent, fate)),
            Event::Expanded(seen, frontier) => {
                let f = seen.f;
                let node = self.identify(seen);
                self.leave(node, self.steps.len());
                self.known(node).parents.push(node);
                Step::Expand { node, f, frontier }
            }
            // A change of rank is no step. It shows from the step before, so that the frontier's
            // first node is always the next to be expanded.
            Event::Ranked(seen) => {
                let f = seen.f;
                let rank = seen.rank;
                let time = self.steps.len().saturating_sub(1);
                let node = self.identify(seen);
                self.leave(node, time);
                if rank.is_some() {
                    self.index(node);
                } else if self.is_tree_search {
                    self.passed_over.entry(time).or_default().push(node);
                }
                return self.join(node, f, rank, time);
            }
            Event::Met(state, cost) => {
                let halves = [Side::Forward, Side::Backward].map(|side| self.best(side, &state));
                let [Some(forward), Some(backward)] = halves else { return };
                Step::Meet { nodes: [forward, backward], cost }
            }
            Event::Improved(cost) if !self.nodes.is_empty() => {
                let node = self.best(Side::Forward, &self.goal).unwrap_or(self.nodes.len() - 1);
                Step::Improve { node, cost }
            }
            _ => return,
        };
        self.steps.push(step);
        if let Some(bound) = self.early_bound.take() {
            self.see(Event::Iteration(bound));
        }
    }

    /// Frees the indexes by which events find their nodes. [`best`](Self::best) needs them too.
    pub fn drop_indexes(&mut self) {
        self.known = HashMap::new();
        self.alike = HashMap::new();
    }

    /// About how much memory it takes.
    pub fn memory(&self) -> u64 {
        (self.nodes.len() * NODE_BYTES + self.bytes) as u64
    }

    /// The node that holds `state` with the least g.
    pub fn best(&self, side: Side, state: &str) -> Option<usize> {
        self.known.get(&(side, self.states.get_index_of(state)?))?.best
    }

    /// The cheapest node whose path goes through just these states.
    pub fn end_of(&self, path: &[String]) -> Option<usize> {
        let is_end = |&id: &usize| {
            let states = self.lineage(id).map(|node| &self.states[self.nodes[node].state]);
            self.nodes[id].fate == Fate::Kept && states.eq(path.iter().rev())
        };
        let ends = (0..self.nodes.len()).rev().filter(is_end);
        ends.min_by(|&a, &b| self.nodes[a].g.total_cmp(&self.nodes[b].g))
    }

    /// The nodes from `id` up to its root.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// Every stay in the frontier. Those of one side at one step are in the search's own order.
    pub fn waits(&self) -> Vec<&Wait> {
        let mut turns: Vec<usize> = (0..self.waits.len()).collect();
        turns.retain(|&turn| self.waits[turn].from < self.waits[turn].until);
        turns.sort_by_cached_key(|&turn| self.standing(turn));
        turns.into_iter().map(|turn| &self.waits[turn]).collect()
    }

    /// What the frontier is sorted by, for the wait with this place in `waits`.
    fn standing(&self, turn: usize) -> impl Ord + use<> {
        let Wait { node, rank: Rank { keys: [list, value, tie], age, .. }, .. } = self.waits[turn];
        let mut path = Vec::new();
        if self.ties_by_path {
            path.extend(self.lineage(node).map(|id| self.nodes[id].tie));
            path.reverse();
        }
        (list, value, path, tie, if age == Age::Oldest { turn } else { usize::MAX - turn })
    }

    fn fresh_root(&mut self) -> usize {
        if !std::mem::replace(&mut self.has_passes, true) {
            return 0;
        }
        let root = self.nodes.len();
        let time = self.steps.len();
        for id in std::mem::take(&mut self.alike).into_values().flatten() {
            self.leave(id, time);
        }
        self.known = HashMap::new();
        self.nodes.push(Node { wait: None, ..self.nodes[0] });
        self.known(root).best = Some(root);
        self.index(root);
        root
    }

    fn add(&mut self, seen: Seen, parent: Option<String>, fate: Fate) -> usize {
        let id = self.nodes.len();
        let time = self.steps.len();
        let parent = parent.and_then(|state| self.parent(&seen, &state));
        let Seen { state, action, side, g, h, f, rank, .. } = seen;
        let (state, action) = self.intern(state, action);
        let twin = Twin::None;
        let tie = rank.map_or(0, |rank| rank.keys[2]);
        self.nodes.push(Node { state, action, parent, side, g, h, f, fate, twin, tie, wait: None });

        let Known { best, latest_kept, .. } = *self.known(id);
        let merit = |id: usize| (self.nodes[id].g, self.nodes[id].fate != Fate::Kept);
        if best.is_none_or(|best| merit(id) <= merit(best)) {
            self.known(id).best = Some(id);
        }
        self.nodes[id].twin = match (fate, latest_kept) {
            (Fate::Duplicate, Some(old)) => Twin::Repeats(old),
            (Fate::Kept, Some(old)) if rank.is_some() && !self.is_tree_search => {
                if self.leave(old, time) { Twin::Replaces(old) } else { Twin::Reopens(old) }
            }
            _ => Twin::None,
        };
        if fate == Fate::Kept {
            self.known(id).latest_kept = Some(id);
            self.index(id);
            self.join(id, f, rank, time);
        }
        id
    }

    /// The latest node expanded in `state`. A depth-first search may have come round to that state
    /// again further down, and left it since: such a node is dearer than `child`.
    fn parent(&mut self, child: &Seen, state: &str) -> Option<usize> {
        let state = self.states.get_index_of(state)?;
        let parents = &mut self.known.get_mut(&(child.side, state))?.parents;
        while parents.len() > 1 && self.nodes[parents[parents.len() - 1]].g > child.g {
            parents.pop();
        }
        parents.last().copied()
    }

    /// The node that `seen` shows: the first like it in the frontier, or else the newest.
    fn identify(&mut self, seen: Seen) -> usize {
        let action = seen.action.as_ref().and_then(|action| self.actions.get_index_of(action));
        let state = self.states.get_index_of(&seen.state);
        let likeness = state.map(|state| (seen.side, state, action, seen.g.to_bits()));
        let found = likeness.and_then(|likeness| {
            let alike = self.alike.get(&likeness)?;
            if let [only] = alike[..] {
                return Some(only);
            }
            let waiting = (0..).zip(alike).filter_map(|(at, &id)| Some((at, self.nodes[id].wait?)));
            let first = waiting.min_by_key(|&(_, turn)| self.standing(turn)).map(|(at, _)| at);
            let at = first.or(alike.len().checked_sub(1))?;
            Some(self.alike.get_mut(&likeness)?.remove(at))
        });
        let nearest = found.or_else(|| self.best(seen.side, &seen.state));
        nearest.unwrap_or_else(|| self.add(seen, None, Fate::Kept))
    }

    /// Lets later events mean this node, and no longer one like it that has stopped waiting.
    fn index(&mut self, id: usize) {
        let Node { side, state, action, g, .. } = self.nodes[id];
        let alike = self.alike.entry((side, state, action, g.to_bits())).or_default();
        alike.pop_if(|old| self.nodes[*old].wait.is_none());
        alike.push(id);
    }

    fn intern(&mut self, state: String, action: Option<String>) -> (usize, Option<usize>) {
        let length = state.len();
        let (state, is_new) = self.states.insert_full(state);
        self.bytes += if is_new { length } else { 0 };
        (state, action.map(|action| self.actions.insert_full(action).0))
    }

    fn known(&mut self, id: usize) -> &mut Known {
        self.known.entry((self.nodes[id].side, self.nodes[id].state)).or_default()
    }

    fn join(&mut self, node: usize, f: f64, rank: Option<Rank>, from: usize) {
        if let Some(rank) = rank {
            self.nodes[node].wait = Some(self.waits.len());
            self.waits.push(Wait { node, from, until: usize::MAX, f, rank });
        }
    }

    /// Ends a node's stay in the frontier, and says whether it had one.
    fn leave(&mut self, node: usize, time: usize) -> bool {
        self.nodes[node].wait.take().map(|wait| self.waits[wait].until = time).is_some()
    }
}
