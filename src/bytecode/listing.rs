//! Cuts the text of a snippet's suspend function at its suspending calls, to show what each label runs.

use super::Listing;
use super::linker::Linker;
use crate::syntax::{Name, Span};
use crate::unicode;

/// A lambda that is longer is shown as `{ … }`.
const LONGEST_LAMBDA: usize = 28;
/// The work grows with the square of the size, so a larger snippet gets no listings.
const MOST_STATEMENTS: usize = 2000;
const MOST_PARTS: usize = 400;

/// What the generator met in a function's body.
#[derive(Default)]
pub struct Sketch {
    /// Those that are not inlined.
    pub lambdas: Vec<Span>,
    /// One for each label after the first.
    pub calls: Vec<SuspendingCall>,
}

pub struct SuspendingCall {
    pub name: Name,
    pub span: Span,
    /// False inside an inlined library function, whose call the span then is.
    pub in_snippet: bool,
    pub gives_result: bool,
}

/// A text in which some spans read as something else.
struct Text<'a> {
    source: &'a str,
    stand_ins: Vec<(Span, String)>,
    /// The indentation of the body.
    margin: usize,
}

fn covers(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Text<'_> {
    fn before(&self, offset: u32) -> &str {
        &self.source[..offset as usize]
    }

    /// That of the line which holds the offset.
    fn indentation(&self, offset: u32) -> &str {
        let line = self.before(offset).rsplit('\n').next().unwrap_or("");
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn lines(&self, span: Span) -> Vec<String> {
        let (mut text, mut at) = (String::new(), span.start);
        while let Some((hidden, stand_in)) = self
            .stand_ins
            .iter()
            .filter(|(hidden, _)| hidden.start < hidden.end && covers(Span::new(at, span.end), *hidden))
            .min_by_key(|(hidden, _)| (hidden.start, !hidden.end))
        {
            text = text + Span::new(at, hidden.start).slice(self.source) + stand_in;
            at = hidden.end;
        }
        text += Span::new(at, span.end).slice(self.source);
        let tidy = |line: &str| {
            let words = line.trim_matches(|it: char| it.is_whitespace() || it == ';');
            let indentation = (line.len() - line.trim_start().len()).saturating_sub(self.margin);
            (!words.is_empty() && !words.starts_with("//")).then(|| " ".repeat(indentation.div_ceil(2)) + words)
        };
        (self.indentation(span.start).to_owned() + text.trim_start_matches(' ')).lines().filter_map(tidy).collect()
    }

    /// `launch { }`, for a lambda that follows `launch` or `launch(…)`.
    fn title_of_lambda(&self, start: u32) -> String {
        let mut before = self.before(start).trim_end_matches([' ', '\t']);
        for (open, close) in [('(', ')'), ('<', '>')] {
            let mut depth = 0;
            let balances = |it| {
                depth += i32::from(it == close) - i32::from(it == open);
                depth == 0
            };
            if before.ends_with(close) {
                before = &before[..before.rfind(balances).unwrap_or(0)];
            }
        }
        match before.rsplit(|it: char| !unicode::is_alphanumeric(it) && it != '_').next() {
            Some(name) if !name.is_empty() => format!("{name} {{ }}"),
            _ => "lambda".to_owned(),
        }
    }
}

impl Sketch {
    /// `name` is None for a lambda. `span` lies in the function or the lambda, and in nothing inside it.
    pub fn listing(self, linker: &Linker, name: Option<&str>, span: Span) -> Option<Listing> {
        let (source, extents) = (linker.source, &linker.module.extents);
        if extents.statements.len() + extents.calls.len() > MOST_STATEMENTS
            || self.lambdas.len() + self.calls.len() > MOST_PARTS
        {
            return None;
        }
        let mut text = Text { source, stand_ins: Vec::new(), margin: 0 };
        let (title, outside, whole) = match (extents.bodies.iter().find(|(outside, _)| covers(*outside, span)), name) {
            // A reference to a function has a state machine of its own, but no text.
            (_, Some("invoke")) if span.slice(source) != "invoke" => return None,
            (Some(&(outside, inside)), Some(name)) => (name.to_owned(), span.to(Span::empty(outside.end)), inside),
            (Some(&(outside, inside)), None) if !extents.declarations.contains(&outside) => {
                (text.title_of_lambda(outside.start), outside, inside)
            }
            _ => {
                let is_bare = |it: &Span| !extents.declarations.iter().any(|&declaration| covers(declaration, *it));
                let script = extents.statements.iter().copied().filter(is_bare).reduce(Span::to);
                script.filter(|_| name.is_none()).map(|script| ("script".to_owned(), script, script))?
            }
        };
        text.margin = text.indentation(whole.start).len();
        let is_long =
            |lambda: &&Span| lambda.slice(source).len() > LONGEST_LAMBDA || lambda.slice(source).contains('\n');
        text.stand_ins.extend(self.lambdas.iter().filter(is_long).map(|&lambda| (lambda, "{ … }".to_owned())));
        text.stand_ins
            .extend(extents.declarations.iter().filter(|&&it| covers(whole, it)).map(|&it| (it, String::new())));

        let (mut branches, mut at) = (Vec::new(), whole.start);
        for (label, call) in (1..).zip(self.calls) {
            let statement = extents.statements.iter().find(|&&it| covers(it, call.span) && covers(whole, it));
            let cut = statement.map_or(at, |statement| statement.start.max(at));
            let code = text.lines(Span::new(at, cut));
            let is_written = call.in_snippet && (call.name == "invoke" || call.span.slice(source) == call.name);
            let written = match extents.calls.iter().find(|(callee_end, _)| is_written && *callee_end == call.span.end)
            {
                Some(&(_, extent)) => {
                    // A `finally` block is compiled more than once.
                    text.stand_ins.retain(|(hidden, _)| *hidden != extent);
                    let join = |all: String, line: String| all + " " + line.trim();
                    let written = text.lines(extent).into_iter().reduce(join).unwrap_or_default();
                    let is_alone = statement == Some(&extent) && !call.gives_result;
                    text.stand_ins.push((extent, if is_alone { String::new() } else { format!("result{label}") }));
                    written
                }
                None => format!("{}(…)", call.name),
            };
            branches.push((code, written));
            at = cut;
        }
        branches.push((text.lines(Span::new(at, whole.end)), String::new()));
        let [line, last_line] = [outside.start, outside.end].map(|offset| linker.lines.line(offset));
        Some(Listing { title, line, last_line, branches })
    }
}
