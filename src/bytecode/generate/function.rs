//! A function's entry and exit: parameters, captures, default arguments and the state machine.

use super::control::Exit;
use super::spills::reads;
use super::variables::Slot;
use super::{Dest, Frame, Generator};
use crate::bytecode::assembler::{Assembler, Item, handlers};
use crate::bytecode::fusion::fuse;
use crate::bytecode::gathering::gather;
use crate::bytecode::linker::{Job, Linker, Source};
use crate::bytecode::peephole::simplify;
use crate::bytecode::{Class, Constant, Function, Instruction, Reg, StateMachine, suspension};
use crate::syntax::ast::Modifier;
use crate::syntax::{Name, Span};
use crate::types::tree::{Body, Lambda};
use crate::types::{self, FunctionKind, Owner};

/// What the code does not tell about a function.
#[derive(Default)]
struct Outline {
    owner: String,
    name: String,
    parameters: Reg,
    /// The JVM name of its continuation's class.
    continuation: String,
    is_suspend_lambda: bool,
    /// Whether callers ignore its result, so that a tail call may return any value.
    returns_unit: bool,
    /// Its name, or the whole of a lambda.
    span: Span,
}

pub fn generate<'a>(linker: &mut Linker<'a>, job: &Job<'a>) -> Function {
    let mut code = Assembler::default();
    code.span = job.blame;
    let mut generator = Generator {
        linker,
        code,
        frames: vec![Frame { slots: Default::default(), reification: job.reification, in_snippet: false }],
        frame: 0,
        scopes: Vec::new(),
        top: 0,
        registers: 0,
        names: Vec::new(),
        label_names: Vec::new(),
        sketch: Default::default(),
        continuation: None,
        function: None,
        restart: None,
        guards: Vec::new(),
        depth: 0,
        helper_depth: 0,
        too_large: false,
    };
    let outline = match job.source {
        Source::Function(function) => generator.named_function(function),
        Source::Lambda(lambda) => generator.lambda_function(lambda, job.blame),
        Source::Object(class) => generator.object_initializer(class),
    };
    // Code that has errors may stop short.
    generator.unit(Dest::Return);
    generator.finish(job, outline)
}

impl<'a> Generator<'_, 'a> {
    fn start_at(&mut self, file: types::FileId, span: Span) {
        self.frames[0].in_snippet = self.symbols()[file].is_snippet;
        if self.in_snippet() {
            self.code.span = span;
        }
    }

    fn named_function(&mut self, id: types::FunctionId) -> Outline {
        let function = self.symbols()[id].clone();
        self.linker.survey_function(id);
        let (owner, name) = self.linker.method_name(id);
        let Some(body) = self.linker.body(id) else {
            self.linker.unsupported(&format!("{owner}.{name}"));
            return Outline::default();
        };
        self.function = Some(id);
        self.start_at(function.file, function.span);
        self.bind_parameters(body);
        if let Some(this) = self.names.first_mut().filter(|_| function.has_dispatch_receiver) {
            this.kind = None;
        }
        match (self.linker.function_captures(id), function.owner) {
            (Some(captures), _) => captures.iter().for_each(|&local| self.bind_next_register(local)),
            (None, Owner::Class(class)) if self.linker.is_local(function.owner) => {
                self.linker.class(class, self.reification());
                let captures = self.linker.class_captures(class);
                self.bind_fields(&captures, self.linker.ids.capture_fields[&class]);
            }
            _ => {}
        }
        let parameters = self.enter(function.modifiers.has(Modifier::Suspend));
        let overridden =
            if function.modifiers.has(Modifier::Override) { self.linker.module.selectors(id) } else { vec![] };
        self.check_overriding_parameters(body, &overridden);
        self.restart = function.modifiers.has(Modifier::Tailrec).then(|| self.code.placed_mark());
        self.fill_in_defaults(body);
        let returns_unit =
            overridden.iter().chain([&id]).all(|&it| self.linker.builtins.is_unit(&self.symbols()[it].result));
        let is_void = returns_unit || function.kind == FunctionKind::Constructor;
        let dest = if is_void { Dest::ReturnUnit } else { Dest::Return };
        if function.annotations.is_synchronized {
            self.synchronized(&function, body, dest);
        } else {
            self.body(body, dest);
        }
        let continuation = self.linker.survey.continuations.get(&id).cloned().unwrap_or_default();
        Outline { owner, name, parameters, continuation, is_suspend_lambda: false, returns_unit, span: function.span }
    }

    fn lambda_function(&mut self, lambda: &'a Lambda, span: Span) -> Outline {
        let site = self.linker.survey.lambda(lambda);
        self.frames[0].in_snippet = site.in_snippet;
        self.push();
        self.bind_parameters(&lambda.body);
        if lambda.is_suspend_lambda {
            self.unlist_unread_parameters(&lambda.body);
        }
        let captures = self.linker.lambda_captures(lambda);
        self.bind_fields(&captures, 0);
        let parameters = self.enter(self.symbols()[lambda.method].modifiers.has(Modifier::Suspend));
        // A check would have each of `launch`'s frames keep a scope that it has no use for.
        if !lambda.is_suspend_lambda || lambda.body.parameters.iter().any(|&local| reads(&lambda.body.value, local)) {
            self.check_overriding_parameters(&lambda.body, &[lambda.method]);
        }
        self.body(&lambda.body, Dest::Return);
        let is_suspend_lambda = lambda.is_suspend_lambda;
        Outline {
            owner: site.owner.clone(),
            name: site.method.clone(),
            parameters,
            continuation: if is_suspend_lambda {
                site.class.clone()
            } else {
                format!("{}${}$1", site.class, site.method)
            },
            is_suspend_lambda,
            returns_unit: self.linker.builtins.is_unit(&lambda.body.value.ty),
            span,
        }
    }

    fn object_initializer(&mut self, id: types::ClassId) -> Outline {
        let class = self.symbols()[id].clone();
        self.start_at(class.file, class.span);
        let (global, instance) = (self.linker.object(id).0, self.push());
        self.allocate(id, instance);
        self.emit(Instruction::SetGlobal { global, src: instance });
        if let Some(&constructor) = class.constructors.first() {
            self.call_directly(constructor, instance, Dest::Discard);
        }
        Outline { owner: self.linker.class_name(id), name: "<clinit>".into(), ..Outline::default() }
    }

    fn bind_parameters(&mut self, body: &Body) {
        body.parameters.iter().for_each(|&local| self.bind_next_register(local));
    }

    fn bind_fields(&mut self, captures: &[types::LocalId], first: u16) {
        self.frames[0].slots.extend(captures.iter().zip(first..).map(|(&local, field)| (local, Slot::Field(field))));
    }

    /// Ends the parameters, and gives their number.
    fn enter(&mut self, suspends: bool) -> Reg {
        if suspends {
            self.continuation = Some(self.push());
            self.label_names.push(self.names.clone());
            self.emit(Instruction::EnterStateMachine);
        }
        self.top
    }

    fn fill_in_defaults(&mut self, body: &'a Body) {
        for (local, default) in &body.defaults {
            let (src, present) = (self.location(*local), self.code.mark());
            self.emit(Instruction::JumpIfPresent { src, to: present.0 });
            self.eval(default, Dest::Register(src));
            self.code.place(present);
        }
    }

    /// A member locks its instance; any other function locks a constant that stands for its file's class.
    fn synchronized(&mut self, function: &types::Function, body: &'a Body, dest: Dest) {
        let lock = if function.has_dispatch_receiver {
            0
        } else {
            let name = format!("class of {}", self.symbols()[function.file].path);
            self.push_constant(Constant::String(name.encode_utf16().collect()))
        };
        self.call_support("coroscope.internal.monitorEnter", lock, Dest::Discard);
        let result = self.push();
        self.protect(Exit::Unlock(lock), |g| g.body(body, Dest::Register(result)));
        self.deliver(result, dest);
    }

    fn finish(mut self, job: &Job, outline: Outline) -> Function {
        if self.too_large {
            return Function::default();
        }
        let mut items = std::mem::take(&mut self.code).resolve();
        let continuation = self.continuation.filter(|_| self.needs_state_machine(&mut items, &outline));
        simplify(&mut items, self.registers, &self.linker.output.constants.values);
        gather(&mut items);
        let state_machine =
            continuation.and_then(|continuation| self.state_machine(&mut items, continuation, job, &outline));
        let code: Vec<Instruction> = items.iter().map(|item| item.instruction).collect();
        let line = |item: &Item| self.linker.lines.line(item.span.start);
        let named = |name: fn(&Item) -> &Option<Name>| {
            (0..).zip(&items).filter_map(|(pc, item)| Some((pc, name(item).as_ref()?.to_string()))).collect()
        };
        Function {
            owner: outline.owner,
            name: outline.name,
            parameters: outline.parameters,
            registers: self.registers,
            code: fuse(&code, outline.parameters, state_machine.as_ref().map_or(&[], |machine| &machine.labels)),
            lines: if self.in_snippet() { items.iter().map(line).collect() } else { Vec::new() },
            handlers: handlers(&items),
            named_results: named(|item| &item.result_name),
            named_locks: named(|item| &item.lock_name),
            state_machine,
        }
    }

    /// Where it needs none, this takes it out of the code.
    fn needs_state_machine(&mut self, items: &mut Vec<Item>, outline: &Outline) -> bool {
        let unit = outline.returns_unit.then(|| self.linker.output.constants.index(Constant::Unit));
        let is_needed = outline.is_suspend_lambda || !suspension::has_only_tail_calls(items, unit);
        if !is_needed {
            suspension::remove_state_machine(items);
        }
        is_needed
    }

    fn state_machine(
        &mut self,
        items: &mut Vec<Item>,
        continuation: Reg,
        job: &Job,
        outline: &Outline,
    ) -> Option<StateMachine> {
        // Liveness has a bit for each register at each instruction.
        self.spend(items.len().saturating_mul(self.registers.into()) / 256);
        if self.too_large {
            return None;
        }
        // A suspend lambda that never suspends, as most in `map` do, needs no frame of its own.
        if !items.iter().any(|item| matches!(item.instruction, Instruction::Suspend { .. })) {
            suspension::remove_state_machine(items);
        }
        let labels =
            suspension::labels(items, continuation, self.registers, &self.label_names, outline.is_suspend_lambda);
        let saved = labels.iter().map(|label| label.saved.len()).max().unwrap_or(0);
        let base = match outline.is_suspend_lambda {
            true => crate::bytecode::SUSPEND_LAMBDA,
            false => "kotlin.coroutines.jvm.internal.ContinuationImpl",
        };
        let class = Class { jvm_name: outline.continuation.clone(), in_snippet: self.in_snippet(), ..Class::default() };
        let (sketch, is_lambda) = (std::mem::take(&mut self.sketch), outline.is_suspend_lambda);
        let name = (!is_lambda).then_some(&outline.name[..]);
        let listing = self.in_snippet().then(|| sketch.listing(self.linker, name, outline.span)).flatten();
        Some(StateMachine {
            continuation: self.linker.continuation_class(base, class, job.id, saved),
            labels,
            parameters: suspension::named_parameters(&self.label_names[0], continuation),
            is_lambda,
            line: if self.in_snippet() { self.linker.lines.line(outline.span.start) } else { 0 },
            listing,
        })
    }
}
