//! Solves the variables of a call, and checks its lambdas as soon as the types of their parameters are known.

use super::Mark;
use super::subtyping::literal_classes;
use crate::syntax::Diagnostic;
use crate::syntax::ast::Variance;
use crate::types::{ClassId, Module, Type, TypeKind};

/// How much is known about a variable. The best known is solved first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Readiness {
    Unconstrained,
    /// Its only lower bound is `Nothing` or `Nothing?`.
    OnlyNothing,
    /// It has lower bounds that cannot be named yet.
    Waiting,
    /// So it has, but others can.
    PartlyWaiting,
    OnlyUpper,
    OnlyLiteral,
    SomeLowerKnown,
    AllLowerKnown,
}

impl Module {
    /// Solves all that is open since the mark.
    pub(crate) fn complete(&mut self, mark: Mark) {
        while let Some(first) = self.waiting_arguments(mark).next() {
            if !self.advance_arguments(mark, &[]) {
                // Builder inference: the lambda's own calls must tell what its parameters are.
                let shaped = self.waiting_arguments(mark).find(|index| self.expected_function(*index).is_some());
                self.infer_from_builder(shaped.unwrap_or(first), mark);
            }
        }
        loop {
            let open = self.open_variables(mark).map(|variable| (self.readiness(variable, mark), variable));
            let open: Vec<_> = open.collect();
            let Some(best) = open.iter().map(|(readiness, _)| *readiness).max() else { return };
            if best == Readiness::Unconstrained && self.leave_to_outer_call(mark) {
                return;
            }
            for (_, variable) in open.into_iter().filter(|(readiness, _)| *readiness == best) {
                if self.readiness(variable, mark) == best {
                    self.solve(variable, mark);
                }
                if best < Readiness::OnlyLiteral {
                    break;
                }
            }
        }
    }

    /// Checks a lambda whose inputs are still open, and reports those that kotlinc would not learn from it.
    fn infer_from_builder(&mut self, index: usize, mark: Mark) {
        let (mut variables, mut inputs) = (Vec::new(), self.needed_inputs(index).unwrap_or_default());
        inputs.retain(|input| !self.is_proper(input, mark));
        inputs.iter().for_each(|input| self.collect_open(input, mark, &mut variables));
        self.close_over_bounds(&mut variables, mark, false);
        // An input that is itself a variable is no builder: `fold(emptyList()) { all, next -> all + next }`.
        let is_bare =
            |input: &Type| self.shallow(input).variable().is_some_and(|it| !self.variable(it).lower.is_empty());
        let is_unknown = |it: &u32| {
            let variable = self.variable(*it);
            variable.upper.is_empty() && !variable.is_held && self.readiness(*it, mark) == Readiness::Unconstrained
        };
        if inputs.iter().all(is_bare) && variables.iter().all(is_unknown) {
            variables.drain(..).for_each(|variable| self.report_unsolved(variable, None));
        }
        self.check_postponed(index);
        // Nor does it tell anything to pass a value where `Any?` is expected.
        for index in variables {
            let variable = self.variable(index);
            let is_passed_on = !variable.upper.is_empty() && variable.upper.iter().all(Type::is_top);
            if is_passed_on && variable.value.is_none() && variable.lower.is_empty() {
                self.report_unsolved(index, None);
            }
        }
    }

    /// Solves what the place of a call in a larger expression can no longer change.
    pub(crate) fn complete_partly(&mut self, mark: Mark, result: &Type) {
        loop {
            if self.is_determined(result, Variance::Out, mark) {
                return self.complete(mark);
            }
            if self.waiting_arguments(mark).next().is_none() {
                return;
            }
            let mut kept = Vec::new();
            self.collect_open(result, mark, &mut kept);
            self.close_over_bounds(&mut kept, mark, true);
            if !self.advance_arguments(mark, &kept) {
                return;
            }
        }
    }

    fn is_determined(&self, ty: &Type, position: Variance, mark: Mark) -> bool {
        let ty = self.shallow(ty);
        match &ty.kind {
            TypeKind::Variable(index) if *index >= mark.variables => {
                let variable = self.variable(*index);
                let is_known = |ty: &Type| self.is_proper(ty, mark) && !self.shallow(ty).is_literal();
                let is_exact = |ty: &Type| is_known(ty) && variable.upper.contains(ty);
                let is_shaped = |ty: &Type| !self.is_proper(ty, mark) && !self.is_derived(ty);
                variable.lower.iter().any(is_exact)
                    || position == Variance::Out
                        && variable.lower.iter().any(is_known)
                        && !variable.lower.iter().any(is_shaped)
            }
            TypeKind::Class(class, arguments) => {
                arguments.iter().zip(&self.symbols[*class].type_parameters).all(|(argument, parameter)| {
                    let is_covariant = position == Variance::Out && self.symbols[*parameter].variance == Variance::Out;
                    self.is_determined(argument, if is_covariant { Variance::Out } else { Variance::Invariant }, mark)
                })
            }
            _ => ty.parts().iter().all(|part| self.is_determined(part, position, mark)),
        }
    }

    /// Whether a lower bound is a variable that only passes on its own lower bounds.
    fn is_derived(&self, ty: &Type) -> bool {
        self.shallow(ty).variable().is_some_and(|variable| !self.variable(variable).is_held)
    }

    /// Whether a type is a variable that nothing bounds, and that a lambda which has not been checked takes as input.
    pub(crate) fn awaits_builder(&self, ty: &Type) -> bool {
        let Some(index) = self.shallow(ty).variable() else { return false };
        let needs_it = |input: &Type| self.any_open(input, &mut |variable| variable == index);
        let variable = self.variable(index);
        variable.lower.is_empty()
            && variable.declared_bounds == 0
            && self
                .waiting_arguments(Mark::START)
                .filter_map(|it| self.needed_inputs(it))
                .flatten()
                .any(|it| needs_it(&it))
    }

    fn waiting_arguments(&self, mark: Mark) -> impl Iterator<Item = usize> + use<> {
        let all = mark.postponed..self.inference.postponed.len();
        all.filter(|index| self.inference.postponed[*index].is_waiting()).collect::<Vec<_>>().into_iter()
    }

    fn open_variables(&self, mark: Mark) -> impl Iterator<Item = u32> {
        let all = mark.variables..self.mark().variables;
        all.filter(|variable| self.variable(*variable).value.is_none() && !self.variable(*variable).is_held)
    }

    /// Checks one postponed argument, or solves one variable that an argument waits for, but none of those `kept`.
    fn advance_arguments(&mut self, mark: Mark, kept: &[u32]) -> bool {
        let mut needs = Vec::new();
        for index in self.waiting_arguments(mark) {
            let Some(inputs) = self.needed_inputs(index) else { continue };
            let mut open = Vec::new();
            inputs.iter().for_each(|input| self.collect_open(input, mark, &mut open));
            if open.is_empty() {
                self.check_postponed(index);
                return true;
            }
            self.bound_by_reference(index);
            needs.push(open);
        }
        needs.into_iter().any(|open| self.solve_one_of(open, mark, kept))
    }

    /// Solves the best known of these variables and of those that they are made of.
    fn solve_one_of(&mut self, mut open: Vec<u32>, mark: Mark, kept: &[u32]) -> bool {
        self.close_over_bounds(&mut open, mark, false);
        open.retain(|variable| !kept.contains(variable) && !self.variable(*variable).is_held);
        let best = open.into_iter().rev().max_by_key(|variable| self.readiness(*variable, mark));
        let best = best.filter(|variable| self.readiness(*variable, mark) >= Readiness::Waiting);
        best.inspect(|variable| self.solve(*variable, mark)).is_some()
    }

    /// Solves the variables that the parameter types of a postponed argument need, as far as they are known.
    pub(crate) fn solve_inputs(&mut self, index: usize, mark: Mark) {
        loop {
            let mut open = Vec::new();
            self.needed_inputs(index).iter().flatten().for_each(|input| self.collect_open(input, mark, &mut open));
            if !self.solve_one_of(open, mark, &[]) {
                return;
            }
        }
    }

    fn close_over_bounds(&self, variables: &mut Vec<u32>, mark: Mark, includes_upper: bool) {
        let mut next = 0;
        while let Some(variable) = variables.get(next).map(|index| self.variable(*index)) {
            let upper = if includes_upper { variable.upper.as_slice() } else { &[] };
            variable.lower.iter().chain(upper).for_each(|bound| self.collect_open(bound, mark, variables));
            next += 1;
        }
    }

    /// Inside a builder's lambda, a call whose variables are tied to the builder's waits for them.
    fn leave_to_outer_call(&self, mark: Mark) -> bool {
        let outer = (0..mark.variables).rev().map(|index| self.variable(index)).filter(|it| it.value.is_none());
        self.cx.builder_depth > 0
            && outer.flat_map(|it| it.lower.iter().chain(&it.upper)).any(|bound| !self.is_proper(bound, mark))
    }

    fn readiness(&self, index: u32, mark: Mark) -> Readiness {
        let variable = self.variable(index);
        let (mut known, mut literal, mut nothing, mut unknown, mut shaped) = (false, false, false, false, false);
        for bound in variable.lower.iter().map(|bound| self.shallow(bound)) {
            if !self.is_proper(&bound, mark) {
                unknown = true;
                shaped |= !self.is_derived(&bound);
            } else if bound.is_literal() {
                literal = true;
            } else if bound.class() == Some(ClassId::NOTHING) {
                nothing = true;
            } else {
                known = true;
            }
        }
        let says_more = |bound: &Type| !nothing || self.shallow(bound).variable().is_none();
        let has_upper =
            variable.upper[variable.declared_bounds..].iter().any(|it| self.is_proper(it, mark) && says_more(it));
        match () {
            _ if known && !unknown => Readiness::AllLowerKnown,
            _ if known && shaped => Readiness::PartlyWaiting,
            _ if known => Readiness::SomeLowerKnown,
            _ if literal && !shaped => Readiness::OnlyLiteral,
            _ if has_upper && !shaped => Readiness::OnlyUpper,
            _ if has_upper || literal => Readiness::Waiting,
            _ if !shaped && (nothing || variable.fallback.is_some()) => Readiness::OnlyNothing,
            _ => Readiness::Unconstrained,
        }
    }

    /// A receiver's type must be known before its members are looked up.
    pub(crate) fn solve_for_receiver(&mut self, ty: &Type) -> Type {
        if let Some(variable) = self.shallow(ty).variable()
            && self.readiness(variable, Mark::START) >= Readiness::Waiting
            && !self.variable(variable).is_held
        {
            self.solve(variable, Mark::START);
        }
        self.resolve(ty).upper()
    }

    fn solve(&mut self, index: u32, mark: Mark) {
        let span = self.variable(index).span;
        let choices = self.choices(index, mark);
        for choice in &choices {
            let choice = self.limit_size(choice.clone(), span);
            if self.attempt(|this| this.assign(index, choice), |fits| *fits) {
                return;
            }
        }
        self.report_unsolved(index, choices.first());
    }

    fn report_unsolved(&mut self, index: u32, best_choice: Option<&Type>) {
        let (name, span) = (self.variable_name(index).to_owned(), self.variable(index).span);
        if self.error_count == self.variable(index).errors {
            self.report(match best_choice {
                Some(choice) => Diagnostic::error(
                    span,
                    format!(
                        "type mismatch: '{name}' would have to be '{}', which does not fit here",
                        self.show(choice)
                    ),
                ),
                None => Diagnostic::error(span, format!("cannot infer a type for the type parameter '{name}'"))
                    .with_hint("Write it in angle brackets after the name, or declare the type of the variable."),
            });
        }
        self.assign(index, Type::ERROR);
    }

    /// The values that a variable may take, the best first.
    fn choices(&mut self, index: u32, mark: Mark) -> Vec<Type> {
        let readiness = self.readiness(index, mark);
        let variable = self.variable(index);
        let lower: Vec<Type> = variable.lower.iter().map(|bound| self.resolve(bound)).collect();
        let upper = variable.upper.iter().filter(|bound| self.is_proper(bound, mark));
        let upper: Vec<Type> = upper.map(|bound| self.resolve(bound)).collect();
        if readiness == Readiness::Unconstrained {
            // The result of an `if` whose branches cannot be inferred is not at fault itself.
            return if variable.parameter.is_none() && lower.is_empty() { vec![Type::top()] } else { Vec::new() };
        }
        if let Some(fallback) =
            variable.fallback.as_ref().filter(|_| lower.is_empty() && readiness < Readiness::Waiting)
        {
            return vec![fallback.clone()];
        }
        let mut choices: Vec<Type> = upper.iter().find(|bound| lower.contains(bound)).cloned().into_iter().collect();
        if !matches!(readiness, Readiness::OnlyUpper | Readiness::Waiting) {
            let joined = self.join(&lower, mark, 0);
            match joined.kind {
                TypeKind::IntegerLiteral(bits) => {
                    choices.extend(literal_classes(bits).map(|class| Type::of(class).marked(joined.nullability)));
                }
                _ => choices.push(joined),
            }
        }
        let (outer, named): (Vec<Type>, Vec<Type>) =
            upper.iter().map(Type::lower).partition(|it| it.variable().is_some());
        choices.extend(outer.into_iter().take(1));
        choices.extend(named.into_iter().reduce(|all, bound| self.intersect(&all, &bound)));
        choices
    }

    /// Keeps all that is open since the mark for the call that the lambda around this place is passed to.
    pub(crate) fn hold(&mut self, mark: Mark) -> Vec<u32> {
        while let Some(index) = self.waiting_arguments(mark).next() {
            if !self.advance_arguments(mark, &[]) {
                self.check_postponed(index);
            }
        }
        let open: Vec<u32> = self.open_variables(mark).collect();
        open.iter().for_each(|variable| self.variable_mut(*variable).is_held = true);
        open
    }

    pub(crate) fn release(&mut self, variables: &[u32]) {
        variables.iter().for_each(|variable| self.variable_mut(*variable).is_held = false);
    }
}
