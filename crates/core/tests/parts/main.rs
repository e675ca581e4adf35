//! The shared parts of searches, each against a plain version.

mod order;
mod trail;
