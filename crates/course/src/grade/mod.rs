//! Marks a program, or a file of answers, against proven shortest lengths.

mod answers;
mod feedback;
#[cfg(test)]
mod format_tests;
pub(crate) mod gradebook;
mod judge;
mod mark;
mod marks;
#[cfg(test)]
mod reading_tests;
#[cfg(test)]
mod tests;
mod verdict;

use tilebench_dataset::{Dataset, Instance};
use tilebench_program::{Exit, Run};
use tilebench_puzzle::Board;
use tilebench_search::Cost;
use tilebench_solvers::Solver;

use self::judge::{Judgement, Question};
pub use self::{answers::Answers, judge::Rules, marks::Marks};
pub(crate) use self::{mark::Mark, marks::ONLY_VISIBLE, verdict::Verdict};
use crate::answer::Format;
use crate::context::Prover;
use crate::explain::Bounds;
use crate::text::quote;
use crate::{Context, Error, Program};

/// What an assignment may ask for besides the [`Rules`].
#[derive(Clone, Default)]
pub(crate) struct Demands {
    pub format: Format,
    /// The algorithm whose counts a program's must fit.
    pub algorithm: Option<Solver>,
    /// A right answer passes whatever the exit code.
    pub any_exit: bool,
}

/// A dataset with its shortest lengths, ready to mark answers.
pub struct Grader<'a> {
    dataset: &'a Dataset,
    rules: Rules,
    demands: Demands,
    context: &'a Context<'a>,
    /// `None` for a board that is unsolvable, or whose length is neither known nor needed.
    shortest: Vec<Option<Cost>>,
    warnings: Vec<String>,
}

impl<'a> Grader<'a> {
    /// Proves each board's shortest length. A stated one is used only past 16 cells, where a proof
    /// may take hours.
    pub fn new(
        dataset: &'a Dataset,
        rules: Rules,
        context: &'a Context<'a>,
    ) -> Result<Self, Error> {
        let mut grader = Self::trusting(dataset, rules, context);
        grader.shortest.clear();
        for run in dataset.instances.chunk_by(|a, b| a.goal() == b.goal()) {
            let prover = Prover::new(context, run[0].goal())?;
            for instance in run {
                let shortest = grader.prove(instance, &prover)?;
                grader.shortest.push(shortest);
            }
        }
        Ok(grader)
    }

    /// Takes the dataset's stated lengths as they are.
    pub(crate) fn trusting(dataset: &'a Dataset, rules: Rules, context: &'a Context<'a>) -> Self {
        let shortest = dataset.instances.iter().map(Instance::stated_length).collect();
        Self {
            dataset,
            rules,
            demands: Demands::default(),
            context,
            shortest,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn demanding(self, demands: Demands) -> Self {
        Self { demands, ..self }
    }

    pub(crate) fn dataset(&self) -> &'a Dataset {
        self.dataset
    }

    /// Reads only the last match of a regular expression as the answer, or its first group.
    pub fn with_pattern(mut self, pattern: &str) -> Result<Self, Error> {
        self.demands
            .format
            .set_pattern(pattern)
            .map_err(|why| Error::Input(format!("the answer's pattern is {why}")))?;
        Ok(self)
    }

    fn prove(&mut self, instance: &Instance, prover: &Prover) -> Result<Option<Cost>, Error> {
        let (board, label, stated) = (instance.board(), instance.label(), instance.stated_length());
        if !board.can_reach(instance.goal()) {
            self.warnings.extend(instance.length_mismatch(None));
            return Ok(None);
        }
        let optional = self.rules.any_path || stated.is_some();
        let path = match board.size().cells() {
            17.. if optional => prover.quickly(board),
            _ => prover.thoroughly(board),
        };
        self.context.check_cancel()?;
        if let Some(path) = path {
            let length = Some(path.len() as Cost);
            self.warnings.extend(instance.length_mismatch(length));
            return Ok(length);
        }
        if !optional {
            return Err(Error::Unproven(format!(
                "board {label} is too hard to prove its shortest length: state the length in the \
                 dataset, or accept longer paths with --any-path"
            )));
        }
        let trusted =
            |length| format!("board {label}: its stated length, {length}, is not checked");
        self.warnings.extend(stated.map(trusted));
        Ok(stated)
    }

    /// Stated lengths that are wrong, or that could not be checked.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Marks a file of answers. `name` is the student's.
    pub fn mark_answers(&self, name: &str, answers: &Answers) -> Marks<'a> {
        let mark = |index| match answers.get(index) {
            Some(text) => self.mark_text(index, text),
            None => self.fail(index, Verdict::NoAnswer, "the file has no answer for this board"),
        };
        Marks::new(name, self.dataset, (0..self.shortest.len()).map(mark).collect())
    }

    /// Runs a program once for each board, one at a time, and calls `done` after each.
    pub fn mark_program(
        &self,
        name: &str,
        program: &Program,
        mut done: impl FnMut(),
    ) -> Result<Marks<'a>, Error> {
        for goal in self.dataset.goals() {
            program.notation().write(goal)?;
        }
        let mut marks = Vec::new();
        for (index, instance) in self.dataset.instances.iter().enumerate() {
            marks.push(self.mark_run(index, &program.run_on(instance.board())?));
            done();
        }
        Ok(Marks::new(name, self.dataset, marks))
    }

    pub(crate) fn mark_run(&self, index: usize, run: &Run) -> Mark {
        let fault = match run.exit {
            Exit::Success => None,
            Exit::Failed(_) => Some(Verdict::Crashed),
            Exit::TimedOut => Some(Verdict::TimedOut),
            Exit::OutOfMemory => Some(Verdict::OutOfMemory),
            Exit::Flooded => Some(Verdict::TooMuchOutput),
        };
        let answered = || self.mark_text(index, &run.output);
        let mark = fault.map_or_else(answered, |verdict| {
            let excused = (verdict == Verdict::Crashed && self.demands.any_exit).then(answered);
            // Without an answer, the crash is what there is to say.
            let stands = |mark: &Mark| mark.passed || mark.length.is_some() && mark.needs_review();
            excused.filter(stands).unwrap_or_else(|| Mark {
                read: quote(
                    0..,
                    if run.errors.trim().is_empty() { &run.output } else { &run.errors },
                ),
                ..self.fail(index, verdict, &format!("it {}", run.describe()))
            })
        });
        Mark { wall: Some(run.wall), ..mark }
    }

    pub(crate) fn fail(&self, index: usize, verdict: Verdict, why: &str) -> Mark {
        Mark::new(Judgement::new(verdict, why), self.rules, self.shortest[index])
    }

    fn mark_text(&self, index: usize, text: &str) -> Mark {
        let instance = &self.dataset.instances[index];
        let (start, goal, shortest) = (instance.board(), instance.goal(), self.shortest[index]);
        let distance_to = |other: &Board| {
            let solver = self.context.prepare("idastar:linear-conflict", other).ok()?;
            let outcome = solver.solve(start, &self.context.control(1_000_000));
            outcome.path().map(|path| path.len() as Cost)
        };
        let question = Question { start, goal, shortest, distance_to: &distance_to };
        let judgement = question.judge(text, self.rules, &self.demands.format);
        let mut mark = Mark::new(judgement, self.rules, shortest);
        if mark.passed
            && shortest.is_some()
            && let Some(algorithm) = &self.demands.algorithm
        {
            let bounds = Bounds::new(algorithm, start, goal, self.context);
            match (mark.counts.expansions().or(mark.counts.generated), bounds) {
                (Some(count), Some(bounds)) if !bounds.allow(count) => {
                    (mark.verdict, mark.passed) = (Verdict::NeedsReview, false);
                    (mark.detail, mark.cause) = (bounds.object_to(count), bounds.likeness(count));
                }
                (Some(_), Some(_)) => {}
                (Some(_), None) => {
                    mark.detail = "this board is too hard to check a count on".to_owned()
                }
                (None, _) => mark.detail = NO_COUNT.to_owned(),
            }
        }
        mark
    }
}

/// The remark on a right answer whose algorithm could not be checked.
pub(crate) const NO_COUNT: &str = "it prints no count of nodes, so its algorithm is not checked";
