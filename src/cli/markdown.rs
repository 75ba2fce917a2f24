//! Finds the fences in a Markdown file, and the comments that are addressed to Coroscope.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::syntax::{Diagnostic, Span};

const ADDRESS: &str = "coroscope:";
/// HTML's comments, and MDX's.
const COMMENTS: [(&str, &str); 2] = [("<!--", "-->"), ("{/*", "*/}")];

pub enum Block<'a> {
    Fence(Fence),
    /// What follows `coroscope:` in a comment.
    Directive(&'a str, Span),
}

pub struct Fence {
    /// In lower case.
    pub language: String,
    /// Without the indentation or the `>` that a list or a quote puts before its lines.
    pub code: String,
    /// With the lines that open and close it.
    pub span: Span,
    /// Where each unbroken piece of the code starts: in `code`, and in the file.
    pieces: Vec<(u32, u32)>,
}

impl Fence {
    pub fn is_kotlin(&self) -> bool {
        matches!(self.language.as_str(), "kotlin" | "kt")
    }

    /// Moves a diagnostic about `code` to its place in the file.
    pub fn relocate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.span = self.span_in_file(diagnostic.span);
        for edit in diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = self.span_in_file(edit.span);
        }
        diagnostic
    }

    pub fn span_in_file(&self, span: Span) -> Span {
        let in_file = |offset: u32| match self.pieces[..self.pieces.partition_point(|it| it.0 <= offset)] {
            [.., (in_code, in_file)] => in_file + (offset - in_code),
            [] => self.span.start,
        };
        Span::new(in_file(span.start), in_file(span.end))
    }
}

/// In text order.
pub fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut open = None;
    let mut prose_start = 0;
    for (event, range) in Parser::new(&as_commonmark(markdown)).into_offset_iter() {
        if matches!(event, Event::Start(Tag::CodeBlock(_)) | Event::Code(_)) {
            blocks.extend(directives(markdown, prose_start..range.start));
            prose_start = range.end;
        }
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let span = Span::new(range.start as u32, range.end as u32);
                open = Some(Fence { language: language(&info), code: String::new(), span, pieces: Vec::new() });
            }
            (Event::Text(text), Some(fence)) => {
                fence.pieces.push((fence.code.len() as u32, range.start as u32));
                // The parser makes up the spaces that remain of a tab, and has seen the rest only in disguise.
                fence.code.push_str(if text.len() == range.len() { &markdown[range] } else { &text });
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take().map(Block::Fence)),
            _ => {}
        }
    }
    blocks.extend(directives(markdown, prose_start..markdown.len()));
    blocks
}

/// Site generators allow attributes: `kotlin title="Main.kt"`, `kotlin{2}`, `kotlin:line-numbers`, `{ .kotlin .copy }`.
fn language(info: &str) -> String {
    let name = info.trim_start_matches(['{', '.', ' ']).split([' ', '\t', '{', '}', '[', ',', ':']).next();
    name.unwrap_or_default().to_ascii_lowercase()
}

fn directives(markdown: &str, prose: Range<usize>) -> impl Iterator<Item = Block<'_>> {
    let text = &markdown[prose.clone()];
    text.match_indices(ADDRESS).filter_map(move |(at, _)| {
        let (before, after) = (text[..at].trim_end(), &text[at + ADDRESS.len()..]);
        let (opener, closer) = COMMENTS.into_iter().find(|(opener, _)| before.ends_with(opener))?;
        let words = after.split_once(closer).map_or(after, |(words, _)| words);
        let (start, end) = (before.len() - opener.len(), at + ADDRESS.len() + words.len() + closer.len());
        Some(Block::Directive(words, Span::new((prose.start + start) as u32, prose.end.min(prose.start + end) as u32)))
    })
}

/// Disguises what CommonMark would misread, and leaves every other byte in its place.
fn as_commonmark(markdown: &str) -> String {
    let text = markdown.strip_prefix('\u{feff}').map_or_else(|| markdown.to_owned(), |rest| format!("\n\n\n{rest}"));
    let text = text.split("\r\n").map(|run| run.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let mut disguised = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t', '>']);
        if opens_indented_block(content) {
            // A list item has its content four columns in, too.
            let title = "x".repeat(content.trim_end().len() - 4);
            disguised.extend([&line[..line.len() - content.len()], "-   ", &title, &line[line.trim_end().len()..]]);
        } else {
            disguised.push_str(line);
        }
    }
    disguised
}

/// MkDocs' admonitions (`!!! note`, `???+ note`) and tabs (`=== "Kotlin"`).
fn opens_indented_block(line: &str) -> bool {
    let Some((marker, rest)) = line.split_at_checked(3) else { return false };
    let title = rest.trim_start_matches(['+', '!', ' ', '\t']).trim_end();
    match marker {
        "!!!" | "???" => title.len() > 1,
        "===" => title.len() > 1 && title.starts_with('"'),
        _ => false,
    }
}
