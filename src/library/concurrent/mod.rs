//! The primitives under `java.lang.Thread` and `java.util.concurrent`. The rest is Kotlin, in `kotlin/concurrent/`.

mod atomics;
mod buffer;
mod chain;
mod gate;
mod guard;
pub mod known;
mod monitors;
mod threads;
mod wait;

use crate::vm::NativeEntry;

pub fn natives() -> impl Iterator<Item = &'static NativeEntry> {
    [atomics::NATIVES, buffer::NATIVES, gate::NATIVES, guard::NATIVES, monitors::NATIVES, threads::NATIVES]
        .into_iter()
        .flatten()
}
