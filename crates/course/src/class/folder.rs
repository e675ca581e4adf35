//! An assignment's folder: its settings, its students, and their boards with the key's lengths.

use std::path::{self, Path};

use tilebench_solvers::{Cases, Instances, Registry};

use super::{exceptions, part::Part, spec::Spec};
use crate::Error;
use crate::assign::{Identity, Key};

#[derive(Clone)]
pub struct Student {
    /// As in the key.
    pub name: String,
    pub identity: Identity,
    pub instances: Cases,
    /// The labels of the instances that are not in their handout.
    pub hidden: Vec<String>,
    /// The assignment's parts, with the teacher's exception for this student. Work that is done by
    /// hand has none.
    pub parts: Vec<Part>,
    /// That exception as a text, by which a change to it is seen.
    pub exception: String,
}

impl Student {
    /// One with no hidden instance, and no program to run.
    pub fn new(name: &str, identity: Identity, instances: Cases) -> Self {
        Self {
            name: name.to_owned(),
            identity,
            instances,
            hidden: Vec::new(),
            parts: Vec::new(),
            exception: String::new(),
        }
    }

    /// What their files are found by.
    pub fn roster(students: &[Self]) -> Vec<(&str, &Identity)> {
        students.iter().map(|student| (&*student.name, &student.identity)).collect()
    }

    /// What the teacher knows them by.
    pub fn title(&self) -> String {
        match self.identity.full_name() {
            full if full.is_empty() || full == self.name => self.name.clone(),
            full => format!("{full} ({})", self.name),
        }
    }

    /// What a teacher knows them by.
    pub fn shown_name(&self) -> &str {
        Some(self.identity.full_name()).filter(|full| !full.is_empty()).unwrap_or(&self.name)
    }
}

/// An assignment as `assign` wrote it and the teacher edited it.
pub struct Folder {
    pub(super) spec: Spec,
    pub(super) title: String,
    pub(super) students: Vec<Student>,
}

impl Folder {
    /// Reads a folder. Only `key.csv` must be there.
    pub fn open(folder: &Path, registry: &Registry) -> Result<Self, Error> {
        let key = Key::read(folder, registry)?;
        let spec = Spec::of_folder(folder, registry)?;
        let named =
            || Some(path::absolute(folder).ok()?.file_name()?.to_string_lossy().into_owned());
        let title = spec.title.clone().or_else(named).unwrap_or("assignment".to_owned());
        let mut identities = Identity::read_all(&folder.join(Identity::FILE))?;

        spec.check_hidden(key.hands[0].lengths(false).len())?;

        let mut students = Vec::new();
        for hand in key.hands {
            let instances = hand.instances(&title);
            for case in instances.samples() {
                spec.parts.iter().try_for_each(|part| part.input.write(&case).map(drop))?;
            }
            let hidden = hand.those(true).map(|dealt| dealt.label.clone());
            let identity = identities.remove(&hand.name).unwrap_or_default();
            students.push(Student {
                hidden: hidden.chain(spec.hidden.iter().map(u32::to_string)).collect(),
                parts: spec.parts.clone(),
                ..Student::new(&hand.name, identity, instances)
            });
        }
        exceptions::apply(folder, &mut students, registry)?;
        Ok(Self { spec, title, students })
    }

    /// How many students it has.
    pub fn size(&self) -> usize {
        self.students.len()
    }
}

impl Spec {
    /// Fails unless `hidden` names only some of so many dealt `boards`, not counting those that
    /// the key hides.
    pub fn check_hidden(&self, boards: usize) -> Result<(), Error> {
        if (1..=boards as u32).all(|number| self.hidden.contains(&number)) {
            return Err(Error::Input(format!(
                "{} hides every board: leave students one to try",
                Self::FILE
            )));
        }
        let Some(number) =
            self.hidden.iter().find(|&&number| !(1..=boards).contains(&(number as usize)))
        else {
            return Ok(());
        };
        Err(Error::Input(format!(
            "{} hides board {number}, but the boards are 1 to {boards}",
            Self::FILE
        )))
    }
}
