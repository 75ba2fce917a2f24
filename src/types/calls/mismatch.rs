//! Says why a value does not fit its place, and what mends that.

use super::fixes::{AWAIT_HINT, with_call};
use crate::types::infer::Mark;
use crate::types::tree::Expr;
use crate::types::*;

impl Module {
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

    pub(super) fn refused_cast(&self, value: &Expr) -> Option<Diagnostic> {
        let (_, ty, reason) = self.cx.refused_casts.iter().find(|(span, ..)| *span == value.span)?;
        let error = Diagnostic::error(
            value.span,
            format!("a smart cast to '{}' is impossible, because {reason}", self.show(ty)),
        );
        Some(error.with_hint("Copy it to a local 'val' and test that, or use ?.let { }."))
    }

    /// Adds what mends the usual causes of a mismatch.
    pub(super) fn with_advice(&self, error: Diagnostic, value: &Expr, expected: &Type, span: Span) -> Diagnostic {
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
}
