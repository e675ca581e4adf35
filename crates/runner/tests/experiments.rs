//! Whole experiments through the library, some with solvers that misbehave.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilebench_core::{Domain, Estimate, Found, Meter, Options, Search, Task};
use tilebench_dataset::{Dataset, Instance};
use tilebench_puzzle::{Board, DenseIndex, Move};
use tilebench_runner::{Error, Existing, Experiment, Status};
use tilebench_solvers::{AlgorithmEntry, Needs, Registry};

/// An algorithm for a start that is one move from the goal. Its function is given that move, and
/// answers with any moves. Each is a place among the start's actions, followed by the goal's.
struct Scripted<F>(F);

impl<F: Fn(usize) -> Vec<usize> + Send + Sync + 'static> Search for Scripted<F> {
    fn search<D: Domain>(
        &self,
        task: Task<'_, D, impl Estimate<D>>,
        _: &Options,
        _: &mut Meter<'_, D>,
    ) -> Found<D> {
        let Task { domain, start, .. } = task;
        let mut actions: Vec<_> = domain.actions(start, None).collect();
        let right =
            actions.iter().position(|&it| domain.is_goal(&domain.apply(start, it).0)).unwrap();
        actions.extend(domain.actions(&domain.apply(start, actions[right]).0, None));
        Ok(Some(self.0(right).into_iter().map(|at| actions[at]).collect()))
    }
}

/// The move that solves the first board: of `u` and `r`, the second.
const RIGHT: usize = 1;
/// The move back from the goal.
const LEFT: usize = 3;

fn scripted(name: &str, f: impl Fn(usize) -> Vec<usize> + Send + Sync + 'static) -> AlgorithmEntry {
    AlgorithmEntry::generic(name, Scripted(f)).needing(Needs::Nothing).optimal()
}

/// Runs `solvers` on a board that `r` solves and one that `d` solves.
fn experiment(own: impl IntoIterator<Item = AlgorithmEntry>, solvers: &str) -> Experiment {
    let mut registry = Registry::builtin();
    for entry in own {
        registry.add_algorithm(entry);
    }
    let goal: Arc<Board> = Arc::new("1 2 3 0".parse().unwrap());
    let instance = |(label, board): (&str, &str)| {
        Instance::new(label, board.parse().unwrap(), goal.clone(), None)
    };
    let boards = [("=right", "1 2 0 3"), ("'-down", "1 0 3 2")].map(instance);
    Experiment::new([Dataset::new("+two", boards.into())], registry.solvers(solvers).unwrap())
}

fn right_answer(right: usize) -> Vec<usize> {
    vec![right]
}

/// A row of the file, without its times.
type Row = HashMap<String, String>;

fn run(experiment: &Experiment, folder: &tempfile::TempDir) -> (Vec<Row>, Result<(), String>) {
    let path = folder.path().join("r.csv");
    let result = experiment.run_with(&path, &AtomicBool::new(false), |_| {});
    assert!(matches!(result, Ok(_) | Err(Error::Unsound(_))));
    let rows = csv::Reader::from_path(path).unwrap().into_deserialize();
    let mut rows: Vec<Row> = rows.map(Result::unwrap).collect();
    rows.iter_mut().for_each(|row| row.retain(|column, _| !column.ends_with("seconds")));
    (rows, result.map(drop).map_err(|error| error.to_string()))
}

fn statuses(rows: &[Row]) -> Vec<Status> {
    rows.iter().map(|row| row["status"].parse().unwrap()).collect()
}

#[test]
fn a_panic_is_an_error_row_that_resuming_searches_again() {
    let folder = tempfile::tempdir().unwrap();
    let broken =
        scripted("own", |right| if right == RIGHT { panic!("oh no") } else { vec![right] });
    let (rows, result) = run(&experiment([broken], "own,bfs"), &folder);
    assert_eq!(statuses(&rows), [Status::Error, Status::Solved, Status::Solved, Status::Solved]);
    assert!(result.unwrap_err().contains("own on board =right of +two: it panicked: oh no"));

    let mut mended = experiment([scripted("own", right_answer)], "own,bfs");
    mended.existing = Existing::Resume;
    let (again, result) = run(&mended, &folder);
    assert_eq!((statuses(&again), result), (vec![Status::Solved; 4], Ok(())));
    let file = std::fs::read_to_string(folder.path().join("r.csv")).unwrap();
    assert!(file.contains("\n'+two,'=right,") && file.contains("\n'+two,''-down,"));
}

#[test]
fn a_path_that_is_illegal_or_ends_elsewhere_is_an_error_row() {
    let experiment = experiment(
        [scripted("own", |right| if right == RIGHT { vec![0] } else { vec![right, right] })],
        "own",
    );
    let (rows, result) = run(&experiment, &tempfile::tempdir().unwrap());
    assert_eq!(statuses(&rows), [Status::Error; 2]);
    assert!(rows.iter().all(|row| row["length"].is_empty() && row["moves"].is_empty()));
    let message = result.unwrap_err();
    assert!(message.contains("not the goal") && message.contains("off the board"), "{message}");
}

#[test]
fn optimal_solvers_that_disagree_fail_the_run() {
    let detour =
        scripted(
            "own",
            |right| if right == RIGHT { vec![RIGHT, LEFT, RIGHT] } else { vec![right] },
        );
    for solvers in ["own,bfs", "bfs,own"] {
        let (rows, result) =
            run(&experiment([detour.clone()], solvers), &tempfile::tempdir().unwrap());
        assert_eq!(statuses(&rows), [Status::Solved; 4]);
        assert!(result.unwrap_err().ends_with("own says it takes 3 moves, but bfs found 1"));
    }
}

#[test]
fn solvers_take_turns_and_warm_up_before_their_first_repeat() {
    let calls = Arc::new(Mutex::new(String::new()));
    let logging = |name: &'static str| {
        let calls = calls.clone();
        scripted(name, move |right| {
            calls.lock().unwrap().push_str(name);
            right_answer(right)
        })
    };
    let mut experiment = experiment([logging("a"), logging("b")], "a,b");
    (experiment.threads, experiment.repeats, experiment.warmup) = (1, 3, 2);
    assert_eq!(experiment.rows().unwrap().len(), 12);
    let calls = calls.lock().unwrap();
    let turns: Vec<&[u8]> = calls.as_bytes().chunk_by(|a, b| a == b).collect();
    assert!(turns.iter().map(|turn| turn[0]).eq(*b"ababab"), "{calls}");
    // A turn is one unrecorded search and both boards. A first turn adds two warm-ups for each.
    assert!(turns[..2].iter().all(|turn| turn.len() >= 7), "{calls}");
    assert!(turns[2..].iter().all(|turn| turn.len() == 3), "{calls}");
}

#[test]
fn rows_that_overtake_a_slow_search_end_in_order() {
    let calls = AtomicU32::new(0);
    let slow_once = scripted("own", move |right| {
        if calls.fetch_add(1, Relaxed) == 700 {
            std::thread::sleep(Duration::from_secs(1));
        }
        right_answer(right)
    });
    let mut experiment = experiment([slow_once], "own");
    (experiment.threads, experiment.repeats) = (2, 1000);
    let (rows, result) = run(&experiment, &tempfile::tempdir().unwrap());
    assert!(
        rows.iter().map(|row| row["repeat"].parse::<u32>().unwrap()).eq((1..=1000).chain(1..=1000))
            && result.is_ok()
    );
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_rows() {
    let (folder, mut experiment) = (tempfile::tempdir().unwrap(), experiment([], "bfs"));
    let expected = run(&experiment, &folder).0;
    let whole = std::fs::read(folder.path().join("r.csv")).unwrap();
    experiment.existing = Existing::Resume;
    for cut in 0..=whole.len() {
        std::fs::write(folder.path().join("r.csv"), &whole[..cut]).unwrap();
        assert_eq!(run(&experiment, &folder).0, expected, "cut at {cut}");
    }
}

#[test]
fn every_board_may_have_a_goal_of_its_own() {
    let index = DenseIndex::new(&"1 2 3 4 5 6 7 8 0".parse().unwrap()).unwrap();
    let instances = (0..80).map(|at| {
        let goal = index.board(at * 2003);
        let near = Move::ALL.into_iter().find_map(|step| goal.moved(step)).unwrap();
        Instance::new(&format!("g{at}"), near, Arc::new(goal), None)
    });
    let solvers = Registry::builtin().solvers("bfs,idastar:manhattan").unwrap();
    let rows = Experiment::new([Dataset::new("own", instances.collect())], solvers).rows().unwrap();
    assert!(rows.len() == 160 && rows.iter().all(|row| row.length == Some(1)));
}
