//! Pairs a Markdown file's Kotlin fences with the outputs that its author gives for them.

use super::expected::{Expected, Terms};
use super::markdown::{Block, Fence, blocks};
use crate::syntax::{Diagnostic, Span};

pub struct Example {
    pub fence: Fence,
    pub outputs: Vec<Expected>,
}

/// What a comment says of the next fence.
enum Directive {
    Skip,
    Output(Terms),
}

impl Directive {
    fn parse(words: &str) -> Result<Directive, String> {
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["skip"] => Ok(Directive::Skip),
            ["output", ref options @ ..] => Terms::parse(options).map(Directive::Output),
            _ => Err("expected `coroscope: output` or `coroscope: skip`".to_owned()),
        }
    }
}

/// Also gives what is wrong with the comments: one that had no effect would leave a fence unchecked in silence.
pub fn examples(markdown: &str) -> (Vec<Example>, Vec<Diagnostic>) {
    let (mut examples, mut mistakes) = (Vec::<Example>::new(), Vec::new());
    let mut pending: Option<(Directive, Span)> = None;
    // Whether the last of `examples` is the nearest Kotlin fence.
    let mut has_code = false;
    let unused = |(_, span)| Diagnostic::error(span, "this comment needs a fence of its own after it");
    for block in blocks(markdown) {
        let fence = match block {
            Block::Fence(fence) => fence,
            Block::Directive(words, span) => {
                match Directive::parse(words) {
                    Ok(directive) => mistakes.extend(pending.replace((directive, span)).map(unused)),
                    Err(message) => mistakes.push(Diagnostic::error(span, message)),
                }
                continue;
            }
        };
        match (pending.take(), examples.last_mut().filter(|_| has_code)) {
            (Some((Directive::Skip, _)), _) => has_code &= !fence.is_kotlin(),
            (Some((Directive::Output(terms), _)), Some(example)) if !fence.is_kotlin() => {
                example.outputs.push(Expected { fence, terms });
            }
            (Some((Directive::Output(_), span)), _) => mistakes.push(
                Diagnostic::error(span, "this comment belongs between a Kotlin fence and the fence with its output")
                    .with_hint("The Kotlin fence must be neither empty nor skipped."),
            ),
            (None, _) if fence.is_kotlin() => {
                has_code = !fence.code.is_empty();
                examples.extend(has_code.then_some(Example { fence, outputs: Vec::new() }));
            }
            (None, Some(_)) if fence.language == "output" => mistakes.push(
                Diagnostic::warning(fence.span, "this output is not checked")
                    .with_hint("Put `<!-- coroscope: output -->` before it, or `<!-- coroscope: skip -->`."),
            ),
            (None, _) => {}
        }
    }
    mistakes.extend(pending.map(unused));
    (examples, mistakes)
}
