//! Reads the `contract { }` that a function's body may start with.

use crate::syntax::ast::{self, ExprKind, Literal, StmtKind};
use crate::types::Function;
use crate::types::annotations::last_name;
use crate::types::declare::Source;
use crate::types::scope::Calls;

/// What is known about how a call ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Returned,
    True,
    False,
    Null,
    NotNull,
}

fn as_call<'a>(expr: &'a ast::Expr, name: &str) -> Option<&'a ast::Call> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    last_name(&call.callee).is_some_and(|callee| callee == name).then_some(call)
}

fn as_expression(statement: &ast::Stmt) -> Option<&ast::Expr> {
    if let StmtKind::Expr(expr) = &statement.kind { Some(expr) } else { None }
}

pub fn contract_block(statement: &ast::Stmt) -> Option<&ast::Block> {
    match &as_call(as_expression(statement)?, "contract")?.lambda.as_ref()?.kind {
        ExprKind::Lambda(lambda) => Some(&lambda.body),
        _ => None,
    }
}

fn effects(function: &Function) -> impl Iterator<Item = &ast::Expr> {
    let first = match &function.source {
        Source::Written(syntax) if let Some(ast::Body::Block(block)) = &syntax.body => block.statements.first(),
        _ => None,
    };
    first.and_then(contract_block).into_iter().flat_map(|block| &block.statements).filter_map(as_expression)
}

/// What `callsInPlace` says about a parameter.
pub fn calls_of(function: &Function, parameter: &str) -> Option<Calls> {
    effects(function).filter_map(|effect| as_call(effect, "callsInPlace")).find_map(|call| {
        let argument =
            |index: usize| call.arguments.get(index).and_then(|it| last_name(&it.value)).map(|it| it.as_str());
        (argument(0)? == parameter).then(|| match argument(1) {
            Some("EXACTLY_ONCE") => Calls::ExactlyOnce,
            Some("AT_MOST_ONCE") => Calls::AtMostOnce,
            _ => Calls::InPlace,
        })
    })
}

/// The conditions that `… implies condition` promises for an outcome.
pub fn implied(function: &Function, outcome: Outcome) -> impl Iterator<Item = &ast::Expr> {
    effects(function).filter_map(move |effect| {
        let ExprKind::Infix { left, right, .. } = &effect.kind else { return None };
        let promised = match as_call(left, "returns").map(|call| call.arguments.first().map(|it| &it.value.kind)) {
            Some(None) => Outcome::Returned,
            Some(Some(ExprKind::Literal(Literal::Boolean(true)))) => Outcome::True,
            Some(Some(ExprKind::Literal(Literal::Boolean(false)))) => Outcome::False,
            Some(Some(_)) => Outcome::Null,
            None => Outcome::NotNull,
        };
        (promised == outcome).then_some(&**right)
    })
}

/// Which of a call's operands `this` or a parameter's name stands for.
pub fn parameter_index(function: &Function, expr: &ast::Expr) -> Option<usize> {
    match &expr.kind {
        ExprKind::This(_) => function.receiver_count().checked_sub(1),
        ExprKind::Name(name) => {
            Some(function.receiver_count() + function.parameters.iter().position(|it| it.name == name.name)?)
        }
        _ => None,
    }
}
