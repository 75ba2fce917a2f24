//! What is in sight at a place in the code: a chain of entries, innermost first, that is cheap to keep.

use std::fmt;
use std::sync::Arc;

use super::tree::Label;
use super::{ClassId, LocalId, PropertyId, Symbol, Type, TypeParameterId};
use crate::syntax::{Name, Span};

#[derive(Clone, Default)]
pub struct Scope(Option<Arc<Node>>);

struct Node {
    entry: Entry,
    parent: Scope,
    /// The parent, less the variables that it starts with: most searches need none of them.
    shortcut: Scope,
    length: u32,
}

pub enum Entry {
    TypeParameters(Vec<TypeParameterId>),
    /// The nested classes, the companion and the enum entries of a class and of its superclasses.
    Statics(ClassId),
    /// The start of an inner class: further out, `this` is reached through its field.
    Inner(ClassId),
    /// `this@label`, with the class if it is a class's own.
    Receiver(LocalId, Name, Option<ClassId>),
    Variable(Name, LocalId),
    /// A local function or class.
    Symbol(Name, Symbol),
    /// `field`, in an accessor.
    Field(PropertyId),
    /// The top-level properties of a snippet without `main`, which shadow the receiver of its wrapper.
    ScriptProperties,
    Frame(Frame),
    Loop(Label, Option<Name>),
}

/// The start of a body.
#[derive(Clone)]
pub struct Frame {
    pub kind: FrameKind,
    pub label: Label,
    /// What `return@name` calls it.
    pub name: Name,
    pub span: Span,
    pub result: Type,
    pub is_suspend: bool,
    /// Its extension receiver.
    pub receiver: Option<LocalId>,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// Named or anonymous, an accessor or a secondary constructor.
    Function,
    /// A function with `= value` and no result type, in which `return` is not allowed.
    InferredFunction,
    Lambda,
    Initializer,
    DefaultArgument,
}

/// What the function that a lambda is passed to does with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passing {
    /// Its code becomes part of the body around it, so it may suspend and jump as that body may.
    pub is_inlined: bool,
    pub calls: Calls,
    /// It runs while a monitor or a lock is held.
    pub is_critical_section: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calls {
    /// At any time, even after the call has returned.
    #[default]
    Whenever,
    /// Any number of times, before the call returns.
    InPlace,
    AtMostOnce,
    ExactlyOnce,
}

impl Scope {
    pub fn with(&self, entry: Entry) -> Scope {
        let (shortcut, length) = (self.without_variables().clone(), self.length() + 1);
        Scope(Some(Arc::new(Node { entry, parent: self.clone(), shortcut, length })))
    }

    fn length(&self) -> u32 {
        self.0.as_ref().map_or(0, |node| node.length)
    }

    fn without_variables(&self) -> &Scope {
        match self.0.as_deref() {
            Some(Node { entry: Entry::Variable(..), shortcut, .. }) => shortcut,
            _ => self,
        }
    }

    pub fn with_type_parameters(&self, parameters: &[TypeParameterId]) -> Scope {
        if parameters.is_empty() { self.clone() } else { self.with(Entry::TypeParameters(parameters.to_vec())) }
    }

    pub fn push(&mut self, entry: Entry) {
        *self = self.with(entry);
    }

    pub fn with_variables(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.0.as_deref(), |node| node.parent.0.as_deref()).map(|node| &node.entry)
    }

    /// All entries but the variables, each with its index among all.
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &Entry)> {
        let nodes = std::iter::successors(self.without_variables().0.as_deref(), |node| node.shortcut.0.as_deref());
        nodes.map(|node| (self.length() - node.length, &node.entry))
    }

    /// All but the variables.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.numbered().map(|(_, entry)| entry)
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.entries().filter_map(|entry| match entry {
            Entry::Frame(frame) => Some(frame),
            _ => None,
        })
    }

    /// The classes whose text this place is in.
    pub fn classes(&self) -> impl Iterator<Item = ClassId> {
        self.entries().filter_map(|entry| match entry {
            Entry::Statics(class) => Some(*class),
            _ => None,
        })
    }

    /// The entries between this place and the declaration of a variable.
    pub fn since(&self, local: LocalId) -> impl Iterator<Item = &Entry> {
        self.with_variables().take_while(move |entry| !matches!(entry, Entry::Variable(_, id) if *id == local))
    }

    /// The bodies that have begun since the declaration of a variable, innermost first.
    pub fn frames_since(&self, local: LocalId) -> impl Iterator<Item = &Frame> {
        self.since(local).filter_map(|entry| match entry {
            Entry::Frame(frame) => Some(frame),
            _ => None,
        })
    }
}

/// A block may declare more variables than the stack has room to drop by recursion.
impl Drop for Scope {
    fn drop(&mut self) {
        while let Some(mut node) = self.0.take().and_then(Arc::into_inner) {
            self.0 = node.parent.0.take();
        }
    }
}

impl fmt::Debug for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Scope")
    }
}
