//! Coroscope's engine. Each module uses only those declared before it; docs/architecture.md has the map.

pub mod syntax;

pub mod types;

pub mod bytecode;

pub mod trace;

pub mod threads;

pub mod vm;

pub mod library;

#[cfg(target_family = "wasm")]
mod web;
