//! The width and order of the help, and `list NAME`.

use crate::support::{Sandbox, finish};

const TOPICS: [&str; 7] =
    ["algorithms", "heuristics", "options", "counters", "domains", "datasets", "suites"];

/// The commands that the top-level help shows, in its order.
pub fn commands() -> Vec<String> {
    let help = printed(&["--help"]);
    let lines = help.lines().take_while(|line| *line != "Options:");
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// What a command prints, which must fit 100 columns even where there is room for more.
fn printed(args: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(args);
    command.env("COLUMNS", "200");
    let text = finish(command, b"").expect_code(0).stdout;
    for line in text.lines() {
        assert!(line.chars().count() <= 100, "{args:?} prints\n{line}");
    }
    text
}

#[test]
fn every_help_fits_100_columns() {
    let commands = commands();
    for flag in ["-h", "--help"] {
        printed(&[flag]);
        for command in &commands {
            printed(&[command, flag]);
        }
        for action in ["list", "build", "remove"] {
            printed(&["tables", action, flag]);
        }
    }
}

#[test]
fn the_help_leads_with_solve_and_run_and_has_every_command_of_the_man_page() {
    let mut shown = commands();
    assert_eq!(shown[..2], ["solve", "run"]);
    let man = Sandbox::new().run(&["man"]).stdout.replace("\\-", "-");
    let names = man.lines().filter_map(|line| line.strip_prefix("tilebench-")?.strip_suffix("(1)"));
    let mut all: Vec<_> = names.filter(|name| *name != "help").collect();
    shown.sort();
    all.sort();
    assert_eq!(shown, all);
}

#[test]
fn plain_list_is_short_and_leads_with_the_four_algorithms() {
    let text = printed(&["list"]);
    let first = text.lines().skip(1).take(4).filter_map(|line| line.split_whitespace().next());
    assert_eq!(Vec::from_iter(first), ["bfs", "astar", "idastar", "bibfs"]);
    assert!(text.lines().count() <= 45 && !text.contains("\n  other "), "{text}");
}

#[test]
#[ignore = "slow"]
fn list_explains_every_name_with_an_example_on_built_in_data() {
    let sandbox = Sandbox::new();
    for topic in TOPICS {
        printed(&["list", topic]);
        let csv = sandbox.run(&["list", topic, "--format", "csv"]).stdout;
        for row in csv::Reader::from_reader(csv.as_bytes()).into_records() {
            let name = &row.unwrap()[0];
            let text = printed(&["list", topic, name]);
            assert!(text.contains("Example:\n  tilebench ") && !text.contains("FILE"), "{text}");
        }
    }
}

#[test]
fn list_astar_gives_its_own_options_and_an_example_that_runs() {
    let text = printed(&["list", "astar"]);
    assert!(text.contains("reopen") && !text.contains("prune"), "{text}");
    assert_eq!(printed(&["list", "A*"]), text);
    let example: Vec<_> = text.lines().last().unwrap().split_whitespace().skip(1).collect();
    Sandbox::new().run(&example).expect_code(0);
}

#[test]
fn list_suggests_the_nearest_name() {
    for (typed, meant) in [("astra", "astar"), ("manhatan", "manhattan"), ("dataset", "datasets")] {
        let error = Sandbox::new().run(&["list", typed]).expect_code(2).stderr;
        assert!(error.contains(&format!("did you mean `{meant}`?")), "{error}");
    }
}

#[test]
fn nodes_a_second_are_shown_only_when_asked_for_but_are_always_in_csv() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "7 2 4 5 0 6 8 3 1\n");
    let output = |args: &[&str]| sandbox.run(args).expect_code(0).stdout;
    assert!(!output(&["run", "boards.txt", "-o", "out.csv"]).contains("Nodes/s"));
    assert!(!output(&["report", "out.csv"]).contains("Nodes/s"));
    assert!(output(&["report", "out.csv", "--metric", "speed"]).contains("Nodes/s"));
    assert!(output(&["report", "out.csv", "--format", "csv"]).contains("nodes_per_second"));
}
