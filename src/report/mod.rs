//! What the command's JSON and the module give alike.

mod diagnostics;
#[cfg(not(target_feature = "atomics"))]
mod outcomes;

pub use diagnostics::{Diagnostic, locate, utf16_offsets};
#[cfg(not(target_feature = "atomics"))]
pub use outcomes::Exploration;

pub const WHY_REJECTED: &str = "The snippet has errors, so it did not run.";
