//! What follows from the value of an expression: the source of smart casts and of exhaustiveness.

use super::Role;
use crate::syntax::ast::{self, BinaryOp, PrefixOp};
use crate::types::calls::contracts::{self, Outcome};
use crate::types::tree::{Call, Constant, Expr, ExprKind, Primitive};
use crate::types::ty::Substitution;
use crate::types::*;

/// A local and a chain of properties on it. Without a local, the first property is static or an object's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    pub root: Option<LocalId>,
    pub path: Vec<PropertyId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub subject: Subject,
    pub claim: Claim,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// `Any` stands for "not null".
    Is(Type),
    IsNot(Case),
}

/// One of the things that a `when` may have to cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Class(ClassId),
    Entry(PropertyId),
    Boolean(bool),
}

impl Claim {
    pub fn ty(&self) -> Option<&Type> {
        if let Claim::Is(ty) = self { Some(ty) } else { None }
    }
}

/// What a `val`'s or a temporary's value says about what it was made from.
#[derive(Default)]
pub struct Knowledge {
    alias: Option<Subject>,
    outcomes: Outcomes,
    when_not_null: Vec<Fact>,
}

/// What holds if a condition is true, and what holds if it is false.
type Outcomes = (Vec<Fact>, Vec<Fact>);

fn both(mut first: Vec<Fact>, second: Vec<Fact>) -> Vec<Fact> {
    // Without repeats, or a chain of conditions would double its facts at each link.
    let known = first.len();
    for fact in second {
        if !first[..known].contains(&fact) {
            first.push(fact);
        }
    }
    first
}

impl Module {
    pub(super) fn subject(&self, value: &Expr) -> Option<Subject> {
        let member = |receiver: Option<&Expr>, property| {
            let mut subject = match receiver {
                None | Some(Expr { kind: ExprKind::Object(_), .. }) => Subject::default(),
                Some(receiver) => self.subject(receiver)?,
            };
            subject.path.push(property);
            Some(subject)
        };
        match &value.kind {
            ExprKind::Local(local) => {
                let alias = self.bodies.knowledge.get(local).and_then(|known| known.alias.clone());
                alias.or(Some(Subject { root: Some(*local), path: Vec::new() }))
            }
            ExprKind::Field(receiver, property) => member(receiver.as_deref(), *property),
            ExprKind::Call(call) => match self.symbols[call.function].kind {
                FunctionKind::Getter(property) => member(call.arguments.last(), property),
                _ => None,
            },
            ExprKind::Cast(inner, _) => self.subject(inner),
            ExprKind::IfNotNull(_, parts) if parts[2].ty.class() == Some(ClassId::NOTHING) => self.subject(&parts[1]),
            _ => None,
        }
    }

    /// Keeps what a local's value says. Unless the local is short-lived, only what can never change is kept.
    pub(super) fn remember(&mut self, local: LocalId, value: &Expr, is_short_lived: bool) {
        let is_boolean = value.ty.class() == Some(ClassId::BOOLEAN);
        let mut known = Knowledge {
            // `a?.b` is not `a.b` while `a` may be null.
            alias: self.subject(value).filter(|_| is_short_lived || !matches!(value.kind, ExprKind::IfNotNull(..))),
            outcomes: if is_boolean { self.outcomes(value) } else { Outcomes::default() },
            when_not_null: if self.may_be_null(&value.ty) { self.if_not_null(value) } else { Vec::new() },
        };
        if !is_short_lived {
            let mut is_lasting = |subject: &Subject| {
                subject.root.is_none_or(|root| !matches!(self.symbols[root].role, Role::Var { .. }))
                    && !subject.path.iter().any(|property| self.symbols[*property].is_mutable)
                    && self.instability(subject, &Type::top()).is_none()
            };
            known.alias.take_if(|subject| !is_lasting(subject));
            for facts in [&mut known.outcomes.0, &mut known.outcomes.1, &mut known.when_not_null] {
                facts.retain(|fact| is_lasting(&fact.subject));
            }
        }
        self.bodies.knowledge.insert(local, known);
    }

    fn claim(&self, value: &Expr, claim: Claim) -> Vec<Fact> {
        self.subject(value).map(|subject| Fact { subject, claim }).into_iter().collect()
    }

    pub(super) fn if_not_null(&mut self, value: &Expr) -> Vec<Fact> {
        let implied = match &value.kind {
            ExprKind::Local(local) => {
                self.bodies.knowledge.get(local).map(|it| it.when_not_null.clone()).unwrap_or_default()
            }
            ExprKind::Block(statements) => statements.last().map(|last| self.if_not_null(last)).unwrap_or_default(),
            ExprKind::IfNotNull(_, parts) if parts[2].ty.class() == Some(ClassId::NOTHING) => {
                return both(self.if_not_null(&parts[0]), self.if_not_null(&parts[1]));
            }
            ExprKind::If(parts) if parts[2].as_constant() == Some(&Constant::Null) => self.outcomes(&parts[0]).0,
            ExprKind::Call(call) => self.promised(call, Outcome::NotNull),
            _ => Vec::new(),
        };
        both(implied, self.claim(value, Claim::Is(Type::of(ClassId::ANY))))
    }

    pub(super) fn if_instance(&mut self, value: &Expr, ty: &Type) -> Vec<Fact> {
        let not_null = if self.may_be_null(ty) { Vec::new() } else { self.if_not_null(value) };
        both(not_null, self.claim(value, Claim::Is(ty.clone())))
    }

    pub(super) fn outcomes(&mut self, condition: &Expr) -> Outcomes {
        let (when_true, when_false) = match &condition.kind {
            ExprKind::Primitive(Primitive::Not, operands) => {
                let (when_true, when_false) = self.outcomes(&operands[0]);
                return (when_false, when_true);
            }
            ExprKind::Primitive(Primitive::IsNull, operands) => return self.null_outcomes(&operands[0]),
            ExprKind::Primitive(test @ (Primitive::Equals | Primitive::Same), operands) => {
                let (forth, back) = (
                    self.equality(*test, &operands[0], &operands[1]),
                    self.equality(*test, &operands[1], &operands[0]),
                );
                return (both(forth.0, back.0), both(forth.1, back.1));
            }
            ExprKind::Is(value, ty) => {
                let excluded = ty.class().map(|class| self.claim(value, Claim::IsNot(Case::Class(class))));
                let not_null = if ty.is_marked_nullable() { self.if_not_null(value) } else { Vec::new() };
                return (self.if_instance(value, ty), both(excluded.unwrap_or_default(), not_null));
            }
            ExprKind::If(parts) => {
                let test = self.outcomes(&parts[0]);
                return self.branch_outcomes(test, &parts[1], &parts[2]);
            }
            ExprKind::IfNotNull(local, parts) => {
                let test = (self.if_not_null(&self.local(*local, condition.span)), Vec::new());
                return self.branch_outcomes(test, &parts[1], &parts[2]);
            }
            ExprKind::Block(statements) => {
                return statements.last().map(|last| self.outcomes(last)).unwrap_or_default();
            }
            ExprKind::Local(local) => {
                self.bodies.knowledge.get(local).map(|it| it.outcomes.clone()).unwrap_or_default()
            }
            ExprKind::Call(call) => (self.promised(call, Outcome::True), self.promised(call, Outcome::False)),
            _ => return Outcomes::default(),
        };
        let excludes = |value| self.claim(condition, Claim::IsNot(Case::Boolean(value)));
        (both(when_true, excludes(false)), both(when_false, excludes(true)))
    }

    fn null_outcomes(&mut self, value: &Expr) -> Outcomes {
        let promised =
            if let ExprKind::Call(call) = &value.kind { self.promised(call, Outcome::Null) } else { Vec::new() };
        (promised, self.if_not_null(value))
    }

    /// For a condition that is one of two others, as a test decides.
    fn branch_outcomes(&mut self, test: Outcomes, then: &Expr, otherwise: &Expr) -> Outcomes {
        let (first, second) = (self.outcomes(then), self.outcomes(otherwise));
        if !self.spend([&test, &first, &second].iter().map(|(yes, no)| yes.len() + no.len()).sum()) {
            return Outcomes::default();
        }
        let mut side = |truth: bool, first: Vec<Fact>, second: Vec<Fact>| {
            let excludes = |branch: &Expr| {
                branch.as_constant() == Some(&Constant::Boolean(!truth)) || branch.ty.class() == Some(ClassId::NOTHING)
            };
            let (first, second) = (both(test.0.clone(), first), both(test.1.clone(), second));
            match (excludes(then), excludes(otherwise)) {
                (true, _) => second,
                (_, true) => first,
                _ => self.common_facts(first, &second),
            }
        };
        (side(true, first.0, second.0), side(false, first.1, second.1))
    }

    /// What comparing with `other` says about `value`.
    fn equality(&mut self, test: Primitive, value: &Expr, other: &Expr) -> Outcomes {
        let is_nullable = self.may_be_null(&value.ty);
        let mut equal = if is_nullable && !self.may_be_null(&other.ty) { self.if_not_null(value) } else { Vec::new() };
        let case = match &other.kind {
            ExprKind::Constant(Constant::Boolean(truth)) => Some(Case::Boolean(*truth)),
            ExprKind::Object(class) => Some(Case::Class(*class)),
            ExprKind::Call(call) => match self.symbols[call.function].kind {
                FunctionKind::Getter(entry) if call.arguments.is_empty() => Some(Case::Entry(entry)),
                _ => None,
            },
            _ => None,
        };
        let mut unequal = case.map(|case| self.claim(value, Claim::IsNot(case))).unwrap_or_default();
        if let Some(Case::Boolean(truth)) = case {
            let (when_true, when_false) = self.outcomes(value);
            let (same, opposite) = if truth { (when_true, when_false) } else { (when_false, when_true) };
            equal.extend(same);
            unequal.extend(opposite.into_iter().filter(|_| !is_nullable));
        } else if test == Primitive::Same && other.ty != value.ty && !self.may_be_null(&other.ty) {
            equal.extend(self.claim(value, Claim::Is(other.ty.clone())));
        }
        (equal, unequal)
    }

    /// What holds whichever of two sets of facts does.
    pub(super) fn common_facts(&mut self, first: Vec<Fact>, second: &[Fact]) -> Vec<Fact> {
        if !self.spend(first.len()) {
            return Vec::new();
        }
        let is_shared = |(index, fact): &(usize, &Fact)| second.get(*index) == Some(fact) || second.contains(fact);
        let (shared, own): (Vec<_>, Vec<_>) = first.iter().enumerate().partition(is_shared);
        let mut common: Vec<Fact> = shared.into_iter().map(|(_, fact)| fact.clone()).collect();
        for (_, Fact { subject, .. }) in own.into_iter().filter(|(_, fact)| fact.claim.ty().is_some()) {
            self.spend(first.len() / 8);
            let mut proved = |facts: &[Fact]| {
                let types = facts.iter().filter(|fact| fact.subject == *subject).filter_map(|fact| fact.claim.ty());
                types.cloned().reduce(|known, ty| self.intersect(&known, &ty))
            };
            let (Some(a), Some(b)) = (proved(&first), proved(second)) else { continue };
            let fact = Fact { subject: subject.clone(), claim: Claim::Is(self.common_supertype(&[a, b])) };
            if !common.contains(&fact) {
                common.push(fact);
            }
        }
        common
    }

    /// Learns what a function's contract says of any call that returns.
    pub(crate) fn learn_from_return(&mut self, call: &Call) {
        let facts = self.promised(call, Outcome::Returned);
        self.cx.flow.learn(facts);
    }

    fn promised(&mut self, call: &Call, outcome: Outcome) -> Vec<Fact> {
        let function = self.symbols[call.function].clone();
        let conditions = contracts::implied(&function, outcome);
        conditions.flat_map(|condition| self.contract_facts(&function, call, condition, true)).collect()
    }

    /// What a condition on a function's parameters says about a call's arguments.
    fn contract_facts(&mut self, function: &Function, call: &Call, condition: &ast::Expr, truth: bool) -> Vec<Fact> {
        let argument =
            |syntax| contracts::parameter_index(function, syntax).and_then(|index| call.arguments.get(index));
        match &condition.kind {
            ast::ExprKind::Parenthesized(inner) => self.contract_facts(function, call, inner, truth),
            ast::ExprKind::Prefix { op: PrefixOp::Not, operand } => {
                self.contract_facts(function, call, operand, !truth)
            }
            ast::ExprKind::Binary { op, left, right, .. } => match (op, truth) {
                (BinaryOp::And, true) | (BinaryOp::Or, false) => [left, right]
                    .into_iter()
                    .flat_map(|side| self.contract_facts(function, call, side, truth))
                    .collect(),
                (BinaryOp::NotEqual, true) | (BinaryOp::Equal, false) => {
                    argument(left).map(|value| self.if_not_null(value)).unwrap_or_default()
                }
                _ => Vec::new(),
            },
            ast::ExprKind::Is { value, negated, ty } if *negated != truth => {
                let ty = self.elsewhere(function.file, &function.scope, |this| this.resolve_type_or_bare(ty, true));
                let ty = Substitution::new(&function.type_parameters, call.type_arguments.clone())
                    .apply(&ty.unwrap_or_default());
                argument(value).map(|value| self.if_instance(value, &self.resolve(&ty))).unwrap_or_default()
            }
            _ => {
                let (when_true, when_false) = argument(condition).map(|value| self.outcomes(value)).unwrap_or_default();
                if truth { when_true } else { when_false }
            }
        }
    }
}
