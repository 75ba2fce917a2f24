//! Callable references, and the conversions of function values. Each becomes a lambda that makes a call.

use std::sync::Arc;

use super::lambdas::{Postponed, Syntax};
use crate::syntax::ast::{self, Ident, Modifier};
use crate::types::calls::{Argument, Receiver, Request, Resolution};
use crate::types::imports::Container;
use crate::types::infer::Mark;
use crate::types::scope::{Frame, FrameKind};
use crate::types::tree::{Body, Call, Expr, ExprKind};
use crate::types::ty::FunctionType;
use crate::types::*;

pub struct Reference {
    name: Ident,
    target: Target,
    /// Evaluates a bound receiver.
    prelude: Vec<Expr>,
}

enum Target {
    /// `::name`
    Implicit,
    /// `value::name`
    Bound(Expr),
    /// `Type::name`
    Unbound(Type),
}

/// One way to read a reference, as a call whose operands are these parameters.
struct Reading {
    parameters: Vec<LocalId>,
    request: Request,
}

/// The receiver of a reference's call, unless it is one of the reference's own parameters.
fn bound_receiver(call: &Expr, parameters: &[LocalId]) -> Option<Expr> {
    let ExprKind::Call(call) = &call.kind else { return None };
    call.arguments
        .first()
        .filter(|first| matches!(first.kind, ExprKind::Local(it) if !parameters.contains(&it)))
        .cloned()
}

impl Module {
    pub(super) fn postpone_reference(&mut self, receiver: Option<&ast::Expr>, name: &Ident, span: Span) -> Expr {
        let mut prelude = Vec::new();
        let target = match receiver.map(|receiver| self.type_or_value(receiver)) {
            None => Target::Implicit,
            Some(Ok(ty)) => Target::Unbound(ty),
            Some(Err(value)) => Target::Bound(self.spill(value, &mut prelude)),
        };
        self.postpone(
            Syntax::Reference(Arc::new(Reference { name: name.clone(), target, prelude })),
            None,
            Name::default(),
            span,
        )
    }

    /// In `fold(EmptyCoroutineContext, CoroutineContext::plus)`, the result comes back as an input. So what the
    /// member returns must bound that input before it is solved.
    pub(crate) fn bound_by_reference(&mut self, index: usize) {
        let Syntax::Reference(reference) = self.inference.postponed[index].syntax.clone() else { return };
        let (Target::Unbound(ty), Some(expected)) = (&reference.target, self.expected_function(index)) else { return };
        let members = self.members(ty, &reference.name.name);
        let returns_own_type = |it: &Symbol| matches!(*it, Symbol::Function(id) if self.symbols[id].result == *ty);
        if !members.is_empty() && members.iter().all(returns_own_type) && expected.inputs.contains(&expected.result) {
            self.constrain(ty, &expected.result);
        }
    }

    /// The receivers that a reference may have, each with the type of the input that it takes up, if it takes one.
    fn reference_receivers(
        &mut self,
        reference: &Reference,
        first_input: Option<&Type>,
    ) -> Vec<(Receiver, Option<LocalId>)> {
        let span = reference.name.span;
        match &reference.target {
            Target::Implicit => vec![(Receiver::None, None)],
            Target::Bound(value) => vec![(Receiver::Value(value.clone()), None)],
            Target::Unbound(ty) => {
                // `List::size` gets its type arguments from what it will be given.
                let given = first_input.filter(|_| ty.arguments().iter().any(Type::is_star));
                let ty =
                    given.zip(ty.class()).and_then(|(given, class)| self.ancestor(given, class)).unwrap_or(ty.clone());
                let local = self.new_local("", span, ty.clone());
                let unbound = (Receiver::Value(self.local(local, span)), Some(local));
                [unbound]
                    .into_iter()
                    .chain(ty.class().map(|class| (Receiver::Static(Container::Class(class), span), None)))
                    .collect()
            }
        }
    }

    fn reading(
        &mut self,
        reference: &Reference,
        (receiver, first): (Receiver, Option<LocalId>),
        inputs: Option<&[Type]>,
    ) -> Reading {
        let span = reference.name.span;
        let rest: Vec<LocalId> = inputs.into_iter().flatten().map(|ty| self.new_local("", span, ty.clone())).collect();
        let arguments = rest.iter().map(|local| Argument::of(self.local(*local, span), span)).collect();
        let request = match inputs {
            Some(_) => Request::function(receiver, &reference.name, arguments),
            None => Request::variable(receiver, &reference.name),
        };
        Reading { parameters: first.into_iter().chain(rest).collect(), request }
    }

    /// The likeliest first.
    fn readings(&mut self, reference: &Reference, expected: Option<&FunctionType>) -> Vec<Reading> {
        let mut readings = Vec::new();
        for (receiver, first) in self.reference_receivers(reference, expected.and_then(|it| it.inputs.first())) {
            let taken = usize::from(first.is_some());
            let signatures = match expected {
                Some(expected) => expected.inputs.get(taken..).map(<[Type]>::to_vec).into_iter().collect(),
                None => self.overload_parameters(&Request::function(receiver.clone(), &reference.name, Vec::new())),
            };
            if signatures.len() > 1 {
                self.error(
                    reference.name.span,
                    format!("'{}' has overloads, so this reference needs an expected type", reference.name.name),
                );
            }
            readings.extend(
                signatures
                    .iter()
                    .map(|inputs| self.reading(reference, (receiver.clone(), first), Some(inputs)))
                    .collect::<Vec<_>>(),
            );
            if expected.is_none_or(|expected| expected.inputs.len() == taken) {
                readings.push(self.reading(reference, (receiver, first), None));
            }
        }
        readings
    }

    /// The first reading that resolves; failing that, the first.
    fn choose_reading(
        &mut self,
        reference: &Reference,
        expected: Option<&FunctionType>,
    ) -> Option<(Reading, Resolution)> {
        let readings = self.readings(reference, expected).into_iter();
        let resolved: Vec<_> = readings.map(|reading| (self.resolve_request(&reading.request), reading)).collect();
        let best = resolved.into_iter().min_by_key(|(resolution, _)| match resolution {
            Ok(candidate) => usize::from(!candidate.is_imported()),
            Err(failures) => 2 + usize::from(failures.is_empty()),
        });
        best.map(|(resolution, reading)| (reading, resolution))
    }

    pub(super) fn check_reference(
        &mut self,
        postponed: &Postponed,
        reference: &Reference,
        expected: Option<FunctionType>,
    ) -> Expr {
        let (span, mark) = (postponed.span, self.mark());
        let Some((reading, resolution)) = self.choose_reading(reference, expected.as_ref()) else {
            return self
                .fail(span, format!("'{}' does not fit the function type that is expected here", reference.name.name));
        };
        let callee = resolution.as_ref().ok().map(|candidate| candidate.function);
        let suspends = callee.is_some_and(|callee| self.symbols[callee].modifiers.has(Modifier::Suspend));
        let is_suspend = expected.as_ref().map_or(suspends, |expected| expected.is_suspend);
        if suspends && !is_suspend {
            return self.fail(
                span,
                format!(
                    "'{}' is a suspend function, but a function that does not suspend is expected here",
                    reference.name.name
                ),
            );
        }
        let frame = Frame { is_suspend, ..self.frame(FrameKind::Lambda, span) };
        self.enter_frame(&frame);
        let result = expected.as_ref().map(|expected| expected.result.clone());
        let is_discarded = result.as_ref().is_some_and(|ty| ty.is(ClassId::UNIT));
        let Reading { parameters, request } = reading;
        let (is_property, suspension_points) = (request.is_variable, self.suspension_points.len());
        let call = self.conclude_request(request, resolution, mark, result.as_ref().filter(|_| !is_discarded));
        self.suspension_points.truncate(suspension_points);
        let receiver = bound_receiver(&call, &parameters).unwrap_or(Expr::null(span));
        let value = match &result {
            Some(result) if !is_discarded => self.coerce(call, result, span, mark),
            Some(_) => self.conclude(call, mark).discarded(),
            None => self.conclude(call, mark),
        };
        let inputs = parameters.iter().map(|local| self.symbols[*local].ty.clone()).collect();
        let has_receiver = expected.as_ref().is_some_and(|expected| expected.has_receiver);
        let ty = FunctionType { is_suspend, has_receiver, inputs, result: result.unwrap_or(value.ty.clone()) };
        let setter =
            (is_property && expected.is_none()).then(|| self.setter_lambda(&value, &parameters, &ty)).flatten();
        let body = Body { label: frame.label, parameters, defaults: Vec::new(), value };
        let mut made = self.lambda(&ty, postponed.interface.as_ref(), false, body, span);
        // A reference that may be kept can be compared with another: `listeners -= ::onClick`.
        let may_be_compared = !is_property && postponed.interface.is_none() && !postponed.passing.is_inlined;
        if let Some(callee) = callee.filter(|_| expected.is_none() || may_be_compared) {
            let rest =
                if is_property { Vec::from_iter(setter) } else { vec![Expr::int(callee.0 as i32, span), receiver] };
            let plain = made.ty.clone();
            made = self.named_reference(&reference.name, is_property, made, rest);
            if expected.is_some() {
                made.ty = plain;
            }
        }
        made.after(reference.prelude.clone())
    }

    /// The lambda that assigns to the property that `read` reads.
    fn setter_lambda(&mut self, read: &Expr, parameters: &[LocalId], getter: &FunctionType) -> Option<Expr> {
        let ExprKind::Call(call) = &read.kind else { return None };
        let setter = self.setter_for(call.function).map(|setter| &self.symbols[setter])?;
        if !self.can_see(setter.modifiers, setter.owner) {
            return None;
        }
        let (span, new) = (read.span, self.new_local("", read.span, read.ty.clone()));
        let value = self.store(read.clone(), self.local(new, span));
        let inputs = getter.inputs.iter().chain([&read.ty]).cloned().collect();
        let ty = FunctionType { inputs, result: Type::of(ClassId::UNIT), ..getter.clone() };
        let body =
            Body { label: self.fresh_label(), parameters: [parameters, &[new]].concat(), defaults: Vec::new(), value };
        Some(self.lambda(&ty, None, false, body, span))
    }

    /// Wraps a reference's lambda in the reflection class that knows its name. The `rest` of that class's arguments
    /// are a property's setter, if it has one, or what identifies a function.
    fn named_reference(&mut self, name: &Ident, is_property: bool, function: Expr, rest: Vec<Expr>) -> Expr {
        let Some(ty) = function.ty.as_function() else { return function };
        let (arity, mutable) = (ty.inputs.len(), if rest.is_empty() { "" } else { "Mutable" });
        let (class, interface) = match is_property {
            true => (format!("{mutable}PropertyReference{arity}"), Some(format!("K{mutable}Property{arity}"))),
            false => (format!("K{}Function{arity}", if ty.is_suspend { "Suspend" } else { "" }), None),
        };
        let mut find = |name: &str| self.class_named(&format!("kotlin.reflect.{name}"));
        let Some(class) = find(&class) else { return function };
        let ty =
            Type::generic(interface.and_then(|name| find(&name)).unwrap_or(class), function.ty.arguments().to_vec());
        let arguments = [Expr::text(&name.name, name.span), function].into_iter().chain(rest).collect();
        Expr::new(ExprKind::New(self.symbols[class].constructors[0], arguments), ty, name.span)
    }

    /// Whether a reference can be read as a function of that type.
    pub(crate) fn reference_fits(&mut self, index: usize, expected: &FunctionType) -> bool {
        let Syntax::Reference(reference) = self.inference.postponed[index].syntax.clone() else { return true };
        let is_known = |ty: &Type| self.is_proper(ty, Mark::START);
        let inputs =
            expected.inputs.iter().map(|ty| if is_known(ty) { self.resolve(ty) } else { Type::of(ClassId::NOTHING) });
        let expected = FunctionType { inputs: inputs.collect(), ..expected.clone() };
        let readings = self.readings(&reference, Some(&expected));
        readings.iter().any(|reading| self.could_resolve(&reading.request, expected.is_suspend))
    }

    /// Makes a function value into one of another function type, or into an instance of a `fun interface`.
    pub(crate) fn adapt_function(&mut self, function: Expr, ty: &FunctionType, interface: Option<&Type>) -> Expr {
        let span = function.span;
        let invoke = self.function_ancestor(&function.ty).and_then(|ty| self.single_method(ty.class()?));
        let Some(invoke) = invoke else { return function };
        let mut prelude = Vec::new();
        let function = self.spill(function, &mut prelude);
        let parameters: Vec<LocalId> = ty.inputs.iter().map(|ty| self.new_local("", span, ty.clone())).collect();
        let arguments = [function].into_iter().chain(parameters.iter().map(|local| self.local(*local, span))).collect();
        let call = Call { function: invoke, arguments, type_arguments: Vec::new(), is_virtual: true };
        let value = Expr::new(ExprKind::Call(Box::new(call)), ty.result.clone(), span);
        let body = Body { label: self.fresh_label(), parameters, defaults: Vec::new(), value };
        let adapter = self.lambda(ty, interface, false, body, span);
        Expr { ty: interface.unwrap_or(&adapter.ty).clone(), ..adapter }.after(prelude)
    }
}
