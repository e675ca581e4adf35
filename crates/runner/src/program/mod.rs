//! Someone's program as a solver.

mod reply;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use tilebench_core::Control;
use tilebench_files::words::printable;
use tilebench_program::{Exit, Limits, Notation, Program};
use tilebench_solvers::{Case, Registry};

pub use reply::read_reply;

use crate::stopwatch::Times;
use crate::{Columns, Error, Measures, Status};
use tilebench_results::BaseFolder;
use tilebench_results::ProgramRecord;

/// In an argument, this stands for the goal.
const GOAL: &str = "{goal}";

/// What came of one run of a program.
pub(crate) struct Reply {
    pub measures: Measures,
    /// Whether the row's time is the program's own figure.
    pub gave_time: bool,
    /// What was measured from outside.
    pub times: Times,
}

/// An executable that is run once for each search. No shell reads its command.
///
/// It gets the instance on standard input, or in `{board}` if an argument has that. Its last line is
/// the moves, `unsolvable`, or a JSON object with `moves` and any of `expanded`, `generated`,
/// `seconds` and its declared counters.
#[derive(Clone, Debug)]
pub struct ProgramSolver {
    name: String,
    program: Program,
    folder: PathBuf,
    notation: Notation,
    counters: Vec<String>,
    /// Whether a file named it, and not the user.
    is_foreign: bool,
}

impl ProgramSolver {
    /// A program that runs in the current folder. Its name is one word, and no solver's.
    pub fn new(name: &str, command: &str, registry: &Registry) -> Result<Self, Error> {
        if registry.algorithms().iter().any(|entry| entry.name().eq_ignore_ascii_case(name)) {
            return Err(Error::Experiment(format!(
                "`{name}` is the name of an algorithm: call the program something else, such as \
                 `my-{name}`"
            )));
        }
        Self::named(name, command)
    }

    fn named(name: &str, command: &str) -> Result<Self, Error> {
        let plain = |letter: char| letter.is_alphanumeric() || "_-+.*".contains(letter);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(plain) {
            return Err(Error::Experiment(format!(
                "a program's name is one word, such as `my-idastar`, not `{}`",
                printable(name)
            )));
        }
        let program = Program::parse(command).map_err(|why| Error::Experiment(why.to_string()))?;
        Ok(Self {
            name: name.to_owned(),
            program,
            folder: std::env::current_dir().unwrap_or_default(),
            notation: Notation::default(),
            counters: Vec::new(),
            is_foreign: false,
        })
    }

    /// How it is given a board or a stack: `spaces`, the default, or another of `grade`'s notations.
    pub fn with_notation(mut self, name: &str) -> Result<Self, Error> {
        self.notation = name.parse().map_err(Error::Experiment)?;
        Ok(self)
    }

    /// Declares a key of its JSON, which becomes a column.
    pub fn with_counter(mut self, name: &str) -> Result<Self, Error> {
        if ["expanded", "generated", "seconds"].contains(&name) {
            return Ok(self);
        }
        Columns::default().add_counter(name).map_err(Error::Experiment)?;
        if !self.counters.iter().any(|known| known == name) {
            self.counters.push(name.to_owned());
        }
        Ok(self)
    }

    /// What the `solver` column holds.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its command, quoted as for a shell.
    pub fn command(&self) -> String {
        self.program.to_string()
    }

    /// Fails if it cannot be found, or if a file names it and such programs are not `allowed`.
    pub fn check(&self, allowed: bool) -> Result<(), Error> {
        let name = &self.name;
        let command = self.command();
        if self.is_foreign && !allowed {
            return Err(Error::Experiment(format!(
                "the solver {name} is the command `{}`. If you trust it, add --allow-programs; \
                 --dry-run shows every command",
                printable(&command)
            )));
        }
        let first = Path::new(&self.program.words()[0]);
        let folders = std::env::var_os("PATH").filter(|_| first.components().count() == 1);
        let folders = folders.as_ref().map(|all| std::env::split_paths(all).collect::<Vec<_>>());
        let mut places = folders.unwrap_or_else(|| vec![PathBuf::new()]).into_iter();
        // Windows also looks elsewhere, and under other extensions.
        let found = cfg!(windows) || places.any(|at| can_run(&self.folder.join(at).join(first)));
        found.then_some(()).ok_or_else(|| {
            Error::Experiment(format!(
                "program {name}: there is no executable `{}`. Write ./NAME for one in {}, or name \
                 its interpreter, as in `python3 NAME`",
                printable(&first.to_string_lossy()),
                self.folder.display()
            ))
        })
    }

    /// Marks it as named by a file, whose `folder` it runs in.
    pub(crate) fn foreign(self, folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self { folder, is_foreign: true, ..self }
    }

    pub(crate) fn counters(&self) -> &[String] {
        &self.counters
    }

    pub(crate) fn record(&self) -> ProgramRecord {
        let base = BaseFolder::new(&self.folder);
        let words =
            self.program.words().iter().map(|word| base.in_program(&word.to_string_lossy()));
        ProgramRecord {
            name: self.name.clone(),
            command: Program::new(words).expect("a program has a name").to_string(),
            folder: self.folder.to_string_lossy().into_owned(),
            notation: self.notation.name().to_owned(),
            counters: self.counters.clone(),
        }
    }

    pub(crate) fn from_record(record: &ProgramRecord) -> Result<Self, Error> {
        let program =
            Self::named(&record.name, &record.command)?.with_notation(&record.notation)?;
        let program = record.counters.iter().try_fold(program, |it, name| it.with_counter(name))?;
        Ok(program.foreign(Path::new(&record.folder)))
    }

    /// The instance and its goal, as the program is given them.
    pub(crate) fn input(&self, case: &Case) -> Result<[String; 2], String> {
        let write = |state| write_state(self.notation, case, state);
        let start = write(case.input()).map_err(|why| format!("{}: {why}", self.name))?;
        Ok([start, write(case.goal()).unwrap_or_else(|_| case.goal())])
    }

    /// Runs it once. It gives `None` if the run was cancelled, or the reason for an `error` row.
    pub(crate) fn ask(&self, case: &Case, control: &Control) -> Result<Option<Reply>, String> {
        let [input, goal] = self.input(case)?;
        let limits = Limits::default().time(control.limits.time).memory(control.limits.memory);
        let program = self.program.filled(GOAL, &goal).in_folder(&self.folder);
        let run =
            match program.run_on(&input, limits, control.cancel.unwrap_or(&AtomicBool::new(false)))
            {
                Err(tilebench_program::Error::Cancelled) => return Ok(None),
                run => run.map_err(|why| why.to_string())?,
            };
        let stopped = |status| Measures { status, ..Measures::default() };
        let mut measures = match run.exit {
            Exit::Success => read_reply(&run.output, case, &self.counters)?,
            Exit::TimedOut => stopped(Status::TimeLimit),
            Exit::OutOfMemory => stopped(Status::MemoryLimit),
            Exit::Failed(_) | Exit::Flooded => return Err(format!("it {}", run.describe())),
        };
        if measures.status == Status::Unsolvable && case.is_solvable() == Some(true) {
            return Err("it says that there is no path, but there is one".to_owned());
        }
        let own = measures.wall_seconds;
        let most = run.wall.max(run.cpu).as_secs_f64();
        if let Some(own) = own.filter(|&own| own > most * 1.1 + 0.02) {
            return Err(format!("it says that it took {own} seconds, but it ran for {most:.3}"));
        }
        // It cannot be stopped at a node limit, but is held to one that it admits to passing.
        if control.limits.nodes.is_some_and(|limit| measures.generated > Some(limit)) {
            let Measures { expanded, generated, .. } = measures;
            measures = Measures { expanded, generated, ..stopped(Status::NodeLimit) };
        }
        measures.wall_seconds = own.or(Some(run.wall.as_secs_f64()));
        measures.cpu_seconds = Some(run.cpu.as_secs_f64());
        measures.memory_bytes = run.peak_memory;
        let times = Times { wall: run.wall, cpu: run.cpu, ended: Instant::now() };
        Ok(Some(Reply { measures, gave_time: own.is_some(), times }))
    }
}

/// One of a case's states, or its whole input, in a notation. Any but the default is for numbers.
pub fn write_state(notation: Notation, case: &Case, state: String) -> Result<String, String> {
    if notation == Notation::default() {
        return Ok(state);
    }
    let unsuited =
        |why| format!("the notation `{notation}` does not suit these {}s: {why}", case.noun());
    let numbers = state.split(' ').map(str::parse).collect::<Result<Vec<u32>, _>>();
    let numbers = numbers.map_err(|_| unsuited("they are not lists of numbers"))?;
    let written = notation.write(&numbers, numbers.len() / case.rows(&state).len());
    written.ok_or_else(|| unsuited("numbers of two digits cannot run together"))
}

fn can_run(path: &Path) -> bool {
    #[cfg(unix)]
    if path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 == 0) {
        return false;
    }
    path.is_file()
}
