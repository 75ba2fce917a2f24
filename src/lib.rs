//! Coroscope's engine. Each module uses only those declared before it; docs/architecture.md has the map.

pub mod syntax;

pub mod types;

pub mod bytecode;

pub mod trace;

pub mod threads;

pub mod vm;

pub mod coroutines;

pub mod library;

pub mod hosts;

pub mod engine;

#[cfg(target_family = "wasm")]
mod web;
