//! "Plain": a straightforward recursive IDA* with Manhattan distance, for boards of up to 16 cells.
//!
//! An array for the board, a table of distance changes, moves made in place in the order `ulrd`,
//! and only the undo move pruned.

use tilebench::puzzle::{Board, Move};

pub struct Plain {
    /// By tile, the cell that it leaves and the cell that it enters.
    change: Box<[[[i8; 16]; 16]; 16]>,
    /// By the blank's cell: how many neighbours it has, and those.
    neighbours: [(usize, [u8; 4]); 16],
    goal: Board,
    tiles: [u8; 16],
    bound: i32,
    exceeded: i32,
    pub expanded: u64,
    pub generated: u64,
}

impl Plain {
    pub fn new(goal: &Board) -> Self {
        let (size, homes) = (goal.size(), goal.cells_by_tile());
        let mut change = Box::new([[[0; 16]; 16]; 16]);
        let mut neighbours = [(0, [0; 4]); 16];
        for (to, (count, cells)) in neighbours.iter_mut().enumerate().take(size.cells()) {
            let order = [Move::Up, Move::Left, Move::Right, Move::Down];
            for from in order.into_iter().filter_map(|step| size.neighbour(to, step)) {
                cells[*count] = from as u8;
                *count += 1;
                for tile in 1..size.cells() {
                    let away = |cell: usize| size.distance(cell, homes[tile].into()) as i8;
                    change[tile][from][to] = away(to) - away(from);
                }
            }
        }
        let (goal, tiles) = (goal.clone(), [0; 16]);
        Self { change, neighbours, goal, tiles, bound: 0, exceeded: 0, expanded: 0, generated: 0 }
    }

    /// The optimal length. The counts add up over calls.
    pub fn solve(&mut self, start: &Board) -> u32 {
        let (size, homes) = (start.size(), self.goal.cells_by_tile());
        self.tiles[..size.cells()].copy_from_slice(start.tiles());
        let tiles = start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let h: usize =
            tiles.map(|(cell, &tile)| size.distance(cell, homes[usize::from(tile)].into())).sum();
        self.generated += 1;
        self.exceeded = h as i32;
        loop {
            (self.bound, self.exceeded) = (self.exceeded, i32::MAX);
            if self.visit(start.blank(), usize::MAX, 0, h as i32) {
                return self.bound as u32;
            }
        }
    }

    fn visit(&mut self, blank: usize, previous: usize, g: i32, h: i32) -> bool {
        if h == 0 {
            return true;
        }
        self.expanded += 1;
        // Masking the indices spares the bounds checks that C would not have either.
        let blank = blank % 16;
        let (count, cells) = self.neighbours[blank];
        for &cell in cells.iter().take(count) {
            let cell = usize::from(cell) % 16;
            if cell == previous {
                continue;
            }
            self.generated += 1;
            let tile = self.tiles[cell];
            let h = h + i32::from(self.change[usize::from(tile) % 16][cell][blank]);
            if g + 1 + h > self.bound {
                self.exceeded = self.exceeded.min(g + 1 + h);
                continue;
            }
            (self.tiles[blank], self.tiles[cell]) = (tile, 0);
            if self.visit(cell, blank, g + 1, h) {
                return true;
            }
            (self.tiles[blank], self.tiles[cell]) = (0, tile);
        }
        false
    }
}
