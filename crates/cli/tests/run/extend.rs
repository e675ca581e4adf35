//! `--extend`, and retrying one solver.

use tilebench::runner::Metadata;

use super::*;

#[test]
fn an_extension_needs_only_what_is_new_and_keeps_the_limits() {
    let sandbox = with_boards(BOARDS);
    sandbox.write("more.txt", "1 2 3 4 5 6 0 7 8\n");
    let flags = "--node-limit 100 --threads 1 --repeat 2";
    run(&sandbox, &format!("run boards.txt --solver bfs {flags} -o r.csv"), 0);
    let first = records(&sandbox, "r.csv");
    // Boards can come back from the rows.
    std::fs::rename(sandbox.path("boards.txt"), sandbox.path("moved")).unwrap();
    says(&run(&sandbox, "run --extend r.csv --solver focal", 0), "8 more, 8 done before; 1 at a");
    says(&run(&sandbox, "run --extend r.csv more.txt", 0), "4 more, 16 done before");
    std::fs::rename(sandbox.path("moved"), sandbox.path("boards.txt")).unwrap();

    run(&sandbox, &format!("run boards.txt more.txt --solver bfs,focal {flags} -o all.csv"), 0);
    for heading in ["dataset", "solver", "repeat", "status", "generated", "reopened"] {
        assert_eq!(column(&sandbox, "r.csv", heading), column(&sandbox, "all.csv", heading));
    }
    assert_eq!(records(&sandbox, "r.csv")[0]["wall_seconds"], first[0]["wall_seconds"]);
}

#[test]
fn one_solver_is_retried_alone_and_the_metadata_says_which_rows() {
    let sandbox = with_boards(BOARDS);
    run(&sandbox, "run boards.txt --solver bfs,astar --node-limit 50 -o r.csv", 0);
    run(&sandbox, "run --extend r.csv --retry-limits=astar --node-limit 1e6", 0);
    says(&run(&sandbox, "run --extend r.csv --solver idastar", 0), "50 nodes");
    assert_eq!(column(&sandbox, "r.csv", "status")[..3], ["node-limit", "solved", "node-limit"]);
    says(&run(&sandbox, "run --extend r.csv --retry-limits=rbfs", 2), "not in this experiment");

    let metadata = Metadata::read(&sandbox.path("r.csv")).unwrap().unwrap();
    let limit = |board, solver| metadata.run_of("boards", board, solver, 1).unwrap().node_limit;
    let limits = [limit(1, "bfs"), limit(1, "astar:manhattan"), limit(2, "astar:manhattan")];
    assert_eq!(limits, [Some(50), Some(1_000_000), Some(50)]);
    assert_eq!(metadata.runs_on("boards", "astar:manhattan").len(), 2);
}

#[test]
fn rows_stay_with_their_run_when_a_board_is_put_before_them() {
    let sandbox = Sandbox::new();
    let (head, old, new) = ("name,board\n", "old,1 2 3 4 5 6 7 0 8\n", "new,1 2 3 4 5 6 0 7 8\n");
    sandbox.write("b.csv", [head, old].concat());
    run(&sandbox, "run b.csv --solver bfs --node-limit 100 -o r.csv", 0);
    sandbox.write("b.csv", [head, new, old].concat());
    run(&sandbox, "run b.csv --extend r.csv --node-limit 200", 0);
    let metadata = Metadata::read(&sandbox.path("r.csv")).unwrap().unwrap();
    let limits = [1, 2].map(|board| metadata.run_of("b", board, "bfs", 1).unwrap().node_limit);
    assert_eq!(limits, [Some(200), Some(100)]);
}

#[test]
fn another_domain_is_loaded_again_and_another_build_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("roads.csv", "from,to,cost\na,b,1\nb,c,2\n");
    run(&sandbox, "run roads.csv --domain graph --goal c --directed --solver ucs -o r.csv", 0);
    assert!(!run(&sandbox, "run --extend r.csv --solver bfs", 0).stderr.contains("another build"));
    sandbox.write(
        "r.meta.json",
        sandbox.read("r.meta.json").replace("\"build\": \"", "\"build\": \"0"),
    );
    says(&run(&sandbox, "run --extend r.csv --solver astar", 0), "another build");
    assert_eq!(column(&sandbox, "r.csv", "cost")[..3], ["3"; 3]);
    std::fs::remove_file(sandbox.path("roads.csv")).unwrap();
    says(&run(&sandbox, "run --extend r.csv --solver dfs", 2), "name its file too");
}
