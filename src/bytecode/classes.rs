//! Classes at run time: their ids, supertypes and fields.

use super::linker::{Linker, Reification, Source};
use super::{Callee, Class, ClassId, Constant, CopyConstructor, FunctionId};
use crate::syntax::ast::Modifier;
use crate::types::tree::Lambda;
use crate::types::{self, Module, Nullability, Owner, PropertyId, Type, TypeKind};

/// The classes that the generator treats specially.
pub struct Builtins {
    pub any: Option<types::ClassId>,
    pub unit: Option<types::ClassId>,
    pub nothing: Option<types::ClassId>,
    /// The object that stands for "no element". At run time it is `Constant::Absent`.
    pub missing: Option<types::ClassId>,
    /// Those that `Concat` takes as they are.
    printable: [Option<types::ClassId>; 5],
    zeros: [(Option<types::ClassId>, Constant); 8],
}

impl Builtins {
    pub fn of(module: &mut Module) -> Builtins {
        let mut class = |name: &str| module.class_named(&format!("kotlin.{name}"));
        let zeros = [
            ("Boolean", Constant::Boolean(false)),
            ("Char", Constant::Char(0)),
            ("Byte", Constant::Byte(0)),
            ("Short", Constant::Short(0)),
            ("Int", Constant::Int(0)),
            ("Long", Constant::Long(0)),
            ("Float", Constant::Float(0.0)),
            ("Double", Constant::Double(0.0)),
        ];
        Builtins {
            any: class("Any"),
            unit: class("Unit"),
            nothing: class("Nothing"),
            missing: class("collections.Missing"),
            printable: ["String", "Int", "Long", "Char", "Boolean"].map(&mut class),
            zeros: zeros.map(|(name, zero)| (class(name), zero)),
        }
    }

    /// What a field of this type holds before it is initialized.
    pub fn zero(&self, ty: &Type) -> Constant {
        let zero = self.zeros.iter().find(|(class, _)| *class == ty.class() && ty.nullability <= Nullability::Plain);
        zero.map_or(Constant::Null, |(_, zero)| zero.clone())
    }

    pub fn is_printable(&self, ty: &Type) -> bool {
        self.printable.contains(&ty.class())
    }

    pub fn is_unit(&self, ty: &Type) -> bool {
        self.unit.is_some_and(|unit| ty.is(unit))
    }
}

/// What is left of a type at run time.
#[derive(Clone, Copy, PartialEq)]
pub struct Erased {
    /// `None` for a type parameter that is not reified.
    pub class: Option<(types::ClassId, ClassId)>,
    pub admits_null: bool,
}

impl<'a> Linker<'a> {
    pub fn erase(&mut self, ty: &Type, reification: Reification) -> Erased {
        let erased = match &ty.kind {
            TypeKind::Class(class, _) => {
                Erased { class: Some((*class, self.class(*class, reification))), admits_null: false }
            }
            TypeKind::Parameter(id) => self.reified(reification, *id).unwrap_or_else(|| {
                let bounds = &self.module.symbols[*id].bounds;
                let never_null = |bound: &Type| bound.class().is_some() && bound.nullability <= Nullability::Plain;
                Erased { class: None, admits_null: !bounds.iter().any(never_null) }
            }),
            TypeKind::Intersection(parts) => self.erase(&parts[0], reification),
            TypeKind::Projection(bounds) => self.erase(&bounds[1], reification),
            _ => Erased { class: None, admits_null: true },
        };
        let admits_null = match ty.nullability {
            Nullability::Definite => false,
            Nullability::Plain => erased.admits_null,
            Nullability::Platform | Nullability::Nullable => true,
        };
        Erased { admits_null, ..erased }
    }

    pub fn class_named(&mut self, name: &str) -> Option<types::ClassId> {
        let class = self.module.class_named(name);
        if class.is_none() {
            self.unsupported(name);
        }
        class
    }

    /// Gives the runtime's classes the first ids, before describing any: one may be a supertype of another.
    pub fn link_known_classes(&mut self) {
        let mut classes = Vec::new();
        for known in self.externs.classes {
            let id = self.add_class(Class::default());
            if let Some(class) = self.class_named(known.name) {
                self.ids.classes.insert((class, Reification::NONE), id);
                classes.push(class);
            }
        }
        for &class in &classes {
            self.class(class, Reification::NONE);
        }
        // Only the checker tells these two apart.
        if let (Some(any), Some(object)) = (self.builtins.any, self.class_named("java.lang.Object")) {
            let id = self.class(any, Reification::NONE);
            self.ids.classes.insert((object, Reification::NONE), id);
        }
        for class in classes {
            self.instantiate(class, Reification::NONE);
            let symbol = &self.module.symbols[class];
            if symbol.kind == types::ClassKind::Object && symbol.modifiers.has(Modifier::External) {
                self.object(class);
            }
        }
    }

    fn add_class(&mut self, class: Class) -> ClassId {
        self.output.classes.push(class);
        ClassId(self.output.classes.len() as u32 - 1)
    }

    pub fn class(&mut self, class: types::ClassId, reification: Reification) -> ClassId {
        let reification = self.reification_for(self.module.symbols[class].owner, reification);
        let id = self.ids.classes.get(&(class, reification)).copied().unwrap_or_else(|| {
            let id = self.add_class(Class::default());
            self.ids.classes.insert((class, reification), id);
            id
        });
        if self.output.classes[id.0 as usize].supertypes.is_empty() {
            self.output.classes[id.0 as usize] = self.describe(class, id, reification);
        }
        id
    }

    fn describe(&mut self, class: types::ClassId, id: ClassId, reification: Reification) -> Class {
        let symbol = self.module.symbols[class].clone();
        // From the top down, so that a long chain of subclasses does not recurse.
        let ancestors = symbol.ancestors.iter().skip(1).rev().filter_map(Type::class).chain(self.plain_twin(class));
        let mut supertypes: Vec<ClassId> = ancestors.map(|ancestor| self.class(ancestor, reification)).collect();
        supertypes.push(id);
        let superclass = symbol.superclass.map(|superclass| self.class(superclass, reification));
        let mut fields = superclass.map_or(Vec::new(), |it| self.output.classes[it.0 as usize].fields.clone());
        let known = self.externs.classes.get(id.0 as usize);
        fields.resize(fields.len().max(known.map_or(0, |known| known.native_fields.into())), Constant::Null);
        for &property in &symbol.fields {
            self.ids.fields.insert(property, fields.len() as u16);
            fields.push(self.builtins.zero(&self.module.symbols[property].field_type));
        }
        if self.is_local(symbol.owner) {
            self.ids.capture_fields.insert(class, fields.len() as u16);
            fields.resize(fields.len() + self.class_captures(class).len(), Constant::Null);
        }
        if fields.len() > u16::MAX.into() {
            self.unsupported("a class of more than 65,535 fields");
        }
        Class {
            jvm_name: self.class_name(class),
            qualified_name: self.module.symbols.qualified_name(class),
            simple_name: (!symbol.name.is_empty()).then(|| symbol.name.to_string()),
            in_snippet: self.module.symbols[symbol.file].is_snippet,
            superclass,
            supertypes,
            fields,
            packing: known.map(|known| known.packing).unwrap_or_default(),
            ..Class::default()
        }
    }

    /// For `SuspendFunctionN`, the `Function{N+1}` that it is at run time.
    pub fn plain_twin(&self, class: types::ClassId) -> Option<types::ClassId> {
        let class = &self.module.symbols[class];
        let arity: usize = class.name.strip_prefix("SuspendFunction")?.parse().ok()?;
        types::ClassId::function(arity + 1, false).filter(|_| !self.module.symbols[class.file].is_snippet)
    }

    pub fn field(&mut self, property: PropertyId, reification: Reification) -> u16 {
        if let Owner::Class(class) = self.module.symbols[property].owner {
            self.class(class, reification);
        }
        self.ids.fields.get(&property).copied().unwrap_or_else(|| {
            self.unsupported(&format!("the field {}", self.module.symbols[property].name));
            0
        })
    }

    pub fn instantiate(&mut self, class: types::ClassId, reification: Reification) -> ClassId {
        let id = self.class(class, reification);
        if self.ids.instantiated.insert(id) {
            self.add_instance(id, class, reification, None);
            self.output.classes[id.0 as usize].copy_constructor = self.copy_constructor(class, reification);
        }
        id
    }

    /// The one that kotlinx.coroutines would pick by reflection.
    fn copy_constructor(&mut self, class: types::ClassId, reification: Reification) -> Option<CopyConstructor> {
        let [string, throwable] = ["kotlin.String", "kotlin.Throwable"].map(|name| self.module.class_named(name));
        let symbols = &self.module.symbols;
        let symbol = &symbols[class];
        if !symbols[symbol.file].is_snippet || symbol.kind != types::ClassKind::Class {
            return None;
        }
        symbol.ancestors.iter().find(|ancestor| ancestor.class() == throwable)?;
        let shapes: [&[_]; 4] = [&[string, throwable], &[string], &[throwable], &[]];
        let (constructor, shape) = shapes.into_iter().find_map(|shape| {
            let fits = |&&constructor: &&types::FunctionId| {
                let types::Function { modifiers, parameters, .. } = &*symbols[constructor];
                let is_public = !modifiers.has(Modifier::Private) && !modifiers.has(Modifier::Protected);
                is_public && parameters.iter().map(|parameter| parameter.ty.class()).eq(shape.iter().copied())
            };
            Some((*symbol.constructors.iter().find(fits)?, shape))
        })?;
        let function = self.function(constructor, reification);
        Some(CopyConstructor {
            function,
            takes_message: shape.contains(&string),
            takes_cause: shape.contains(&throwable),
        })
    }

    /// A class that nothing declares, with the fields of `base` and what `class` says.
    fn subclass(&mut self, base: types::ClassId, reification: Reification, class: Class) -> ClassId {
        let base_id = self.class(base, reification);
        let is_interface = self.module.symbols[base].kind == types::ClassKind::Interface;
        let superclass =
            if is_interface { self.builtins.any.map(|any| self.class(any, reification)) } else { Some(base_id) };
        let Class { supertypes, fields, .. } = &self.output.classes[base_id.0 as usize];
        let supertypes = [&supertypes[..], &[ClassId(self.output.classes.len() as u32)]].concat();
        self.add_class(Class { superclass, supertypes, fields: fields.clone(), ..class })
    }

    /// A subclass that differs only in its name on the JVM.
    pub fn alias(&mut self, base: types::ClassId, jvm_name: String) -> ClassId {
        if let Some(&id) = self.ids.aliases.get(&jvm_name) {
            return id;
        }
        let id = self.class(base, Reification::NONE);
        let Class { simple_name, qualified_name, .. } = &self.output.classes[id.0 as usize];
        let (simple_name, qualified_name) = (simple_name.clone(), qualified_name.clone());
        let class = Class { jvm_name: jvm_name.clone(), simple_name, qualified_name, ..Class::default() };
        let id = self.subclass(base, Reification::NONE, class);
        self.add_instance(id, base, Reification::NONE, None);
        *self.ids.aliases.entry(jvm_name).or_insert(id)
    }

    /// An array of objects has its elements' class in its name.
    pub fn array_class(&mut self, class: types::ClassId, ty: &Type, reification: Reification) -> ClassId {
        let plain = self.instantiate(class, reification);
        match self.array_name(ty, reification) {
            Some(name) if name != self.output.classes[plain.0 as usize].jvm_name => self.alias(class, name),
            _ => plain,
        }
    }

    fn array_name(&mut self, array: &Type, reification: Reification) -> Option<String> {
        let element = array.arguments().first().filter(|_| array.class() == Some(types::ClassId::ARRAY))?.upper();
        let name = self.array_name(&element, reification).or_else(|| {
            let (_, class) = self.erase(&element, reification).class?;
            Some(self.output.classes[class.0 as usize].jvm_name.clone())
        })?;
        Some(if name.starts_with('[') { format!("[{name}") } else { format!("[L{name};") })
    }

    pub fn lambda_class(&mut self, lambda: &'a Lambda, ty: &Type, reification: Reification) -> ClassId {
        if let Some(&id) = self.ids.lambdas.get(&(lambda.body.label, reification)) {
            return id;
        }
        let site = self.survey.lambda(lambda);
        let signature = (lambda.is_suspend_lambda && site.in_snippet).then(|| self.suspend_signature(ty.arguments()));
        let class = Class { jvm_name: site.class.clone(), signature, in_snippet: site.in_snippet, ..Class::default() };
        let id = self.subclass(lambda.interface, reification, class);
        self.ids.lambdas.insert((lambda.body.label, reification), id);
        let function = self.enqueue(Source::Lambda(lambda), reification);
        let captures = self.lambda_captures(lambda).len();
        let base = lambda.is_suspend_lambda.then(|| self.class_named(super::SUSPEND_LAMBDA)).flatten();
        let base = base.map(|base| self.class(base, Reification::NONE));
        let class = &mut self.output.classes[id.0 as usize];
        class.superclass = base.or(class.superclass);
        class.fields = vec![Constant::Null; captures];
        class.state_machine = lambda.is_suspend_lambda.then_some(function);
        self.add_instance(id, lambda.interface, reification, Some((lambda.method, Callee::Function(function))));
        id
    }

    /// `class` gives its name. It has room for that many `saved` registers.
    pub fn continuation_class(&mut self, base: &str, class: Class, function: FunctionId, saved: usize) -> ClassId {
        let Some(base) = self.class_named(base) else { return ClassId(0) };
        let id = self.subclass(base, Reification::NONE, Class { state_machine: Some(function), ..class });
        let inherited = self.class(base, Reification::NONE);
        let fields = self.output.classes[inherited.0 as usize].fields.len() + saved;
        self.output.classes[id.0 as usize].fields = vec![Constant::Null; fields];
        self.add_instance(id, base, Reification::NONE, None);
        id
    }

    /// The class whose one field holds a captured `var`.
    pub fn variable_box(&mut self) -> ClassId {
        if let Some(id) = self.ids.variable_box {
            return id;
        }
        let Some(any) = self.builtins.any else { return ClassId(0) };
        let class = Class { jvm_name: super::VARIABLE_BOX.into(), ..Class::default() };
        let id = self.subclass(any, Reification::NONE, class);
        self.output.classes[id.0 as usize].fields = vec![Constant::Null];
        *self.ids.variable_box.insert(id)
    }
}
