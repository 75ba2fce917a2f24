//! A check cannot be interrupted, so its work is counted. Once the allowance is spent, every part gives up at once.

use super::Module;
use crate::syntax::{Diagnostic, Span};
use std::cell::Cell;

/// A unit is about a test of whether one type is a subtype of another.
const LEAST_ALLOWANCE: usize = 5_000_000;
const ALLOWANCE_PER_BYTE: usize = 25;

#[derive(Default)]
pub struct Work {
    /// None while nothing is counted, as for the library.
    left: Cell<Option<usize>>,
    /// The last expression of the snippet that was begun with some left.
    place: Span,
    /// Once the check has ended.
    pub spent: usize,
}

impl Module {
    /// Past the limit, the snippet's only diagnostic says so.
    pub(super) fn within_allowance(&mut self, check: impl FnOnce(&mut Module)) {
        self.work.left.set(Some(self.allowance()));
        check(self);
        self.work.spent = self.allowance() - self.work.left.take().unwrap_or(0);
        if !self.is_within_allowance_after(0) {
            let error = Diagnostic::error(self.work.place, "checking this snippet is past the compiler's work limit");
            let hint = "Split long conditions, functions and chains of calls, or state their types.";
            self.diagnostics = vec![error.with_hint(hint)];
        }
    }

    fn allowance(&self) -> usize {
        LEAST_ALLOWANCE + ALLOWANCE_PER_BYTE * self.source.len()
    }

    pub(super) fn is_within_allowance_after(&self, earlier_work: usize) -> bool {
        earlier_work + self.work.spent < self.allowance()
    }

    /// False once nothing is left.
    pub(super) fn spend(&self, units: usize) -> bool {
        self.work.left.update(|left| left.map(|left| left.saturating_sub(units)));
        self.work.left.get() != Some(0)
    }

    /// `spend`, for an expression.
    pub(super) fn spend_at(&mut self, span: Span, units: usize) -> bool {
        let has_more = self.spend(units);
        if has_more && self.is_in_snippet() {
            self.work.place = span;
        }
        has_more
    }
}
