//! Other costs and other domains, in every command that tiles have.

use super::*;

const ROADS: &str = "from,to,cost\n=a,b c,1.5\nb c,d,2\n=a,d,4\ne,f,1\n";
const MIXED: &str = "datasets = [\n\
                       'boards.txt',\n\
                       { path = 'boards.txt', name = 'heavy', cost = 'heavy' },\n\
                       { domain = 'pancake', size = 7, count = 5, seed = 1, solvers = ['ara'] },\n\
                       { path = 'roads.csv', domain = 'graph', goal = 'd' },\n\
                     ]\nsolvers = ['astar', 'ucs']\n";

/// Every cell that does not hang on the clock.
fn steady(sandbox: &Sandbox, name: &str) -> Vec<Record> {
    let mut rows = records(sandbox, name);
    rows.iter_mut()
        .for_each(|row| row.retain(|key, _| !key.ends_with("seconds") && key != "history"));
    rows
}

fn mixed() -> Sandbox {
    let sandbox = with_boards(BOARDS);
    sandbox.write("paper/boards.txt", BOARDS);
    sandbox.write("paper/roads.csv", ROADS);
    sandbox.write("paper/s.toml", MIXED);
    sandbox
}

#[test]
fn heavy_tiles_are_compared_by_cost() {
    let sandbox = Sandbox::new();
    let table =
        run(&sandbox, "run eight-by-depth --cost heavy --node-limit 300 -o r.csv", 0).stdout;
    assert!(table.contains("heavy") && table.to_lowercase().contains("cost"), "{table}");
    assert!(
        sandbox
            .read("r.csv")
            .lines()
            .next()
            .unwrap()
            .ends_with("moves,domain,cost_model,cost,cost_bound")
    );

    sandbox.write("b.txt", "1 2 3 4 5 6 0 7 8\n");
    run(&sandbox, "run b.txt --cost heavy --solver astar,bfs -o b.csv", 0);
    assert_eq!(column(&sandbox, "b.csv", "cost"), ["15", "15"]);
    assert_eq!(column(&sandbox, "b.csv", "lower_bound"), ["", ""]);
    let bounds = column(&sandbox, "b.csv", "cost_bound");
    assert!(bounds[0] == "15" && bounds[1] != "15");
    let resumed = run(&sandbox, "run b.txt --cost sqrt --solver astar,bfs -o b.csv --resume", 2);
    says(&resumed, "was heavy (3x3), and is now sqrt");
}

#[test]
fn the_road_from_arad_is_the_textbook_s() {
    let sandbox = Sandbox::new();
    run(&sandbox, "run romania --start Arad --solver astar,greedy -o r.csv", 0);
    assert_eq!(column(&sandbox, "r.csv", "cost"), ["418", "450"]);
    let solved = run(&sandbox, "solve romania --start Arad --stats --show", 0).stdout;
    assert!(solved.starts_with("Sibiu ") && solved.contains("cost 418"), "{solved}");
    assert!(run(&sandbox, "inspect romania", 0).stdout.contains("consistent"));
    says(&run(&sandbox, "run romania --solver astar:pdb", 2), "given");
    says(&run(&sandbox, "run romania --cost heavy", 2), "tiles");
}

#[test]
fn no_solver_is_misled_by_a_huge_estimate() {
    let sandbox = Sandbox::new();
    sandbox.write("roads.csv", "from,to,cost\nS,G,3\nS,A,1\nA,G,1\nS,X,1\n");
    let graph = "roads.csv --domain graph --directed --start S --goal G --estimates h.csv";
    let optimal = "ucs,astar,idastar,bts,rbfs,mm,nbs,bae,ara,rectangle,widening";
    let others = "greedy,astar:weight=1000,focal,ees,dps,beam,bead";
    for huge in ["9223372036854775807", "inf"] {
        sandbox.write("h.csv", format!("node,h\nS,2\nA,1\nG,0\nX,{huge}\n"));
        run(&sandbox, &format!("run {graph} --solver {optimal} -o r.csv --overwrite"), 0);
        assert_eq!(column(&sandbox, "r.csv", "cost"), ["2"; 11]);
        assert_eq!(column(&sandbox, "r.csv", "cost_bound"), ["2"; 11]);
        run(&sandbox, &format!("run {graph} --solver {others} -o r.csv --overwrite"), 0);
        assert_eq!(column(&sandbox, "r.csv", "status"), ["solved"; 7]);
    }
}

#[test]
fn a_mixed_suite_gives_the_same_rows_whole_in_shards_and_after_any_cut() {
    let sandbox = mixed();
    run(&sandbox, "run paper/s.toml -o whole.csv", 0);
    let whole = steady(&sandbox, "whole.csv");
    assert_eq!(whole.len(), 8 + 8 + 15 + 10);
    let find = |instance: &str| whole.iter().find(|row| row["instance"] == instance).unwrap();
    assert_eq!((&*find("'=a")["cost"], &*find("'=a")["moves"]), ("3.5", "b_c d"));
    assert_eq!(find("e")["status"], "unsolvable");
    assert!(whole.iter().any(|row| row["solver"] == "astar:gap"));
    assert_eq!(
        column(&sandbox, "whole.csv", "history").iter().filter(|h| !h.is_empty()).count(),
        5
    );

    for shard in 1..=3 {
        run(&sandbox, &format!("run paper/s.toml --shard {shard}/3 -o {shard}.csv"), 0);
    }
    run(&sandbox, "merge 1.csv 2.csv 3.csv -o merged.csv", 0);
    assert_eq!(steady(&sandbox, "merged.csv"), whole);

    let text = sandbox.read("whole.csv");
    for cut in [210, 240, text.len() / 2, text.len() - 3, text.len() - 1] {
        sandbox.write("whole.csv", &text[..cut]);
        run(&sandbox, "run paper/s.toml -o whole.csv --resume", 0);
        assert_eq!(steady(&sandbox, "whole.csv"), whole, "cut at {cut}");
    }
    sandbox.write("paper/roads.csv", ROADS.replace("1.5", "9"));
    says(&run(&sandbox, "run paper/s.toml -o whole.csv --resume", 2), "have changed");
}

#[test]
fn a_file_of_a_domain_that_is_not_named_gets_the_flag() {
    let sandbox = with_boards("1 2 3 4 5 6 7 8 0\n2 3 4 1 5 0 7 5 8\n");
    sandbox.write("roads.csv", ROADS);
    sandbox.write("sheet.csv", "\u{feff}\"Target\";\"Source\"\r\n1;2\r\n");
    sandbox.write("bare.txt", "a b 7\nb c 1\n");
    sandbox.write("stacks.txt", "3 1 2 5 4\n2 1 5 4 3\n");
    for (line, domain) in [
        ("solve roads.csv", "graph"),
        ("run roads.csv", "graph"),
        ("run roads.csv --goal d", "graph"),
        ("inspect sheet.csv", "graph"),
        ("solve bare.txt --goal c", "graph"),
        ("run stacks.txt", "pancake"),
    ] {
        says(&run(&sandbox, line, 2), &format!("add --domain {domain}"));
    }
    for line in ["run boards.txt", "run roads.csv --domain tiles"] {
        assert!(!run(&sandbox, line, 2).stderr.contains("--domain"));
    }
}

#[test]
fn a_wrong_stated_cost_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    let row = |cost| format!("0\tm.map\t3\t2\t0\t0\t2\t1\t{cost}\n");
    sandbox.write("m.scen", format!("version 1\n{}{}", row("2.41421"), row("2.5")));
    for command in ["run", "solve", "inspect"] {
        let finished = run(&sandbox, &format!("{command} m.scen"), 0);
        says(&finished, "cost of 2.5 for instance 2, but its cheapest path costs 2.41421356");
        assert!(!finished.stderr.contains("instance 1"));
    }
    let path = run(&sandbox, "solve m.map --start 0,0 --goal 2,1 --connect 4", 0).stdout;
    assert_eq!(path.split_whitespace().count(), 3);
}

#[test]
fn generated_pancakes_are_those_of_a_suite() {
    let sandbox = mixed();
    run(&sandbox, "generate --domain pancake --size 7 --count 5 --seed 1 -o p.txt", 0);
    run(&sandbox, "run p.txt --domain pancake --solver bfs -o p.csv", 0);
    run(&sandbox, "run paper/s.toml --solver ucs -o s.csv", 0);
    assert_eq!(column(&sandbox, "p.csv", "board"), column(&sandbox, "s.csv", "board")[8..13]);
    assert_eq!(run(&sandbox, "solve --domain pancake 3 2 1 4", 0).stdout, "3\n");
}

#[test]
fn the_simple_engine_changes_no_name_or_count_and_is_recorded() {
    let sandbox = with_boards(BOARDS);
    let line = "run boards.txt --solver idastar,mm,rbfs";
    run(&sandbox, &format!("{line} -o auto.csv"), 0);
    run(&sandbox, &format!("{line} --engine simple -o simple.csv"), 0);
    for heading in ["solver", "expanded", "moves"] {
        assert_eq!(column(&sandbox, "auto.csv", heading), column(&sandbox, "simple.csv", heading));
    }
    let entry = &metadata(&sandbox, "simple.meta.json")["runs"][0];
    let engines = entry["engines"].as_object().unwrap();
    assert!(
        engines.len() == 3 && engines.values().all(|used| *used == serde_json::json!(["simple"]))
    );
    assert!(entry["busy"].is_boolean() && entry["build"].as_str().unwrap().len() == 16);
}

#[test]
fn too_many_instances_are_refused_before_they_are_made() {
    let sandbox = Sandbox::new();
    for entry in ["'eight-all',", "{ count = 9_000_000, seed = 1 },"] {
        sandbox.write("s.toml", format!("datasets = [{}]", entry.repeat(5000)));
        says(&run(&sandbox, "run s.toml --dry-run", 2), "at most 50000000 instances");
    }
}

#[test]
fn engines_are_said_to_differ_only_under_the_tables_where_they_do() {
    let sandbox = with_boards("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n");
    sandbox.write(
        "s.toml",
        "datasets = ['boards.txt', { path = 'boards.txt', name = 'heavy', cost = 'heavy' }]\n\
         solvers = ['idastar', 'ucs']\n",
    );
    let summary = run(&sandbox, "run s.toml -o r.csv", 0).stdout;
    for tables in [summary, run(&sandbox, "report r.csv", 0).stdout] {
        let (unit, heavy) = tables.split_once("heavy").unwrap();
        assert!(unit.contains("vector for IDA*") && !heavy.contains("Engines differ"), "{tables}");
    }
}
