//! Types, type arguments and type parameters.

use crate::syntax::ast::{FunctionType, TypeArgument, TypeKind, TypeParameter, TypeRef, TypeSegment, Variance};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;
use crate::syntax::{Dialect, MAX_NESTING, Span};

impl Parser<'_> {
    /// `: Int`
    pub(super) fn type_annotation(&mut self) -> Option<TypeRef> {
        self.eat(Kind::Colon).then(|| self.ty())
    }

    /// `List<T>?`, `T & Any`, `suspend Scope.(Int) -> Unit`
    pub(super) fn ty(&mut self) -> TypeRef {
        self.nested(|p| {
            p.leading_annotations();
            let start = p.span();
            let is_suspend = matches!(p.nth(1), Kind::OpenParen | Kind::Identifier) && p.eat_word("suspend");
            if p.at(Kind::OpenParen) && p.nth(p.after_brackets(0)) == Kind::Arrow {
                return p.function_type(start, is_suspend, None);
            }
            let ty = p.simple_type(false);
            if matches!(p.kind(), Kind::Dot | Kind::SafeDot) && p.nth(1) == Kind::OpenParen {
                let receiver = p.receiver_dot(ty);
                return p.function_type(start, is_suspend, Some(receiver));
            }
            if is_suspend {
                p.error(start, "only a function type can be 'suspend'");
            }
            if p.eat(Kind::Ampersand) {
                let right = p.ty();
                return TypeRef { span: p.since(start), kind: TypeKind::Intersection(Box::new(ty), Box::new(right)) };
            }
            ty
        })
    }

    /// `(name: String, Int) -> Unit`
    fn function_type(&mut self, start: Span, is_suspend: bool, receiver: Option<TypeRef>) -> TypeRef {
        let parameters = self.parenthesized_list(|p| {
            let name = (p.nth(1) == Kind::Colon).then(|| (p.name(), p.bump()).0);
            (name, p.ty())
        });
        self.expect(Kind::Arrow, "->");
        let function = FunctionType { is_suspend, receiver, parameters, result: self.ty() };
        TypeRef { span: self.since(start), kind: TypeKind::Function(Box::new(function)) }
    }

    /// `A.B<C>?`, `(() -> Unit)?`. Where it `precedes_name`, the last `.name` is left for the declaration.
    pub(super) fn simple_type(&mut self, precedes_name: bool) -> TypeRef {
        let start = self.span();
        let mut ty =
            if self.at(Kind::OpenParen) { self.parenthesized(Self::ty) } else { self.named_type(precedes_name) };
        if self.dialect == Dialect::Library && self.at(Kind::Not) && self.touches_previous(0) {
            ty = TypeRef { span: start.to(self.bump()), kind: TypeKind::Platform(Box::new(ty)) };
        }
        if self.at_on_same_line(Kind::Question) {
            while self.eat(Kind::Question) {}
            ty = TypeRef { span: self.since(start), kind: TypeKind::Nullable(Box::new(ty)) };
        }
        ty
    }

    /// `Map.Entry<K, V>`
    pub(super) fn named_type(&mut self, precedes_name: bool) -> TypeRef {
        let start = self.span();
        if !self.at(Kind::Identifier) {
            self.expected("a type");
            return TypeRef { span: Span::empty(start.start), kind: TypeKind::Error };
        }
        let mut segments = Vec::with_capacity(1);
        loop {
            let name = self.bump_name();
            let has_arguments = self.at_on_same_line(Kind::Less) && self.nth(1) != Kind::Number;
            segments
                .push(TypeSegment { name, arguments: if has_arguments { self.type_arguments() } else { Vec::new() } });
            let goes_on = self.at(Kind::Dot) && self.nth(1) == Kind::Identifier;
            if !goes_on || precedes_name && !self.continues_type(2) {
                return TypeRef { span: self.since(start), kind: TypeKind::Named(segments) };
            }
            self.bump();
        }
    }

    fn continues_type(&self, ahead: usize) -> bool {
        let token = self.token(ahead);
        matches!(token.kind, Kind::Dot | Kind::SafeDot | Kind::Less | Kind::Question | Kind::Not)
            && !token.after_newline
    }

    /// The `List<T>.` of `fun List<T>.second()`, if there is one.
    pub(super) fn receiver_type(&mut self) -> Option<TypeRef> {
        self.leading_annotations();
        let present = match self.kind() {
            Kind::Identifier => self.continues_type(1),
            Kind::OpenParen => self.continues_type(self.after_brackets(0)),
            _ => false,
        };
        present.then(|| {
            let ty = self.simple_type(true);
            self.receiver_dot(ty)
        })
    }

    /// The dot after a receiver type. In `T?.name` it is one token with the question mark.
    fn receiver_dot(&mut self, ty: TypeRef) -> TypeRef {
        if self.at(Kind::SafeDot) {
            let span = Span::new(ty.span.start, self.bump().end - 1);
            return TypeRef { span, kind: TypeKind::Nullable(Box::new(ty)) };
        }
        self.expect(Kind::Dot, ".");
        ty
    }

    /// `<A, out B, *>`
    pub(super) fn type_arguments(&mut self) -> Vec<TypeArgument> {
        self.angled(|p| {
            if p.at(Kind::Star) {
                return TypeArgument::Star(p.bump());
            }
            let variance = if p.eat(Kind::In) {
                Variance::In
            } else if matches!(p.nth(1), Kind::Identifier | Kind::OpenParen | Kind::At) && p.eat_word("out") {
                Variance::Out
            } else {
                Variance::Invariant
            };
            TypeArgument::Type(variance, p.ty())
        })
    }

    /// At a `<` in an expression: how far ahead the token after its `>` is, if only types stand between them.
    pub(super) fn after_type_arguments(&self, mut ahead: usize) -> Option<usize> {
        use Kind::*;
        let (mut angles, mut parentheses) = (0, 0_usize);
        loop {
            match self.nth(ahead) {
                Less if angles < MAX_NESTING => angles += 1,
                Greater if angles == 1 => return (parentheses == 0).then_some(ahead + 1),
                Greater => angles -= 1,
                OpenParen => parentheses += 1,
                CloseParen => parentheses = parentheses.checked_sub(1)?,
                At => ahead = self.after_annotations(ahead) - 1,
                Identifier if self.nth(ahead + 1) == Identifier && !matches!(self.text(ahead), "out" | "suspend") => {
                    return None;
                }
                Identifier | In | Dot | SafeDot | Comma | Colon | Question | Not | Star | Arrow | Ampersand => {}
                _ => return None,
            }
            ahead += 1;
        }
    }

    /// `<reified T : Any, out R>`, or nothing.
    pub(super) fn type_parameters(&mut self) -> Vec<TypeParameter> {
        if !self.at(Kind::Less) {
            return Vec::new();
        }
        self.angled(|p| TypeParameter {
            modifiers: p.modifiers(),
            name: p.name(),
            bounds: p.type_annotation().into_iter().collect(),
        })
    }

    /// `where T : A, T : B`, or nothing.
    pub(super) fn type_constraints(&mut self, parameters: &mut [TypeParameter]) {
        if self.nth(2) != Kind::Colon || !self.eat_word("where") {
            return;
        }
        loop {
            let name = self.name();
            self.expect(Kind::Colon, ":");
            let bound = self.ty();
            match parameters.iter_mut().find(|parameter| parameter.name.name == name.name) {
                Some(parameter) => parameter.bounds.push(bound),
                None => self.error(name.span, &format!("'{}' is not a type parameter of this declaration", name.name)),
            }
            if !self.eat(Kind::Comma) {
                return;
            }
        }
    }

    fn angled<T>(&mut self, item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.bump();
        let items = self.enclosed(false, |p| p.comma_separated(Kind::Greater, item));
        if items.is_empty() {
            self.expected("a type");
        }
        self.expect(Kind::Greater, ">");
        items
    }
}
