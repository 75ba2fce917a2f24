//! The library's Kotlin files.

/// Embedded in release builds; debug builds read them from the checkout, so editing one needs no rebuild.
#[derive(rust_embed::Embed)]
#[folder = "src/library/kotlin"]
struct Files;

/// The path and text of each file, in a fixed order.
pub fn sources() -> Vec<(String, String)> {
    let mut paths: Vec<String> = Files::iter().map(String::from).collect();
    paths.sort();
    paths
        .into_iter()
        .filter_map(|path| Files::get(&path).map(|file| (path, String::from_utf8_lossy(&file.data).into_owned())))
        .collect()
}
