//! Type inference: variables with bounds, which subtyping adds to and completion solves.
//!
//! Variables and postponed arguments are numbered as they are made, so "all that belongs to this call and its
//! arguments" is all that was made since a `Mark`. Older variables that are still open belong to calls further out;
//! for this call they are types like any other, which is all that builder inference needs.

mod completion;
mod lattice;
mod subtyping;

use super::body::Postponed;
use super::tree::{Expr, ExprKind};
use super::ty::Substitution;
use super::{Module, Type, TypeKind, TypeParameterId};
use crate::syntax::{Diagnostic, Span};

/// How many names a type may be written with. Each `a to a` doubles them.
const MAX_TYPE_SIZE: usize = 2000;

#[derive(Default)]
pub struct Inference {
    variables: Vec<Variable>,
    pub postponed: Vec<Postponed>,
    /// What has changed since the oldest open snapshot.
    trail: Vec<(u32, Change)>,
    snapshots: u32,
    /// How deep the current subtype test is, and how many steps it has taken.
    depth: u32,
    steps: u32,
}

#[derive(Default)]
struct Variable {
    lower: Vec<Type>,
    /// The type parameter's declared bounds come first.
    upper: Vec<Type>,
    declared_bounds: usize,
    value: Option<Type>,
    /// What it becomes if nothing constrains it.
    fallback: Option<Type>,
    parameter: Option<TypeParameterId>,
    span: Span,
    /// How many errors there were when it was made. After another, a failure to solve it is most likely an echo.
    errors: usize,
    /// Completion leaves a held variable alone: it is the type of a postponed argument, or part of a lambda's result.
    is_held: bool,
    is_of_branches: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Lower,
    Upper,
    Value,
}

#[derive(Clone, Copy)]
pub struct Mark {
    variables: u32,
    pub postponed: usize,
}

impl Mark {
    /// Before all variables.
    pub const START: Mark = Mark { variables: 0, postponed: 0 };
}

impl Type {
    /// Counts no further than just past the limit.
    fn size(&self) -> usize {
        let mut size = 0;
        self.mentions(&mut |_| {
            size += 1;
            size > MAX_TYPE_SIZE
        });
        size
    }

    pub(crate) fn is_oversized(&self) -> bool {
        self.size() > MAX_TYPE_SIZE
    }
}

impl Module {
    pub(crate) fn mark(&self) -> Mark {
        Mark { variables: self.inference.variables.len() as u32, postponed: self.inference.postponed.len() }
    }

    fn variable(&self, variable: u32) -> &Variable {
        &self.inference.variables[variable as usize]
    }

    fn variable_mut(&mut self, variable: u32) -> &mut Variable {
        &mut self.inference.variables[variable as usize]
    }

    pub(crate) fn variable_name(&self, variable: u32) -> &str {
        self.variable(variable).parameter.map_or("???", |parameter| &self.symbols[parameter].name)
    }

    pub(crate) fn show_value(&self, ty: &Type) -> String {
        self.show(&self.best_guess(ty))
    }

    /// With the likeliest value for each variable that is still open.
    pub(crate) fn best_guess(&self, ty: &Type) -> Type {
        self.resolve(ty).replace(&|leaf| {
            let TypeKind::Variable(variable) = leaf else { return None };
            let Variable { lower, upper, declared_bounds, .. } = self.variable(*variable);
            lower.iter().chain(&upper[*declared_bounds..]).find(|bound| self.is_proper(bound, Mark::START)).cloned()
        })
    }

    pub(crate) fn fresh_variable(&mut self, span: Span) -> Type {
        self.inference.variables.push(Variable { span, errors: self.error_count, ..Variable::default() });
        Type::new(TypeKind::Variable(self.mark().variables - 1))
    }

    /// A variable for the common supertype of branches. An `else if` shares that of the `if` in its last branch.
    pub(crate) fn branch_variable(&mut self, last: Option<&Expr>, span: Span) -> Type {
        let nested = last.filter(|last| matches!(last.kind, ExprKind::If(_))).map(|last| self.shallow(&last.ty));
        let is_own = |variable: u32| self.variable(variable).is_of_branches && !self.variable(variable).is_held;
        nested.filter(|ty| ty.variable().is_some_and(is_own) && *ty == ty.unmarked()).unwrap_or_else(|| {
            let fresh = self.fresh_variable(span);
            self.variable_mut(self.mark().variables - 1).is_of_branches = true;
            fresh
        })
    }

    /// A variable that only `assign` gives a value.
    pub(crate) fn placeholder(&mut self, span: Span) -> u32 {
        self.inference.variables.push(Variable { span, is_held: true, ..Variable::default() });
        self.mark().variables - 1
    }

    /// Extends a substitution with a variable for each parameter, within its bounds.
    pub(crate) fn instantiate(
        &mut self,
        parameters: &[TypeParameterId],
        outer: Substitution,
        span: Span,
    ) -> Substitution {
        let first = self.mark().variables;
        let variables: Vec<_> = parameters.iter().map(|_| self.fresh_variable(span)).collect();
        let substitution = outer.and(parameters, variables.iter().cloned());
        for ((index, parameter), ty) in (first..).zip(parameters).zip(&variables) {
            for bound in &self.symbols[*parameter].clone().bounds {
                self.is_subtype(ty, &substitution.apply(bound));
            }
            let variable = self.variable_mut(index);
            (variable.parameter, variable.declared_bounds) = (Some(*parameter), variable.upper.len());
        }
        substitution
    }

    pub(crate) fn set_fallback(&mut self, ty: &Type, fallback: Type) {
        if let Some(variable) = self.shallow(ty).variable() {
            self.variable_mut(variable).fallback = Some(fallback);
        }
    }

    /// The upper bounds of a variable, and then the lower bounds of the variables among them.
    pub(crate) fn expectations(&self, variable: u32) -> impl Iterator<Item = Type> {
        let upper = move || self.variable(variable).upper.iter().map(|bound| self.shallow(bound));
        let siblings = upper().filter_map(|bound| bound.variable()).flat_map(|above| &self.variable(above).lower);
        upper().chain(siblings.map(|bound| self.shallow(bound)))
    }

    pub(crate) fn has_upper_bound(&self, ty: &Type, test: impl Fn(&Type) -> bool) -> bool {
        ty.variable().is_some_and(|variable| self.variable(variable).upper.iter().any(|ty| test(&self.shallow(ty))))
    }

    /// Looks through a variable that has a value.
    pub(crate) fn shallow(&self, ty: &Type) -> Type {
        match ty.variable().and_then(|variable| self.variable(variable).value.as_ref()) {
            Some(value) => self.shallow(value).marked(ty.nullability),
            None => ty.clone(),
        }
    }

    /// Replaces all variables that have values.
    pub(crate) fn resolve(&self, ty: &Type) -> Type {
        if !ty.mentions(&mut |part| part.variable().is_some()) {
            return ty.clone();
        }
        ty.replace(&|leaf| match leaf {
            TypeKind::Variable(variable) => self.variable(*variable).value.as_ref().map(|value| self.resolve(value)),
            _ => None,
        })
    }

    /// Whether the test holds for a variable in the type that has no value.
    fn any_open(&self, ty: &Type, test: &mut dyn FnMut(u32) -> bool) -> bool {
        ty.mentions(&mut |part| {
            part.variable().is_some_and(|variable| match &self.variable(variable).value {
                Some(value) => self.any_open(value, test),
                None => test(variable),
            })
        })
    }

    /// Whether all the type's variables since the mark have values.
    pub(crate) fn is_proper(&self, ty: &Type, mark: Mark) -> bool {
        !self.any_open(ty, &mut |variable| variable >= mark.variables)
    }

    /// Adds the type's variables since the mark that have no value.
    fn collect_open(&self, ty: &Type, mark: Mark, open: &mut Vec<u32>) {
        self.any_open(ty, &mut |variable| {
            if variable >= mark.variables && !open.contains(&variable) {
                open.push(variable);
            }
            false
        });
    }

    pub(crate) fn limit_size(&mut self, ty: Type, span: Span) -> Type {
        // Inference has looked at each part once for each level above it.
        if !self.spend(ty.size().pow(2) / 16) {
            return Type::ERROR;
        }
        if ty.is_oversized() {
            self.report(Diagnostic::unsupported(span, &format!("types made of over {MAX_TYPE_SIZE} parts")));
            return Type::ERROR;
        }
        ty
    }

    fn record(&mut self, variable: u32, change: Change) {
        if self.inference.snapshots > 0 {
            self.inference.trail.push((variable, change));
        }
    }

    /// Runs an action, and undoes what it did to the variables older than itself unless `keep` says otherwise.
    fn transaction<T>(&mut self, action: impl FnOnce(&mut Module) -> T, keep: impl FnOnce(&T) -> bool) -> (T, bool) {
        let (start, mark) = (self.inference.trail.len(), self.mark());
        self.inference.snapshots += 1;
        let result = action(self);
        self.inference.snapshots -= 1;
        let is_kept = keep(&result);
        let Inference { trail, variables, snapshots, .. } = &mut self.inference;
        if !is_kept {
            for (index, change) in trail.drain(start..).rev().filter(|(index, _)| *index < mark.variables) {
                let variable = &mut variables[index as usize];
                match change {
                    Change::Lower => variable.lower.pop(),
                    Change::Upper => variable.upper.pop(),
                    Change::Value => variable.value.take(),
                };
            }
        } else if *snapshots == 0 {
            trail.clear();
        }
        (result, is_kept)
    }

    /// Keeps the constraints of an action only if `keep` holds for its result. The action must check no code.
    pub(crate) fn attempt<T>(&mut self, action: impl FnOnce(&mut Module) -> T, keep: impl FnOnce(&T) -> bool) -> T {
        let mark = self.mark();
        let (result, is_kept) = self.transaction(action, keep);
        if !is_kept {
            self.inference.variables.truncate(mark.variables as usize);
        }
        result
    }

    /// Asks a question without leaving constraints behind.
    pub(crate) fn probe<T>(&mut self, question: impl FnOnce(&mut Module) -> T) -> T {
        self.attempt(question, |_| false)
    }

    /// Like `probe`, for a question that checks code. The declarations that it checks on the way stay checked.
    pub(crate) fn speculate<T>(&mut self, question: impl FnOnce(&mut Module) -> T) -> T {
        let (mark, cx, errors) = (self.mark(), self.cx.clone(), self.error_count);
        let (answer, _) = self.transaction(question, |_| false);
        self.abandon(mark);
        (self.cx, self.error_count) = (cx, errors);
        answer
    }

    /// Requires one type to be a subtype of another, or changes nothing if it cannot be.
    pub(crate) fn constrain(&mut self, sub: &Type, sup: &Type) -> bool {
        self.attempt(|this| this.is_subtype(sub, sup), |holds| *holds)
    }

    pub(crate) fn could_be_subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        self.probe(|this| this.is_subtype(sub, sup))
    }

    /// Adds a bound, and holds it against all the opposite ones.
    fn add_bound(&mut self, index: u32, bound: Type, side: Change) -> bool {
        let variable = self.variable_mut(index);
        let (own, opposite) = match side {
            Change::Lower => (&mut variable.lower, variable.upper.len()),
            _ => (&mut variable.upper, variable.lower.len()),
        };
        if own.contains(&bound) {
            return true;
        }
        own.push(bound.clone());
        self.record(index, side);
        (0..opposite).all(|other| match side {
            Change::Lower => self.is_subtype(&bound, &self.variable(index).upper[other].clone()),
            _ => self.is_subtype(&self.variable(index).lower[other].clone(), &bound),
        })
    }

    /// Gives a variable its value, and tells whether that is within its bounds.
    pub(crate) fn assign(&mut self, index: u32, value: Type) -> bool {
        let is_circular = self.any_open(&value, &mut |variable| variable == index);
        let value = if is_circular { Type::ERROR } else { value };
        let variable = self.variable_mut(index);
        let (lower, upper) = (variable.lower.clone(), variable.upper.clone());
        variable.value = Some(value.clone());
        self.record(index, Change::Value);
        lower.iter().all(|bound| self.is_subtype(bound, &value))
            && upper.iter().all(|bound| self.is_subtype(&value, bound))
            && !is_circular
    }

    /// Gives up on all that is open since the mark, after an error.
    pub(crate) fn abandon(&mut self, mark: Mark) {
        for variable in &mut self.inference.variables[mark.variables as usize..] {
            variable.value.get_or_insert(Type::ERROR);
        }
        self.inference.postponed[mark.postponed..].iter_mut().for_each(Postponed::abandon);
    }
}
