//! Two solvers on the same boards: their ratio and its interval, wins, and whether it is chance.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::attempt::same_cost;
use crate::metric::Measure;
use crate::stats::{deviation, log, mean};

/// A difference is beyond noise if its p-value is under this.
pub const SIGNIFICANCE: f64 = 0.05;

/// One solver's values against another's, on the boards where both have one.
#[derive(Default)]
pub struct Paired {
    /// The logarithm of each ratio.
    logs: Vec<f64>,
    /// The factor by which ours is the better: negative for a loss, and 0 for a tie. It ranks as
    /// the logarithm does, and keeps exact ties.
    margins: Vec<f64>,
    /// Whether something had to stand in for 0.
    pub floored: bool,
}

impl Paired {
    /// `floor` stands in for 0 in a ratio.
    pub fn new(pairs: impl Iterator<Item = (f64, f64)>, measure: Measure, floor: f64) -> Self {
        let mut paired = Self::default();
        for (ours, theirs) in pairs {
            let less = ours.min(theirs);
            let more = ours.max(theirs);
            let tie = ours == theirs || (measure == Measure::COST && same_cost(ours, theirs));
            let factor = if less > 0.0 { more / less } else { (more / floor).max(1.0) };
            let won = (ours > theirs) == measure.more_is_better();
            paired.margins.push(if tie { 0.0 } else { factor * if won { 1.0 } else { -1.0 } });
            if measure != Measure::Solved {
                paired.logs.push(if tie { 0.0 } else { log(ours, floor) - log(theirs, floor) });
                paired.floored |= less == 0.0;
            }
        }
        paired
    }

    pub fn boards(&self) -> usize {
        self.margins.len()
    }

    /// The geometric mean of ours over theirs.
    pub fn ratio(&self) -> Option<f64> {
        (!self.logs.is_empty()).then(|| mean(self.logs.iter().copied()).exp())
    }

    pub fn interval(&self) -> Option<(f64, f64)> {
        t_interval(&self.logs).map(|(low, high)| (low.exp(), high.exp()))
    }

    /// Wins, ties and losses.
    pub fn record(&self) -> [usize; 3] {
        let count = |test: fn(f64) -> bool| self.margins.iter().filter(|&&m| test(m)).count();
        [count(|m| m > 0.0), count(|m| m == 0.0), count(|m| m < 0.0)]
    }

    pub fn all_tie(&self) -> bool {
        self.margins.iter().all(|&margin| margin == 0.0)
    }

    pub fn test(&self) -> Option<SignedRank> {
        (!self.margins.is_empty()).then(|| SignedRank::of(&self.margins))
    }
}

/// Student's 95% interval for the mean.
fn t_interval(values: &[f64]) -> Option<(f64, f64)> {
    let count = values.len() as f64;
    let all = values.iter().copied();
    // Past this the quantile moves only in its fifth decimal, and takes ever longer to find.
    let t = StudentsT::new(0.0, 1.0, (count - 1.0).min(1e5)).ok()?.inverse_cdf(0.975);
    let centre = mean(all.clone());
    let margin = t * deviation(all) / count.sqrt();
    Some((centre - margin, centre + margin))
}

/// Wilcoxon's signed-rank test.
#[derive(Clone, Copy)]
pub struct SignedRank {
    /// Two-sided.
    pub p: f64,
    /// Whether the positive differences have the greater sum of ranks.
    pub ahead: bool,
}

impl SignedRank {
    /// As SciPy's `wilcoxon` by default: zeros are dropped, and the test is exact for up to 50
    /// differences, or 13 if there are ties or zeros.
    fn of(differences: &[f64]) -> Self {
        let mut sorted: Vec<f64> = differences.iter().copied().filter(|&d| d != 0.0).collect();
        sorted.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
        // Ranks are doubled, so that those which ties share are whole.
        let mut ranks = Vec::new();
        let mut positive = 0;
        let mut plain = sorted.len() == differences.len();
        for tied in sorted.chunk_by(|a, b| a.abs() == b.abs()) {
            let rank = 2 * ranks.len() + tied.len() + 1;
            ranks.extend(tied.iter().map(|_| rank));
            positive += rank * tied.iter().filter(|&&d| d > 0.0).count();
            plain &= tied.len() == 1;
        }
        let total: usize = ranks.iter().sum();
        let tail = if ranks.is_empty() || differences.len() <= if plain { 50 } else { 13 } {
            let mut ways = vec![0.0; positive.min(total - positive) + 1];
            ways[0] = 1.0;
            for &rank in &ranks {
                (rank..ways.len()).rev().for_each(|sum| ways[sum] += ways[sum - rank]);
            }
            ways.iter().sum::<f64>() / (ranks.len() as f64).exp2()
        } else {
            let spread = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum::<f64>().sqrt();
            Normal::standard().sf((2 * positive).abs_diff(total) as f64 / spread)
        };
        Self { p: (2.0 * tail).min(1.0), ahead: 2 * positive > total }
    }
}

/// The tests' p-values, corrected for their number by Holm's method.
pub fn holm(tests: &[Option<SignedRank>]) -> Vec<Option<f64>> {
    let mut order: Vec<(f64, usize)> =
        tests.iter().zip(0..).filter_map(|(test, place)| Some(((*test)?.p, place))).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut corrected, mut most) = (vec![None; tests.len()], 0.0_f64);
    for (done, &(p, place)) in order.iter().enumerate() {
        most = most.max(p * (order.len() - done) as f64).min(1.0);
        corrected[place] = Some(most);
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differences(count: u32, modulus: u32, shift: f64) -> Vec<f64> {
        (0..count).map(|i| f64::from((i * 37 + 11) % modulus) - shift).collect()
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-7, "{found} is not {expected}");
    }

    /// From `scipy.stats.wilcoxon` 1.17: exact, with ties and zeros, and by the normal tail.
    #[test]
    fn p_values_match_scipy() {
        let cases = [
            (6, 101, 0.0, 0.03125),
            (10, 101, 30.25, 0.16015625),
            (12, 7, 2.0, 0.0595703125),
            (30, 101, 30.25, 0.002560090273618698),
            (50, 211, 60.25, 2.5552926345540072e-5),
            (30, 7, 2.0, 0.006827803231677611),
            (200, 101, 42.0, 0.00039142131608956135),
            (5000, 1009, 480.0, 3.014897091443928e-8),
        ];
        for (count, modulus, shift, p) in cases {
            let test = SignedRank::of(&differences(count, modulus, shift));
            assert_near(test.p, p);
            assert!(test.ahead);
        }
        assert_eq!(SignedRank::of(&[0.0; 99]).p, 1.0);
    }

    /// From `multipletests` of statsmodels.
    #[test]
    fn corrections_match_statsmodels() {
        let tests = [0.01, 0.04, 0.03, 0.005, 0.6].map(|p| Some(SignedRank { p, ahead: true }));
        for (found, expected) in holm(&tests).into_iter().zip([0.04, 0.09, 0.09, 0.025, 0.6]) {
            assert_near(found.unwrap(), expected);
        }
    }

    /// From `scipy.stats.ttest_1samp(…).confidence_interval()`.
    #[test]
    fn intervals_match_scipy() {
        let cases = [
            (2, -235.56478761923185, 234.56478761923185),
            (5, -22.177156995819274, 51.37715699581928),
            (30, 8.167311442152691, 30.299355224513977),
            (1000, 18.19009731948345, 21.811902680516553),
            (2_000_000, 19.959587761728365, 20.040399238271632),
        ];
        for (count, low, high) in cases {
            let found = t_interval(&differences(count, 101, 30.0)).unwrap();
            assert_near(found.0, low);
            assert_near(found.1, high);
        }
        assert_eq!(t_interval(&[1.0]), None);
    }
}
