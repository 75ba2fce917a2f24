//! Finds the top-level declarations of a library file, and reads no more of each than up to its name.
//!
//! This leans on the library's layout: each starts a line, and all its other lines are indented or start with a bracket.

use super::{Kind, Lexer, Token};
use crate::syntax::{Name, Span};

pub struct Outline {
    /// The file's annotations, package and imports.
    pub header: Span,
    /// The name and the whole text of each, from its KDoc on.
    pub declarations: Vec<(Name, Span)>,
}

pub fn outline(text: &str) -> Outline {
    let mut outline = Outline { header: Span::default(), declarations: Vec::new() };
    let mut lexer = Lexer::new(text, 0);
    loop {
        let start = lexer.at;
        let Some(first) = lexer.next_token() else { return outline };
        let is_header = first.kind == Kind::Package
            || first.span.slice(text) == "import"
            || text[first.span.start as usize..].starts_with("@file:");
        let name = if is_header { None } else { lexer.declared_name(first) };
        lexer.skip_to_margin();
        match name {
            Some(name) => {
                outline.declarations.push((name.slice(text).trim_matches('`').into(), lexer.span_from(start)))
            }
            None => outline.header = lexer.span_from(0),
        }
    }
}

impl Lexer<'_> {
    /// Of a string, only some of the tokens are given.
    fn next_token(&mut self) -> Option<Token> {
        self.out.tokens.clear();
        while self.out.tokens.is_empty() && self.at < self.text.len() {
            self.step();
        }
        self.out.tokens.pop()
    }

    /// The `second` of `@Native("a") fun <T> List<T>.second(`, and the `Job` of `interface Job`.
    fn declared_name(&mut self, first: Token) -> Option<Span> {
        let (mut previous, mut angles, mut is_callable) = (first, 0, false);
        loop {
            let is_outermost = self.open.is_empty() && angles == 0;
            let token = self.next_token()?;
            match (previous.kind, token.kind) {
                (_, Kind::Less) => angles += 1,
                (_, Kind::Greater) => angles -= 1,
                _ => {}
            }
            match (previous.kind, token.kind) {
                _ if !is_outermost => {}
                (Kind::Class | Kind::Interface | Kind::Object | Kind::Typealias, _) => return Some(token.span),
                (Kind::Fun | Kind::Val | Kind::Var, _) => is_callable = true,
                (Kind::Identifier, Kind::OpenParen | Kind::Colon | Kind::Assign) if is_callable => {
                    return Some(previous.span);
                }
                _ => {}
            }
            previous = token;
        }
    }

    /// Goes to the next line that starts with a word, an annotation or a comment.
    fn skip_to_margin(&mut self) {
        let starts = self.text[self.at..].match_indices('\n').map(|(offset, _)| self.at + offset + 1);
        let is_at_margin = |start: &usize| matches!(self.text.as_bytes().get(*start), Some(b'a'..=b'z' | b'@' | b'/'));
        self.at = starts.into_iter().find(is_at_margin).unwrap_or(self.text.len());
        self.open.clear();
    }
}
