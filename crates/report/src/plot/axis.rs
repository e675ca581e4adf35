//! Scales and their ticks.

use crate::Kind;
use crate::table::number::{fixed, round_step, unit};

/// The share of an axis given to 0 before a log scale, or to limits after it.
const EDGE: f64 = 0.09;
/// The share left empty at an end, so that markers clear the frame.
const MARGIN: f64 = 0.03;

/// A labelled place on an axis, from 0 to 1.
#[derive(Clone)]
pub struct Tick {
    pub place: f64,
    pub text: String,
    pub exponent: String,
}

/// Maps values to places from 0 to 1.
#[derive(Clone)]
pub struct Axis {
    pub label: String,
    pub ticks: Vec<Tick>,
    /// Unlabelled places between the ticks of a log scale.
    pub minor: Vec<f64>,
    /// Ticks off the scale, for 0 and for limits, and the place that parts each from it.
    pub edges: Vec<(Tick, f64)>,
    log: bool,
    values: (f64, f64),
    places: (f64, f64),
}

/// The least and greatest of some values, and the least above 0. Infinity stands for a limit.
#[derive(Clone, Copy)]
pub struct Range {
    pub least: f64,
    pub greatest: f64,
    positive: f64,
    limits: bool,
}

impl FromIterator<f64> for Range {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let least = f64::INFINITY;
        let positive = f64::INFINITY;
        let mut range = Self { least, greatest: f64::NEG_INFINITY, positive, limits: false };
        for value in values {
            range.limits |= value.is_infinite();
            if value.is_finite() {
                range.least = range.least.min(value);
                range.greatest = range.greatest.max(value);
                range.positive =
                    range.positive.min(if value > 0.0 { value } else { f64::INFINITY });
            }
        }
        range
    }
}

impl Axis {
    /// A linear scale with round ticks, which are whole numbers if `whole`.
    pub fn linear(label: &str, range: Range, whole: bool) -> Self {
        let (low, high) = match (range.least, range.greatest) {
            (low, high) if low < high => (low, high),
            (only, _) if only.is_finite() => ((only - 1.0).max(only.min(0.0)), only + 1.0),
            _ => (0.0, 1.0),
        };
        let step = round_step(((high - low) / 8.0).max(if whole { 1.0 } else { 1e-9 }));
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let mut axis = Self::bare(label, false, (low, high));
        let slack = (high - low) * MARGIN * 0.9;
        for count in ((low - slack) / step).ceil() as i64..=((high + slack) / step).floor() as i64 {
            let value = count as f64 * step;
            axis.tick(value, fixed(value, decimals), String::new());
        }
        axis
    }

    /// A log scale. If there are zeros or limits, they get a labelled strip at either end.
    pub fn log(label: &str, range: Range, kind: Kind) -> Self {
        let (low, high) =
            if range.positive.is_finite() { (range.positive, range.greatest) } else { (1.0, 10.0) };
        let low = low.max(high * 1e-40);
        let fine = high / low < 40.0;
        // Round values from just below `low` to just above `high`, as a digit and a power of ten.
        let powers = low.log10().floor() as i32 - 1..=high.log10().ceil() as i32 + 1;
        let round = |digits: &'static [u8]| {
            powers.clone().flat_map(move |power| {
                digits
                    .iter()
                    .map(move |&digit| (digit, power, f64::from(digit) * 10_f64.powi(power)))
            })
        };
        let stops = || round(&[1, 2, 5]).map(|stop| stop.2);
        let stretch = if high / low < 1.01 { 1.02 } else { 0.999_999 };
        let first = stops().rfind(|&stop| stop <= low / stretch).unwrap_or(low);
        let last = stops().find(|&stop| stop >= high * stretch).unwrap_or(high);

        let mut axis = Self::bare(label, true, (first, last));
        let edge =
            |place: f64, text: &str| Tick { place, text: text.into(), exponent: String::new() };
        if range.least <= 0.0 {
            axis.places.0 += EDGE;
            axis.edges.push((edge(EDGE / 2.0, "0"), EDGE));
        }
        if range.limits {
            axis.places.1 -= EDGE;
            axis.edges.push((edge(1.0 - EDGE / 2.0, "limit"), 1.0 - EDGE));
        }
        let within = |stop: &(u8, i32, f64)| (first * 0.999..last * 1.001).contains(&stop.2);
        for (digit, power, value) in round(if fine { &[1, 2, 5] } else { &[1] }).filter(within) {
            let plain =
                |value: f64| fixed(value, (-(value * 1.001).log10().floor()).max(0.0) as usize);
            if kind == Kind::Seconds {
                let (size, symbol) = unit(kind, value * 1.001);
                axis.tick(value, format!("{} {symbol}", plain(value / size)), String::new());
            } else if last < 1.5e4 || (fine && last < 1.5e6) {
                axis.tick(value, plain(value), String::new());
            } else {
                let base = if digit == 1 { "10".to_owned() } else { format!("{digit}×10") };
                axis.tick(value, base, power.to_string().replace('-', "−"));
            }
        }
        if last / first < 1e9 {
            axis.minor = round(&[2, 3, 4, 5, 6, 7, 8, 9])
                .filter(within)
                .map(|stop| axis.place(stop.2))
                .collect();
        }
        axis
    }

    /// A scale from 0 to 1, in per cent.
    pub fn share(label: &str) -> Self {
        let mut axis = Self::bare(label, false, (0.0, 1.0));
        for percent in (0..=100).step_by(25) {
            axis.tick(f64::from(percent) / 100.0, format!("{percent}%"), String::new());
        }
        axis
    }

    /// A tick for each name: at its number, on a log scale if they allow one, or else at 0, 1, 2
    /// and so on. The numbers are in order.
    pub fn named(label: &str, names: &[String], numbers: Option<&[f64]>) -> Self {
        let mut axis = match numbers {
            Some(&[low, .., high]) if low < high => Self::bare(label, low > 0.0, (low, high)),
            Some(&[only, ..]) => Self::bare(label, false, (only - 1.0, only + 1.0)),
            _ => Self::bare(label, false, (-0.4, names.len() as f64 - 0.6)),
        };
        for (place, name) in names.iter().enumerate() {
            let short = crate::draw::font::wrap(name, 1.0, 8.0, 1).concat();
            axis.tick(numbers.map_or(place as f64, |numbers| numbers[place]), short, String::new());
        }
        axis
    }

    /// The same scale, for a frame that stands over the one that names it.
    pub fn unlabelled(&self) -> Self {
        Self { label: String::new(), ..self.clone() }
    }

    /// A scale from 0 to 1 without ticks, for rows that are labelled otherwise.
    pub fn blank() -> Self {
        Self { places: (0.0, 1.0), ..Self::bare("", false, (0.0, 1.0)) }
    }

    /// Starts the scale at the frame, as bars and counts from 0 should.
    pub fn flush(mut self) -> Self {
        let (start, end) = self.places;
        self.ticks
            .iter_mut()
            .for_each(|tick| tick.place = (tick.place - start) / (end - start) * end);
        Self { places: (0.0, end), ..self }
    }

    fn bare(label: &str, log: bool, values: (f64, f64)) -> Self {
        let (ticks, minor, edges) = Default::default();
        Self {
            label: label.into(),
            ticks,
            minor,
            edges,
            log,
            values,
            places: (MARGIN, 1.0 - MARGIN),
        }
    }

    fn tick(&mut self, value: f64, text: String, exponent: String) {
        self.ticks.push(Tick { place: self.place(value), text, exponent });
    }

    pub fn place(&self, value: f64) -> f64 {
        let (low, high) = self.values;
        let share = match self.log {
            true if value <= 0.0 => return EDGE / 2.0,
            true if value.is_infinite() => return 1.0 - EDGE / 2.0,
            true => ((value / low).ln() / (high / low).ln()).max(0.0),
            false => (value - low) / (high - low),
        };
        self.places.0 + share * (self.places.1 - self.places.0)
    }
}
