//! Operators by precedence, suffixes, and atoms.

use std::sync::Arc;

use crate::syntax::Span;
use crate::syntax::ast::*;
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;

enum Operator {
    Binary(BinaryOp),
    Infix,
    Is { negated: bool },
    As { safe: bool },
}

/// A higher precedence binds tighter. All operators group to the left.
fn operator(kind: Kind) -> Option<(u8, Operator)> {
    use Operator::Binary;
    Some(match kind {
        Kind::Or => (1, Binary(BinaryOp::Or)),
        Kind::And => (2, Binary(BinaryOp::And)),
        Kind::Equal => (3, Binary(BinaryOp::Equal)),
        Kind::NotEqual => (3, Binary(BinaryOp::NotEqual)),
        Kind::Same => (3, Binary(BinaryOp::Same)),
        Kind::NotSame => (3, Binary(BinaryOp::NotSame)),
        Kind::Less => (4, Binary(BinaryOp::Less)),
        Kind::LessOrEqual => (4, Binary(BinaryOp::LessOrEqual)),
        Kind::Greater => (4, Binary(BinaryOp::Greater)),
        Kind::GreaterOrEqual => (4, Binary(BinaryOp::GreaterOrEqual)),
        Kind::In => (5, Binary(BinaryOp::In)),
        Kind::NotIn => (5, Binary(BinaryOp::NotIn)),
        Kind::Is | Kind::NotIs => (5, Operator::Is { negated: kind == Kind::NotIs }),
        Kind::Elvis => (6, Binary(BinaryOp::Elvis)),
        Kind::Identifier => (7, Operator::Infix),
        Kind::Range => (8, Binary(BinaryOp::Range)),
        Kind::RangeUntil => (8, Binary(BinaryOp::RangeUntil)),
        Kind::Plus => (9, Binary(BinaryOp::Add)),
        Kind::Minus => (9, Binary(BinaryOp::Sub)),
        Kind::Star => (10, Binary(BinaryOp::Mul)),
        Kind::Slash => (10, Binary(BinaryOp::Div)),
        Kind::Percent => (10, Binary(BinaryOp::Rem)),
        Kind::As | Kind::SafeAs => (11, Operator::As { safe: kind == Kind::SafeAs }),
        _ => return None,
    })
}

const PREFIX_PRECEDENCE: u8 = 12;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.binary(0)
    }

    /// A line break ends an expression, unless the next line starts with one of a few operators.
    fn expression_goes_on(&self) -> bool {
        use Kind::*;
        !self.on_new_line() || matches!(self.kind(), Dot | SafeDot | Elvis | And | Or | As | SafeAs)
    }

    /// `a + b * c`, `a to b`, `a is T`: operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Expr {
        self.nested(|p| {
            let mut left = p.prefix();
            while let Some((precedence, operator)) = operator(p.kind())
                && precedence > floor
                && p.expression_goes_on()
            {
                let (start, operand) = (left.span, Box::new(left));
                p.deepen();
                let kind = p.operation(operand, precedence, operator);
                left = Expr { span: p.since(start), kind };
            }
            left
        })
    }

    fn operation(&mut self, left: Box<Expr>, precedence: u8, operator: Operator) -> ExprKind {
        let name = self.bump_name();
        match operator {
            Operator::Is { negated } => ExprKind::Is { value: left, negated, ty: Box::new(self.ty()) },
            Operator::As { safe } => ExprKind::As { value: left, safe, ty: Box::new(self.ty()) },
            Operator::Infix => ExprKind::Infix { name, left, right: Box::new(self.binary(precedence)) },
            Operator::Binary(op) => {
                ExprKind::Binary { op, op_span: name.span, left, right: Box::new(self.binary(precedence)) }
            }
        }
    }

    /// `-a`, `!a`, `++a`, `@Suppress("") a`, `label@ a`
    fn prefix(&mut self) -> Expr {
        let start = self.span();
        let operand = |p: &mut Self| Box::new(p.binary(PREFIX_PRECEDENCE));
        let op = match self.kind() {
            Kind::Minus => PrefixOp::Minus,
            Kind::Plus => PrefixOp::Plus,
            Kind::Not | Kind::NotNull => PrefixOp::Not,
            Kind::Increment => PrefixOp::Increment,
            Kind::Decrement => PrefixOp::Decrement,
            Kind::At if !self.at_lambda() => {
                let kind = ExprKind::Annotated(self.leading_annotations(), operand(self));
                return Expr { span: self.since(start), kind };
            }
            Kind::Identifier if self.after_label(0) > 0 && !self.at_lambda() => {
                let (label, mut labelled) = (self.label(), *operand(self));
                if let (Some(label), ExprKind::AnonymousFunction(function)) = (label, &mut labelled.kind)
                    && let Some(function) = Arc::get_mut(function)
                {
                    function.name = label;
                }
                return labelled;
            }
            _ => return self.postfix(),
        };
        let twice = self.at(Kind::NotNull);
        self.bump();
        let operand = operand(self);
        if matches!(op, PrefixOp::Increment | PrefixOp::Decrement) {
            self.note_assignment(&operand);
        }
        let mut kind = ExprKind::Prefix { op, operand };
        if twice {
            self.deepen();
            kind = ExprKind::Prefix { op, operand: Box::new(Expr { span: self.since(start), kind }) };
        }
        Expr { span: self.since(start), kind }
    }

    /// `a.b(c)[d]!!`
    fn postfix(&mut self) -> Expr {
        let mut expr = self.atom();
        let start = expr.span;
        while self.expression_goes_on() {
            let postfix = |p: &mut Self, op, operand| {
                p.bump();
                if op != PostfixOp::NotNull {
                    p.note_assignment(&operand);
                }
                ExprKind::Postfix { op, operand: Box::new(operand) }
            };
            let kind = match self.kind() {
                Kind::Dot | Kind::SafeDot => self.member_access(expr),
                Kind::OpenParen => self.call(expr),
                Kind::Less if self.at_call_type_arguments() => self.call(expr),
                Kind::OpenBrace | Kind::Identifier | Kind::At if self.at_trailing_lambda() => self.call(expr),
                Kind::OpenBracket => self.index(expr),
                Kind::DoubleColon => self.reference(Some(expr)),
                Kind::Increment => postfix(self, PostfixOp::Increment, expr),
                Kind::Decrement => postfix(self, PostfixOp::Decrement, expr),
                Kind::NotNull => postfix(self, PostfixOp::NotNull, expr),
                _ => break,
            };
            self.deepen();
            expr = Expr { span: self.since(start), kind };
        }
        expr
    }

    /// `.name`, `?.name`, and `.(function)`, which is a call's callee.
    fn member_access(&mut self, receiver: Expr) -> ExprKind {
        let safe = self.at(Kind::SafeDot);
        self.bump();
        if self.at(Kind::OpenParen) && self.nth(1) == Kind::Identifier && self.nth(2) == Kind::CloseParen {
            return ExprKind::Member { receiver: Box::new(receiver), safe, name: self.parenthesized(Self::name) };
        }
        ExprKind::Member { receiver: Box::new(receiver), safe, name: self.name() }
    }

    fn at_trailing_lambda(&self) -> bool {
        self.trailing_lambdas && self.at_lambda()
    }

    fn at_call_type_arguments(&self) -> bool {
        self.after_type_arguments(0).is_some_and(|after| {
            self.nth(after) == Kind::OpenParen || self.nth(self.after_label(after)) == Kind::OpenBrace
        })
    }

    /// `<T>(a, b) { … }`. After the parentheses, the lambda may stand on the next line.
    fn call(&mut self, callee: Expr) -> ExprKind {
        let type_arguments = if self.at(Kind::Less) { self.type_arguments() } else { Vec::new() };
        let (mut arguments, mut parentheses) = (Vec::new(), None);
        if self.at(Kind::OpenParen) {
            let start = self.span();
            arguments = self.arguments();
            parentheses = Some(self.since(start));
        }
        let lambda = self.at_trailing_lambda().then(|| self.lambda());
        if self.at_trailing_lambda() {
            self.error(self.span(), "only one lambda may follow a call's parentheses");
        }
        let whole = self.since(callee.span);
        self.note(|extents| extents.calls.push((callee.span.end, whole)));
        ExprKind::Call(Box::new(Call { callee, type_arguments, arguments, parentheses, lambda }))
    }

    /// `(a, name = b, *c)`
    pub(super) fn arguments(&mut self) -> Vec<Argument> {
        self.parenthesized_list(|p| {
            let name = (p.at(Kind::Identifier) && p.nth(1) == Kind::Assign).then(|| (p.bump_name(), p.bump()).0);
            Argument { name, spread: p.eat(Kind::Star), value: p.expression() }
        })
    }

    /// `[i, j]` after a receiver.
    fn index(&mut self, receiver: Expr) -> ExprKind {
        if self.nth(1) == Kind::CloseBracket {
            self.error(self.span(), "expecting an index");
        }
        ExprKind::Index { receiver: Box::new(receiver), indices: self.bracketed() }
    }

    fn bracketed(&mut self) -> Vec<Expr> {
        self.bump();
        let items = self.enclosed(false, |p| p.comma_separated(Kind::CloseBracket, Self::expression));
        self.expect(Kind::CloseBracket, "]");
        items
    }

    /// `::name`, `::class`
    fn reference(&mut self, receiver: Option<Expr>) -> ExprKind {
        self.bump();
        match receiver.map(Box::new) {
            Some(receiver) if self.eat(Kind::Class) => ExprKind::ClassLiteral(receiver),
            receiver => ExprKind::Reference { receiver, name: self.name() },
        }
    }

    /// Whether this is the `List<Int>` of `List<Int>::size`, or the `String?` of `String?::plus`.
    fn at_reference_type(&self) -> bool {
        let mut ahead = 1;
        while self.nth(ahead) == Kind::Dot && self.nth(ahead + 1) == Kind::Identifier {
            ahead += 2;
        }
        let after = match self.nth(ahead) {
            Kind::Less => self.after_type_arguments(ahead),
            Kind::Question => Some(ahead),
            _ => None,
        };
        after.is_some_and(|after| self.nth(after + usize::from(self.nth(after) == Kind::Question)) == Kind::DoubleColon)
    }

    fn atom(&mut self) -> Expr {
        let start = self.span();
        let kind = match self.kind() {
            Kind::OpenBrace | Kind::At => return self.lambda(),
            Kind::Identifier if self.after_label(0) > 0 => return self.lambda(),
            Kind::Identifier if self.at_reference_type() => ExprKind::Type(Box::new(self.simple_type(false))),
            Kind::Identifier => ExprKind::Name(self.bump_name()),
            Kind::Number | Kind::Character | Kind::True | Kind::False | Kind::Null => self.literal(),
            Kind::Quote => self.string(),
            Kind::OpenParen => ExprKind::Parenthesized(Box::new(self.parenthesized(Self::expression))),
            Kind::OpenBracket => ExprKind::Collection(self.bracketed()),
            Kind::DoubleColon => self.reference(None),
            Kind::This => ExprKind::This(self.keyword_label()),
            Kind::Super => self.super_expression(),
            Kind::Fun => ExprKind::AnonymousFunction(self.function(start, Modifiers::default())),
            Kind::Object => ExprKind::Object(self.object_expression()),
            Kind::If => self.if_expression(),
            Kind::When => self.when_expression(),
            Kind::Try => self.try_expression(),
            Kind::Throw => ExprKind::Throw(Box::new((self.bump(), self.expression()).1)),
            Kind::Return => self.return_expression(),
            Kind::Break => ExprKind::Break(self.keyword_label()),
            Kind::Continue => ExprKind::Continue(self.keyword_label()),
            _ => return self.missing_expression(),
        };
        Expr { span: self.since(start), kind }
    }

    /// `super<Base>@Outer`
    fn super_expression(&mut self) -> ExprKind {
        self.bump();
        let ty = self.eat(Kind::Less).then(|| Box::new((self.ty(), self.expect(Kind::Greater, ">")).0));
        ExprKind::Super { ty, label: self.label_reference() }
    }

    fn missing_expression(&mut self) -> Expr {
        match self.kind() {
            Kind::For | Kind::While | Kind::Do => self.error(self.span(), "a loop is not an expression"),
            Kind::CloseBrace | Kind::End | Kind::Val | Kind::Var => self.expected("an expression"),
            _ => self.error(self.span(), &format!("expecting an expression, but found '{}'", self.text(0))),
        }
        Expr { span: Span::empty(self.span().start), kind: ExprKind::Error }
    }
}
