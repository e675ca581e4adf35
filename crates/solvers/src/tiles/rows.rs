//! Solving as people do: row by row, then the last two rows column by column.

use std::collections::HashSet;

use tilebench_core::{Domain, Fate, Meter, Node, Queue, Score, Stop, Task, Zero};
use tilebench_puzzle::{Board, Bytes, Move, Shift, Size, State, Tiles};

type Puzzle<'a> = Tiles<'a, Bytes>;

/// Finds a path for a board of any size in moments. It is several times longer than need be.
///
/// Tiles go home in groups of one to three, and then stay. Each step is a breadth-first search for
/// any way to bring the group nearer. It tells states apart only by the blank and the group's
/// tiles, so it stays small however large the board is.
pub(super) fn rows<'p>(
    tiles: &Puzzle<'p>,
    start: &Board,
    meter: &mut Meter<'_, Puzzle<'p>>,
) -> Result<Vec<Shift>, Stop> {
    // The groups leave the blank in the last corner. From there it walks to its place in the goal.
    let mut cornered = tiles.board(tiles.goal());
    let mut walk = Vec::new();
    for step in [Move::Down, Move::Right] {
        while cornered.apply(step).is_some() {
            walk.push(step.opposite());
        }
    }
    let start = Bytes::pack(start);
    let task = tiles.task(&start, &Zero);
    let mut path = Path { task, end: task.root(), shifts: Vec::new(), fixed: [false; 256] };
    meter.start(&path.end, Score::BLIND)?;
    if start == *tiles.goal() {
        return Ok(Vec::new());
    }
    meter.prove(1);
    for homes in groups(tiles.size()) {
        let board = tiles.board(&path.end.state).cells_by_tile();
        let mut cells: Vec<u8> =
            homes.iter().map(|&home| board[usize::from(cornered.tiles()[home])]).collect();
        while distance(tiles.size(), &cells, &homes) > 0 {
            cells = path.bring_nearer(cells, &homes, meter)?;
        }
        homes.iter().for_each(|&home| path.fixed[home] = true);
    }
    for &direction in walk.iter().rev() {
        let from = path.end;
        let shift = tiles.actions(&from.state, None).find(|shift| shift.direction() == direction);
        meter.expand(&from, Score::BLIND);
        path.end = task.child(&from, &(), shift.expect("the blank came this way")).0;
        meter.generate(&from.state, &path.end, Score::BLIND, Fate::Kept)?;
        path.shifts.extend(shift);
    }
    Ok(path.shifts)
}

/// The cells in the order in which they are filled. The last two of a line must be filled together,
/// since neither can be reached once the other is fixed.
fn groups(size: Size) -> Vec<Vec<usize>> {
    let cols = size.cols();
    let upper = size.cells() - 2 * cols;
    let lower = size.cells() - cols;
    let mut groups = Vec::new();
    for row in (0..upper).step_by(cols) {
        groups.extend((row..row + cols - 2).map(|cell| vec![cell]));
        groups.push(vec![row + cols - 2, row + cols - 1]);
    }
    groups.extend((0..cols - 2).map(|col| vec![upper + col, lower + col]));
    groups.push(vec![lower - 2, lower - 1, size.cells() - 2]);
    groups
}

fn distance(size: Size, cells: &[u8], homes: &[usize]) -> usize {
    cells.iter().zip(homes).map(|(&cell, &home)| size.distance(cell.into(), home)).sum()
}

/// The moves so far.
struct Path<'t, 'p> {
    task: Task<'t, Puzzle<'p>, Zero>,
    end: Node<Puzzle<'p>>,
    shifts: Vec<Shift>,
    /// The cells whose tiles are home for good.
    fixed: [bool; 256],
}

/// A node, the cells of the group's tiles in it, and its parent's place in the queue.
#[derive(Clone)]
struct Visit<'p> {
    node: Node<Puzzle<'p>>,
    cells: [u8; 3],
    parent: usize,
}

impl<'p> Path<'_, 'p> {
    /// Goes on until the tiles in `cells` are nearer to `homes`, and says where they are.
    fn bring_nearer(
        &mut self,
        cells: Vec<u8>,
        homes: &[usize],
        meter: &mut Meter<'_, Puzzle<'p>>,
    ) -> Result<Vec<u8>, Stop> {
        let tiles = self.task.domain;
        let len = cells.len();
        let before = distance(tiles.size(), &cells, homes);
        let cells: [u8; 3] = std::array::from_fn(|index| cells[index % len]);
        let mut seen = HashSet::from([(tiles.board(&self.end.state).blank() as u8, cells)]);
        // The last search may have left the blank in a dead end, so this one may begin by undoing.
        let mut root = self.end.clone();
        root.action = None;
        let mut visits = Queue::new(meter.budget());
        visits.push(Visit { node: root, cells, parent: 0 })?;
        for index in 0.. {
            let visit = visits.get(index).expect("the group can be brought home").clone();
            if distance(tiles.size(), &visit.cells[..len], homes) < before {
                let ancestors = std::iter::successors(Some(&visit), |own| visits.get(own.parent));
                let shifts: Vec<Shift> = ancestors.map_while(|own| own.node.action).collect();
                self.shifts.extend(shifts.iter().rev());
                self.end = visit.node;
                return Ok(visit.cells[..len].to_vec());
            }
            let node = &visit.node;
            meter.expand(node, Score::BLIND.before(visits.len() - index - 1));
            for shift in
                self.task.actions(node).filter(|shift| !self.fixed[usize::from(shift.from())])
            {
                let child = self.task.child(node, &(), shift).0;
                let cells =
                    visit.cells.map(|cell| if cell == shift.from() { shift.to() } else { cell });
                let is_new = seen.insert((shift.from(), cells));
                meter.generate(&node.state, &child, Score::BLIND, Fate::kept_if(is_new))?;
                if is_new {
                    visits.push(Visit { node: child, cells, parent: index })?;
                }
            }
            meter.hold(visits.len() - index - 1, visits.len());
        }
        unreachable!("the search ends with a path or a limit")
    }
}
