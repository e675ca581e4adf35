//! Seeded sets of boards.

mod exact;
mod random;
mod recipe;

use std::{cell::OnceCell, collections::HashSet, sync::Arc};

use compact_str::ToCompactString;
use tilebench_puzzle::{Board, DenseIndex, Move, Size};
use tilebench_puzzle::{DistanceTable, SpaceError};

use crate::{Dataset, Instance};
use exact::Layers;
use random::Random;
pub use recipe::{Lengths, Method, Recipe};
use tilebench_files::words::counted;

/// The most boards in one generated dataset.
const MAX_BOARDS: u64 = 10_000_000;
/// The most moves in one walk.
const MAX_WALK: u32 = 1_000_000;
/// The longest optimal solution of a 4x4 board whose goal has the blank in a corner.
const FIFTEEN_DIAMETER: u32 = 80;

/// Up to this many cells, the whole distance table takes less time than a few layers would.
const QUICK_TABLE_CELLS: usize = 10;

type Prover<'a> = dyn Fn(&Board) -> Result<u32, String> + 'a;

/// Why a dataset could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum GenerateError {
    #[error("`{0}` is not a set of lengths: write 20, 2..30 or 6,12,18, up to 10000")]
    Lengths(String),
    #[error("the count must be at least 1, and a dataset has at most {MAX_BOARDS} boards")]
    Count,
    #[error("a walk has at most {MAX_WALK} moves")]
    Walk,
    #[error("there are too many {0} boards to list, which works up to 10 cells: ask for a count")]
    TooMany(Size),
    #[error("found no {size} board of length {lengths}: ask for a shorter one")]
    NoBoards { size: Size, lengths: Lengths },
    #[error("could not prove a board's length: {0}")]
    Unproven(String),
}

/// Makes datasets for one goal. Keep it between calls: it holds on to the goal's distance table.
///
/// ```
/// use tilebench_dataset::{Generator, Method, Recipe};
///
/// let generator = Generator::new("1 2 3 4 5 6 7 8 0".parse()?);
/// let dataset = generator.generate("week-1", &Recipe::new(Method::Lengths("4..6".parse()?), 5, 1))?;
/// assert_eq!(dataset.instances.len(), 15);
/// assert_eq!(dataset.instances[0].stated_length(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator<'a> {
    goal: Arc<Board>,
    table: OnceCell<Result<DistanceTable, SpaceError>>,
    prover: Box<Prover<'a>>,
}

impl<'a> Generator<'a> {
    /// A generator of boards that can reach `goal`.
    pub fn new(goal: Board) -> Self {
        let prover = Box::new(|_: &Board| Err("past 12 cells that needs a solver".to_owned()));
        Self { goal: Arc::new(goal), table: OnceCell::new(), prover }
    }

    /// Supplies optimal lengths, which [`Method::Lengths`] needs past 12 cells.
    #[must_use]
    pub fn with_prover(self, prover: impl Fn(&Board) -> Result<u32, String> + 'a) -> Self {
        Self { prover: Box::new(prover), ..self }
    }

    /// The boards of `recipe`, labelled from 1. Where there are fewer than asked, a warning says so.
    pub fn generate(&self, name: &str, recipe: &Recipe) -> Result<Dataset, GenerateError> {
        let mut dataset = Dataset::new(name, Vec::new());
        if recipe.method != Method::All && !(1..=MAX_BOARDS).contains(&(recipe.count as u64)) {
            return Err(GenerateError::Count);
        }
        let size = self.goal.size();
        let count = recipe.count;
        let mut random = Random::new(recipe.seed, u32::MAX);
        let index = DenseIndex::new(&self.goal);
        match (&recipe.method, index) {
            (Method::Lengths(lengths), _) => self.add_lengths(&mut dataset, lengths, recipe)?,
            (Method::All, Some(index)) if index.states() <= MAX_BOARDS => {
                self.add(&mut dataset, index.boards(), None);
            }
            (Method::All, _) => return Err(GenerateError::TooMany(size)),
            (Method::Uniform, Some(index)) => {
                let chosen = random.sample(index.states(), count);
                if chosen.len() < count {
                    let all = chosen.len();
                    dataset
                        .warnings
                        .push(format!("only {all} {size} boards are solvable, not {count}"));
                }
                self.add(&mut dataset, chosen.into_iter().map(|at| index.board(at)), None);
            }
            (Method::Uniform, None) => {
                self.add(&mut dataset, distinct(count, || random.board(&self.goal)), None);
            }
            (&Method::Walk(moves), _) if moves > MAX_WALK => return Err(GenerateError::Walk),
            (&Method::Walk(moves), _) => {
                self.add(&mut dataset, distinct(count, || random.walk(&self.goal, moves)), None);
                if dataset.instances.len() < count {
                    let found = counted(dataset.instances.len(), "different board");
                    dataset
                        .warnings
                        .push(format!("walks of {moves} moves gave only {found}, not {count}"));
                }
            }
        }
        Ok(dataset)
    }

    fn add_lengths(
        &self,
        dataset: &mut Dataset,
        lengths: &Lengths,
        recipe: &Recipe,
    ) -> Result<(), GenerateError> {
        let size = self.goal.size();
        let count = recipe.count;
        let mut layers = Layers::new(&self.goal);
        let mut short = Vec::new();
        for length in lengths.to_vec() {
            let mut random = Random::new(recipe.seed, length);
            let boards =
                if size == Size::FIFTEEN && length > FIFTEEN_DIAMETER && self.blank_in_corner() {
                    Vec::new()
                } else if let Some(layer) =
                    (size.cells() > QUICK_TABLE_CELLS).then(|| layers.at(length)).flatten()
                {
                    let chosen = random.sample(layer.len() as u64, count);
                    chosen.into_iter().map(|at| layer[at as usize].clone()).collect()
                } else if size.cells() <= DistanceTable::MAX_CELLS {
                    let table = self.table.get_or_init(|| DistanceTable::new(&self.goal)).as_ref();
                    let table =
                        table.map_err(|error| GenerateError::Unproven(error.to_string()))?;
                    exact::from_table(table, length, count, &mut random)
                } else {
                    exact::climb(&self.goal, length, count, &mut random, &self.prover)?
                };
            if boards.len() < count {
                short.push((length, boards.len()));
            }
            if (dataset.instances.len() + boards.len()) as u64 > MAX_BOARDS {
                return Err(GenerateError::Count);
            }
            self.add(dataset, boards, Some(length));
        }
        if dataset.instances.is_empty() {
            return Err(GenerateError::NoBoards { size, lengths: lengths.clone() });
        }
        dataset.warnings.extend(shortfall(&short, count));
        Ok(())
    }

    fn blank_in_corner(&self) -> bool {
        Move::ALL.into_iter().filter_map(|step| self.goal.moved(step)).count() == 2
    }

    fn add(
        &self,
        dataset: &mut Dataset,
        boards: impl IntoIterator<Item = Board>,
        length: Option<u32>,
    ) {
        for board in boards {
            let label = (dataset.instances.len() + 1).to_compact_string();
            dataset.instances.push(Instance::new(&label, board, self.goal.clone(), length));
        }
    }
}

/// Up to `count` different boards from `draw`. It gives up once new ones have stopped coming.
fn distinct(count: usize, mut draw: impl FnMut() -> Board) -> Vec<Board> {
    let mut boards = Vec::new();
    let mut seen = HashSet::new();
    let mut repeats = 0;
    while boards.len() < count && repeats < 1000 {
        let board = draw();
        repeats += 1;
        if seen.insert(board.clone()) {
            boards.push(board);
            repeats = 0;
        }
    }
    boards
}

/// Says which lengths have fewer than `count` boards, and how many each has.
fn shortfall(short: &[(u32, usize)], count: usize) -> Option<String> {
    let spell = |run: &[(u32, usize)]| match run {
        [(first, _), .., (last, _)] => format!("0 of lengths {first}..{last}"),
        _ => format!("{} of length {}", run[0].1, run[0].0),
    };
    let runs = short.chunk_by(|a, b| a.1 == 0 && b.1 == 0).map(spell).collect::<Vec<_>>();
    (!runs.is_empty())
        .then(|| format!("fewer boards than the {count} asked for: {}", runs.join(", ")))
}
