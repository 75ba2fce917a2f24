//! The terms on which a thread waits.

use super::chain::{Chain, Link};
use crate::threads::{Parking, SpinLock};
use crate::trace::Nanos;
use crate::vm::{self, Outcome, Ref, Rt, Thrown, Value, Vm};

/// The timeout of a wait that has none.
pub const FOREVER: i64 = i64::MAX;
/// A century, so that clocks never overflow.
const LONGEST: i64 = 100 * 365 * 86_400 * 1_000_000_000;

#[derive(Clone, Copy)]
pub struct Wait {
    pub why: Parking,
    pub until: Option<Nanos>,
    pub interruptible: bool,
}

impl Wait {
    pub fn new(vm: Vm, why: Parking, nanos: i64, interruptible: bool) -> Wait {
        let until = (nanos < LONGEST).then(|| vm.now().saturating_add(nanos.max(0) as Nanos));
        Wait { why, until, interruptible }
    }

    /// From the `call` and the timeout that the library's Kotlin code passes.
    pub fn named(vm: Vm, call: Value, nanos: Value, interruptible: bool) -> Outcome<Wait> {
        Ok(Wait::new(vm, parking(vm, call)?, nanos.as_long(), interruptible))
    }

    pub fn endless(why: Parking) -> Wait {
        Wait { why, until: None, interruptible: false }
    }

    /// Zero or less once the time is up.
    pub fn nanos_left(self, vm: Vm) -> i64 {
        self.until.map_or(FOREVER, |until| until.wrapping_sub(vm.now()) as i64)
    }

    /// Whether there is time left; an interrupt is an error, and is used up.
    pub fn goes_on(self, rt: Rt) -> Outcome<bool> {
        if self.interruptible && rt.take_interrupt() { Err(interrupted(*rt)) } else { Ok(self.nanos_left(*rt) > 0) }
    }

    /// False where the time ran out first.
    pub async fn park_until(self, rt: Rt, is_done: impl Fn() -> bool) -> Outcome<bool> {
        while !is_done() {
            if !self.goes_on(rt)? {
                return Ok(false);
            }
            rt.park(self.why, self.until).await;
        }
        Ok(true)
    }

    /// Joins the chain, and parks until another thread takes this one out of it.
    pub async fn queue_in(self, rt: Rt, chain: Ref<Chain>) -> Outcome<bool> {
        let link = Link::of_current_thread(rt);
        chain.push(link, false);
        let released = self.park_until(rt, move || !link.is_in(chain)).await;
        link.leave();
        released
    }
}

pub fn interrupted(vm: Vm) -> Thrown {
    vm.bare_exception(vm::known::INTERRUPTED_EXCEPTION)
}

pub fn parking(vm: Vm, call: Value) -> Outcome<Parking> {
    /// Only the library's own few names get here, so each is kept for good.
    static CALLS: SpinLock<Vec<&str>> = SpinLock::new(Vec::new());
    let units = vm.text(call)?;
    let is = |name: &str| name.len() == units.len() && name.bytes().map(u16::from).eq(units.iter().copied());
    if is("(idle)") {
        return Ok(Parking::Idle);
    }
    if is("(retiring)") {
        return Ok(Parking::Retiring);
    }
    let mut calls = CALLS.lock();
    Ok(Parking::Blocked(calls.iter().copied().find(|name| is(name)).unwrap_or_else(|| {
        let name = &*String::from_utf16_lossy(units).leak();
        calls.push(name);
        name
    })))
}
