use super::*;

const LINE: &str = "run boards.csv --solver bibfs,table,astar:manhattan --repeat 2";

/// A sandbox with the shards `1.csv`, `2.csv` and so on.
fn sharded(count: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let rows = ["=a", "b", "\"c, d\"", "e"].iter().zip(BOARDS.lines());
    let rows: String = rows.map(|(label, board)| format!("{label},{board}\n")).collect();
    sandbox.write("boards.csv", format!("instance,board\n{rows}"));
    for shard in 1..=count {
        run(&sandbox, &format!("{LINE} --shard {shard}/{count} -o {shard}.csv"), 0);
    }
    sandbox
}

#[test]
fn merged_shards_are_the_unsharded_file() {
    for count in [1, 3, 13] {
        let sandbox = sharded(count);
        let shards: Vec<_> = (1..=count).rev().map(|shard| format!("{shard}.csv")).collect();
        run(&sandbox, &format!("merge {} -o merged.csv", shards.join(" ")), 0);
        run(&sandbox, &format!("{LINE} -o whole.csv"), 0);
        assert_eq!(timeless(&sandbox, "merged.csv"), timeless(&sandbox, "whole.csv"));
        let datasets = |name| metadata(&sandbox, name)["datasets"].clone();
        assert_eq!(datasets("merged.meta.json"), datasets("whole.meta.json"));
        says(&run(&sandbox, &format!("{LINE} -o merged.csv --resume"), 0), "0 more, 24 done");
    }
}

#[test]
fn a_merge_names_what_is_missing_doubled_or_foreign() {
    let sandbox = sharded(3);
    run(&sandbox, &format!("{LINE} --shard 1/3 --goal first -o foreign.csv"), 0);
    let refuses = |shards: &str, reason: &str| {
        says(&run(&sandbox, &format!("merge {shards} -o merged.csv"), 1), reason);
        assert!(!sandbox.path("merged.csv").exists());
    };
    refuses("1.csv 3.csv", "shard 2 of 3 is missing");
    refuses("1.csv 2.csv 3.csv 2.csv", "shard 2/3 is doubled");
    refuses("foreign.csv 2.csv 3.csv", "foreign.csv is from another experiment");
    let (good, other) = (sandbox.read("1.csv"), sandbox.read("2.csv"));
    let [first, stranger] =
        [&good, &other].map(|text| format!("{}\n", text.lines().nth(1).unwrap()));
    for (text, reason) in [
        (good.replace(&first, ""), "missing 1 of its 8 rows, first bibfs on board =a of boards"),
        (format!("{good}{first}"), "line 10: the row of bibfs on board =a of boards is doubled"),
        (format!("{good}{stranger}"), "is not in shard 1/3"),
        (sandbox.read("foreign.csv"), "another experiment"),
    ] {
        sandbox.write("1.csv", text);
        refuses("1.csv 2.csv 3.csv", reason);
    }
    run(&sandbox, "merge 1.csv 2.csv 3.csv -o 2.csv --overwrite", 2);
    assert_eq!(sandbox.read("2.csv"), other);
    for line in ["merge 1.csv 2.csv 3.csv -o -", "slurm four-algorithms --shards 2 -o -"] {
        says(&run(&sandbox, line, 2), "standard output");
    }
}

#[cfg(unix)]
#[test]
fn a_killed_merge_blocks_neither_the_next_nor_slurm() {
    let sandbox = sharded(2);
    sandbox.write("s.toml", "datasets = ['boards.csv']");
    let merge = "merge 1.csv 2.csv -o all.csv";
    // The system kills it at the write that passes the limit.
    assert_eq!(run_in_shell(&sandbox, "ulimit -c 0; ulimit -f 1", merge).code, None);
    assert!(!sandbox.path("all.csv").exists());
    // An empty file, as a run leaves that is killed at its start, is no obstacle either.
    sandbox.write("all.csv", "");
    run(&sandbox, "slurm s.toml --shards 2 -o all.csv", 0);
    run(&sandbox, merge, 0);
    assert_eq!(records(&sandbox, "all.csv").len(), 24);
}

#[cfg(unix)]
#[test]
fn a_merge_leaves_the_draft_of_another_alone_until_that_has_ended() {
    let sandbox = sharded(2);
    let (merge, name) = ("merge 1.csv 2.csv -o all.csv", "all.csv.tilebench-draft");
    sandbox.write(name, "half");
    let draft = std::fs::File::options().write(true).open(sandbox.path(name)).unwrap();
    draft.lock().unwrap();
    says(&run(&sandbox, merge, 2), "another run is writing all.csv");
    assert!(sandbox.read(name) == "half" && !sandbox.path("all.meta.json").exists());
    draft.unlock().unwrap();
    run(&sandbox, merge, 0);
    assert!(!sandbox.path(name).exists());
}

#[test]
fn results_from_unlike_cpus_are_marked() {
    let sandbox = sharded(2);
    run(&sandbox, "merge 1.csv 2.csv -o alike.csv", 0);
    assert_eq!(metadata(&sandbox, "alike.meta.json")["unlike_cpus"], false);
    let mut second = metadata(&sandbox, "2.meta.json");
    second["runs"][0]["cpu"] = "Z80".into();
    sandbox.write("2.meta.json", second.to_string());
    says(&run(&sandbox, "merge 1.csv 2.csv -o unlike.csv", 0), "unlike CPUs");
    assert_eq!(metadata(&sandbox, "unlike.meta.json")["unlike_cpus"], true);
}

#[cfg(unix)]
#[test]
fn slurm_scripts_run_the_suite_from_a_path_with_spaces_and_quotes() {
    let sandbox = Sandbox::new();
    let folder = "it's \"a\" $test `x`";
    let (suite, output) = (format!("{folder}/s.toml"), format!("{folder}/all.csv"));
    sandbox.write(&format!("{folder}/boards.txt"), BOARDS);
    sandbox.write(&suite, "datasets = ['boards.txt']\nsolvers = ['bibfs', 'table']");
    let flags = words("--shards 2 --partition short --account a1 --time 90m --mem 1.5GiB");
    sandbox.run(&[&["slurm", &suite, "-o", &output], &flags[..]].concat()).expect_code(0);
    let script = sandbox.read(&format!("{folder}/all.slurm/shard.sh"));
    for option in ["partition=short", "account=a1", "time=1:30:00", "mem=1536M"] {
        assert!(script.contains(&format!("\n#SBATCH --{option}\n")), "{script}");
    }
    for (script, task) in [("shard", "2"), ("shard", "1"), ("shard", "1"), ("merge", "")] {
        let mut shell = std::process::Command::new("sh");
        shell.arg(sandbox.path(&format!("{folder}/all.slurm/{script}.sh")));
        shell.env("SLURM_ARRAY_TASK_ID", task);
        crate::support::finish(shell, b"").expect_code(0);
    }
    sandbox.run(&["run", &suite, "-o", "local.csv"]).expect_code(0);
    assert_eq!(timeless(&sandbox, &output), timeless(&sandbox, "local.csv"));
    sandbox.run(&["slurm", &suite, "--shards", "2", "--account", "a\necho b"]).expect_code(2);
}

#[cfg(unix)]
#[test]
fn slurm_refuses_what_the_allocation_cannot_hold_or_sbatch_would_misread() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", BOARDS);
    let limits = "time-limit = '10m'\nmemory-limit = '1G'";
    sandbox.write("s.toml", format!("datasets = ['boards.txt']\nsolvers = ['bibfs']\n{limits}"));
    for (flags, cause) in [
        ("--time 10", "raise --time"),
        ("--time 2h --sbatch=--time=9:30", "raise --time"),
        ("--mem 3G --threads 4", "may take 4 GiB"),
        ("--sbatch=--mem-per-cpu=500", "raise --mem"),
        ("--time 1.5", "whole minutes"),
        ("--time 1:2:3:4", "whole minutes"),
        ("--mem 1.5", "whole number"),
        ("--sbatch=--arr=1-5", "--shards"),
    ] {
        let ran = sandbox.run(&words(&format!("slurm s.toml --shards 2 {flags}")));
        assert!(ran.expect_code(2).stderr.contains(cause), "{flags}");
    }
    assert!(!sandbox.path("results").exists());

    let flags =
        "--time 11 --mem 64G --sbatch=--exclusive --sbatch=--qos=q --sbatch=--output=%j.log";
    sandbox.run(&words(&format!("slurm s.toml --shards 2 {flags}"))).expect_code(0);
    let [shard, merge, submit] = ["shard", "merge", "submit"]
        .map(|name| sandbox.read(&format!("results/s.slurm/{name}.sh")));
    assert!(shard.contains("--exclusive") && shard.contains("--mem=64G"), "{shard}");
    assert!(
        !merge.contains("--exclusive") && merge.contains("--mem=4G\n#SBATCH --qos=q"),
        "{merge}"
    );
    assert!(submit.contains("/%j.log") && !submit.contains("$logs/"), "{submit}");
}
