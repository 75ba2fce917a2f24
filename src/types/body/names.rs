//! Names and `a.b`: variables, properties, objects, qualifiers, `this` and `super`.

use super::Role;
use super::flow::Slot;
use crate::order::Arrange;
use crate::syntax::ast::{self, Ident, Modifier};
use crate::types::assist::Meaning;
use crate::types::calls::{Receiver, Request};
use crate::types::imports::Container;
use crate::types::scope::Entry;
use crate::types::tree::{Expr, ExprKind, Primitive};
use crate::types::type_refs::Classifier;
use crate::types::*;

impl Module {
    pub(super) fn infer_name(&mut self, syntax: &ast::Expr, hint: Option<&Type>) -> Expr {
        self.with_variable(syntax, hint, |this, variable| this.read(variable))
    }

    /// Resolves a name or `a.b` or `a?.b`, and lets the action read it or write it.
    pub(super) fn with_variable(
        &mut self,
        syntax: &ast::Expr,
        hint: Option<&Type>,
        action: impl FnOnce(&mut Module, Expr) -> Expr,
    ) -> Expr {
        let (receiver, name) = match &syntax.kind {
            ast::ExprKind::Member { receiver, name, .. } if name.name == "isInitialized" && is_reference(receiver) => {
                return self.is_initialized(receiver, name.span);
            }
            ast::ExprKind::Member { receiver, name, safe: true } => {
                let receiver = self.receiver(receiver);
                let receiver = self.receiver_value(receiver, syntax.span);
                return self.safe_access(receiver, |this, receiver| {
                    let variable = this.variable_or_qualifier(Receiver::Value(receiver), name, None);
                    let variable = this.receiver_value(variable, name.span);
                    action(this, variable)
                });
            }
            ast::ExprKind::Member { receiver, name, .. } => (self.receiver(receiver), name),
            ast::ExprKind::Name(name) => (Receiver::None, name),
            _ => return self.fail(syntax.span, "a variable is expected here"),
        };
        let variable = self.variable_or_qualifier(receiver, name, hint);
        let variable = self.receiver_value(variable, name.span);
        action(self, variable)
    }

    /// Checks what stands before a dot.
    pub(crate) fn receiver(&mut self, syntax: &ast::Expr) -> Receiver {
        let mark = self.mark();
        let mut step = |outer: Option<&ast::Expr>, name| {
            let found = self.deeper(syntax.span, 1, |this| {
                let outer = outer.map_or(Receiver::None, |outer| this.receiver(outer));
                this.variable_or_qualifier(outer, name, None)
            });
            match found.unwrap_or(Receiver::Value(Expr::error(syntax.span))) {
                Receiver::Value(variable) => Receiver::Value(self.read(variable)),
                qualifier => qualifier,
            }
        };
        let found = match &syntax.kind {
            ast::ExprKind::Name(name) => step(None, name),
            ast::ExprKind::Member { receiver, name, safe: false } if !is_reference(receiver) => {
                step(Some(receiver), name)
            }
            ast::ExprKind::Super { ty, label } => {
                return self.super_receiver(ty.as_deref(), label.as_ref(), syntax.span);
            }
            _ => Receiver::Value(self.infer(syntax, None)),
        };
        let Receiver::Value(value) = found else { return found };
        let value = self.conclude(value, mark);
        Receiver::Value(Expr { ty: self.solve_for_receiver(&value.ty), ..value })
    }

    /// A class stands for its companion.
    pub(crate) fn receiver_value(&mut self, receiver: Receiver, span: Span) -> Expr {
        match receiver {
            Receiver::Value(value) | Receiver::Super(value) => value,
            Receiver::Static(Container::Class(class), span) => match self.object_of(class) {
                Some(object) => Expr::object(object, span),
                None => self.fail(
                    span,
                    format!("'{}' is a class, not a value: it has no companion object", self.class_name(class)),
                ),
            },
            Receiver::Static(Container::Package(name), span) => {
                self.fail(span, format!("unresolved reference '{name}'"))
            }
            Receiver::None => Expr::error(span),
        }
    }

    pub(crate) fn object_of(&self, id: ClassId) -> Option<ClassId> {
        if self.symbols[id].kind == ClassKind::Object { Some(id) } else { self.symbols[id].companion }
    }

    /// A local variable or `field`, with its depth in the scope.
    pub(crate) fn find_local(&self, name: &Ident) -> Option<(Expr, usize)> {
        self.cx.scope.with_variables().enumerate().find_map(|(depth, entry)| match entry {
            Entry::Variable(own, local) if *own == name.name => Some((self.local(*local, name.span), depth)),
            Entry::Field(property) if name.name == "field" => Some((self.field(*property, name.span), depth)),
            _ => None,
        })
    }

    /// A property's backing field, from inside its class.
    pub(super) fn field(&self, id: PropertyId, span: Span) -> Expr {
        let property = &self.symbols[id];
        let is_static = !property.name.contains('$') && !self.symbols[property.getter].has_dispatch_receiver;
        let receiver = match property.owner {
            Owner::Class(class) if !is_static => Some(Box::new(self.local(self.symbols[class].this, span))),
            _ => None,
        };
        Expr::new(ExprKind::Field(receiver, id), property.field_type.clone(), span)
    }

    /// A variable that this gives has not been `read` yet.
    fn variable_or_qualifier(&mut self, receiver: Receiver, name: &Ident, hint: Option<&Type>) -> Receiver {
        if let (Receiver::None, Some((local, _))) = (&receiver, self.find_local(name)) {
            if let ExprKind::Local(id) = local.kind {
                self.note_meaning(&name.name, name.span, || Meaning::Local(id, local.ty.clone()));
            }
            return Receiver::Value(local);
        }
        let (request, mark) = (Request::variable(receiver, name), self.mark());
        let resolution = self.resolve_request(&request);
        if !resolution.as_ref().is_ok_and(|candidate| candidate.is_imported())
            && let Some(container) = self.qualifier(&request.receiver, name, resolution.is_err())
        {
            return Receiver::Static(container, name.span);
        }
        Receiver::Value(self.conclude_request(request, resolution, mark, hint))
    }

    /// The class or the package that a name stands for.
    pub(crate) fn qualifier(&mut self, receiver: &Receiver, name: &Ident, may_be_package: bool) -> Option<Container> {
        match receiver {
            Receiver::None => match self.find_classifier(name) {
                Some(Classifier::Symbol(symbol)) => {
                    self.check_classifier_use(symbol, name);
                    self.class_behind(symbol).map(Container::Class)
                }
                _ => (may_be_package && self.is_package(&name.name)).then(|| Container::Package(name.name.clone())),
            },
            Receiver::Static(container, _) => self.container_inside(container, &name.name),
            _ => None,
        }
    }

    /// The value of a variable or a property, with the smart casts that apply here.
    pub(crate) fn read(&mut self, variable: Expr) -> Expr {
        let span = variable.span;
        if let Some(slot) = self.slot(&variable).filter(|slot| self.cx.flow.lacks(*slot)) {
            let name = match slot {
                Slot::Local(local) => &self.symbols[local].name,
                Slot::Field(property) => &self.symbols[property].name,
            };
            self.error(span, format!("'{name}' must be initialized before it is read"));
        }
        let value = self.smart_cast(variable);
        let ExprKind::Local(id) = value.kind else { return value };
        let local = self.symbols[id].clone();
        self.note_meaning(&local.name, span, || Meaning::Local(id, value.ty.clone()));
        match &local.role {
            Role::Var { is_lateinit: true, .. } => {
                let failure = self.support_call("uninitializedProperty", vec![Expr::text(&local.name, span)], span);
                let ty = value.ty.clone();
                self.or_throw(value.with_type(ty.clone().nullable()), failure).with_type(ty)
            }
            Role::Delegated(delegation) => {
                let mut get = delegation.get.clone();
                get.relocate(span);
                get
            }
            Role::InlinedParameter { is_crossinline } => {
                if !is_crossinline && self.cx.scope.frames_since(id).any(|frame| !frame.passing.is_inlined) {
                    let message = format!(
                        "'{}' cannot be inlined here, since it may contain a 'return': mark it 'crossinline'",
                        local.name
                    );
                    self.error(span, message);
                }
                // A `crossinline` lambda is compiled as a closure, which the library may rely on.
                if !is_crossinline || self.is_in_snippet() {
                    self.cx.inline_uses.push((span, id));
                }
                value
            }
            _ => value,
        }
    }

    pub(super) fn report_inline_uses(&mut self) {
        for (span, local) in std::mem::take(&mut self.cx.inline_uses) {
            let name = &self.symbols[local].name;
            self.error(
                span,
                format!(
                    "'{name}' is inlined, so it can only be called or passed to an inline function: mark it 'noinline'"
                ),
            );
        }
    }

    /// What definite assignment knows a variable as.
    pub(super) fn slot(&self, variable: &Expr) -> Option<Slot> {
        let call = match &variable.kind {
            ExprKind::Local(local) => return Some(Slot::Local(*local)),
            ExprKind::Call(call) => call,
            _ => return None,
        };
        let getter = &self.symbols[call.function];
        let FunctionKind::Getter(property) = getter.kind else { return None };
        let is_own = match (call.arguments.as_slice(), getter.class()) {
            ([Expr { kind: ExprKind::Local(receiver), .. }], Some(class)) => *receiver == self.symbols[class].this,
            (receivers, _) => receivers.is_empty(),
        };
        is_own.then_some(Slot::Field(property))
    }

    pub(super) fn this(&mut self, label: Option<&Ident>, span: Span) -> Expr {
        let mut receivers = self.implicit_receivers(span).into_iter();
        let found =
            receivers.find(|it| it.label.as_ref().is_some_and(|own| label.is_none_or(|label| label.name == *own)));
        match (found, label) {
            (Some(receiver), _) => {
                let keyword = Span::new(span.start, span.start + "this".len() as u32);
                self.note_meaning("this", keyword, || Meaning::This(receiver.value.ty.clone()));
                receiver.value
            }
            (None, Some(label)) => self.fail(span, format!("there is no receiver called '{}' here", label.name)),
            (None, None) => self.fail(span, "there is no 'this' here"),
        }
    }

    /// `this`, as an instance of its supertypes.
    fn super_receiver(&mut self, chosen: Option<&ast::TypeRef>, label: Option<&Ident>, span: Span) -> Receiver {
        let is_meant = |class: ClassId| label.is_none_or(|label| label.name == self.symbols[class].name);
        let is_meant: Vec<ClassId> = self.cx.scope.classes().filter(|class| is_meant(*class)).collect();
        let own = self
            .implicit_receivers(span)
            .into_iter()
            .find_map(|it| Some((it.class.filter(|it| is_meant.contains(it))?, it.value)));
        let Some((class, this)) = own else { return Receiver::Value(self.fail(span, "there is no 'super' here")) };
        let chosen = chosen.and_then(|ty| self.resolve_type_or_bare(ty, true).class());
        let class = &self.symbols[class];
        let mut supertypes: Vec<Type> = class.supertypes.iter().map(|(ty, _)| ty.clone()).collect();
        supertypes.arrange_by(|ty| ty.class() != class.superclass);
        supertypes.push(Type::of(ClassId::ANY));
        supertypes.retain(|ty| chosen.is_none() || ty.class() == chosen);
        if supertypes.is_empty() {
            return Receiver::Value(self.fail(span, "this is not a direct supertype"));
        }
        Receiver::Super(this.with_type(Type::new(TypeKind::Intersection(supertypes.into()))))
    }

    /// `::property.isInitialized`
    fn is_initialized(&mut self, reference: &ast::Expr, span: Span) -> Expr {
        let ast::ExprKind::Reference { receiver, name } = &reference.kind else { return Expr::error(span) };
        let receiver = receiver.as_ref().map_or(Receiver::None, |receiver| self.receiver(receiver));
        let property = self.call(Request::variable(receiver, name), self.mark(), None);
        if let ExprKind::Call(mut call) = property.kind
            && let FunctionKind::Getter(id) = self.symbols[call.function].kind
            && self.symbols[id].modifiers.has(Modifier::Lateinit)
        {
            let field = Expr::new(ExprKind::Field(call.arguments.pop().map(Box::new), id), Type::top(), span);
            return Expr::test(Primitive::IsNull, vec![field], span).negated_if(true);
        }
        if property.ty.is_error() {
            Expr::error(span)
        } else {
            self.fail(span, "only a 'lateinit' property has 'isInitialized'")
        }
    }
}

fn is_reference(syntax: &ast::Expr) -> bool {
    matches!(syntax.kind, ast::ExprKind::Reference { .. })
}
