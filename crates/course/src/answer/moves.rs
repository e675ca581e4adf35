//! Finds directions: `ull`, `Path: ['Up', 'Left']`, `Step 2: slide left`, `↑←←`.

use tilebench_puzzle::{Board, Move};

use super::token::{Placed, Token, spell};
use super::walk::{Path, opposite};
use super::words::is_prose;

/// The directions on one line.
pub struct Run {
    pub moves: Vec<Move>,
    /// No prose stands among them or in their label.
    pub sure: bool,
    pub numbered: bool,
    pub arrows: bool,
}

impl Run {
    pub fn of(line: &[Placed], written: &str, tile_moves: bool) -> Option<Self> {
        let mut moves = Vec::new();
        let mut arrows = Vec::new();
        let mut sure = true;
        let mut plain_label = true;
        let mut plain_clause = true;
        for (at, placed) in line.iter().enumerate() {
            let next = line.get(at + 1);
            match placed.0 {
                // `d = 4`
                Token::Word(word)
                    if word.len() == 1 && next.is_some_and(|n| n.0 == Token::Colon) => {}
                Token::Word(_) if is_prose(placed) => plain_clause = false,
                Token::Word(word) => {
                    let Some(steps) = spell(word) else { continue };
                    // The digit in `5l` may be a tile's.
                    let counted = word.contains(|letter: char| letter.is_ascii_digit());
                    sure &= plain_label && plain_clause && !counted && !next.is_some_and(is_prose);
                    moves.extend(steps);
                }
                Token::Arrow(step) => arrows.push(step),
                Token::Colon => (plain_label, plain_clause) = (plain_clause, true),
                Token::Comma | Token::Break if moves.is_empty() => {
                    plain_label = true;
                    plain_clause = true;
                }
                _ => {}
            }
        }
        let only_arrows = moves.is_empty() && !arrows.is_empty();
        if moves.is_empty() {
            moves = arrows;
            sure = !line.iter().any(is_prose);
        }
        let numbered = line.iter().any(|placed| matches!(placed.0, Token::Whole(_)));
        let moves = if tile_moves { opposite(&moves) } else { moves };
        (!moves.is_empty() || sure && written.contains("[]")).then_some(Self {
            moves,
            sure,
            numbered,
            arrows: only_arrows,
        })
    }
}

/// Joins runs into paths. One that stands at the goal at the end of a line is complete.
pub fn paths<'a>(runs: impl Iterator<Item = &'a Run>, start: &Board, goal: &Board) -> Vec<Path> {
    let follow = |board: Option<Board>, moves: &[Move]| board?.replay(moves).ok();
    let mut paths = Vec::new();
    let mut open = Vec::new();
    let mut board = Some(start.clone());
    for run in runs {
        open.push(&run.moves[..]);
        board = follow(board, &run.moves);
        if board.as_ref() == Some(goal) {
            paths.push(std::mem::take(&mut open).concat());
            board = Some(start.clone());
        }
    }
    // One path may pass the goal and come back to it.
    let whole = [paths.concat(), open.concat()].concat();
    if !open.is_empty() && start.replay(&whole).as_ref() == Ok(goal) {
        return vec![Path::Moves(whole)];
    }
    // What is left may still end in a solution, as after a demonstration on another board.
    let mut board = Some(goal.clone());
    let leads_back = |moves: &&[Move]| {
        let back: Vec<Move> = opposite(moves).into_iter().rev().collect();
        board = follow(board.take(), &back);
        board.as_ref() == Some(start)
    };
    let (before, solution) = open.split_at(open.iter().rposition(leads_back).unwrap_or(0));
    paths.extend(
        [before, solution].iter().filter(|part| !part.is_empty()).map(|part| part.concat()),
    );
    paths.into_iter().map(Path::Moves).collect()
}
