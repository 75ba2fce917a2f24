//! The signatures of functions, properties and constructors.

use std::sync::Arc;

use super::{Generated, Source};
use crate::syntax::ast::{self, Declaration, Member, Modifier, Mutability};
use crate::syntax::{Name, Span};
use crate::types::scope::Scope;
use crate::types::*;

pub const VISIBILITIES: &[Modifier] = &[Modifier::Public, Modifier::Private, Modifier::Protected, Modifier::Internal];

/// What `add_property` makes a property and its accessors from.
#[derive(Default)]
pub(super) struct PropertyPlan {
    /// The getter, but for its kind. Its name, place and modifiers are the property's.
    pub getter: Function,
    pub is_var: bool,
    pub has_field: bool,
    pub syntax: Option<Arc<ast::Property>>,
}

impl Module {
    pub(super) fn declare_members(&mut self, id: ClassId) {
        self.resolve_supertypes(id);
        if self.symbols[id].stage != Stage::HasSupertypes {
            return;
        }
        self.symbols.edit(id).stage = Stage::HasMembers;
        let class = self.symbols[id].clone();
        let Some(syntax) = &class.syntax else { return };
        self.elsewhere(class.file, &class.member_scope, |this| {
            this.read_annotations(&syntax.modifiers.annotations);
            class.supertypes.iter().filter_map(|(ty, _)| ty.class()).for_each(|parent| this.declare_members(parent));
            this.declare_members(ClassId::ANY);
            this.declare_outer_field(id);
            this.declare_constructors(id, syntax);
            for member in &syntax.members {
                if let Member::Declaration(declaration) = member {
                    this.declare_callable(declaration, Owner::Class(id));
                }
            }
            this.declare_generated_members(id, syntax);
            this.declare_intrinsics(id);
            this.link_overrides(id);
            this.declare_delegations(id, syntax);
        });
    }

    /// Declares a function or a property in the current scope.
    pub(crate) fn declare_callable(&mut self, declaration: &Declaration, owner: Owner) -> Option<(Name, Symbol)> {
        let outside = self.cx.scope.clone();
        let declared = match declaration {
            Declaration::Function(it) => (it.name.name.clone(), Symbol::Function(self.declare_function(it, owner))),
            Declaration::Property(it) => (it.name.name.clone(), Symbol::Property(self.declare_property(it, owner))),
            _ => return None,
        };
        self.cx.scope = outside;
        if let (Owner::Class(class), Some(function)) = (owner, self.function_of(declared.1).map(|id| &self.symbols[id]))
            && self.symbols[class].kind == ClassKind::Object
            && function.receiver.is_some()
            && !function.modifiers.has_any(&[Modifier::Private, Modifier::Internal])
        {
            self.own_index().object_extensions.entry(declared.0.clone()).or_default().push((class, declared.1));
        }
        Some(declared)
    }

    /// A function of no parameters that returns `Unit`, in the current scope.
    pub(crate) fn blank_function(&self, name: &str, span: Span, owner: Owner, source: Source) -> Function {
        Function {
            name: name.into(),
            span,
            file: self.cx.file,
            owner,
            has_dispatch_receiver: matches!(owner, Owner::Class(_)),
            result: Type::of(ClassId::UNIT),
            source,
            scope: self.cx.scope.clone(),
            ..Function::default()
        }
    }

    /// Adds a function, and lists it in its class if it has one.
    pub(super) fn add_function(&mut self, function: Function) -> FunctionId {
        let (class, name, kind) = (function.class(), function.name.clone(), function.kind);
        let id = self.symbols.add(function);
        match class {
            Some(class) if kind == FunctionKind::Constructor => self.symbols.edit(class).constructors.push(id),
            Some(class) => {
                self.symbols.edit(class).methods.push(id);
                if kind == FunctionKind::Function {
                    self.add_member(class, &name, Symbol::Function(id));
                }
            }
            None => {}
        }
        id
    }

    /// What a function and a property have in common. Leaves the type parameters in scope.
    fn declare_header(
        &mut self,
        name: &ast::Ident,
        modifiers: &ast::Modifiers,
        type_parameters: &[ast::TypeParameter],
        receiver: Option<&ast::TypeRef>,
        owner: Owner,
        has_body: bool,
    ) -> Function {
        let parameters = self.name_type_parameters(type_parameters);
        self.cx.scope = self.cx.scope.with_type_parameters(&parameters);
        self.resolve_bounds(&parameters, type_parameters);
        Function {
            modifiers: self.with_modality(Modifiers::written(modifiers), owner, has_body),
            annotations: self.read_annotations(&modifiers.annotations),
            type_parameters: parameters,
            receiver: receiver.map(|ty| self.resolve_type(ty)),
            ..self.blank_function(&name.name, name.span, owner, Source::DefaultAccessor)
        }
    }

    pub(super) fn with_modality(&self, modifiers: Modifiers, owner: Owner, has_body: bool) -> Modifiers {
        let Owner::Class(class) = owner else { return modifiers };
        let class = &self.symbols[class];
        match class.kind {
            ClassKind::Interface if !has_body && !modifiers.has(Modifier::External) => {
                modifiers.with(Modifier::Abstract)
            }
            ClassKind::Interface if !modifiers.has(Modifier::Private) => modifiers.with(Modifier::Open),
            _ if class.is_final() => modifiers.without(&[Modifier::Open]),
            _ if modifiers.has(Modifier::Override) && !modifiers.has(Modifier::Final) => modifiers.with(Modifier::Open),
            _ => modifiers,
        }
    }

    fn declare_function(&mut self, syntax: &Arc<ast::Function>, owner: Owner) -> FunctionId {
        let ast::Function { name, modifiers, type_parameters, receiver, .. } = &**syntax;
        let mut function =
            self.declare_header(name, modifiers, type_parameters, receiver.as_ref(), owner, syntax.body.is_some());
        for parameter in syntax.parameters.iter().filter(|parameter| parameter.property.is_some()) {
            self.error(parameter.span, "only a parameter of a primary constructor can be 'val' or 'var'");
        }
        function.parameters = self.declare_parameters(&syntax.parameters, function.modifiers.has(Modifier::Inline));
        match &syntax.result {
            Some(result) => function.result = self.resolve_type(result),
            None => function.is_result_pending = matches!(syntax.body, Some(ast::Body::Expression(_))),
        }
        function.source = self.intrinsic_named(&name.name).map_or(Source::Written(syntax.clone()), Source::Intrinsic);
        self.add_function(function)
    }

    fn declare_parameters(&mut self, written: &[ast::Parameter], is_inline: bool) -> Vec<Parameter> {
        let parameters = written.iter().map(|parameter| {
            let ty = parameter.ty.as_ref().map_or(Type::ERROR, |ty| self.resolve_type(ty));
            let modifiers = Modifiers::written(&parameter.modifiers);
            let is_function = ty.class().and_then(ClassId::function_kind).is_some() && !ty.is_marked_nullable();
            Parameter {
                name: parameter.name.name.clone(),
                span: parameter.name.span,
                is_inlined: is_inline && is_function && !modifiers.has_any(&[Modifier::Noinline, Modifier::Vararg]),
                has_default: parameter.default.is_some(),
                ty,
                modifiers,
            }
        });
        parameters.collect()
    }

    fn declare_property(&mut self, syntax: &Arc<ast::Property>, owner: Owner) -> PropertyId {
        let ast::Property { name, modifiers, type_parameters, receiver, .. } = &**syntax;
        let is_custom = |accessor: &Option<Arc<ast::Function>>| {
            accessor.as_ref().is_some_and(|it| it.body.is_some() || it.modifiers.has(Modifier::External))
        };
        let has_body = is_custom(&syntax.getter);
        let mut getter = self.declare_header(name, modifiers, type_parameters, receiver.as_ref(), owner, has_body);
        match syntax.ty.as_ref().or_else(|| syntax.getter.as_ref()?.result.as_ref()) {
            Some(ty) => getter.result = self.resolve_type(ty),
            None => (getter.result, getter.is_result_pending) = (Type::ERROR, true),
        }
        let is_var = syntax.mutability == Mutability::Var;
        let is_stored = syntax.initializer.is_some() || !has_body || is_var && !is_custom(&syntax.setter);
        let is_fieldless = getter.modifiers.has_any(&[Modifier::Abstract, Modifier::External, Modifier::Const]);
        let has_field = syntax.delegate.is_some() || is_stored && !is_fieldless && receiver.is_none();
        let id = self.add_property(PropertyPlan { getter, is_var, has_field, syntax: Some(syntax.clone()) });
        if has_field && owner == Owner::File && !self.is_in_snippet() {
            let source = Source::Generated(Generated::StaticInitializer(id));
            let initializer = self.symbols.add(self.blank_function("<clinit>", name.span, owner, source));
            self.symbols.edit(id).static_initializer = Some(initializer);
        }
        id
    }

    pub(super) fn add_property(&mut self, plan: PropertyPlan) -> PropertyId {
        let PropertyPlan { getter, is_var, has_field, syntax } = plan;
        let is_delegated = syntax.as_ref().is_some_and(|syntax| syntax.delegate.is_some());
        let is_untyped = is_delegated || getter.modifiers.has(Modifier::Lateinit);
        let id = self.symbols.add(Property {
            name: getter.name.clone(),
            span: getter.span,
            file: getter.file,
            owner: getter.owner,
            modifiers: getter.modifiers,
            is_mutable: is_var && !is_delegated,
            field_type: if is_untyped { Type::top() } else { getter.result.clone() },
            has_field,
            syntax: syntax.clone(),
            ..Property::default()
        });
        if let Some(class) = getter.class() {
            self.add_member(class, &getter.name, Symbol::Property(id));
            if has_field && getter.has_dispatch_receiver {
                self.symbols.edit(class).fields.push(id);
            }
        }
        let setter = is_var.then(|| {
            let value =
                Parameter { name: "value".into(), span: getter.span, ty: getter.result.clone(), ..Default::default() };
            let (kind, result) = (FunctionKind::Setter(id), Type::of(ClassId::UNIT));
            let setter = Function { kind, result, parameters: vec![value], is_result_pending: false, ..getter.clone() };
            self.add_accessor(setter, syntax.as_ref().and_then(|syntax| syntax.setter.as_ref()))
        });
        let getter = Function { kind: FunctionKind::Getter(id), ..getter };
        let getter = self.add_accessor(getter, syntax.as_ref().and_then(|syntax| syntax.getter.as_ref()));
        let property = self.symbols.edit(id);
        (property.getter, property.setter) = (getter, setter);
        id
    }

    fn add_accessor(&mut self, mut accessor: Function, syntax: Option<&Arc<ast::Function>>) -> FunctionId {
        if let Some(syntax) = syntax {
            let own = Modifiers::written(&syntax.modifiers);
            let replaced = if own.has_any(VISIBILITIES) { VISIBILITIES } else { &[] };
            accessor.modifiers = accessor.modifiers.without(replaced).union(own);
            if own.has(Modifier::External) {
                accessor.modifiers =
                    self.with_modality(accessor.modifiers.without(&[Modifier::Abstract]), accessor.owner, true);
            }
            if !syntax.modifiers.annotations.is_empty() {
                accessor.annotations = self.read_annotations(&syntax.modifiers.annotations);
            }
            if let (Some(parameter), Some(written)) = (accessor.parameters.first_mut(), syntax.parameters.first()) {
                (parameter.name, parameter.span) = (written.name.name.clone(), written.name.span);
            }
            if syntax.body.is_some() {
                accessor.source = Source::Written(syntax.clone());
                accessor.modifiers = accessor.modifiers.without(&[Modifier::External]);
            }
        }
        self.add_function(accessor)
    }

    /// A field that no name reaches.
    pub(super) fn add_hidden_field(&mut self, class: ClassId, name: &str, ty: Type) -> PropertyId {
        let (span, file, owner) = (self.symbols[class].span, self.cx.file, Owner::Class(class));
        let field =
            Property { name: name.into(), span, file, owner, field_type: ty, has_field: true, ..Property::default() };
        let field = self.symbols.add(field);
        self.symbols.edit(class).fields.push(field);
        field
    }

    fn declare_outer_field(&mut self, id: ClassId) {
        if let Owner::Class(outer) = self.symbols[id].owner
            && self.symbols[id].modifiers.has(Modifier::Inner)
        {
            let field = self.add_hidden_field(id, "this$0", self.symbols[outer].ty().clone());
            self.symbols.edit(id).outer_field = Some(field);
        }
    }

    fn declare_constructors(&mut self, id: ClassId, syntax: &ast::Class) {
        if self.symbols[id].kind == ClassKind::Interface {
            return;
        }
        let secondary = syntax.members.iter().filter_map(|member| match member {
            Member::Constructor(constructor) => Some(constructor),
            _ => None,
        });
        if syntax.constructor.is_some() || secondary.clone().next().is_none() {
            let source = Source::PrimaryConstructor(syntax.constructor.clone());
            let primary = self.declare_constructor(id, syntax.constructor.as_deref(), source);
            self.declare_constructor_properties(id, primary);
        }
        for constructor in secondary {
            self.declare_constructor(id, Some(constructor), Source::SecondaryConstructor(constructor.clone()));
        }
    }

    fn declare_constructor(&mut self, id: ClassId, syntax: Option<&ast::Constructor>, source: Source) -> FunctionId {
        let class = self.symbols[id].clone();
        let mut constructor = Function {
            kind: FunctionKind::Constructor,
            has_dispatch_receiver: false,
            type_parameters: class.type_parameters[..class.arity].to_vec(),
            result: class.ty().clone(),
            scope: Scope::clone(&class.header_scope),
            ..self.blank_function("<init>", class.span, Owner::Class(id), source)
        };
        if let Some(syntax) = syntax {
            constructor.span = syntax.span;
            constructor.modifiers = Modifiers::written(&syntax.modifiers);
            constructor.annotations = self.read_annotations(&syntax.modifiers.annotations);
            constructor.parameters = self.declare_parameters(&syntax.parameters, false);
        }
        self.add_function(constructor)
    }

    fn declare_constructor_properties(&mut self, class: ClassId, primary: FunctionId) {
        let (primary, owner) = (self.symbols[primary].clone(), Owner::Class(class));
        for (parameter, written) in primary.parameters.iter().zip(primary.source.parameters()) {
            let Some(mutability) = written.property else { continue };
            let getter = Function {
                modifiers: self.with_modality(parameter.modifiers.without(&[Modifier::Vararg]), owner, true),
                annotations: self.read_annotations(&written.modifiers.annotations),
                result: parameter.value_type(),
                ..self.blank_function(&parameter.name, parameter.span, owner, Source::DefaultAccessor)
            };
            self.add_property(PropertyPlan {
                getter,
                is_var: mutability == Mutability::Var,
                has_field: true,
                syntax: None,
            });
        }
    }
}
