//! Checking each row's moves against its board, its length and its cost.

use tilebench_puzzle::{Board, Goal, Move};
use tilebench_solvers::{Case, CostModel};

use super::line::{RowInstance, RowResult};
use crate::Metric;
use crate::attempt::same_cost;
use crate::table::number::counted;

/// Another program may round its costs by this fraction.
const ROUNDING: f64 = 0.005;

/// Why a row's moves do not bear it out.
pub enum Fault {
    /// They could not be played.
    Unplayed(&'static str),
    Wrong(String),
}

/// Plays the moves, if the row has any, and gives it their exact cost. `case` is for other domains
/// than tiles.
pub fn replay(
    subject: &RowInstance,
    case: Option<&Case>,
    outcome: &mut RowResult,
) -> Result<(), Fault> {
    if outcome.moves.is_empty() || !outcome.has_path() {
        return Ok(());
    }
    let check_length = |moves: usize| match outcome.get(Metric::Length) {
        length if length == moves as f64 || length.is_nan() => Ok(()),
        length => Err(Fault::Wrong(format!("{} for a length of {length}", counted(moves, "move")))),
    };
    let played = if subject.rules.domain.is_empty() {
        let letters = outcome.moves.chars().filter(|c| !matches!(c, ' ' | ','));
        let path: Option<Vec<Move>> = letters.map(Move::from_letter).collect();
        let path = path.ok_or(Fault::Unplayed("they are not the letters u, d, l and r"))?;
        check_length(path.len())?;
        let board = subject.board.as_ref().ok_or(Fault::Unplayed("no file gives the board"))?;
        let (path, end) = slide(board, subject.goal.as_ref(), path)?;
        match subject.rules.cost_model.as_str() {
            "" => return Ok(()),
            name => {
                let model: CostModel =
                    name.parse().map_err(|_| Fault::Unplayed("the cost model is unknown"))?;
                Case::tiles(board, &end, model).replay(&Move::spell(&path))
            }
        }
    } else {
        check_length(outcome.moves.split_whitespace().count())?;
        case.ok_or(Fault::Unplayed("the row does not hold the whole instance"))?
            .replay(outcome.moves)
    };
    let (cost, claimed) =
        (played.map_err(Fault::Wrong)?.cost, &mut outcome.values[Metric::Cost as usize]);
    if (*claimed - cost).abs() > ROUNDING * cost.max(1.0) {
        return Err(Fault::Wrong(format!("the moves cost {cost}, not {claimed}")));
    }
    if !same_cost(*claimed, cost) {
        *claimed = cost;
    }
    Ok(())
}

/// The blank's path and the goal that it reaches, which may be any usual one if none is given.
fn slide(
    board: &Board,
    goal: Option<&Board>,
    path: Vec<Move>,
) -> Result<(Vec<Move>, Board), Fault> {
    let is_goal = |end: &Board| {
        goal.map_or_else(|| Goal::USUAL.contains(&Goal::recognise(end)), |goal| end == goal)
    };
    let cause = match board.replay(&path) {
        Ok(end) if is_goal(&end) => return Ok((path, end)),
        Ok(_) => "the moves do not end at the goal".into(),
        Err(cause) => cause.to_string(),
    };
    // Some programs name the way that the tile goes, and not the blank.
    let path: Vec<Move> = path.into_iter().map(Move::opposite).collect();
    board.replay(&path).ok().filter(is_goal).map(|end| (path, end)).ok_or(Fault::Wrong(cause))
}
