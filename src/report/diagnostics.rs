//! Diagnostics, placed by line and column, and by UTF-16 offset.

use serde::Serialize;

use crate::syntax::{self, LineIndex};

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Diagnostic {
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
    /// Offsets count UTF-16 code units, as JavaScript strings do.
    pub from: u32,
    pub to: u32,
    pub severity: Severity,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    pub fixes: Vec<Fix>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Edit {
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

/// `text` is the one that the spans of `diagnostics` point into.
pub fn locate(text: &str, diagnostics: &[syntax::Diagnostic]) -> Vec<Diagnostic> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(text);
    let offsets = utf16_offsets(text);
    let offset = |byte: u32| offsets[text.len().min(byte as usize)];
    let edit = |edit: &syntax::TextEdit| Edit {
        from: offset(edit.span.start),
        to: offset(edit.span.end),
        insert: edit.text.clone(),
    };
    let fix = |fix: &syntax::Fix| Fix { title: fix.title.clone(), edits: fix.edits.iter().map(edit).collect() };
    let place = |diagnostic: &syntax::Diagnostic| {
        let position = lines.position(text, diagnostic.span.start);
        Diagnostic {
            line: position.line,
            column: position.column,
            from: offset(diagnostic.span.start),
            to: offset(diagnostic.span.end),
            severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.clone(),
            fixes: diagnostic.fix.as_deref().map(fix).into_iter().collect(),
        }
    };
    diagnostics.iter().map(place).collect()
}

/// For each byte of the text, and for its end.
pub fn utf16_offsets(text: &str) -> Vec<u32> {
    let mut offsets = Vec::with_capacity(text.len() + 1);
    let mut units = 0;
    for character in text.chars() {
        offsets.extend(std::iter::repeat_n(units, character.len_utf8()));
        units += character.len_utf16() as u32;
    }
    offsets.push(units);
    offsets
}
