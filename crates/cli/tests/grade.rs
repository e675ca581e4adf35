use serde_json::Value;

use crate::course::{STUDENTS, column};
use crate::support::{Finished, Sandbox};

/// Its only shortest path is `uurddr`.
const BOARD: &str = "4 1 3 7 2 6 0 5 8\n";
/// A board of six moves, a solved one, an unsolvable one and one of four moves.
const BOARDS: &str = "4 1 3 7 2 6 0 5 8\n1 2 3 4 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n0 1 3 4 2 5 7 8 6\n";

/// Grades a Python program on `BOARD`. It may use the example solver's functions.
fn grade_in(sandbox: &Sandbox, flags: &[&str], program: &str) -> Finished {
    sandbox.write("boards.txt", BOARD);
    let prelude = "import os, subprocess, sys, time\nsys.path.append(sys.argv[1])\nimport astar\n";
    sandbox.write("student.py", format!("{prelude}{program}\n"));
    let command = ["--", "python3", "-B", "student.py", STUDENTS];
    sandbox.run(&[&["grade", "boards.txt"], flags, &command].concat())
}

fn grade(flags: &[&str], program: &str) -> Finished {
    grade_in(&Sandbox::new(), flags, program)
}

fn grade_answers(answers: impl AsRef<[u8]>) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARDS);
    sandbox.write("answers.txt", answers);
    sandbox.run(&["grade", "boards.txt", "--answers", "answers.txt", "--format", "csv"])
}

#[test]
fn a_right_program_passes_and_its_rows_carry_its_own_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARDS);
    let program = format!("{STUDENTS}/astar.py");
    let args = ["grade", "boards.txt", "-o", "rows.csv", "--", "python3", "-B", &program];
    assert!(sandbox.run(&args).expect_code(0).stdout.contains("astar: 4 of 4 boards passed"));
    let rows = sandbox.read("rows.csv");
    assert_eq!(column(&rows, "status"), ["solved", "solved", "unsolvable", "solved"]);
    assert_eq!(column(&rows, "moves"), ["uurddr", "", "", "rdrd"]);
    assert_eq!(column(&rows, "expanded"), ["6", "0", "", "4"]);
    assert!(sandbox.run(&args).expect_code(2).stderr.contains("--overwrite"));
}

#[test]
fn each_wrong_program_gets_its_verdict() {
    for (program, expected) in [
        ("print(*path, 'Up Down')", "valid but 2 too long"),
        ("print(*path[:2], 'Up')", "illegal at move 3"),
        ("print(*path[:-1])", "stops short"),
        ("print('unsolvable')", "wrong about solvability"),
        ("print(len(path) + 1)", "count the boards on the path"),
        ("print(*path[::-1])", "the path is reversed"),
        ("print(*[dict(U='D', D='U', L='R', R='L')[m[0]] for m in path])", "named for the tile"),
        ("print(*path); path[99]", "crashed\n  it ended with exit code 1: IndexError"),
        ("os.abort()", "crashed"),
        ("pass", "nothing was printed"),
    ] {
        let program = format!("path, _ = astar.solve(astar.read_board())\n{program}");
        let stdout = grade(&[], &program).expect_code(1).stdout;
        assert!(stdout.contains(expected), "{program}\n{stdout}");
    }
}

#[test]
fn a_program_that_aims_at_another_goal_is_told_so() {
    let program = "astar.GOAL = tuple(range(9))\n\
        away = lambda cell, home: abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)\n\
        astar.manhattan = lambda board: sum(away(c, t) for c, t in enumerate(board) if t)\n\
        print(*astar.solve(astar.read_board())[0])";
    let stdout = grade(&[], program).expect_code(1).stdout;
    assert!(stdout.contains("another goal, `first`"), "{stdout}");
}

#[test]
fn any_path_passes_a_longer_path_but_not_a_wrong_one() {
    grade(&["--any-path"], "print('uurddrud')").expect_code(0);
    grade(&["--any-path"], "print('uurddru')").expect_code(1);
    grade(&["--any-path"], "print(8)").expect_code(1);
}

#[test]
fn the_board_comes_in_the_notation_asked_for_and_no_shell_reads_it() {
    let program = "assert sys.stdin.read() == '3\\n4 1 3\\n7 2 6\\n0 5 8\\n'\nprint(6)";
    grade(&["--notation", "sized-grid"], program).expect_code(0);

    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARD);
    let program = "import sys; assert sys.argv[1:] == ['b=4,1,3,7,2,6,0,5,8', '$HOME;*']; print(6)";
    let command = ["--", "python3", "-c", program, "b={board}", "$HOME;*"];
    sandbox
        .run(&[&["grade", "boards.txt", "--notation", "commas"], &command[..]].concat())
        .expect_code(0);
}

#[test]
fn a_program_that_hangs_floods_or_swells_is_stopped() {
    for (flags, program, expected) in [
        (["--time-limit", "300ms"], "time.sleep(600)", "timed out"),
        (["--time-limit", "300ms"], "os.close(1); os.close(2); time.sleep(600)", "timed out"),
        (["--time-limit", "500ms"], "while True: sys.stderr.write('x' * 9999)", "timed out"),
        (["--output-limit", "1MiB"], "while True: print('u' * 9999)", "too much output"),
        (["--memory-limit", "64MiB"], "hoard = b'x' * 10**8; time.sleep(600)", "out of memory"),
        (
            ["--memory-limit", "64MiB"],
            "subprocess.run([sys.executable, '-c', 'import time; h = b\"x\" * 10**8; time.sleep(600)'])",
            "out of memory",
        ),
    ] {
        let stdout = grade(&flags, program).expect_code(1).stdout;
        assert!(stdout.contains(expected), "{program}\n{stdout}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn children_end_with_the_program_even_if_they_leave_its_session() {
    let sandbox = Sandbox::new();
    let program = "children = [subprocess.Popen(['sleep', '600'], start_new_session=s) for s in (False, True)]\n\
        open('children', 'w').write(' '.join(str(child.pid) for child in children))\nprint('uurddr')";
    grade_in(&sandbox, &[], program).expect_code(0);
    let children = sandbox.read("children");
    let alive = children.split(' ').map(|pid| std::path::Path::new("/proc").join(pid).exists());
    assert_eq!(alive.collect::<Vec<_>>(), [false, false]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_ends_when_we_are_interrupted() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARD);
    let program = "echo $$ >new; mv new pid; exec sleep 600";
    let mut grade =
        sandbox.command(&["grade", "boards.txt", "--", "sh", "-c", program]).spawn().unwrap();
    while !sandbox.path("pid").exists() {
        assert!(grade.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", grade.id())])
        .status()
        .unwrap();
    assert_eq!(grade.wait().unwrap().code(), Some(130));
    assert!(!std::path::Path::new("/proc").join(sandbox.read("pid").trim()).exists());
}

#[test]
fn a_program_that_cannot_start_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARD);
    let finished = sandbox.run(&["grade", "boards.txt", "--", "python3 solve.py"]).expect_code(2);
    assert!(finished.stderr.contains("No shell reads the command"));
}

#[test]
fn a_file_of_answers_is_read_in_each_form() {
    let lines = "uurddr\n\nunsolvable\nrdrd\n";
    for answers in [
        lines,
        "moves\nuurddr\n\nunsolvable\nrdrd\n",
        "# week 3\r\nuurddr\r\n0\r\n\r\n-1\r\n\r\nrdrd\r\n\r\n",
        "path: uurddr\nexpanded: 6\n\npath:\nexpanded: 0\n\nno solution\n\npath: rdrd\nexpanded: 4\n",
        "4: rdrd\n1: uurddr\n3: unsolvable\n2:\n",
        "1,uurddr\n2,\n3,unsolvable\n4,1,2,5,6\n",
        "A* results\nCase #1:\n1: up\n2: up\n3: right\n4: down\n5: down\n6: right\nCase #2:\n\
         Case #3: impossible\nCase #4: 4\n",
        "```\ninstance,length\n1.0,6.0\n2.0,0.0\n3.0,-1.0\n4.0,4.0\n```\n",
        "Week 3\n\nInstance;Moves\n4;rdrd\n3;unsolvable\n2;\n1;u u r d d r\n",
        "board,length\n0 1 3 4 2 5 7 8 6,4\n4 1 3 7 2 6 0 5 8,6\n1 2 3 4 5 6 7 8 0,0\n2 1 3 4 5 6 7 8 0,-1\n",
        "[\"uurddr\", [], null,\n [\"r\", \"d\", \"r\", \"d\"]]",
    ] {
        let csv = grade_answers(answers).stdout;
        assert_eq!(
            column(&csv, "verdict"),
            ["optimal", "optimal", "unsolvable", "optimal"],
            "{answers}"
        );
    }
    let utf16 = "\u{feff}".encode_utf16().chain(lines.encode_utf16()).flat_map(u16::to_le_bytes);
    grade_answers(utf16.collect::<Vec<u8>>()).expect_code(0);
}

#[test]
fn answers_that_do_not_match_the_boards_are_reported() {
    let short = grade_answers("uurddr\n").expect_code(1);
    assert!(short.stderr.contains("1 answer for 4 boards"));
    assert_eq!(
        column(&short.stdout, "verdict"),
        ["optimal", "no-answer", "no-answer", "no-answer"]
    );
    for (answers, message) in [
        ("u\nu\nu\nu\nu\n", "5 answers for 4 boards"),
        ("1: u\n7: d\n", "line 2: the dataset has no board `7`"),
        ("1: u\n1: d\n", "line 2: board 1 has an answer on line 1 too"),
        ("PK\x03\x04\0\0", "this is not text"),
    ] {
        let stderr = grade_answers(answers).expect_code(2).stderr;
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn a_wrong_stated_length_is_reported_and_not_believed() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.csv", "instance,board,length\na,4 1 3 7 2 6 0 5 8,8\n");
    let finished =
        sandbox.run_with_input(&["grade", "boards.csv", "--answers", "-"], "8").expect_code(1);
    assert!(finished.stderr.contains("states 8 moves"), "{}", finished.stderr);
}

#[test]
fn gradescope_gets_a_test_for_each_board() {
    let finished =
        grade(&["--format", "gradescope", "--points", "2.5"], "print('uurdd')").expect_code(1);
    let results: Value = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!(results["score"], 0.0);
    assert_eq!(results["tests"][0]["max_score"], 2.5);
    assert_eq!(results["tests"][0]["status"], "failed");
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("stops short"));
}

#[test]
fn a_gradebook_keeps_one_row_for_each_student_and_the_teachers_own_columns() {
    let sandbox = Sandbox::new();
    let enter =
        |name, program| grade_in(&sandbox, &["--gradebook", "book.csv", "--name", name], program);
    enter("=s01", "print('u')").expect_code(1);
    sandbox.write("book.csv", sandbox.read("book.csv").replace('\n', ",late\n"));
    enter("s02", "print('d')").expect_code(1);
    enter("=s01", "print('uurddr')").expect_code(0);
    assert_eq!(
        sandbox.read("book.csv"),
        "name,dataset,score,max_score,passed,boards,faults,late\n\
         '=s01,boards,1,1,1,1,,late\n\
         s02,boards,0,1,0,1,1 illegal,\n"
    );
    sandbox.write("book.csv", sandbox.read("book.csv").replace("s02,boards,0,", "s02,boards,0.5,"));
    assert!(enter("s02", "print('uurddr')").expect_code(0).stderr.contains("keeps your score"));
    assert!(sandbox.read("book.csv").contains("s02,boards,0.5,1,1,1,"));
}

#[test]
fn no_input_is_ever_replaced() {
    for output in ["boards.txt", "./student.py"] {
        let finished = grade(&["-o", output, "--overwrite"], "print(6)").expect_code(2);
        assert!(finished.stderr.contains("is an input, which is never replaced"));
    }
}

#[test]
fn answers_that_are_named_json_and_are_not_get_no_marks_but_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "123456708\n123456078");
    sandbox.write("a.json", "[\"r\",\n\"rr\",]");
    let refused = sandbox.run(&["grade", "boards.txt", "--answers", "a.json"]).expect_code(2);
    assert!(
        refused.stderr.contains("not valid JSON: trailing comma at line 2"),
        "{}",
        refused.stderr
    );
}
