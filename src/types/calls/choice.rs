//! Picks one of the candidates that fit: the nearest, and of those the most specific.

use super::applicability::{Failure, Instance, expected_type};
use super::candidates::{Candidate, sort_by_rank};
use super::{Receiver, Request, Resolution};
use crate::syntax::ast::{Ident, Modifier};
use crate::types::scope::{Calls, Passing};
use crate::types::ty::FunctionType;
use crate::types::*;

/// A candidate that fits, with what its rivals are compared by.
struct Fit {
    candidate: Candidate,
    /// The declared types of the extension receiver and of each argument's parameter.
    inputs: Vec<Type>,
    omitted: usize,
    conversions: usize,
}

impl Module {
    /// Changes nothing.
    pub(crate) fn resolve_request(&mut self, request: &Request) -> Resolution {
        self.note_request(request);
        let mut failures = Vec::new();
        if request.explicit_receiver().is_some_and(|receiver| receiver.ty.is_error()) {
            return Err(failures);
        }
        let members = self.member_candidates(request);
        match self.choose(request, members, &mut failures) {
            Some(resolution) => resolution,
            None => {
                let others = self.scope_candidates(request);
                self.choose(request, others, &mut failures).unwrap_or(Err(failures))
            }
        }
    }

    /// A property that `name(…)` might invoke.
    pub(super) fn resolve_property(&mut self, receiver: &Receiver, name: &Ident) -> Option<Candidate> {
        // Only the receiver's type matters here, and its tree may be large.
        let stand_in = |value: &tree::Expr| tree::Expr::error(value.span).with_type(value.ty.clone());
        let receiver = match receiver {
            Receiver::Value(value) => Receiver::Value(stand_in(value)),
            other => other.clone(),
        };
        let candidate = self.resolve_request(&Request::variable(receiver, name)).ok()?;
        let is_getter = matches!(self.symbols[candidate.function].kind, FunctionKind::Getter(_));
        (is_getter && !self.is_being_inferred(candidate.function)).then_some(candidate)
    }

    /// Whether any candidate fits, even if it is not clear which.
    pub(crate) fn could_resolve(&mut self, request: &Request, may_suspend: bool) -> bool {
        match self.resolve_request(request) {
            Ok(candidate) => may_suspend || !self.symbols[candidate.function].modifiers.has(Modifier::Suspend),
            Err(failures) => failures.iter().any(|(_, failure)| *failure == Failure::Ambiguous),
        }
    }

    /// `None` if no candidate fits.
    fn choose(
        &mut self,
        request: &Request,
        mut candidates: Vec<Candidate>,
        failures: &mut Vec<(Candidate, Failure)>,
    ) -> Option<Resolution> {
        sort_by_rank(&mut candidates);
        let mut fits: Vec<Fit> = Vec::new();
        for candidate in candidates {
            if fits.first().is_some_and(|fit| fit.candidate.rank < candidate.rank) {
                break;
            }
            match self.probe(|this| this.try_candidate(request, &candidate)) {
                // An alias and its class, or two imports, may lead to one function.
                Ok(_) if fits.iter().any(|fit| fit.candidate.function == candidate.function) => {}
                Ok(instance) => fits.push(self.fit(request, candidate, &instance)),
                Err(failure) => failures.push((candidate, failure)),
            }
        }
        if fits.len() > 1 {
            self.filter_by_lambda_result(request, &mut fits);
            self.keep_most_specific(request, &mut fits);
        }
        let has_error = request.arguments.iter().any(|argument| argument.value.ty.is_error());
        match fits.len() {
            0 => None,
            1 => fits.pop().map(|fit| Ok(fit.candidate)),
            _ if has_error => Some(Err(Vec::new())),
            _ => Some(Err(fits.into_iter().map(|fit| (fit.candidate, Failure::Ambiguous)).collect())),
        }
    }

    fn fit(&self, request: &Request, candidate: Candidate, instance: &Instance) -> Fit {
        let (function, owner) = (&self.symbols[candidate.function], self.owner_substitution(request, &candidate));
        let parameters = request.arguments.iter().zip(&instance.passed).map(|(argument, passed)| {
            let declared = owner.apply(&expected_type(&function.parameters[passed.parameter], argument));
            passed
                .conversion
                .as_ref()
                .and_then(|_| self.sam_function(&declared))
                .as_ref()
                .map_or(declared, FunctionType::to_type)
        });
        let inputs = function.receiver.iter().map(|ty| owner.apply(ty)).chain(parameters).collect();
        let conversions = instance.passed.iter().filter(|passed| passed.conversion.is_some()).count();
        Fit { candidate, inputs, omitted: instance.omitted, conversions }
    }

    fn keep_most_specific(&mut self, request: &Request, fits: &mut Vec<Fit>) {
        let fewest = fits.iter().map(|fit| fit.conversions).min();
        fits.retain(|fit| Some(fit.conversions) == fewest);
        let is_best: Vec<bool> =
            fits.iter().map(|a| fits.iter().all(|b| self.is_as_specific(a, b, request.name.span))).collect();
        let is_generic = |fit: &Fit| !self.symbols[fit.candidate.function].type_parameters.is_empty();
        if is_best.contains(&true) {
            let mut is_best = is_best.into_iter();
            fits.retain(|_| is_best.next() == Some(true));
        } else if fits.iter().any(is_generic) && !fits.iter().all(is_generic) {
            fits.retain(|fit| !is_generic(fit));
            return self.keep_most_specific(request, fits);
        } else {
            return;
        }
        let has_vararg = |fit: &Fit| self.symbols[fit.candidate.function].parameters.iter().any(Parameter::is_vararg);
        let cost = |fit: &Fit| (is_generic(fit), has_vararg(fit), fit.omitted);
        let lowest = fits.iter().map(cost).min();
        fits.retain(|fit| Some(cost(fit)) == lowest);
        // Members of one signature from several supertypes, or one declaration in several packages, are one choice.
        let first = fits[0].candidate.function;
        let is_same = |fit: &Fit| {
            fit.candidate.dispatch.is_some()
                && fit.inputs == fits[0].inputs
                && self.symbols[fit.candidate.function].owner != self.symbols[first].owner
        };
        if fits[1..].iter().all(is_same) || !fits[0].candidate.is_imported() {
            fits.truncate(1);
        }
    }

    /// Whether `a` could pass all its parameters on to `b`.
    fn is_as_specific(&mut self, a: &Fit, b: &Fit, span: Span) -> bool {
        std::ptr::eq(a, b)
            || self.probe(|this| {
                let parameters = this.symbols[b.candidate.function].type_parameters.clone();
                let substitution = this.instantiate(&parameters, Default::default(), span);
                a.inputs.iter().rev().zip(b.inputs.iter().rev()).all(|(a, b)| match (a.class(), b.class()) {
                    // Only a literal fits two integer types, and it is an `Int` before all else.
                    (Some(a), Some(b)) if a != b && a.is_integer() && b.is_integer() => {
                        a == ClassId::INT || (a, b) == (ClassId::SHORT, ClassId::BYTE)
                    }
                    (Some(a), Some(b))
                        if a != b && this.symbols[b].name.starts_with('U') && this.inherits_named(a, "kotlin.UInt") =>
                    {
                        true
                    }
                    _ => this.is_subtype(a, &substitution.apply(b)),
                })
            })
    }

    /// `@OverloadResolutionByLambdaReturnType`: checks the lambda once on trial, to see what it returns.
    fn filter_by_lambda_result(&mut self, request: &Request, fits: &mut Vec<Fit>) {
        let asks =
            |fit: &Fit| self.symbols[fit.candidate.function].annotations.has("OverloadResolutionByLambdaReturnType");
        let lambda =
            request.arguments.iter().find_map(|argument| Some((self.as_postponed(&argument.value)?, argument.span)));
        let Some((index, span)) = lambda.filter(|_| fits.iter().any(asks)) else { return };
        let key = (self.cx.file, span);
        let result = self.bodies.lambda_results.get(&key).cloned().unwrap_or_else(|| {
            self.speculate(|this| {
                let mark = this.mark();
                let (original, passing) = (
                    this.inference.postponed[index].clone(),
                    Passing { is_inlined: true, calls: Calls::InPlace, ..Passing::default() },
                );
                this.try_candidate(request, &fits[0].candidate).ok();
                this.configure_postponed(index, &request.name.name, passing, None);
                this.solve_inputs(index, mark);
                let result = this.free_result(index);
                this.inference.postponed[index] = original;
                result
            })
        });
        self.bodies.lambda_results.insert(key, result.clone());
        let mut accepts = |fit: &Fit| {
            self.probe(|this| {
                this.try_candidate(request, &fit.candidate).is_ok()
                    && this.expected_function(index).is_none_or(|expected| this.is_subtype(&result, &expected.result))
            })
        };
        let accepted: Vec<bool> = fits.iter().map(&mut accepts).collect();
        if result.is_error() || result.is(ClassId::NOTHING) || !accepted.contains(&true) {
            return fits.truncate(1);
        }
        let mut accepted = accepted.into_iter();
        fits.retain(|_| accepted.next() == Some(true));
    }
}
