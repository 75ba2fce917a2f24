//! After an edit inside one function's body, the other functions need no second look.
//!
//! That holds if they had nothing to report in a text with no errors, and nothing of the edited body shows outside it.
//! The diagnostics are those of a whole check. Its tree is incomplete, so nothing compiles it.

use super::declare::{Source, declarations};
use super::{FunctionId, Library, Module};
use crate::order::Arrange;
use crate::syntax::ast::{self, Declaration, Member};
use crate::syntax::{Diagnostic, Span};

/// A text with `main` and no errors, and what its check found.
#[derive(Default)]
pub struct Baseline {
    source: String,
    /// The bodies that can be edited alone.
    bodies: Vec<Span>,
    warnings: Vec<Span>,
    suspension_points: Vec<Span>,
    /// No less than a whole check would take.
    work: usize,
}

/// What a check notes for the sake of the next, and what it may leave out.
#[derive(Default)]
pub struct Recheck {
    /// A function that holds none of these is skipped. None in a whole check.
    places: Option<Vec<Span>>,
    bodies: Vec<Span>,
    /// Each, though repeats are not shown.
    reported: Vec<Span>,
    /// Whether one body may bear on another, as an opt-in inside it does.
    pub is_entangled: bool,
}

impl Library {
    /// Gives the diagnostics and the suspension points, and moves the baseline on where it can.
    pub fn recheck(&self, source: &str, baseline: &mut Baseline) -> Module {
        let partly = self.check_edited_body(source, baseline);
        let earlier_work = if partly.is_some() { baseline.work } else { 0 };
        let mut module = partly.unwrap_or_else(|| self.check(source));
        let Recheck { bodies, reported, is_entangled, .. } = std::mem::take(&mut module.recheck);
        if !is_entangled && !module.diagnostics.iter().any(Diagnostic::is_error) {
            let (source, suspension_points) = (source.to_owned(), module.suspension_points.clone());
            *baseline = Baseline {
                source,
                bodies,
                warnings: reported,
                suspension_points,
                work: earlier_work + module.work.spent,
            };
        }
        module
    }

    fn check_edited_body(&self, source: &str, baseline: &Baseline) -> Option<Module> {
        let (old, new) = (baseline.source.as_bytes(), source.as_bytes());
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let same_end = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
        let edit_end = old.len() - same_end.take_while(|(old, new)| old == new).count();
        let holds_edit =
            |body: &&Span| old == new || (body.start as usize) < same_start && edit_end < body.end as usize;
        let body = *baseline.bodies.iter().find(holds_edit)?;
        let moved = |at: u32| if at < body.end { at } else { at + new.len() as u32 - old.len() as u32 };
        let moved = |span: &Span| Span::new(moved(span.start), moved(span.end));
        let is_outside = |span: &&Span| span.end <= body.start || span.start >= body.end;

        let mut module = self.module();
        module.recheck.places = Some(baseline.warnings.iter().filter(is_outside).chain([&body]).map(moved).collect());
        let (mut module, has_syntax_errors) = module.checked(source);
        let is_elsewhere = |it: &Diagnostic| it.is_error() && !moved(&body).contains(it.span.start);
        let is_alone = !module.recheck.is_entangled
            && !module.diagnostics.iter().any(is_elsewhere)
            && module.recheck.bodies.contains(&moved(&body));
        // Syntax errors are reported on their own.
        let is_complete = has_syntax_errors || is_alone && module.is_within_allowance_after(baseline.work);
        if !is_complete {
            return None;
        }
        module.suspension_points.extend(baseline.suspension_points.iter().filter(is_outside).map(moved));
        module.suspension_points.arrange_by(Clone::clone);
        module.suspension_points.dedup();
        Some(module)
    }
}

impl Module {
    pub(super) fn note_editable_bodies(&mut self, file: &ast::File) {
        declarations(&file.statements).for_each(|it| note_bodies(it, &self.source, &mut self.recheck.bodies));
    }

    pub(super) fn note_reported(&mut self) {
        self.recheck.reported = self.diagnostics.iter().map(|diagnostic| diagnostic.span).collect();
        self.recheck.is_entangled |= self.bodies.script_scope.is_some();
    }

    /// A function that is skipped here is still checked where its inferred result is needed.
    pub(super) fn check_unless_untouched(&mut self, id: FunctionId) {
        let function = &self.symbols[id];
        if let (Some(places), Source::Written(syntax)) = (&self.recheck.places, &function.source)
            && self.symbols[function.file].is_snippet
            && function.scope.frames().next().is_none()
            && !places.iter().any(|place| syntax.span.contains(place.start))
        {
            return;
        }
        self.check_function(id);
    }
}

fn note_bodies(declaration: &Declaration, source: &str, bodies: &mut Vec<Span>) {
    match declaration {
        Declaration::Class(class) => {
            for member in &class.members {
                if let Member::Declaration(member) = member {
                    note_bodies(member, source, bodies);
                }
            }
        }
        Declaration::Function(function) => {
            // An inferred result shows wherever the function is used, which `main` seldom is.
            let is_unused = || function.name.name == "main" && !mentions_main_outside(source, function.span);
            let body = match &function.body {
                Some(ast::Body::Block(block)) => Some(block.span),
                Some(ast::Body::Expression(value)) if function.result.is_some() || is_unused() => Some(value.span),
                _ => None,
            };
            bodies.extend(body.filter(|body| !body.slice(source).contains("contract")));
        }
        Declaration::Property(_) | Declaration::TypeAlias(_) => {}
    }
}

fn mentions_main_outside(source: &str, span: Span) -> bool {
    let is_word = |it: char| it.is_ascii_alphanumeric();
    source.match_indices("main").any(|(at, word)| {
        !span.contains(at as u32) && !source[..at].ends_with(is_word) && !source[at + word.len()..].starts_with(is_word)
    })
}
