//! Records searches step by step, and shows them as text, graphs and a page.
//!
//! A [`Trace`] watches one real search on any domain. A [`Lab`] serves the page on which problems
//! are set by hand and two solvers race. Both use one viewer, the plain JavaScript in `src/page`.
//!
//! ```
//! use tilebench_lab::{Format, Trace};
//! use tilebench_core::Control;
//! use tilebench_solvers::{Case, CostModel, Registry, TableStore};
//!
//! let (board, goal) = ("1 2 3 4 0 5 7 8 6".parse()?, "1 2 3 4 5 6 7 8 0".parse()?);
//! let case = Case::tiles(&board, &goal, CostModel::Unit);
//! let solver = Registry::builtin().solver("astar")?;
//! let trace = Trace::new(&case, &solver, 100, &TableStore::in_memory(), &Control::default())?;
//! let mut text = Vec::new();
//! trace.write(Format::Text, &mut text)?;
//! assert!(String::from_utf8(text)?.contains("The path has 2 moves: rd."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dot;
mod drawing;
mod error;
mod format;
mod page;
mod record;
mod server;
mod steps;
mod textbook;
mod trace;

pub use drawing::{Drawing, Place, Road};
pub use error::Error;
pub use format::Format;
pub use server::Lab;
pub use trace::Trace;
