//! A program's three pipes, each on a thread of its own, so that none can block the watcher.
//!
//! The threads are never joined: a process that escaped could hold a pipe open for ever. Each ends
//! when its pipe closes or nobody listens any more.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::{thread, time::Duration};

/// How much of the end of standard error is kept.
const ERRORS_KEPT: usize = 64 << 10;

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub struct Pipes {
    chunks: Receiver<Chunk>,
    open: bool,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Pipes {
    /// Starts to write `input`, after which standard input is closed, and to read.
    pub fn attach(child: &mut Child, input: String) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        if let Some(mut stdin) = child.stdin.take() {
            // A program is free to end without reading, so a failed write is no error.
            thread::Builder::new().spawn(move || {
                crate::family::survive_broken_pipes();
                stdin.write_all(input.as_bytes())
            })?;
        }
        if let Some(stdout) = child.stdout.take() {
            forward(stdout, Chunk::Output, sender.clone())?;
        }
        if let Some(stderr) = child.stderr.take() {
            forward(stderr, Chunk::Errors, sender)?;
        }
        Ok(Self { chunks, open: true, output: Vec::new(), errors: Vec::new() })
    }

    /// Takes one piece of what the program has printed, waiting no longer than `patience`.
    pub fn collect(&mut self, patience: Duration) {
        match self.chunks.recv_timeout(patience) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.errors.extend(bytes);
                if let Some(excess @ 1..) = self.errors.len().checked_sub(ERRORS_KEPT) {
                    // What began within a character would not pass for UTF-8.
                    let tail = self.errors[excess..].iter().take_while(|&&byte| byte >> 6 == 0b10);
                    self.errors.drain(..excess + tail.count());
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if self.open => self.open = false,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
        }
    }

    /// Whether more may come.
    pub fn open(&self) -> bool {
        self.open
    }

    pub fn output_bytes(&self) -> u64 {
        self.output.len() as u64
    }

    pub fn errors(&self) -> String {
        text(&self.errors)
    }

    pub fn output(&self) -> String {
        text(&self.output)
    }
}

/// Reads it as a file would be read. A file that is not text is refused, but a program that has
/// printed stray bytes may still have printed its answer or the cause of its crash.
fn text(bytes: &[u8]) -> String {
    let decoded = tilebench_files::decode(bytes).map(|decoded| decoded.text);
    decoded.unwrap_or_else(|_| String::from_utf8_lossy(bytes)).into_owned()
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(bytes @ 1..) if sender.send(wrap(buffer[..bytes].to_vec())).is_ok() => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
