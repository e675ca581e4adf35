//! Finds whose each submitted file is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::canvas::{self, Download};
use super::unpack::{Room, Trouble, files_in, is_litter, is_zip};
use crate::Error;
use crate::assign::{Identity, file_stem};

/// A student's name in the key, and what the roster says of them.
pub type Student<'a> = (&'a str, &'a Identity);

/// One student's files.
#[derive(Default)]
pub struct Submission {
    /// Where each is, and its path in the student's own folder.
    pub files: Vec<(PathBuf, PathBuf)>,
    pub late: bool,
    /// It is a text entry or a link, of which Canvas made a web page.
    pub is_page: bool,
}

impl Submission {
    /// A folder, a zip or a single file.
    pub fn at(path: &Path) -> io::Result<Self> {
        let root = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let named =
            |file: PathBuf| (file.clone(), file.strip_prefix(root).unwrap_or(&file).to_owned());
        Ok(Self { files: files_in(path)?.into_iter().map(named).collect(), ..Self::default() })
    }
}

/// Finds students by what their roster calls them.
pub struct Directory {
    /// `None` if the alias is several students'.
    by_alias: HashMap<String, Option<usize>>,
    by_stem: HashMap<String, usize>,
}

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Directory {
    pub fn new(students: &[Student]) -> Self {
        let mut by_alias = HashMap::new();
        let mut by_stem = HashMap::new();
        for (index, &(name, identity)) in students.iter().enumerate() {
            by_stem.insert(file_stem(name).to_lowercase(), index);
            for alias in identity.aliases().chain([name]) {
                let turned = alias.split_once(',').map(|(last, first)| format!("{first}{last}"));
                for alias in turned.as_deref().into_iter().chain([alias]) {
                    let owner = by_alias.entry(letters(alias)).or_insert(Some(index));
                    *owner = owner.filter(|&owner| owner == index);
                }
            }
        }
        by_alias.remove("");
        Self { by_alias, by_stem }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.by_stem.get(&file_stem(name).to_lowercase()).copied();
        exact.or_else(|| *self.by_alias.get(&letters(name))?)
    }
}

/// A class's files, sorted out.
pub struct Submissions {
    /// In the students' order.
    pub each: Vec<Submission>,
    /// The names that match nobody.
    pub strays: Vec<String>,
    /// The names that have a student's ID after a name that is not theirs, as a group's do.
    pub groups: Vec<String>,
}

impl Submissions {
    /// `path` is a folder or a zip, of Canvas's downloads or of a folder or file for each student.
    /// A zip is unpacked into the empty folder `scratch`.
    pub fn sort(path: &Path, students: &[Student], scratch: &Path) -> Result<Self, Error> {
        let sorted = Self::try_sort(path, students, scratch).map_err(|trouble| match trouble {
            Trouble::Refused(why) => Error::at(path, why),
            Trouble::Io(error) => Error::at(path, error),
        })?;
        if sorted.each.iter().any(|submission| !submission.files.is_empty()) {
            return Ok(sorted);
        }
        let advice = match sorted.strays.iter().any(|name| canvas::is_anonymous(name)) {
            true => {
                "anonymous grading hides whose the files are, so turn it off and download them again"
            }
            false => "give Canvas's downloads, or a folder for each student under their name or id",
        };
        Err(Error::at(path, format!("nothing here belongs to a student: {advice}")))
    }

    fn try_sort(path: &Path, students: &[Student], scratch: &Path) -> Result<Self, Trouble> {
        if is_zip(path) {
            Room::new(4096, 200_000).unzip(path, scratch)?;
        }
        let directory = Directory::new(students);
        let mut entries = list(if is_zip(path) { scratch } else { path })?;
        // A zip that was made from a folder has that folder at its top.
        while let [(name, only)] = &entries[..]
            && only.is_dir()
            && directory.find(name).is_none()
        {
            entries = list(only)?;
        }

        let ids = students.iter().map(|(_, identity)| identity.canvas_id());
        let by_id: HashMap<&str, usize> = ids.zip(0..).filter(|(id, _)| !id.is_empty()).collect();
        let owner_of = |download: &Download| match by_id.is_empty() {
            true => directory.find(download.id).or_else(|| directory.find(download.name)),
            false => by_id.get(download.id).copied(),
        };
        let is_named_for = |owner: usize, download: &Download| {
            let name = students[owner].1.full_name();
            by_id.is_empty() || name.is_empty() || letters(name) == letters(download.name)
        };
        let mut each: Vec<Submission> = students.iter().map(|_| Submission::default()).collect();
        let mut strays = Vec::new();
        let mut groups = Vec::new();
        for (name, path) in entries {
            let stem = if path.is_dir() {
                &name
            } else {
                name.rsplit_once('.').map_or(&*name, |parts| parts.0)
            };
            let is_download = path.is_file() && !canvas::is_anonymous(&name);
            let readings = if is_download { canvas::readings(&name) } else { Vec::new() };
            let owned: Vec<(usize, &Download)> =
                readings.iter().filter_map(|reading| Some((owner_of(reading)?, reading))).collect();
            let named = owned.iter().find(|(owner, download)| is_named_for(*owner, download));
            if let Some(&(owner, download)) = named.or(owned.first().filter(|_| owned.len() == 1)) {
                let submission = &mut each[owner];
                let first = PathBuf::from(&download.file);
                let taken = submission.files.iter().any(|(_, other)| *other == first);
                submission.is_page = download.is_page && submission.files.is_empty();
                submission.files.push((path, if taken { name.clone().into() } else { first }));
                submission.late |= download.late;
                groups.extend(named.is_none().then(|| name.clone()));
            } else if let Some(owner) = directory.find(stem) {
                each[owner].files.extend(Submission::at(&path)?.files);
                each[owner].is_page = false;
            } else {
                strays.push(name);
            }
        }
        Ok(Self { each, strays, groups })
    }
}

fn list(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !is_litter(&entry.file_name()) {
            entries.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
        }
    }
    entries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    Ok(entries)
}
