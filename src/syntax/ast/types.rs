//! Types as written.

use super::{Ident, Modifiers};
use crate::syntax::Span;

/// Parentheses and annotations around a type are not kept.
#[derive(Debug)]
pub struct TypeRef {
    pub span: Span,
    pub kind: TypeKind,
}

#[derive(Debug)]
pub enum TypeKind {
    /// `Map.Entry<K, V>`, with at least one segment. `_` as a type argument is a name like any other.
    Named(Vec<TypeSegment>),
    Function(Box<FunctionType>),
    /// `T?`
    Nullable(Box<TypeRef>),
    /// `T!`, in the library only.
    Platform(Box<TypeRef>),
    /// `T & Any`
    Intersection(Box<TypeRef>, Box<TypeRef>),
    Error,
}

#[derive(Debug)]
pub struct TypeSegment {
    pub name: Ident,
    pub arguments: Vec<TypeArgument>,
}

#[derive(Debug)]
pub enum TypeArgument {
    Star(Span),
    Type(Variance, TypeRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variance {
    Invariant,
    In,
    Out,
}

/// `suspend Scope.(value: Int) -> Unit`
#[derive(Debug)]
pub struct FunctionType {
    pub is_suspend: bool,
    pub receiver: Option<TypeRef>,
    pub parameters: Vec<(Option<Ident>, TypeRef)>,
    pub result: TypeRef,
}

/// `reified T : Any`, `out T`
#[derive(Debug)]
pub struct TypeParameter {
    pub modifiers: Modifiers,
    pub name: Ident,
    /// The bound after the colon, then those from the declaration's `where` clause.
    pub bounds: Vec<TypeRef>,
}
