//! The statistics: averages, their spreads and the effective branching factor.

use tilebench_files::named;

named! {
    /// A way to sum up a metric over boards.
    #[derive(Default)]
    Stat {
        /// The arithmetic mean. Its spread is the sample standard deviation.
        #[default]
        Mean = "mean",
        /// The median. Its spread is the two quartiles.
        Median = "median",
        /// The geometric mean. Its spread is the geometric standard deviation, a factor.
        Geomean = "geomean",
        /// The least. Its spread is the range.
        Min = "min",
        /// The greatest. Its spread is the range.
        Max = "max",
        /// The total. Its spread is the range.
        Sum = "sum",
    }
}

/// How far values lie from their statistic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    Deviation(f64),
    Between(f64, f64),
}

impl Stat {
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Median => "median",
            Self::Geomean => "geometric mean",
            Self::Min => "minimum",
            Self::Max => "maximum",
            Self::Sum => "total",
        }
    }

    /// The statistic of `values`, which it may reorder. In a geometric mean 0 counts as `floor`.
    pub(crate) fn of(self, values: &mut [f64], floor: f64) -> Option<f64> {
        let all = || values.iter().copied();
        match self {
            _ if values.is_empty() => None,
            Self::Mean => Some(mean(all())),
            Self::Median => Some(quantile(values, 0.5)),
            Self::Geomean => Some(mean(all().map(|value| log(value, floor))).exp()),
            Self::Min => all().reduce(f64::min),
            Self::Max => all().reduce(f64::max),
            Self::Sum => Some(all().sum()),
        }
    }

    /// The spread that suits this statistic. One value has none.
    pub(crate) fn spread(self, values: &mut [f64], floor: f64) -> Option<Spread> {
        let all = || values.iter().copied();
        Some(match self {
            _ if values.len() < 2 => return None,
            Self::Mean => Spread::Deviation(deviation(all())),
            Self::Geomean => Spread::Deviation(deviation(all().map(|v| log(v, floor))).exp()),
            Self::Median => Spread::Between(quantile(values, 0.25), quantile(values, 0.75)),
            _ => Spread::Between(quantile(values, 0.0), quantile(values, 1.0)),
        })
    }
}

/// The natural logarithm, with `floor` standing in for 0.
pub fn log(value: f64, floor: f64) -> f64 {
    if value > 0.0 { value.ln() } else { floor.ln() }
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

pub fn deviation(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let centre = mean(values.clone());
    let count = values.len() as f64;
    (values.map(|value| (value - centre).powi(2)).sum::<f64>() / (count - 1.0)).sqrt()
}

/// The quantile as R and NumPy give it by default, in linear time. `values` is not empty.
pub fn quantile(values: &mut [f64], fraction: f64) -> f64 {
    let rank = fraction * (values.len() - 1) as f64;
    let (_, &mut below, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    if rank.fract() == 0.0 || below.is_infinite() {
        return below;
    }
    below + (above.iter().copied().fold(f64::INFINITY, f64::min) - below) * rank.fract()
}

/// The `b` for which `nodes + 1 = 1 + b + … + b^depth`.
pub fn branching_factor(nodes: f64, depth: u32) -> Option<f64> {
    if depth == 0 || nodes <= 0.0 {
        return None;
    }
    let depth = f64::from(depth);
    let below_root = |b: f64| if b == 1.0 { depth } else { b * (b.powf(depth) - 1.0) / (b - 1.0) };
    let (mut low, mut high) = (0.0, nodes.powf(1.0 / depth).max(1.0));
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        if below_root(middle) < nodes { low = middle } else { high = middle }
    }
    Some(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    /// The expected values come from Python's `statistics` module.
    #[test]
    fn statistics_match_an_independent_library() {
        let values = &mut [12.0, 3.0, 150.0, 7.0, 41.0, 8.0];
        let expected = [36.833_333_333, 10.0, 15.213_446, 3.0, 150.0, 221.0];
        for (stat, expected) in Stat::ALL.iter().zip(expected) {
            assert_near(stat.of(values, 1.0).unwrap(), expected, 1e-6);
        }
        assert_eq!(Stat::Median.spread(values, 1.0), Some(Spread::Between(7.25, 33.75)));
        assert_eq!(Stat::Sum.spread(values, 1.0), Some(Spread::Between(3.0, 150.0)));
        for (stat, expected) in [(Stat::Mean, 57.108_377), (Stat::Geomean, 4.092_285)] {
            let Some(Spread::Deviation(found)) = stat.spread(values, 1.0) else { panic!() };
            assert_near(found, expected, 1e-6);
        }
    }

    #[test]
    fn a_zero_counts_as_the_floor_in_a_geometric_mean() {
        assert_near(Stat::Geomean.of(&mut [0.0, 100.0], 1.0).unwrap(), 10.0, 1e-9);
    }

    /// 52 nodes at depth 5 is Russell and Norvig's example; the others are full trees.
    #[test]
    fn branching_factors_match_known_trees() {
        assert_near(branching_factor(52.0, 5).unwrap(), 1.92, 0.005);
        assert_near(branching_factor(3.0 + 9.0 + 27.0, 3).unwrap(), 3.0, 1e-9);
        assert_near(branching_factor(80.0, 80).unwrap(), 1.0, 1e-6);
        assert_eq!(branching_factor(1.0, 0), None);
    }
}
