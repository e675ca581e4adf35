use crate::course::{column, flat};
use crate::support::Sandbox;

/// Far enough from the goal for every search to meet duplicates or bounds.
const BOARD: &str = "4 1 2 7 0 5 8 6 3";

fn trace(args: &[&str]) -> String {
    Sandbox::new().run(&[&["trace"], args].concat()).expect_code(0).stdout
}

#[test]
fn a_traces_counts_equal_runs_and_its_nodes_make_a_tree() {
    let solvers = "bfs,bfs:goal-test=generate:undo=count,ucs,astar,astar:misplaced:duplicates=parent,\
        astar:pdb:weight=2,greedy,idastar,idastar:misplaced:prune=parent,iddfs,rbfs,bibfs,mm,nbs,bae";
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", BOARD);
    sandbox.run(&["run", "board.txt", "--solver", solvers, "-o", "rows.csv"]).expect_code(0);
    let rows = sandbox.read("rows.csv");
    let [solvers, expanded, generated] =
        ["solver", "expanded", "generated"].map(|name| column(&rows, name));
    assert_eq!(column(&rows, "status"), ["solved"; 15]);

    for (index, solver) in solvers.iter().enumerate() {
        let steps = trace(&[BOARD, "--solver", solver, "--format", "csv", "--max-steps", "100000"]);
        let [events, nodes, parents, gs] =
            ["event", "node", "parent", "g"].map(|name| column(&steps, name));
        let count = |event: &str| events.iter().filter(|other| *other == event).count().to_string();
        assert_eq!(
            [&count("expand"), &count("generate")],
            [&expanded[index], &generated[index]],
            "{solver}"
        );

        let mut depths = std::collections::HashMap::new();
        for step in 0..events.len() {
            let g: u32 = gs[step].parse().unwrap();
            if events[step] == "expand" {
                depths.insert(&nodes[step], g);
            } else if events[step] == "generate" && g > 0 {
                assert_eq!(depths.get(&parents[step]), Some(&(g - 1)), "{solver}, step {step}");
            }
        }
    }
}

#[test]
fn the_text_shows_bounds_and_meetings() {
    let passes = trace(&["724506831", "--solver", "idastar"]);
    let bounds =
        passes.lines().filter(|line| line.contains(" pass ")).map(|line| &line[line.len() - 2..]);
    assert_eq!(bounds.collect::<Vec<_>>(), ["14", "16", "18", "20"]);
    assert!(passes.contains("drullurrdldluruldrrd. Expanded 269, generated 441."));
    assert!(
        trace(&["413726058", "--solver", "bibfs"])
            .lines()
            .any(|line| line.contains("meet") && line.ends_with("6 moves"))
    );
}

#[test]
fn a_long_search_is_capped_with_a_notice() {
    let args = ["trace", "724506831", "--solver", "bfs", "--max-steps", "50", "--format", "csv"];
    let finished = Sandbox::new().run(&args).expect_code(0);
    assert_eq!(column(&finished.stdout, "step").len(), 50);
    assert!(finished.stderr.contains("capped at 50 steps. The whole search expands 55,408 nodes"));
    assert!(flat(&trace(&args[1..6])).contains("capped at 50 steps"));
}

#[test]
fn a_capped_search_that_gives_up_is_counted_exactly() {
    let beam = ["maze", "--instance", "50", "--solver", "beam:width=1"];
    assert!(flat(&trace(&beam)).contains("yet be a path. Expanded 29, generated 31."));
    let capped = flat(&trace(&[&beam[..], &["--max-steps", "3"]].concat()));
    assert!(capped.contains("expands 29 nodes and generates 31."), "{capped}");
}

#[test]
fn a_node_is_expanded_with_the_f_of_the_weight_then_in_force() {
    let steps = trace(&["724506831", "--solver", "ara:weight=3:step=2", "--format", "csv"]);
    let [events, g, h, f] = ["event", "g", "h", "f"].map(|name| column(&steps, name));
    let second_round = events.iter().position(|event| event == "improve").unwrap();
    let expansions: Vec<_> = (second_round..f.len()).filter(|&at| events[at] == "expand").collect();
    assert!(expansions.len() > 10);
    for step in expansions {
        let [g, h, f] = [&g, &h, &f].map(|column| column[step].parse::<u32>().unwrap());
        assert_eq!(f, g + h, "step {}", step + 1);
    }
}

#[test]
fn the_graph_has_an_edge_for_each_successor_and_marks_the_solution() {
    let graph = trace(&["013425786", "--solver", "bfs", "--format", "dot"]);
    let edges: Vec<&str> = graph.lines().filter(|line| line.contains(" -> ")).collect();
    assert_eq!(edges.len(), 45);
    assert_eq!(edges.iter().filter(|edge| edge.contains("penwidth")).count(), 4);
}

#[test]
fn the_page_is_one_file_even_when_there_is_no_search() {
    let sandbox = Sandbox::new();
    for (board, ending) in
        [("413726058", "uurddr"), ("123456780", "is the goal"), ("213456780", "Parity")]
    {
        sandbox.run(&["trace", board, "-o", "trace.html"]).expect_code(0);
        let page = sandbox.read("trace.html");
        assert!(page.contains(ending) && page.contains("<canvas"), "{board}");
        assert!(!page.contains("://") && !page.contains(" src="));
    }
}

#[test]
fn neither_results_nor_the_input_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", BOARD);
    sandbox.write("results.csv", "precious");
    sandbox.run(&["trace", BOARD, "-o", "results.csv"]).expect_code(2);
    sandbox.run(&["trace", "board.txt", "-o", "board.txt", "--overwrite"]).expect_code(2);
    assert_eq!([sandbox.read("results.csv"), sandbox.read("board.txt")], ["precious", BOARD]);
}

#[test]
fn every_domain_and_cost_model_is_traced_to_its_least_cost() {
    for (args, ending) in [
        (&["romania", "--start", "Arad"][..], "4 moves and costs 418: Sibiu Rimnicu_Vilcea"),
        (&["romania", "--instance", "Arad", "--solver", "greedy"], "costs 450"),
        (&["3 1 2", "--domain", "pancake"], "2 moves: 3 2."),
        (&["123405786", "--cost", "heavy"], "2 moves and costs 11: rd."),
        (&["123405786", "--cost", "inverse"], "costs 0.367"),
    ] {
        for format in ["text", "dot", "html"] {
            let written = trace(&[args, &["--format", format]].concat());
            assert!(flat(&written).contains(ending), "{args:?} as {format}");
        }
    }
    let refused = Sandbox::new().run(&["trace", "maze"]).expect_code(2);
    assert!(refused.stderr.contains("50 instances: give one, as in --instance 1"));
    assert!(trace(&["maze", "--instance", "1"]).contains("8-connected"));
}

#[test]
fn a_failed_trace_leaves_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("trace.html", "earlier");
    sandbox.run(&["trace", BOARD, "--solver", "table", "-o", "trace.html"]).expect_code(2);
    assert_eq!(sandbox.read("trace.html"), "earlier");

    if cfg!(unix) {
        let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" trace 724506831 -o trace.html"#;
        let mut command = std::process::Command::new("sh");
        command.args(["-c", script, &crate::support::program()]).current_dir(sandbox.path(""));
        assert!(
            crate::support::finish(command, b"").expect_code(1).stderr.contains("cannot write")
        );
        assert_eq!(sandbox.read("trace.html"), "earlier");
    }
}
