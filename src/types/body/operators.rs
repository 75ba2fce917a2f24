//! Operators: most are calls of functions with set names.

use super::Usage;
use super::expressions::integer_literal;
use crate::syntax::ast::{self, BinaryOp, Ident, Literal, Modifier, PostfixOp, PrefixOp};
use crate::types::calls::{Argument, Form, Receiver, Request};
use crate::types::tree::{Constant, Expr, ExprKind, MathOp, Numeric, Primitive};
use crate::types::*;

/// The function behind an arithmetic or a range operator.
pub fn operator_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "plus",
        BinaryOp::Sub => "minus",
        BinaryOp::Mul => "times",
        BinaryOp::Div => "div",
        BinaryOp::Rem => "rem",
        BinaryOp::Range => "rangeTo",
        BinaryOp::RangeUntil => "rangeUntil",
        _ => "compareTo",
    }
}

/// The value of an integer literal whose type is still open.
fn literal_value(value: &Expr) -> Option<i32> {
    match value.as_constant() {
        Some(Constant::Int(number)) if value.ty.is_literal() => Some(*number),
        _ => None,
    }
}

/// Arithmetic on two literals is a literal again, so that `60 * 1000` can be a `Long`.
fn fold(name: &str, a: i32, b: i32) -> Option<i32> {
    match name {
        "plus" => Some(a.wrapping_add(b)),
        "minus" => Some(a.wrapping_sub(b)),
        "times" => Some(a.wrapping_mul(b)),
        "div" => a.checked_div(b),
        "rem" => a.checked_rem(b),
        "shl" => Some(a.wrapping_shl(b as u32)),
        _ => None,
    }
}

impl Module {
    /// Checks an operand whose members are to be looked up.
    pub(crate) fn operand(&mut self, syntax: &ast::Expr) -> Expr {
        let value = self.value(syntax);
        Expr { ty: self.solve_for_receiver(&value.ty), ..value }
    }

    /// Calls an operator whose operands have been checked, and concludes it.
    pub(super) fn call_operator(&mut self, receiver: Expr, name: &str, span: Span) -> Expr {
        let mark = self.mark();
        let result = self.call(Request::operator(receiver, name, Vec::new(), span), mark, None);
        self.conclude(result, mark)
    }

    pub(super) fn infer_prefix(&mut self, op: PrefixOp, operand: &ast::Expr, usage: Usage, span: Span) -> Expr {
        let name = match (op, &operand.kind) {
            (PrefixOp::Increment, _) => return self.step(operand, "inc", false, usage, span),
            (PrefixOp::Decrement, _) => return self.step(operand, "dec", false, usage, span),
            (PrefixOp::Minus, ast::ExprKind::Literal(Literal::Integer { value, long: false, unsigned: false })) => {
                return integer_literal(-(*value as i64), span);
            }
            (PrefixOp::Minus, _) => "unaryMinus",
            (PrefixOp::Plus, _) => "unaryPlus",
            (PrefixOp::Not, _) => "not",
        };
        let mark = self.mark();
        let value = self.infer(operand, None);
        match (op, literal_value(&value), value.as_constant()) {
            (PrefixOp::Minus, Some(number), _) => integer_literal(number.wrapping_neg().into(), span),
            (PrefixOp::Plus, Some(_), _) => value,
            (PrefixOp::Minus, _, Some(Constant::Long(number))) => {
                Expr::constant(Constant::Long(number.wrapping_neg()), span)
            }
            (PrefixOp::Minus, _, Some(Constant::Double(number))) => Expr::constant(Constant::Double(-number), span),
            _ => {
                let value = self.conclude(value, mark);
                self.call_operator(value, name, Span::new(span.start, span.start + 1))
            }
        }
    }

    pub(super) fn infer_postfix(
        &mut self,
        op: PostfixOp,
        operand: &ast::Expr,
        usage: Usage,
        hint: Option<&Type>,
        span: Span,
    ) -> Expr {
        let op_span = Span::new(span.end.saturating_sub(2), span.end);
        match op {
            PostfixOp::Increment => self.step(operand, "inc", true, usage, op_span),
            PostfixOp::Decrement => self.step(operand, "dec", true, usage, op_span),
            PostfixOp::NotNull => {
                let mut value = self.infer(operand, hint.map(|hint| hint.clone().nullable()).as_ref());
                self.adopt(&mut value, &Type::of(ClassId::INT));
                let failure = self.support_call("nullAssertionFailure", Vec::new(), op_span);
                self.or_throw(value, failure)
            }
        }
    }

    pub(super) fn infer_binary(
        &mut self,
        op: BinaryOp,
        span: Span,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: Option<&Type>,
    ) -> Expr {
        match op {
            BinaryOp::Elvis => self.infer_elvis(left, right, hint, span),
            BinaryOp::And | BinaryOp::Or => {
                let left = self.condition(left);
                self.short_circuit(left, op == BinaryOp::And, |this| this.condition(right))
            }
            BinaryOp::Equal | BinaryOp::NotEqual | BinaryOp::Same | BinaryOp::NotSame => {
                let left = self.value(left);
                let test = self.equals(left, right, matches!(op, BinaryOp::Same | BinaryOp::NotSame), span);
                test.negated_if(matches!(op, BinaryOp::NotEqual | BinaryOp::NotSame))
            }
            BinaryOp::In | BinaryOp::NotIn => {
                self.contains(right, span, |this| (this.infer(left, None), left.span)).negated_if(op == BinaryOp::NotIn)
            }
            BinaryOp::Less | BinaryOp::LessOrEqual | BinaryOp::Greater | BinaryOp::GreaterOrEqual => {
                let name = Ident { name: operator_name(op).into(), span };
                let order = self.binary_call(&name, Form::Operator, left, right, None);
                compare(op, order)
            }
            _ => self.binary_call(&Ident { name: operator_name(op).into(), span }, Form::Operator, left, right, hint),
        }
    }

    pub(super) fn binary_call(
        &mut self,
        name: &Ident,
        form: Form,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: Option<&Type>,
    ) -> Expr {
        let start = self.mark();
        let receiver = self.infer(left, None);
        let literal = literal_value(&receiver);
        let mut receiver = self.conclude(receiver, start);
        receiver.ty = self.solve_for_receiver(&receiver.ty);
        let mark = self.mark();
        let argument = self.argument(right);
        if let Some(folded) = literal.zip(literal_value(&argument.value)).and_then(|(a, b)| fold(&name.name, a, b)) {
            return integer_literal(folded.into(), name.span);
        }
        self.call(Request { form, ..Request::function(Receiver::Value(receiver), name, vec![argument]) }, mark, hint)
    }

    pub(super) fn infer_index(
        &mut self,
        receiver: &ast::Expr,
        indices: &[ast::Expr],
        hint: Option<&Type>,
        span: Span,
    ) -> Expr {
        let (span, receiver) = (Span::new(receiver.span.end, span.end), self.operand(receiver));
        let mark = self.mark();
        let indices = indices.iter().map(|index| self.argument(index)).collect();
        self.call(Request::operator(receiver, "get", indices, span), mark, hint)
    }

    /// `element in container`. The container is evaluated first.
    pub(super) fn contains(
        &mut self,
        container: &ast::Expr,
        span: Span,
        element: impl FnOnce(&mut Module) -> (Expr, Span),
    ) -> Expr {
        let container = self.operand(container);
        let mark = self.mark();
        let (element, element_span) = element(self);
        let container = match element.ty.is(ClassId::INT) {
            true => match self.int_range(container) {
                Ok(range) => return self.is_in_range(element, range, span),
                Err(other) => *other,
            },
            false => container,
        };
        let test = self.call(
            Request::operator(container, "contains", vec![Argument::of(element, element_span)], span),
            mark,
            None,
        );
        let test = self.coerce(test, &Type::of(ClassId::BOOLEAN), span, mark);
        self.conclude(test, mark)
    }

    fn is_in_range(&mut self, element: Expr, (first, limit, includes_limit): (Expr, Expr, bool), span: Span) -> Expr {
        let mut prelude = Vec::new();
        let [first, limit, element] = [first, limit, element].map(|value| self.spill(value, &mut prelude));
        let test = |op, a, b| Expr::math(op, ClassId::INT, vec![a, b], ClassId::BOOLEAN, span);
        let below = if includes_limit { MathOp::LessOrEqual } else { MathOp::Less };
        test(MathOp::LessOrEqual, first, element.clone()).and(test(below, element, limit)).after(prelude)
    }

    pub(super) fn equals(&mut self, left: Expr, right: &ast::Expr, is_identity: bool, span: Span) -> Expr {
        let right = self.value(right);
        self.check_comparable(&left, &right, span);
        self.equality_test(left, right, is_identity, span)
    }

    fn check_comparable(&mut self, left: &Expr, right: &Expr, span: Span) {
        let (a, b) = (self.type_without_cast(left), self.type_without_cast(right));
        let is_strict = |ty: &Type| {
            ty.class().is_some_and(|class| {
                let is_special = self.symbols[class].modifiers.has_any(&[Modifier::Enum, Modifier::Value]);
                class.is_primitive() || class == ClassId::STRING || is_special
            })
        };
        let may_both_be_null = a.is_marked_nullable() && b.is_marked_nullable();
        if (is_strict(&a) || is_strict(&b)) && !may_both_be_null && self.are_disjoint(&a, &b) {
            let mut error =
                Diagnostic::error(span, format!("'{}' and '{}' can never be equal", self.show(&a), self.show(&b)));
            if [&a, &b].iter().all(|ty| ty.class().and_then(ClassId::numeric).is_some()) {
                error = error.with_hint(
                    "Kotlin does not convert numbers by itself. Give both one type, as with 0L or toLong().",
                );
            }
            self.report(error);
        }
    }

    /// The `val` whose initializer made the box that this value is in, if that is known.
    pub(super) fn box_of(&self, value: &Expr) -> Option<LocalId> {
        if let ExprKind::Local(local) = &value.kind { self.bodies.boxes.get(local).copied() } else { None }
    }

    /// The cheapest test that means `==`, or `===`, for these types.
    fn equality_test(&mut self, left: Expr, right: Expr, is_identity: bool, span: Span) -> Expr {
        if is_identity && self.box_of(&left).zip(self.box_of(&right)).is_some_and(|(a, b)| a != b) {
            return self.support_call("shareCachedBox", vec![left, right], span);
        }
        let is_null = |value: &Expr| value.as_constant() == Some(&Constant::Null);
        if is_null(&left) || is_null(&right) {
            return Expr::test(Primitive::IsNull, vec![if is_null(&right) { left } else { right }], span);
        }
        let numeric = |value: &Expr| value.ty.class().and_then(ClassId::numeric);
        let are_plain = left.ty == right.ty && left.ty.nullability == Nullability::Plain;
        let has_identity = |class: ClassId| class.is_primitive() || self.symbols[class].modifiers.has(Modifier::Enum);
        let test = match (numeric(&left), numeric(&right)) {
            (Some(wide @ (Numeric::Long | Numeric::Float | Numeric::Double)), _) if are_plain => {
                Primitive::Math(MathOp::Equal, wide)
            }
            (Some(Numeric::Float | Numeric::Double), Some(_)) => {
                return self.support_call("numbersAreEqual", vec![left, right], span);
            }
            (Some(Numeric::Long | Numeric::Float | Numeric::Double), _) => Primitive::Equals,
            _ if is_identity || left.ty.class().is_some_and(has_identity) => Primitive::Same,
            _ => Primitive::Equals,
        };
        Expr::test(test, vec![left, right], span)
    }
}

/// `a < b` and the like, from `a.compareTo(b)`.
fn compare(op: BinaryOp, order: Expr) -> Expr {
    let span = order.span;
    let (on, operands) = match order.kind {
        ExprKind::Primitive(Primitive::Math(MathOp::Compare, on), operands) => (on, operands),
        _ => (Numeric::Int, vec![order, Expr::int(0, span)]),
    };
    let test = match op {
        BinaryOp::Less => Primitive::Math(MathOp::Less, on),
        BinaryOp::LessOrEqual => Primitive::Math(MathOp::LessOrEqual, on),
        BinaryOp::Greater => Primitive::SwappedMath(MathOp::Less, on),
        _ => Primitive::SwappedMath(MathOp::LessOrEqual, on),
    };
    Expr::test(test, operands, span)
}
