//! Seeded datasets.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilebench_dataset::{Dataset, Generator, Method, ReadOptions, Recipe};
use tilebench_puzzle::{Board, Size};
use tilebench_search::Control;
use tilebench_solvers::{Registry, Solver, TableStore};

use crate::settings::Fault;
use crate::{Error, Settings, Status, default_memory_limit};

/// The nodes that a proof may take before it is worth building tables.
const QUICK_NODES: u64 = 50_000_000;

/// What the settings ask for.
pub(crate) fn recipe(settings: &Settings) -> Result<Recipe, Fault> {
    let lengths = settings.parse("length")?.map(Method::Lengths);
    let walk = settings.parse("walk")?.map(Method::Walk);
    let all = settings.parse("all")?.unwrap_or(false).then_some(Method::All);
    let mut methods = [lengths, walk, all].into_iter().flatten();
    let method = methods.next().unwrap_or(Method::Uniform);
    let fault = |reason| Err(Fault::new("", reason));
    if methods.next().is_some() {
        return fault("give only one of `length`, `walk` and `all`");
    }
    match (method, settings.parse::<std::num::NonZeroU32>("count")?, settings.parse("seed")?) {
        (Method::All, None, None) => Ok(Recipe::new(Method::All, 0, 0)),
        (Method::All, ..) => fault("`all` takes no `count` or `seed`"),
        (method, Some(count), Some(seed)) => Ok(Recipe::new(method, count.get() as usize, seed)),
        _ => fault("a dataset needs a `path`, or else a `count` and a `seed`"),
    }
}

/// How many instances a recipe asks for. `all` counts as none, since it is small.
pub(crate) fn amount(recipe: &Recipe) -> u64 {
    let lengths =
        if let Method::Lengths(lengths) = &recipe.method { lengths.to_vec().len() } else { 1 };
    (recipe.count as u64).saturating_mul(lengths as u64)
}

pub(super) fn boards(
    recipe: &Recipe,
    options: &ReadOptions,
    registry: &Registry,
    store: &TableStore,
) -> Result<Dataset, Error> {
    let goal = options.goal.clone().unwrap_or_default();
    let size = options.size.or(goal.size()).unwrap_or(Size::EIGHT);
    let goal = goal.board(size).map_err(Error::input)?;
    let prove = prover(goal.clone(), registry, store.clone(), Arc::default());
    let name = match &recipe.method {
        Method::All => format!("{size}-all"),
        Method::Walk(moves) => format!("{size}-walk{moves}-seed{}", recipe.seed),
        Method::Lengths(lengths) => format!("{size}-length{lengths}-seed{}", recipe.seed),
        _ => format!("{size}-seed{}", recipe.seed),
    };
    Generator::new(goal).with_prover(prove).generate(&name, recipe).map_err(Error::input)
}

/// Proves the lengths of boards for a [`Generator`], until `cancel` is set.
///
/// The best solver for the size may first build large tables, so it takes over only once a board
/// has been too hard for one that needs none.
pub fn prover(
    goal: Board,
    registry: &Registry,
    store: TableStore,
    cancel: Arc<AtomicBool>,
) -> impl Fn(&Board) -> Result<u32, String> {
    let (quick, best) = (OnceCell::new(), OnceCell::new());
    move |board| {
        let prove = |ready: &OnceCell<_>, choose: &dyn Fn() -> Result<Solver, _>, nodes| {
            let ready = ready.get_or_init(|| {
                let prepared = choose().and_then(|solver| solver.prepare(&goal, &store));
                prepared.map(|prepared| (prepared, default_memory_limit(1)))
            });
            let (prepared, memory) = ready.as_ref().map_err(ToString::to_string)?;
            let mut control = Control::default();
            (control.limits.nodes, control.limits.memory) = (nodes, *memory);
            (control.cancel, control.parallel) = (Some(&*cancel), nodes.is_none());
            let outcome = prepared.solve(board, &control);
            let length = outcome.path().map(|path| path.len() as u32);
            let proven = length.filter(|_| length == outcome.lower_bound);
            proven.ok_or_else(|| format!("the search ended as {}", Status::from(&outcome.ending)))
        };
        if best.get().is_none() {
            let choose = || registry.solver("idastar:linear-conflict");
            let length = prove(&quick, &choose, Some(QUICK_NODES));
            if length.is_ok() || cancel.load(Relaxed) {
                return length;
            }
        }
        prove(&best, &|| Ok(registry.best(goal.size())), None)
    }
}
