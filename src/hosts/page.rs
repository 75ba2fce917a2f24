//! The page's event loop as the driver of a live run's `main`. This thread may never wait: it works for a few
//! milliseconds, and then gives its caller a promise of the moment to go on.

use std::arch::wasm32::memory_atomic_notify;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

use js_sys::{Atomics, Int32Array, Promise, Reflect, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageChannel;
use web_time::Instant;

use super::Step;
use super::linger::Linger;

/// The longest that the page is kept from painting and from input.
const SLICE: Duration = Duration::from_millis(4);

const QUIET: i32 = 0;
const RUNG: i32 = 1;
/// The page has gone back to its event loop, and only a notification brings it back.
const AWAY: i32 = 2;

/// How any thread tells the page that `main` has work.
#[derive(Default)]
struct Doorbell(AtomicI32);

impl Wake for Doorbell {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if self.0.swap(RUNG, Ordering::SeqCst) == AWAY {
            // SAFETY: the address is that of a live, aligned i32.
            unsafe { memory_atomic_notify(self.0.as_ptr(), 1) };
        }
    }
}

pub struct PageLoop {
    doorbell: Arc<Doorbell>,
    linger: Linger,
    /// A message to oneself is the quickest turn of the event loop: `setTimeout(0)` is clamped to 4 ms.
    channel: MessageChannel,
}

impl PageLoop {
    pub fn new() -> Result<PageLoop, JsValue> {
        Ok(PageLoop { doorbell: Arc::default(), linger: Linger::default(), channel: MessageChannel::new()? })
    }

    pub fn waker(&self) -> Waker {
        self.doorbell.clone().into()
    }

    /// Calls `step` for a slice, or until it has nothing to do. The promise settles when there may be more, and
    /// within `patience` at the latest.
    pub fn turn(&self, patience: Duration, mut step: impl FnMut() -> Step) -> Promise {
        let slice_end = Instant::now() + SLICE;
        loop {
            self.doorbell.0.store(QUIET, Ordering::SeqCst);
            match step() {
                Step::Ended => return self.next_turn(),
                Step::Parked(timer) if !self.rings_soon(timer) => {
                    return self.ring_or_timeout(timer.map_or(patience, |timer| timer.min(patience)));
                }
                _ if Instant::now() >= slice_end => return self.next_turn(),
                _ => {}
            }
        }
    }

    fn rings_soon(&self, timer: Option<Duration>) -> bool {
        self.linger.until(timer, || self.doorbell.0.load(Ordering::SeqCst) == RUNG)
    }

    fn next_turn(&self) -> Promise {
        Promise::new(&mut |resolve, _| {
            self.channel.port1().set_onmessage(Some(&resolve));
            _ = self.channel.port2().post_message(&JsValue::UNDEFINED);
        })
    }

    fn ring_or_timeout(&self, timeout: Duration) -> Promise {
        let bell = &self.doorbell.0;
        if bell.compare_exchange(QUIET, AWAY, Ordering::SeqCst, Ordering::SeqCst).is_err() {
            return self.next_turn();
        }
        // A new view each time, since another thread may have grown the memory.
        let words = Int32Array::new(&wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer());
        let index = (bell.as_ptr().addr() / size_of::<i32>()) as u32;
        match Atomics::wait_async_with_timeout(&words, index, AWAY, timeout.as_secs_f64() * 1e3) {
            // The value is a string instead if the bell has rung since, or the timeout is 0.
            Ok(wait) => {
                Reflect::get(&wait, &"value".into()).and_then(JsCast::dyn_into).unwrap_or_else(|_| self.next_turn())
            }
            Err(_no_wait_async) => Promise::new(&mut |resolve, _| {
                _ = web_sys::window().map(|window| window.set_timeout_with_callback(&resolve));
            }),
        }
    }
}

impl Drop for PageLoop {
    /// A port that listens is never collected. Closing the sender still delivers what it has sent.
    fn drop(&mut self) {
        self.channel.port2().close();
    }
}
