//! What the teacher wrote, and the marks of students who are not in a run, survive it.

use super::{CANVAS_ROSTER, astar, canvas_class, edit, tool};
use crate::course::column;
use crate::support::Sandbox;

fn grade(sandbox: &Sandbox, submissions: &str) -> String {
    sandbox.run(&["grade-class", "week", submissions, "-o", "marks"]).expect_code(0).stdout
}

fn imported(sandbox: &Sandbox) -> Vec<String> {
    column(&sandbox.read("marks/canvas.csv"), "week").split_off(1)
}

fn scores(sandbox: &Sandbox) -> Vec<String> {
    column(&sandbox.read("marks/grades.csv"), "score")
}

/// Ann is right, Bob's four answers need review, and Cy is missing until `late` is graded.
fn graded_class() -> Sandbox {
    let sandbox = canvas_class();
    sandbox.write("in/oneann_101_1_a.py", astar());
    sandbox.write("in/twobob_102_2_a.py", astar() + "    print('Cost: 99')\n");
    sandbox.write("late/threecy_LATE_103_3_a.py", astar());
    grade(&sandbox, "in");
    assert_eq!(imported(&sandbox), ["4", "", "0"]);
    sandbox
}

fn decide_all(sandbox: &Sandbox) {
    for board in 1..=4 {
        edit(sandbox, "marks/review.csv", &format!("\",{board},,"), &format!("\",{board},pass,"));
    }
}

#[test]
fn late_work_leaves_the_others_marks_and_applies_their_reviews() {
    let sandbox = graded_class();
    decide_all(&sandbox);
    let feedback = sandbox.read("marks/feedback/101.txt");
    assert!(grade(&sandbox, "late").contains("keeping their earlier marks: 2."));
    assert_eq!(scores(&sandbox), ["4", "4", "4"]);
    assert_eq!(imported(&sandbox), ["4", "4", "4"]);
    assert_eq!(column(&sandbox.read("marks/review.csv"), "decision"), ["pass"; 4]);
    assert_eq!(sandbox.read("marks/feedback/101.txt"), feedback);

    // The first download does not have the late work, and the gradebook alone keeps its mark.
    let files =
        || ["grades", "canvas", "review"].map(|name| sandbox.read(&format!("marks/{name}.csv")));
    let before = files();
    std::fs::remove_dir_all(sandbox.path("marks/.progress")).unwrap();
    grade(&sandbox, "in");
    assert_eq!(files(), before);
}

#[test]
fn edits_stand_until_they_are_taken_back() {
    let sandbox = graded_class();
    edit(&sandbox, "marks/grades.csv", "101,week,4,", "101,week,3.5,");
    edit(&sandbox, "marks/canvas.csv", "s03,A,0", "s03,A,EX");
    edit(&sandbox, "marks/review.csv", "version\n", "version,note\n");
    let reviews = sandbox.read("marks/review.csv");
    sandbox.write("marks/review.csv", format!("{},ask Bob\n", reviews.trim_end()));
    sandbox.write("marks/feedback/101.txt", "See me.");
    assert!(grade(&sandbox, "in").contains("grades.csv, 101, score: `3.5` in place of `4`"));
    assert_eq!(imported(&sandbox), ["3.5", "", "EX"]);

    // New files change none of that.
    edit(&sandbox, "marks/grades.csv", "101,week,3.5,", "101,week,3.75,");
    sandbox.write("late/oneann_101_4_a.py", "print('u')");
    sandbox.write("late/twobob_102_5_a.py", astar());
    grade(&sandbox, "late");
    assert_eq!(scores(&sandbox), ["3.75", "4", "4"]);
    assert_eq!(imported(&sandbox), ["3.75", "4", "EX"]);
    let reviews = sandbox.read("marks/review.csv");
    assert_eq!(column(&reviews, "note"), ["", "", "", "ask Bob"]);
    assert_eq!(column(&reviews, "lapsed"), ["yes"; 4]);
    assert_eq!(sandbox.read("marks/feedback/101.txt"), "See me.");

    edit(&sandbox, "marks/grades.csv", "101,week,3.75,", "101,week,,");
    edit(&sandbox, "marks/canvas.csv", "EX", "");
    grade(&sandbox, "late");
    assert_eq!(imported(&sandbox), ["0", "4", "4"]);
}

#[test]
fn a_bad_decision_is_named_and_changes_nothing() {
    let sandbox = graded_class();
    edit(&sandbox, "marks/review.csv", "\",1,,", "\",1,maybe,");
    let before = sandbox.read("marks/grades.csv");
    let run = sandbox.run(&["grade-class", "week", "late", "-o", "marks"]).expect_code(2);
    assert!(run.stderr.contains("review.csv, line 2: write pass or fail"), "{}", run.stderr);
    assert_eq!(sandbox.read("marks/grades.csv"), before);
}

#[test]
fn a_killed_run_loses_nothing_and_the_next_removes_its_copies() {
    let sandbox = graded_class();
    decide_all(&sandbox);
    sandbox.write("slow/threecy_103_3_a.py", "import time; open('running', 'w'); time.sleep(60)");
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    let command = |submissions| {
        let mut command = sandbox.command(&["grade-class", "week", submissions, "-o", "marks"]);
        command.env("TMPDIR", sandbox.path("tmp"));
        command
    };
    let is_running = || !tool(&sandbox, "", &["find", "tmp", "-name", "running"]).stdout.is_empty();
    let mut slow = command("slow").spawn().unwrap();
    let wait = || std::thread::sleep(std::time::Duration::from_millis(50));
    let started = (0..600).inspect(|_| wait()).any(|_| is_running());

    // A run that lives keeps its copies.
    assert!(command("in").output().unwrap().status.success());
    let kept = is_running();
    slow.kill().unwrap();
    slow.wait().unwrap();
    assert!(started && kept && is_running());

    assert!(command("late").output().unwrap().status.success());
    assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0);
    assert_eq!(imported(&sandbox), ["4", "4", "4"]);
}

/// Version 0.1.0 wrote these folders, for the class of [`graded_class`] with Ann's work late.
#[test]
#[cfg(target_os = "linux")]
fn folders_of_the_first_format_keep_their_boards_marks_and_edits() {
    let sandbox = Sandbox::new();
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/cli/tests/grade_class/format-1/.");
    tool(&sandbox, "", &["cp", "-R", old, "."]);
    let key = sandbox.read("week/key.csv");
    let handout = sandbox.read("week/boards/102.txt");
    sandbox.write("roster.csv", format!("{CANVAS_ROSTER}\"Four, Di\",104,,s04,A\n"));
    let assign = ["assign", "roster.csv", "--length", "6,10", "--solver", "astar", "-o", "week"];
    sandbox.run(&assign).expect_code(0);
    assert_eq!(sandbox.read("week/key.csv").strip_prefix(&key).unwrap().lines().count(), 2);
    assert_eq!(sandbox.read("week/boards/102.txt"), handout);

    edit(&sandbox, "marks/grades.csv", "101,week,2,", "101,week,1.5,");
    edit(&sandbox, "marks/review.csv", "\",1,,", "\",1,pass,");
    edit(&sandbox, "marks/review.csv", "\",2,,", "\",2,fail,");
    sandbox.write("marks/feedback/101.txt", "See me.");
    sandbox.write("late/threecy_103_3_a.py", astar());
    grade(&sandbox, "late");
    assert_eq!(imported(&sandbox), ["1.5", "1", "2", "0"]);
    assert_eq!(column(&sandbox.read("marks/grades.csv"), "handed_in"), ["late", "", "", ""]);
    assert_eq!(sandbox.read("marks/earlier-feedback/101.txt"), "See me.");
}

#[test]
fn canvas_names_are_matched_only_where_that_is_certain() {
    let sandbox = canvas_class();
    let uuid = "3f2b8c1e-9a4d-4e6f-8b21-0c5d7e9f1a23";
    sandbox.write(&format!("in/oneann_101_1_astar-{uuid}.py"), astar());
    sandbox.write(
        "in/oneann_101_2_go-7.py",
        "import runpy; runpy.run_module('astar', run_name='__main__')",
    );
    sandbox.write("in/twobob_LATE_102_text.html", "<p>print('u')</p>");
    grade(&sandbox, "in");
    assert_eq!(imported(&sandbox), ["4", "", "0"]);
    assert!(sandbox.read("marks/review.csv").contains("text entry"));

    // An anonymous code is no ID, even where it looks like one.
    for (file, words) in [("anon_103_3_a.py", "match nobody"), ("team_1_101_3_a.txt", "a group's")]
    {
        sandbox.write(&format!("in/{file}"), astar());
        assert!(grade(&sandbox, "in").contains(words), "{file}");
        assert_eq!(imported(&sandbox), ["4", "", ""]);
        // A run on other files settles nothing about this one.
        sandbox.write("late/twobob_LATE_102_text.html", "<p>print('u')</p>");
        assert!(grade(&sandbox, "late").contains(file));
        assert_eq!(imported(&sandbox), ["4", "", ""]);
        std::fs::remove_file(sandbox.path("in").join(file)).unwrap();
    }
    grade(&sandbox, "in");
    assert_eq!(imported(&sandbox), ["4", "", "0"]);

    sandbox.write("unknown/LATE_anon_a1B2c_3_a.py", astar());
    let run = sandbox.run(&["grade-class", "week", "unknown", "-o", "marks"]);
    assert!(run.expect_code(2).stderr.contains("anonymous grading"));
}
