//! Paths as the metadata stores them: from the folder of the results. So they hold when the whole
//! folder moves, and do not tell where it was.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, is_separator};

/// `NAME.extension` for `NAME.csv`. Any other name is kept whole, so that no two files share one.
pub fn beside(results: &Path, extension: &str) -> PathBuf {
    match results.extension() {
        Some(own) if own == "csv" => results.with_extension(extension),
        _ => results.with_added_extension(extension),
    }
}

/// The folder that stored paths start from.
pub struct BaseFolder(PathBuf);

impl BaseFolder {
    /// For results that lie in `folder`.
    pub fn new(folder: &Path) -> Self {
        Self(folder.canonicalize().unwrap_or_else(|_| folder.to_owned()))
    }

    /// The way from here to an absolute path, which begins with `.` or `..`. Any other text, and a
    /// path on another drive, stay as they are.
    pub fn relative(&self, path: &str) -> String {
        let path_as_folder = format!("{path}{MAIN_SEPARATOR}");
        let Some(start) = self.shared_start(&path_as_folder) else { return path.to_owned() };
        let way = start.way + &path_as_folder[start.length..].replace(MAIN_SEPARATOR, "/");
        way.trim_end_matches('/').to_owned()
    }

    /// The inverse of [`relative`](Self::relative).
    pub fn absolute(&self, path: &str) -> String {
        match Path::new(path).components().next() {
            Some(Component::CurDir | Component::ParentDir) => {
                self.0.join(path).components().collect::<PathBuf>().display().to_string()
            }
            _ => path.to_owned(),
        }
    }

    /// A command that is only read, with every absolute path in it made relative.
    pub fn in_command(&self, command: &str) -> String {
        self.replace_starts(command, |_| true)
    }

    /// A word of a command that may be run again. A path that shares only the root with this
    /// folder, such as `/usr/bin/python3`, stays, since it will not move with the folder.
    pub fn in_program(&self, word: &str) -> String {
        self.replace_starts(word, |start| !start.is_root)
    }

    fn replace_starts(&self, text: &str, is_wanted: fn(&SharedStart) -> bool) -> String {
        let mut replaced = String::new();
        let mut rest = text;
        while !rest.is_empty() {
            // A slash that stands alone parts the rows of a board.
            let is_slash = rest == "/" || rest.starts_with("/ ");
            if !is_slash && let Some(start) = self.shared_start(rest).filter(is_wanted) {
                replaced += &start.way;
                rest = &rest[start.length..];
            }
            let word_end = rest.find([' ', '=', '\'', '"']).map_or(rest.len(), |at| at + 1);
            replaced += &rest[..word_end];
            rest = &rest[word_end..];
        }
        replaced
    }

    /// If `text` begins with an absolute path, the longest start of it that holds this folder.
    fn shared_start(&self, text: &str) -> Option<SharedStart> {
        if !Path::new(text).is_absolute() {
            return None;
        }
        // On Windows, the separators in a prefix such as `\\server\share` or `\\?\C:` end no folder.
        let prefix = match Path::new(text).components().next() {
            Some(Component::Prefix(prefix)) => prefix.as_os_str().len(),
            _ => 0,
        };
        let mut longest = None;
        for (at, _) in text.match_indices(is_separator).filter(|&(at, _)| at >= prefix) {
            let Ok(folder) = Path::new(&text[..=at]).canonicalize() else { break };
            if let Ok(below) = self.0.strip_prefix(&folder) {
                let depth = below.components().count();
                let way = if depth == 0 { "./".to_owned() } else { "../".repeat(depth) };
                let is_root = folder.parent().is_none();
                longest = Some(SharedStart { length: at + 1, way, is_root });
            }
        }
        longest
    }
}

/// The start of a path, up to a folder that holds the base.
struct SharedStart {
    /// Its bytes, with the last separator.
    length: usize,
    /// The way from the base to that folder, such as `../../`.
    way: String,
    is_root: bool,
}
