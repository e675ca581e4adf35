//! A Python function as a heuristic.

use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use send_wrapper::SendWrapper;
use tilebench::{host::Host, puzzle::Board, search::Stop, solvers::HeuristicEntry};

/// What `Heuristic` in Python hands over.
#[derive(FromPyObject)]
pub struct Declared {
    name: String,
    admissible: bool,
    consistent: bool,
    takes_goal: bool,
    /// From the boards' tiles, the goal's and the number of rows to one double for each board.
    estimate: Py<PyAny>,
}

impl Declared {
    /// The first exception goes to `fault`, and cancels all that `host` is doing.
    pub fn entry(self, host: Arc<Host>, fault: Arc<OnceLock<PyErr>>) -> HeuristicEntry {
        let estimate = self.estimate;
        let mut entry = HeuristicEntry::from_batch_fn(&self.name, move |tiles, goal| {
            if !host.is_cancelled() {
                match Python::attach(|py| ask(estimate.bind(py), tiles, goal)) {
                    Ok(values) => return values,
                    Err(error) => _ = fault.set(error),
                }
                host.cancel();
            }
            // Any value that we made up could reach a row before the search next looks at its flag.
            resume_unwind(Box::new(Stop::Cancelled))
        });
        entry = entry.around_each_search(as_a_python_thread);
        if !self.takes_goal {
            entry = entry.one_way();
        }
        match (self.admissible, self.consistent) {
            (_, true) => entry.consistent(),
            (true, _) => entry.admissible(),
            _ => entry,
        }
    }
}

/// Makes this thread known to Python for a whole search. Otherwise each call of the function would
/// make and drop the thread's state, which costs more than a small function does.
fn as_a_python_thread(search: &mut dyn FnMut()) {
    // `detach` asks for `Send` only to keep Python's objects out, and the search holds none.
    let search = SendWrapper::new(search);
    Python::attach(|py| py.detach(|| search.take()()));
}

fn ask(estimate: &Bound<'_, PyAny>, tiles: &[u8], goal: &Board) -> PyResult<Vec<f64>> {
    let reply = estimate.call1((tiles, goal.tiles(), goal.size().rows()))?;
    let (doubles, _) = reply.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(doubles.iter().copied().map(f64::from_ne_bytes).collect())
}
