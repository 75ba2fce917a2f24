//! Diagnostics as text for a terminal or a CI log.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::syntax::{Diagnostic, LineIndex};

/// Each opens with `FILE:LINE:COLUMN: severity: message`, which editors and CI services turn into a link.
pub fn render(file: &str, text: &str, diagnostics: &[Diagnostic]) -> String {
    let lines = LineIndex::new(text);
    let mut rendered = String::new();
    for diagnostic in diagnostics {
        let (severity, level) =
            if diagnostic.is_error() { ("error", Level::ERROR) } else { ("warning", Level::WARNING) };
        let position = lines.position(text, diagnostic.span.start);

        // Only the first line of the span is quoted: a span may cover a whole function.
        let start = text.floor_char_boundary(diagnostic.span.start as usize);
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\n', '\r']).map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(diagnostic.span.end as usize).clamp(start, line_end);
        let quote = Snippet::source(&text[line_start..line_end])
            .line_start(position.line as usize)
            .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start));

        let hint = diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
        let fix = diagnostic.fix.iter().map(|fix| Level::HELP.with_name("fix").message(&fix.title));
        let details = Renderer::plain().render(&[Group::with_level(level).element(quote).elements(hint.chain(fix))]);
        let (line, column, message) = (position.line, position.column, &diagnostic.message);
        _ = writeln!(rendered, "{file}:{line}:{column}: {severity}: {message}\n{details}\n");
    }
    rendered
}
