//! The coroutine runtime, under the names that kotlinx.coroutines gives its parts.
//!
//! Its state is in heap objects, and whatever changes shared state holds the runtime lock, as an `Rt`. Between two
//! `await`s nothing else changes that state, which is why no compare-and-swap loops appear here. Across an `await`,
//! anything may have happened. A function that returns a `Reply` is where recursion passes through a frame.

mod cancellable;
mod channels;
mod context;
mod continuation;
mod deque;
mod detail;
mod dispatched;
mod dispatchers;
mod failures;
mod flow;
mod jobs;
pub mod known;
mod main_thread;
mod select;
mod sync;
mod thread_context;
mod tracing;
mod traffic;
mod waiters;

pub use deque::Deque;
pub use jobs::cancel_coroutine;
pub use main_thread::main_thread;

use crate::bytecode::Selector;
use crate::vm::{Method, NativeEntry, Value, Vm};

pub fn natives() -> impl Iterator<Item = &'static NativeEntry> {
    [context::NATIVES, continuation::NATIVES, dispatched::NATIVES, cancellable::NATIVES, failures::NATIVES]
        .into_iter()
        .chain([main_thread::NATIVES, waiters::NATIVES, channels::NATIVES, select::NATIVES])
        .chain([sync::NATIVES, traffic::NATIVES])
        .chain(jobs::NATIVES)
        .chain(dispatchers::NATIVES)
        .chain(flow::NATIVES)
        .flatten()
}

/// Whether Kotlin code implements the method for this receiver, in place of the runtime's own.
#[inline]
fn overrides(vm: Vm, receiver: Value, method: Selector) -> bool {
    matches!(vm.method(receiver, method), Some(Method::Function(_)))
}

/// A native that takes the runtime lock and runs its body as a frame. The arguments are bound by name first.
macro_rules! locked {
    (|$rt:ident $(, $arg:pat_param)*| $body:expr) => {
        |vm: $crate::vm::Vm, args: $crate::vm::Args| {
            let [$($arg),*] = args.take();
            let $rt = vm.lock();
            $rt.frame(async move { $body }).tail()
        }
    };
}
use locked;
