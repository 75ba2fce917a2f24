//! `Job`, and the coroutines that are jobs.

mod api;
mod builders;
mod lifecycle;
mod nodes;
mod outside;
mod scopes;
mod slips;
mod state;

pub use builders::BlockingCoroutine;
pub use nodes::{JobNode, NodeKind};
pub use outside::cancel_coroutine;
pub use scopes::{ScopeCoroutine, TimeoutCoroutine};
pub use state::{Job, ensure_active};

use crate::vm::NativeEntry;

pub const NATIVES: [&[NativeEntry]; 4] = [api::NATIVES, builders::NATIVES, scopes::NATIVES, slips::NATIVES];
pub use slips::note_thrown;
