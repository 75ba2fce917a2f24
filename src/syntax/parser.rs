//! A cursor over the tokens, with what every production needs: lookahead, errors, recovery and the depth limit.

use super::ast::{Extents, Ident};
use super::lexer::{Kind, Lexed, Token};
use super::{Diagnostic, Dialect, MAX_ERRORS, MAX_TREE_DEPTH, Name, Span, TextEdit, too_deep};

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    docs: Vec<(usize, Span)>,
    pub dialect: Dialect,
    pub errors: Vec<Diagnostic>,
    pub assigned_names: Vec<Ident>,
    /// None in the library.
    pub extents: Option<Extents>,
    position: usize,
    /// Whether a line break can end an expression here; inside parentheses it cannot.
    newlines: bool,
    /// False after `by` in a class header, where a brace opens the class's body.
    pub trailing_lambdas: bool,
    /// Set by an error and cleared by the next statement, so that one slip is one message.
    recovering: bool,
    /// Set by a limit. Nothing is reported after it.
    stopped: bool,
    depth: u32,
    /// The depth of the deepest node of the subtree being parsed.
    deepest: u32,
}

/// Most lists in a tree have one or two items, and `Vec` would make room for four.
pub fn push_tightly<T>(items: &mut Vec<T>, item: T) {
    if items.len() < 2 {
        items.reserve_exact(1);
    }
    items.push(item);
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, lexed: Lexed, dialect: Dialect) -> Parser<'a> {
        Parser {
            text,
            tokens: lexed.tokens,
            docs: lexed.docs,
            dialect,
            errors: lexed.errors,
            assigned_names: Vec::new(),
            extents: (dialect == Dialect::Snippet).then(Extents::default),
            position: 0,
            newlines: true,
            trailing_lambdas: true,
            recovering: false,
            stopped: lexed.cut_short,
            depth: 0,
            deepest: 0,
        }
    }

    pub fn token(&self, ahead: usize) -> Token {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub fn nth(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    pub fn kind(&self) -> Kind {
        self.tokens[self.position].kind
    }

    pub fn span(&self) -> Span {
        self.tokens[self.position].span
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn text(&self, ahead: usize) -> &'a str {
        self.token(ahead).span.slice(self.text)
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.at(Kind::Identifier) && self.text(0) == word
    }

    /// Whether no space stands before the token `ahead`.
    pub fn touches_previous(&self, ahead: usize) -> bool {
        let end = if ahead == 0 { self.previous_end() } else { self.token(ahead - 1).span.end };
        self.token(ahead).span.start == end
    }

    pub fn on_new_line(&self) -> bool {
        self.newlines && self.tokens[self.position].after_newline
    }

    pub fn is_last_on_line(&self) -> bool {
        self.token(1).after_newline
    }

    pub fn at_on_same_line(&self, kind: Kind) -> bool {
        self.at(kind) && !self.on_new_line()
    }

    /// How far ahead the token after the partner of the bracket at `ahead` is.
    pub fn after_brackets(&self, mut ahead: usize) -> usize {
        let mut open = 0;
        loop {
            let kind = self.nth(ahead);
            open += i32::from(kind.opens()) - i32::from(kind.closes());
            ahead += 1;
            if open <= 0 || kind == Kind::End {
                return ahead;
            }
        }
    }

    pub fn doc(&self) -> Option<Span> {
        let after = self.docs.partition_point(|(token, _)| *token <= self.position);
        self.docs[..after].last().filter(|(token, _)| *token == self.position).map(|(_, span)| *span)
    }

    pub fn bump(&mut self) -> Span {
        let span = self.span();
        self.skip(1);
        span
    }

    pub fn skip(&mut self, count: usize) {
        self.position = (self.position + count).min(self.tokens.len() - 1);
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        self.skip(usize::from(found));
        found
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        self.skip(usize::from(found));
        found
    }

    fn previous_end(&self) -> u32 {
        self.position.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end)
    }

    /// From the start of `first` to the end of the last token taken.
    pub fn since(&self, first: Span) -> Span {
        Span::new(first.start, self.previous_end().max(first.start))
    }

    pub fn note(&mut self, note: impl FnOnce(&mut Extents)) {
        if let Some(extents) = &mut self.extents {
            note(extents);
        }
    }

    /// Takes the current token, whatever it is, as a name.
    pub fn bump_name(&mut self) -> Ident {
        let text = self.text(0);
        Ident { name: Name::new(if text.starts_with('`') { text.trim_matches('`') } else { text }), span: self.bump() }
    }

    pub fn name(&mut self) -> Ident {
        if self.at(Kind::Identifier) {
            return self.bump_name();
        }
        self.expected("a name");
        Ident { name: Name::default(), span: Span::empty(self.previous_end()) }
    }

    pub fn report(&mut self, error: Diagnostic) {
        if !self.recovering && !self.stopped {
            self.errors.push(error);
        }
        self.recovering = true;
        if self.errors.len() >= MAX_ERRORS {
            self.stop();
        }
    }

    pub fn error(&mut self, span: Span, message: &str) {
        self.report(Diagnostic::error(span, format!("syntax error: {message}")));
    }

    /// Like kotlinc, blames the end of the last token for what is missing, and not the line that follows.
    fn missing(&self, what: &str) -> Diagnostic {
        Diagnostic::error(Span::empty(self.previous_end()), format!("syntax error: expecting {what}"))
    }

    pub fn expected(&mut self, what: &str) {
        self.report(self.missing(what));
    }

    pub fn expect(&mut self, kind: Kind, text: &str) -> bool {
        let found = self.eat(kind);
        if !found {
            let mut error = self.missing(&format!("'{text}'"));
            if kind.closes() && (self.token(0).after_newline || self.kind().closes()) {
                error = error.with_fix(format!("Insert {text}"), vec![TextEdit::insert(self.previous_end(), text)]);
            }
            self.report(error);
        }
        found
    }

    fn stop(&mut self) {
        self.stopped = true;
        self.position = self.tokens.len() - 1;
    }

    /// Parses a subtree. Every cycle in the grammar passes through here, which bounds the recursion.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        self.deepen();
        let result = parse(self);
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
        result
    }

    /// Notes that the subtree so far becomes the child of a new node.
    pub fn deepen(&mut self) {
        self.deepest += 1;
        if self.deepest > MAX_TREE_DEPTH {
            self.recovering = false;
            self.report(too_deep(self.span()));
            self.stop();
        }
    }

    /// Parses what stands between two brackets, where `newlines` says whether line breaks matter.
    pub fn enclosed<T>(&mut self, newlines: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.newlines, self.trailing_lambdas);
        (self.newlines, self.trailing_lambdas) = (newlines, true);
        let result = parse(self);
        (self.newlines, self.trailing_lambdas) = outer;
        result
    }

    /// `( … )`
    pub fn parenthesized<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let opened = self.expect(Kind::OpenParen, "(");
        let result = self.enclosed(false, parse);
        if opened
            && !self.at(Kind::CloseParen)
            && let Some(ahead) = self.next_close_paren()
        {
            self.expected("',' or ')'");
            self.skip(ahead);
        }
        self.expect(Kind::CloseParen, ")");
        result
    }

    /// How far ahead the open parenthesis is closed, unless the block around it ends first.
    fn next_close_paren(&self) -> Option<usize> {
        let mut ahead = 0;
        while !self.nth(ahead).closes() && self.nth(ahead) != Kind::End {
            ahead = self.after_brackets(ahead);
        }
        (self.nth(ahead) == Kind::CloseParen).then_some(ahead)
    }

    /// `a, b,` up to but not including `close`.
    pub fn comma_separated<T>(&mut self, close: Kind, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.at(close) {
            push_tightly(&mut items, item(self));
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        items
    }

    /// `(a, b,)`
    pub fn parenthesized_list<T>(&mut self, item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.parenthesized(|p| p.comma_separated(Kind::CloseParen, item))
    }

    /// Statements, members or `when` branches, up to a closing brace. After an error it goes on at the next line.
    pub fn lines(&mut self, mut line: impl FnMut(&mut Self)) {
        self.enclosed(true, |p| {
            loop {
                while p.eat(Kind::Semicolon) {}
                if matches!(p.kind(), Kind::CloseBrace | Kind::End) {
                    return;
                }
                let start = p.position;
                p.recovering = false;
                line(p);
                while p.position == start || p.recovering && !p.at_line_end() {
                    p.skip(if p.kind().opens() { p.after_brackets(0) } else { 1 });
                }
            }
        })
    }

    pub fn at_line_end(&self) -> bool {
        self.token(0).after_newline || matches!(self.kind(), Kind::Semicolon | Kind::CloseBrace)
    }
}
