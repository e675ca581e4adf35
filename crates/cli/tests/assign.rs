use std::collections::HashSet;

use tilebench_puzzle::DistanceTable;
use tilebench_puzzle::{Board, Move};

use crate::course::column;
use crate::support::{Finished, Sandbox};

fn assign(sandbox: &Sandbox, names: &str, flags: &[&str]) -> Finished {
    sandbox.write("class.txt", names);
    sandbox.run(&[&["assign", "class.txt", "--solver", "astar:manhattan"], flags].concat())
}

fn class(size: usize) -> String {
    (1..=size).map(|number| format!("s{number:02}\n")).collect()
}

#[test]
fn the_key_is_right_and_the_boards_are_equally_hard() {
    let sandbox = Sandbox::new();
    assign(&sandbox, &class(8), &["--length", "9,20", "--unsolvable", "1", "--goal", "first"])
        .expect_code(0);
    let key = sandbox.read("assignment/key.csv");
    let goal: Board = "0 1 2 3 4 5 6 7 8".parse().unwrap();
    let table = DistanceTable::new(&goal).unwrap();
    let [boards, moves, expanded, hidden] =
        ["board", "moves", "astar:manhattan expanded", "hidden"].map(|name| column(&key, name));
    let (mut distances, mut efforts) = (Vec::new(), Vec::new());
    for ((board, moves), expanded) in boards.iter().zip(&moves).zip(&expanded) {
        let board: Board = board.parse().unwrap();
        distances.push(table.distance(&board));
        let Some(distance) = table.distance(&board) else {
            assert_eq!(moves, "unsolvable");
            continue;
        };
        let path: Vec<Move> = moves.chars().filter_map(Move::from_letter).collect();
        assert_eq!((board.replay(&path), path.len()), (Ok(goal.clone()), distance as usize));
        efforts.extend((distance == 20).then(|| expanded.parse::<u64>().unwrap()));
    }
    assert_eq!(hidden, ["", "", "", "yes", "yes", "yes"].repeat(8));
    for student in distances.chunks_mut(6) {
        student[..3].sort();
        assert_eq!(student[..3], [None, Some(9), Some(20)]);
    }
    assert!(efforts.iter().max().unwrap() * 2 <= efforts.iter().min().unwrap() * 3, "{efforts:?}");

    assert!(!sandbox.read("assignment/boards/s03.txt").contains("length"));
    sandbox
        .run(&["grade", "assignment/boards/s03.txt", "--answers", "assignment/key.csv"])
        .expect_code(0);
}

#[test]
fn boards_follow_from_the_name_and_the_seed_alone() {
    let sandbox = Sandbox::new();
    let boards = |names, seed, folder: &str| {
        assign(&sandbox, names, &["--length", "12,16", "--seed", seed, "-o", folder])
            .expect_code(0);
        sandbox.read(&format!("{folder}/boards/s02.txt"))
    };
    let first = boards("s01\ns02\n", "1", "a");
    assert_eq!(first, boards("s09\ns02\ns05\ns01\n", "1", "b"));
    assert_ne!(first, boards("s01\ns02\n", "2", "c"));
}

#[test]
fn a_seed_gives_the_same_boards_in_every_version() {
    let sandbox = Sandbox::new();
    assign(&sandbox, "s01\n", &["--length", "8,14,20", "--unsolvable", "1", "--seed", "2718"])
        .expect_code(0);
    let boards =
        ["2 4 3 7 1 5 0 8 6", "2 3 5 1 7 6 0 8 4", "0 5 4 3 6 1 8 2 7", "0 7 2 6 3 5 1 4 8"];
    assert_eq!(column(&sandbox.read("assignment/key.csv"), "board")[..4], boards);
}

#[test]
fn a_crowded_class_all_differ_and_a_newcomer_changes_nobody() {
    // Only 16 boards take four moves.
    let sandbox = Sandbox::new();
    assign(&sandbox, &class(12), &["--length", "4"]).expect_code(0);
    let before = sandbox.read("assignment/key.csv");
    assign(&sandbox, &format!("a\nb\nc\n{}", class(12)), &["--length", "4"]).expect_code(0);
    let after = sandbox.read("assignment/key.csv");
    assert!(after.starts_with(&before));
    assert_eq!(column(&after, "board").into_iter().step_by(2).collect::<HashSet<_>>().len(), 15);
    assert!(
        assign(&Sandbox::new(), &class(17), &["--length", "4"])
            .expect_code(2)
            .stderr
            .contains("too few boards")
    );
}

#[test]
fn boards_that_were_handed_out_are_not_replaced_by_accident() {
    let sandbox = Sandbox::new();
    assign(&sandbox, "s01\n", &["--length", "8"]).expect_code(0);
    let before = sandbox.read("assignment/boards/s01.txt");
    assign(&sandbox, "s01\n", &["--length", "10"]).expect_code(2);
    assert_eq!(sandbox.read("assignment/boards/s01.txt"), before);
    assign(&sandbox, "s01\n", &["--length", "10", "--overwrite"]).expect_code(0);
    assert_ne!(sandbox.read("assignment/boards/s01.txt"), before);
}

#[test]
fn names_stay_text_and_stay_in_the_folder() {
    let sandbox = Sandbox::new();
    assign(&sandbox, "Group;Student ID\nx;../s01\nx;=s02\ny;nul\n", &["--length", "8"])
        .expect_code(0);
    let mut names = column(&sandbox.read("assignment/key.csv"), "student");
    names.dedup();
    assert_eq!(names, ["../s01", "'=s02", "nul"]);
    for file in ["_._s01.txt", "_s02.txt", "_nul.txt"] {
        assert!(sandbox.path("assignment/boards").join(file).is_file(), "{file}");
    }
}

#[test]
fn a_bad_list_or_length_is_refused() {
    for (names, flags, message) in [
        ("s01\ns02\nS01\n", &["--length", "8"][..], "line 3: `S01` is the name on line 1"),
        ("\n", &["--length", "8"], "0 names"),
        ("s01\n", &["--length", "32"], "length 32"),
        ("s01\n", &["--length", "1", "--count", "3"], "only 2 boards"),
        ("s01\n", &["--length", "8", "--column", "id"], "no column is headed `id`"),
    ] {
        let stderr = assign(&Sandbox::new(), names, flags).expect_code(2).stderr;
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn larger_boards_have_proven_lengths_too() {
    let sandbox = Sandbox::new();
    assign(&sandbox, &class(2), &["--length", "9", "--size", "4x4"]).expect_code(0);
    let key = sandbox.read("assignment/key.csv");
    let lengths = column(&key, "length");
    assert_eq!([&lengths[0], &lengths[2]], ["9", "9"]);
    assert_eq!(column(&key, "size"), ["4x4"; 4]);
}

#[test]
fn a_student_cannot_deal_the_key_and_its_folder_can() {
    let sandbox = Sandbox::new();
    let key = |folder: &str| {
        let summary =
            assign(&sandbox, "s01\n", &["--length", "18,22", "-o", folder]).expect_code(0);
        let seed = sandbox.read(&format!("{folder}/seed.txt"));
        assert!(!summary.stdout.contains(seed.lines().last().unwrap()));
        sandbox.read(&format!("{folder}/key.csv"))
    };
    let teachers = key("teacher");
    assert_ne!(key("student"), teachers);
    sandbox.write("again/seed.txt", sandbox.read("teacher/seed.txt"));
    assert_eq!(key("again"), teachers);

    let flags = ["--length", "18,22", "-o", "teacher", "--seed", "1"];
    assert!(assign(&sandbox, "s01\n", &flags).expect_code(2).stderr.contains("another seed"));
    sandbox.write("teacher/seed.txt", "lost");
    assert!(assign(&sandbox, "s01\n", &flags).expect_code(2).stderr.contains("seed.txt"));
}

#[test]
fn everyone_has_the_same_hidden_lengths_and_the_handout_does_not_tell_them() {
    let sandbox = Sandbox::new();
    let hidden_lengths = |seed: &str| {
        let flags = ["--length", "8,14", "--unsolvable", "1", "--seed", seed, "-o", seed];
        assign(&sandbox, &class(2), &flags).expect_code(0);
        assign(&sandbox, &class(3), &flags).expect_code(0);
        let lengths = column(&sandbox.read(&format!("{seed}/key.csv")), "length");
        let hidden = lengths[3..6].to_vec();
        assert!(lengths.chunks(6).all(|student| student[3..] == hidden), "{lengths:?}");
        assert_eq!(hidden.iter().filter(|length| length.is_empty()).count(), 1);
        assert!(hidden.iter().all(|length| length != "8" && length != "14"), "{hidden:?}");
        hidden
    };
    assert_eq!(HashSet::from(["1", "2", "3"].map(hidden_lengths)).len(), 3);
}

#[test]
fn hidden_boards_mislead_an_overweighted_search() {
    let sandbox = Sandbox::new();
    assign(&sandbox, &class(10), &["--length", "20", "--seed", "1"]).expect_code(0);
    let key = sandbox.read("assignment/key.csv");
    sandbox.write("boards.txt", column(&key, "board").join("\n"));
    let run = sandbox.run(&[
        "run",
        "boards.txt",
        "--solver",
        "astar:weight=2",
        "--threads",
        "1",
        "-o",
        "-",
    ]);
    let found = column(&run.expect_code(0).stdout, "length");
    let shortest = column(&key, "length");
    assert!((1..20).step_by(2).all(|hidden| found[hidden] != shortest[hidden]), "{found:?}");
}

#[test]
fn a_key_keeps_the_teachers_columns_and_a_dropped_student_needs_consent() {
    let sandbox = Sandbox::new();
    assign(&sandbox, &class(2), &["--length", "12"]).expect_code(0);
    let noted = sandbox.read("assignment/key.csv").replace('\n', ",note\n");
    sandbox.write("assignment/key.csv", &noted);
    assign(&sandbox, &class(3), &["--length", "12"]).expect_code(0);
    assert!(sandbox.read("assignment/key.csv").starts_with(&noted));

    assert!(assign(&sandbox, "s02\n", &["--length", "12"]).expect_code(2).stderr.contains("`s01`"));
    assign(&sandbox, "s02\n", &["--length", "12", "--overwrite"]).expect_code(0);
    assert_eq!(column(&sandbox.read("assignment/key.csv"), "board"), column(&noted, "board")[2..]);
}
