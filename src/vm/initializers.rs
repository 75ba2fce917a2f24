//! Running the initializer of an object or a static property.

use super::footprint::{self, Access, Elsewhere, touch_elsewhere};
use super::{Outcome, Value, Vm, known};
use crate::bytecode::InitializerId;
use crate::threads::Parking;
use std::sync::atomic::Ordering::SeqCst;

/// The states of an initializer; a running one holds `RUNNING` plus its thread.
const NOT_RUN: u32 = 0;
const DONE: u32 = 1;
const FAILED: u32 = 2;
const RUNNING: u32 = 3;

impl Vm {
    /// Whether it has run, or this thread is inside it.
    #[inline(always)]
    pub(super) fn may_use(self, initializer: InitializerId) -> bool {
        let state = self.0.machine.initializers[initializer.0 as usize].load(SeqCst);
        state == DONE || state == RUNNING + self.id
    }

    /// Which thread sets up a part of the library makes no difference to the snippet, so that is in no footprint.
    pub(super) fn is_librarys(self, initializer: InitializerId) -> bool {
        let function = self.program().initializers[initializer.0 as usize];
        self.program().functions[function.0 as usize].lines.is_empty()
    }

    /// As the JVM initializes a class: once, while other threads that need it wait.
    pub(super) async fn initialize(self, initializer: InitializerId) -> Outcome {
        const POLL_NANOS: u64 = 200_000;
        let state = &self.0.machine.initializers[initializer.0 as usize];
        let function = self.program().initializers[initializer.0 as usize];
        loop {
            match state.compare_exchange(NOT_RUN, RUNNING + self.id, SeqCst, SeqCst) {
                Ok(_) => break,
                Err(DONE) => return Ok(Value::UNIT),
                Err(FAILED) => {
                    let owner = &self.program().functions[function.0 as usize].owner;
                    let message = format!("Could not initialize class {owner}");
                    return Err(self.exception(known::NO_CLASS_DEF_ERROR, &message));
                }
                Err(_) => {
                    self.lock().park(Parking::Blocked("class initialization"), Some(self.now() + POLL_NANOS)).await
                }
            }
        }
        let was_muted = footprint::mute(self.is_librarys(initializer));
        touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Write);
        let outcome = self.call_function(function, &[]).await;
        touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Write);
        footprint::mute(was_muted);
        self.release();
        state.store(if outcome.is_ok() { DONE } else { FAILED }, SeqCst);
        outcome.map_err(|exception| {
            if self.is(exception.into(), known::ERROR) {
                return exception;
            }
            let error = self.bare_exception(known::INITIALIZER_ERROR);
            error.cause.set(exception.into());
            error
        })
    }
}
