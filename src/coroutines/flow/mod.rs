//! The parts of `kotlinx.coroutines.flow` that hold shared state or handle continuations. The operators are Kotlin.

mod safe_collector;
mod shared;
mod state;
mod subscribers;

pub use safe_collector::SafeCollector;
pub use shared::SharedBuffer;
pub use state::StateCell;
pub use subscribers::Subscriber;

use crate::vm::NativeEntry;

pub const NATIVES: [&[NativeEntry]; 3] = [safe_collector::NATIVES, shared::NATIVES, state::NATIVES];
