//! The lock that a process holds while it builds a table.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

/// Takes the lock, and calls `waiting` if another process has it. It does not wait for ever: that
/// one may have been suspended, and under Wine a blocking lock never returns.
pub(super) fn take(
    path: &Path,
    patience: Duration,
    waiting: impl FnOnce(),
) -> Result<File, TryLockError> {
    // NFS gives an exclusive lock only to a handle that can write.
    let file = File::options().create(true).truncate(false).write(true).open(path);
    let file = file.map_err(TryLockError::Error)?;
    let began = Instant::now();
    let mut waiting = Some(waiting);
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if began.elapsed() < patience => {
                waiting.take().into_iter().for_each(|waiting| waiting());
                std::thread::sleep(Duration::from_millis(50));
            }
            tried => return tried.map(|()| file),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_waited_for_but_not_for_ever() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.lock");
        let held = take(&path, Duration::ZERO, || panic!("nobody has it")).unwrap();
        let mut waited = false;
        let refused = take(&path, Duration::from_millis(200), || waited = true);
        assert!(waited && matches!(refused, Err(TryLockError::WouldBlock)));
        take(&path, Duration::from_secs(60), || drop(held)).unwrap();
    }
}
