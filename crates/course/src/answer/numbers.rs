//! Finds boards among the numbers that have no label. What is left may be tiles, or a length.

use tilebench_puzzle::{Board, Size};

use super::token::{Placed, Token, value};
use super::words::is_prose;

#[derive(Clone, Copy)]
struct Cell {
    /// `None` is a mark for the blank.
    number: Option<u16>,
    /// The column just after it.
    column: u16,
    /// Whether a board could end here: at the end of a line or of a bracket, or before a word.
    last: bool,
    /// Which of the numbers as written it came from.
    origin: Option<u32>,
}

/// The unlabelled numbers in an answer so far.
pub struct Numbers {
    size: Size,
    /// Everything that may be part of a board, with run-together digits taken apart.
    cells: Vec<Cell>,
    /// Where the latest line with cells begins among them.
    latest_row: usize,
    /// The columns of the latest full row of a grid.
    columns: Vec<u16>,
    /// The numbers as written. Those in prose can only be part of a board.
    plain: Vec<Option<u64>>,
}

impl Numbers {
    pub fn new(size: Size) -> Self {
        Self { size, cells: Vec::new(), latest_row: 0, columns: Vec::new(), plain: Vec::new() }
    }

    /// Returns whether the line had any.
    pub fn take_from(&mut self, line: &[Placed]) -> bool {
        let prose = line.iter().any(is_prose);
        let before = self.plain.len();
        let mut row: Vec<Cell> = Vec::new();
        let narrow = |number: u64| number.try_into().unwrap_or(u16::MAX);
        for &(token, column) in line {
            let origin = matches!(token, Token::Whole(_)).then_some(self.plain.len() as u32);
            let cell = |number| Cell { number, column: narrow(column as u64), last: false, origin };
            match token {
                Token::Whole(digits) => {
                    let number = value(digits).unwrap_or(u64::MAX);
                    self.plain.push((!prose).then_some(number));
                    if self.size.cells() <= 10 && number > 9 && !digits.contains(',') {
                        row.extend(digits.bytes().map(|digit| cell(Some((digit - b'0').into()))));
                    } else {
                        row.push(cell(Some(narrow(number))));
                    }
                }
                Token::Blank | Token::Word("none" | "null") => row.push(cell(None)),
                Token::Comma => {}
                _ => row.last_mut().into_iter().for_each(|cell| cell.last = true),
            }
        }
        if let Some(cell) = row.last_mut() {
            cell.last = true;
            self.add_row(row);
        }
        self.plain.len() > before
    }

    /// Adds a line's cells. A grid may draw the blank as a gap, which shows against a full row.
    fn add_row(&mut self, mut row: Vec<Cell>) {
        if row.len() == self.size.cols() {
            self.columns = row.iter().map(|cell| cell.column).collect();
            let mut above = self.cells.split_off(self.latest_row);
            self.fill_gap(&mut above);
            self.cells.append(&mut above);
        }
        self.fill_gap(&mut row);
        self.latest_row = self.cells.len();
        self.cells.append(&mut row);
    }

    fn fill_gap(&self, row: &mut Vec<Cell>) {
        if row.len() + 1 != self.columns.len() {
            return;
        }
        // Numbers of one and two digits that are aligned on the left end a column apart.
        let slack = u16::from(self.size.cells() > 10);
        let free =
            |&at: &usize| row.iter().all(|cell| cell.column.abs_diff(self.columns[at]) > slack);
        if let [gap] = (0..self.columns.len()).filter(free).collect::<Vec<_>>()[..] {
            let column = self.columns[gap];
            let last = gap == row.len();
            row.insert(gap, Cell { number: None, column, last, origin: None });
        }
    }

    /// The boards, and the numbers that are part of none.
    pub fn finish(self) -> (Vec<Board>, Vec<u64>) {
        let cells = self.size.cells();
        let board = |window: &[Cell]| {
            // The blank is 0, a mark, or the number after the highest tile.
            let tile = |cell: &Cell| cell.number.filter(|&n| usize::from(n) != cells).unwrap_or(0);
            let sum: usize = window.iter().map(|cell| usize::from(tile(cell))).sum();
            (sum == cells * (cells - 1) / 2).then_some(())?;
            Board::new(self.size, &window.iter().map(tile).collect::<Vec<_>>()).ok()
        };
        if let Some(boards) = self.cells.chunks(cells).map(board).collect() {
            return (boards, Vec::new());
        }
        let mut spare = self.plain.clone();
        let mut boards = Vec::new();
        let mut first = 0;
        while let Some(window) = self.cells.get(first..first + cells) {
            // The last digits of a student's number are not the first tiles of a board.
            let before = first.checked_sub(1).and_then(|at| self.cells[at].origin);
            let is_whole =
                window[cells - 1].last && (before.is_none() || before != window[0].origin);
            let Some(found) = is_whole.then(|| board(window)).flatten() else {
                first += 1;
                continue;
            };
            window.iter().filter_map(|cell| cell.origin).for_each(|at| spare[at as usize] = None);
            boards.push(found);
            first += cells;
        }
        (boards, spare.into_iter().flatten().collect())
    }
}
