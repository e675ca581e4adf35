//! Marks a whole class: from an assignment's folder and the submissions to grades and feedback.

mod build;
mod canvas;
mod doubt;
mod exceptions;
mod folder;
mod gradescope;
mod grading;
mod input;
mod launch;
mod ledger;
mod output;
mod overview;
mod page;
mod part;
mod progress;
mod results;
mod review;
mod sandbox;
mod scratch;
mod setting;
mod sources;
mod spec;
mod submissions;
mod unpack;
mod work;

pub(crate) use self::results::{Entry, Origin};
pub(crate) use self::submissions::{Submission, Submissions};
pub use self::{folder::Folder, gradescope::Runtime, results::ClassResults, spec::Spec};
pub(crate) use self::{folder::Student, progress::Kept};
