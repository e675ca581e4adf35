use super::*;

#[test]
fn rows_come_in_dataset_order_then_solver_order() {
    let sandbox = with_boards(BOARDS);
    let finished = run(&sandbox, "run boards.txt -o r.csv --repeat 2 --warmup 1", 0);
    says(&finished, "4 boards, 3x3, goal last");
    assert!(finished.stdout.contains("A* (Manhattan)"), "{}", finished.stdout);
    let mut rows = records(&sandbox, "r.csv").into_iter();
    for (instance, length) in [("1", "19"), ("2", "0"), ("3", "1"), ("4", "")] {
        for solver in ["bfs", "astar:manhattan", "idastar:manhattan", "bibfs"] {
            for repeat in ["1", "2"] {
                let row = rows.next().unwrap();
                let cells = ["instance", "solver", "repeat", "length"].map(|key| row[key].as_str());
                assert_eq!(cells, [instance, solver, repeat, length]);
                assert_eq!(row["status"], if length.is_empty() { "unsolvable" } else { "solved" });
            }
        }
    }
    assert_eq!(rows.next(), None);
    assert_eq!(column(&sandbox, "r.csv", "moves")[4], "ullddrurdllurdruldr");
    let metadata = metadata(&sandbox, "r.meta.json");
    assert_eq!((&metadata["complete"], &metadata["runs"][0]["warmup"]), (&true.into(), &1.into()));
}

#[test]
fn one_thread_and_several_give_the_same_rows() {
    let sandbox = Sandbox::new();
    let line = "run eight-by-depth --solver astar:manhattan,idastar:manhattan,bibfs";
    let [one, two, five] = [1, 2, 5].map(|threads| {
        run(&sandbox, &format!("{line} --threads {threads} -o {threads}.csv"), 0);
        timeless(&sandbox, &format!("{threads}.csv"))
    });
    assert!(one.len() > 6000 && one == two && one == five);
}

#[test]
fn an_existing_file_is_replaced_only_on_request_and_an_input_never() {
    let sandbox = with_boards(BOARDS);
    says(&run(&sandbox, "run boards.txt --solver bfs", 0), "boards.csv");
    says(&run(&sandbox, "run boards.txt --solver bibfs", 0), "boards-2.csv");
    says(&run(&sandbox, "run boards.txt --solver table -o results/boards.csv", 2), "--overwrite");
    assert_eq!(column(&sandbox, "results/boards.csv", "solver"), ["bfs"; 4]);
    run(&sandbox, "run boards.txt --solver table -o results/boards.csv --overwrite", 0);
    assert_eq!(column(&sandbox, "results/boards.csv", "solver"), ["table"; 4]);
    run(&sandbox, "run boards.txt -o ./boards.txt --overwrite", 2);
    assert_eq!(sandbox.read("boards.txt"), BOARDS);
}

#[test]
fn mistakes_are_reported_before_any_search_or_file() {
    let sandbox = with_boards(HARD_FIRST);
    sandbox.write("damaged.txt", "1 2 3 4 5 6 7 8 0\n2 3 4 1 5 0 7 5 8\n");
    for (arguments, message) in [
        ("boards.txt damaged.txt --solver iddfs", "damaged.txt, line 2"),
        ("boards.txt --solver iddfs,astra:manhattan", "astar"),
        ("boards.txt --solver iddfs,table", "table"),
        ("boards.txt --solver iddfs -o boards.txt/r.csv", "cannot write"),
        ("boards.txt --solver iddfs -o .", "cannot write"),
        ("boards.txt --solver iddfs --report r.docx", "r.docx"),
        ("boards.txt --solver iddfs --repeat 4000000000", "too many"),
        ("boards.txt --solver iddfs --time-limit soon", "30s"),
    ] {
        says(&run(&sandbox, &format!("run {arguments} --node-limit 1000"), 2), message);
        assert_eq!(std::fs::read_dir(sandbox.path("results")).map_or(0, Iterator::count), 0);
    }
}

#[test]
fn a_limit_ends_one_search_with_its_counts_and_the_run_goes_on() {
    let sandbox = with_boards(HARD_FIRST);
    for (limit, value) in [("memory-limit", "4MiB"), ("node-limit", "5000"), ("time-limit", "0.5")]
    {
        run(&sandbox, &format!("run boards.txt --solver bfs --{limit} {value} -o {limit}.csv"), 0);
        let name = format!("{limit}.csv");
        assert_eq!(column(&sandbox, &name, "status"), [limit, "solved", "solved"]);
        let row = &records(&sandbox, &name)[0];
        assert!(row["expanded"].parse::<u64>().unwrap() > 100);
        assert!(row["lower_bound"].parse::<u32>().unwrap() > 4 && row["length"].is_empty());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_fits_under_a_cap_on_address_space() {
    let sandbox = with_boards(HARD_FIRST);
    let line = "run boards.txt --solver bfs,astar:misplaced --threads 2 -o r.csv";
    run_in_shell(&sandbox, "ulimit -v 400000", line).expect_code(0);
    assert_eq!(
        column(&sandbox, "r.csv", "status")[..3],
        ["memory-limit", "memory-limit", "solved"]
    );
    let limit = metadata(&sandbox, "r.meta.json")["runs"][0]["memory_limit_bytes"].as_u64();
    assert!(limit.unwrap() < 200_000_000);
}

#[test]
fn a_goal_that_fits_better_is_named() {
    let sandbox = with_boards("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n");
    says(&run(&sandbox, "run boards.txt --solver bfs", 0), "--goal first");
    let finished = run(&sandbox, "run boards.txt --solver bfs --goal first", 0);
    assert!(!finished.stderr.contains("can reach"));
}

#[test]
fn a_wrong_stated_length_is_reported_once_and_only_against_a_proven_one() {
    let sandbox = Sandbox::new();
    sandbox.write("key.csv", "board,length\n2 3 4 1 5 0 7 6 8,21\n8 6 7 2 5 4 3 0 1,31\n");
    let finished = run(&sandbox, "run key.csv --solver greedy:manhattan,bibfs,table", 0);
    says(&finished, "key.csv, line 2: states 21 moves");
    assert_eq!(finished.stderr.matches("states").count(), 1);
}

#[test]
fn rows_can_go_to_standard_output() {
    let sandbox = with_boards(BOARDS);
    let finished = run(&sandbox, "run boards.txt --solver table -o -", 0);
    run(&sandbox, "run boards.txt --solver table -o r.csv", 0);
    sandbox.write("piped.csv", finished.stdout);
    assert_eq!(timeless(&sandbox, "piped.csv"), timeless(&sandbox, "r.csv"));
}

#[test]
fn a_report_comes_with_the_run() {
    let sandbox = with_boards(BOARDS);
    run(&sandbox, "run boards.txt --report r.md", 0);
    assert!(sandbox.read("r.md").contains("BFS"));
}

#[test]
fn datasets_of_one_name_are_told_apart() {
    let sandbox = with_boards("1 2 3 0\n");
    sandbox.write("other/boards.txt", "1 2 0 3\n");
    run(&sandbox, "run boards.txt other/boards.txt --solver bfs -o r.csv", 0);
    assert_eq!(column(&sandbox, "r.csv", "dataset"), ["boards", "boards-2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stack_that_the_system_refuses_is_a_memory_limit() {
    let sandbox = Sandbox::new();
    run(&sandbox, "generate --size 16x16 --count 1 --seed 1 -o big.txt", 0);
    let line = "run big.txt --solver idastar:weight=1000 --threads 1 --memory-limit 1G -o r.csv";
    for room in [400_000, 450_000, 500_000] {
        let line = format!("{line} --overwrite");
        run_in_shell(&sandbox, &format!("ulimit -v {room}"), &line).expect_code(0);
        assert_eq!(column(&sandbox, "r.csv", "status"), ["memory-limit"]);
    }
}
