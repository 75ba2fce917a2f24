//! What the JVM's bridge methods do before an override runs: check the parameters that are generic in what it overrides.

use super::casts::is_generic;
use super::{Dest, Generator};
use crate::bytecode::{Constant, Instruction, Reg};
use crate::types::tree::Body;
use crate::types::{self, Type};

/// Collection methods that answer "no" for an argument of another class, where other overrides throw.
const LOOKUPS: [&str; 8] =
    ["contains", "containsKey", "containsValue", "get", "getOrDefault", "indexOf", "lastIndexOf", "remove"];

impl Generator<'_, '_> {
    pub(super) fn check_overriding_parameters(&mut self, body: &Body, overridden: &[types::FunctionId]) {
        for &method in overridden {
            let method = self.symbols()[method].clone();
            let is_lookup =
                LOOKUPS.contains(&method.name.as_str()) && self.symbols()[method.file].package == "kotlin.collections";
            let has_fallback = is_lookup && method.name == "getOrDefault";
            let fallback = body.parameters.last().filter(|_| has_fallback).map(|&local| self.location(local));
            let declared = method.receiver.iter().chain(method.parameters.iter().map(|parameter| &parameter.ty));
            let parameters = body.parameters.iter().rev().zip(declared.rev()).skip(has_fallback.into());
            for (&local, _) in parameters.filter(|(_, declared)| is_generic(declared)) {
                let (src, ty) = (self.location(local), self.symbols()[local].ty.clone());
                if !is_lookup {
                    self.check_generic_value(src, &ty, None);
                } else if self.in_snippet() {
                    self.miss_unless_instance(src, &ty, &method.result, fallback);
                }
            }
        }
    }

    /// Returns the fallback, or else what stands for "not found" in the type `result`.
    fn miss_unless_instance(&mut self, src: Reg, ty: &Type, result: &Type, fallback: Option<Reg>) {
        let bound = self.checked_class(ty).filter(|_| is_generic(ty)).map(Type::of);
        let admits_null = self.linker.erase(ty, self.reification()).admits_null;
        let erased = bound.map_or(ty.clone(), |bound| if admits_null { bound.nullable() } else { bound });
        let (fits, body) = (self.push(), self.code.mark());
        self.test(src, &erased, fits);
        self.emit(Instruction::JumpIfTrue { src: fits, to: body.0 });
        match (fallback, self.linker.builtins.zero(result)) {
            (Some(fallback), _) => self.deliver(fallback, Dest::Return),
            (None, Constant::Int(_)) => self.constant(Constant::Int(-1), Dest::Return),
            (None, zero) => self.constant(zero, Dest::Return),
        }
        self.code.place(body);
    }
}
