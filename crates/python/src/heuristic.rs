//! A Python function as a heuristic.

use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use send_wrapper::SendWrapper;
use tilebench::{core::Stop, host::Host, solvers::HeuristicEntry};

/// What `Heuristic` in Python hands over.
#[derive(FromPyObject)]
pub struct Declared {
    name: String,
    admissible: bool,
    consistent: bool,
    takes_goal: bool,
    /// From the boards' tiles, the goal's and the number of rows to one double for each board.
    estimate: Py<PyAny>,
    /// The same from another domain's name, its states and its goal, all in words.
    estimate_text: Py<PyAny>,
}

/// Calls Python. The first exception goes to `fault`, and cancels all that `host` is doing.
#[derive(Clone)]
pub struct Caller {
    pub host: Arc<Host>,
    pub fault: Arc<OnceLock<PyErr>>,
}

impl Caller {
    fn ask(&self, function: &Py<PyAny>, arguments: impl for<'py> PyCallArgs<'py>) -> Vec<f64> {
        if !self.host.is_cancelled() {
            let values = Python::attach(|py| {
                let reply = function.bind(py).call1(arguments)?;
                let (doubles, _) = reply.cast::<PyBytes>()?.as_bytes().as_chunks();
                Ok(doubles.iter().copied().map(f64::from_ne_bytes).collect())
            });
            match values {
                Ok(values) => return values,
                Err(error) => _ = self.fault.set(error),
            }
            self.host.cancel();
        }
        // Any value that we made up could reach a row before the search next looks at its flag.
        resume_unwind(Box::new(Stop::Cancelled))
    }
}

impl Declared {
    pub fn entry(self, caller: &Caller) -> HeuristicEntry {
        let [of_tiles, of_text] = [caller.clone(), caller.clone()];
        let mut entry = HeuristicEntry::from_batch_fn(&self.name, move |tiles, goal| {
            of_tiles.ask(&self.estimate, (tiles, goal.tiles(), goal.size().rows()))
        });
        entry = entry.on_text(move |domain, states, goal| {
            of_text.ask(&self.estimate_text, (domain, states, goal))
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
