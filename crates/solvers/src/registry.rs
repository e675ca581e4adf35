use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use tilebench_core::Parameter;

use crate::error::unknown;
use crate::heuristic::ZERO;
use crate::options::place;
use crate::{AlgorithmEntry, Case, DomainEntry, Error, HeuristicEntry, Solver, builtin};

/// The algorithms, heuristics and domains that names can refer to.
#[derive(Clone)]
pub struct Registry {
    pub(crate) algorithms: Vec<AlgorithmEntry>,
    pub(crate) heuristics: Arc<Vec<HeuristicEntry>>,
    domains: Vec<DomainEntry>,
}

impl Registry {
    /// All that tilebench comes with.
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Registry> = LazyLock::new(|| {
            let domains = builtin::domains();
            let declared = domains.iter().flat_map(|domain| domain.heuristics.clone());
            let heuristics = builtin::heuristics().into_iter().chain(declared).collect();
            Registry {
                algorithms: builtin::algorithms(),
                heuristics: Arc::new(heuristics),
                domains,
            }
        });
        BUILTIN.clone()
    }

    /// Adds an algorithm. It replaces any of the same name, so a user's own goes on working if
    /// tilebench later gains one so called.
    ///
    /// # Panics
    /// If the name is empty or holds `:`, `,` or `=`, which no solver's name could spell.
    pub fn add_algorithm(&mut self, entry: AlgorithmEntry) -> &mut Self {
        assert_spellable(entry.name());
        entry.parameters().for_each(|parameter| assert_spellable(parameter.key()));
        self.algorithms.retain(|other| !other.name().eq_ignore_ascii_case(entry.name()));
        self.algorithms.push(entry);
        self
    }

    /// Adds a heuristic. In the domains that it serves, it wins over any of the same name.
    pub fn add_heuristic(&mut self, entry: HeuristicEntry) -> &mut Self {
        assert_spellable(entry.name());
        let heuristics = Arc::make_mut(&mut self.heuristics);
        let is_namesake = |other: &HeuristicEntry| other.name().eq_ignore_ascii_case(entry.name());
        let first = heuristics.iter().position(is_namesake).unwrap_or(heuristics.len());
        heuristics.retain(|other| {
            !(is_namesake(other) && other.domain.is_some() && other.domain == entry.domain)
        });
        heuristics.insert(first, entry);
        self
    }

    /// Adds a domain, as [`add_algorithm`](Self::add_algorithm) adds an algorithm. It cannot be
    /// called `tiles`, which is the domain of every file that names none.
    pub fn add_domain(&mut self, entry: DomainEntry) -> &mut Self {
        assert_spellable(entry.name());
        let is_namesake = |name: &str| name.eq_ignore_ascii_case(entry.name());
        assert!(!is_namesake(Case::TILES), "`tiles` cannot be replaced");
        let heuristics = Arc::make_mut(&mut self.heuristics);
        heuristics.retain(|other| !other.domain().is_some_and(is_namesake));
        heuristics.extend_from_slice(&entry.heuristics);
        self.domains.retain(|other| !is_namesake(other.name()));
        self.domains.push(entry);
        self
    }

    /// Every algorithm.
    pub fn algorithms(&self) -> &[AlgorithmEntry] {
        &self.algorithms
    }

    /// Every heuristic of every domain.
    pub fn heuristics(&self) -> &[HeuristicEntry] {
        &self.heuristics
    }

    /// Every domain, the default first.
    pub fn domains(&self) -> &[DomainEntry] {
        &self.domains
    }

    /// Every option, in the order in which a canonical name spells them. Where algorithms declare
    /// one key in different ways, it is as the first of them has it.
    pub fn options(&self) -> Vec<Parameter> {
        let of_algorithms = self.algorithms.iter().flat_map(AlgorithmEntry::parameters);
        let all = of_algorithms.chain(self.heuristics.iter().flat_map(HeuristicEntry::parameters));
        let mut seen = HashSet::new();
        let mut options: Vec<_> = all.filter(|option| seen.insert(option.key())).collect();
        options.sort_by_key(|option| place(option.key()));
        options
    }

    /// The domain of this name.
    pub fn domain(&self, name: &str) -> Result<&DomainEntry, Error> {
        let names = self.domains.iter().map(DomainEntry::name);
        let found = self.domains.iter().find(|entry| entry.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::setting("domain", unknown("domain", name, names)))
    }

    /// The solver named `ALGORITHM[:HEURISTIC][:KEY=VALUE]…`. The default heuristic is `manhattan`,
    /// until [`Solver::for_case`] puts in another domain's.
    pub fn solver(&self, name: &str) -> Result<Solver, Error> {
        self.parse(name).map_err(|reason| Error::Name { solver: name.trim().to_owned(), reason })
    }

    /// The solvers of a comma-separated list. An experiment runs one that is named twice once.
    pub fn solvers(&self, names: &str) -> Result<Vec<Solver>, Error> {
        names.trim_end().trim_end_matches(',').split(',').map(|name| self.solver(name)).collect()
    }

    /// The solvers that are worth comparing on cases like this one when none is named.
    pub fn defaults_for(&self, case: &Case) -> Vec<Solver> {
        let mut solvers = self.fitting(case.advice().compared, case);
        // Without an estimate, greedy search is blind and A* is uniform-cost search.
        solvers.retain(|solver| solver.heuristic() != Some(ZERO));
        if solvers.is_empty() { vec![self.best_for(case)] } else { solvers }
    }

    /// The solver that most quickly finds a cheapest path on cases like this one.
    pub fn best_for(&self, case: &Case) -> Solver {
        let mut solvers = self.fitting(case.advice().fastest, case).into_iter();
        let optimal = solvers.find(|solver| solver.is_optimal_for(case));
        optimal.unwrap_or_else(|| self.solver("ucs").expect("the name is built in"))
    }

    /// The optimal solver that gets furthest on cases like this one, whatever tables it needs.
    pub fn strongest_for(&self, case: &Case) -> Solver {
        let strongest = case.advice().strongest.and_then(|name| self.fitting(name, case).pop());
        strongest.unwrap_or_else(|| self.best_for(case))
    }

    /// The solver that gives the best path on cases like this one within a time limit.
    pub fn best_effort(&self, case: &Case) -> Solver {
        self.fitting(case.advice().best_effort, case).pop().unwrap_or_else(|| self.best_for(case))
    }

    fn fitting(&self, names: &str, case: &Case) -> Vec<Solver> {
        names.split(',').filter_map(|name| self.solver(name).ok()?.for_case(case).ok()).collect()
    }
}

fn assert_spellable(name: &str) {
    let is_spellable = !name.is_empty() && name.trim() == name && !name.contains([':', ',', '=']);
    assert!(is_spellable, "`{name}` cannot be part of a solver's name");
}
