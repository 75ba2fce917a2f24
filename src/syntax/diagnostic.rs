//! What is wrong with a snippet, as data. Every stage reports with this type; the edges render it.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The snippet is rejected.
    Error,
    /// The snippet runs all the same.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// What to do about it, or why the rule exists.
    pub hint: Option<String>,
    pub fix: Option<Box<Fix>>,
}

/// A one-click repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// In text order, and not overlapping.
    pub edits: Vec<TextEdit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn replace(span: Span, text: impl Into<String>) -> TextEdit {
        TextEdit { span, text: text.into() }
    }

    pub fn insert(at: u32, text: impl Into<String>) -> TextEdit {
        TextEdit::replace(Span::empty(at), text)
    }
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, span, message: message.into(), hint: None, fix: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    /// For valid Kotlin that Coroscope cannot run.
    pub fn unsupported(span: Span, name: &str) -> Diagnostic {
        Diagnostic::error(span, format!("not supported: {name}"))
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    pub fn with_fix(self, title: impl Into<String>, edits: Vec<TextEdit>) -> Diagnostic {
        Diagnostic { fix: Some(Box::new(Fix { title: title.into(), edits })), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
