//! The wasm module's exports. www/engine is their client.

mod panic;
#[cfg(target_feature = "atomics")]
mod live;
mod session;
#[cfg(not(target_feature = "atomics"))]
mod simulated;
