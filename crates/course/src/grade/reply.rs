//! From the last line of a program's output to a verdict, in any domain.

use tilebench_runner::{Status, read_reply};
use tilebench_solvers::Case;

use super::Mark;
use super::verdict::Verdict;
use crate::answer::Counts;
use crate::text::quote;

/// Costs that differ by less than this share of the least are sums that were rounded differently.
const ROUNDING: f64 = 1e-9;

/// `least` is the least cost, if that is known. It is infinite if there is no path.
pub fn judge(case: &Case, least: Option<f64>, output: &str) -> Mark {
    let read = quote(0.., output);
    let reply = match read_reply(output, case, &[]) {
        Ok(reply) => reply,
        Err(why) if read.is_empty() => return Mark::new(Verdict::NoAnswer, why),
        Err(why) => return Mark { read, ..Mark::new(Verdict::WrongPath, why) },
    };
    let verdict = match (reply.cost, least) {
        (None, Some(f64::INFINITY)) => Verdict::Unsolvable,
        (None, None) if case.is_solvable().is_none() => Verdict::NeedsReview,
        (None, _) => Verdict::WrongAboutSolvability,
        (Some(_), None) => Verdict::Valid,
        (Some(cost), Some(least)) if cost - least <= ROUNDING * least => Verdict::Optimal,
        (Some(cost), Some(least)) if case.has_unit_costs() => {
            Verdict::TooLong((cost - least) as u64)
        }
        (Some(_), Some(_)) => Verdict::TooCostly,
    };
    let detail = match verdict {
        Verdict::NeedsReview => "it says that there is no path, which could not be checked",
        Verdict::WrongAboutSolvability => "it says that there is no path, but there is one",
        _ => "",
    };
    Mark {
        length: reply.length.map(u64::from),
        cost: reply.cost.filter(|_| !case.has_unit_costs()),
        moves: (reply.status == Status::Solved).then_some(reply.moves),
        counts: Counts {
            expanded: reply.expanded,
            generated: reply.generated,
            ..Counts::default()
        },
        read,
        ..Mark::new(verdict, detail)
    }
}
