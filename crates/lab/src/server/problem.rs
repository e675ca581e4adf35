//! Reads the problem that a page sends.

use std::collections::BTreeMap;

use tilebench_core::Source;
use tilebench_solvers::{Case, Registry};

use super::wording::for_the_page;

/// `domain`, `text`, the text of `estimates`, and the domain's settings. An empty one is not set.
pub type Fields = BTreeMap<String, String>;

/// The case, and what there is to say of it.
pub fn read(registry: &Registry, mut fields: Fields) -> Result<(Case, Vec<String>), String> {
    fields.retain(|_, value| !value.trim().is_empty());
    let text = fields.remove("text").ok_or("Type or paste a problem.")?;
    let domain = &fields.remove("domain").unwrap_or_else(|| Case::TILES.to_owned());
    let entry = registry.domain(domain).map_err(|error| error.to_string())?;
    fields.retain(|key, _| entry.settings().iter().any(|setting| setting.name == key));
    let estimates =
        fields.get_mut("estimates").map(|text| std::mem::replace(text, "estimates".into()));
    let companions: Vec<_> = estimates.iter().map(|text| ("estimates", text.as_str())).collect();
    let settings: Vec<_> = fields.into_iter().collect();
    // Without a path, the reader opens no file.
    let mut source = Source::new("the text", &text);
    source.settings = &settings;
    source.companions = &companions;
    let cases = entry.read(&source).map_err(for_the_page)?;
    let case = cases.items.first().ok_or("The text holds no problem.")?.case.clone();
    let mut notes: Vec<String> = cases.warnings.iter().map(for_the_page).collect();
    if cases.items.len() > 1 {
        notes.push(format!("This is the first of the text's {} problems.", cases.items.len()));
    }
    if case.is_solvable() == Some(false) {
        notes.push(case.why_unsolvable().to_owned());
    }
    // Of what `inspect` would say, only a verdict on the estimates is news to whoever set them.
    notes.extend(cases.facts.into_iter().skip_while(|fact| !fact.contains("admissible")).take(4));
    Ok((case, notes))
}
