//! Stands for confinement on the systems that have none.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::{Error, Limits, Program, Reach, Run};

/// Only Linux can confine a program, so this has no values here.
pub enum Confinement {}

impl Confinement {
    /// Always fails on this system.
    pub fn new(_: &Reach) -> Result<Self, Error> {
        Err(Error::Unconfined("that needs Linux on x86-64 or 64-bit Arm".to_owned()))
    }

    /// Always fails on this system.
    pub fn as_nobody(reach: &Reach) -> Result<Self, Error> {
        Self::new(reach)
    }

    /// Cannot be called on this system.
    pub fn hand_over(&self, _: &Path) -> io::Result<()> {
        match *self {}
    }

    /// Cannot be called on this system.
    pub fn run(
        &self,
        _: &Program,
        _: &Path,
        _: String,
        _: Limits,
        _: &AtomicBool,
    ) -> Result<Run, Error> {
        match *self {}
    }
}
