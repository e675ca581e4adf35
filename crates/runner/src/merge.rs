//! Joins the shards of an experiment into the file that one run would have written.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::audit::Audit;
use crate::error::Faults;
use crate::index::{Index, SeenRows, name_row};
use crate::output::{Output, make_room};
use crate::{Columns, Error, Event, Metadata, Shard, sort};
use tilebench_results::{Checksum, DatasetRecord, RowReader, definition_of};

struct Part<'a> {
    path: &'a Path,
    shard: Shard,
    metadata: Metadata,
    columns: Columns,
}

/// Joins `shards`, given in any order, into `results`. Each needs its metadata beside it.
///
/// If any row is missing, doubled or from another experiment, it fails with [`Error::Shards`] and
/// writes nothing. Like a run, it ends with [`Error::Unsound`] if it wrote errors or contradictions.
/// The only events are warnings.
pub fn merge(
    shards: &[impl AsRef<Path>],
    results: impl AsRef<Path>,
    overwrite: bool,
    mut listener: impl FnMut(Event),
) -> Result<Metadata, Error> {
    let results = results.as_ref();
    let mut faults = Faults::default();
    let parts = gather(shards.iter().map(AsRef::as_ref), &mut faults);
    let Some(first) = parts.values().next() else { return Err(Error::Shards(faults.to_string())) };
    let index = Index::new(&Metadata::read(first.path)?.unwrap_or_default());
    let index = index.map_err(|reason| Error::file(Metadata::path_for(first.path), reason))?;
    check_rows(&parts, &index, first.shard.count(), &mut faults);
    if faults.count > 0 {
        return Err(Error::Shards(faults.to_string()));
    }

    let mut metadata = Metadata { shard: None, complete: true, ..first.metadata.clone() };
    metadata.runs = parts.values().flat_map(|part| part.metadata.runs.clone()).collect();
    let mut columns = Columns::default();
    parts.values().for_each(|part| columns.widen(&part.columns));
    // No file appears until it is whole, and then its metadata is there already.
    make_room(results)?;
    let claim = || results.exists().then(|| Output::claim(results, overwrite)).transpose();
    let claimed = claim()?;
    let paths: Vec<_> = parts.values().map(|part| part.path).collect();
    let draft = sort::sorted(&paths, &index, &columns, results)?;
    let audit = audit(draft.path(), &index, &metadata)?;
    // Another process may have made the file during the sort.
    let _claimed = if claimed.is_some() { claimed } else { claim()? };
    crate::journal::write_metadata(&mut metadata, results)?;
    draft.commit().map_err(|cause| Error::Write { path: results.to_owned(), cause })?;

    let settings = |part: &Part| {
        let run = part.metadata.runs.last()?;
        Some((run.version.clone(), run.build.clone(), run.time_limit_seconds, run.node_limit))
    };
    let settings: Vec<_> = parts.values().filter_map(settings).collect();
    if settings.windows(2).any(|pair| pair[0] != pair[1]) {
        listener(Event::Warning("the shards ran under different limits or builds of tilebench"));
    }
    if let Some(warning) = metadata.cpu_warning() {
        listener(Event::Warning(&warning));
    }
    audit.verdict(&Faults::default()).map(|()| metadata)
}

/// The files that are shards of one experiment, by their numbers. The rest become faults.
fn gather<'a>(
    paths: impl Iterator<Item = &'a Path>,
    faults: &mut Faults,
) -> BTreeMap<u32, Part<'a>> {
    let mut found = Vec::new();
    for path in paths {
        match open(path) {
            Ok(part) => found.push(part),
            Err(error) => faults.add(|| error.to_string()),
        }
    }
    // The experiment is the one that most files share, so that the blame falls on the odd one out.
    let mut votes = HashMap::new();
    let key = |part: &Part| identity(part).map(|(_, text)| text);
    found.iter().for_each(|part| *votes.entry(key(part)).or_insert(0) += 1);
    let model = found.iter().rev().max_by_key(|part| votes[&key(part)]);
    let Some((model, expected)) = model.map(|model| (model.path, identity(model))) else {
        return BTreeMap::new();
    };
    let mut parts: BTreeMap<u32, Part> = BTreeMap::new();
    for part in found {
        let path = part.path.display();
        let shard = part.shard;
        let mut aspects = identity(&part).into_iter().zip(&expected);
        if let Some(((what, own), (_, other))) = aspects.find(|(own, other)| own != *other) {
            let model = model.display();
            faults.add(|| {
                format!("{path} is from another experiment: {what} {own}, but {model} has {other}")
            });
        } else if let Some(twin) = parts.get(&shard.number()) {
            faults.add(|| format!("shard {shard} is doubled: {} and {path}", twin.path.display()));
        } else {
            parts.insert(shard.number(), part);
        }
    }
    parts
}

fn open(path: &Path) -> Result<Part<'_>, Error> {
    let columns = RowReader::open(path)?.columns;
    let mut metadata = Metadata::read(path)?.ok_or_else(|| {
        let missing = Metadata::path_for(path);
        Error::file(path, format!("{} is missing: copy it with its shard", missing.display()))
    })?;
    // Every shard lists the same labels, and there may be a thousand shards.
    metadata.datasets.iter_mut().for_each(|dataset| dataset.labels = Vec::new());
    let shard = metadata.shard.ok_or_else(|| Error::file(path, "this is not a shard"))?;
    Ok(Part { path, shard, metadata, columns })
}

/// What all the shards of an experiment share, in words.
fn identity(Part { metadata, shard, .. }: &Part) -> [(&'static str, String); 4] {
    let describe = |d: &DatasetRecord| {
        let marks = [&d.checksum, &d.cost_model].into_iter().chain(&d.worlds);
        let marks: Vec<&str> = marks.map(String::as_str).filter(|mark| !mark.is_empty()).collect();
        format!("{} ({} boards, {})", d.name, d.boards, marks.join(", "))
    };
    let datasets: Vec<_> = metadata.datasets.iter().map(describe).collect();
    let mut solvers: Vec<_> =
        metadata.datasets.iter().map(|dataset| metadata.solvers_of(dataset).join(",")).collect();
    solvers.dedup();
    [
        ("its boards and goals are", datasets.join(", ")),
        ("its solvers are", solvers.join("; ")),
        ("its number of repeats is", metadata.repeats.to_string()),
        ("its number of shards is", shard.count().to_string()),
    ]
}

/// Finds every row that is foreign, doubled or missing.
fn check_rows(parts: &BTreeMap<u32, Part>, index: &Index, count: u32, faults: &mut Faults) {
    let jobs = &index.jobs;
    let absent: Vec<u32> = (1..=count).filter(|number| !parts.contains_key(number)).collect();
    if !absent.is_empty() {
        let span = |run: &[u32]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let spans: Vec<_> = absent.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        let (noun, verb) = if absent.len() == 1 { ("shard", "is") } else { ("shards", "are") };
        // Whatever else is wrong, this is shown.
        faults.first.insert(0, format!("{noun} {} of {count} {verb} missing", spans.join(",")));
        faults.count += 1;
    }
    let mut seen = SeenRows::new(jobs);
    let mut readable = BTreeMap::new();
    for (&number, part) in parts {
        match enter_rows(part, index, &mut seen, faults) {
            Ok(()) => drop(readable.insert(number, (0, None))),
            Err(error) => faults.add(|| error.to_string()),
        }
    }
    for job in (0..jobs.len()).filter(|&number| !seen.has(number)).map(|number| jobs.job(number)) {
        if let Some((lacking, first)) = readable.get_mut(&jobs.shard_number(job, count)) {
            *lacking += 1;
            first.get_or_insert(job);
        }
    }
    for (number, (lacking, first)) in readable {
        let (Part { path, shard, .. }, Some(first)) = (&parts[&number], first) else { continue };
        faults.add(|| {
            format!(
                "{} (shard {shard}) is missing {lacking} of its {} rows, first {}: resume it",
                path.display(),
                jobs.share(Some(*shard)),
                index.name(first)
            )
        });
    }
}

fn enter_rows(
    part: &Part,
    index: &Index,
    seen: &mut SeenRows,
    faults: &mut Faults,
) -> Result<(), Error> {
    let mut reader = RowReader::open(part.path)?;
    // Only a shard that was killed can still hold a row that a retry has replaced.
    let may_replace = !part.metadata.complete;
    while let Some(row) = reader.next_row()? {
        let entered = index.find(&row).and_then(|job| {
            let number = index.jobs.number(job);
            if !index.jobs.holds(Some(part.shard), job) {
                Err(format!("{} is not in shard {}", name_row(&row), part.shard))
            } else {
                seen.enter(number, &row, may_replace)
            }
        });
        if let Err(reason) = entered {
            faults.add(|| reader.fault(reason).to_string());
        }
    }
    Ok(())
}

/// Checks that the joined rows hold the boards that the metadata promises, and compares the solvers,
/// which on any one board may have run in different shards.
fn audit(path: &Path, index: &Index, metadata: &Metadata) -> Result<Audit, Error> {
    let mut reader = RowReader::open(path)?;
    let mut audit = Audit::default();
    let mut checksums: HashMap<String, Checksum> = HashMap::new();
    let mut problem = None;
    let mut definitions = HashMap::new();
    let altered = |what| Error::Shards(format!("\n  rows of {what} are from another experiment"));
    while let Some(row) = reader.next_row()? {
        let job = index.find(&row).map_err(|reason| reader.fault(reason))?;
        audit.see(job, &row, None);
        if definition_of(&row.solver, &row.size).is_some() {
            let first =
                definitions.entry(row.solver.clone()).or_insert_with(|| row.definition.clone());
            if *first != row.definition {
                return Err(Error::Shards(format!(
                    "\n  some rows of {} were made with its former definition: run those shards again",
                    row.solver
                )));
            }
        }
        let is_first = job.solver == 0 && job.repeat == 0;
        if is_first {
            checksums.entry(row.dataset.clone()).or_default().add(&row);
        }
        let own = Some([row.domain, row.cost_model, row.size, row.board, row.goal]);
        if is_first {
            problem = own;
        } else if problem != own {
            return Err(altered(index.name(job)));
        }
    }
    for dataset in &metadata.datasets {
        if checksums.remove(&dataset.name).unwrap_or_default().text() != dataset.checksum {
            return Err(altered(tilebench_files::words::printable(&dataset.name).into_owned()));
        }
    }
    Ok(audit)
}
