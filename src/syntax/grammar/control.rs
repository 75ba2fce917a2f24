//! `if`, `when`, `try` and the jumps.

use crate::syntax::ast::{Catch, ExprKind, Ident, If, Try, When, WhenBranch, WhenCondition};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;

impl Parser<'_> {
    /// `if (a) b else c`
    pub(super) fn if_expression(&mut self) -> ExprKind {
        self.bump();
        let (condition, then) = (self.parenthesized(Self::expression), self.control_body());
        let keyword = usize::from(self.at(Kind::Semicolon));
        let starts_when_branch = match self.nth(keyword + 1) {
            Kind::If => self.nth(keyword + 2) != Kind::OpenParen,
            next => next == Kind::Arrow,
        };
        let otherwise = (self.nth(keyword) == Kind::Else && !starts_when_branch).then(|| {
            self.skip(keyword + 1);
            self.control_body()
        });
        ExprKind::If(Box::new(If { condition, then, otherwise }))
    }

    /// `when (val x = f()) { … }`
    pub(super) fn when_expression(&mut self) -> ExprKind {
        self.bump();
        let mut when = When { subject: None, variable: None, branches: Vec::new() };
        if self.at(Kind::OpenParen) {
            self.parenthesized(|p| {
                if p.eat(Kind::Val) {
                    when.variable = Some(p.variable());
                    p.expect(Kind::Assign, "=");
                }
                when.subject = Some(p.expression());
            });
        }
        if self.expect(Kind::OpenBrace, "{") {
            self.lines(|p| when.branches.push(p.when_branch()));
            self.expect(Kind::CloseBrace, "}");
        }
        ExprKind::When(Box::new(when))
    }

    /// `1, in 2..5 -> a`, `is Cat if cat.hungry -> b`, `else -> c`
    fn when_branch(&mut self) -> WhenBranch {
        let start = self.span();
        let mut conditions = Vec::new();
        if !self.eat(Kind::Else) {
            conditions = self.enclosed(false, |p| p.comma_separated(Kind::Arrow, Self::when_condition));
            if conditions.is_empty() {
                self.error(start, "expecting a condition");
            }
        }
        let guard = self.eat(Kind::If).then(|| self.expression());
        self.expect(Kind::Arrow, "->");
        let body = self.control_body();
        WhenBranch { span: self.since(start), conditions, guard, body }
    }

    fn when_condition(&mut self) -> WhenCondition {
        let negated = matches!(self.kind(), Kind::NotIn | Kind::NotIs);
        match self.kind() {
            Kind::In | Kind::NotIn => {
                let (start, range) = (self.bump(), self.expression());
                WhenCondition::In { span: self.since(start), negated, range }
            }
            Kind::Is | Kind::NotIs => {
                let (start, ty) = (self.bump(), self.ty());
                WhenCondition::Is { span: self.since(start), negated, ty }
            }
            _ => WhenCondition::Value(self.expression()),
        }
    }

    /// `try { … } catch (e: Exception) { … } finally { … }`
    pub(super) fn try_expression(&mut self) -> ExprKind {
        self.bump();
        let body = self.block();
        let mut catches = Vec::new();
        while self.eat_word("catch") {
            let (name, ty) = self.parenthesized(|p| {
                p.leading_annotations();
                let name = p.name();
                p.expect(Kind::Colon, ":");
                (name, (p.ty(), p.eat(Kind::Comma)).0)
            });
            catches.push(Catch { name, ty, body: self.block() });
        }
        let finally = self.eat_word("finally").then(|| self.block());
        if catches.is_empty() && finally.is_none() {
            self.expected("'catch' or 'finally'");
        }
        ExprKind::Try(Box::new(Try { body, catches, finally }))
    }

    /// `return@launch value`
    pub(super) fn return_expression(&mut self) -> ExprKind {
        let label = self.keyword_label();
        let ends = self.on_new_line()
            || self.kind().closes()
            || matches!(self.kind(), Kind::Semicolon | Kind::Comma | Kind::Else | Kind::Elvis | Kind::End);
        ExprKind::Return { label, value: (!ends).then(|| Box::new(self.expression())) }
    }

    /// `break`, `this@outer`: takes the keyword, and gives its label.
    pub(super) fn keyword_label(&mut self) -> Option<Ident> {
        self.bump();
        self.label_reference()
    }

    pub(super) fn label_reference(&mut self) -> Option<Ident> {
        (self.touches_previous(0) && self.eat(Kind::At)).then(|| self.name())
    }
}
