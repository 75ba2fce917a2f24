//! The name that a misspelt one was meant to be.

use strsim::osa_distance;

use crate::syntax::ast::Ident;
use crate::types::calls::{Receiver, Request};
use crate::types::*;

/// Each search looks at every name of the library.
const MOST_SEARCHES: usize = 20;

impl Module {
    /// Of the names that mean something after the receiver, the nearest; case does not count.
    pub(crate) fn respelled(&mut self, receiver: &Receiver, name: &Ident) -> Option<Name> {
        if self.error_count >= MOST_SEARCHES || !self.is_in_snippet() || name.span.slice(&self.source) != name.name {
            return None;
        }
        let written = name.name.to_ascii_lowercase();
        let allowed = (written.len() / 4).min(2);
        let distance = |other: &str| osa_distance(&written, &other.to_ascii_lowercase());
        let is_near = |other: &str| {
            other != name.name && other.len().abs_diff(written.len()) <= allowed && distance(other) <= allowed
        };
        // Looking a name up may warn that it is not imported.
        let diagnostics = std::mem::take(&mut self.cx.diagnostics);
        let known = self.names_in_reach(receiver, &is_near).into_iter().filter_map(|other| {
            let request = Request::variable(receiver.clone(), &Ident { name: other.clone(), span: name.span });
            let weight = self.meanings(&request).iter().map(|meaning| meaning.weight).max()?;
            Some((distance(&other), -weight, other))
        });
        let nearest = known.min();
        self.cx.diagnostics = diagnostics;
        nearest.map(|(.., other)| other)
    }
}
