//! Types. A function type is an instance of a `FunctionN` or `SuspendFunctionN` class.

use std::sync::Arc;

use super::{ClassId, TypeParameterId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: TypeKind,
    pub nullability: Nullability,
    /// For a function type: whether its first parameter is written as a receiver. Subtyping ignores it.
    pub has_receiver: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// With an argument for each of `Class::type_parameters`.
    Class(ClassId, Arc<[Type]>),
    Parameter(TypeParameterId),
    Intersection(Arc<[Type]>),
    /// Some type between a lower and an upper bound: the arguments `out T`, `in T` and `*`.
    Projection(Arc<[Type; 2]>),
    /// A type that is being inferred. No finished body holds one.
    Variable(u32),
    /// An integer literal that can still become an `Int`, a `Long`, a `Short` or a `Byte`, if it fits that many bits.
    /// No finished body holds one.
    IntegerLiteral(u8),
    /// The type of code with an error, which fits everywhere.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nullability {
    /// `T & Any`
    Definite,
    /// `T`: a class is not null, and a type parameter may be.
    Plain,
    /// `T!`
    Platform,
    /// `T?`
    Nullable,
}

impl Type {
    pub const ERROR: Type = Type::new(TypeKind::Error);

    pub const fn new(kind: TypeKind) -> Type {
        Type { kind, nullability: Nullability::Plain, has_receiver: false }
    }

    pub fn class(&self) -> Option<ClassId> {
        match self.kind {
            TypeKind::Class(class, _) => Some(class),
            _ => None,
        }
    }

    /// Whether this is exactly that class, and not nullable.
    pub fn is(&self, class: ClassId) -> bool {
        self.class() == Some(class) && self.nullability != Nullability::Nullable
    }

    pub fn is_marked_nullable(&self) -> bool {
        self.nullability == Nullability::Nullable
    }
}
