//! What the annotations on a declaration say. They are known by their simple names.

use crate::syntax::Name;
use crate::syntax::ast::{self, ExprKind, StringPart};

#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// `@Native("key")`
    pub native: Option<String>,
    /// `@JvmClass("java.lang.Integer")`
    pub jvm_class: Option<String>,
    pub is_synchronized: bool,
    /// With the message of `@Deprecated`.
    pub deprecation: Option<(Deprecation, String)>,
    /// Whether `@RequiresOptIn` has the level `WARNING`.
    pub(crate) opt_in_only_warns: bool,
    pub(crate) names: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deprecation {
    Warning,
    Error,
    Hidden,
}

impl Annotations {
    pub(crate) fn read(written: &[ast::Annotation]) -> Annotations {
        let mut annotations = Annotations::default();
        for annotation in written {
            let Some(name) = simple_name(annotation) else { continue };
            let values = || annotation.arguments.iter().map(|argument| &argument.value);
            let text = values().find_map(literal_text);
            let has_level = |level: &str| values().any(|value| last_name(value).is_some_and(|name| name == level));
            match name.as_str() {
                "Native" => annotations.native = text,
                "JvmClass" => annotations.jvm_class = text,
                "Synchronized" => annotations.is_synchronized = true,
                "RequiresOptIn" => annotations.opt_in_only_warns = has_level("WARNING"),
                "Deprecated" => {
                    let level = [("HIDDEN", Deprecation::Hidden), ("ERROR", Deprecation::Error)]
                        .into_iter()
                        .find_map(|(name, level)| has_level(name).then_some(level));
                    annotations.deprecation = Some((level.unwrap_or(Deprecation::Warning), text.unwrap_or_default()));
                }
                _ => {}
            }
            annotations.names.push(name.clone());
        }
        annotations
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|written| written == name)
    }
}

pub(crate) fn simple_name(annotation: &ast::Annotation) -> Option<&Name> {
    match &annotation.class.kind {
        ast::TypeKind::Named(segments) => segments.last().map(|segment| &segment.name.name),
        _ => None,
    }
}

/// `C` of `a.b.C` and of `a.b.C::class`.
pub(crate) fn last_name(expr: &ast::Expr) -> Option<&Name> {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Member { name, .. } => Some(&name.name),
        ExprKind::ClassLiteral(class) => last_name(class),
        _ => None,
    }
}

fn literal_text(expr: &ast::Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::String(parts) => match parts.as_slice() {
            [StringPart::Text(text)] => Some(String::from_utf16_lossy(text)),
            _ => None,
        },
        ExprKind::Binary { left, right, .. } => Some(literal_text(left)? + &literal_text(right)?),
        _ => None,
    }
}
