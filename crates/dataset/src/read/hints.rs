//! Warns where boards are sound as they were read, but another reading makes more sense of them.

use tilebench_puzzle::{Board, Goal, Move};

use super::collect::Collector;
use super::{check, words};
use crate::{Instance, Place};
use tilebench_files::words::listed;

/// This many boards show which reading is nearer its goal.
const SAMPLE: usize = 12;
/// The most moves that count as a few.
const FEW: usize = 8;

/// Warns of boards that look like goals, and of positions that look like tiles.
pub fn other_readings(out: &mut Collector) {
    let called_solved = |it: &&Instance| words::names_solved(&it.label) && it.board != *it.goal;
    if let Some(Instance { label, place, .. }) = out.instances.iter().find(called_solved) {
        let message = format_args!(
            "`{label}` is read as a board to solve; if it is the goal, label it `goal`"
        );
        out.faults.warn("solved", place.line, message);
    }
    if out.settled {
        return;
    }
    if !out.states_goals() && (looks_paired(&out.instances) || are_neighbours(&out.instances)) {
        let message = "every second board looks like a goal, but is read as a board to solve; \
                       if it is the goal of the one before, give --layout pairs";
        out.faults.warn("pairs", 0, message);
    }
    let as_tiles = |it: &Instance| {
        let goal = if out.has_own_goal(it) { check::inverse(&it.goal) } else { it.goal().clone() };
        (check::inverse(&it.board), goal)
    };
    if out.order.positions && is_much_nearer(&out.instances, as_tiles) {
        let message = "read as the cell of each tile, as its heading says, but much nearer its goal \
                       as the tile in each cell: if that is meant, give --layout grids";
        out.faults.warn("positions", 0, message);
    }
}

/// Whether every second board is the same one, or a usual goal, or has its tiles in order.
fn looks_paired(instances: &[Instance]) -> bool {
    let (pairs @ [[_, first], ..], []) = instances.as_chunks::<2>() else { return false };
    let same = pairs.len() > 1 && pairs.iter().all(|[_, goal]| goal.board == first.board);
    let orderly = |it: &Instance| {
        let size = it.board.size();
        let tiles = it.board.tiles();
        let by_column = (0..size.cols()).flat_map(|col| tiles[col..].iter().step_by(size.cols()));
        let rising = |tiles: &mut dyn Iterator<Item = &u8>| tiles.filter(|&&t| t > 0).is_sorted();
        let sorted = rising(&mut tiles.iter())
            || rising(&mut tiles.iter().rev())
            || rising(&mut { by_column });
        // The blank's walk along its own row leaves an easy start in order too.
        sorted && size.cells() >= 9 && manhattan(&it.board, &it.goal) >= size.cols()
            || !matches!(Goal::recognise(&it.board), Goal::Board(_))
    };
    pairs.iter().all(|[start, goal]| {
        start.board.size() == goal.board.size()
            && start.board != goal.board
            && (same || orderly(goal))
    })
}

/// Whether there are just two boards, a few moves apart and both far from the goal.
fn are_neighbours(instances: &[Instance]) -> bool {
    let [one, other] = instances else { return false };
    let is_far =
        |it: &Instance| it.board.size().cells() >= 9 && !is_within(&it.board, &it.goal, FEW, None);
    one.board.size() == other.board.size()
        && one.board != other.board
        && is_far(one)
        && is_far(other)
        && is_within(&one.board, &other.board, FEW, None)
}

/// Whether boards that were read as positions make more sense `as_tiles`.
pub fn are_tiles(as_positions: &[Instance], as_tiles: &[Instance]) -> bool {
    let are_solvable = |all: &[Instance]| all.iter().all(|it| it.board.can_reach(&it.goal));
    let inverse = |it: &Instance| (check::inverse(&it.board), check::inverse(&it.goal));
    as_tiles.len() == as_positions.len()
        && are_solvable(as_tiles)
        && (!are_solvable(as_positions) || is_much_nearer(as_positions, inverse))
}

/// Whether `other`, which gives a board and a goal, brings a third of the first boards much nearer
/// their goals, and takes none much farther.
fn is_much_nearer(instances: &[Instance], other: impl Fn(&Instance) -> (Board, Board)) -> bool {
    let beats = |(board, goal): &(Board, Board), (rival, its_goal): &(Board, Board)| {
        let few = || (0..=FEW).find(|&moves| is_within(board, goal, moves, None));
        let far = |few: usize| !is_within(rival, its_goal, 2 * few + 1, None);
        board.can_reach(goal)
            && (!rival.can_reach(its_goal)
                || 2 * manhattan(board, goal) + 4 < manhattan(rival, its_goal)
                || board.size().cells() >= 9 && few().is_some_and(far))
    };
    let both = |it: &Instance| ((it.board.clone(), it.goal().clone()), other(it));
    let sample: Vec<_> = instances.iter().take(SAMPLE).map(both).collect();
    let votes = sample.iter().filter(|(own, other)| beats(other, own)).count();
    votes > 0 && votes * 3 >= sample.len() && !sample.iter().any(|(own, other)| beats(own, other))
}

fn manhattan(board: &Board, goal: &Board) -> usize {
    let size = board.size();
    let homes = goal.cells_by_tile();
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile > 0);
    tiles.map(|(cell, &tile)| size.distance(cell, homes[usize::from(tile)].into())).sum()
}

/// Whether `moves` moves are enough, the first of them not `back`.
fn is_within(board: &Board, goal: &Board, moves: usize, back: Option<Move>) -> bool {
    let steps = Move::ALL.into_iter().filter(|&step| Some(step) != back);
    let mut children = steps.filter_map(|step| Some((board.moved(step)?, step.opposite())));
    match manhattan(board, goal) {
        0 => true,
        least => {
            least <= moves && children.any(|(b, back)| is_within(&b, goal, moves - 1, Some(back)))
        }
    }
}

/// Watches for boards that were made for another usual goal than their own.
pub struct GoalWatch {
    count: usize,
    sample: Vec<Instance>,
    /// Whether any board can reach its own goal.
    solvable: bool,
    /// The usual goals that all can reach, for as long as all have the same goal.
    reached: Vec<Goal>,
}

impl GoalWatch {
    pub fn new() -> Self {
        Self { count: 0, sample: Vec::new(), solvable: false, reached: Goal::USUAL.to_vec() }
    }

    pub fn see(&mut self, instance: &Instance) {
        let Instance { board, goal, .. } = instance;
        self.count += 1;
        self.sample.extend((self.count <= SAMPLE).then(|| instance.clone()));
        // Past the sample, only boards that all miss their goal are still of interest.
        if self.solvable && self.count > SAMPLE || self.reached.is_empty() {
            return;
        }
        self.solvable |= board.can_reach(goal);
        let same = Goal::recognise(goal) == Goal::recognise(&self.sample[0].goal);
        self.reached
            .retain(|goal| same && goal.board(board.size()).is_ok_and(|g| board.can_reach(&g)));
    }

    /// A goal that was `stated` is doubted only if no board can reach it.
    pub fn warning(&self, stated: bool, place: &Place) -> Option<String> {
        let own = Goal::recognise(&self.sample.first()?.goal);
        let nearer = |goal: &&Goal| {
            let goal = |it: &Instance| goal.board(it.board.size()).unwrap_or(it.goal().clone());
            !stated && is_much_nearer(&self.sample, |it| (it.board.clone(), goal(it)))
        };
        let others =
            self.reached.iter().filter(|&goal| *goal != own && (!self.solvable || nearer(&goal)));
        let flags = listed(&others.map(|goal| format!("--goal {goal}")).collect::<Vec<_>>(), "or");
        let message = match self.count {
            _ if flags.is_empty() => return None,
            1 if self.solvable => format!("the board is far from the goal {own}, but much nearer"),
            _ if self.solvable => {
                format!("the boards are far from the goal {own}, but much nearer")
            }
            1 => format!("the board cannot reach the goal {own}, but it can"),
            2 => format!("neither board can reach the goal {own}, but both can"),
            count => format!("none of the {count} boards can reach the goal {own}, but all can"),
        };
        Some(place.say(format_args!("{message} with {flags}")))
    }
}
