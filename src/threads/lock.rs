//! Locks that the page's thread may take. It may never wait, so they spin.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

/// Roughly. Wasm has no instruction that pauses.
const SPINS_PER_MICROSECOND: u32 = if cfg!(target_family = "wasm") { 800 } else { 40 };

static ABANDONED: AtomicBool = AtomicBool::new(false);

/// An OS thread has died, perhaps with a lock. Whoever waits for another from now on panics, rather than spin for good.
pub fn abandon_locks() {
    ABANDONED.store(true, Ordering::Relaxed);
}

/// What an OS thread may do while it waits for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    SpinOnly,
    MaySleep,
}

impl Patience {
    /// Gives up the core if the wait drags on, since the thread that is waited for may need it.
    pub fn wait_until(self, mut done: impl FnMut() -> bool) {
        let mut spins = 0u32;
        while !done() {
            assert!(!ABANDONED.load(Ordering::Relaxed), "a worker trapped");
            spins = spins.saturating_add(1);
            if self == Patience::MaySleep && spins > 50 * SPINS_PER_MICROSECOND {
                std::thread::sleep(Duration::from_micros(20));
            } else {
                std::hint::spin_loop();
            }
        }
    }
}

/// A lock with no guard, for holders that keep it across calls.
#[derive(Default)]
pub struct RawLock {
    held: AtomicBool,
    waiters: AtomicU32,
}

impl RawLock {
    fn try_acquire(&self) -> bool {
        !self.held.load(Ordering::Relaxed) && !self.held.swap(true, Ordering::Acquire)
    }

    pub fn acquire(&self, patience: Patience) {
        if !self.try_acquire() {
            self.waiters.fetch_add(1, Ordering::Relaxed);
            patience.wait_until(|| self.try_acquire());
            self.waiters.fetch_sub(1, Ordering::Relaxed);
        }
    }

    pub fn release(&self) {
        self.held.store(false, Ordering::Release);
    }

    pub fn is_wanted(&self) -> bool {
        self.waiters.load(Ordering::Relaxed) > 0
    }

    /// Releases, and lingers until a waiter has the lock, lest the caller take it straight back.
    pub fn hand_over(&self) {
        self.release();
        for _ in 0..2 * SPINS_PER_MICROSECOND {
            if self.held.load(Ordering::Relaxed) || !self.is_wanted() {
                break;
            }
            std::hint::spin_loop();
        }
    }
}

/// For data that is held only briefly.
#[derive(Default)]
pub struct SpinLock<T> {
    lock: RawLock,
    data: UnsafeCell<T>,
}

// SAFETY: the lock gives one thread at a time access to the data.
unsafe impl<T: Send> Sync for SpinLock<T> {}

pub struct SpinGuard<'a, T>(&'a SpinLock<T>);

impl<T> SpinLock<T> {
    pub const fn new(data: T) -> SpinLock<T> {
        SpinLock {
            lock: RawLock { held: AtomicBool::new(false), waiters: AtomicU32::new(0) },
            data: UnsafeCell::new(data),
        }
    }

    pub fn lock(&self) -> SpinGuard<'_, T> {
        self.lock.acquire(Patience::SpinOnly);
        SpinGuard(self)
    }
}

impl<T> Deref for SpinGuard<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.0.data.get() }
    }
}

impl<T> DerefMut for SpinGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock.
        unsafe { &mut *self.0.data.get() }
    }
}

impl<T> Drop for SpinGuard<'_, T> {
    fn drop(&mut self) {
        self.0.lock.release();
    }
}
