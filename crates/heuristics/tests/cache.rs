//! The table cache: what it keeps, and what it survives.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use tilebench_heuristics::{Error, Notice, PatternDatabase, Patterns, TableStore};
use tilebench_puzzle::Heuristic;
use tilebench_puzzle::{Board, Goal, Packed64, State};

/// Loads the 2x3 database as a new process would. Returns one estimate, the builds and the warnings.
fn load(folder: &Path, goal: &Goal) -> (u32, usize, Vec<String>) {
    let heard = Arc::new(Mutex::new((0, Vec::new())));
    let hears = Arc::clone(&heard);
    let store = TableStore::at(folder).with_listener(move |notice| match notice {
        Notice::Building(_) => hears.lock().unwrap().0 += 1,
        Notice::Warning(warning) => hears.lock().unwrap().1.push(warning.to_owned()),
        _ => {}
    });
    let goal = goal.board("2x3".parse().unwrap()).unwrap();
    let database =
        PatternDatabase::new(&Patterns::for_size(goal.size()).unwrap(), &goal, &store).unwrap();
    let hardest = Board::parse("4 5 0 1 2 3", Some(goal.size())).unwrap();
    let (builds, warnings) = heard.lock().unwrap().clone();
    (database.cost(&database.evaluate(&Packed64::pack(&hardest))), builds, warnings)
}

#[test]
fn tables_are_built_once_and_shared_by_goals_with_the_blank_in_a_corner() {
    let folder = tempfile::tempdir().unwrap();
    let (estimate, builds, _) = load(folder.path(), &Goal::Last);
    assert_eq!(builds, 2);
    assert_eq!(load(folder.path(), &Goal::Last), (estimate, 0, vec![]));
    assert_eq!(load(folder.path(), &Goal::First).1, 0);
}

#[test]
fn a_damaged_table_is_built_again_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let estimate = load(folder.path(), &Goal::Last).0;
    let name = TableStore::at(folder.path()).cached().unwrap().remove(0).name;
    let path = folder.path().join(name + ".table");
    let whole = fs::read(&path).unwrap();
    let flipped =
        (0..whole.len()).map(|at| [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat());
    for damaged in flipped.chain([vec![], whole[1..].to_vec(), whole.repeat(2)]) {
        fs::write(&path, damaged).unwrap();
        let (again, builds, warnings) = load(folder.path(), &Goal::Last);
        assert_eq!((again, builds, warnings.len()), (estimate, 1, 1));
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn an_unwritable_cache_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let estimate = load(folder.path(), &Goal::Last).0;
    fs::write(folder.path().join("file"), "").unwrap();
    let (again, _, warnings) = load(&folder.path().join("file/cache"), &Goal::Last);
    assert_eq!(again, estimate);
    assert!(warnings[0].contains("TILEBENCH_CACHE"), "{warnings:?}");
}

#[test]
fn stores_that_start_together_build_each_table_once() {
    let folder = tempfile::tempdir().unwrap();
    let builds: usize = std::thread::scope(|scope| {
        let loads: Vec<_> =
            (0..6).map(|_| scope.spawn(|| load(folder.path(), &Goal::Last).1)).collect();
        loads.into_iter().map(|load| load.join().unwrap()).sum()
    });
    assert_eq!(builds, 2);
}

#[test]
fn a_table_that_would_not_fit_in_memory_is_refused_before_it_is_begun() {
    let goal = Goal::Last.board("4x4".parse().unwrap()).unwrap();
    let store = TableStore::in_memory().with_memory(1 << 20);
    let refused = PatternDatabase::new(&Patterns::seven_eight(goal.size()).unwrap(), &goal, &store);
    assert!(matches!(refused, Err(Error::OutOfMemory { .. })));
}
