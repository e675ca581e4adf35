//! Maps and graphs that change while their names, starts and goals stay.

use super::*;

const OPEN: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n....\n....\n";
const WALLED: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";
const GRAPH: &str = "run roads.csv --domain graph --start a --goal c";

/// Rewrites `NAME.csv` without its last column, `world`, as version 0.1.0 wrote it.
fn drop_worlds(sandbox: &Sandbox, name: &str) {
    let text = sandbox.read(name);
    assert!(text.lines().next().unwrap().ends_with(",world"));
    let lines: Vec<_> = text.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    sandbox.write(name, lines.join("\n") + "\n");
}

/// The instances that a report of `a.csv` and `b.csv` finds.
fn instances(sandbox: &Sandbox) -> usize {
    let report = run(sandbox, "report a.csv b.csv --by instance --format json", 0);
    let json: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
    json["tables"][0]["rows"].as_array().unwrap().len()
}

fn with_two_yards() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yard.map", OPEN);
    run(&sandbox, "run yard.map --start 0,1 --goal 3,1 --solver astar -o a.csv", 0);
    sandbox.write("yard.map", WALLED);
    run(&sandbox, "run yard.map --start 0,1 --goal 3,1 --solver ucs -o b.csv", 0);
    sandbox
}

#[track_caller]
fn assert_kept_apart(sandbox: &Sandbox) {
    assert_eq!(instances(sandbox), 2);
    let report = run(sandbox, "report a.csv b.csv", 0);
    says(&report, "the map or graph of yard differs");
    assert!(!report.stderr.contains("disagree"), "{}", report.stderr);
    assert!(!report.stdout.contains("66.7"), "{}", report.stdout);
}

#[test]
fn a_report_tells_two_maps_of_one_name_apart_by_their_rows() {
    let sandbox = with_two_yards();
    std::fs::remove_file(sandbox.path("a.meta.json")).unwrap();
    std::fs::remove_file(sandbox.path("b.meta.json")).unwrap();
    assert_kept_apart(&sandbox);
}

#[test]
fn a_report_of_rows_with_no_world_goes_by_their_metadata() {
    let sandbox = with_two_yards();
    drop_worlds(&sandbox, "a.csv");
    assert_kept_apart(&sandbox);
    sandbox.write("yard.map", OPEN);
    run(&sandbox, "run yard.map --start 0,1 --goal 3,1 --solver ucs -o b.csv --overwrite", 0);
    assert_eq!(instances(&sandbox), 1);
}

#[test]
fn two_sets_of_estimates_are_compared_on_one_graph() {
    let sandbox = Sandbox::new();
    sandbox.write("roads.csv", "a,b,1\nb,c,2\n");
    sandbox.write("h.csv", "a,3\nb,2\nc,0\n");
    run(&sandbox, &format!("{GRAPH} --estimates h.csv --solver astar -o a.csv"), 0);
    sandbox.write("h.csv", "a,1\nb,1\nc,0\n");
    run(&sandbox, &format!("{GRAPH} --estimates h.csv --solver astar -o b.csv"), 0);
    assert_eq!(instances(&sandbox), 1);
}

#[test]
fn a_map_with_a_built_in_name_is_not_judged_by_the_built_in_one() {
    let sandbox = Sandbox::new();
    let roads = include_str!("../../../domains/data/romania.csv");
    sandbox.write("romania.csv", roads.replace("140", "14"));
    let graph = "romania.csv --domain graph --start Arad --goal Bucharest";
    run(&sandbox, &format!("run {graph} --solver ucs -o r.csv"), 0);
    let report = run(&sandbox, "report r.csv", 0);
    assert_eq!(report.stderr, "");
    assert!(report.stdout.contains("292"), "{}", report.stdout);
}

#[test]
fn an_edited_graph_is_not_resumed_even_without_the_metadata() {
    let sandbox = Sandbox::new();
    let resume = format!("{GRAPH} --solver ucs,bfs -o r.csv --resume");
    sandbox.write("roads.csv", "a,b,1\nb,c,2\n");
    run(&sandbox, &format!("{GRAPH} --solver ucs -o r.csv"), 0);
    std::fs::remove_file(sandbox.path("r.meta.json")).unwrap();
    sandbox.write("roads.csv", "a,b,1\nb,c,9\n");
    says(&run(&sandbox, &resume, 2), "line 2: cannot resume: the map, the graph");
    sandbox.write("roads.csv", "a,b,1\nb,c,2\n");
    run(&sandbox, &resume, 0);
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["3", "3"]);
}

#[test]
fn rows_with_no_world_are_resumed_only_with_their_metadata() {
    let sandbox = Sandbox::new();
    sandbox.write("roads.csv", "a,b,1\nb,c,2\n");
    run(&sandbox, &format!("{GRAPH} --solver ucs -o r.csv"), 0);
    drop_worlds(&sandbox, "r.csv");
    sandbox.write("bare.csv", sandbox.read("r.csv"));
    let resume = format!("{GRAPH} --solver ucs,bfs -o bare.csv --resume");
    says(&run(&sandbox, &resume, 2), "the metadata is missing");
    run(&sandbox, "run --extend r.csv --solver bfs", 0);
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["3", "3"]);
}
