//! `assign --domain graph`, and `grade-class` on its folder.

use std::collections::HashSet;

use pathfinding::prelude::dijkstra;
use serde_json::Value;

use crate::support::{Finished, Sandbox};

fn run(sandbox: &Sandbox, line: &str) -> Finished {
    sandbox.run(&line.split_whitespace().collect::<Vec<_>>())
}

fn rows(sandbox: &Sandbox, file: &str) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_path(sandbox.path(file)).unwrap();
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// Whether a dealt graph's estimates are admissible, and whether they are consistent.
fn qualities(graph: &Value) -> [bool; 2] {
    let read = |key: &str| graph[key].clone();
    let nodes: Vec<String> = serde_json::from_value(read("nodes")).unwrap();
    let estimates: Vec<f64> = serde_json::from_value(read("estimates")).unwrap();
    let mut arcs: Vec<(String, String, f64)> = serde_json::from_value(read("edges")).unwrap();
    if graph["is_directed"] == false {
        arcs.extend(arcs.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
    }
    let h = |node: &String| estimates[nodes.iter().position(|other| other == node).unwrap()];
    let successors = |node: &String| -> Vec<_> {
        arcs.iter().filter(|arc| arc.0 == *node).map(|arc| (arc.1.clone(), arc.2 as u32)).collect()
    };
    let least = |node| dijkstra(node, successors, |node| node == "G").unwrap().1;
    [
        nodes.iter().all(|node| h(node) <= least(node).into()),
        arcs.iter().all(|(from, to, cost)| h(from) <= cost + h(to)),
    ]
}

#[test]
fn dealt_graphs_differ_take_equally_long_and_have_the_estimates_asked_for() {
    for (flags, expected) in [
        ("", [true, true]),
        ("--estimates admissible --directed", [true, false]),
        ("--estimates neither --size 9", [false, false]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("class.txt", "ann\nbo\ncy\ndee\n");
        run(&sandbox, &format!("assign class.txt --domain graph --seed 7 -o hw {flags}"))
            .expect_code(0);
        let homework: Value = serde_json::from_str(&sandbox.read("hw/homework.json")).unwrap();
        let graphs =
            homework["students"].as_array().unwrap().iter().map(|student| &student["graph"]);
        assert!(graphs.clone().all(|graph| qualities(graph) == expected), "{flags}");
        assert_eq!(graphs.collect::<HashSet<_>>().len(), 4);

        let mut lengths = HashSet::new();
        for questions in rows(&sandbox, "hw/key.csv").chunks(5) {
            let orders: HashSet<_> = questions.iter().map(|row| &row[3]).collect();
            assert_eq!(orders.len(), 5);
            lengths.insert(orders.iter().map(|order| order.split(", ").count()).sum::<usize>());
        }
        assert_eq!(lengths.len(), 1, "{flags}");
    }
}

#[test]
fn a_sheet_gives_nothing_away_and_stays_as_it_is_when_the_class_grows() {
    let sandbox = Sandbox::new();
    sandbox.write("class.txt", "<b>ann\n");
    let assign = "assign class.txt --domain graph -o hw";
    run(&sandbox, assign).expect_code(0);
    let sheet = sandbox.read("hw/sheets/_b_ann.html");
    let seed = sandbox.read("hw/seed.txt");
    let key = rows(&sandbox, "hw/key.csv");
    let answers = key.iter().flat_map(|row| &row[3..]).map(String::as_str);
    let mut secrets = answers.chain([seed.lines().last().unwrap(), "consistent", "<b>ann"]);
    assert_eq!(secrets.find(|secret| sheet.contains(secret)), None);
    assert!(sandbox.read("hw/keys/_b_ann.html").contains(&key[0][3]));

    sandbox.write("class.txt", "bo\n<b>ann\n");
    run(&sandbox, assign).expect_code(0);
    let refusal = run(&sandbox, &format!("{assign} --rules ties=path")).expect_code(2).stderr;
    assert!(refusal.contains("add --overwrite"), "{refusal}");
    assert_eq!(sandbox.read("hw/sheets/_b_ann.html"), sheet);
}

/// A class whose answers are S A C D G for both parts of DFS, and S A B D C G and S A C G for A*.
fn class(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class.txt", names);
    sandbox.write("g.csv", "S,A,2\nS,B,3\nS,D,5\nA,C,4\nB,D,4\nC,D,1\nC,G,2\nD,G,5\n");
    sandbox.write("h.csv", "S,0\nA,2\nB,2\nC,2\nD,1\nG,0\n");
    let graph = "--domain graph --on g.csv --estimates h.csv --directed --start S --goal G";
    run(&sandbox, &format!("assign class.txt {graph} --solver dfs,astar --points 10 -o hw"))
        .expect_code(0);
    sandbox
}

const RIGHT: &str = "1. DFS order: S, A, C, D, G\n1. DFS path: S, A, C, D, G\n\
                     2. A* order: S, A, B, D, C, G\n2. A* path: S, A, C, G\n";

/// The first letter of each answer's mark, with `?` for a review and `m` for none, and the folder.
fn marks(texts: &[String]) -> (Vec<String>, Sandbox) {
    let sandbox = class(&(0..texts.len()).map(|at| format!("s{at}\n")).collect::<String>());
    for (at, text) in texts.iter().enumerate() {
        let extension = if text.starts_with("<html") { "html" } else { "txt" };
        sandbox.write(&format!("in/s{at}.{extension}"), text);
    }
    run(&sandbox, "grade-class hw in -o out").expect_code(0);
    let letters = |at: usize| {
        let feedback = sandbox.read(&format!("out/feedback/s{at}.txt"));
        let rows =
            feedback.lines().filter(|line| line.starts_with(['1', '2']) && !line.contains(':'));
        let letter = |row: &str| match row.rsplit(' ').next().unwrap() {
            "review" => '?',
            "answer" => 'm',
            verdict => verdict.chars().next().unwrap(),
        };
        rows.map(letter).collect()
    };
    let marks = (0..texts.len()).map(letters).collect();
    (marks, sandbox)
}

#[test]
fn right_answers_are_right_however_they_are_typed() {
    let mut texts = [", ", " ", "-", " -> ", "→", " – ", ";", "", " => ", "\t"]
        .map(|between| RIGHT.replace(", ", between))
        .to_vec();
    texts.extend([
        format!("\u{feff}Ann Lee\r\nHomework 1\r\n\r\n{}Thanks a lot!", RIGHT.to_lowercase().replace('\n', "\r\n")),
        format!("<html><head><title>hw</title></head><p>{}</p>", RIGHT.replace(", ", "-&gt;").replace('\n', "<br>")),
        RIGHT.replace("DFS ", "").replace("A* ", ""),
        "a) Depth-first search.\nStates Expanded: S, A, C, D, G\nPath Returned: S-A-C-D-G\n\
         b) A-star search\nStates expanded:\n  S(0), A(4), B(5), D(6), C(8), G(8)\nPath: S-A-C-G (cost 8)".into(),
        "## **A\\***\n- **Path:** `[S, A, C, G]`\n- **Order:** ['S', 'A', 'B', 'D', 'C']\n\
         Q1 order = SACDG; path = (S, A, C, D, G).".into(),
        "Order\nDFS: S A C D G\nA*: S A B D C G\nPaths\nDFS: S A C D G\nA*: S A C G".into(),
    ]);
    for (marks, text) in marks(&texts).0.iter().zip(&texts) {
        assert_eq!(marks, "rrrr", "{text}");
    }
}

#[test]
fn an_unclear_answer_is_reviewed_and_never_guessed() {
    let last = "2. A* path: S, A, C, G";
    let cases = [
        ("2. A* path: S, A, C, G or S, D, G", "rrr?"),
        ("2. A* path: S, A, C, G\nor maybe S, D, G", "rrr?"),
        ("2. A* path: S, A, C, G\n2. A* path: S, D, G", "rrr?"),
        ("2. A* path: S, A, (C), G", "rrr?"),
        ("2. A* path: S, A, C, G?", "rrr?"),
        ("2. A* path: G <- C <- A <- S", "rrr?"),
        ("2. A* path: S, A, X, G", "rrr?"),
        ("2. A* path:\nthe same as before", "rrr?"),
        ("2. A*: S, D, G", "rrr?"),
        ("Weg von A-Stern: S, A, C, G", "rr??"),
        ("2. A* path: ______", "rrrm"),
        ("2. A* path: S, D, G", "rrrw"),
    ];
    let texts = cases.map(|(typed, _)| RIGHT.replace(last, typed));
    for (marks, (typed, expected)) in marks(&texts).0.iter().zip(cases) {
        assert_eq!(marks, expected, "{typed}");
    }
}

#[test]
fn feedback_says_where_an_answer_strays_and_which_rule_would_explain_it() {
    let [dfs, astar] = ["DFS order: S, A, C, D, G", "A* order: S, A, B, D, C, G"];
    let cases = [
        (
            dfs,
            "DFS order: S D G",
            "step 2, with D in place of A. The answer is S, A, C, D, G. likely cause: it follows other rules: “Try a node's successors in reverse",
        ),
        (
            dfs,
            "DFS order: S A C G",
            "step 4, with G in place of D. The answer is S, A, C, D, G. likely cause: it follows other rules: “Never add a node that was added",
        ),
        (
            dfs,
            "DFS order: S A B D C G",
            "step 3, with B in place of C. The answer is S, A, C, D, G. likely cause: it is the answer for breadth-first search",
        ),
        (
            astar,
            "A* order: S A B D G",
            "step 5, with G in place of C. The answer is S, A, B, D, C, G. likely cause: it follows other rules: “Stop as soon as",
        ),
        (
            astar,
            "A* order: S A B",
            "stops before step 4, which is D. The answer is S, A, B, D, C, G.",
        ),
    ];
    let (_, sandbox) = marks(&cases.map(|(right, typed, _)| RIGHT.replace(right, typed)));
    for (at, (.., expected)) in cases.iter().enumerate() {
        let feedback = sandbox.read(&format!("out/feedback/s{at}.txt"));
        assert!(
            feedback.split_whitespace().collect::<Vec<_>>().join(" ").contains(expected),
            "{feedback}"
        );
    }
}

#[test]
fn a_canvas_class_keeps_decisions_edits_and_earlier_marks() {
    let sandbox = class(
        "Student,ID,SIS Login ID,Section\n\"Lee, Ann\",11,al,A\n=Bo,12,bo,A\nCy,13,cy,A\nDee,14,de,A\n",
    );
    sandbox.write("in/leeann_11_901_answers.txt", RIGHT);
    sandbox.write("in/bo_12_902_answers.txt", RIGHT.replace("S, A, C, G", "=S or D"));
    sandbox.write("in/cy_13_903_scan.pdf", "%PDF");
    let scores = |folder: &str| {
        run(&sandbox, &format!("grade-class hw {folder} -o out")).expect_code(0);
        rows(&sandbox, "out/canvas.csv")
            .into_iter()
            .skip(1)
            .map(|row| row[5].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(scores("in"), ["10", "", "", "0"]);
    assert_eq!(rows(&sandbox, "out/canvas.csv")[2][0], "'=Bo");

    let edit = |file: &str, old: &str, new: &str| {
        sandbox.write(file, sandbox.read(file).replace(old, new))
    };
    edit("out/review.csv", "(12),2. A* path,,", "(12),2. A* path,fail,");
    edit("out/grades.csv", "hw,10,10", "hw,9,10");
    assert_eq!(scores("in"), ["9", "7.5", "", "0"]);
    sandbox.write("late/dee_LATE_14_904_answers.txt", RIGHT);
    assert_eq!(scores("late"), ["9", "7.5", "", "10"]);
}

#[test]
fn full_marks_are_the_homeworks_points_however_those_divide() {
    let sandbox = class("ann\n");
    let graph = "--domain graph --on g.csv --estimates h.csv --directed --start S --goal G";
    let assign = format!("assign class.txt {graph} --solver dfs,astar,bfs --points 10 -o thirds");
    run(&sandbox, &assign).expect_code(0);
    let key = rows(&sandbox, "thirds/key.csv");
    let answer =
        |row: &Vec<String>| format!("{0}. order: {1}\n{0}. path: {2}\n", row[1], row[3], row[4]);
    sandbox.write("in/ann.txt", key.iter().map(answer).collect::<String>());
    for _ in 0..2 {
        let summary = run(&sandbox, "grade-class thirds in -o out").expect_code(0).stdout;
        assert_eq!(rows(&sandbox, "out/grades.csv")[0][2..4], ["10", "10"]);
        assert!(!summary.contains("edits"), "{summary}");
    }
}

#[test]
fn what_no_sheet_can_ask_is_refused() {
    let sandbox = class("ann\n");
    sandbox.write("twins.csv", "S,a,1\nS,A,1\nA,G,1\n");
    for (flags, cause) in [
        ("--solver idastar", "choose from dfs"),
        ("--solver astar:weight=2", "a sheet cannot state `weight=2`"),
        ("--rules ties=random", "random"),
        ("--rules ties=name:ties=path", "given twice"),
        ("--solver bfs,bfs", "a different order for every question"),
        ("--goal G", "takes no --goal"),
        ("--count 3", "needs --length"),
        ("--size 3", "from 7 to 14"),
        ("--estimates h.csv", "goes with --on"),
        ("--on g.csv --goal G", "needs --start"),
        ("--on g.csv --start S --goal G --solver astar", "--estimates"),
        ("--on g.csv --start G --goal S --directed", "no path"),
        ("--on g.csv --start S --goal G --rules duplicates=none", "no path within"),
        ("--on twins.csv --start S --goal G", "rename the node"),
    ] {
        let refusal = run(&sandbox, &format!("assign class.txt --domain graph -o new {flags}"));
        let refusal = refusal.expect_code(2).stderr;
        assert!(refusal.contains(cause) && !sandbox.path("new").exists(), "{flags}: {refusal}");
    }
}
