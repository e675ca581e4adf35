//! Reads back the boards that a folder's key says were dealt.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use tilebench_dataset::Instance;
use tilebench_puzzle::{Board, Cost};

use super::{ClassList, Plan};
use crate::{Error, sheet::Sheet};

/// One student's boards.
pub struct Hand {
    pub name: String,
    /// Each with its shortest length, unless it is unsolvable.
    pub instances: Vec<Instance>,
    /// The labels of those that are in no handout.
    pub hidden: Vec<String>,
}

impl Hand {
    pub fn hides(&self, instance: &Instance) -> bool {
        self.hidden.iter().any(|label| label == instance.label())
    }

    /// The lengths of its hidden boards, or else of the others. An unsolvable board has none.
    pub fn lengths(&self, hidden: bool) -> Vec<Option<Cost>> {
        let wanted = self.instances.iter().filter(|instance| self.hides(instance) == hidden);
        wanted.map(Instance::stated_length).collect()
    }
}

/// The boards that were dealt to at least one student.
pub struct Key {
    pub(crate) hands: Vec<Hand>,
}

impl Key {
    /// The file's name in an assignment's folder.
    pub const FILE: &str = "key.csv";

    /// Reads a key, which a spreadsheet may have saved since `assign` wrote it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let sheet = Sheet::read(path)?;
        let not_a_key = || sheet.error(None, "this is not a key that `assign` wrote");
        let records = sheet.records(&["student"]).ok_or_else(not_a_key)?;
        let columns = ["student", "instance", "size", "board", "goal", "length", "hidden"];
        let columns = columns.map(|name| records.column(&[name]));
        let mut hands = Vec::new();
        let mut places = HashMap::new();
        for (line, row) in &records.rows {
            let [name, label, size, board, goal, length, hidden] =
                columns.map(|at| at.and_then(|at| row.get(at)).map_or("", String::as_str));
            let instance = || {
                let parse =
                    |text| tilebench_dataset::parse_board(text, Some(size.parse().ok()?)).ok();
                let board: Board = parse(board)?;
                let goal: Board = parse(goal)?;
                let length = length.parse().ok();
                (length.is_some() == board.can_reach(&goal))
                    .then(|| Instance::new(label, board, Arc::new(goal), length))
            };
            let damaged = |why| sheet.error(Some(*line), why);
            let instance = instance()
                .ok_or_else(|| damaged("the board, its size, goal or length is damaged"))?;
            let place = *places.entry(name).or_insert(hands.len());
            if place == hands.len() {
                hands.push(Hand { name: name.into(), instances: Vec::new(), hidden: Vec::new() });
            }
            hands[place].instances.push(instance);
            match &*hidden.to_lowercase() {
                "yes" => hands[place].hidden.push(label.to_owned()),
                "no" | "" => {}
                _ => return Err(damaged("write yes or no under `hidden`")),
            }
        }
        // A spreadsheet may have sorted the rows.
        for hand in &mut hands {
            hand.instances.sort_by(|a, b| alphanumeric_sort::compare_str(a.label(), b.label()));
        }
        if hands.is_empty() { Err(not_a_key()) } else { Ok(Self { hands }) }
    }

    /// Whether its handouts have the goal and the lengths that `plan` asks for.
    pub fn follows(&self, plan: &Plan) -> bool {
        let hand = &self.hands[0];
        let mut dealt = hand.lengths(false);
        let mut planned = plan.visible_lengths();
        dealt.sort_unstable();
        planned.sort_unstable();
        dealt == planned && *hand.instances[0].goal() == plan.goal
    }

    /// A student who has boards here, and is not on the list.
    pub fn dropped_from(&self, class: &ClassList) -> Option<&str> {
        let listed: HashSet<&str> = class.0.iter().map(String::as_str).collect();
        self.hands.iter().map(|hand| hand.name.as_str()).find(|name| !listed.contains(name))
    }
}
