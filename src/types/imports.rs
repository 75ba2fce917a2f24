//! The names that a file sees at its top level: its imports, its package, the defaults, and last all the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassId, ClassKind, FileId, Module, Symbol, Table, Type};
use crate::syntax::ast::{self, Ident, Modifier};
use crate::syntax::{Diagnostic, Name, Span, TextEdit};

const DEFAULT_PACKAGES: [&str; 9] = [
    "kotlin",
    "kotlin.annotation",
    "kotlin.collections",
    "kotlin.comparisons",
    "kotlin.io",
    "kotlin.jvm",
    "kotlin.ranges",
    "kotlin.sequences",
    "kotlin.text",
];

/// Where a name that is not imported is looked for first.
const PREFERRED_PREFIXES: [&str; 4] = ["kotlinx.", "kotlin.", "android", "java."];

/// Classes whose static functions are commonly imported by name, and so are found without their import too.
const STATIC_HOLDERS: [&str; 2] = ["java.lang.System", "java.lang.Thread"];

/// Top-level declarations by their simple names.
#[derive(Clone, Debug, Default)]
pub struct Index {
    names: FxHashMap<Name, Vec<Symbol>>,
    /// The extensions that objects declare, such as `Duration.Companion.seconds`, which can only be used by import.
    pub object_extensions: FxHashMap<Name, Vec<(ClassId, Symbol)>>,
    /// With all their prefixes. The library's index has the snippet's too.
    packages: FxHashSet<Name>,
    /// Where each simple name is assigned to.
    assignments: FxHashMap<Name, Vec<(FileId, u32)>>,
}

impl Index {
    pub fn add(&mut self, name: &Name, symbol: Symbol) {
        self.names.entry(name.clone()).or_default().push(symbol);
    }

    /// Makes room for a name's declarations. False if that has been done before.
    pub fn open(&mut self, name: &Name) -> bool {
        !self.names.contains_key(name) && self.names.insert(name.clone(), Vec::new()).is_none()
    }

    pub fn add_assignments(&mut self, file: FileId, targets: &[Ident]) {
        for target in targets {
            self.assignments.entry(target.name.clone()).or_default().push((file, target.span.start));
        }
    }

    pub fn is_assigned_within(&self, name: &str, file: FileId, span: Span) -> bool {
        let mut places = self.assignments.get(name).into_iter().flatten();
        places.any(|(own, at)| *own == file && (span.start..span.end).contains(at))
    }

    pub fn add_package(&mut self, package: &str) {
        let prefixes = package.match_indices('.').map(|(end, _)| &package[..end]);
        self.packages.extend(prefixes.chain([package]).map(Name::from));
    }

    pub fn packages(&self) -> impl Iterator<Item = &Name> {
        self.packages.iter()
    }

    pub fn named(&self, name: &str) -> &[Symbol] {
        self.names.get(name).map_or(&[], Vec::as_slice)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Container {
    Package(Name),
    Class(ClassId),
}

#[derive(Clone, Debug, Default)]
pub struct Imports {
    /// By the name that the file uses, with the declared name.
    named: FxHashMap<Name, Vec<(Container, Name)>>,
    wildcards: Vec<Container>,
    /// How far the file's own declarations are from a file that does not import them.
    default_distance: u32,
}

impl Imports {
    /// Whether other files see this one's declarations without an import.
    pub fn is_imported_by_default(&self) -> bool {
        self.default_distance < Found::JAVA_LANG
    }

    pub fn of_file_in(package: &str) -> Imports {
        let preference = PREFERRED_PREFIXES.iter().position(|prefix| package.starts_with(prefix));
        let default_distance = match package {
            _ if DEFAULT_PACKAGES.contains(&package) => 3,
            "java.lang" => Found::JAVA_LANG,
            _ => Found::NOT_IMPORTED + preference.unwrap_or(PREFERRED_PREFIXES.len()) as u32,
        };
        Imports { default_distance, ..Imports::default() }
    }
}

/// A declaration that a file can name.
#[derive(Clone, Copy)]
pub struct Found {
    pub symbol: Symbol,
    /// The object that it is imported from.
    pub object: Option<ClassId>,
    /// The lower, the sooner it is chosen.
    pub distance: u32,
}

impl Found {
    const JAVA_LANG: u32 = 4;
    const NOT_IMPORTED: u32 = 5;

    pub fn is_imported(&self) -> bool {
        self.distance < Found::NOT_IMPORTED
    }
}

pub fn dotted(path: &[Ident]) -> Name {
    path.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(".").into()
}

impl Module {
    /// The one that the current file's declarations go to.
    pub(crate) fn own_index(&mut self) -> &mut Index {
        if self.is_in_snippet() { &mut self.index } else { &mut self.library_index }
    }

    /// The top-level declarations with a name that the current file has the right to see.
    pub(crate) fn top_level(&mut self, name: &str) -> Vec<Symbol> {
        self.load(name);
        let own = if self.is_in_snippet() { self.index.named(name) } else { &[] };
        let visible = own.iter().chain(self.library_index.named(name)).copied().filter(|symbol| {
            let (file, modifiers) = self.symbols.header(*symbol);
            file == self.cx.file || !modifiers.has(Modifier::Private) && !self.is_hidden_from_snippet(*symbol)
        });
        visible.collect()
    }

    /// Each that `in_file` may find something for, in no order and with repeats.
    pub(crate) fn top_level_names(&self) -> impl Iterator<Item = &Name> {
        let imported = self.symbols[self.cx.file].imports.named.keys();
        let library = self.loader.catalog.keys().chain(self.library_index.object_extensions.keys());
        self.index.names.keys().chain(imported).chain(library)
    }

    /// To a snippet, what is internal to the library does not exist.
    pub(crate) fn is_hidden_from_snippet(&self, symbol: Symbol) -> bool {
        let (file, modifiers) = self.symbols.header(symbol);
        self.is_in_snippet() && file != self.cx.file && modifiers.has_any(&[Modifier::Internal, Modifier::Private])
    }

    pub(crate) fn package_of(&self, symbol: Symbol) -> &Name {
        &self.symbols[self.symbols.header(symbol).0].package
    }

    pub(crate) fn is_package(&self, name: &str) -> bool {
        self.library_index.packages.contains(name)
    }

    /// What `container.name` may stand for.
    pub(crate) fn inside(&mut self, container: &Container, name: &str) -> Vec<Found> {
        let found = |symbol, object| Found { symbol, object, distance: 0 };
        match container {
            Container::Package(package) => {
                let symbols = self.top_level(name).into_iter().filter(|symbol| self.package_of(*symbol) == package);
                symbols.map(|symbol| found(symbol, None)).collect()
            }
            Container::Class(id) => {
                let class = &self.symbols[*id];
                let mut all: Vec<_> = self.statics(*id, name).map(|symbol| found(symbol, None)).collect();
                let object = match class.kind {
                    ClassKind::Object => Some(*id),
                    _ => class.companion.filter(|_| self.symbols.is_java(*id)),
                };
                if let Some(object) = object {
                    let members = self.members(self.symbols[object].ty(), name);
                    all.extend(members.into_iter().map(|member| found(member, Some(object))));
                }
                all
            }
        }
    }

    /// The members of a class that need no instance of it.
    pub(crate) fn statics(&self, class: ClassId, name: &str) -> impl Iterator<Item = Symbol> {
        self.symbols[class].members_named(name).iter().copied().filter(|symbol| {
            let is_static = match *symbol {
                Symbol::Class(_) | Symbol::Alias(_) => true,
                Symbol::Function(id) => !self.symbols[id].has_dispatch_receiver,
                Symbol::Property(id) => !self.symbols[self.symbols[id].getter].has_dispatch_receiver,
            };
            is_static && !self.is_hidden_from_snippet(*symbol)
        })
    }

    /// All that a simple name may stand for at the top level of the current file.
    pub(crate) fn in_file(&mut self, name: &str) -> Vec<Found> {
        let file = self.symbols[self.cx.file].clone();
        let mut all = Vec::new();
        for (container, declared) in file.imports.named.get(name).into_iter().flatten() {
            all.extend(self.inside(container, declared));
        }
        for container in file.imports.wildcards.iter().filter(|container| matches!(container, Container::Class(_))) {
            all.extend(self.inside(container, name).into_iter().map(|found| Found { distance: 2, ..found }));
        }
        for symbol in self.top_level(name) {
            let home = &self.symbols[self.symbols.header(symbol).0];
            let is_starred = |container: &Container| matches!(container, Container::Package(it) if *it == home.package);
            let distance = match home.imports.default_distance {
                // Even a star does not put `java.lang.Long` before `kotlin.Long`.
                Found::JAVA_LANG => Found::JAVA_LANG,
                _ if home.package == file.package => 1,
                _ if file.imports.wildcards.iter().any(is_starred) => 2,
                default => default,
            };
            all.push(Found { symbol, object: None, distance });
        }
        for (object, symbol) in self.library_index.object_extensions.get(name).into_iter().flatten() {
            all.push(Found { symbol: *symbol, object: Some(*object), distance: Found::NOT_IMPORTED });
        }
        if all.is_empty() && self.is_in_snippet() {
            let distance = Found::NOT_IMPORTED;
            for holder in STATIC_HOLDERS.map(|holder| self.class_named(holder)).into_iter().flatten() {
                let statics = self.inside(&Container::Class(holder), name).into_iter();
                let functions = statics.filter(|found| matches!(found.symbol, Symbol::Function(_)));
                all.extend(functions.map(|found| Found { distance, ..found }));
            }
        }
        all
    }

    /// The package or class that a dotted path names.
    pub(crate) fn container(&mut self, path: &[Ident]) -> Option<Container> {
        let mut container = Container::Package(Name::default());
        for part in path {
            container = self.container_inside(&container, &part.name)?;
        }
        Some(container)
    }

    pub(crate) fn container_inside(&mut self, container: &Container, name: &Name) -> Option<Container> {
        if let Container::Package(package) = container {
            let longer = if package.is_empty() { name.clone() } else { format!("{package}.{name}").into() };
            if self.is_package(&longer) {
                return Some(Container::Package(longer));
            }
        }
        self.inside(container, name).iter().find_map(|found| self.class_behind(found.symbol)).map(Container::Class)
    }

    pub(crate) fn resolve_imports(&mut self, file: FileId) {
        for import in &self.symbols[file].syntax.clone().imports {
            let Some((last, prefix)) = import.path.split_last() else { continue };
            let Some(container) = self.container(if import.wildcard { &import.path } else { prefix }) else { continue };
            let imports = &mut self.symbols.edit(file).imports;
            if import.wildcard {
                imports.wildcards.push(container);
            } else {
                let name = &import.alias.as_ref().unwrap_or(last).name;
                imports.named.entry(name.clone()).or_default().push((container, last.name.clone()));
            }
        }
    }

    /// Reports the imports that name nothing. Functions and properties must have been declared.
    pub(crate) fn check_imports(&mut self, imports: &[ast::Import]) {
        for import in imports {
            let Some((last, prefix)) = import.path.split_last() else { continue };
            let exists = match import.wildcard {
                true => self.container(&import.path).is_some(),
                false => self.container(prefix).is_some_and(|outer| !self.inside(&outer, &last.name).is_empty()),
            };
            // The official guide's files lie among the library's tests, and import the packages of those.
            let is_beside_library = |package: &str| package.starts_with("kotlinx.coroutines.");
            let is_test_package = import.wildcard
                && is_beside_library(&self.symbols[self.cx.file].package)
                && is_beside_library(&dotted(&import.path));
            if !exists && !is_test_package {
                self.report_unresolved_import(import);
            }
        }
    }

    /// In a file that has imports, a missing one is a slip; in a file without any, it is a style.
    pub(crate) fn warn_of_missing_import(&mut self, symbol: Symbol, name: &Name, span: Span) {
        let Some(last) = self.symbols[self.cx.file].syntax.imports.last().filter(|_| self.is_in_snippet()) else {
            return;
        };
        let object = self.function_of(symbol).and_then(|id| self.symbols.qualified_name(self.symbols[id].class()?));
        let owner = object.as_deref().unwrap_or(self.package_of(symbol));
        let owner = owner.strip_suffix(".Companion").filter(|_| owner.starts_with("java.")).unwrap_or(owner);
        let path = format!("{owner}.{name}");
        let edit = TextEdit::insert(last.span.end, format!("\nimport {path}"));
        self.report(
            Diagnostic::warning(span, format!("'{name}' is not imported"))
                .with_hint(format!(
                    "kotlinc would reject this as an unresolved reference. Coroscope takes it for {path}."
                ))
                .with_fix(format!("Import {path}"), vec![edit]),
        );
    }

    /// Top-level declarations of the library, whatever their visibility.
    pub(crate) fn in_library(&mut self, package: &str, name: &str) -> Vec<Symbol> {
        self.load(name);
        self.library_index.named(name).iter().copied().filter(|symbol| self.package_of(*symbol) == package).collect()
    }

    /// By qualified name: `kotlin.Int`, `kotlinx.coroutines.Job.Key`.
    pub fn class_named(&mut self, name: &str) -> Option<ClassId> {
        let (outer, simple) = name.rsplit_once('.')?;
        let symbols = match self.is_package(outer) {
            true => self.in_library(outer, simple),
            false => self.class_named(outer).map(|class| self.symbols[class].members_named(simple).to_vec())?,
        };
        symbols.into_iter().find_map(|symbol| self.class_behind(symbol))
    }

    pub(crate) fn is_instance(&self, ty: &Type, class: &str) -> bool {
        self.class_bounds(ty).iter().filter_map(Type::class).any(|own| self.inherits_named(own, class))
    }

    /// Whether a class is the one with that qualified name, or inherits it.
    pub(crate) fn inherits_named(&self, class: ClassId, name: &str) -> bool {
        let mut ancestors = self.symbols[class].ancestors.iter().filter_map(|ty| ty.class());
        let is_it = |id| self.symbols.qualified_name(id).is_some_and(|own| own == name);
        ancestors.any(|id| name.ends_with(self.symbols[id].name.as_str()) && is_it(id))
    }
}
