//! Real processes under limits. `sh` plays the program.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tilebench_program::{Error, Exit, Limits, Program, Run};

static NEVER: AtomicBool = AtomicBool::new(false);

fn script(text: &str) -> Program {
    Program::new(["sh", "-c", text]).unwrap()
}

fn run(text: &str, limits: Limits) -> Run {
    script(text).run(String::new(), limits, &NEVER).unwrap()
}

fn soon(mut done: impl FnMut() -> bool) -> bool {
    (0..2000).any(|_| done() || (thread::sleep(Duration::from_millis(10)), false).1)
}

/// Leaves an orphan in a session of its own, whose number is in the file `pid`.
const ESCAPE: &str = "(setsid sh -c 'echo $$ >new; mv new pid; exec sleep 60' &); until [ -e pid ]; do sleep 0.01; done";

fn escaped_lives(folder: &Path) -> bool {
    Path::new("/proc").join(fs::read_to_string(folder.join("pid")).unwrap().trim()).exists()
}

#[test]
fn an_instance_arrives_whole_and_no_shell_reads_it() {
    for command in ["cat", "printf '%s\\n' {board}"] {
        let run = Program::parse(command).unwrap().run_on("$HOME; *", Limits::default(), &NEVER);
        assert_eq!(run.unwrap().output, "$HOME; *\n");
    }
    assert!(matches!(Program::parse("a 'b"), Err(Error::Quote(_))));
    let missing = Program::parse("./none").unwrap().run_on("", Limits::default(), &NEVER);
    assert!(matches!(missing, Err(Error::Start { .. })));
}

#[test]
fn output_is_read_as_a_file_is_and_stray_bytes_hide_nothing() {
    for (printed, text) in [
        (r"\357\273\277ul", "ul"),
        (r"\377\376u\000l\000", "ul"),
        (r"Jos\351 Garc\355a", "José García"),
        (r"\000 ul", "\0 ul"),
    ] {
        let run = run(&format!("printf '{printed}'; printf '{printed}' >&2"), Limits::default());
        assert_eq!([run.output, run.errors], [text; 2]);
    }
    // Only the end is kept, and one of these cuts falls within a character.
    for end in ["", "."] {
        let long = format!("yes é | head -n 40000 | tr -d '\\n' >&2; printf '{end}' >&2");
        assert!(run(&long, Limits::default()).errors.starts_with("éé"));
    }
}

#[test]
fn each_ending_is_told_apart() {
    let limits = Limits::default().memory(30 << 20).output(1 << 20);
    let crashed = run("echo ValueError: no >&2; exit 3", limits);
    assert_eq!(crashed.describe(), "ended with exit code 3: ValueError: no");
    assert!(run("kill -TERM 0", limits).describe().contains("SIGTERM"));
    assert_eq!(run("yes", limits).exit, Exit::Flooded);
    assert_eq!(run("sleep 60", limits.time(Duration::from_millis(50))).exit, Exit::TimedOut);
    let stopped = run("kill -STOP $$", limits.time(Duration::from_millis(200)));
    assert_eq!(stopped.exit, Exit::TimedOut);
    let hog = run("head -c 500000000 /dev/zero | tail -n 1 | wc -c", limits);
    assert_eq!(hog.exit, Exit::OutOfMemory);
    let unread = script("true").run("x".repeat(1 << 20), limits, &NEVER).unwrap();
    assert_eq!(unread.exit, Exit::Success);
}

#[test]
#[cfg(target_os = "linux")]
fn time_and_memory_are_the_programs_own() {
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    let idle = run("sleep 0.3", Limits::default());
    assert!(idle.wall >= Duration::from_millis(300) && idle.cpu < Duration::from_millis(150));
    assert!(idle.peak_memory.unwrap() < 20 << 20, "{idle:?}");
    drop(ballast);
    // The system ends the child after one second of CPU time, however busy the machine is.
    let busy = run("(ulimit -t 1; while :; do :; done); true", Limits::default());
    assert!((0.9..1.5).contains(&busy.cpu.as_secs_f64()), "{busy:?}");
    let large = run("dd if=/dev/zero of=/dev/null bs=200M count=1", Limits::default());
    assert!((200 << 20..220 << 20).contains(&large.peak_memory.unwrap()), "{large:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_ends_its_own_descendants_and_no_others() {
    use std::os::unix::process::CommandExt;
    let mut ours = Command::new("sleep").arg("60").process_group(0).spawn().unwrap();
    thread::scope(|scope| {
        for number in 0..8 {
            scope.spawn(move || {
                let folder = tempfile::tempdir().unwrap();
                let program = script(&format!("{ESCAPE}; sleep 0.{number}; echo {number}"));
                let run = program.in_folder(folder.path()).run_on("", Limits::default(), &NEVER);
                assert_eq!(run.unwrap().output, format!("{number}\n"));
                assert!(!escaped_lives(folder.path()));
            });
        }
    });
    assert!(ours.try_wait().unwrap().is_none());
    ours.kill().unwrap();
    ours.wait().unwrap();
}

#[test]
fn cancelling_ends_a_run_at_once() {
    let (cancel, started) = (AtomicBool::new(false), Instant::now());
    thread::scope(|scope| {
        let run = scope.spawn(|| script("sleep 60").run_on("", Limits::default(), &cancel));
        thread::sleep(Duration::from_millis(50));
        cancel.store(true, Ordering::Relaxed);
        assert!(matches!(run.join().unwrap(), Err(Error::Cancelled)));
    });
    assert!(started.elapsed() < Duration::from_secs(30));
}

#[test]
#[cfg(target_os = "linux")]
fn descendants_end_when_the_host_is_killed() {
    if env::var_os("PLAY_THE_HOST").is_some() {
        run(&format!("{ESCAPE}; sleep 60"), Limits::default());
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut host = Command::new(env::current_exe().unwrap());
    host.arg("descendants_end_when").env("PLAY_THE_HOST", "1").current_dir(&folder);
    let mut host = host.stdout(Stdio::null()).spawn().unwrap();
    assert!(soon(|| folder.path().join("pid").exists()) && escaped_lives(folder.path()));
    host.kill().unwrap();
    host.wait().unwrap();
    assert!(soon(|| !escaped_lives(folder.path())));
}
