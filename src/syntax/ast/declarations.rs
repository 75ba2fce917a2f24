//! Declarations. The span of each starts at its first annotation or modifier.

use std::sync::Arc;

use super::{Argument, Block, Expr, Ident, Modifiers, TypeParameter, TypeRef};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub enum Declaration {
    Class(Arc<Class>),
    Function(Arc<Function>),
    Property(Arc<Property>),
    TypeAlias(Arc<TypeAlias>),
}

impl Declaration {
    pub fn name(&self) -> &Ident {
        match self {
            Declaration::Class(it) => &it.name,
            Declaration::Function(it) => &it.name,
            Declaration::Property(it) => &it.name,
            Declaration::TypeAlias(it) => &it.name,
        }
    }
}

/// Enums, companions, data classes and the like are told apart by their modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Object,
}

#[derive(Debug)]
pub struct Class {
    pub span: Span,
    pub modifiers: Modifiers,
    pub kind: ClassKind,
    /// A nameless companion is `Companion`, and an object expression has an empty name; both at the keyword `object`.
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    /// The primary constructor, where one is written. It has no delegation and no body.
    pub constructor: Option<Arc<Constructor>>,
    pub supertypes: Vec<Supertype>,
    pub entries: Vec<Arc<EnumEntry>>,
    pub members: Vec<Member>,
}

/// `Base(1)`, `Runnable`, `CoroutineScope by scope`
#[derive(Debug)]
pub struct Supertype {
    pub span: Span,
    pub ty: TypeRef,
    pub arguments: Option<Vec<Argument>>,
    pub delegate: Option<Expr>,
}

#[derive(Debug)]
pub struct EnumEntry {
    pub span: Span,
    pub modifiers: Modifiers,
    pub name: Ident,
    pub arguments: Vec<Argument>,
    /// An `Object` with the entry's name and no supertypes.
    pub body: Option<Arc<Class>>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Declaration(Declaration),
    Constructor(Arc<Constructor>),
    Init(Arc<Block>),
}

#[derive(Debug)]
pub struct Constructor {
    pub span: Span,
    pub modifiers: Modifiers,
    pub parameters: Vec<Parameter>,
    pub delegation: Option<ConstructorDelegation>,
    pub body: Option<Block>,
}

/// `: this(1)`, `: super(1)`
#[derive(Debug)]
pub struct ConstructorDelegation {
    pub span: Span,
    pub to_super: bool,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutability {
    Val,
    Var,
}

#[derive(Debug)]
pub struct Parameter {
    pub span: Span,
    pub modifiers: Modifiers,
    /// In a primary constructor only.
    pub property: Option<Mutability>,
    pub name: Ident,
    /// Only a setter or an anonymous function may leave it out.
    pub ty: Option<TypeRef>,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Function {
    pub span: Span,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Option<TypeRef>,
    /// An anonymous function has its label, or an empty name at the keyword `fun`. An accessor is `get` or `set`.
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeRef>,
    pub body: Option<Body>,
}

#[derive(Debug)]
pub enum Body {
    Block(Block),
    /// `= value`
    Expression(Expr),
}

/// A property or a local variable.
#[derive(Debug)]
pub struct Property {
    pub span: Span,
    pub modifiers: Modifiers,
    pub mutability: Mutability,
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Option<TypeRef>,
    pub name: Ident,
    pub ty: Option<TypeRef>,
    pub initializer: Option<Expr>,
    /// `by lazy { … }`
    pub delegate: Option<Expr>,
    /// An accessor without a body only carries modifiers: `private set`, `external get`.
    pub getter: Option<Arc<Function>>,
    pub setter: Option<Arc<Function>>,
}

#[derive(Debug)]
pub struct TypeAlias {
    pub span: Span,
    pub modifiers: Modifiers,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub target: TypeRef,
}
