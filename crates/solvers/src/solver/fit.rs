//! Whether a solver fits a case, and what it may claim there.

use tilebench_core::{Named, Quality};
use tilebench_search::CostModel;

use super::{Chosen, Solver};
use crate::algorithm::{Least, Needs};
use crate::answer::Claims;
use crate::builtin;
use crate::case::{About, Case, Kind};
use crate::error::Error;
use crate::heuristic::HeuristicEntry;
use crate::other::{Other, ZERO};

impl Solver {
    /// The solver as it runs on `case`, which is with that domain's default heuristic if none was
    /// spelled. If it does not fit, the error says what would.
    pub fn for_case(&self, case: &Case) -> Result<Self, Error> {
        match &case.0 {
            Kind::Tiles(board, _, cost) => {
                self.check_costs(*cost).map_err(|why| self.unfit(why))?;
                self.accepts(board.size()).map(|()| self.clone())
            }
            Kind::Other(about, other) => {
                let heuristic = self.heuristic_for(about, &**other).map_err(|reason| {
                    let is_default =
                        self.heuristic.as_ref().is_some_and(|chosen| chosen.is_default);
                    let name = if is_default {
                        self.name.replacen(":manhattan", "", 1)
                    } else {
                        self.name.clone()
                    };
                    Error::Unfit { name, reason }
                })?;
                let fitted =
                    Self::new(self.algorithm.clone(), heuristic, self.plan.options.clone());
                Ok(Self { plan: self.plan.clone(), ..fitted })
            }
        }
    }

    /// Whether its path on `case` is sure to be a cheapest one.
    pub fn is_optimal_for(&self, case: &Case) -> bool {
        self.for_case(case).is_ok_and(|solver| solver.claims(case, solver.quality()).is_optimal)
    }

    /// Fails if a heuristic of this quality would break its stopping rule.
    pub(crate) fn check_pairing(&self, heuristic: &str, quality: Quality) -> Result<(), String> {
        let lacking = match self.needed() {
            needed if quality >= needed => return Ok(()),
            Quality::Consistent => "consistent",
            _ => "admissible",
        };
        Err(format!(
            "the stopping rule of `{}{}` holds only if the heuristic is {lacking}, and here \
             `{heuristic}` is not, so it could return a path that is too long",
            self.algorithm(),
            if self.is_set("nip", "yes") { ":nip=yes" } else { "" },
        ))
    }

    fn needed(&self) -> Quality {
        match self.algorithm.needs() {
            // Only then has the other side expanded a state by its best way.
            _ if self.is_set("nip", "yes") => Quality::Consistent,
            Needs::Consistent => Quality::Consistent,
            Needs::Admissible => Quality::Admissible,
            _ => Quality::Unknown,
        }
    }

    pub(super) fn claims(&self, case: &Case, quality: Quality) -> Claims {
        let is_builtin = self.plan.builtin().is_some();
        let tests_early = self.is_set("goal-test", "generate");
        let is_least = match self.algorithm.least {
            Least::Nothing => false,
            Least::Moves => case.has_unit_costs(),
            // Testing the goal early can add one move at most, which parity rules out.
            Least::Cost => !tests_early || case.has_parity(),
        };
        let counts_moves = self.algorithm.least == Least::Moves || !self.algorithm.is_generic();
        let is_plain_tiles = case.as_tiles().is_some() && case.has_unit_costs();
        let entry = self.heuristic.as_ref().and_then(Chosen::entry);
        let is_batched = entry.is_some_and(|entry| entry.batch_fn().is_some());
        Claims {
            shows_h0: self.heuristic.is_some(),
            proves_bounds: self.proves_bounds(quality) && (case.has_unit_costs() || !counts_moves),
            is_optimal: is_least && self.promises_the_least(quality),
            proves_its_cost: is_builtin && !tests_early && !is_plain_tiles,
            // With whole estimates of unit-cost tiles, the runner holds solvers against each other.
            is_held_to_its_bound: !is_plain_tiles || is_batched,
            counters: self.counters(),
        }
    }

    /// The heuristic's entry for tiles, if it takes one.
    pub(super) fn tile_heuristic(&self) -> Result<Option<&HeuristicEntry>, String> {
        let missing = |chosen: &Chosen| {
            format!("`{}` is no heuristic for tiles; ours are {}", chosen.name, names(|_| true))
        };
        self.heuristic
            .as_ref()
            .map(|chosen| chosen.entry().ok_or_else(|| missing(chosen)))
            .transpose()
    }

    pub(super) fn check_costs(&self, cost: CostModel) -> Result<(), String> {
        if self.plan.prunes_sequences() && cost != CostModel::Unit {
            return Err(format!(
                "`prune=sequences` compares sequences by their length, so it needs unit costs, not `{cost}`"
            ));
        }
        match self.tile_heuristic()?.filter(|_| cost != CostModel::Unit) {
            Some(entry) if !entry.follows_costs() => Err(format!(
                "`{}` counts moves, and does not follow `{cost}` costs; these do: {}",
                entry.name(),
                names(HeuristicEntry::follows_costs),
            )),
            Some(_) if !self.algorithm.is_generic() => {
                Err(format!("`{}` is written for unit costs, not `{cost}`", self.algorithm()))
            }
            _ => Ok(()),
        }
    }

    /// Its heuristic in another domain, with what is known of that on this instance.
    pub(super) fn heuristic_for(
        &self,
        about: &About,
        other: &dyn Other,
    ) -> Result<Option<Chosen>, String> {
        let domain = &about.name;
        if !self.algorithm.is_generic() {
            let generic = builtin::algorithms().into_iter().filter(|entry| entry.is_generic());
            let names: Vec<_> = generic.map(|entry| entry.name().to_owned()).collect();
            return Err(format!(
                "it is for tiles alone; on `{domain}` choose from {}",
                names.join(", ")
            ));
        }
        if self.option("order") != Some("udlr") {
            return Err(format!(
                "`order` is for tiles alone; `{domain}` tries its moves in its own order"
            ));
        }
        if self.plan.prunes_sequences() {
            return Err(format!(
                "`prune=sequences` is for tiles alone; on `{domain}` use `path` or `parent`"
            ));
        }
        let is_bidirectional = self.plan.is_bidirectional;
        let Some(spelled) = &self.heuristic else {
            return other.quality(ZERO, is_bidirectional).map(|_| None);
        };
        let known: Vec<_> =
            about.heuristics.iter().copied().chain([Named::new(ZERO, ZERO, "")]).collect();
        let default = other.default_heuristic().unwrap_or(known[0].name);
        let name = if spelled.is_default { default } else { &spelled.name };
        let fitting = || {
            let fits = |name: &&str| {
                other
                    .quality(&name.replace("-K", "-1"), is_bidirectional)
                    .is_ok_and(|is| is >= self.needed())
            };
            known.iter().map(|named| named.name).filter(fits).collect::<Vec<_>>().join(", ")
        };
        other.quality(ZERO, is_bidirectional)?;
        let chosen = Chosen::among(&known, name).ok_or_else(|| {
            format!("`{name}` is no heuristic for `{domain}`; choose from {}", fitting())
        })?;
        let quality = other
            .quality(&chosen.name, is_bidirectional)
            .map_err(|why| format!("{why}; choose from {}", fitting()))?;
        self.check_pairing(name, quality)
            .map_err(|why| format!("{why}; choose from {}", fitting()))?;
        Ok(Some(Chosen { quality, ..chosen }))
    }
}

fn names(keep: fn(&HeuristicEntry) -> bool) -> String {
    let entries = builtin::heuristics();
    entries
        .iter()
        .filter(|entry| keep(entry))
        .map(HeuristicEntry::name)
        .collect::<Vec<_>>()
        .join(", ")
}
