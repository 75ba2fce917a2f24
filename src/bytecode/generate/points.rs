//! Where a steered run can switch threads. Stored schedules count these points, so they follow from the snippet's
//! text wherever they can, and not from how it or the library is compiled:
//!
//! - before the snippet uses one of its shared variables or an array's element;
//! - before it calls the library, by name or through `==` or a template;
//! - where one of its functions or lambdas ends;
//! - before the library's own code waits for a channel or a job, or calls a suspending native.

use super::Generator;
use crate::bytecode::{Guidance, Instruction};
use crate::syntax::ast::Modifier;
use crate::types::{self, PropertyId};

const WAITS: [&str; 6] = ["send", "receive", "receiveCatching", "hasNext", "join", "await"];

impl Generator<'_, '_> {
    fn point(&mut self, only_for_snippet: bool) {
        if self.linker.externs.guidance != Guidance::None {
            self.code.emit(Instruction::Point { only_for_snippet });
        }
    }

    pub(super) fn point_in_snippet(&mut self) {
        if self.in_snippet() {
            self.point(false);
        }
    }

    pub(super) fn point_within_library(&mut self) {
        self.point(true);
    }

    pub(super) fn point_before_property(&mut self, property: PropertyId) {
        let symbol = &self.symbols()[property];
        if symbol.is_mutable && self.symbols()[self.symbols()[symbol.getter].file].is_snippet {
            self.point(false);
        }
    }

    /// Once its arguments are evaluated.
    pub(super) fn point_before_call(&mut self, callee: &types::Function) {
        let waits = || {
            callee.modifiers.has(Modifier::Suspend)
                && (callee.modifiers.has(Modifier::External) || WAITS.contains(&callee.name.as_str()))
        };
        if !self.symbols()[callee.file].is_snippet && (self.in_snippet() || waits()) {
            self.point(false);
        }
    }

    /// Emits what must come just before the instruction.
    pub(super) fn prepare_for(&mut self, instruction: Instruction) {
        use Instruction::*;
        match instruction {
            GetElement { .. } | SetElement { .. } | Equals { .. } | Stringify { .. } => self.point_in_snippet(),
            Return { .. } | Throw { .. } if self.frames[0].in_snippet => self.point(false),
            _ => {}
        }
        if let GetVar { .. }
        | SetVar { .. }
        | SetGlobal { .. }
        | GetElement { .. }
        | SetElement { .. }
        | Initialize { .. } = instruction
        {
            self.touch_next();
        }
    }

    pub(super) fn touch_next(&mut self) {
        if self.linker.externs.guidance == Guidance::Searched {
            self.code.emit(Instruction::Touch);
        }
    }
}
