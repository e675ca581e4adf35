//! A student's program, with the notation that it reads and the limits that it runs under.

use std::sync::atomic::AtomicBool;

use tilebench_program::{Limits, Run};
use tilebench_runner::write_state;
use tilebench_solvers::Case;

use crate::{Error, Notation};

/// A command line, how instances are written for it, and its limits.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// The program and its arguments. No shell reads them.
    pub command: tilebench_program::Program,
    /// How it is given an instance.
    pub notation: Notation,
    /// What each run may use.
    pub limits: Limits,
    /// Setting this ends a run.
    pub cancel: &'a AtomicBool,
}

impl Program<'_> {
    /// One of a case's states, or its whole input, as the program reads it.
    pub(crate) fn write(&self, case: &Case, state: String) -> Result<String, Error> {
        write_state(self.notation, case, state).map_err(Error::Input)
    }

    /// Runs it on one instance, given in its arguments if they ask for it, else on standard input.
    pub(crate) fn run_on(&self, case: &Case) -> Result<Run, Error> {
        Ok(self.command.run_on(&self.write(case, case.input())?, self.limits, self.cancel)?)
    }

    /// Runs it with `input` on standard input.
    pub(crate) fn run_with(&self, input: String) -> Result<Run, Error> {
        Ok(self.command.run(input, self.limits, self.cancel)?)
    }
}
