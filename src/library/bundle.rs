//! Joins the library's Kotlin files into one text. The build script does so, or a debug build when it starts.

use std::path::Path;
use std::{fs, io};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/library/kotlin");

/// The path and the text of each file in turn, in the order of the paths. Each of those ends with a NUL.
pub fn read() -> io::Result<String> {
    let (folder, mut paths) = (Path::new(FOLDER), Vec::new());
    list(folder, "", &mut paths)?;
    paths.sort();
    paths.iter().map(|path| Ok(format!("{path}\0{}\0", compact(&fs::read_to_string(folder.join(path))?)))).collect()
}

fn list(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{path}/"), paths)?;
        } else if path.ends_with(".kt") {
            paths.push(path);
        }
    }
    Ok(())
}

/// A line keeps whether it is indented. A comment on the first may be a template's mark.
fn compact(text: &str) -> String {
    let (mut compact, mut is_in_raw_string) = (String::new(), false);
    for (number, line) in text.lines().enumerate() {
        match line.trim_start() {
            _ if is_in_raw_string || number == 0 => compact += line,
            code if code.is_empty() || code.starts_with("//") => continue,
            code if code != line => compact.extend([" ", code]),
            code => compact += code,
        }
        compact.push('\n');
        is_in_raw_string ^= line.matches(r#"""""#).count() % 2 == 1;
    }
    compact
}
