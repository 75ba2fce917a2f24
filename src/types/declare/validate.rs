//! The rules that a snippet's declarations must keep, apart from their bodies.

use rustc_hash::FxHashMap;

use super::Source;
use super::modifiers::Target;
use crate::syntax::ast::{Modifier, Variance};
use crate::syntax::{Diagnostic, Name, Span, TextEdit};
use crate::types::*;

impl Module {
    /// Reports the declarations of one scope that cannot be told apart.
    pub(crate) fn check_conflicts(&mut self, symbols: &[Symbol]) {
        let mut by_name: FxHashMap<(bool, Name), Vec<(Span, _)>> = FxHashMap::default();
        for symbol in symbols {
            let (name, span) = match *symbol {
                Symbol::Class(id) => (self.symbols[id].name.clone(), self.symbols[id].span),
                Symbol::Alias(id) => (self.symbols[id].name.clone(), self.symbols[id].syntax.name.span),
                Symbol::Function(id) => (self.function_name(id).into(), self.symbols[id].span),
                Symbol::Property(id) => (self.symbols[id].name.clone(), self.symbols[id].span),
            };
            let function = self.function_of(*symbol);
            let earlier = by_name.entry((function.is_some(), name.clone())).or_default();
            if !self.spend(8 * earlier.len()) {
                return;
            }
            let clash = earlier.iter().find(|(_, other)| match function.zip(*other) {
                Some((a, b)) => self.have_same_signature(&Type::ERROR, a, b) && self.have_same_bounds(a, b),
                None => true,
            });
            for span in clash.into_iter().flat_map(|(first, _)| [*first, span]) {
                self.error(span, format!("conflicting declarations: '{name}' is declared twice"));
            }
            earlier.push((span, function));
        }
    }

    fn have_same_bounds(&self, a: FunctionId, b: FunctionId) -> bool {
        let bounds = |id: FunctionId| {
            self.symbols[id].type_parameters.iter().flat_map(|it| &self.symbols[*it].bounds).map(Type::class)
        };
        bounds(a).eq(bounds(b))
    }

    pub(crate) fn validate_function(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        let Function { name, span, modifiers, .. } = &*function;
        if modifiers.has_any(&[Modifier::External, Modifier::Expect, Modifier::Actual]) {
            return self.report(Diagnostic::unsupported(*span, "external, expect and actual declarations"));
        }
        if let (Source::Written(syntax), FunctionKind::Function) = (&function.source, function.kind) {
            self.validate_modifiers(&syntax.modifiers, Target::Function, function.owner);
            self.validate_convention(id);
            self.validate_exposure(id);
            match (modifiers.has(Modifier::Abstract), syntax.body.is_some()) {
                (true, false) if modifiers.has(Modifier::Private) => {
                    self.error(*span, format!("the private function '{name}' needs a body"))
                }
                (false, false) => self.error(*span, format!("the function '{name}' needs a body")),
                (true, true) => self.error(*span, format!("the abstract function '{name}' cannot have a body")),
                _ => {}
            }
        }
        if let Source::PrimaryConstructor(Some(syntax)) | Source::SecondaryConstructor(syntax) = &function.source {
            self.validate_modifiers(&syntax.modifiers, Target::Constructor, function.owner);
            self.validate_exposure(id);
        } else if function.kind != FunctionKind::Constructor
            && function.type_parameters.iter().any(|it| self.symbols[*it].variance != Variance::Invariant)
        {
            self.error(*span, "only the type parameters of a class can be 'in' or 'out'");
        }
        let is_inline = modifiers.has(Modifier::Inline);
        if is_inline && function.owner == Owner::Local {
            self.error(*span, "a local function cannot be inline");
        }
        if is_inline && modifiers.is_overridable() {
            self.error(*span, "an inline member cannot be open or abstract");
        }
        if !is_inline && function.type_parameters.iter().any(|it| self.symbols[*it].is_reified) {
            self.error(*span, "only the type parameters of an inline function can be reified");
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            let earlier = &function.parameters[..index];
            if earlier.iter().any(|other| other.name == parameter.name) {
                self.error(parameter.span, format!("conflicting declarations: '{}' is declared twice", parameter.name));
            } else if parameter.is_vararg() && earlier.iter().any(Parameter::is_vararg) {
                self.error(parameter.span, "a function can have only one vararg parameter");
            } else if !is_inline && parameter.modifiers.has_any(&[Modifier::Noinline, Modifier::Crossinline]) {
                self.error(parameter.span, "only the parameters of an inline function can be noinline or crossinline");
            } else if parameter.is_inlined
                && !modifiers.has(Modifier::Suspend)
                && !parameter.modifiers.has(Modifier::Crossinline)
                && parameter.ty.class().and_then(ClassId::function_kind) == Some(true)
            {
                let message = "a suspending parameter of an inline function that does not suspend \
                     needs 'crossinline' or 'noinline'";
                self.error(parameter.span, message);
            }
        }
    }

    pub(crate) fn validate_property(&mut self, id: PropertyId) {
        let property = self.symbols[id].clone();
        let Some(syntax) = &property.syntax else { return };
        let Property { name, modifiers, .. } = &*property;
        let ty = self.result_of(property.getter, property.span);
        let owner = self.symbols[property.getter].class().map(|class| self.symbols[class].kind);
        let has_value = syntax.initializer.is_some() || syntax.delegate.is_some();
        let is_lateinit = modifiers.has(Modifier::Lateinit);
        let has_getter = matches!(self.symbols[property.getter].source, Source::Written(_));
        self.validate_modifiers(&syntax.modifiers, Target::Property, property.owner);
        self.validate_exposure(property.getter);
        let has_own_accessors =
            has_getter && property.setter.is_none_or(|it| matches!(self.symbols[it].source, Source::Written(_)));
        let fault = match () {
            _ if has_own_accessors
                && syntax.initializer.is_some()
                && !syntax.span.slice(&self.source).contains("field") =>
            {
                "has accessors that never use its field, so it cannot have an initializer"
            }
            _ if property.setter.is_none() && self.symbols[property.getter].annotations.has("Volatile") => {
                "is a 'val', so it cannot be @Volatile"
            }
            _ if has_value && owner == Some(ClassKind::Interface) => {
                "is in an interface, so it cannot have an initializer"
            }
            _ if has_value && modifiers.has(Modifier::Abstract) => "is abstract, so it cannot have an initializer",
            _ if syntax.receiver.is_some() && syntax.initializer.is_some() => {
                "is an extension, so it has no field to initialize"
            }
            _ if syntax.receiver.is_some() && !has_value && !has_getter && !modifiers.has(Modifier::Abstract) => {
                "is an extension, so it needs a getter"
            }
            _ if is_lateinit && property.setter.is_none() => "is 'lateinit', so it must be a 'var'",
            _ if is_lateinit && has_value => "is 'lateinit', so it cannot have an initializer",
            _ if is_lateinit && (self.may_be_null(&ty) || ty.class().is_some_and(ClassId::is_primitive)) => {
                "is 'lateinit', so its type cannot be nullable or primitive"
            }
            _ if modifiers.has(Modifier::Const) && (property.setter.is_some() || !has_value) => {
                "is 'const', so it must be a 'val' with an initializer"
            }
            _ if modifiers.has(Modifier::Const) && owner.is_some_and(|kind| kind != ClassKind::Object) => {
                "is 'const', so it must be at the top level or in an object"
            }
            _ if property.setter.is_none() && syntax.setter.is_some() => "is a 'val', so it cannot have a setter",
            _ if owner.is_none() && self.script.is_none() && property.has_field && !has_value && !is_lateinit => {
                "must be initialized"
            }
            _ => return,
        };
        self.error(property.span, format!("the property '{name}' {fault}"));
    }

    pub(crate) fn validate_class(&mut self, id: ClassId) {
        let class = self.symbols[id].clone();
        let constructors = class.constructors.iter().map(|constructor| Symbol::Function(*constructor));
        let members: Vec<Symbol> = class.members.values().flatten().copied().chain(constructors).collect();
        self.check_conflicts(&members);
        self.validate_supertypes(&class);
        self.validate_class_kind(id);
        if let Some(syntax) = &class.syntax {
            self.validate_modifiers(&syntax.modifiers, Target::Class(class.kind), class.owner);
        }
        if class.modifiers.has(Modifier::Fun) && self.unimplemented(id).len() != 1 {
            self.error(class.span, "a 'fun interface' must have exactly one abstract function");
        }
        for method in &class.methods {
            self.validate_override(*method);
            self.validate_variance(*method);
            let function = &self.symbols[*method];
            if function.modifiers.has(Modifier::Abstract)
                && !class.modifiers.has_any(&[Modifier::Abstract, Modifier::Enum])
            {
                self.error(function.span, format!("'{}' is abstract, but its class is not", function.name));
            }
        }
        self.validate_inherited(id);
    }

    fn validate_supertypes(&mut self, class: &Class) {
        let Some(syntax) = &class.syntax else { return };
        let has_primary = class
            .constructors
            .first()
            .is_some_and(|it| matches!(self.symbols[*it].source, Source::PrimaryConstructor(_)));
        for (ty, place) in &class.supertypes {
            let (Some(id), Some(place)) = (ty.class(), place) else { continue };
            let (parent, written) = (self.symbols[id].clone(), &syntax.supertypes[*place]);
            let is_interface = parent.kind == ClassKind::Interface;
            let fault = match () {
                _ if class.supertypes.iter().filter(|(other, _)| other.class() == Some(id)).count() > 1 => {
                    "is a supertype twice"
                }
                _ if is_interface && written.arguments.is_some() => "is an interface, so it has no constructor to call",
                _ if parent.modifiers.has(Modifier::Sealed) && parent.file != class.file => "is sealed",
                _ if parent.modifiers.has(Modifier::Sealed) && class.owner == Owner::Local => {
                    "is sealed, so a local class or an object expression cannot extend it"
                }
                _ if is_interface => continue,
                _ if class.kind == ClassKind::Interface => "is a class, so an interface cannot extend it",
                _ if class.superclass != Some(id) => "is a second superclass, but a class can have only one",
                _ if parent.is_final() && parent.file != class.file && self.symbols.is_java(id) => {
                    self.report(Diagnostic::unsupported(written.span, &format!("subclasses of {}", parent.name)));
                    continue;
                }
                _ if parent.is_final() || parent.modifiers.has(Modifier::Enum) => "is final, so it cannot be extended",
                _ if written.delegate.is_some() => "is a class, but only interfaces can be delegated",
                _ if has_primary && written.arguments.is_none() => "has a constructor, which must be called here",
                _ if !has_primary && written.arguments.is_some() => {
                    "cannot be initialized here without a primary constructor"
                }
                _ => continue,
            };
            self.error(written.span, format!("'{}' {fault}", parent.name));
        }
    }

    fn validate_override(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        let Function { name, span, modifiers, .. } = &*function;
        let is_generated = matches!(function.source, Source::Generated(_));
        if is_generated || matches!(function.kind, FunctionKind::Setter(_)) {
            return;
        }
        let Some(&nearest) = function.overrides.first() else {
            if modifiers.has(Modifier::Override) {
                self.report_needless_override(id);
            }
            return;
        };
        let parent = self.symbols[nearest].clone();
        let (Some(class), Some(owner)) = (function.class(), parent.class()) else { return };
        let theirs = format!("'{}' of '{}'", self.signature(nearest), self.class_name(owner));
        let seen = self.substitution_as(self.symbols[class].ty(), owner);
        let seen = seen.and(&parent.type_parameters, function.type_parameters.iter().copied().map(Type::parameter));
        let (own_result, inherited_result) = (self.result_of(id, *span), seen.apply(&self.result_of(nearest, *span)));
        let is_var = |it: &Function| matches!(it.kind, FunctionKind::Getter(id) if self.symbols[id].setter.is_some());
        let (is_own_var, is_inherited_var) = (is_var(&function), is_var(&parent));
        let restriction = |it: Modifiers| {
            [Modifier::Protected, Modifier::Internal, Modifier::Private].iter().rposition(|m| it.has(*m))
        };
        let error = |message: String| Diagnostic::error(*span, message);
        let fault = if !modifiers.has(Modifier::Override) {
            let fault = error(format!("'{name}' hides {theirs}, and needs the 'override' modifier"));
            match &function.source {
                Source::Written(syntax)
                    if function.kind == FunctionKind::Function && syntax.modifiers.annotations.is_empty() =>
                {
                    fault.with_fix("Add 'override'", vec![TextEdit::insert(syntax.span.start, "override ")])
                }
                _ => fault,
            }
        } else if !parent.modifiers.is_overridable() {
            if self.symbols.is_java(owner) {
                Diagnostic::unsupported(*span, &format!("overriding {}.{name}", self.class_name(owner)))
            } else {
                error(format!("{theirs} is final, so it cannot be overridden"))
            }
        } else if modifiers.has(Modifier::Suspend) && !parent.modifiers.has(Modifier::Suspend) {
            error(format!("the suspend function '{name}' cannot override {theirs}, which does not suspend")).with_hint(
                "A suspend function takes a hidden continuation, which its callers must pass. Mark both 'suspend'.",
            )
        } else if !modifiers.has(Modifier::Suspend) && parent.modifiers.has(Modifier::Suspend) {
            error(format!("'{name}' must be marked 'suspend' to override {theirs}"))
        } else if is_inherited_var && !is_own_var {
            error(format!("a 'val' cannot override {theirs}"))
        } else if !self.is_subtype(&own_result, &inherited_result)
            || is_inherited_var && !self.is_subtype(&inherited_result, &own_result)
        {
            error(format!("'{name}' has the type '{}', which does not fit {theirs}", self.show(&own_result)))
        } else if restriction(*modifiers) > restriction(parent.modifiers) {
            error(format!("'{name}' cannot be less visible than {theirs}"))
        } else if let Some(default) = function.source.parameters().iter().find_map(|it| it.default.as_ref()) {
            Diagnostic::error(default.span, "an override cannot have default values: it inherits them")
        } else {
            return;
        };
        self.report(fault);
    }

    fn report_needless_override(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        let ty = function.class().map(|class| self.symbols[class].ty().clone()).unwrap_or_default();
        let others = self.members(&ty, &function.name).into_iter().filter_map(|it| self.function_of(it));
        let others: Vec<String> =
            others.filter(|other| self.symbols[*other].owner != function.owner).map(|it| self.signature(it)).collect();
        let has_unknown_parent = function.class().is_some_and(|class| {
            let class = &self.symbols[class];
            class.syntax.as_ref().is_some_and(|syntax| syntax.supertypes.len() > class.supertypes.len())
        });
        if others.is_empty() && self.lacks_real_member(&ty, &function.name) {
            self.report(Diagnostic::unsupported(function.span, &format!("overriding {}", function.name)));
        } else if !has_unknown_parent {
            let error = Diagnostic::error(function.span, format!("'{}' overrides nothing", function.name));
            self.report(if others.is_empty() {
                error
            } else {
                error.with_hint(format!("The supertypes have:\n{}", others.join("\n")))
            });
        }
    }

    /// The abstract methods that a class leaves without a body.
    fn unimplemented(&self, class: ClassId) -> Vec<FunctionId> {
        let members = self.all_members(self.symbols[class].ty()).into_iter().filter_map(|it| self.function_of(it));
        members.filter(|method| self.implementation(class, *method).is_none()).collect()
    }

    fn validate_inherited(&mut self, id: ClassId) {
        let class = self.symbols[id].clone();
        let subject = if class.name.is_empty() { "the object".into() } else { format!("'{}'", class.name) };
        let is_abstract = class.modifiers.has(Modifier::Abstract)
            || class.modifiers.has(Modifier::Enum) && class.entries.iter().all(|(_, body)| body.is_some());
        let mut missing = if is_abstract { Vec::new() } else { self.unimplemented(id) };
        missing.retain(|method| self.symbols[*method].class() != Some(id) || class.modifiers.has(Modifier::Enum));
        if !missing.is_empty() {
            let list: Vec<_> = missing.into_iter().map(|method| format!("'{}'", self.signature(method))).collect();
            self.error(class.span, format!("{subject} is not abstract, and does not implement {}", list.join(", ")));
        }
        if class.supertypes.len() > 1 {
            for method in
                self.all_members(class.ty()).into_iter().filter_map(|it| self.function_of(it)).collect::<Vec<_>>()
            {
                let rivals = self.implementations(id, method);
                if rivals.len() > 1 && rivals.iter().all(|it| self.symbols[*it].file == class.file) {
                    let name = &self.symbols[method].name;
                    self.error(
                        class.span,
                        format!("{subject} inherits several implementations of '{name}', so it must override it"),
                    );
                }
            }
        }
    }

    fn validate_variance(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        let is_unchecked = |span: Span| {
            self.source
                .get(span.start as usize..)
                .is_some_and(|rest| rest.lines().next().is_some_and(|line| line.contains("@UnsafeVariance")))
        };
        if function.modifiers.has(Modifier::Private) || matches!(function.source, Source::Generated(_)) {
            return;
        }
        let inputs = function.parameters.iter().map(|it| (&it.ty, Variance::In, it.span));
        let mut places = inputs.chain([(&function.result, Variance::Out, function.span)]);
        let misplaced = places.find_map(|(ty, position, span)| Some((self.misplaced(ty, position)?, span)));
        if let Some((parameter, span)) = misplaced.filter(|(_, span)| !is_unchecked(*span)) {
            let TypeParameter { name, variance, .. } = &*self.symbols[parameter];
            let (keyword, role) = if *variance == Variance::Out { ("out", "taken in") } else { ("in", "given out") };
            self.error(span, format!("the type parameter '{name}' is declared '{keyword}', but here it is {role}"));
        }
    }

    /// A type parameter that stands where its variance forbids it.
    fn misplaced(&self, ty: &Type, position: Variance) -> Option<TypeParameterId> {
        let inside = |variance| match (position, variance) {
            (Variance::Invariant, _) | (_, Variance::Invariant) => Variance::Invariant,
            _ if position == variance => Variance::Out,
            _ => Variance::In,
        };
        match &ty.kind {
            TypeKind::Parameter(id) => {
                Some(*id).filter(|id| ![Variance::Invariant, position].contains(&self.symbols[*id].variance))
            }
            TypeKind::Class(class, arguments) => arguments[..self.symbols[*class].arity]
                .iter()
                .zip(&self.symbols[*class].type_parameters)
                .find_map(|(argument, id)| match &argument.kind {
                    TypeKind::Projection(bounds) => self
                        .misplaced(&bounds[0], inside(Variance::In))
                        .or_else(|| self.misplaced(&bounds[1], inside(Variance::Out))),
                    _ => self.misplaced(argument, inside(self.symbols[*id].variance)),
                }),
            _ => None,
        }
    }
}
