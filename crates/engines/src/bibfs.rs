//! `bibfs` for 3x3, on `Eight`'s words and without branches.

use tilebench_core::Stop;
use tilebench_core::Tally;
use tilebench_core::hardware::with_modern_instructions;
use tilebench_puzzle::{Board, Move};

use crate::eight::{CHUNK, Eight, Seen, make_room};

/// One side. Its nodes are `nodes[..len]`, layer after layer, and the frontier begins at `layer`.
struct Half {
    side: usize,
    nodes: Vec<u64>,
    layer: usize,
    len: usize,
}

/// The same as `bibfs` without a node limit.
pub fn bibfs(
    moves: &Eight,
    start: &Board,
    goal: &Board,
    meter: &mut Tally<'_>,
) -> Result<Vec<Move>, Stop> {
    meter.budget().clock().check()?;
    meter.add(0, 2)?;
    meter.hold(2, 2);
    if start == goal {
        return Ok(Vec::new());
    }
    let mut seen = Seen::<2>::empty();
    let [mut forward, mut backward] = [(0, start), (1, goal)].map(|(side, board)| {
        let (root, place) = Eight::root(board);
        seen.insert(side, place);
        Half { side, nodes: vec![root; 1024], layer: 0, len: 1 }
    });
    for length in 1.. {
        meter.prove_ticks(length);
        let is_forward = forward.len - forward.layer <= backward.len - backward.layer;
        let (here, there) =
            if is_forward { (&mut forward, &backward) } else { (&mut backward, &forward) };
        let met = with_modern_instructions(
            #[inline(always)]
            || here.grow(moves, &mut seen, meter),
        )?;
        meter.hold(here.len - here.layer + there.len - there.layer, here.len + there.len);
        if let Some(met) = met {
            meter.budget().touch(Seen::<2>::BYTES + 8 * (here.nodes.len() + there.nodes.len()))?;
            let (inner, frontier) = there.nodes[..there.len].split_at(there.layer);
            let twin = frontier.iter().find(|&&node| (node ^ met) & Eight::TILES == 0);
            let there = Eight::path_to(*twin.expect("the sides meet at their frontiers"), inner);
            let here = Eight::path_to(met, &here.nodes[..here.layer]);
            let (mut path, back) = if is_forward { (here, there) } else { (there, here) };
            path.extend(back.iter().rev().map(|step| step.opposite()));
            return Ok(path);
        }
    }
    unreachable!("the goal can be reached")
}

impl Half {
    /// Expands the frontier, as far as the first successor that the other side has seen.
    #[inline(always)]
    fn grow(
        &mut self,
        moves: &Eight,
        seen: &mut Seen<2>,
        meter: &mut Tally<'_>,
    ) -> Result<Option<u64>, Stop> {
        let (side, end, mut children) = (self.side, self.len, [0; 4 * CHUNK + 4]);
        while self.layer < end {
            let parents = &self.nodes[self.layer..end.min(self.layer + CHUNK)];
            let expanded = parents.len();
            let count = moves.successors(parents, &mut children);
            make_room(&mut self.nodes, self.len + count);
            let nodes = &mut self.nodes[..];
            let mut len = self.len;
            for (index, &child) in children[..count].iter().enumerate() {
                let child = moves.ranked(child);
                let before = seen.insert(side, Eight::place(child));
                if before & (2 >> side) != 0 {
                    let mut made = 0;
                    let expanded = nodes[self.layer..].iter().take_while(|&&parent| {
                        let before = made;
                        made += moves.row(parent).degree;
                        before <= index as u64
                    });
                    let expanded = expanded.count();
                    self.layer += expanded;
                    self.len = len;
                    return meter.add(expanded as u64, index as u64 + 1).map(|()| Some(child));
                }
                nodes[len] = child;
                len += usize::from(before == 0);
            }
            self.layer += expanded;
            self.len = len;
            meter.add(expanded as u64, count as u64)?;
        }
        Ok(None)
    }
}
