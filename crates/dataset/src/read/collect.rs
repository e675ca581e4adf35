//! Where every layout delivers its boards: each gets its size, is checked, and gets its goal.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use compact_str::CompactString;
use tilebench_puzzle::{Board, Goal, Size};

use super::check::{self, Order};
use super::faults::Faults;
use super::tiles::{Flaw, Tiles, sizes_of};
use crate::{Dataset, GoalSpec, Instance, Layout, Place, ReadError, ReadOptions};
use tilebench_files::words::{counted, printable};

/// The choice to make where numbers may be tiles or cells.
pub const READINGS: &str = "the numbers may be the tile in each cell, row by row (--layout lines, \
                            grids or csv), or the cell of each tile (--layout positions)";
/// What the words for a layout have if the numbers are the cells of the tiles.
pub const AS_POSITIONS: &str = ", as the position of each tile";

/// One board and what its line, row or object says about it.
#[derive(Debug, Default)]
pub struct Entry<'a> {
    pub tiles: Tiles<'a>,
    /// Empty if it has none.
    pub label: CompactString,
    pub length: Option<u32>,
}

impl<'a> From<Tiles<'a>> for Entry<'a> {
    fn from(tiles: Tiles<'a>) -> Self {
        Self { tiles, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Collector {
    pub options: ReadOptions,
    pub faults: Faults,
    pub instances: Vec<Instance>,
    /// The size that the file has declared for the boards that follow.
    pub size: Option<Size>,
    /// The goal that the file has declared for the boards that follow.
    pub goal: Option<GoalSpec>,
    pub order: Order,
    /// Whether the file leaves no doubt about its layout, so that no other reading is suggested.
    pub settled: bool,
    /// The position of the board being read, in a layout whose lines do not tell boards apart.
    pub item: Option<usize>,
    /// The tiles in the last sound board.
    pub cells: Option<usize>,
    /// The line, item and tile count of a board with no size, if that is the first error.
    sizeless: Option<(u32, Option<usize>, usize)>,
    /// With `--layout pairs`: whether the last board was a start.
    awaiting_goal: bool,
    /// Goals that the file states, each held once.
    stated: HashSet<Arc<Board>>,
    /// The goal of boards for which the file states none. These are told apart by address.
    defaults: HashMap<Size, Arc<Board>>,
    /// Whether any board has its blank written as one.
    pub shows_blank: bool,
    /// Whether any board has had its leading 0 put back.
    lost_zero: bool,
    /// The first line on which the blank is the highest number.
    highest_as_blank: Option<u32>,
}

impl Collector {
    pub fn new(place: Place, options: &ReadOptions) -> Self {
        let positions = options.layout == Some(Layout::Positions);
        Self {
            options: options.clone(),
            faults: Faults::new(place),
            order: Order { column_major: options.column_major, positions },
            settled: options.layout.is_some(),
            ..Self::default()
        }
    }

    /// The size that the user or the file has declared.
    pub fn declared_size(&self) -> Option<Size> {
        self.options.size.or(self.size)
    }

    /// The column that the user has chosen by its number.
    pub fn column_number(&self) -> Option<usize> {
        self.options.column.as_ref()?.trim().parse().ok()
    }

    /// Takes text that says, plainly or not, that the numbers are the cells of the tiles.
    pub fn positions_heading(&mut self, plainly: Option<bool>, line: u32) {
        match plainly.filter(|_| !self.settled) {
            Some(true) => self.order.positions = true,
            Some(false) => self.faults.ambiguous(line, format_args!("{READINGS}: say which")),
            None => {}
        }
    }

    /// Takes a board to solve or, in a file of pairs, whichever half is due.
    pub fn add(&mut self, Entry { tiles, label, length }: Entry<'_>) {
        if std::mem::take(&mut self.awaiting_goal) {
            self.add_goal_of(self.instances.len().saturating_sub(1), &tiles);
            if let Some(start) = self.instances.last_mut() {
                start.length = length.or(start.length);
            }
            return;
        }
        self.awaiting_goal = self.options.layout == Some(Layout::Pairs);
        let Some(board) = self.start(&tiles) else { return };
        let size = board.size();
        let line = tiles.spots[0].line;
        let goal = match self.goal.clone() {
            Some(goal) => self.stated_goal(&goal, size, line),
            None => self.default_goal(size, line),
        };
        let label = printable(&label).trim().into();
        let place = self.faults.place.at(line);
        self.instances.extend(goal.map(|goal| Instance { label, board, goal, length, place }));
    }

    /// Takes a board from a cell or a value, where it may have lost its leading 0, or its flaw.
    pub fn add_cell(&mut self, entry: Result<Entry<'_>, Flaw<'_>>) {
        match entry {
            Ok(entry) => {
                let tiles = entry.tiles.with_lost_zero(self.declared_size());
                self.add(Entry { tiles, ..entry });
            }
            Err(flaw) => self.faults.flaw(&flaw),
        }
    }

    /// Takes the goal of the instances from `from` on.
    pub fn add_goal_of(&mut self, from: usize, tiles: &Tiles<'_>) {
        self.awaiting_goal = false;
        let size = self.instances.last().map(|instance| instance.board.size());
        if from == self.instances.len() && !self.faults.any() {
            self.faults.error(tiles.spots[0].line, "this goal has no start before it");
        } else if let Some(goal) = self.board(tiles, size) {
            self.set_goal(from, &Goal::Board(goal).into());
        }
    }

    /// Gives the instances from `from` on this goal.
    pub fn set_goal(&mut self, from: usize, goal: &GoalSpec) {
        for index in from..self.instances.len() {
            let Instance { board, place, .. } = &self.instances[index];
            if let Some(goal) = self.stated_goal(goal, board.size(), place.line) {
                self.instances[index].goal = goal;
            }
        }
    }

    /// The goal that `tiles` give, or `None` once the fault is recorded.
    pub fn goal_of(&mut self, tiles: &Tiles<'_>) -> Option<GoalSpec> {
        let shaped = tiles.shape.or(self.declared_size()).or(Size::square(tiles.len())).is_some();
        let any_shape = sizes_of(tiles.len()).next().filter(|_| !shaped && tiles.is_board());
        Some(GoalSpec { goal: Goal::Board(self.board(tiles, any_shape)?), shaped })
    }

    /// The board to solve. Tiles that give no size are blamed on their number if other boards,
    /// before or after, have another: `--size` could not mend that.
    fn start(&mut self, tiles: &Tiles<'_>) -> Option<Board> {
        let count = tiles.len();
        let sizeless = self.size_of(tiles).is_none();
        if let Some(cells) = self.cells.filter(|&cells| sizeless && cells != count) {
            self.faults.flaw(&tiles.spots[0].flaw(check::misfit(self.item, count, cells)));
            return None;
        }
        if !self.faults.any() {
            self.sizeless = sizeless.then_some((tiles.spots[0].line, self.item, count));
        }
        let board = self.board(tiles, None)?;
        if let Some((line, item, first)) = self.sizeless.take_if(|first| first.2 != count) {
            self.faults.reword_first(line, check::misfit(item, first, count));
        }
        self.cells = Some(count);
        Some(board)
    }

    /// The rows and columns that `tiles` are laid out in, if they show any.
    fn shown(&self, tiles: &Tiles<'_>) -> Option<Size> {
        tiles.shape.map(|shape| if self.order.column_major { check::turned(shape) } else { shape })
    }

    /// The size that is declared, or else that the tiles' rows, a goal or their number imply.
    pub fn size_of(&self, tiles: &Tiles<'_>) -> Option<Size> {
        let goals = [&self.options.goal, &self.goal].into_iter().flatten();
        let of_goal = goals.filter_map(GoalSpec::size).find(|size| size.cells() == tiles.len());
        self.declared_size().or(self.shown(tiles)).or(of_goal).or(Size::square(tiles.len()))
    }

    /// The board that `tiles` make, or `None` once the fault is recorded.
    pub fn board(&mut self, tiles: &Tiles<'_>, size: Option<Size>) -> Option<Board> {
        let line = tiles.spots[0].line;
        let Some(size) = size.or(self.size_of(tiles)) else {
            match tiles.is_board() {
                true => self.faults.ambiguous(line, check::no_size(tiles)),
                false => self.faults.flaw(&tiles.spots[0].flaw(check::no_size(tiles))),
            }
            return None;
        };
        let board =
            check::board(tiles, size, self.order).map_err(|flaw| self.faults.flaw(&flaw)).ok()?;
        if let Some(shown) = self.shown(tiles).filter(|&shown| shown != size) {
            let message = format!("laid out as {shown} (rows x columns), but the size is {size}");
            match self.options.size {
                Some(_) => self.faults.warn("shape", line, format_args!("{message} by --size")),
                None => self.faults.error(line, format_args!("{message}: settle it with --size")),
            }
        }
        if tiles.lost_zero {
            let message = "8 digits, read with the leading 0 that it lost, as spreadsheets drop it \
                           from numbers";
            self.faults.warn("lost zero", line, message);
            self.lost_zero = true;
        } else if tiles.values.contains(&0) {
            self.shows_blank = true;
        } else {
            self.highest_as_blank.get_or_insert(line);
        }
        Some(board)
    }

    fn stated_goal(&mut self, goal: &GoalSpec, size: Size, line: u32) -> Option<Arc<Board>> {
        let goal = goal.board(size).map_err(|error| self.faults.error(line, error)).ok()?;
        if !self.stated.contains(&goal) {
            self.stated.insert(goal.clone().into());
        }
        self.stated.get(&goal).cloned()
    }

    /// `--goal`, or else `last`.
    fn default_goal(&mut self, size: Size, line: u32) -> Option<Arc<Board>> {
        if !self.defaults.contains_key(&size) {
            match self.options.goal.clone().unwrap_or_default().board(size) {
                Ok(goal) => drop(self.defaults.insert(size, goal.into())),
                Err(error) => self.faults.ambiguous(line, format_args!("{error}: check --goal")),
            }
        }
        self.defaults.get(&size).cloned()
    }

    /// Whether the file states the goal of this instance.
    pub fn has_own_goal(&self, instance: &Instance) -> bool {
        self.defaults.get(&instance.goal.size()).is_none_or(|it| !Arc::ptr_eq(it, &instance.goal))
    }

    /// Whether the file states any goal.
    pub fn states_goals(&self) -> bool {
        !self.stated.is_empty()
    }

    /// Lets `--goal` overrule the file's goals. Lengths stated for another goal no longer hold.
    pub fn overrule_goals(&mut self) {
        let mut warned = false;
        for index in 0..if self.options.goal.is_some() { self.instances.len() } else { 0 } {
            let Instance { board, place, .. } = &self.instances[index];
            let Some(goal) = self.default_goal(board.size(), place.line) else { return };
            let instance = &mut self.instances[index];
            let own = std::mem::replace(&mut instance.goal, goal);
            let dropped = instance.length.take_if(|_| own != instance.goal);
            if own != instance.goal && !std::mem::replace(&mut warned, true) {
                let own = Goal::recognise(&own);
                let lengths = dropped.map_or("", |_| ", and its lengths");
                let message = format_args!("--goal overrules the file's own goal, {own}{lengths}");
                self.faults.warn("goal overruled", 0, message);
            }
        }
    }

    /// The boards, with labels still empty where the file gives none. There may be no boards.
    pub fn finish(mut self, mut layout: String) -> Result<Dataset, ReadError> {
        if let Some(last) =
            self.instances.last().filter(|_| self.awaiting_goal && !self.faults.any())
        {
            let message = "this start has no goal after it, as --layout pairs needs";
            self.faults.error(last.place.line, message);
        }
        if let (Some(line), true) = (self.highest_as_blank, self.shows_blank || self.lost_zero) {
            let message =
                "this board has no blank as the others do, so its highest tile is read as one";
            self.faults.warn("blank", line, message);
        }
        let mut goalless = self.instances.iter().filter(|instance| !self.has_own_goal(instance));
        if let (true, None) = (self.states_goals(), &self.options.goal)
            && let Some(first) = goalless.next()
        {
            let boards = counted(1 + goalless.count(), "board");
            let message =
                format_args!("no goal is stated for {boards}, though it is for others: using last");
            self.faults.warn("no goal", first.place.line, message);
        }
        self.overrule_goals();
        self.faults.take_error()?;
        for (applies, words) in [
            (self.options.layout == Some(Layout::Pairs), ", each start followed by its goal"),
            (self.order.positions, AS_POSITIONS),
            (self.order.column_major, ", column by column"),
            (self.highest_as_blank.is_some(), ", the highest number as the blank"),
        ] {
            layout.extend(applies.then_some(words));
        }
        let goal_stated = self.options.goal.is_some() || self.states_goals();
        let warnings = self.faults.take_warnings();
        Ok(Dataset { layout, goal_stated, warnings, ..Dataset::new("", self.instances) })
    }
}
