//! The plots.

mod axis;
mod boxes;
mod curves;
mod frame;
mod histogram;
mod panel;
mod quality;
mod scatter;
mod steps;
mod style;
#[cfg(test)]
mod tests;

use crate::draw::{POINTS, Scene};
use crate::families::Families;
use crate::metric::{Measure, capitalised};
use crate::section::merge_notes;
use crate::{Error, Paper, Report};
pub use histogram::depth_histogram;
pub use panel::Plot;
use panel::{Panel, PanelSpec};
use style::Style;
use tilebench_files::named;

named! {
    /// What a plot shows.
    PlotKind {
        /// Nodes against optimal length, with their spread.
        Nodes = "nodes",
        /// Time against optimal length, with its spread.
        Time = "time",
        /// Boards solved against the time allowed for each.
        Solved = "solved",
        /// Each solver against the baseline, a point for each board.
        Scatter = "scatter",
        /// A box plot for each solver.
        Box = "box",
        /// Solution length or cost against effort, with each solver's weights joined.
        Quality = "quality",
        /// Time against a solver option, by default the weight: a line for each algorithm.
        Sweep = "sweep",
        /// Solution quality against time, and the share of boards that have a solution.
        Anytime = "anytime",
    }
}

/// The usual width of a panel that stands beside others.
const PANEL_WIDTH: f64 = 330.0;
/// A unit of a drawing in TeX's points, of which an inch has 72.27.
const TEX_POINTS: f64 = POINTS * 72.27 / 72.0;

impl Report {
    /// The plot to draw if none is named.
    pub fn usual_plot(&self) -> PlotKind {
        let boards = || self.sections.iter().flat_map(|section| &section.boards);
        let known = boards().filter(|&&board| self.results.boards.optimal(board).is_some());
        let has_lengths = 2 * known.count() > boards().count();
        match self.options.sweep {
            Some(_) => PlotKind::Sweep,
            None if self.results.has_histories() && !has_lengths => PlotKind::Anytime,
            None => PlotKind::Nodes,
        }
    }

    /// Draws a plot, with a panel for each measure and for each domain, cost model, size and goal.
    pub fn plot(&self, kind: PlotKind) -> Result<Plot, Error> {
        let options = &self.options;
        let usual = self.usual_measure(kind);
        if !self.has_chosen_measures() {
            self.results.require(usual)?;
        }
        if options.sweep.is_some() && !matches!(kind, PlotKind::Sweep | PlotKind::Quality) {
            let reason =
                "--by OPTION goes with --plot sweep or quality; --metric chooses what they show";
            return Err(Error::Request(reason.into()));
        }
        if options.width.is_some_and(|points| !(160..=5000).contains(&points)) {
            return Err(Error::Request("a plot's --width is in points, from 160 to 5000".into()));
        }
        let measures = self.measures(&self.sections[0], &[usual]);
        let sections: Vec<usize> = (0..self.sections.len()).collect();
        let (text, column) = options.paper.widths();
        let is_lone = measures.len() * sections.len() == 1 && kind != PlotKind::Scatter;
        let kit = (options.paper == Paper::Aaai).then_some(if is_lone { column } else { text });
        let width =
            options.width.map(|points| points as f64).or(kit).map(|points| points / TEX_POINTS);
        self.compose(kind, &sections, &measures, width, options.title.as_deref(), options.bare)
    }

    pub(crate) fn usual_measure(&self, kind: PlotKind) -> Measure {
        let has_time = self.results.has(Measure::TIME);
        match kind {
            PlotKind::Time => Measure::TIME,
            PlotKind::Solved | PlotKind::Sweep | PlotKind::Anytime if has_time => Measure::TIME,
            PlotKind::Anytime => Measure::EXPANDED,
            _ => self.effort(),
        }
    }

    /// Sets panels in rows, under one legend and over their notes.
    pub(crate) fn compose(
        &self,
        kind: PlotKind,
        sections: &[usize],
        measures: &[Measure],
        width: Option<f64>,
        title: Option<&str>,
        bare: bool,
    ) -> Result<Plot, Error> {
        let option = self.options.sweep.as_deref().unwrap_or("weight");
        let swept = matches!(kind, PlotKind::Sweep | PlotKind::Quality).then_some(option);
        let shared = kind == PlotKind::Sweep || self.sections.len() > 1;
        let families = &Families::new(&self.results, &self.sections, swept, shared);
        let small = if self.options.paper == Paper::Aaai { 9.0 / POINTS } else { frame::NOTE };

        let across = if sections.len() > 1 { sections.len() } else { measures.len() };
        let columns = if kind == PlotKind::Scatter { 1 } else { panel::columns(across, width) };
        let usual = if columns > 1 { PANEL_WIDTH } else { frame::WIDTH };
        let each = width.map_or(usual, |width| width / columns as f64);

        let mut panels = Vec::new();
        let mut notes = Vec::new();
        let mut caveats = Vec::new();
        let mut failure = None;
        for (&measure, &at) in measures.iter().flat_map(|m| sections.iter().map(move |at| (m, at)))
        {
            let section = &self.sections[at];
            let scope = &self.sections[at].scope;
            let spec = PanelSpec {
                report: self,
                section,
                measure: scope.fit(measure),
                families,
                width: each,
                small,
            };
            match draw(&spec, kind, option, width.is_some()) {
                Ok(mut panel) => {
                    notes.push((&*scope.brief, std::mem::take(&mut panel.notes)));
                    let mut own = self.ranking(section).notes(&[spec.measure]);
                    own.extend(scope.is_pooled.then(|| format!("From {}.", scope.description)));
                    caveats.push((&*scope.brief, own));
                    let name = if scope.one_of_many { &scope.brief } else { "" };
                    panels.push((capitalised(&families.with_heuristic(name, at)), panel));
                }
                Err(error) => {
                    notes.push((&scope.brief, vec![format!("Not plotted: {error}.")]));
                    failure.get_or_insert(error);
                }
            }
        }
        if let Some(error) = failure.filter(|_| panels.is_empty()) {
            return Err(error);
        }

        let plot_title = panels[0].1.title.clone();
        let mut body = Scene::new(0.0, 0.0);
        let named = families.gather(panels.iter().flat_map(|panel| panel.1.legend.clone()));
        let mut panels = panels.into_iter().peekable();
        while panels.peek().is_some() {
            let row: Vec<(String, Panel)> = panels.by_ref().take(columns).collect();
            let top = body.height;
            let mut heads = Scene::new(0.0, 0.0);
            for (column, (name, panel)) in row.iter().enumerate().filter(|one| !one.1.0.is_empty())
            {
                heads.place(
                    frame::heading(name, panel.scene.width, frame::TICK),
                    (column as f64 * each, 0.0),
                );
            }
            let below = top + heads.height;
            body.append(heads);
            for (column, (_, panel)) in row.into_iter().enumerate() {
                body.place(panel.scene, (column as f64 * each, below));
            }
        }
        let whole = body.width;
        let notes = merge_notes(&[notes, caveats].concat());
        let mut scene =
            title.map_or(Scene::new(0.0, 0.0), |title| frame::heading(title, whole, 14.0));
        let entry = |one: &Vec<usize>| {
            (families.titles[one[0]].clone(), Style::new(families.styles[one[0]]))
        };
        scene.append(frame::legend(&named.iter().map(entry).collect::<Vec<_>>(), whole));
        scene.append(body);
        if !bare {
            scene.append(frame::footnote(&notes.join(" "), whole, small));
        }
        Ok(Plot { title: plot_title, scene, notes: if bare { notes } else { Vec::new() } })
    }
}

/// If `is_exact`, a panel of several parts must keep to the spec's width too.
fn draw(spec: &PanelSpec, kind: PlotKind, option: &str, is_exact: bool) -> Result<Panel, Error> {
    match kind {
        PlotKind::Nodes | PlotKind::Time => curves::against_length(spec),
        PlotKind::Sweep => curves::against_option(spec, option),
        PlotKind::Quality => quality::quality(spec, option),
        _ if spec.measure == Measure::Solved => {
            Err(Error::Request(format!("--plot {} cannot show the share solved", kind.name())))
        }
        PlotKind::Solved => steps::solved_within(spec),
        PlotKind::Anytime => steps::anytime(spec),
        PlotKind::Scatter => scatter::scatter(spec, is_exact),
        PlotKind::Box => boxes::boxes(spec),
    }
}
