//! Names that the real libraries have and ours may lack. Where resolution has failed, they tell "not supported"
//! from a slip in the snippet.

use crate::unicode;

/// Each entry is `owner: names…`, continued on indented lines. The owner is a package, or a class (with its members,
/// statics, nested classes and extensions). `*` stands for any name in and under a package, or in a class of which
/// the library has only a small part. `name/2` is a missing overload of two parameters, and `kotlin.Any` has the
/// extensions that are here for only some of their receivers.
const TABLE: &str = include_str!("unsupported.txt");

fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.split_whitespace().scan("", |owner, word| {
        *owner = word.strip_suffix(':').unwrap_or(owner);
        Some((*owner, word))
    })
}

fn is_package(owner: &str) -> bool {
    !owner.contains(unicode::is_uppercase)
}

/// A top-level function, property or class, in any package.
pub fn is_real_name(name: &str) -> bool {
    entries().any(|(owner, real)| real == name && is_package(owner))
}

/// `ancestors` are the qualified names of the receiver's class and of all its supertypes.
pub fn is_real_member(ancestors: &[String], name: &str) -> bool {
    entries().any(|(owner, real)| (real == name || real == "*") && ancestors.iter().any(|ancestor| ancestor == owner))
}

/// `owners` are classes and packages in which the function has been found with other parameters.
pub fn is_real_overload(owners: &[String], name: &str, arguments: usize) -> bool {
    let overload = format!("{name}/{arguments}");
    entries().any(|(owner, real)| real == overload && owners.iter().any(|it| it == owner))
}

/// `path` is dotted, and has no `.*` at its end.
pub fn is_real_import(path: &str) -> bool {
    let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
    let is_under =
        |package: &str| path.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    // An extension is imported from a package, but listed under its receiver.
    let is_owner =
        |owner: &str| owner == parent || !is_package(owner) && is_package(parent) && parent.starts_with("kotlin");
    entries().any(|(owner, real)| owner == path || real == "*" && is_under(owner) || real == name && is_owner(owner))
}
