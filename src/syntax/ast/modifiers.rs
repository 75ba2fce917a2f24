//! What stands before a declaration: its KDoc, annotations and modifier keywords.

use super::{Argument, Ident, TypeRef};
use crate::syntax::Span;

#[derive(Debug, Default)]
pub struct Modifiers {
    pub keywords: Vec<(Modifier, Span)>,
    pub annotations: Vec<Annotation>,
    /// The text between `/**` and `*/`, untrimmed.
    pub doc: Option<Span>,
}

impl Modifiers {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.span_of(modifier).is_some()
    }

    pub fn span_of(&self, modifier: Modifier) -> Option<Span> {
        self.keywords.iter().find(|(keyword, _)| *keyword == modifier).map(|(_, span)| *span)
    }
}

/// `@Volatile`, `@field:JvmField`, `@OptIn(A::class)`
#[derive(Debug)]
pub struct Annotation {
    pub span: Span,
    /// The use-site target: `file`, `field`, `get` and so on.
    pub target: Option<Ident>,
    pub class: TypeRef,
    pub arguments: std::sync::Arc<[Argument]>,
}

macro_rules! modifiers {
    ($($variant:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Modifier {
            $($variant),*
        }

        impl Modifier {
            pub fn from_text(text: &str) -> Option<Modifier> {
                match text {
                    $($text => Some(Modifier::$variant),)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Modifier::$variant => $text),*
                }
            }
        }
    };
}

// `Fun` is that of `fun interface`; `In` and `Out` are a type parameter's variance.
modifiers! {
    Public "public" Private "private" Protected "protected" Internal "internal"
    Abstract "abstract" Final "final" Open "open" Sealed "sealed" Override "override"
    Enum "enum" Annotation "annotation" Data "data" Inner "inner" Value "value" Companion "companion" Fun "fun"
    Suspend "suspend" Inline "inline" Tailrec "tailrec" Operator "operator" Infix "infix" External "external"
    Const "const" Lateinit "lateinit" Expect "expect" Actual "actual"
    Vararg "vararg" Noinline "noinline" Crossinline "crossinline" Reified "reified" In "in" Out "out"
}
