//! The Kotlin, JDK and Android library: the `.kt` files that declare it, and the natives behind them.

mod access;
mod big_integers;
#[cfg(not(embeds_library))]
mod bundle;
mod collections;
pub mod concurrent;
pub mod known;
mod math;
mod objects;
mod regex;
mod sources;
mod text;
mod throwables;

pub use sources::{sources, sources_with};

use crate::vm::NativeEntry;

pub fn natives() -> impl Iterator<Item = &'static NativeEntry> {
    let tables = [
        objects::NATIVES,
        throwables::NATIVES,
        math::NATIVES,
        big_integers::NATIVES,
        regex::NATIVES,
        collections::arrays::NATIVES,
        collections::hash_tables::NATIVES,
        collections::lists::NATIVES,
        collections::sequences::NATIVES,
        collections::sorting::NATIVES,
        text::builders::NATIVES,
        text::chars::NATIVES,
        text::dates::NATIVES,
        text::durations::NATIVES,
        text::format::NATIVES,
        text::numbers::NATIVES,
        text::strings::NATIVES,
    ];
    tables.into_iter().flatten().chain(concurrent::natives())
}
