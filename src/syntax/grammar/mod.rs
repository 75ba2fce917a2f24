//! Kotlin's grammar: one function a production, with a sample above it.

mod classes;
mod control;
mod declarations;
mod expressions;
mod literals;
mod modifiers;
mod statements;
mod types;

use super::ast::{File, Ident, Import};
use super::lexer::Kind;
use super::parser::Parser;
use declarations::Place;

impl Parser<'_> {
    /// `@file:OptIn(A::class) package a.b import c.* fun main() {}`
    pub fn file(&mut self) -> File {
        let mut file = File::default();
        while self.at(Kind::At) && self.text(1) == "file" {
            self.annotations(&mut file.annotations);
        }
        if self.eat(Kind::Package) {
            file.package = self.path();
        }
        loop {
            self.lines(|p| {
                if p.at_word("import") && p.nth(1) == Kind::Identifier {
                    if !file.statements.is_empty() {
                        p.error(p.span(), "imports are only allowed at the beginning of the file");
                    }
                    file.imports.push(p.import());
                } else {
                    file.statements.push(p.terminated_statement(Place::File));
                }
            });
            if self.at(Kind::End) {
                let extents = self.extents.take().unwrap_or_default();
                return File { assigned_names: std::mem::take(&mut self.assigned_names), extents, ..file };
            }
            let brace = self.bump();
            self.error(brace, "this '}' closes nothing");
        }
    }

    /// `kotlinx.coroutines.flow`
    fn path(&mut self) -> Vec<Ident> {
        let mut path = vec![self.name()];
        while self.nth(1) != Kind::Star && self.eat(Kind::Dot) {
            path.push(self.name());
        }
        path
    }

    /// `import a.b.*`, `import a.b.c as d`
    fn import(&mut self) -> Import {
        let start = self.bump();
        let path = self.path();
        let wildcard = self.eat(Kind::Dot) && self.eat(Kind::Star);
        let alias = (!wildcard && self.eat(Kind::As)).then(|| self.name());
        Import { span: self.since(start), path, wildcard, alias }
    }
}
