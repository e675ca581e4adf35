//! IDA*, iterative deepening and RBFS as solvers that users choose by name, with options.

use tilebench_core::{
    Domain, Estimate, Found, Meter, Options as Given, Parameter, Search, Task, Zero,
};

use crate::rbfs::rbfs;
use crate::{Options, Prune, idastar};

const PRUNE: Parameter = Parameter::choice(
    "prune",
    &["path", "parent", "sequences"],
    "skip moves onto the path, back to the parent, or that end a redundant sequence",
);

/// IDA*, which the command line calls `idastar`.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar;

/// `iddfs`: IDA* that is given no estimate.
#[derive(Clone, Copy, Debug)]
pub struct Iddfs;

/// Recursive best-first search, which the command line calls `rbfs`.
#[derive(Clone, Copy, Debug)]
pub struct Rbfs;

impl Options {
    /// The variant that the options of [`IdaStar`] or [`Iddfs`] ask for.
    pub fn of(given: &Given) -> Self {
        Self {
            weight: given.get("weight").map(|_| given.weight("weight")).unwrap_or_default(),
            prune: if given.word("prune") == "path" { Prune::Path } else { Prune::Parent },
        }
    }
}

impl Search for IdaStar {
    const OPTIONS: &'static [Parameter] = &[Parameter::WEIGHT, PRUNE];

    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        given: &Given,
        meter: &mut Meter<'_, D>,
    ) -> Found<D> {
        idastar(task, Options::of(given), meter)
    }
}

impl Search for Iddfs {
    const OPTIONS: &'static [Parameter] = &[PRUNE];

    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        given: &Given,
        meter: &mut Meter<'_, D>,
    ) -> Found<D> {
        IdaStar.search(task.guided_by(&Zero), given, meter)
    }
}

impl Search for Rbfs {
    const OPTIONS: &'static [Parameter] = &[Parameter::WEIGHT];

    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        given: &Given,
        meter: &mut Meter<'_, D>,
    ) -> Found<D> {
        rbfs(task, given.weight("weight"), meter)
    }
}
