//! What a run asks of the system's memory.

use super::*;

#[test]
#[ignore = "slow"]
fn a_scenario_of_a_hundred_large_maps_runs_in_little_memory() {
    let sandbox = Sandbox::new();
    let rows = format!("{}\n", ".".repeat(1024)).repeat(1024);
    sandbox.write("open.map", format!("type octile\nheight 1024\nwidth 1024\nmap\n{rows}"));
    let mut scenario = "version 1\n".to_owned();
    for number in 0..100 {
        let name = format!("{number}.map");
        std::fs::hard_link(sandbox.path("open.map"), sandbox.path(&name)).unwrap();
        scenario += &format!("0 {name} 1024 1024 0 0 9 0 9\n");
    }
    sandbox.write("many.scen", scenario);
    let line = "run many.scen --solver astar --threads 1 -o r.csv";
    run_in_shell(&sandbox, "ulimit -d 100000", line).expect_code(0);
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["9"; 100]);
}

#[test]
#[ignore = "needs valgrind"]
fn a_search_that_asks_for_huge_pages_runs_under_valgrind() {
    let sandbox = with_boards(HARD_FIRST);
    let valgrind = "set -- valgrind --tool=none \"$@\"";
    let line = "run boards.txt --solver bfs --node-limit 1e6 --threads 1 -o r.csv";
    run_in_shell(&sandbox, valgrind, line).expect_code(0);
    assert_eq!(column(&sandbox, "r.csv", "status"), ["node-limit", "solved", "solved"]);
}
