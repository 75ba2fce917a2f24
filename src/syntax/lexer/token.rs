//! The kinds of token. Soft keywords and modifiers are identifiers.

use crate::syntax::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub after_newline: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    Identifier, Number, Character,
    /// A string is `Quote`, then any of the four kinds after it, then `Unquote`.
    Quote, Text, RawText,
    /// The `name` of `$name`.
    TemplateName,
    /// `${`, which a `CloseBrace` ends.
    OpenTemplate,
    Unquote,

    OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace,
    Dot, SafeDot, Comma, Colon, DoubleColon, Semicolon, Arrow, At, Question, Elvis, Ampersand,
    Plus, Minus, Star, Slash, Percent, Increment, Decrement, Range, RangeUntil,
    Assign, PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign,
    Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual, Same, NotSame, And, Or, Not, NotNull,

    As, SafeAs, Break, Class, Continue, Do, Else, False, For, Fun, If, In, NotIn, Interface, Is, NotIs, Null, Object,
    Package, Return, Super, This, Throw, True, Try, Typealias, Val, Var, When, While,

    End,
}

impl Kind {
    pub(super) fn of_word(word: &[u8]) -> Kind {
        match word {
            b"as" => Kind::As,
            b"break" => Kind::Break,
            b"class" => Kind::Class,
            b"continue" => Kind::Continue,
            b"do" => Kind::Do,
            b"else" => Kind::Else,
            b"false" => Kind::False,
            b"for" => Kind::For,
            b"fun" => Kind::Fun,
            b"if" => Kind::If,
            b"in" => Kind::In,
            b"interface" => Kind::Interface,
            b"is" => Kind::Is,
            b"null" => Kind::Null,
            b"object" => Kind::Object,
            b"package" => Kind::Package,
            b"return" => Kind::Return,
            b"super" => Kind::Super,
            b"this" => Kind::This,
            b"throw" => Kind::Throw,
            b"true" => Kind::True,
            b"try" => Kind::Try,
            b"typealias" => Kind::Typealias,
            b"val" => Kind::Val,
            b"var" => Kind::Var,
            b"when" => Kind::When,
            b"while" => Kind::While,
            _ => Kind::Identifier,
        }
    }

    /// The longest punctuation that `bytes` starts with, and its length.
    pub(super) fn of_punctuation(bytes: &[u8]) -> Option<(Kind, usize)> {
        Some(match bytes {
            [b'(', ..] => (Kind::OpenParen, 1),
            [b')', ..] => (Kind::CloseParen, 1),
            [b'[', ..] => (Kind::OpenBracket, 1),
            [b']', ..] => (Kind::CloseBracket, 1),
            [b'{', ..] => (Kind::OpenBrace, 1),
            [b'}', ..] => (Kind::CloseBrace, 1),
            [b',', ..] => (Kind::Comma, 1),
            [b';', ..] => (Kind::Semicolon, 1),
            [b'@', ..] => (Kind::At, 1),
            [b'.', b'.', b'<', ..] => (Kind::RangeUntil, 3),
            [b'.', b'.', ..] => (Kind::Range, 2),
            [b'.', ..] => (Kind::Dot, 1),
            [b':', b':', ..] => (Kind::DoubleColon, 2),
            [b':', ..] => (Kind::Colon, 1),
            [b'?', b':', b':', ..] => (Kind::Question, 1),
            [b'?', b':', ..] => (Kind::Elvis, 2),
            [b'?', b'.', ..] => (Kind::SafeDot, 2),
            [b'?', ..] => (Kind::Question, 1),
            [b'+', b'+', ..] => (Kind::Increment, 2),
            [b'+', b'=', ..] => (Kind::PlusAssign, 2),
            [b'+', ..] => (Kind::Plus, 1),
            [b'-', b'-', ..] => (Kind::Decrement, 2),
            [b'-', b'=', ..] => (Kind::MinusAssign, 2),
            [b'-', b'>', ..] => (Kind::Arrow, 2),
            [b'-', ..] => (Kind::Minus, 1),
            [b'*', b'=', ..] => (Kind::StarAssign, 2),
            [b'*', ..] => (Kind::Star, 1),
            [b'/', b'=', ..] => (Kind::SlashAssign, 2),
            [b'/', ..] => (Kind::Slash, 1),
            [b'%', b'=', ..] => (Kind::PercentAssign, 2),
            [b'%', ..] => (Kind::Percent, 1),
            [b'=', b'=', b'=', ..] => (Kind::Same, 3),
            [b'=', b'=', ..] => (Kind::Equal, 2),
            [b'=', ..] => (Kind::Assign, 1),
            [b'!', b'=', b'=', ..] => (Kind::NotSame, 3),
            [b'!', b'=', ..] => (Kind::NotEqual, 2),
            [b'!', b'!', ..] => (Kind::NotNull, 2),
            [b'!', ..] => (Kind::Not, 1),
            [b'<', b'=', ..] => (Kind::LessOrEqual, 2),
            [b'<', ..] => (Kind::Less, 1),
            [b'>', b'=', ..] => (Kind::GreaterOrEqual, 2),
            [b'>', ..] => (Kind::Greater, 1),
            [b'&', b'&', ..] => (Kind::And, 2),
            [b'&', ..] => (Kind::Ampersand, 1),
            [b'|', b'|', ..] => (Kind::Or, 2),
            _ => return None,
        })
    }

    pub fn opens(self) -> bool {
        matches!(self, Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace | Kind::OpenTemplate)
    }

    pub fn closes(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace)
    }
}
