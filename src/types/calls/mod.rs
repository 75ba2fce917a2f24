//! Calls, and reads of properties, which are calls of getters.
//!
//! A `Request` is a name with its operands. `candidates` lists what the name may stand for, nearest first;
//! `applicability` tries each against the arguments; `choice` picks among those that fit; `apply` builds the tree,
//! and `rules` checks what a call that resolves may still get wrong. `errors`, `unresolved` and `mismatch` report
//! what does not resolve or fit, with the repairs in `fixes`.

mod applicability;
mod apply;
mod candidates;
mod choice;
pub mod contracts;
mod errors;
mod fixes;
mod mismatch;
mod rules;
mod unresolved;

use applicability::Failure;
pub use applicability::Offer;
use candidates::{Candidate, Rank};

use super::imports::Container;
use super::infer::Mark;
use super::tree::Expr;
use super::*;
use crate::syntax::ast::{self, Ident};

#[derive(Clone)]
pub struct Request {
    pub name: Ident,
    /// A property is meant, not a function.
    pub is_variable: bool,
    pub form: Form,
    pub receiver: Receiver,
    /// `None` is `_`.
    pub type_arguments: Vec<Option<Type>>,
    pub arguments: Vec<Argument>,
    /// From the last argument to the closing parenthesis, where a missing argument is reported.
    pub end: Option<Span>,
    /// In a constructor's delegation or an enum entry: the class whose constructors are the only candidates.
    pub constructors_of: Option<ClassId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    Operator,
    Infix,
}

/// What stands before the dot.
#[derive(Clone)]
pub enum Receiver {
    None,
    Value(Expr),
    /// `this`, typed as its supertypes.
    Super(Expr),
    Static(Container, Span),
}

#[derive(Clone)]
pub struct Argument {
    pub name: Option<Ident>,
    pub is_spread: bool,
    /// It goes to the last parameter: a trailing lambda, or the value of `a[i] = value`.
    pub is_last: bool,
    pub value: Expr,
    /// Its whole text.
    pub span: Span,
}

/// The chosen candidate, or why each one was not.
pub type Resolution = Result<Candidate, Vec<(Candidate, Failure)>>;

impl Argument {
    pub fn of(value: Expr, span: Span) -> Argument {
        Argument { name: None, is_spread: false, is_last: false, value, span }
    }
}

impl Request {
    pub fn function(receiver: Receiver, name: &Ident, arguments: Vec<Argument>) -> Request {
        let (name, form, type_arguments) = (name.clone(), Form::Plain, Vec::new());
        Request {
            name,
            is_variable: false,
            form,
            receiver,
            type_arguments,
            arguments,
            end: None,
            constructors_of: None,
        }
    }

    pub fn variable(receiver: Receiver, name: &Ident) -> Request {
        Request { is_variable: true, ..Request::function(receiver, name, Vec::new()) }
    }

    pub fn operator(receiver: Expr, name: &str, arguments: Vec<Argument>, span: Span) -> Request {
        let name = Ident { name: name.into(), span };
        Request { form: Form::Operator, ..Request::function(Receiver::Value(receiver), &name, arguments) }
    }

    fn explicit_receiver(&self) -> Option<&Expr> {
        if let Receiver::Value(value) | Receiver::Super(value) = &self.receiver { Some(value) } else { None }
    }
}

impl Module {
    pub(crate) fn argument(&mut self, syntax: &ast::Expr) -> Argument {
        Argument::of(self.infer(syntax, None), syntax.span)
    }

    pub(crate) fn arguments(&mut self, written: &[ast::Argument]) -> Vec<Argument> {
        let argument =
            |it: &ast::Argument| Argument { name: it.name.clone(), is_spread: it.spread, ..self.argument(&it.value) };
        written.iter().map(argument).collect()
    }

    pub(crate) fn infer_call(&mut self, syntax: &ast::Call, hint: Option<&Type>) -> Expr {
        match &syntax.callee.kind {
            ast::ExprKind::Name(name) => self.written_call(Receiver::None, name, Form::Plain, syntax, hint),
            ast::ExprKind::Member { receiver, name, safe } => match self.receiver(receiver) {
                receiver if *safe => {
                    let receiver = self.receiver_value(receiver, name.span);
                    self.safe_access(receiver, |this, it| {
                        this.written_call(Receiver::Value(it), name, Form::Plain, syntax, hint)
                    })
                }
                receiver => self.written_call(receiver, name, Form::Plain, syntax, hint),
            },
            _ => {
                let callee = Receiver::Value(self.operand(&syntax.callee));
                let name = Ident { name: "invoke".into(), span: syntax.parentheses.unwrap_or(syntax.callee.span) };
                self.written_call(callee, &name, Form::Operator, syntax, hint)
            }
        }
    }

    fn written_call(
        &mut self,
        receiver: Receiver,
        name: &Ident,
        form: Form,
        syntax: &ast::Call,
        hint: Option<&Type>,
    ) -> Expr {
        let mark = self.mark();
        let type_arguments = syntax.type_arguments.iter().map(|argument| self.call_type_argument(argument)).collect();
        let mut arguments = self.arguments(&syntax.arguments);
        arguments.extend(syntax.lambda.as_ref().map(|lambda| Argument { is_last: true, ..self.argument(lambda) }));
        let last = syntax.arguments.last().map(|last| last.value.span.start);
        let end = syntax.parentheses.map(|span| Span::new(last.unwrap_or(span.start), span.end));
        self.call(Request { form, type_arguments, end, ..Request::function(receiver, name, arguments) }, mark, hint)
    }

    fn call_type_argument(&mut self, written: &ast::TypeArgument) -> Option<Type> {
        match written {
            ast::TypeArgument::Type(_, ast::TypeRef { kind: ast::TypeKind::Named(path), .. })
                if path[0].name.name == "_" =>
            {
                None
            }
            other => Some(self.resolve_type_argument(other)),
        }
    }

    /// Resolves and builds a call whose arguments have been inferred since the mark.
    pub(crate) fn call(&mut self, mut request: Request, mark: Mark, hint: Option<&Type>) -> Expr {
        let mut resolution = self.resolve_request(&request);
        if request.form == Form::Plain && !request.is_variable {
            let to_beat = resolution.as_ref().ok().map(|candidate| candidate.rank);
            for (callee, takes_receiver) in self.invocable_values(&request, to_beat) {
                let (invocation, outcome) = self.resolve_invocation(&request, callee, takes_receiver);
                let explains_more =
                    resolution.as_ref().is_err_and(Vec::is_empty) && outcome.as_ref().is_err_and(|all| !all.is_empty());
                if outcome.is_ok() {
                    return self.conclude_request(invocation, outcome, mark, hint);
                } else if explains_more {
                    (request, resolution) = (invocation, outcome);
                }
            }
        }
        self.conclude_request(request, resolution, mark, hint)
    }

    /// Builds the call that was chosen, or reports why none was.
    pub(crate) fn conclude_request(
        &mut self,
        request: Request,
        resolution: Resolution,
        mark: Mark,
        hint: Option<&Type>,
    ) -> Expr {
        match resolution {
            // The library has `Job.plus(Job)` only to forbid it.
            Ok(it)
                if self.symbols[it.function].annotations.deprecation.is_some()
                    && self.is_arithmetic_on_deferred(&request) =>
            {
                let error = Diagnostic::error(request.name.span, "two Deferreds cannot be added, but their values can");
                self.report(self.with_awaited_operands(error, &request));
                self.abandon(mark);
                Expr::error(request.name.span)
            }
            Ok(candidate) => self.apply(request, candidate, mark, hint),
            Err(failures) => {
                self.report_failures(&request, failures, mark);
                self.check_lambda_at_cursor(&request);
                self.abandon(mark);
                Expr::error(request.name.span)
            }
        }
    }

    /// The variables and objects that `name(…)` may invoke and that are nearer than a function, nearest first. Each
    /// comes with whether the call's receiver is to be its first argument.
    fn invocable_values(&mut self, request: &Request, to_beat: Option<Rank>) -> Vec<(Expr, bool)> {
        let (name, has_receiver) = (&request.name, request.explicit_receiver().is_some());
        let is_near = |rank: Rank| to_beat.is_none_or(|function| rank < function);
        let mut values = Vec::new();
        if has_receiver && !is_near(Rank::EXTENSION_VALUE) {
            return values;
        }
        let property = |this: &mut Module, receiver: &Receiver, rank: Option<Rank>| {
            let candidate = this.resolve_property(receiver, name).filter(|it| is_near(rank.unwrap_or(it.rank)))?;
            let mark = this.mark();
            let value = this.apply(Request::variable(receiver.clone(), name), candidate, mark, None);
            Some(this.conclude(value, mark))
        };
        let local = self.find_local(name);
        if !has_receiver && matches!(request.receiver, Receiver::None) {
            values.extend(
                local.clone().filter(|(_, depth)| is_near(Rank::local(*depth))).map(|(local, _)| (local, false)),
            );
        }
        values.extend(property(self, &request.receiver, None).map(|value| (value, false)));
        if has_receiver {
            let value =
                local.map(|(local, _)| local).or_else(|| property(self, &Receiver::None, Some(Rank::EXTENSION_VALUE)));
            let is_extension = |value: &Expr| self.function_ancestor(&value.ty).is_some_and(|ty| ty.has_receiver);
            values.extend(value.filter(is_extension).map(|value| (value, true)));
        } else if to_beat.is_none_or(|rank| !rank.is_imported())
            && let Some(Container::Class(class)) = self.qualifier(&request.receiver, name, false)
        {
            values.extend(self.object_of(class).map(|object| (Expr::object(object, name.span), false)));
        }
        values
    }

    fn resolve_invocation(&mut self, request: &Request, callee: Expr, takes_receiver: bool) -> (Request, Resolution) {
        let span = request.name.span;
        let callee = self.read(callee);
        let callee = Expr { ty: self.solve_for_receiver(&callee.ty), ..callee };
        let needs_receiver = self.function_ancestor(&callee.ty).is_some_and(|ty| ty.has_receiver);
        let invocation = Request::operator(callee, "invoke", request.arguments.clone(), span);
        let invocation = Request { type_arguments: request.type_arguments.clone(), end: request.end, ..invocation };
        let with_first = |first: Expr| {
            let mut longer = invocation.clone();
            longer.arguments.insert(0, Argument::of(first, span));
            longer
        };
        let first = match request.explicit_receiver().filter(|_| takes_receiver) {
            Some(receiver) => with_first(receiver.clone()),
            None => invocation.clone(),
        };
        let resolution = self.resolve_request(&first);
        if resolution.is_err() && needs_receiver && !takes_receiver {
            for implicit in self.implicit_receivers(span) {
                let longer = with_first(implicit.value);
                if let found @ Ok(_) = self.resolve_request(&longer) {
                    return (longer, found);
                }
            }
        }
        (first, resolution)
    }
}
