//! Tree to typed tree: names, overloads, inference and smart casts. Nothing here knows how code runs.

mod symbols;
pub mod tree;
mod ty;
pub mod unsupported;

use std::sync::Arc;

pub use symbols::*;
pub use ty::{Nullability, Type, TypeKind};

use crate::syntax::{Diagnostic, Span};

/// The library's declarations. It is built once, and shared by the modules of all snippets.
pub struct Library {}

impl Library {
    /// From the path and the text of each file. No body is checked.
    pub fn new(_sources: &[(String, String)]) -> Library {
        Library {}
    }

    /// Parses and checks a snippet.
    pub fn check(&self, _source: &str) -> Module {
        let diagnostics = vec![Diagnostic::unsupported(Span::default(), "checking")];
        Module { symbols: Symbols::default(), diagnostics }
    }
}

/// A checked snippet, together with the library.
pub struct Module {
    /// Grows as bodies are asked for.
    pub symbols: Symbols,
    /// The snippet's, syntax errors included, in text order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Module {
    /// Takes no parameters; initializes the snippet's properties, and runs its `main` or its statements.
    pub fn entry(&mut self) -> FunctionId {
        FunctionId(0)
    }

    /// `None` for abstract and `external` functions. A library body is checked when it is first asked for; its
    /// errors, which only a faulty library has, join `diagnostics`.
    pub fn body(&mut self, _function: FunctionId) -> Option<Arc<tree::Body>> {
        None
    }

    /// By qualified name: `kotlin.Int`, `kotlinx.coroutines.Job.Key`.
    pub fn class_named(&self, _name: &str) -> Option<ClassId> {
        None
    }

    /// A top-level function by qualified name; the first, if it has overloads.
    pub fn function_named(&self, _name: &str) -> Option<FunctionId> {
        None
    }

    /// The methods that this one is or overrides, and that themselves override nothing. Never empty. A virtual call
    /// may dispatch on any of them; a lambda implements all those of its `method`.
    pub fn selectors(&self, method: FunctionId) -> Vec<FunctionId> {
        vec![method]
    }

    /// What a virtual call of `method` runs on an instance of `class`, which has the method's owner as an ancestor.
    /// `None` if it is abstract there.
    pub fn implementation(&self, _class: ClassId, _method: FunctionId) -> Option<FunctionId> {
        None
    }
}
