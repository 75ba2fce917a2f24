//! Whether one candidate fits a request.

use super::candidates::{Candidate, Operand, sort_by_rank};
use super::{Argument, Form, Receiver, Request};
use crate::syntax::ast::Modifier;
use crate::types::ty::{FunctionType, Substitution};
use crate::types::*;

/// Why a candidate does not fit. The later, the closer it came.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    WrongReceiver,
    /// With the index of the argument.
    UnknownName(usize),
    TooManyArguments(usize),
    /// With the index of the parameter.
    MissingArgument(usize),
    TypeArgumentCount,
    TypeArgumentBounds,
    /// With the index of the argument, and that of its parameter.
    Argument(usize, usize),
    NullableReceiver,
    NotAnOperator,
    Invisible,
    /// It fits, but so does another.
    Ambiguous,
}

/// A candidate that fits, with variables for its type parameters.
pub struct Instance {
    pub substitution: Substitution,
    /// For each argument.
    pub passed: Vec<Passed>,
    pub omitted: usize,
}

/// A function that a name may stand for, whatever the arguments.
pub struct Offer<'a> {
    pub function: FunctionId,
    /// What its receivers say about its type parameters.
    pub known: &'a Substitution,
}

pub struct Passed {
    pub parameter: usize,
    pub expected: Type,
    /// The function type that the argument is checked as, if it is then converted to `expected`.
    pub conversion: Option<FunctionType>,
}

/// The index of the parameter that each argument goes to.
pub fn map_arguments(function: &Function, arguments: &[Argument]) -> Result<Vec<usize>, Failure> {
    let parameters = &function.parameters;
    let mut mapping: Vec<usize> = Vec::with_capacity(arguments.len());
    // `None` once a named argument has left its position.
    let mut next = Some(0);
    for (index, argument) in arguments.iter().enumerate() {
        let target = match &argument.name {
            Some(name) => {
                Some(parameters.iter().position(|it| it.name == name.name).ok_or(Failure::UnknownName(index))?)
            }
            None if argument.is_last => parameters.len().checked_sub(1).filter(|last| !parameters[*last].is_vararg()),
            None => next.filter(|next| *next < parameters.len()),
        };
        let target = target.ok_or(Failure::TooManyArguments(index))?;
        let is_repeatable = parameters[target].is_vararg() && argument.name.is_none();
        if !is_repeatable && mapping.contains(&target) {
            return Err(Failure::TooManyArguments(index));
        }
        next = next.filter(|next| *next == target).map(|next| next + usize::from(!is_repeatable));
        mapping.push(target);
    }
    let is_missing =
        |index: &usize| !mapping.contains(index) && !parameters[*index].has_default && !parameters[*index].is_vararg();
    (0..parameters.len()).find(is_missing).map_or(Ok(mapping), |index| Err(Failure::MissingArgument(index)))
}

/// Whether an argument is the whole array of a `vararg` parameter.
pub fn is_array_argument(argument: &Argument) -> bool {
    argument.is_spread || argument.name.is_some()
}

pub fn operand_type<'a>(request: &'a Request, operand: &'a Operand) -> &'a Type {
    match (operand, request.explicit_receiver()) {
        (Operand::Implicit(value), _) | (Operand::Explicit, Some(value)) => &value.ty,
        (Operand::Explicit, None) => const { &Type::ERROR },
    }
}

impl Module {
    /// What the type parameters of a member's class are.
    pub(super) fn owner_substitution(&self, request: &Request, candidate: &Candidate) -> Substitution {
        let function = &self.symbols[candidate.function];
        let owner = match (function.kind, function.class()) {
            (FunctionKind::Constructor, Some(inner)) => self.symbols[inner].owner,
            _ => function.owner,
        };
        match (&candidate.dispatch, owner) {
            (Some(operand), Owner::Class(class)) => self.substitution_as(operand_type(request, operand), class),
            _ => Substitution::default(),
        }
    }

    /// Gives a candidate variables, and bounds them by its receivers and its written type arguments.
    pub(super) fn instantiate_candidate(
        &mut self,
        request: &Request,
        candidate: &Candidate,
    ) -> Result<Substitution, Failure> {
        let (function, span) = (self.symbols[candidate.function].clone(), request.name.span);
        let substitution =
            self.instantiate(&function.type_parameters, self.owner_substitution(request, candidate), span);
        let (mut parameters, mut variables) = (function.type_parameters.clone(), substitution.clone());
        if let Some(alias) = candidate.alias.map(|alias| self.symbols[alias].clone()) {
            (parameters, variables) = (
                alias.type_parameters.clone(),
                self.instantiate(&alias.type_parameters, Substitution::default(), span),
            );
            let (made, named) =
                (substitution.apply(&function.result), variables.apply(&alias.target.clone().unwrap_or_default()));
            for (made, named) in made.arguments().iter().zip(named.arguments()) {
                self.is_subtype(made, named);
                self.is_subtype(named, made);
            }
        }
        if !request.type_arguments.is_empty() && request.type_arguments.len() != parameters.len() {
            return Err(Failure::TypeArgumentCount);
        }
        for (parameter, written) in parameters.iter().zip(&request.type_arguments) {
            if let (Some(variable), Some(written)) = (variables.apply(&Type::parameter(*parameter)).variable(), written)
                && !self.assign(variable, written.clone())
            {
                return Err(Failure::TypeArgumentBounds);
            }
        }
        if let (Some(operand), Some(declared)) = (&candidate.extension, &function.receiver) {
            let (actual, expected) = (operand_type(request, operand), substitution.apply(declared));
            if !self.constrain(actual, &expected) {
                let fits_unless_null = self.may_be_null(actual) && self.constrain(&self.non_null(actual), &expected);
                return Err(if fits_unless_null { Failure::NullableReceiver } else { Failure::WrongReceiver });
            }
        }
        Ok(substitution)
    }

    /// Visits the visible candidates whose receivers fit, or would if they were not null; the nearest first.
    pub(crate) fn for_each_offer(&mut self, request: &Request, visit: &mut dyn FnMut(&Module, Offer)) {
        let mut candidates = self.member_candidates(request);
        candidates.extend(self.scope_candidates(request));
        sort_by_rank(&mut candidates);
        let mut without_null = request.clone();
        if let Receiver::Value(value) = &mut without_null.receiver {
            value.ty = self.non_null(&value.ty);
        }
        for candidate in candidates {
            let function = &self.symbols[candidate.function];
            if self.can_see(function.modifiers, function.owner) && !self.is_protected_from(request, function) {
                self.probe(|this| {
                    let known = this.instantiate_candidate(&without_null, &candidate);
                    known.iter().for_each(|known| visit(this, Offer { function: candidate.function, known }));
                });
            }
        }
    }

    /// Leaves the constraints of the arguments behind, even if it fails.
    pub(super) fn try_candidate(&mut self, request: &Request, candidate: &Candidate) -> Result<Instance, Failure> {
        let function = self.symbols[candidate.function].clone();
        self.spend(12 + function.type_parameters.len() + request.arguments.len());
        let mapping = map_arguments(&function, &request.arguments);
        // Whether the receiver fits decides if a wrong number of arguments is worth telling about.
        if let (Err(failure), None) = (&mapping, &candidate.extension) {
            return Err(failure.clone());
        }
        let substitution = self.instantiate_candidate(request, candidate)?;
        let mapping = mapping?;
        let mut passed = Vec::with_capacity(mapping.len());
        for (index, (argument, &parameter)) in request.arguments.iter().zip(&mapping).enumerate() {
            let declared = expected_type(&function.parameters[parameter], argument);
            let expected = self.admitting_null(argument, &function, &declared, substitution.apply(&declared));
            let is_misspread = argument.is_spread && !function.parameters[parameter].is_vararg();
            let conversion =
                self.pass(argument, &expected).filter(|_| !is_misspread).ok_or(Failure::Argument(index, parameter))?;
            passed.push(Passed { parameter, expected, conversion });
        }
        if candidate.dispatch.as_ref().is_some_and(|operand| self.may_be_null(operand_type(request, operand))) {
            return Err(Failure::NullableReceiver);
        }
        let is_java = function.class().is_some_and(|class| self.symbols.is_java(class));
        let has_form = match request.form {
            Form::Plain => true,
            Form::Operator => function.modifiers.has(Modifier::Operator) || is_java,
            Form::Infix => function.modifiers.has(Modifier::Infix),
        };
        if !has_form {
            return Err(Failure::NotAnOperator);
        }
        if !self.can_see(function.modifiers, function.owner) || self.is_protected_from(request, &function) {
            return Err(Failure::Invisible);
        }
        let omitted = (0..function.parameters.len())
            .filter(|it| !mapping.contains(it) && function.parameters[*it].has_default)
            .count();
        Ok(Instance { substitution, passed, omitted })
    }

    /// Java lets null into any parameter that is no primitive. The library's hidden classes stand for primitives too.
    pub(crate) fn admitting_null(
        &self,
        given: &Argument,
        function: &Function,
        declared: &Type,
        expected: Type,
    ) -> Type {
        if !(given.value.ty.is_marked_nullable() && self.is_in_snippet() && self.symbols.is_of_the_jdk(function)) {
            return expected;
        }
        let is_hidden = function.class().is_some_and(|it| self.symbols[it].modifiers.has(Modifier::Internal));
        let known = self.shallow(&expected);
        let is_primitive = if is_hidden { &known } else { declared }.is_primitive();
        if is_primitive || known.class().is_none() { expected } else { known.marked(Nullability::Platform) }
    }

    /// Outside its class, a protected member is only for the instances of the subclass that the code is in.
    fn is_protected_from(&self, request: &Request, function: &Function) -> bool {
        let mut around = self.cx.scope.classes();
        function.modifiers.has(Modifier::Protected)
            && match &request.receiver {
                // The value before the dot of a member extension is not the instance.
                Receiver::Value(_) if function.receiver.is_some() => false,
                Receiver::Value(receiver) => !around.any(|class| self.ancestor(&receiver.ty, class).is_some()),
                _ if function.kind == FunctionKind::Constructor => {
                    request.constructors_of.is_none() && !around.any(|class| Some(class) == function.class())
                }
                _ => false,
            }
    }

    /// `None` if the argument does not fit; otherwise the conversion that it needs, if any.
    pub(super) fn pass(&mut self, argument: &Argument, expected: &Type) -> Option<Option<FunctionType>> {
        let (actual, target) = (&argument.value.ty, self.shallow(expected).lower());
        if let Some(index) = self.as_postponed(&argument.value) {
            let conversion = self.sam_function(&target);
            let function = conversion.clone().or_else(|| target.as_function());
            let fits = match &function {
                Some(function) => self.postponed_fits(index, function),
                None => self.may_hold_function(&target, self.inference.postponed[index].is_reference()),
            };
            return (fits && self.is_subtype(actual, &conversion.as_ref().map_or(target, FunctionType::to_type)))
                .then_some(conversion);
        }
        if self.constrain(actual, expected) || self.unsigned_as(&argument.value, &target).is_some() {
            return Some(None);
        }
        let conversion =
            self.sam_function(&target).or_else(|| target.as_function().filter(|function| function.is_suspend))?;
        let as_written = [conversion.is_suspend, false]
            .map(|is_suspend| FunctionType { is_suspend, ..conversion.clone() }.to_type());
        as_written
            .into_iter()
            .any(|ty| self.constrain(actual, &ty.marked(target.nullability)))
            .then_some(Some(conversion))
    }

    /// Before its body is looked at, a lambda can only be held against the number and the types of the parameters.
    fn postponed_fits(&mut self, index: usize, expected: &FunctionType) -> bool {
        let postponed = &self.inference.postponed[index];
        let Some(given) = postponed.parameters_in(expected) else { return false };
        let declared = postponed.declared.clone().unwrap_or_default();
        given
            .iter()
            .zip(declared)
            .all(|(given, declared)| declared.is_none_or(|declared| self.is_subtype(given, &declared)))
            && self.reference_fits(index, expected)
    }

    /// For a type that is no function type.
    fn may_hold_function(&self, ty: &Type, is_reference: bool) -> bool {
        let is_reflective = |class: ClassId| self.symbols[self.symbols[class].file].package == "kotlin.reflect";
        let holds = |ty: &Type| match ty.kind {
            TypeKind::Class(class, _) => {
                [ClassId::ANY, ClassId::FUNCTION].contains(&class)
                    || class.function_kind().is_some()
                    || is_reference && is_reflective(class)
            }
            TypeKind::Parameter(_) => false,
            _ => true,
        };
        holds(ty) && !self.has_upper_bound(ty, |bound| !holds(bound))
    }
}

pub fn expected_type(parameter: &Parameter, argument: &Argument) -> Type {
    if is_array_argument(argument) { parameter.value_type() } else { parameter.ty.clone() }
}
