//! What is known at a point of a body: smart casts, which variables have values, and whether it can be reached.

use super::Role;
use super::facts::{Claim, Fact, Subject};
use crate::syntax::Span;
use crate::syntax::ast::Modifier;
use crate::types::declare::Source;
use crate::types::scope::{Calls, Entry};
use crate::types::tree::{Expr, Label};
use crate::types::*;

#[derive(Clone, Default, PartialEq)]
pub struct Flow {
    pub facts: Vec<Fact>,
    /// Those that lack a value on some path to here.
    pub unassigned: Vec<Slot>,
    /// Those that lack a value on every path to here.
    pub untouched: Vec<Slot>,
    pub is_dead: bool,
}

/// Something that must be assigned before it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Local(LocalId),
    /// Of the instance that is being constructed, or at the top level.
    Field(PropertyId),
}

#[derive(Clone)]
pub struct Jump {
    pub target: Label,
    pub kind: JumpKind,
    pub flow: Flow,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpKind {
    Break,
    Continue,
    Return,
    /// `return@label` without a value.
    BareReturn,
}

impl Flow {
    pub fn size(&self) -> usize {
        self.facts.len() + self.unassigned.len() / 8
    }

    /// What holds in a body that is made here and may run at any time.
    pub fn for_later(&self) -> Flow {
        let unassigned = self.unassigned.iter().copied().filter(|slot| matches!(slot, Slot::Local(_)));
        let unassigned = unassigned.filter(|_| !self.is_dead).collect();
        Flow { facts: self.facts.clone(), unassigned, ..Flow::default() }
    }

    pub fn declare(&mut self, slot: Slot) {
        self.unassigned.push(slot);
        self.untouched.push(slot);
    }

    pub fn assign(&mut self, slot: Slot) {
        self.unassigned.retain(|other| *other != slot);
        self.untouched.retain(|other| *other != slot);
    }

    pub fn lacks(&self, slot: Slot) -> bool {
        !self.is_dead && self.unassigned.contains(&slot)
    }

    pub fn learn(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            if !self.facts.contains(&fact) {
                self.facts.push(fact);
            }
        }
    }

    pub fn claims<'a>(&'a self, subject: &'a Subject) -> impl Iterator<Item = &'a Claim> {
        self.facts.iter().filter(move |fact| fact.subject == *subject).map(|fact| &fact.claim)
    }
}

impl Module {
    /// Lets another path end here too.
    pub(super) fn merge_flow(&mut self, other: Flow) {
        if self.cx.flow.is_dead {
            self.cx.flow = other;
        } else if !other.is_dead {
            let own = std::mem::take(&mut self.cx.flow.facts);
            self.cx.flow.facts = self.common_facts(own, &other.facts);
            let flow = &mut self.cx.flow;
            flow.untouched.retain(|slot| other.untouched.contains(slot));
            let added: Vec<Slot> =
                other.unassigned.into_iter().filter(|slot| !flow.unassigned.contains(slot)).collect();
            flow.unassigned.extend(added);
        }
    }

    /// Goes on where the condition is true, and gives the flow where it is false.
    pub(super) fn split(&mut self, condition: &Expr) -> Flow {
        let (when_true, when_false) = self.outcomes(condition);
        // The copy lives as long as the branch, so this bounds memory too.
        if !self.spend(2 * self.cx.flow.size()) {
            self.cx.flow = Flow::default();
        }
        let mut otherwise = self.cx.flow.clone();
        otherwise.learn(when_false);
        self.cx.flow.learn(when_true);
        otherwise
    }

    pub(super) fn record_jump(&mut self, target: Label, kind: JumpKind) {
        let flow = self.cx.flow.clone();
        self.cx.jumps.push(Jump { target, kind, flow });
    }

    /// Lets the jumps of these kinds to a label end here.
    pub(super) fn land_jumps(&mut self, target: Label, kinds: &[JumpKind]) {
        let landing: Vec<_> =
            self.cx.jumps.extract_if(.., |it| it.target == target && kinds.contains(&it.kind)).collect();
        landing.into_iter().for_each(|jump| self.merge_flow(jump.flow));
    }

    fn is_assigned_within(&mut self, name: &str, span: Span) -> bool {
        let file = self.cx.file;
        self.own_index().is_assigned_within(name, file, span)
    }

    /// Drops what is known about the variables that a stretch of text assigns to.
    pub(super) fn forget_assigned(&mut self, span: Span) {
        let mut facts = std::mem::take(&mut self.cx.flow.facts);
        facts.retain(|fact| {
            !self.variable_name_of(&fact.subject).is_some_and(|name| self.is_assigned_within(&name, span))
        });
        self.cx.flow.facts = facts;
    }

    /// The name of the `var` that a subject starts with.
    fn variable_name_of(&self, subject: &Subject) -> Option<Name> {
        match subject.root {
            Some(local) => self.symbols[local].is_mutable.then(|| self.symbols[local].name.clone()),
            None => {
                subject.path.first().map(|id| &self.symbols[*id]).filter(|it| it.is_mutable).map(|it| it.name.clone())
            }
        }
    }

    /// Notes that a variable or a property has been given a value.
    pub(super) fn note_assignment(&mut self, subject: Subject, declared: &Type, value: &Type) {
        self.cx
            .flow
            .facts
            .retain(|fact| fact.subject.root != subject.root || !fact.subject.path.starts_with(&subject.path));
        if let (Some(local), []) = (subject.root, subject.path.as_slice()) {
            let escaping = self.cx.scope.frames_since(local).find(|frame| frame.passing.calls == Calls::Whenever);
            self.bodies.captured_writes.extend(escaping.map(|frame| (local, frame.label, value.clone())));
        }
        let value = self.resolve(value);
        if value != *declared && !value.is_error() && value.class() != Some(ClassId::NOTHING) {
            self.cx.flow.facts.push(Fact { subject, claim: Claim::Is(value) });
        }
    }

    /// Whether code here may run again, or not at all, for one run of the declaration of a `val`.
    pub(super) fn may_repeat(&self, slot: Slot) -> bool {
        let repeats = |entry: &Entry| match entry {
            Entry::Frame(frame) => !matches!(frame.passing.calls, Calls::ExactlyOnce | Calls::AtMostOnce),
            other => matches!(other, Entry::Loop(..)),
        };
        match slot {
            Slot::Local(local) => self.cx.scope.since(local).any(repeats),
            // Only the initializer's own frame lies between here and the class.
            Slot::Field(_) => {
                let inside = self.cx.scope.entries().take_while(|entry| !matches!(entry, Entry::Statics(_)));
                inside.filter(|entry| repeats(entry)).count() > 1
            }
        }
    }

    /// Gives a variable, a property or `this` the type that the flow has proved.
    pub(crate) fn smart_cast(&mut self, value: Expr) -> Expr {
        if self.cx.flow.facts.is_empty() {
            return value;
        }
        let Some(subject) = self.subject(&value) else { return value };
        let proved: Vec<Type> = self.cx.flow.claims(&subject).filter_map(Claim::ty).cloned().collect();
        let declared = self.resolve(&value.ty);
        let ty = proved.iter().fold(declared.clone(), |known, ty| self.intersect(&known, ty));
        if ty == declared || declared.is_error() {
            return value;
        }
        if let Some(reason) = self.instability(&subject, &ty) {
            self.cx.refused_casts.push((value.span, ty, reason));
            return value;
        }
        self.bodies.uncast.insert((self.cx.file, value.span), (subject, declared));
        value.with_type(ty)
    }

    pub(crate) fn type_without_cast(&self, value: &Expr) -> Type {
        match self.bodies.uncast.get(&(self.cx.file, value.span)) {
            Some((subject, declared)) if self.subject(value).as_ref() == Some(subject) => declared.clone(),
            _ => value.ty.clone(),
        }
    }

    /// Why a subject may have stopped being of a type since it was tested.
    pub(super) fn instability(&mut self, subject: &Subject, ty: &Type) -> Option<String> {
        let of_property =
            subject.path.iter().rev().find_map(|id| Some((&self.symbols[*id].name, self.volatility(*id)?)));
        if let Some((name, reason)) = of_property {
            return Some(format!("'{name}' {reason}"));
        }
        let id = subject.root?;
        let local = self.symbols[id].clone();
        let end = match local.role {
            Role::Var { end, .. } => end,
            Role::Delegated(_) => return Some(format!("'{}' has a delegate", local.name)),
            _ => return None,
        };
        let escaping = self.cx.scope.frames_since(id).filter(|frame| frame.passing.calls == Calls::Whenever);
        let escaping: Vec<_> = escaping.map(|frame| (frame.label, frame.span)).collect();
        let mut rivals = self.bodies.captured_writes.clone();
        rivals.retain(|(written, by, _)| *written == id && escaping.first().is_none_or(|(own, _)| own != by));
        let is_raced = rivals
            .iter()
            .any(|(.., written)| !subject.path.is_empty() || !self.could_be_subtype(written, ty))
            || escaping.last().is_some_and(|(_, span)| self.is_assigned_within(&local.name, Span::new(span.end, end)));
        is_raced.then(|| {
            format!("'{}' is a local variable that a lambda shares, and that may change at any time", local.name)
        })
    }

    fn volatility(&self, id: PropertyId) -> Option<&'static str> {
        let property = &self.symbols[id];
        if property.name.contains('$') {
            return None;
        }
        let getter = &self.symbols[property.getter];
        let is_script_variable = property.owner == Owner::File
            && self.bodies.script_scope.is_some()
            && self.symbols[property.file].is_snippet;
        Some(match () {
            _ if property.is_delegated() => "is a property with a delegate",
            _ if property.setter.is_some() && !is_script_variable => {
                "is a mutable property, which other code could change in the meantime"
            }
            _ if getter.modifiers.is_overridable() || !matches!(getter.source, Source::DefaultAccessor) => {
                "is a property with an open or custom getter"
            }
            _ if getter.modifiers.has(Modifier::External) || self.is_in_snippet() && property.file != self.cx.file => {
                "is a public property of another module"
            }
            _ => return None,
        })
    }
}
