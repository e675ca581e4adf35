//! Wall and processor time for searches that may take only microseconds.
//!
//! The wall clock is read without entering the kernel, but a thread's processor clock is a system
//! call, which would cost as much as a small search. So it is not read around searches of less
//! than [`GRAIN`]: the thread is taken to have run throughout them, and throughout gaps as short.
//! Processor times are therefore right to within `GRAIN`.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

const GRAIN: Duration = Duration::from_micros(100);

#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub wall: Duration,
    pub cpu: Duration,
    pub ended: Instant,
}

/// Times work on the thread that made it.
pub(crate) struct Stopwatch {
    /// The two clocks at one moment.
    wall: Instant,
    cpu: ThreadTime,
}

impl Stopwatch {
    pub fn new() -> Self {
        let cpu = ThreadTime::now();
        let wall = Instant::now();
        Self { wall, cpu }
    }

    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> (T, Times) {
        let mut start = Instant::now();
        if start - self.wall > GRAIN {
            *self = Self::new();
            start = self.wall;
        }
        let result = work();
        let ended = Instant::now();
        let wall = ended - start;
        let cpu = if wall < GRAIN {
            wall
        } else {
            self.cpu.elapsed().saturating_sub(start - self.wall).min(wall)
        };
        (result, Times { wall, cpu, ended })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_sleep_nor_earlier_work_counts_as_processor_time() {
        let mut stopwatch = Stopwatch::new();
        let spin = || {
            let start = ThreadTime::now();
            while start.elapsed() < Duration::from_millis(60) {}
        };
        let ((), busy) = stopwatch.time(spin);
        spin();
        let ((), idle) = stopwatch.time(|| std::thread::sleep(Duration::from_millis(60)));
        assert!(busy.cpu > Duration::from_millis(40) && busy.cpu <= busy.wall);
        assert!(idle.cpu < Duration::from_millis(20) && idle.wall >= Duration::from_millis(60));
    }
}
