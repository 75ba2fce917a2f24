//! The members that the compiler adds: those of data classes, of enums, and of `Interface by value`.

use super::members::{PropertyPlan, VISIBILITIES};
use super::{Generated, Intrinsic, Source};
use crate::syntax::ast::{self, Modifier};
use crate::types::*;

impl Module {
    pub(super) fn declare_generated_members(&mut self, id: ClassId, syntax: &ast::Class) {
        let class = self.symbols[id].clone();
        if class.modifiers.has(Modifier::Enum) {
            self.declare_enum_members(id, syntax);
        }
        if class.modifiers.has(Modifier::Data) && class.kind == ClassKind::Class {
            self.declare_components_and_copy(id);
        }
        if class.modifiers.has_any(&[Modifier::Data, Modifier::Value, Modifier::Inline]) {
            self.declare_value_members(id);
        }
    }

    fn generated(&self, class: ClassId, name: &str, body: Generated, result: Type) -> Function {
        let span = self.symbols[class].span;
        Function { result, ..self.blank_function(name, span, Owner::Class(class), Source::Generated(body)) }
    }

    /// The properties that the primary constructor declares, in order.
    pub(crate) fn constructor_properties(&self, class: ClassId) -> Vec<PropertyId> {
        let class = &self.symbols[class];
        let is_hidden = |id| class.outer_field == Some(id) || class.delegates.iter().any(|(field, _)| *field == id);
        class.fields.iter().copied().filter(|id| self.symbols[*id].syntax.is_none() && !is_hidden(*id)).collect()
    }

    fn declare_components_and_copy(&mut self, id: ClassId) {
        let mut copy = self.generated(id, "copy", Generated::Copy, self.symbols[id].ty().clone());
        for (index, field) in self.constructor_properties(id).into_iter().enumerate() {
            let Property { name, span, field_type: ty, modifiers, .. } = Property::clone(&self.symbols[field]);
            let component =
                self.generated(id, &format!("component{}", index + 1), Generated::Component(field), ty.clone());
            self.add_function(Function {
                modifiers: modifiers.only(VISIBILITIES).with(Modifier::Operator),
                ..component
            });
            copy.parameters.push(Parameter { name, span, ty, has_default: true, ..Parameter::default() });
        }
        self.add_function(copy);
    }

    fn declare_value_members(&mut self, id: ClassId) {
        let other = Parameter { name: "other".into(), ty: Type::top(), ..Parameter::default() };
        for (name, body, parameters, result) in [
            ("equals", Generated::Equals, vec![other], ClassId::BOOLEAN),
            ("hashCode", Generated::HashCode, Vec::new(), ClassId::INT),
            ("toString", Generated::ToString, Vec::new(), ClassId::STRING),
        ] {
            let is_settled = self.members(self.symbols[id].ty(), name).into_iter().any(|member| {
                let Symbol::Function(existing) = member else { return false };
                let existing = &self.symbols[existing];
                let is_same = existing.parameters.len() == parameters.len()
                    && existing.parameters.iter().all(|parameter| parameter.ty.is_top());
                is_same && existing.receiver.is_none() && !existing.modifiers.is_overridable()
            });
            if !is_settled {
                let function = self.generated(id, name, body, Type::of(result));
                self.add_function(Function { parameters, modifiers: Modifiers::of(&[Modifier::Override]), ..function });
            }
        }
    }

    fn declare_enum_members(&mut self, id: ClassId, syntax: &ast::Class) {
        let (ty, scope) = (Type::of(id), self.symbols[id].static_scope.clone());
        let as_static = |function| Function { has_dispatch_receiver: false, scope: scope.clone(), ..function };
        let initializer = self.generated(id, "<clinit>", Generated::EnumInitializer, Type::of(ClassId::UNIT));
        let initializer = self.symbols.add(as_static(initializer));
        for entry in &syntax.entries {
            let getter =
                self.blank_function(&entry.name.name, entry.name.span, Owner::Class(id), Source::DefaultAccessor);
            let getter = as_static(Function { result: ty.clone(), ..getter });
            let property = self.add_property(PropertyPlan { getter, has_field: true, ..PropertyPlan::default() });
            self.symbols.edit(property).static_initializer = Some(initializer);
            let body =
                entry.body.as_ref().map(|body| self.name_class(body, ClassKind::Anonymous, Owner::Class(id), &scope));
            if let Some(body) = body {
                self.symbols.edit(body).entry = Some(entry.clone());
            }
            self.symbols.edit(id).entries.push((property, body));
        }
        let values = self.generated(id, "values", Generated::EnumValues, Type::generic(ClassId::ARRAY, [ty.clone()]));
        self.symbols.edit(id).enum_values = Some(self.add_function(as_static(values)));
        let value = Parameter { name: "value".into(), ty: Type::of(ClassId::STRING), ..Parameter::default() };
        let value_of =
            Function { parameters: vec![value], ..self.generated(id, "valueOf", Generated::EnumValueOf, ty.clone()) };
        self.add_function(as_static(value_of));
        let entries =
            self.class_named("kotlin.enums.EnumEntries").map_or(Type::ERROR, |list| Type::generic(list, [ty]));
        let getter = as_static(self.generated(id, "entries", Generated::EnumEntries, entries));
        self.add_property(PropertyPlan { getter, ..PropertyPlan::default() });
    }

    pub(super) fn declare_delegations(&mut self, id: ClassId, syntax: &ast::Class) {
        for (ty, place) in self.symbols[id].supertypes.clone() {
            let Some(place) = place.filter(|place| syntax.supertypes[*place].delegate.is_some()) else { continue };
            let field = self.add_hidden_field(id, &format!("$$delegate_{place}"), ty.clone());
            self.symbols.edit(id).delegates.push((field, place));
            for member in self.all_members(&ty) {
                let Some(target) = self.function_of(member) else { continue };
                let is_overridden =
                    self.symbols[id].methods.iter().any(|own| self.symbols[*own].overrides.contains(&target));
                let declared = &self.symbols[target];
                // What the library has added to an interface goes through the members that a snippet can override.
                let is_hidden =
                    declared.modifiers.has(Modifier::Internal) && self.symbols[self.symbols[id].file].is_snippet;
                if !is_overridden
                    && !is_hidden
                    && declared.modifiers.is_overridable()
                    && declared.class() != Some(ClassId::ANY)
                {
                    self.declare_forwarder(id, field, member, target);
                }
            }
        }
    }

    fn declare_forwarder(&mut self, class: ClassId, field: PropertyId, member: Symbol, target: FunctionId) {
        let declared = self.symbols[target].clone();
        let substitution = self.substitution_as(self.symbols[class].ty(), declared.class().unwrap_or(class));
        let kept =
            declared.modifiers.only(&[Modifier::Suspend, Modifier::Operator, Modifier::Infix, Modifier::Internal]);
        let result = self.result_of(target, declared.span);
        let parameters =
            declared.parameters.iter().map(|it| Parameter { ty: substitution.apply(&it.ty), ..it.clone() });
        let function = Function {
            modifiers: self.with_modality(kept.with(Modifier::Override), Owner::Class(class), true),
            type_parameters: declared.type_parameters.clone(),
            receiver: declared.receiver.as_ref().map(|ty| substitution.apply(ty)),
            parameters: parameters.collect(),
            ..self.generated(class, &declared.name, Generated::Delegation(field, target), substitution.apply(&result))
        };
        let first = self.symbols[class].methods.len();
        if let Symbol::Property(property) = member {
            let target_setter = self.symbols[property].setter;
            let plan = PropertyPlan { getter: function, is_var: target_setter.is_some(), ..PropertyPlan::default() };
            let own = self.add_property(plan);
            if let (Some(setter), Some(target)) = (self.symbols[own].setter, target_setter) {
                self.symbols.edit(setter).source = Source::Generated(Generated::Delegation(field, target));
            }
        } else {
            self.add_function(function);
        }
        for added in first..self.symbols[class].methods.len() {
            self.link_override(class, self.symbols[class].methods[added]);
        }
    }

    /// `Runnable { … }` calls a function that takes a `Runnable` and gives it back: the argument's conversion is all.
    pub(crate) fn sam_constructor(&mut self, id: ClassId) -> FunctionId {
        if let Some(constructor) = self.sam_constructors.get(&id) {
            return *constructor;
        }
        let class = self.symbols[id].clone();
        let constructor = self.symbols.add(Function {
            type_parameters: class.type_parameters.clone(),
            parameters: vec![Parameter { name: "function".into(), ty: class.ty().clone(), ..Parameter::default() }],
            result: class.ty().clone(),
            ..self.blank_function(&class.name, class.span, Owner::File, Source::Intrinsic(Intrinsic::Identity))
        });
        self.sam_constructors.insert(id, constructor);
        constructor
    }
}
