//! What a program declares. Index `Symbols` with an id to get the declaration.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::Type;
use crate::syntax::ast::{Modifier, Variance};
use crate::syntax::{Name, Span};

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

macro_rules! symbols {
    ($($field:ident: $id:ident => $symbol:ident),*) => {
        #[derive(Debug, Default)]
        pub struct Symbols {
            $($field: Arena<$symbol>),*
        }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub struct $id(pub u32);

            impl Index<$id> for Symbols {
                type Output = Arc<$symbol>;

                fn index(&self, id: $id) -> &Arc<$symbol> {
                    let Arena { shared, own } = &self.$field;
                    shared.get(id.0 as usize).unwrap_or_else(|| &own[id.0 as usize - shared.len()])
                }
            }

            impl IndexMut<$id> for Symbols {
                fn index_mut(&mut self, id: $id) -> &mut Arc<$symbol> {
                    &mut self.$field.own[id.0 as usize - self.$field.shared.len()]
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
    locals: LocalId => Local
}

/// A declaration's modifiers, with the implied ones filled in: `Abstract` and `Open` wherever they apply, and
/// `External`, `Inline` and `Suspend` on the accessors of such a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u64);

impl Modifiers {
    pub fn has(self, modifier: Modifier) -> bool {
        self.0 & 1 << modifier as u64 != 0
    }
}

/// What the annotations on a declaration say.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// `@Native("key")`
    pub native: Option<String>,
    /// `@JvmClass("java.lang.Integer")`
    pub jvm_class: Option<String>,
    pub is_synchronized: bool,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Dotted; empty for the root package.
    pub package: Name,
    /// In the library: `builtins/Any.kt`. Empty for the snippet.
    pub path: String,
    pub is_snippet: bool,
}

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    File,
    Class(ClassId),
    /// In a body or an initializer.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    /// An `object` declaration or a companion.
    Object,
    /// An object expression, or the body of an enum entry.
    Anonymous,
}

#[derive(Clone, Debug)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Function,
    /// Named `<init>`.
    Constructor,
    /// Accessors have their property's name.
    Getter(PropertyId),
    Setter(PropertyId),
}

#[derive(Clone, Debug)]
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
}

#[derive(Clone, Debug)]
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

#[derive(Clone, Debug)]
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
#[derive(Clone, Debug)]
pub struct Local {
    /// Empty for a temporary.
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    /// Whether any `Assign` may target it: a `var`, or a `val` that is declared without a value.
    pub is_mutable: bool,
}

impl Symbols {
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
