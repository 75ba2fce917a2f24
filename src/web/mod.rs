//! The wasm module's exports. www/engine is their client.

#[cfg(not(target_feature = "atomics"))]
mod assist;
#[cfg(not(target_feature = "atomics"))]
mod explore;
#[cfg(target_feature = "atomics")]
mod live;
#[cfg(target_feature = "atomics")]
mod panic;
#[cfg(not(target_feature = "atomics"))]
mod playback;
mod session;
#[cfg(not(target_feature = "atomics"))]
mod simulated;
