//! Text to tree. Parsing never fails: it gives a tree and errors. Nothing here knows what a name means.

pub mod ast;
mod diagnostic;
mod grammar;
mod lexer;
mod parser;
mod position;

use crate::order::Arrange;
pub use diagnostic::{Diagnostic, Fix, Severity, TextEdit};
pub use lexer::outline;
pub use position::{LineIndex, Position, Span};

/// An identifier without its backticks. Short ones are stored inline, and a clone never allocates.
pub type Name = smol_str::SmolStr;

const MAX_SOURCE_BYTES: usize = 1 << 20;
/// How many brackets may be open at once.
const MAX_NESTING: usize = 200;
/// How deep the tree may be, where each link of a chain such as `a + b + c` is a level too.
const MAX_TREE_DEPTH: u32 = 640;
const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    /// Statements may stand at the top level.
    Snippet,
    /// `T!` is a platform type.
    Library,
}

/// The tree is at most a few hundred nodes deep, so passes over it may recurse. Errors come in text order.
pub fn parse(text: &str) -> (ast::File, Vec<Diagnostic>) {
    if text.len() > MAX_SOURCE_BYTES {
        let error = Diagnostic::error(Span::default(), "the source is larger than the size limit of 1 MB");
        return (ast::File::default(), vec![error]);
    }
    parse_from(text, 0, Dialect::Snippet)
}

/// Parses a part of a library file that its outline gives.
pub fn parse_library(text: &str, part: Span) -> (ast::File, Vec<Diagnostic>) {
    parse_from(&text[..part.end as usize], part.start as usize, Dialect::Library)
}

fn parse_from(text: &str, start: usize, dialect: Dialect) -> (ast::File, Vec<Diagnostic>) {
    let mut parser = parser::Parser::new(text, lexer::lex(text, start), dialect);
    let file = parser.file();
    let mut errors = parser.errors;
    errors.arrange_by(|error| error.span.start);
    // The first error of a line is the likely cause of the rest, but each fix is worth offering.
    errors.dedup_by(|later, first| {
        later.fix.is_none() && !Span::new(first.span.start, later.span.start).slice(text).contains(['\n', '\r'])
    });
    errors.truncate(MAX_ERRORS);
    (file, errors)
}

/// The name or the `this` that an offset touches.
pub fn name_at(text: &str, offset: u32) -> Option<Span> {
    use lexer::Kind::{Identifier, TemplateName, This};
    let mut tokens = lexer::lex(text, 0).tokens.into_iter();
    tokens.find(|it| matches!(it.kind, Identifier | TemplateName | This) && it.span.contains(offset)).map(|it| it.span)
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("the code is nested deeper than the nesting limit of {MAX_NESTING}"))
        .with_hint("Move a part of it into a variable or a function. Each link of a long chain counts too.")
}
