//! From declarations to symbols. Classes are named first, then get their supertypes, and then their members; no
//! body is looked at.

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
    /// Declares files that may all refer to each other. Gives the symbol of each file's each declaration.
    pub(crate) fn declare_files(&mut self, files: Vec<(String, ast::File)>) -> Vec<(FileId, Vec<Symbol>)> {
        let mut named = Vec::new();
        for (path, syntax) in files {
            let (package, syntax) = (dotted(&syntax.package), Arc::new(syntax));
            self.index.add_package(&package);
            let file =
                File { imports: Imports::of_file_in(&package), package, path, is_snippet: !self.is_library, syntax };
            let file = self.symbols.add(file);
            named.push((file, self.in_top_level(file, Module::name_classifiers)));
        }
        for (file, _) in &named {
            self.in_top_level(*file, |this, _| this.resolve_imports(*file));
        }
        let declare = |(file, classifiers): (FileId, Vec<Symbol>)| {
            (file, self.in_top_level(file, |this, syntax| this.declare_top_level(syntax, classifiers)))
        };
        named.into_iter().map(declare).collect()
    }

    fn in_top_level<T: Default>(&mut self, file: FileId, action: impl FnOnce(&mut Module, &ast::File) -> T) -> T {
        let syntax = self.symbols[file].syntax.clone();
        self.elsewhere(file, &Scope::default(), |this| action(this, &syntax)).unwrap_or_default()
    }

    fn name_classifiers(&mut self, file: &ast::File) -> Vec<Symbol> {
        let named = declarations(&file.statements).filter_map(|declaration| {
            let (name, symbol) = self.name_classifier(declaration, Owner::File, &Scope::default())?;
            self.index.add(&name, symbol);
            Some(symbol)
        });
        named.collect()
    }

    fn declare_top_level(&mut self, file: &ast::File, classifiers: Vec<Symbol>) -> Vec<Symbol> {
        self.read_annotations(&file.annotations);
        let mut classifiers = classifiers.into_iter();
        let symbols = declarations(&file.statements).filter_map(|declaration| {
            if let Some((name, symbol)) = self.declare_callable(declaration, Owner::File) {
                self.index.add(&name, symbol);
                return Some(symbol);
            }
            classifiers.next().inspect(|symbol| self.finish_classifier(*symbol))
        });
        symbols.collect()
    }

    pub(crate) fn read_annotations(&mut self, written: &[ast::Annotation]) -> Annotations {
        if self.is_in_snippet() {
            for annotation in written {
                let markers = annotation.arguments.iter().filter_map(|argument| last_name(&argument.value));
                self.opted_in.extend(markers.chain(simple_name(annotation)).cloned());
                self.resolve_type_or_bare(&annotation.class, true);
            }
        }
        Annotations::read(written)
    }
}
