//! String literals and their templates.

use super::{Kind, Lexer, Open, starts_name};

#[derive(Clone, Copy)]
pub struct Quoting {
    raw: bool,
    /// How many dollar signs start a template: two in `$$"…"`.
    dollars: usize,
}

impl Lexer<'_> {
    fn run_of(&self, byte: u8) -> usize {
        self.rest().iter().take_while(|&&other| other == byte).count()
    }

    /// At a quote, or at dollar signs that may stand before one.
    pub(super) fn string(&mut self) {
        let (start, dollars) = (self.at, self.run_of(b'$'));
        self.at += dollars;
        if !self.rest().starts_with(b"\"") {
            return self.error(start, "'$' starts a template only inside a string");
        }
        let raw = self.rest().starts_with(b"\"\"\"");
        self.at += if raw { 3 } else { 1 };
        self.push(Kind::Quote, start);
        self.string_content(Quoting { raw, dollars: dollars.max(1) });
    }

    /// Goes on until the string ends or `${` opens.
    pub(super) fn string_content(&mut self, quoting: Quoting) {
        let mut text = self.at;
        loop {
            match self.rest() {
                [b'"', ..] if quoting.raw => {
                    let quotes = self.run_of(b'"');
                    if quotes >= 3 {
                        self.at += quotes - 3;
                        return self.unquote(text, quoting, 3);
                    }
                    self.at += quotes;
                }
                [b'"', ..] => return self.unquote(text, quoting, 1),
                [b'\\', b'\\' | b'"' | b'$', ..] if !quoting.raw => self.at += 2,
                [b'$', ..] => {
                    let dollars = self.run_of(b'$');
                    let after = self.at + dollars;
                    if dollars < quoting.dollars || !self.starts_template(after) {
                        self.at = after;
                        continue;
                    }
                    self.at = after - quoting.dollars;
                    self.push_text(text, quoting);
                    if self.template(after, quoting) {
                        return;
                    }
                    text = self.at;
                }
                [b'\n' | b'\r', ..] if quoting.raw => self.at += 1,
                [] | [b'\n' | b'\r', ..] => {
                    if !self.report_curly_end(text) {
                        self.error(self.at, "expecting '\"' to end the string");
                    }
                    return self.unquote(text, quoting, 0);
                }
                _ => self.at += 1,
            }
        }
    }

    fn starts_template(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        rest.starts_with(|c| c == '{' || starts_name(c)) || self.backticked_end(at).is_some()
    }

    fn backticked_end(&self, at: usize) -> Option<usize> {
        let name = self.text[at..].strip_prefix('`')?;
        let length = name.find(['`', '\n', '\r'])?;
        (length > 0 && name[length..].starts_with('`')).then_some(at + length + 2)
    }

    /// At the dollar signs, which end at `after`. Says whether code in braces follows.
    fn template(&mut self, after: usize, quoting: Quoting) -> bool {
        let start = self.at;
        let braces = self.text[after..].starts_with('{');
        if braces {
            self.at = after + 1;
            self.push(Kind::OpenTemplate, start);
            self.open_bracket(Open::Template(quoting), start);
        } else {
            self.at = self.backticked_end(after).unwrap_or_else(|| self.name_end(after));
            self.push(Kind::TemplateName, after);
        }
        braces
    }

    fn push_text(&mut self, start: usize, quoting: Quoting) {
        if start < self.at {
            self.push(if quoting.raw { Kind::RawText } else { Kind::Text }, start);
        }
    }

    fn unquote(&mut self, text: usize, quoting: Quoting, quotes: usize) {
        self.push_text(text, quoting);
        self.at += quotes;
        self.push(Kind::Unquote, self.at - quotes);
    }
}
