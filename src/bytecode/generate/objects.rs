//! Fields, objects and new instances, with the initializers that the JVM would run before each.

use super::{Dest, Generator};
use crate::bytecode::{Constant, GlobalId, Instruction, Reg};
use crate::syntax::ast::Modifier;
use crate::types::tree::Expr;
use crate::types::tree::ExprKind;
use crate::types::{self, Owner, PropertyId};

impl<'a> Generator<'_, 'a> {
    fn static_field(&mut self, property: PropertyId) -> GlobalId {
        self.initialize_static(property);
        self.linker.static_field(property)
    }

    fn initialize_static(&mut self, property: PropertyId) {
        if let Some(function) = self.symbols()[property].static_initializer.filter(|&it| Some(it) != self.function) {
            let initializer = self.linker.static_initializer(function);
            self.emit(Instruction::Initialize { initializer });
        }
    }

    pub(super) fn field(&mut self, receiver: Option<&'a Expr>, property: PropertyId, dest: Dest) {
        let Some(receiver) = receiver else {
            let global = self.static_field(property);
            self.watch_property(property, None, false);
            if self.symbols()[property].is_mutable {
                self.touch_next();
            }
            return self.emit_to(dest, |dst| Instruction::GetGlobal { dst, global });
        };
        self.guard_holder(receiver, property);
        let (object, field) = (self.operand(receiver), self.linker.field(property, self.reification()));
        self.watch_property(property, Some(object), false);
        match self.symbols()[property].is_mutable {
            true => self.emit_to(dest, |dst| Instruction::GetVar { dst, object, field }),
            false => self.emit_to(dest, |dst| Instruction::GetField { dst, object, field }),
        }
    }

    /// As kotlinc does, a constructor leaves out an initializer that gives a field the value that it starts with.
    pub(super) fn initializes_to_zero(&self, assignment: &Expr, property: PropertyId, value: &Expr) -> bool {
        let symbol = &self.symbols()[property];
        let ExprKind::Constant(constant) = &value.kind else { return false };
        let zero = self.linker.builtins.zero(&symbol.field_type);
        let is_negative = match constant {
            Constant::Float(number) => number.is_sign_negative(),
            Constant::Double(number) => number.is_sign_negative(),
            _ => false,
        };
        let is_constructor =
            self.function.is_some_and(|it| self.symbols()[it].kind == types::FunctionKind::Constructor);
        is_constructor && assignment.span == symbol.span && *constant == zero && !is_negative
    }

    /// Whether this is a call of a constructor that has nothing to do, as those of most abstract classes.
    pub(super) fn is_idle_construction(&mut self, expr: &'a Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) => true,
            ExprKind::Block(statements) => statements.iter().all(|statement| self.is_idle_construction(statement)),
            ExprKind::SetField(Some(_), property, value) => self.initializes_to_zero(expr, *property, value),
            ExprKind::Call(call) if matches!(call.arguments[..], [Expr { kind: ExprKind::Local(_), .. }]) => {
                let function = &self.symbols()[call.function];
                let is_librarys = !self.symbols()[function.file].is_snippet;
                let body = (is_librarys && function.kind == types::FunctionKind::Constructor)
                    .then(|| self.linker.body(call.function));
                body.flatten().is_some_and(|body| self.is_idle_construction(&body.value))
            }
            _ => false,
        }
    }

    pub(super) fn set_field(&mut self, receiver: Option<&'a Expr>, property: PropertyId, value: &'a Expr, dest: Dest) {
        let symbol = self.symbols()[property].clone();
        let object = receiver.map(|receiver| self.operand_before(receiver, std::slice::from_ref(value)));
        let src = self.named(&symbol.name, value, Self::operand);
        let instruction = match object.map(|object| (object, self.linker.field(property, self.reification()))) {
            Some((object, field)) if symbol.is_mutable => Instruction::SetVar { object, field, src },
            Some((object, field)) => Instruction::InitField { object, field, src },
            None => Instruction::SetGlobal { global: self.static_field(property), src },
        };
        self.watch_property(property, object, true);
        self.emit(instruction);
        self.unit(dest);
    }

    /// A class and its superclasses, from the top down.
    fn lineage(&self, class: types::ClassId) -> Vec<types::ClassId> {
        let mut lineage: Vec<_> = self.symbols().superclasses(class).collect();
        lineage.reverse();
        lineage
    }

    /// The JVM makes a companion when it initializes the class around it, and does that from the top down.
    /// Only the snippet's can tell, and an enum's waits for the entries.
    fn initialize_companions(&mut self, class: types::ClassId) {
        for class in self.lineage(class) {
            let symbol = &self.symbols()[class];
            let is_due = self.symbols()[symbol.file].is_snippet && !symbol.modifiers.has(Modifier::Enum);
            if let Some(companion) = symbol.companion.filter(|_| is_due) {
                self.initialize_object(companion);
            }
        }
    }

    fn initialize_object(&mut self, class: types::ClassId) -> GlobalId {
        let (global, initializer) = self.linker.object(class);
        if let Some(initializer) = initializer {
            self.emit(Instruction::Initialize { initializer });
        }
        global
    }

    pub(super) fn object(&mut self, class: types::ClassId, dest: Dest) {
        if Some(class) == self.linker.builtins.unit {
            return self.unit(dest);
        }
        if Some(class) == self.linker.builtins.missing {
            return self.constant(Constant::Absent, dest);
        }
        if let Owner::Class(outer) = self.symbols()[class].owner
            && let outer = self.symbols()[outer].clone()
            && outer.companion == Some(class)
        {
            outer.superclass.into_iter().for_each(|superclass| self.initialize_companions(superclass));
            outer.entries.iter().take(1).for_each(|&(entry, _)| self.initialize_static(entry));
        }
        let global = self.initialize_object(class);
        self.emit_to(dest, |dst| Instruction::GetGlobal { dst, global });
    }

    /// Makes an instance that is ready for its constructor.
    pub(super) fn allocate(&mut self, class: types::ClassId, dst: Reg) {
        self.initialize_companions(class);
        let id = self.linker.instantiate(class, self.reification());
        self.emit(Instruction::New { dst, class: id });
        for class in self.lineage(class) {
            if self.linker.is_local(Owner::Class(class)) {
                let first = self.linker.ids.capture_fields[&class];
                for (&local, field) in self.linker.class_captures(class).iter().zip(first..) {
                    let src = self.scoped(|g| g.location(local));
                    self.emit(Instruction::InitField { object: dst, field, src });
                }
            }
        }
    }
}
