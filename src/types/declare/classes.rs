//! Classes and type aliases: their names, type parameters and supertypes.

use std::sync::Arc;

use crate::order::Arrange;
use crate::syntax::Name;
use crate::syntax::ast::{self, Declaration, Member, Modifier, Variance};
use crate::types::scope::{Entry, Scope};
use crate::types::ty::Substitution;
use crate::types::*;

/// Each class lists all of its ancestors.
const MAX_ANCESTORS: usize = 200;

impl Module {
    pub(crate) fn name_classifier(
        &mut self,
        declaration: &Declaration,
        owner: Owner,
        scope: &Scope,
    ) -> Option<(Name, Symbol)> {
        match declaration {
            Declaration::Class(class) => {
                let kind = match class.kind {
                    ast::ClassKind::Class => ClassKind::Class,
                    ast::ClassKind::Interface => ClassKind::Interface,
                    ast::ClassKind::Object => ClassKind::Object,
                };
                Some((class.name.name.clone(), Symbol::Class(self.name_class(class, kind, owner, scope))))
            }
            Declaration::TypeAlias(syntax) => {
                let type_parameters = self.name_type_parameters(&syntax.type_parameters);
                let alias = Alias {
                    name: syntax.name.name.clone(),
                    file: self.cx.file,
                    modifiers: Modifiers::written(&syntax.modifiers),
                    scope: scope.with_type_parameters(&type_parameters),
                    type_parameters,
                    target: None,
                    syntax: syntax.clone(),
                };
                Some((syntax.name.name.clone(), Symbol::Alias(self.symbols.add(alias))))
            }
            _ => None,
        }
    }

    pub(crate) fn finish_classifier(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Class(class) => {
                self.declare_members(class);
                self.nested_classifiers(class).into_iter().for_each(|nested| self.finish_classifier(nested));
                let bodies: Vec<_> = self.symbols[class].entries.iter().filter_map(|(_, body)| *body).collect();
                bodies.into_iter().for_each(|body| self.finish_classifier(Symbol::Class(body)));
            }
            Symbol::Alias(alias) => drop(self.expand_alias(alias)),
            _ => {}
        }
    }

    /// In the order of the text.
    pub(crate) fn nested_classifiers(&self, class: ClassId) -> Vec<Symbol> {
        let mut all: Vec<Symbol> = self.symbols[class].members.values().flatten().copied().collect();
        all.retain(|symbol| matches!(symbol, Symbol::Class(_) | Symbol::Alias(_)));
        all.arrange_by(|symbol| if let Symbol::Class(class) = symbol { Some(*class) } else { None });
        all
    }

    pub(crate) fn name_class(
        &mut self,
        syntax: &Arc<ast::Class>,
        kind: ClassKind,
        owner: Owner,
        scope: &Scope,
    ) -> ClassId {
        let name = syntax.name.name.clone();
        let is_builtin = owner == Owner::File && self.symbols[self.cx.file].path.starts_with("builtins/");
        let reserved = is_builtin.then(|| ClassId::reserved_for(&name)).flatten();
        let id = reserved.unwrap_or_else(|| self.symbols.add(Class::default()));

        let mut modifiers = Modifiers::written(&syntax.modifiers);
        if kind == ClassKind::Interface || modifiers.has(Modifier::Sealed) {
            modifiers = modifiers.with(Modifier::Abstract);
        } else if syntax.entries.iter().any(|entry| entry.body.is_some()) {
            modifiers = modifiers.with(Modifier::Open);
        }
        let own_parameters = self.name_type_parameters(&syntax.type_parameters);
        let mut type_parameters = own_parameters.clone();
        let mut outside = scope.clone();
        match owner {
            Owner::Class(outer) if modifiers.has(Modifier::Inner) => {
                type_parameters.extend(&self.symbols[outer].type_parameters);
                outside = self.symbols[outer].member_scope.with(Entry::Inner(id));
            }
            Owner::Local if !name.is_empty() => outside.push(Entry::Symbol(name.clone(), Symbol::Class(id))),
            _ => {}
        }
        let ty = Type::generic(id, type_parameters.iter().copied().map(Type::parameter));
        let span = syntax.name.span;
        let this = self.symbols.add(Local { name: "this".into(), span, ty: ty.clone(), ..Local::default() });
        let static_scope = outside.with(Entry::Statics(id));
        let header_scope = static_scope.with_type_parameters(&own_parameters);
        *self.symbols.edit(id) = Class {
            member_scope: header_scope.with(Entry::Receiver(this, name.clone(), Some(id))),
            static_scope: static_scope.clone(),
            header_scope,
            name,
            span,
            file: self.cx.file,
            owner,
            kind,
            modifiers,
            annotations: Annotations::read(&syntax.modifiers.annotations),
            arity: own_parameters.len(),
            type_parameters,
            ancestors: vec![ty],
            syntax: Some(syntax.clone()),
            this,
            ..Class::default()
        };
        for member in &syntax.members {
            let Member::Declaration(declaration) = member else { continue };
            let Some((name, nested)) = self.name_classifier(declaration, Owner::Class(id), &static_scope) else {
                continue;
            };
            if let Symbol::Class(nested) = nested
                && self.symbols[nested].modifiers.has(Modifier::Companion)
            {
                self.symbols.edit(id).companion = Some(nested);
            }
            self.add_member(id, &name, nested);
        }
        id
    }

    pub(super) fn add_member(&mut self, class: ClassId, name: &Name, symbol: Symbol) {
        self.symbols.edit(class).members.entry(name.clone()).or_default().push(symbol);
    }

    pub(super) fn name_type_parameters(&mut self, written: &[ast::TypeParameter]) -> Vec<TypeParameterId> {
        let parameters = written.iter().map(|parameter| {
            let variance = match () {
                _ if parameter.modifiers.has(Modifier::In) => Variance::In,
                _ if parameter.modifiers.has(Modifier::Out) => Variance::Out,
                _ => Variance::Invariant,
            };
            let (name, is_reified) = (parameter.name.name.clone(), parameter.modifiers.has(Modifier::Reified));
            self.symbols.add(TypeParameter { name, variance, is_reified, bounds: Vec::new() })
        });
        parameters.collect()
    }

    pub(super) fn resolve_bounds(&mut self, parameters: &[TypeParameterId], written: &[ast::TypeParameter]) {
        // Each call solves for all of them together, and bounds may chain them.
        if !self.spend(parameters.len().saturating_pow(3) / 4) {
            return;
        }
        for (id, parameter) in parameters.iter().zip(written) {
            for syntax in &parameter.bounds {
                let bound = self.resolve_type(syntax);
                if self.is_bounded_by(&bound, *id) {
                    self.error(syntax.span, format!("the type parameter '{}' is its own bound", parameter.name.name));
                } else if self.is_in_snippet()
                    && parameter.bounds.len() > 1
                    && matches!(bound.kind, TypeKind::Parameter(_))
                {
                    self.error(syntax.span, "a type parameter that is bounded by another can have no other bound");
                } else {
                    self.symbols.edit(*id).bounds.push(bound);
                }
            }
        }
    }

    fn is_bounded_by(&self, ty: &Type, parameter: TypeParameterId) -> bool {
        let TypeKind::Parameter(id) = ty.kind else { return false };
        id == parameter || self.symbols[id].bounds.iter().any(|bound| self.is_bounded_by(bound, parameter))
    }

    pub(crate) fn resolve_supertypes(&mut self, id: ClassId) {
        if self.symbols[id].stage > Stage::Named {
            return;
        }
        let class = self.symbols[id].clone();
        let Some(syntax) = &class.syntax else { return };
        self.symbols.edit(id).stage = Stage::ResolvingSupertypes;
        let written = self.elsewhere(class.file, &class.header_scope, |this| {
            this.resolve_bounds(&class.type_parameters, &syntax.type_parameters);
            let supertypes = syntax.supertypes.iter().enumerate();
            supertypes.filter_map(|(index, it)| Some((this.resolve_supertype(&it.ty)?, Some(index)))).collect()
        });
        let mut supertypes: Vec<(Type, Option<usize>)> = written.unwrap_or_default();
        let implicit = match class.owner {
            _ if class.modifiers.has(Modifier::Enum) => Some(Type::generic(ClassId::ENUM, [class.ty().clone()])),
            _ if class.modifiers.has(Modifier::Annotation) => Some(Type::of(ClassId::ANNOTATION)),
            Owner::Class(outer) if class.entry.is_some() => Some(Type::of(outer)),
            _ => None,
        };
        supertypes.splice(0..0, implicit.map(|ty| (ty, None)));

        let mut ancestors = vec![class.ty().clone()];
        let mut superclass = (class.kind != ClassKind::Interface && id != ClassId::ANY).then_some(ClassId::ANY);
        for (ty, parent) in supertypes.iter().filter_map(|(ty, _)| Some((ty, ty.class()?))) {
            self.resolve_supertypes(parent);
            let declared = self.symbols[parent].clone();
            let substitution = Substitution::new(&declared.type_parameters, ty.arguments().iter().cloned());
            // An ancestor that comes again moves back, behind all that inherit it.
            ancestors.retain(|known| !known.class().is_some_and(|known| declared.inherits(known)));
            ancestors.push(ty.clone());
            ancestors.extend(declared.ancestors[1..].iter().map(|ancestor| substitution.apply(ancestor)));
            if declared.kind != ClassKind::Interface && superclass == Some(ClassId::ANY) {
                superclass = Some(parent);
            }
            if declared.modifiers.has(Modifier::Sealed) && self.symbols[declared.file].is_snippet {
                self.symbols.edit(parent).subclasses.push(id);
            }
        }
        if ancestors.len() > MAX_ANCESTORS || ancestors.iter().any(Type::is_oversized) {
            let what = "class hierarchies of this size";
            self.elsewhere(class.file, &class.header_scope, |this| {
                this.report(Diagnostic::unsupported(class.span, what))
            });
            (supertypes, superclass) = (Vec::new(), Some(ClassId::ANY));
            ancestors.truncate(1);
        }
        if supertypes.is_empty() && id != ClassId::ANY {
            ancestors.push(Type::of(ClassId::ANY));
        }
        let class = self.symbols.edit(id);
        (class.ancestors, class.superclass, class.supertypes) = (ancestors, superclass, supertypes);
        class.stage = Stage::HasSupertypes;
    }

    fn resolve_supertype(&mut self, written: &ast::TypeRef) -> Option<Type> {
        let ty = self.resolve_type(written);
        let Some(parent) = ty.class().filter(|_| !ty.is_marked_nullable()) else {
            if !ty.is_error() {
                self.error(written.span, format!("'{}' cannot be a supertype", self.show(&ty)));
            }
            return None;
        };
        self.resolve_supertypes(parent);
        if self.symbols[parent].stage == Stage::ResolvingSupertypes {
            for span in [self.symbols[parent].span, written.span] {
                self.error(span, format!("'{}' inherits from itself", self.class_name(parent)));
            }
            return None;
        }
        Some(ty)
    }
}
