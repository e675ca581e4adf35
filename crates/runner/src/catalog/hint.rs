//! The domain that the user may have forgotten to name.

use std::io::Read;
use std::path::Path;

use tilebench_solvers::{DomainEntry, Registry};

use super::reading::implied;
use crate::Settings;

/// Only a file up to this size is read again as each other domain.
const SAMPLE_BYTES: u64 = 1 << 20;

/// For a file that failed as tiles only because they are the default, a domain that it may be of.
/// `reads` says whether it loads with other settings.
pub(super) fn other_domain<'a>(
    registry: &'a Registry,
    path: &Path,
    settings: &Settings,
    reads: impl Fn(&Settings) -> bool,
) -> Option<&'a str> {
    if settings.get("domain").is_some() || implied(registry, path).is_some() || !path.is_file() {
        return None;
    }
    let mut sample = Vec::new();
    std::fs::File::open(path).ok()?.take(SAMPLE_BYTES).read_to_end(&mut sample).ok()?;
    let is_whole = (sample.len() as u64) < SAMPLE_BYTES;
    let text = tilebench_files::decode(&sample).ok()?.text;
    let mut domains = registry.domains().iter().skip(1);
    // A graph, for one, does not load without its goal, so its header has to tell.
    let recognised = domains.clone().find(|domain| domain.recognises(&text));
    let loads =
        |domain: &&DomainEntry| is_whole && reads(settings.clone().set("domain", domain.name()));
    recognised.or_else(|| domains.find(loads)).map(DomainEntry::name)
}
