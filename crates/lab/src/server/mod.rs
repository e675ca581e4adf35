//! The lab's server. It keeps nothing of a visitor: each request holds its whole problem.

mod catalog;
mod http;
mod problem;
mod survey;
mod wording;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use tilebench_solvers::Registry;

use http::Reply;
use work::Bench;

/// More connections than this wait their turn.
const MOST_CONNECTIONS: usize = 16;
/// How often the server looks for a new connection, a closed one, or the order to stop.
const GLANCE: Duration = Duration::from_millis(10);

/// Serves the live page to this computer alone.
///
/// It opens no file and runs no program for a request: problems arrive as text, and tables are
/// built in memory.
#[derive(Debug)]
pub struct Lab {
    listener: TcpListener,
    port: u16,
}

impl Lab {
    /// Listens on the loopback address. With port 0 the system picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The page's address.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests with the solvers and domains of `registry`, until `stop` is set.
    pub fn serve(&self, registry: &Registry, stop: &AtomicBool) -> io::Result<()> {
        let page = &crate::page::page(&catalog::catalog(registry).to_string());
        let bench = &Bench::new(registry);
        self.listener.set_nonblocking(true)?;
        thread::scope(|scope| {
            let mut open: Vec<ScopedJoinHandle<'_, io::Result<()>>> = Vec::new();
            while !stop.load(Ordering::Relaxed) {
                open.retain(|connection| !connection.is_finished());
                // A connection that fails, here or later, concerns only its own page.
                match (open.len() < MOST_CONNECTIONS).then(|| self.listener.accept()) {
                    Some(Ok((stream, _))) => open.push(scope.spawn(move || {
                        stream.set_nonblocking(false)?;
                        self.reply(&stream, page, bench, stop).send(&stream)
                    })),
                    _ => thread::sleep(GLANCE),
                }
            }
        });
        Ok(())
    }

    fn reply(&self, stream: &TcpStream, page: &str, bench: &Bench<'_>, stop: &AtomicBool) -> Reply {
        let request = match http::receive(stream, self.port) {
            Ok(request) => request,
            Err(refusal) => return refusal,
        };
        let job = match (&*request.method, &*request.path) {
            ("GET", "/") => return Reply::page(page.to_owned()),
            ("POST", "/read") => Bench::read,
            ("POST", "/search") => Bench::search,
            ("POST", "/board") => Bench::board,
            _ => return Reply::error("404 Not Found", "the lab has one page, at /"),
        };
        let cancel = AtomicBool::new(false);
        let (working, done) = channel::<()>();
        let answer = thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let _until_done = working;
                job(bench, &request.body, &cancel)
            });
            while done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                if stop.load(Ordering::Relaxed) || http::has_hung_up(stream) {
                    cancel.store(true, Ordering::Relaxed);
                }
            }
            worker.join()
        });
        match answer {
            Ok(Ok(json)) => Reply::json(json),
            Ok(Err(why)) => Reply::error("200 OK", why),
            Err(_) => {
                Reply::error("500 Internal Server Error", "a solver panicked: see the terminal")
            }
        }
    }
}
