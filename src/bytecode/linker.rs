//! The work list: gives ids to what the code refers to, and compiles it in turn.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use super::captures::Captures;
use super::classes::{Builtins, Erased};
use super::constants::Constants;
use super::dispatch::Dispatch;
use super::generate::generate;
use super::survey::Survey;
use super::{
    Callee, Class, ClassId, Constant, Externs, Function, FunctionId, GlobalId, InitializerId, NativeId, Program,
};
use crate::order::Arrange;
use crate::syntax::ast::Modifier;
use crate::syntax::{Diagnostic, LineIndex, Span};
use crate::types::tree::{Body, Label, Lambda};
use crate::types::{self, Module, Owner, PropertyId, TypeParameterId};

/// Compiles a snippet without errors, whose text is `source`, and as much of the library as it can reach.
pub fn link(module: &mut Module, externs: &Externs, source: &str, file_name: &str) -> Result<Program, Vec<Diagnostic>> {
    let arena = Arena::new();
    let mut linker = Linker {
        builtins: Builtins::of(module),
        module,
        externs,
        arena: &arena,
        file_name,
        source,
        lines: LineIndex::new(source),
        output: Output::default(),
        ids: Ids::default(),
        dispatch: Dispatch::default(),
        captures: Captures::default(),
        survey: Survey::default(),
        reifications: vec![Vec::new()],
        jobs: Vec::new(),
        blame: Span::default(),
        expressions: 0,
        errors: Vec::new(),
    };
    linker.link_known_classes();
    linker.link_known_selectors();
    let entry = linker.module.entry();
    let entry = linker.function(entry, Reification::NONE);
    while let Some(job) = linker.jobs.pop().filter(|_| linker.errors.is_empty()) {
        linker.blame = job.blame;
        linker.output.functions[job.id.0 as usize] = generate(&mut linker, &job);
    }
    let Linker { module, mut errors, output, dispatch: Dispatch { count: selectors, .. }, .. } = linker;
    errors.extend(module.library_faults.iter().map(|(path, fault)| {
        Diagnostic::error(Span::default(), format!("a fault in Coroscope's library, in {path}: {}", fault.message))
    }));
    if !errors.is_empty() {
        errors.arrange_by(|error| error.span);
        return Err(errors);
    }
    let Output { functions, classes, constants, globals, initializers, variables } = output;
    let (file_name, constants) = (file_name.into(), constants.values);
    Ok(Program { file_name, functions, classes, selectors, constants, globals, initializers, variables, entry })
}

pub struct Linker<'a> {
    pub module: &'a mut Module,
    pub externs: &'a Externs<'a>,
    /// Keeps bodies alive, so that jobs can point into them.
    arena: &'a Arena<Arc<Body>>,
    pub file_name: &'a str,
    pub source: &'a str,
    pub lines: LineIndex,
    pub builtins: Builtins,
    pub output: Output,
    pub ids: Ids<'a>,
    pub dispatch: Dispatch,
    pub captures: Captures,
    pub survey: Survey,
    reifications: Vec<Vec<(TypeParameterId, Erased)>>,
    jobs: Vec<Job<'a>>,
    /// The place in the snippet that led to what is being linked.
    pub blame: Span,
    /// How many have been generated.
    pub expressions: usize,
    errors: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct Output {
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub constants: Constants,
    globals: Vec<Constant>,
    initializers: Vec<FunctionId>,
    variables: Vec<String>,
}

/// What has been linked so far.
#[derive(Default)]
pub struct Ids<'a> {
    bodies: FxHashMap<types::FunctionId, Option<&'a Body>>,
    functions: FxHashMap<(types::FunctionId, Reification), FunctionId>,
    natives: FxHashMap<types::FunctionId, NativeId>,
    statics: FxHashMap<PropertyId, GlobalId>,
    static_initializers: FxHashMap<types::FunctionId, InitializerId>,
    objects: FxHashMap<types::ClassId, (GlobalId, Option<InitializerId>)>,
    pub classes: FxHashMap<(types::ClassId, Reification), ClassId>,
    pub instantiated: FxHashSet<ClassId>,
    pub lambdas: FxHashMap<(Label, Reification), ClassId>,
    pub fields: FxHashMap<PropertyId, u16>,
    /// The first of the fields that hold what a local class captures.
    pub capture_fields: FxHashMap<types::ClassId, u16>,
    pub early_reads: FxHashMap<PropertyId, bool>,
    /// Those that differ from their superclass only in name.
    pub aliases: FxHashMap<String, ClassId>,
    pub variable_box: Option<ClassId>,
    variables: Vec<Variable>,
}

/// One that threads can share.
#[derive(Clone, Copy, PartialEq)]
pub enum Variable {
    Local(types::LocalId),
    Property(PropertyId),
}

/// The values of the reified type parameters in scope. Lambdas and local declarations are compiled once for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reification(usize);

impl Reification {
    pub const NONE: Reification = Reification(0);
}

pub struct Job<'a> {
    pub id: FunctionId,
    pub source: Source<'a>,
    pub reification: Reification,
    pub blame: Span,
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Function(types::FunctionId),
    Lambda(&'a Lambda),
    /// Allocates an `object`, publishes it and runs its constructor.
    Object(types::ClassId),
}

impl<'a> Linker<'a> {
    pub fn report(&mut self, error: Diagnostic) {
        if !self.errors.iter().any(|other| other.message == error.message) {
            self.errors.push(error);
        }
    }

    pub fn unsupported(&mut self, name: &str) {
        self.report(Diagnostic::unsupported(self.blame, name));
    }

    pub fn body(&mut self, function: types::FunctionId) -> Option<&'a Body> {
        let (module, arena) = (&mut *self.module, self.arena);
        *self.ids.bodies.entry(function).or_insert_with(|| module.body(function).map(|body| &**arena.alloc(body)))
    }

    pub fn enqueue(&mut self, source: Source<'a>, reification: Reification) -> FunctionId {
        let id = FunctionId(self.output.functions.len() as u32);
        self.output.functions.push(Function::default());
        self.jobs.push(Job { id, source, reification, blame: self.blame });
        id
    }

    /// Whether what has this owner stands in a body, at any depth.
    pub fn is_local(&self, owner: Owner) -> bool {
        match owner {
            Owner::File => false,
            Owner::Class(class) => self.is_local(self.module.symbols[class].owner),
            Owner::Local => true,
        }
    }

    pub fn reification_for(&self, owner: Owner, current: Reification) -> Reification {
        if current != Reification::NONE && self.is_local(owner) { current } else { Reification::NONE }
    }

    pub fn reification(&mut self, values: Vec<(TypeParameterId, Erased)>) -> Reification {
        Reification(self.reifications.iter().position(|known| *known == values).unwrap_or_else(|| {
            self.reifications.push(values);
            self.reifications.len() - 1
        }))
    }

    pub fn reified(&self, reification: Reification, parameter: TypeParameterId) -> Option<Erased> {
        self.reifications[reification.0].iter().find(|(known, _)| *known == parameter).map(|(_, value)| *value)
    }

    pub fn function(&mut self, function: types::FunctionId, reification: Reification) -> FunctionId {
        let reification = self.reification_for(self.module.symbols[function].owner, reification);
        if let Some(&id) = self.ids.functions.get(&(function, reification)) {
            return id;
        }
        let id = self.enqueue(Source::Function(function), reification);
        self.ids.functions.insert((function, reification), id);
        id
    }

    pub fn callee(&mut self, function: types::FunctionId, reification: Reification) -> Callee {
        if !self.module.symbols[function].modifiers.has(Modifier::External) {
            return Callee::Function(self.function(function, reification));
        }
        if let Some(&native) = self.ids.natives.get(&function) {
            return Callee::Native(native);
        }
        let key = self.native_key(function);
        let native = (self.externs.native)(&key).unwrap_or_else(|| {
            self.unsupported(&key);
            NativeId(0)
        });
        self.ids.natives.insert(function, native);
        Callee::Native(native)
    }

    /// A top-level function that generated code calls.
    pub fn support_function(&mut self, name: &str) -> Option<types::FunctionId> {
        let function = self.module.function_named(name);
        if function.is_none() {
            self.unsupported(name);
        }
        function
    }

    fn new_global(&mut self, value: Constant) -> GlobalId {
        self.output.globals.push(value);
        GlobalId(self.output.globals.len() as u32 - 1)
    }

    fn new_initializer(&mut self, function: FunctionId) -> InitializerId {
        self.output.initializers.push(function);
        InitializerId(self.output.initializers.len() as u32 - 1)
    }

    pub fn static_field(&mut self, property: PropertyId) -> GlobalId {
        if let Some(&global) = self.ids.statics.get(&property) {
            return global;
        }
        let global = self.new_global(self.builtins.zero(&self.module.symbols[property].field_type));
        self.ids.statics.insert(property, global);
        global
    }

    /// None once there are too many to watch.
    pub fn variable(&mut self, variable: Variable, name: String) -> Option<u16> {
        const MOST: usize = 1024;
        let known = self.ids.variables.iter().position(|&other| other == variable);
        let index = known.or(Some(self.ids.variables.len()).filter(|&next| next < MOST))?;
        if known.is_none() {
            self.ids.variables.push(variable);
            self.output.variables.push(name);
        }
        Some(index as u16)
    }

    pub fn static_initializer(&mut self, function: types::FunctionId) -> InitializerId {
        if let Some(&initializer) = self.ids.static_initializers.get(&function) {
            return initializer;
        }
        let id = self.function(function, Reification::NONE);
        let initializer = self.new_initializer(id);
        self.ids.static_initializers.insert(function, initializer);
        initializer
    }

    /// The global that holds an `object`, and what fills it unless the VM does.
    pub fn object(&mut self, class: types::ClassId) -> (GlobalId, Option<InitializerId>) {
        if let Some(&known) = self.ids.objects.get(&class) {
            return known;
        }
        let global = self.new_global(Constant::Null);
        let initializer = (!self.module.symbols[class].modifiers.has(Modifier::External)).then(|| {
            let function = self.enqueue(Source::Object(class), Reification::NONE);
            self.new_initializer(function)
        });
        self.ids.objects.insert(class, (global, initializer));
        if initializer.is_none() {
            let id = self.instantiate(class, Reification::NONE);
            self.output.classes[id.0 as usize].preallocated = Some(global);
        }
        (global, initializer)
    }
}
