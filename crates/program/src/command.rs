use std::ffi::OsString;
use std::fmt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use crate::{Error, Limits, Run, watch};

/// In an argument, this stands for the instance.
pub const PLACEHOLDER: &str = "{board}";

/// A program and its arguments. No shell reads them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Never empty.
    words: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl Program {
    /// The first word names the program.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        if words.is_empty() { Err(Error::NoCommand) } else { Ok(Self { words, folder: None }) }
    }

    /// Splits a line at spaces, but not inside quotes. Nothing is expanded. A backslash escapes
    /// the next character, except on Windows.
    pub fn parse(line: &str) -> Result<Self, Error> {
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
        Self::new(shell_words::split(&escaped).map_err(|_| Error::Quote(line.to_owned()))?)
    }

    /// Runs it in `folder`, where a program named like `./solver` is then looked for.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The program and its arguments.
    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    /// Whether an argument holds [`PLACEHOLDER`].
    pub fn takes_argument(&self) -> bool {
        self.words[1..].iter().any(|word| word.to_string_lossy().contains(PLACEHOLDER))
    }

    /// Runs it on one instance: in its arguments if they ask for it, else as a line on standard
    /// input. Setting `cancel` ends the run with [`Error::Cancelled`].
    pub fn run_on(
        &self,
        instance: &str,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Result<Run, Error> {
        let input = if self.takes_argument() { String::new() } else { format!("{instance}\n") };
        self.filled(PLACEHOLDER, instance).run(input, limits, cancel)
    }

    /// The same command with `text` wherever an argument holds `placeholder`.
    pub fn filled(&self, placeholder: &str, text: &str) -> Self {
        let mut filled = self.clone();
        for word in &mut filled.words[1..] {
            if let Some(plain) = word.to_str() {
                *word = plain.replace(placeholder, text).into();
            }
        }
        filled
    }

    /// Runs it with `input` on standard input, which is then closed.
    pub fn run(&self, input: String, limits: Limits, cancel: &AtomicBool) -> Result<Run, Error> {
        self.run_prepared(|_| {}, input, limits, cancel)
    }

    /// The same, after `prepare` has had the last word on how the program is started.
    pub(crate) fn run_prepared(
        &self,
        prepare: impl FnOnce(&mut Command),
        input: String,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Result<Run, Error> {
        let name = Path::new(&self.words[0]);
        let failed = |cause| Error::Start { program: name.to_string_lossy().into(), cause };
        // Systems disagree on whether a relative path starts from the old folder or the new.
        let mut command = Command::new(match &self.folder {
            Some(folder) if name.components().count() > 1 => {
                path::absolute(folder.join(name)).map_err(failed)?
            }
            _ => name.to_owned(),
        });
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        watch::run(command, prepare, input, limits, cancel).map_err(failed)?.ok_or(Error::Cancelled)
    }
}

/// The command, quoted as a POSIX shell would need it.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shell_words::join(self.words.iter().map(|word| word.to_string_lossy())))
    }
}
