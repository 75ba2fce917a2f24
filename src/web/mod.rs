//! The wasm module's exports. www/engine is their client.

mod panic;
