use crate::course::flat;
use crate::support::{Finished, Sandbox};

/// Checks a program that prints `value` for each board. `away` holds each tile with its rows and
/// columns from home, and `tiles` the same without the blank.
fn check(flags: &[&str], value: &str) -> Finished {
    let program = format!(
        "import math, sys\n\
         for line in sys.stdin:\n \
          board = [int(word) for word in line.split()]\n \
          cols = 4 if len(board) == 16 else 3\n \
          homes = [(tile - 1) % len(board) for tile in board]\n \
          away = [(board[c], abs(c // cols - h // cols), abs(c % cols - h % cols)) for c, h in enumerate(homes)]\n \
          tiles = [(r, c) for tile, r, c in away if tile]\n \
          print({value})\n"
    );
    run(flags, &program)
}

fn run(flags: &[&str], program: &str) -> Finished {
    Sandbox::new().run(&[&["check-heuristic"], flags, &["--", "python3", "-c", program]].concat())
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(flat(text).contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

const SMALL: &[&str] = &["--size", "2x3"];

#[test]
fn a_right_heuristic_is_recognised_with_or_without_fractions() {
    for (value, twin) in [
        ("sum(r + c for r, c in tiles)", "`manhattan`"),
        ("'%.4g' % sum(math.hypot(r, c) for r, c in tiles)", "`euclidean`"),
    ] {
        let report = check(SMALL, value).expect_code(0).stdout;
        assert_says(&report, &["all 360", "goal yes Admissible yes Consistent yes", twin]);
    }
}

#[test]
fn each_known_mistake_is_named() {
    for (value, mistake) in [
        ("sum(r + c for _, r, c in away)", "Manhattan distance with the blank counted"),
        ("sum(r + c > 0 for _, r, c in away)", "misplaced tiles with the blank counted"),
        ("sum(r * r + c * c for r, c in tiles)", "without the square root"),
        ("1.5 * sum(r + c for r, c in tiles)", "1.5 times manhattan"),
        (
            "sum(0 < tile != cell for cell, tile in enumerate(board))",
            "misplaced, aimed at the goal `first`",
        ),
        ("sum(abs(cell - tile + 1) for cell, tile in enumerate(board) if tile)", "flat list"),
    ] {
        assert_says(&check(SMALL, value).expect_code(1).stdout, &[mistake]);
    }
}

#[test]
fn the_counterexample_is_the_one_nearest_the_goal() {
    let report = check(SMALL, "sum(r + c for _, r, c in away)").stdout;
    assert_says(&report, &["h = 2", "the shortest path has 1 move", "h falls from 2 to 0"]);
}

#[test]
fn an_admissible_heuristic_passes_even_if_inconsistent() {
    let report =
        check(SMALL, "sum(r + c for r, c in tiles) * (board[0] % 2)").expect_code(0).stdout;
    assert_says(&report, &["Admissible yes Consistent NO", "no known mistake"]);
}

#[test]
fn wild_values_are_reported_and_harm_nothing() {
    let report = check(SMALL, "['inf', 1e300, -5][board[0] % 3]").expect_code(1).stdout;
    assert_says(&report, &["Zero at the goal NO", "Never negative NO", "Admissible NO"]);
}

#[test]
fn a_larger_size_is_a_sample_and_says_so() {
    let report = check(&["--size", "4x4", "--count", "4"], "sum(r + c for _, r, c in away)")
        .expect_code(1)
        .stdout;
    assert_says(&report, &["Tested on a sample: 4x4", "Admissible NO", "blank counted"]);
}

#[test]
fn a_built_in_heuristic_is_checked_by_name() {
    let sandbox = Sandbox::new();
    let report =
        sandbox.run(&["check-heuristic", "linear-conflict", "--size", "2x4"]).expect_code(0).stdout;
    assert_says(&report, &["all 20,160", "Admissible yes Consistent yes"]);
    assert_says(
        &sandbox.run(&["check-heuristic", "manhatan"]).expect_code(2).stderr,
        &["manhattan"],
    );
}

#[test]
fn a_program_that_reads_or_writes_out_of_turn_does_not_hang_us() {
    // The 20,160 boards are far more than a pipe holds.
    let flags = &["--size", "2x4", "--time-limit", "60s"];
    run(flags, "import sys; print('0\\n' * len(sys.stdin.readlines()))").expect_code(0);
    run(flags, "print('0.000000\\n' * 20160)").expect_code(0);
    for (flags, program, message) in [
        (flags, "input(); print(3)", "1 line for 20,160 boards"),
        (flags, "print('Enter a board:')", "line 1 of the program's output"),
        (flags, "while True: print('0\\n' * 9999)", "printed more than 16 MiB"),
        (
            &["--size", "2x4", "--time-limit", "300ms"],
            "import time; time.sleep(600)",
            "still running",
        ),
    ] {
        assert_says(&run(flags, program).expect_code(1).stderr, &[message]);
    }
}
