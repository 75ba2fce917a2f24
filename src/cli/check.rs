//! `coroscope check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::examples::{Example, examples};
use super::render::render;
use super::{FileError, REJECTED, budget, complain, in_time, read};
use crate::engine::Engine;
use crate::report;
use crate::syntax::Diagnostic;

/// Reports errors and warnings, and verifies the outputs that Markdown files give
#[derive(clap::Args)]
pub struct Arguments {
    /// Kotlin files, or Markdown files whose `kotlin` fences are each checked as a snippet. The fence after
    /// `<!-- coroscope: output -->` must be all that the snippet before it can print
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the diagnostics on stdout, as one JSON array
    #[arg(long)]
    json: bool,
    /// How long to search for a snippet's other outputs, in real seconds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = budget)]
    budget: Duration,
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
        let diagnostics = diagnose(&engine, path, text, arguments.budget);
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

fn diagnose(engine: &Engine, path: &Path, text: &str, budget: Duration) -> Vec<Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["md", "mdx", "markdown"].iter().any(|markdown| extension == *markdown) {
        return in_time(|| engine.check(text)).diagnostics;
    }
    let (examples, mut diagnostics) = examples(text);
    diagnostics.extend(examples.iter().flat_map(|example| diagnose_example(engine, example, budget)));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    diagnostics
}

fn diagnose_example(engine: &Engine, Example { fence, outputs }: &Example, budget: Duration) -> Vec<Diagnostic> {
    let (program, diagnostics) = in_time(|| match outputs.first() {
        Some(output) => engine.compile_for_search(&fence.code, &output.terms.options),
        None => (None, engine.check(&fence.code).diagnostics),
    });
    let verdicts = outputs.iter().filter_map(|output| output.verify(program.as_ref()?, budget));
    diagnostics.into_iter().map(|found| fence.relocate(found)).chain(verdicts).collect()
}
