//! Lambdas and anonymous functions. Each is postponed until its call has chosen an overload and knows its inputs.

use std::mem::replace;
use std::sync::Arc;

use super::flow::{Flow, JumpKind};
use super::references::Reference;
use super::statements::split_result;
use super::{Role, Usage};
use crate::syntax::ast::{self, Ident, Modifier, Pattern};
use crate::types::infer::Mark;
use crate::types::scope::{Calls, Entry, Frame, FrameKind, Passing, Scope};
use crate::types::tree::{Body, Expr, ExprKind, Lambda};
use crate::types::ty::FunctionType;
use crate::types::*;

#[derive(Clone)]
pub struct Postponed {
    pub(super) syntax: Syntax,
    pub(super) span: Span,
    scope: Scope,
    flow: Flow,
    /// Its type. What is expected of it are this variable's upper bounds.
    pub(super) variable: u32,
    /// The types that are written for its parameters; `None` for a reference and for a lambda without an arrow.
    pub declared: Option<Vec<Option<Type>>>,
    /// Its label: the name of the function that it is passed to, unless it has its own.
    pub name: Name,
    pub passing: Passing,
    /// The `fun interface` that it is converted to.
    pub interface: Option<Type>,
    state: State,
}

#[derive(Clone)]
pub(super) enum Syntax {
    Lambda(Arc<ast::Lambda>),
    Function(Arc<ast::Function>),
    Reference(Arc<Reference>),
}

#[derive(Clone)]
enum State {
    Waiting,
    /// Being checked, or given up.
    Taken,
    Checked(Expr),
}

impl Postponed {
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting)
    }

    pub fn abandon(&mut self) {
        if self.is_waiting() {
            self.state = State::Taken;
        }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.syntax, Syntax::Reference(_))
    }

    pub(super) fn checked(&self) -> Option<&Expr> {
        if let State::Checked(value) = &self.state { Some(value) } else { None }
    }

    /// Of a function type's inputs, those that its own parameters stand for, if their number fits.
    pub fn parameters_in<'a>(&self, expected: &'a FunctionType) -> Option<&'a [Type]> {
        match (&self.syntax, &self.declared) {
            (Syntax::Reference(_), _) => Some(&expected.inputs),
            (Syntax::Function(syntax), Some(declared)) => {
                let skipped = expected.inputs.len().checked_sub(declared.len())?;
                let may_skip = syntax.receiver.is_some() || expected.has_receiver;
                (skipped == usize::from(syntax.receiver.is_some()) || skipped == 1 && may_skip)
                    .then(|| &expected.inputs[skipped..])
            }
            (_, Some(declared)) => Some(expected.parameters()).filter(|all| all.len() == declared.len()),
            (_, None) => Some(expected.parameters()).filter(|all| all.len() <= 1),
        }
    }
}

impl Module {
    pub(super) fn postpone(
        &mut self,
        syntax: Syntax,
        declared: Option<Vec<Option<Type>>>,
        name: Name,
        span: Span,
    ) -> Expr {
        let variable = self.placeholder(span);
        let (scope, flow, passing) = (self.cx.scope.clone(), self.cx.flow.clone(), Passing::default());
        let postponed = Postponed {
            syntax,
            span,
            scope,
            flow,
            variable,
            declared,
            name,
            passing,
            interface: None,
            state: State::Waiting,
        };
        self.inference.postponed.push(postponed);
        Expr::new(
            ExprKind::Hole(self.inference.postponed.len() as u32 - 1),
            Type::new(TypeKind::Variable(variable)),
            span,
        )
    }

    pub(super) fn postpone_lambda(&mut self, syntax: &Arc<ast::Lambda>, span: Span) -> Expr {
        self.read_annotations(&syntax.annotations);
        let declared = syntax.parameters.as_ref().map(|patterns| {
            let written = patterns.iter().map(|pattern| match pattern {
                Pattern::Variable(ast::Variable { ty, .. }) | Pattern::Components { ty, .. } => ty.as_ref(),
            });
            written.map(|ty| ty.map(|ty| self.resolve_type(ty))).collect()
        });
        let name = syntax.label.as_ref().map(|label| label.name.clone()).unwrap_or_default();
        self.postpone(Syntax::Lambda(syntax.clone()), declared, name, span)
    }

    pub(super) fn postpone_function(&mut self, syntax: &Arc<ast::Function>, span: Span) -> Expr {
        let declared = syntax.parameters.iter().map(|it| it.ty.as_ref().map(|ty| self.resolve_type(ty))).collect();
        self.postpone(Syntax::Function(syntax.clone()), Some(declared), syntax.name.name.clone(), span)
    }

    /// The index of the postponed argument that an expression is.
    pub(crate) fn as_postponed(&self, value: &Expr) -> Option<usize> {
        let ExprKind::Hole(index) = value.kind else { return None };
        self.inference.postponed.get(index as usize).filter(|it| it.is_waiting()).map(|_| index as usize)
    }

    pub(crate) fn expected_function(&self, index: usize) -> Option<FunctionType> {
        let mut expectations = self.expectations(self.inference.postponed[index].variable);
        expectations.find_map(|ty| self.resolve(&ty).lower().as_function())
    }

    /// The types that must be known before it can be checked; `None` while it is unknown which those are.
    pub(crate) fn needed_inputs(&self, index: usize) -> Option<Vec<Type>> {
        let (postponed, expected) = (&self.inference.postponed[index], self.expected_function(index)?);
        let declared = postponed.declared.as_deref().unwrap_or_default();
        let undeclared = expected.inputs.len().saturating_sub(declared.len());
        let is_needed = (0..undeclared).map(|_| true).chain(declared.iter().map(Option::is_none));
        Some(expected.inputs.into_iter().zip(is_needed).filter(|(_, is_needed)| *is_needed).map(|(ty, _)| ty).collect())
    }

    pub(crate) fn check_postponed(&mut self, index: usize) {
        let expected = self.expected_function(index);
        let is_builder =
            self.needed_inputs(index).is_some_and(|all| !all.iter().all(|ty| self.is_proper(ty, Mark::START)));
        self.inference.postponed[index].state = State::Taken;
        let postponed = self.inference.postponed[index].clone();
        let (span, errors) = (postponed.span, self.error_count);

        let outer_scope = replace(&mut self.cx.scope, postponed.scope.clone());
        let outer_flow = replace(&mut self.cx.flow, postponed.flow.clone());
        if postponed.passing.calls == Calls::Whenever {
            self.cx.flow = self.cx.flow.for_later();
        }
        if matches!(postponed.passing.calls, Calls::Whenever | Calls::InPlace) {
            self.forget_assigned(span);
        }
        self.cx.builder_depth += u32::from(is_builder);
        let checked = self.deeper(span, 3, |this| match &postponed.syntax {
            Syntax::Lambda(syntax) => this.check_lambda(&postponed, syntax, expected),
            Syntax::Function(syntax) => this.check_anonymous_function(&postponed, syntax, expected),
            Syntax::Reference(reference) => this.check_reference(&postponed, reference, expected),
        });
        self.cx.builder_depth -= u32::from(is_builder);
        self.cx.scope = outer_scope;
        // What a lambda has learned holds after it only if it has run, and run right where it stands.
        if postponed.passing.calls != Calls::ExactlyOnce || outer_flow != postponed.flow {
            self.cx.flow = outer_flow;
            self.forget_assigned(span);
        }

        let checked = checked.unwrap_or_else(|| Expr::error(span));
        if !self.attempt(|this| this.assign(postponed.variable, checked.ty.clone()), |fits| *fits) {
            let expected = self.expectations(postponed.variable).find(|ty| ty.variable().is_none()).unwrap_or_default();
            if errors == self.error_count {
                self.report_mismatch(&checked, &expected, span, self.mark());
            }
            self.assign(postponed.variable, Type::ERROR);
        }
        self.inference.postponed[index].state = State::Checked(checked);
    }

    /// What a lambda would return if nothing were expected of its result.
    pub(crate) fn free_result(&mut self, index: usize) -> Type {
        let (mark, original) = (self.mark(), self.inference.postponed[index].clone());
        let Some(expected) = self.expected_function(index) else { return Type::ERROR };
        let (variable, result) = (self.placeholder(original.span), self.fresh_variable(original.span));
        self.is_subtype(
            &Type::new(TypeKind::Variable(variable)),
            &FunctionType { result: result.clone(), ..expected }.to_type(),
        );
        self.inference.postponed.push(Postponed { variable, ..original });
        self.complete(mark);
        self.resolve(&result)
    }

    fn enter_lambda(&mut self, postponed: &Postponed, kind: FrameKind, ty: &FunctionType) -> Frame {
        let receiver =
            ty.inputs.first().filter(|_| ty.has_receiver).map(|ty| self.new_local("this", postponed.span, ty.clone()));
        let frame = Frame {
            name: postponed.name.clone(),
            result: ty.result.clone(),
            is_suspend: ty.is_suspend,
            receiver,
            passing: postponed.passing,
            ..self.frame(kind, postponed.span)
        };
        self.enter_frame(&frame);
        self.cx.open_lambdas.push(frame.label);
        frame
    }

    pub(super) fn enter_frame(&mut self, frame: &Frame) {
        self.cx.scope.push(Entry::Frame(frame.clone()));
        if let Some(receiver) = frame.receiver {
            self.cx.scope.push(Entry::Receiver(receiver, frame.name.clone(), None));
        }
    }

    fn leave_lambda(
        &mut self,
        postponed: &Postponed,
        frame: &Frame,
        ty: &FunctionType,
        parameters: Vec<LocalId>,
        value: Expr,
    ) -> Expr {
        self.land_jumps(frame.label, &[JumpKind::Return, JumpKind::BareReturn]);
        self.cx.open_lambdas.pop();
        let (open, held) = (&self.cx.open_lambdas, &mut self.cx.held);
        let due: Vec<u32> = held.extract_if(.., |(label, _)| !open.contains(label)).flat_map(|(_, all)| all).collect();
        self.release(&due);
        let parameters = frame.receiver.into_iter().chain(parameters).collect();
        let body = Body { label: frame.label, parameters, defaults: Vec::new(), value };
        self.lambda(ty, postponed.interface.as_ref(), true, body, postponed.span)
    }

    /// An instance of the function type, or of the interface if there is one.
    pub(crate) fn lambda(
        &mut self,
        ty: &FunctionType,
        interface: Option<&Type>,
        is_literal: bool,
        body: Body,
        span: Span,
    ) -> Expr {
        let function_type = self.function_type(ty, span);
        let class = interface.unwrap_or(&function_type).class();
        let Some((class, method)) = class.and_then(|class| Some((class, self.single_method(class)?))) else {
            return Expr::error(span);
        };
        let is_suspend_lambda = is_literal && ty.is_suspend && interface.is_none();
        Expr::new(
            ExprKind::Lambda(Box::new(Lambda { interface: class, method, is_suspend_lambda, body })),
            function_type,
            span,
        )
    }

    /// The type that it is checked as: the expected one, with the parameter types that it declares.
    fn own_type(&mut self, postponed: &Postponed, expected: Option<FunctionType>) -> FunctionType {
        let (declared, span) = (postponed.declared.as_deref().unwrap_or_default(), postponed.span);
        let is_expected = expected.is_some();
        let mut ty = expected.unwrap_or_else(|| FunctionType {
            is_suspend: false,
            has_receiver: false,
            inputs: Vec::new(),
            result: self.fresh_variable(span),
        });
        if !is_expected || postponed.parameters_in(&ty).is_none() {
            let count = ty.parameters().len();
            if is_expected {
                self.error(
                    span,
                    format!("this lambda must take {count} parameter{}", if count == 1 { "" } else { "s" }),
                );
            } else if declared.contains(&None)
                && !self.has_upper_bound(&Type::new(TypeKind::Variable(postponed.variable)), Type::is_error)
            {
                self.error(
                    span,
                    "cannot infer the types of this lambda's parameters: write them, as in { x: Int -> … }",
                );
            }
            ty.inputs.truncate(usize::from(ty.has_receiver));
            ty.inputs.extend(declared.iter().map(|_| Type::ERROR));
        }
        for (input, written) in ty.inputs.iter_mut().rev().zip(declared.iter().rev()) {
            *input = written.clone().unwrap_or(input.clone());
        }
        ty
    }

    fn check_lambda(&mut self, postponed: &Postponed, syntax: &ast::Lambda, expected: Option<FunctionType>) -> Expr {
        let mut ty = self.own_type(postponed, expected);
        let unit = Type::of(ClassId::UNIT);
        if self.has_upper_bound(&ty.result, |bound| *bound == unit) {
            ty.result = unit;
        }
        let frame = self.enter_lambda(postponed, FrameKind::Lambda, &ty);
        let mut statements = Vec::new();
        let parameters = match (&syntax.parameters, ty.parameters()) {
            (Some(patterns), types) => {
                patterns.iter().zip(types).map(|(it, ty)| self.bind_pattern(it, ty, &mut statements)).collect()
            }
            (None, [only]) => vec![self.bind(
                &Ident { name: "it".into(), span: Span::empty(postponed.span.start) },
                only.clone(),
                Role::Fixed,
            )],
            (None, _) => Vec::new(),
        };
        let (leading, last) = split_result(&syntax.body, Usage::Result);
        statements.extend(self.statements(leading, syntax.body.span));

        let mark = self.mark();
        let end = Span::empty(syntax.body.span.end.saturating_sub(1));
        let returns_bare =
            |this: &Module| this.cx.jumps.iter().any(|it| it.target == frame.label && it.kind == JumpKind::BareReturn);
        let is_unit = ty.result.is(ClassId::UNIT) || returns_bare(self);
        let value = match last {
            Some(last) if is_unit => self.unused_result(last),
            Some(last) => match self.infer_as(last, Usage::Result, Some(&ty.result)) {
                value if returns_bare(self) => self.conclude(value, mark).discarded(),
                value if ty.result.class() == Some(ClassId::UNIT) => self.conclude(value, mark).discarded(),
                value => self.coerce(value, &ty.result, last.span, mark),
            },

            None => self.coerce(
                Expr::unit(end),
                &ty.result,
                syntax.body.statements.last().map_or(postponed.span, |it| it.span),
                mark,
            ),
        };
        self.leave_lambda(postponed, &frame, &ty, parameters, value.after(statements))
    }

    fn check_anonymous_function(
        &mut self,
        postponed: &Postponed,
        syntax: &ast::Function,
        expected: Option<FunctionType>,
    ) -> Expr {
        let mut ty = self.own_type(postponed, expected);
        if let Some(receiver) = &syntax.receiver {
            let receiver = self.resolve_type(receiver);
            ty.inputs.splice(..ty.inputs.len() - syntax.parameters.len(), [receiver]);
        }
        ty.has_receiver = ty.inputs.len() > syntax.parameters.len();
        ty.is_suspend |= syntax.modifiers.has(Modifier::Suspend);
        match (&syntax.result, &syntax.body) {
            (Some(result), _) => ty.result = self.resolve_type(result),
            (None, Some(ast::Body::Expression(_))) => {}
            (None, _) => ty.result = Type::of(ClassId::UNIT),
        }
        let frame = self.enter_lambda(postponed, FrameKind::Function, &ty);
        let parameters = syntax.parameters.iter().zip(ty.parameters());
        let parameters = parameters.map(|(it, ty)| self.bind(&it.name, ty.clone(), Role::Fixed)).collect();
        let value = match &syntax.body {
            Some(body) => self.function_value(body, &ty.result),
            None => self.fail(postponed.span, "an anonymous function needs a body"),
        };
        self.leave_lambda(postponed, &frame, &ty, parameters, value)
    }
}
