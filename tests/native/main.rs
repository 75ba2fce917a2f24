//! The Rust tests, in one binary: one module a topic.

mod api_list;
mod assist;
mod closer;
mod explained;
mod explore;
mod findings;
mod layers;
mod narration;
mod playback;
mod recheck;
mod runtime;
mod standard;
mod syntax;
mod traffic;
mod types;
