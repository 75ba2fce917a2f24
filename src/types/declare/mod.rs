//! From declarations to symbols. Classes are named first, then get their supertypes, and then their members; no
//! body is looked at.

mod clashes;
mod classes;
mod generated;
mod members;
mod modifiers;
mod overrides;
mod primitives;
mod validate;

use std::sync::Arc;

pub use primitives::Intrinsic;

use super::annotations::{last_name, simple_name};
use super::imports::{Imports, dotted};
use super::scope::Scope;
use super::{Annotations, File, FileId, FunctionId, Module, Owner, PropertyId, Symbol, Table};
use crate::syntax::ast::{self, Declaration, StmtKind};

/// Where a function's body comes from.
#[derive(Clone, Debug, Default)]
pub enum Source {
    /// A function or an accessor.
    Written(Arc<ast::Function>),
    /// Without syntax if it is implicit.
    PrimaryConstructor(Option<Arc<ast::Constructor>>),
    SecondaryConstructor(Arc<ast::Constructor>),
    #[default]
    DefaultAccessor,
    Intrinsic(Intrinsic),
    Generated(Generated),
}

#[derive(Clone, Copy, Debug)]
pub enum Generated {
    Component(PropertyId),
    Copy,
    Equals,
    HashCode,
    ToString,
    EnumValues,
    EnumValueOf,
    EnumEntries,
    /// Creates an enum's entries.
    EnumInitializer,
    /// Initializes a top-level property of the library, or a static field.
    StaticInitializer(PropertyId),
    /// Calls the same member of the delegate in that field.
    Delegation(PropertyId, FunctionId),
    /// Fills in the default arguments of that function, and calls it.
    Defaults(FunctionId),
    Entry,
}

impl Source {
    pub fn parameters(&self) -> &[ast::Parameter] {
        match self {
            Source::Written(function) => &function.parameters,
            Source::PrimaryConstructor(Some(constructor)) | Source::SecondaryConstructor(constructor) => {
                &constructor.parameters
            }
            _ => &[],
        }
    }
}

pub fn declarations(statements: &[ast::Stmt]) -> impl Iterator<Item = &Declaration> {
    statements.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Declaration(declaration) => Some(declaration),
        _ => None,
    })
}

impl Module {
    /// The snippet is the file without a path.
    pub(crate) fn add_file(&mut self, path: String, text: String, syntax: ast::File) -> FileId {
        let (package, is_snippet) = (dotted(&syntax.package), path.is_empty());
        self.library_index.add_package(&package);
        let imports = Imports::of_file_in(&package);
        self.symbols.add(File { imports, package, path, is_snippet, text, syntax: Arc::new(syntax) })
    }

    /// Gives the symbol of each of its declarations.
    pub(crate) fn declare_snippet(&mut self, syntax: &ast::File) -> Vec<Symbol> {
        self.index.add_assignments(self.cx.file, &syntax.assigned_names);
        let named: Vec<_> = declarations(&syntax.statements).map(|it| (it, self.name_top_level(it))).collect();
        self.resolve_imports(self.cx.file);
        self.read_annotations(&syntax.annotations);
        named.into_iter().filter_map(|(it, classifier)| self.finish_top_level(it, classifier)).collect()
    }

    pub(crate) fn in_top_level<T>(&mut self, file: FileId, action: impl FnOnce(&mut Module) -> T) {
        self.elsewhere(file, &Scope::default(), action);
    }

    /// `None` for a function or a property.
    pub(crate) fn name_top_level(&mut self, declaration: &Declaration) -> Option<Symbol> {
        let (name, symbol) = self.name_classifier(declaration, Owner::File, &Scope::default())?;
        self.own_index().add(&name, symbol);
        Some(symbol)
    }

    pub(crate) fn finish_top_level(&mut self, declaration: &Declaration, classifier: Option<Symbol>) -> Option<Symbol> {
        if let Some((name, symbol)) = self.declare_callable(declaration, Owner::File) {
            self.own_index().add(&name, symbol);
            return Some(symbol);
        }
        classifier.inspect(|symbol| self.finish_classifier(*symbol))
    }

    pub(crate) fn read_annotations(&mut self, written: &[ast::Annotation]) -> Annotations {
        if self.is_in_snippet() {
            for annotation in written {
                self.recheck.is_entangled |= self.cx.scope.frames().next().is_some();
                let markers = annotation.arguments.iter().filter_map(|argument| last_name(&argument.value));
                self.opted_in.extend(markers.chain(simple_name(annotation)).cloned());
                let class = self.resolve_type_or_bare(&annotation.class, true);
                self.written_annotations.push((
                    annotation.span,
                    annotation.arguments.clone(),
                    class,
                    self.cx.scope.clone(),
                ));
            }
        }
        Annotations::read(written)
    }
}
