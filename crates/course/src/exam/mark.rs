//! Holds one student's typed answers against the key, and explains the wrong ones.

use tilebench_solvers::{Case, Registry};

use super::pages::label;
use super::question::{PARTS, Question};
use super::typed::Entry;
use crate::Error;
use crate::grade::{self, Mark, Verdict};

/// Marks answers to some questions.
pub struct Marker<'a> {
    questions: &'a [Question],
    /// For each question, the searches that may have been done instead.
    mistakes: Vec<Vec<Question>>,
}

impl<'a> Marker<'a> {
    pub fn new(questions: &'a [Question], registry: &Registry) -> Self {
        let mistakes = questions.iter().map(|question| question.mistakes(registry)).collect();
        Self { questions, mistakes }
    }

    /// What each of its marks is given for, if all are worth so many `points` together.
    pub fn questions(&self, points: f64) -> Vec<grade::Question> {
        let points = points / (self.questions.len() * PARTS.len()) as f64;
        let mut all = Vec::new();
        for (at, question) in self.questions.iter().enumerate() {
            let labels = (0..PARTS.len()).map(|part| label(at, question, part));
            all.extend(labels.map(|part| grade::Question {
                part,
                points,
                ..grade::Question::whole()
            }));
        }
        all
    }

    /// A mark for each part of each question. `unread` names any files that are not text.
    pub fn mark(
        &self,
        case: &Case,
        entries: &[Entry],
        unread: &[String],
    ) -> Result<Vec<Mark>, Error> {
        let mut marks = Vec::new();
        for (at, question) in self.questions.iter().enumerate() {
            let own: Vec<&Entry> =
                entries.iter().filter(|entry| entry.question == Some(at)).collect();
            for (part, right) in question.work(case)?.answers.iter().enumerate() {
                let mut mark = match find(&own, part, right) {
                    Ok(nodes) if is_right(nodes, right, part) => {
                        marks.push(Mark { passed: true, ..Mark::new(Verdict::Right, "") });
                        continue;
                    }
                    Ok(nodes) => Mark {
                        cause: self.explain(case, at, part, nodes, right),
                        ..Mark::new(Verdict::Wrong, stray(nodes, right))
                    },
                    Err((verdict, why)) => Mark::new(verdict, why),
                };
                mark.detail += &format!(" The answer is {}.", right.join(", "));
                let read = own.iter().filter(|entry| entry.part.is_none_or(|other| other == part));
                mark.read = quote(read.copied());
                marks.push(mark);
            }
        }

        // An answer is missing only if it cannot be among what was not understood.
        let is_doubtful = |entry: &&Entry| match entry.question {
            _ if entry.is_remark => entries.iter().all(|other| other.is_remark),
            Some(at) => marks[at * PARTS.len()..][..PARTS.len()].iter().any(Mark::needs_review),
            None => true,
        };
        let doubtful = [unread, &quote(entries.iter().filter(is_doubtful))].concat();
        for mark in marks.iter_mut().filter(|mark| mark.verdict == Verdict::NoAnswer) {
            if !doubtful.is_empty() {
                mark.put_to_review("It may be in what could not be read");
                mark.read.clone_from(&doubtful);
            }
        }
        Ok(marks)
    }

    /// The nearest convention under which `nodes` would be right.
    fn explain(
        &self,
        case: &Case,
        at: usize,
        part: usize,
        nodes: &[String],
        right: &[String],
    ) -> Option<String> {
        let gives_them = |other: &&Question| {
            other.work(case).is_ok_and(|worked| is_right(nodes, &worked.answers[part], part))
        };
        let question = &self.questions[at];
        let Some(other) = self.mistakes[at].iter().find(gives_them) else {
            let firsts = nodes.iter().enumerate().filter(|&(at, node)| !nodes[..at].contains(node));
            let lists_again = part == 0 && firsts.map(|(_, node)| node).eq(right);
            return lists_again
                .then(|| "it lists nodes again that are to be passed over".to_owned());
        };
        Some(match other.algorithm.name == question.algorithm.name {
            true => format!("it follows other rules: “{}”", question.departures(other).join(" ")),
            false => format!("it is the answer for {}", other.algorithm.title),
        })
    }
}

/// The answer to one part among a question's entries, or why there is no sure one.
fn find<'e>(
    entries: &[&'e Entry],
    part: usize,
    right: &[String],
) -> Result<&'e [String], (Verdict, &'static str)> {
    let under = |part: Option<usize>| -> Vec<&'e Entry> {
        entries.iter().copied().filter(|entry| entry.part == part && !entry.is_remark).collect()
    };
    let review = |why| Err((Verdict::NeedsReview, why));
    let unlabelled = under(None);
    let open: Vec<usize> = (0..PARTS.len()).filter(|&part| under(Some(part)).is_empty()).collect();
    match &under(Some(part))[..] {
        _ if unlabelled.len() > open.len() => review("There are more lists than answers."),
        all if all.iter().any(|entry| entry.nodes.is_none()) => {
            review("It is not a plain list of this graph's nodes.")
        }
        [first, others @ ..] if others.iter().all(|other| other.nodes == first.nodes) => {
            Ok(first.nodes.as_deref().unwrap_or_default())
        }
        [_, ..] => review("There is more than one answer."),
        [] if entries.iter().all(|entry| entry.part.is_some_and(|other| other != part)) => {
            Err((Verdict::NoAnswer, "Nothing was found for it."))
        }
        // Lists that do not name their parts are taken in the sheet's order, but never marked wrong so.
        [] => match open.iter().zip(unlabelled).find(|(open, _)| **open == part) {
            Some((_, Entry { nodes: Some(nodes), .. })) if is_right(nodes, right, part) => {
                Ok(nodes)
            }
            _ => review("No list is labelled as this one."),
        },
    }
}

/// An order may leave out the goal, which is not expanded, and a path the start, which is no move.
fn is_right(nodes: &[String], right: &[String], part: usize) -> bool {
    let shortened = if PARTS[part] == "order" { &right[..right.len() - 1] } else { &right[1..] };
    nodes == right || nodes == shortened
}

/// Where a wrong answer first leaves the right one.
fn stray(nodes: &[String], right: &[String]) -> String {
    let same = nodes.iter().zip(right).take_while(|(a, b)| a == b).count();
    let step = same + 1;
    match (nodes.get(same), right.get(same)) {
        (Some(typed), Some(due)) => {
            format!("It first strays at step {step}, with {typed} in place of {due}.")
        }
        (None, Some(due)) => format!("It stops before step {step}, which is {due}."),
        _ => format!("It goes on at step {step}, after the goal."),
    }
}

/// The entries' lines, each once.
fn quote<'e>(entries: impl Iterator<Item = &'e Entry>) -> Vec<String> {
    let quoted = entries.take(20).map(|entry| format!("     | {}", entry.line));
    let mut lines: Vec<String> = quoted.collect();
    lines.dedup();
    lines
}
