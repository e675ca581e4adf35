//! Sliding tiles as a domain of the registry.
//!
//! To prepare a solver is to pick the state's width, the compiled code and the accelerators.

mod dynamic;
mod effort;
mod family;
mod generate;
mod heuristic;
mod instance;
mod lines;
mod load;
mod prepare;
mod rows;
mod runs;
mod setup;

pub(crate) use dynamic::{Estimator, Priced};
pub use generate::prover;
pub use instance::TileCase;
pub(crate) use load::domain;
pub use load::{Boards, parse_goal, read_options};
