//! The bodies of functions and accessors, their default arguments, and the results that are inferred from them.

use super::{Role, Usage};
use crate::syntax::ast::{self, Modifier};
use crate::types::declare::{Generated, Source};
use crate::types::scope::{Entry, Frame, FrameKind};
use crate::types::tree::{Body, Call, Expr, ExprKind};
use crate::types::*;

impl Module {
    /// A function's result, which may need its body checked first. `used_at` is blamed if that needs the result.
    pub(crate) fn result_of(&mut self, id: FunctionId, used_at: Span) -> Type {
        if self.symbols[id].is_result_pending {
            if self.is_being_inferred(id) {
                let name = &self.symbols[id].name;
                self.error(
                    used_at,
                    format!("the type of '{name}' depends on itself, so it cannot be inferred: declare it"),
                );
                return Type::ERROR;
            }
            match self.symbols[id].kind {
                FunctionKind::Getter(property) if self.has_initializer(property) => self.infer_property(property),
                _ => self.check_function(id),
            }
            self.set_result(id, Type::ERROR);
        }
        self.symbols[id].result.clone()
    }

    pub(crate) fn is_being_inferred(&self, id: FunctionId) -> bool {
        self.symbols[id].is_result_pending && self.bodies.in_progress.contains(&id)
    }

    /// Settles a result that was pending.
    pub(super) fn set_result(&mut self, id: FunctionId, ty: Type) {
        if !self.symbols[id].is_result_pending {
            return;
        }
        let function = self.symbols.edit(id);
        (function.result, function.is_result_pending) = (ty.clone(), false);
        if let FunctionKind::Getter(property) = function.kind {
            if let Some(setter) = self.symbols[property].setter {
                self.symbols.edit(setter).parameters[0].ty = ty.clone();
            }
            if !self.symbols[property].is_delegated() {
                self.symbols.edit(property).field_type = ty;
            }
        }
    }

    pub(crate) fn check_function(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        if let FunctionKind::Getter(property) | FunctionKind::Setter(property) = function.kind
            && (self.has_initializer(property) || function.kind == FunctionKind::Setter(property))
        {
            self.result_of(self.symbols[property].getter, function.span);
        }
        let is_checked = self.bodies.checked.contains_key(&id) || self.learnt.bodies.contains_key(&id);
        if is_checked || !self.bodies.in_progress.insert(id) {
            return;
        }
        let body = self.elsewhere(function.file, &function.scope, |this| {
            this.cx.function = Some(id);
            let body = this.make_body(id);
            if this.is_in_snippet() && !matches!(function.source, Source::Generated(_) | Source::Intrinsic(_)) {
                this.validate_function(id);
            }
            body
        });
        self.bodies.in_progress.remove(&id);
        self.bodies.checked.insert(id, body.flatten());
        let has_defaults = function.source.parameters().iter().any(|parameter| parameter.default.is_some());
        if has_defaults && self.symbols[function.file].is_snippet {
            let stub = self.with_defaults(id);
            self.check_function(stub);
        }
    }

    fn make_body(&mut self, id: FunctionId) -> Option<Body> {
        let function = self.symbols[id].clone();
        let is_bodiless = function.modifiers.has_any(&[Modifier::Abstract, Modifier::External]);
        let parameters = self.parameter_locals(id);
        let frame = self.function_frame(id);
        let value = match &function.source {
            Source::Intrinsic(intrinsic) => {
                let operands = parameters.iter().map(|local| self.local(*local, function.span)).collect();
                intrinsic.lower(&function, operands, &[], function.result.clone(), function.span)
            }
            _ if is_bodiless => return None,
            Source::Written(syntax) => self.scoped(|this| this.written_body(id, syntax, &frame))?,
            Source::PrimaryConstructor(_) | Source::SecondaryConstructor(_) => {
                self.scoped(|this| this.constructor_body(id, &frame))
            }
            Source::DefaultAccessor => self.default_accessor(id),
            Source::Generated(generated) => self.scoped(|this| this.generated_body(id, *generated, &frame)),
        };
        let defaults = match function.source {
            Source::Generated(Generated::Defaults(target)) => self.default_values(target, id),
            _ if self.takes_absent(id) => self.default_values(id, id),
            _ => Vec::new(),
        };
        Some(Body { label: frame.label, parameters, defaults, value })
    }

    fn function_frame(&mut self, id: FunctionId) -> Frame {
        let function = self.symbols[id].clone();
        let kind = if function.is_result_pending { FrameKind::InferredFunction } else { FrameKind::Function };
        let span = if let Source::Written(syntax) = &function.source { syntax.span } else { function.span };
        let result =
            if function.kind == FunctionKind::Constructor { Type::of(ClassId::UNIT) } else { function.result.clone() };
        let receiver =
            function.receiver.as_ref().map(|_| self.parameter_locals(id)[usize::from(function.has_dispatch_receiver)]);
        let is_suspend = function.modifiers.has(Modifier::Suspend);
        Frame { name: function.name.clone(), result, is_suspend, receiver, ..self.frame(kind, span) }
    }

    /// `Body::parameters`
    pub(super) fn parameter_locals(&mut self, id: FunctionId) -> Vec<LocalId> {
        if let Some(known) = self.bodies.parameters.get(&id) {
            return known.clone();
        }
        let function = self.symbols[id].clone();
        let constructed = function.class().filter(|_| function.kind == FunctionKind::Constructor);
        let instance = constructed.or(function.class().filter(|_| function.has_dispatch_receiver));
        let mut locals: Vec<LocalId> = instance.map(|class| self.symbols[class].this).into_iter().collect();
        for ty in constructed.map(|class| self.hidden_parameters(class)).unwrap_or_default() {
            locals.push(self.new_local("", function.span, ty));
        }
        locals.extend(function.receiver.clone().map(|ty| self.new_local("this", function.span, ty)));
        for parameter in &function.parameters {
            let is_crossinline = parameter.modifiers.has(Modifier::Crossinline);
            let role = if parameter.is_inlined { Role::InlinedParameter { is_crossinline } } else { Role::Fixed };
            let (name, span, ty) = (parameter.name.clone(), parameter.span, parameter.value_type());
            locals.push(self.symbols.add(Local { name, span, ty, is_mutable: false, role }));
        }
        self.bodies.parameters.insert(id, locals.clone());
        locals
    }

    /// The locals of the parameters that are written.
    pub(super) fn value_parameters(&mut self, id: FunctionId) -> Vec<LocalId> {
        let mut all = self.parameter_locals(id);
        all.split_off(all.len() - self.symbols[id].parameters.len())
    }

    pub(super) fn enter_function(&mut self, id: FunctionId, frame: &Frame) {
        self.enter_frame(frame);
        self.value_parameters(id).into_iter().for_each(|local| self.reveal(local));
    }

    fn written_body(&mut self, id: FunctionId, syntax: &ast::Function, frame: &Frame) -> Option<Expr> {
        let function = self.symbols[id].clone();
        if let FunctionKind::Getter(property) | FunctionKind::Setter(property) = function.kind
            && self.symbols[property].has_field
        {
            self.cx.scope.push(Entry::Field(property));
        }
        self.enter_function(id, frame);
        Some(match syntax.body.as_ref()? {
            ast::Body::Expression(syntax) if function.is_result_pending => {
                let value = self.value(syntax);
                self.infer_result(id, &value);
                value
            }
            body => {
                if function.is_result_pending {
                    self.error(function.span, format!("the property '{}' needs a type", function.name));
                }
                self.function_value(body, &function.result)
            }
        })
    }

    /// Gives a function or a getter the type of a value.
    pub(super) fn infer_result(&mut self, id: FunctionId, value: &Expr) {
        let function = self.symbols[id].clone();
        if value.ty.is(ClassId::NOTHING) && function.overrides.is_empty() && function.is_result_pending {
            self.error(function.span, format!("'{}' never gives a value, so its type must be declared", function.name));
        }
        let ty = self.exposed_type(value.ty.clone(), function.modifiers, function.owner, function.span);
        self.set_result(id, ty);
    }

    pub(super) fn function_value(&mut self, body: &ast::Body, result: &Type) -> Expr {
        match body {
            ast::Body::Expression(value) => self.check(value, result),
            ast::Body::Block(block) => {
                let value = self.block(block, Usage::Statement, None);
                if !self.cx.flow.is_dead && result.class() != Some(ClassId::UNIT) && !result.is_error() {
                    let end = Span::new(block.span.end.saturating_sub(1), block.span.end);
                    self.report(
                        Diagnostic::error(
                            end,
                            format!("missing 'return': this function must return a '{}'", self.show(result)),
                        )
                        .with_hint(
                            "Unlike a lambda, a body in braces does not return its last value. Write \
                                 'return', or '= value'.",
                        ),
                    );
                }
                value
            }
        }
    }

    /// Whether a function fills in its own default arguments.
    fn takes_absent(&self, id: FunctionId) -> bool {
        let function = &self.symbols[id];
        !function.modifiers.is_overridable()
            && !function.modifiers.has(Modifier::External)
            && function.overrides.is_empty()
    }

    /// What to call in a function's place when arguments are left out.
    pub(crate) fn with_defaults(&mut self, id: FunctionId) -> FunctionId {
        if self.takes_absent(id) {
            return id;
        }
        let declares = |id: &FunctionId| self.symbols[*id].source.parameters().iter().any(|it| it.default.is_some());
        let target = self.symbols[id].overrides.iter().copied().find(declares).unwrap_or(id);
        if let Some(stub) = self.bodies.default_stubs.get(&target) {
            return *stub;
        }
        let result = self.result_of(target, self.symbols[id].span);
        let function = Function::clone(&self.symbols[target]);
        let stub = self.symbols.add(Function {
            name: if function.kind == FunctionKind::Constructor {
                function.name.clone()
            } else {
                format!("{}$default", function.name).into()
            },
            modifiers: function.modifiers.only(&[Modifier::Suspend]),
            annotations: Annotations::default(),
            parameters: function.parameters.iter().map(|it| Parameter { is_inlined: false, ..it.clone() }).collect(),
            overrides: Vec::new(),
            source: Source::Generated(Generated::Defaults(target)),
            result,
            ..function
        });
        self.bodies.default_stubs.insert(target, stub);
        stub
    }

    /// The defaults that one function declares, for the parameters of another, or of itself.
    fn default_values(&mut self, declaring: FunctionId, id: FunctionId) -> Vec<(LocalId, Expr)> {
        let (function, locals) = (self.symbols[declaring].clone(), self.value_parameters(id));
        if let (Source::Generated(Generated::Copy), Some(class)) = (&function.source, function.class()) {
            let fields = self.constructor_properties(class).into_iter().map(|field| self.field(field, function.span));
            return locals.into_iter().zip(fields).collect();
        }
        if !function.parameters.iter().any(|parameter| parameter.has_default) {
            return Vec::new();
        }
        self.cx.flow = self.cx.flow.for_later();
        let frame = Frame { kind: FrameKind::DefaultArgument, is_suspend: false, ..self.function_frame(id) };
        self.enter_frame(&Frame { name: function.name.clone(), ..frame });
        // An annotation is never instantiated, and its defaults may be written `[a, b]`.
        let is_annotation = function.class().is_some_and(|it| self.symbols[it].modifiers.has(Modifier::Annotation));
        let is_checked = |value: &&ast::Expr| !(is_annotation && matches!(value.kind, ast::ExprKind::Collection(_)));
        let defaults = function.source.parameters().iter().zip(locals).filter_map(|(written, local)| {
            let value =
                written.default.as_ref().filter(is_checked).map(|value| {
                    self.check_initializer(written.ty.as_ref(), value, Some(&self.symbols[local].ty.clone()))
                });
            self.reveal(local);
            Some((local, value?))
        });
        defaults.collect()
    }

    /// A call that no overload has to be chosen for.
    pub(super) fn direct_call(&mut self, id: FunctionId, arguments: Vec<Expr>, span: Span) -> Expr {
        let function = &self.symbols[id];
        let type_arguments = function.type_parameters.iter().copied().map(Type::parameter).collect();
        let call = Call { function: id, arguments, type_arguments, is_virtual: function.modifiers.is_overridable() };
        let ty =
            if function.kind == FunctionKind::Constructor { Type::of(ClassId::UNIT) } else { self.result_of(id, span) };
        Expr::new(ExprKind::Call(Box::new(call)), ty, span)
    }

    /// A call of a library function, by its qualified name.
    pub(super) fn library_call(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        match self.function_named(name) {
            Some(function) => self.direct_call(function, arguments, span),
            None => self.fail(span, format!("the library lacks {name}")),
        }
    }

    /// A call of a function in `builtins/Support.kt`.
    pub(crate) fn support_call(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        self.library_call(&format!("kotlin.{name}"), arguments, span)
    }

    /// Checks all that a class declares.
    pub(super) fn check_class(&mut self, id: ClassId) {
        let class = self.symbols[id].clone();
        let initializer = class.entries.first().and_then(|(entry, _)| self.symbols[*entry].static_initializer);
        for function in class.constructors.iter().copied().chain(initializer) {
            self.check_function(function);
        }
        for method in &class.methods {
            match (self.symbols[*method].kind, &self.symbols[*method].source) {
                (FunctionKind::Getter(property), _) => self.check_property(property),
                (_, Source::Written(_)) => self.check_unless_untouched(*method),
                _ => {}
            }
        }
        let nested = self
            .nested_classifiers(id)
            .into_iter()
            .filter_map(|it| if let Symbol::Class(it) = it { Some(it) } else { None });
        for nested in nested.chain(class.entries.iter().filter_map(|(_, body)| *body)) {
            self.check_class(nested);
        }
        if self.symbols[class.file].is_snippet {
            self.elsewhere(class.file, &class.header_scope, |this| this.validate_class(id));
        }
    }
}
