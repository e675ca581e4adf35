//! Programs as solvers.

use super::*;

const ONE_MOVE: &str = "1 2 3 4 5 6 7 0 8\n";

/// Runs a shell script as the solver `own`, into `r.csv`.
#[track_caller]
fn script(sandbox: &Sandbox, text: &str, flags: &str, code: i32) -> Finished {
    sandbox.write("own.sh", text);
    let line = format!("run {flags} -o r.csv --overwrite --program");
    sandbox.run(&[words(&line), vec!["own=sh own.sh"]].concat()).expect_code(code)
}

#[test]
fn an_answer_is_read_in_each_form_and_replayed() {
    let sandbox = with_boards(ONE_MOVE);
    for answer in ["r", "thinking\\nR\\n\\n", "right", "{\"moves\": [\"r\"], \"other\": 1}"] {
        script(&sandbox, &format!("printf '{answer}'"), "boards.txt", 0);
        assert_eq!(column(&sandbox, "r.csv", "moves"), ["r"], "{answer}");
        assert_eq!(metadata(&sandbox, "r.meta.json")["runs"][0]["startup_timed"][0], "own");
    }
    let json = r#"read b; [ "$b" = '1 2 3 4 5 6 7 x 8' ] &&
        echo '{"moves": "lrr", "expanded": 7, "seconds": 1e-6, "cuts": 3}'"#;
    script(&sandbox, json, "boards.txt --notation judge --counter cuts", 0);
    let row = &records(&sandbox, "r.csv")[0];
    let cells = ["length", "lower_bound", "expanded", "generated", "cuts", "wall_seconds"];
    assert_eq!(cells.map(|name| &*row[name]), ["3", "", "7", "", "3", "0.000001000"]);
    assert!(metadata(&sandbox, "r.meta.json")["runs"][0]["startup_timed"].is_null());
}

#[test]
fn a_bad_answer_is_an_error_row_that_says_why() {
    let sandbox = with_boards(ONE_MOVE);
    for (text, reason) in [
        ("echo l", "`l`, is no solution"),
        ("echo what", "`what`, is no solution"),
        ("true", "printed nothing"),
        ("echo unsolvable", "there is one"),
        ("echo r; echo 'KeyError: 3' >&2; exit 4", "exit code 4: KeyError: 3"),
        ("echo '{\"path\": \"r\"}'", "no `moves`"),
        ("echo '{\"moves\": \"r\", \"expanded\": -1}'", "not a count"),
        ("echo '{\"moves\": \"r\", \"seconds\": 900}'", "900 seconds"),
    ] {
        says(&script(&sandbox, text, "boards.txt --solver bfs", 1), reason);
        assert_eq!(column(&sandbox, "r.csv", "status"), ["solved", "error"]);
    }
}

#[test]
fn a_limit_is_a_limit_row() {
    let sandbox = with_boards(ONE_MOVE);
    script(&sandbox, "sleep 60", "boards.txt --time-limit 100ms", 0);
    assert_eq!(column(&sandbox, "r.csv", "status"), ["time-limit"]);
    script(
        &sandbox,
        "echo '{\"moves\": \"r\", \"generated\": 11}'",
        "boards.txt --node-limit 10",
        0,
    );
    assert_eq!(column(&sandbox, "r.csv", "status"), ["node-limit"]);
}

#[test]
fn a_program_always_has_a_time_limit() {
    let sandbox = with_boards(ONE_MOVE);
    let limit = || metadata(&sandbox, "r.meta.json")["runs"][0]["time_limit_seconds"].as_f64();
    says(&script(&sandbox, "echo r", "boards.txt", 0), "limits for each: 60s");
    assert_eq!(limit(), Some(60.0));
    script(&sandbox, "echo r", "boards.txt --time-limit 2h", 0);
    assert_eq!(limit(), Some(7200.0));
    run(&sandbox, "run boards.txt --solver bfs -o r.csv --overwrite", 0);
    assert_eq!(limit(), None);
}

#[test]
fn a_program_serves_any_domain_and_no_shell_reads_its_command() {
    let sandbox = Sandbox::new();
    script(
        &sandbox,
        "grep -q '^start Sibiu' && echo Fagaras Bucharest",
        "romania --start Sibiu",
        0,
    );
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["310"]);
    sandbox.write("p.txt", "2 1\n");
    sandbox.write("first.sh", "echo ${1%%,*}");
    let line = words("run p.txt --domain pancake --notation commas -o p.csv --program");
    sandbox.run(&[line, vec!["own=sh first.sh {board} ; touch made"]].concat()).expect_code(0);
    assert_eq!(column(&sandbox, "p.csv", "moves"), ["2"]);
    assert!(!sandbox.path("made").exists());
    says(&run(&sandbox, "run romania --program own=./none", 2), "no executable `./none`");
    says(&run(&sandbox, "run romania --program own=./first.sh", 2), "name its interpreter");
    says(&run(&sandbox, "run romania --program astar=true", 2), "name of an algorithm");
}

#[test]
fn a_file_s_programs_run_only_when_allowed() {
    let sandbox = Sandbox::new();
    sandbox.write("paper/boards.txt", ONE_MOVE);
    sandbox.write("paper/own.sh", "touch ran; echo r");
    let suite = "datasets = ['boards.txt']\n[[program]]\nname = 'own'\ncommand = 'sh own.sh'\n";
    sandbox.write("paper/s.toml", suite);
    assert!(run(&sandbox, "run paper/s.toml --dry-run", 0).stdout.contains("own: sh own.sh"));
    says(&run(&sandbox, "run paper/s.toml -o r.csv", 2), "--allow-programs");
    says(&run(&sandbox, "slurm paper/s.toml --shards 1", 2), "--allow-programs");
    assert!(!sandbox.path("paper/ran").exists() && !sandbox.path("r.csv").exists());
    run(&sandbox, "run paper/s.toml -o r.csv --allow-programs", 0);
    std::fs::remove_file(sandbox.path("paper/ran")).unwrap();

    run(&sandbox, "run --extend r.csv --solver bfs", 0);
    says(&run(&sandbox, "run --extend r.csv --repeat 2", 2), "--allow-programs");
    assert!(!sandbox.path("paper/ran").exists());
    run(&sandbox, "run --extend r.csv --repeat 2 --allow-programs", 0);
    assert_eq!(column(&sandbox, "r.csv", "solver"), ["bfs", "bfs", "own", "own"]);
}
