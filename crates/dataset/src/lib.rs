//! Reads, writes and generates sets of sliding-tile boards.

mod dataset;
mod error;
mod generate;
mod goal;
mod options;
mod read;
mod write;

pub use dataset::{Dataset, Instance, Place};
pub use error::ReadError;
pub use generate::{GenerateError, Generator, Lengths, Method, Recipe};
pub use goal::GoalSpec;
pub use options::{Layout, ReadOptions};
pub use read::{BoardStream, decode_text, parse_board, read, read_bytes};
