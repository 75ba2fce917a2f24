//! Type tests and casts: those that are written, and those that the JVM adds where a generic value gets a class.

use super::variables::Slot;
use super::{Dest, Generator};
use crate::bytecode::{Constant, Instruction, Pooled, Reg};
use crate::types::tree::{Expr, ExprKind, Primitive};
use crate::types::{self, Type, TypeKind};

pub fn is_generic(ty: &Type) -> bool {
    matches!(ty.kind, TypeKind::Parameter(_))
}

impl<'a> Generator<'_, 'a> {
    /// The class to check a generic value of this type against.
    pub(super) fn checked_class(&self, ty: &Type) -> Option<types::ClassId> {
        let builtins = &self.linker.builtins;
        let class = ty.class().or_else(|| self.bounding_class(ty));
        class.filter(|&class| ![builtins.any, builtins.unit, builtins.nothing].contains(&Some(class)))
    }

    /// Code reaches that class's fields through a value of the type parameter, so it must be of that class.
    fn bounding_class(&self, ty: &Type) -> Option<types::ClassId> {
        let TypeKind::Parameter(parameter) = ty.kind else { return None };
        self.symbols()[parameter].bounds.iter().filter(|_| self.in_snippet()).find_map(|bound| {
            let class = bound.class().or_else(|| self.bounding_class(bound));
            class.filter(|&class| self.symbols()[class].kind != types::ClassKind::Interface)
        })
    }

    pub(super) fn check_generic_value(&mut self, src: Reg, ty: &Type, source: Option<&Expr>) {
        // Java's own bridges, such as that of `Long.compareTo`, only cast.
        if ty.is_primitive() && (source.is_some() || self.in_snippet()) {
            self.unbox(src, ty, source);
        } else if let Some(class) = self.checked_class(ty) {
            let class = self.linker.class(class, self.reification());
            self.emit(Instruction::CheckCast { src, class });
        }
    }

    /// Whether nothing but an unchecked cast may vouch for the type of this value.
    pub(super) fn is_unchecked(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => {
                is_generic(&self.symbols()[call.function].result) && self.invoked_lambda(call).is_none()
            }
            ExprKind::Field(_, property) => self.in_snippet() && is_generic(&self.symbols()[*property].field_type),
            ExprKind::Primitive(Primitive::GetElement, operands) => {
                matches!(&operands[0].ty.kind, TypeKind::Class(_, arguments) if !arguments.is_empty())
            }
            _ => false,
        }
    }

    /// A call, a field or a primitive operation whose result is used as its type says.
    pub(super) fn checked(&mut self, expr: &'a Expr, dest: Dest) {
        let is_used = matches!(dest, Dest::Register(_) | Dest::Return);
        if is_used && self.is_unchecked(expr) && self.checked_class(&expr.ty).is_some() && !self.restarts(expr, dest) {
            self.produce(dest, |g, reg| {
                g.operation(expr, Dest::Register(reg));
                g.check_generic_value(reg, &expr.ty, Some(expr));
            });
        } else {
            self.operation(expr, dest);
        }
    }

    pub(super) fn operation(&mut self, expr: &'a Expr, dest: Dest) {
        match &expr.kind {
            ExprKind::Call(call) => self.call(expr, call, dest),
            ExprKind::Primitive(primitive, operands) => self.primitive(*primitive, operands, &expr.ty, dest),
            ExprKind::Field(receiver, property) => self.field(receiver.as_deref(), *property, dest),
            _ => self.eval(expr, dest),
        }
    }

    /// Evaluates into a fresh register, for a use that takes a value of any class.
    pub(super) fn pushed_unchecked(&mut self, expr: &'a Expr) -> Reg {
        let reg = self.push();
        if !self.guarded(expr, Dest::Register(reg)) {
            self.visit(expr, |g| g.operation(expr, Dest::Register(reg)));
        }
        reg
    }

    pub(super) fn unchecked_operand(&mut self, expr: &'a Expr, later: &[Expr]) -> Reg {
        self.stable_register(expr, later).unwrap_or_else(|| self.pushed_unchecked(expr))
    }

    /// The class that an expression's value is sure to have, where its type may be only a parameter.
    pub(super) fn known_class(&self, expr: &Expr) -> Option<types::ClassId> {
        expr.ty.class().or_else(|| match expr.kind {
            ExprKind::Local(local) if let Some(Slot::Register(_, class)) = self.slot(local) => class,
            _ => None,
        })
    }

    pub(super) fn is(&mut self, value: &'a Expr, ty: &Type, dest: Dest) {
        let src = self.unchecked_operand(value, &[]);
        self.produce(dest, |g, dst| g.test(src, ty, dst));
    }

    pub(super) fn test(&mut self, src: Reg, ty: &Type, dst: Reg) {
        let erased = self.linker.erase(ty, self.reification());
        let Some((_, class)) = erased.class.or_else(|| self.any()) else { return };
        let end = self.code.mark();
        if erased.admits_null {
            self.constant(Constant::Boolean(true), Dest::Register(dst));
            self.emit(Instruction::JumpIfNull { src, to: end.0 });
        }
        self.emit(Instruction::IsInstance { dst, src, class });
        self.code.place(end);
    }

    fn any(&mut self) -> Option<(types::ClassId, crate::bytecode::ClassId)> {
        self.linker.builtins.any.map(|any| (any, self.linker.class(any, self.reification())))
    }

    pub(super) fn cast(&mut self, value: &'a Expr, ty: &Type, dest: Dest) {
        let (src, erased) = (self.unchecked_operand(value, &[]), self.linker.erase(ty, self.reification()));
        if !erased.admits_null {
            let present = self.code.mark();
            self.emit(Instruction::JumpIfNotNull { src, to: present.0 });
            let name = self.push_constant(Constant::String(self.type_name(ty, erased.class).encode_utf16().collect()));
            self.call_support("coroscope.internal.nullCastFailure", name, Dest::Register(name));
            self.emit(Instruction::Throw { src: name });
            self.code.place(present);
        }
        if let Some((_, class)) = erased.class {
            self.emit(Instruction::CheckCast { src, class });
        }
        self.deliver(src, dest);
    }

    /// As the message of a failed cast writes it: `kotlin.collections.List<kotlin.String>`.
    fn type_name(&self, ty: &Type, reified: Option<(types::ClassId, crate::bytecode::ClassId)>) -> String {
        let class_name =
            |class| self.symbols().qualified_name(class).unwrap_or_else(|| self.symbols()[class].name.to_string());
        let name = match (&ty.kind, reified) {
            (TypeKind::Class(class, arguments), _) if !arguments.is_empty() => {
                let arguments: Vec<String> = arguments.iter().map(|argument| self.type_name(argument, None)).collect();
                format!("{}<{}>", class_name(*class), arguments.join(", "))
            }
            (&TypeKind::Class(class, _), _) | (_, Some((class, _))) => class_name(class),
            (TypeKind::Parameter(parameter), _) => self.symbols()[*parameter].name.to_string(),
            _ => "*".into(),
        };
        if ty.is_marked_nullable() { name + "?" } else { name }
    }

    pub(super) fn class_literal(&mut self, ty: &Type, dest: Dest) {
        if let Some((_, class)) = self.linker.erase(ty, self.reification()).class.or_else(|| self.any()) {
            self.load(Pooled::Class(class), dest);
        }
    }

    pub(super) fn enum_values(&mut self, ty: &Type, dest: Dest) {
        let class = self.linker.erase(ty, self.reification()).class;
        match class.and_then(|(class, _)| self.symbols()[class].enum_values) {
            Some(values) => self.call_directly(values, self.top, dest),
            None => self.linker.unsupported("the entries of this type"),
        }
    }
}
