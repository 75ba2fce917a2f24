//! Finds the Kotlin in a Markdown file.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::syntax::{Diagnostic, Span};

/// The code of one fence, without the indentation or the `>` that a list or a quote puts before its lines.
#[derive(Default)]
pub struct Fence {
    pub code: String,
    /// Where each unbroken piece of the code starts: in `code`, and in the file.
    pieces: Vec<(u32, u32)>,
}

impl Fence {
    /// Moves a diagnostic about `code` to its place in the file.
    pub fn relocate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.span = self.span_in_file(diagnostic.span);
        for edit in diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = self.span_in_file(edit.span);
        }
        diagnostic
    }

    fn span_in_file(&self, span: Span) -> Span {
        let in_file = |offset: u32| {
            let (in_code, in_file) = self.pieces[self.pieces.partition_point(|piece| piece.0 <= offset) - 1];
            in_file + (offset - in_code)
        };
        Span::new(in_file(span.start), in_file(span.end))
    }
}

/// The fences marked `kotlin` or `kt` that are not empty.
pub fn kotlin_fences(markdown: &str) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if is_kotlin(&info) => {
                open = Some(Fence::default());
            }
            (Event::Text(text), Some(fence)) => {
                fence.pieces.push((fence.code.len() as u32, range.start as u32));
                fence.code.push_str(&text);
            }
            (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take().filter(|fence| !fence.code.is_empty())),
            _ => {}
        }
    }
    fences
}

/// Site generators allow attributes after the language: `kotlin title="Main.kt"`, `kotlin{2}`, `kotlin,runnable`.
fn is_kotlin(info: &str) -> bool {
    let language = info.split([' ', '\t', '{', ',', ':']).next().unwrap_or_default();
    language.eq_ignore_ascii_case("kotlin") || language.eq_ignore_ascii_case("kt")
}
