//! From code to the typed tree.

mod assignments;
mod branches;
mod constructors;
mod entry;
mod exhaustiveness;
mod expressions;
mod facts;
mod finish;
mod flow;
mod functions;
mod generated;
mod lambdas;
mod loops;
mod names;
mod operators;
mod platform;
mod properties;
mod references;
mod statements;

use super::memory::Learnt;
use std::sync::Arc;

pub use lambdas::Postponed;
use rustc_hash::{FxHashMap, FxHashSet};

use self::facts::Subject;
use super::infer::Mark;
use super::scope::{Entry, Frame, FrameKind, Passing, Scope};
use super::tree::{Body, Constant, Expr, ExprKind, Label};
use super::*;
use crate::syntax::ast::{self, Ident};

/// How deep expressions, and the declarations whose types they need, may lie in each other.
const MAX_DEPTH: u32 = 1400;

/// Where the checker is.
#[derive(Clone, Default)]
pub struct Context {
    pub file: FileId,
    pub scope: Scope,
    /// The innermost named function.
    pub function: Option<FunctionId>,
    flow: flow::Flow,
    pub diagnostics: Vec<Diagnostic>,
    /// The `return`s, `break`s and `continue`s whose target has not ended yet.
    jumps: Vec<flow::Jump>,
    /// How many lambdas around this place have parameters whose types are still being inferred.
    pub builder_depth: u32,
    /// The lambdas around this place that are being checked.
    open_lambdas: Vec<Label>,
    /// The variables in the value of a `return`, which wait for the end of its lambda.
    held: Vec<(Label, Vec<u32>)>,
    /// The uses of inlined parameters that no call has accounted for.
    pub inline_uses: Vec<(Span, LocalId)>,
    /// Where a smart cast would have been, to what, and why it is not.
    pub refused_casts: Vec<(Span, Type, String)>,
}

/// What has been checked, and what is known about its locals.
#[derive(Default)]
pub struct Bodies {
    /// These may still hold variables and holes.
    checked: FxHashMap<FunctionId, Option<Body>>,
    finished: FxHashMap<FunctionId, Option<Arc<Body>>>,
    in_progress: FxHashSet<FunctionId>,
    parameters: FxHashMap<FunctionId, Vec<LocalId>>,
    initializers: FxHashMap<PropertyId, properties::Initializer>,
    default_stubs: FxHashMap<FunctionId, FunctionId>,
    knowledge: FxHashMap<LocalId, facts::Knowledge>,
    /// The variables that a body which may run at any time assigns to, with that body and the value's type.
    captured_writes: Vec<(LocalId, Label, Type)>,
    /// What the type of a smart-cast expression would be without the cast.
    uncast: FxHashMap<(FileId, Span), (Subject, Type)>,
    /// For a `val` that holds a boxed primitive: the one whose initializer made the box.
    boxes: FxHashMap<LocalId, LocalId>,
    /// The results of the lambdas that choose among overloads.
    pub lambda_results: FxHashMap<(FileId, Span), Type>,
    pub reified_arguments: Vec<(Span, Type)>,
    /// What the statements of a snippet without `main` see.
    pub script_scope: Option<Scope>,
    labels: u32,
    pub depth: u32,
}

impl Bodies {
    pub fn after(learnt: &Learnt) -> Bodies {
        Bodies { default_stubs: learnt.default_stubs.clone(), labels: learnt.labels, ..Bodies::default() }
    }

    /// Those that this module has finished itself.
    pub fn finished(&self) -> impl Iterator<Item = FunctionId> {
        self.finished.keys().copied()
    }
}

/// What may be done with a local.
#[derive(Clone, Debug, Default)]
pub enum Role {
    #[default]
    Fixed,
    /// A `val` that is declared without a value.
    Deferred,
    /// With the offset at which its scope ends.
    Var {
        end: u32,
        is_lateinit: bool,
    },
    /// The local holds the delegate.
    Delegated(Arc<properties::Delegation>),
    InlinedParameter {
        is_crossinline: bool,
    },
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Statement,
    Value,
    /// The last in a lambda: its result, unless it is an `if` or a `when` that lacks a branch.
    Result,
}

impl Module {
    pub(crate) fn is_in_snippet(&self) -> bool {
        self.symbols[self.cx.file].is_snippet
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() || self.is_in_snippet() {
            self.error_count += usize::from(diagnostic.is_error());
            self.cx.diagnostics.push(diagnostic);
        }
    }

    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports an error, and gives what stands for the code that has it.
    pub(crate) fn fail(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.error(span, message);
        Expr::error(span)
    }

    /// Checks something in another scope, and comes back. `None` if that would lie too deep.
    pub(crate) fn elsewhere<T>(
        &mut self,
        file: FileId,
        scope: &Scope,
        action: impl FnOnce(&mut Module) -> T,
    ) -> Option<T> {
        let is_local = scope.frames().next().is_some() && file == self.cx.file;
        let mut inner = Context { file, scope: scope.clone(), ..Context::default() };
        if is_local {
            (inner.flow, inner.builder_depth) = (self.cx.flow.for_later(), self.cx.builder_depth);
        }
        let outer = std::mem::replace(&mut self.cx, inner);
        // This takes many frames, and a worker has little stack before the browser has optimised them.
        let result = self.deeper(Span::default(), 8, action);
        self.report_inline_uses();
        let diagnostics = std::mem::replace(&mut self.cx, outer).diagnostics;
        let file = &self.symbols[file];
        if is_local {
            self.cx.diagnostics.extend(diagnostics);
        } else if file.is_snippet {
            self.diagnostics.extend(diagnostics);
        } else {
            self.library_faults.extend(diagnostics.into_iter().map(|fault| (file.path.clone(), fault)));
        }
        result
    }

    /// Guards the stack. `cost` is roughly how many expressions' worth of it the action takes.
    fn deeper<T>(&mut self, span: Span, cost: u32, action: impl FnOnce(&mut Module) -> T) -> Option<T> {
        if self.bodies.depth > MAX_DEPTH {
            // How deep this lies depends on which results were inferred before.
            self.recheck.is_entangled = true;
            self.error(
                span,
                "past the nesting limit: too many expressions and inferred types depend on each other here",
            );
            return None;
        }
        self.bodies.depth += cost;
        let result = action(self);
        self.bodies.depth -= cost;
        Some(result)
    }

    /// What the action declares ends with it.
    fn scoped<T>(&mut self, action: impl FnOnce(&mut Module) -> T) -> T {
        let outside = self.cx.scope.clone();
        let result = action(self);
        self.cx.scope = outside;
        result
    }

    fn fresh_label(&mut self) -> Label {
        self.bodies.labels += 1;
        Label(self.bodies.labels)
    }

    /// Of a body that has no name, returns `Unit` and does not suspend.
    fn frame(&mut self, kind: FrameKind, span: Span) -> Frame {
        let (label, result, passing) = (self.fresh_label(), Type::of(ClassId::UNIT), Passing::default());
        Frame { kind, label, name: Name::default(), span, result, is_suspend: false, receiver: None, passing }
    }

    fn new_local(&mut self, name: &str, span: Span, ty: Type) -> LocalId {
        self.symbols.add(Local { name: name.into(), span, ty, ..Local::default() })
    }

    /// Declares a variable in the current scope.
    fn bind(&mut self, name: &Ident, ty: Type, role: Role) -> LocalId {
        let is_mutable = matches!(role, Role::Deferred | Role::Var { .. });
        let local = self.symbols.add(Local { name: name.name.clone(), span: name.span, ty, is_mutable, role });
        self.reveal(local);
        local
    }

    fn reveal(&mut self, local: LocalId) {
        let name = self.symbols[local].name.clone();
        if name != "_" {
            self.cx.scope.push(Entry::Variable(name, local));
        }
    }

    pub(crate) fn local(&self, local: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(local), self.symbols[local].ty.clone(), span)
    }

    /// A local for a value. What is learned about the one is learned about the other.
    fn temporary(&mut self, value: &Expr) -> LocalId {
        let local = self.new_local("", value.span, value.ty.clone());
        self.remember(local, value, true);
        local
    }

    /// Evaluates a value among the statements, so that what this gives can be used later or twice.
    pub(crate) fn spill(&mut self, value: Expr, statements: &mut Vec<Expr>) -> Expr {
        match value.kind {
            ExprKind::Constant(_) | ExprKind::Object(_) | ExprKind::Hole(_) => value,
            ExprKind::Local(local) if !self.symbols[local].is_mutable => value,
            _ => {
                let (local, span) = (self.temporary(&value), value.span);
                statements.push(Expr::declare(local, value));
                self.local(local, span)
            }
        }
    }

    /// Checks an expression whose type nothing around it can change.
    pub(crate) fn value(&mut self, syntax: &ast::Expr) -> Expr {
        let mark = self.mark();
        let value = self.infer(syntax, None);
        self.conclude(value, mark)
    }

    /// Checks an expression that must have a type.
    fn check(&mut self, syntax: &ast::Expr, expected: &Type) -> Expr {
        let mark = self.mark();
        let value = self.infer(syntax, Some(expected));
        let value = self.coerce(value, expected, syntax.span, mark);
        self.conclude(value, mark)
    }

    fn check_or_infer(&mut self, syntax: &ast::Expr, expected: Option<&Type>) -> Expr {
        match expected {
            Some(expected) => self.check(syntax, expected),
            None => self.value(syntax),
        }
    }

    /// Checks what follows the `=` of a declaration whose type may be written.
    fn check_initializer(&mut self, written: Option<&ast::TypeRef>, syntax: &ast::Expr, ty: Option<&Type>) -> Expr {
        let value = self.check_or_infer(syntax, ty);
        written.into_iter().for_each(|written| self.blame_equals_sign(written.span.end, syntax.span));
        value
    }

    /// Like kotlinc, starts the report of a value that does not fit at the `=` before it.
    fn blame_equals_sign(&mut self, offset: u32, value: Span) {
        let blank = self.source.get(offset as usize..).map_or(0, |rest| rest.len() - rest.trim_start().len());
        let latest = self.cx.diagnostics.last_mut();
        if let Some(error) = latest.filter(|error| error.span == value && error.message.starts_with("type mismatch")) {
            error.span.start = (offset + blank as u32).min(value.start);
        }
    }

    /// Solves what an expression that was inferred since the mark has left open.
    pub(crate) fn conclude(&mut self, mut value: Expr, mark: Mark) -> Expr {
        self.complete(mark);
        self.adopt(&mut value, &Type::of(ClassId::INT));
        value.ty = self.resolve(&value.ty).upper();
        if value.ty.is_literal() {
            value.ty = Type::of(ClassId::INT).marked(value.ty.nullability);
        }
        self.note_if_nothing(&value);
        value
    }

    fn note_if_nothing(&mut self, value: &Expr) {
        let ty = self.shallow(&value.ty);
        self.cx.flow.is_dead |= ty.is(ClassId::NOTHING) && ty.nullability == Nullability::Plain;
    }

    /// Requires a value that was inferred since the mark to have a type.
    fn coerce(&mut self, mut value: Expr, expected: &Type, span: Span, mark: Mark) -> Expr {
        let sam = self.sam_function(&self.shallow(expected));
        if let Some((index, function)) = self.as_postponed(&value).zip(sam) {
            self.is_subtype(&value.ty, &function.to_type());
            let interface = self.non_null(expected);
            self.inference.postponed[index].interface = Some(interface.clone());
            return value.with_type(interface);
        }
        if self.constrain(&value.ty, expected) {
            self.adopt(&mut value, expected);
            return self.guard_platform_value(value, expected);
        }
        self.report_mismatch(&value, expected, span, mark);
        value.with_type(Type::ERROR)
    }

    /// Tells an integer literal which type it is passed as.
    pub(crate) fn adopt(&self, value: &mut Expr, target: &Type) {
        if !value.ty.is_literal() {
            return;
        }
        match &mut value.kind {
            ExprKind::Block(statements) => {
                let Some(last) = statements.last_mut() else { return };
                self.adopt(last, target);
                value.ty = last.ty.clone();
            }
            _ if self.shallow(target).variable().is_some() => value.ty = target.unmarked(),
            _ => settle_literal(value, &self.shallow(target)),
        }
    }
}

/// Makes an `Int` constant the integer that a type asks for.
fn settle_literal(literal: &mut Expr, target: &Type) {
    let Some(&Constant::Int(value)) = literal.as_constant() else { return };
    let constant = match target.lower().class() {
        Some(ClassId::LONG) => Constant::Long(value.into()),
        Some(ClassId::SHORT) => Constant::Short(value as i16),
        Some(ClassId::BYTE) => Constant::Byte(value as i8),
        _ => Constant::Int(value),
    };
    *literal = Expr::constant(constant, literal.span);
}
