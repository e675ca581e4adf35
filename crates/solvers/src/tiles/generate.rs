//! Seeded boards.

use std::cell::OnceCell;
use std::sync::atomic::Ordering::Relaxed;

use tilebench_core::Control;
use tilebench_dataset::{Dataset, Generator, Method, ReadOptions, Recipe};
use tilebench_heuristics::TableStore;
use tilebench_puzzle::{Board, CostModel, Size};

use crate::{Case, Error, Registry, Solver};

/// The nodes that a proof may take before it is worth building tables.
const QUICK_NODES: u64 = 50_000_000;

pub(super) fn boards(
    recipe: &Recipe,
    options: &ReadOptions,
    registry: &Registry,
    store: &TableStore,
) -> Result<Dataset, Error> {
    let goal = options.goal.clone().unwrap_or_default();
    let size = options.size.or(goal.size()).unwrap_or(Size::EIGHT);
    let goal = goal.board(size).map_err(Error::input)?;
    let prove = prover(goal.clone(), registry, store.clone(), Control::default());
    let name = match &recipe.method {
        Method::All => format!("{size}-all"),
        Method::Walk(moves) => format!("{size}-walk{moves}-seed{}", recipe.seed),
        Method::Lengths(lengths) => format!("{size}-length{lengths}-seed{}", recipe.seed),
        _ => format!("{size}-seed{}", recipe.seed),
    };
    Generator::new(goal).with_prover(prove).generate(&name, recipe).map_err(Error::input)
}

/// Proves the lengths of boards for a [`Generator`], each under `control`.
///
/// The best solver for the size may first build large tables, so it takes over only once a board
/// has been too hard for one that needs none.
pub fn prover(
    goal: Board,
    registry: &Registry,
    store: TableStore,
    control: Control<'_>,
) -> impl Fn(&Board) -> Result<u32, String> {
    let quick = OnceCell::new();
    let best = OnceCell::new();
    move |board| {
        let case = Case::tiles(board, &goal, CostModel::Unit);
        let prove =
            |ready: &OnceCell<_>, choose: &dyn Fn() -> Result<Solver, _>, nodes: Option<u64>| {
                let prepared = ready.get_or_init(|| choose()?.prepare_for(&case, &store));
                let mut control = control;
                control.limits.nodes = nodes;
                control.parallel = nodes.is_none();
                let answer = prepared.as_ref().map_err(Error::to_string)?.answer(&case, &control);
                let length = answer.least_cost().and(answer.length());
                length.ok_or_else(|| "the search reached a limit".to_owned())
            };
        if best.get().is_none() {
            let choose = || registry.solver("idastar:linear-conflict");
            let length = prove(&quick, &choose, Some(QUICK_NODES));
            if length.is_ok() || control.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
                return length;
            }
        }
        prove(&best, &|| Ok(registry.best_for(&case)), None)
    }
}
