//! Whether a heuristic is zero at the goal, never negative, admissible and consistent.

use std::fmt;

use tilebench_solvers::Case;

use super::survey::Survey;
use crate::space::Move;
use crate::text::{decimal, plural, thousands};

/// One property, and how it fails, if it does.
pub struct Finding {
    name: &'static str,
    pub failure: Option<Failure>,
}

pub struct Failure {
    extent: String,
    /// The counterexample nearest the goal: one state, or two that are a move apart.
    states: Vec<Case>,
    remarks: [String; 2],
}

/// A property of single states, which `fails` tests on a value and the true distance.
fn of_states(
    name: &'static str,
    verb: &str,
    survey: &Survey,
    values: &[f64],
    fails: impl Fn(f64, f64) -> bool,
) -> Finding {
    let Survey { distances, space, .. } = survey;
    let faults: Vec<_> =
        (0..distances.len()).filter(|&at| fails(values[at], distances[at].cost)).collect();
    let nearest = faults.iter().min_by(|&&a, &&b| distances[a].cost.total_cmp(&distances[b].cost));
    let failure = nearest.map(|&at| {
        let truth = match distances[at].cost {
            0.0 if space.states[at].is_solved() => "this is the goal".to_owned(),
            f64::INFINITY => "there is no path".to_owned(),
            cost if survey.case().has_unit_costs() => {
                format!("the shortest path has {}", plural(cost as u64, "move"))
            }
            cost => format!("the cheapest path costs {}", decimal(cost)),
        };
        Failure {
            extent: format!(
                "{verb} on {} of {}. Nearest the goal",
                thousands(faults.len() as u64),
                plural(distances.len() as u64, survey.case().noun())
            ),
            states: vec![space.states[at].clone()],
            remarks: [format!("h = {}", decimal(values[at])), truth],
        }
    });
    Finding { name, failure }
}

pub fn zero_at_goal(survey: &Survey, values: &[f64]) -> Finding {
    of_states("Zero at the goal", "it is not 0", survey, values, |value, truth| {
        truth == 0.0 && value.abs() > survey.tolerance
    })
}

pub fn never_negative(survey: &Survey, values: &[f64]) -> Finding {
    of_states("Never negative", "it is below 0", survey, values, |value, _| {
        value < -survey.tolerance
    })
}

pub fn admissible(survey: &Survey, values: &[f64]) -> Finding {
    of_states("Admissible", "it overestimates", survey, values, |value, truth| {
        value > truth + survey.tolerance
    })
}

pub fn consistent(survey: &Survey, values: &[f64]) -> Finding {
    let Survey { distances, space, tolerance, .. } = survey;
    let falls = |step: &&Move| values[step.from] > step.cost + values[step.to] + tolerance;
    let faults: Vec<_> = space.moves.iter().filter(falls).collect();
    let distance = |step: &Move| distances[step.from].cost;
    let nearest = faults.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let failure = nearest.map(|&&Move { from, to, cost }| {
        let (most, price) = match survey.case().has_unit_costs() {
            true => ("1", String::new()),
            false => ("the cost", format!(" that costs {}", decimal(cost))),
        };
        Failure {
            extent: format!(
                "it falls by over {most} on {} of {}. Nearest the goal",
                thousands(faults.len() as u64),
                plural(space.moves.len() as u64, "move")
            ),
            states: vec![space.states[from].clone(), space.states[to].clone()],
            remarks: [
                format!("h falls from {} to {}", decimal(values[from]), decimal(values[to])),
                format!("in one move{price}"),
            ],
        }
    });
    Finding { name: "Consistent", failure }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Failure { extent, states, remarks }) = &self.failure else {
            return writeln!(f, "{:<18}yes", self.name);
        };
        writeln!(f, "{:<18}NO: {extent}:\n", self.name)?;
        let drawings: Vec<_> = states.iter().map(|state| state.rows(&state.start())).collect();
        let lines = |row: usize| {
            let parts: Vec<_> = drawings.iter().filter_map(|rows| rows.get(row).cloned()).collect();
            parts.join(if row == 0 { "  ->  " } else { "      " })
        };
        let width = lines(0).chars().count();
        for row in 0..drawings[0].len().max(remarks.len()) {
            let remark = remarks.get(row).map_or("", String::as_str);
            let line = format!("{:18}{:width$}    {remark}", "", lines(row));
            writeln!(f, "{}", line.trim_end())?;
        }
        writeln!(f)
    }
}
