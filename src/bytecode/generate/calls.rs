//! Calls that are not inlined, and the suspension points among them.

use super::casts::is_generic;
use super::{Dest, Generator};
use crate::bytecode::listing::SuspendingCall;
use crate::bytecode::{Callee, Instruction, Moves, Reg, Selector};
use crate::syntax::Name;
use crate::syntax::ast::Modifier;
use crate::types::tree::{Call, Expr, ExprKind};
use crate::types::{self, Owner, Type};

#[derive(Clone, Copy)]
enum Target {
    Direct(Callee),
    Virtual(Selector),
}

impl<'a> Generator<'_, 'a> {
    pub(super) fn call(&mut self, expr: &'a Expr, call: &'a Call, dest: Dest) {
        let start = self.code.items.len();
        self.generate_call(expr, call, dest);
        self.name_lock(expr, call, start);
    }

    fn generate_call(&mut self, expr: &'a Expr, call: &'a Call, dest: Dest) {
        let function = self.symbols()[call.function].clone();
        if function.name == "coroutineContext" && self.is_in_coroutines_package(&function) {
            let src = self.continuation();
            return self.emit_to(dest, |dst| Instruction::ContextOf { dst, src });
        }
        if function.name == "mayBeInterleaved" && self.symbols()[function.file].package == "coroscope.internal" {
            self.point_within_library();
            return self.unit(dest);
        }
        if self.is_idle_construction(expr) {
            return self.unit(dest);
        }
        if self.primitive_class_call(call, dest) {
            return;
        }
        if self.in_snippet() {
            self.guard_operands(call);
        }
        match self.linker.alias_of_result(expr) {
            Some(class) => self.produce(dest, |g, dst| {
                let args = g.push();
                g.scoped(|g| g.inline_or_call(expr, call, Dest::Register(args)));
                g.push_class(class);
                let rename = g.linker.support_function("coroscope.internal.asAlias");
                rename.into_iter().for_each(|rename| g.call_directly(rename, args, Dest::Register(dst)));
            }),
            None => self.inline_or_call(expr, call, dest),
        }
    }

    fn inline_or_call(&mut self, expr: &'a Expr, call: &'a Call, dest: Dest) {
        if self.inline_call(call, dest) {
            return;
        }
        let function = self.symbols()[call.function].clone();
        let args = self.top;
        self.push_arguments(&function, &call.arguments);
        self.point_before_call(&function);
        if let Some(start) = self.restart.filter(|_| self.restarts(expr, dest)) {
            (args..self.top).for_each(|src| self.emit(Instruction::Move { dst: src - args, src }));
            return self.emit(Instruction::Loop { to: start.0 });
        }
        self.linker
            .function_captures(call.function)
            .iter()
            .flat_map(|it| it.iter())
            .for_each(|&it| _ = self.push_slot(it));
        let target = match call.is_virtual {
            true => Target::Virtual(self.linker.selector(call.function)),
            false => Target::Direct(self.linker.callee(call.function, self.reification())),
        };
        if function.modifiers.has(Modifier::Suspend) {
            self.suspending_call(&function.name, target, args, &expr.ty, dest);
        } else {
            self.emit_call(target, args, dest);
        }
    }

    fn is_in_coroutines_package(&self, function: &types::Function) -> bool {
        let file = &self.symbols()[function.file];
        function.owner == Owner::File && file.package == "kotlin.coroutines" && !file.is_snippet
    }

    /// Whether this is a `tailrec` function's last call of itself.
    pub(super) fn restarts(&self, expr: &Expr, dest: Dest) -> bool {
        matches!(&expr.kind, ExprKind::Call(call) if Some(call.function) == self.function && !call.is_virtual)
            && self.restart.is_some()
            && matches!(dest, Dest::Return | Dest::ReturnUnit)
            && self.code.catcher.is_none()
    }

    fn push_arguments(&mut self, function: &types::Function, arguments: &'a [Expr]) {
        let receivers = arguments.len().saturating_sub(function.parameters.len());
        for (index, argument) in arguments.iter().enumerate() {
            let declared = index.checked_sub(receivers).map(|index| &function.parameters[index].ty);
            if declared.is_some_and(|ty| {
                is_generic(ty) && self.checked_class(ty).is_none() || ty.class() == self.linker.builtins.any
            }) {
                self.pushed_unchecked(argument);
            } else {
                self.pushed(argument);
            }
        }
    }

    fn continuation(&mut self) -> Reg {
        self.continuation.unwrap_or_else(|| {
            self.linker.unsupported("a suspending call in this place");
            0
        })
    }

    /// A function of result `Unit` may be resumed with any value, if it ended in a tail call.
    fn suspending_call(&mut self, name: &Name, target: Target, args: Reg, result: &Type, dest: Dest) {
        let (src, dst) = (self.continuation(), self.push());
        self.emit(Instruction::Move { dst, src });
        if self.code.unreachable {
            return;
        }
        let Ok(label) = u16::try_from(self.label_names.len()) else { return self.give_up() };
        // Each saved register is looked up among the names.
        self.spend(self.names.len().saturating_pow(2) / 256 + self.names.len() / 2);
        self.label_names.push(self.names.clone());
        let gives_result = dest != Dest::Discard && !self.linker.builtins.is_unit(result);
        let (span, in_snippet) = (self.code.span, self.in_snippet());
        self.sketch.calls.push(SuspendingCall { name: name.clone(), span, in_snippet, gives_result });
        self.emit(Instruction::Suspend { label });
        let src = match dest {
            Dest::Register(dst) if gives_result => dst,
            _ => args,
        };
        self.emit_call(target, args, Dest::Register(src));
        self.emit(Instruction::ReturnIfSuspended { src });
        if self.linker.builtins.is_unit(result) { self.unit(dest) } else { self.deliver(src, dest) }
    }

    /// The arguments are the registers from `args` to the top.
    fn emit_call(&mut self, target: Target, args: Reg, dest: Dest) {
        let arguments = self.top - args;
        let (moves, count) = (Moves::default(), arguments.try_into().unwrap_or(u8::MAX));
        self.top = args;
        self.produce(dest, |g, dst| {
            let instruction = match target {
                Target::Direct(Callee::Function(function)) => Instruction::Call { dst, args, moves, function },
                Target::Direct(Callee::Native(native)) => Instruction::CallNative { dst, args, moves, count, native },
                Target::Virtual(selector) => Instruction::CallMethod { dst, args, moves, count, selector },
            };
            g.code.emit_call(instruction, arguments);
        });
    }

    pub(super) fn call_directly(&mut self, function: types::FunctionId, args: Reg, dest: Dest) {
        let callee = self.linker.callee(function, self.reification());
        self.emit_call(Target::Direct(callee), args, dest);
    }

    /// Calls a function of the library that takes one argument.
    pub(super) fn call_support(&mut self, name: &str, src: Reg, dest: Dest) {
        let Some(function) = self.linker.support_function(name) else { return };
        self.scoped(|g| {
            let dst = g.push();
            g.emit(Instruction::Move { dst, src });
            g.call_directly(function, dst, dest);
        });
    }

    pub(super) fn construct(&mut self, constructor: types::FunctionId, arguments: &'a [Expr], dest: Dest) {
        let function = self.symbols()[constructor].clone();
        let Owner::Class(class) = function.owner else { return };
        self.produce(dest, |g, instance| {
            g.allocate(class, instance);
            let args = g.push();
            g.push_arguments(&function, arguments);
            g.emit(Instruction::Move { dst: args, src: instance });
            g.point_before_call(&function);
            g.call_directly(constructor, args, Dest::Discard);
        });
    }
}
