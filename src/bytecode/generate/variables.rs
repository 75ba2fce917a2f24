//! Locals, blocks and closures.

use super::{Dest, Generator};
use crate::bytecode::{Constant, Instruction, Pooled, Reg};
use crate::syntax::Name;
use crate::syntax::ast::Modifier;
use crate::types::tree::{Expr, ExprKind, Lambda, Primitive};
use crate::types::{self, LocalId};

/// Where a local is. For a boxed one, that is where its box is.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// With the class that the value is sure to have, if one is known.
    Register(Reg, Option<types::ClassId>),
    /// A field of the closure or the instance in register 0.
    Field(u16),
    /// A lambda that is inlined where it is called, with the frame that it is written in.
    Lambda(&'a Lambda, usize),
}

fn assigns(expr: &Expr, local: LocalId) -> bool {
    expr.contains(&|kind| matches!(*kind, ExprKind::Assign(target, _) if target == local))
}

/// Whether the code of this expression writes its destination with its last instruction only.
fn writes_last(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Field(..) => true,
        ExprKind::Primitive(primitive, _) => *primitive != Primitive::GetElement,
        _ => false,
    }
}

impl<'a> Generator<'_, 'a> {
    pub(super) fn slot(&self, local: LocalId) -> Option<Slot<'a>> {
        self.frames[self.frame].slots.get(&local).copied()
    }

    pub(super) fn is_boxed(&self, local: LocalId) -> bool {
        self.linker.survey.boxed.contains(&local)
    }

    pub(super) fn bind(&mut self, local: LocalId, slot: Slot<'a>) {
        self.frames[self.frame].slots.insert(local, slot);
        if let Slot::Register(reg, _) = slot {
            self.list_variable(local, reg);
        }
    }

    pub(super) fn bind_register(&mut self, local: LocalId, reg: Reg) {
        self.bind(local, Slot::Register(reg, self.symbols()[local].ty.class()));
    }

    pub(super) fn bind_next_register(&mut self, local: LocalId) {
        let reg = self.push();
        self.bind_register(local, reg);
    }

    /// The register of the variable that `expr` is, unless something in `later` assigns to it.
    pub(super) fn stable_register(&self, expr: &Expr, later: &[Expr]) -> Option<Reg> {
        let ExprKind::Local(local) = expr.kind else { return None };
        let Slot::Register(reg, _) = self.slot(local)? else { return None };
        let may_change = || self.is_boxed(local) || later.iter().any(|expr| assigns(expr, local));
        (!(self.symbols()[local].is_mutable && may_change())).then_some(reg)
    }

    /// Sends a local's value, or its box if it has one.
    pub(super) fn read_slot(&mut self, local: LocalId, dest: Dest) {
        match self.slot(local) {
            Some(Slot::Register(reg, _)) => self.deliver(reg, dest),
            Some(Slot::Field(field)) => self.emit_to(dest, |dst| Instruction::GetField { dst, object: 0, field }),
            Some(Slot::Lambda(..)) | None => {
                self.linker.unsupported(&format!("this use of '{}'", self.symbols()[local].name));
            }
        }
    }

    /// A register with a local's value, or its box if it has one.
    pub(super) fn location(&mut self, local: LocalId) -> Reg {
        if let Some(Slot::Register(reg, _)) = self.slot(local) {
            return reg;
        }
        self.push_slot(local)
    }

    pub(super) fn push_slot(&mut self, local: LocalId) -> Reg {
        let reg = self.push();
        self.read_slot(local, Dest::Register(reg));
        reg
    }

    pub(super) fn read(&mut self, local: LocalId, dest: Dest) {
        if !self.is_boxed(local) {
            return self.read_slot(local, dest);
        }
        let object = self.location(local);
        self.watch_local(local, object);
        self.emit_to(dest, |dst| Instruction::GetVar { dst, object, field: 0 });
    }

    pub(super) fn closure(&mut self, lambda: &'a Lambda, ty: &types::Type, dest: Dest) {
        let (class, captures) =
            (self.linker.lambda_class(lambda, ty, self.reification()), self.linker.lambda_captures(lambda));
        if captures.is_empty() && !self.symbols()[lambda.method].modifiers.has(Modifier::Suspend) {
            return self.load(Pooled::Instance(class), dest);
        }
        let (args, count) = (self.top, captures.len() as u16);
        captures.iter().for_each(|&local| _ = self.push_slot(local));
        self.emit_to(dest, |dst| Instruction::NewWith { dst, args, count, class });
    }

    /// `scope` is what is evaluated while the local lives.
    pub(super) fn declare(&mut self, local: LocalId, value: Option<&'a Expr>, scope: &[Expr]) {
        let symbol = self.symbols()[local].clone();
        let reg = match value {
            Some(value) if symbol.name.is_empty() && !symbol.is_mutable => self.operand_before(value, scope),
            Some(value) => self.named(&symbol.name, value, Self::pushed),
            // A label may save the register before it is assigned, and must not save what was left in it.
            None => self.push_constant(Constant::Null),
        };
        if self.is_boxed(local) {
            let class = self.linker.variable_box();
            self.emit(Instruction::NewWith { dst: reg, args: reg, count: 1, class });
        }
        self.bind_register(local, reg);
    }

    /// Evaluates the value of a variable, and notes its name at the call that gives it.
    pub(super) fn named(&mut self, name: &Name, value: &'a Expr, evaluate: fn(&mut Self, &'a Expr) -> Reg) -> Reg {
        let start = self.code.items.len();
        let reg = evaluate(self, value);
        if self.in_snippet() && !name.is_empty() && matches!(value.kind, ExprKind::Call(_) | ExprKind::New(..)) {
            let call = self.code.items[start..].iter_mut().rfind(|item| item.arguments > 0 && item.span == value.span);
            call.into_iter().for_each(|item| item.result_name = Some(name.clone()));
        }
        reg
    }

    pub(super) fn assign(&mut self, local: LocalId, value: &'a Expr, dest: Dest) {
        if writes_last(value) && !self.is_boxed(local) {
            let reg = self.location(local);
            self.eval(value, Dest::Register(reg));
        } else {
            let src = self.named(&self.symbols()[local].name.clone(), value, Self::operand);
            let (object, is_boxed) = (self.location(local), self.is_boxed(local));
            if is_boxed {
                self.watch_local(local, object);
            }
            self.emit(if is_boxed {
                Instruction::SetVar { object, field: 0, src }
            } else {
                Instruction::Move { dst: object, src }
            });
        }
        self.unit(dest);
    }

    pub(super) fn block(&mut self, statements: &'a [Expr], dest: Dest) {
        let (statements, dest) = match statements {
            [rest @ .., Expr { kind: ExprKind::Constant(Constant::Unit), .. }] if dest == Dest::Return => {
                (rest, Dest::ReturnUnit)
            }
            [rest @ .., last] if dest != Dest::Return && !matches!(dest, Dest::Register(_)) && is_inert(last) => {
                (rest, dest)
            }
            _ => (statements, dest),
        };
        match statements.last() {
            Some(last) if !matches!(last.kind, ExprKind::Declare(..)) => {
                self.statements(statements, statements.len() - 1);
                self.eval(last, dest);
            }
            _ => {
                self.statements(statements, statements.len());
                self.unit(dest);
            }
        }
    }

    /// Runs the first `count` statements of a block, and leaves their variables in scope.
    pub(super) fn statements(&mut self, block: &'a [Expr], count: usize) {
        for (index, statement) in block[..count].iter().enumerate() {
            match &statement.kind {
                ExprKind::Declare(local, value) => self.declare(*local, value.as_deref(), &block[index + 1..]),
                _ => self.eval(statement, Dest::Discard),
            }
        }
    }
}

fn is_inert(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Local(_))
}
