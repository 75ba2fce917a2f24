//! Annotations and modifier keywords.

use crate::syntax::ast::{Annotation, Modifier, Modifiers};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;

impl Parser<'_> {
    /// The modifier that the token `ahead` is. A word such as `data` or `value` is one only before more of a declaration.
    fn modifier_at(&self, ahead: usize) -> Option<Modifier> {
        use Kind::*;
        match (self.nth(ahead), self.nth(ahead + 1)) {
            (Fun, Interface) => Some(Modifier::Fun),
            (Identifier | In, Identifier | At | Class | Interface | Object | Fun | Val | Var | Typealias) => {
                Modifier::from_text(self.text(ahead))
            }
            _ => None,
        }
    }

    /// How far ahead the first token after the annotation at `ahead` is.
    fn after_annotation(&self, mut ahead: usize) -> usize {
        ahead += 1;
        while self.nth(ahead) == Kind::Identifier && matches!(self.nth(ahead + 1), Kind::Dot | Kind::Colon) {
            ahead += 2;
        }
        ahead += usize::from(self.nth(ahead) == Kind::Identifier);
        let brackets = matches!(self.nth(ahead), Kind::OpenParen | Kind::OpenBracket) && self.touches_previous(ahead);
        if brackets { self.after_brackets(ahead) } else { ahead }
    }

    pub(super) fn after_annotations(&self, mut ahead: usize) -> usize {
        while self.nth(ahead) == Kind::At {
            ahead = self.after_annotation(ahead);
        }
        ahead
    }

    pub(super) fn after_modifiers(&self, mut ahead: usize) -> usize {
        loop {
            ahead = self.after_annotations(ahead);
            if self.modifier_at(ahead).is_none() {
                return ahead;
            }
            ahead += 1;
        }
    }

    /// `@Volatile private lateinit`
    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers { doc: self.doc(), ..Modifiers::default() };
        loop {
            if self.at(Kind::At) {
                self.annotations(&mut modifiers.annotations);
            } else if let Some(modifier) = self.modifier_at(0) {
                modifiers.keywords.push((modifier, self.bump()));
            } else {
                return modifiers;
            }
        }
    }

    pub(super) fn leading_annotations(&mut self) -> Vec<Annotation> {
        let mut annotations = Vec::new();
        while self.at(Kind::At) {
            self.annotations(&mut annotations);
        }
        annotations
    }

    /// `@OptIn(A::class)`, `@field:Volatile`, `@[A B]`
    pub(super) fn annotations(&mut self, annotations: &mut Vec<Annotation>) {
        let start = self.bump();
        let target = (self.nth(1) == Kind::Colon).then(|| (self.name(), self.bump()).0);
        let several = self.eat(Kind::OpenBracket);
        loop {
            let class = self.nested(|p| p.named_type(false));
            let has_arguments = self.at(Kind::OpenParen) && self.touches_previous(0);
            let arguments = if has_arguments { self.arguments() } else { Vec::new() };
            annotations.push(Annotation {
                span: self.since(start),
                target: target.clone(),
                class,
                arguments: arguments.into(),
            });
            if !several || !self.at(Kind::Identifier) {
                break;
            }
        }
        if several {
            self.expect(Kind::CloseBracket, "]");
        }
    }
}
