//! `if`, `when`, `try`, `?:`, `&&` and `||`.

use std::mem::replace;

use super::flow::Flow;
use super::statements::split_result;
use super::{Role, Usage};
use crate::syntax::ast::{self, WhenCondition};
use crate::types::infer::Mark;
use crate::types::tree::{Expr, ExprKind, Try};
use crate::types::*;

impl Module {
    pub(super) fn condition(&mut self, syntax: &ast::Expr) -> Expr {
        let (mark, boolean) = (self.mark(), Type::of(ClassId::BOOLEAN));
        let mut value = self.infer(syntax, Some(&boolean));
        if self.shallow(&value.ty) == boolean.clone().marked(Nullability::Platform) {
            value = self.unbox_platform_value(value, boolean.clone());
        }
        let value = self.coerce(value, &boolean, syntax.span, mark);
        self.conclude(value, mark)
    }

    /// `left && right` or `left || right`.
    pub(super) fn short_circuit(&mut self, left: Expr, is_and: bool, right: impl FnOnce(&mut Module) -> Expr) -> Expr {
        let otherwise = self.split(&left);
        let skipped = if is_and { otherwise } else { replace(&mut self.cx.flow, otherwise) };
        let right = right(self);
        self.merge_flow(skipped);
        if is_and { left.and(right) } else { left.or(right) }
    }

    fn branch(&mut self, block: &ast::Block, usage: Usage, hint: Option<&Type>) -> Expr {
        let ((leading, Some(last)), Usage::Statement) = (split_result(block, Usage::Value), usage) else {
            return self.block(block, usage, hint);
        };
        self.scoped(|this| {
            let statements = this.statements(leading, block.span);
            this.unused_result(last).after(statements)
        })
    }

    /// Checks the last expression of a block whose value is not used. If nothing tells its type, that is `Unit`.
    pub(super) fn unused_result(&mut self, syntax: &ast::Expr) -> Expr {
        let mark = self.mark();
        let value = self.infer_as(syntax, Usage::Statement, None);
        self.set_fallback(&value.ty, Type::of(ClassId::UNIT));
        self.conclude(value, mark).discarded()
    }

    /// The type of an expression whose value is that of one of its branches.
    pub(super) fn merge_branches(
        &mut self,
        mut results: Vec<&mut Expr>,
        usage: Usage,
        hint: Option<&Type>,
        span: Span,
    ) -> Type {
        if usage == Usage::Statement {
            for result in results {
                *result = replace(result, Expr::error(span)).discarded();
            }
            return Type::of(ClassId::UNIT);
        }
        let types: Vec<Type> = results.iter().map(|result| self.shallow(&result.ty)).collect();
        if types.iter().all(|ty| self.is_proper(ty, Mark::START) && !ty.is_literal()) {
            let joined = self.common_supertype(&types);
            return match hint.filter(|hint| self.is_proper(hint, Mark::START)) {
                // The common supertype is only an approximation.
                Some(hint) if !self.is_subtype(&joined, hint) && types.iter().all(|ty| self.is_subtype(ty, hint)) => {
                    hint.clone()
                }
                _ => joined,
            };
        }
        let merged = self.branch_variable(results.last().map(|last| &**last), span);
        for result in &mut results {
            self.is_subtype(&result.ty, &merged);
            self.adopt(result, &merged);
        }
        if let Some(hint) = hint {
            self.constrain(&merged, hint);
        }
        merged
    }

    pub(super) fn infer_if(&mut self, syntax: &ast::If, usage: Usage, hint: Option<&Type>, span: Span) -> Expr {
        if syntax.otherwise.is_none() && usage == Usage::Value {
            self.error(Span::new(span.start, span.start + 2), "an 'if' that is used as a value needs an 'else' branch");
        }
        let usage = if usage == Usage::Result && !has_final_else(syntax) { Usage::Statement } else { usage };
        let condition = self.condition(&syntax.condition);
        let skipped = self.split(&condition);
        let mut then = self.branch(&syntax.then, usage, hint);
        let after_then = replace(&mut self.cx.flow, skipped);
        let mut otherwise = syntax.otherwise.as_ref().map_or(Expr::unit(span), |block| self.branch(block, usage, hint));
        self.merge_flow(after_then);
        let ty = self.merge_branches(vec![&mut then, &mut otherwise], usage, hint, span);
        Expr::branch(condition, then, otherwise, ty, span)
    }

    pub(super) fn infer_when(&mut self, syntax: &ast::When, usage: Usage, hint: Option<&Type>, span: Span) -> Expr {
        let mut prelude = Vec::new();
        let subject =
            syntax.subject.as_ref().map(|subject| self.when_subject(subject, syntax.variable.as_ref(), &mut prelude));
        let has_else = syntax.branches.iter().any(|branch| branch.conditions.is_empty() && branch.guard.is_none());
        let may_lack_branch = !has_else && !subject.as_ref().is_some_and(|it| self.is_enumerable(&it.ty));
        let usage =
            if usage == Usage::Result && may_lack_branch && subject.is_none() { Usage::Statement } else { usage };
        // Whether the value is used may only turn out at the end.
        let branch_hint = hint.filter(|_| usage == Usage::Value || !may_lack_branch);

        let (mut branches, mut otherwise) = (Vec::new(), None);
        let mut ends: Vec<Flow> = Vec::new();
        for branch in &syntax.branches {
            if otherwise.is_some() {
                self.error(branch.span, "'else' must be the last branch of a 'when'");
            }
            let tests =
                (!branch.conditions.is_empty()).then(|| self.any_condition(&branch.conditions, subject.as_ref()));
            let condition = match (tests, &branch.guard) {
                (Some(tests), Some(guard)) => Some(self.short_circuit(tests, true, |this| this.condition(guard))),
                (tests, guard) => tests.or_else(|| guard.as_ref().map(|guard| self.condition(guard))),
            };
            let Some(condition) = condition else {
                otherwise = Some(self.branch(&branch.body, usage, branch_hint));
                continue;
            };
            let skipped = self.split(&condition);
            branches.push((condition, self.branch(&branch.body, usage, branch_hint)));
            ends.push(replace(&mut self.cx.flow, skipped));
        }
        let (mut otherwise, usage) = match otherwise {
            Some(otherwise) => (otherwise, usage),
            None => self.missing_else(subject.as_ref(), usage, span),
        };
        ends.into_iter().for_each(|end| self.merge_flow(end));
        let results = branches.iter_mut().map(|(_, result)| result).chain([&mut otherwise]).collect();
        let ty = self.merge_branches(results, usage, hint, span);
        Expr::new(ExprKind::When(branches, Box::new(otherwise)), ty, span).after(prelude)
    }

    fn when_subject(&mut self, syntax: &ast::Expr, variable: Option<&ast::Variable>, prelude: &mut Vec<Expr>) -> Expr {
        let declared = variable.and_then(|variable| variable.ty.as_ref()).map(|ty| self.resolve_type(ty));
        let mut value = self.check_or_infer(syntax, declared.as_ref());
        value.ty = declared.unwrap_or_else(|| self.solve_for_receiver(&value.ty));
        let local = match variable {
            Some(variable) => {
                let local = self.bind(&variable.name, value.ty.clone(), Role::Fixed);
                self.remember(local, &value, false);
                local
            }
            None => self.temporary(&value),
        };
        let span = value.span;
        prelude.push(Expr::declare(local, value));
        self.local(local, span)
    }

    /// Halves the list, so that a long one makes no deep tree.
    fn any_condition(&mut self, conditions: &[WhenCondition], subject: Option<&Expr>) -> Expr {
        let [condition] = conditions else {
            let (first, second) = conditions.split_at(conditions.len() / 2);
            let first = self.any_condition(first, subject);
            return self.short_circuit(first, false, |this| this.any_condition(second, subject));
        };
        match (condition, subject.cloned()) {
            (WhenCondition::Value(test), None) => self.condition(test),
            (WhenCondition::Value(value), Some(subject)) => self.equals(subject, value, false, value.span),
            (WhenCondition::In { span, negated, range }, Some(subject)) => {
                let subject = self.smart_cast(subject);
                self.contains(range, *span, |_| (subject, *span)).negated_if(*negated)
            }
            (WhenCondition::Is { span, negated, ty }, Some(subject)) => {
                self.type_test(subject, ty, *span).negated_if(*negated)
            }
            (WhenCondition::In { span, .. } | WhenCondition::Is { span, .. }, None) => {
                self.fail(*span, "a 'when' without a subject needs Boolean conditions")
            }
        }
    }

    /// What stands for the `else` that is not written, and what then becomes of the `when`'s value.
    fn missing_else(&mut self, subject: Option<&Expr>, usage: Usage, span: Span) -> (Expr, Usage) {
        let missing = subject.map_or_else(|| vec!["else".into()], |subject| self.missing_branches(subject));
        if !missing.is_empty() {
            if usage != Usage::Value && !subject.is_some_and(|subject| self.is_enumerable(&subject.ty)) {
                return (Expr::unit(span), Usage::Statement);
            }
            let advice = match missing.as_slice() {
                [only] if only == "else" => "an 'else' branch".into(),
                [only] => format!("a branch for '{only}', or an 'else' branch"),
                all => format!("branches for '{}', or an 'else' branch", all.join("', '")),
            };
            self.error(Span::new(span.start, span.start + 4), format!("'when' must be exhaustive: add {advice}"));
        }
        self.cx.flow.is_dead = true;
        (Expr::throw(self.support_call("noBranchMatched", Vec::new(), span)), usage)
    }

    pub(super) fn infer_try(&mut self, syntax: &ast::Try, usage: Usage, hint: Option<&Type>, span: Span) -> Expr {
        let before = self.cx.flow.clone();
        let mut body = self.branch(&syntax.body, usage, hint);
        let untouched = self.cx.flow.untouched.clone();
        let mut catches = Vec::new();
        for catch in &syntax.catches {
            let end = replace(&mut self.cx.flow, Flow { untouched: untouched.clone(), ..before.clone() });
            self.forget_assigned(syntax.body.span);
            catches.push(self.scoped(|this| {
                let ty = this.caught_type(&catch.ty);
                (this.bind(&catch.name, ty, Role::Fixed), this.branch(&catch.body, usage, hint))
            }));
            self.merge_flow(end);
        }
        let finally = syntax.finally.as_ref().map(|block| {
            let end = replace(&mut self.cx.flow, before);
            self.forget_assigned(Span::new(span.start, block.span.start));
            let finally = self.block(block, Usage::Statement, None);
            let own = replace(&mut self.cx.flow, end);
            self.forget_assigned(block.span);
            let flow = &mut self.cx.flow;
            flow.unassigned.retain(|slot| own.unassigned.contains(slot));
            flow.untouched.retain(|slot| own.untouched.contains(slot));
            flow.is_dead |= own.is_dead;
            flow.learn(own.facts);
            finally
        });
        let results = [&mut body].into_iter().chain(catches.iter_mut().map(|(_, handler)| handler)).collect();
        let ty = self.merge_branches(results, usage, hint, span);
        Expr::new(ExprKind::Try(Box::new(Try { body, catches, finally })), ty, span)
    }

    pub(super) fn throwable(&mut self) -> Type {
        self.class_named("kotlin.Throwable").map_or(Type::ERROR, Type::of)
    }

    fn caught_type(&mut self, syntax: &ast::TypeRef) -> Type {
        let ty = self.resolve_type(syntax);
        let throwable = self.throwable();
        if !self.is_subtype(&ty, &throwable) {
            self.error(syntax.span, format!("only a Throwable can be caught, and '{}' is none", self.show(&ty)));
        } else if matches!(ty.kind, TypeKind::Parameter(id) if !self.symbols[id].is_reified) {
            self.error(syntax.span, "a type parameter that is not reified cannot be caught");
        }
        ty
    }

    /// Declares a temporary with the value, and checks what uses it where it is not null. Gives the flow where it is.
    fn where_not_null(&mut self, value: &Expr) -> (LocalId, Expr, Flow) {
        let local = self.temporary(value);
        let (skipped, facts) = (self.cx.flow.clone(), self.if_not_null(value));
        self.cx.flow.learn(facts);
        let ty = self.non_null(&value.ty);
        (local, self.local(local, value.span).with_type(ty), skipped)
    }

    pub(super) fn infer_elvis(&mut self, left: &ast::Expr, right: &ast::Expr, hint: Option<&Type>, span: Span) -> Expr {
        let mut value = self.infer(left, hint.map(|hint| hint.clone().nullable()).as_ref());
        self.adopt(&mut value, &Type::of(ClassId::INT));
        let (local, mut present, skipped) = self.where_not_null(&value);
        let after_present = replace(&mut self.cx.flow, skipped);
        let mut otherwise = self.infer(right, hint);
        self.merge_flow(after_present);
        let ty = self.merge_branches(vec![&mut present, &mut otherwise], Usage::Value, hint, span);
        Expr::new(ExprKind::IfNotNull(local, Box::new([value, present, otherwise])), ty, span)
    }

    /// `receiver?.…`
    pub(crate) fn safe_access(&mut self, receiver: Expr, access: impl FnOnce(&mut Module, Expr) -> Expr) -> Expr {
        let (local, present, skipped) = self.where_not_null(&receiver);
        let result = access(self, present);
        self.merge_flow(skipped);
        let (ty, span) = (self.shallow(&result.ty).upper().nullable(), result.span);
        Expr::new(ExprKind::IfNotNull(local, Box::new([receiver, result, Expr::null(span)])), ty, span)
    }

    /// The value, or else what `failure` makes is thrown.
    pub(super) fn or_throw(&mut self, value: Expr, failure: Expr) -> Expr {
        let (local, present, _) = self.where_not_null(&value);
        let (ty, span) = (present.ty.clone(), failure.span);
        Expr::new(ExprKind::IfNotNull(local, Box::new([value, present, Expr::throw(failure)])), ty, span)
    }
}

fn has_final_else(mut syntax: &ast::If) -> bool {
    loop {
        let Some(otherwise) = &syntax.otherwise else { return false };
        match otherwise.statements.as_slice() {
            [ast::Stmt { span, kind: ast::StmtKind::Expr(ast::Expr { kind: ast::ExprKind::If(next), .. }) }]
                if *span == otherwise.span =>
            {
                syntax = next;
            }
            _ => return true,
        }
    }
}
