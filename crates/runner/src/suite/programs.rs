//! `[[program]]`: someone's executable as a solver.

use std::path::Path;

use tilebench_solvers::Registry;

use super::value::Value;
use crate::{Error, ProgramSolver};

pub fn read(entry: &Value, suite: &Path, registry: &Registry) -> Result<ProgramSolver, Error> {
    let example = "write [[program]], and under it name = \"mine\" and command = \"./solver\"";
    let table = entry.table().ok_or_else(|| entry.fault(example))?;
    table.allow_only(&["name", "command", "notation", "counters"])?;
    let (Some(name), Some(command)) = (table.get("name"), table.get("command")) else {
        return Err(entry.fault(example));
    };
    let program = ProgramSolver::new(&name.text()?, &command.text()?, registry);
    let mut program = program.map_err(|why| entry.fault(why))?;
    if let Some(notation) = table.get("notation") {
        program = program.with_notation(&notation.text()?).map_err(|why| notation.fault(why))?;
    }
    for counter in table.list("counters")? {
        program = program.with_counter(&counter.text()?).map_err(|why| counter.fault(why))?;
    }
    Ok(program.foreign(tilebench_files::folder_of(suite)))
}
