//! Draws one student's boards. They depend on the plan and the name, and on no other student.

use tilebench_core::Control;
use tilebench_dataset::{Generator, Method, Recipe};
use tilebench_puzzle::{Board, Cost};
use tilebench_solvers::Prepared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Plan;
use crate::context::Prover;
use crate::text::plural;
use crate::{Context, Error};

/// After this many draws that gave another student's boards, any effort will do.
const FUSSY_DRAWS: u32 = 10;

/// Boards of one length differ tenfold in the work that they take, so each student gets ones near
/// the median of that length.
pub struct Drawer<'a> {
    pub plan: &'a Plan,
    pub context: &'a Context<'a>,
    generator: Generator<'a>,
    astar: Prepared,
    /// Each length, with its median effort.
    targets: Vec<(Cost, u64)>,
}

impl<'a> Drawer<'a> {
    pub fn new(
        plan: &'a Plan,
        prover: &'a Prover<'a>,
        context: &'a Context<'a>,
    ) -> Result<Self, Error> {
        let prove = |board: &Board| {
            let length = prover.thoroughly(&plan.case(board)).and_then(|answer| answer.length());
            length.ok_or_else(|| "the search reached its limit".to_owned())
        };
        let generator = Generator::new(plan.goal.clone()).with_prover(prove);
        let astar = context.prepare("astar:manhattan", &plan.case(&plan.goal))?;
        let mut drawer = Self { plan, context, generator, astar, targets: Vec::new() };
        for length in plan.lengths.to_vec() {
            let effort = drawer.median_effort(&drawer.pilot(length)?);
            drawer.targets.push((length, effort));
        }
        Ok(drawer)
    }

    pub fn small(&self) -> bool {
        self.plan.goal.size().cells() <= 9
    }

    /// A sample of the boards of one length, which is the same for every student.
    pub fn pilot(&self, length: Cost) -> Result<Vec<Board>, Error> {
        self.candidates(length, if self.small() { 101 } else { 15 }, self.plan.seed.0)
    }

    pub fn median_effort(&self, boards: &[Board]) -> u64 {
        let mut efforts: Vec<u64> = boards.iter().map(|board| self.effort(board)).collect();
        efforts.sort_unstable();
        efforts[efforts.len() / 2]
    }

    /// How far from `target` an effort may be and still count as equal to it.
    pub fn slack(&self, target: u64) -> u64 {
        if self.small() { (target / 5).max(3) } else { 0 }
    }

    /// A limit on nodes alone, since the user's limits must not change who gets which board.
    pub fn control(&self, nodes: Option<u64>) -> Control<'a> {
        let mut control = self.context.control(u64::MAX);
        control.limits = Default::default();
        control.limits.nodes = nodes;
        control
    }

    /// What A* with Manhattan distance expands. On larger boards that may not fit in memory, and the
    /// Manhattan distance itself stands in: the further it falls short, the harder the board.
    pub fn effort(&self, board: &Board) -> u64 {
        let control = self.control((!self.small()).then_some(1));
        let answer = self.astar.answer(&self.plan.case(board), &control);
        if self.small() { answer.counters.expanded } else { answer.h0.unwrap_or_default() as u64 }
    }

    fn generate(&self, method: Method, count: usize, seed: u64) -> Result<Vec<Board>, Error> {
        let dataset = self.generator.generate("", &Recipe::new(method, count, seed));
        self.context.check_cancel()?;
        Ok(dataset?.instances.iter().map(|instance| instance.board().clone()).collect())
    }

    pub fn candidates(&self, length: Cost, count: usize, seed: u64) -> Result<Vec<Board>, Error> {
        self.generate(Method::Lengths(length.to_string().parse()?), count, seed)
    }

    pub fn unsolvable(&self, count: usize, seed: u64) -> Result<Vec<Board>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        Ok(self.generate(Method::Uniform, count, seed)?.iter().map(spoilt).collect())
    }

    /// The visible boards for `name`, shortest first, with the unsolvable ones scattered among them.
    pub fn draw(&self, name: &str, attempt: u32) -> Result<Vec<Board>, Error> {
        let Plan { count, unsolvable, .. } = *self.plan;
        let seed = self.plan.seed.derive(&format!("{attempt} {name}"));
        let mut boards = Vec::new();
        for &(length, target) in &self.targets {
            let slack = self.slack(target);
            let choice = if self.small() { 40 } else { 6 };
            let choice = if attempt < FUSSY_DRAWS { choice } else { 1 };
            let (mut near, mut far) = (Vec::new(), Vec::new());
            for board in self.candidates(length, count * choice, seed)? {
                match self.effort(&board).abs_diff(target) {
                    miss if miss > slack => far.push((miss, board)),
                    _ => near.push(board),
                }
                if near.len() == count {
                    break;
                }
            }
            far.sort_by_key(|(miss, _)| *miss);
            near.extend(far.into_iter().map(|(_, board)| board));
            if near.len() < count {
                let found = plural(near.len() as u64, "board");
                return Err(Error::Input(format!(
                    "length {length} has only {found}: ask for fewer"
                )));
            }
            boards.extend(near.into_iter().take(count));
        }
        for board in self.unsolvable(unsolvable, seed)? {
            // The place follows from the solvable board that this one was made from.
            let place = xxh3_64_with_seed(spoilt(&board).tiles(), seed) % (boards.len() as u64 + 1);
            boards.insert(place as usize, board);
        }
        Ok(boards)
    }
}

/// The board with tiles 1 and 2 exchanged, which changes whether it is solvable.
fn spoilt(board: &Board) -> Board {
    let swap = |&tile: &u8| if matches!(tile, 1 | 2) { 3 - tile } else { tile };
    let tiles: Vec<u8> = board.tiles().iter().map(swap).collect();
    Board::new(board.size(), &tiles).expect("a swap keeps a permutation")
}
