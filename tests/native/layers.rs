//! The crate's modules depend one way, in the order in which `src/lib.rs` declares them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const ROOT: &str = include_str!("../../src/lib.rs");
const MAP: &str = include_str!("../../docs/architecture.md");

/// What a module must not know, although it is declared earlier.
const STRANGERS: [(&str, &[&str]); 8] = [
    ("trace", &["syntax", "types", "bytecode"]),
    ("threads", &["syntax", "types", "bytecode"]),
    ("vm", &["syntax", "types"]),
    ("coroutines", &["syntax", "types"]),
    ("hosts", &["coroutines", "library"]),
    ("explore", &["coroutines", "library"]),
    ("web", &["bytecode", "vm", "coroutines", "library"]),
    ("cli", &["bytecode", "vm", "coroutines", "library"]),
];

fn modules() -> Vec<&'static str> {
    ROOT.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')).collect()
}

fn rust_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| rust_under(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none_or(|extension| extension == "rs") => {
            fs::read_to_string(path.with_extension("rs")).unwrap()
        }
        Err(_) => String::new(),
    }
}

/// The `a` of `crate::a::b`, and the `a` and `c` of `crate::{a::b, c}`.
fn named_from_root(code: &str) -> BTreeSet<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next()).collect()
}

#[test]
fn a_module_uses_only_earlier_ones_that_it_may_know() {
    assert_eq!(named_from_root("use crate::{a::b, c}; crate::d::e()"), ["a", "c", "d"].into());
    let modules = modules();
    for (place, module) in modules.iter().enumerate() {
        let code = rust_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        let used = named_from_root(&code);
        let strangers = STRANGERS.iter().filter(|(own, _)| own == module).flat_map(|(_, strangers)| *strangers);
        let wrong: Vec<_> = modules[place + 1..].iter().chain(strangers).filter(|it| used.contains(**it)).collect();
        assert!(wrong.is_empty(), "{module} uses {wrong:?}");
    }
}

#[test]
fn the_code_map_lists_the_modules_in_that_order() {
    let (_, section) = MAP.split_once("## Code map").unwrap();
    let table = section.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let first_cells = table.filter_map(|row| row.split('|').nth(1));
    assert_eq!(first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect::<Vec<_>>(), modules());
}
