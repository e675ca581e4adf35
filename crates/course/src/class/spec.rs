//! `assignment.toml`: how submissions are built, run and read.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use regex_lite::Regex;
use serde::Deserialize;
use tilebench_files::units::{parse_bytes, parse_duration};
use tilebench_program::{Limits, Notation, PLACEHOLDER, Program};
use tilebench_solvers::{Registry, Solver};
use toml::Spanned;

use crate::explain::Bounds;
use crate::grade::{Demands, Rules};
use crate::{Error, sheet::Sheet};

/// What `assign` writes. It also holds the defaults.
const TEMPLATE: &str = include_str!("assignment.toml");

type Text = Option<Spanned<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    format: Option<Spanned<u32>>,
    title: Option<String>,
    points: Option<Spanned<f64>>,
    hidden: Vec<u32>,
    algorithm: Text,
    wrap: Text,
    trusted: bool,
    readable: Vec<Spanned<String>>,
    input: InputTable,
    answer: AnswerTable,
    limits: LimitsTable,
    gradescope: GradescopeTable,
    language: Option<Vec<LanguageTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InputTable {
    notation: Text,
    template: Text,
    arguments: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AnswerTable {
    pattern: Text,
    file: Text,
    require_path: Option<bool>,
    any_path: bool,
    moves: Text,
    letters: Text,
    exit_code_matters: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitsTable {
    time: Text,
    memory: Text,
    output: Text,
    build_time: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GradescopeTable {
    total_time: Text,
    memory: Text,
    packages: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguageTable {
    extensions: Vec<String>,
    main: Text,
    build: Text,
    run: Spanned<String>,
}

#[derive(Clone)]
pub(super) struct Language {
    pub extensions: Vec<String>,
    pub main: Option<Regex>,
    pub build: Option<Program>,
    pub run: Program,
}

impl Language {
    /// The programs that its commands start, apart from those in the submission's own folder.
    pub fn tools(&self) -> impl Iterator<Item = &OsString> {
        let is_tool = |name: &&OsString| {
            let path = Path::new(name);
            let is_installed = path.has_root() || path.components().count() == 1;
            is_installed && !name.to_string_lossy().contains('{')
        };
        self.build.iter().chain([&self.run]).map(|command| &command.words()[0]).filter(is_tool)
    }
}

/// The settings in an assignment's file.
#[derive(Clone)]
pub struct Spec {
    pub(super) text: String,
    pub(super) title: Option<String>,
    pub(super) points: Option<f64>,
    pub(super) hidden: Vec<u32>,
    pub(super) wrap: Option<Program>,
    pub(super) trusted: bool,
    pub(super) readable: Vec<PathBuf>,
    pub(super) notation: Notation,
    pub(super) template: Option<String>,
    pub(super) arguments: Option<Program>,
    pub(super) answer_file: Option<PathBuf>,
    pub(super) rules: Rules,
    pub(super) demands: Demands,
    pub(super) limits: Limits,
    pub(super) build_time: Duration,
    pub(super) languages: Vec<Language>,
    pub(super) gradescope: Limits,
    pub(super) packages: Vec<String>,
}

impl Spec {
    /// The file's name in an assignment's folder.
    pub const FILE: &str = "assignment.toml";

    /// Reads and checks a file.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self, Error> {
        Self::parse(&Sheet::read(path)?, registry)
    }

    /// That of an assignment's folder or, if it has none, the one that `assign` writes.
    pub fn of_folder(folder: &Path, registry: &Registry) -> Result<Self, Error> {
        match folder.join(Self::FILE) {
            path if path.exists() => Self::read(&path, registry),
            _ => Self::parse(&Sheet::of(TEMPLATE), registry),
        }
    }

    /// The file's contents.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The numbers of the boards that are kept out of the handouts, besides those that the key hides.
    pub fn hidden(&self) -> &[u32] {
        &self.hidden
    }

    fn parse(sheet: &Sheet, registry: &Registry) -> Result<Self, Error> {
        let file: File = toml::from_str(&sheet.text).map_err(|error| {
            complain(sheet, error.span().map_or(0, |span| span.start), error.message())
        })?;
        let usual: File = toml::from_str(TEMPLATE).expect("a test reads the template");
        if let Some(format) = file.format.filter(|format| *format.get_ref() != 1) {
            return Err(complain(
                sheet,
                format.span().start,
                "this version of tilebench reads format 1",
            ));
        }
        if let Some(points) = file.points.as_ref().filter(|p| !(0.001..=1e6).contains(p.get_ref()))
        {
            return Err(complain(sheet, points.span().start, "the points must be above 0"));
        }
        let time = |text: Text, usual: Text| setting(sheet, text.or(usual), parse_duration);
        let bytes = |text: Text, usual: Text| setting(sheet, text.or(usual), parse_bytes);
        let command = |text: Text| setting(sheet, text, Program::parse);
        let (input, answer, limits, gradescope) =
            (file.input, file.answer, file.limits, file.gradescope);

        let mut demands = Demands { any_exit: !answer.exit_code_matters, ..Demands::default() };
        setting(sheet, answer.pattern, |pattern| demands.format.set_pattern(pattern))?;
        setting(sheet, answer.letters, |letters| demands.format.set_letters(letters))?;
        demands.algorithm = setting(sheet, file.algorithm, |name| checkable(name, registry))?;
        let tile_moves = setting(sheet, answer.moves, |mover| match mover {
            "blank" | "tile" => Ok(mover == "tile"),
            _ => Err("write \"blank\" or \"tile\""),
        })?;
        let template = setting(sheet, input.template, |template| {
            let given = template.contains(PLACEHOLDER) || input.arguments.is_some();
            given.then(|| template.to_owned()).ok_or("write {board} where the board goes")
        })?;
        let answer_file = setting(sheet, answer.file, |name| {
            let inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            (inside && !name.is_empty())
                .then(|| name.into())
                .ok_or("name a file in the program's own folder")
        })?;
        let mut readable = Vec::new();
        for path in file.readable {
            readable.extend(setting(sheet, Some(path), |path| {
                Path::new(path)
                    .has_root()
                    .then(|| PathBuf::from(path))
                    .ok_or("write the whole path")
            })?);
        }
        let language = |table: LanguageTable| {
            Ok(Language {
                extensions: table
                    .extensions
                    .iter()
                    .map(|end| end.trim_start_matches('.').to_owned())
                    .collect(),
                main: setting(sheet, table.main, Regex::new)?,
                build: command(table.build)?,
                run: command(Some(table.run))?.expect("it was given"),
            })
        };
        Ok(Self {
            text: sheet.text.clone(),
            title: file.title,
            points: file.points.map(Spanned::into_inner),
            hidden: file.hidden,
            wrap: command(file.wrap)?,
            trusted: file.trusted,
            readable,
            notation: setting(sheet, input.notation, str::parse)?.unwrap_or_default(),
            template,
            arguments: command(input.arguments)?,
            answer_file,
            rules: Rules {
                any_path: answer.any_path,
                require_path: answer.require_path.unwrap_or(true),
                tile_moves: tile_moves.unwrap_or(false),
            },
            demands,
            limits: Limits::default()
                .time(time(limits.time, usual.limits.time)?)
                .memory(bytes(limits.memory, usual.limits.memory)?)
                .output(bytes(limits.output, usual.limits.output)?.unwrap_or_default()),
            build_time: time(limits.build_time, usual.limits.build_time)?.unwrap_or_default(),
            languages: (file.language.or(usual.language).into_iter().flatten().map(language))
                .collect::<Result<_, Error>>()?,
            gradescope: Limits::default()
                .time(time(gradescope.total_time, usual.gradescope.total_time)?)
                .memory(bytes(gradescope.memory, usual.gradescope.memory)?),
            packages: gradescope.packages.or(usual.gradescope.packages).unwrap_or_default(),
        })
    }
}

/// The solver of this name, if a count can be checked against it.
fn checkable(name: &str, registry: &Registry) -> Result<Solver, String> {
    let solver = registry.solver(name).map_err(|error| error.to_string())?;
    let advice = "counts can be checked for bfs, ucs, and astar or idastar with an admissible \
                  heuristic and no weight";
    if Bounds::guide(&solver).is_some() { Ok(solver) } else { Err(advice.to_owned()) }
}

fn setting<T, E: ToString>(
    sheet: &Sheet,
    text: Text,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    let Some(text) = text else { return Ok(None) };
    parse(text.get_ref())
        .map(Some)
        .map_err(|why| complain(sheet, text.span().start, &why.to_string()))
}

fn complain(sheet: &Sheet, offset: usize, why: &str) -> Error {
    let line = 1 + sheet.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    sheet.error(Some(line), why)
}

#[cfg(test)]
mod tests {
    use super::{Registry, Sheet, Spec, TEMPLATE};

    fn parse(text: &str) -> Result<Spec, String> {
        Spec::parse(&Sheet::of(text), &Registry::builtin()).map_err(|error| error.to_string())
    }

    #[test]
    fn the_template_holds_the_defaults_and_its_examples_are_valid() {
        let (empty, template) = (parse("").unwrap(), parse(TEMPLATE).unwrap());
        assert_eq!((empty.rules, empty.limits), (template.rules, template.limits));
        assert_eq!(empty.demands.any_exit, template.demands.any_exit);
        let examples = regex_lite::Regex::new(r"(?m)^# (\w+ = )").unwrap();
        let all = parse(&examples.replace_all(TEMPLATE, "$1")).unwrap();
        assert!(all.wrap.is_some() && all.demands.algorithm.is_some() && all.points == Some(10.0));
    }

    #[test]
    fn a_bad_setting_is_named_with_its_line() {
        for (text, message) in [
            ("\npoint = 3", "line 2: unknown field `point`"),
            ("points = 0", "line 1: the points"),
            ("readable = ['lib']", "line 1: write the whole path"),
            ("format = 2", "reads format 1"),
            ("algorithm = 'greedy'", "counts can be checked"),
            ("[answer]\npattern = '('", "line 2: not a regular expression"),
            ("[answer]\nfile = '../key.csv'", "own folder"),
            ("[answer]\nletters = 'abc'", "four different"),
            ("[input]\ntemplate = '1'", "{board}"),
            ("[limits]\n\ntime = 'soon'", "line 3"),
        ] {
            let error = parse(text).err().unwrap();
            assert!(error.contains(message), "{error}");
        }
    }
}
