//! Says why a name or a call does not resolve, or a value does not fit, and what to do about it.

use super::applicability::{Failure, expected_type, operand_type};
use super::candidates::Candidate;
use super::fixes::{AWAIT_HINT, with_call, with_replacement};
use super::{Form, Receiver, Request};
use crate::syntax::TextEdit;
use crate::syntax::ast::{self, Ident, TypeSegment};
use crate::types::imports::{Container, dotted};
use crate::types::infer::Mark;
use crate::types::tree::Expr;
use crate::types::unsupported::{is_real_import, is_real_member, is_real_name, is_real_overload};
use crate::types::*;

/// How many signatures a message lists.
const MAX_LISTED: usize = 6;

impl Module {
    pub(super) fn report_failures(&mut self, request: &Request, mut failures: Vec<(Candidate, Failure)>, mark: Mark) {
        let operands = request.arguments.iter().map(|argument| &argument.value).chain(request.explicit_receiver());
        if operands.into_iter().any(|value| self.resolve(&value.ty).mentions(&mut Type::is_error))
            && self.error_count > 0
        {
            let is_unknown = failures.is_empty()
                && request.explicit_receiver().is_none()
                && self.in_file(&request.name.name).is_empty();
            if is_unknown {
                self.report_unresolved(request);
            }
            return;
        }
        failures.retain(|(_, failure)| *failure != Failure::WrongReceiver);
        // `log("…")` is a helper that was not pasted, and no attempt at a logarithm.
        if !request.arguments.iter().all(|argument| self.is_instance(&argument.value.ty, "kotlin.Number")) {
            let is_math = |it: &Candidate| self.package_of(Symbol::Function(it.function)) == "kotlin.math";
            failures.retain(|(candidate, _)| candidate.is_imported() || !is_math(candidate));
        }
        // Wrong arguments are all as close as each other.
        let closeness = |failure: &Failure| match failure {
            Failure::UnknownName(_) | Failure::TooManyArguments(_) | Failure::MissingArgument(_) => {
                Failure::MissingArgument(0)
            }
            Failure::Argument(..) => Failure::Argument(0, 0),
            other => other.clone(),
        };
        let closest = failures.iter().map(|(candidate, failure)| (candidate.is_imported(), closeness(failure))).max();
        failures.retain(|(candidate, failure)| Some((candidate.is_imported(), closeness(failure))) == closest);
        let mut seen = FxHashSet::default();
        failures.retain(|(candidate, _)| seen.insert(candidate.function));
        if let Some(index) =
            failures.iter().position(|(candidate, failure)| self.fails_on_null(request, candidate, failure))
        {
            failures = vec![failures.swap_remove(index)];
        }
        if failures.iter().any(|(candidate, failure)| self.lacks_real_overload(request, candidate, failure)) {
            let name = format!("this overload of {}", request.name.name);
            return self.report(Diagnostic::unsupported(request.name.span, &name));
        }
        match failures.as_slice() {
            [] => self.report_unresolved(request),
            [(candidate, failure)]
            | [(candidate, failure @ (Failure::NullableReceiver | Failure::Invisible | Failure::NotAnOperator)), ..] => {
                self.report_failure(request, candidate, failure, mark);
            }
            all => self.report_overloads(request, all),
        }
    }

    /// Whether an argument is of exactly its parameter's class, but nullable.
    fn fails_on_null(&self, request: &Request, candidate: &Candidate, failure: &Failure) -> bool {
        let Failure::Argument(index, parameter) = *failure else { return false };
        let given = self.shallow(&request.arguments[index].value.ty);
        given.is_marked_nullable() && given.unmarked() == self.symbols[candidate.function].parameters[parameter].ty
    }

    fn report_overloads(&mut self, request: &Request, failures: &[(Candidate, Failure)]) {
        let Ident { name, span } = &request.name;
        let shown = |value: &Expr| {
            if self.as_postponed(value).is_some() { "a function".into() } else { self.show_value(&value.ty) }
        };
        let given: Vec<String> = request.arguments.iter().map(|argument| shown(&argument.value)).collect();
        let message = match failures[0].1 {
            Failure::Ambiguous => format!("this call of '{name}' is ambiguous"),
            _ => format!("no overload of '{name}' takes ({})", given.join(", ")),
        };
        let mut hint: Vec<String> =
            failures.iter().take(MAX_LISTED).map(|(it, _)| self.signature(it.function)).collect();
        hint.insert(0, "The candidates are:".into());
        let mut error = Diagnostic::error(*span, message).with_hint(hint.join("\n"));
        for (candidate, failure) in failures {
            if let Failure::Argument(index, parameter) = failure {
                let (argument, expected) =
                    (&request.arguments[*index], &self.symbols[candidate.function].parameters[*parameter].ty);
                error = self.with_advice(error, &argument.value, expected, argument.span);
            }
        }
        self.report(error);
    }

    fn report_failure(&mut self, request: &Request, candidate: &Candidate, failure: &Failure, mark: Mark) {
        let (function, Ident { name, span }) = (self.symbols[candidate.function].clone(), &request.name);
        let declared = format!("It is declared as {}", self.signature(candidate.function));
        let (span, message) = match *failure {
            Failure::UnknownName(index) => {
                let written = request.arguments[index].name.as_ref().unwrap_or(&request.name);
                (written.span, format!("'{name}' has no parameter called '{}'", written.name))
            }
            Failure::TooManyArguments(index) => {
                (request.arguments[index].span, format!("too many arguments for '{name}'"))
            }
            Failure::MissingArgument(index) => (
                request.end.unwrap_or(*span),
                format!("no value is passed for the parameter '{}'", function.parameters[index].name),
            ),
            Failure::TypeArgumentCount => (*span, format!("'{name}' is given the wrong number of type arguments")),
            Failure::TypeArgumentBounds => (*span, format!("a type argument of '{name}' is not within its bounds")),
            Failure::NotAnOperator => (
                *span,
                format!(
                    "'{name}' needs the '{}' modifier to be called like this",
                    if request.form == Form::Infix { "infix" } else { "operator" }
                ),
            ),
            Failure::Argument(index, parameter) => {
                return self.report_argument(request, candidate, index, parameter, mark);
            }
            Failure::NullableReceiver => return self.report_nullable_receiver(request, candidate),
            Failure::Invisible => return self.report_invisible(name, function.modifiers, function.owner, *span),
            Failure::WrongReceiver | Failure::Ambiguous => return self.report_unresolved(request),
        };
        self.report(Diagnostic::error(span, message).with_hint(declared));
    }

    fn report_argument(
        &mut self,
        request: &Request,
        candidate: &Candidate,
        index: usize,
        parameter: usize,
        mark: Mark,
    ) {
        let (argument, errors) = (&request.arguments[index], self.error_count);
        let substitution = self.instantiate_candidate(request, candidate).unwrap_or_default();
        let expected =
            substitution.apply(&expected_type(&self.symbols[candidate.function].parameters[parameter], argument));
        let function = self.sam_function(&expected).or_else(|| expected.as_function());
        match (self.as_postponed(&argument.value), function) {
            // Checking it says best what is wrong with it.
            (Some(postponed), Some(function)) => {
                self.is_subtype(&argument.value.ty, &function.to_type());
                self.solve_inputs(postponed, mark);
                self.configure_postponed(postponed, &request.name.name, Default::default(), None);
                self.check_postponed(postponed);
            }
            (Some(_), None) => self.error(
                argument.span,
                format!("type mismatch: '{}' is expected, but this is a function", self.show(&expected)),
            ),
            (None, _) if argument.is_spread => {
                self.error(argument.span, "'*' can only spread a fitting array into a vararg parameter")
            }
            (None, _) => {}
        }
        if errors == self.error_count {
            self.report_mismatch(&argument.value, &expected, argument.span, self.mark());
        }
    }

    fn report_nullable_receiver(&mut self, request: &Request, candidate: &Candidate) {
        let Ident { name, span } = &request.name;
        let ty = candidate
            .extension
            .as_ref()
            .or(candidate.dispatch.as_ref())
            .map(|it| operand_type(request, it).clone())
            .unwrap_or_default();
        if let Some(error) = request.explicit_receiver().and_then(|receiver| self.refused_cast(receiver)) {
            return self.report(error);
        }
        let mut error = Diagnostic::error(
            *span,
            format!("'{name}' cannot be used on a '{}', which may be null", self.show(&ty)),
        )
        .with_hint(
            "Write ?. to skip the call for null, or !! to insist that there is a value, or test for null first.",
        );
        if self.is_in_snippet() && self.source[..span.start as usize].ends_with('.') {
            error = error.with_fix("Use a safe call", vec![TextEdit::insert(span.start - 1, "?")]);
        }
        self.report(error);
    }

    fn refused_cast(&self, value: &Expr) -> Option<Diagnostic> {
        let (_, ty, reason) = self.cx.refused_casts.iter().find(|(span, ..)| *span == value.span)?;
        let error = Diagnostic::error(
            value.span,
            format!("a smart cast to '{}' is impossible, because {reason}", self.show(ty)),
        );
        Some(error.with_hint("Copy it to a local 'val' and test that, or use ?.let { }."))
    }

    /// Reports a value, inferred since the mark, that does not have the type that its place expects.
    pub(crate) fn report_mismatch(&mut self, value: &Expr, expected: &Type, span: Span, mark: Mark) {
        let errors = self.error_count;
        // What cannot be inferred now is only an echo of this error.
        self.error_count += 1;
        self.complete(mark);
        if self.error_count > errors + 1 {
            return;
        }
        let error = self.refused_cast(value).unwrap_or_else(|| {
            let message = format!(
                "type mismatch: '{}' is expected, but this is '{}'",
                self.show_value(expected),
                self.show_value(&value.ty)
            );
            self.with_advice(Diagnostic::error(span, message), value, expected, span)
        });
        self.report(error);
    }

    /// Adds what mends the usual causes of a mismatch.
    fn with_advice(&self, error: Diagnostic, value: &Expr, expected: &Type, span: Span) -> Diagnostic {
        let (actual, expected) = (self.shallow(&value.ty), self.shallow(expected));
        let source = if self.is_in_snippet() { &self.source } else { "" };
        let appending = |error: Diagnostic, member: &str| with_call(error, source, span, member);
        let numeric = |ty: &Type| ty.class().filter(|class| class.numeric().is_some() && !ty.is_marked_nullable());
        if error.fix.is_some() {
            error
        } else if self.is_instance(&actual, "kotlinx.coroutines.Deferred")
            && !self.is_instance(&expected, "kotlinx.coroutines.Job")
        {
            appending(error.with_hint(AWAIT_HINT), "await")
        } else if let (Some(_), Some(target)) = (numeric(&actual), numeric(&expected)) {
            let conversion = format!("to{}", self.symbols[target].name);
            appending(
                error.with_hint(format!("Kotlin does not convert numbers by itself: call {conversion}().")),
                &conversion,
            )
        } else if actual.as_function().is_some_and(|it| it.is_suspend)
            && expected.as_function().is_some_and(|it| !it.is_suspend)
        {
            error.with_hint(
                "A suspending function needs a continuation, which the caller of an \
                 ordinary one does not pass. Mark that type 'suspend'.",
            )
        } else {
            error
        }
    }

    pub(super) fn is_instance(&self, ty: &Type, class: &str) -> bool {
        self.class_bounds(ty).iter().filter_map(Type::class).any(|own| self.inherits_named(own, class))
    }

    pub(super) fn has_receiver(&mut self, class: &str) -> bool {
        self.implicit_receivers(Span::default()).iter().any(|it| self.is_instance(&it.value.ty, class))
    }

    fn report_unresolved(&mut self, request: &Request) {
        let Ident { name, span } = &request.name;
        let receiver = match &request.receiver {
            Receiver::Value(value) | Receiver::Super(value) => Some(value.ty.clone()),
            Receiver::Static(Container::Class(class), _) => Some(self.symbols[*class].ty().clone()),
            Receiver::Static(Container::Package(package), _) if is_real_import(&format!("{package}.{name}")) => {
                return self.report(Diagnostic::unsupported(*span, &format!("{package}.{name}")));
            }
            _ => None,
        };
        if receiver.as_ref().is_some_and(Type::is_error) {
            return;
        }
        let error = match (&receiver, self.misuse(request)) {
            (_, Some(error)) => error,
            (Some(ty), _) if self.lacks_real_member(ty, name) => Diagnostic::unsupported(
                *span,
                &format!("{}.{name}", self.class_bounds(ty)[0].class().map_or(String::new(), |it| self.class_name(it))),
            ),
            (Some(ty), _) if request.form == Form::Operator => {
                let error =
                    Diagnostic::error(*span, format!("'{}' has no operator '{name}' that fits here", self.show(ty)));
                self.with_awaited_operands(error, request)
            }
            (Some(ty), _) => {
                let error = Diagnostic::error(*span, format!("unresolved reference '{name}' on a '{}'", self.show(ty)));
                self.with_likely_meaning(error, request)
            }
            (None, _) if self.lacks_real_name(&request.name) => Diagnostic::unsupported(*span, name),
            (None, _) => {
                self.with_likely_meaning(Diagnostic::error(*span, format!("unresolved reference '{name}'")), request)
            }
        };
        self.report(error);
    }

    /// For a name that exists, but not as it is used.
    fn misuse(&mut self, request: &Request) -> Option<Diagnostic> {
        let Ident { name, span } = &request.name;
        let error = |message: String| Some(Diagnostic::error(*span, message));
        let unresolved =
            |hint: &str| Some(Diagnostic::error(*span, format!("unresolved reference '{name}'")).with_hint(hint));
        if let Some(refusal) = request.explicit_receiver().and_then(|receiver| self.refused_cast(receiver)) {
            return Some(refusal);
        }
        let other_kind = Request { is_variable: !request.is_variable, ..request.clone() };
        let is_local = matches!(request.receiver, Receiver::None) && self.find_local(&request.name).is_some();
        if request.form == Form::Plain && (is_local || self.has_imported_candidate(&other_kind)) {
            return match request.is_variable {
                true => error(format!("'{name}' is a function, so it must be called: {name}(…)"))
                    .map(|error| error.with_fix("Add ()", vec![TextEdit::insert(span.end, "()")])),
                false => error(format!("'{name}' is not a function, so it cannot be called")),
            };
        }
        if let Some(receiver) = request.explicit_receiver() {
            let hint = "launch gives a Job, which has no result: join() waits for it. For a \
                 result, start the coroutine with async.";
            return unresolved(hint)
                .filter(|_| name == "await" && self.is_instance(&receiver.ty, "kotlinx.coroutines.Job"))
                .map(|error| with_replacement(error, *span, "join"));
        }
        if !request.is_variable
            && let Some(Container::Class(class)) = self.qualifier(&request.receiver, &request.name, false)
        {
            let class = &self.symbols[class];
            return match class.kind {
                ClassKind::Interface => error(format!("'{name}' is an interface, so it has no constructor")),
                ClassKind::Object => error(format!("'{name}' is an object, so it is used without parentheses")),
                _ if class.outer_field.is_some() => {
                    error(format!("'{name}' is an inner class, so it needs an instance of its outer class"))
                }
                _ => error(format!("'{name}' has no public constructor")),
            };
        }
        let extends_scope = self
            .top_level(name)
            .into_iter()
            .filter_map(|symbol| self.symbols[self.function_of(symbol)?].receiver.as_ref());
        let extends_scope =
            extends_scope.into_iter().any(|ty| self.is_instance(ty, "kotlinx.coroutines.CoroutineScope"));
        match name.as_str() {
            _ if !matches!(request.receiver, Receiver::None) => None,
            _ if extends_scope => {
                error(format!("'{name}' needs a CoroutineScope, and there is none here")).map(|error| {
                    self.with_scope(error, *span).with_hint(
                        "Every coroutine has a parent scope. In a suspend function, wrap this in \
                     coroutineScope { }; elsewhere use runBlocking { } or a scope of your own.",
                    )
                })
            }
            "emit" if self.has_receiver("kotlinx.coroutines.channels.ProducerScope") => {
                unresolved("A channelFlow or a producer gives its values with send.")
                    .map(|error| with_replacement(error, *span, "send"))
            }
            "send" if self.has_receiver("kotlinx.coroutines.flow.FlowCollector") => {
                unresolved("A flow { } gives its values with emit.").map(|error| with_replacement(error, *span, "emit"))
            }
            "emit" | "emitAll" => unresolved(
                "It belongs to the FlowCollector inside flow { }. To use it in a helper, \
             make the helper an extension of FlowCollector.",
            ),
            _ => None,
        }
    }

    fn ancestor_names(&self, ty: &Type) -> Vec<String> {
        let classes = self.class_bounds(ty).into_iter().filter_map(|bound| bound.class());
        let ancestors = classes.flat_map(|class| &self.symbols[class].ancestors).filter_map(Type::class);
        ancestors.filter_map(|class| self.symbols.qualified_name(class)).collect()
    }

    fn lacks_real_overload(&self, request: &Request, candidate: &Candidate, failure: &Failure) -> bool {
        let (function, file) = (&self.symbols[candidate.function], self.symbols[candidate.function].file);
        let mut owners = request.explicit_receiver().map_or(Vec::new(), |it| self.ancestor_names(&it.ty));
        let class = function.class().and_then(|class| self.symbols.qualified_name(class));
        owners.push(class.map_or(self.symbols[file].package.to_string(), |it| it.replace(".Companion", "")));
        *failure < Failure::NullableReceiver
            && !self.symbols[file].is_snippet
            && is_real_overload(&owners, &function.name, request.arguments.len())
    }

    fn lacks_real_member(&mut self, ty: &Type, name: &str) -> bool {
        let ancestors = self.ancestor_names(ty);
        let is_reflection = ancestors.first().is_some_and(|class| class.starts_with("kotlin.reflect."));
        is_reflection || self.is_imported_but_missing(name) || is_real_member(&ancestors, name)
    }

    fn lacks_real_name(&mut self, name: &Ident) -> bool {
        let is_absent = self.top_level(&name.name).is_empty();
        is_absent && is_real_name(&name.name)
            || self.is_imported_but_missing(&name.name)
            || is_absent
                && self.implicit_receivers(name.span).iter().any(|it| self.lacks_real_member(&it.value.ty, &name.name))
    }

    fn is_imported_but_missing(&mut self, name: &str) -> bool {
        let mut imports = self.symbols[self.cx.file].syntax.imports.iter().filter(|import| !import.wildcard);
        imports.any(|import| {
            import.alias.as_ref().or(import.path.last()).is_some_and(|it| it.name == name)
                && is_real_import(&dotted(&import.path))
        }) && !self.in_file(name).iter().any(|found| found.distance == 0)
    }

    pub(crate) fn report_unresolved_type(&mut self, path: &[TypeSegment], name: &Ident) {
        let idents: Vec<Ident> = path.iter().map(|segment| segment.name.clone()).collect();
        let outer = idents.iter().position(|it| it == name).filter(|index| *index > 0).map(|index| &idents[index - 1]);
        let is_real = match outer.and_then(|outer| self.qualifier(&Receiver::None, outer, false)) {
            Some(Container::Class(class)) => self.lacks_real_member(&self.symbols[class].ty().clone(), &name.name),
            _ if path.len() > 1 && is_real_import(&dotted(&idents)) => true,
            _ => is_real_name(&name.name) || self.is_imported_but_missing(&name.name),
        };
        match is_real {
            true => self.report(Diagnostic::unsupported(name.span, &dotted(&idents))),
            false => {
                let error = Diagnostic::error(name.span, format!("unresolved reference '{}'", name.name));
                let error = if path.len() == 1 { self.with_respelling(error, &Receiver::None, name) } else { error };
                self.report(error);
            }
        }
    }

    pub(crate) fn report_unresolved_import(&mut self, import: &ast::Import) {
        let path = dotted(&import.path);
        match is_real_import(&path) {
            true => self.report(Diagnostic::unsupported(import.span, &path)),
            false => self.error(import.span, format!("unresolved reference '{path}'")),
        }
    }

    pub(crate) fn report_needless_override(&mut self, id: FunctionId) {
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
}
