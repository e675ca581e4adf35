//! The paths in the metadata.

use super::*;

const SUITE: &str = "datasets = [
    { path = 'data/roads.csv', domain = 'graph', start = 'a', goal = '/tmp', estimates = 'data/h.csv' },
    { path = 'data/boards.txt', goal = 'data/goal.txt' },
]
solvers = ['astar']
";

fn with_paper() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my paper/s.toml", SUITE);
    sandbox.write("my paper/data/roads.csv", "a,b,1\nb,/tmp,2\n");
    sandbox.write("my paper/data/h.csv", "a,3\nb,2\n/tmp,0\n");
    sandbox.write("my paper/data/boards.txt", "1 0 2 3 4 5 6 7 8\n");
    sandbox.write("my paper/data/goal.txt", "0 1 2 3 4 5 6 7 8\n");
    sandbox
}

fn whole(sandbox: &Sandbox, name: &str) -> String {
    sandbox.path(name).display().to_string()
}

#[track_caller]
fn assert_names_no_place(sandbox: &Sandbox, name: &str) {
    let text = sandbox.read(name);
    let home = sandbox.path("");
    let program = crate::support::program();
    for place in [home.file_name().unwrap().to_str().unwrap(), "my paper", &program] {
        assert!(!text.contains(place), "{place} is in {text}");
    }
}

#[test]
fn merged_shards_name_no_place_and_extend_after_a_move() {
    let sandbox = with_paper();
    let suite = whole(&sandbox, "my paper/s.toml");
    let shard = whole(&sandbox, "my paper/out/shards/1.csv");
    sandbox.run(&["run", &suite, "--shard=1/1", &format!("--output={shard}")]).expect_code(0);
    sandbox.run(&["merge", &shard, "-o", "my paper/out/r.csv"]).expect_code(0);
    std::fs::remove_dir_all(sandbox.path("my paper/out/shards")).unwrap();
    assert_names_no_place(&sandbox, "my paper/out/r.meta.json");

    std::fs::rename(sandbox.path("my paper"), sandbox.path("moved")).unwrap();
    run(&sandbox, "run --extend moved/out/r.csv --solver ucs", 0);
    assert_eq!(column(&sandbox, "moved/out/r.csv", "cost"), ["3", "3", "1", "1"]);
    let sources = &metadata(&sandbox, "moved/out/r.meta.json")["sources"];
    assert_eq!(sources["roads"]["path"], "../data/roads.csv");
    assert_eq!(sources["roads"]["goal"], "/tmp");
    assert_eq!(sources["boards"]["goal"], "../data/goal.txt");
}

#[test]
fn a_program_moves_with_its_folder_and_the_system_s_shell_stays() {
    let sandbox = Sandbox::new();
    sandbox.write("my paper/b.txt", "1 2 3 4 5 6 7 0 8\n");
    sandbox.write("my paper/own.sh", "echo r");
    let own = format!("own=/bin/sh '{}'", whole(&sandbox, "my paper/own.sh"));
    let mut command = sandbox.command(&["run", "b.txt", "-o", "r.csv", "--program", &own]);
    command.current_dir(sandbox.path("my paper"));
    crate::support::finish(command, b"").expect_code(0);
    assert_names_no_place(&sandbox, "my paper/r.meta.json");

    std::fs::create_dir(sandbox.path("deeper")).unwrap();
    std::fs::rename(sandbox.path("my paper"), sandbox.path("deeper/moved")).unwrap();
    let extended = run(&sandbox, "run --extend deeper/moved/r.csv --repeat 2 --allow-programs", 0);
    assert!(!extended.stderr.contains("are from"), "{}", extended.stderr);
    assert_eq!(column(&sandbox, "deeper/moved/r.csv", "moves"), ["r", "r"]);
}

#[test]
fn absolute_paths_in_stored_metadata_still_extend_and_are_made_relative() {
    let sandbox = with_paper();
    sandbox.run(&["run", "my paper/s.toml", "-o", "r.csv"]).expect_code(0);
    let stored = sandbox.read("r.meta.json");
    assert!(stored.contains("./my paper/data/roads.csv"));
    sandbox.write("r.meta.json", stored.replace("./my paper", &whole(&sandbox, "my paper")));
    run(&sandbox, "run --extend r.csv --solver ucs", 0);
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["3", "3", "1", "1"]);
    let sources = &metadata(&sandbox, "r.meta.json")["sources"];
    assert_eq!(sources["roads"]["estimates"], "./my paper/data/h.csv");
}
