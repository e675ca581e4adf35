//! A scratch folder to run the program in.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The program, or the script that starts it under an emulator.
pub fn program() -> String {
    std::env::var("TILEBENCH_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_tilebench").to_owned())
}

/// Our `PATH`, after the folder of Python itself. The tests start Python many hundreds of times, and
/// a version manager's wrapper takes longer than their programs do.
pub static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let mut ask = Command::new("python3");
    ask.args(["-c", "import os, sys; print(os.path.dirname(sys.executable))"]);
    let python = PathBuf::from(finish(ask, b"").expect_code(0).stdout.trim());
    let ours = std::env::var_os("PATH").unwrap();
    std::env::join_paths([python].into_iter().chain(std::env::split_paths(&ours))).unwrap()
});

pub struct Sandbox(tempfile::TempDir);

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program, set to run in this folder, with a table cache that all tests share.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(program());
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
        command.args(args).current_dir(self.0.path()).env("TILEBENCH_CACHE", cache);
        command.env("PATH", &*PATH);
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Finished {
        finish(self.command(args), input.as_ref())
    }
}

pub fn finish(mut command: Command, input: &[u8]) -> Finished {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Finished {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

impl Finished {
    #[track_caller]
    pub fn expect_code(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}
