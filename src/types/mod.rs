//! Tree to typed tree: names, overloads, inference and smart casts. Nothing here knows how code runs.
//!
//! `declare` turns declarations into symbols, `body` checks code, `calls` picks overloads, and `infer` solves types.
//! They are all methods of `Module`. The library is a module that is declared once and then frozen; a snippet's
//! module adds to its tables without copying them, and checks a library body only when it is asked for one.

mod annotations;
mod body;
mod calls;
mod declare;
mod imports;
mod infer;
mod known;
mod nodes;
mod render;
mod scope;
mod symbols;
pub mod tree;
mod ty;
mod type_refs;
mod unsupported;

use std::sync::Arc;

pub use annotations::{Annotations, Deprecation};
use rustc_hash::{FxHashMap, FxHashSet};
pub use symbols::*;
pub use ty::{Nullability, Type, TypeKind};

use crate::syntax::{Diagnostic, Dialect, Name, Span, parse};

/// The library's declarations. It is built once, and shared by the modules of all snippets.
pub struct Library {
    symbols: Symbols,
    index: Arc<imports::Index>,
    /// What is wrong with its declarations, each with the path of its file. Only a faulty library has any.
    pub faults: Vec<(String, Diagnostic)>,
}

impl Library {
    /// From the path and the text of each file. No body is checked.
    pub fn new(sources: &[(String, String)]) -> Library {
        let mut module = Module { is_library: true, ..Module::default() };
        for _ in 0..known::KNOWN_CLASSES {
            module.symbols.add(Class::default());
        }
        let files = sources
            .iter()
            .chain(&known::function_classes())
            .map(|(path, text)| {
                let (file, errors) = parse(text, Dialect::Library);
                module.library_faults.extend(errors.into_iter().map(|error| (path.clone(), error)));
                (path.clone(), file)
            })
            .collect();
        module.declare_files(files);
        // A frozen symbol cannot learn its type later.
        for function in module.symbols.function_ids() {
            module.result_of(function, Span::default());
        }
        Library { symbols: module.symbols.share(), index: Arc::new(module.index), faults: module.library_faults }
    }

    /// Parses and checks a snippet.
    pub fn check(&self, source: &str) -> Module {
        let (symbols, library_index) = (self.symbols.share(), self.index.clone());
        let mut module = Module { symbols, library_index, source: source.into(), ..Module::default() };
        let (file, syntax_errors) = parse(source, Dialect::Snippet);
        module.check_snippet(file);
        // What follows from a syntax error would only mislead.
        if syntax_errors.iter().any(Diagnostic::is_error) {
            module.diagnostics.clear();
        }
        module.diagnostics.extend(syntax_errors);
        module.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        // One warning is enough for a slip that one fix mends everywhere.
        let mut seen = FxHashSet::default();
        module
            .diagnostics
            .retain(|it| seen.insert((it.message.clone(), (it.is_error() || it.fix.is_none()).then_some(it.span))));
        module.suspension_points.sort();
        module.suspension_points.dedup();
        module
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
    /// In a snippet without `main`, from its first bare statement to its last.
    pub script: Option<Span>,

    source: String,
    /// Whether this module is the library itself, being declared.
    is_library: bool,
    index: imports::Index,
    library_index: Arc<imports::Index>,
    entry: FunctionId,
    cx: body::Context,
    inference: infer::Inference,
    bodies: body::Bodies,
    error_count: usize,
    /// The annotations that the snippet uses or opts in to, anywhere.
    opted_in: FxHashSet<Name>,
    /// Type arguments to hold against their parameters' bounds, once all of those are known.
    written_arguments: Vec<(Span, Vec<TypeParameterId>, Vec<Type>)>,
    sam_constructors: FxHashMap<ClassId, FunctionId>,
}

impl Module {
    /// Takes no parameters; initializes the snippet's properties, and runs its `main` or its statements.
    pub fn entry(&self) -> FunctionId {
        self.entry
    }

    /// The first overload of a top-level function of the library: `kotlin.io.println`.
    pub fn function_named(&self, name: &str) -> Option<FunctionId> {
        let (package, simple) = name.rsplit_once('.')?;
        self.function_of(self.in_library(package, simple)?)
    }
}
