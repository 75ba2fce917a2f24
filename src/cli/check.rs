//! `coroscope check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::markdown::kotlin_fences;
use super::render::render;
use super::{FileError, REJECTED, complain, read};
use crate::engine::Engine;
use crate::report;
use crate::syntax::Diagnostic;

/// Reports errors and warnings, and runs nothing
#[derive(clap::Args)]
pub struct Arguments {
    /// Kotlin files, or Markdown files whose `kotlin` fences are each checked as a snippet
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the diagnostics on stdout, as one JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct InFile {
    file: String,
    #[serde(flatten)]
    diagnostic: report::Diagnostic,
}

pub fn check(arguments: &Arguments) -> Result<i32, FileError> {
    let texts = arguments.files.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let engine = Engine::new();
    let mut reports = Vec::new();
    let mut rejected = false;
    for (path, text) in arguments.files.iter().zip(&texts) {
        let file = path.display().to_string();
        let diagnostics = diagnose(&engine, path, text);
        rejected |= diagnostics.iter().any(Diagnostic::is_error);
        if arguments.json {
            let located = report::locate(text, &diagnostics).into_iter();
            reports.extend(located.map(|diagnostic| InFile { file: file.clone(), diagnostic }));
        } else {
            complain(&render(&file, text, &diagnostics));
        }
    }
    if arguments.json {
        _ = writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&reports).expect("diagnostics serialize"));
    }
    Ok(if rejected { REJECTED } else { 0 })
}

fn diagnose(engine: &Engine, path: &Path, text: &str) -> Vec<Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["md", "mdx", "markdown"].iter().any(|markdown| extension == *markdown) {
        return engine.check(text).diagnostics;
    }
    let fences = kotlin_fences(text).into_iter();
    fences
        .flat_map(|fence| engine.check(&fence.code).diagnostics.into_iter().map(move |found| fence.relocate(found)))
        .collect()
}
