//! Blocks, statements, loops and lambdas.

use std::sync::Arc;

use super::Place;
use crate::syntax::ast::*;
use crate::syntax::lexer::Kind;
use crate::syntax::parser::{Parser, push_tightly};
use crate::syntax::{Diagnostic, Span};

impl Parser<'_> {
    /// `{ a; b }`
    pub(super) fn block(&mut self) -> Block {
        let start = self.span();
        if !self.expect(Kind::OpenBrace, "{") {
            return Block { span: Span::empty(start.start), statements: Vec::new() };
        }
        self.block_tail(start)
    }

    fn block_tail(&mut self, start: Span) -> Block {
        let mut statements = Vec::new();
        self.lines(|p| push_tightly(&mut statements, p.terminated_statement(Place::Block)));
        self.expect(Kind::CloseBrace, "}");
        Block { span: self.since(start), statements }
    }

    /// What follows `if (…)`, `else`, `->` or a loop's head: a block, one statement, or nothing.
    pub(super) fn control_body(&mut self) -> Block {
        self.nested(|p| match p.kind() {
            Kind::OpenBrace if !p.has_lambda_parameters(1) => p.block(),
            Kind::Semicolon | Kind::Else => Block { span: Span::empty(p.span().start), statements: Vec::new() },
            _ => {
                // In `else value`, the name is no modifier of a declaration on the next line.
                let statement = if p.at(Kind::Identifier) && p.is_last_on_line() {
                    let (start, kind) = (p.span(), p.assignment_or_expression());
                    Stmt { span: p.since(start), kind }
                } else {
                    p.statement(Place::Block)
                };
                if let StmtKind::Declaration(_) | StmtKind::Destructure(_) = statement.kind {
                    p.error(statement.span, "a declaration here needs braces around it");
                }
                Block { span: statement.span, statements: vec![statement] }
            }
        })
    }

    pub(super) fn terminated_statement(&mut self, place: Place) -> Stmt {
        let statement = self.statement(place);
        let may_share_line = place == Place::File && matches!(statement.kind, StmtKind::Declaration(_));
        if !(self.at_line_end() || may_share_line && self.at_declaration()) {
            let hint = match self.kind() {
                Kind::Question => "Kotlin has no 'a ? b : c'. Write 'if (a) b else c'.",
                Kind::Ampersand => "Write '&&' for conditions, or 'and' for bits.",
                kind if kind.closes() => "No bracket is open for it to close.",
                _ => "Two statements on one line need a ';' between them.",
            };
            let message = format!("syntax error: unexpected '{}'", self.text(0));
            self.report(Diagnostic::error(self.span(), message).with_hint(hint));
        }
        statement
    }

    fn statement(&mut self, place: Place) -> Stmt {
        let start = self.span();
        let kind = if self.at_declaration() {
            self.declaration_statement(place)
        } else if self.at_loop() {
            self.loop_statement()
        } else {
            self.assignment_or_expression()
        };
        let span = self.since(start);
        self.note(|extents| match kind {
            StmtKind::Declaration(ref it) if !matches!(it, Declaration::Property(_)) => extents.declarations.push(span),
            _ => extents.statements.push(span),
        });
        Stmt { span, kind }
    }

    fn declaration_statement(&mut self, place: Place) -> StmtKind {
        let (start, modifiers) = (self.span(), self.modifiers());
        if self.nth(1) == Kind::OpenParen
            && self.nth(self.after_brackets(1)) == Kind::Assign
            && let Some(mutability) = self.mutability()
        {
            let variables = self.parenthesized_list(Self::variable);
            self.expect(Kind::Assign, "=");
            return StmtKind::Destructure(Box::new(Destructure { mutability, variables, value: self.expression() }));
        }
        match self.declaration(start, modifiers, place) {
            Some(Declaration::Function(function)) if function.name.name.is_empty() => {
                StmtKind::Expr(Expr { span: function.span, kind: ExprKind::AnonymousFunction(function) })
            }
            Some(declaration) => StmtKind::Declaration(declaration),
            None => StmtKind::Expr(self.expression()),
        }
    }

    /// `a[i] += 1`, `f()`
    fn assignment_or_expression(&mut self) -> StmtKind {
        let target = self.expression();
        let op = match self.kind() {
            _ if self.on_new_line() => return StmtKind::Expr(target),
            Kind::Assign => None,
            Kind::PlusAssign => Some(BinaryOp::Add),
            Kind::MinusAssign => Some(BinaryOp::Sub),
            Kind::StarAssign => Some(BinaryOp::Mul),
            Kind::SlashAssign => Some(BinaryOp::Div),
            Kind::PercentAssign => Some(BinaryOp::Rem),
            _ => return StmtKind::Expr(target),
        };
        self.note_assignment(&target);
        StmtKind::Assign(Box::new(Assignment { target, op, op_span: self.bump(), value: self.expression() }))
    }

    pub(super) fn note_assignment(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Name(name) => self.assigned_names.push(name.clone()),
            ExprKind::Parenthesized(inner) | ExprKind::Annotated(_, inner) => self.note_assignment(inner),
            _ => {}
        }
    }

    fn at_loop(&self) -> bool {
        matches!(self.nth(self.after_label(self.after_annotations(0))), Kind::For | Kind::While | Kind::Do)
    }

    /// `outer@ for (x in xs) …`, `while (a) …`, `do … while (a)`
    fn loop_statement(&mut self) -> StmtKind {
        self.leading_annotations();
        let label = self.label();
        if self.eat(Kind::For) {
            let (pattern, iterable) = self.parenthesized(|p| {
                let pattern = p.pattern();
                p.expect(Kind::In, "in");
                (pattern, p.expression())
            });
            return StmtKind::For(Box::new(For { label, pattern, iterable, body: self.control_body() }));
        }
        if self.eat(Kind::While) {
            let condition = self.parenthesized(Self::expression);
            return StmtKind::While(Box::new(While { label, condition, body: self.control_body() }));
        }
        let keyword = self.bump();
        let body = if self.at(Kind::While) { Block { span: keyword, statements: vec![] } } else { self.control_body() };
        self.expect(Kind::While, "while");
        StmtKind::DoWhile(Box::new(While { label, condition: self.parenthesized(Self::expression), body }))
    }

    pub(super) fn after_label(&self, ahead: usize) -> usize {
        let labelled =
            self.nth(ahead) == Kind::Identifier && self.nth(ahead + 1) == Kind::At && self.touches_previous(ahead + 1);
        if labelled { ahead + 2 } else { ahead }
    }

    /// `outer@`, or nothing.
    pub(super) fn label(&mut self) -> Option<Ident> {
        (self.after_label(0) > 0).then(|| (self.bump_name(), self.bump()).0)
    }

    /// `name: Type`
    pub(super) fn variable(&mut self) -> Variable {
        self.leading_annotations();
        Variable { name: self.name(), ty: self.type_annotation() }
    }

    /// `name`, `(key, value)`
    fn pattern(&mut self) -> Pattern {
        let start = self.span();
        if !self.at(Kind::OpenParen) {
            return Pattern::Variable(self.variable());
        }
        let variables = self.parenthesized_list(Self::variable);
        Pattern::Components { span: self.since(start), variables, ty: self.type_annotation() }
    }

    pub(super) fn at_lambda(&self) -> bool {
        self.nth(self.after_label(self.after_annotations(0))) == Kind::OpenBrace
    }

    fn has_lambda_parameters(&self, ahead: usize) -> bool {
        let after_first = match self.nth(ahead) {
            Kind::Arrow => return true,
            Kind::Identifier => ahead + 1,
            Kind::OpenParen => self.after_brackets(ahead),
            _ => return false,
        };
        matches!(self.nth(after_first), Kind::Arrow | Kind::Comma | Kind::Colon)
    }

    /// `label@{ a, (b, c) -> … }`
    pub(super) fn lambda(&mut self) -> Expr {
        let (start, annotations, label, brace) = (self.span(), self.leading_annotations(), self.label(), self.span());
        self.expect(Kind::OpenBrace, "{");
        let parameters = self.has_lambda_parameters(0).then(|| {
            let parameters = self.comma_separated(Kind::Arrow, Self::pattern);
            self.expect(Kind::Arrow, "->");
            parameters
        });
        let lambda = Lambda { label, annotations, parameters, body: self.block_tail(brace) };
        let span = self.since(start);
        self.note(|extents| extents.bodies.push((span, lambda.body.inside())));
        Expr { span, kind: ExprKind::Lambda(Arc::new(lambda)) }
    }
}
