//! From free text about one board to a verdict.

use std::mem::discriminant;

use tilebench_puzzle::{Board, Cost, CostModel, Goal, Move};
use tilebench_solvers::{Case, TileCase};

use super::Mark;
use super::verdict::{Slip, Verdict, corrections};
use crate::answer::{Answer, Format, Path, Place, Walk};
use crate::text::{excerpt, plural, quote, rows};

/// What a course accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// A valid path passes even if it is not the shortest.
    pub any_path: bool,
    /// A bare length does not pass.
    pub require_path: bool,
    /// A direction says where the tile goes, not the blank.
    pub tile_moves: bool,
}

/// One board, and the truth about it.
pub struct TileJudge<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    /// The shortest length, if the board is solvable and it was worked out.
    pub shortest: Option<Cost>,
    /// The distance to another goal, where that is quick to find.
    pub distance_to: &'a dyn Fn(&Board) -> Option<Cost>,
}

/// The puzzle, if answers to `case` may be free text. That is an extra of tiles at unit cost.
pub fn free_text(case: &Case) -> Option<&TileCase> {
    case.world::<TileCase>().filter(|puzzle| puzzle.cost == CostModel::Unit)
}

impl TileJudge<'_> {
    pub fn judge(&self, text: &str, rules: Rules, format: &Format) -> Mark {
        let text = anstream::adapter::strip_str(text).to_string();
        let read = |text: &str| {
            Answer::read(&format.in_our_letters(text), self.start, self.goal, rules.tile_moves)
        };
        let whole = read(&text);
        let quoted = || quote(whole.lines.iter().copied(), &text);
        let (mark, lines) = match format.find(&text) {
            Place::Anywhere => (self.weigh(&whole, rules), quoted()),
            Place::Here(answer, lines) => {
                let answer = read(answer);
                let mut mark = self.weigh(&answer, rules);
                // The student was told where one clear answer belongs, but not in which words.
                if mark.verdict == Verdict::NeedsReview && answer.unknown_move.is_none() {
                    mark.verdict = Verdict::NoAnswer;
                }
                (mark, quote(lines, &text))
            }
            Place::Nowhere(_) if whole.unsolvable => (self.weigh_refusal(&whole), quoted()),
            Place::Nowhere(pattern) => {
                let detail = format!("nothing matches the assignment's pattern, `{pattern}`");
                (Mark::new(Verdict::NoAnswer, detail), Vec::new())
            }
        };
        let read = if lines.is_empty() { quote(0.., &text) } else { lines };
        Mark { counts: whole.counts, read, ..mark }
    }

    /// An answer is right or wrong only if everything in it agrees.
    fn weigh(&self, answer: &Answer, rules: Rules) -> Mark {
        let walk = |path| (path, Walk::new(self.start, path));
        let walks = answer.paths.iter().chain(&answer.doubtful).map(walk);
        let (valid, broken): (Vec<_>, Vec<_>) =
            walks.partition(|(_, walk)| walk.reaches(self.goal));
        if let Some((path, walk)) = valid.iter().min_by_key(|(_, walk)| walk.moves.len()) {
            let length = walk.moves.len() as u64;
            let longer = valid.iter().any(|(_, other)| other.moves.len() > walk.moves.len());
            let mark = self.measure(walk.moves.clone());
            return if broken.iter().any(|(other, _)| discriminant(*other) == discriminant(*path)) {
                review("it gives several paths, and only some reach the goal")
            } else if longer && !rules.any_path && mark.verdict == Verdict::Optimal {
                review("it gives several paths, and only some are shortest")
            } else if !answer.lengths.is_empty() && !answer.lengths.contains(&length) {
                disagreement(answer.lengths[0], length)
            } else {
                mark
            };
        } else if answer.unsolvable {
            return self.weigh_refusal(answer);
        }

        let stated = answer.lengths.iter().copied().chain(answer.lone_number);
        let right = stated.clone().find(|&length| self.is_shortest(length));
        let solvable = self.start.can_reach(self.goal);
        let mark = if let Some(path) = answer.paths.first() {
            if let Some(word) = answer.unknown_move.as_ref().filter(|_| solvable) {
                return review(&format!(
                    "`{}` stands among its moves, and is none",
                    excerpt(word, 40)
                ));
            }
            match (path.length(self.start), right) {
                (0, _) if !solvable => return review("an empty path may mean that there is none"),
                (length, Some(right)) if length != right => disagreement(right, length),
                _ => self.wrong_path(path, rules),
            }
        } else if !answer.doubtful.is_empty() {
            return review("what may be its path does not reach the goal");
        } else if right.is_some() && stated.clone().min() != stated.clone().max() {
            return review("it gives several lengths, and only one is right");
        } else if let Some(length) = stated.last() {
            self.bare_length(length, rules)
        } else if self.start == self.goal {
            // Nothing needs saying, so whatever was said without a move in it will do.
            self.measure(Vec::new())
        } else if answer.is_silent {
            return Mark::new(Verdict::NoAnswer, "nothing was printed, or only the question");
        } else {
            return review("nothing in it is clearly a path, a length or `unsolvable`");
        };
        if solvable {
            return mark;
        }
        let detail = "no path reaches the goal from this board".to_owned();
        Mark { verdict: Verdict::WrongAboutSolvability, detail, ..mark }
    }

    fn weigh_refusal(&self, answer: &Answer) -> Mark {
        let moves = |path: &Path| matches!(path, Path::Moves(moves) if !moves.is_empty());
        // Programs that find no path often give its length as 0.
        let solves = answer.paths.iter().any(moves) || answer.lengths.iter().any(|&n| n > 0);
        match self.start.can_reach(self.goal) {
            true if !answer.lengths.iter().any(|&length| self.is_shortest(length)) => {
                Mark::new(Verdict::WrongAboutSolvability, "it calls a solvable board unsolvable")
            }
            false if !solves => Mark::new(Verdict::Unsolvable, ""),
            _ => review("it calls the board unsolvable, and also gives a solution"),
        }
    }

    fn is_shortest(&self, length: u64) -> bool {
        self.shortest.map(u64::from) == Some(length)
    }

    fn measure(&self, moves: Vec<Move>) -> Mark {
        let length = moves.len() as u64;
        let verdict = match self.shortest.map(|shortest| length.saturating_sub(shortest.into())) {
            None => Verdict::Valid,
            Some(0) => Verdict::Optimal,
            Some(extra) => Verdict::TooLong(extra),
        };
        Mark { length: Some(length), moves: Some(Move::spell(&moves)), ..Mark::new(verdict, "") }
    }

    /// The usual goals other than this question's.
    fn other_goals(&self) -> impl Iterator<Item = (Goal, Board)> {
        let written = |goal: &Goal| Some((goal.clone(), goal.board(self.start.size()).ok()?));
        Goal::USUAL.iter().filter_map(written).filter(|(_, board)| board != self.goal)
    }

    fn bare_length(&self, length: u64, rules: Rules) -> Mark {
        let shortest = self.shortest.map(u64::from);
        let mut mark = match shortest {
            Some(shortest) if length != shortest => Mark::new(Verdict::WrongLength, ""),
            Some(0) => Mark { moves: Some(String::new()), ..Mark::new(Verdict::Optimal, "") },
            Some(_) if !rules.require_path => Mark::new(Verdict::Optimal, ""),
            _ => Mark::new(Verdict::NoPath, "it gives only a length"),
        };
        if shortest != Some(length) {
            let fits =
                |(_, goal): &(Goal, Board)| (self.distance_to)(goal).map(u64::from) == Some(length);
            let slip = if shortest.is_some_and(|shortest| shortest + 1 == length) {
                Some(Slip::CountsBoards)
            } else {
                self.other_goals().find(fits).map(|(goal, _)| Slip::OtherGoal(goal))
            };
            mark.cause = slip.map(|slip| slip.to_string());
        }
        Mark { length: Some(length), ..mark }
    }

    fn wrong_path(&self, path: &Path, rules: Rules) -> Mark {
        let walk = Walk::new(self.start, path);
        let made = walk.moves.len();
        let end = rows(&walk.end);
        let mark = if let Some(why) = &walk.illegal {
            Mark::new(Verdict::Illegal(made + 1), format!("at {end}, {why}"))
        } else {
            let mut board = self.start.clone();
            let at_goal = |&step: &Move| board.apply(step).is_some() && board == *self.goal;
            let detail = match walk.moves.iter().position(at_goal) {
                Some(index) => {
                    format!("it passes the goal at move {} and ends at {end}", index + 1)
                }
                None => format!("after {} it is at {end}", plural(made as u64, "move")),
            };
            Mark::new(Verdict::StopsShort, detail)
        };
        let slips: Vec<String> = self.slips(path, rules).iter().map(Slip::to_string).collect();
        Mark { cause: (!slips.is_empty()).then(|| slips.join(", and ")), ..mark }
    }

    /// The fewest slips that account for a wrong path: a way of writing it, another goal, or both.
    fn slips(&self, path: &Path, rules: Rules) -> Vec<Slip> {
        let mut readings = vec![(None, Walk::new(self.start, path))];
        for (slip, path) in corrections(path, rules.tile_moves) {
            readings.push((Some(slip), Walk::new(self.start, &path)));
        }
        let others = self.other_goals().map(|(goal, board)| (Some(Slip::OtherGoal(goal)), board));
        let mut goals = [(None, self.goal.clone())].into_iter().chain(others);
        let explain = |(aim, goal): (Option<Slip>, Board)| {
            let (slip, _) = readings.iter().find(|(_, walk)| walk.reaches(&goal))?;
            Some(slip.clone().into_iter().chain(aim).collect())
        };
        goals.find_map(explain).unwrap_or_default()
    }
}

fn review(why: &str) -> Mark {
    Mark::new(Verdict::NeedsReview, why)
}

fn disagreement(stated: u64, length: u64) -> Mark {
    review(&format!("it gives the length as {stated}, but its path has {}", plural(length, "move")))
}
