//! Finds a board's label on its line, and makes the labels of a dataset distinct.

use std::collections::HashSet;

use compact_str::{CompactString, ToCompactString, format_compact};

use super::faults::Faults;
use super::line::Line;
use super::margin::is_goal_label;
use super::token::fold;
use crate::Dataset;

/// The label in the text before byte `end`, without the punctuation around it.
pub fn before(line: &Line<'_>, end: usize) -> CompactString {
    let noise = |c: char| fold(c).is_whitespace() || "([{<,;|:=/'\"`".contains(fold(c));
    let before =
        line.text[..end].trim_start_matches(|c: char| c != '"' && (noise(c) || "-*•".contains(c)));
    if let Some((quoted, _)) = before.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return quoted.into();
    }
    let name = before.split([',', ';', '\t', '|', '=']).next().unwrap_or_default();
    // `boards = [(…),` names a list that goes on, not its first board.
    if before.contains('=') && line.is_open() && !is_goal_label(name, before) {
        return CompactString::default();
    }
    let name = name.trim_end_matches(|c| noise(c) || c == '.').trim_start_matches(noise);
    name.strip_suffix([')', ']']).filter(|_| !name.contains(['(', '['])).unwrap_or(name).into()
}

/// Gives every instance a label that no other has.
pub fn make_distinct(Dataset { instances, warnings, .. }: &mut Dataset) {
    // The same word before every board, as in `Board(…)`, labels none of them.
    let uniform = instances.len() > 1 && instances.iter().all(|it| it.label == instances[0].label);
    for (position, instance) in (1u64..).zip(instances.iter_mut()) {
        if uniform || instance.label.is_empty() {
            instance.label = position.to_compact_string();
        }
    }
    if uniform {
        return;
    }
    let mut seen = HashSet::with_capacity(instances.len());
    let repeats: Vec<usize> =
        (0..instances.len()).filter(|&at| !seen.insert(instances[at].label.clone())).collect();
    let mut faults = Faults::default();
    for at in repeats {
        let old = instances[at].label.clone();
        let label = &mut instances[at].label;
        while seen.contains(label) {
            *label = format_compact!("{label} ({})", at + 1);
        }
        let message = format!("an earlier board is labelled `{old}`, so this one is `{label}`");
        faults.warn("repeat", 0, instances[at].place.say(message));
    }
    warnings.extend(faults.take_warnings());
}
