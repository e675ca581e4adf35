//! Files, folders and workbooks, each handed to the reader of its layout.

use std::path::Path;

use compact_str::format_compact;

use super::collect::{AS_POSITIONS, Collector};
use super::line::Line;
use super::token::fold;
use super::{blanks, decode, faults, hints, json, labels, limits, source, table, text, workbook};
use crate::{Dataset, Layout, Place, ReadError, ReadOptions};
use tilebench_files::words::{counted, printable};

const EXAMPLE: &str = "write one board a line, such as 1 2 3 4 5 6 7 0 8";

/// Reads a file, a folder of files or of such folders, or standard input for `-`.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Dataset, ReadError> {
    let name = path.to_string_lossy();
    if name == "-" {
        let bytes = source::load(std::io::stdin().lock(), &Place::file("stdin", "line"))?;
        return read_bytes(&bytes, "stdin", options);
    }
    let place = Place::file(&name, "line");
    if path.is_dir() {
        let full = path.canonicalize().map_err(|error| source::unreadable(&place, &error))?;
        let own = full.file_name().unwrap_or_default().to_string_lossy();
        return reviewed(whole_folder(path, options, &place)?, &own, &place);
    }
    read_bytes(&source::load_file(path, &place)?, &name, options)
}

/// Reads the contents of a file. Messages call it `name`, or give no place if that is empty.
pub fn read_bytes(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Dataset, ReadError> {
    let place = Place::file(name, "line");
    if bytes.trim_ascii().is_empty() {
        return Err(ReadError::new(place.say(format_args!("it is empty: {EXAMPLE}"))));
    }
    let dataset = file(bytes, name, options).map_err(|why| ReadError::new(place.say(why)))??;
    reviewed(dataset, &stem(Path::new(name)), &place)
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy()).into_owned()
}

fn reviewed(mut dataset: Dataset, name: &str, place: &Place) -> Result<Dataset, ReadError> {
    if dataset.instances.is_empty() {
        let mut error = ReadError::new(place.say(format_args!("found no boards: {EXAMPLE}")));
        error.faults.extend(dataset.warnings.into_iter().take(faults::SHOWN - 1));
        return Err(error);
    }
    dataset.name = printable(name).into_owned();
    labels::make_distinct(&mut dataset);
    let mut watch = hints::GoalWatch::new();
    dataset.instances.iter().for_each(|instance| watch.see(instance));
    dataset.warnings.extend(watch.warning(dataset.goal_stated, place));
    Ok(dataset)
}

/// The boards of a file, a sheet or a folder, of which there may be none.
type Part = Result<Dataset, ReadError>;

/// Reads one file, or says why it is of no kind that holds boards.
fn file(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Part, String> {
    let place = Place::file(name, "line");
    let refuse = |why: String| Ok(Err(ReadError::new(place.say(why))));
    if bytes.starts_with(workbook::MAGIC) {
        let read = |(sheet, text): (String, String)| {
            let place = Place::file(&format!("{name}, sheet {sheet}"), "row");
            (sheet, any_text(&text, &place, options, false))
        };
        let sheets = workbook::sheets(bytes);
        return sheets.map_or_else(refuse, |all| Ok(joined(all.into_iter().map(read), "sheet")));
    }
    let decoded = decode::decode(bytes)?;
    let text = &*decoded.text;
    if text.len() > limits::FILE_BYTES {
        return refuse(limits::file_too_large());
    }
    if text[..text.floor_char_boundary(4096)].to_lowercase().contains("(:domain") {
        return Err(format!("this is a PDDL planning problem, which is not read: {EXAMPLE}"));
    }
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let json = ["json", "jsonl", "ndjson"].iter().any(|known| extension == *known);
    let mut part = any_text(text, &place, options, json);
    // A wrong guess does harm in a label, or in a line that may be a board.
    let at_risk = |line: &str| {
        let text = if line.is_ascii() { "" } else { Line::new(line, 0).text };
        text.contains(|c| !fold(c).is_ascii()) && text.matches(char::is_numeric).count() > 2
    };
    let in_label = |part: &Dataset| part.instances.iter().any(|it| !it.label.is_ascii());
    if let Some(encoding) = decoded.guessed
        && (part.as_ref().is_ok_and(in_label) || text.lines().any(at_risk))
    {
        let messages = part.as_mut().map_or_else(|error| &mut error.faults, |it| &mut it.warnings);
        messages.push(place.say(format_args!(
            "not UTF-8, so it was read as {encoding}: if anything looks wrong, save it as UTF-8"
        )));
    }
    Ok(part)
}

/// Reads `text` as it stands and, if its boards show no blank, again with a `#` or a space as one.
/// The second reading stands unless it has more errors.
fn any_text(text: &str, place: &Place, options: &ReadOptions, named_json: bool) -> Part {
    let read = |text: &str| {
        let mut out = Collector::new(place.clone(), options);
        let layout = any_layout(text, named_json, &mut out);
        (out, layout)
    };
    let (mut out, mut layout) = read(text);
    if !out.shows_blank
        && let Some(marked) = blanks::mark(text, options.size)
    {
        let (second, its_layout) = read(&marked.text);
        let found_any = out.faults.any() || !out.instances.is_empty();
        if found_any && out.faults.count() < second.faults.count() {
            let message = "the highest number is read as the blank: if a `#` or a space on this \
                           line is meant, write it as _";
            out.faults.warn("mark", marked.line, message);
        } else {
            out = second;
            layout = its_layout;
            if marked.space {
                out.faults.warn("mark", marked.line, blanks::SPACE_AS_BLANK);
            }
        }
    }
    hints::other_readings(&mut out);
    out.finish(layout)
}

/// Hands `text` to the first reader that takes it, and returns the layout in words.
fn any_layout(text: &str, named_json: bool, out: &mut Collector) -> String {
    let layout = out.options.layout;
    let as_text = matches!(layout, Some(Layout::Lines | Layout::Grids));
    if !as_text
        && layout != Some(Layout::Csv)
        && let Some(layout) = json::read(text, named_json || layout == Some(Layout::Json), out)
    {
        return layout;
    }
    if let Some(index) = text.lines().position(|line| line.len() > limits::LINE_BYTES) {
        out.faults.error(index as u32 + 1, limits::line_too_long());
        return String::new();
    }
    let table = if as_text { None } else { table::read(text, out) };
    table.unwrap_or_else(|| text::read(text, out))
}

/// Many files have the heading for positions above numbers that are tiles. One such board may make
/// sense either way, but a folder of them does not.
fn whole_folder(path: &Path, options: &ReadOptions, place: &Place) -> Part {
    let as_headed = folder(path, options)?;
    if options.layout.is_some()
        || !as_headed.layout.contains(AS_POSITIONS)
        || as_headed.instances.len() < 2
    {
        return Ok(as_headed);
    }
    match folder(path, &ReadOptions { layout: Some(Layout::Grids), ..options.clone() }) {
        Ok(mut as_tiles) if hints::are_tiles(&as_headed.instances, &as_tiles.instances) => {
            as_tiles.warnings.push(place.say(
                "read as the tile in each cell, which alone makes sense of all its boards; for the \
                 cell of each tile, as their heading says, give --layout positions",
            ));
            Ok(as_tiles)
        }
        _ => Ok(as_headed),
    }
}

/// The files of a folder or, if they hold no boards, its folders. Links to folders are not followed.
fn folder(path: &Path, options: &ReadOptions) -> Part {
    let place = |path: &Path| Place::file(&path.to_string_lossy(), "line");
    let paths = tilebench_files::folder::entries(path)
        .map_err(|error| source::unreadable(&place(path), &error))?;
    let read = |path: &Path| {
        let bytes =
            if path.is_file() { source::load_file(path, &place(path))? } else { Vec::new() };
        let why = match file(&bytes, &path.to_string_lossy(), options) {
            Ok(Ok(part)) if part.instances.is_empty() => "it is not a file of boards".to_owned(),
            Ok(part) => return part,
            Err(why) => why,
        };
        let warnings = vec![place(path).say(format_args!("skipped, since {why}"))];
        Ok(Dataset { warnings, ..Dataset::new("", Vec::new()) })
    };
    let files = joined(paths.iter().map(|path| (stem(path), read(path))), "file")?;
    if !files.instances.is_empty() {
        return Ok(files);
    }
    let nested = |path: &Path| {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
        (name, if path.is_dir() && !path.is_symlink() { folder(path, options) } else { read(path) })
    };
    joined(paths.iter().map(|path| nested(path)), "folder")
}

/// Joins files, folders or sheets. Each part's name goes into its labels.
fn joined(parts: impl Iterator<Item = (String, Part)>, noun: &str) -> Part {
    let mut all = Dataset::new("", Vec::new());
    let mut error = ReadError::default();
    let mut filled = Vec::new();
    for (name, part) in parts {
        match part {
            Ok(mut part) => {
                all.warnings.append(&mut part.warnings);
                filled.extend((!part.instances.is_empty()).then_some((name, part)));
            }
            Err(mut more) => {
                error.faults.append(&mut more.faults);
                error.more += more.more + error.faults.len().saturating_sub(faults::SHOWN);
                error.unread |= more.unread;
                error.faults.truncate(faults::SHOWN);
            }
        }
    }
    if !error.faults.is_empty() {
        return Err(error);
    }
    let count = filled.len();
    let stated = filled.iter().filter(|(_, it)| it.goal_stated).count();
    all.goal_stated = stated > 0;
    if (1..count).contains(&stated) {
        let message =
            format!("only {stated} of the {count} {noun}s state a goal: the others use last");
        all.warnings.push(message);
    }
    let layout = filled.first().map_or("", |(_, part)| &part.layout);
    all.layout = format!("{}: {layout}", counted(count, noun));
    for (name, mut part) in filled {
        let name = printable(name.trim());
        if part.instances.len() == 1 && noun == "file" {
            part.instances[0].label = name.into();
        } else if count > 1 {
            labels::make_distinct(&mut part);
            part.instances
                .iter_mut()
                .for_each(|it| it.label = format_compact!("{name}/{}", it.label));
        }
        all.warnings.append(&mut part.warnings);
        all.instances.append(&mut part.instances);
    }
    Ok(all)
}
