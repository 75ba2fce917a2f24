//! `Job`, and the coroutines that are jobs.

mod api;
mod builders;
mod lifecycle;
mod nodes;
mod scopes;
mod state;

pub use builders::BlockingCoroutine;
pub use nodes::{JobNode, NodeKind};
pub use scopes::{ScopeCoroutine, TimeoutCoroutine};
pub use state::{Job, ensure_active};

use crate::vm::NativeEntry;

pub const NATIVES: [&[NativeEntry]; 3] = [api::NATIVES, builders::NATIVES, scopes::NATIVES];
