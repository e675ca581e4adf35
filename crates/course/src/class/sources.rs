//! Finds the program among a submission's files.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use tilebench_program::Program;

use super::spec::Language;
use crate::grade::Verdict;
use crate::text::excerpt;

pub struct Sources<'a> {
    pub language: &'a Language,
    /// The scratch copy.
    pub home: PathBuf,
    /// The deepest folder that holds them all, where the program is built and run.
    pub folder: PathBuf,
    /// Each begins `./`, so that none is taken for a flag.
    files: Vec<PathBuf>,
    main: PathBuf,
    class: String,
}

impl<'a> Sources<'a> {
    /// Or else the verdict on every board, and its reason.
    pub fn find(
        home: &Path,
        files: &[PathBuf],
        languages: &'a [Language],
    ) -> Result<Self, (Verdict, String)> {
        let of = |language: &'a Language| {
            let is_source = |file: &&PathBuf| {
                file.extension()
                    .is_some_and(|end| language.extensions.iter().any(|known| end == &**known))
            };
            Some((language, files.iter().filter(is_source).collect::<Vec<_>>()))
                .filter(|found| !found.1.is_empty())
        };
        let Some((language, sources)) = languages.iter().find_map(of) else {
            let known: Vec<&str> = languages
                .iter()
                .flat_map(|language| &language.extensions)
                .map(String::as_str)
                .collect();
            let why = format!(
                "none of its files ends in .{}. It has: {}",
                known.join(", ."),
                names(files.iter())
            );
            return Err((Verdict::DoesNotBuild, why));
        };
        let holds_all = |folder: &&Path| sources.iter().all(|file| file.starts_with(folder));
        let folder =
            sources[0].ancestors().skip(1).find(holds_all).unwrap_or(Path::new("")).to_owned();
        let relative =
            |file: &PathBuf| Path::new(".").join(file.strip_prefix(&folder).unwrap_or(file));

        let mut words = language.build.iter().chain([&language.run]).flat_map(Program::words);
        let needs_main = words.any(|word| {
            ["{main}", "{class}"].iter().any(|name| word.to_string_lossy().contains(name))
        });
        let texts: Vec<String> = sources.iter().map(|file| text_of(file)).collect();
        let main = match if needs_main { mains(&sources, &texts, language) } else { vec![0] }[..] {
            [only] => only,
            ref several => {
                let names = names(several.iter().map(|&at| sources[at]));
                return Err((
                    Verdict::NeedsReview,
                    format!("any of these may be the program: {names}"),
                ));
            }
        };
        let package = Regex::new(r"(?m)^\s*package\s+([\w.]+)\s*;").expect("it is constant");
        let package = package.captures(&texts[main]).map(|parts| format!("{}.", &parts[1]));
        let class = package.unwrap_or_default() + &stem(sources[main]);
        let (main, files) =
            (relative(sources[main]), sources.iter().copied().map(relative).collect());
        Ok(Self { language, home: home.to_owned(), folder, files, main, class })
    }

    /// Whether a folder is in the scratch copy, and no link leads it elsewhere.
    pub fn is_at_home(&self, folder: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        real(folder).zip(real(&self.home)).is_some_and(|(folder, home)| folder.starts_with(home))
    }

    /// The words of a command, with the files in their places.
    pub fn fill(&self, command: &Program) -> Vec<OsString> {
        let fill = |word: &OsString| match word.to_str() {
            Some("{sources}") => self.files.iter().map(OsString::from).collect(),
            Some("{main}") => vec![self.main.clone().into()],
            _ => vec![
                word.to_string_lossy()
                    .replace("{main}", &self.main.to_string_lossy())
                    .replace("{class}", &self.class)
                    .into(),
            ],
        };
        command.words().iter().flat_map(fill).collect()
    }
}

/// The sources that may be the entry point. There is at least one.
fn mains(sources: &[&PathBuf], texts: &[String], language: &Language) -> Vec<usize> {
    let narrow = |all: Vec<usize>, keep: &dyn Fn(usize) -> bool| {
        let kept: Vec<usize> = all.iter().copied().filter(|&at| keep(at)).collect();
        if kept.is_empty() { all } else { kept }
    };
    let all = narrow((0..sources.len()).collect(), &|at| {
        !texts[at].trim().is_empty()
            && language.main.as_ref().is_none_or(|main| main.is_match(&texts[at]))
    });
    // A test of the program names it, and is not the program.
    let all = narrow(all, &|at| !is_test(sources[at]));
    // A function that is called `main` does not name the file of that name.
    let words = |at: usize| {
        let parts = texts[at].split("main(");
        parts.flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_'))
    };
    let named: Vec<HashSet<&str>> = all.iter().map(|&at| words(at).collect()).collect();
    narrow(all.clone(), &|at| {
        let stem = stem(sources[at]);
        !all.iter().zip(&named).any(|(&other, words)| other != at && words.contains(&*stem))
    })
}

/// Whether the file's name has `test` in it, and not merely as the end of `shortest` or the like.
fn is_test(file: &Path) -> bool {
    const OTHER_WORDS: [&str; 6] =
        ["shortest", "fastest", "latest", "greatest", "smartest", "contest"];
    let name = stem(file).to_lowercase();
    OTHER_WORDS.iter().fold(name, |name, word| name.replace(word, " ")).contains("test")
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Empty if it is not text, which is then for the compiler to say.
fn text_of(file: &Path) -> String {
    let bytes = std::fs::read(file).unwrap_or_default();
    tilebench_files::decode(&bytes).map(|decoded| decoded.text.into_owned()).unwrap_or_default()
}

fn names<'a>(files: impl Iterator<Item = &'a PathBuf>) -> String {
    let names: Vec<_> =
        files.filter_map(|file| Some(file.file_name()?.to_string_lossy())).collect();
    excerpt(&names.join(", "), 200)
}
