//! The repairs for a name or a call that does not resolve.

use super::{Receiver, Request};
use crate::syntax::TextEdit;
use crate::syntax::ast::{self, Ident, Modifier};
use crate::types::declare::Source;
use crate::types::tree::Expr;
use crate::types::*;
use crate::unicode;

pub const AWAIT_HINT: &str =
    "A Deferred is the promise of a value. await() suspends until the value is there, and gives it.";
const DEFERRED: &str = "kotlinx.coroutines.Deferred";

/// Calls a member on the expression at a span of the text.
pub fn with_call(error: Diagnostic, source: &str, span: Span, member: &str) -> Diagnostic {
    let text = source.get(span.start as usize..span.end as usize);
    let edits = match text.is_some_and(|text| text.chars().all(|it| unicode::is_alphanumeric(it) || "._".contains(it)))
    {
        true => vec![TextEdit::insert(span.end, format!(".{member}()"))],
        false => vec![TextEdit::insert(span.start, "("), TextEdit::insert(span.end, format!(").{member}()"))],
    };
    error.with_fix(format!("Add .{member}()"), edits)
}

pub fn with_replacement(error: Diagnostic, span: Span, text: &str) -> Diagnostic {
    error.with_fix(format!("Change to '{text}'"), vec![TextEdit::replace(span, text)])
}

impl Module {
    pub(super) fn with_likely_meaning(&mut self, error: Diagnostic, request: &Request) -> Diagnostic {
        let Ident { name, span } = &request.name;
        if !self.is_in_snippet() {
            return error;
        }
        if let Some(dot) =
            self.source[..span.start as usize].strip_suffix('.').map(|before| before.trim_end_matches('?').len())
            && self.is_meant_for_result(request)
        {
            let safe = if self.source[dot..].starts_with('?') { "?" } else { "" };
            return error
                .with_hint(AWAIT_HINT)
                .with_fix("Add .await()", vec![TextEdit::insert(dot as u32, format!("{safe}.await()"))]);
        }
        if matches!(request.receiver, Receiver::None)
            && ["IO", "Main", "Default", "Unconfined"].contains(&name.as_str())
        {
            return with_replacement(error, *span, &format!("Dispatchers.{name}"));
        }
        let elements = request.explicit_receiver().and_then(|receiver| receiver.ty.arguments().first());
        if name == "await" && elements.is_some_and(|ty| self.is_instance(ty, DEFERRED)) {
            return with_replacement(error, *span, "awaitAll");
        }
        // A name that the library has is spelt right, and used wrongly.
        if matches!(request.receiver, Receiver::None) && !self.top_level(name).is_empty() {
            return error;
        }
        self.with_respelling(error, &request.receiver, &request.name)
    }

    /// Whether it is `a + b` or the like, on a `Deferred`.
    pub(super) fn is_arithmetic_on_deferred(&self, request: &Request) -> bool {
        request.explicit_receiver().is_some_and(|left| self.is_instance(&left.ty, DEFERRED))
            && self.is_in_snippet()
            && ["+", "-", "*", "/", "%"].contains(&request.name.span.slice(&self.source))
    }

    pub(super) fn with_awaited_operands(&self, error: Diagnostic, request: &Request) -> Diagnostic {
        if !self.is_arithmetic_on_deferred(request) {
            return error;
        }
        let left = self.source[..request.name.span.start as usize].trim_end().len() as u32;
        let right =
            request.arguments.iter().filter(|it| self.is_instance(&it.value.ty, DEFERRED)).map(|it| it.span.end);
        let edits = [left].into_iter().chain(right).map(|end| TextEdit::insert(end, ".await()"));
        error.with_hint(AWAIT_HINT).with_fix("Add .await()", edits.collect())
    }

    pub(super) fn with_respelling(&mut self, error: Diagnostic, receiver: &Receiver, name: &Ident) -> Diagnostic {
        match self.respelled(receiver, name) {
            Some(meant) => with_replacement(error.with_hint(format!("Did you mean '{meant}'?")), name.span, &meant),
            None => error,
        }
    }

    /// Whether the receiver is a `Deferred` whose value has the name.
    fn is_meant_for_result(&mut self, request: &Request) -> bool {
        let deferred = self.class_named(DEFERRED).zip(request.explicit_receiver());
        let Some(deferred) = deferred.and_then(|(class, receiver)| self.ancestor(&receiver.ty, class)) else {
            return false;
        };
        let result = Expr::error(request.name.span).with_type(deferred.arguments()[0].upper());
        let mut exists = false;
        self.for_each_offer(&Request { receiver: Receiver::Value(result), ..request.clone() }, &mut |_, _| {
            exists = true
        });
        exists
    }

    pub(super) fn has_receiver(&mut self, class: &str) -> bool {
        self.implicit_receivers(Span::default()).iter().any(|it| self.is_instance(&it.value.ty, class))
    }

    /// Gives a scope to the call at a span.
    pub(super) fn with_scope(&mut self, error: Diagnostic, span: Span) -> Diagnostic {
        let is_suspending = self.cx.scope.frames().any(|frame| frame.is_suspend);
        match !is_suspending && self.has_receiver("androidx.lifecycle.ViewModel") {
            true => error.with_fix("Use viewModelScope", vec![TextEdit::insert(span.start, "viewModelScope.")]),
            false => self.with_scope_around(error),
        }
    }

    /// Makes the body of the function around this place a coroutine scope.
    pub(super) fn with_scope_around(&self, error: Diagnostic) -> Diagnostic {
        let Some(function) = self.cx.function.map(|id| &self.symbols[id]).filter(|_| self.is_in_snippet()) else {
            return error;
        };
        let (Source::Written(syntax), FunctionKind::Function) = (&function.source, function.kind) else { return error };
        let builder = if function.modifiers.has(Modifier::Suspend) { "coroutineScope" } else { "runBlocking" };
        let edits = match (&syntax.body, &syntax.result) {
            (Some(ast::Body::Block(block)), None) => {
                let header = self.source[..block.span.start as usize].trim_end().len() as u32;
                vec![TextEdit::replace(Span::new(header, block.span.start), format!(": Unit = {builder} "))]
            }
            (Some(ast::Body::Block(block)), Some(_)) => {
                // The lambda is not inlined, so the only `return` that can be kept is one at its end.
                let Some(ast::StmtKind::Expr(ast::Expr {
                    span,
                    kind: ast::ExprKind::Return { value: Some(value), .. },
                })) = block.statements.last().map(|last| &last.kind)
                else {
                    return error;
                };
                let keyword = Span::new(span.start, value.span.start);
                vec![TextEdit::insert(block.span.start, format!("= {builder} ")), TextEdit::replace(keyword, "")]
            }
            (Some(ast::Body::Expression(value)), _) => {
                vec![
                    TextEdit::insert(value.span.start, format!("{builder} {{ ")),
                    TextEdit::insert(value.span.end, " }"),
                ]
            }
            (None, _) => return error,
        };
        error.with_fix(format!("Wrap the body in {builder}"), edits)
    }
}
