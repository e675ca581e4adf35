//! One command, on a thread of its own so that Python's is free to hear Ctrl-C.

use std::ffi::OsString;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilebench::host::{Host, Reply};
use tilebench::solvers::Registry;

use crate::heuristic::{Caller, Declared};

/// A command that has been started.
#[pyclass(frozen)]
pub struct Call {
    host: Arc<Host>,
    fault: Arc<OnceLock<PyErr>>,
    reply: Mutex<Receiver<Reply>>,
}

#[pymethods]
impl Call {
    #[new]
    fn start(arguments: Vec<OsString>, heuristics: Vec<Declared>) -> PyResult<Self> {
        let host = Arc::<Host>::default();
        let fault = Arc::default();
        let mut registry = Registry::builtin();
        for heuristic in heuristics {
            let entry =
                heuristic.entry(&Caller { host: Arc::clone(&host), fault: Arc::clone(&fault) });
            if registry.solver(&format!("astar:{}", entry.name())).is_ok() {
                let message = format!("there is a heuristic called {} already", entry.name());
                return Err(pyo3::exceptions::PyValueError::new_err(message));
            }
            registry.add_heuristic(entry);
        }
        let (sender, reply) = mpsc::channel();
        let shared = Arc::clone(&host);
        std::thread::Builder::new()
            .spawn(move || sender.send(shared.call(&registry, arguments)))?;
        Ok(Self { host, fault, reply: Mutex::new(reply) })
    }

    /// How it ended, or `None` if it has not within `seconds`.
    fn wait<'py>(&self, py: Python<'py>, seconds: f64) -> PyResult<Option<Bound<'py, PyDict>>> {
        let reply = py.detach(|| {
            let reply = self.reply.lock().unwrap_or_else(PoisonError::into_inner);
            reply.recv_timeout(Duration::from_secs_f64(seconds))
        });
        match reply {
            Ok(reply) => describe(py, reply).map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => describe(py, Reply::Cancelled).map(Some),
        }
    }

    fn cancel(&self) {
        self.host.cancel();
    }

    /// What the command would have printed on standard error since this was last asked.
    fn notes(&self) -> Vec<String> {
        self.host.take_notes()
    }

    /// Raises what a heuristic raised, if one did.
    fn raise_fault(&self, py: Python<'_>) -> PyResult<()> {
        self.fault.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

fn describe(py: Python<'_>, reply: Reply) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    match reply {
        Reply::Done => {}
        Reply::Cancelled => fields.set_item("failure", "the command was stopped")?,
        Reply::BadInput(message) => fields.set_item("bad_input", message)?,
        Reply::Failed(message) => fields.set_item("failure", message)?,
        Reply::Checked { text, admissible } => {
            fields.set_item("text", text)?;
            fields.set_item("admissible", admissible)?;
        }
        Reply::Unsolvable => fields.set_item("status", "unsolvable")?,
        Reply::Solved { solver, found, time } => {
            fields.set_item("solver", solver)?;
            fields.set_item("status", found.status.name())?;
            fields.set_item("moves", found.length.map(|_| &found.moves))?;
            fields.set_item("length", found.length)?;
            fields.set_item("cost", found.cost)?;
            fields.set_item("cost_bound", found.cost_bound)?;
            fields.set_item("expanded", found.expanded)?;
            fields.set_item("generated", found.generated)?;
            fields.set_item("wall_seconds", time.as_secs_f64())?;
        }
        _ => fields.set_item("failure", "the command gave an answer of an unknown kind")?,
    }
    Ok(fields)
}
