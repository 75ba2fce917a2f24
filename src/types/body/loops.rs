//! `while`, `do`-`while` and `for`.

use super::Usage;
use super::flow::{Flow, JumpKind};
use crate::syntax::ast::{self, Ident};
use crate::types::calls::{Receiver, Request};
use crate::types::scope::Entry;
use crate::types::tree::{Constant, CountedLoop, Expr, ExprKind, Label, Loop, MathOp, Primitive};
use crate::types::*;

impl Module {
    fn enter_loop(&mut self, name: Option<&Ident>, span: Span) -> Label {
        let label = self.fresh_label();
        self.forget_assigned(span);
        self.cx.scope.push(Entry::Loop(label, name.map(|name| name.name.clone())));
        label
    }

    /// `finished` is the flow where the loop ends by its condition.
    fn leave_loop(&mut self, label: Label, finished: Flow) {
        self.land_jumps(label, &[JumpKind::Continue]);
        self.cx.flow = finished;
        self.land_jumps(label, &[JumpKind::Break]);
    }

    fn loop_condition(&mut self, syntax: &ast::Expr) -> (Expr, Flow) {
        let condition = self.condition(syntax);
        let mut finished = self.split(&condition);
        finished.is_dead |= condition.as_constant() == Some(&Constant::Boolean(true));
        (condition, finished)
    }

    pub(super) fn while_loop(&mut self, syntax: &ast::While, span: Span) -> Expr {
        let label = self.enter_loop(syntax.label.as_ref(), span);
        let (condition, finished) = self.loop_condition(&syntax.condition);
        let body = self.block(&syntax.body, Usage::Statement, None);
        self.leave_loop(label, finished);
        Expr::statement(ExprKind::Loop(Box::new(Loop { label, tests_first: true, condition, body })), span)
    }

    pub(super) fn do_while_loop(&mut self, syntax: &ast::While, span: Span) -> Expr {
        let label = self.enter_loop(syntax.label.as_ref(), span);
        let body = self.open_block(&syntax.body, Usage::Statement, None);
        self.land_jumps(label, &[JumpKind::Continue]);
        let (condition, finished) = self.loop_condition(&syntax.condition);
        self.leave_loop(label, finished);
        Expr::statement(ExprKind::Loop(Box::new(Loop { label, tests_first: false, condition, body })), span)
    }

    /// The first value, the limit and whether that is included, of `a..b`, `a..<b` or `a until b` on `Int`s.
    pub(super) fn int_range(&self, range: Expr) -> Result<(Expr, Expr, bool), Box<Expr>> {
        let name = self.int_operation(&range).filter(|name| ["rangeTo", "rangeUntil", "until"].contains(name));
        match name {
            Some(name) => Ok(operands(range, name == "rangeTo")),
            None => Err(Box::new(range)),
        }
    }

    /// The name of the library function that is called with two `Int`s.
    fn int_operation(&self, value: &Expr) -> Option<&str> {
        let ExprKind::Call(call) = &value.kind else { return None };
        let function = &self.symbols[call.function];
        let takes_ints = call.arguments.len() == 2 && call.arguments.iter().all(|it| it.ty.is(ClassId::INT));
        (takes_ints && !self.symbols[function.file].is_snippet).then_some(&function.name)
    }

    pub(super) fn for_loop(&mut self, syntax: &ast::For, span: Span) -> Expr {
        let iterable = self.operand(&syntax.iterable);
        let at = syntax.iterable.span;
        let mut prelude = Vec::new();
        let counter = self.new_local("", at, Type::of(ClassId::INT));
        let count = self.local(counter, at);
        let invert = |value| Expr::math(MathOp::Inv, ClassId::INT, vec![value], ClassId::INT, at);
        let (first, limit, includes_limit, element) = if self.int_operation(&iterable) == Some("downTo") {
            // Inverting all bits turns the order of `Int`s around, and cannot overflow.
            let (first, last, _) = operands(iterable, true);
            (invert(first), invert(last), true, Some(invert(count)))
        } else if let Some(ty) = iterable.ty.array_element() {
            let array = self.spill(iterable, &mut prelude);
            let size = Expr::primitive(Primitive::ArraySize, vec![array.clone()], ClassId::INT, at);
            (
                Expr::int(0, at),
                size,
                false,
                Some(Expr::new(ExprKind::Primitive(Primitive::GetElement, vec![array, count]), ty, at)),
            )
        } else {
            match self.int_range(iterable) {
                Ok((first, limit, includes_limit)) => (first, limit, includes_limit, None),
                Err(range) if self.class_named("kotlin.ranges.IntRange").is_some_and(|class| range.ty.is(class)) => {
                    let range = self.spill(*range, &mut prelude);
                    let [first, last] = ["first", "last"].map(|name| {
                        let request =
                            Request::variable(Receiver::Value(range.clone()), &Ident { name: name.into(), span: at });
                        self.call(request, self.mark(), None)
                    });
                    (first, last, true, None)
                }
                Err(other) => return self.iterator_loop(syntax, *other, span),
            }
        };
        let is_direct = element.is_none();
        let (label, variable, body) = self.for_body(syntax, element, span);
        let variable = if is_direct { variable } else { counter };
        let counted = CountedLoop { label, variable, first, limit, includes_limit, body };
        Expr::statement(ExprKind::CountedLoop(Box::new(counted)), span).after(prelude)
    }

    fn iterator_loop(&mut self, syntax: &ast::For, iterable: Expr, span: Span) -> Expr {
        let at = syntax.iterable.span;
        let mut prelude = Vec::new();
        let iterator = self.call_operator(iterable, "iterator", at);
        let iterator = self.spill(iterator, &mut prelude);
        let condition = self.call_operator(iterator.clone(), "hasNext", at);
        let element = self.call_operator(iterator, "next", at);
        let (label, _, body) = self.for_body(syntax, Some(element), span);
        Expr::statement(ExprKind::Loop(Box::new(Loop { label, tests_first: true, condition, body })), span)
            .after(prelude)
    }

    /// The body declares the variable with the element; without one, the variable is an `Int` that the loop sets.
    fn for_body(&mut self, syntax: &ast::For, element: Option<Expr>, span: Span) -> (Label, LocalId, Expr) {
        let label = self.enter_loop(syntax.label.as_ref(), syntax.body.span);
        let finished = self.cx.flow.clone();
        let ty = element.as_ref().map_or(Type::of(ClassId::INT), |element| element.ty.clone());
        let mut prelude = Vec::new();
        let variable = self.bind_pattern(&syntax.pattern, &ty, &mut prelude);
        prelude.splice(..0, element.map(|element| Expr::declare(variable, element)));
        let body = self.block(&syntax.body, Usage::Statement, None).after(prelude);
        self.leave_loop(label, finished);
        (label, variable, Expr { span, ..body })
    }
}

fn operands(range: Expr, includes_limit: bool) -> (Expr, Expr, bool) {
    let arguments = if let ExprKind::Call(call) = range.kind { call.arguments } else { Vec::new() };
    let [first, limit] = <[Expr; 2]>::try_from(arguments).unwrap_or_else(|_| [0, 0].map(|_| Expr::error(range.span)));
    (first, limit, includes_limit)
}
