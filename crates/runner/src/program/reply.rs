//! The last line of a program's output.

use serde_json::{Map, Value};
use tilebench_files::words::printable;
use tilebench_solvers::Case;

use crate::{Measures, Status};

/// What a program says in the last line of its output, with its path replayed. `wall_seconds` is its own figure.
pub fn read_reply(output: &str, case: &Case, counters: &[String]) -> Result<Measures, String> {
    let mut lines = output.lines().map(str::trim);
    let last = lines.next_back().unwrap_or_default();
    // An empty line is the right answer at the goal, and elsewhere just a line too many.
    let line = match lines.rfind(|line| !line.is_empty()) {
        Some(line) if last.is_empty() && (line.starts_with('{') || !case.is_solved()) => line,
        _ => last,
    };
    let mut measures = Measures::default();
    let moves = match line.starts_with('{') {
        true => read_object(line, counters, &mut measures)?,
        false => line.to_owned(),
    };
    if moves.eq_ignore_ascii_case("unsolvable") {
        measures.status = Status::Unsolvable;
        return Ok(measures);
    }
    let solution = case.replay(&moves).map_err(|why| match line {
        "" => "it printed nothing".to_owned(),
        _ => format!("its last line, `{:.60}`, is no solution: {why}", printable(line)),
    })?;
    measures.status = Status::Solved;
    Ok(measures.with_solution(Some(solution)))
}

/// The moves. Keys that were not declared are left alone.
fn read_object(line: &str, counters: &[String], measures: &mut Measures) -> Result<String, String> {
    let object: Map<String, Value> =
        serde_json::from_str(line).map_err(|why| format!("its last line is not JSON: {why}"))?;
    let given = |key: &str| object.get(key).filter(|value| !value.is_null());
    let wrong = |key: &str, what: &str| {
        format!("its `{key}` is {:.60}, which is not {what}", object[key].to_string())
    };
    let count = |key: &str| {
        let whole = |n: &f64| n.fract() == 0.0 && (0.0..u64::MAX as f64).contains(n);
        let read =
            |value: &Value| value.as_u64().or(value.as_f64().filter(whole).map(|n| n as u64));
        given(key).map(|value| read(value).ok_or_else(|| wrong(key, "a count"))).transpose()
    };
    measures.expanded = count("expanded")?;
    measures.generated = count("generated")?;
    for name in counters {
        measures.counted.extend(count(name)?.map(|count| (name.clone(), count)));
    }
    let seconds = given("seconds").map(|value| value.as_f64().filter(|&seconds| seconds >= 0.0));
    measures.wall_seconds =
        seconds.map(|s| s.ok_or_else(|| wrong("seconds", "a time"))).transpose()?;

    let word = |value: &Value| match value {
        Value::String(word) => Some(word.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let moves = match given("moves").ok_or("its JSON has no `moves`")? {
        Value::Array(list) => {
            list.iter().map(word).collect::<Option<Vec<_>>>().map(|w| w.join(" "))
        }
        value => word(value),
    };
    moves.ok_or_else(|| wrong("moves", "text or a list of moves"))
}
