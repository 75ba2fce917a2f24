//! What a program declares. Index `Symbols` with an id to get the declaration.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::Role;
use super::declare::Source;
use super::imports::Imports;
use super::scope::Scope;
use super::{Annotations, Type};
use crate::syntax::ast::{self, Modifier, Variance};
use crate::syntax::{Name, Span};
use crate::unicode;

/// The library's entries, shared by all modules, and then one module's own.
#[derive(Debug)]
struct Arena<T> {
    shared: Arc<[Arc<T>]>,
    own: Vec<Arc<T>>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena { shared: Arc::default(), own: Vec::new() }
    }
}

impl<T> Arena<T> {
    fn share(&self) -> Arena<T> {
        let shared = if self.own.is_empty() {
            self.shared.clone()
        } else {
            self.shared.iter().chain(&self.own).cloned().collect()
        };
        Arena { shared, own: Vec::new() }
    }
}

/// The symbols that an `Id` names.
pub(crate) trait Table<Id, Symbol> {
    fn add(&mut self, symbol: Symbol) -> Id;
    /// Only for those that this module added.
    fn edit(&mut self, id: Id) -> &mut Symbol;
    /// Those that this module added.
    fn added(&self) -> impl Iterator<Item = Id>;
}

macro_rules! symbols {
    ($($field:ident: $id:ident => $symbol:ident),*) => {
        #[derive(Debug, Default)]
        pub struct Symbols {
            $($field: Arena<$symbol>),*
        }

        impl Symbols {
            /// Tables that start with all of these symbols, at no cost if none was added since the last time.
            pub(crate) fn share(&self) -> Symbols {
                Symbols { $($field: self.$field.share()),* }
            }
        }

        $(
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub struct $id(pub u32);

            impl Index<$id> for Symbols {
                type Output = Arc<$symbol>;

                fn index(&self, id: $id) -> &Arc<$symbol> {
                    let Arena { shared, own } = &self.$field;
                    shared.get(id.0 as usize).unwrap_or_else(|| &own[id.0 as usize - shared.len()])
                }
            }

            impl Table<$id, $symbol> for Symbols {
                fn add(&mut self, symbol: $symbol) -> $id {
                    self.$field.own.push(Arc::new(symbol));
                    $id((self.$field.shared.len() + self.$field.own.len() - 1) as u32)
                }

                fn edit(&mut self, id: $id) -> &mut $symbol {
                    Arc::make_mut(&mut self.$field.own[id.0 as usize - self.$field.shared.len()])
                }

                fn added(&self) -> impl Iterator<Item = $id> {
                    let Arena { shared, own } = &self.$field;
                    (shared.len()..shared.len() + own.len()).map(|index| $id(index as u32))
                }
            }
        )*
    };
}

symbols! {
    files: FileId => File,
    classes: ClassId => Class,
    functions: FunctionId => Function,
    properties: PropertyId => Property,
    type_parameters: TypeParameterId => TypeParameter,
    aliases: AliasId => Alias,
    locals: LocalId => Local
}

/// What a name may stand for, apart from locals and type parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Class(ClassId),
    Alias(AliasId),
    Function(FunctionId),
    Property(PropertyId),
}

/// A declaration's modifiers, with the implied ones filled in: `Abstract` and `Open` wherever they apply, and
/// `External`, `Inline` and `Suspend` on the accessors of such a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u64);

impl Modifiers {
    pub fn has(self, modifier: Modifier) -> bool {
        self.0 & 1 << modifier as u64 != 0
    }

    pub(crate) fn of(keywords: &[Modifier]) -> Modifiers {
        keywords.iter().fold(Modifiers::default(), |set, keyword| set.with(*keyword))
    }

    pub(crate) fn written(syntax: &ast::Modifiers) -> Modifiers {
        syntax.keywords.iter().fold(Modifiers::default(), |set, (keyword, _)| set.with(*keyword))
    }

    pub(crate) fn with(self, modifier: Modifier) -> Modifiers {
        Modifiers(self.0 | 1 << modifier as u64)
    }

    pub(crate) fn union(self, other: Modifiers) -> Modifiers {
        Modifiers(self.0 | other.0)
    }

    pub(crate) fn only(self, kept: &[Modifier]) -> Modifiers {
        Modifiers(self.0 & Modifiers::of(kept).0)
    }

    pub(crate) fn without(self, dropped: &[Modifier]) -> Modifiers {
        Modifiers(self.0 & !Modifiers::of(dropped).0)
    }

    pub(crate) fn has_any(self, modifiers: &[Modifier]) -> bool {
        self.only(modifiers).0 != 0
    }

    pub fn is_overridable(self) -> bool {
        self.has_any(&[Modifier::Open, Modifier::Abstract])
    }
}

#[derive(Clone, Debug)]
pub struct File {
    /// Dotted; empty for the root package.
    pub package: Name,
    /// In the library: `builtins/Any.kt`. Empty for the snippet.
    pub path: String,
    pub is_snippet: bool,
    /// Empty for the snippet.
    pub(crate) text: String,
    /// In the library, only its header.
    pub(crate) syntax: Arc<ast::File>,
    pub(crate) imports: Imports,
}

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    File,
    Class(ClassId),
    /// In a body or an initializer.
    Local,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    /// An `object` declaration or a companion.
    Object,
    /// An object expression, or the body of an enum entry.
    Anonymous,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// Empty for an object expression.
    pub name: Name,
    pub span: Span,
    pub file: FileId,
    pub owner: Owner,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub annotations: Annotations,
    /// Its own, then those of the classes that it is inner to.
    pub type_parameters: Vec<TypeParameterId>,
    /// `None` for `Any` and for interfaces.
    pub superclass: Option<ClassId>,
    /// Every class and interface that this is a subtype of: itself first, each before its own supertypes, `Any` last.
    pub ancestors: Vec<Type>,
    /// The primary one first.
    pub constructors: Vec<FunctionId>,
    /// Its own functions and accessors.
    pub methods: Vec<FunctionId>,
    /// Its own properties that have a field in each instance, hidden ones included.
    pub fields: Vec<PropertyId>,
    pub companion: Option<ClassId>,
    /// An enum's static `values()`.
    pub enum_values: Option<FunctionId>,
    /// Its own, nested classes and an enum's statics included.
    pub members: FxHashMap<Name, Vec<Symbol>>,
    pub(crate) syntax: Option<Arc<ast::Class>>,
    pub(crate) stage: Stage,
    /// How many of `type_parameters` are its own.
    pub(crate) arity: usize,
    /// The direct ones, each with its place in the syntax if it is written.
    pub(crate) supertypes: Vec<(Type, Option<usize>)>,
    /// The direct ones, if it is a sealed class of the snippet.
    pub(crate) subclasses: Vec<ClassId>,
    pub(crate) entries: Vec<(PropertyId, Option<ClassId>)>,
    /// The enum entry that this is the body of.
    pub(crate) entry: Option<Arc<ast::EnumEntry>>,
    /// The field that holds an inner class's outer instance.
    pub(crate) outer_field: Option<PropertyId>,
    /// The fields behind `Interface by value`, each with the supertype's place in the syntax.
    pub(crate) delegates: Vec<(PropertyId, usize)>,
    pub(crate) this: LocalId,
    /// What its nested classes see; with its type parameters, what its header sees; with `this`, what its members see.
    pub(crate) static_scope: Scope,
    pub(crate) header_scope: Scope,
    pub(crate) member_scope: Scope,
}

/// How much of a class has been declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    #[default]
    Named,
    ResolvingSupertypes,
    HasSupertypes,
    HasMembers,
}

impl Class {
    /// The type of `this`.
    pub fn ty(&self) -> &Type {
        &self.ancestors[0]
    }

    pub fn inherits(&self, ancestor: ClassId) -> bool {
        self.ancestors.iter().any(|ty| ty.class() == Some(ancestor))
    }

    pub(crate) fn members_named(&self, name: &str) -> &[Symbol] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_final(&self) -> bool {
        !self.modifiers.is_overridable()
    }
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub name: Name,
    pub file: FileId,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameterId>,
    /// `None` until it is first needed.
    pub(crate) target: Option<Type>,
    pub(crate) syntax: Arc<ast::TypeAlias>,
    pub(crate) scope: Scope,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FunctionKind {
    #[default]
    Function,
    /// Named `<init>`.
    Constructor,
    /// Accessors have their property's name.
    Getter(PropertyId),
    Setter(PropertyId),
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Name,
    pub span: Span,
    pub file: FileId,
    pub owner: Owner,
    pub kind: FunctionKind,
    pub modifiers: Modifiers,
    pub annotations: Annotations,
    /// Whether a call passes an instance of the owner first. False for constructors and an enum's statics.
    pub has_dispatch_receiver: bool,
    pub type_parameters: Vec<TypeParameterId>,
    /// The extension receiver.
    pub receiver: Option<Type>,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// Whether `result` has yet to be inferred from the body.
    pub(crate) is_result_pending: bool,
    /// The members of its class's ancestors that it overrides, directly or not.
    pub(crate) overrides: Vec<FunctionId>,
    pub(crate) source: Source,
    /// Its own type parameters included.
    pub(crate) scope: Scope,
}

pub fn capitalized(name: &str) -> String {
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    unicode::uppercase(initial) + rest
}

impl Function {
    /// `getSize` for the getter of `size`.
    pub fn jvm_name(&self) -> String {
        let after_is =
            self.name.strip_prefix("is").filter(|rest| rest.starts_with(|c: char| !unicode::is_lowercase(c)));
        match self.kind {
            FunctionKind::Getter(_) if after_is.is_none() => format!("get{}", capitalized(&self.name)),
            FunctionKind::Setter(_) => format!("set{}", capitalized(after_is.unwrap_or(&self.name))),
            _ => self.name.to_string(),
        }
    }

    pub fn class(&self) -> Option<ClassId> {
        match self.owner {
            Owner::Class(class) => Some(class),
            _ => None,
        }
    }

    /// How many of a call's arguments are receivers.
    pub fn receiver_count(&self) -> usize {
        usize::from(self.has_dispatch_receiver) + usize::from(self.receiver.is_some())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    pub name: Name,
    pub span: Span,
    /// For a `vararg`, that of an element.
    pub ty: Type,
    pub modifiers: Modifiers,
    /// Its own or an inherited one.
    pub has_default: bool,
    /// In an inline function: of a function type, not nullable, and not `noinline`.
    pub is_inlined: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Property {
    pub name: Name,
    pub span: Span,
    pub file: FileId,
    pub owner: Owner,
    pub modifiers: Modifiers,
    /// Whether the field is written after it is initialized.
    pub is_mutable: bool,
    /// A field of a number type, `Char` or `Boolean` starts as zero; any other as null. For a delegated property,
    /// whose field holds the delegate, and for a `lateinit` one, this is `Any?`.
    pub field_type: Type,
    /// For a static field: a function without parameters that must have been started before each access, and runs
    /// once. Several fields may share it. The snippet's top-level properties need none, since the entry sets them.
    pub static_initializer: Option<FunctionId>,
    pub getter: FunctionId,
    pub setter: Option<FunctionId>,
    pub(crate) has_field: bool,
    /// `None` for a constructor's property, an enum entry and a hidden field.
    pub(crate) syntax: Option<Arc<ast::Property>>,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Name,
    pub variance: Variance,
    pub is_reified: bool,
    /// Empty stands for `Any?`.
    pub bounds: Vec<Type>,
}

/// A variable, a parameter, a receiver (`this`) or a temporary.
#[derive(Clone, Debug, Default)]
pub struct Local {
    /// Empty for a temporary.
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    /// Whether any `Assign` may target it: a `var`, or a `val` that is declared without a value.
    pub is_mutable: bool,
    pub(crate) role: Role,
}

impl Parameter {
    pub fn is_vararg(&self) -> bool {
        self.modifiers.has(Modifier::Vararg)
    }

    /// Its type inside the function: for a `vararg`, the array.
    pub fn value_type(&self) -> Type {
        if self.is_vararg() { self.ty.vararg_array() } else { self.ty.clone() }
    }
}

impl Property {
    pub(crate) fn is_delegated(&self) -> bool {
        self.syntax.as_ref().is_some_and(|syntax| syntax.delegate.is_some())
    }
}

impl Symbols {
    /// All that there are so far.
    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.function_count()).map(FunctionId)
    }

    pub(crate) fn function_count(&self) -> u32 {
        (self.functions.shared.len() + self.functions.own.len()) as u32
    }

    /// The file and the modifiers of a declaration.
    pub(crate) fn header(&self, symbol: Symbol) -> (FileId, Modifiers) {
        match symbol {
            Symbol::Class(id) => (self[id].file, self[id].modifiers),
            Symbol::Alias(id) => (self[id].file, self[id].modifiers),
            Symbol::Function(id) => (self[id].file, self[id].modifiers),
            Symbol::Property(id) => (self[id].file, self[id].modifiers),
        }
    }

    /// A class, then its superclass, and so on.
    pub(crate) fn superclasses(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self[*class].superclass)
    }

    /// Whether it stands for a Java class.
    pub(crate) fn is_java(&self, class: ClassId) -> bool {
        let file = &self[self[class].file];
        !file.is_snippet && (file.package.starts_with("java.") || file.package.starts_with("android"))
    }

    /// Whether it stands for a method that the JDK declares and Kotlin's collection types do not.
    pub(crate) fn is_of_the_jdk(&self, function: &Function) -> bool {
        function.class().is_some_and(|class| self.is_java(class))
            && self[function.file].package.starts_with("java.")
            && !function.overrides.iter().any(|it| self[self[*it].file].package == "kotlin.collections")
    }

    /// Dotted: `kotlinx.coroutines.Job.Key`. `None` for local and anonymous classes.
    pub fn qualified_name(&self, class: ClassId) -> Option<String> {
        let class = &self[class];
        let outer = match class.owner {
            Owner::File => self[class.file].package.to_string(),
            Owner::Class(outer) if class.kind != ClassKind::Anonymous => self.qualified_name(outer)?,
            _ => return None,
        };
        Some(if outer.is_empty() { class.name.to_string() } else { format!("{outer}.{}", class.name) })
    }
}
