//! Answers in a table with a header, or in JSON.

use std::collections::HashSet;

use serde_json::{Deserializer, Value};
use tilebench_dataset::parse_board;
use tilebench_puzzle::Board;

use super::{LENGTHS, PATHS, Splitter};
use crate::Error;
use crate::sheet::{Records, is_comment};

const LABELS: [&str; 6] = ["instance", "label", "id", "case", "puzzle", "board"];

impl Splitter<'_> {
    pub fn table(&mut self, records: &Records) -> Result<(), Error> {
        let names: [&[&str]; 7] = [
            &PATHS,
            &LENGTHS,
            &LABELS,
            &["board", "start"],
            &["status"],
            &["expanded"],
            &["generated"],
        ];
        let [path, length, label, board, status, expanded, generated] =
            names.map(|n| records.column(n));
        let sizes: HashSet<_> = self.by_board.keys().map(Board::size).collect();
        let mut unkeyed = Vec::new();
        for (line, row) in &records.rows {
            let cell = |column: Option<usize>| {
                row.get(column?).map(String::as_str).filter(|c| !c.is_empty())
            };
            // A list that was typed without quotes runs on past the last column.
            let mut text = match path {
                Some(last) if last + 1 == records.width() => {
                    row.get(last..).unwrap_or_default().join(",")
                }
                _ => cell(path).unwrap_or_default().to_owned(),
            };
            let facts = [
                ("length", length),
                ("status", status),
                ("expanded", expanded),
                ("generated", generated),
            ];
            text.extend(
                facts.iter().filter_map(|(name, at)| Some(format!("\n{name}: {}", cell(*at)?))),
            );
            let parse = |text| sizes.iter().find_map(|&size| parse_board(text, Some(size)).ok());
            if let Some(board) = cell(board).and_then(parse) {
                // Other boards are no error: a class's key answers every student's dataset.
                let indices = self.by_board.get(&board).cloned().unwrap_or_default();
                let labelled = cell(label).and_then(|label| self.by_label.get(label).copied());
                let named = labelled.filter(|index| indices.contains(index));
                for index in
                    indices.into_iter().filter(|&index| named.is_none_or(|named| named == index))
                {
                    self.set(index, *line, text.clone())?;
                }
            } else if label.is_some() {
                self.set(self.index_of(cell(label).unwrap_or_default(), *line)?, *line, text)?;
            } else {
                unkeyed.push((*line, text));
            }
        }
        if unkeyed.is_empty() { Ok(()) } else { self.fill(unkeyed) }
    }

    /// The file's JSON values, or none if it is not JSON. That is an error if its name promises JSON.
    pub fn json_values(&self) -> Result<Vec<Value>, Error> {
        let Self { sheet, .. } = self;
        // Comments and code fences become empty lines, so that the others keep their numbers.
        let lines = sheet.text.lines().map(|line| if is_comment(line) { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n");
        match Deserializer::from_str(&text).into_iter().collect() {
            Err(error) if sheet.is_named_json() && self.boards() > 1 => {
                Err(sheet.error(None, format!("this is not valid JSON: {error}")))
            }
            values => Ok(values.unwrap_or_default()),
        }
    }

    /// JSON objects that each name their board, in a list or one after another.
    pub fn json_records(&mut self, values: &[Value]) -> Result<bool, Error> {
        let items = if let [Value::Array(list)] = values { list } else { values };
        let mut sections = Vec::new();
        for item in items {
            let Some(mut item) = item.as_object().cloned() else { return Ok(false) };
            let named = |name: &&str| item.keys().find(|key| key.eq_ignore_ascii_case(name));
            let key = LABELS.iter().find_map(named).cloned();
            let Some(label) = key.and_then(|key| item.remove(&key)) else { return Ok(false) };
            let label = json_text(&label);
            let text = Value::Object(item).to_string();
            match parse_board(&label, None).ok().and_then(|board| self.by_board.get(&board)) {
                Some(indices) => sections.extend(
                    indices.iter().map(|&at| (1, self.dataset.label(at).into(), text.clone())),
                ),
                None => sections.push((1, label, text)),
            }
        }
        // One answer for one board needs no label, and its `id` may be the student's.
        let found = sections.len() > usize::from(self.boards() == 1);
        if found {
            self.by_labels(sections)?;
        }
        Ok(found)
    }

    /// A list with an item for each board, or an object whose keys are labels.
    pub fn json(&mut self, values: &[Value]) -> Result<bool, Error> {
        match values {
            [Value::Array(items)] if self.boards() > 1 => {
                self.fill(items.iter().map(|item| (1, json_text(item))).collect())?;
            }
            [Value::Object(items)] if self.boards() > 1 => {
                for (label, item) in items {
                    self.set(self.index_of(label, 1)?, 1, json_text(item))?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn json_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // pandas may write a whole number as `1.0`.
        _ if value.is_f64() => value.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
