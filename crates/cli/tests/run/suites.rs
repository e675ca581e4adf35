use super::*;

#[test]
fn paths_start_at_the_suite_and_flags_overrule_it() {
    let sandbox = Sandbox::new();
    sandbox.write("paper/data/b.txt", "7 2 4 5 0 6 8 3 1\n");
    sandbox.write(
        "paper/s.toml",
        "datasets = ['data/b.txt', { path = 'data/b.txt', name = 'own', goal = 'last' }]\n\
         goal = 'first'\nsolvers = 'bibfs'\nnode-limit = 10\nrepeat = 2\n",
    );
    run(&sandbox, "run paper/s.toml -o limited.csv", 0);
    assert_eq!(column(&sandbox, "limited.csv", "status"), ["node-limit"; 4]);
    run(&sandbox, "run paper/s.toml -o r.csv --node-limit 1M --repeat 1", 0);
    assert_eq!(column(&sandbox, "r.csv", "dataset"), ["b", "own"]);
    assert_eq!(column(&sandbox, "r.csv", "length"), ["26", "20"]);
    run(&sandbox, "run paper/s.toml -o paper/data/b.txt --overwrite", 2);
}

#[test]
fn generated_boards_are_those_of_the_generate_command() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "[[datasets]]\nsize = '4x4'\nlength = '20..21'\ncount = 2\nseed = 7\n");
    run(&sandbox, "run s.toml --solver idastar:manhattan -o suite.csv", 0);
    run(&sandbox, "generate --size 4x4 --length 20..21 --count 2 --seed 7 -o b.txt", 0);
    run(&sandbox, "run b.txt --solver idastar:manhattan -o file.csv", 0);
    assert_eq!(column(&sandbox, "suite.csv", "board"), column(&sandbox, "file.csv", "board"));
    assert_eq!(column(&sandbox, "suite.csv", "length"), ["20", "20", "21", "21"]);
}

#[test]
fn a_dry_run_lists_every_combination_and_the_tables_but_makes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        "datasets = ['korf100']\n\
         [[sweep]]\nalgorithm = 'astar'\nheuristic = ['manhattan', 'pdb-7-8']\nweight = [1, 1.5]\n\
         [[sweep]]\nalgorithm = 'idastar'\nheuristic = 'manhattan'\norder = 'all'\n",
    );
    let listed = run(&sandbox, "run s.toml --dry-run", 0).stdout;
    let sweep = "  astar:manhattan\n  astar:manhattan:weight=1.5\n  astar:pdb-7-8\n";
    assert!(listed.contains(sweep) && listed.contains("MiB, to build"), "{listed}");
    assert!(listed.contains("Searches: 2800") && listed.matches("order=").count() == 23);
    assert!(!sandbox.path("results").exists());
}

#[test]
fn short_lengths_on_large_boards_are_proved_without_tables() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "datasets = [{ size = '5x5', length = 12, count = 2, seed = 1 }]");
    let mut command = sandbox.command(&words("run s.toml --dry-run"));
    command.env("TILEBENCH_CACHE", sandbox.path("cache"));
    says(&crate::support::finish(command, b"").expect_code(0), "2 boards, 5x5");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn every_shipped_suite_is_built_in_and_valid() {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/suites")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(run(&sandbox, &format!("run {name} --dry-run"), 0).stdout.contains("Searches: "));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let sandbox = with_boards(BOARDS);
    let sweep = "[[sweep]]\nalgorithm = 'astar'\n";
    for (text, line, advice) in [
        ("solver = ['bfs']", 2, "did you mean `solvers`?"),
        ("time_limit = '1s'", 2, "did you mean `time-limit`?"),
        ("solvers = [\n'bfs',\n'bsf']", 4, "bfs"),
        ("repeat = 0", 2, "from 1"),
        ("solvers = []", 2, "empty"),
        ("memory-limit = 'lots'", 2, "2GiB"),
        ("repeat = 3x", 2, "TOML"),
        (&format!("{sweep}heuristics = ['manhattan']"), 4, "did you mean `heuristic`?"),
        (&format!("{sweep}heuristic = 'manhattan'\nwieght = 2\nties = 'fifo'"), 5, "`weight`"),
        (&format!("{sweep}repeat = 2"), 4, "move it above"),
    ] {
        sandbox.write("s.toml", format!("datasets = ['boards.txt']\n{text}\n"));
        let finished = run(&sandbox, "run s.toml", 2);
        says(&finished, &format!("s.toml, line {line}: "));
        says(&finished, advice);
    }
    for (dataset, advice) in [
        ("'none.txt'", "no file none.txt"),
        ("{ count = 3, sead = 1 }", "did you mean `seed`?"),
        ("{ count = 3 }", "`seed`"),
        ("{ path = 'boards.txt', count = 3 }", "does not go with `path`"),
        ("{ count = 3, seed = 1, walk = 5, length = 5 }", "only one"),
    ] {
        sandbox.write("s.toml", format!("datasets = [\n{dataset}]"));
        let finished = run(&sandbox, "run s.toml", 2);
        says(&finished, "s.toml, line 2: ");
        says(&finished, advice);
    }
}
