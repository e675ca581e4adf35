use crate::course::{STUDENTS, column, flat};
use crate::support::Sandbox;

fn explain(args: &str) -> String {
    let args: Vec<&str> = ["explain"].into_iter().chain(args.split(' ')).collect();
    flat(&Sandbox::new().run(&args).expect_code(0).stdout)
}

/// The first explanation that is given.
fn first(args: &str) -> String {
    let report = explain(args);
    let (_, list) = report.split_once("exactly: 1. ").unwrap_or_else(|| panic!("{report}"));
    list.split(" 2. ").next().unwrap().to_owned()
}

#[test]
fn columbias_count_is_named_and_a_small_one_may_be_chance() {
    let args = "125340678 --goal first --solver bfs --count 10";
    assert!(first(args).starts_with("Nodes expanded by `bfs`"));
    assert!(first(args).contains("Columbia"));
    assert!(explain(args).contains("may be chance"));
}

#[test]
fn another_goal_is_found() {
    assert!(first("125340678 --solver bfs --count 10").contains("`bfs --goal first`"));
}

#[test]
fn a_real_programs_count_is_traced_to_its_ties_and_its_mistake() {
    let count = |change: &str| {
        let program =
            format!("import astar\n{change}\nprint(astar.solve((7, 2, 4, 5, 0, 6, 8, 3, 1))[1])");
        let mut python = std::process::Command::new("python3");
        let output = python.args(["-B", "-c", &program]).current_dir(STUDENTS).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let report = explain(&format!("724506831 --count {}", count("")));
    assert!(report.contains("Nodes expanded by `astar:manhattan:ties=fifo`"), "{report}");
    assert!(report.contains("a correct program may expand that many"), "{report}");

    let with_blank = "plain = astar.manhattan\n\
        astar.manhattan = lambda board: plain(board) + 4 - sum(divmod(board.index(0), 3))";
    let report = explain(&format!("724506831 --count {}", count(with_blank)));
    assert!(report.contains("with the blank counted"), "{report}");
}

#[test]
#[ignore = "slow"]
fn the_range_for_astar_is_the_reference_one() {
    let reference = include_str!("../../../data/reference/eight.csv");
    let [boards, least, most] = ["board", "astar_expanded_least", "astar_expanded_most"]
        .map(|name| column(reference, name));
    for index in 0..8 {
        let report = explain(&format!("{} --count 0", boards[index])).replace(',', "");
        let range = format!("between {} and {} nodes", least[index], most[index]);
        assert!(report.contains(&range), "no `{range}` in {report}");
    }
}

#[test]
fn a_count_outside_the_range_is_impossible() {
    assert!(explain("724506831 --count 75").contains("75 is impossible for a correct A*"));
    assert!(explain("013425786 --count 3").contains("3 is impossible"));
    assert!(explain("013425786 --count 1,000").contains("1,000 is impossible"));
}

#[test]
fn without_a_count_the_conventions_stand_side_by_side() {
    let report = explain("213546780 --solver bfs");
    assert!(report.contains("bfs 16 7,607 13,439 Columbia"), "{report}");
    assert!(report.contains("Russell and Norvig") && report.contains("24 move orders"), "{report}");
}

#[test]
fn an_unsolvable_board_is_explained_too() {
    assert!(explain("213456780 --solver bfs").contains("all 181,440 boards"));
    assert!(explain("213456780 --solver bfs --count 181440").contains("That is the count"));
}

#[test]
fn a_count_of_another_algorithm_is_named_and_several_boards_single_out_a_convention() {
    let sandbox = Sandbox::new();
    let said = |args: &[&str]| {
        crate::course::flat(&sandbox.run(&[&["explain"], args].concat()).expect_code(0).stdout)
    };
    sandbox.write("boards.txt", "2 4 3 7 1 5 0 8 6\n2 3 5 1 7 6 0 8 4\n");
    // Breadth-first search expands these.
    let blind = ["boards.txt", "--count", "176", "--count", "4570"];
    assert_eq!(said(&blind).matches("looks like uniform cost").count(), 2);
    assert!(said(&["243715086", "--count", "176"]).contains("looks like uniform cost"));
    let fitting = said(&[&blind[..], &["--solver", "bfs"]].concat());
    assert!(
        fitting.contains("Nodes expanded by `bfs` are exactly") && !fitting.contains("too many"),
        "{fitting}"
    );
    sandbox.run(&["explain", "boards.txt", "--count", "176"]).expect_code(2);
}

#[test]
fn the_time_limit_holds_for_a_whole_file() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "724506831\n".repeat(2000));
    let shown = sandbox.run(&["explain", "boards.txt", "--time-limit", "100ms"]).expect_code(0);
    assert!(shown.stdout.contains("Left out at the time limit"), "{}", shown.stdout);
}

#[test]
fn the_results_of_grade_give_the_boards_and_the_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "2 4 3 7 1 5 0 8 6\n2 1 3 4 5 6 7 8 0\n2 3 5 1 7 6 0 8 4\n");
    let student = format!("{}/astar.py", crate::course::STUDENTS);
    sandbox
        .run(&["grade", "boards.txt", "-o", "mine.csv", "--", "python3", &student])
        .expect_code(0);
    for source in [&["mine.csv"][..], &["boards.txt", "--results", "mine.csv"]] {
        let said = |solver| {
            sandbox.run(&[&["explain", "--solver", solver], source].concat()).expect_code(0).stdout
        };
        assert!(said("astar:manhattan").contains("Every count is fine"));
        assert!(said("bfs").contains("too few") && !said("bfs").contains("fine"));
    }
    let unknown = sandbox.run(&["explain", "mine.csv", "--name", "other"]).expect_code(2);
    assert!(unknown.stderr.contains("--name: astar"), "{}", unknown.stderr);
}
