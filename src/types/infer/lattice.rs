//! The common supertype and the intersection of types.

use super::Mark;
use super::subtyping::literal_classes;
use crate::syntax::ast::Variance;
use crate::types::{ClassId, Module, Nullability, Type, TypeKind};

/// How deep in type arguments a common supertype is looked for; `Comparable<Comparable<…>>` has no end.
const MAX_DEPTH: u32 = 3;

impl Module {
    pub(crate) fn common_supertype(&mut self, types: &[Type]) -> Type {
        self.join(types, self.mark(), 0)
    }

    /// An open variable since the mark agrees with whatever the other types have in its place.
    pub(super) fn join(&mut self, types: &[Type], mark: Mark, depth: u32) -> Type {
        let mut nullability = Nullability::Plain;
        let mut distinct: Vec<Type> = Vec::new();
        for ty in types {
            let ty = self.resolve(ty).upper();
            nullability = nullability.max(ty.nullability);
            let ty = if ty.nullability == Nullability::Definite { ty } else { ty.unmarked() };
            let is_unknown = ty.variable().is_some() && !self.is_proper(&ty, mark);
            if ty.is_error() {
                return ty;
            } else if !ty.is(ClassId::NOTHING) && !is_unknown && !distinct.contains(&ty) {
                distinct.push(ty);
            }
        }
        let widest_literal = |ty: &Type| if let TypeKind::IntegerLiteral(bits) = ty.kind { Some(bits) } else { None };
        if let Some(bits) = distinct.iter().filter_map(widest_literal).max() {
            distinct.retain(|ty| !ty.is_literal());
            let literal = Type::new(TypeKind::IntegerLiteral(bits));
            if distinct.is_empty() {
                return literal.marked(nullability);
            } else if !literal_classes(bits).any(|class| distinct.contains(&Type::of(class))) {
                distinct.push(Type::of(ClassId::INT));
            }
        }
        self.join_distinct(&distinct, mark, depth).marked(nullability)
    }

    fn join_distinct(&mut self, types: &[Type], mark: Mark, depth: u32) -> Type {
        let Some(first) = types.first() else { return Type::of(ClassId::NOTHING) };
        for widest in types.iter().flat_map(|ty| [ty.clone(), ty.unmarked()]) {
            if self.is_proper(&widest, mark) && self.probe(|this| types.iter().all(|ty| this.is_subtype(ty, &widest))) {
                return widest;
            }
        }
        let mut shared: Vec<ClassId> = Vec::new();
        for class in self.class_bounds(first).iter().filter_map(Type::class) {
            for ancestor in self.symbols[class].ancestors.iter().filter_map(Type::class) {
                let is_implied = shared.iter().any(|known| self.symbols[*known].inherits(ancestor));
                if !is_implied && types.iter().all(|ty| self.ancestor(ty, ancestor).is_some()) {
                    shared.retain(|known| !self.symbols[ancestor].inherits(*known));
                    shared.push(ancestor);
                }
            }
        }
        let mut parts: Vec<Type> = shared.into_iter().map(|class| self.join_as(class, types, mark, depth)).collect();
        let joined = match parts.len() {
            0 => Type::of(ClassId::ANY),
            1 => parts.swap_remove(0),
            _ => Type::new(TypeKind::Intersection(parts.into())),
        };
        if types.iter().any(|ty| self.may_be_null(ty)) { joined.nullable() } else { joined }
    }

    fn join_as(&mut self, class: ClassId, types: &[Type], mark: Mark, depth: u32) -> Type {
        let seen: Vec<Type> = types.iter().filter_map(|ty| self.ancestor(ty, class)).collect();
        let parameters = self.symbols[class].type_parameters.clone();
        let arguments = parameters.iter().enumerate().map(|(index, parameter)| {
            let all: Vec<Type> = seen.iter().map(|ty| ty.arguments()[index].clone()).collect();
            let known: Vec<Type> = all.iter().filter(|ty| self.is_proper(ty, mark)).cloned().collect();
            match self.symbols[*parameter].variance {
                _ if known.is_empty() => Type::star(),
                Variance::Out if depth < MAX_DEPTH => self.join(&all, mark, depth + 1),
                _ if known.iter().all(|ty| ty.matches(&known[0])) => known[0].clone(),
                Variance::Invariant if depth < MAX_DEPTH => Type::at_most(self.join(&known, mark, depth + 1)),
                Variance::In if class != ClassId::COMPARABLE => {
                    known.iter().fold(Type::top(), |all, ty| self.intersect(&all, &ty.lower()))
                }
                _ => Type::star(),
            }
        });
        let ty = Type::generic(class, arguments.collect::<Vec<_>>());
        Type { has_receiver: seen.iter().all(|ty| ty.has_receiver), ..ty }
    }

    /// Where neither is a subtype of the other, the members of `b` are looked up first.
    pub(crate) fn intersect(&mut self, a: &Type, b: &Type) -> Type {
        let (a, b) = (self.shallow(a).upper(), self.shallow(b).upper());
        let is_nullable = a.is_marked_nullable() && b.is_marked_nullable();
        let may_be_null = self.may_be_null(&a) && self.may_be_null(&b);
        let strip = |ty: &Type| if may_be_null { ty.unmarked() } else { self.non_null(ty) };
        let mut parts: Vec<Type> = Vec::new();
        for ty in [strip(&a), strip(&b)] {
            let own = if let TypeKind::Intersection(own) = &ty.kind { own.to_vec() } else { vec![ty] };
            for part in own {
                let mut implies = |a: &Type, b: &Type| match a.variable().or(b.variable()) {
                    Some(_) => a == b || b.class() == Some(ClassId::ANY),
                    None => self.could_be_subtype(a, &b.clone().nullable()),
                };
                if !parts.iter().any(|known| implies(known, &part)) {
                    parts.retain(|known| !implies(&part, known));
                    parts.insert(0, part);
                }
            }
        }
        let ty = if parts.len() == 1 { parts.swap_remove(0) } else { Type::new(TypeKind::Intersection(parts.into())) };
        if is_nullable { ty.nullable() } else { ty }
    }

    /// Whether no object can be of both types. Type arguments are not looked at.
    pub(crate) fn are_disjoint(&self, a: &Type, b: &Type) -> bool {
        let classes = |ty| self.class_bounds(ty).iter().filter_map(Type::class).collect::<Vec<_>>();
        let is_interface = |class: ClassId| self.symbols[class].kind == crate::types::ClassKind::Interface;
        let excludes = |a: ClassId, b: ClassId| {
            let (first, second) = (&self.symbols[a], &self.symbols[b]);
            let are_related = first.inherits(b) || second.inherits(a) || a == ClassId::NOTHING || b == ClassId::NOTHING;
            !are_related && (first.is_final() || second.is_final() || !is_interface(a) && !is_interface(b))
        };
        classes(a).into_iter().any(|a| classes(b).into_iter().any(|b| excludes(a, b)))
    }
}
