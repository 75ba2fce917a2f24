//! Coroscope's engine. Each module uses only those declared before it; docs/architecture.md has the map.

// The build with atomics is made with nightly features in any case; see build.sh.
#![cfg_attr(target_feature = "atomics", feature(stdarch_wasm_atomic_wait, alloc_error_hook))]

mod order;

pub mod real;

pub mod unicode;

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

#[cfg(not(target_feature = "atomics"))]
pub mod explore;

pub mod report;

#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub mod cli;
