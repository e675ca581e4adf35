//! Assignments of several parts.

use super::{GRADE, TRUST, assigned, astar, edit};
use crate::course::{column, flat};

const PARTS: &str = "program.main = 'solve.py'
[[part]]
name = 'Any path'
points = 2
longest = 6
input = { arguments = 'detour', template = \"{board}\\n\" }
answer.any_path = true
[[part]]
name = 'A*'
points = 5
[[part]]
name = 'Heuristic'
points = 3
heuristic = 'admissible'
at_least = 'misplaced'
program.main = 'h.py'
";

/// It goes there and back first, if it is told to or if it `always` does.
fn solver(always: bool) -> String {
    let always = if always { "True" } else { "False" };
    format!(
        "import astar, sys\nboard = astar.read_board()\n\
         detour = ['up', 'down'] if board.index(0) > 2 else ['down', 'up']\n\
         print(detour * ({always} or 'detour' in sys.argv) + astar.solve(board)[0])"
    )
}

/// The sum of `term` over the tiles from `first` on. The blank is tile 0, and its home is cell 8.
fn heuristic(term: &str, first: u8) -> String {
    format!(
        "import sys\nfor line in sys.stdin:\n    \
         cells = [(at, (int(t) - 1) % 9) for at, t in enumerate(line.split()) if int(t) >= {first}]\n    \
         print(sum({term} for at, home in cells))"
    )
}

#[test]
#[ignore = "slow"]
fn each_part_has_its_own_input_rules_and_points_in_one_gradebook() {
    let manhattan = "abs(at // 3 - home // 3) + abs(at % 3 - home % 3)";
    let sandbox = assigned(PARTS, &[]);
    for (student, always, first) in [("s01", false, 1), ("s02", true, 0)] {
        sandbox.write(&format!("in/{student}/astar.py"), astar());
        sandbox.write(&format!("in/{student}/solve.py"), solver(always));
        sandbox.write(&format!("in/{student}/h.py"), heuristic(manhattan, first));
    }
    sandbox.run(&GRADE).expect_code(0);
    let book = sandbox.read("out/grades.csv");
    assert_eq!(column(&book, "score"), ["10", "2"]);
    assert_eq!(column(&book, "part: Any path"), ["2", "2"]);
    assert_eq!(column(&book, "part: A*"), ["5", "0"]);
    assert_eq!(column(&book, "part: Heuristic"), ["3", "0"]);
    let feedback = flat(&sandbox.read("out/feedback/s02@example.org.txt"));
    assert!(feedback.contains("it overestimates") && feedback.contains("blank"), "{feedback}");

    // The teacher's own score stays, and the other student's follows the parts.
    sandbox.write("out/grades.csv", book.replace(",week3,10,", ",week3,9.5,"));
    sandbox.write("in/s02/solve.py", solver(false));
    sandbox.write("in/s02/h.py", heuristic("at // 3 != home // 3", 1));
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "score"), ["9.5", "7"]);
    let feedback = flat(&sandbox.read("out/feedback/s02@example.org.txt"));
    assert!(feedback.contains("it is below `misplaced`"), "{feedback}");
}

#[test]
fn a_heuristic_of_zero_earns_nothing() {
    let sandbox = assigned("[[part]]\nname = 'h'\nheuristic = 'consistent'", &["--size", "2x3"]);
    sandbox.write("in/s01.py", "import sys\nfor line in sys.stdin: print(0)");
    sandbox.write("in/s02.py", "import sys\nfor line in sys.stdin: print(int(line[0] != '1'))");
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "score"), ["0", "1"]);
}

#[test]
fn decisions_outlast_a_new_part_and_an_edited_part_reaches_the_score() {
    let first = "[[part]]\nname = 'First'\nlongest = 6\npoints = 2\n";
    let sandbox = assigned(first, &[]);
    sandbox.write("in/s01.py", astar() + "    print('Cost: 99')\n");
    sandbox.write("in/s02.py", astar());
    sandbox.run(&GRADE).expect_code(0);
    let decided = |line: &str| {
        line.replacen(",,it gives", ",pass,it gives", 1).replacen(
            ",,\"it gives",
            ",pass,\"it gives",
            1,
        )
    };
    let reviews: Vec<String> = sandbox.read("out/review.csv").lines().map(decided).collect();
    sandbox.write("out/review.csv", reviews.join("\n"));

    let both = format!("{TRUST}\n{first}[[part]]\nname = 'Second'\npoints = 7");
    sandbox.write("week3/assignment.toml", both);
    std::fs::remove_file(sandbox.path("in/s02.py")).unwrap();
    let said = sandbox.run(&GRADE).expect_code(0).stdout;
    assert!(flat(&said).contains("another total, so grade their work again: Two"), "{said}");
    assert_eq!(column(&sandbox.read("out/grades.csv"), "part: First"), ["2", "2"]);

    edit(&sandbox, "out/grades.csv", ",2,0\n", ",2,3.5\n");
    sandbox.run(&GRADE).expect_code(0);
    assert_eq!(column(&sandbox.read("out/grades.csv"), "score")[0], "5.5");
    edit(&sandbox, "out/grades.csv", ",2,3.5\n", ",2,half\n");
    assert!(sandbox.run(&GRADE).expect_code(2).stderr.contains("line 2: write a number under"));
}
