//! What an editor asks about one place in a snippet. The snippet is checked as usual, while a `Cursor` keeps what the
//! checker meets at that place; the answer is made from that afterwards, when all types are solved.

mod completion;
mod describe;
mod hover;
mod imports;
mod overrides;
mod spelling;

pub use completion::{Completion, CompletionKind, Completions};
pub use describe::Description;

use super::calls::{Receiver, Request};
use super::scope::Scope;
use super::ty::Substitution;
use super::*;
use crate::order::Arrange;
use crate::syntax::ast::{Ident, TypeSegment};
use crate::unicode;

pub struct Cursor {
    /// The name that it is on.
    name: Ident,
    meaning: Option<Meaning>,
    /// The first place where that name was looked for.
    lookup: Option<(Lookup, Scope)>,
    /// The call that has that name as a whole argument.
    call: Option<Request>,
}

pub enum Meaning {
    Function(FunctionId, Substitution),
    /// With its type at that place.
    Local(LocalId, Type),
    Parameter(Type),
    This(Type),
    Classifier(Symbol),
}

enum Lookup {
    Value(Box<Request>),
    /// With the names before its dot.
    Type(Vec<Ident>),
}

impl Library {
    fn check_at(&self, source: &str, span: Span) -> Option<(Module, Cursor)> {
        let name = Ident { name: span.slice(source).trim_matches('`').into(), span };
        let cursor = Some(Box::new(Cursor { name, meaning: None, lookup: None, call: None }));
        let (mut module, _) = Module { cursor, ..self.module() }.checked(source);
        let cursor = module.cursor.take()?;
        module.cx.file = module.symbols[module.entry].file;
        Some((module, *cursor))
    }
}

impl Module {
    fn cursor_on(&mut self, name: &str, span: Span) -> Option<&mut Cursor> {
        let cursor = self.cursor.as_deref_mut().filter(|it| it.name.span == span && it.name.name == name)?;
        self.symbols[self.cx.file].is_snippet.then_some(cursor)
    }

    pub(crate) fn note_meaning(&mut self, name: &str, span: Span, meaning: impl FnOnce() -> Meaning) {
        if let Some(cursor) = self.cursor_on(name, span) {
            cursor.meaning = Some(meaning());
        }
    }

    fn note_lookup(&mut self, name: &Ident, lookup: impl FnOnce() -> Lookup) {
        if self.cursor.is_some() {
            let scope = self.cx.scope.clone();
            self.cursor_on(&name.name, name.span).map(|cursor| cursor.lookup.get_or_insert_with(|| (lookup(), scope)));
        }
    }

    pub(crate) fn note_request(&mut self, request: &Request) {
        self.note_lookup(&request.name, || Lookup::Value(Box::new(request.clone())));
        if let Some(cursor) = self.cursor.as_deref_mut().filter(|cursor| cursor.call.is_none())
            && request.arguments.iter().any(|it| it.span == cursor.name.span && it.name.is_none())
            && self.symbols[self.cx.file].is_snippet
        {
            cursor.call = Some(request.clone());
        }
    }

    pub(crate) fn note_type_lookup(&mut self, path: &[TypeSegment], name: &Ident) {
        let prefix = path.iter().map(|segment| segment.name.clone()).take_while(|it| it != name);
        self.note_lookup(name, || Lookup::Type(prefix.collect()));
    }

    /// Of a call that does not resolve, as half-typed ones often do not, checks the lambda that holds the cursor.
    pub(crate) fn check_lambda_at_cursor(&mut self, request: &Request) {
        let Some(at) = self.cursor.as_ref().map(|cursor| cursor.name.span.start) else { return };
        let argument = request.arguments.iter().find(|argument| argument.span.contains(at));
        if let Some(index) = argument.and_then(|argument| self.as_postponed(&argument.value)) {
            self.check_postponed(index);
        }
    }

    /// The `fun interface` that a function is the made-up constructor of.
    fn converts_to(&self, function: FunctionId) -> Option<ClassId> {
        self.symbols[function].result.class().filter(|class| self.sam_constructors.get(class) == Some(&function))
    }

    /// Every name that could mean something after a receiver, and many that turn out not to.
    fn names_in_reach(&mut self, receiver: &Receiver, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Name> {
        let mut types: Vec<Type> = self.implicit_receivers(Span::default()).into_iter().map(|it| it.value.ty).collect();
        let mut names: Vec<Name> = Vec::new();
        match receiver {
            Receiver::Value(value) | Receiver::Super(value) => types.push(value.ty.clone()),
            Receiver::Static(super::imports::Container::Class(class), _) => {
                types.extend([Some(*class), self.symbols[*class].companion].into_iter().flatten().map(Type::of));
            }
            _ => {}
        }
        for entry in self.cx.scope.with_variables() {
            match entry {
                scope::Entry::Variable(name, _) | scope::Entry::Symbol(name, _) => names.push(name.clone()),
                scope::Entry::Statics(class) => types.push(Type::of(*class)),
                scope::Entry::TypeParameters(all) => names.extend(all.iter().map(|it| self.symbols[*it].name.clone())),
                _ => {}
            }
        }
        let classes = types.iter().flat_map(|ty| self.class_bounds(ty)).filter_map(|ty| ty.class());
        for ancestor in classes.flat_map(|class| &self.symbols[class].ancestors).filter_map(Type::class) {
            for name in self.symbols[ancestor].members.keys() {
                names.push(name.clone());
                names.extend(property_of_getter(name).filter(|_| self.symbols.is_java(ancestor)));
            }
        }
        names.extend(self.top_level_names().filter(|name| is_wanted(name)).cloned());
        names.retain(|name| {
            is_wanted(name) && name.starts_with(|first: char| first == '_' || unicode::is_alphabetic(first))
        });
        names.arrange_by(Clone::clone);
        names.dedup();
        names
    }
}

/// `name` for `getName`.
fn property_of_getter(getter: &str) -> Option<Name> {
    let (first, rest) = getter.strip_prefix("get")?.split_at_checked(1)?;
    Some(format!("{}{rest}", first.to_ascii_lowercase()).into())
}
