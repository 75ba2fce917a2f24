//! Inline functions, the lambdas passed to them, accessors that only touch a field, and the library's small helpers.

use super::casts::is_generic;
use super::variables::Slot;
use super::{Dest, Frame, Generator};
use crate::bytecode::Guidance;
use crate::bytecode::linker::Reification;
use crate::syntax::ast::Modifier;
use crate::types::tree::{Body, Call, Constant, Expr, ExprKind, Lambda};
use crate::types::{ClassId, FunctionKind};
use std::cell::Cell;

/// Whether this is no more code than a call of it would be.
fn is_trivial(body: &Body) -> bool {
    let is_parameter = |expr: &Expr| matches!(expr.kind, ExprKind::Local(local) if body.parameters.contains(&local));
    match &body.value.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Field(receiver, _) => receiver.as_deref().is_none_or(is_parameter),
        ExprKind::SetField(receiver, _, value) => receiver.as_deref().is_none_or(is_parameter) && is_parameter(value),
        _ => false,
    }
}

/// Their functions never wait and are in no trace, so nothing shows whether one had a frame.
const PLAIN_PACKAGES: [&str; 7] = [
    "kotlin",
    "kotlin.collections",
    "kotlin.comparisons",
    "kotlin.ranges",
    "kotlin.sequences",
    "kotlin.text",
    "java.util",
];
const LARGEST_HELPER: usize = 32;
const DEEPEST_HELPER: u8 = 3;

fn is_small(body: &Body) -> bool {
    let size = Cell::new(0);
    let is_too_much = |kind: &ExprKind| {
        size.set(size.get() + 1);
        use ExprKind::*;
        size.get() > LARGEST_HELPER || matches!(kind, Lambda(_) | LocalFunction(_) | LocalClass(_) | Try(_) | Loop(_))
    };
    !body.defaults.iter().map(|(_, default)| default).chain([&body.value]).any(|it| it.contains(&is_too_much))
}

impl<'a> Generator<'_, 'a> {
    /// The inlined lambda that this call invokes, and the frame that it is written in.
    pub(super) fn invoked_lambda(&self, call: &Call) -> Option<(&'a Lambda, usize)> {
        let ExprKind::Local(callee) = call.arguments.first()?.kind else { return None };
        let Slot::Lambda(lambda, frame) = self.slot(callee)? else { return None };
        (self.symbols()[call.function].name == "invoke").then_some((lambda, frame))
    }

    /// Generates the callee's body in place of the call, and says whether it did.
    pub(super) fn inline_call(&mut self, call: &'a Call, dest: Dest) -> bool {
        let function = &self.symbols()[call.function];
        if let Some((lambda, frame)) = self.invoked_lambda(call) {
            self.expand_lambda(lambda, frame, &call.arguments[1..], dest);
            return true;
        }
        let is_accessor = matches!(function.kind, FunctionKind::Getter(_) | FunctionKind::Setter(_));
        let may_be_trivial = is_accessor && !call.is_virtual && !function.annotations.is_synchronized;
        let is_inlined = self.linker.is_inlined(call);
        let may_be_small = !is_inlined && self.may_inline_helper(call);
        if !is_inlined && !may_be_trivial && !may_be_small {
            return false;
        }
        let fits = |body: &&Body| is_inlined || may_be_trivial && is_trivial(body) || may_be_small && is_small(body);
        let Some(body) = self.linker.body(call.function).filter(fits) else { return false };
        self.helper_depth += u8::from(may_be_small);
        self.expand_function(call, body, is_inlined, dest);
        self.helper_depth -= u8::from(may_be_small);
        true
    }

    /// Whether the library calls a function of its own that would be worth inlining if it were small. In a steered run
    /// some points depend on who the caller is.
    fn may_inline_helper(&self, call: &Call) -> bool {
        let function = &self.symbols()[call.function];
        let (file, modifiers) = (&self.symbols()[function.file], function.modifiers);
        !(call.is_virtual || self.in_snippet() || file.is_snippet || function.annotations.is_synchronized)
            && self.helper_depth < DEEPEST_HELPER
            && self.linker.externs.guidance == Guidance::None
            && ![Modifier::External, Modifier::Suspend, Modifier::Tailrec].into_iter().any(|it| modifiers.has(it))
            && function.kind != FunctionKind::Constructor
            && !function.result.is(ClassId::NOTHING)
            && !self.linker.is_local(function.owner)
            && PLAIN_PACKAGES.contains(&file.package.as_str())
    }

    /// A parameter shares the register of a variable that is passed for it, unless an argument assigns to that.
    fn argument_slot(&mut self, argument: &'a Expr, all: &[Expr]) -> Slot<'a> {
        Slot::Register(self.operand_before(argument, all), self.known_class(argument))
    }

    fn inlined_lambda(&self, argument: &'a Expr) -> Option<Slot<'a>> {
        match &argument.kind {
            ExprKind::Lambda(lambda) => Some(Slot::Lambda(lambda, self.frame)),
            ExprKind::Local(local) => self.slot(*local).filter(|slot| matches!(slot, Slot::Lambda(..))),
            _ => None,
        }
    }

    fn expand_function(&mut self, call: &'a Call, body: &'a Body, is_inlined: bool, dest: Dest) {
        let mut slots = Vec::with_capacity(call.arguments.len());
        for (index, argument) in call.arguments.iter().enumerate() {
            let lambda = self.inlined_lambda(argument).filter(|_| self.linker.inlines_argument(call, index));
            let is_absent = matches!(argument.kind, ExprKind::Constant(Constant::Absent));
            slots.push((!is_absent).then(|| lambda.unwrap_or_else(|| self.argument_slot(argument, &call.arguments))));
        }
        self.point_before_call(&self.symbols()[call.function].clone());
        if is_inlined {
            self.linker.survey_function(call.function);
        }
        // An accessor's field access belongs to the line that uses the property.
        let in_snippet = is_inlined && self.symbols()[self.symbols()[call.function].file].is_snippet;
        let frame = Frame { slots: Default::default(), reification: self.reify(call), in_snippet };
        let caller = std::mem::replace(&mut self.frame, self.frames.len());
        self.frames.push(frame);
        for (&local, slot) in body.parameters.iter().zip(slots) {
            slot.into_iter().for_each(|slot| self.bind(local, slot));
        }
        for (local, default) in &body.defaults {
            if self.slot(*local).is_none() {
                let reg = self.pushed(default);
                self.bind_register(*local, reg);
                // kotlinc saves no variable that it knows to be null.
                self.names.pop_if(|_| matches!(default.kind, ExprKind::Constant(Constant::Null)));
            }
        }
        // `let`, `repeat` and their kind leave no mark.
        if is_inlined && self.symbols()[self.symbols()[call.function].file].package != "kotlin" {
            self.list_hidden_int();
        }
        self.body(body, dest);
        self.frames.pop();
        self.frame = caller;
    }

    fn reify(&mut self, call: &Call) -> Reification {
        let (function, current) = (self.symbols()[call.function].clone(), self.reification());
        let mut values = Vec::new();
        for (&parameter, argument) in function.type_parameters.iter().zip(&call.type_arguments) {
            if self.symbols()[parameter].is_reified {
                values.push((parameter, self.linker.erase(argument, current)));
            }
        }
        self.linker.reification(values)
    }

    fn expand_lambda(&mut self, lambda: &'a Lambda, frame: usize, arguments: &'a [Expr], dest: Dest) {
        let slots: Vec<Slot> = arguments.iter().map(|argument| self.argument_slot(argument, arguments)).collect();
        let caller = std::mem::replace(&mut self.frame, frame);
        for ((&local, slot), argument) in lambda.body.parameters.iter().zip(slots).zip(arguments) {
            let Slot::Register(reg, class) = slot else { continue };
            if class.is_none() && is_generic(&argument.ty) {
                self.check_generic_value(reg, &self.symbols()[local].ty.clone(), None);
            }
            self.bind(local, Slot::Register(reg, self.symbols()[local].ty.class().or(class)));
        }
        self.list_hidden_int();
        self.body(&lambda.body, dest);
        self.point_in_snippet();
        self.frame = caller;
    }
}
