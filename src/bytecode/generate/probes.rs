//! What a program that is linked for tracing tells the runtime. None of it takes virtual time, so a traced run
//! keeps the schedule of an untraced one.

use super::{Dest, Generator};
use crate::bytecode::linker::Variable;
use crate::bytecode::{Constant, Instruction, Reg};
use crate::types::tree::{Call, Expr, ExprKind, Primitive};
use crate::types::{FunctionKind, LocalId, PropertyId};

const LOCKING: [&str; 7] =
    ["tryLock", "synchronized", "withLock", "withPermit", "lock", "lockInterruptibly", "acquire"];

/// The library's `catch` clauses that throw, such as that of `use`, only clean up on the way.
fn throws(expr: &Expr) -> bool {
    expr.contains(&|kind| matches!(kind, ExprKind::Throw(_)))
}

impl Generator<'_, '_> {
    fn watch(&mut self, variable: Variable, name: String, object: Reg, is_volatile: bool) {
        if let Some(variable) = self.linker.variable(variable, name) {
            self.emit(Instruction::Watch { object, variable, is_volatile });
        }
    }

    /// Before an access of a captured `var`, whose box is in `object`.
    pub(super) fn watch_local(&mut self, local: LocalId, object: Reg) {
        self.point_in_snippet();
        if self.linker.externs.traces && self.in_snippet() {
            self.watch(Variable::Local(local), self.symbols()[local].name.to_string(), object, false);
        }
    }

    /// Before an access of a property's field. A static one has no `object`.
    pub(super) fn watch_property(&mut self, property: PropertyId, object: Option<Reg>, writes: bool) {
        self.point_before_property(property);
        let symbol = &self.symbols()[property];
        if !self.linker.externs.traces || !symbol.is_mutable {
            return;
        }
        let getter = &self.symbols()[symbol.getter];
        let file = &self.symbols()[getter.file];
        let (is_volatile, is_own) = (getter.annotations.has("Volatile"), file.is_snippet);
        if !is_own && writes && (is_volatile || file.package.starts_with("java.util.concurrent")) {
            self.emit(Instruction::Release);
        } else if is_own {
            let name = symbol.name.to_string();
            self.scoped(|g| {
                let object = object.unwrap_or_else(|| g.push_constant(Constant::Null));
                g.watch(Variable::Property(property), name, object, is_volatile);
            });
        }
    }

    /// For a call whose code begins at the item `start`. If it takes a lock, a trace can then say which.
    pub(super) fn name_lock(&mut self, expr: &Expr, call: &Call, start: usize) {
        let locks = || LOCKING.contains(&self.symbols()[call.function].name.trim_end_matches("$default"));
        if !self.linker.externs.traces || !self.in_snippet() || !locks() {
            return;
        }
        let name = call.arguments.first().and_then(|lock| self.path(lock)).unwrap_or_default();
        let taking = self.code.items[start..].iter_mut().find(|item| item.arguments > 0 && item.span == expr.span);
        taking.into_iter().for_each(|item| item.lock_name = Some(name.as_str().into()));
    }

    /// As in `from.mutex` or `forks[left]`; None for anything but variables, properties and elements.
    fn path(&self, expr: &Expr) -> Option<String> {
        let element = |parts: &[Expr]| Some(format!("{}[{}]", self.path(parts.first()?)?, self.path(parts.get(1)?)?));
        let (receiver, property) = match &expr.kind {
            ExprKind::Local(local) => return Some(self.symbols()[*local].name.to_string()).filter(|it| !it.is_empty()),
            ExprKind::Constant(Constant::Int(number)) => return Some(number.to_string()),
            ExprKind::Primitive(Primitive::GetElement, parts) => return element(parts),
            ExprKind::Call(call) if self.symbols()[call.function].name == "get" => return element(&call.arguments),
            ExprKind::Field(receiver, property) => (receiver.as_deref(), *property),
            ExprKind::Call(call) => match self.symbols()[call.function].kind {
                FunctionKind::Getter(property) => (call.arguments.first(), property),
                _ => return None,
            },
            _ => return None,
        };
        let name = &self.symbols()[property].name;
        let owner = receiver.and_then(|receiver| self.path(receiver)).filter(|owner| owner != "this");
        Some(owner.map_or_else(|| name.to_string(), |owner| format!("{owner}.{name}")))
    }

    /// Before a `throw` that the snippet has written or asks for.
    pub(super) fn watch_throw(&mut self, exception: Reg) {
        let name = self.function.map(|function| self.symbols()[function].name.as_str());
        let is_asked_for = self.in_snippet() || matches!(name, Some("getOrThrow" | "ensureActive"));
        if self.linker.externs.traces && is_asked_for {
            self.call_support("coroscope.internal.noteThrown", exception, Dest::Discard);
        }
    }

    /// At the start of a `catch` clause in the snippet's function, which may be that of an inlined `runCatching`.
    pub(super) fn watch_catch(&mut self, local: LocalId, exception: Reg, handler: &Expr) {
        let is_watched =
            self.linker.externs.traces && self.frames[0].in_snippet && (self.in_snippet() || !throws(handler));
        let Some(continuation) = self.continuation.filter(|_| is_watched) else { return };
        let Some(probe) = self.linker.support_function("coroscope.internal.noteCaught") else { return };
        let class = self.symbols()[local].ty.class();
        let by_name = class.is_some_and(|class| self.symbols()[class].name.ends_with("CancellationException"));
        self.scoped(|g| {
            let args = g.push_constant(Constant::Boolean(by_name));
            for src in [exception, continuation] {
                let dst = g.push();
                g.emit(Instruction::Move { dst, src });
            }
            g.call_directly(probe, args, Dest::Discard);
        });
    }
}
