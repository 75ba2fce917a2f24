//! What a program that is linked for tracing tells the runtime. None of it takes virtual time, so a traced run
//! keeps the schedule of an untraced one.

use super::{Dest, Generator};
use crate::bytecode::linker::Variable;
use crate::bytecode::{Constant, Instruction, Reg};
use crate::types::tree::{Expr, ExprKind};
use crate::types::{LocalId, PropertyId};

/// The library's own clauses that do, such as that of `use`, only clean up on the way.
fn throws(expr: &Expr) -> bool {
    let mut found = matches!(expr.kind, ExprKind::Throw(_));
    expr.for_each_child(&mut |child| found = found || throws(child));
    found
}

impl Generator<'_, '_> {
    fn watch(&mut self, variable: Variable, name: String, object: Reg, writes: bool) {
        if let Some(variable) = self.linker.variable(variable, name) {
            self.emit(Instruction::Watch { object, variable, writes });
        }
    }

    /// Before an access of a captured `var`, whose box is in `object`.
    pub(super) fn watch_local(&mut self, local: LocalId, object: Reg, writes: bool) {
        self.point_in_snippet();
        if self.linker.externs.traces && self.in_snippet() {
            self.watch(Variable::Local(local), self.symbols()[local].name.to_string(), object, writes);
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
        if getter.annotations.has("Volatile") || !file.is_snippet && file.package.starts_with("java.util.concurrent") {
            if writes {
                self.emit(Instruction::Release);
            }
        } else if file.is_snippet {
            let name = symbol.name.to_string();
            self.scoped(|g| {
                let object = object.unwrap_or_else(|| g.push_constant(Constant::Null));
                g.watch(Variable::Property(property), name, object, writes);
            });
        }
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
