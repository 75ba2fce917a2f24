//! Spinning before falling asleep, for as long as that pays.

use std::cell::Cell;
use std::time::Duration;
use web_time::Instant;

/// Long enough for a sleeping thread to wake and answer, so that two who have both dozed off find back to spinning.
const LONGEST: Duration = Duration::from_micros(200);
const MOST_SKIPPED: u32 = 255;

/// Another core often answers sooner than sleeping and waking would take. But where the answer needs this very
/// core, spinning only delays it, so each miss doubles the number of waits that go without.
#[derive(Default)]
pub(super) struct Linger {
    penalty: Cell<u32>,
    to_skip: Cell<u32>,
}

impl Linger {
    /// Whether the answer has come.
    pub fn until(&self, timeout: Option<Duration>, answered: impl Fn() -> bool) -> bool {
        if answered() {
            return true;
        }
        if self.to_skip.replace(self.to_skip.get().saturating_sub(1)) > 0 {
            return false;
        }
        let give_up = Instant::now() + timeout.map_or(LONGEST, |timeout| timeout.min(LONGEST));
        while !answered() {
            if Instant::now() >= give_up {
                self.to_skip.set(self.penalty.replace((2 * self.penalty.get() + 1).min(MOST_SKIPPED)));
                return false;
            }
        }
        self.penalty.set(self.penalty.get() / 2);
        true
    }
}
