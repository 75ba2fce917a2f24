//! Which members a type has, and which member overrides which.

use std::mem::discriminant;

use super::members::VISIBILITIES;
use crate::order::Arrange;
use crate::syntax::Name;
use crate::syntax::ast::Modifier;
use crate::types::ty::FunctionType;
use crate::types::*;

impl Module {
    /// A function itself, or a property's getter.
    pub(crate) fn function_of(&self, symbol: Symbol) -> Option<FunctionId> {
        match symbol {
            Symbol::Function(function) => Some(function),
            Symbol::Property(property) => Some(self.symbols[property].getter),
            _ => None,
        }
    }

    /// The functions, properties and inner classes of a name that a value of the type has, less those overridden.
    pub fn members(&self, ty: &Type, name: &str) -> Vec<Symbol> {
        let mut found: Vec<Symbol> = Vec::new();
        for class in self.class_bounds(ty).iter().filter_map(Type::class) {
            let ancestors = self.symbols[class].ancestors.iter().filter_map(Type::class);
            for symbol in ancestors.flat_map(|ancestor| self.symbols[ancestor].members_named(name)).copied() {
                let is_new = match (symbol, self.function_of(symbol)) {
                    _ if found.contains(&symbol) || self.is_hidden_from_snippet(symbol) => false,
                    (Symbol::Class(nested), _) => self.symbols[nested].modifiers.has(Modifier::Inner),
                    (_, Some(id)) if self.symbols[id].has_dispatch_receiver => {
                        let overrides = &self.symbols[id].overrides;
                        found.retain(|known| !self.function_of(*known).is_some_and(|known| overrides.contains(&known)));
                        !found
                            .iter()
                            .filter_map(|known| self.function_of(*known))
                            .any(|known| self.hides(ty, known, id))
                    }
                    _ => false,
                };
                found.extend(is_new.then_some(symbol));
            }
        }
        found
    }

    fn hides(&self, ty: &Type, first: FunctionId, second: FunctionId) -> bool {
        let (a, b) = (&self.symbols[first], &self.symbols[second]);
        a.overrides.contains(&second) || a.owner != b.owner && self.have_same_signature(ty, first, second)
    }

    /// In the order of their names.
    pub(crate) fn all_members(&self, ty: &Type) -> Vec<Symbol> {
        let Some(class) = ty.class() else { return Vec::new() };
        let ancestors = self.symbols[class].ancestors.iter().filter_map(Type::class);
        let mut names: Vec<&Name> = ancestors.flat_map(|ancestor| self.symbols[ancestor].members.keys()).collect();
        names.arrange_by(Clone::clone);
        names.dedup();
        names.into_iter().flat_map(|name| self.members(ty, name)).collect()
    }

    /// As members of a type, if they are members.
    pub(crate) fn have_same_signature(&self, ty: &Type, a: FunctionId, b: FunctionId) -> bool {
        let (a, b) = (&self.symbols[a], &self.symbols[b]);
        let shape = |it: &Function| {
            let parameters = if it.kind == FunctionKind::Function { it.parameters.len() } else { 0 };
            (discriminant(&it.kind), parameters, it.receiver.is_some(), it.type_parameters.len())
        };
        if shape(a) != shape(b) {
            return false;
        }
        let inputs = |function: &Function| -> Vec<Type> {
            let seen = function.class().map(|owner| self.substitution_as(ty, owner)).unwrap_or_default();
            let seen = seen.and(&function.type_parameters, a.type_parameters.iter().copied().map(Type::parameter));
            let parameters = function.parameters.iter().map(Parameter::value_type);
            let parameters = parameters.filter(|_| !matches!(function.kind, FunctionKind::Setter(_)));
            function.receiver.iter().cloned().chain(parameters).map(|ty| seen.apply(&ty)).collect()
        };
        let (first, second) = (inputs(a), inputs(b));
        first.len() == second.len() && first.iter().zip(&second).all(|(a, b)| a.matches(b))
    }

    /// The functions and accessors that a class itself declares under a name.
    fn declared_methods(&self, class: ClassId, name: &str) -> impl Iterator<Item = FunctionId> {
        let methods = self.symbols[class].members_named(name).iter().flat_map(|symbol| match *symbol {
            Symbol::Property(id) => [Some(self.symbols[id].getter), self.symbols[id].setter],
            symbol => [self.function_of(symbol), None],
        });
        methods.flatten().filter(|id| self.symbols[*id].has_dispatch_receiver)
    }

    /// The methods of a class and of its ancestors that are one with `method` there, the nearest first.
    pub(super) fn counterparts(&self, class: ClassId, method: FunctionId) -> impl Iterator<Item = FunctionId> {
        let class = &self.symbols[class];
        let ancestors = class.ancestors.iter().filter_map(Type::class);
        ancestors.flat_map(move |ancestor| self.declared_methods(ancestor, &self.symbols[method].name)).filter(
            move |id| {
                let other = &self.symbols[*id];
                let is_inherited = !other.modifiers.has(Modifier::Private);
                *id == method
                    || other.overrides.contains(&method)
                    || is_inherited
                        && other.owner != self.symbols[method].owner
                        && self.have_same_signature(class.ty(), method, *id)
            },
        )
    }

    pub(super) fn link_overrides(&mut self, class: ClassId) {
        for method in self.symbols[class].methods.clone() {
            // Only a snippet is checked for a missing `override`.
            if self.is_in_snippet() || self.symbols[method].modifiers.has(Modifier::Override) {
                self.link_override(class, method);
            }
        }
    }

    pub(super) fn link_override(&mut self, class: ClassId, method: FunctionId) {
        let is_visible = |id: &FunctionId| !self.is_hidden_from_snippet(Symbol::Function(*id));
        let overrides: Vec<_> =
            self.counterparts(class, method).filter(|id| *id != method).filter(is_visible).collect();
        if overrides.is_empty() || !self.symbols[method].has_dispatch_receiver {
            return;
        }
        let parents: Vec<_> = overrides.iter().map(|id| self.symbols[*id].clone()).collect();
        let function = self.symbols.edit(method);
        if !function.modifiers.has_any(VISIBILITIES) {
            function.modifiers = function.modifiers.union(parents[0].modifiers.only(VISIBILITIES));
        }
        for parent in &parents {
            function.modifiers =
                function.modifiers.union(parent.modifiers.only(&[Modifier::Operator, Modifier::Infix]));
            for (own, inherited) in function.parameters.iter_mut().zip(&parent.parameters) {
                own.has_default |= inherited.has_default;
            }
        }
        function.overrides = overrides;
    }

    /// The methods that this one is or overrides, and that themselves override nothing. Never empty. A virtual call
    /// may dispatch on any of them; a lambda implements all those of its `method`.
    pub fn selectors(&self, method: FunctionId) -> Vec<FunctionId> {
        let all = self.symbols[method].overrides.iter().copied().chain([method]);
        all.filter(|id| self.symbols[*id].overrides.is_empty()).collect()
    }

    /// What a virtual call of `method` runs on an instance of `class`, which has the method's owner as an ancestor.
    /// `None` if it is abstract there.
    pub fn implementation(&self, class: ClassId, method: FunctionId) -> Option<FunctionId> {
        self.implementations(class, method).first().copied()
    }

    /// More than one is a conflict that the class has to settle.
    pub(super) fn implementations(&self, class: ClassId, method: FunctionId) -> Vec<FunctionId> {
        if !self.symbols[method].modifiers.is_overridable() {
            return vec![method];
        }
        let is_hidden = |id: FunctionId| {
            let (other, own) = (&self.symbols[id], &self.symbols[method]);
            self.symbols[other.file].is_snippet
                && own.modifiers.has(Modifier::Internal)
                && !self.symbols[own.file].is_snippet
        };
        let all: Vec<_> = self.counterparts(class, method).filter(|id| !is_hidden(*id)).collect();
        let is_in_interface =
            |id: &FunctionId| self.symbols[*id].class().is_some_and(|it| self.symbols[it].kind == ClassKind::Interface);
        let is_concrete = |id: &FunctionId| !self.symbols[*id].modifiers.has(Modifier::Abstract);
        // An interface cannot take away what a class implements.
        let is_overridden = |id: &FunctionId| {
            let counts = |other: &FunctionId| is_in_interface(id) || !is_in_interface(other) || is_concrete(other);
            all.iter().any(|other| counts(other) && self.symbols[*other].overrides.contains(id))
        };
        let mut live: Vec<_> = all.iter().copied().filter(|id| !is_overridden(id) && is_concrete(id)).collect();
        live.arrange_by(is_in_interface);
        live
    }

    /// The one abstract method of a function class or a `fun interface`.
    pub(crate) fn single_method(&self, class: ClassId) -> Option<FunctionId> {
        let declared = &self.symbols[class];
        if !declared.modifiers.has(Modifier::Fun) && class.function_kind().is_none() {
            return None;
        }
        let mut methods = declared.ancestors.iter().filter_map(Type::class).flat_map(|it| &self.symbols[it].methods);
        let is_abstract = |id: FunctionId| self.symbols[id].modifiers.has(Modifier::Abstract);
        methods.find(|id| is_abstract(**id) && self.implementation(class, **id).is_none()).copied()
    }

    /// The type of the functions that convert to a `fun interface`.
    pub(crate) fn sam_function(&self, ty: &Type) -> Option<FunctionType> {
        let class = ty.class().filter(|class| class.function_kind().is_none())?;
        let method = &self.symbols[self.single_method(class)?];
        let exact = ty.arguments().iter().map(Type::as_input);
        let substitution = self.substitution_as(&Type::generic(class, exact), method.class()?);
        let inputs = method.receiver.iter().cloned().chain(method.parameters.iter().map(Parameter::value_type));
        let result = substitution.apply(&method.result);
        let known = self.shallow(&result);
        let may_be_null = matches!(method.result.kind, TypeKind::Parameter(_))
            && known.class().is_some_and(|it| it != ClassId::UNIT)
            && self.is_in_snippet()
            && self.symbols.is_of_the_jdk(method);
        Some(FunctionType {
            is_suspend: method.modifiers.has(Modifier::Suspend),
            has_receiver: method.receiver.is_some(),
            inputs: inputs.map(|ty| substitution.apply(&ty)).collect(),
            result: if may_be_null { known.marked(Nullability::Platform) } else { result },
        })
    }
}
