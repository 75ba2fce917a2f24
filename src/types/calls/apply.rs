//! Builds the tree of a call whose candidate has been chosen.

use super::applicability::{Instance, Passed, is_array_argument};
use super::candidates::{Candidate, Operand};
use super::{Argument, Receiver, Request, contracts};
use crate::syntax::ast::Modifier;
use crate::types::assist::Meaning;
use crate::types::declare::Source;
use crate::types::infer::Mark;
use crate::types::scope::{Calls, Passing};
use crate::types::tree::{Call, Constant, Expr, ExprKind, Primitive};
use crate::types::*;

impl Module {
    pub(super) fn apply(
        &mut self,
        mut request: Request,
        mut candidate: Candidate,
        mark: Mark,
        hint: Option<&Type>,
    ) -> Expr {
        let span = request.name.span;
        let is_super = matches!(request.receiver, Receiver::Super(_));
        if is_super {
            candidate.function = self.super_implementation(&request, candidate.function);
        }
        let declared_result = self.result_of(candidate.function, span);
        let Ok(Instance { substitution, passed, omitted }) = self.try_candidate(&request, &candidate) else {
            self.abandon(mark);
            return self.fail(span, format!("'{}' cannot be called with these arguments", request.name.name));
        };
        let function = self.symbols[candidate.function].clone();
        let result = substitution.apply(&declared_result);
        if let Some(hint) = hint.filter(|_| !function.type_parameters.is_empty()) {
            self.constrain(&result, hint);
        }
        self.note_meaning(&request.name.name, span, || Meaning::Function(candidate.function, substitution.clone()));
        self.check_call_rules(&request, &candidate);
        self.calls_set_main |= function.name == "setMain" && !self.symbols[function.file].is_snippet;
        let type_arguments: Vec<Type> =
            function.type_parameters.iter().map(|it| substitution.apply(&Type::parameter(*it))).collect();
        self.note_reified_arguments(&function, &type_arguments, span);
        for (argument, passed) in request.arguments.iter_mut().zip(&passed) {
            self.prepare_argument(argument, passed, &function, &request.name.name);
        }

        let mut explicit =
            if let Receiver::Value(value) | Receiver::Super(value) = request.receiver { Some(value) } else { None };
        let receivers =
            [candidate.dispatch, candidate.extension].into_iter().flatten().filter_map(|operand| match operand {
                Operand::Explicit => explicit.take(),
                Operand::Implicit(value) => Some(value),
            });
        let mut operands: Vec<Expr> = receivers.collect();
        let unboxed = function.class().filter(|class| class.is_primitive()).map(Type::of);
        if let Some((declared, receiver)) =
            function.receiver.clone().or(unboxed).and_then(|ty| Some((ty, operands.pop()?)))
        {
            operands.push(match function.receiver {
                Some(_) => self.guard_platform_value(receiver, &declared),
                None => self.unbox_platform_value(receiver, declared),
            });
        }
        // On the JVM, a static method fills in the defaults, and its receiver is an argument like any other.
        if let (Some(class), true) = (function.class(), omitted > 0 && function.has_dispatch_receiver) {
            let receiver = self.guard_platform_value(operands.remove(0), &Type::of(class));
            operands.insert(0, receiver);
        }
        if function.name == "invoke" {
            operands.first().into_iter().for_each(|callee| self.account_for_inline_use(callee));
        }
        let mut prelude = Vec::new();
        if !passed.is_sorted_by_key(|passed| passed.parameter) {
            let values = request.arguments.iter_mut().map(|argument| &mut argument.value);
            self.spill_all(operands.iter_mut().chain(values), &mut prelude);
        }
        let mut given: Vec<Vec<Argument>> = function.parameters.iter().map(|_| Vec::new()).collect();
        request
            .arguments
            .into_iter()
            .zip(&passed)
            .for_each(|(argument, passed)| given[passed.parameter].push(argument));
        for (parameter, mut arguments) in function.parameters.iter().zip(given) {
            operands.push(match parameter.is_vararg() && !(arguments.is_empty() && parameter.has_default) {
                true => self.vararg_array(arguments, substitution.apply(&parameter.value_type()), span),
                false => arguments.pop().map_or(Expr::constant(Constant::Absent, span), |argument| argument.value),
            });
        }

        let target = if omitted > 0 { self.with_defaults(candidate.function) } else { candidate.function };
        let call = match function.source {
            Source::Intrinsic(intrinsic) => intrinsic.lower(&function, operands, &type_arguments, result, span),
            _ if function.kind == FunctionKind::Constructor => Expr::new(ExprKind::New(target, operands), result, span),
            _ => {
                let is_virtual = !is_super && self.symbols[target].modifiers.is_overridable();
                let call = Call { function: target, arguments: operands, type_arguments, is_virtual };
                Expr::new(ExprKind::Call(Box::new(call)), result, span)
            }
        };
        self.complete_partly(mark, &call.ty);
        if let ExprKind::Call(call) = &call.kind {
            self.learn_from_return(call);
        }
        call.after(prelude)
    }

    /// What `super.name` runs: an abstract member of one supertype gives way to a body in another.
    fn super_implementation(&mut self, request: &Request, method: FunctionId) -> FunctionId {
        let supertypes =
            request.explicit_receiver().map(|receiver| self.class_bounds(&receiver.ty)).unwrap_or_default();
        let owner = self.symbols[method].class().unwrap_or_default();
        let roots = self.selectors(method);
        let mut classes = supertypes.iter().filter_map(Type::class);
        let found = classes.find_map(|class| {
            let inherited = roots
                .iter()
                .chain([&method])
                .filter(|it| self.symbols[class].inherits(self.symbols[**it].class().unwrap_or(owner)));
            inherited.into_iter().find_map(|it| self.implementation(class, *it))
        });
        found.unwrap_or_else(|| {
            self.error(request.name.span, format!("'{}' is abstract, so 'super' cannot call it", request.name.name));
            method
        })
    }

    fn prepare_argument(&mut self, argument: &mut Argument, passed: &Passed, function: &Function, name: &Name) {
        let parameter = &function.parameters[passed.parameter];
        if let Some(label) = &argument.name {
            self.note_meaning(&label.name, label.span, || Meaning::Parameter(passed.expected.clone()));
        }
        let expected = self.shallow(&passed.expected).lower();
        let interface = Some(expected).filter(|ty| passed.conversion.is_some() && ty.as_function().is_none());
        if parameter.is_inlined {
            self.account_for_inline_use(&argument.value);
        }
        if let Some(index) = self.as_postponed(&argument.value) {
            let is_inlined = parameter.is_inlined && !parameter.modifiers.has(Modifier::Crossinline);
            let in_place = if is_inlined { Calls::InPlace } else { Calls::Whenever };
            let passing = Passing {
                is_inlined,
                calls: contracts::calls_of(function, &parameter.name).unwrap_or(in_place),
                is_critical_section: is_inlined && self.holds_a_lock(function),
            };
            self.configure_postponed(index, name, passing, interface.clone());
            argument.value.ty = interface.unwrap_or(argument.value.ty.clone());
        } else if let Some(conversion) = &passed.conversion {
            let value = std::mem::replace(&mut argument.value, Expr::error(argument.span));
            let adapt = |this: &mut Module, function| this.adapt_function(function, conversion, interface.as_ref());
            argument.value =
                if value.ty.is_marked_nullable() { self.safe_access(value, adapt) } else { adapt(self, value) };
        } else {
            self.adopt(&mut argument.value, &passed.expected);
            let value = std::mem::replace(&mut argument.value, Expr::error(argument.span));
            let value = self.unsigned_as(&value, &self.shallow(&passed.expected)).unwrap_or(value);
            // The JVM's `println` has an overload for each primitive, which a platform type picks.
            let unboxed =
                Some(self.shallow(&value.ty).unmarked()).filter(|it| it.is_primitive() && self.is_print(function));
            argument.value = self.guard_platform_value(value, unboxed.as_ref().unwrap_or(&parameter.ty));
        }
    }

    pub(super) fn configure_postponed(&mut self, index: usize, name: &Name, passing: Passing, interface: Option<Type>) {
        let postponed = &mut self.inference.postponed[index];
        (postponed.passing, postponed.interface) = (passing, interface);
        if postponed.name.is_empty() {
            postponed.name = name.clone();
        }
    }

    /// An inlined parameter may be called, or passed on to be inlined.
    fn account_for_inline_use(&mut self, value: &Expr) {
        self.cx.inline_uses.retain(|(span, _)| *span != value.span);
    }

    fn vararg_array(&mut self, arguments: Vec<Argument>, ty: Type, span: Span) -> Expr {
        let array =
            |class, elements, ty| Expr::new(ExprKind::Primitive(Primitive::NewArray(class), elements), ty, span);
        // `vararg x: T` is an `Array` even where `T` turns out to be `Int`.
        let class = ty.class().unwrap_or(ClassId::ARRAY);
        if !arguments.iter().any(is_array_argument) {
            return array(class, arguments.into_iter().map(|argument| argument.value).collect(), ty);
        }
        let part =
            |it: Argument| if is_array_argument(&it) { it.value } else { array(class, vec![it.value], ty.clone()) };
        let parts = array(
            ClassId::ARRAY,
            arguments.into_iter().map(part).collect(),
            Type::generic(ClassId::ARRAY, [ty.clone()]),
        );
        self.support_call("joinArrays", vec![parts], span).with_type(ty)
    }
}
