//! Holds an output that a document gives against all that its snippet can print.

use std::fmt::Write;
use std::time::Duration;

use super::markdown::Fence;
use crate::engine::{Options, Program, Status};
use crate::explore::{Outcome, Search, explore, mask};
use crate::syntax::{Diagnostic, Span};

/// How much of another output a message quotes.
const SHOWN_LINES: usize = 20;
const SHOWN_CHARS: usize = 200;

/// The words after `coroscope: output`.
pub struct Terms {
    pub options: Options,
    ending: Status,
    /// Stands for any text within a line.
    wildcard: Option<String>,
}

impl Terms {
    pub fn parse(words: &[&str]) -> Result<Terms, String> {
        let mut terms = Terms { options: Options::default(), ending: Status::Finished, wildcard: None };
        for &word in words {
            match word.split_once('=').map(|(name, value)| (name, value.trim_matches('"'))) {
                None if word == "debug" => terms.options.debug = true,
                None if word == "crashed" => terms.ending = Status::Crashed,
                None if word == "deadlock" => terms.ending = Status::Deadlock,
                Some(("any", text)) if !text.is_empty() => terms.wildcard = Some(text.to_owned()),
                Some(("cores", count)) => terms.options.cores = super::cores(count)?,
                _ => return Err(format!("`{word}` is none of debug, cores=N, any=TEXT, crashed and deadlock")),
            }
        }
        Ok(terms)
    }
}

pub struct Expected {
    pub fence: Fence,
    pub terms: Terms,
}

impl Expected {
    /// An error where the program can do something else, and a warning where the search cannot rule that out.
    pub fn verify(&self, program: &Program, budget: Duration) -> Option<Diagnostic> {
        let mut outcomes_seen = 0;
        let search = explore(program, &self.terms.options, budget, |search| {
            let has_news = std::mem::replace(&mut outcomes_seen, search.outcome_count()) < outcomes_seen;
            !has_news || !matches!(self.judge(search), (true, Some(_)))
        });
        let whole = self.fence.span;
        Some(match self.judge(&search) {
            (true, None) => {
                let (why, count) = (search.why_incomplete()?, search.schedules());
                let message = format!("this output held in {count} schedules, but the search was not exhaustive");
                Diagnostic::warning(whole, message).with_hint(why)
            }
            (true, Some(other)) => Diagnostic::error(whole, "this is only one of several possible outputs")
                .with_hint(self.describe(&format!("With --schedule {} the snippet", other.schedule), &other)),
            (false, Some(usual)) => self.difference(&usual, search.outcome_count() - 1),
            (false, None) => Diagnostic::error(whole, format!("the snippet did not end in {} s", budget.as_secs_f64()))
                .with_hint("If it needs longer, raise --budget."),
        })
    }

    /// Whether an outcome is the expected one, and the first that is not.
    fn judge(&self, search: &Search) -> (bool, Option<Outcome>) {
        let agrees = |it: &Outcome| it.status == self.terms.ending && self.first_difference(&it.stdout).is_none();
        let (agreeing, others): (Vec<_>, Vec<_>) = search.outcomes().into_iter().partition(agrees);
        (!agreeing.is_empty(), others.into_iter().next())
    }

    /// The index of a line.
    fn first_difference(&self, printed: &str) -> Option<usize> {
        let (mut expected, mut printed) = (lines(&self.fence.code), lines(printed));
        let mut pairs =
            std::iter::repeat_with(|| (expected.next(), printed.next())).take_while(|it| *it != (None, None));
        pairs.position(|pair| match pair {
            (Some(expected), Some(printed)) => !fits(&mask(expected), self.terms.wildcard.as_deref(), &mask(printed)),
            _ => true,
        })
    }

    fn difference(&self, usual: &Outcome, others: usize) -> Diagnostic {
        let code = &self.fence.code;
        let index = self.first_difference(&usual.stdout).filter(|_| usual.status != Status::Limit);
        let (span, message) = match index.map(|index| (lines(code).nth(index), lines(&usual.stdout).nth(index))) {
            Some((Some(expected), printed)) => {
                let start = (expected.as_ptr().addr() - code.as_ptr().addr()) as u32;
                let message = match printed {
                    _ if expected.starts_with("Exception in thread") => {
                        "this goes to stderr, which is not compared".into()
                    }
                    Some(printed) => format!("the snippet prints \"{}\" here", shown(printed)),
                    None => "the snippet's output ends before this line".into(),
                };
                (self.fence.span_in_file(Span::new(start, start + expected.len() as u32)), message)
            }
            Some((None, _)) => (self.fence.span, "the snippet prints more than this".into()),
            None => (self.fence.span, "the run does not end as expected".into()),
        };
        let mut hint = self.describe(if others == 0 { "It" } else { "It usually" }, usual);
        if others > 0 {
            _ = write!(hint, "\nNo schedule that was tried gives this output. Other outputs found: {others}.");
        }
        Diagnostic::error(span, message).with_hint(hint)
    }

    fn describe(&self, subject: &str, outcome: &Outcome) -> String {
        let count = lines(&outcome.stdout).count();
        let mut text = format!("{subject} prints{}", if count == 0 { " nothing." } else { ":" });
        lines(&outcome.stdout).take(SHOWN_LINES).for_each(|line| _ = write!(text, "\n    {}", shown(line)));
        if count > SHOWN_LINES {
            _ = write!(text, "\nand {} more lines.", count - SHOWN_LINES);
        }
        if outcome.status != self.terms.ending {
            _ = write!(text, "\n{}", outcome.reason);
            text += match outcome.status {
                Status::Crashed => " If that is meant, add `crashed` to the comment.",
                Status::Deadlock => " If that is meant, add `deadlock` to the comment.",
                _ => "",
            };
        }
        text
    }
}

/// Without what a page does not show: space at the end of a line, and blank lines at the end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().flat_map(|line| line.split('\r')).map(str::trim_end)
}

fn fits(pattern: &str, wildcard: Option<&str>, line: &str) -> bool {
    let Some(wildcard) = wildcard.filter(|&wildcard| pattern.contains(wildcard)) else { return pattern == line };
    let pieces: Vec<_> = pattern.split(wildcard).collect();
    let [first, between @ .., last] = &pieces[..] else { unreachable!("a wildcard has a piece on either side") };
    let inner = line.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.and_then(|inner| between.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

/// Control characters are escaped, so that a snippet cannot steer the terminal.
fn shown(line: &str) -> String {
    let visible = |it: char| if it.is_control() { it.escape_default().to_string() } else { it.to_string() };
    line.chars().take(SHOWN_CHARS).map(visible).chain(line.chars().nth(SHOWN_CHARS).map(|_| "…".into())).collect()
}
