//! What some searches ran under: limits, machines, builds and engines.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tilebench_files::units::format_bytes;
use tilebench_results::{Metadata, RunRecord, Status};

use crate::metric::Measure;
use crate::table::number::{count, fixed, listed, some_of, unit};
use crate::{Kind, Table};

/// The statuses of the three limits, in the order of [`Limits`].
const STOPS: [Status; 3] = [Status::TimeLimit, Status::NodeLimit, Status::MemoryLimit];

/// Seconds, nodes and bytes; infinite for none.
#[derive(Clone, Copy, PartialEq)]
pub struct Limits([f64; 3]);

impl Limits {
    pub fn of(run: &RunRecord) -> Self {
        let [nodes, bytes] = [run.node_limit, run.memory_limit_bytes].map(|n| n.map(|n| n as f64));
        Self([run.time_limit_seconds, nodes, bytes].map(|limit| limit.unwrap_or(f64::INFINITY)))
    }

    /// `2 s, 1,000 nodes and 4 GiB`, or `none`.
    pub fn describe(self) -> String {
        let [seconds, nodes, bytes] = self.0.map(|limit| limit.is_finite().then_some(limit));
        let time = |seconds: f64| {
            let (size, symbol) = unit(Kind::Seconds, seconds);
            let digits = fixed(seconds / size, 3);
            format!("{} {symbol}", digits.trim_end_matches('0').trim_end_matches('.'))
        };
        let parts = [
            seconds.map(time),
            nodes.map(|nodes| count(nodes as usize) + " nodes"),
            bytes.map(|bytes| format_bytes(bytes as u64)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "none".into() } else { listed(&parts, "and") }
    }
}

/// The seconds and the nodes that some searches used.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    /// By limit: the least that a search had used when that limit stopped it.
    least_at_limit: [Option<f64>; 3],
    most: [f64; 3],
}

impl Spent {
    pub fn add(&mut self, status: Status, seconds: f64, nodes: f64) {
        // The memory that a search holds may be far under the limit that it meets.
        let used = [seconds, nodes, f64::NAN];
        for kind in 0..STOPS.len() {
            self.most[kind] = self.most[kind].max(used[kind]);
            if status == STOPS[kind] {
                let least = self.least_at_limit[kind].unwrap_or(f64::INFINITY);
                self.least_at_limit[kind] = Some(least.min(used[kind].max(0.0)));
            }
        }
    }
}

/// One solver's rows of one dataset in one file.
pub struct Provenance<'a> {
    solver: &'a str,
    title: String,
    runs: Vec<&'a RunRecord>,
    /// What each of those runs used, such as `eight or simple`.
    engines: Vec<String>,
    spent: Spent,
}

impl<'a> Provenance<'a> {
    pub fn new(
        (solver, title): (&'a str, String),
        dataset: &str,
        metadata: Option<&'a Metadata>,
        spent: Spent,
    ) -> Self {
        let runs = metadata.map(|metadata| metadata.runs_on(dataset, solver)).unwrap_or_default();
        let engines = runs.iter().map(|run| run.engines_on(dataset, solver).join(" or "));
        let engines = engines.filter(|engines| !engines.is_empty()).collect();
        Self { solver, title, runs, engines, spent }
    }

    /// The least and the greatest of its runs' limits that shaped the rows as they now are: one
    /// whose rows were all tried again under a greater limit no longer counts.
    fn limits(&self, cutoff: f64) -> Option<[Limits; 2]> {
        // A clock may be read a little before or after the limit.
        const SLACK: f64 = 1.05;
        let mut all: Vec<Limits> = self.runs.iter().map(|run| Limits::of(run)).collect();
        all.extend((all.is_empty() && cutoff.is_finite()).then_some(Limits([f64::INFINITY; 3])));
        let mut range = [*all.first()?; 2];
        for kind in 0..STOPS.len() {
            let cap = if kind == 0 { cutoff } else { f64::INFINITY };
            let mut limits: Vec<f64> = all.iter().map(|limits| limits.0[kind].min(cap)).collect();
            limits.sort_by(f64::total_cmp);
            let first = limits[0];
            let last = limits[limits.len() - 1];
            let most = self.spent.most[kind];
            [range[0].0[kind], range[1].0[kind]] = match self.spent.least_at_limit[kind] {
                None => [last, last],
                Some(0.0) => [first, last],
                Some(least) => [
                    *limits.iter().rfind(|&&limit| limit <= least * SLACK).unwrap_or(&first),
                    *limits.iter().find(|&&limit| limit * SLACK >= most).unwrap_or(&last),
                ],
            };
        }
        Some(range)
    }
}

/// What a reader must know before trusting a comparison.
#[derive(Clone)]
pub struct Conditions {
    /// Whether every limit that any search met was the same for all, as far as is known.
    pub fair: bool,
    /// The time limit, if all searches had the same.
    pub time_limit: Option<f64>,
    /// Whether who solved what depends on the clock.
    pub met_time_limit: bool,
    unlike_cpus: bool,
    unlike_engines: bool,
    repeats: usize,
    limits: Option<String>,
    time_caveats: Vec<String>,
}

impl Conditions {
    /// `cutoff` is the report's own time limit.
    pub fn new(origins: &[Provenance], repeats: usize, cutoff: Option<Duration>) -> Self {
        let cutoff = cutoff.map_or(f64::INFINITY, |cutoff| cutoff.as_secs_f64());
        let ranges: Vec<_> = origins.iter().map(|origin| origin.limits(cutoff)).collect();
        let known = || origins.iter().zip(&ranges).filter_map(|(o, range)| Some((o, (*range)?)));
        let of_kind = |kind: usize| known().map(move |(_, [_, high])| high.0[kind]);
        let met = [0, 1, 2].map(|k| origins.iter().any(|o| o.spent.least_at_limit[k].is_some()));
        let fair = [0, 1, 2].map(|kind| {
            let greatest = of_kind(kind).fold(0.0, f64::max);
            known().all(|(o, [low, _])| {
                o.spent.least_at_limit[kind].is_none() || low.0[kind] >= greatest
            })
        });

        // The default memory limit moves with the machine's load, which matters only if it is met.
        let least_memory = of_kind(2).fold(f64::INFINITY, f64::min);
        let describe = |Limits([seconds, nodes, bytes]): Limits| {
            Limits([seconds, nodes, if met[2] { bytes } else { least_memory }]).describe()
        };
        let facts = origins.iter().zip(&ranges).flat_map(|(origin, range)| {
            let facts = range.map_or(["not recorded"; 2].map(String::from), |r| r.map(describe));
            facts.map(|fact| (fact, &*origin.title))
        });
        let advice = match fair {
            [true, true, true] => "",
            [false, ..] => {
                " So the numbers solved are not ranked; --time-limit applies one to all."
            }
            _ => " So the numbers solved are not ranked.",
        };
        let limits = match &grouped(facts)[..] {
            _ if known().next().is_none() => {
                met.contains(&true).then(|| "The limits are not recorded.".to_owned())
            }
            [(only, _)] => Some(format!("Limits of each search: {only}.")),
            groups => Some(format!("Limits differ: {}.{advice}", for_whom(groups))),
        };
        let is_one = fair[0] && ranges.iter().all(Option::is_some);
        let cpus = distinct(origins, |run| run.cpu.clone());
        let engines = grouped(origins.iter().flat_map(|origin| {
            origin.engines.iter().map(|engines| (engines.clone(), &*origin.title))
        }));
        Self {
            fair: fair == [true; 3],
            time_limit: of_kind(0).reduce(f64::max).filter(|limit| limit.is_finite() && is_one),
            met_time_limit: met[0],
            unlike_cpus: cpus.len() > 1,
            unlike_engines: engines.len() > 1,
            repeats,
            limits,
            time_caveats: time_caveats(origins, &cpus, &engines),
        }
    }

    /// Whether the measure's values can be ranked.
    pub fn compares(&self, measure: Measure) -> bool {
        !((self.unlike_cpus || self.unlike_engines) && measure.is_timed())
    }

    /// `heading`, with a dagger if the measure's values come from unlike processors or engines.
    pub fn marked(&self, heading: &str, measure: Measure) -> String {
        format!("{heading}{}", if self.compares(measure) { "" } else { "†" })
    }

    /// The limits, and why the times among `measures` may mislead.
    pub fn notes(&self, measures: &[Measure]) -> Vec<String> {
        let mut notes: Vec<String> = self.limits.iter().cloned().collect();
        for measure in measures {
            if let Measure::Par { factor, .. } = measure {
                notes.push(format!(
                    "PAR-{factor} is the mean time with none left out: a failure counts as {factor} \
                     times the time limit."
                ));
            }
        }
        if measures.iter().any(|measure| measure.is_timed()) {
            notes.extend((self.repeats > 1).then(|| {
                format!("Each search's time is the median of its repeats (up to {}).", self.repeats)
            }));
            notes.extend_from_slice(&self.time_caveats);
        }
        notes
    }

    pub fn flag(&self, table: &mut Table) {
        if self.unlike_cpus && table.context.iter().all(|(key, _)| *key != "unlike_cpus") {
            table.context.push(("unlike_cpus", "true".into()));
        }
    }
}

fn distinct(origins: &[Provenance], fact: fn(&RunRecord) -> String) -> Vec<String> {
    let facts: BTreeSet<String> =
        origins.iter().flat_map(|o| &o.runs).map(|run| fact(run)).collect();
    facts.into_iter().filter(|fact| !fact.is_empty()).collect()
}

/// A line for each reason that the times may mislead.
fn time_caveats(
    origins: &[Provenance],
    cpus: &[String],
    engines: &[(String, Vec<&str>)],
) -> Vec<String> {
    let runs =
        || origins.iter().flat_map(|origin| origin.runs.iter().map(move |&run| (origin, run)));
    let whose = |test: fn(&Provenance, &RunRecord) -> bool| {
        let those = runs().filter(|(origin, run)| test(origin, run));
        grouped(those.map(|(origin, _)| (String::new(), &*origin.title))).pop().map(|group| group.1)
    };
    let builds = distinct(origins, |run| format!("{} {}", run.version, run.build).trim().into());
    let caveats = [
        (cpus.len() > 1).then(|| {
            format!("† Times come from unlike CPUs ({}) and do not compare.", cpus.join("; "))
        }),
        whose(|_, run| run.debug_build).map(|_| "Times come from a debug build.".into()),
        (builds.len() > 1).then(|| format!("Times come from {} different builds.", builds.len())),
        (engines.len() > 1)
            .then(|| format!("† Engines differ, so times are not ranked: {}.", for_whom(engines))),
        whose(|_, run| run.busy).map(|_| "The machine was busy, so times may be too long.".into()),
        whose(|origin, run| run.startup_timed.iter().any(|name| name == origin.solver)).map(
            |titles| {
                format!("Times include the program's start-up for {}.", listed(&titles, "and"))
            },
        ),
    ];
    caveats.into_iter().flatten().collect()
}

/// Each distinct fact, with the solvers that it holds for.
fn grouped<'a>(facts: impl IntoIterator<Item = (String, &'a str)>) -> Vec<(String, Vec<&'a str>)> {
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (fact, title) in facts {
        let titles = groups.entry(fact).or_default();
        titles.extend((!titles.contains(&title)).then_some(title));
    }
    groups.into_iter().collect()
}

/// `2 s for BFS; 300 ms for A* and IDA*`
fn for_whom(groups: &[(String, Vec<&str>)]) -> String {
    let each = |(fact, titles): &(String, Vec<&str>)| format!("{fact} for {}", some_of(titles));
    groups.iter().map(each).collect::<Vec<_>>().join("; ")
}
