//! Text to tree. Parsing never fails: it gives a tree and errors. Nothing here knows what a name means.

pub mod ast;
mod diagnostic;
mod position;

pub use diagnostic::{Diagnostic, Fix, Severity, TextEdit};
pub use position::{LineIndex, Position, Span};

/// An identifier without its backticks. Short ones are stored inline, and a clone never allocates.
pub type Name = smol_str::SmolStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Statements may stand at the top level.
    Snippet,
    /// `T!` is a platform type, and there is no limit on size.
    Library,
}

/// The tree is at most a few hundred nodes deep, so passes over it may recurse.
pub fn parse(_text: &str, _dialect: Dialect) -> (ast::File, Vec<Diagnostic>) {
    (ast::File::default(), vec![Diagnostic::unsupported(Span::default(), "parsing")])
}
