//! Values from Java, which may be null whatever their type says.

use crate::types::tree::{Expr, ExprKind};
use crate::types::*;

impl Module {
    /// What a Java method gives may be null after all, which is found out where it is used as a type that is not.
    pub(crate) fn guard_platform_value(&mut self, value: Expr, expected: &Type) -> Expr {
        let expected = self.shallow(expected);
        let refuses_null =
            expected.nullability == Nullability::Plain && expected.class().is_some_and(|it| it != ClassId::UNIT);
        if !refuses_null || self.shallow(&value.ty).nullability != Nullability::Platform || !self.is_in_snippet() {
            return value;
        }
        let span = value.span;
        let failure = match &value.kind {
            ExprKind::Call(call) if self.symbols[call.function].kind == FunctionKind::Function => {
                self.support_call("nullResult", vec![Expr::text(&self.symbols[call.function].name, span)], span)
            }
            _ => self.support_call("nullAssertionFailure", Vec::new(), span),
        };
        self.or_throw(value, failure)
    }

    /// The receiver of a primitive's member, or a condition. kotlinc does not test these, so it is the JVM that fails.
    pub(crate) fn unbox_platform_value(&mut self, value: Expr, primitive: Type) -> Expr {
        let (span, is_platform) = (value.span, self.shallow(&value.ty).nullability == Nullability::Platform);
        match (&value.kind, primitive.class()) {
            // The code generator checks a generic result.
            (ExprKind::Call(call), _) if matches!(self.symbols[call.function].result.kind, TypeKind::Parameter(_)) => {
                value.with_type(primitive)
            }
            (&ExprKind::Local(local), Some(class)) if is_platform && !self.symbols[local].name.is_empty() => {
                let class = &self.symbols[class];
                let boxed = class.annotations.jvm_class.as_deref().unwrap_or_default();
                let names = [boxed, &class.name, &self.symbols[local].name].map(|it| Expr::text(it, span));
                let failure = self.support_call("nullUnboxed", names.into(), span);
                self.or_throw(value, failure)
            }
            _ => self.guard_platform_value(value, &primitive),
        }
    }
}
