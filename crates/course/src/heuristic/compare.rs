//! Sets a heuristic beside the built-in ones and the known mistakes.

use rayon::prelude::*;
use tilebench_puzzle::{Board, Goal};
use tilebench_report::{Cell, Column, Kind, Table};
use tilebench_search::Cost;
use tilebench_solvers::{Estimator, HeuristicEntry, Prepared};

use super::{TOLERANCE, survey::Survey};
use crate::mistakes::MISTAKES;
use crate::text::{decimal, plural};
use crate::{Context, Error};

/// Boards that A* is run on at each length.
const BOARDS: usize = 20;
/// What one of those searches may generate.
const NODES: u64 = 1_000_000;
/// A* is given no higher value than this, which is far above any distance.
const CEILING: f64 = 10_000.0;

/// The sign of `value` less `other`, where `other` may be `value` rounded up.
fn difference(value: f64, other: Cost) -> i8 {
    let other = f64::from(other);
    let same_but_for_rounding = value.fract() != 0.0 && value > other - 1.0;
    i8::from(value > other + TOLERANCE) - i8::from(value < other && !same_but_for_rounding)
}

pub struct Comparison<'a> {
    pub survey: &'a Survey,
    pub values: &'a [f64],
    pub context: &'a Context<'a>,
}

impl Comparison<'_> {
    fn equals(&self, other: impl Fn(&Board) -> Cost) -> bool {
        let mut pairs = self.values.iter().zip(&self.survey.boards);
        pairs.all(|(&value, board)| difference(value, other(board)) == 0)
    }

    /// The built-in heuristics that are quick to make.
    fn built_in(&self) -> Vec<(String, Estimator)> {
        let (Context { registry, store, .. }, goal) = (self.context, &self.survey.goal);
        let prepare = |name: &str| {
            let solver = registry.solver(&format!("astar:{name}")).ok()?;
            self.context.is_light(&solver, goal).then_some(())?;
            Some((name.to_owned(), registry.heuristic(name).ok()?.prepare(goal, store).ok()?))
        };
        let quick = registry.heuristics().iter().filter(|entry| entry.batch_fn().is_none());
        quick.filter_map(|entry| prepare(entry.name())).collect()
    }

    /// The built-in heuristic that has the same values.
    pub fn twin(&self) -> Option<String> {
        let same = |(_, other): &(String, Estimator)| self.equals(|board| other.estimate(board));
        self.built_in().into_iter().find(same).map(|(name, _)| name)
    }

    /// The known mistake that has the same values, and its cure.
    pub fn mistake(&self) -> Option<String> {
        let Context { registry, store, .. } = self.context;
        let own = &self.survey.goal;
        let others = Goal::USUAL.iter().filter_map(|goal| goal.board(own.size()).ok());
        for goal in [own.clone()].into_iter().chain(others.filter(|goal| goal != own)) {
            let name = Goal::recognise(&goal);
            let (aim, cure) = match goal == *own {
                true => (String::new(), String::new()),
                false => (
                    format!(", aimed at the goal `{name}`"),
                    format!(" If that goal is meant, check with --goal {name}."),
                ),
            };
            if let Some(found) =
                MISTAKES.iter().find(|m| self.equals(|board| (m.estimate)(board, &goal)))
            {
                return Some(format!("{}{aim}. {}{cure}", found.what, found.cure));
            }
            // These are defined on every board, even one that cannot reach the goal.
            for plain in ["misplaced", "manhattan", "euclidean", "linear-conflict", "gaschnig"] {
                let other = registry.heuristic(plain).ok()?.prepare(&goal, store).ok()?;
                if goal != *own && self.equals(|board| other.estimate(board)) {
                    return Some(format!("{plain}{aim}.{cure}"));
                }
                if let Some(factor) = self.multiple_of(&other) {
                    let cure = "A weight above 1 gives up shortest paths for speed.";
                    return Some(format!("{} times {plain}{aim}. {cure}", decimal(factor)));
                }
            }
        }
        None
    }

    fn multiple_of(&self, other: &Estimator) -> Option<f64> {
        let theirs = self.survey.boards.iter().map(|board| f64::from(other.estimate(board)));
        let mut pairs = self.values.iter().zip(theirs);
        let factor =
            pairs.clone().find(|(_, theirs)| *theirs > 0.0).map(|(mine, theirs)| mine / theirs)?;
        (factor > 1.0 && pairs.all(|(mine, theirs)| (mine - factor * theirs).abs() < 0.01))
            .then_some(factor)
    }

    /// A* guided by the values themselves, which needs one for every board.
    fn astar_on_values(&self) -> Result<Option<Prepared>, Error> {
        let Some(index) = self.survey.whole().cloned() else { return Ok(None) };
        // Distances are whole numbers, so a value may be rounded up, as the built-in ones are.
        let whole = |value: &f64| (value - TOLERANCE).ceil().min(CEILING) as Cost;
        let values: Vec<Cost> = self.values.iter().map(whole).collect();
        let look_up = move |board: &Board, _: &Board| values[index.index(board) as usize];
        let mut registry = self.context.registry.clone();
        registry.add_heuristic(HeuristicEntry::from_fn("values-under-check", look_up));
        let solver = registry.solver("astar:values-under-check")?;
        Ok(Some(solver.prepare(&self.survey.goal, &self.context.store)?))
    }

    /// The mean of A*'s expansions unless a search reached its limit, and how many paths were too long.
    fn effort(&self, astar: &Prepared, length: Cost, boards: &[&Board]) -> (Option<f64>, u64) {
        let solve = |board: &&Board| {
            let outcome = astar.solve(board, &self.context.control(NODES));
            Some((outcome.counters.expanded, u64::from(outcome.path()?.len() > length as usize)))
        };
        let sums =
            boards.par_iter().map(solve).try_reduce(|| (0, 0), |a, b| Some((a.0 + b.0, a.1 + b.1)));
        (sums.map(|sums| sums.0 as f64 / boards.len() as f64), sums.map_or(0, |sums| sums.1))
    }

    /// One row for this heuristic, called `name`, and one for each built-in one. If it is the same as
    /// the built-in `twin`, that guides its A*.
    pub fn table(&self, name: &str, twin: Option<&str>) -> Result<Table, Error> {
        let Survey { goal, boards, distances, .. } = self.survey;
        let stride = distances.iter().max().map_or(1, |deepest| deepest.div_ceil(4).clamp(1, 8));
        let layers = [1, 2, 3].map(|step| (step * stride, self.survey.at(step * stride, BOARDS)));
        let lengths = layers.iter().map(|(length, _)| {
            Column::new("expanded", format!("length {length}"), Kind::Count).group("A* expands")
        });
        let first = [
            Column::new("heuristic", "Heuristic", Kind::Text),
            Column::new("mean", "Mean h", Kind::Decimal(2)),
            Column::new("higher", "higher", Kind::Percent).group("The first is"),
            Column::new("lower", "lower", Kind::Percent).group("The first is"),
        ];
        let mut table = Table::new(first.into_iter().chain(lengths));
        let mean = |sum: f64| sum / distances.len() as f64;
        let efforts = |astar: &Prepared| {
            layers.each_ref().map(|(length, at)| self.effort(astar, *length, at))
        };
        let astar = |name: &str| self.context.prepare(&format!("astar:{name}"), goal);

        let values = &self.values[..distances.len()];
        let own = twin.map_or_else(|| self.astar_on_values(), |twin| astar(twin).map(Some))?;
        let own = own.as_ref().map(efforts);
        let mut row: Vec<Cell> = vec![name.into(), mean(values.iter().sum()).into()];
        row.resize(4, Cell::default());
        table.push(row.into_iter().chain(own.iter().flatten().map(|effort| effort.0.into())));

        for (other, estimator) in self.built_in().into_iter().filter(|(other, _)| other != name) {
            let (mut sum, mut signs) = (0.0, [0.0; 3]);
            for (&value, board) in values.iter().zip(boards) {
                let theirs = estimator.estimate(board);
                sum += f64::from(theirs);
                signs[(difference(value, theirs) + 1) as usize] += 1.0;
            }
            let figures = [sum, signs[2], signs[0]].map(|sum| Cell::from(mean(sum)));
            let efforts = efforts(&astar(&other)?).map(|effort| effort.0.into());
            table.push([other.into()].into_iter().chain(figures).chain(efforts));
        }
        table.push([
            "true distance".into(),
            mean(distances.iter().map(|&d| f64::from(d)).sum()).into(),
        ]);

        table.note(
            "The shares are of the boards on which the first row's value is higher, or lower.",
        );
        table.note(format!(
            "A*'s figures are means over up to {BOARDS} boards, left out where a search generated over {}.",
            plural(NODES, "node")
        ));
        if values.iter().any(|value| value.is_finite() && value.fract() != 0.0) {
            table.note(
                "A* is given each value rounded up, which keeps an admissible one admissible.",
            );
        }
        match own.map(|efforts| efforts.iter().map(|effort| effort.1).sum::<u64>()) {
            None => {
                table.note("A* needs a value for every board, so it cannot be run on a sample.")
            }
            Some(0) => {}
            Some(long) => table.note(format!(
                "With this heuristic, A*'s path was too long on {long} of {}.",
                plural(layers.iter().map(|(_, at)| at.len() as u64).sum(), "board")
            )),
        }
        self.context.check_cancel().map(|()| table)
    }
}
