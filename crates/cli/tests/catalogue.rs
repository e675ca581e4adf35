//! `space`, `list`, `tables`, `completions` and `man`.

use tilebench::solvers::Registry;

use crate::support::{Sandbox, finish};

#[test]
fn space_prints_depths_and_in_text_the_mean_and_the_hardest() {
    let sandbox = Sandbox::new();
    let csv = sandbox.run(&["space", "--size", "2x2", "--format", "csv"]).expect_code(0).stdout;
    assert_eq!(
        csv.lines().collect::<Vec<_>>(),
        ["depth,states", "0,1", "1,2", "2,2", "3,2", "4,2", "5,2", "6,1"]
    );
    let text = sandbox.run(&["space"]).expect_code(0).stdout;
    assert!(
        ["21.9724", "8 6 7 2 5 4 3 0 1", "6 4 7 8 5 0 3 2 1"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    sandbox.run(&["space", "-o", "depths.svg"]).expect_code(0);
    assert!(sandbox.read("depths.svg").contains("<svg"));
    assert!(sandbox.run(&["space", "--size", "4x4"]).expect_code(2).stderr.contains("12 cells"));
}

#[test]
fn list_and_help_name_everything_in_the_registry() {
    let registry = Registry::builtin();
    for args in [&["list"][..], &["run", "--help"], &["solve", "--help"]] {
        let text = Sandbox::new().run(args).expect_code(0).stdout;
        assert!(registry.algorithms().iter().all(|entry| text.contains(entry.name())), "{text}");
        assert!(registry.heuristics().iter().all(|entry| text.contains(entry.name())), "{text}");
    }
}

#[test]
fn list_calls_optimal_only_what_is_and_gives_each_algorithm_its_own_defaults() {
    let (sandbox, registry) = (Sandbox::new(), Registry::builtin());
    let rows = |topic| {
        let text = sandbox.run(&["list", topic, "--format", "csv"]).expect_code(0).stdout;
        let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
        rows.collect::<Vec<_>>()
    };
    let options = rows("options");
    for row in rows("algorithms") {
        let (name, solver) = (&row[0], registry.solver(&row[0]).unwrap());
        assert_eq!(&row[1] == "yes", solver.is_optimal() && !solver.is_anytime(), "{name}");
        if &row[1] == "with weight=1" {
            assert!(registry.solver(&format!("{name}:weight=1")).unwrap().is_optimal());
        }
        for key in row[4].split(' ') {
            let is_for = |names: &str| names.is_empty() || names.split(' ').any(|it| it == name);
            let option = options.iter().find(|option| &option[0] == key && is_for(&option[3]));
            assert_eq!(option.unwrap()[1].split(',').next(), solver.option(key), "{name} {key}");
        }
    }
    let text = sandbox.run(&["list", "algorithms"]).stdout;
    assert!(text.contains("every move costs 1: bfs, table, bibfs."), "{text}");
}

#[test]
fn tables_are_built_listed_and_removed_and_other_files_are_left() {
    let sandbox = Sandbox::new();
    sandbox.write("cache/notes.table", "mine");
    let tables = |args: &[&str]| {
        let mut command = sandbox.command(&[&["tables"], args].concat());
        command.env("TILEBENCH_CACHE", sandbox.path("cache"));
        finish(command, b"").expect_code(0)
    };
    assert!(tables(&["build", "pdb", "--size", "3x3"]).stderr.contains("building table"));
    assert_eq!(tables(&["build", "pdb", "--size", "3x3"]).stderr, "");
    tables(&["build", "pdb", "--size", "2x3"]);
    assert!(tables(&[]).stdout.contains("4 cached"));
    assert_eq!(tables(&["remove", "pdb", "--size", "3x3"]).stdout.lines().count(), 2);
    assert_eq!(tables(&["remove", "--all"]).stdout.lines().count(), 2);
    assert!(tables(&["list"]).stdout.contains("0 cached"));
    assert_eq!(sandbox.read("cache/notes.table"), "mine");
}

/// `flock` as on NFS, where an exclusive lock needs a file that is open for writing.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const NFS_FLOCK: &str = "
    #include <errno.h>
    #include <fcntl.h>
    #include <sys/file.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int flock(int file, int how) {
        if ((how & LOCK_EX) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY) {
            errno = EBADF;
            return -1;
        }
        return syscall(SYS_flock, file, how);
    }";

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn the_remains_of_a_killed_build_are_removed_on_nfs_and_a_live_build_is_left() {
    let sandbox = Sandbox::new();
    sandbox.write("nfs.c", NFS_FLOCK);
    let mut cc = std::process::Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", "nfs.so", "nfs.c"]).current_dir(sandbox.path(""));
    finish(cc, b"").expect_code(0);
    for name in ["dead.lock", "dead.1.partial", "live.lock", "live.1.partial"] {
        sandbox.write(&format!("cache/pdb-v2-{name}"), "");
    }
    let live = std::fs::File::create(sandbox.path("cache/pdb-v2-live.lock")).unwrap();
    live.lock().unwrap();
    let mut command = sandbox.command(&["tables", "remove", "--all"]);
    command.env("TILEBENCH_CACHE", sandbox.path("cache")).env("LD_PRELOAD", sandbox.path("nfs.so"));
    finish(command, b"").expect_code(0);
    let is_left = |name| sandbox.path(&format!("cache/pdb-v2-{name}.1.partial")).exists();
    assert_eq!(["dead", "live"].map(is_left), [false, true]);
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["completions", "bash"]).expect_code(0).stdout.contains("--time-limit"));
    assert!(sandbox.run(&["man"]).expect_code(0).stdout.contains(".TH tilebench"));
    sandbox.run(&["man", "-o", "man1"]).expect_code(0);
    assert!(sandbox.read("man1/tilebench-run.1").contains("resume"));
}
