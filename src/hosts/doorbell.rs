//! How an OS thread that may sleep waits for work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Wake;
use std::thread::Thread;
use std::time::Duration;
use web_time::Instant;

/// Work often comes sooner than falling asleep and waking up would take.
const LINGER: Duration = Duration::from_micros(50);

pub struct ThreadDoorbell {
    rung: AtomicBool,
    thread: Thread,
}

impl ThreadDoorbell {
    /// For the calling thread.
    pub fn new() -> Arc<ThreadDoorbell> {
        Arc::new(ThreadDoorbell { rung: false.into(), thread: std::thread::current() })
    }

    /// Returns once the bell has rung since the last call, or after the timeout, or sooner.
    pub fn wait(&self, timeout: Option<Duration>) {
        let start = Instant::now();
        while !self.rung.load(SeqCst) && start.elapsed() < LINGER {
            std::hint::spin_loop();
        }
        if !self.rung.swap(false, SeqCst) {
            match timeout {
                Some(timeout) => std::thread::park_timeout(timeout.saturating_sub(LINGER)),
                None => std::thread::park(),
            }
        }
    }
}

impl Wake for ThreadDoorbell {
    fn wake(self: Arc<Self>) {
        self.rung.store(true, SeqCst);
        self.thread.unpark();
    }
}
