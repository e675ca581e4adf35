//! Homework that is done by hand: in which order does each search expand the nodes of a small graph?
//!
//! [`Homework::deal`] gives each student a graph, [`Homework::files`] makes the sheets and the keys,
//! and [`Homework::grade`] marks the answers that the students typed. Every order comes from a real
//! solver, and each rule on a sheet is one of its options.

mod deal;
mod draw;
mod grading;
mod mark;
mod pages;
mod picture;
mod problem;
mod question;
mod typed;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilebench_files::formula::escape;
use tilebench_solvers::{Case, Registry};

use crate::assign::file_stem;
use crate::{ClassList, Error, Seed};
pub use draw::{Estimates, Shape};
use problem::Problem;
pub use question::Question;

/// The version of [`Homework::FILE`].
const FORMAT: u32 = 1;

/// Where the students' graphs come from.
pub enum Graphs {
    /// Each student gets a new one.
    Dealt(Shape, Seed),
    /// All get the teacher's.
    Own(Case),
}

/// All that marking needs, as a homework's folder keeps it.
#[derive(Serialize, Deserialize)]
pub struct Homework {
    format: u32,
    /// What the whole is worth.
    pub points: f64,
    /// The solver of each question, with every rule spelled out.
    solvers: Vec<String>,
    students: Vec<Student>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Student {
    name: String,
    graph: Problem,
}

impl Homework {
    /// The file's name in a homework's folder.
    pub const FILE: &str = "homework.json";
    /// The name of the file with every answer.
    pub const KEY: &str = "key.csv";

    /// A graph for each student. It depends on their own name, and not on the others'.
    pub fn deal(
        class: &ClassList,
        questions: &[Question],
        graphs: &Graphs,
        points: f64,
        registry: &Registry,
    ) -> Result<Self, Error> {
        let names = class.names();
        let problems = match graphs {
            Graphs::Dealt(shape, seed) => deal::deal(names, questions, *shape, *seed, registry)?,
            Graphs::Own(case) => vec![Problem::of(case)?; names.len()],
        };
        let student = |(name, graph): (&String, _)| Student { name: name.clone(), graph };
        Ok(Self {
            format: FORMAT,
            points,
            solvers: questions.iter().map(|question| question.name().to_owned()).collect(),
            students: names.iter().zip(problems).map(student).collect(),
        })
    }

    /// Reads the one that a folder keeps.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(Self::FILE);
        let damaged = |why: &dyn std::fmt::Display| {
            Error::at(&path, format!("this is damaged ({why}): assign again, with --overwrite"))
        };
        let text = tilebench_files::read_text(&path, 1 << 30)?;
        let homework: Self = serde_json::from_str(&text).map_err(|why| damaged(&why))?;
        if homework.format != FORMAT {
            return Err(Error::at(
                &path,
                format!("this version of tilebench reads format {FORMAT}"),
            ));
        }
        match homework.solvers.is_empty() || homework.points <= 0.0 {
            true => Err(damaged(&"it has no questions or no points")),
            false => Ok(homework),
        }
    }

    /// The first student of an `earlier` homework whose sheet would not be the same in this one.
    pub fn changes<'e>(&self, earlier: &'e Self) -> Option<&'e str> {
        let is_changed =
            |old: &&Student| self.solvers != earlier.solvers || !self.students.contains(old);
        earlier.students.iter().find(is_changed).map(|old| &*old.name)
    }

    /// Each file of the folder, by its path there.
    pub fn files(
        &self,
        title: &str,
        registry: &Registry,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let questions = self.questions(registry)?;
        let mut files = Vec::new();
        let mut sheets = String::new();
        let mut key =
            vec![["name", "question", "solver", "order", "path"].map(String::from).to_vec()];
        for Student { name, graph } in &self.students {
            let case = graph.case(registry)?;
            let worked = questions.iter().map(|question| question.work(&case));
            let worked = worked.collect::<Result<Vec<_>, _>>()?;
            let paper = pages::Paper::new(title, name, graph, &questions);
            let sheet = paper.sheet();
            let file = format!("{}.html", file_stem(name));
            files.push((Path::new("sheets").join(&file), pages::page(title, &sheet)));
            files.push((
                Path::new("keys").join(&file),
                pages::page(title, &paper.key(&case, &worked)),
            ));
            sheets += &sheet;
            for (number, (solver, worked)) in (1..).zip(self.solvers.iter().zip(&worked)) {
                let [order, path] = worked.answers.each_ref().map(|nodes| nodes.join(", "));
                let cells = [name, &format!("{number}"), solver, &order, &path];
                key.push(cells.map(|cell| escape(cell).into_owned()).to_vec());
            }
        }
        files.push(("sheets.html".into(), pages::page(title, &sheets)));
        files.push((Self::KEY.into(), tilebench_files::sheet::join(&key, b',')));
        let json = serde_json::to_vec(self).expect("text and finite numbers are JSON");
        files.insert(0, (Self::FILE.into(), json));
        Ok(files)
    }

    fn questions(&self, registry: &Registry) -> Result<Vec<Question>, Error> {
        self.solvers.iter().map(|solver| Question::new(solver, "", registry)).collect()
    }
}
