//! Classes, interfaces and objects.

use std::sync::Arc;

use super::Place;
use crate::syntax::ast::{
    Class, ClassKind, Constructor, ConstructorDelegation, EnumEntry, Ident, Member, Modifier, Modifiers, Supertype,
};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;
use crate::syntax::{Name, Span};

fn empty_class(modifiers: Modifiers, kind: ClassKind, name: Ident) -> Class {
    Class {
        span: name.span,
        modifiers,
        kind,
        name,
        type_parameters: Vec::new(),
        constructor: None,
        supertypes: Vec::new(),
        entries: Vec::new(),
        members: Vec::new(),
    }
}

impl Parser<'_> {
    /// `class Box<T>(val item: T) : Base() { … }`, `interface A`, `companion object { … }`
    pub(super) fn class(&mut self, start: Span, modifiers: Modifiers) -> Arc<Class> {
        let kind = match self.kind() {
            Kind::Class => ClassKind::Class,
            Kind::Interface => ClassKind::Interface,
            _ => ClassKind::Object,
        };
        let keyword = self.bump();
        let nameless = modifiers.has(Modifier::Companion) && !self.at_on_same_line(Kind::Identifier);
        let name = if nameless { Ident { name: Name::new_static("Companion"), span: keyword } } else { self.name() };
        let mut class = empty_class(modifiers, kind, name);
        class.type_parameters = self.type_parameters();
        class.constructor = self.primary_constructor();
        self.class_tail(start, class)
    }

    /// `object : Base(), Runnable { … }`
    pub(super) fn object_expression(&mut self) -> Arc<Class> {
        let name = Ident { name: Name::default(), span: self.bump() };
        self.class_tail(name.span, empty_class(Modifiers::default(), ClassKind::Object, name))
    }

    /// `: Base(), Runnable where T : Any { … }`
    fn class_tail(&mut self, start: Span, mut class: Class) -> Arc<Class> {
        if self.eat(Kind::Colon) {
            class.supertypes = self.comma_separated(Kind::End, Self::supertype);
        }
        self.type_constraints(&mut class.type_parameters);
        if self.eat(Kind::OpenBrace) {
            self.nested(|p| {
                if class.modifiers.has(Modifier::Enum) {
                    class.entries = p.enum_entries();
                }
                p.lines(|p| class.members.extend(p.member()));
            });
            self.expect(Kind::CloseBrace, "}");
        } else if class.name.name.is_empty() {
            self.expected("a class body");
        }
        class.span = self.since(start);
        Arc::new(class)
    }

    /// `(val item: T)`, `private constructor(item: T)`, or nothing.
    fn primary_constructor(&mut self) -> Option<Arc<Constructor>> {
        if !self.at_on_same_line(Kind::OpenParen) && self.text(self.after_modifiers(0)) != "constructor" {
            return None;
        }
        let (start, modifiers) = (self.span(), self.modifiers());
        self.eat_word("constructor");
        let parameters = self.parameters(true);
        Some(Arc::new(Constructor { span: self.since(start), modifiers, parameters, delegation: None, body: None }))
    }

    /// `Base(1)`, `Runnable`, `CoroutineScope by scope`
    fn supertype(&mut self) -> Supertype {
        let (start, ty) = (self.span(), self.ty());
        let arguments = self.at_on_same_line(Kind::OpenParen).then(|| self.arguments());
        let delegate = self.eat_word("by").then(|| {
            let outer = std::mem::replace(&mut self.trailing_lambdas, false);
            let delegate = self.expression();
            self.trailing_lambdas = outer;
            delegate
        });
        Supertype { span: self.since(start), ty, arguments, delegate }
    }

    /// `RED(1), GREEN(2) { … };`
    fn enum_entries(&mut self) -> Vec<Arc<EnumEntry>> {
        let mut entries = Vec::new();
        while self.nth(self.after_annotations(0)) == Kind::Identifier {
            let (start, modifiers, name) = (self.span(), self.modifiers(), self.name());
            let arguments = if self.at(Kind::OpenParen) { self.arguments() } else { Vec::new() };
            let body = self
                .at(Kind::OpenBrace)
                .then(|| self.class_tail(start, empty_class(Modifiers::default(), ClassKind::Object, name.clone())));
            entries.push(Arc::new(EnumEntry { span: self.since(start), modifiers, name, arguments, body }));
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        if !self.at(Kind::CloseBrace) {
            self.expect(Kind::Semicolon, ";");
        }
        entries
    }

    /// A declaration, `init { … }` or a secondary constructor.
    fn member(&mut self) -> Option<Member> {
        let (start, modifiers) = (self.span(), self.modifiers());
        if self.nth(1) == Kind::OpenBrace && self.eat_word("init") {
            return Some(Member::Init(Arc::new(self.block())));
        }
        if self.eat_word("constructor") {
            return Some(Member::Constructor(self.secondary_constructor(start, modifiers)));
        }
        let declaration = self.declaration(start, modifiers, Place::Class);
        if declaration.is_none() {
            self.error(self.span(), "expecting a member declaration");
        }
        declaration.map(Member::Declaration)
    }

    /// `constructor(a: Int) : this(a, 0) { … }`, after the keyword.
    fn secondary_constructor(&mut self, start: Span, modifiers: Modifiers) -> Arc<Constructor> {
        let parameters = self.parameters(true);
        let delegation = self.eat(Kind::Colon).then(|| {
            let (keyword, to_super) = (self.span(), self.eat(Kind::Super));
            if !to_super && !self.eat(Kind::This) {
                self.expected("'this' or 'super'");
            }
            let arguments = self.arguments();
            ConstructorDelegation { span: self.since(keyword), to_super, arguments }
        });
        let body = self.at(Kind::OpenBrace).then(|| self.block());
        Arc::new(Constructor { span: self.since(start), modifiers, parameters, delegation, body })
    }
}
