//! The initializers, the default accessors and the delegates of properties.

use std::sync::Arc;

use crate::syntax::ast::{self, Ident, Modifier};
use crate::types::calls::{Argument, Request};
use crate::types::declare::Source;
use crate::types::scope::{Entry, FrameKind, Scope};
use crate::types::tree::{Expr, ExprKind};
use crate::types::*;

#[derive(Clone)]
pub struct Initializer {
    /// What goes into the field.
    pub value: Expr,
    delegation: Option<Arc<Delegation>>,
}

/// How a delegated variable is read and written.
#[derive(Debug)]
pub struct Delegation {
    pub get: Expr,
    /// The local that holds the new value, and the call.
    pub set: Option<(LocalId, Expr)>,
}

impl Module {
    pub(super) fn has_initializer(&self, id: PropertyId) -> bool {
        self.symbols[id].syntax.as_ref().is_some_and(|syntax| syntax.initializer.is_some() || syntax.delegate.is_some())
    }

    pub(super) fn check_property(&mut self, id: PropertyId) {
        let property = self.symbols[id].clone();
        if property.modifiers.has(Modifier::Const) {
            self.infer_property(id);
        }
        for accessor in [property.getter].into_iter().chain(property.setter) {
            if matches!(self.symbols[accessor].source, Source::Written(_)) {
                self.check_function(accessor);
            }
        }
        if self.symbols[property.file].is_snippet {
            self.elsewhere(property.file, &self.symbols[property.getter].scope.clone(), |this| {
                this.validate_property(id)
            });
        }
    }

    /// Checks a property's initializer out of its turn.
    pub(super) fn infer_property(&mut self, id: PropertyId) {
        let property = self.symbols[id].clone();
        if self.bodies.initializers.contains_key(&id) {
            return;
        }
        let scope = match (property.owner, &self.bodies.script_scope) {
            (Owner::Class(class), _) => self.initializer_scope(class),
            (_, Some(script)) if self.symbols[property.file].is_snippet => script.clone(),
            _ => Scope::default().with(Entry::Frame(self.frame(FrameKind::Initializer, property.span))),
        };
        self.elsewhere(property.file, &scope, |this| this.initializer(id));
    }

    /// The statement that gives a property's field its value, if one is written.
    pub(super) fn initialize_property(&mut self, id: PropertyId) -> Option<Expr> {
        let value = self.initializer(id)?.value;
        self.symbols[id].has_field.then(|| self.initialize_field(id, value))
    }

    fn initializer(&mut self, id: PropertyId) -> Option<Initializer> {
        if let Some(known) = self.bodies.initializers.get(&id) {
            return Some(known.clone());
        }
        let property = self.symbols[id].clone();
        let (syntax, getter) = (property.syntax.as_ref()?, self.symbols[property.getter].clone());
        let declared = (!getter.is_result_pending).then(|| getter.result.clone());
        let is_first = self.bodies.in_progress.insert(property.getter);
        let initializer = match (&syntax.initializer, &syntax.delegate) {
            (Some(value), _) => Some(Initializer {
                value: self.check_initializer(syntax.ty.as_ref(), value, declared.as_ref()),
                delegation: None,
            }),
            (_, Some(delegate)) => Some(self.delegated_property(id, &syntax.name, delegate, declared)),
            _ => None,
        };
        if is_first {
            self.bodies.in_progress.remove(&property.getter);
        }
        let initializer = initializer?;
        self.infer_result(property.getter, initializer.delegation.as_ref().map_or(&initializer.value, |it| &it.get));
        if property.modifiers.has(Modifier::Const) && !self.is_constant(&initializer.value) {
            self.error(
                property.span,
                format!("the value of the 'const' property '{}' must be a constant", property.name),
            );
        }
        self.bodies.initializers.insert(id, initializer.clone());
        Some(initializer)
    }

    pub(super) fn is_constant(&self, value: &Expr) -> bool {
        let mut is_constant = match &value.kind {
            ExprKind::Call(call) if self.symbols[call.function].modifiers.has(Modifier::Const) => return true,
            ExprKind::Call(call) => {
                let function = &self.symbols[call.function];
                let is_of = |class: ClassId| class.is_primitive() || class == ClassId::STRING;
                function.class().is_some_and(|class| is_of(class) || function.name == "toString")
            }
            ExprKind::New(..) | ExprKind::Object(_) | ExprKind::Local(_) => false,
            _ => true,
        };
        value.for_each_child(&mut |child| is_constant &= self.is_constant(child));
        is_constant
    }

    fn delegated_property(
        &mut self,
        id: PropertyId,
        name: &Ident,
        delegate: &ast::Expr,
        declared: Option<Type>,
    ) -> Initializer {
        let property = self.symbols[id].clone();
        let mut owner_in = |accessor: FunctionId| {
            let (receivers, locals) = (self.symbols[accessor].receiver_count(), self.parameter_locals(accessor));
            (
                locals[..receivers].last().map_or(Expr::null(name.span), |local| self.local(*local, name.span)),
                locals.last().copied(),
            )
        };
        let (owner, _) = owner_in(property.getter);
        let setter = property.setter.map(owner_in).and_then(|(owner, value)| Some((owner, value?)));
        let (value, delegation) = self.delegation(name, delegate, declared, self.field(id, name.span), owner, setter);
        Initializer { value, delegation: Some(Arc::new(delegation)) }
    }

    /// Checks `by delegate`, and gives its value. `stored` reads that value; `owner` is the `thisRef` of a read;
    /// `setter` has that of a write, and the local with the new value.
    pub(super) fn delegation(
        &mut self,
        name: &Ident,
        syntax: &ast::Expr,
        declared: Option<Type>,
        stored: Expr,
        owner: Expr,
        setter: Option<(Expr, LocalId)>,
    ) -> (Expr, Delegation) {
        let (mark, span) = (self.mark(), syntax.span);
        let request = |this: &mut Module, delegate: Expr, operator: &str, owner: &Expr, value: Option<Expr>| {
            let arguments = [owner.clone(), this.property_reference(name)].into_iter().chain(value);
            Request::operator(delegate, operator, arguments.map(|value| Argument::of(value, span)).collect(), span)
        };
        let mut delegate = self.infer(syntax, None);
        if delegate.ty.is_literal() || delegate.ty.variable().is_some() {
            delegate = self.conclude(delegate, mark);
        }

        // The delegate's own variables stay open until the accessors have had their say.
        self.cx.builder_depth += 1;
        let provision = request(self, delegate.clone(), "provideDelegate", &owner, None);
        if let resolution @ Ok(_) = self.resolve_request(&provision) {
            delegate = self.conclude_request(provision, resolution, self.mark(), None);
        }
        let stored = stored.with_type(delegate.ty.clone());
        let get = request(self, stored.clone(), "getValue", &owner, None);
        let mut get = self.call(get, self.mark(), declared.as_ref());
        if let Some(declared) = &declared {
            get = self.coerce(get, declared, span, mark).with_type(declared.clone());
        }
        let set = setter.map(|(owner, local)| {
            self.symbols.edit(local).ty = get.ty.clone();
            let set = request(self, stored, "setValue", &owner, Some(self.local(local, span)));
            (local, self.call(set, self.mark(), None))
        });
        self.cx.builder_depth -= 1;
        let delegate = self.conclude(delegate, mark);
        get.ty = self.resolve(&get.ty).upper();
        (delegate, Delegation { get, set })
    }

    fn property_reference(&mut self, name: &Ident) -> Expr {
        let classes =
            self.class_named("kotlin.reflect.PropertyReference").zip(self.class_named("kotlin.reflect.KProperty"));
        let Some((class, interface)) = classes else { return Expr::error(name.span) };
        let new = ExprKind::New(self.symbols[class].constructors[0], vec![Expr::text(&name.name, name.span)]);
        Expr::new(new, Type::generic(interface, [Type::star()]), name.span)
    }

    pub(super) fn default_accessor(&mut self, id: FunctionId) -> Expr {
        let Function { kind, span, .. } = *self.symbols[id];
        let (FunctionKind::Getter(property) | FunctionKind::Setter(property)) = kind else { return Expr::error(span) };
        let (declared, new_value) = (self.symbols[property].clone(), self.value_parameters(id).pop());
        if declared.is_delegated() || declared.modifiers.has(Modifier::Const) {
            self.infer_property(property);
            let Some(Initializer { value, delegation }) = self.bodies.initializers.get(&property) else {
                return Expr::error(span);
            };
            return match (delegation, new_value) {
                (Some(delegation), Some(_)) => {
                    delegation.set.as_ref().map_or(Expr::error(span), |(_, set)| set.clone().discarded())
                }
                (Some(delegation), None) => delegation.get.clone(),
                (None, _) => value.clone(),
            };
        }
        match new_value {
            Some(value) => self.initialize_field(property, self.local(value, span)),
            None if declared.modifiers.has(Modifier::Lateinit) => {
                let failure = self.support_call("uninitializedProperty", vec![Expr::text(&declared.name, span)], span);
                self.or_throw(self.field(property, span), failure).with_type(self.symbols[id].result.clone())
            }
            None => self.field(property, span),
        }
    }

    /// The value of a `const` property, if it is a literal.
    pub(super) fn constant_value(&mut self, id: PropertyId) -> Option<Expr> {
        self.symbols[id].modifiers.has(Modifier::Const).then(|| self.infer_property(id))?;
        self.bodies.initializers.get(&id).map(|it| &it.value).filter(|value| value.as_constant().is_some()).cloned()
    }
}
