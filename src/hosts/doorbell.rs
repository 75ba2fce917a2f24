//! How an OS thread that may sleep waits for work.

use super::linger::Linger;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Wake, Waker};
use std::thread::Thread;
use std::time::Duration;
use web_time::Instant;

struct Bell {
    rung: AtomicBool,
    thread: Thread,
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.rung.store(true, SeqCst);
        self.thread.unpark();
    }
}

/// It belongs to the thread that makes it.
pub struct ThreadDoorbell {
    bell: Arc<Bell>,
    linger: Linger,
}

impl Default for ThreadDoorbell {
    fn default() -> ThreadDoorbell {
        let bell = Arc::new(Bell { rung: false.into(), thread: std::thread::current() });
        ThreadDoorbell { bell, linger: Linger::default() }
    }
}

impl ThreadDoorbell {
    pub fn waker(&self) -> Waker {
        self.bell.clone().into()
    }

    /// Returns once the bell has rung since the last call, or after the timeout, or sooner.
    pub fn wait(&self, timeout: Option<Duration>) {
        let start = Instant::now();
        if !self.linger.until(timeout, || self.bell.rung.load(SeqCst)) {
            match timeout {
                Some(timeout) => std::thread::park_timeout(timeout.saturating_sub(start.elapsed())),
                None => std::thread::park(),
            }
        }
        self.bell.rung.store(false, SeqCst);
    }
}
