use super::*;

const SUITE: &str = "datasets = [{ size = '2x4', count = 500, seed = 1 }]\n\
                     solvers = ['astar:manhattan', 'bibfs']\nrepeat = 2\nthreads = 2\n";

/// A sandbox with `SUITE`, and the rows of an unbroken run of it.
fn unbroken() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", SUITE);
    run(&sandbox, "run s.toml -o whole.csv", 0);
    let rows = timeless(&sandbox, "whole.csv");
    (sandbox, rows)
}

/// Seeded numbers below `end`.
fn points(count: usize, end: usize) -> impl Iterator<Item = usize> {
    let step = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1));
    let states = std::iter::successors(Some(20_240_229), step).skip(1).take(count);
    states.map(move |state| (state >> 33) as usize % end)
}

/// Resumes `name`, and checks that it ends as `expected` with every whole row it had, times and all.
#[track_caller]
fn resumes_to(sandbox: &Sandbox, name: &str, expected: &[String]) {
    let before = std::fs::read_to_string(sandbox.path(name)).unwrap_or_default();
    run(sandbox, &format!("run s.toml -o {name} --resume"), 0);
    assert!(timeless(sandbox, name) == expected, "{name} differs from an unbroken run");
    let after = sandbox.read(name);
    let after: std::collections::HashSet<_> = after.split_inclusive('\n').collect();
    assert!(before.split_inclusive('\n').all(|line| !line.ends_with('\n') || after.contains(line)));
}

#[test]
#[ignore = "slow"]
fn a_run_killed_at_twenty_points_resumes_to_the_unbroken_rows() {
    let (sandbox, expected) = unbroken();
    let mut cut_short = 0;
    for (trial, point) in points(20, expected.len()).enumerate() {
        let name = format!("{trial}.csv");
        let mut running = Running::start(&sandbox, &format!("run s.toml -o {name}"));
        running.await_lines(&sandbox, &name, point);
        drop(running);
        cut_short += usize::from(sandbox.read(&name).lines().count() < expected.len());
        resumes_to(&sandbox, &name, &expected);
    }
    assert!(cut_short > 0);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_full_disk_leaves_whole_rows_that_resume_to_the_unbroken_ones() {
    let (sandbox, expected) = unbroken();
    // `ulimit -f` counts in blocks of 512 or 1024 bytes, depending on the shell.
    let blocks = sandbox.read("whole.csv").len() / 1024;
    for (trial, blocks) in points(8, blocks).chain([0, 1]).enumerate() {
        let (name, setup) = (format!("{trial}.csv"), format!("trap '' XFSZ; ulimit -f {blocks}"));
        let finished = run_in_shell(&sandbox, &setup, &format!("run s.toml -o {name}"));
        says(&finished.expect_code(1), &format!("run s.toml -o {name} --resume"));
        let left = std::fs::read_to_string(sandbox.path(&name)).unwrap_or_default();
        assert!(left.is_empty() || left.ends_with('\n'));
        resumes_to(&sandbox, &name, &expected);
    }
}

#[test]
fn a_later_row_reaches_the_disk_while_an_earlier_search_goes_on() {
    let sandbox = with_boards(HARD_FIRST);
    let line = "run boards.txt --solver iddfs --threads 2 -o r.csv";
    let mut running = Running::start(&sandbox, line);
    running.await_lines(&sandbox, "r.csv", 3);
    assert_eq!(column(&sandbox, "r.csv", "instance"), ["2", "3"]);
    for flag in ["--resume", "--overwrite", ""] {
        says(&run(&sandbox, &format!("{line} {flag}"), 2), "another run is writing r.csv");
    }
    drop(running);
    says(&run(&sandbox, &format!("{line} --resume --node-limit 1000"), 0), "1 more, 2 done before");
    assert_eq!(column(&sandbox, "r.csv", "instance"), ["1", "2", "3"]);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_valid_file_and_prints_the_command_that_goes_on() {
    for signal in ["-INT", "-TERM"] {
        let sandbox = with_boards(HARD_FIRST);
        let mut running = Running::start(&sandbox, "run boards.txt --solver iddfs --threads 2");
        running.await_lines(&sandbox, "results/boards.csv", 3);
        let kill = format!("kill {signal} {}", running.0.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        let said = std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap();
        assert_eq!(running.0.wait().unwrap().code(), Some(130));
        assert_eq!(column(&sandbox, "results/boards.csv", "status"), ["solved"; 2]);
        let command = said.lines().last().unwrap();
        let arguments = &command[command.find(" run boards.txt").unwrap()..];
        run(&sandbox, &format!("{arguments} --node-limit 1000"), 0);
        assert_eq!(column(&sandbox, "results/boards.csv", "instance"), ["1", "2", "3"]);
    }
}

#[test]
fn added_boards_solvers_and_repeats_fall_into_place() {
    let sandbox = with_boards(&BOARDS[..36]);
    run(&sandbox, "run boards.txt --solver bibfs -o r.csv", 0);
    let before = sandbox.read("r.csv");
    sandbox.write("boards.txt", BOARDS);
    let line = "run boards.txt --solver table,bibfs,idastar:manhattan --repeat 2";
    let preview = run(&sandbox, &format!("{line} -o r.csv --resume --dry-run"), 0);
    assert!(preview.stdout.contains("Still to do: 22") && sandbox.read("r.csv") == before);
    run(&sandbox, &format!("{line} -o r.csv --resume"), 0);
    run(&sandbox, &format!("{line} -o whole.csv"), 0);
    assert_eq!(timeless(&sandbox, "r.csv"), timeless(&sandbox, "whole.csv"));
    assert!(before.lines().all(|row| sandbox.read("r.csv").contains(row)));
}

#[test]
fn limit_rows_are_redone_only_on_request_and_under_a_larger_limit() {
    let sandbox = with_boards(BOARDS);
    let line = "run boards.txt --solver bfs -o r.csv";
    run(&sandbox, &format!("{line} --node-limit 100"), 0);
    let before = sandbox.read("r.csv");
    says(&run(&sandbox, &format!("{line} --resume"), 0), "--retry-limits");
    says(&run(&sandbox, &format!("{line} --retry-limits --node-limit 50"), 0), "no larger");
    assert_eq!(sandbox.read("r.csv"), before);
    run(&sandbox, &format!("{line} --resume --retry-limits --node-limit 1e6"), 0);
    assert_eq!(column(&sandbox, "r.csv", "length"), ["19", "0", "1", ""]);
    assert!(sandbox.read("r.csv").lines().skip(2).eq(before.lines().skip(2)));
}

#[test]
fn rows_that_are_not_this_experiments_are_refused_and_left_alone() {
    let sandbox = with_boards(BOARDS);
    sandbox.write("changed/boards.txt", BOARDS.replace("7 0 8", "0 7 8"));
    sandbox.write("fewer/boards.txt", &BOARDS[..36]);
    sandbox.write("renamed.txt", BOARDS);
    run(&sandbox, "run boards.txt --solver table --repeat 2 -o r.csv", 0);
    let state = || (sandbox.read("r.csv"), sandbox.read("r.meta.json"));
    let before = state();
    for (arguments, reason) in [
        ("changed/boards.txt --solver table --repeat 2", "line 6: cannot resume: board 3"),
        ("boards.txt --solver table --repeat 2 --goal first", "the goal of board 1"),
        ("fewer/boards.txt --solver table --repeat 2", "board 3 of boards is not in"),
        ("renamed.txt --solver table --repeat 2", "the dataset `boards`"),
        ("boards.txt --solver bibfs --repeat 2", "the solver `table`"),
        ("boards.txt --solver table", "repeat 2"),
        ("boards.txt --solver table --repeat 2 --shard 1/2", "as shard 1/2"),
    ] {
        says(&run(&sandbox, &format!("run {arguments} -o r.csv --resume"), 2), reason);
        assert_eq!(state(), before);
    }
}

#[test]
fn damage_inside_the_file_is_not_taken_for_a_torn_end() {
    let sandbox = with_boards(BOARDS);
    run(&sandbox, "run boards.txt --solver table -o r.csv", 0);
    let good = sandbox.read("r.csv");
    let second = good.lines().nth(2).unwrap();
    for (damaged, reason) in [
        (good.replace("boards,2,", "boards,\"2,"), "line 3"),
        (good.replace("boards,2,", "boards,\"2,").trim_end().to_owned(), "line 3"),
        (good.replacen("solved", "salved", 1), "line 2: `status`"),
        (format!("{good}{second}\n"), "doubled"),
        ("my notes".to_owned(), "not the header"),
    ] {
        sandbox.write("r.csv", &damaged);
        says(&run(&sandbox, "run boards.txt --solver table -o r.csv --resume", 2), reason);
        assert_eq!(sandbox.read("r.csv"), damaged);
    }
}
