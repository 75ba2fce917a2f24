//! Keeps the list of variables by which `suspension` tells which field kotlinc would save each one in.

use super::Generator;
use crate::bytecode::suspension::Variable;
use crate::bytecode::{Constant, Reg};
use crate::syntax::Name;
use crate::types::LocalId;
use crate::types::tree::{Body, Expr, ExprKind};

pub(super) fn reads(expr: &Expr, local: LocalId) -> bool {
    expr.contains(&|kind| matches!(*kind, ExprKind::Local(read) if read == local))
}

impl Generator<'_, '_> {
    pub(super) fn list_variable(&mut self, local: LocalId, register: Reg) {
        if !self.frames[0].in_snippet {
            return;
        }
        let symbol = &self.symbols()[local];
        // Parameters are bound before the continuation. Any other value that is narrower than an `Int` becomes one.
        let narrow = |letter| if self.continuation.is_none() { letter } else { 'I' };
        let kind = match self.linker.builtins.zero(&symbol.ty) {
            _ if self.is_boxed(local) => 'L',
            Constant::Boolean(_) => narrow('Z'),
            Constant::Char(_) => narrow('C'),
            Constant::Byte(_) => narrow('B'),
            Constant::Short(_) => narrow('S'),
            Constant::Int(_) => 'I',
            Constant::Long(_) => 'J',
            Constant::Float(_) => 'F',
            Constant::Double(_) => 'D',
            _ => 'L',
        };
        let name = if self.in_snippet() { symbol.name.clone() } else { Name::default() };
        let is_temporary = symbol.name.is_empty();
        self.names.push(Variable { register: Some(register), name, kind: Some(kind), is_temporary });
    }

    /// An `Int` that kotlinc adds: the bound of a loop, or the mark that an inlined body leaves for debuggers.
    pub(super) fn list_hidden_int(&mut self) {
        if self.frames[0].in_snippet {
            self.names.push(Variable { register: None, name: Name::default(), kind: Some('I'), is_temporary: false });
        }
    }

    /// A suspend lambda has no field for a parameter that it ignores.
    pub(super) fn unlist_unread_parameters(&mut self, body: &Body) {
        let mut parameters = body.parameters.iter();
        self.names.retain(|_| parameters.next().is_some_and(|&local| reads(&body.value, local)));
    }
}
