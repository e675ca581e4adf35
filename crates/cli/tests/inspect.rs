//! `inspect`, and through it every sample: as it is, and as Windows and spreadsheets save it.

use std::path::Path;

use tilebench_puzzle::Board;
use tilebench_solvers::{Case, CostModel, Registry, TableStore};

use crate::support::Sandbox;

/// What `EXPECTED.tsv` says in words, as the words that the program must print.
const MESSAGES: [(&str, &[&str]); 7] = [
    ("a warning that line 3 lost its leading 0", &["line 3: 8 digits", "leading 0"]),
    ("a warning that both reach the snail goal", &["both can with --goal snail"]),
    ("a warning that line 3 states 44", &["line 3: states 44 moves", "has 42"]),
    ("a warning that all reach --goal first", &["all can with --goal first"]),
    ("error: 2x3 or 3x2, asks for --size", &["2x3 or 3x2", "--size"]),
    (
        "error: line 2, tile 5 twice and 6 missing",
        &["line 2: tile 5 appears twice and tile 6 is missing"],
    ),
    (
        "error: line 2, 8 tiles where the others have 9",
        &["line 2: 8 tiles where the others have 9"],
    ),
];

/// Each sample's name, bytes, flags and expected result.
fn samples() -> Vec<(String, Vec<u8>, Vec<String>, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/dataset/tests/samples");
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let sample = |line: &str| {
        let [name, flags, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let flags = flags.split_whitespace().map(str::to_owned).collect();
        (name.to_owned(), std::fs::read(folder.join(name)).unwrap(), flags, expected.to_owned())
    };
    let samples: Vec<_> = table.lines().skip(1).map(sample).collect();
    assert_eq!(samples.len() + 1, folder.read_dir().unwrap().count());
    samples
}

/// The clean CSV of a file, which is empty after an error, and the messages.
fn clean(name: &str, bytes: &[u8], flags: &[String]) -> (String, String) {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    let flags = flags.iter().map(String::as_str);
    let args: Vec<_> = ["inspect", name, "-o", "clean.csv"].into_iter().chain(flags).collect();
    let finished = sandbox.run(&args);
    let written = sandbox.path("clean.csv").exists();
    let messages = finished
        .stderr
        .lines()
        .filter(|line| line.starts_with("warning:") || line.starts_with("error:"));
    let messages = messages.collect::<Vec<_>>().join("\n");
    finished.expect_code(if written { 0 } else { 2 });
    (if written { sandbox.read("clean.csv") } else { String::new() }, messages)
}

#[test]
fn every_sample_gives_its_expected_result() {
    let solver = Registry::builtin().solver("idastar:manhattan").unwrap();
    for (name, bytes, flags, expected) in samples() {
        let (csv, messages) = clean(&name, &bytes, &flags);
        let rows: Vec<_> =
            csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
        let length = |row: &csv::StringRecord| {
            let board = |column: usize| Board::parse(&row[column], row[1].parse().ok()).unwrap();
            let case = Case::tiles(&board(2), &board(3), CostModel::Unit);
            let solver = solver.prepare_for(&case, &TableStore::in_memory()).unwrap();
            let length = solver.answer(&case, &Default::default()).length();
            length.map_or("unsolvable".to_owned(), |length| length.to_string())
        };
        let mut quiet = true;
        for part in expected.split("; ") {
            if let Some((_, words)) = MESSAGES.iter().find(|(said, _)| *said == part) {
                assert!(words.iter().all(|words| messages.contains(words)), "{name}: {messages}");
                assert_eq!(part.starts_with("error"), rows.is_empty(), "{name}");
                quiet = false;
            } else if let Some(labels) = part.strip_prefix("labels ") {
                assert_eq!(
                    rows.iter().map(|row| &row[0]).collect::<Vec<_>>().join(", "),
                    labels,
                    "{name}"
                );
            } else {
                assert_eq!(
                    rows.iter().map(length).collect::<Vec<_>>().join(" "),
                    part,
                    "{name}: {messages}"
                );
            }
        }
        assert_eq!(messages.is_empty(), quiet, "{name}: {messages}");
    }
}

#[test]
fn every_sample_reads_the_same_as_windows_and_spreadsheets_save_it() {
    for (name, bytes, flags, _) in samples() {
        let Ok(text) = str::from_utf8(&bytes) else { continue };
        let lines = |change: &dyn Fn(&str) -> String| -> String {
            text.trim_start_matches('\u{feff}').lines().map(|line| change(line) + "\r\n").collect()
        };
        let windows = lines(&str::to_owned);
        let mut forms = vec![
            format!("\u{feff}{}", windows.trim_end()).into_bytes(),
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.replace('\n', "").into_bytes(),
        ];
        // A spreadsheet pads each row to the widest, and may have split it at its spaces.
        if !text.contains([',', ';', '|', '/', ':', '#']) {
            let width = text.lines().map(|line| line.split_whitespace().count()).max().unwrap();
            for separator in [",", ";", "\t"] {
                let padded = |line: &str| {
                    let cells = line.split_whitespace().chain(std::iter::repeat(""));
                    cells.take(width).collect::<Vec<_>>().join(separator)
                };
                forms.extend((name != "short-line.txt").then(|| lines(&padded).into_bytes()));
            }
            forms.push(lines(&|line| format!("\"{line}\",,")).into_bytes());
        }
        let original = clean(&name, &bytes, &flags);
        for form in forms {
            assert_eq!(clean(&name, &form, &flags), original, "{}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn the_summary_shows_what_was_read() {
    let input = "p 1 2 3 4 5 6 7 x 8 1\nq 1 2 3 4 5 6 x 7 8 4\nr 1 2 3 4 5 6 7 x 8 1\ns 2 1 3 4 5 6 7 8 x 9\n";
    let shown = Sandbox::new().run_with_input(&["inspect", "-"], input).expect_code(0);
    let expected = "\
dataset     stdin
layout      one board a line
size        3x3
goal        last (1 2 3 4 5 6 7 8 0), the default
boards      4
first       instance p
            1 2 3
            4 5 6
            7 _ 8
duplicates  1 (instance r repeats p)
solvable    3 of 4; for each usual goal: last 3, first 3, snail 1
stated      lengths for 4: 2 right, 2 wrong
lengths     1 to 2, mean 1.33
             1: 2 ##
             2: 1 #
";
    assert_eq!(shown.stdout, expected);
    assert!(
        shown
            .stderr
            .contains("line 2: states 4 moves for board q, but its shortest solution has 2")
    );
    assert!(
        shown
            .stderr
            .contains("line 4: states 9 moves for board s, but it cannot reach the goal last")
    );
}

#[test]
fn the_clean_form_never_replaces_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("in/b.txt", "1 2 3/4 5 6/7 x 8");
    for input in ["in/b.txt", "in"] {
        let refused =
            sandbox.run(&["inspect", input, "-o", "./in/b.txt", "--overwrite"]).expect_code(2);
        assert!(refused.stderr.contains("is an input, which is never replaced"));
    }
    let clean = sandbox.run(&["inspect", "in", "-o", "-"]).expect_code(0).stdout;
    assert_eq!(
        clean,
        "# tilebench dataset 1\n# size: 3x3\n# goal: last\n# instance: b\n1 2 3 4 5 6 7 0 8\n"
    );
}

#[test]
fn a_goal_may_be_any_notation_or_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("b.txt", "281463075");
    sandbox.write("goal.txt", "Goal state:\n1 2 3\n8 _ 4\n7 6 5\n");
    for goal in
        ["SNAIL", "1238x4765", "[[1,2,3],[8,0,4],[7,6,5]]", "1 2 3\n8 9 4\n7 6 5", "goal.txt"]
    {
        let shown = sandbox.run(&["inspect", "b.txt", "--goal", goal]).expect_code(0);
        assert!(
            shown.stdout.contains("goal        snail") && shown.stdout.contains("12 to 12"),
            "{goal}"
        );
    }
}
