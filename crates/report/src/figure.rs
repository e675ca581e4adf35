//! One solver's statistic over some boards, and how far failures put it in doubt.

use crate::attempt::Reading;
use crate::metric::Measure;
use crate::results::Results;
use crate::stats::Spread;
use crate::table::{Doubt, Value};
use crate::{Cell, Column, Kind, Options, Stat};

pub const FLOOR_NOTE: &str =
    "In a geometric mean a count of 0 is taken as 1, and a time of 0 as the least time measured.";

/// A statistic of one solver's measure, and its spread.
#[derive(Clone, Copy, Default)]
pub struct Figure {
    pub value: Option<f64>,
    pub spread: Option<Spread>,
    pub doubt: Option<Doubt>,
    /// Whether a geometric mean had to stand something in for 0.
    pub floored: bool,
}

impl Figure {
    pub fn exactly(value: Option<f64>) -> Self {
        Self { value, ..Self::default() }
    }

    /// No failure is dropped in silence. In effort it counts with what it had used, which makes the
    /// figure a lower bound; a median may yet be exact.
    ///
    /// Speed is all the nodes over all the time, whatever the statistic: a mean of speeds would
    /// be ruled by the searches too short to time.
    pub fn of(
        results: &Results,
        boards: &[u32],
        solver: usize,
        measure: Measure,
        stat: Stat,
    ) -> Self {
        let readings = |measure| results.readings(boards, solver, measure);
        if measure == Measure::SPEED {
            let known = |measure| readings(measure).map(|r| r.value).filter(|v| !v.is_nan());
            let mean = |measure| Stat::Mean.of(&mut known(measure).collect::<Vec<_>>(), 1.0);
            let speed = mean(Measure::GENERATED).zip(mean(Measure::TIME)).map(|(n, t)| n / t);
            return Self::exactly(speed.filter(|speed| speed.is_finite()));
        }
        let stat = stat.suiting(measure);
        let floor = results.floor(measure);
        let values = &mut results.values(boards, solver, measure);
        let is_lost = |r: &Reading| !r.has_path && r.failed(measure);
        let lost: Vec<f64> = readings(measure).filter(is_lost).map(|r| r.value).collect();
        let is_cut_short =
            measure.is_effort() && readings(measure).any(|r| r.has_path && r.failed(measure));
        let mut doubt = is_cut_short.then_some(Doubt::AtLeast);
        if !lost.is_empty() && !measure.counts_failures() {
            // A median stands if it is the same however much the failures would have needed.
            let worst = lost.iter().map(|_| f64::INFINITY);
            let mut at_worst: Vec<f64> = values.iter().copied().chain(worst).collect();
            if measure.is_effort() {
                let used = lost.iter().any(|used| !used.is_nan()) || !values.is_empty();
                values.extend(lost.iter().filter(|_| used).map(|used| used.max(0.0)));
                let stands =
                    stat == Stat::Median && stat.of(values, floor) == stat.of(&mut at_worst, floor);
                doubt = doubt.or((!stands).then_some(Doubt::AtLeast));
            } else {
                doubt = Some(if stat == Stat::Sum { Doubt::AtLeast } else { Doubt::Survivors });
            }
        }
        let value = stat.of(values, floor);
        Self {
            floored: stat == Stat::Geomean && values.contains(&0.0),
            spread: stat.spread(values, floor).filter(|_| doubt.is_none()),
            doubt: doubt.filter(|_| value.is_some()),
            value,
        }
    }

    /// The column of a measure's figures, keyed `PREFIXmean_expanded`, then that of their spreads.
    pub fn columns(
        prefix: &str,
        heading: String,
        measure: Measure,
        options: &Options,
    ) -> Vec<Column> {
        let name = measure.column();
        let stat = options.stat;
        if !has_stat(measure) {
            return vec![Column::new(format!("{prefix}{name}"), heading, measure.kind())];
        }
        let whole = measure == Measure::LENGTH && matches!(stat, Stat::Min | Stat::Max | Stat::Sum);
        let kind = if whole { Kind::Count } else { measure.kind() };
        let column = |key: &str, heading: &str, kind| {
            Column::new(format!("{prefix}{key}_{name}"), heading, kind)
        };
        let spread = options.spread.then(|| match stat {
            Stat::Mean => column("sd", "SD", kind).attached(),
            Stat::Geomean => column("gsd", "GSD", Kind::Ratio).attached(),
            Stat::Median => column("quartile", "Quartiles", kind).interval(),
            _ => column("range", "Range", kind).interval(),
        });
        [column(stat.name(), &heading, kind)].into_iter().chain(spread).collect()
    }

    pub fn cell(&self) -> Cell {
        let doubt = self.doubt.filter(|_| self.value.is_some());
        Cell { doubt, floored: self.floored, ..self.value.into() }
    }

    /// One cell for each of [`Figure::columns`].
    pub fn cells(&self, measure: Measure, options: &Options) -> Vec<Cell> {
        let spread = (options.spread && has_stat(measure)).then(|| match self.spread {
            Some(Spread::Deviation(deviation)) => deviation.into(),
            Some(Spread::Between(low, high)) if high.is_finite() => {
                Cell::of(Value::Interval(low, high))
            }
            _ => Cell::default(),
        });
        [self.cell()].into_iter().chain(spread).collect()
    }
}

/// Whether the choice of statistic applies to it.
pub fn has_stat(measure: Measure) -> bool {
    measure != Measure::SPEED && !measure.counts_failures()
}

impl Stat {
    pub(crate) fn suiting(self, measure: Measure) -> Self {
        if has_stat(measure) { self } else { Self::Mean }
    }

    /// `mean per board`, or `total over boards`.
    pub(crate) fn over(self, noun: &str) -> String {
        match self {
            Self::Mean | Self::Median | Self::Geomean => format!("{} per {noun}", self.phrase()),
            _ => format!("{} over {noun}s", self.phrase()),
        }
    }

    /// `mean nodes generated`, or `nodes per second`.
    pub(crate) fn of_measure(self, measure: Measure) -> String {
        let stat = if has_stat(measure) { self.phrase() } else { "" };
        format!("{stat} {}", measure.phrase()).trim().to_owned()
    }
}
