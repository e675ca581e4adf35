//! Boards over which solvers are compared with one another, and the rule for which are averaged.

use crate::figure::Figure;
use crate::metric::Measure;
use crate::results::{Results, Series};
use crate::section::Scope;
use crate::table::Doubt;
use crate::table::number::{count, counted, some_of};
use crate::tally::{Tally, Totals};
use crate::{Metric, Stat};

/// Some boards' totals, and those over the *common* boards: where all compared solvers found a path.
pub struct Block<'a> {
    pub dataset: Option<&'a str>,
    pub tally: Tally,
    pub compared: Vec<usize>,
    pub totals: Totals,
    /// Means alone can do without these.
    pub results: Option<&'a Results>,
    pub all: &'a [u32],
    pub common: Vec<u32>,
}

impl<'a> Block<'a> {
    pub fn streamed(tally: Tally) -> Self {
        let compared = tally.compared();
        let totals = tally.common(&compared);
        Self { dataset: None, tally, compared, totals, results: None, all: &[], common: Vec::new() }
    }

    pub fn of(results: &'a Results, boards: &'a [u32]) -> Self {
        let (mut tally, mut attempts) = (Tally::default(), Vec::new());
        for &board in boards {
            attempts.clear();
            attempts.extend(results.attempts(board));
            tally.add(&attempts, results.boards.optimal(board));
        }
        let block = Self::streamed(tally);
        let has_path =
            |board, s| results.reading(board, s, Measure::Solved).is_some_and(|r| r.has_path);
        let by_all = |&board: &u32| {
            !block.compared.is_empty() && block.compared.iter().all(|&s| has_path(board, s))
        };
        let common = boards.iter().copied().filter(by_all).collect();
        Self { results: Some(results), all: boards, common, ..block }
    }

    /// Over the common boards, unless the measure counts failures. A solver without a path has none.
    pub fn figure(&self, solver: usize, measure: Measure, stat: Stat) -> Figure {
        match (self.results, measure) {
            _ if measure.counts_failures() => {
                Figure::exactly(Some(self.tally.overall(solver, measure)))
            }
            _ if self.tally.paths(solver) == 0 => Figure::default(),
            (Some(results), _) => Figure::of(results, &self.common, solver, measure, stat),
            (None, Measure::Of(metric)) => {
                let paths = self.tally.common(&[&self.compared[..], &[solver]].concat()).boards;
                let doubt = match paths < self.totals.boards {
                    true if measure.is_effort() => Some(Doubt::AtLeast),
                    true if measure.is_quality() => Some(Doubt::Survivors),
                    _ => None,
                };
                Figure { doubt, ..Figure::exactly(self.totals.mean(solver, metric)) }
            }
            _ => Figure::default(),
        }
    }

    /// The mean over the common boards, for a compared solver.
    pub fn mean(&self, solver: usize, measure: Measure) -> Option<f64> {
        let Measure::Of(metric) = measure else { return None };
        self.totals.mean(solver, metric).filter(|_| self.compared.contains(&solver))
    }

    /// The statistic of the common boards' optima, if all are known.
    pub fn optimum(&self, stat: Stat) -> Option<f64> {
        let boards = &self.results?.boards;
        let optima = self.common.iter().map(|&board| boards.optimal(board));
        stat.of(&mut optima.collect::<Option<Vec<f64>>>()?, 1.0)
    }

    /// The mean excess of a compared solver's length or cost, and the same as a fraction.
    pub fn excess(&self, solver: usize, quality: Measure) -> Option<(f64, f64)> {
        self.totals.excess(self.mean(solver, quality)?)
    }

    /// What the solver is ranked by, on the boards that are tested.
    pub fn scores(&self, solver: usize, measure: Measure, scope: &Scope) -> Vec<f64> {
        let score = |attempt: &crate::attempt::Attempt| {
            attempt.reading(measure).score(measure, scope.conditions.fair)
        };
        self.tally.tested(solver).map(|attempt| attempt.map_or(f64::NAN, score)).collect()
    }

    /// Whether some solved rows of a compared solver lack the metric.
    pub fn is_partly_empty(&self, metric: Metric) -> bool {
        let values = |solver| self.totals.sum(solver, metric).1;
        self.compared.iter().any(|&solver| (1..self.totals.boards).contains(&values(solver)))
    }

    /// Says how many boards are averaged, and whose failures leave the others out.
    pub fn coverage(&self, scope: &Scope, series: &[Series]) -> String {
        let (averaged, boards) = (self.totals.boards, self.tally.boards);
        let left_out = boards - averaged;
        match averaged {
            _ if self.compared.is_empty() => return "Nothing was solved.".into(),
            0 => {
                return "Nothing was solved by every solver, so nothing is averaged; try --solver \
                        or --by dataset."
                    .into();
            }
            _ if left_out > 0 => {}
            _ if !scope.shortfalls.is_empty() => {
                return format!("Over the {} with results.", counted(boards, scope.noun));
            }
            1 => return format!("Over the 1 {}; none is left out.", scope.noun),
            _ => return format!("Over all {}; none is left out.", counted(boards, scope.noun)),
        }
        let paths = |solver: &&usize| self.tally.paths(**solver);
        let weakest = self.compared.iter().min_by_key(paths);
        let by = match weakest
            .filter(|one| Some(paths(one)) < self.compared.iter().map(|s| paths(&s)).max())
        {
            _ if self.compared.len() == 1 => "solved".to_owned(),
            Some(one) => format!(
                "that every compared solver solved ({} solved the fewest)",
                series[*one].title()
            ),
            None => "that every compared solver solved".to_owned(),
        };
        let verb = if left_out == 1 { "is" } else { "are" };
        let (averaged, left_out, boards) =
            (counted(averaged, scope.noun), count(left_out), count(boards));
        format!("Over the {averaged} {by}; {left_out} of {boards} {verb} left out.")
    }

    /// Names the solvers that are not compared, and those that a limit stopped with a path.
    pub fn notes(&self, series: &[Series]) -> Vec<String> {
        let (tally, mut notes) = (&self.tally, Vec::new());
        let mut name = |words: &str, test: &dyn Fn(usize) -> bool| {
            let those = tally.solvers().into_iter().filter(|&solver| test(solver));
            let titles: Vec<String> = those.map(|solver| series[solver].title()).collect();
            if !titles.is_empty() && !self.compared.is_empty() {
                notes.push(format!("{words}: {}.", some_of(&titles)));
            }
        };
        name("Not compared, having solved none", &|solver| tally.paths(solver) == 0);
        name("Not compared, having solved fewer than the others", &|solver| {
            tally.paths(solver) > 0 && !self.compared.contains(&solver)
        });
        name("Counted with the best path in hand at a limit, and the effort until then", &|s| {
            tally.paths(s) > tally.ended(s, tilebench_runner::Status::Solved)
        });
        notes
    }
}
