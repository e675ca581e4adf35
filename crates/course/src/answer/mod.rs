//! Reads what a program printed for one board.
//!
//! It collects the statements in the text (paths, lengths, "unsolvable") and does not choose among
//! them. A statement is sure if only [plain words](words) stand round it. A path in other words is
//! doubtful: it can pass, since nobody reaches the goal by chance, but it fails nobody.

mod boards;
mod format;
mod measures;
mod moves;
mod numbers;
mod solvability;
mod token;
mod unknown;
mod walk;
mod words;

use tilebench_puzzle::Board;

pub use self::format::{Format, Place, letters, regex, words};
pub use self::walk::{Path, Walk, opposite};
pub use self::{measures::Counts, token::spell};
use self::{moves::Run, numbers::Numbers, solvability::Claim, unknown::UnknownWords};

/// All that an answer says.
#[derive(Debug, Default)]
pub struct Answer {
    pub paths: Vec<Path>,
    /// What may be paths, or only prose.
    pub doubtful: Vec<Path>,
    /// A word that stands where a move would, and names none.
    pub unknown_move: Option<String>,
    /// The numbers that are labelled as the solution's length.
    pub lengths: Vec<u64>,
    /// A number that is the whole answer.
    pub lone_number: Option<u64>,
    pub unsolvable: bool,
    pub counts: Counts,
    /// It has no word or number but those of the start and the goal.
    pub is_silent: bool,
    /// The indices of the lines that all this came from.
    pub lines: Vec<usize>,
}

impl Answer {
    /// With `tile_moves`, a direction says where the tile goes.
    pub fn read(text: &str, start: &Board, goal: &Board, tile_moves: bool) -> Self {
        let text = text.to_lowercase();
        let mut answer = Self::default();
        let mut runs = Vec::new();
        let mut numbers = Numbers::new(start.size());
        let mut refusal = false;
        let mut unknown = UnknownWords::default();
        for (index, written) in text.lines().enumerate() {
            let mut line = token::split(written);
            let measured = measures::take(&mut line, &mut answer.lengths, &mut answer.counts);
            let run = Run::of(&line, written, tile_moves);
            let moves = run.as_ref().is_some_and(|run| run.sure && !run.moves.is_empty());
            unknown.note(index, &line, written, moves);
            let claim = if moves { None } else { Claim::of(written, &line) };
            match claim {
                Some(Claim::Unsolvable) => answer.unsolvable = true,
                Some(Claim::Refusal) => refusal = true,
                // What it measured was a search that failed.
                Some(Claim::Hedged) => answer.lengths.clear(),
                None => {}
            }
            if numbers.take_from(&line) || measured || run.is_some() || claim.is_some() {
                answer.lines.push(index);
            }
            runs.extend(run);
        }

        if let Some((index, word)) = unknown.among_moves() {
            answer.unknown_move = Some(word);
            if let Err(place) = answer.lines.binary_search(&index) {
                answer.lines.insert(place, index);
            }
        }

        let (drawn, spare) = numbers.finish();
        let only_question = drawn.iter().all(|board| board == start || board == goal);
        answer.is_silent = only_question
            && spare.is_empty()
            && runs.is_empty()
            && !text.contains(char::is_alphabetic);
        // Arrows also stand between words and between boards.
        if !drawn.is_empty() || runs.iter().any(|run| !run.arrows) {
            runs.retain(|run| !run.arrows);
        }
        answer.add_moves(&runs, &spare, start, goal);
        let is_trace = text.contains("expanding") || text.contains("to expand");
        answer.paths.extend(boards::paths(drawn, is_trace, start, goal));
        if only_question {
            answer.add_tiles(spare, start, goal);
        }
        let solution = |path: &Path| path.length(start) > 0;
        answer.unsolvable |= refusal
            && !answer.paths.iter().any(solution)
            && !answer.lengths.iter().chain(&answer.lone_number).any(|&n| n > 0 || start == goal);
        answer
    }

    fn add_moves(&mut self, runs: &[Run], spare: &[u64], start: &Board, goal: &Board) {
        let reaches = |path: &Path| Walk::new(start, path).reaches(goal);
        let sure = moves::paths(runs.iter().filter(|run| run.sure), start, goal);
        let all = moves::paths(runs.iter(), start, goal);
        // Numbers beside the moves may be counts or tiles, unless they are the length.
        let explained = sure.iter().any(|path| spare == [path.length(start)]);
        let numbered = runs.iter().any(|run| run.numbered) && !spare.is_empty() && !explained;
        if sure.iter().any(reaches) || !sure.is_empty() && !numbered && !all.iter().any(reaches) {
            self.paths = sure;
        } else {
            // One direction in prose is prose: `giving up`.
            self.doubtful.extend(all.into_iter().filter(|path| path.length(start) > 1));
        }
    }

    /// The numbers that are left may be the tiles that slide, or a length.
    fn add_tiles(&mut self, spare: Vec<u64>, start: &Board, goal: &Board) {
        let readings = match spare[..] {
            [] => return,
            // A number that is labelled as a length is never a tile, but a lone `8` or `521` may be.
            [only] => {
                let digits = only.to_string().bytes().map(|digit| (digit - b'0').into()).collect();
                [vec![only], digits]
            }
            [first, ref rest @ ..] if first == rest.len() as u64 => [rest.to_vec(), spare.clone()],
            _ => [spare.clone(), spare.clone()],
        };
        let is_tiles =
            readings[0].iter().all(|tile| (1..start.size().cells() as u64).contains(tile));
        let readings = readings.map(Path::Tiles);
        let reaches = |path: &&Path| Walk::new(start, path).reaches(goal);
        match (readings.iter().find(reaches), &spare[..]) {
            (Some(path), _) => self.paths.push(path.clone()),
            _ if !self.paths.is_empty() || !self.doubtful.is_empty() => {}
            (None, &[only]) => self.lone_number = self.lengths.is_empty().then_some(only),
            (None, _) if is_tiles => self.paths.push(readings[0].clone()),
            (None, _) => {}
        }
    }
}
