//! Tells apart two meanings of a solver's name.
//!
//! On 4x4, three heuristics had weaker partitions before results had a `partition` column. A row of
//! theirs with that cell empty is of the former partition, and so of another solver.

const FIVE_FIVE_FIVE: &str = "1-2-3-4-5/6-7-10-11-15/8-9-12-13-14";
const SIX_SIX_THREE: &str = "1-4-5-8-9-12/2-3-6-7-10-11/13-14-15";

/// What a run now writes in the `partition` cell of this solver's rows on boards of this size.
pub fn partition_of(solver: &str, size: &str) -> Option<&'static str> {
    if size != "4x4" || solver.contains(":partition=") {
        return None;
    }
    match solver.split(':').nth(1)? {
        "pdb" | "pdb-6-6-3" => Some(SIX_SIX_THREE),
        "pdb-5-5-5" => Some(FIVE_FIVE_FIVE),
        _ => None,
    }
}
