//! Brings the files of a marks folder up to date, and leaves alone what the teacher wrote in them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tilebench_files::words::printable;
use xxhash_rust::xxh3::xxh3_64;

use super::ledger::Ledger;
use super::page::Standing;
use super::progress::{self, Kept};
use super::results::{ClassResults, Entry, Origin};
use crate::assign::{Identity, file_stem};
use crate::book::{Book, is_same, number};
use crate::grade::gradebook::{self, earned_score};
use crate::grade::{ONLY_VISIBLE, Verdict};
use crate::{Error, text::excerpt};

const GRADES: &str = ClassResults::FILES[0];
const CANVAS: &str = ClassResults::FILES[1];
const POINTS_ROW: &str = "Points Possible";

/// The changes that one run makes to a marks folder.
struct Update<'a> {
    out: &'a Path,
    /// The assignment's.
    title: &'a str,
    ledger: Ledger,
    files: Vec<(PathBuf, Vec<u8>)>,
    /// A line on each edit of the teacher's that stands in place of something else.
    edits: Vec<String>,
}

/// A cell that we would like to write.
struct Cell<'a> {
    heading: &'a str,
    text: &'a str,
    /// What an unedited file would have there, for when the ledger does not say.
    expected: Option<&'a str>,
}

impl ClassResults {
    /// Applies the decisions in `out/review.csv`, then updates [`FILES`](Self::FILES) and each
    /// student's feedback. `canvas.csv` needs a class list from Canvas. Students who are not in
    /// this run keep the marks that `out` has for them.
    pub fn write(&mut self, out: &Path) -> Result<(), Error> {
        let _lock = lock(out).map_err(|error| Error::at(out, error))?;
        let [grades_path, canvas_path, review_path, page_path] =
            Self::FILES.map(|name| out.join(name));
        let mut grades = Book::open(&grades_path, &gradebook::COLUMNS, &gradebook::NEEDED)?;
        let title = &self.title.clone();
        let index = grades.index(gradebook::KEY);
        let find = |entry: &Entry| index.find([&entry.student.name, title]);
        let rows: Vec<Option<usize>> = self.entries.iter().map(find).collect();
        self.recall_absent(out, &grades, &rows);
        let reviews = self.review(&review_path)?;

        let ledger = Ledger::open(out)?;
        let mut update = Update { out, title, ledger, files: Vec::new(), edits: Vec::new() };
        let unplaced = [&self.strays[..], &self.groups].concat();
        self.unplaced = update.ledger.unplaced(&self.source, unplaced);
        let mut outdated = Vec::new();
        let mut imports = Vec::new();
        let mut standings = Vec::new();
        for (entry, row) in self.entries.iter().zip(rows) {
            let row = row.unwrap_or_else(|| grades.add_row());
            let earlier = earned_score(&grades, row).map(|score| score.to_string());
            let line = grades.line(row);
            let blame = |why| tilebench_files::FileError::at(&grades_path, line, why);
            if entry.origin != Origin::Gradebook {
                update.grades(&mut grades, row, entry, earlier.as_deref()).map_err(blame)?;
            } else if has_another_total(&grades, row, entry) {
                outdated.push(entry.student.title());
            }
            let feedback = update.feedback(entry)?;
            let mark = self.final_mark(&grades, row, entry).map_err(blame)?;
            let is_late = grades.get(row, "handed_in") == "late";
            standings.push(Standing { mark: mark.clone(), is_late, feedback });
            imports.push(Import { entry, mark, earlier });
        }
        if self.is_from_canvas() {
            update.canvas(canvas_path, &imports)?;
        }
        update.files.push((grades_path, grades.to_bytes()));
        update.files.push((review_path, reviews));
        update.files.push((page_path, self.page(&standings)));
        self.edits = update.edits;
        self.outdated = outdated;
        update.ledger.commit(&update.files)
    }

    /// Gives each student who is not in this run the marks from an earlier one.
    fn recall_absent(&mut self, out: &Path, grades: &Book, rows: &[Option<usize>]) {
        let entries = self.entries.iter_mut().zip(rows);
        for (entry, row) in entries.filter(|(entry, _)| entry.origin == Origin::Absent) {
            let missing = Verdict::Missing.code();
            let on_record = row.is_some_and(|row| {
                grades.get(row, "status") != missing
                    && !grades.get(row, "faults").ends_with(missing)
            });
            match Kept::read(out, &entry.student)
                .filter(|kept| kept.is_for(&entry.student, &entry.marks, on_record))
            {
                Some(kept) => {
                    entry.origin = Origin::EarlierRun;
                    entry.marks.marks = kept.marks;
                    entry.work = kept.work;
                }
                None if on_record => entry.origin = Origin::Gradebook,
                None => {}
            }
        }
    }

    /// The gradebook's score, or nothing if it is ours and may yet change.
    fn final_mark(&self, grades: &Book, row: usize, entry: &Entry) -> Result<String, String> {
        let score = grades.get(row, "score");
        let (status, earned) = match entry.origin {
            Origin::Gradebook => (grades.get(row, "status"), earned_score(grades, row)),
            _ => (entry.status(), Some(entry.marks.score_in(grades, row)?)),
        };
        let is_edited = earned.is_none_or(|earned| !is_same(score, &earned.to_string()));
        let is_grouped = score.split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
        if is_edited && is_grouped && entry.marks.points() >= 1000.0 {
            return Err(format!(
                "the comma in `{}` may mark thousands: leave it out",
                excerpt(score, 40)
            ));
        }
        let is_open = status == Verdict::NeedsReview.code()
            || entry.origin == Origin::Gradebook && has_another_total(grades, row, entry)
            || entry.origin == Origin::Absent && !self.unplaced.is_empty();
        Ok(if is_open && !is_edited { String::new() } else { score.to_owned() })
    }
}

/// Whether a row's score is out of other points than the assignment now has.
fn has_another_total(grades: &Book, row: usize, entry: &Entry) -> bool {
    let total = grades.get(row, "max_score");
    !total.is_empty() && !is_same(total, &entry.marks.points().to_string())
}

/// What Canvas is to get for one student.
struct Import<'a> {
    entry: &'a Entry,
    mark: String,
    /// The score that the student had earned before this run.
    earlier: Option<String>,
}

/// Keeps two runs from updating one folder at once.
fn lock(out: &Path) -> std::io::Result<File> {
    let folder = out.join(progress::FOLDER);
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join("lock"))?;
    // Some file systems have no locks.
    let _ = lock.lock();
    Ok(lock)
}

impl Update<'_> {
    /// Writes a cell of `file` in the row for `name`, unless the teacher has written there.
    fn offer(&mut self, file: &str, name: &str, book: &mut Book, row: usize, cell: Cell) {
        let Cell { heading, text, expected } = cell;
        let place = format!("{file}/{}/{name}/{heading}", self.title);
        let current = book.get(row, heading);
        if self.ledger.claim(&place, current, text.trim(), expected) {
            book.set(row, heading, text);
        } else if !is_same(current, text) {
            let [name, heading, current, text] =
                [name, heading, current, text].map(|part| excerpt(part, 30));
            self.edits.push(format!("{file}, {name}, {heading}: `{current}` in place of `{text}`"));
        }
    }

    fn grades(
        &mut self,
        book: &mut Book,
        row: usize,
        entry: &Entry,
        earlier: Option<&str>,
    ) -> Result<(), String> {
        let Entry { student, marks, .. } = entry;
        let late = match &entry.work {
            Some(work) if work.late => "late".to_owned(),
            Some(_) => String::new(),
            None => book.get(row, "handed_in").to_owned(),
        };
        let more = [
            ("student", student.identity.full_name()),
            ("status", entry.status()),
            ("handed_in", &late),
            ("build_error", entry.build_error().unwrap_or_default()),
            ("flag", if marks.passes_only_visible() { ONLY_VISIBLE } else { "" }),
        ];
        let cells = marks.cells(book);
        let usual = gradebook::COLUMNS.into_iter().zip(cells.iter().map(String::as_str));
        let parts = marks.part_cells(book);
        let parts = parts.iter().map(|(heading, cell)| (heading.as_str(), cell.as_str()));
        for (heading, text) in usual.chain(more).chain(parts).filter(|cell| cell.0 != "score") {
            self.offer(GRADES, &student.name, book, row, Cell { heading, text, expected: None });
        }
        let text = &book.spell(marks.score_in(book, row)?);
        let score = Cell { heading: "score", text, expected: earlier };
        self.offer(GRADES, &student.name, book, row, score);
        Ok(())
    }

    fn canvas(&mut self, path: PathBuf, imports: &[Import]) -> Result<(), Error> {
        let title = self.title;
        let header: Vec<&str> = Identity::canvas_headings().collect();
        let mut book = Book::open(&path, &header, &["Student", "ID"])?;
        let index = book.index(["ID", "ID"]);

        let row = book.rows().find(|&row| book.get(row, "Student") == POINTS_ROW);
        let row = row.unwrap_or_else(|| book.add_row());
        book.set(row, "Student", POINTS_ROW);
        let text = &book.spell(imports[0].entry.marks.points());
        self.offer(
            CANVAS,
            POINTS_ROW,
            &mut book,
            row,
            Cell { heading: title, text, expected: None },
        );

        for Import { entry, mark, earlier } in imports {
            let name = &entry.student.name;
            let identity = &entry.student.identity;
            let row = index.find([identity.canvas_id(); 2]).unwrap_or_else(|| book.add_row());
            for (heading, text) in Identity::canvas_headings().zip(identity.canvas_cells()) {
                self.offer(CANVAS, name, &mut book, row, Cell { heading, text, expected: None });
            }
            let text = &number(mark).map_or(mark.clone(), |mark| book.spell(mark));
            let expected = earlier.as_deref();
            self.offer(CANVAS, name, &mut book, row, Cell { heading: title, text, expected });
        }
        self.files.push((path, book.to_bytes()));
        Ok(())
    }

    /// Writes a student's feedback, unless the teacher has. Returns what the file will hold.
    fn feedback(&mut self, Entry { student, marks, origin, .. }: &Entry) -> Result<String, Error> {
        let heading = format!("{}: {}", self.title, student.title());
        let new = format!("{}\n\n{}", printable(&heading), marks.feedback(usize::MAX)).into_bytes();
        let place = format!("feedback/{}.txt", file_stem(&student.name));
        let path = self.out.join(&place);
        let old = match path.exists() {
            true => fs::read(&path).map_err(|error| Error::at(&path, error))?,
            false => Vec::new(),
        };
        let text = |bytes: &[u8]| {
            tilebench_files::decode(bytes).map_or(String::new(), |it| it.text.into())
        };
        if *origin == Origin::Gradebook {
            return Ok(text(&old));
        }
        let digest = |bytes: &[u8]| match bytes {
            [] => String::new(),
            _ => format!("#{:x}", xxh3_64(bytes)),
        };
        if !self.ledger.knows(&place) && !old.is_empty() && old != new {
            // Nothing tells whether the teacher wrote in it, so it is put aside.
            let aside = self.out.join(format!("earlier-{place}"));
            tilebench_files::write(&aside, &old).map_err(|error| Error::at(&aside, error))?;
        }
        if !self.ledger.claim(&place, &digest(&old), &digest(&new), None) {
            self.edits.push(place);
            return Ok(text(&old));
        }
        let feedback = text(&new);
        if old != new {
            self.files.push((path, new));
        }
        Ok(feedback)
    }
}
