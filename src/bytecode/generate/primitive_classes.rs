//! `Int::class` equals the class of a boxed `Int`, and so is the same value here. Where the two differ, in their
//! Java classes and in how they print, the types tell which one the JVM would have.

use super::{Dest, Generator};
use crate::bytecode::Constant;
use crate::types::tree::{Call, Expr, ExprKind, Primitive};
use crate::types::{self, Type};

impl<'a> Generator<'_, 'a> {
    /// A variable that is only smart cast to a primitive stays boxed.
    fn is_unboxed(&self, value: &Expr) -> bool {
        value.ty.is_primitive()
            && !matches!(value.kind, ExprKind::Local(local) if !self.symbols()[local].ty.is_primitive())
    }

    pub(super) fn is_primitive_class(&self, class: &Expr) -> bool {
        match &class.kind {
            ExprKind::Primitive(Primitive::ClassOf, operands) => self.is_unboxed(&operands[0]),
            _ => class.ty.is(types::ClassId::KCLASS) && class.ty.arguments()[0].is_primitive(),
        }
    }

    pub(super) fn push_primitive_class_text(&mut self, class: &'a Expr) {
        self.eval(class, Dest::Discard);
        let text = self.linker.type_text(&class.ty.arguments()[0].upper()) + " (Kotlin reflection is not available)";
        self.push_constant(Constant::String(text.encode_utf16().collect()));
    }

    /// Generates a call that asks for a primitive's Java class or prints its class, and says whether it was one.
    pub(super) fn primitive_class_call(&mut self, call: &'a Call, dest: Dest) -> bool {
        let (function, args) = (&self.symbols()[call.function], self.top);
        let ([operand], false) = (&call.arguments[..], self.symbols()[function.file].is_snippet) else { return false };
        match function.name.as_str() {
            "javaClass" if self.is_unboxed(operand) => self.java_class(operand, &operand.ty, dest),
            "java" if self.is_primitive_class(operand) => {
                self.java_class(operand, &operand.ty.arguments()[0].upper(), dest)
            }
            "print" | "println" | "toString" if self.is_primitive_class(operand) => {
                let prints = function.name != "toString";
                self.push_primitive_class_text(operand);
                if prints { self.call_directly(call.function, args, dest) } else { self.deliver(args, dest) }
            }
            _ => return false,
        }
        true
    }

    /// It is an alias of the boxed class, of which there is no instance.
    fn java_class(&mut self, operand: &'a Expr, primitive: &Type, dest: Dest) {
        self.eval(operand, Dest::Discard);
        let class = self.linker.alias(primitive.class().unwrap_or_default(), self.linker.type_text(primitive));
        let class = self.push_class(class);
        self.call_support("kotlin.jvm.javaClassOf", class, dest);
    }
}
