//! `tilebench grade-class`, and the command that a Gradescope autograder runs

use std::io::{self, Write};
use std::path::PathBuf;
use std::{process::ExitCode, time::Duration};

use indicatif::ProgressBar;
use tilebench_course::exam::Homework;
use tilebench_course::{ClassResults, Error, Folder};
use tilebench_files::words::printable;
use tilebench_solvers::Registry;

use super::exam;
use crate::course::{blame, cancel_on_stop, context};
use crate::failure::{bad_input, note};
use crate::limits::{LimitArgs, ThreadArgs};
use crate::outputs;

/// Build, run and mark a whole class's submissions
///
/// FOLDER/assignment.toml says how. It writes the gradebook (grades.csv), a file for Canvas to
/// import (canvas.csv), each student's feedback, a page for you (summary.html), and the answers that
/// need your decision (review.csv). Run again, it marks only what is new or has changed. It keeps
/// your edits, and the marks of students who are not among these submissions.
///
/// For homework from `assign --domain graph`, it marks the answers that the students typed.
///
/// Each program is confined to its own copy, with no network. That needs Linux with Landlock.
/// Elsewhere, assignment.toml must set `wrap` or `trusted`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebench grade-class week3 submissions.zip -o marks
  tilebench grade-class week3 late -o marks")]
pub struct Args {
    /// The folder that `assign` wrote
    folder: PathBuf,

    /// A folder or zip of Canvas's downloads, or of a folder for each student
    submissions: PathBuf,

    /// The folder to write to
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<ExitCode> {
    let [out, submissions] = [&args.output, &args.submissions]
        .map(|path| path.canonicalize().or(std::path::absolute(path)));
    if out?.starts_with(submissions?) {
        return Err(bad_input("the output would lie among the submissions: choose another folder"));
    }
    for name in ClassResults::FILES {
        outputs::check(&args.output.join(name), true, [&args.submissions])?;
    }
    let results = match exam::is_homework(&args.folder) {
        true => grade_homework(&args, registry),
        false => grade_programs(&args, registry),
    };
    let mut results = results.map_err(blame)?;
    results.write(&args.output).map_err(blame)?;
    write!(io::stdout(), "{results}")?;
    note!("Open {}.", printable(&args.output.join("summary.html").to_string_lossy()));
    Ok(ExitCode::SUCCESS)
}

fn grade_homework(args: &Args, registry: &Registry) -> Result<ClassResults, Error> {
    let Args { folder, submissions, output, .. } = args;
    Homework::open(folder)?.grade(&exam::title(folder), folder, submissions, output, registry)
}

fn grade_programs(args: &Args, registry: &Registry) -> Result<ClassResults, Error> {
    let Args { folder, submissions, output, threads } = args;
    let folder = Folder::open(folder, registry)?;
    cancel_on_stop();
    let context = context(registry, &LimitArgs::default(), Duration::from_secs(120));
    let bar = ProgressBar::new(folder.size() as u64);
    let results = folder.grade(submissions, output, threads.count(), &context, &|| bar.inc(1));
    bar.finish_and_clear();
    results
}

/// Mark the submission in a Gradescope autograder that `assign --gradescope` wrote
#[derive(clap::Args)]
pub struct Autograde {
    /// The folder that holds source, submission and results
    root: PathBuf,
}

pub fn autograde(args: Autograde, registry: &Registry) -> anyhow::Result<ExitCode> {
    let limits = LimitArgs { memory_limit: Some(128 << 20), ..LimitArgs::default() };
    Folder::autograde(&args.root, &context(registry, &limits, Duration::from_secs(2)))
        .map_err(blame)?;
    Ok(ExitCode::SUCCESS)
}
