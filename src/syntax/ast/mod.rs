//! The syntax tree. It keeps what was written and desugars nothing.
//!
//! Declarations sit behind `Arc`, so that a symbol table can hold them without borrowing the file.
//! Where the parser has reported an error, it leaves an `Error` node or an empty name.

mod declarations;
mod expressions;
mod modifiers;
mod types;

pub use declarations::*;
pub use expressions::*;
pub use modifiers::*;
pub use types::*;

use super::{Name, Span};

#[derive(Debug, Default)]
pub struct File {
    /// `@file:OptIn(…)`
    pub annotations: Vec<Annotation>,
    pub package: Vec<Ident>,
    pub imports: Vec<Import>,
    /// Declarations, and in a snippet also bare statements, in order.
    pub statements: Vec<Stmt>,
    /// Every simple name that is the target of an assignment, `++` or `--`, anywhere in the file.
    pub assigned_names: Vec<Ident>,
    pub extents: Extents,
}

/// How far a snippet's constructs reach, for those that know only where a name stands. Inner ones come first.
#[derive(Clone, Debug, Default)]
pub struct Extents {
    /// With the value of `fun f() = value`, and without what `declarations` has.
    pub statements: Vec<Span>,
    /// Of functions and types.
    pub declarations: Vec<Span>,
    /// Where the callee ends, and the whole call.
    pub calls: Vec<(u32, Span)>,
    /// A function or a lambda, and the code inside it.
    pub bodies: Vec<(Span, Span)>,
}

/// `import a.b.c`, `import a.b.*`, `import a.b.c as d`
#[derive(Debug)]
pub struct Import {
    pub span: Span,
    pub path: Vec<Ident>,
    pub wildcard: bool,
    pub alias: Option<Ident>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}
