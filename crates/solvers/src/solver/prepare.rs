//! Loads a solver's tables, and chooses its code.

use std::sync::Arc;

use tilebench_bfs::{DistanceTable, SpaceError};
use tilebench_core::Options;
use tilebench_engines::Pruning;
use tilebench_heuristics::{Distance, TableInfo, TableStore, Weighted, zero};
use tilebench_idastar::Prune;
use tilebench_puzzle::{Board, Goal, MoveOrder, Size};
use tilebench_search::{CostModel, Prices, Problem};

use super::Solver;
use crate::builtin;
use crate::case::{Case, Kind};
use crate::compiled::Builtin;
use crate::dynamic::Priced;
use crate::error::Error;
use crate::heuristic::{Fractions, HeuristicEntry};
use crate::other::ZERO;
use crate::plan::Body;
use crate::prepared::{Prepared, Ready};
use crate::tiles::{self, Recipe, Run, Setup};

impl Solver {
    /// Fails, with the reason, if it cannot solve boards of this size.
    pub fn accepts(&self, size: Size) -> Result<(), Error> {
        if matches!(self.plan.body, Body::Table) && size.cells() > DistanceTable::MAX_CELLS {
            return Err(self.unfit(SpaceError::TooLarge(size)));
        }
        let goal = Goal::First.board(size).map_err(|why| self.unfit(why))?;
        let (store, entry) =
            (TableStore::in_memory(), self.tile_heuristic().map_err(|why| self.unfit(why))?);
        let tables = entry.map(|entry| entry.tables(&self.recipe(&goal, &store), &[]));
        tables.transpose().map(drop).map_err(|why| self.unfit(why))
    }

    /// Whether its heuristic has tables that all searches share, and that no row's memory counts.
    pub fn has_tables(&self) -> bool {
        self.tile_heuristic().is_ok_and(|entry| entry.is_some_and(HeuristicEntry::has_tables))
    }

    /// The cached tables that it needs for `goal`.
    pub fn tables(&self, goal: &Board, store: &TableStore) -> Vec<TableInfo> {
        let tables = |entry: &HeuristicEntry| {
            entry.tables(&self.recipe(goal, store), &self.targets(goal)).ok()
        };
        self.tile_heuristic().ok().flatten().and_then(tables).unwrap_or_default()
    }

    /// [`prepare_for`](Self::prepare_for) unit-cost tiles with this goal.
    pub fn prepare(&self, goal: &Board, store: &TableStore) -> Result<Prepared, Error> {
        self.prepare_for(&Case::tiles(goal, goal, CostModel::Unit), store)
    }

    /// Builds or loads all that searches share, so that none of them pays for it. The result serves
    /// every case that [shares tables](Case::shares_tables_with) with this one.
    pub fn prepare_for(&self, case: &Case, store: &TableStore) -> Result<Prepared, Error> {
        let fitted = self.for_case(case)?;
        let Some((_, goal, cost)) = case.as_tiles() else {
            let fit = move |case: &Case| {
                let Kind::Other(about, other) = &case.0 else {
                    unreachable!("tiles are prepared apart")
                };
                let chosen = fitted.heuristic_for(about, &**other)?;
                let quality = chosen.as_ref().map_or(fitted.quality(), |chosen| chosen.quality);
                Ok((
                    chosen.map_or(ZERO.to_owned(), |chosen| chosen.name),
                    fitted.claims(case, quality),
                ))
            };
            return Ok(Prepared(Ready::Other(self.plan.clone(), Arc::new(fit))));
        };
        Ok(Prepared(Ready::Tiles {
            goal: goal.clone(),
            prices: (cost != CostModel::Unit).then(|| Box::new(Prices::new(cost, goal.size()))),
            claims: self.claims(case, self.quality()),
            run: self.tile_run(goal, cost, store).map_err(|why| self.unfit(why))?,
        }))
    }

    fn tile_run(&self, goal: &Board, cost: CostModel, store: &TableStore) -> Result<Run, String> {
        if self.plan.builtin() == Some(Builtin::BestEffort) {
            return self.best_effort_run(goal, cost, store);
        }
        let order: MoveOrder = self.plan.options.word("order").parse().unwrap_or_default();
        let setup = Setup {
            problem: Arc::new(Problem::new(goal, order, self.plan.undo())),
            pruning: match self.plan.builtin() {
                _ if self.plan.prunes_sequences() => Pruning::sequences(goal.size(), order),
                Some(Builtin::IdaStar | Builtin::Iddfs) => {
                    tilebench_idastar::Options::of(&self.plan.options).prune.into()
                }
                _ => Prune::default().into(),
            },
            plan: self.plan.clone(),
        };
        let blind = || HeuristicEntry::tile_costs(ZERO, zero).following_costs(Distance::Zero);
        let entry = self.tile_heuristic()?.cloned().unwrap_or_else(blind);
        let prices = || Prices::new(cost, goal.size());
        match (&self.plan.body, entry.fractions.clone()) {
            (Body::Table, _) => tiles::table(goal, order).map_err(|why| why.to_string()),
            (Body::Generic(generic), Some(Fractions::Batched(function)))
                if !self.plan.prunes_sequences() =>
            {
                let (backwards, goal) = (entry.backwards(&function, goal), goal.clone());
                let aim = move |target: &Board, _: &Prices| {
                    let function = if *target == goal { &function } else { &backwards };
                    Priced::Batched(Arc::clone(function), target.clone())
                };
                Ok(entry.surround(tiles::priced(Box::new(aim), prices(), &setup, generic)))
            }
            (Body::Generic(generic), Some(Fractions::Weighted(distance)))
                if cost != CostModel::Unit =>
            {
                let aim = move |target: &Board, prices: &Prices| {
                    Priced::Weighted(Weighted::new(distance, target, prices))
                };
                Ok(tiles::priced(Box::new(aim), prices(), &setup, generic))
            }
            _ => {
                let recipe = self.recipe(goal, store);
                let mut starts = self.targets(goal).into_iter().skip(1);
                let loaded =
                    starts.try_for_each(|start| entry.family.estimator(&recipe, &start).map(drop));
                loaded
                    .and_then(|()| entry.family.prepare(&recipe, &setup))
                    .map_err(|why| why.to_string())
            }
        }
    }

    /// Prepares the searches of `best-effort`, each with this solver's heuristic and options.
    fn best_effort_run(
        &self,
        goal: &Board,
        cost: CostModel,
        store: &TableStore,
    ) -> Result<Run, String> {
        let (algorithms, is_unit) = (builtin::algorithms(), cost == CostModel::Unit);
        let part = |name: &str| {
            let entry =
                algorithms.iter().find(|entry| entry.name() == name).expect("it is built in");
            let given = self.plan.options.iter().map(|(parameter, _)| *parameter);
            let mut options = Options::new(entry.declared.options.iter().copied().chain(given));
            let mut changed =
                self.plan.options.iter().filter(|(own, value)| *value != own.default());
            changed.try_for_each(|(own, value)| options.set(own.key(), value))?;
            let mut part = Self::new(
                entry.clone(),
                self.heuristic.clone().filter(|_| name != "rows"),
                options,
            );
            part.plan.is_simple = self.plan.is_simple;
            part.tile_run(goal, cost, store)
        };
        let parts =
            [part("rows")?, part("widening")?, part(if is_unit { "idastar" } else { "bts" })?];
        let prices = (!is_unit).then(|| Prices::new(cost, goal.size()));
        Ok(tiles::best_effort(goal.clone(), prices, parts))
    }

    /// The goal, and for a bidirectional search with tables, a start with the blank in each cell.
    fn targets(&self, goal: &Board) -> Vec<Board> {
        let with_blank_at = |cell: usize| {
            let mut tiles = goal.tiles().to_vec();
            tiles.swap(cell, goal.blank());
            Board::new(goal.size(), &tiles).ok()
        };
        let cells =
            if self.plan.is_bidirectional && self.has_tables() { goal.size().cells() } else { 0 };
        [goal.clone()].into_iter().chain((0..cells).filter_map(with_blank_at)).collect()
    }

    fn recipe<'a>(&'a self, goal: &'a Board, store: &'a TableStore) -> Recipe<'a> {
        Recipe { goal, options: &self.plan.options, store }
    }
}
