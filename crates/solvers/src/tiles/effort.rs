//! `best-effort`: the best path that the limits allow, from whichever searches suit the case.

use std::time::{Duration, Instant};

use tilebench_core::{Control, Counters, Improvement, Measured, Stop};
use tilebench_puzzle::{Move, Packed64, State};

use super::instance::TileCase;
use super::lines::{has_lines, line_by_line};
use super::runs::Run;

/// Where there is no time limit to share out: the nodes for a search that only has its turn.
const TURN: u64 = 4_000_000;
const FIRST_WIDTH: f64 = 50.0;

/// Takes a path from `rows`, looks for better ones with beams, and leaves the rest to an `exact`
/// search, which raises the bound and on a small board proves the best path.
pub(super) fn best_effort(like: TileCase, [rows, widening, exact]: [Run; 3]) -> Run {
    Box::new(move |start, control, _| {
        let mut effort = Effort {
            case: &TileCase { board: start.clone(), ..like.clone() },
            control: *control,
            began: Instant::now(),
            total: Measured::new(Ok(None)),
        };
        let ended = effort.search(&rows, &widening, &exact);
        let best = effort.total.improvements.last().map(|best| best.path.clone());
        Measured { found: ended.map(|()| best), ..effort.total }
    })
}

/// Searches of one board, one after another, under one set of limits.
struct Effort<'a> {
    case: &'a TileCase,
    control: Control<'a>,
    began: Instant,
    total: Measured<Move>,
}

impl<'a> Effort<'a> {
    /// Ends well only if the best path is proved optimal.
    fn search(&mut self, rows: &Run, widening: &Run, exact: &Run) -> Result<(), Stop> {
        // Some path is worth more than the few milliseconds that it may run over.
        let mut untimed = self.left();
        untimed.limits.time = None;
        untimed.on_progress = None;
        let first = self.run(rows, untimed);
        // It counts moves, which bounds no other cost.
        self.total.bound = 0.0;
        first?;

        let (beams, control) = match self.case.board.size().cells() {
            ..=Packed64::MAX_CELLS => (Some(widening), self.share(0.25)),
            _ if !has_lines(self.case.board.size()) => (Some(widening), self.left()),
            _ => (None, self.share(0.02)),
        };
        let mut ended = self.run(beams.unwrap_or(exact), control);
        if beams.is_none() && !self.is_proved() && ended != Err(Stop::Cancelled) {
            ended = self.ever_wider();
        }
        match ended {
            _ if self.is_proved() => Ok(()),
            Err(stop) if stop == Stop::Cancelled || self.is_spent(stop) => Err(stop),
            _ => self.run(exact, self.left()),
        }
    }

    /// Solves the board line by line, again and again. The last width is made to fit the time.
    fn ever_wider(&mut self) -> Result<(), Stop> {
        let TileCase { board, goal, .. } = self.case;
        let longest = self.total.improvements[0].path.len();
        let mut width = FIRST_WIDTH;
        loop {
            let began = Instant::now();
            let mut stage = |search: &mut dyn FnMut(&Control<'_>) -> Counters| {
                // What it proves is not about the whole board.
                let mut control = self.left();
                control.on_progress = None;
                self.count(search(&control));
            };
            match line_by_line(board, goal, (width as u64, longest), &mut stage) {
                Ok(path) => self.offer(path, (0, Duration::ZERO)),
                Err(Stop::GaveUp) => {}
                Err(stop) => return Err(stop),
            }
            let rounds = |left: Duration| left.div_duration_f64(began.elapsed());
            width *= match self.left().limits.time.map_or(f64::INFINITY, rounds) {
                24.0.. => 3.0,
                rounds => (0.7 * rounds).max(0.3),
            };
            width = width.clamp(FIRST_WIDTH, 1e9);
        }
    }

    /// What is left of the limits.
    fn left(&self) -> Control<'a> {
        let mut control = self.control;
        let time = &mut control.limits.time;
        let nodes = &mut control.limits.nodes;
        *time = time.map(|time| time.saturating_sub(self.began.elapsed()));
        *nodes = nodes.map(|nodes| nodes.saturating_sub(self.total.counters.generated));
        control
    }

    fn share(&self, part: f64) -> Control<'a> {
        let mut control = self.left();
        let time = &mut control.limits.time;
        let nodes = &mut control.limits.nodes;
        *time = time.map(|time| time.mul_f64(part));
        *nodes = nodes.map(|nodes| (nodes as f64 * part) as u64).or(time.is_none().then_some(TURN));
        control
    }

    /// Whether a limit that stopped one search stops them all.
    fn is_spent(&self, stop: Stop) -> bool {
        let left = self.left().limits;
        match stop {
            Stop::TimeLimit => left.time == Some(Duration::ZERO),
            _ => left.nodes == Some(0),
        }
    }

    fn is_proved(&self) -> bool {
        self.total.improvements.last().is_some_and(|best| self.total.bound >= best.cost)
    }

    fn run(&mut self, search: &Run, control: Control<'_>) -> Result<(), Stop> {
        let before = self.began.elapsed();
        let Measured { found, improvements, bound, h0, counters, .. } =
            search(&self.case.board, &control, None);
        for Improvement { path, expanded, elapsed, .. } in improvements {
            self.offer(path, (expanded, self.began.elapsed().saturating_sub(before + elapsed)));
        }
        self.count(counters);
        self.total.h0 = self.total.h0.or(h0);
        self.total.bound = self.total.bound.max(bound);
        found?.into_iter().for_each(|path| self.offer(path, (0, Duration::ZERO)));
        Ok(())
    }

    /// Adds the work of a search that has ended.
    fn count(&mut self, more: Counters) {
        let sum = &mut self.total.counters;
        sum.expanded += more.expanded;
        sum.generated += more.generated;
        sum.peak_frontier = sum.peak_frontier.max(more.peak_frontier);
        sum.peak_stored = sum.peak_stored.max(more.peak_stored);
        sum.memory_bytes = sum.memory_bytes.max(more.memory_bytes);
    }

    /// Keeps a path if it is the best so far. It was found some time `ago`, after more nodes than
    /// are counted yet. A wrong one is kept too, for the answer's own check to report.
    fn offer(&mut self, path: Vec<Move>, (more, ago): (u64, Duration)) {
        let cost = self.case.follow(&path).map_or(0.0, |it| it.cost);
        if self.total.improvements.last().is_none_or(|best| cost < best.cost) {
            let expanded = self.total.counters.expanded + more;
            let elapsed = self.began.elapsed().saturating_sub(ago);
            self.total.improvements.push(Improvement { path, cost, expanded, elapsed });
        }
    }
}
