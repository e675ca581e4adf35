//! The words by which people head columns, name JSON keys and introduce boards.

/// What a heading says that its column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    /// A list of boards, in JSON.
    Boards,
    Goal,
    Label,
    Length,
    Size,
    Rows,
    Cols,
}

/// A role and a rank. Of two headings with one role, the lower rank is the surer.
pub type Heading = (Role, usize);

/// Ranks from here on belong to lengths with unknown words in them, such as `optimal_sol_len`.
pub const LOOSE: usize = 100;

type List = &'static [&'static str];

const START: List = &["start", "starting", "initial", "init", "scramble", "scrambled", "初始状态"];
const GOAL: List = &["goal", "target", "final", "end", "goals", "destination", "目标", "目标状态"];
/// These name the goal in source code, but may as well head a column of results or label a board.
const SOLVED: List = &["solved", "solution", "desired", "wanted", "finished", "winning"];
#[rustfmt::skip]
const BOARD: List = &[
    "board", "state", "puzzle", "tiles", "grid", "configuration", "config", "position", "layout",
    "permutation", "matrix", "node", "arrangement", "input", "棋盘", "状态",
];
const BOARDS: List =
    &["boards", "puzzles", "instances", "states", "problems", "cases", "tests", "starts", "data"];
const LABEL: List = &[
    "instance", "label", "name", "id", "case", "problem", "test", "no", "nr", "number", "index",
    "key", "编号",
];
const LENGTH: List = &[
    "optimal", "opt", "shortest", "length", "len", "depth", "distance", "dist", "moves", "steps",
    "cost", "步数",
];
const OF_LENGTH: List = &[
    "solution", "path", "min", "minimum", "expected", "true", "number", "num", "of", "solved",
    "solvable", "in", "takes", "needs", "has", "answer", "move",
];
/// Beside a word for a length, these show that something else is measured.
#[rustfmt::skip]
const NOT_LENGTH: List = &[
    "time", "seconds", "ms", "nodes", "expanded", "expansions", "generated", "max", "maximum",
    "limit", "bound", "mean", "average", "h", "heuristic", "estimate", "estimated", "manhattan",
    "hamming", "misplaced", "euclidean", "shuffle", "shuffled", "random", "walk", "dfs", "greedy",
];
const FILLER: List = &["the", "is", "a", "our", "positions", "s"];

/// Each role, the words of which a heading needs one, and the words that it may also have.
const ROLES: [(Role, List, &[List]); 9] = [
    (Role::Goal, GOAL, &[BOARD, FILLER, &["tile"]]),
    (Role::Board, START, &[BOARD, FILLER]),
    (Role::Board, BOARD, &[]),
    (Role::Boards, BOARDS, &[START, &["test"]]),
    (Role::Size, &["size", "dimensions", "shape"], &[BOARD]),
    (Role::Rows, &["rows", "height"], &[]),
    (Role::Cols, &["cols", "columns", "width"], &[]),
    (Role::Length, LENGTH, &[OF_LENGTH, FILLER]),
    (Role::Label, LABEL, &[BOARD]),
];

/// The words of `text` in lower case: `Initial State`, `initial_state` and `initialState` agree.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for c in text.chars().take(400) {
        let goes_on = previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    words
}

fn is_in(word: &str, lists: &[List]) -> bool {
    lists.iter().any(|list| list.contains(&word))
}

/// The best rank of any word in `key`, provided that at most `unknown` are not in it or in `rest`.
fn phrase(words: &[String], key: List, rest: &[List], unknown: usize) -> Option<usize> {
    let rank = key.iter().position(|known| words.iter().any(|word| word == known))?;
    let others = words.iter().filter(|word| !is_in(word, &[key]) && !is_in(word, rest));
    (others.count() <= unknown).then_some(rank)
}

/// What a heading, a key or a label such as `Goal state:` names. A unit in brackets is ignored.
pub fn heading(text: &str) -> Option<Heading> {
    if text.trim() == "#" {
        return Some((Role::Label, LABEL.len()));
    } else if ["answer", "expected", "h*", "c*"].contains(&&*text.trim().to_lowercase()) {
        return Some((Role::Length, LOOSE + LENGTH.len()));
    }
    let words = words(text.split('(').next().unwrap_or_default());
    let known =
        ROLES.iter().find_map(|&(role, key, rest)| Some((role, phrase(&words, key, rest, 0)?)));
    known.or_else(|| Some((Role::Length, length_rank(&words)?)))
}

pub fn role(text: &str) -> Option<Role> {
    heading(text).map(|(role, _)| role)
}

/// The rank of the length that the words speak of, if they say little else.
pub fn length_rank(words: &[String]) -> Option<usize> {
    let rank = |unknown| phrase(words, LENGTH, &[OF_LENGTH, FILLER], unknown);
    let other = || words.iter().any(|word| is_in(word, &[NOT_LENGTH, START, BOARDS]));
    rank(0).or_else(|| rank(2).filter(|_| !other()).map(|rank| LOOSE + rank))
}

/// Whether `text` says only that a start follows, as `Initial state:` and `board =` do.
pub fn names_start(text: &str) -> bool {
    !text.contains(char::is_numeric) && matches!(role(text), Some(Role::Board | Role::Boards))
}

/// Whether `text` calls a board the solved one, as `solved` and `SOLVED_STATE` do.
pub fn names_solved(text: &str) -> bool {
    !text.contains(char::is_numeric)
        && phrase(&words(text), SOLVED, &[GOAL, BOARD, FILLER], 0).is_some()
}

/// If `text` heads a start and a goal side by side: whether the goal is on the left.
pub fn names_pair(text: &str) -> Option<bool> {
    let words = words(text);
    let at = |list: List| words.iter().position(|word| is_in(word, &[list]));
    phrase(&words, GOAL, &[START, BOARD, FILLER], 0).and(Some(at(GOAL)? < at(START)?))
}

/// Whether `text` speaks of a goal at all.
pub fn mentions_goal(text: &str) -> bool {
    words(text).iter().any(|word| is_in(word, &[&GOAL[..2]]))
}

/// Whether `text` says that numbers are the tiles' cells: `Some(true)` if it plainly does,
/// `Some(false)` if it may.
pub fn mentions_positions(text: &str) -> Option<bool> {
    let text = words(text).join(" ").replace("positions", "position");
    let says = |phrases: List| phrases.iter().any(|phrase| text.contains(phrase));
    let plainly = says(&["position for each tile", "position of each tile"]);
    (plainly || says(&["tile position", "position of tile", "position of the tile"]))
        .then_some(plainly)
}
