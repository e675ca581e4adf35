//! `space`, `check-heuristic`, `explain`, `grade` and `solve` on other domains than tiles.

use crate::course::column;
use crate::support::{Finished, Sandbox};

const GRAPH: &str = "roads.csv --domain graph --goal T --estimates h.csv";
const MAP: &str = "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n...\n";

/// From S, the way by M costs 4 and the straight way 7. The estimate of M is far too high.
fn with_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roads.csv", "S,M,2\nM,T,2\nS,T,7\n");
    sandbox.write("h.csv", "S,0\nM,20\nT,0\n");
    sandbox.write("ring.map", MAP);
    sandbox
}

#[track_caller]
fn run(sandbox: &Sandbox, line: &str, code: i32) -> Finished {
    sandbox.run(&line.split(' ').collect::<Vec<_>>()).expect_code(code)
}

#[test]
fn space_counts_pancakes_maps_and_graphs_by_depth() {
    let sandbox = with_files();
    let layers = |source: &str| {
        column(&run(&sandbox, &format!("space {source} --format csv"), 0).stdout, "states")
            .join(" ")
    };
    // Sequence A092113 of the OEIS.
    assert_eq!(layers("--domain pancake --size 7"), "1 6 30 149 543 1357 1903 1016 35");
    assert_eq!(layers("ring.map --start 2,2 --goal 0,0 --connect 4"), "1 2 2 2 1");
    assert_eq!(layers(GRAPH), "1 2");
}

#[test]
fn check_heuristic_holds_estimates_against_each_domains_costs() {
    let sandbox = with_files();
    let gap = run(&sandbox, "check-heuristic gap --domain pancake --size 6", 0).stdout;
    assert!(gap.contains("all 720 states") && !gap.contains("NO"), "{gap}");
    let map =
        run(&sandbox, "check-heuristic octile --on ring.map --start 2,2 --goal 0,0", 0).stdout;
    assert!(map.contains("all 8 states") && !map.contains("NO"), "{map}");
    run(&sandbox, "check-heuristic given --on romania", 0);

    let over = run(&sandbox, &format!("check-heuristic given --on {GRAPH}"), 1).stdout;
    assert!(over.contains("overestimates on 1 of 3 states"), "{over}");
    assert!(over.contains("h = 20") && over.contains("the cheapest path costs 2"), "{over}");
}

#[cfg(unix)]
#[test]
fn check_heuristic_recognises_a_program_for_pancakes() {
    let sandbox = Sandbox::new();
    let gaps = "import sys\nfor line in sys.stdin:\n    stack = [int(n) for n in line.split()]\n    \
        below = stack[1:] + [max(stack) + 1]\n    \
        print(sum(abs(a - b) > 1 for a, b in zip(stack, below)))\n";
    sandbox.write("gaps.py", gaps);
    let found = run(&sandbox, "check-heuristic --domain pancake --size 5 -- python3 gaps.py", 0);
    assert!(found.stdout.contains("It equals the built-in `gap`"), "{}", found.stdout);
}

/// Russell and Norvig's figure of A* from Arad expands five towns, and then takes Bucharest.
#[test]
fn explain_finds_the_textbooks_count_on_romania() {
    let text = run(&Sandbox::new(), "explain romania --start Arad --count 6", 0).stdout;
    assert!(text.contains("expands 5 nodes") && text.contains("counting the goal too"), "{text}");
}

#[test]
fn grade_marks_answers_by_their_cost() {
    let sandbox = with_files();
    for (answer, verdict, code) in [
        ("M T", "optimal", 0),
        ("T", "too-costly", 1),
        ("M", "wrong-path", 1),
        ("unsolvable", "wrong-about-solvability", 1),
    ] {
        sandbox.write("answer.txt", answer);
        let line = format!("grade {GRAPH} --start S --answers answer.txt --format csv");
        assert_eq!(column(&run(&sandbox, &line, code).stdout, "verdict"), [verdict]);
    }
}

#[cfg(unix)]
#[test]
fn grade_runs_a_program_on_each_stack() {
    let sandbox = Sandbox::new();
    sandbox.write("stacks.txt", "3 2 1\n2 1 3\n");
    let marks = run(&sandbox, "grade stacks.txt --domain pancake --format csv -- echo 3", 1).stdout;
    assert_eq!(column(&marks, "verdict"), ["optimal", "wrong-path"]);
}

#[test]
fn solve_says_when_an_overestimate_may_have_misled_it() {
    let sandbox = with_files();
    let misled = run(&sandbox, &format!("solve {GRAPH} --start S --solver astar:given"), 0);
    assert_eq!(misled.stdout, "T\n");
    assert!(misled.stderr.contains("may not be the cheapest"), "{}", misled.stderr);
    let usual = run(&sandbox, &format!("solve {GRAPH} --start S"), 0);
    assert_eq!((&*usual.stdout, &*usual.stderr), ("M T\n", ""));
}

#[test]
#[ignore = "slow"]
fn a_long_search_of_a_stack_or_a_map_shows_its_bound_and_what_would_serve() {
    let sandbox = Sandbox::new();
    run(&sandbox, "generate --domain pancake --size 30 --count 1 -o stack.txt", 0);
    let wall = format!("{}@{}\n", ".".repeat(20), ".".repeat(19)).repeat(39);
    let map = format!("type octile\nheight 40\nwidth 40\nmap\n{wall}{}\n", ".".repeat(40));
    sandbox.write("wall.map", map);
    for line in [
        "solve stack.txt --domain pancake --solver iddfs",
        "solve wall.map --start 0,0 --goal 39,0 --solver idastar",
    ] {
        let said = run(&sandbox, &format!("{line} --time-limit 2s"), 0).stderr;
        assert!(said.contains("at least") && said.contains(", after 1."), "{said}");
        assert!(said.contains("gets further") && said.contains("--best-effort"), "{said}");
    }
}
