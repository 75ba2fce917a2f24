//! Emits the code of one function, with all that is inlined into it.
//!
//! Registers are a stack: `push` takes the next, and each expression gives back what it took.

mod bridges;
mod calls;
mod casts;
mod control;
mod function;
mod inline;
mod nulls;
mod objects;
mod operators;
mod points;
mod primitive_classes;
mod probes;
mod spills;
mod variables;

use rustc_hash::FxHashMap;

use super::assembler::Assembler;
use super::linker::{Linker, Reification};
use super::suspension::Names;
use super::{Constant, Instruction, Pooled, Reg};
use crate::syntax::Diagnostic;
use crate::types::tree::{Expr, ExprKind};
use crate::types::{self, LocalId};
use control::Scope;
pub use function::generate;
use variables::Slot;

const MAX_REGISTERS: Reg = 30_000;
/// These two count expressions once inline functions and `finally` blocks are expanded. The first is for the program.
const MAX_EXPRESSIONS: usize = 2_000_000;
const MAX_DEPTH: u32 = 1_200;

/// Where a value goes. A register may be written before the expression has ended, so it is never a variable that
/// the expression or a handler around it could read.
#[derive(Clone, Copy, PartialEq)]
enum Dest {
    Discard,
    Register(Reg),
    Return,
    /// Discards the value, and returns `Unit`.
    ReturnUnit,
}

/// The function itself, or one expansion of an inline function. An inlined lambda uses the frame that it is written in.
struct Frame<'a> {
    slots: FxHashMap<LocalId, Slot<'a>>,
    reification: Reification,
    in_snippet: bool,
}

struct Generator<'l, 'a> {
    linker: &'l mut Linker<'a>,
    code: Assembler,
    frames: Vec<Frame<'a>>,
    frame: usize,
    /// What a jump may leave, innermost last.
    scopes: Vec<Scope<'a>>,
    /// The first free register, and the most that were ever taken.
    top: Reg,
    registers: Reg,
    names: Names,
    /// The names at the start and at each suspending call.
    label_names: Vec<Names>,
    sketch: super::listing::Sketch,
    continuation: Option<Reg>,
    /// The named function that is being compiled.
    function: Option<types::FunctionId>,
    /// Where a `tailrec` function starts over.
    restart: Option<super::assembler::Mark>,
    /// Operands that are yet to be evaluated and must not be null, each with the message if it is.
    guards: Vec<(&'a Expr, String)>,
    depth: u32,
    /// How many of the expansions around this code are of helpers that are not declared `inline`.
    helper_depth: u8,
    too_large: bool,
}

impl<'a> Generator<'_, 'a> {
    fn symbols(&self) -> &types::Symbols {
        &self.linker.module.symbols
    }

    fn reification(&self) -> Reification {
        self.frames[self.frame].reification
    }

    fn in_snippet(&self) -> bool {
        self.frames[self.frame].in_snippet
    }

    fn emit(&mut self, instruction: Instruction) {
        self.prepare_for(instruction);
        self.code.emit(instruction);
    }

    fn give_up(&mut self) {
        if !std::mem::replace(&mut self.too_large, true) {
            let error = Diagnostic::error(self.code.span, "the code is past the size limit in this function");
            self.linker.report(error.with_hint("Each call of an inline function counts with all of its code."));
        }
    }

    /// Counts work that takes as long as so many expressions.
    fn spend(&mut self, expressions: usize) {
        self.linker.expressions = self.linker.expressions.saturating_add(expressions);
        if self.linker.expressions > MAX_EXPRESSIONS {
            self.give_up();
        }
    }

    fn push(&mut self) -> Reg {
        if self.top == MAX_REGISTERS {
            self.give_up();
            return self.top;
        }
        self.top += 1;
        self.registers = self.registers.max(self.top);
        self.top - 1
    }

    /// Gives back the registers and the names that `generate` takes.
    fn scoped<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let (top, names) = (self.top, self.names.len());
        let result = generate(self);
        self.top = top;
        self.names.truncate(names);
        result
    }

    /// Generates code for `expr` unless nothing reaches it, with its line, in a scope of its own.
    fn visit(&mut self, expr: &Expr, generate: impl FnOnce(&mut Self)) {
        self.spend(1);
        if self.depth > MAX_DEPTH {
            self.give_up();
        }
        if self.code.unreachable || self.too_large {
            return;
        }
        let outer = self.code.span;
        if self.in_snippet() {
            (self.code.span, self.linker.blame) = (expr.span, expr.span);
        }
        self.depth += 1;
        self.scoped(generate);
        self.depth -= 1;
        (self.code.span, self.linker.blame) = (outer, outer);
    }

    fn eval(&mut self, expr: &'a Expr, dest: Dest) {
        if self.guarded(expr, dest) {
            return;
        }
        self.visit(expr, |g| match &expr.kind {
            ExprKind::Constant(constant) => g.constant(constant.clone(), dest),
            ExprKind::Local(local) => g.read(*local, dest),
            ExprKind::Declare(..) => g.block(std::slice::from_ref(expr), dest),
            ExprKind::Assign(local, value) => g.assign(*local, value, dest),
            ExprKind::SetField(Some(_), property, value) if g.initializes_to_zero(expr, *property, value) => {
                g.unit(dest)
            }
            ExprKind::SetField(receiver, property, value) => g.set_field(receiver.as_deref(), *property, value, dest),
            ExprKind::Object(class) => g.object(*class, dest),
            ExprKind::Call(_) | ExprKind::Field(..) | ExprKind::Primitive(..) => g.checked(expr, dest),
            ExprKind::New(constructor, arguments) => g.construct(*constructor, arguments, dest),
            ExprKind::Lambda(lambda) => {
                if g.in_snippet() {
                    g.sketch.lambdas.push(expr.span);
                }
                g.closure(lambda, &expr.ty, dest)
            }
            ExprKind::LocalFunction(_) | ExprKind::LocalClass(_) => g.unit(dest),
            ExprKind::Block(statements) => g.block(statements, dest),
            ExprKind::If(parts) => g.choose([(&parts[0], &parts[1])], &parts[2], dest),
            ExprKind::When(branches, otherwise) => g.choose(branches.iter().map(|(a, b)| (a, b)), otherwise, dest),
            ExprKind::IfNotNull(local, parts) => g.if_not_null(*local, parts, dest),
            ExprKind::Loop(it) => g.conditional_loop(it, dest),
            ExprKind::CountedLoop(it) => g.counted_loop(it, dest),
            ExprKind::Break(label) => g.leave_loop(*label, true),
            ExprKind::Continue(label) => g.leave_loop(*label, false),
            ExprKind::Return(label, value) => g.leave_body(*label, value),
            ExprKind::Throw(value) => g.throw(value),
            ExprKind::Try(attempt) => g.attempt(attempt, dest),
            ExprKind::Is(value, ty) => g.is(value, ty, dest),
            ExprKind::Cast(value, ty) => g.cast(value, ty, dest),
            ExprKind::ClassLiteral(ty) => g.class_literal(ty, dest),
            ExprKind::EnumValues(ty) => g.enum_values(ty, dest),
            ExprKind::Hole(_) => g.linker.unsupported("this expression"),
        });
    }

    /// Evaluates into a fresh register.
    fn pushed(&mut self, expr: &'a Expr) -> Reg {
        let reg = self.push();
        self.eval(expr, Dest::Register(reg));
        reg
    }

    /// A register with the value, which stays so while `later` is evaluated: a variable's own, if that is safe.
    fn operand_before(&mut self, expr: &'a Expr, later: &[Expr]) -> Reg {
        self.stable_register(expr, later).unwrap_or_else(|| self.pushed(expr))
    }

    fn operand(&mut self, expr: &'a Expr) -> Reg {
        self.operand_before(expr, &[])
    }

    /// Has `compute` write a register, and sends that on to `dest`.
    fn produce(&mut self, dest: Dest, compute: impl FnOnce(&mut Self, Reg)) {
        let reg = if let Dest::Register(reg) = dest { reg } else { self.push() };
        compute(self, reg);
        self.deliver(reg, dest);
    }

    fn emit_to(&mut self, dest: Dest, instruction: impl FnOnce(Reg) -> Instruction) {
        self.produce(dest, |g, dst| g.emit(instruction(dst)));
    }

    fn deliver(&mut self, src: Reg, dest: Dest) {
        match dest {
            Dest::Register(dst) if dst != src => self.emit(Instruction::Move { dst, src }),
            Dest::Return => self.emit(Instruction::Return { src }),
            Dest::ReturnUnit => self.unit(Dest::Return),
            Dest::Register(_) | Dest::Discard => {}
        }
    }

    fn constant(&mut self, constant: Constant, dest: Dest) {
        self.load(Pooled::Constant(constant), dest);
    }

    fn load(&mut self, entry: Pooled, dest: Dest) {
        match (entry, dest) {
            (_, Dest::Discard) => {}
            (_, Dest::ReturnUnit) => self.unit(Dest::Return),
            (Pooled::Constant(Constant::Int(value)), _) => {
                self.emit_to(dest, |dst| Instruction::LoadInt { dst, value })
            }
            (entry, _) => {
                let index = self.linker.output.constants.index_of(entry);
                self.emit_to(dest, |dst| Instruction::LoadConstant { dst, index });
            }
        }
    }

    fn push_class(&mut self, class: super::ClassId) -> Reg {
        let reg = self.push();
        self.load(Pooled::Class(class), Dest::Register(reg));
        reg
    }

    fn push_constant(&mut self, constant: Constant) -> Reg {
        let reg = self.push();
        self.constant(constant, Dest::Register(reg));
        reg
    }

    fn unit(&mut self, dest: Dest) {
        self.constant(Constant::Unit, dest);
    }
}
