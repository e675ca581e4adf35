//! Each test runs with this kernel's Landlock, and with the first version's rights alone.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use tempfile::TempDir;

use super::*;

/// A folder that may be read, with a key in it that may not, and the program's home.
struct Scene {
    folder: TempDir,
    confinement: Confinement,
}

fn scenes() -> [Scene; 2] {
    type Builder = fn(&Reach) -> Result<Confinement, Error>;
    let builders: [Builder; 2] =
        [Confinement::new, |reach| Confinement::with_landlock(reach, ABI::V1)];
    builders.map(|build| {
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["home", "tools/week"] {
            fs::create_dir_all(path(name)).unwrap();
        }
        for name in ["notes", "tools/library", "tools/week/key"] {
            fs::write(path(name), "text").unwrap();
        }
        std::os::unix::fs::symlink("week", path("tools/link")).unwrap();
        let reach = Reach {
            tools: vec!["python3".into()],
            readable: vec![path("tools")],
            secrets: vec![path("tools/week")],
        };
        Scene { confinement: build(&reach).unwrap(), folder }
    })
}

impl Scene {
    /// Whether a line of Python runs. Any failure but a refusal fails the test.
    fn allows(&self, code: &str) -> bool {
        let home = self.folder.path().join("home");
        let code = format!("import os; from socket import *; {code}");
        let program = Program::new(["python3", "-c", &code]).unwrap().in_folder(&home);
        let never = AtomicBool::new(false);
        let run = self.confinement.run(&program, &home, String::new(), Limits::default(), &never);
        let run = run.unwrap();
        let refused = ["PermissionError", "cross-device"].map(|why| run.errors.contains(why));
        assert!(run.exit == Exit::Success || refused.contains(&true), "{code}: {run:?}");
        run.exit == Exit::Success
    }
}

#[test]
fn a_program_reads_its_tools_but_no_secret_among_them() {
    for scene in scenes() {
        assert!(scene.allows("open('../tools/library'); open('/proc/self/status')"));
        for path in ["../notes", "../tools/week/key", "../tools/link/key"] {
            assert!(!scene.allows(&format!("open('{path}')")), "{path}");
        }
        assert!(!scene.allows("os.link('../tools/week/key', 'key')"));
        assert!(!scene.allows("open(f'/proc/{os.getppid()}/cmdline')"));
    }
}

#[test]
fn a_program_changes_nothing_outside_its_home() {
    for scene in scenes() {
        assert!(scene.allows("open('mine', 'w'); open('mine', 'w'); open('/dev/null', 'w')"));
        for code in [
            "open('../new', 'w')",
            "open('../tools/library', 'a')",
            "os.remove('../notes')",
            "os.truncate('../notes', 0)",
            "os.open('../tools/library', os.O_RDONLY | os.O_TRUNC)",
        ] {
            assert!(!scene.allows(code), "{code}");
        }
        let state = || {
            let file = scene.folder.path().join("notes").metadata().unwrap();
            (file.permissions(), file.modified().unwrap())
        };
        let before = state();
        assert!(scene.allows("os.chmod('../notes', 0); os.utime('../notes', (1, 1))"));
        assert_eq!(state(), before);
    }
}

#[test]
fn a_program_reaches_no_socket_and_no_other_process() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp_port = tcp.local_addr().unwrap().port();
    let udp_port = udp.local_addr().unwrap().port();
    for scene in scenes() {
        let _stream = UnixListener::bind(scene.folder.path().join("stream")).unwrap();
        let _datagrams = UnixDatagram::bind(scene.folder.path().join("datagrams")).unwrap();
        for code in [
            &format!("socket().connect(('127.0.0.1', {tcp_port}))"),
            &format!("socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
            "socket(AF_UNIX).connect('../stream')",
            "socketpair(type=SOCK_DGRAM)[0].sendto(b'x', '../datagrams')",
            "os.kill(os.getppid(), 0)",
        ] {
            assert!(!scene.allows(code), "{code}");
        }
        assert!(scene.allows("socketpair()"));
    }
}

#[test]
fn a_program_has_no_capability_and_none_of_our_environment() {
    for scene in scenes() {
        assert!(scene.allows("assert 'CapPrm:\\t' + '0' * 16 in open('/proc/self/status').read()"));
        assert!(scene.allows("assert 'CARGO_PKG_NAME' not in os.environ"));
        assert!(scene.allows("assert os.path.samefile(os.environ['HOME'], '.')"));
    }
}
