//! `lab` as a process. The lab's own crate tests its answers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::support::Sandbox;

/// A lab that does not outlive its test.
struct Lab(Child);

impl Drop for Lab {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "slow"]
fn a_race_on_a_hundred_pancakes_keeps_within_512_mib() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["lab", "--port", "0", "--no-open"]);
    let mut lab = Lab(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut address = String::new();
    BufReader::new(lab.0.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
    let host = address.split('/').nth(2).unwrap();

    let stack: Vec<_> = (1..=100).map(|place| (place * 37 % 101).to_string()).collect();
    let problem = json!({"domain": "pancake", "text": stack.join(" ")});
    let body = json!({"problem": problem, "solvers": ["bfs", "ucs"], "steps": 500_000}).to_string();
    let length = body.len();
    let mut stream = TcpStream::connect(host).unwrap();
    write!(
        stream,
        "POST /search HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert_eq!(reply.matches("This trace is capped").count(), 2);

    let status = std::fs::read_to_string(format!("/proc/{}/status", lab.0.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kib: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(kib <= 512 << 10, "the lab took {kib} KiB");
}
