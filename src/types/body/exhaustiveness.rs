//! Which values a `when` has not covered.

use super::facts::{Case, Claim};
use crate::syntax::ast::Modifier;
use crate::types::tree::Expr;
use crate::types::*;

impl Module {
    /// Whether a `when` on the type must be exhaustive even as a statement.
    pub(super) fn is_enumerable(&self, ty: &Type) -> bool {
        self.class_bounds(ty).iter().filter_map(Type::class).any(|class| self.has_cases(class))
    }

    fn has_cases(&self, class: ClassId) -> bool {
        // What the library seals has no public cases.
        let Class { modifiers, file, .. } = *self.symbols[class];
        class == ClassId::BOOLEAN
            || modifiers.has(Modifier::Enum)
            || modifiers.has(Modifier::Sealed) && self.symbols[file].is_snippet
    }

    /// The conditions of the branches that the flow still leaves room for.
    pub(super) fn missing_branches(&self, subject: &Expr) -> Vec<String> {
        let key = self.subject(subject).unwrap_or_default();
        let claims: Vec<&Claim> = self.cx.flow.claims(&key).collect();
        let classes = self.class_bounds(&subject.ty);
        let of_each =
            classes.iter().filter_map(Type::class).map(|class| self.uncovered(class, &claims, &subject.ty, true));
        let mut missing = of_each.min_by_key(|missing| (missing == &["else"], missing.len())).unwrap_or_default();
        let is_null_covered = claims.iter().filter_map(|claim| claim.ty()).any(|ty| !self.may_be_null(ty));
        if self.may_be_null(&subject.ty) && !is_null_covered && missing != ["else"] {
            missing.push("null".into());
        }
        missing
    }

    fn uncovered(&self, id: ClassId, claims: &[&Claim], subject: &Type, is_root: bool) -> Vec<String> {
        let class = &self.symbols[id];
        let is_excluded = |case| claims.contains(&&Claim::IsNot(case));
        let is_impossible = id == ClassId::NOTHING || !is_root && self.are_disjoint(class.ty(), subject);
        if is_impossible || !self.spend(class.ancestors.len()) {
            return Vec::new();
        }
        if class.ancestors.iter().filter_map(Type::class).any(|it| is_excluded(Case::Class(it))) {
            Vec::new()
        } else if id == ClassId::BOOLEAN {
            [true, false].into_iter().filter(|it| !is_excluded(Case::Boolean(*it))).map(|it| it.to_string()).collect()
        } else if class.modifiers.has(Modifier::Enum) {
            let entries = class.entries.iter().filter(|(entry, _)| !is_excluded(Case::Entry(*entry)));
            entries.map(|(entry, _)| format!("{}.{}", self.class_name(id), self.symbols[*entry].name)).collect()
        } else if class.modifiers.has(Modifier::Sealed) && self.symbols[class.file].is_snippet {
            class.subclasses.iter().flat_map(|subclass| self.uncovered(*subclass, claims, subject, false)).collect()
        } else if class.kind == ClassKind::Object {
            vec![self.class_name(id)]
        } else if is_root {
            vec!["else".into()]
        } else {
            vec![format!("is {}", self.class_name(id))]
        }
    }
}
