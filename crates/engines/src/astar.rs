//! Plain A* for 3x3, on `Eight`'s words and without branches.
//!
//! Each move leaves f as it is, or adds 2. A successor with f + 2 is a *seed* of the next layer, and
//! A* descends from each seed depth-first. A word's payload is its h, and its sign says that it is a
//! seed. A successor that is no seed is looked up only when it leaves the stack; nothing at its
//! depth is made in between, so that decides the same.

use tilebench_core::Stop;
use tilebench_core::Tally;
use tilebench_core::hardware::with_modern_instructions;
use tilebench_puzzle::{Board, Move};
use tilebench_puzzle::{Cost, Heuristic, Problem};

use crate::eight::{Eight, Seen, make_room};

const ONE_H: u64 = 1 << Eight::PAYLOAD;
/// Expansions between two checks that the lists have room.
const STRETCH: usize = 64;

/// The moves for `search`, if the problem and the heuristic allow it.
pub fn moves(problem: &Problem, heuristic: &impl Heuristic) -> Option<Eight> {
    let payload = |rises: bool| if rises { Eight::SIGN + ONE_H } else { ONE_H.wrapping_neg() };
    Eight::new(problem, |slide| heuristic.rises(slide).map(payload))
}

fn h(node: u64) -> usize {
    (node >> Eight::PAYLOAD) as usize % 32
}

struct Engine<'a> {
    moves: &'a Eight,
    seen: Seen<1>,
    /// The first `top` wait in this layer.
    stack: Vec<u64>,
    top: usize,
    /// The first `seeded` are the next layer's seeds, oldest first.
    seeds: Vec<u64>,
    seeded: usize,
    /// The first `expanded` have been, in order.
    log: Vec<u64>,
    expanded: usize,
    generated: u64,
    /// The f of this layer.
    f: Cost,
    /// The expansions of the layers before it.
    below_layer: usize,
}

/// The same as `search` with default options and no node limit, from a start whose
/// estimate is `h0`.
pub fn search(
    moves: &Eight,
    start: &Board,
    h0: Cost,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    meter.start_at(h0.into());
    let (root, place) = Eight::root(start);
    let mut engine = Engine {
        moves,
        seen: Seen::empty(),
        stack: vec![0; 512],
        top: 0,
        seeds: vec![0; 1024],
        seeded: 0,
        log: Vec::new(),
        expanded: 0,
        generated: 1,
        f: h0,
        below_layer: 0,
    };
    engine.seen.insert(0, place);
    meter.budget().clock().check()?;
    let root = root + u64::from(h0) * ONE_H;
    let (goal, sorted) = with_modern_instructions(
        #[inline(always)]
        || engine.run(root, meter),
    );

    let Engine { stack, seeds, log, expanded, generated, f, below_layer, .. } = &engine;
    meter.add(*below_layer as u64, 0)?;
    meter.prove_ticks((*f).into());
    meter.add((expanded - below_layer) as u64, *generated)?;
    meter
        .budget()
        .touch(Seen::<1>::BYTES + 8 * (stack.len() + seeds.len() + sorted + log.len()))?;
    Ok(Eight::path_to(goal, &log[..*expanded]))
}

impl Engine<'_> {
    /// The goal's word, and the most seeds that a layer had.
    #[inline(always)]
    fn run(&mut self, root: u64, meter: &mut Tally<'_>) -> (u64, usize) {
        if h(root) == 0 {
            meter.hold(1, 1);
            return (root, 0);
        }
        self.expand_root(root);
        let mut layer = Vec::new();
        let mut opened = 0;
        let mut ends = [0; 32];
        loop {
            let goal = self.descend();
            let waiting =
                layer.len() - opened + self.seeded + self.top + usize::from(goal.is_some());
            meter.hold(waiting, waiting + self.expanded);
            if let Some(goal) = goal {
                return (goal, layer.capacity());
            }
            if opened == layer.len() {
                ends = self.sort_seeds(&mut layer);
                opened = 0;
                self.f += 2;
                self.below_layer = self.expanded;
            }
            let end = ends[h(layer[opened])];
            self.open(&layer[opened..end]);
            opened = end;
        }
    }

    fn expand_root(&mut self, root: u64) {
        let row = self.moves.row(root);
        (self.log, self.expanded, self.generated) = (vec![root; 1024], 1, 1 + row.degree);
        let children = (0..row.degree as usize).map(|slot| row.child(root, slot));
        for child in children {
            let (list, len) = if child < Eight::SIGN {
                (&mut self.stack, &mut self.top)
            } else {
                (&mut self.seeds, &mut self.seeded)
            };
            list[*len] = child;
            *len += 1;
        }
    }

    /// Moves the seeds into `layer` by h, keeping their order. Returns where each h ends.
    #[inline(always)]
    fn sort_seeds(&mut self, layer: &mut Vec<u64>) -> [usize; 32] {
        let seeds = &self.seeds[..std::mem::take(&mut self.seeded)];
        let (mut next, mut total) = ([0; 32], 0);
        seeds.iter().for_each(|&seed| next[h(seed)] += 1);
        for count in &mut next {
            total += std::mem::replace(count, total);
        }
        layer.resize(seeds.len(), 0);
        for &seed in seeds {
            layer[next[h(seed)]] = seed;
            next[h(seed)] += 1;
        }
        next
    }

    /// Stacks the first copy of each new seed.
    #[inline(always)]
    fn open(&mut self, seeds: &[u64]) {
        make_room(&mut self.stack, seeds.len());
        let stack = &mut self.stack[..];
        let mut top = 0;
        for &seed in seeds {
            stack[top] = seed;
            top += usize::from(self.seen.insert(0, Eight::place(self.moves.ranked(seed))) == 0);
        }
        self.top = top;
    }

    /// Expands until the stack is empty, or gives the goal.
    #[inline(always)]
    fn descend(&mut self) -> Option<u64> {
        while self.top > 0 {
            make_room(&mut self.stack, self.top + 4 * STRETCH);
            make_room(&mut self.seeds, self.seeded + 4 * STRETCH);
            make_room(&mut self.log, self.expanded + STRETCH);
            let stack = &mut self.stack[..];
            let moves = self.moves;
            let seeds = &mut self.seeds[self.seeded..][..4 * STRETCH];
            let log = &mut self.log[self.expanded..][..STRETCH];
            let mut top = self.top;
            let mut seeded = 0;
            let mut expanded = 0;
            let mut generated = 0;
            let mut goal = None;
            while top > 0 && expanded < STRETCH {
                top -= 1;
                // Successors are chosen by the word as it was stacked, so they need not wait for its rank.
                let word = stack[top];
                let row = moves.row(stack[top]);
                let node = moves.ranked(word) & !Eight::SIGN;
                if u64::from(self.seen.insert(0, Eight::place(node))) > word >> 63 {
                    continue;
                }
                if node < ONE_H {
                    goal = Some(node);
                    break;
                }
                log[expanded] = node;
                expanded += 1;
                generated += row.degree;
                for slot in 0..3 {
                    let addition = row.addition(word, slot);
                    let child = node.wrapping_add(addition);
                    let sign = ((word & !Eight::SIGN).wrapping_add(addition) >> 63) as usize;
                    stack[top] = child;
                    seeds[seeded % (4 * STRETCH)] = child;
                    top += sign ^ 1;
                    seeded += sign & row.real[slot] as usize;
                }
            }
            self.top = top;
            self.seeded += seeded;
            self.expanded += expanded;
            self.generated += generated;
            if goal.is_some() {
                return goal;
            }
        }
        None
    }
}
