//! `=`, `+=` and the like, `++` and `--`.

use super::flow::Slot;
use super::operators::operator_name;
use super::{Role, Usage};
use crate::syntax::TextEdit;
use crate::syntax::ast;
use crate::types::calls::{Argument, Request};
use crate::types::infer::Mark;
use crate::types::tree::{Call, Expr, ExprKind};
use crate::types::*;

/// What can be assigned to.
#[derive(Clone)]
enum Place {
    /// As it would be read.
    Variable(Expr),
    Element(Expr, Vec<Argument>),
}

impl Module {
    /// With `is_read_too`, the place's operands are evaluated once, before the action.
    fn with_place(
        &mut self,
        target: &ast::Expr,
        is_read_too: bool,
        action: impl FnOnce(&mut Module, Place) -> Expr,
    ) -> Expr {
        let mut prelude = Vec::new();
        match &target.kind {
            ast::ExprKind::Parenthesized(inner) | ast::ExprKind::Annotated(_, inner) => {
                self.with_place(inner, is_read_too, action)
            }
            ast::ExprKind::Index { receiver, indices } => {
                let mut receiver = self.operand(receiver);
                let mut indices: Vec<Argument> = indices.iter().map(|index| self.argument(index)).collect();
                if is_read_too {
                    self.spill_all(
                        [&mut receiver].into_iter().chain(indices.iter_mut().map(|it| &mut it.value)),
                        &mut prelude,
                    );
                    self.spill_lambdas(&receiver, &mut indices, target.span, &mut prelude);
                }
                action(self, Place::Element(receiver, indices)).after(prelude)
            }
            ast::ExprKind::Name(_) | ast::ExprKind::Member { .. } => {
                self.with_variable(target, None, |this, mut variable| {
                    if let (ExprKind::Call(call), true) = (&mut variable.kind, is_read_too) {
                        this.spill_all(call.arguments.iter_mut(), &mut prelude);
                    }
                    action(this, Place::Variable(variable)).after(prelude)
                })
            }
            // `list() += 1` can still mean `plusAssign`.
            _ => {
                let value = self.operand(target);
                let (ty, span) = (value.ty.clone(), value.span);
                action(self, Place::Variable(Expr::new(ExprKind::Block(vec![value]), ty, span)))
            }
        }
    }

    pub(crate) fn spill_all<'a>(&mut self, values: impl Iterator<Item = &'a mut Expr>, prelude: &mut Vec<Expr>) {
        for value in values {
            *value = self.spill(std::mem::replace(value, Expr::error(Span::default())), prelude);
        }
    }

    /// Lambdas and references among the indices have no type until they are passed, so a trial read comes first.
    fn spill_lambdas(&mut self, receiver: &Expr, indices: &mut [Argument], span: Span, prelude: &mut Vec<Expr>) {
        let is_postponed = |value: &Expr| matches!(value.kind, ExprKind::Hole(_));
        if !indices.iter().any(|index| is_postponed(&index.value)) {
            return;
        }
        let is_unreadable = self.read_place(&Place::Element(receiver.clone(), indices.to_vec()), span).ty.is_error();
        for value in indices.iter_mut().map(|index| &mut index.value).filter(|value| is_postponed(value)) {
            let (ty, span) = (self.resolve(&value.ty), value.span);
            let whole = Expr::new(ExprKind::Block(vec![value.clone()]), ty, span);
            *value = if is_unreadable { Expr::error(span) } else { self.spill(whole, prelude) };
        }
    }

    fn read_place(&mut self, place: &Place, span: Span) -> Expr {
        let mark = self.mark();
        let value = match place.clone() {
            Place::Variable(variable) => self.read(variable),
            Place::Element(receiver, indices) => {
                self.call(Request::operator(receiver, "get", indices, span), mark, None)
            }
        };
        let value = self.conclude(value, mark);
        Expr { ty: self.solve_for_receiver(&value.ty), ..value }
    }

    pub(super) fn assignment(&mut self, syntax: &ast::Assignment) -> Expr {
        let (mark, span) = (self.mark(), syntax.op_span);
        let done = self.with_place(&syntax.target, syntax.op.is_some(), |this, place| {
            let hint = if let Place::Variable(variable) = &place { Some(variable.ty.clone()) } else { None };
            let Some(op) = syntax.op else {
                let mark = if hint.is_some() { this.mark() } else { mark };
                let value = this.infer(&syntax.value, hint.as_ref());
                return this.write(place, Argument::of(value, syntax.value.span), mark, span);
            };
            let current = this.read_place(&place, span);
            let mark = this.mark();
            let argument = this.argument(&syntax.value);
            let is_builtin = current.ty.class().is_some_and(|class| class.is_primitive() || class == ClassId::STRING);
            let mut request = Request::operator(current, &format!("{}Assign", operator_name(op)), vec![argument], span);
            if !is_builtin && let resolution @ Ok(_) = this.resolve_request(&request) {
                return this.conclude_request(request, resolution, mark, None);
            }
            request.name.name = operator_name(op).into();
            let result = this.call(request, mark, hint.as_ref());
            this.write(place, Argument::of(result, span), mark, span)
        });
        if !matches!(syntax.target.kind, ast::ExprKind::Index { .. }) {
            self.blame_equals_sign(span.start, syntax.value.span);
        }
        self.conclude(done, mark).discarded()
    }

    /// `++` and `--`.
    pub(super) fn step(&mut self, target: &ast::Expr, name: &str, is_postfix: bool, usage: Usage, span: Span) -> Expr {
        let mark = self.mark();
        let done = self.with_place(target, true, |this, place| {
            let mut statements = Vec::new();
            let mut kept = None;
            let mut keep =
                |this: &mut Module, value: Expr, is_result: bool| match is_result && usage != Usage::Statement {
                    true => kept.insert(this.spill(value, &mut statements)).clone(),
                    false => value,
                };
            let old = this.read_place(&place, span);
            let old = keep(this, old, is_postfix);
            let new = this.call_operator(old, name, span);
            let new = keep(this, new, !is_postfix);
            statements.push(this.write(place, Argument::of(new, span), this.mark(), span));
            kept.unwrap_or(Expr::unit(span)).after(statements)
        });
        self.conclude(done, mark)
    }

    /// Stores a value that has been inferred since the mark.
    fn write(&mut self, place: Place, argument: Argument, mark: Mark, span: Span) -> Expr {
        let variable = match place {
            Place::Variable(variable) => variable,
            Place::Element(receiver, mut arguments) => {
                arguments.push(Argument { is_last: true, ..argument });
                return self.call(Request::operator(receiver, "set", arguments, span), mark, None);
            }
        };
        let mut expected = variable.ty.clone();
        if let ExprKind::Call(getter) = &variable.kind {
            expected = self.admitting_null(&argument, &self.symbols[getter.function], &variable.ty, expected);
        }
        let value = self.coerce(argument.value, &expected, argument.span, mark);
        let value = self.conclude(value, mark);
        self.store(variable, value)
    }

    /// Assigns a value of the right type to a variable or a property.
    pub(super) fn store(&mut self, variable: Expr, value: Expr) -> Expr {
        let span = variable.span;
        let slot = self.slot(&variable);
        let flow = &self.cx.flow;
        let is_first = slot.is_some_and(|slot| flow.untouched.contains(&slot) && !self.may_repeat(slot));
        let is_unreachable = flow.is_dead && slot.is_some();
        if let Some(subject) = self.subject(&variable) {
            self.note_assignment(subject, &variable.ty, &value.ty);
        }
        slot.into_iter().for_each(|slot| self.cx.flow.assign(slot));
        let kind = match variable.kind {
            ExprKind::Local(id) => match self.symbols[id].role.clone() {
                Role::Var { .. } => ExprKind::Assign(id, Box::new(value)),
                Role::Deferred if is_first || is_unreachable => ExprKind::Assign(id, Box::new(value)),
                Role::Delegated(ref delegation) if let Some((parameter, set)) = &delegation.set => {
                    let mut set = set.clone();
                    set.relocate(span);
                    ExprKind::Block(vec![Expr::declare(*parameter, value), set.discarded()])
                }
                _ => {
                    let local = self.symbols[id].clone();
                    return self.report_reassignment(&local.name, Some(local.span), span);
                }
            },
            ExprKind::Field(receiver, id) if self.symbols[id].is_mutable => {
                ExprKind::SetField(receiver, id, Box::new(value))
            }
            ExprKind::Call(mut call) => match (slot, self.setter_for(call.function)) {
                (Some(Slot::Field(id)), _) if is_first && self.awaits_assignment(id) => {
                    ExprKind::SetField(call.arguments.pop().map(Box::new), id, Box::new(value))
                }
                (_, Some(setter)) => return self.call_setter(setter, *call, value, span),
                _ => {
                    let getter = self.symbols[call.function].clone();
                    let declared = Some(getter.span).filter(|_| self.symbols[getter.file].is_snippet);
                    return self.report_reassignment(&getter.name, declared, span);
                }
            },
            // Not the variable, of which `++` has kept a copy: a chain of them would double at each.
            _ if variable.ty.is_error() => return Expr::error(span),
            _ => return self.fail(span, "this cannot be assigned to: a variable is expected here"),
        };
        Expr::statement(kind, span)
    }

    /// Whether a property is declared without a value, to get one from a constructor or a statement.
    fn awaits_assignment(&self, id: PropertyId) -> bool {
        self.symbols[id].syntax.as_ref().is_some_and(|syntax| syntax.initializer.is_none() && syntax.delegate.is_none())
    }

    /// `declared` is where its name stands in its declaration.
    fn report_reassignment(&mut self, name: &str, declared: Option<Span>, span: Span) -> Expr {
        let mut error = Diagnostic::error(span, format!("'{name}' is a 'val', so it cannot be reassigned"));
        let before = declared.and_then(|name| self.source.get(..name.start as usize)?.trim_end().strip_suffix("val"));
        if let Some(start) = before.map(|before| before.len() as u32) {
            error = error.with_fix(
                format!("Make '{name}' a 'var'"),
                vec![TextEdit::replace(Span::new(start, start + 3), "var")],
            );
        }
        self.report(error);
        Expr::error(span)
    }

    /// The setter of a property, or the `setX` that goes with a Java class's `getX` or `isX`.
    pub(super) fn setter_for(&self, getter: FunctionId) -> Option<FunctionId> {
        let getter = &self.symbols[getter];
        if let FunctionKind::Getter(property) = getter.kind {
            return self.symbols[property].setter;
        }
        let name = format!("set{}", getter.name.strip_prefix("get").or_else(|| getter.name.strip_prefix("is"))?);
        let members = self.members(self.symbols[getter.class()?].ty(), &name);
        members
            .into_iter()
            .filter_map(|member| self.function_of(member))
            .find(|id| self.symbols[*id].parameters.len() == 1)
    }

    fn call_setter(&mut self, id: FunctionId, mut call: Call, value: Expr, span: Span) -> Expr {
        let setter = self.symbols[id].clone();
        if !self.can_see(setter.modifiers, setter.owner) || self.is_hidden_from_snippet(Symbol::Function(id)) {
            self.error(span, format!("'{}' cannot be assigned to here: its setter is not public", setter.name));
        }
        call.is_virtual &= setter.modifiers.is_overridable();
        call.function = id;
        call.arguments.push(value);
        Expr::new(ExprKind::Call(Box::new(call)), setter.result.clone(), span).discarded()
    }
}
