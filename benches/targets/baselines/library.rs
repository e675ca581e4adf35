//! The `pathfinding` crate at its best: a packed 64-bit state, incremental Manhattan distance,
//! successors in an array on the stack, and only the state hashed and compared.

use std::hash::{Hash, Hasher};

use pathfinding::directed::{astar, bfs, idastar};
use tilebench::puzzle::{Board, Move};

#[derive(Clone, Copy, Default, Eq)]
struct Node {
    tiles: u64,
    blank: u8,
    /// Where the blank was before, so that the undo move costs nothing.
    previous: u8,
    h: u8,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

pub struct Library {
    /// By tile and cell.
    distance: [[u8; 16]; 16],
    neighbours: [(usize, [u8; 4]); 16],
    goal: Node,
}

impl Library {
    pub fn new(goal: &Board) -> Self {
        let (size, homes) = (goal.size(), goal.cells_by_tile());
        let mut library =
            Self { distance: [[0; 16]; 16], neighbours: [(0, [0; 4]); 16], goal: Node::default() };
        for cell in 0..size.cells() {
            let (count, cells) = &mut library.neighbours[cell];
            for next in Move::ALL.into_iter().filter_map(|step| size.neighbour(cell, step)) {
                cells[*count] = next as u8;
                *count += 1;
            }
            for (tile, &home) in homes.iter().enumerate().take(size.cells()).skip(1) {
                library.distance[tile][cell] = size.distance(cell, home.into()) as u8;
            }
        }
        library.goal = library.node(goal);
        library
    }

    pub fn astar(&self, start: &Board) -> u32 {
        let steps = |node: &Node| self.successors(*node).map(|next| (next, 1_u32));
        let found =
            astar::astar(&self.node(start), steps, |node| node.h.into(), |node| node.h == 0);
        found.expect("the board is solvable").1
    }

    pub fn idastar(&self, start: &Board) -> u32 {
        let steps = |node: &Node| self.successors(*node).map(|next| (next, 1_u32));
        let found =
            idastar::idastar(&self.node(start), steps, |node| node.h.into(), |node| node.h == 0);
        found.expect("the board is solvable").1
    }

    pub fn bibfs(&self, start: &Board) -> u32 {
        let steps = |node: &Node| self.successors(*node);
        let found = bfs::bfs_bidirectional(&self.node(start), &self.goal, steps, steps);
        found.expect("the board is solvable").len() as u32 - 1
    }

    /// The number of states that can reach the goal.
    pub fn whole_space(&self) -> usize {
        bfs::bfs_reach(self.goal, |node| self.successors(*node)).count()
    }

    fn node(&self, board: &Board) -> Node {
        let cells = || board.tiles().iter().enumerate();
        Node {
            tiles: cells().map(|(cell, &tile)| u64::from(tile) << (4 * cell)).sum(),
            blank: board.blank() as u8,
            previous: u8::MAX,
            h: cells().map(|(cell, &tile)| self.distance[usize::from(tile)][cell]).sum(),
        }
    }

    #[inline(always)]
    fn successors(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        let blank = usize::from(node.blank % 16);
        let (count, cells) = self.neighbours[blank];
        let (mut successors, mut len) = ([node; 4], 0);
        for &cell in cells.iter().take(count).filter(|&&cell| cell != node.previous) {
            let tile = (node.tiles >> (4 * cell)) & 15;
            let distance = &self.distance[tile as usize];
            successors[len % 4] = Node {
                tiles: node.tiles ^ (tile << (4 * cell)) ^ (tile << (4 * blank)),
                blank: cell,
                previous: node.blank,
                h: node.h + distance[blank] - distance[usize::from(cell % 16)],
            };
            len += 1;
        }
        successors.into_iter().take(len)
    }
}
