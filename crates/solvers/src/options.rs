//! The options that belong to no one algorithm, and the order of all in a name.

use tilebench_core::{Options, Parameter};
use tilebench_heuristics::Partition;
use tilebench_puzzle::MoveOrder;

pub(crate) const UNDO: Parameter = Parameter::choice(
    "undo",
    &["skip", "count"],
    "whether the move that undoes the last one is made and counted",
);

pub(crate) const ORDER: Parameter = Parameter::text(
    "order",
    ["udlr", "udlr, or any order of those"],
    |text| text.parse::<MoveOrder>().map(|order| order.to_string()).map_err(|why| why.to_string()),
    "the order in which the blank's moves are tried",
);

pub(crate) const ENGINE: Parameter = Parameter::choice(
    "engine",
    &["auto", "simple"],
    "the fastest engine that fits, or the generic loop; same counts",
);

pub(crate) const PARTITION: Parameter = Parameter::text(
    "partition",
    ["", "groups such as 1-2-3-4/5-6-7-8"],
    |text| {
        text.parse::<Partition>().map(|groups| groups.to_string()).map_err(|why| why.to_string())
    },
    "the groups of tiles of a pattern database",
);

pub(crate) const PARTITIONS: Parameter = Parameter::whole(
    "partitions",
    "5",
    [1, 5],
    "how many of the built-in partitions of 5x5 a zero-aware database looks up",
);

/// Where a key stands in a canonical name. Those that are not listed stand at the `*`, in the order
/// of their declaration.
pub(crate) fn place(key: &str) -> usize {
    const KEYS: [&str; 11] = [
        "partition",
        "partitions",
        "weight",
        "*",
        "prune",
        "duplicates",
        "goal-test",
        "undo",
        "ties",
        "order",
        "engine",
    ];
    KEYS.iter().position(|&listed| listed == key).unwrap_or(3)
}

/// `KEY=VALUE` for each option that is not at its default.
pub(crate) fn changed(options: &Options) -> Vec<String> {
    let mut changed: Vec<_> =
        options.iter().filter(|(option, value)| *value != option.default()).collect();
    changed.sort_by_key(|(option, _)| place(option.key()));
    changed.iter().map(|(option, value)| format!("{}={value}", option.key())).collect()
}
