//! The teacher's page: what awaits a decision, and then each student's mark and feedback.

use std::io::{self, Write};

use tilebench_report::html::{escape, page, write_table};

use super::results::{ClassResults, Entry};
use crate::grade::{ONLY_VISIBLE, Question};
use crate::text::excerpt;

/// What the marks folder holds for one student, with the teacher's edits.
pub(super) struct Standing {
    /// Empty while it may yet change.
    pub mark: String,
    pub is_late: bool,
    pub feedback: String,
}

impl ClassResults {
    /// `standings` are in the order of the entries.
    pub(super) fn page(&self, standings: &[Standing]) -> Vec<u8> {
        let students: Vec<_> = self.entries.iter().zip(standings).collect();
        let mut bytes = Vec::new();
        let written = page(&self.title, &mut bytes, |out| {
            writeln!(out, "<style>\n{}</style>", include_str!("page.css"))?;
            let title = escape(&self.title);
            let counts = escape(&self.counts());
            writeln!(out, "<header><h1>{title}</h1><p>{counts}</p></header>")?;
            if self.entries.iter().any(|entry| entry.marks.under_review() > 0) {
                writeln!(out, "<h2>To review</h2>")?;
                students.iter().try_for_each(|(entry, _)| write_reviews(entry, out))?;
            }
            write_files("Files that match nobody", &self.strays, out)?;
            write_files(
                "Files that may be a group's, and are marked for one member only",
                &self.groups,
                out,
            )?;

            writeln!(out, r#"<h2>Students</h2><div class="card"><div class="heads">"#)?;
            write_cells(["Student", "Mark", "Late", "Remark"], out)?;
            writeln!(out, "</div>")?;
            for (entry, standing) in &students {
                write_student(entry, standing, out)?;
            }
            writeln!(out, "</div><h2>The class</h2>")?;
            [Some(self.spread()), self.faults()]
                .iter()
                .flatten()
                .try_for_each(|table| write_table(table, out))
        });
        written.expect("writing to memory does not fail");
        bytes
    }
}

/// Each answer that awaits a decision, with the lines that were read. Boards that have the same
/// share them.
fn write_reviews(entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
    let open: Vec<_> = entry.marks.each().filter(|(_, mark)| mark.needs_review()).collect();
    if open.is_empty() {
        return Ok(());
    }
    let student = escape(&entry.student.title());
    writeln!(out, r#"<section class="card review"><h3>{student}</h3>"#)?;
    for alike in open.chunk_by(|(_, a), (_, b)| a.read == b.read && a.remarks() == b.remarks()) {
        let questions: Vec<&Question> = alike.iter().map(|(question, _)| *question).collect();
        let boards = Question::heading(&questions);
        let mark = alike[0].1;
        writeln!(out, "<p><b>{}</b>: {}</p>", escape(&boards), escape(&mark.remarks().join("; ")))?;
        write_lines(mark.read.iter().map(String::as_str), out)?;
    }
    let or_else = entry.other_remedy();
    writeln!(
        out,
        r#"<p class="note">To decide, open review.csv and find the rows of {student}. Write <b>pass</b> or <b>fail</b> under <b>decision</b> for each{or_else}. Then run grade-class again.</p></section>"#
    )
}

fn write_student(entry: &Entry, standing: &Standing, out: &mut dyn Write) -> io::Result<()> {
    let remark = match (entry.status(), entry.build_error()) {
        ("kept", _) => "as in grades.csv".to_owned(),
        (_, Some(error)) => format!("does not build: {}", excerpt(error, 200)),
        ("graded", _) if entry.marks.passes_only_visible() => ONLY_VISIBLE.to_owned(),
        ("graded", _) => entry.marks.part_scores().join("; "),
        (status, _) => status.replace('-', " "),
    };
    let mark = if standing.mark.is_empty() { "–" } else { &standing.mark };
    let mark = format!("{mark} / {}", entry.marks.points());
    let late = if standing.is_late { "late" } else { "" };
    write!(out, r#"<details class="student"><summary>"#)?;
    write_cells([&entry.student.title(), &mark, late, &remark], out)?;
    writeln!(out, "</summary>")?;
    write_lines(standing.feedback.lines(), out)?;
    writeln!(out, "</details>")
}

fn write_cells(cells: [&str; 4], out: &mut dyn Write) -> io::Result<()> {
    let mut cells = ["name", "mark", "late", "remark"].into_iter().zip(cells);
    cells.try_for_each(|(class, text)| {
        write!(out, r#"<span class="{class}">{}</span>"#, escape(text))
    })
}

fn write_lines<'a>(lines: impl Iterator<Item = &'a str>, out: &mut dyn Write) -> io::Result<()> {
    let lines: Vec<String> = lines.map(escape).collect();
    if lines.is_empty() { Ok(()) } else { writeln!(out, "<pre>{}</pre>", lines.join("\n")) }
}

fn write_files(title: &str, names: &[String], out: &mut dyn Write) -> io::Result<()> {
    if !names.is_empty() {
        writeln!(out, "<h2>{title}</h2>")?;
    }
    write_lines(names.iter().map(String::as_str), out)
}
