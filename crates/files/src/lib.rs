//! What every reader and writer of files shares: bytes to text, whole files or none, CSV cells
//! that stay text, and counts in words.

pub mod formula;
mod text;
mod whole;
pub mod words;

pub use text::{NotText, Text, decode};
pub use whole::{Draft, write, write_with};
