//! An instance of a [`Subject`].

use std::any::Any;
use std::sync::Arc;

use tilebench_bfs::Layers;
use tilebench_core::{
    Budget, Control, Measured, Meter, PathCost, Quality, Subject, Tally, Task, Zero,
};
use tilebench_domains::grid::Grid;
use tilebench_files::words::printable;
use tilebench_heuristics::TableStore;
use tilebench_idastar::IdaStar;

use super::guide::{self, Guide};
use super::jps::ONLY_ON_GRIDS;
use super::load::Domain;
use crate::answer::{Answer, Check, Solution};
use crate::case::{Advice, AnyInstance, Case, Edge, Shared};
use crate::compiled::{Body, Builtin, Runs};
use crate::heuristic::HeuristicEntry;
use crate::options::ORDER;
use crate::prepared::{Prepared, Request, within};
use crate::solver::{Chosen, Solver};
use crate::step::Words;

pub(super) struct SubjectCase<D: Subject> {
    pub domain: Arc<Domain>,
    pub world: Arc<D>,
    pub start: D::State,
}

/// Where one half of a search begins, and what guides it.
struct Direction<D: Subject> {
    world: Arc<D>,
    start: D::State,
    guide: Guide<D>,
    quality: Quality,
}

impl<D: Subject> Direction<D> {
    fn task(&self, solver: &Solver) -> Task<'_, D, Guide<D>> {
        let mut task = Task::new(&*self.world, &self.start, &self.guide);
        task.undo = solver.undo();
        task
    }
}

impl<D: Subject> SubjectCase<D> {
    fn starting_at(&self, start: D::State) -> Case {
        Case::new(Self { domain: Arc::clone(&self.domain), world: Arc::clone(&self.world), start })
    }

    /// `world` with every move reversed, and the goal as its start.
    fn reversed(&self, world: &D) -> Result<(D, D::State), String> {
        let reversed = world.reversed(&self.start).zip(world.goal());
        reversed.ok_or_else(|| "this domain cannot be searched backward from its goal".to_owned())
    }

    /// The world with its moves in the solver's order.
    fn ordered(&self, solver: &Solver) -> Result<Arc<D>, String> {
        let order = solver.options.word(ORDER.key());
        if order == ORDER.default() {
            return Ok(Arc::clone(&self.world));
        }
        self.world.ordered(order).map(Arc::new).ok_or_else(|| {
            format!("`order={order}` is no order of the moves of `{}`", self.domain())
        })
    }

    /// The search forwards and, if the solver needs it, the one backwards.
    fn directions(
        &self,
        solver: &Solver,
        chosen: Option<&Chosen>,
    ) -> Result<Vec<Direction<D>>, String> {
        let direction = |world: Arc<D>, start: &D::State, true_goal| {
            let (guide, quality) = Guide::new(chosen, self.domain(), &world, true_goal)?;
            Ok::<_, String>(Direction { world, start: start.clone(), guide, quality })
        };
        let world = self.ordered(solver)?;
        let reversed = solver.searches_backward().then(|| self.reversed(&world)).transpose()?;
        let (reversed, goal) = reversed.unzip();
        let mut directions = vec![direction(world, &self.start, None)?];
        if let Some((reversed, goal)) = reversed.zip(goal.as_ref()) {
            directions.push(direction(Arc::new(reversed), goal, Some(goal))?);
        }
        Ok(directions)
    }

    /// The solver's algorithm as it is compiled for this domain.
    fn compiled<'s>(&self, solver: &'s Solver) -> Result<&'s dyn Runs<D, Guide<D>>, String> {
        let has_diagonals =
            self.any_world().downcast_ref().is_some_and(|grid: &Grid| grid.connect() == 8);
        match (&solver.algorithm.body, solver.algorithm.search_of::<D>()) {
            (Body::Builtin(builtin), _) => Ok(builtin),
            (Body::Jumps, _) if !has_diagonals => Err(ONLY_ON_GRIDS.to_owned()),
            (_, Some(own)) => Ok(&**own),
            (Body::Own(_), None) => Err(format!(
                "it is not compiled for `{}`: add `.compiled_for::<{}>(…)` to its entry",
                self.domain(),
                std::any::type_name::<D>()
            )),
            _ => {
                Err("it is for tiles alone; `tilebench list heuristics` shows the others"
                    .to_owned())
            }
        }
    }

    fn number(&self, cost: D::Cost) -> f64 {
        cost.to_f64() * self.world.unit()
    }

    /// Makes the moves that have these `words`. `is_meant` tells whether an action in a state is
    /// the move at some place in the path. Of two that are, the cheaper is taken.
    fn follow(
        &self,
        words: Vec<String>,
        is_meant: impl Fn(&D::State, D::Action, usize) -> bool,
    ) -> Result<Solution, String> {
        let world = &*self.world;
        let mut state = self.start.clone();
        let mut cost = D::Cost::ZERO;
        for (at, word) in words.iter().enumerate() {
            let meant = world.actions(&state, None).filter(|&action| is_meant(&state, action, at));
            let step = meant.map(|action| world.apply(&state, action)).min_by_key(|step| step.1);
            let Some((next, step)) = step else {
                let number = at + 1;
                return Err(format!(
                    "in its path, move {number} (`{word}`) cannot be made at {}",
                    world.show(&state)
                ));
            };
            state = next;
            cost = cost.plus(step);
        }
        if !world.is_goal(&state) {
            return Err(format!("its path ends at {}, which is not the goal", world.show(&state)));
        }
        Ok(Solution { moves: words.join(" "), length: words.len() as u32, cost: self.number(cost) })
    }

    fn try_search(&self, solver: &Solver, request: Request<'_, '_>) -> Result<Answer, String> {
        let world = &*self.world;
        let search = self.compiled(solver)?;
        let mut directions = self.directions(solver, solver.heuristic.as_ref())?;
        search.load_tables(world, &self.start)?;
        for direction in &mut directions {
            direction.guide.load_tables(&direction.world, solver)?;
        }
        // What is known of a heuristic can differ from one instance to the next.
        let quality = least_quality(&directions);
        solver.check_pairing(solver.heuristic().unwrap_or_default(), quality)?;
        let backward = directions.get(1).map(|direction| direction.task(solver));
        let mut task = directions[0].task(solver);
        task.backward = backward.as_ref();

        let reversed = backward.map_or(world, |task| task.domain);
        let words = Words { domain: world, reversed, show: D::show, spell: D::spell };
        let is_solvable = self.is_solvable();
        let measured = within(request.timer, || match is_solvable {
            Some(false) => Measured::new(Ok(None)),
            _ => words.measure(request.control, request.watcher, &|meter| {
                match (solver.builtin(), task.estimate) {
                    // Asking the `Guide` at each node would take a sixth of IDA*'s time.
                    (Some(Builtin::IdaStar), Guide::Declared(own)) => {
                        IdaStar.run(task.guided_by(own), &solver.options, meter)
                    }
                    _ => search.run(task, &solver.options, meter),
                }
            }),
        });

        let replay = |path: &[D::Action]| {
            self.follow(
                path.iter().map(|&action| world.spell(action)).collect(),
                |state, action, at| world.apply(state, action).0 == world.apply(state, path[at]).0,
            )
        };
        let claims = &solver.claims(self, quality);
        Ok(Check { claims, is_solvable, unit: world.unit(), replay: &replay }.answer(&measured))
    }
}

fn least_quality<D: Subject>(directions: &[Direction<D>]) -> Quality {
    directions.iter().map(|direction| direction.quality).fold(Quality::Consistent, Ord::min)
}

impl<D: Subject> AnyInstance for SubjectCase<D> {
    fn domain(&self) -> &str {
        &self.domain.name
    }

    fn any_world(&self) -> &dyn Any {
        &*self.world
    }

    fn any_start(&self) -> &dyn Any {
        &self.start
    }

    fn cost_model(&self) -> Option<&str> {
        self.world.cost_model()
    }

    fn size(&self) -> String {
        self.world.size()
    }

    fn start(&self) -> String {
        self.world.show(&self.start)
    }

    fn goal(&self) -> String {
        self.world.goal().map(|goal| self.world.show(&goal)).unwrap_or_default()
    }

    fn input(&self) -> String {
        self.world.input(&self.start)
    }

    fn aim(&self) -> String {
        let goal =
            self.world.goal().map_or("any goal".to_owned(), |_| format!("goal {}", self.goal()));
        let costs = self.cost_model().map(|model| format!(", {model}")).unwrap_or_default();
        printable(&(goal + &costs)).into_owned()
    }

    fn fingerprint(&self) -> u64 {
        self.world.fingerprint()
    }

    fn fingerprint_of_moves(&self) -> u64 {
        self.world.fingerprint_of_moves()
    }

    fn has_unit_costs(&self) -> bool {
        self.world.has_unit_costs()
    }

    fn has_parity(&self) -> bool {
        self.world.has_parity()
    }

    fn has_names(&self) -> bool {
        self.world.alphabetical_place(&self.start).is_some()
    }

    fn is_solvable(&self) -> Option<bool> {
        self.world.is_solvable(&self.start)
    }

    fn replay(&self, path: &str) -> Result<Solution, String> {
        let words = self.moves(path);
        self.follow(words.clone(), |_, action, at| self.world.spell(action) == words[at])
    }

    fn successors(&self) -> Vec<Edge> {
        let world = &*self.world;
        let edge = |action| {
            let (state, cost) = world.apply(&self.start, action);
            Edge {
                word: world.spell(action),
                cost: self.number(cost),
                case: self.starting_at(state),
            }
        };
        world.actions(&self.start, None).map(edge).collect()
    }

    fn at_goal(&self) -> Option<Case> {
        self.world.goal().map(|goal| self.starting_at(goal))
    }

    fn sweep(&self, control: &Control<'_>) -> Result<Layers<String>, String> {
        let reversed = self.reversed(&self.world);
        let (world, root) = match &reversed {
            Ok((reversed, goal)) => (reversed, goal),
            Err(_) => (&*self.world, &self.start),
        };
        let budget = Budget::new(control);
        let mut meter = Meter::new(world, Tally::new(&budget, control), None);
        let layers = tilebench_bfs::sweep(Task::new(world, root, &Zero), &mut meter);
        let Layers { counts, farthest } = layers.map_err(|_| {
            let states = tilebench_files::words::thousands(meter.counts().0);
            format!(
                "the whole space is too large to sweep: a limit was reached after {states} states"
            )
        })?;
        Ok(Layers { counts, farthest: farthest.iter().map(|state| world.show(state)).collect() })
    }

    fn is_reversible(&self) -> bool {
        self.reversed(&self.world).is_ok()
    }

    fn advice(&self) -> Advice {
        (self.domain.advice)(&self.size())
    }

    fn shares_tables_with(&self, other: &Case) -> bool {
        self.domain() == other.domain()
    }

    fn accepts(&self, solver: &Solver) -> Result<(), String> {
        let domain = self.domain();
        if solver.is_set("prune", "sequences") {
            return Err(format!(
                "`prune=sequences` is for tiles alone; on `{domain}` use `path` or `parent`"
            ));
        }
        self.compiled(solver)?;
        self.directions(solver, None).map(drop)
    }

    fn default_heuristic(&self) -> &str {
        self.world.default_heuristic().unwrap_or(&self.domain.first_heuristic)
    }

    fn knows(&self, heuristic: &HeuristicEntry) -> bool {
        guide::serves::<D>(heuristic, self.domain())
    }

    fn quality(&self, solver: &Solver, heuristic: &Chosen) -> Result<Quality, String> {
        Ok(least_quality(&self.directions(solver, Some(heuristic))?))
    }

    /// Each search makes its own heuristics. Any tables of theirs belong to the map or the graph.
    fn prepare(&self, _: &Solver, _: &TableStore) -> Result<Box<Shared>, String> {
        Ok(Box::new(()))
    }

    fn search(&self, prepared: &Prepared, request: Request<'_, '_>) -> Answer {
        self.try_search(&prepared.solver, request).unwrap_or_else(Answer::wrong)
    }

    fn estimates(&self, prepared: &Prepared, cases: &[Case]) -> Result<Vec<f64>, String> {
        let chosen = prepared.solver.heuristic.as_ref();
        let (mut guide, _) = Guide::new(chosen, self.domain(), &self.world, None)?;
        guide.load_tables(&self.world, &prepared.solver)?;
        let states: Vec<_> =
            cases.iter().filter_map(|case| case.any_start().downcast_ref()).collect();
        Ok(guide.numbers(&states, self.world.unit()))
    }
}
