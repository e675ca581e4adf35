//! A whole class, a student's own check, and the Gradescope autograder.
#![cfg(unix)]

mod builds;
mod domains;
mod parts;
mod reruns;
mod shortcuts;

use std::process::Command;

use crate::course::{STUDENTS, column};
use crate::support::{Finished, Sandbox, finish};

const GRADE: [&str; 5] = ["grade-class", "week3", "in", "-o", "out"];
const ROSTER: &str = "Name,Email\nZoë One,s01@example.org\nTwo,s02@example.org\n";
const CANVAS_ROSTER: &str = "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n\
    \"One, Ann\",101,,s01,A\n\"Two, Bob\",102,,s02,A\n\"Three, Cy\",103,,s03,A\n";
/// Only Linux can confine a submission.
const TRUST: &str = if cfg!(target_os = "linux") { "trusted = false" } else { "trusted = true" };

fn astar() -> String {
    std::fs::read_to_string(format!("{STUDENTS}/astar.py")).unwrap()
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "{file} lacks {old}: {text}");
    sandbox.write(file, text.replacen(old, new, 1));
}

/// Three students from Canvas in `week`, under default settings, with two visible boards each.
fn canvas_class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roster.csv", CANVAS_ROSTER);
    let assign = ["assign", "roster.csv", "--length", "6,12", "--solver", "astar", "-o", "week"];
    sandbox.run(&assign).expect_code(0);
    edit(&sandbox, "week/assignment.toml", "trusted = false", TRUST);
    sandbox
}

/// Two students, each with two visible boards and two hidden ones.
fn assigned(settings: &str, flags: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", ROSTER);
    sandbox.write("week3/assignment.toml", format!("{TRUST}\n{settings}"));
    let assign = ["assign", "class.csv", "--length", "6,10", "--solver", "astar", "-o", "week3"];
    sandbox.run(&[&assign, flags].concat()).expect_code(0);
    sandbox
}

fn tool(sandbox: &Sandbox, folder: &str, words: &[&str]) -> Finished {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(sandbox.path(folder));
    finish(command, b"").expect_code(0)
}

#[test]
#[ignore = "slow"]
fn a_class_goes_from_a_roster_to_an_import_file_with_every_mark_right() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/check-class.py");
    let program = &format!("TILEBENCH={}", crate::support::program());
    tool(&Sandbox::new(), "", &["env", program, "python3", script, "15", "py"]);
}

#[test]
fn a_second_run_marks_only_what_changed_and_applies_the_reviews() {
    let sandbox = assigned("points = 5", &[]);
    sandbox.write("in/s01/solve.py", astar() + "    print('Cost: 99')\n");
    sandbox.write("in/Two.py", "print('u')");
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "status"), ["needs-review", "graded"]);
    let page = sandbox.read("out/summary.html");
    let (reviews, students) = page.split_once("<h2>Students</h2>").unwrap();
    assert!(
        reviews.contains("<h3>Zoë One (s01@example.org)</h3>")
            && reviews.contains("Cost: 99</pre>"),
        "{reviews}"
    );
    assert!(
        students.contains(r#"Two (s02@example.org)</span><span class="mark">0 / 5<"#),
        "{students}"
    );
    assert!(
        students.contains(r#"One (s01@example.org)</span><span class="mark">– / 5<"#),
        "{students}"
    );
    sandbox.write("out/feedback/s01@example.org.txt", "See <me>.");

    // A spreadsheet saves both files again, and the teacher adds a column.
    let reviews = sandbox.read("out/review.csv");
    let passed = reviews.replace(",1,,", ",1,Pass,").replace(",2,,", ",2,pass,");
    sandbox.write("out/review.csv", passed.replace(",3,,", ",3,fail,").replace(",4,,", ",4,fail,"));
    let with_semicolons = |line: &str| format!("\"{}\";Zoë\r\n", line.replace(',', "\";\""));
    let book: String = sandbox.read("out/grades.csv").lines().map(with_semicolons).collect();
    sandbox.write("out/grades.csv", book.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    sandbox.write("in/Two.py", astar());
    assert!(sandbox.run(&GRADE).expect_code(0).stdout.contains("not run again: 1."));
    let book = sandbox.read("out/grades.csv");
    assert!(
        book.contains("s01@example.org;week3;2,5;5;2;4;2 rejected;Zoë One;graded;;;passes only the boards that it could see;Zoë\n"),
        "{book}"
    );
    assert!(book.contains("s02@example.org;week3;5;5;4;4;"), "{book}");
    let page = sandbox.read("out/summary.html");
    assert!(page.contains("<pre>See &lt;me&gt;.</pre>") && !page.contains("To review"), "{page}");

    sandbox.write("in/s01/solve.py", astar() + "    print('Cost: 98')\n");
    assert!(sandbox.run(&GRADE).expect_code(0).stdout.contains("1 to review"));
}

#[test]
fn menus_arguments_and_answer_files_follow_the_assignment() {
    let settings = "wrap = 'env WRAPPED={folder}'\n[input]\nnotation = 'commas'\narguments = 'ast {file}'\n\
        template = \"2\\n{board}\\n\"\n[answer]\nfile = 'output.txt'\npattern = 'mine=(.*)'";
    let sandbox = assigned(settings, &[]);
    let driver = "import astar, os, sys\nassert input() == '2' and sys.argv[1] == 'ast'\n\
        assert os.path.samefile(os.environ['WRAPPED'], '.')\nboard = input()\n\
        assert open(sys.argv[2]).read().strip() == board\n\
        open('output.txt', 'w').write(f'uu\\nmine={astar.solve(eval(board))[0]}')";
    sandbox.write("in/s01/astar.py", astar());
    sandbox.write("in/s01/driver.py", driver);
    sandbox.write("in/s02/lazy.py", "pass");
    sandbox.write(
        "in/s02/output.txt",
        format!("mine={}", column(&sandbox.read("week3/key.csv"), "moves")[4]),
    );
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "faults"), ["", "4 no-answer"]);
    assert!(!sandbox.path("in/s01/output.txt").exists());

    for (settings, message) in [
        ("wrap = 'false'", "`wrap`"),
        ("[[language]]\nextensions = ['py']\nrun = 'absent'", "cannot start"),
    ] {
        sandbox.write("week3/assignment.toml", format!("{TRUST}\n{settings}"));
        assert!(sandbox.run(&GRADE).expect_code(2).stderr.contains(message));
    }
}

#[test]
fn a_helper_is_not_taken_for_the_program() {
    let sandbox = assigned("", &[]);
    sandbox.write("in/s01/shortest_path.py", astar() + "import board\n");
    sandbox.write("in/s01/board.py", "SIDE = 3");
    sandbox.write("in/s01/mytests.py", "import shortest_path");
    sandbox.write("in/s02/main.py", astar() + "import board\n");
    sandbox.write("in/s02/board.py", "def main(): pass");
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "passed"), ["4", "4"]);
}

#[test]
fn one_students_files_never_stop_the_class() {
    let sandbox =
        assigned("[[language]]\nextensions = ['c']\nbuild = './make.sh'\nrun = './a'", &[]);
    sandbox.write("in/s01/a.c", "");
    sandbox.write("in/s02/work", "");
    let make = "import zipfile\nwith zipfile.ZipFile('in/s02/a.zip', 'w') as z: z.writestr('work/a.c', '')";
    tool(&sandbox, "", &["python3", "-c", make]);
    sandbox.run(&GRADE).expect_code(0);
    let errors = column(&sandbox.read("out/grades.csv"), "build_error");
    assert!(errors[0].starts_with("cannot start `./make.sh`"), "{errors:?}");
    assert!(errors[1].starts_with("`work` cannot be copied"), "{errors:?}");
}

#[test]
fn a_program_that_waited_for_the_processor_gets_a_second_run() {
    let settings = "[limits]\ntime = '400ms'\n[[language]]\nextensions = ['sh']\nrun = 'sh {main}'";
    let sandbox = assigned(settings, &[]);
    let path = &column(&sandbox.read("week3/key.csv"), "moves")[0];
    sandbox.write("in/s01.sh", format!("[ -e slept ] || {{ : >slept; sleep 9; }}; echo {path}"));
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "passed"), ["1", "0"]);
}

#[test]
fn a_zip_stays_in_its_folder_and_within_its_room() {
    let sandbox = assigned("", &[]);
    sandbox.write("in/notes.txt", "");
    let make = "import zipfile\nwith zipfile.ZipFile('in/s01.zip', 'w') as z: z.writestr('../out.py', '')\n\
        with zipfile.ZipFile('in/s02.zip', 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as z: z.writestr('a.py', bytes(257 << 20))";
    tool(&sandbox, "", &["python3", "-c", make]);
    assert!(sandbox.run(&GRADE).expect_code(0).stdout.contains("match nobody: notes.txt"));
    let errors = column(&sandbox.read("out/grades.csv"), "build_error");
    assert!(errors[0].contains("leads outside") && errors[1].contains("256 MiB"), "{errors:?}");
    let whole = sandbox.run(&["grade-class", "week3", "in/s01.zip", "-o", "out"]);
    assert!(whole.expect_code(2).stderr.contains("leads outside"));
}

#[test]
fn a_student_checks_without_the_key_and_never_sees_a_hidden_board() {
    let sandbox = assigned("", &[]);
    sandbox.write("week3/assignment.toml", format!("{TRUST}\nhidden = [1]"));
    sandbox
        .run(&["assign", "class.csv", "--length", "6,10", "--solver", "astar", "-o", "week3"])
        .expect_code(0);
    let hidden = column(&sandbox.read("week3/key.csv"), "board").remove(0);
    let handout = "week3/boards/s01@example.org.txt";
    assert!(!sandbox.read(handout).contains(&hidden));
    sandbox.write("in/s01/echo.py", "print(input(), 'uuu')");
    sandbox.run(&GRADE).expect_code(0);
    let feedback = sandbox.read("out/feedback/s01@example.org.txt");
    assert!(feedback.contains("Board 2") && !feedback.contains(&hidden), "{feedback}");

    std::fs::remove_file(sandbox.path("week3/key.csv")).unwrap();
    sandbox.write("mine.py", astar());
    let check = |path| {
        sandbox.run(&[
            "grade",
            handout,
            "--assignment",
            "week3/assignment.toml",
            "--submission",
            path,
        ])
    };
    assert!(check("mine.py").expect_code(0).stdout.contains("1 of 1 board passed"));
    assert!(check("in/s01").expect_code(1).stdout.contains("s01: 0 of 1 board passed"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "slow"]
fn the_autograder_works_in_gradescopes_layout() {
    let settings = "points = 10\n[gradescope]\ntotal_time = '6s'\npackages = []\n\
        [[language]]\nextensions = ['sh']\nbuild = 'sh -n {main}'\nrun = 'sh {main}'";
    let sandbox = assigned(settings, &["--gradescope", "auto.zip"]);
    tool(&sandbox, "", &["python3", "-m", "zipfile", "-e", "auto.zip", "autograder/source"]);
    tool(&sandbox, "autograder", &["bash", "source/setup.sh"]);
    tool(&sandbox, "autograder", &["install", "source/run_autograder", "."]);
    assert!(!sandbox.read("autograder/source/key.csv").contains("moves"));
    sandbox.write(
        "autograder/submission_metadata.json",
        r#"{"users": [{"email": "S02@example.org"}]}"#,
    );
    let results = || {
        tool(&sandbox, "autograder", &["sh", "-c", "./run_autograder; true"]);
        serde_json::from_str::<serde_json::Value>(&sandbox.read("autograder/results/results.json"))
            .unwrap()
    };
    let says = |results: serde_json::Value, words| {
        results["score"] == 0.0 && results.to_string().contains(words)
    };
    assert!(says(results(), "nothing was handed in"));
    sandbox.write("autograder/submission/a.sh", "if");
    assert!(says(results(), "yntax error"));

    // It hangs on this student's first board, which must leave time for the second.
    let [boards, paths] =
        ["board", "moves"].map(|name| column(&sandbox.read("week3/key.csv"), name));
    let program = format!("grep -q '{}' && sleep 60; echo {}", boards[4], paths[5]);
    sandbox.write("autograder/submission/a.sh", program);
    let partial = results();
    assert_eq!(partial["score"], 2.5, "{partial}");
    assert_eq!(
        [1, 2].map(|at| &partial["tests"][at]["visibility"]),
        ["visible", "after_published"]
    );

    sandbox.write("autograder/source/key.csv", "");
    assert!(says(results(), "The autograder failed"));
    sandbox.write("autograder/source/tilebench", "");
    assert!(says(results(), "stopped before"));
}
