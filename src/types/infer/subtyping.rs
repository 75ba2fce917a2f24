//! Whether one type is a subtype of another. Where a variable is on either side, the answer becomes its bound.

use super::{Change, Mark};
use crate::syntax::ast::Variance;
use crate::types::ty::Substitution;
use crate::types::{ClassId, Module, Nullability, Type, TypeKind, TypeParameterId};

/// Recursive bounds can make a test go on for ever. Past either limit it succeeds.
const MAX_DEPTH: u32 = 64;
const MAX_STEPS: u32 = 200_000;

/// The classes that an integer literal of so many bits can be, the default first.
pub(super) fn literal_classes(bits: u8) -> impl Iterator<Item = ClassId> {
    let all = [(ClassId::INT, 32), (ClassId::LONG, 64), (ClassId::SHORT, 16), (ClassId::BYTE, 8)];
    all.into_iter().filter(move |(_, width)| bits <= *width).map(|(class, _)| class)
}

impl Module {
    /// A failure may leave bounds behind; `constrain` does not.
    pub(crate) fn is_subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        if !self.spend(1) {
            return true;
        }
        let inference = &mut self.inference;
        inference.steps = if inference.depth == 0 { 0 } else { inference.steps + 1 };
        if inference.depth > MAX_DEPTH || inference.steps > MAX_STEPS {
            return true;
        }
        inference.depth += 1;
        let holds = self.compare(&self.shallow(sub), &self.shallow(sup));
        self.inference.depth -= 1;
        holds
    }

    fn compare(&mut self, sub: &Type, sup: &Type) -> bool {
        match (&sub.kind, &sup.kind) {
            _ if sub == sup => true,
            (TypeKind::Variable(a), TypeKind::Variable(b)) if a == b => true,
            (TypeKind::Variable(_), _) | (_, TypeKind::Variable(_)) => self.bound(sub, sup),
            // The variables that an error keeps from their bounds are errors too.
            (TypeKind::Error, _) | (_, TypeKind::Error) => {
                sub.parts().iter().chain(sup.parts()).all(|part| self.is_subtype(&Type::ERROR, part))
            }
            (TypeKind::Projection(a), TypeKind::Projection(b)) if a == b && !sub.is_marked_nullable() => true,
            (TypeKind::Projection(_), _) => self.is_subtype(&sub.upper(), sup),
            (_, TypeKind::Projection(_)) => self.is_subtype(sub, &sup.lower()),
            _ => {
                let admits_null = sup.nullability >= Nullability::Platform;
                if sub.is_marked_nullable() && !admits_null {
                    return false;
                }
                if sup.nullability == Nullability::Definite && self.may_be_null(sub) {
                    return false;
                }
                self.compare_unmarked(sub, sup, admits_null || sub.nullability != Nullability::Plain)
            }
        }
    }

    /// `null_is_settled` says that a parameter's nullable bound does not matter.
    fn compare_unmarked(&mut self, sub: &Type, sup: &Type, null_is_settled: bool) -> bool {
        let relaxed = if null_is_settled { sup.clone().nullable() } else { sup.clone() };
        match (&sub.kind, &sup.kind) {
            (TypeKind::Class(ClassId::NOTHING, _), _) => true,
            (_, TypeKind::Class(ClassId::ANY, _)) => null_is_settled || !self.may_be_null(sub),
            (_, TypeKind::Intersection(parts)) => {
                parts.iter().all(|part| self.is_subtype(sub, &part.clone().marked(sup.nullability)))
            }
            (TypeKind::Intersection(parts), _) => {
                let relaxed = if self.may_be_null(sub) { relaxed } else { relaxed.nullable() };
                parts.iter().any(|part| self.constrain(part, &relaxed))
            }
            (TypeKind::Parameter(a), TypeKind::Parameter(b)) if a == b => true,
            (TypeKind::Parameter(parameter), _) => {
                self.symbols[*parameter].clone().bounds.iter().any(|bound| self.constrain(bound, &relaxed))
            }
            // Which integer it is must stay open while `Comparable<T>` does.
            (TypeKind::IntegerLiteral(_), TypeKind::Class(ClassId::COMPARABLE, _))
                if !self.is_proper(sup, Mark::START) =>
            {
                true
            }
            (TypeKind::IntegerLiteral(bits), _) => {
                literal_classes(*bits).any(|class| self.constrain(&Type::of(class), sup))
            }
            (TypeKind::Class(..), TypeKind::Class(class, expected)) => {
                let Some(ancestor) = self.ancestor(sub, *class) else { return false };
                (0..expected.len()).all(|index| {
                    let variance = self.symbols[self.symbols[*class].type_parameters[index]].variance;
                    self.argument_fits(&ancestor.arguments()[index], &expected[index], variance)
                })
            }
            _ => false,
        }
    }

    fn argument_fits(&mut self, actual: &Type, expected: &Type, variance: Variance) -> bool {
        let (actual, expected) = (self.shallow(actual), self.shallow(expected));
        let is_projection = matches!(expected.kind, TypeKind::Projection(_));
        if variance == Variance::Invariant && !is_projection {
            return self.is_subtype(&actual, &expected) && self.is_subtype(&expected, &actual);
        }
        let (lower, upper) = (expected.lower(), expected.upper());
        let is_open_above = variance == Variance::In || is_projection && upper.is_top();
        let is_open_below = variance == Variance::Out || is_projection && lower.is(ClassId::NOTHING);
        (is_open_above || self.is_subtype(&actual.upper(), &upper))
            && (is_open_below || self.is_subtype(&lower, &actual.lower()))
    }

    fn bound(&mut self, sub: &Type, sup: &Type) -> bool {
        if let Some(variable) = sup.variable() {
            if sup.nullability == Nullability::Definite && !self.is_subtype(sub, &Type::of(ClassId::ANY)) {
                return false;
            }
            let lower = match sup.nullability {
                Nullability::Nullable => self.non_null(sub),
                Nullability::Platform if sub.is_marked_nullable() => sub.unmarked().marked(Nullability::Platform),
                _ => sub.clone(),
            };
            if !self.add_bound(variable, lower, Change::Lower) {
                return false;
            }
        }
        let Some(variable) = sub.variable() else { return true };
        if sub.is_marked_nullable() && !self.is_subtype(&Type::of(ClassId::NOTHING).nullable(), sup) {
            return false;
        }
        let upper = match sub.nullability {
            Nullability::Definite => sup.clone().nullable(),
            Nullability::Platform => sup.clone().marked(Nullability::Platform),
            _ => sup.clone(),
        };
        self.add_bound(variable, upper, Change::Upper)
    }

    /// Whether a value of the type needs a null check. One of a platform type does not.
    pub(crate) fn may_be_null(&self, ty: &Type) -> bool {
        let ty = self.shallow(ty);
        match (ty.nullability, &ty.kind) {
            (Nullability::Nullable, _) => true,
            (Nullability::Definite | Nullability::Platform, _) => false,
            (_, TypeKind::Parameter(id)) => self.symbols[*id].bounds.iter().all(|bound| self.may_be_null(bound)),
            (_, TypeKind::Intersection(parts)) => parts.iter().all(|part| self.may_be_null(part)),
            (_, TypeKind::Projection(bounds)) => self.may_be_null(&bounds[1]),
            _ => false,
        }
    }

    pub(crate) fn non_null(&self, ty: &Type) -> Type {
        let ty = self.shallow(ty).unmarked();
        if ty.variable().is_some() || self.may_be_null(&ty) { ty.marked(Nullability::Definite) } else { ty }
    }

    /// The classes that a value of the type is known to be an instance of, as types.
    pub(crate) fn class_bounds(&self, ty: &Type) -> Vec<Type> {
        let ty = self.shallow(ty);
        let of_all = |types: &[Type]| types.iter().flat_map(|ty| self.class_bounds(ty)).collect();
        match &ty.kind {
            TypeKind::Class(..) => vec![ty],
            TypeKind::Parameter(id) if !self.symbols[*id].bounds.is_empty() => of_all(&self.symbols[*id].bounds),
            TypeKind::Intersection(parts) => of_all(parts),
            TypeKind::Projection(bounds) => self.class_bounds(&bounds[1]),
            TypeKind::IntegerLiteral(_) => vec![Type::of(ClassId::INT)],
            TypeKind::Parameter(_) | TypeKind::Variable(_) => vec![Type::of(ClassId::ANY)],
            TypeKind::Error => Vec::new(),
        }
    }

    /// A type seen as one of the classes that it inherits.
    pub(crate) fn ancestor(&self, ty: &Type, ancestor: ClassId) -> Option<Type> {
        let TypeKind::Class(class, arguments) = &ty.kind else {
            return self.class_bounds(ty).iter().find_map(|bound| self.ancestor(bound, ancestor));
        };
        if *class == ancestor && !arguments.iter().any(Type::is_star) {
            return Some(ty.clone());
        }
        let declared = &self.symbols[*class];
        let found = declared.ancestors.iter().find(|ty| ty.class() == Some(ancestor))?;
        if found.arguments().is_empty() {
            return Some(found.clone());
        }
        let parameters = &declared.type_parameters;
        let captured = parameters.iter().zip(arguments.iter()).map(|(id, ty)| self.capture(ty, *id, parameters));
        Some(Substitution::new(parameters, captured).apply(found))
    }

    /// `*` knows the bound of the parameter that it stands for.
    fn capture(&self, argument: &Type, parameter: TypeParameterId, all: &[TypeParameterId]) -> Type {
        match self.symbols[parameter].bounds.first() {
            Some(bound) if argument.is_star() => {
                Type::at_most(Substitution::new(all, all.iter().map(|_| Type::star())).apply(bound))
            }
            _ => argument.clone(),
        }
    }

    /// What the type parameters of one of a type's ancestors are.
    pub(crate) fn substitution_as(&self, ty: &Type, ancestor: ClassId) -> Substitution {
        let parameters = &self.symbols[ancestor].type_parameters;
        match (!parameters.is_empty()).then(|| self.ancestor(ty, ancestor)).flatten() {
            Some(seen) => Substitution::new(parameters, seen.arguments().iter().cloned()),
            None => Substitution::default(),
        }
    }

    /// The function type that a value can be called as.
    pub(crate) fn function_ancestor(&self, ty: &Type) -> Option<Type> {
        self.class_bounds(ty).iter().find_map(|bound| {
            let mut ancestors = self.symbols[bound.class()?].ancestors.iter().filter_map(Type::class);
            self.ancestor(bound, ancestors.find(|class| class.function_kind().is_some())?)
        })
    }
}
