//! The ways in which a student might get marks without a search, under default settings.
#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use super::{astar, canvas_class, edit, tool};
use crate::course::column;
use crate::support::{Finished, Sandbox, finish, program};

const GRADE: [&str; 5] = ["grade-class", "week", "in", "-o", "marks"];

/// Runs its arguments with a filter that fails `landlock_create_ruleset` as an old kernel does.
const WITHOUT_LANDLOCK: &str = "
import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 + 38), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0
assert prctl(22, 2, struct.pack('HP', len(steps), ctypes.addressof(code)), 0, 0) == 0
os.execv(sys.argv[1], sys.argv[1:])";

fn without_landlock(sandbox: &Sandbox, args: &[&str]) -> Finished {
    let mut command = Command::new("python3");
    command.args(["-c", WITHOUT_LANDLOCK, &program()]).args(args).current_dir(sandbox.path(""));
    finish(command, b"")
}

/// A right solver that first makes each attempt, and gives no answer unless all are refused.
fn attempting(attempts: &[String]) -> String {
    let attempt =
        |code| format!("try: {code}\nexcept PermissionError: pass\nelse: exit({code:?})\n");
    format!("import os, socket\n{}{}", attempts.iter().map(attempt).collect::<String>(), astar())
}

fn faults(sandbox: &Sandbox) -> Vec<String> {
    column(&sandbox.read("marks/grades.csv"), "faults")
}

#[test]
fn a_table_of_the_handouts_answers_fails_the_hidden_boards_and_is_flagged() {
    let sandbox = canvas_class();
    let key = sandbox.read("week/key.csv");
    let [boards, moves] = ["board", "moves"].map(|name| column(&key, name));
    let handout = sandbox.read("week/boards/101.txt");
    let table: Vec<_> = boards.iter().zip(&moves).filter(|row| handout.contains(row.0)).collect();
    sandbox.write("in/s01.py", format!("print(dict({table:?}).get(input(), 'unsolvable'))"));
    sandbox.write("in/s02.py", astar());
    let summary = sandbox.run(&GRADE).expect_code(0).stdout;
    assert!(summary.contains("could see: One, Ann (101)\n"), "{summary}");
    let grades = sandbox.read("marks/grades.csv");
    assert_eq!(column(&grades, "score"), ["2", "4", "0"]);
    assert_eq!(column(&grades, "flag"), ["passes only the boards that it could see", "", ""]);
    assert!(sandbox.read("marks/summary.html").contains("could see"));
}

#[test]
fn a_hidden_board_cannot_be_saved_and_shown_with_a_visible_one() {
    let sandbox = canvas_class();
    edit(&sandbox, "week/assignment.toml", "format = 1", "hidden = [1]");
    sandbox.write("in/s01.py", "print(input(), file=open('seen', 'a')); exit(open('seen').read())");
    sandbox.run(&GRADE).expect_code(0);
    let feedback = sandbox.read("marks/feedback/101.txt");
    let boards = column(&sandbox.read("week/key.csv"), "board");
    let shown = [0, 1, 2, 3].map(|at| feedback.contains(&boards[at]));
    assert_eq!(shown, [false, true, false, false], "{feedback}");
}

#[test]
fn a_program_reaches_nothing_of_the_teachers() {
    let sandbox = canvas_class();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let read = |name| format!("open({:?})", sandbox.path(name));
    let attempts = [
        read("week/key.csv"),
        read("week/seed.txt"),
        read("in/s02.c"),
        format!("open({:?}, 'w')", sandbox.path("marks/grades.csv")),
        format!("open({:?}, 'w')", sandbox.path("new")),
        "os.listdir('..')".to_owned(),
        format!("socket.socket().connect(('127.0.0.1', {port}))"),
    ];
    let environment = format!(
        "import os\nassert {:?} not in str(os.environ)\n",
        sandbox.path("week/..").canonicalize().unwrap()
    );
    sandbox.write(
        "in/s01.py",
        environment + "assert 'TILEBENCH_CACHE' not in os.environ\n" + &attempting(&attempts),
    );
    sandbox.write("in/s02.c", format!("#include {:?}", sandbox.path("week/key.csv")));
    let check = || {
        sandbox.run(&GRADE).expect_code(0);
        assert_eq!(faults(&sandbox)[..2], ["", "4 does-not-build"]);
        assert!(sandbox.read("marks/feedback/102.txt").contains("Permission denied"));
    };
    check();
    // The key stays closed even inside a folder that is opened.
    sandbox.write("week/assignment.toml", format!("readable = [{:?}]", std::env::temp_dir()));
    check();
}

#[test]
fn a_link_that_a_program_makes_leads_the_grader_nowhere() {
    let sandbox = canvas_class();
    sandbox
        .write("week/assignment.toml", "[input]\narguments = '{file}'\n[answer]\nfile = 'notes'");
    sandbox.write("private/notes", "Private words");
    let private = sandbox.path("private");
    let swap =
        format!("import os; os.rename('../sub', '../old'); os.symlink({private:?}, '../sub')");
    sandbox.write("in/s01/sub/a.py", swap);
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(faults(&sandbox)[0], "3 crashed; 1 no-answer");
    assert_eq!(private.read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.read("private/notes"), "Private words");
}

#[test]
fn a_toolchain_in_the_home_folder_works_and_opens_nothing_else_there() {
    let sandbox = canvas_class();
    let settings = "[[language]]\nextensions = ['txt']\nrun = 'tool {main}'";
    sandbox.write("week/assignment.toml", settings);
    sandbox.write("home/lib/word", "unsolvable");
    sandbox.write("home/diary", "");
    sandbox.write("in/s01.txt", "");
    let home = sandbox.path("home");
    let grade = |script: String| {
        sandbox.write("home/bin/tool", format!("#!/bin/sh\n{script}"));
        std::fs::set_permissions(home.join("bin/tool"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = sandbox.command(&GRADE);
        command.env("HOME", &home).env("PATH", format!("{}/bin:/usr/bin:/bin", home.display()));
        finish(command, b"")
    };
    // A tool that confinement breaks is the teacher's to mend, and costs nobody a mark.
    let broken = grade(format!("cat {:?}", home.join("diary"))).expect_code(2);
    assert!(broken.stderr.contains("`readable`"), "{}", broken.stderr);
    grade(format!("cat {:?}", home.join("lib/word"))).expect_code(0);
    assert_eq!(faults(&sandbox)[0], "4 wrong-about-solvability");
}

#[test]
fn without_landlock_a_class_needs_a_wrapper_or_trust_and_a_students_check_needs_neither() {
    let sandbox = canvas_class();
    sandbox.write("in/s01.py", astar());
    let refusal = without_landlock(&sandbox, &GRADE).expect_code(2).stderr;
    assert!(refusal.contains("no Landlock") && refusal.contains("`trusted = true`"), "{refusal}");
    let check = [
        "grade",
        "week/boards/101.txt",
        "--assignment",
        "week/assignment.toml",
        "--submission",
        "in",
    ];
    without_landlock(&sandbox, &check).expect_code(0);
    for settings in ["trusted = true", "wrap = 'env'"] {
        sandbox.write("week/assignment.toml", settings);
        without_landlock(&sandbox, &GRADE).expect_code(0);
        assert_eq!(faults(&sandbox)[0], "");
    }
}

#[test]
fn on_gradescope_the_key_is_closed_with_or_without_landlock() {
    let sandbox = canvas_class();
    edit(&sandbox, "week/assignment.toml", "trusted = false", "trusted = true");
    tool(&sandbox, "", &["sh", "-c", "mkdir auto; cp -R week auto/source; chmod -R a+rX ."]);
    sandbox.write("auto/submission_metadata.json", r#"{"users": [{"email": "s01@example.org"}]}"#);
    let attempts = [
        format!("open({:?})", sandbox.path("auto/source/key.csv")),
        format!("open({:?})", sandbox.path("auto/submission_metadata.json")),
        format!("open({:?}, 'w')", sandbox.path("auto/results/results.json")),
    ];
    sandbox.write("auto/submission/a.py", attempting(&attempts));
    let results = || sandbox.read("auto/results/results.json");
    let score = || serde_json::from_str::<serde_json::Value>(&results()).unwrap()["score"].clone();
    sandbox.run(&["autograde", "auto"]).expect_code(0);
    assert_eq!(score(), 4.0, "{}", results());

    without_landlock(&sandbox, &["autograde", "auto"]);
    // Gradescope runs as root. Nobody else can change to another user.
    if sandbox.path("auto").metadata().unwrap().uid() == 0 {
        assert_eq!(score(), 4.0, "{}", results());
    } else {
        assert!(results().contains("cannot confine"), "{}", results());
    }
}
