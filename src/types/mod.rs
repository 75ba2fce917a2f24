//! Tree to typed tree: names, overloads, inference and smart casts. Nothing here knows how code runs.
//!
//! `declare` turns declarations into symbols, `body` checks code, `calls` picks overloads, and `infer` solves types.
//! `assist` answers an editor. They are all methods of `Module`.
//!
//! The core of the library is a module that is declared once and then frozen; a snippet's module adds to its tables
//! without copying them. It declares the rest of the library name by name (`library`), and checks a library body only
//! when it is asked for one. `memory` keeps that work for the next edit, and `recheck` leaves out the snippet's functions
//! that an edit cannot have changed.

mod annotations;
mod assist;
mod body;
mod calls;
mod declare;
mod imports;
mod infer;
mod known;
mod library;
mod memory;
mod nodes;
mod recheck;
mod render;
mod scope;
mod symbols;
pub mod tree;
mod ty;
mod type_refs;
mod unsupported;
mod work;

pub use annotations::{Annotations, Deprecation};
pub use assist::{Completion, CompletionKind, Completions, Description};
pub use library::Library;
pub use memory::Needs;
pub use recheck::Baseline;
use rustc_hash::{FxHashMap, FxHashSet};
pub use symbols::*;
pub use ty::{Nullability, Type, TypeKind};

use crate::order::Arrange;
use crate::syntax::{Diagnostic, Name, Span, parse};

impl Library {
    /// Parses and checks a snippet.
    pub fn check(&self, source: &str) -> Module {
        self.module().checked(source).0
    }
}

/// A checked snippet, together with the library.
#[derive(Default)]
pub struct Module {
    /// Grows as bodies are asked for.
    pub symbols: Symbols,
    /// The snippet's, syntax errors included, in text order.
    pub diagnostics: Vec<Diagnostic>,
    /// The errors in the library bodies that have been asked for, each with the path of its file.
    pub library_faults: Vec<(String, Diagnostic)>,
    /// The names of the suspend functions in the snippet's calls, in text order.
    pub suspension_points: Vec<Span>,
    /// In a snippet without `main`, its bare statements and the properties next to them.
    pub script: Option<Span>,
    pub extents: crate::syntax::ast::Extents,

    source: String,
    index: imports::Index,
    library_index: imports::Index,
    loader: library::Loader,
    learnt: std::sync::Arc<memory::Learnt>,
    entry: FunctionId,
    cx: body::Context,
    inference: infer::Inference,
    bodies: body::Bodies,
    error_count: usize,
    work: work::Work,
    recheck: recheck::Recheck,
    /// The annotations that the snippet uses or opts in to, anywhere.
    opted_in: FxHashSet<Name>,
    calls_set_main: bool,
    /// The annotations in the snippet, each with its class and the scope that it stands in.
    written_annotations: Vec<(Span, std::sync::Arc<[crate::syntax::ast::Argument]>, Type, scope::Scope)>,
    /// Type arguments to hold against their parameters' bounds, once all of those are known.
    written_arguments: Vec<(Span, Vec<TypeParameterId>, Vec<Type>)>,
    /// Only while an editor asks about a place.
    cursor: Option<Box<assist::Cursor>>,
    sam_constructors: FxHashMap<ClassId, FunctionId>,
}

impl Module {
    /// Also says whether there are syntax errors.
    fn checked(mut self, source: &str) -> (Module, bool) {
        self.source = source.into();
        let (mut file, syntax_errors) = parse(source);
        self.extents = std::mem::take(&mut file.extents);
        self.note_editable_bodies(&file);
        self.within_allowance(|this| this.check_snippet(file));
        self.note_reported();
        let has_syntax_errors = syntax_errors.iter().any(Diagnostic::is_error);
        // What follows from a syntax error would only mislead.
        if has_syntax_errors {
            self.diagnostics.clear();
        }
        self.diagnostics.extend(syntax_errors);
        self.diagnostics.arrange_by(|diagnostic| diagnostic.span.start);
        // One warning is enough for a slip that one fix mends everywhere.
        let mut seen = FxHashSet::default();
        self.diagnostics
            .retain(|it| seen.insert((it.message.clone(), (it.is_error() || it.fix.is_none()).then_some(it.span))));
        self.suspension_points.arrange_by(Clone::clone);
        self.suspension_points.dedup();
        (self, has_syntax_errors)
    }

    /// Takes no parameters; initializes the snippet's properties, and runs its `main` or its statements.
    pub fn entry(&self) -> FunctionId {
        self.entry
    }

    /// The first overload of a top-level function of the library: `kotlin.io.println`.
    pub fn function_named(&mut self, name: &str) -> Option<FunctionId> {
        let (package, simple) = name.rsplit_once('.')?;
        self.in_library(package, simple).into_iter().find_map(|symbol| self.function_of(symbol))
    }
}
