//! The last pass over a body: lambdas go into their holes, variables become types, and plain getters become fields.

use std::sync::Arc;

use super::settle_literal;
use crate::syntax::ast::Modifier;
use crate::types::declare::Source;
use crate::types::memory::Learnt;
use crate::types::tree::{Body, Expr, ExprKind};
use crate::types::*;

impl Module {
    /// `None` for abstract and `external` functions. A library body is checked when it is first asked for; its errors,
    /// which only a faulty library has, join `library_faults`.
    pub fn body(&mut self, id: FunctionId) -> Option<Arc<Body>> {
        if let Some(finished) = self.learnt.bodies.get(&id).or_else(|| self.bodies.finished.get(&id)) {
            return finished.clone();
        }
        self.check_function(id);
        let mut body = self.bodies.checked.get_mut(&id).and_then(Option::take);
        if let Some(body) = &mut body {
            body.parameters.iter().for_each(|local| self.finish_local(*local));
            body.defaults
                .iter_mut()
                .map(|(_, value)| value)
                .chain([&mut body.value])
                .for_each(|value| self.finish(value));
        }
        self.settle_results();
        self.bodies.finished.entry(id).or_insert(body.map(Arc::new)).clone()
    }

    /// For a module that is about to be frozen, after which no body can have its types filled in.
    pub(crate) fn all_learnt(&mut self) -> Learnt {
        while self.bodies.finished.len() < self.bodies.checked.len() {
            let checked: Vec<FunctionId> = self.bodies.checked.keys().copied().collect();
            checked.into_iter().for_each(|id| _ = self.body(id));
        }
        let mut bodies = self.learnt.bodies.clone();
        bodies.extend(self.bodies.finished.drain());
        Learnt {
            bodies,
            default_stubs: std::mem::take(&mut self.bodies.default_stubs),
            sam_constructors: std::mem::take(&mut self.sam_constructors),
            labels: self.bodies.labels,
        }
    }

    fn finish_type(&self, ty: &mut Type) {
        *ty = self.resolve(ty).upper();
    }

    fn finish_local(&mut self, local: LocalId) {
        let ty = self.resolve(&self.symbols[local].ty).upper();
        if ty != self.symbols[local].ty {
            self.symbols.edit(local).ty = ty;
        }
    }

    fn finish(&mut self, value: &mut Expr) {
        if let ExprKind::Hole(index) = value.kind
            && let Some(checked) = self.inference.postponed.get(index as usize).and_then(|it| it.checked())
        {
            value.kind = checked.kind.clone();
        }
        value.for_each_child_mut(&mut |child| self.finish(child));
        self.finish_type(&mut value.ty);
        match &mut value.kind {
            ExprKind::Constant(_) => settle_literal(value, &value.ty.clone()),
            ExprKind::Declare(local, _) | ExprKind::IfNotNull(local, _) => self.finish_local(*local),
            ExprKind::Lambda(lambda) => lambda.body.parameters.iter().for_each(|local| self.finish_local(*local)),
            ExprKind::EnumValues(ty) => self.finish_type(ty),
            ExprKind::Block(statements) if statements.len() == 1 && statements[0].ty == value.ty => {
                *value = statements.swap_remove(0)
            }
            ExprKind::Call(call) => {
                call.type_arguments.iter_mut().for_each(|ty| self.finish_type(ty));
                self.shortcut_accessor(value);
            }
            _ => {}
        }
    }

    /// Replaces the call of an accessor that cannot be anything but a constant or a field's.
    fn shortcut_accessor(&mut self, value: &mut Expr) {
        let ExprKind::Call(call) = &mut value.kind else { return };
        let accessor = self.symbols[call.function].clone();
        let (FunctionKind::Getter(id) | FunctionKind::Setter(id)) = accessor.kind else { return };
        if let Some(constant) = self.constant_value(id) {
            return value.kind = constant.kind;
        }
        let property = &self.symbols[id];
        let is_plain = matches!(accessor.source, Source::DefaultAccessor)
            && !accessor.modifiers.has_any(&[Modifier::External, Modifier::Lateinit])
            && property.has_field
            && !property.is_delegated();
        if call.is_virtual || !is_plain {
            return;
        }
        let new_value = (accessor.kind == FunctionKind::Setter(id)).then(|| call.arguments.pop()).flatten();
        let receiver = call.arguments.pop().map(Box::new);
        value.kind = match new_value {
            Some(new_value) => ExprKind::SetField(receiver, id, Box::new(new_value)),
            None => ExprKind::Field(receiver, id),
        };
    }
}
