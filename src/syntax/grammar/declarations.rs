//! Functions, properties and type aliases.

use std::sync::Arc;

use crate::syntax::ast::{Body, Declaration, Function, Ident, Modifiers, Mutability, Parameter, Property, TypeAlias};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;
use crate::syntax::{Name, Span};

/// Where a declaration stands, which decides whether `get` and `set` after a property are its accessors.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    File,
    Class,
    Block,
}

impl Parser<'_> {
    /// Whether a declaration starts here, as opposed to an expression such as `object : A {}` or `fun() {}`.
    pub(super) fn at_declaration(&self) -> bool {
        let ahead = self.after_modifiers(0);
        match self.nth(ahead) {
            Kind::Val | Kind::Var | Kind::Class | Kind::Interface | Kind::Typealias => true,
            Kind::Object => self.nth(ahead + 1) == Kind::Identifier,
            Kind::Fun if self.nth(ahead + 1) == Kind::OpenParen => {
                matches!(self.nth(self.after_brackets(ahead + 1)), Kind::Dot | Kind::SafeDot)
            }
            Kind::Fun => true,
            _ => false,
        }
    }

    /// What follows the modifiers, which began at `start`.
    pub(super) fn declaration(&mut self, start: Span, modifiers: Modifiers, place: Place) -> Option<Declaration> {
        Some(match self.kind() {
            Kind::Class | Kind::Interface | Kind::Object => Declaration::Class(self.class(start, modifiers)),
            Kind::Fun => Declaration::Function(self.function(start, modifiers)),
            Kind::Val | Kind::Var => Declaration::Property(self.property(start, modifiers, place)),
            Kind::Typealias => Declaration::TypeAlias(self.type_alias(start, modifiers)),
            _ => return None,
        })
    }

    /// `fun <T> List<T>.second(): T = this[1]`, `fun(x: Int) { }`
    pub(super) fn function(&mut self, start: Span, modifiers: Modifiers) -> Arc<Function> {
        let keyword = self.bump();
        let mut type_parameters = self.type_parameters();
        let receiver = self.receiver_type();
        let anonymous = self.at(Kind::OpenParen);
        let name = if anonymous { Ident { name: Name::default(), span: keyword } } else { self.name() };
        let parameters = self.parameters(!anonymous);
        let result = self.type_annotation();
        self.type_constraints(&mut type_parameters);
        let body = self.function_body();
        let span = self.since(start);
        self.note(|extents| match &body {
            Some(Body::Block(block)) => extents.bodies.push((span, block.inside())),
            Some(Body::Expression(value)) => {
                extents.statements.push(value.span);
                extents.bodies.push((span, value.span));
            }
            None => {}
        });
        Arc::new(Function { span, modifiers, type_parameters, receiver, name, parameters, result, body })
    }

    /// `{ … }`, `= value`, or nothing.
    fn function_body(&mut self) -> Option<Body> {
        if self.at(Kind::OpenBrace) {
            return Some(Body::Block(self.block()));
        }
        self.eat(Kind::Assign).then(|| Body::Expression(self.expression()))
    }

    /// `(vararg names: String, private val count: Int = 0)`
    pub(super) fn parameters(&mut self, typed: bool) -> Vec<Parameter> {
        self.parenthesized_list(|p| {
            let start = p.span();
            let (modifiers, property, name, ty) = (p.modifiers(), p.mutability(), p.name(), p.type_annotation());
            if typed && ty.is_none() {
                p.error(name.span, "a parameter needs a type");
            }
            let default = p.eat(Kind::Assign).then(|| p.expression());
            Parameter { span: p.since(start), modifiers, property, name, ty, default }
        })
    }

    pub(super) fn mutability(&mut self) -> Option<Mutability> {
        if self.eat(Kind::Val) { Some(Mutability::Val) } else { self.eat(Kind::Var).then_some(Mutability::Var) }
    }

    /// `var count: Int = 0 private set`, `val <T> List<T>.second get() = this[1]`, `val text by lazy { "" }`
    fn property(&mut self, start: Span, modifiers: Modifiers, place: Place) -> Arc<Property> {
        let mutability = self.mutability().unwrap_or(Mutability::Val);
        let mut type_parameters = self.type_parameters();
        let (receiver, name, ty) = (self.receiver_type(), self.name(), self.type_annotation());
        self.type_constraints(&mut type_parameters);
        let delegate = self.eat_word("by").then(|| self.expression());
        let initializer = (delegate.is_none() && self.eat(Kind::Assign)).then(|| self.expression());
        let (mut getter, mut setter) = (None, None);
        while self.at_accessor(place) {
            self.eat(Kind::Semicolon);
            let accessor = self.accessor();
            let slot = if accessor.name.name == "get" { &mut getter } else { &mut setter };
            let span = accessor.name.span;
            if slot.replace(accessor).is_some() {
                self.error(span, "the property already has this accessor");
            }
        }
        let span = self.since(start);
        Arc::new(Property {
            span,
            modifiers,
            mutability,
            type_parameters,
            receiver,
            name,
            ty,
            initializer,
            delegate,
            getter,
            setter,
        })
    }

    fn at_accessor(&self, place: Place) -> bool {
        if place == Place::Block {
            return false;
        }
        let first = usize::from(self.at(Kind::Semicolon));
        let word = self.after_modifiers(first);
        if self.nth(word) != Kind::Identifier || !matches!(self.text(word), "get" | "set") {
            return false;
        }
        // Among a snippet's bare statements, `get("/")` and `set.add(1)` are not accessors.
        let has_body = || {
            self.nth(word + 1) == Kind::OpenParen
                && matches!(self.nth(word + 2), Kind::CloseParen | Kind::Identifier)
                && matches!(self.nth(self.after_brackets(word + 1)), Kind::Assign | Kind::OpenBrace | Kind::Colon)
        };
        place == Place::Class || word > first || has_body()
    }

    /// `get() = field`, `set(value) { … }`, `private set`
    fn accessor(&mut self) -> Arc<Function> {
        let start = self.span();
        let (modifiers, name) = (self.modifiers(), self.name());
        let (mut parameters, mut result, mut body) = (Vec::new(), None, None);
        if self.at_on_same_line(Kind::OpenParen) {
            (parameters, result, body) = (self.parameters(false), self.type_annotation(), self.function_body());
            if parameters.len() != usize::from(name.name == "set") {
                self.error(name.span, "a getter has no parameters, and a setter has one");
            }
        }
        let (span, type_parameters) = (self.since(start), Vec::new());
        Arc::new(Function { span, modifiers, type_parameters, receiver: None, name, parameters, result, body })
    }

    /// `typealias Handler<T> = (T) -> Unit`
    fn type_alias(&mut self, start: Span, modifiers: Modifiers) -> Arc<TypeAlias> {
        self.bump();
        let (name, type_parameters) = (self.name(), self.type_parameters());
        self.expect(Kind::Assign, "=");
        let target = self.ty();
        Arc::new(TypeAlias { span: self.since(start), modifiers, name, type_parameters, target })
    }
}
