//! The build script. It prepares the data that the crate embeds, in forms that compress well.

#[path = "../library/bundle.rs"]
mod bundle;
mod unicode_tables;
mod words;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names the folder"));
    println!("cargo::rerun-if-changed=src/build");
    println!("cargo::rustc-check-cfg=cfg(embeds_library)");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=embeds_library");
        println!("cargo::rerun-if-changed={}", bundle::FOLDER);
        let mut library = bundle::read()?;
        if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
            fs::write(out.join("kdoc.txt"), take_kdoc(&mut library))?;
        }
        let (dictionary, coded) = words::abbreviate(&library);
        fs::write(out.join("dictionary.rs"), dictionary)?;
        fs::write(out.join("library.bin"), coded)?;
    }
    fs::write(out.join("unicode_tables.rs"), unicode_tables::source())
}

/// Leaves an empty comment in the place of each.
fn take_kdoc(library: &mut String) -> String {
    let mut kdoc = String::new();
    for part in std::mem::take(library).split_inclusive("*/") {
        match part.find("/*") {
            Some(start) => {
                library.extend([&part[..start], "/**/"]);
                kdoc += &part[start..];
            }
            None => *library += part,
        }
    }
    kdoc
}
