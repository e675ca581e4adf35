//! Reads the names that Canvas gives to the files of a download.
//!
//! An upload is `NAME_ID_NUMBER_FILE`, and a text entry or a link is `NAME_ID_text.html` or
//! `NAME_ID_link.html`. `LATE_` stands before the ID of late work.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Under anonymous grading, a code that is in no roster stands for the name and the ID.
static ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?i:late_)?anon_").expect("it is constant"));
/// What follows the name.
static AFTER_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^_(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$").expect("it is constant")
});
/// A file that is handed in again gets `-1` to `-7` before its extension, and then a UUID.
static AGAIN: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    Regex::new(&format!(r"-(?:{uuid}|\d+)((?:\.[A-Za-z][A-Za-z0-9]*)*)$")).expect("it is constant")
});

/// One way to read a file's name.
pub struct Download<'a> {
    /// The student's name, or their group's.
    pub name: &'a str,
    /// The student's ID, or that of one member of the group.
    pub id: &'a str,
    pub late: bool,
    /// What the student called the file.
    pub file: String,
    /// It is a page that Canvas made from a text entry or a link.
    pub is_page: bool,
}

pub fn is_anonymous(file_name: &str) -> bool {
    ANONYMOUS.is_match(file_name)
}

/// Every way to read it. There are several if numbers stand in the name, as in `team_1`.
pub fn readings(file_name: &str) -> Vec<Download<'_>> {
    let read = |(at, _): (usize, &str)| {
        let (name, rest) = file_name.split_at(at);
        let parts = AFTER_NAME.captures(rest)?;
        let without_late = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
        Some(Download {
            name: without_late.unwrap_or(name),
            id: parts.get(1)?.as_str(),
            late: without_late.is_some(),
            file: AGAIN.replace(parts.get(2).or(parts.get(3))?.as_str(), "$1").into_owned(),
            is_page: parts.get(3).is_some(),
        })
    };
    file_name.match_indices('_').filter_map(read).collect()
}
