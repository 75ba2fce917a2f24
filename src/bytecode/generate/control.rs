//! Branches, loops, jumps and exceptions.

use super::{Dest, Generator};
use crate::bytecode::assembler::{Catcher, Mark};
use crate::bytecode::{Instruction, Reg};
use crate::types::LocalId;
use crate::types::tree::{Body, CountedLoop, Expr, ExprKind, Label, Loop, Try};

/// Something that a jump may aim at or pass through, in the frame that it belongs to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    frame: usize,
    kind: ScopeKind<'a>,
}

#[derive(Clone, Copy)]
enum ScopeKind<'a> {
    Body {
        label: Label,
        dest: Dest,
        end: Mark,
    },
    Loop {
        label: Label,
        next: Mark,
        end: Mark,
    },
    /// With the catcher around it.
    Protected(Exit<'a>, Option<Catcher>),
}

/// What must happen however a region is left.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Finally(&'a Expr),
    Unlock(Reg),
}

impl<'a> Generator<'_, 'a> {
    fn within(&mut self, kind: ScopeKind<'a>, generate: impl FnOnce(&mut Self)) {
        self.scopes.push(Scope { frame: self.frame, kind });
        generate(self);
        self.scopes.pop();
    }

    /// The body of the function, of an inline function, or of an inlined lambda.
    pub(super) fn body(&mut self, body: &'a Body, dest: Dest) {
        let end = self.code.mark();
        self.within(ScopeKind::Body { label: body.label, dest, end }, |g| g.eval(&body.value, dest));
        self.code.place(end);
    }

    pub(super) fn choose(
        &mut self,
        branches: impl IntoIterator<Item = (&'a Expr, &'a Expr)>,
        otherwise: &'a Expr,
        dest: Dest,
    ) {
        let end = self.code.mark();
        for (condition, result) in branches {
            let next = self.code.mark();
            self.jump_if(condition, false, next);
            self.eval(result, dest);
            self.code.jump(end);
            self.code.place(next);
        }
        self.eval(otherwise, dest);
        self.code.place(end);
    }

    pub(super) fn if_not_null(&mut self, local: LocalId, parts: &'a [Expr; 3], dest: Dest) {
        let [value, then, otherwise] = parts;
        let (null, end) = (self.code.mark(), self.code.mark());
        self.declare(local, Some(value), &parts[1..]);
        let src = self.location(local);
        self.emit(Instruction::JumpIfNull { src, to: null.0 });
        self.eval(then, dest);
        self.code.jump(end);
        self.code.place(null);
        self.eval(otherwise, dest);
        self.code.place(end);
    }

    pub(super) fn conditional_loop(&mut self, it: &'a Loop, dest: Dest) {
        let (start, next, end) = (self.code.placed_mark(), self.code.mark(), self.code.mark());
        let (first, top) = (self.code.items.len(), self.top);
        self.within(ScopeKind::Loop { label: it.label, next, end }, |g| {
            if it.tests_first {
                g.jump_if(&it.condition, false, end);
            }
            match &it.body.kind {
                ExprKind::Block(statements) => g.statements(statements, statements.len()),
                _ => g.eval(&it.body, Dest::Discard),
            }
            g.code.place(next);
            if !it.tests_first {
                g.jump_if(&it.condition, false, end);
            }
        });
        self.emit(Instruction::Loop { to: start.0 });
        self.code.place(end);
        if it.tests_first {
            self.step_in_one_call(first, top, end);
        }
        self.unit(dest);
    }

    /// Where a loop opens with an iterator's `hasNext()` and `next()`, has it call `nextOrMissing()` instead. The
    /// registers from `top` on are the loop's own.
    fn step_in_one_call(&mut self, first: usize, top: Reg, Mark(end): Mark) {
        use Instruction::*;
        let Some(items) = self.code.items[first..].first_chunk::<5>() else { return };
        let [
            Move { src: iterator, .. },
            CallMethod { dst: more, args, moves, count: 1, selector: has_next },
            JumpIfFalse { src, to },
            Move { src: again, .. },
            CallMethod { dst, count: 1, selector: next, .. },
        ] = items.each_ref().map(|item| item.instruction)
        else {
            return;
        };
        let is_plain = items.iter().all(|item| (item.span, item.catcher) == (items[0].span, items[0].catcher));
        if is_plain
            && (src, to, again) == (more, end, iterator)
            && dst.min(more) >= top
            && let Some(selector) = self.linker.stepping_selector(has_next, next)
        {
            let nothing = Move { dst, src: dst };
            let step =
                [CallMethod { dst, args, moves, count: 1, selector }, JumpIfAbsent { src: dst, to }, nothing, nothing];
            self.code.items[first + 1..]
                .iter_mut()
                .zip(step)
                .for_each(|(item, instruction)| item.instruction = instruction);
        }
    }

    pub(super) fn counted_loop(&mut self, it: &'a CountedLoop, dest: Dest) {
        let (counter, limit) = (self.pushed(&it.first), self.pushed(&it.limit));
        let (next, end) = (self.code.mark(), self.code.mark());
        if it.includes_limit {
            self.emit(Instruction::JumpIfLessInt { a: limit, b: counter, to: end.0 });
        } else {
            self.emit(Instruction::JumpIfLessOrEqualInt { a: limit, b: counter, to: end.0 });
            self.emit(Instruction::AddIntLiteral { dst: limit, a: limit, value: -1 });
        }
        self.bind_register(it.variable, counter);
        if !matches!(it.limit.kind, ExprKind::Constant(_) | ExprKind::Local(_)) {
            self.list_hidden_int();
        }
        let start = self.code.placed_mark();
        self.within(ScopeKind::Loop { label: it.label, next, end }, |g| g.eval(&it.body, Dest::Discard));
        self.code.place(next);
        self.emit(Instruction::LoopUpTo { counter, limit, to: start.0 });
        self.code.place(end);
        self.unit(dest);
    }

    /// The index of the scope that a jump aims at.
    fn target(&mut self, wanted: Label) -> Option<usize> {
        let found = self.scopes.iter().rposition(|scope| match scope.kind {
            ScopeKind::Body { label, .. } | ScopeKind::Loop { label, .. } => {
                label == wanted && scope.frame == self.frame
            }
            ScopeKind::Protected(..) => false,
        });
        if found.is_none() {
            self.linker.unsupported("a jump out of this lambda");
        }
        found
    }

    pub(super) fn leave_loop(&mut self, label: Label, breaks: bool) {
        if let Some(target) = self.target(label)
            && let ScopeKind::Loop { next, end, .. } = self.scopes[target].kind
        {
            self.unwind(target, |g| g.code.jump(if breaks { end } else { next }));
        }
    }

    pub(super) fn leave_body(&mut self, label: Label, value: &'a Expr) {
        let Some(target) = self.target(label) else { return };
        let ScopeKind::Body { dest, end, .. } = self.scopes[target].kind else { return };
        if !self.scopes[target..].iter().any(|scope| matches!(scope.kind, ScopeKind::Protected(..))) {
            self.eval(value, dest);
            return self.code.jump(end);
        }
        let result = self.pushed(value);
        self.unwind(target, |g| {
            g.deliver(result, dest);
            g.code.jump(end);
        });
    }

    /// Runs the exits of the scopes inside `target`, each where it was written, and then `leave`.
    fn unwind(&mut self, target: usize, leave: impl FnOnce(&mut Self)) {
        let (scopes, frame, catcher) = (self.scopes.clone(), self.frame, self.code.catcher);
        for index in (target..scopes.len()).rev() {
            if let ScopeKind::Protected(exit, outer) = scopes[index].kind {
                self.scopes.truncate(index);
                (self.frame, self.code.catcher) = (scopes[index].frame, outer);
                self.run_exit(exit);
            }
        }
        leave(self);
        (self.scopes, self.frame, self.code.catcher) = (scopes, frame, catcher);
    }

    fn run_exit(&mut self, exit: Exit<'a>) {
        match exit {
            Exit::Finally(block) => self.eval(block, Dest::Discard),
            Exit::Unlock(lock) => self.call_support("coroscope.internal.monitorExit", lock, Dest::Discard),
        }
    }

    pub(super) fn throw(&mut self, value: &'a Expr) {
        let src = self.operand(value);
        self.watch_throw(src);
        self.emit(Instruction::Throw { src });
    }

    /// Generates a region, and gives the catcher that its exceptions go to.
    fn catching(&mut self, region: impl FnOnce(&mut Self)) -> Catcher {
        let catcher = Catcher { target: self.code.mark(), exception: self.push() };
        let outer = self.code.catcher.replace(catcher);
        self.scoped(region);
        self.code.catcher = outer;
        catcher
    }

    pub(super) fn protect(&mut self, exit: Exit<'a>, region: impl FnOnce(&mut Self)) {
        let (kind, end) = (ScopeKind::Protected(exit, self.code.catcher), self.code.mark());
        let catcher = self.catching(|g| g.within(kind, region));
        self.run_exit(exit);
        self.code.jump(end);
        self.code.place(catcher.target);
        self.run_exit(exit);
        self.emit(Instruction::Throw { src: catcher.exception });
        self.code.place(end);
    }

    pub(super) fn attempt(&mut self, attempt: &'a Try, dest: Dest) {
        let Some(finally) = &attempt.finally else { return self.try_catch(attempt, dest) };
        if let Dest::Discard | Dest::ReturnUnit = dest {
            self.protect(Exit::Finally(finally), |g| g.try_catch(attempt, Dest::Discard));
            return self.unit(dest);
        }
        // The block may jump to the same destination with another value, and then catch its own way back.
        let result = self.push();
        self.protect(Exit::Finally(finally), |g| g.try_catch(attempt, Dest::Register(result)));
        self.deliver(result, dest);
    }

    fn try_catch(&mut self, attempt: &'a Try, dest: Dest) {
        if attempt.catches.is_empty() {
            return self.eval(&attempt.body, dest);
        }
        let end = self.code.mark();
        let Catcher { target, exception } = self.catching(|g| g.eval(&attempt.body, dest));
        self.code.jump(end);
        self.code.place(target);
        for (local, handler) in &attempt.catches {
            let next = self.code.mark();
            self.scoped(|g| {
                let matches = g.push();
                g.test(exception, &g.symbols()[*local].ty.clone(), matches);
                g.emit(Instruction::JumpIfFalse { src: matches, to: next.0 });
                g.bind_register(*local, exception);
                g.watch_catch(*local, exception, handler);
                g.eval(handler, dest);
            });
            self.code.jump(end);
            self.code.place(next);
        }
        self.emit(Instruction::Throw { src: exception });
        self.code.place(end);
    }
}
