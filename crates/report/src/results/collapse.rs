//! From rows to attempts: sorting by board, choosing the solvers and collapsing the repeats.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tilebench_solvers::Registry;

use super::Better;
use super::numbers::Numbers;
use super::rows::{Rows, Source};
use super::shortfall::Shortfall;
use super::{Baseline, Origin, Results, load, series};
use crate::attempt::{self, same_cost};
use crate::conditions::Spent;
use crate::metric::{Measure, Metric};
use crate::table::number::counted;
use crate::{Error, Options};

impl Results {
    pub fn read(
        paths: &[PathBuf],
        options: &Options,
        asked: &[Measure],
        registry: &Registry,
    ) -> Result<Self, Error> {
        let mut paths = paths.to_vec();
        let is_given = |file: &Path| paths.iter().any(|path| load::same_file(path, file));
        let baseline_path = options.baseline.as_deref().map(Path::new);
        if let Some(file) =
            baseline_path.filter(|f| f.extension().is_some() && f.is_file() && !is_given(f))
        {
            paths.insert(0, file.to_owned());
        }
        let (mut rows, boards) = load::load(&paths, options, asked, registry)?;
        let (mut order, starts) = sort_by_board(&rows, boards.len());

        let baseline_file = baseline_path.and_then(|name| {
            let is_solver = rows.solvers.iter().any(|(_, solver)| Path::new(solver) == name);
            let is_it = |s: &&Source| load::same_file(&s.path, name) || Path::new(&s.name) == name;
            rows.sources.iter().find(is_it).filter(|_| !is_solver).map(|source| source.name.clone())
        });
        let apart = series::searched_twice(&rows, &mut order, &starts, baseline_file.is_some());
        let ([all_series, series], series_of) = series::choose(&rows, &apart, options, registry)?;
        let baseline = match (baseline_file, &options.baseline) {
            (Some(file), _) => Some(Baseline::File(file)),
            (None, Some(name)) => Some(Baseline::Series(series::find(&series, name, registry)?)),
            (None, None) => None,
        };
        let shortfall = Shortfall::of(&rows, (!options.solvers.is_empty()).then_some(&series));
        rows.warnings.extend(shortfall.warnings);
        let mut results = Self {
            shortfalls: shortfall.notes,
            all_series,
            origins: Vec::new(),
            strange_columns: std::mem::take(&mut rows.strange_columns),
            sources: std::mem::take(&mut rows.sources),
            warnings: std::mem::take(&mut rows.warnings),
            series,
            baseline,
            boards,
            most_repeats: 1,
            starts: vec![0],
            solvers: Vec::new(),
            statuses: Vec::new(),
            values: Vec::new(),
            histories: HashMap::new(),
            least_time: f64::INFINITY,
        };
        let disagreements = rows.disagreements;
        results.collapse(rows, &mut order, &starts, &series_of);
        results.check_lengths(disagreements);
        Ok(results)
    }

    /// Takes the median of each search's repeats, a column at a time so as to hold little twice.
    fn collapse(
        &mut self,
        mut rows: Rows,
        order: &mut [u32],
        starts: &[u32],
        series_of: &[Option<u16>],
    ) {
        let series = |row: &u32| series_of[usize::from(rows.searches[*row as usize].solver)];
        let mut groups: Vec<Range<u32>> = Vec::new();
        let mut origins: HashMap<(u16, (usize, usize)), usize> = HashMap::new();
        for (board, bounds) in (0..).zip(starts.windows(2)) {
            let place = (self.boards.dataset(board), self.boards.puzzle(board));
            let of_board = &mut order[bounds[0] as usize..bounds[1] as usize];
            of_board.sort_by_key(series);
            let mut start = bounds[0];
            for repeats in of_board.chunk_by(|a, b| series(a) == series(b)) {
                let group = start..start + repeats.len() as u32;
                start = group.end;
                let Some(solver) = series(&repeats[0]) else { continue };
                for row in repeats.iter().map(|&row| row as usize) {
                    let own = rows.searches[row].solver;
                    let origin = *origins.entry((own, place)).or_insert_with(|| {
                        let series = solver.into();
                        let source = rows.solvers[usize::from(own)].0;
                        self.origins.push(Origin {
                            series,
                            source,
                            place,
                            spent: Spent::default(),
                        });
                        self.origins.len() - 1
                    });
                    let used = |metric: Metric| rows.values[metric as usize].get(row);
                    let spent = &mut self.origins[origin].spent;
                    spent.add(rows.statuses[row], used(Metric::Time), used(Metric::Generated));
                }
                let mut histories: Vec<_> =
                    repeats.iter().filter_map(|row| rows.histories.remove(row)).collect();
                if 2 * histories.len() > repeats.len() {
                    let end = |history: &[Better]| history.last().map(|b| (b.cost, b.seconds));
                    histories
                        .sort_by(|a, b| end(a).partial_cmp(&end(b)).unwrap_or(Ordering::Equal));
                    self.histories.insert(groups.len(), histories.swap_remove(repeats.len() / 2));
                }
                groups.push(group);
                self.solvers.push(solver);
                self.most_repeats = self.most_repeats.max(repeats.len());
                let statuses = repeats.iter().map(|&row| rows.statuses[row as usize]);
                self.statuses.push(attempt::usual_status(statuses));
            }
            self.starts.push(self.solvers.len() as u32);
        }
        self.origins.sort_by_key(|origin| origin.series);
        rows.searches = Vec::new();
        let mut scratch = Vec::new();
        for (slot, raw) in rows.values.into_iter().enumerate() {
            let mut values = Numbers::default();
            for (position, group) in groups.iter().enumerate().take_while(|_| !raw.is_empty()) {
                let repeats = order[group.start as usize..group.end as usize].iter();
                let repeats =
                    repeats.map(|&row| (rows.statuses[row as usize], raw.get(row as usize)));
                let value = attempt::median(self.statuses[position], repeats, &mut scratch);
                values.append(position, value);
                if value > 0.0 && Metric::ALL.get(slot).is_some_and(|&m| Measure::Of(m).is_timed())
                {
                    self.least_time = self.least_time.min(value);
                }
            }
            self.values.push(values);
        }
    }

    fn check_lengths(&mut self, disagreements: usize) {
        let quality = if self.has(Measure::COST) { Metric::Cost } else { Metric::Length };
        let too_short = |&board: &u32| {
            let optimal = self.boards.optimal(board).unwrap_or(0.0);
            let mut costs = self.span(board).map(|at| self.values[quality as usize].get(at));
            costs.any(|cost| cost < optimal && !same_cost(cost, optimal))
        };
        let noun = quality.name();
        let mut boards = (0..self.boards.len() as u32).filter(too_short);
        if let Some(first) = boards.next() {
            let count = counted(1 + boards.count(), "board");
            let first = self.boards.label(first);
            self.warnings.push(format!(
                "a {noun} is below the proven optimum on {count}, first on instance {first}: a \
                 solver is wrong"
            ));
        }
        if disagreements > 0 {
            let rows = counted(disagreements, "row");
            self.warnings.push(format!(
                "optimal solvers disagree on a {noun} in {rows}; the least is taken as optimal"
            ));
        }
    }
}

/// A counting sort: the rows' positions by board, and where each board's start.
fn sort_by_board(rows: &Rows, boards: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0_u32; boards + 1];
    rows.searches.iter().for_each(|search| starts[search.board as usize] += 1);
    (1..=boards).for_each(|board| starts[board] += starts[board - 1]);
    let mut order = vec![0; rows.searches.len()];
    for (row, search) in rows.searches.iter().enumerate().rev() {
        starts[search.board as usize] -= 1;
        order[starts[search.board as usize] as usize] = row as u32;
    }
    (order, starts)
}
