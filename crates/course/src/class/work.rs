//! Builds one submission in a scratch copy, and runs it on each board.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io, io::Write};

use tilebench_files::words::printable;
use tilebench_program::{Exit, Limits, PLACEHOLDER, Program, Run};
use tilebench_runner::write_state;
use tilebench_solvers::Instances;

use super::unpack::{Room, Trouble, files_in};
use super::{folder::Student, sandbox::Sandbox};
use super::{sources::Sources, spec::Spec, submissions::Submission};
use crate::grade::{Grader, Mark, Marks, Verdict};
use crate::{Context, Error, text::excerpt};

/// The file that `{file}` names.
const BOARD_FILE: &str = "tilebench-board.txt";
/// How much of a compiler's message is kept. Its first errors are the real ones.
const COMPILER_LINES: usize = 20;

pub struct Job<'a> {
    pub spec: &'a Spec,
    pub grader: &'a Grader<'a>,
    pub sandbox: &'a Sandbox,
    /// The labels of the boards that the student must not see.
    pub hidden: &'a [String],
    pub context: &'a Context<'a>,
    /// When all must be over. The time until then is shared among the boards that are left.
    pub deadline: Option<Instant>,
}

impl Job<'_> {
    /// After each board, `done` gets all the marks, with [`unmarked`](Self::unmarked) ones for the
    /// boards that are left.
    pub fn mark(
        &self,
        submission: &Submission,
        done: &mut dyn FnMut(&[Mark]),
    ) -> Result<Vec<Mark>, Error> {
        if submission.files.is_empty() {
            return Ok(self.fail_all(Verdict::Missing, "nothing was handed in", &[]));
        }
        if submission.is_page {
            let why = "it was handed in as a text entry or a link, which cannot be run: open its page among the submissions";
            return Ok(self.fail_all(Verdict::NeedsReview, why, &[]));
        }
        let failed =
            |error: io::Error| Error::Program(format!("cannot make a scratch copy: {error}"));
        let scratch = self.sandbox.folder()?;
        let mut room = Room::new(256, 10_000);
        let copy = |(from, to): &(PathBuf, PathBuf)| room.copy(from, &scratch.path().join(to));
        match submission.files.iter().try_for_each(copy) {
            Ok(()) => {}
            Err(Trouble::Refused(why)) => {
                return Ok(self.fail_all(Verdict::DoesNotBuild, &why, &[]));
            }
            Err(Trouble::Io(error)) => return Err(failed(error)),
        }
        let files = files_in(scratch.path()).map_err(failed)?;
        let sources = match Sources::find(scratch.path(), &files, &self.spec.languages) {
            Ok(sources) => sources,
            Err((verdict, why)) => return Ok(self.fail_all(verdict, &why, &[])),
        };
        self.sandbox.try_tools(sources.language, self.context)?;
        self.sandbox.hand_over(scratch.path())?;
        if let Some((why, lines)) = self.build(&sources)? {
            return Ok(self.fail_all(Verdict::DoesNotBuild, &why, &lines));
        }
        let mut marks = self.unmarked();
        // Hidden boards come last, or a program could save one and print it for a visible board.
        let boards = self.grader.dataset();
        let mut order: Vec<usize> = (0..boards.len()).collect();
        order.sort_by_key(|&index| self.hidden.iter().any(|label| label == boards.label(index)));
        for (finished, index) in order.into_iter().enumerate() {
            marks[index] = self.mark_board(&sources, index, boards.len() - finished)?;
            self.context.check_cancel()?;
            done(&marks);
        }
        Ok(marks)
    }

    /// The marks of boards that have not had their turn.
    pub fn unmarked(&self) -> Vec<Mark> {
        self.fail_all(Verdict::NoAnswer, "marking was stopped before this board's end", &[])
    }

    /// If it does not build: why, and the start of the compiler's message.
    fn build(&self, sources: &Sources) -> Result<Option<(String, Vec<String>)>, Error> {
        let Some(build) = &sources.language.build else { return Ok(None) };
        let memory = self.spec.limits.memory.max(Some(2 << 30));
        let limits = self.within(Limits::default().time(self.spec.build_time).memory(memory), 2);
        let command = self.sandbox.command(sources.fill(build), &sources.folder)?;
        let run =
            match self.sandbox.run(&command, &sources.home, String::new(), limits, self.context) {
                Ok(run) if run.exit == Exit::Success => return Ok(None),
                Ok(run) => run,
                Err(error) => return Ok(Some((students_fault(error)?, Vec::new()))),
            };
        let message = format!("{}\n{}", run.errors, run.output);
        let message = anstream::adapter::strip_str(&message).to_string();
        let show = |line: &str| {
            format!("     | {}", printable(&line.chars().take(200).collect::<String>()))
        };
        let lines = message.lines().filter(|line| !line.trim().is_empty()).take(COMPILER_LINES);
        let why = match message.lines().find(|line| line.to_lowercase().contains("error")) {
            Some(line) if matches!(run.exit, Exit::Failed(_)) => excerpt(line, 200),
            _ => format!("the compiler {}", run.describe()),
        };
        Ok(Some((why, lines.map(show).collect())))
    }

    /// `left` counts this board and those after it.
    fn mark_board(&self, sources: &Sources, index: usize, left: usize) -> Result<Mark, Error> {
        let Self { grader, .. } = self;
        let case = grader.dataset().case(index);
        let board = write_state(self.spec.notation, &case, case.input()).map_err(Error::Input)?;
        if !sources.is_at_home(&sources.folder) {
            return Ok(grader.fail(index, Verdict::Crashed, "it moved or removed its own folder"));
        }
        Ok(match self.run_fairly(sources, &board, left) {
            Ok((run, Some(why))) if run.exit == Exit::Success => {
                Mark { wall: Some(run.wall), ..grader.fail(index, Verdict::NoAnswer, &why) }
            }
            Ok((mut run, _)) => {
                // The scratch folder's name differs each time, and means nothing to the student.
                run.errors = run.errors.replace(&*sources.folder.join("").to_string_lossy(), "");
                grader.mark_run(index, &run)
            }
            Err(error) => grader.fail(index, Verdict::DoesNotBuild, &students_fault(error)?),
        })
    }

    /// A busy machine must cost no marks. So a program that timed out without having had the
    /// processor for most of its time runs once more, for longer, and its CPU time decides.
    fn run_fairly(
        &self,
        sources: &Sources,
        board: &str,
        left: usize,
    ) -> Result<(Run, Option<String>), Error> {
        let limits = self.within(self.spec.limits, left);
        let first = self.run(sources, board, limits)?;
        let share = first.0.cpu.div_duration_f64(first.0.wall);
        let starved = first.0.exit == Exit::TimedOut && share < 0.8 && self.deadline.is_none();
        let Some(time) = limits.time.filter(|_| starved) else { return Ok(first) };
        let second =
            self.run(sources, board, limits.time(time.mul_f64((1.25 / share).min(5.0))))?;
        Ok(if second.0.exit == Exit::TimedOut || second.0.cpu > time { first } else { second })
    }

    /// The run, whose output is the answer file if there is to be one; or why that cannot be read.
    fn run(
        &self,
        sources: &Sources,
        board: &str,
        limits: Limits,
    ) -> Result<(Run, Option<String>), Error> {
        let Spec { arguments, template, answer_file, .. } = self.spec;
        let mut words = sources.fill(&sources.language.run);
        words.extend(arguments.iter().flat_map(Program::words).cloned());
        let command = self.sandbox.command(words, &sources.folder)?;
        let filled = command.filled("{file}", BOARD_FILE);
        let in_file = filled != command;
        // We have the teacher's rights, so we follow no link that the program has made.
        let is_safe = |path: &Path| path.parent().is_some_and(|folder| sources.is_at_home(folder));
        let path = sources.folder.join(BOARD_FILE);
        if in_file && is_safe(&path) {
            let _ = fs::remove_file(&path);
            // If the program has spoilt its own folder, it will not find the board.
            let _ = fs::File::create_new(&path).and_then(|mut file| writeln!(file, "{board}"));
        }
        let input = match template {
            Some(template) => template.replace(PLACEHOLDER, board),
            None if in_file || command.takes_argument() => String::new(),
            None => format!("{board}\n"),
        };
        let answer = answer_file.as_ref().map(|name| (name, sources.folder.join(name)));
        if let Some((_, path)) = answer.as_ref().filter(|(_, path)| is_safe(path)) {
            // One that was handed in, or is left from the last board, is no answer to this one.
            let _ = fs::remove_file(path);
        }
        let command = filled.filled(PLACEHOLDER, board);
        let mut run = self.sandbox.run(&command, &sources.home, input, limits, self.context)?;
        let Some((name, path)) = answer else { return Ok((run, None)) };
        let text = match path.symlink_metadata() {
            Ok(file) if file.len() > limits.output => Err("is past the output limit".to_owned()),
            Ok(file) if file.is_file() && is_safe(&path) => fs::read(&path)
                .map_err(|error| format!("cannot be read: {error}"))
                .and_then(|bytes| {
                    let text =
                        tilebench_files::decode(&bytes).map(|decoded| decoded.text.into_owned());
                    text.map_err(|_| "is not text".to_owned())
                }),
            _ => Err("was not written".to_owned()),
        };
        run.output = text.clone().unwrap_or_default();
        Ok((run, text.err().map(|why| format!("{} {why}", name.display()))))
    }

    /// `limits`, with at most one of so many `shares` of the time that is left.
    fn within(&self, mut limits: Limits, shares: usize) -> Limits {
        if let Some(deadline) = self.deadline {
            let share = deadline.saturating_duration_since(Instant::now()) / shares as u32;
            let share = std::time::Duration::from_millis(share.as_millis() as u64);
            limits.time = limits.time.min(Some(share));
            limits.memory = limits.memory.min(self.spec.gradescope.memory);
        }
        limits
    }

    fn fail_all(&self, verdict: Verdict, why: &str, lines: &[String]) -> Vec<Mark> {
        let fail = |index| Mark { read: lines.to_vec(), ..self.grader.fail(index, verdict, why) };
        (0..self.grader.dataset().len()).map(fail).collect()
    }
}

/// The reason, if the student's own executable cannot start. A missing compiler or interpreter is
/// the teacher's fault, and stays an error.
fn students_fault(error: Error) -> Result<String, Error> {
    match error {
        Error::Start { program, cause } if program.starts_with("./") => {
            Ok(format!("cannot start `{}`: {cause}", printable(&program)))
        }
        other => Err(other),
    }
}

impl Spec {
    /// Builds and runs a folder, zip or file as `grade-class` would, on boards whose lengths are
    /// proved here, so that it needs no key. Nothing is confined.
    /// `done` is called after each board.
    pub fn check<'a>(
        &self,
        name: &str,
        submission: &Path,
        boards: &'a dyn Instances,
        context: &'a Context<'a>,
        mut done: impl FnMut(),
    ) -> Result<Marks<'a>, Error> {
        let submission =
            Submission::at(submission).map_err(|error| Error::at(submission, error))?;
        let grader = Grader::new(boards, self.rules, context)?.demanding(self.demands.clone());
        let sandbox = &Sandbox::open()?;
        let job =
            Job { spec: self, grader: &grader, sandbox, hidden: &[], context, deadline: None };
        Ok(Marks::new(name, boards, job.mark(&submission, &mut |_| done())?))
    }

    /// A grader that takes the lengths of `boards` from the key.
    pub(super) fn grader<'a>(
        &self,
        boards: &'a dyn Instances,
        context: &'a Context<'a>,
    ) -> Grader<'a> {
        Grader::trusting(boards, self.rules, context).demanding(self.demands.clone())
    }

    pub(super) fn marks<'a>(&self, student: &'a Student, marks: Vec<Mark>) -> Marks<'a> {
        let mut marks = Marks::new(&student.name, &student.boards, marks);
        marks.points = self.points.unwrap_or(marks.points);
        marks.hidden = student.hidden.clone();
        marks
    }
}
