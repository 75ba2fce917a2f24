//! Shorthands for making nodes of the typed tree.

use super::tree::{Constant, Expr, ExprKind, MathOp, Numeric, Primitive};
use super::{ClassId, LocalId, Type};
use crate::syntax::Span;

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    /// Stands for code whose error has been reported.
    pub(crate) fn error(span: Span) -> Expr {
        Expr::new(ExprKind::Hole(u32::MAX), Type::ERROR, span)
    }

    pub(crate) fn statement(kind: ExprKind, span: Span) -> Expr {
        Expr::new(kind, Type::of(ClassId::UNIT), span)
    }

    pub(crate) fn jump(kind: ExprKind, span: Span) -> Expr {
        Expr::new(kind, Type::of(ClassId::NOTHING), span)
    }

    pub(crate) fn constant(constant: Constant, span: Span) -> Expr {
        let ty = match constant {
            Constant::Null | Constant::Absent => Type::of(ClassId::NOTHING).nullable(),
            Constant::Unit => Type::of(ClassId::UNIT),
            Constant::Boolean(_) => Type::of(ClassId::BOOLEAN),
            Constant::Byte(_) => Type::of(ClassId::BYTE),
            Constant::Short(_) => Type::of(ClassId::SHORT),
            Constant::Char(_) => Type::of(ClassId::CHAR),
            Constant::Int(_) => Type::of(ClassId::INT),
            Constant::Long(_) => Type::of(ClassId::LONG),
            Constant::Float(_) => Type::of(ClassId::FLOAT),
            Constant::Double(_) => Type::of(ClassId::DOUBLE),
            Constant::String(_) => Type::of(ClassId::STRING),
        };
        Expr::new(ExprKind::Constant(constant), ty, span)
    }

    pub(crate) fn unit(span: Span) -> Expr {
        Expr::constant(Constant::Unit, span)
    }

    pub(crate) fn null(span: Span) -> Expr {
        Expr::constant(Constant::Null, span)
    }

    pub(crate) fn boolean(value: bool, span: Span) -> Expr {
        Expr::constant(Constant::Boolean(value), span)
    }

    pub(crate) fn int(value: i32, span: Span) -> Expr {
        Expr::constant(Constant::Int(value), span)
    }

    pub(crate) fn text(text: &str, span: Span) -> Expr {
        Expr::constant(Constant::String(text.encode_utf16().collect()), span)
    }

    pub(crate) fn object(class: ClassId, span: Span) -> Expr {
        if class == ClassId::UNIT {
            Expr::unit(span)
        } else {
            Expr::new(ExprKind::Object(class), Type::of(class), span)
        }
    }

    pub(crate) fn primitive(primitive: Primitive, operands: Vec<Expr>, result: ClassId, span: Span) -> Expr {
        Expr::new(ExprKind::Primitive(primitive, operands), Type::of(result), span)
    }

    pub(crate) fn math(op: MathOp, on: ClassId, operands: Vec<Expr>, result: ClassId, span: Span) -> Expr {
        Expr::primitive(Primitive::Math(op, on.numeric().unwrap_or(Numeric::Int)), operands, result, span)
    }

    /// `a + b + c` joins its three parts at once.
    pub(crate) fn concat(mut parts: Vec<Expr>, span: Span) -> Expr {
        if let Some(Expr { kind: ExprKind::Primitive(Primitive::Concat, first), .. }) = parts.first_mut() {
            let first = std::mem::take(first);
            parts.splice(..1, first);
        }
        // Constants make a constant, which is the same object as an equal literal.
        let text = |part: &Expr| {
            if let ExprKind::Constant(Constant::String(text)) = &part.kind { Some(text.clone()) } else { None }
        };
        match &parts[..] {
            [first, second] if let Some((first, second)) = text(first).zip(text(second)) => {
                Expr::constant(Constant::String([first, second].concat()), span)
            }
            _ => Expr::primitive(Primitive::Concat, parts, ClassId::STRING, span),
        }
    }

    pub(crate) fn test(primitive: Primitive, operands: Vec<Expr>, span: Span) -> Expr {
        Expr::primitive(primitive, operands, ClassId::BOOLEAN, span)
    }

    pub(crate) fn negated_if(self, negate: bool) -> Expr {
        let span = self.span;
        if negate { Expr::test(Primitive::Not, vec![self], span) } else { self }
    }

    pub(crate) fn is(self, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Is(Box::new(self), ty), Type::of(ClassId::BOOLEAN), span)
    }

    pub(crate) fn branch(condition: Expr, then: Expr, otherwise: Expr, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::If(Box::new([condition, then, otherwise])), ty, span)
    }

    pub(crate) fn and(self, other: Expr) -> Expr {
        let span = self.span;
        Expr::branch(self, other, Expr::boolean(false, span), Type::of(ClassId::BOOLEAN), span)
    }

    pub(crate) fn or(self, other: Expr) -> Expr {
        let span = self.span;
        Expr::branch(self, Expr::boolean(true, span), other, Type::of(ClassId::BOOLEAN), span)
    }

    pub(crate) fn declare(local: LocalId, value: Expr) -> Expr {
        let span = value.span;
        Expr::statement(ExprKind::Declare(local, Some(Box::new(value))), span)
    }

    pub(crate) fn throw(exception: Expr) -> Expr {
        let span = exception.span;
        Expr::jump(ExprKind::Throw(Box::new(exception)), span)
    }

    /// This value, after some statements.
    pub(crate) fn after(self, mut statements: Vec<Expr>) -> Expr {
        if statements.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty.clone(), self.span);
        statements.push(self);
        Expr::new(ExprKind::Block(statements), ty, span)
    }

    /// Evaluates this, and gives `Unit`.
    pub(crate) fn discarded(self) -> Expr {
        if self.ty.is(ClassId::UNIT) && self.ty.nullability == super::Nullability::Plain {
            return self;
        }
        Expr::unit(self.span).after(vec![self])
    }

    pub(crate) fn with_type(self, ty: Type) -> Expr {
        Expr { ty, ..self }
    }

    pub(crate) fn as_constant(&self) -> Option<&Constant> {
        if let ExprKind::Constant(constant) = &self.kind { Some(constant) } else { None }
    }

    /// Moves an expression and all its parts to another place in the text.
    pub(crate) fn relocate(&mut self, span: Span) {
        self.span = span;
        self.for_each_child_mut(&mut |child| child.relocate(span));
    }
}
