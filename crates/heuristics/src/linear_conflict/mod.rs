mod fifteen;

use tilebench_puzzle::{Board, Cost, Heuristic, Size, Slide, State, Tile};

use fifteen::Fifteen;

const ROW: usize = 0;
const COLUMN: usize = 1;

/// Manhattan distance, plus 2 for each tile that must leave its home row or column to let others
/// past (Hansson, Mayer and Yung 1992).
#[derive(Clone, Debug)]
pub struct LinearConflict {
    size: Size,
    /// The row and column of each cell.
    places: [[u8; 2]; 256],
    /// The row and column of each tile's home. The blank's is on no line.
    homes: [[u8; 2]; 256],
    /// The side of a square board whose lines are looked up in [`PENALTIES`], or else 0.
    side: usize,
    /// For such a board: each tile's home row and home column.
    lines: Box<[[HomeLine; 2]; 32]>,
    fifteen: Option<Box<Fifteen>>,
}

/// A tile's home row or column, as a number with a digit for each of its cells.
#[derive(Clone, Copy, Debug, Default)]
struct HomeLine {
    first_cell: u8,
    /// By tile: 0 for a stranger to the line, or else 1 more than its home's place in it.
    digits: [u8; 32],
    /// By the cell that this tile is in: 256 times what it adds to the number, less its distance
    /// from home.
    shares: [i32; 32],
}

const LONGEST_TABLED: usize = 5;
const BASE: usize = LONGEST_TABLED + 1;

/// The penalty of every line, by its number.
static PENALTIES: [u8; 1 << 13] = {
    let (mut penalties, mut number) = ([0; 1 << 13], 0);
    while number < penalties.len() {
        let mut rest = number;
        let mut at_home = 0;
        let mut staying = Staying::NONE;
        while rest > 0 {
            at_home += (rest % BASE > 0) as u8;
            staying = staying.then(1 << (rest % BASE) >> 1);
            rest /= BASE;
        }
        penalties[number] = 2 * (at_home - staying.count(0));
        number += 1;
    }
    penalties
};

#[inline(always)]
fn penalty_of(number: usize) -> Cost {
    PENALTIES[number % PENALTIES.len()].into()
}

/// The most tiles of a line that are in goal order already, for two lines at once.
///
/// This is patience sorting, with a lane of 32 bits for each line. The low half of a lane has a 0
/// for the top of each pile. A card that starts a new pile carries into the high half.
#[derive(Clone, Copy)]
struct Staying(u64);

impl Staying {
    const BOTH_LANES: u64 = 1 | 1 << 32;
    const NONE: Self = Self(0xffff * Self::BOTH_LANES);

    /// `cards` has the bit of the next tile's home in each lane that it belongs to.
    #[inline(always)]
    const fn then(self, cards: u64) -> Self {
        Self((self.0 + (self.0 & cards)) | (self.0 & (Self::NONE.0 ^ cards)))
    }

    #[inline(always)]
    const fn count(self, lane: u32) -> u8 {
        (self.0 >> (32 * lane + 16)) as u8
    }
}

impl LinearConflict {
    /// The heuristic for `goal`.
    pub fn new(goal: &Board) -> Self {
        let size = goal.size();
        let (mut places, mut homes) = ([[0; 2]; 256], [[0; 2]; 256]);
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let (row, col) = size.position(cell);
            places[cell] = [row as u8, col as u8];
            homes[usize::from(tile)] = places[cell];
        }
        homes[0] = [u8::MAX, u8::MAX];
        let is_tabled = size.rows() == size.cols() && size.rows() <= LONGEST_TABLED;
        let side = if is_tabled { size.rows() } else { 0 };
        let mut heuristic =
            Self { size, places, homes, side, lines: Box::default(), fifteen: None };
        for tile in 1..side * side {
            heuristic.lines[tile] = [ROW, COLUMN].map(|axis| heuristic.home_line(goal, tile, axis));
        }
        heuristic.fifteen = (side == 4).then(|| Fifteen::new(&heuristic));
        heuristic
    }

    fn home_line(&self, goal: &Board, tile: usize, axis: usize) -> HomeLine {
        let home = self.homes[tile];
        let mut line = HomeLine::default();
        for cell in 0..self.size.cells() {
            line.shares[cell] = -(self.distance(tile as Tile, cell) as i32);
        }
        let mut weight = 256 * i32::from(home[1 - axis] + 1);
        for (digit, cell) in (1..).zip(self.cells(axis, home[axis])) {
            line.digits[usize::from(goal.tiles()[cell])] = digit;
            line.shares[cell] += weight;
            weight *= BASE as i32;
        }
        line.digits[0] = 0;
        line.first_cell = home[axis] * if axis == ROW { self.side as u8 } else { 1 };
        line
    }

    #[inline(always)]
    fn distance(&self, tile: Tile, cell: usize) -> Cost {
        let place = self.places[cell];
        let home = self.homes[usize::from(tile)];
        Cost::from(place[ROW].abs_diff(home[ROW]) + place[COLUMN].abs_diff(home[COLUMN]))
    }

    #[inline(always)]
    fn cells(&self, axis: usize, line: u8) -> impl Iterator<Item = usize> {
        let cols = self.size.cols();
        let index = usize::from(line);
        let (first, stride, len) =
            if axis == ROW { (index * cols, 1, cols) } else { (index, cols, self.size.rows()) };
        (0..len).map(move |offset| (first + offset * stride) % 256)
    }

    /// The bit of a tile's home in this line, or 0 if it belongs in another.
    #[inline(always)]
    fn card(&self, tile: Tile, axis: usize, line: u8) -> u64 {
        let home = self.homes[usize::from(tile)];
        u64::from(home[axis] == line) << (home[1 - axis] % 16)
    }

    /// Twice the fewest tiles that must leave a line so that the rest are in goal order.
    ///
    /// Charging for each reversed pair instead would overestimate: in `3 1 2`, one tile stepping
    /// aside settles two pairs.
    fn penalty(&self, state: &impl State, axis: usize, line: u8) -> Cost {
        let mut at_home = 0;
        let mut staying = Staying::NONE;
        for cell in self.cells(axis, line) {
            let card = self.card(state.tile(cell), axis, line);
            at_home += u8::from(card != 0);
            staying = staying.then(card);
        }
        2 * Cost::from(at_home - staying.count(0))
    }

    /// An update without a branch, from the number of the tile's home line before and after.
    #[inline(always)]
    fn look_up<const SIDE: usize>(&self, before: Cost, slide: Slide, after: &impl State) -> Cost {
        let is_sideways = (slide.from + 1).wrapping_sub(slide.to) <= 2;
        let line = &self.lines[usize::from(slide.tile % 32)][usize::from(is_sideways)];
        let stride = 1 + (SIDE - 1) * usize::from(is_sideways);
        let digit = |place: usize| {
            let tile = after.tile(usize::from(line.first_cell) + place * stride);
            usize::from(line.digits[usize::from(tile % 32)]) * BASE.pow(place as u32)
        };
        let number: usize = (0..SIDE).map(digit).sum();
        let share = |cell: u8| line.shares[usize::from(cell % 32)];
        let undone = share(slide.from) - share(slide.to);
        let earlier = number.wrapping_add_signed((undone as isize + 1) >> 8);

        before.wrapping_add_signed((undone as i8).into()) + penalty_of(number) - penalty_of(earlier)
    }

    /// An update for any board, in one scan of the tile's home line with and without the tile.
    /// Inlined, it would crowd the quicker updates out of the registers.
    #[inline(never)]
    fn scan(&self, before: Cost, slide: Slide, after: &impl State) -> Cost {
        let (from, to) = (usize::from(slide.from), usize::from(slide.to));
        let axis = if from.abs_diff(to) == 1 { COLUMN } else { ROW };
        let line = self.homes[usize::from(slide.tile)][axis];
        let [was, is] = [from, to].map(|cell| self.places[cell][axis].abs_diff(line));
        let mut rises = is > was;
        if was.min(is) == 0 {
            let own_cell = if rises { from } else { to };
            let own = self.card(slide.tile, axis, line);
            let staying = self.cells(axis, line).fold(Staying::NONE, |staying, cell| {
                let cards = self.card(after.tile(cell), axis, line) * Staying::BOTH_LANES;
                staying.then(std::hint::select_unpredictable(cell == own_cell, own, cards))
            });
            // If no more tiles can stay with it than without, it costs 2 while it is in the line.
            rises ^= staying.count(0) == staying.count(1);
        }
        before + 2 * Cost::from(rises) - 1
    }
}

impl Heuristic for LinearConflict {
    type Memo = Cost;

    fn evaluate<S: State>(&self, state: &S) -> Cost {
        let tiles = (0..self.size.cells()).filter(|&cell| state.tile(cell) != 0);
        let distances = tiles.map(|cell| self.distance(state.tile(cell), cell));
        let rows = (0..self.size.rows() as u8).map(|row| self.penalty(state, ROW, row));
        let columns = (0..self.size.cols() as u8).map(|col| self.penalty(state, COLUMN, col));
        distances.chain(rows).chain(columns).sum()
    }

    /// Only one line's penalty can change: the tile's home line, if it enters or leaves that.
    #[inline(always)]
    fn update<S: State>(&self, before: &Cost, slide: Slide, after: &S) -> Cost {
        if let (Some(after), Some(fifteen)) = (after.nibbles(), &self.fifteen) {
            return fifteen.update(*before, slide, after);
        }
        match (S::MAX_CELLS, self.side) {
            (16, 3) => self.look_up::<3>(*before, slide, after),
            (25, 5) => self.look_up::<5>(*before, slide, after),
            _ => self.scan(*before, slide, after),
        }
    }

    #[inline(always)]
    fn recall<S: State>(&self, _: &S, cost: Cost) -> Cost {
        cost
    }

    #[inline(always)]
    fn cost(&self, estimate: &Cost) -> Cost {
        *estimate
    }
}
