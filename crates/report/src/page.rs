//! The whole report as one page: findings, tables, plots, and how the results were made.

use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};
use tilebench_files::units::format_bytes;
use tilebench_results::RunRecord;

use crate::conditions::Limits;
use crate::families::Families;
use crate::findings::findings;
use crate::metric::Measure;
use crate::results::Source;
use crate::section::Section;
use crate::table::html::{escape, page, write_table};
use crate::table::number::{count, counted, with_unit};
use crate::views::across::{domain_table, sweep_table};
use crate::{By, Kind, Plot, PlotKind, Report, Table};

/// A table of instances is shown unasked up to the first of these, and never past the second.
const FEW_BOARDS: usize = 200;
const MOST_BOARDS: usize = 5000;

impl Report {
    /// Writes one self-contained page. Its size does not grow with the number of boards.
    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let out = &mut io::BufWriter::new(out);
        let title = match (&self.options.title, &self.sections[..]) {
            (Some(title), _) => title,
            (None, [only]) if !only.scope.description.is_empty() => &only.scope.description,
            _ => "Search results",
        };
        page(title, out, |out| {
            self.write_header(title, out)?;
            let published = self.published();
            if !published.is_empty() {
                writeln!(out, "<h2>Published and measured</h2>")?;
                published.iter().try_for_each(|table| write_table(table, out))?;
            }
            if self.sections.len() > 1 {
                writeln!(out, "<h2>Side by side</h2>")?;
                write_table(&self.fitted(domain_table(self)), out)?;
            }
            for (number, section) in self.sections.iter().enumerate() {
                self.write_section(number, section, out)?;
            }
            writeln!(out, r#"<h2 id="method">How the results were made</h2>"#)?;
            write_method(&self.results.sources, out)
        })?;
        out.flush()
    }

    fn write_header(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let solvers = counted(self.results.series.len(), "solver");
        let boards = counted(
            self.sections.iter().map(|section| section.boards.len()).sum(),
            self.sections[0].scope.noun,
        );
        write!(out, "<header><h1>{}</h1><p>{solvers} on {boards}</p><nav>", escape(title))?;
        let links: Vec<(String, &str)> = match &self.sections[..] {
            [_] => ["Findings", "Plots", "Details"]
                .map(|name| (format!("{}0", name.to_lowercase()), name))
                .into(),
            all => (0..)
                .zip(all)
                .map(|(n, s)| (format!("findings{n}"), &*s.scope.description))
                .collect(),
        };
        for (id, name) in links {
            write!(out, r##"<a href="#{id}">{}</a>"##, escape(name))?;
        }
        writeln!(out, r##"<a href="#method">How the results were made</a></nav></header>"##)
    }

    fn write_section(
        &self,
        number: usize,
        section: &Section,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let scope = match section.scope.one_of_many {
            true => format!(": {}", section.scope.description),
            false => String::new(),
        };
        let heading = |name: &str, out: &mut dyn Write| {
            let id = name.to_lowercase();
            writeln!(out, r#"<h2 id="{id}{number}">{name}{}</h2>"#, escape(&scope))
        };
        heading("Findings", out)?;
        write!(out, r#"<ul class="findings">"#)?;
        let warnings =
            self.warnings().iter().filter(|_| number == 0).map(|w| format!("Warning: {w}."));
        for sentence in findings(self, section).into_iter().chain(warnings) {
            writeln!(out, "<li>{}</li>", escape(&sentence))?;
        }
        writeln!(out, "</ul>")?;
        write_table(&self.fitted(self.table(section, By::Solver)), out)?;

        let plots = self.page_plots(number);
        if !plots.is_empty() {
            heading("Plots", out)?;
        }
        writeln!(out, r#"<div class="plots">"#)?;
        for (position, plot) in plots.iter().enumerate() {
            let class = if plot.scene.width > 500.0 { r#" class="wide""# } else { "" };
            let caption = escape(&(plot.title.clone() + &scope));
            writeln!(
                out,
                r#"<figure{class}><figcaption>{caption}</figcaption><div class="scroll">"#
            )?;
            plot.scene.write_svg(&plot.title, &format!("s{number}p{position}m"), out)?;
            writeln!(out, "</div></figure>")?;
        }
        writeln!(out, "</div>")?;

        heading("Details", out)?;
        let mut details = self.detail_tables(number).into_iter();
        details.try_for_each(|table| write_table(&self.fitted(table), out))?;
        if self.options.by == By::Instance && section.boards.len() > MOST_BOARDS {
            let most = count(MOST_BOARDS);
            writeln!(
                out,
                r#"<p class="note">A page lists at most {most} boards; write that table as CSV.</p>"#
            )?;
        }
        Ok(())
    }

    /// The option that the report is by, or else the weight if any algorithm has several.
    fn swept_option(&self, section: &Section) -> Option<&str> {
        let families = Families::new(&self.results, &self.sections, Some("weight"), false);
        let has_weights = families.gather(section.solvers.clone()).len() < section.solvers.len();
        self.options.sweep.as_deref().or(has_weights.then_some("weight"))
    }

    /// Every plot that a section has something to show in.
    fn page_plots(&self, position: usize) -> Vec<Plot> {
        let section = &self.sections[position];
        let is_of_use = |kind: &PlotKind| match kind {
            PlotKind::Quality => self.paths_differ(section),
            PlotKind::Sweep => self.swept_option(section).is_some(),
            PlotKind::Anytime => section.scope.is_anytime,
            _ => true,
        };
        let chosen = self.measures(section, &[]).into_iter().find(|measure| measure.is_effort());
        let plot = |kind: PlotKind| {
            let is_timed = matches!(kind, PlotKind::Time | PlotKind::Solved | PlotKind::Anytime);
            let measure: Measure = chosen.filter(|_| !is_timed).unwrap_or(self.usual_measure(kind));
            self.results.require(measure).ok()?;
            self.compose(kind, &[position], &[measure], None, None, false).ok()
        };
        use PlotKind::{Anytime, Box, Nodes, Quality, Scatter, Solved, Sweep, Time};
        let kinds = [Anytime, Sweep, Nodes, Time, Solved, Box, Quality, Scatter];
        let mut plots: Vec<Plot> = kinds.into_iter().filter(is_of_use).filter_map(plot).collect();
        plots.dedup_by(|one, other| one.title == other.title);
        plots
    }

    fn detail_tables(&self, position: usize) -> Vec<Table> {
        let section = &self.sections[position];
        let by = self.options.by;
        let most_boards = if by == By::Instance { MOST_BOARDS } else { FEW_BOARDS };
        let wanted = [
            (By::Dataset, self.has_several_datasets(section) || by == By::Dataset),
            (By::Length, self.knows_lengths(section)),
            (By::Instance, section.boards.len() <= most_boards),
        ];
        let by_length = self.results.baseline.as_ref().filter(|_| by == By::Length);
        let comparisons =
            (self.comparison(section, By::Solver, &self.baseline_for(section)).into_iter())
                .chain(by_length.and_then(|baseline| self.comparison(section, by, baseline)));
        let sweep = self.swept_option(section).and_then(|o| sweep_table(self, position, o).ok());
        (sweep.into_iter().chain(comparisons))
            .chain(wanted.into_iter().filter(|w| w.1).map(|w| self.table(section, w.0)))
            .collect()
    }
}

/// Each fact once, with its distinct values: a thousand shards say little more than one.
fn write_method(sources: &[Source], out: &mut dyn Write) -> io::Result<()> {
    let mut facts: IndexMap<&str, IndexSet<String>> = IndexMap::new();
    let mut add = |name: &'static str, value: String| {
        facts.entry(name).or_default().extend((!value.is_empty()).then_some(value));
    };
    for source in sources {
        let without =
            if source.metadata.is_some() { "" } else { ", with no record of how they were made" };
        add(
            "Results",
            format!("{}: {}{without}", source.path.display(), counted(source.rows, "row")),
        );
        let Some(metadata) = &source.metadata else { continue };
        for dataset in &metadata.datasets {
            let boards = counted(dataset.boards as usize, "instance");
            add("Dataset", format!("{}: {boards}, checksum {}", dataset.name, dataset.checksum));
        }
        add("Solvers", metadata.solvers.join(", "));
        for program in &metadata.programs {
            add("Programs", format!("{}: {}", program.name, program.command));
        }
        add("Repeats", metadata.repeats.to_string());
        metadata.runs.iter().flat_map(run_facts).for_each(|(name, value)| add(name, value));
    }
    add("Report", format!("tilebench {}", env!("CARGO_PKG_VERSION")));

    const MOST_VALUES: usize = 8;
    writeln!(out, "<dl>")?;
    for (name, values) in facts.iter().filter(|fact| !fact.1.is_empty()) {
        let mut lines: Vec<String> =
            values.iter().take(MOST_VALUES).map(|value| escape(value)).collect();
        lines.extend(
            (values.len() > MOST_VALUES)
                .then(|| format!("and {} more", values.len() - MOST_VALUES)),
        );
        let (open, close) = if *name == "Command" { ("<code>", "</code>") } else { ("", "") };
        writeln!(out, "<dt>{name}</dt><dd>{open}{}{close}</dd>", lines.join("<br>"))?;
    }
    writeln!(out, "</dl>")
}

fn run_facts(run: &RunRecord) -> [(&'static str, String); 11] {
    let seconds = |seconds: f64| with_unit(seconds, Kind::Seconds);
    let tables: Vec<String> =
        run.tables.iter().map(|t| format!("{} ({})", t.name, format_bytes(t.bytes))).collect();
    let tables = match tables.is_empty() {
        true => String::new(),
        false => format!(
            "{}; ready in {}, which no search's time includes",
            tables.join(", "),
            seconds(run.table_seconds)
        ),
    };
    let took = run.elapsed_seconds.map(|elapsed| format!(", and took {}", seconds(elapsed)));
    let engines =
        run.engines.iter().map(|(solver, names)| format!("{solver}: {}", names.join(", ")));
    let build = if run.debug_build { "debug build, " } else { "" };
    [
        ("Command", run.command.clone()),
        ("Program", format!("tilebench {} ({build}{})", run.version, run.platform)),
        ("Build", run.build.clone()),
        ("Engines", engines.collect::<Vec<_>>().join("; ")),
        ("Processor", run.cpu.clone()),
        ("Threads", run.threads.to_string()),
        ("Warm-up searches", run.warmup.to_string()),
        ("Limits of each search", Limits::of(run).describe()),
        ("Shared tables", tables),
        ("Started", format!("{}{}", run.started, took.unwrap_or_default())),
        (
            "Counting",
            "A search generates its start and each successor it makes; the goal is not expanded."
                .into(),
        ),
    ]
}
