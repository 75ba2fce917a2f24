//! The coroutine runtime, under the names that kotlinx.coroutines gives its parts.

pub mod known;

use crate::vm::{NativeEntry, Outcome, Rt};

pub fn natives() -> impl Iterator<Item = &'static NativeEntry> {
    [].iter()
}

/// The life of the thread `main`.
pub async fn main_thread(rt: Rt) -> Outcome {
    rt.call_function(rt.program().entry).await
}
