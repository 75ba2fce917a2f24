//! The build script. It prepares the data that the crate embeds, in forms that compress well.

#[path = "../library/bundle.rs"]
mod bundle;
mod unicode_tables;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names the folder"));
    println!("cargo::rerun-if-changed=src/build");
    println!("cargo::rustc-check-cfg=cfg(embeds_library)");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=embeds_library");
        println!("cargo::rerun-if-changed={}", bundle::FOLDER);
        fs::write(out.join("library.txt"), bundle::read()?)?;
    }
    fs::write(out.join("unicode_tables.rs"), unicode_tables::source())
}
