//! From types as written to types.

use super::assist::Meaning;
use super::imports::Container;
use super::known::MAX_ARITY;
use super::scope::Entry;
use super::ty::{FunctionType, Substitution};
use super::{AliasId, ClassId, Module, Nullability, Owner, Symbol, Table, Type, TypeParameterId};
use crate::syntax::ast::{self, Ident, TypeArgument, TypeSegment, Variance};
use crate::syntax::{Diagnostic, Span};

#[derive(Clone, Copy)]
pub enum Classifier {
    Parameter(TypeParameterId),
    Symbol(Symbol),
}

fn is_classifier(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Class(_) | Symbol::Alias(_))
}

impl Module {
    pub(crate) fn resolve_type(&mut self, written: &ast::TypeRef) -> Type {
        self.resolve_type_or_bare(written, false)
    }

    /// With `allow_bare`, a generic class may be written without arguments, and gets `*` for each.
    pub(crate) fn resolve_type_or_bare(&mut self, written: &ast::TypeRef, allow_bare: bool) -> Type {
        match &written.kind {
            ast::TypeKind::Named(segments) => self.resolve_named_type(segments, written.span, allow_bare),
            ast::TypeKind::Function(function) => {
                let inputs = function.receiver.iter().chain(function.parameters.iter().map(|(_, ty)| ty));
                let inputs: Vec<_> = inputs.map(|ty| self.resolve_type(ty)).collect();
                let result = self.resolve_type(&function.result);
                let (is_suspend, has_receiver) = (function.is_suspend, function.receiver.is_some());
                self.function_type(&FunctionType { is_suspend, has_receiver, inputs, result }, written.span)
            }
            ast::TypeKind::Nullable(inner) => self.resolve_type_or_bare(inner, allow_bare).nullable(),
            ast::TypeKind::Platform(inner) => self.resolve_type(inner).marked(Nullability::Platform),
            ast::TypeKind::Intersection(left, _) => self.resolve_type(left).marked(Nullability::Definite),
            ast::TypeKind::Error => Type::ERROR,
        }
    }

    pub(crate) fn function_type(&mut self, function: &FunctionType, span: Span) -> Type {
        if function.inputs.len() > MAX_ARITY {
            self.report(Diagnostic::unsupported(span, &format!("function types with over {MAX_ARITY} parameters")));
        }
        function.to_type()
    }

    fn resolve_named_type(&mut self, segments: &[TypeSegment], span: Span, allow_bare: bool) -> Type {
        let Some((last, prefix)) = segments.split_last() else { return Type::ERROR };
        let symbol = match self.find_qualified_classifier(segments) {
            Ok(Classifier::Parameter(parameter)) => return Type::parameter(parameter),
            Ok(Classifier::Symbol(symbol)) => symbol,
            Err(name) => {
                self.note_type_lookup(segments, name);
                self.report_unresolved_type(segments, name);
                return Type::ERROR;
            }
        };
        self.check_classifier_use(symbol, &last.name);
        let (parameters, arity, generic) = match symbol {
            Symbol::Class(id) => {
                let class = &self.symbols[id];
                (class.type_parameters.clone(), class.arity, class.ty().clone())
            }
            Symbol::Alias(id) => {
                let parameters = self.symbols[id].type_parameters.clone();
                (parameters, self.symbols[id].type_parameters.len(), self.expand_alias(id))
            }
            _ => return Type::ERROR,
        };
        let mut arguments: Vec<_> =
            last.arguments.iter().map(|argument| self.resolve_type_argument(argument)).collect();
        if arguments.len() != arity {
            if !(allow_bare && arguments.is_empty()) {
                let plural = if arity == 1 { "" } else { "s" };
                self.error(span, format!("'{}' takes {arity} type argument{plural}", last.name.name));
            }
            arguments = vec![if allow_bare { Type::star() } else { Type::ERROR }; arity];
        }
        // The parameters of the classes around an inner class stay as they are unless they are written.
        let outer = prefix.iter().rev().flat_map(|segment| &segment.arguments);
        arguments.extend(outer.map(|argument| self.resolve_type_argument(argument)));
        if self.is_in_snippet() && arity > 0 && matches!(symbol, Symbol::Class(_)) {
            self.written_arguments.push((span, parameters.clone(), arguments.clone()));
        }
        Substitution::new(&parameters, arguments).apply(&generic)
    }

    pub(crate) fn resolve_type_argument(&mut self, argument: &TypeArgument) -> Type {
        match argument {
            TypeArgument::Star(_) => Type::star(),
            TypeArgument::Type(Variance::Invariant, ty) => self.resolve_type(ty),
            TypeArgument::Type(Variance::Out, ty) => Type::at_most(self.resolve_type(ty)),
            TypeArgument::Type(Variance::In, ty) => Type::between(self.resolve_type(ty), Type::top()),
        }
    }

    /// Fails with the first name that stands for nothing.
    fn find_qualified_classifier<'a>(&mut self, segments: &'a [TypeSegment]) -> Result<Classifier, &'a Ident> {
        let first = &segments[0].name;
        let mut container = match self.find_classifier(first) {
            Some(found) if segments.len() == 1 => return Ok(found),
            Some(Classifier::Symbol(symbol)) => Container::Class(self.class_behind(symbol).ok_or(first)?),
            None if segments.len() > 1 && self.is_package(&first.name) => Container::Package(first.name.clone()),
            _ => return Err(first),
        };
        let last = &segments[segments.len() - 1].name;
        for TypeSegment { name, .. } in &segments[1..segments.len() - 1] {
            container = self.container_inside(&container, &name.name).ok_or(name)?;
        }
        let found = self.inside(&container, &last.name).into_iter().map(|found| found.symbol).find(is_classifier);
        found.map(Classifier::Symbol).ok_or(last)
    }

    pub(crate) fn find_classifier(&mut self, name: &Ident) -> Option<Classifier> {
        for entry in self.cx.scope.clone().entries() {
            let found = match entry {
                Entry::TypeParameters(parameters) => parameters
                    .iter()
                    .find(|id| self.symbols[**id].name == name.name)
                    .map(|id| Classifier::Parameter(*id)),
                Entry::Symbol(local, symbol) if *local == name.name && is_classifier(symbol) => {
                    Some(Classifier::Symbol(*symbol))
                }
                Entry::Statics(class) => {
                    self.resolve_supertypes(*class);
                    let mut nested = self.static_owners(*class).flat_map(|owner| self.statics(owner, &name.name));
                    nested.find(is_classifier).map(Classifier::Symbol)
                }
                _ => None,
            };
            if found.is_some() {
                return found;
            }
        }
        let all = self.in_file(&name.name).into_iter().filter(|found| is_classifier(&found.symbol));
        let found = all.min_by_key(|found| found.distance)?;
        if !found.is_imported() {
            self.warn_of_missing_import(found.symbol, &name.name, name.span);
        }
        Some(Classifier::Symbol(found.symbol))
    }

    /// The classes whose statics are in sight inside a class.
    pub(crate) fn static_owners(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self.symbols.superclasses(class).flat_map(|class| [Some(class), self.symbols[class].companion]).flatten()
    }

    /// The class that a class or an alias names.
    pub(crate) fn class_behind(&mut self, symbol: Symbol) -> Option<ClassId> {
        match symbol {
            Symbol::Class(class) => Some(class),
            Symbol::Alias(alias) => self.expand_alias(alias).class(),
            _ => None,
        }
    }

    pub(crate) fn expand_alias(&mut self, id: AliasId) -> Type {
        let alias = self.symbols[id].clone();
        if let Some(target) = &alias.target {
            return target.clone();
        }
        // An alias that mentions itself finds this.
        self.symbols.edit(id).target = Some(Type::ERROR);
        let errors = self.error_count;
        let target = self.elsewhere(alias.file, &alias.scope, |this| this.resolve_type(&alias.syntax.target));
        let target = target.map(|ty| self.limit_size(ty, alias.syntax.span)).unwrap_or_default();
        if errors == self.error_count && target.mentions(&mut Type::is_error) {
            self.error(alias.syntax.span, format!("the type alias '{}' expands to itself", alias.name));
        }
        self.symbols.edit(id).target = Some(target.clone());
        target
    }

    pub(crate) fn check_classifier_use(&mut self, symbol: Symbol, name: &Ident) {
        self.note_meaning(&name.name, name.span, || Meaning::Classifier(symbol));
        let Symbol::Class(id) = symbol else { return };
        let class = self.symbols[id].clone();
        if class.owner != Owner::File && !self.can_see(class.modifiers, class.owner) {
            self.report_invisible(&name.name, class.modifiers, class.owner, name.span);
        }
        self.check_annotated_use(&class.annotations, &name.name, name.span);
    }

    /// Holds the type arguments that the snippet has written against their bounds.
    pub(crate) fn check_written_arguments(&mut self) {
        for (span, parameters, arguments) in std::mem::take(&mut self.written_arguments) {
            let substitution = Substitution::new(&parameters, arguments.iter().cloned());
            for (parameter, argument) in parameters.iter().zip(&arguments).filter(|(_, ty)| ty.upper() == **ty) {
                for bound in self.symbols[*parameter].bounds.clone() {
                    let bound = substitution.apply(&bound);
                    if !self.is_subtype(argument, &bound) {
                        let (argument, bound) = (self.show(argument), self.show(&bound));
                        self.error(span, format!("the type argument '{argument}' is not a subtype of '{bound}'"));
                    }
                }
            }
        }
    }
}
