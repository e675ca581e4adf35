//! Short paths on boards that are too large for one beam.
//!
//! A beam by Manhattan distance leaves stray tiles behind it, and then cannot see the way back to
//! them. So the board is solved one outer line at a time, each by its own beam. That beam tells
//! boards apart only by the line's tiles and the blank, which carries it through the detours that
//! a line's last tiles need. Among such boards it keeps the one whose other tiles are nearest home,
//! so most moves also help the lines to come.

use std::hash::{Hash, Hasher};

use tilebench_core::Undo;
use tilebench_core::{Control, Counters, Domain, Estimate, Options, Search, Stop, Task, measure};
use tilebench_heuristics::LinearConflict;
use tilebench_puzzle::{Board, Bytes, Move, MoveOrder, Packed128, Size, State, Tile};
use tilebench_puzzle::{Guide, Problem, Shift, Tiles};
use tilebench_suboptimal::Beam;

/// Runs one search under what is left of the limits, and adds up its work.
type Stage<'a> = dyn FnMut(&mut dyn FnMut(&Control<'_>) -> Counters) + 'a;

/// What is left after the lines takes one beam. Its nodes are small, so it is this many times wider.
const WIDER: u64 = 4;

/// Whether a board is too large or too narrow for one beam.
pub(super) fn has_lines(size: Size) -> bool {
    size.cells() > Packed128::MAX_CELLS || size.rows().max(size.cols()) > 6
}

/// A path by beams of this width. It gives up where the lines take more than `longest` moves.
pub(super) fn line_by_line(
    start: &Board,
    goal: &Board,
    (width, longest): (u64, usize),
    stage: &mut Stage<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut start = start.clone();
    let mut goal = goal.clone();
    let mut path = Vec::new();
    while has_lines(start.size()) {
        let problem = Problem::new(&goal, MoveOrder::default(), Undo::Skip);
        let line = Line::new(&problem, longest.saturating_sub(path.len()));
        let moves = beam(Task::new(&line, &line.position(&start), &line), width, stage)?;
        start = start.replay(&moves).expect("the moves are legal");
        path.extend(moves);
        [start, goal] = without_line([&start, &goal]);
    }
    let problem = Problem::new(&goal, MoveOrder::default(), Undo::Skip);
    let tiles = Tiles::new(&problem);
    let conflict = LinearConflict::new(&goal);
    let start = Packed128::pack(&start);
    let guide = Guide(&conflict);
    path.extend(beam(tiles.task(&start, &guide), WIDER * width, stage)?);
    Ok(path)
}

fn beam<D: Domain<Action = Shift>>(
    task: Task<'_, D, impl Estimate<D>>,
    width: u64,
    stage: &mut Stage<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut options = Options::new(Beam::OPTIONS.iter().copied());
    options.set("width", &width.to_string()).map_err(|_| Stop::MemoryLimit)?;
    let mut found = Ok(None);
    stage(&mut |control| {
        let ended = measure(task.domain, control, None, |meter| Beam.search(task, &options, meter));
        found = ended.found;
        ended.counters
    });
    Ok(found?.ok_or(Stop::GaveUp)?.iter().map(|shift| shift.direction()).collect())
}

/// For each cell, how many lines are solved before its own. Each is across the longer way of what
/// is left, at the end that is farther from the blank's home.
fn turns(goal: &Board) -> Vec<usize> {
    let size = goal.size();
    let blank: [usize; 2] = size.position(goal.blank()).into();
    let (mut left, mut turns) = ([0..size.rows(), 0..size.cols()], vec![usize::MAX; size.cells()]);
    for turn in 0..size.rows() + size.cols() - 1 {
        let axis = usize::from(left[1].len() > left[0].len());
        let span = &mut left[axis];
        let is_first = 2 * blank[axis] + 1 >= span.start + span.end;
        let line = if is_first { span.next() } else { span.next_back() };
        for (cell, own) in turns.iter_mut().enumerate() {
            if Some(<[usize; 2]>::from(size.position(cell))[axis]) == line {
                *own = turn.min(*own);
            }
        }
    }
    turns
}

/// A board and its goal without the first line, which is solved, and with their tiles renumbered.
fn without_line([start, goal]: [&Board; 2]) -> [Board; 2] {
    let size = goal.size();
    let turns = turns(goal);
    let cells: Vec<usize> = (0..size.cells()).filter(|&cell| turns[cell] > 0).collect();
    let mut tiles: Vec<Tile> = cells.iter().map(|&cell| goal.tiles()[cell]).collect();
    tiles.sort_unstable();
    let cols = size.cols() - usize::from(size.cols() > size.rows());
    let size = Size::new(cells.len() / cols, cols).expect("the longer way was shortened");
    [start, goal].map(|board| {
        let number = |&cell: &usize| tiles.partition_point(|&tile| tile < board.tiles()[cell]);
        Board::new(size, &cells.iter().map(number).collect::<Vec<_>>()).expect("the line is home")
    })
}

/// The problem of bringing the first line's tiles home, and its own guide.
struct Line<'a> {
    tiles: Tiles<'a, Bytes>,
    /// The homes of the line's tiles. The slots that are left over are 0 here and in a position.
    homes: [u8; Size::MAX_SIDE],
    /// For each tile, its slot in `homes`, or a number beyond them.
    slots: [usize; 256],
    /// How badly each tile lies in each cell.
    scores: Vec<[u16; 256]>,
    places: [[u8; 2]; 256],
    longest: usize,
}

#[derive(Clone)]
struct Position {
    board: Bytes,
    /// The cells of the line's tiles.
    cells: [u8; Size::MAX_SIDE],
    blank: u8,
    moves: u16,
    /// The sum of the tiles' scores.
    score: u32,
}

/// The score of one step between the blank and the line's nearest stray.
const STEP: u32 = 8;

impl<'a> Line<'a> {
    fn new(problem: &'a Problem, longest: usize) -> Self {
        let goal = problem.goal();
        let size = problem.size();
        let mut line = Self {
            tiles: Tiles::new(problem),
            homes: [0; _],
            slots: [usize::MAX; _],
            scores: vec![[0; _]; size.cells()],
            places: [[0; 2]; _],
            longest: longest.min(u16::MAX.into()),
        };
        let turns = turns(goal);
        let mut slots = 0..;
        let half_side = size.rows().max(size.cols()) as f64 / 2.0;
        for (home, &tile) in goal.tiles().iter().enumerate() {
            let tile = usize::from(tile);
            let (row, col) = size.position(home);
            line.places[home] = [row as u8, col as u8];
            if turns[home] == 0 {
                line.slots[tile] = slots.next().unwrap_or_default();
                line.homes[line.slots[tile]] = home as u8;
            }
            // Squares pull hardest on the tiles that are farthest, and so keep all of them moving.
            // The tiles of this line and the next are pulled all the way.
            let urgency = 1.0 + 1.0 / (1 + turns[home] / 2) as f64;
            let pull = 2_usize.saturating_sub(turns[home]) as f64;
            for cell in (0..size.cells()).filter(|_| tile != 0) {
                let (down, across) = size.position(cell);
                let square = (down.abs_diff(row).pow(2) + across.abs_diff(col).pow(2)) as f64;
                let score = urgency * square / half_side + pull * square.sqrt();
                line.scores[tile][cell] = (f64::from(STEP) * score).round() as u16;
            }
        }
        line
    }

    fn position(&self, board: &Board) -> Position {
        let (mut cells, mut score) = ([0; _], 0);
        for (cell, &tile) in (0..=u8::MAX).zip(board.tiles()) {
            score += self.score(tile, cell);
            cells.get_mut(self.slots[usize::from(tile)]).into_iter().for_each(|at| *at = cell);
        }
        Position { board: Bytes::pack(board), cells, blank: board.blank() as u8, moves: 0, score }
    }

    fn score(&self, tile: Tile, cell: u8) -> u32 {
        self.scores[usize::from(tile)][usize::from(cell)].into()
    }
}

impl Domain for Line<'_> {
    type State = Position;
    type Action = Shift;
    type Cost = u32;

    #[inline(always)]
    fn actions(&self, position: &Position, last: Option<Shift>) -> impl Iterator<Item = Shift> {
        let may_go_on = usize::from(position.moves) < self.longest;
        self.tiles.actions(&position.board, last).filter(move |_| may_go_on)
    }

    #[inline(always)]
    fn apply(&self, position: &Position, shift: Shift) -> (Position, u32) {
        let mut next = position.clone();
        let tile = next.board.slide(shift.from().into(), shift.to().into());
        if let Some(cell) = next.cells.get_mut(self.slots[usize::from(tile)]) {
            *cell = shift.to();
        }
        next.score = next.score + self.score(tile, shift.to()) - self.score(tile, shift.from());
        next.blank = shift.from();
        next.moves += 1;
        (next, 1)
    }

    #[inline(always)]
    fn is_goal(&self, position: &Position) -> bool {
        position.cells == self.homes
    }
}

impl Estimate<Self> for Line<'_> {
    type Memo = u32;

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> u32 {
        let [row, col] = self.places[usize::from(position.blank)];
        let distance = |(&cell, &home): (&u8, &u8)| {
            let [down, across] = self.places[usize::from(cell)];
            if cell == home { 32 } else { down.abs_diff(row) + across.abs_diff(col) }
        };
        let nearest = position.cells.iter().zip(&self.homes).map(distance).fold(32, u8::min);
        position.score + STEP * u32::from(nearest % 32)
    }

    #[inline(always)]
    fn cost(&self, &score: &u32) -> u32 {
        score
    }

    #[inline(always)]
    fn recall(&self, _: &Position, score: u32) -> u32 {
        score
    }
}

impl PartialEq for Position {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.cells, self.blank) == (other.cells, other.blank)
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (u128::from_le_bytes(self.cells), self.blank).hash(hasher);
    }
}
