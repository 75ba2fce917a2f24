//! The parts of `kotlinx.coroutines.flow` that hold shared state or handle continuations. The operators are Kotlin.

mod safe_collector;
mod shared;
mod state;
mod subscribers;

pub use safe_collector::SafeCollector;
pub use shared::SharedBuffer;
pub use state::StateCell;
pub use subscribers::Subscriber;

use crate::vm::{NativeEntry, Value};

pub const NATIVES: [&[NativeEntry]; 4] = [safe_collector::NATIVES, shared::NATIVES, state::NATIVES, ORIGINS];

const ORIGINS: &[NativeEntry] = &[
    ("snippetLine", |vm, _| Ok(Value::int(if vm.tracing() { vm.line() as i32 } else { 0 }))),
    ("nameNextCoroutine", |vm, args| {
        if vm.tracing() {
            let rt = vm.lock();
            let builder = rt.text_id(&String::from_utf16_lossy(vm.text(args.get(0))?));
            rt.recorder().next_origins.insert(rt.thread_id(), (builder, args.get(1).as_int() as u32));
        }
        Ok(Value::UNIT)
    }),
];
