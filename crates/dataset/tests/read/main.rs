//! Reads boards as people write them. The samples are tested through the program, in `crates/cli`.

mod blanks;
mod containers;
mod errors;
mod goals;
mod layouts;
mod lengths;
mod round_trip;
mod stream;
mod support;
