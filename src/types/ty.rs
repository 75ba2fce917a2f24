//! Types. A function type is an instance of a `FunctionN` or `SuspendFunctionN` class.

use std::sync::Arc;

use super::{ClassId, TypeParameterId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Type {
    pub kind: TypeKind,
    pub nullability: Nullability,
    /// For a function type: whether its first parameter is written as a receiver. Subtyping ignores it.
    pub has_receiver: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    #[default]
    Error,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nullability {
    /// `T & Any`
    Definite,
    /// `T`: a class is not null, and a type parameter may be.
    #[default]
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

    /// Whether the JVM holds its values unboxed.
    pub fn is_primitive(&self) -> bool {
        self.nullability <= Nullability::Plain && self.class().is_some_and(ClassId::is_primitive)
    }

    pub fn is_marked_nullable(&self) -> bool {
        self.nullability == Nullability::Nullable
    }

    pub fn of(class: ClassId) -> Type {
        Type::new(TypeKind::Class(class, Arc::default()))
    }

    pub fn generic(class: ClassId, arguments: impl IntoIterator<Item = Type>) -> Type {
        Type::new(TypeKind::Class(class, arguments.into_iter().collect()))
    }

    pub fn arguments(&self) -> &[Type] {
        match &self.kind {
            TypeKind::Class(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub fn is_error(&self) -> bool {
        self.kind == TypeKind::Error
    }

    /// `Any?`
    pub(crate) fn top() -> Type {
        Type::of(ClassId::ANY).nullable()
    }

    pub(crate) fn parameter(id: TypeParameterId) -> Type {
        Type::new(TypeKind::Parameter(id))
    }

    pub(crate) fn between(lower: Type, upper: Type) -> Type {
        Type::new(TypeKind::Projection(Arc::new([lower, upper])))
    }

    /// `out upper`
    pub(crate) fn at_most(upper: Type) -> Type {
        Type::between(Type::of(ClassId::NOTHING), upper)
    }

    pub(crate) fn star() -> Type {
        Type::at_most(Type::top())
    }

    pub(crate) fn is_star(&self) -> bool {
        matches!(&self.kind, TypeKind::Projection(bounds) if bounds[0].is(ClassId::NOTHING) && bounds[1].is_top())
    }

    pub(crate) fn is_top(&self) -> bool {
        self.class() == Some(ClassId::ANY) && self.is_marked_nullable()
    }

    /// What can be read from a projection; any other type itself.
    pub(crate) fn upper(&self) -> Type {
        match &self.kind {
            TypeKind::Projection(bounds) => bounds[1].upper().marked(self.nullability),
            _ => self.clone(),
        }
    }

    /// What can be written to a projection; any other type itself.
    pub(crate) fn lower(&self) -> Type {
        match &self.kind {
            TypeKind::Projection(bounds) => bounds[0].lower().marked(self.nullability),
            _ => self.clone(),
        }
    }

    /// What a lambda must take where this is an input of its type. `*` says nothing, so there it must take anything.
    pub(crate) fn as_input(&self) -> Type {
        if self.lower().is(ClassId::NOTHING) { self.upper() } else { self.lower() }
    }

    /// This type in the place of `T` in `T?`, `T!` or `T & Any`.
    pub(crate) fn marked(self, mark: Nullability) -> Type {
        let nullability = match (mark, &self.kind) {
            (Nullability::Plain, _) | (_, TypeKind::Error) => self.nullability,
            (Nullability::Definite, TypeKind::Class(..) | TypeKind::IntegerLiteral(_)) => Nullability::Plain,
            (Nullability::Definite, _) => Nullability::Definite,
            _ => self.nullability.max(mark),
        };
        Type { nullability, ..self }
    }

    pub(crate) fn nullable(self) -> Type {
        self.marked(Nullability::Nullable)
    }

    pub(crate) fn unmarked(&self) -> Type {
        Type { nullability: Nullability::Plain, ..self.clone() }
    }

    pub(crate) fn variable(&self) -> Option<u32> {
        match self.kind {
            TypeKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, TypeKind::IntegerLiteral(_))
    }

    pub(crate) fn parts(&self) -> &[Type] {
        match &self.kind {
            TypeKind::Class(_, parts) | TypeKind::Intersection(parts) => parts,
            TypeKind::Projection(bounds) => &bounds[..],
            _ => &[],
        }
    }

    /// Whether the test holds for this type or for any type inside it.
    pub(crate) fn mentions(&self, test: &mut impl FnMut(&Type) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.mentions(test))
    }

    /// Replaces parameters or variables, keeping the marks that they carry.
    pub(crate) fn replace(&self, replacement: &impl Fn(&TypeKind) -> Option<Type>) -> Type {
        let replace_all = |parts: &[Type]| parts.iter().map(|part| part.replace(replacement)).collect();
        let kind = match &self.kind {
            TypeKind::Class(_, arguments) if arguments.is_empty() => return self.clone(),
            TypeKind::Class(class, arguments) => TypeKind::Class(*class, replace_all(arguments)),
            TypeKind::Intersection(parts) => TypeKind::Intersection(replace_all(parts)),
            TypeKind::Projection(bounds) => {
                TypeKind::Projection(Arc::new(bounds.each_ref().map(|bound| bound.replace(replacement))))
            }
            leaf => return replacement(leaf).map_or_else(|| self.clone(), |ty| ty.marked(self.nullability)),
        };
        Type { kind, ..*self }
    }

    /// Equality in which `T!` is both `T` and `T?`: what the signature of an override needs.
    pub(crate) fn matches(&self, other: &Type) -> bool {
        let same_head = match (&self.kind, &other.kind) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return true,
            (TypeKind::Class(a, _), TypeKind::Class(b, _)) => a == b,
            (TypeKind::Projection(_), TypeKind::Projection(_)) => true,
            (a, b) => a == b,
        };
        let marks = [self.nullability, other.nullability];
        same_head
            && (marks[0] == marks[1] || marks.contains(&Nullability::Platform))
            && self.parts().iter().zip(other.parts()).all(|(a, b)| a.matches(b))
    }

    pub(crate) fn as_function(&self) -> Option<FunctionType> {
        let is_suspend = self.class()?.function_kind()?;
        let (result, inputs) = self.arguments().split_last()?;
        let inputs = inputs.iter().map(Type::as_input).collect();
        Some(FunctionType { is_suspend, has_receiver: self.has_receiver, inputs, result: result.upper() })
    }
}

/// A function type, taken apart.
#[derive(Clone, Debug)]
pub(crate) struct FunctionType {
    pub is_suspend: bool,
    pub has_receiver: bool,
    /// The receiver, then the parameters.
    pub inputs: Vec<Type>,
    pub result: Type,
}

impl FunctionType {
    pub fn parameters(&self) -> &[Type] {
        &self.inputs[usize::from(self.has_receiver).min(self.inputs.len())..]
    }

    /// The error type if there are more inputs than any function class has.
    pub fn to_type(&self) -> Type {
        let Some(class) = ClassId::function(self.inputs.len(), self.is_suspend) else { return Type::ERROR };
        let arguments = self.inputs.iter().chain([&self.result]).cloned();
        Type { has_receiver: self.has_receiver, ..Type::generic(class, arguments) }
    }
}

/// Types for type parameters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Substitution(Vec<(TypeParameterId, Type)>);

impl Substitution {
    pub fn new(parameters: &[TypeParameterId], arguments: impl IntoIterator<Item = Type>) -> Substitution {
        Substitution::default().and(parameters, arguments)
    }

    pub fn and(mut self, parameters: &[TypeParameterId], arguments: impl IntoIterator<Item = Type>) -> Substitution {
        self.0.extend(parameters.iter().copied().zip(arguments));
        self
    }

    pub fn apply(&self, ty: &Type) -> Type {
        if self.0.is_empty() {
            return ty.clone();
        }
        ty.replace(&|leaf| self.0.iter().rfind(|(id, _)| *leaf == TypeKind::Parameter(*id)).map(|(_, ty)| ty.clone()))
    }
}
