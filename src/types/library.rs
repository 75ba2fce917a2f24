//! The library, declared on demand. At first only the names of its top-level declarations are known; a module parses
//! and declares those of one name when it first looks that name up, and with them the classes that they mention.

use std::collections::VecDeque;
use std::sync::Arc;

use super::imports::Index;
use super::memory::Learnt;
use super::*;
use crate::order::Arrange;
use crate::syntax::ast::{Declaration, StmtKind};
use crate::syntax::{outline, parse_library};
use crate::unicode;

/// Those that have an object with extensions, which are found without naming it: `5.seconds`.
const EXTENDING_CLASSES: [&str; 1] = ["Duration"];

/// What is declared once, and then shared by the modules of all snippets.
pub struct Library {
    symbols: Symbols,
    index: Index,
    catalog: Arc<Catalog>,
    learnt: Arc<Learnt>,
    /// What is wrong with its declarations, each with the path of its file. Only a faulty library has any.
    pub faults: Vec<(String, Diagnostic)>,
}

/// Where the top-level declarations of each name are.
pub type Catalog = FxHashMap<Name, Vec<(FileId, Span)>>;

#[derive(Default)]
pub struct Loader {
    pub catalog: Arc<Catalog>,
    /// Parsed, and if they are classifiers also named. Finishing one may add others.
    unfinished: VecDeque<(FileId, Declaration, Option<Symbol>)>,
    is_busy: bool,
    /// The names that this module has declared.
    pub loaded: Vec<Name>,
    /// How many functions have been asked for their results.
    settled: u32,
}

impl Library {
    /// From the path and the text of each file. `core` has the dotted names of what every run needs.
    pub fn new<'a>(sources: Vec<(String, String)>, core: impl IntoIterator<Item = &'a str>) -> Library {
        let (mut module, mut catalog, mut files) = (Module::default(), Catalog::default(), Vec::new());
        for _ in 0..known::KNOWN_CLASSES {
            module.symbols.add(Class::default());
        }
        for (path, text) in sources.into_iter().chain(known::function_classes()) {
            let outline = outline(&text);
            let (header, faults) = parse_library(&text, outline.header);
            module.library_faults.extend(faults.into_iter().map(|fault| (path.clone(), fault)));
            let file = module.add_file(path, text, header);
            for (name, span) in outline.declarations {
                catalog.entry(name).or_default().push((file, span));
            }
            files.push(file);
        }
        module.loader.catalog = Arc::new(catalog);
        module.loading(|this| {
            known::names().for_each(|name| this.load(&name));
            for file in files {
                this.in_top_level(file, |this| this.resolve_imports(file));
            }
            let core =
                core.into_iter().flat_map(|name| name.split('.').find(|it| it.starts_with(unicode::is_uppercase)));
            core.chain(EXTENDING_CLASSES).for_each(|name| this.load(name));
        });
        module.freeze()
    }

    /// One in which everything is declared. No body is checked.
    pub fn whole(&self) -> Library {
        let mut module = self.module();
        module.library_faults = self.faults.clone();
        // In the order of the text, since that of a hash table differs between machines.
        let mut names: Vec<_> = self.catalog.iter().map(|(name, places)| (places[0], name)).collect();
        names.arrange_by(|(place, _)| *place);
        names.into_iter().for_each(|(_, name)| module.load(name));
        module.freeze()
    }

    /// The simple names of the extensions that objects declare.
    pub fn object_extensions(&self) -> impl Iterator<Item = &Name> {
        self.index.object_extensions.keys()
    }

    pub(super) fn module(&self) -> Module {
        let settled = self.symbols.function_count();
        let loader = Loader { catalog: self.catalog.clone(), settled, ..Loader::default() };
        Module {
            symbols: self.symbols.share(),
            library_index: self.index.clone(),
            loader,
            bodies: body::Bodies::after(&self.learnt),
            sam_constructors: self.learnt.sam_constructors.clone(),
            learnt: self.learnt.clone(),
            ..Module::default()
        }
    }
}

impl Module {
    pub(super) fn freeze(mut self) -> Library {
        // A frozen symbol cannot learn its type later.
        self.settle_results();
        let learnt = Arc::new(self.all_learnt());
        let (index, catalog, faults) = (self.library_index, self.loader.catalog, self.library_faults);
        Library { symbols: self.symbols.share(), index, catalog, learnt, faults }
    }

    /// Infers the few types that the library's declarations leave out.
    pub(super) fn settle_results(&mut self) {
        while self.loader.settled < self.symbols.function_count() {
            self.result_of(FunctionId(self.loader.settled), Span::default());
            self.loader.settled += 1;
        }
    }

    /// Declares the library's top-level declarations of a name, unless that has been done.
    pub(super) fn load(&mut self, name: &str) {
        let catalog = self.loader.catalog.clone();
        let Some((name, places)) = catalog.get_key_value(name) else { return };
        if self.library_index.open(name) {
            self.loader.loaded.push(name.clone());
            self.loading(|this| {
                for (file, span) in places {
                    this.in_top_level(*file, |this| this.read_declaration(name, *span));
                }
            });
        }
    }

    /// Only the outermost call finishes declarations, so that a chain of classes that mention each other is a loop.
    fn loading(&mut self, action: impl FnOnce(&mut Module)) {
        if std::mem::replace(&mut self.loader.is_busy, true) {
            return action(self);
        }
        let depth = std::mem::take(&mut self.bodies.depth);
        action(self);
        while let Some((file, declaration, classifier)) = self.loader.unfinished.pop_front() {
            self.in_top_level(file, |this| this.finish_top_level(&declaration, classifier));
        }
        (self.bodies.depth, self.loader.is_busy) = (depth, false);
    }

    fn read_declaration(&mut self, name: &str, span: Span) {
        let file = self.cx.file;
        let (syntax, faults) = parse_library(&self.symbols[file].text, span);
        faults.into_iter().for_each(|fault| self.report(fault));
        self.library_index.add_assignments(file, &syntax.assigned_names);
        for statement in syntax.statements {
            match statement.kind {
                StmtKind::Declaration(declaration) if declaration.name().name == name => {
                    let classifier = self.name_top_level(&declaration);
                    self.loader.unfinished.push_back((file, declaration, classifier));
                }
                _ => self.error(statement.span, "a top-level declaration must start a line, and nothing else may"),
            }
        }
    }
}
