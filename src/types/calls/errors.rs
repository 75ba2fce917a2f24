//! Says why none of a call's candidates fits.

use super::applicability::{Failure, expected_type, operand_type};
use super::candidates::Candidate;
use super::{Form, Request};
use crate::syntax::TextEdit;
use crate::syntax::ast::Ident;
use crate::types::infer::Mark;
use crate::types::tree::Expr;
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
}
