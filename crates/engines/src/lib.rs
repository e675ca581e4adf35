//! Accelerators for unit-cost sliding-tile puzzles.
//!
//! Each [`Engine`] stands in for one generic search, and gives exactly its path and its node
//! counts. It gets there sooner by knowing that the states are tiles, and by counting in bulk, so
//! it cannot be watched.
//!
//! ```
//! use tilebench_engines::Engine;
//! use tilebench_heuristics::manhattan;
//! use tilebench_puzzle::{Board, Goal};
//! use tilebench_core::{Control, Undo};
//! use tilebench_puzzle::{Problem};
//!
//! let start: Board = "7 2 4 5 0 6 8 3 1".parse()?;
//! let goal = Goal::Last.board(start.size())?;
//! let problem = Problem::new(&goal, Default::default(), Undo::Skip);
//! let control = Control::default();
//! let engines = Engine::astar(&problem, manhattan(&goal).into());
//! let engine = engines.iter().find(|engine| engine.fits(&control.limits)).unwrap();
//! assert_eq!(engine.solve(&start, &control).found.unwrap().unwrap().len(), 20);
//! # Ok::<(), tilebench_puzzle::Error>(())
//! ```

mod astar;
mod bfs;
mod bibfs;
mod eight;
mod engine;
mod idastar;
mod pruning;
mod sequences;
mod slopes;

pub use engine::{Engine, measure};
pub use idastar::idastar_on_threads;
pub use pruning::Pruning;
