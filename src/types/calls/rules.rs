//! What a call that resolves may still get wrong: suspension, visibility, deprecation, opt-ins and reified types.

use super::Request;
use super::applicability::{map_arguments, operand_type};
use super::candidates::{Candidate, Operand};
use crate::syntax::TextEdit;
use crate::syntax::ast::{Ident, Modifier};
use crate::types::declare::Source;
use crate::types::scope::{Entry, Frame, FrameKind};
use crate::types::tree::ExprKind;
use crate::types::*;

impl Module {
    pub(super) fn check_call_rules(&mut self, request: &Request, candidate: &Candidate) {
        let (function, span) = (self.symbols[candidate.function].clone(), request.name.span);
        if let Some(symbol) = candidate.missing_import {
            self.warn_of_missing_import(symbol, &request.name.name, span);
        }
        self.check_annotated_use(&function.annotations, &request.name.name, span);
        if function.modifiers.has(Modifier::Inline) && self.cx.function == Some(candidate.function) {
            self.error(span, format!("the inline function '{}' cannot call itself", function.name));
        }
        self.check_use_from_inline(&function, span);
        self.check_dsl_scope(request, candidate);
        self.check_printed_type(request, &function);
        self.check_monitor(request, &function);
        self.check_input_types(request, &function);
        let is_of_the_jdk = self.symbols.is_of_the_jdk(&function);
        if let Some(name) =
            request.arguments.iter().find_map(|it| it.name.as_ref()).filter(|_| is_of_the_jdk && self.is_in_snippet())
        {
            self.error(name.span, "the arguments of a Java method cannot be named");
        }
        if function.modifiers.has(Modifier::Suspend) {
            self.check_suspension(request, candidate);
        }
        if let (FunctionKind::Constructor, Some(class), None) =
            (function.kind, function.class(), request.constructors_of)
        {
            let class = self.symbols[class].clone();
            self.check_annotated_use(&class.annotations, &class.name, span);
            if let Some(kind) =
                [Modifier::Enum, Modifier::Sealed, Modifier::Abstract].into_iter().find(|it| class.modifiers.has(*it))
            {
                self.error(span, format!("cannot create an instance of the {} class '{}'", kind.text(), class.name));
            } else if !self.can_see(class.modifiers, class.owner) {
                self.report_invisible(&class.name, class.modifiers, class.owner, span);
            }
        }
    }

    pub(super) fn is_print(&self, function: &Function) -> bool {
        function.name.starts_with("print") && self.symbols[function.file].package == "kotlin.io"
    }

    /// The JVM's `print` and `println` have an overload for each primitive, and a value of no type yet fits them all.
    fn check_printed_type(&mut self, request: &Request, function: &Function) {
        if self.is_print(function) && request.arguments.iter().any(|argument| self.awaits_builder(&argument.value.ty)) {
            let error = Diagnostic::error(request.name.span, format!("this call of '{}' is ambiguous", function.name));
            self.report(error.with_hint("Its argument's type is not known yet. Put the value in a 'val' first."));
        }
    }

    /// Each boxing of a primitive or of a value class may give another object.
    fn check_monitor(&mut self, request: &Request, function: &Function) {
        let Some(lock) =
            request.arguments.first().filter(|_| function.name == "synchronized" && self.holds_a_lock(function))
        else {
            return;
        };
        let ty = self.shallow(&lock.value.ty);
        if ty.is_literal()
            || ty.is_primitive()
            || ty.class().is_some_and(|it| self.symbols[it].modifiers.has(Modifier::Value))
        {
            let error = Diagnostic::error(
                lock.span,
                format!("a value of type '{}' has no identity, so it cannot be a lock", self.show_value(&ty)),
            );
            self.report(error.with_hint("Synchronize on an object of its own: val lock = Any()"));
        }
    }

    /// `@OnlyInputTypes`: the function compares two values of its first type parameter, which may be a receiver's
    /// elements. kotlinc asks that one's type include the other's; this asks it only of their classes.
    fn check_input_types(&mut self, request: &Request, function: &Function) -> Option<()> {
        let is_inferred = request.type_arguments.is_empty() && self.is_in_snippet();
        let compared =
            function.type_parameters.first().filter(|_| is_inferred && function.annotations.has("OnlyInputTypes"))?;
        let mut inputs = Vec::new();
        if let Some(declared) = &function.receiver {
            let container = self.ancestor(&request.explicit_receiver()?.ty, declared.class()?)?;
            inputs.push(self.shallow(container.arguments().first()?).upper());
        }
        for (argument, index) in request.arguments.iter().zip(map_arguments(function, &request.arguments).ok()?) {
            let is_cast = self.type_without_cast(&argument.value) != argument.value.ty;
            if function.parameters[index].ty == Type::parameter(*compared) && !is_cast {
                inputs.push(self.shallow(&argument.value.ty));
            }
        }
        let [a, b] = &inputs[..] else { return None };
        let is_open = |ty: &Type| ty.class().is_none() && !ty.is_literal() || self.is_instance(ty, "kotlin.Unsigned");
        if is_open(a) || is_open(b) || a.is_literal() && b.is_literal() {
            return None;
        }
        let mut includes = |outer: &Type, inner: &Type| match (outer.class(), inner.class()) {
            (Some(outer), Some(inner)) => inner == ClassId::NOTHING || self.symbols[inner].inherits(outer),
            (Some(_), None) => self.could_be_subtype(inner, outer),
            (None, inner) => inner == Some(ClassId::NOTHING),
        };
        if !includes(a, b) && !includes(b, a) {
            let (name, a, b) = (&function.name, self.show_value(a), self.show_value(b));
            let error = Diagnostic::error(
                request.name.span,
                format!("'{name}' would compare '{a}' with '{b}', and neither type includes the other"),
            );
            self.report(
                error
                    .with_hint("Convert one of them, or write a type that both have in angle brackets after the name."),
            );
        }
        Some(())
    }

    /// `@DslMarker`: of the implicit receivers that carry one marker, only the innermost may be left unwritten.
    fn check_dsl_scope(&mut self, request: &Request, candidate: &Candidate) {
        for operand in [&candidate.dispatch, &candidate.extension].into_iter().flatten() {
            let Operand::Implicit(tree::Expr { kind: ExprKind::Local(used), ty, .. }) = operand else { continue };
            let markers = self.dsl_markers(ty);
            let scope = self.cx.scope.clone();
            let nearer = scope
                .entries()
                .filter_map(|entry| if let Entry::Receiver(local, ..) = entry { Some(local) } else { None });
            let mut nearer = nearer.take_while(|local| !markers.is_empty() && *local != used);
            if nearer.any(|local| self.dsl_markers(&self.symbols[*local].ty).iter().any(|it| markers.contains(it))) {
                let Ident { name, span } = &request.name;
                return self.error(
                    *span,
                    format!("'{name}' belongs to an outer receiver of this DSL, which must be written: this@…"),
                );
            }
        }
    }

    /// The annotations of the snippet's own on a type's classes that are DSL markers.
    fn dsl_markers(&self, ty: &Type) -> Vec<&Name> {
        let Some(class) = ty.class().filter(|_| self.opted_in.contains("DslMarker")) else { return Vec::new() };
        let is_marker = |it: &Symbol| matches!(it, Symbol::Class(it) if self.symbols[*it].annotations.has("DslMarker"));
        let ancestors = self.symbols[class].ancestors.iter().filter_map(Type::class);
        let names = ancestors.flat_map(|ancestor| &self.symbols[ancestor].annotations.names);
        names.filter(|name| self.index.named(name).iter().any(is_marker)).collect()
    }

    /// Whether code here may use a declaration. What is private to a file is never even found from another.
    pub(crate) fn can_see(&self, modifiers: Modifiers, owner: Owner) -> bool {
        let Owner::Class(owner) = owner else { return true };
        let outer = match self.symbols[owner].owner {
            Owner::Class(outer) if self.symbols[outer].companion == Some(owner) => outer,
            _ => owner,
        };
        let mut around = self.cx.scope.classes();
        if modifiers.has(Modifier::Private) {
            around.any(|class| class == outer)
        } else if modifiers.has(Modifier::Protected) {
            around.any(|class| self.symbols[class].inherits(outer) || self.symbols[class].inherits(owner))
        } else {
            true
        }
    }

    pub(crate) fn report_invisible(&mut self, name: &str, modifiers: Modifiers, owner: Owner, span: Span) {
        let visibility = if modifiers.has(Modifier::Private) { "private" } else { "protected" };
        let place = if let Owner::Class(class) = owner { self.class_name(class) } else { String::new() };
        self.error(span, format!("cannot access '{name}': it is {visibility} in '{place}'"));
    }

    pub(crate) fn check_annotated_use(&mut self, annotations: &Annotations, name: &str, span: Span) {
        if !self.is_in_snippet() {
            return;
        }
        if let Some((level, message)) = &annotations.deprecation {
            let make = if *level == Deprecation::Warning { Diagnostic::warning } else { Diagnostic::error };
            self.report(make(span, format!("'{name}' is deprecated: {message}")));
        }
        for marker in annotations.names.iter().filter(|marker| !self.opted_in.contains(*marker)).collect::<Vec<_>>() {
            self.load(marker);
            let class = self.library_index.named(marker).iter().find_map(|symbol| match *symbol {
                Symbol::Class(class) if self.symbols[class].annotations.has("RequiresOptIn") => Some(class),
                _ => None,
            });
            let Some(class) = class else { continue };
            let consequence = match self.symbols[class].annotations.opt_in_only_warns {
                true => "kotlinc gives the same warning.",
                false => "kotlinc would reject this. Coroscope runs it all the same.",
            };
            let line = format!("@file:OptIn({}::class)\n", self.symbols.qualified_name(class).unwrap_or_default());
            let start = if self.source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() as u32 } else { 0 };
            self.report(
                Diagnostic::warning(span, format!("this API needs an opt-in to '{marker}'"))
                    .with_hint(consequence)
                    .with_fix(format!("Opt in to {marker}"), vec![TextEdit::insert(start, line)]),
            );
        }
    }

    /// Whether it is `synchronized`, or `withLock` on a JDK lock.
    pub(super) fn holds_a_lock(&self, function: &Function) -> bool {
        let is_plain = !function.modifiers.has(Modifier::Suspend) && !self.symbols[function.file].is_snippet;
        is_plain && ["synchronized", "withLock"].contains(&function.name.as_str())
    }

    fn check_suspension(&mut self, request: &Request, candidate: &Candidate) {
        let span = request.name.span;
        let name = match request.name.name.as_str() {
            "invoke" if self.is_in_snippet() => span.slice(&self.source).to_owned(),
            name => name.to_owned(),
        };
        if self.is_in_snippet() && !request.is_variable {
            self.suspension_points.push(span);
        }
        let scope = self.cx.scope.clone();
        let is_inlined = |frame: &&Frame| frame.passing.is_inlined && !frame.is_suspend;
        let is_locked = scope.frames().take_while(is_inlined).any(|frame| frame.passing.is_critical_section);
        let Some(frame) = scope.frames().find(|frame| !is_inlined(frame)) else { return };
        let error = |message: &str, hint: &str| {
            Diagnostic::error(span, format!("the suspend function '{name}' {message}")).with_hint(hint)
        };
        let fault = match frame.kind {
            _ if frame.is_suspend && is_locked => error(
                "cannot be called inside a critical section",
                "A lock belongs to a thread, but a coroutine may resume on another one. \
                 Use a Mutex and its withLock instead.",
            ),
            _ if frame.is_suspend && self.breaks_restriction(frame, request, candidate) => error(
                "cannot be called here: a restricted coroutine may only suspend through its own receiver",
                "A sequence or an iterator is driven by its consumer, and has no \
                 dispatcher to resume it. To wait between values, use flow { }.",
            ),
            _ if frame.is_suspend => return,
            FrameKind::DefaultArgument => {
                error("cannot be called in a default argument", "Default to null, and make the call in the body.")
            }
            FrameKind::Lambda if scope.frames().any(|outer| outer.is_suspend) => error(
                "cannot be called here: this lambda is neither suspending nor inlined",
                "The lambda is an ordinary function that knows nothing of the coroutine \
                 around it. Start a coroutine in it, \
                 or use an inline function such as forEach or map on a list.",
            ),
            _ => {
                let fault = error(
                    "can only be called from a coroutine or another suspend function",
                    "Mark the function 'suspend', or start a coroutine here with runBlocking { } or scope.launch { }.",
                );
                let header = self
                    .source
                    .get(frame.span.start as usize..frame.span.end as usize)
                    .filter(|_| self.is_in_snippet());
                match header
                    .and_then(|text| text.find("fun "))
                    .filter(|_| matches!(frame.kind, FrameKind::Function | FrameKind::InferredFunction))
                {
                    // The function that it overrides decides whether it suspends.
                    Some(_) if self.cx.function.is_some_and(|id| !self.symbols[id].overrides.is_empty()) => {
                        self.with_scope_around(fault)
                    }
                    Some(at) => fault.with_fix(
                        format!("Make '{}' suspend", frame.name),
                        vec![TextEdit::insert(frame.span.start + at as u32, "suspend ")],
                    ),
                    None => fault,
                }
            }
        };
        self.report(fault);
    }

    /// `@RestrictsSuspension`: a body with such a receiver may only suspend in that receiver's members and extensions.
    fn breaks_restriction(&self, frame: &Frame, request: &Request, candidate: &Candidate) -> bool {
        let is_restricted = |ty: &Type| {
            let classes = self.class_bounds(ty).into_iter().filter_map(|bound| bound.class());
            let mut ancestors = classes.flat_map(|class| &self.symbols[class].ancestors).filter_map(Type::class);
            ancestors.any(|class| self.symbols[class].annotations.has("RestrictsSuspension"))
        };
        let Some(own) = frame.receiver.filter(|own| self.is_in_snippet() && is_restricted(&self.symbols[*own].ty))
        else {
            // Nor may any other coroutine suspend through that receiver.
            let mut receivers = [&candidate.dispatch, &candidate.extension].into_iter().flatten();
            return frame.kind == FrameKind::Lambda
                && self.is_in_snippet()
                && receivers.any(|it| is_restricted(operand_type(request, it)));
        };
        let function = &self.symbols[candidate.function];
        let is_own = |value: &tree::Expr| matches!(value.kind, ExprKind::Local(local) if local == own);
        let is_own_operand = |operand: &Option<Operand>| match operand {
            Some(Operand::Implicit(value)) => is_own(value),
            Some(Operand::Explicit) => request.explicit_receiver().is_some_and(is_own),
            None => false,
        };
        let invokes_extension =
            candidate.dispatch.as_ref().is_some_and(|callee| operand_type(request, callee).has_receiver)
                && request.arguments.first().is_some_and(|first| is_own(&first.value));
        let extends_own = is_own_operand(&candidate.extension) && function.receiver.as_ref().is_some_and(is_restricted);
        !(is_own_operand(&candidate.dispatch) || extends_own || invokes_extension || request.is_variable)
    }

    pub(super) fn note_reified_arguments(&mut self, function: &Function, arguments: &[Type], span: Span) {
        if self.is_in_snippet() && matches!(function.source, Source::Written(_) | Source::Intrinsic(_)) {
            let reified =
                function.type_parameters.iter().zip(arguments).filter(|(id, _)| self.symbols[**id].is_reified);
            self.bodies.reified_arguments.extend(reified.map(|(_, ty)| (span, ty.clone())));
        }
    }

    pub(crate) fn check_reified_arguments(&mut self) {
        for (span, ty) in std::mem::take(&mut self.bodies.reified_arguments) {
            let ty = self.resolve(&ty);
            if let TypeKind::Intersection(_) = ty.kind {
                let error = Diagnostic::error(
                    span,
                    format!("'{}' is no single class, so it cannot be reified", self.show(&ty)),
                );
                self.report(error.with_hint("Write the type in angle brackets after the name, such as <Any>."));
            } else if let TypeKind::Parameter(id) = ty.kind
                && !self.symbols[id].is_reified
            {
                let name = &self.symbols[id].name;
                self.error(
                    span,
                    format!("the class of '{name}' is not known at run time: make it 'reified', in an inline function"),
                );
            }
        }
    }
}
