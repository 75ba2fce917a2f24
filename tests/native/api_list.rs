//! The API list of `docs/kotlin.md` names exactly what the library declares.

use std::collections::{BTreeMap, BTreeSet};

use coroscope::library::sources;
use coroscope::syntax::ast::{Declaration, Modifier, StmtKind};
use coroscope::syntax::{Span, parse_library};

const PAGE: &str = include_str!("../../docs/kotlin.md");

/// The public top-level names that are not deprecated, by package. Of the JDK, only the classes.
fn declared() -> BTreeMap<String, BTreeSet<String>> {
    let mut packages = BTreeMap::<_, BTreeSet<_>>::new();
    for (_, text) in sources() {
        let (file, _) = parse_library(&text, Span::new(0, text.len() as u32));
        let package = file.package.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(".");
        for statement in &file.statements {
            let StmtKind::Declaration(declaration) = &statement.kind else { continue };
            let (name, modifiers, is_class) = match declaration {
                Declaration::Class(it) => (&it.name, &it.modifiers, true),
                Declaration::TypeAlias(it) => (&it.name, &it.modifiers, true),
                Declaration::Function(it) => (&it.name, &it.modifiers, false),
                Declaration::Property(it) => (&it.name, &it.modifiers, false),
            };
            let is_listed = package.starts_with("kotlinx.")
                || package.starts_with("android")
                || package.starts_with("java.") && is_class;
            let is_hidden = modifiers.has(Modifier::Internal) || modifiers.has(Modifier::Private);
            let is_deprecated = modifiers.annotations.iter().any(|it| it.span.slice(&text).starts_with("@Deprecated"));
            if is_listed && !is_hidden && !is_deprecated {
                packages.entry(package.clone()).or_default().insert(name.name.to_string());
            }
        }
    }
    packages
}

#[test]
fn the_list_and_the_library_agree() {
    let (_, section) = PAGE.split_once("## API list").unwrap();
    let listed: BTreeSet<String> = section.lines().filter(|line| line.starts_with("| `")).map(str::to_owned).collect();
    let row = |(package, names)| format!("| `{package}` | {} |", Vec::from_iter(names).join(", "));
    let wanted: BTreeSet<String> = declared().into_iter().map(row).collect();
    let only_in = |one: &BTreeSet<String>, other| one.difference(other).cloned().collect::<Vec<_>>().join("\n");
    assert!(listed == wanted, "Remove:\n{}\n\nAdd:\n{}", only_in(&listed, &wanted), only_in(&wanted, &listed));
}
