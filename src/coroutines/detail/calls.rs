//! The calls of kotlinx.coroutines whose work the runtime is doing, nested as they are there.

use super::clip;
use crate::coroutines::continuation::Block;
use crate::coroutines::dispatchers::{Dispatcher, EventLoop, HandlerContext};
use crate::coroutines::{context, known, overrides};
use crate::trace::{Call, Fact, Start, Topic};
use crate::vm::{BaseContinuation, Completion, Outcome, Reply, Rt, Value, Vm};

/// Calls that are under way. They end when this is dropped.
#[must_use]
pub struct Calls(Option<Depth>);

struct Depth {
    vm: Vm,
    outside: u32,
}

impl Drop for Depth {
    #[inline(always)]
    fn drop(&mut self) {
        self.vm.call_depth.set(self.outside);
    }
}

impl Calls {
    /// Enters more, which end with these.
    #[inline(always)]
    pub fn extend(&self, rt: Rt, write: impl Fn(Log) -> Log) {
        if self.0.is_some() {
            write(Log { rt, trails: false });
        }
    }

    /// They end with the native that gives this outcome.
    #[inline(always)]
    pub fn over(self, outcome: Outcome) -> Outcome {
        match self.0 {
            Some(depth) => depth.vm.answer(outcome).holding(depth).tail(),
            None => outcome,
        }
    }

    /// They end when the reply is there.
    #[inline(always)]
    pub fn until(self, reply: Reply) -> Reply {
        match self.0 {
            Some(depth) => reply.holding(depth),
            None => reply,
        }
    }
}

/// Writes calls, each inside the latest that was entered.
#[derive(Clone, Copy)]
pub struct Log {
    rt: Rt,
    trails: bool,
}

impl Vm {
    /// For a native that takes no lock of its own.
    #[inline(always)]
    pub(in crate::coroutines) fn unlocked_calls(self, write: impl Fn(Log) -> Log) -> Calls {
        if self.details(Topic::Calls) { self.lock().calls(write) } else { Calls(None) }
    }
}

impl Rt {
    /// A native that is one call in the library.
    #[inline(always)]
    pub(in crate::coroutines) fn called<const N: usize>(
        self,
        name: &'static str,
        arguments: [Value; N],
        native: impl FnOnce() -> Outcome,
    ) -> Outcome {
        self.calls(move |log| log.enter(name, &arguments)).over(native())
    }

    /// With tracing off, this is one branch.
    #[inline(always)]
    pub(in crate::coroutines) fn calls(self, write: impl Fn(Log) -> Log) -> Calls {
        Calls(if self.details(Topic::Calls) { Some(self.write_calls(&{ write })) } else { None })
    }

    /// Calls that are over at once.
    #[inline(always)]
    pub(in crate::coroutines) fn log(self, write: impl Fn(Log) -> Log) {
        drop(self.calls(write));
    }

    /// Leaves out a continuation that is no coroutine's, such as that of a `sequence`.
    #[inline(always)]
    pub(in crate::coroutines) fn calls_of(self, continuation: &Completion, write: impl Fn(Log) -> Log) -> Calls {
        self.calls(move |log| if continuation.coroutine() == 0 { log } else { write(log) })
    }

    /// `invokeSuspend`, with the frames as they are then. It `trails` where the coroutine has just got its thread.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_invocation(self, frame: &BaseContinuation, trails: bool) -> Calls {
        self.trace_frames(frame, trails);
        self.calls_of(frame, move |log| Log { trails, ..log }.invoke_suspend(frame.into(), frame.label.get()))
    }

    #[cold]
    #[inline(never)]
    fn write_calls(self, write: &dyn Fn(Log) -> Log) -> Depth {
        let depth = Depth { vm: *self, outside: self.call_depth.get() };
        write(Log { rt: self, trails: false });
        depth
    }
}

impl Log {
    /// What follows is the rest of the step that has just been taken.
    pub fn trailing(self) -> Log {
        Log { trails: true, ..self }
    }

    #[inline(never)]
    fn write(self, name: &str, arguments: String, result: String) -> Log {
        let call = Call { depth: self.rt.call_depth.get(), name: clip(name), arguments, result };
        self.rt.add_detail(self.trails, Fact::Call(call));
        self
    }

    fn list(self, arguments: &[Value]) -> String {
        arguments.iter().map(|&argument| self.rt.show(argument)).collect::<Vec<_>>().join(", ")
    }

    fn enter_about(self, name: &str, arguments: String) -> Log {
        self.write(name, arguments, String::new());
        self.rt.call_depth.update(|depth| depth + 1);
        self
    }

    #[inline(never)]
    pub fn enter(self, name: &str, arguments: &[Value]) -> Log {
        self.enter_about(name, self.list(arguments))
    }

    /// With the receiver's class before the name.
    #[inline(never)]
    pub fn method(self, receiver: Value, name: &str, arguments: &[Value]) -> Log {
        self.enter(&format!("{}.{name}", self.rt.simple_name(receiver)), arguments)
    }

    /// A call that has returned already.
    #[inline(never)]
    pub fn answer(self, name: &str, arguments: &[Value], result: Value) -> Log {
        self.write(name, self.list(arguments), self.rt.show(result))
    }

    pub fn leave(self) -> Log {
        self.rt.call_depth.update(|depth| depth - 1);
        self
    }

    /// A call whose argument is a `Result`.
    #[inline(never)]
    pub fn resume(self, receiver: &str, name: &str, outcome: Outcome) -> Log {
        let kind = if outcome.is_ok() { "Success" } else { "Failure" };
        let name = if receiver.is_empty() { name.to_owned() } else { format!("{receiver}.{name}") };
        self.enter_about(&name, format!("{kind}({})", self.rt.show(outcome.unwrap_or_else(Value::from))))
    }

    pub fn resume_frame(self, outcome: Outcome) -> Log {
        self.resume("BaseContinuationImpl", "resumeWith", outcome)
    }

    pub fn intercept(self, frame: Value, context: Value) -> Log {
        let interceptor = context::interceptor(*self.rt, context);
        self.enter("intercepted", &[]).answer("context[ContinuationInterceptor]", &[], interceptor.into());
        let Some(interceptor) = interceptor else { return self };
        self.enter("interceptContinuation", &[frame]);
        if self.rt.is(interceptor, known::DISPATCHER) {
            self.enter("DispatchedContinuation", &[interceptor, frame])
        } else {
            self
        }
    }

    pub fn cached_interception(self, wrapped: Value) -> Log {
        self.write("intercepted", String::new(), format!("{}, cached", self.rt.show(wrapped)))
    }

    pub fn start(self, start: Start) -> Log {
        let (mode, starter) = match start {
            Start::Default => ("DEFAULT", Some("startCoroutineCancellable")),
            Start::Lazy => ("LAZY", None),
            Start::Atomic => ("ATOMIC", Some("startCoroutine")),
            Start::Undispatched => ("UNDISPATCHED", Some("startCoroutineUndispatched")),
        };
        self.enter("AbstractCoroutine.start", &[]).enter_about("CoroutineStart.invoke", mode.to_owned());
        starter.map_or(self, |starter| self.enter(starter, &[]))
    }

    pub fn create(self, frame: Value, completion: Value) -> Log {
        let is_lambda = frame.class() != Some(known::FUNCTION_CONTINUATION);
        let name = if is_lambda { "create" } else { "createCoroutineFromSuspendFunction" };
        self.enter("createCoroutineUnintercepted", &[]).answer(name, &[completion], frame).leave()
    }

    /// `code` is a frame, or a suspend lambda; anything else has no `invokeSuspend` to show.
    fn invoke_suspend(self, code: Value, label: u16) -> Log {
        let Some(title) = self.rt.title_of(code) else { return self };
        self.enter_about("invokeSuspend", format!("{title}, label {label}"))
    }

    /// A block that is called with no interception.
    pub fn call_block(self, block: Block, completion: Value) -> Log {
        self.enter("startCoroutineUninterceptedOrReturn", &[]);
        if self.rt.title_of(block.function()).is_some() {
            self.answer("create", &[completion], block.function());
        }
        self.invoke_suspend(block.function(), 0)
    }

    pub fn dispatch(self, dispatcher: Value, task: Value, yields: bool) -> Log {
        // Only the scheduler makes anything of a yield; the others hand it to `dispatch`.
        let yields = yields
            && self.rt.cast::<EventLoop>(dispatcher).is_none()
            && self.rt.cast::<HandlerContext>(dispatcher).is_none();
        self.trailing().method(dispatcher, if yields { "dispatchYield" } else { "dispatch" }, &[task])
    }

    /// The same where the runtime does the work.
    pub fn enqueue(self, dispatcher: &Dispatcher, task: Value, yields: bool) -> Log {
        if overrides(*self.rt, dispatcher.into(), known::DISPATCH) {
            return self;
        }
        let log = self.dispatch(dispatcher.into(), task, yields);
        match dispatcher.class() {
            known::BLOCKING_EVENT_LOOP | known::DEFAULT_EXECUTOR => log.enter("enqueue", &[]),
            known::IO_SCHEDULER => log.enter("LimitedDispatcher.dispatch", &[]),
            _ if self.rt.cast::<HandlerContext>(dispatcher.into()).is_some() => log.enter("handler.post", &[]),
            _ => log,
        }
    }

    pub fn run(self, task: Value) -> Log {
        match task.class() {
            Some(known::LIMITED_WORKER) => self.enter("LimitedDispatcher.Worker.run", &[]),
            _ => self.method(task, "run", &[]),
        }
    }
}
