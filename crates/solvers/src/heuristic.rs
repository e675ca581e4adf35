//! Heuristics for tiles as the registry knows them.

use std::sync::Arc;

use tilebench_core::{Options, Parameter, Quality};
use tilebench_engines::Engine;
use tilebench_heuristics::{
    Catalogue, Distance, Error as Unfit, PatternDatabase, Patterns, TableInfo, TableStore,
    TileCosts, WalkingDistance, ZeroAwareDatabase,
};
use tilebench_puzzle::{Board, Size};
use tilebench_search::{Cost, Heuristic};

use crate::dynamic::{BatchFunction, Estimator, Plain, PlainFunction};
use crate::error::Error;
use crate::tiles::{Aim, Compilation, Family, Recipe, Run};

/// The boards that a heuristic serves, and the tables that it needs for them.
#[derive(Clone, Copy)]
enum Tables {
    /// None, for boards of up to this many cells.
    None(usize),
    Walks,
    Patterns(fn(Size) -> Result<Patterns, Unfit>),
    ZeroAware,
}

/// A heuristic's form for searches in which costs or estimates have fractions.
#[derive(Clone)]
pub(crate) enum Fractions {
    /// Used under a cost model other than `unit`.
    Weighted(Distance),
    /// Used always.
    Batched(Arc<BatchFunction>),
}

/// A heuristic's name and properties.
#[derive(Clone)]
pub struct HeuristicEntry {
    name: String,
    title: String,
    summary: String,
    admissible: bool,
    consistent: bool,
    one_way: bool,
    around: Option<fn(&mut dyn FnMut())>,
    parameters: &'static [Parameter],
    tables: Tables,
    pub(crate) fractions: Option<Fractions>,
    pub(crate) family: Arc<dyn Family>,
}

impl HeuristicEntry {
    /// An entry for the heuristic that `make` gives for a goal. Every built-in search is compiled
    /// for it, so it runs as fast as a built-in one. Until told otherwise it may overestimate.
    pub fn new<H: Heuristic + 'static>(
        name: &str,
        make: impl Fn(&Board) -> H + Send + Sync + 'static,
    ) -> Self {
        Self::without_tables(name, make, Compilation::of_a_user)
    }

    /// An entry for a plain function of a board and a goal. It is called afresh for each node.
    pub fn from_fn(
        name: &str,
        estimate: impl Fn(&Board, &Board) -> Cost + Send + Sync + 'static,
    ) -> Self {
        Self::from_shared_fn(name, Arc::new(estimate))
    }

    /// An entry for a function that estimates many boards in one call, with fractions if it likes.
    /// It is given their tiles, one board after another, and the goal. Its estimates are taken to
    /// be in the run's cost model.
    ///
    /// A function that cannot go on sets the run's cancel flag, and unwinds with
    /// [`Stop::Cancelled`](tilebench_search::Stop::Cancelled) as the payload: that leaves no row.
    pub fn from_batch_fn(
        name: &str,
        estimate: impl Fn(&[u8], &Board) -> Vec<f64> + Send + Sync + 'static,
    ) -> Self {
        let estimate = Arc::new(estimate);
        let fractions = Some(Fractions::Batched(estimate.clone()));
        // No path has a fraction of a move, so rounding up keeps an admissible estimate admissible.
        let whole = move |board: &Board, goal: &Board| {
            estimate(board.tiles(), goal).first().map_or(0, |moves| (moves - 1e-9).ceil() as Cost)
        };
        Self { fractions, ..Self::from_fn(name, whole) }
    }

    /// Not generic, so that it is compiled here, once.
    fn from_shared_fn(name: &str, estimate: Arc<PlainFunction>) -> Self {
        Self::without_tables(
            name,
            move |goal| Plain(Arc::clone(&estimate), goal.clone()),
            |none| none,
        )
    }

    pub(crate) fn without_tables<H: Heuristic + 'static>(
        name: &str,
        make: impl Fn(&Board) -> H + Send + Sync + 'static,
        compile: fn(Compilation<H>) -> Compilation<H>,
    ) -> Self {
        let aim: Aim<H> = Arc::new(move |target| Ok(make(target)));
        Self::of(
            name,
            Tables::None(H::MAX_CELLS),
            compile(Compilation::new(move |_| Ok(Arc::clone(&aim)))),
        )
    }

    pub(crate) fn tile_costs(name: &str, make: fn(&Board) -> TileCosts) -> Self {
        Self::without_tables(name, make, |mut family| {
            family.tile_costs = Some;
            family.narrow().wide()
        })
    }

    pub(crate) fn walking(name: &str) -> Self {
        let family = Compilation::new(|recipe| {
            let first = WalkingDistance::new(recipe.goal)?;
            Ok(Arc::new(move |target: &Board| first.aimed_at(target)) as Aim<_>)
        });
        Self::of(name, Tables::Walks, family.narrow())
    }

    pub(crate) fn patterns(name: &str, for_size: fn(Size) -> Result<Patterns, Unfit>) -> Self {
        let mut family = Compilation::<PatternDatabase>::new(move |recipe| {
            let (patterns, store) = (patterns(recipe, for_size)?, recipe.store.clone());
            Ok(Arc::new(move |target: &Board| PatternDatabase::new(&patterns, target, &store))
                as Aim<_>)
        });
        family.idastar = Engine::idastar_with_tables;
        Self::of(name, Tables::Patterns(for_size), family.narrow().wide())
    }

    pub(crate) fn zero_aware(name: &str) -> Self {
        let mut family = Compilation::<ZeroAwareDatabase>::new(|recipe| {
            let (catalogue, store) = (catalogue(recipe)?, recipe.store.clone());
            Ok(Arc::new(move |target: &Board| ZeroAwareDatabase::new(&catalogue, target, &store))
                as Aim<_>)
        });
        family.idastar = Engine::idastar_with_tables;
        Self::of(name, Tables::ZeroAware, family.in_one_width())
    }

    fn of(name: &str, tables: Tables, family: impl Family + 'static) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            summary: String::new(),
            admissible: false,
            consistent: false,
            one_way: false,
            around: None,
            parameters: &[],
            tables,
            fractions: None,
            family: Arc::new(family),
        }
    }

    /// Gives it a name for tables and plots.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Gives it a line for `list`.
    pub fn described(self, summary: &str) -> Self {
        Self { summary: summary.to_owned(), ..self }
    }

    /// Declares that it never overestimates.
    pub fn admissible(self) -> Self {
        Self { admissible: true, ..self }
    }

    /// Declares that it is 0 at the goal and that a move changes it by at most 1, which makes it
    /// admissible too.
    pub fn consistent(self) -> Self {
        Self { consistent: true, ..self.admissible() }
    }

    /// Declares that its [batch function](Self::from_batch_fn) ignores the goal that it is given,
    /// as a trained network does. A search backwards then takes the difference between the
    /// estimates of a board and of the start.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Has each search that calls its [batch function](Self::from_batch_fn) made by `around`, which
    /// must call it once. That can set up the thread for all those calls.
    pub fn around_each_search(self, around: fn(&mut dyn FnMut())) -> Self {
        Self { around: Some(around), ..self }
    }

    pub(crate) fn surround(&self, run: Run) -> Run {
        let Some(around) = self.around else { return run };
        Box::new(move |start, control, watch| {
            let (mut watch, mut account) = (Some(watch), None);
            around(&mut || account = watch.take().map(|watch| run(start, control, watch)));
            account.expect("`around` calls its search once")
        })
    }

    /// The function that it was [made from](Self::from_batch_fn), whose estimates keep their
    /// fractions.
    pub fn batch_fn(&self) -> Option<impl Fn(&[u8], &Board) -> Vec<f64>> {
        let Some(Fractions::Batched(function)) = &self.fractions else { return None };
        Some(&**function)
    }

    /// What serves in place of its batch function when the aim is not `goal`.
    pub(crate) fn backwards(
        &self,
        function: &Arc<BatchFunction>,
        goal: &Board,
    ) -> Arc<BatchFunction> {
        let (function, goal) = (Arc::clone(function), goal.clone());
        match self.quality() {
            _ if !self.one_way => function,
            // Only consistency keeps a difference from overestimating.
            Quality::Admissible => {
                Arc::new(|tiles, start| vec![0.0; tiles.len() / start.tiles().len()])
            }
            _ => Arc::new(move |tiles, start| {
                let mut estimates = function(&[tiles, start.tiles()].concat(), &goal);
                let at_start = estimates.pop().unwrap_or_default();
                estimates.into_iter().map(|estimate| (estimate - at_start).abs()).collect()
            }),
        }
    }

    pub(crate) fn taking(self, parameters: &'static [Parameter]) -> Self {
        Self { parameters, ..self }
    }

    /// Declares what it becomes under a cost model.
    pub(crate) fn following_costs(self, distance: Distance) -> Self {
        Self { fractions: Some(Fractions::Weighted(distance)), ..self }
    }

    /// Its part of a solver's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name in tables and plots.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its line in `list`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether it is declared never to overestimate.
    pub fn is_admissible(&self) -> bool {
        self.admissible
    }

    /// Whether it is declared consistent.
    pub fn is_consistent(&self) -> bool {
        self.consistent
    }

    /// Whether it serves every cost model, and not only `unit`.
    pub fn follows_costs(&self) -> bool {
        self.fractions.is_some()
    }

    /// The options that it takes.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.parameters.iter().copied()
    }

    /// The keys of its [`parameters`](Self::parameters).
    pub fn options(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| parameter.key() as &str)
    }

    pub(crate) fn quality(&self) -> Quality {
        match (self.admissible, self.consistent) {
            (_, true) => Quality::Consistent,
            (true, _) => Quality::Admissible,
            _ => Quality::Unknown,
        }
    }

    /// The cached tables that it needs when aimed at each of `targets`, or why it cannot be.
    pub(crate) fn tables(
        &self,
        recipe: &Recipe<'_>,
        targets: &[Board],
    ) -> Result<Vec<TableInfo>, Unfit> {
        let (size, mut tables) = (recipe.goal.size(), Vec::new());
        let mut add = |needed: &dyn Fn(&Board) -> Vec<TableInfo>| {
            for table in targets.iter().flat_map(needed) {
                if !tables.contains(&table) {
                    tables.push(table);
                }
            }
        };
        match self.tables {
            Tables::None(cells) if size.cells() > cells => {
                return Err(Unfit::Size { size, serves: format!("boards of up to {cells} cells") });
            }
            Tables::None(_) => {}
            Tables::Walks => WalkingDistance::check(size)?,
            Tables::Patterns(for_size) => {
                let patterns = patterns(recipe, for_size)?;
                add(&|target| patterns.tables(target, recipe.store));
            }
            Tables::ZeroAware => {
                let catalogue = catalogue(recipe)?;
                add(&|target| catalogue.tables(target, recipe.store));
            }
        }
        Ok(tables)
    }

    pub(crate) fn has_tables(&self) -> bool {
        !matches!(self.tables, Tables::None(_))
    }
}

fn patterns(
    recipe: &Recipe<'_>,
    for_size: fn(Size) -> Result<Patterns, Unfit>,
) -> Result<Patterns, Unfit> {
    match recipe.options.get("partition").filter(|groups| !groups.is_empty()) {
        Some(groups) => Patterns::from_partition(&groups.parse()?, recipe.goal),
        None => for_size(recipe.goal.size()),
    }
}

fn catalogue(recipe: &Recipe<'_>) -> Result<Catalogue, Unfit> {
    match recipe.options.word("partition") {
        "" => Catalogue::for_size(recipe.goal.size(), recipe.options.whole("partitions") as usize),
        groups => Catalogue::new(vec![Patterns::from_partition(&groups.parse()?, recipe.goal)?]),
    }
}

/// A heuristic with its options, named without an algorithm.
#[derive(Clone)]
pub struct HeuristicChoice {
    pub(crate) entry: HeuristicEntry,
    pub(crate) options: Options,
}

impl HeuristicChoice {
    /// Its name and properties.
    pub fn entry(&self) -> &HeuristicEntry {
        &self.entry
    }

    /// Loads or builds its tables for `goal`.
    pub fn prepare(&self, goal: &Board, store: &TableStore) -> Result<Estimator, Error> {
        let recipe = Recipe { goal, options: &self.options, store };
        let made = self
            .entry
            .tables(&recipe, &[])
            .and_then(|_| self.entry.family.estimator(&recipe, goal));
        made.map_err(|why| Error::Unfit { name: self.entry.name.clone(), reason: why.to_string() })
    }
}
