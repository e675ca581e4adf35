//! What tilebench is measured against. None of it uses tilebench's searches, states or heuristics.

pub mod library;
pub mod plain;
