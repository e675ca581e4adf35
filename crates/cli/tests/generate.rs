//! `generate`, and the built-in datasets that it made.

use tilebench_solvers::{Case, CostModel, TableStore};

use crate::support::Sandbox;

fn boards(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).collect()
}

fn run(sandbox: &Sandbox, command: &str) -> crate::support::Finished {
    sandbox.run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn the_command_in_a_files_header_makes_the_same_file() {
    let sandbox = Sandbox::new();
    let first = run(&sandbox, "generate --size 2x4 --goal snail --length 3,20..21 --count 4")
        .expect_code(0);
    let command = first.stdout.lines().find_map(|line| line.strip_prefix("# made by: tilebench "));
    assert_eq!(run(&sandbox, command.unwrap()).stdout, first.stdout);
    assert_eq!(boards(&first.stdout).len(), 12);
}

#[test]
fn lengths_past_the_table_are_proven_by_another_solver() {
    let sandbox = Sandbox::new();
    let text = run(&sandbox, "generate --size 6x6 --length 18,19 --count 3").expect_code(0).stdout;
    let goal = tilebench_puzzle::Goal::Last.board("6x6".parse().unwrap()).unwrap();
    let solver = tilebench_solvers::Registry::builtin().solver("astar:manhattan").unwrap();
    let length = |board: &str| {
        let case = Case::tiles(&board.parse().unwrap(), &goal, CostModel::Unit);
        let solver = solver.prepare_for(&case, &TableStore::in_memory()).unwrap();
        solver.answer(&case, &Default::default()).length().unwrap()
    };
    assert_eq!(boards(&text).into_iter().map(length).collect::<Vec<_>>(), [18, 18, 18, 19, 19, 19]);
}

#[test]
fn too_few_boards_are_a_warning_and_none_an_error() {
    let sandbox = Sandbox::new();
    let few = run(&sandbox, "generate --length 31..33 --count 5").expect_code(0);
    assert_eq!(boards(&few.stdout).len(), 2);
    assert!(few.stderr.contains("2 of length 31, 0 of lengths 32..33"), "{}", few.stderr);
    for bad in [
        "--length 32",
        "--length 9..2",
        "--count 0",
        "--size 3x4 --all",
        "--all --walk 3",
        "--size 1x9",
        "--goal frist",
    ] {
        assert!(run(&sandbox, &format!("generate {bad}")).expect_code(2).stdout.is_empty());
    }
}

#[test]
fn a_file_is_replaced_only_with_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", "mine");
    assert!(run(&sandbox, "generate -o b.csv").expect_code(2).stderr.contains("--overwrite"));
    assert!(
        run(&sandbox, "generate -o b.csv/c.txt").expect_code(2).stderr.contains("cannot write")
    );
    assert_eq!(sandbox.read("b.csv"), "mine");
    run(&sandbox, "generate --size 2x2 --length 6 -o b.csv --overwrite").expect_code(0);
    assert_eq!(sandbox.read("b.csv"), "instance,size,board,goal,length\n1,2x2,0 3 2 1,1 2 3 0,6\n");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn eight_by_depth_is_what_its_header_says_byte_for_byte() {
    let file = include_str!("../../../data/eight-by-depth.txt");
    let command = file.lines().find_map(|line| line.strip_prefix("# made by: tilebench ")).unwrap();
    assert!(run(&Sandbox::new(), command).expect_code(0).stdout == file);
}

#[test]
fn the_built_in_datasets_have_their_sizes_goals_and_counts() {
    let sandbox = Sandbox::new();
    let facts = [
        ("eight-by-depth", ["boards      2454\n", "2454 right, 0 wrong"]),
        ("eight-all", ["boards      181440\n", "duplicates  none"]),
    ];
    for (name, lines) in facts {
        let shown = sandbox.run(&["inspect", name]).expect_code(0);
        assert!(lines.iter().all(|line| shown.stdout.contains(line)), "{}", shown.stdout);
        assert_eq!(shown.stderr, "");
    }
    // Another goal drops the stated lengths, so there is nothing to search for.
    let korf = run(&sandbox, "inspect korf100 --goal last").expect_code(0);
    assert!(
        korf.stdout.contains("0 of 100; for each usual goal: last 0, first 100"),
        "{}",
        korf.stdout
    );
    assert!(korf.stderr.contains("overrules the file's own goal, first"));
    assert!(
        run(&sandbox, "inspect korf10").expect_code(2).stderr.contains("did you mean `korf100`?")
    );
}
