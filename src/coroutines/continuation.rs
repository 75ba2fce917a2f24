//! `kotlin.coroutines`: creating continuations, intercepting them, and resuming them.

use super::dispatched::{DispatchedContinuation, Mode};
use super::flow::SafeCollector;
use super::jobs::Job;
use super::{context, known, locked, overrides};
use crate::trace::{Start, Wait, What};
use crate::vm::{self, BaseContinuation, Completion, NativeEntry, Object, Outcome, Ref, Reply, Rt, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    enum Progress { Undecided, Suspended, ResumedEarly, Resumed }
}

record! {
    /// What `createCoroutineFromSuspendFunction` makes of a suspend function value that is no lambda.
    pub struct FunctionContinuation(known::FUNCTION_CONTINUATION): BaseContinuation {
        function: Value,
        /// `Value::ABSENT` for none.
        receiver: Value,
    }

    /// The continuation that `suspendCoroutine` and `createCoroutine` hand out, which resumes once.
    pub struct SafeContinuation(known::SAFE_CONTINUATION): Object {
        frame: Ref<Completion>,
        delegate: Value,
        progress: Progress,
        /// The `Result`, once `ResumedEarly`.
        result: Value,
    }
}

/// A suspend function value, with its receiver if its type has one.
#[derive(Clone, Copy)]
pub struct Block {
    function: Value,
    receiver: Value,
}

impl Block {
    pub fn new(function: Value, receiver: impl Into<Value>) -> Block {
        Block { function, receiver: receiver.into() }
    }

    pub fn without_receiver(function: Value) -> Block {
        Block { function, receiver: Value::ABSENT }
    }

    pub fn function(self) -> Value {
        self.function
    }

    /// `startCoroutineUninterceptedOrReturn`.
    #[inline]
    pub fn call(self, vm: Vm, completion: &Completion) -> Reply {
        match self.receiver {
            Value::ABSENT => vm.invoke([self.function, completion.into()]),
            receiver => vm.invoke([self.function, receiver, completion.into()]),
        }
    }

    /// The same in a context of its own. Code takes its context from a frame, so one that only passes the result
    /// on goes in between.
    pub fn call_in(self, vm: Vm, context: Value, completion: Value, coroutine: u32) -> Reply {
        let frame = vm.create::<FunctionContinuation>();
        frame.context.set(context);
        frame.completion.set(completion);
        frame.set_coroutine(coroutine);
        frame.label.set(1);
        self.call(vm, frame)
    }

    fn create_in(self, rt: Rt, completion: Value, context: Value, coroutine: u32) -> Ref<BaseContinuation> {
        let args = [self.function, self.receiver];
        let count = if self.receiver == Value::ABSENT { 1 } else { 2 };
        let frame = rt.create_continuation(&args[..count], completion).unwrap_or_else(|| {
            let frame = rt.create::<FunctionContinuation>();
            frame.function.set(self.function);
            frame.receiver.set(self.receiver);
            frame.completion.set(completion);
            frame
        });
        frame.context.set(context);
        frame.set_coroutine(coroutine);
        drop(rt.calls_of(frame, move |log| log.trailing().create(frame.into(), completion)));
        rt.trace_frames(frame, true);
        frame
    }

    /// `createCoroutineUnintercepted`.
    pub fn create(self, rt: Rt, completion: &Completion) -> Ref<BaseContinuation> {
        self.create_in(rt, completion.into(), completion.context.get(), completion.coroutine())
    }

    /// The same for any `Continuation`. With a builder's name it is a coroutine of its own in the trace.
    pub async fn create_for(self, rt: Rt, completion: Value, builder: Option<&str>) -> Outcome<Ref<BaseContinuation>> {
        let context = rt.call(known::CONTEXT, [completion]).await?;
        let coroutine = match (rt.is_completion(completion), builder) {
            (true, _) => rt.completion(completion)?.coroutine(),
            (false, Some(builder)) => {
                let coroutine = rt.announce(builder, context, None, Start::Atomic);
                rt.trace_context(coroutine, context);
                coroutine
            }
            (false, None) => 0,
        };
        Ok(self.create_in(rt, completion, context, coroutine))
    }
}

/// `intercepted()`, which looks up the interceptor once and caches what it makes.
#[inline(always)]
pub fn intercepted(rt: Rt, continuation: Value) -> Reply {
    let Some(frame) = rt.cast::<BaseContinuation>(continuation) else { return rt.answer(Ok(continuation)) };
    let Some(cached) = frame.intercepted.get() else { return intercept(rt, frame) };
    drop(rt.calls_of(frame, move |log| log.cached_interception(cached)));
    rt.answer(Ok(cached))
}

fn intercept(rt: Rt, frame: Ref<BaseContinuation>) -> Reply {
    let (context, continuation) = (frame.context.get(), frame.into());
    let calls = rt.calls_of(frame, move |log| log.intercept(continuation, context));
    let wrapped = if let Some(dispatcher) = context::dispatcher(*rt, context) {
        rt.answer(Ok(DispatchedContinuation::new(*rt, dispatcher, continuation, context, frame.coroutine()).into()))
    } else if let Some(interceptor) = context::interceptor(*rt, context) {
        rt.call(known::GET, [interceptor, rt.singleton(known::INTERCEPTOR_KEY)]).then(move |found| {
            if found.is_null() { Ok(continuation) } else { rt.call(known::INTERCEPT, [found, continuation]).tail() }
        })
    } else {
        rt.answer(Ok(continuation))
    };
    calls.until(wrapped).then(move |wrapped| {
        frame.intercepted.set(Some(wrapped));
        rt.trace_frames(frame, false);
        Ok(wrapped)
    })
}

/// `releaseIntercepted`, for a frame that will not suspend again.
pub fn release_intercepted(rt: Rt, frame: &BaseContinuation) -> Reply {
    if let Some(wrapped) = frame.intercepted.get().filter(|&wrapped| wrapped != frame.into()) {
        rt.cast_exact::<DispatchedContinuation>(wrapped).inspect(|dispatched| dispatched.drop_reusable());
        let interceptor = context::interceptor(*rt, frame.context.get()).unwrap_or_default();
        if overrides(*rt, interceptor, known::RELEASE_INTERCEPTED) {
            return rt.call(known::RELEASE_INTERCEPTED, [interceptor, wrapped]);
        }
    }
    rt.answer(Ok(Value::UNIT))
}

/// `continuation.resumeWith`.
pub fn resume(rt: Rt, continuation: Value, outcome: Outcome) -> Reply {
    if let Some(frame) = rt.cast::<BaseContinuation>(continuation) {
        rt.frame(resume_frames(rt, frame, outcome))
    } else if let Some(coroutine) = rt.cast::<Job>(continuation) {
        rt.frame(coroutine.resume_with(rt, outcome))
    } else {
        let calls = rt.calls(move |log| log.trailing().resume("Continuation", "resumeWith", outcome));
        calls.until(rt.call(known::RESUME_WITH, [continuation, rt.wrap_result(outcome)]))
    }
}

/// Resumes what `intercepted` made of `frame`. The mode matters only to a `DispatchedContinuation`.
pub fn resume_intercepted(rt: Rt, frame: &Completion, wrapped: Value, outcome: Outcome, mode: Mode) -> Reply {
    if let Some(dispatched) = rt.cast_exact::<DispatchedContinuation>(wrapped) {
        return dispatched.resume(rt, outcome, mode);
    }
    if rt.tracing() && wrapped != frame.into() {
        rt.trace_intercepted(frame);
    }
    resume(rt, wrapped, outcome)
}

/// `frame.intercepted().resumeWith(outcome)`.
pub fn intercept_and_resume(rt: Rt, frame: Ref<Completion>, outcome: Outcome, mode: Mode) -> Reply {
    intercepted(rt, frame.into()).then(move |wrapped| resume_intercepted(rt, frame, wrapped, outcome, mode).tail())
}

/// `invokeSuspend`, also for the frames that the runtime implements.
#[inline(always)]
pub fn run_frame(rt: Rt, frame: Ref<BaseContinuation>, outcome: Outcome) -> Reply {
    match frame.class() {
        known::SAFE_COLLECTOR | known::FUNCTION_CONTINUATION => run_native_frame(rt, frame, outcome),
        _ => rt.invoke_suspend(frame, outcome),
    }
}

fn run_native_frame(rt: Rt, frame: Ref<BaseContinuation>, outcome: Outcome) -> Reply {
    if let Some(collector) = rt.cast_exact(frame.into()) {
        return rt.answer(SafeCollector::emitted(collector, outcome));
    }
    match (rt.cast_exact::<FunctionContinuation>(frame.into()), frame.label.get(), outcome) {
        (Some(wrapper), 0, Ok(_)) => {
            frame.label.set(1);
            Block::new(wrapper.function.get(), wrapper.receiver.get()).call(*rt, frame)
        }
        _ => rt.answer(outcome),
    }
}

/// `BaseContinuationImpl.resumeWith`.
async fn resume_frames(rt: Rt, frame: Ref<BaseContinuation>, outcome: Outcome) -> Outcome {
    let _calls = rt.calls_of(frame, move |log| log.resume_frame(outcome));
    rt.trace_running(frame);
    let invocation = rt.trace_invocation(frame, true);
    let outcome = run_frame(rt, frame, outcome).await;
    drop(invocation);
    resume_callers(rt, frame, outcome).await
}

/// Takes what a frame's run gave up the chain of completions, running each in turn until one suspends.
pub async fn resume_callers(rt: Rt, mut frame: Ref<BaseContinuation>, mut outcome: Outcome) -> Outcome {
    loop {
        if matches!(outcome, Ok(Value::SUSPENDED)) {
            rt.trace_left(frame);
            return Ok(Value::UNIT);
        }
        // A `SafeCollector` serves the next emission too.
        if frame.class() != known::SAFE_COLLECTOR {
            release_intercepted(rt, frame).await?;
        }
        let Some(caller) = rt.cast(frame.completion.get()) else { break };
        frame = caller;
        let _invocation = rt.trace_invocation(frame, false);
        outcome = run_frame(rt, frame, outcome).await;
    }
    let completion = frame.completion.get();
    let resumed = resume(rt, completion, outcome).await;
    if frame.coroutine() != 0 && !rt.is_completion(completion) {
        rt.retire(frame.coroutine(), outcome.err());
    }
    resumed
}

impl SafeContinuation {
    async fn of(rt: Rt, frame: Ref<Completion>, progress: Progress) -> Outcome<Ref<SafeContinuation>> {
        let delegate = intercepted(rt, frame.into()).await?;
        let safe = rt.create::<SafeContinuation>();
        safe.frame.set(frame);
        safe.delegate.set(delegate);
        safe.progress.set(progress);
        Ok(safe)
    }

    async fn resume_with(&self, rt: Rt, result: Value) -> Outcome {
        self.touch_to_write();
        match self.progress.get() {
            Progress::Undecided => {
                self.progress.set(Progress::ResumedEarly);
                self.result.set(result);
                Ok(Value::UNIT)
            }
            Progress::Suspended => {
                self.progress.set(Progress::Resumed);
                let frame = self.frame.get();
                let _calls = rt
                    .calls_of(frame, move |log| log.resume("SafeContinuation", "resumeWith", rt.unwrap_result(result)));
                if rt.cast::<BaseContinuation>(frame.into()).is_some_and(|frame| frame.label.get() != 0) {
                    rt.trace_woken(frame, false);
                }
                resume_intercepted(rt, frame, self.delegate.get(), rt.unwrap_result(result), Mode::Atomic).await
            }
            Progress::ResumedEarly | Progress::Resumed => Err(rt.illegal_state("Already resumed")),
        }
    }
}

/// The block and the completion among the arguments of `startCoroutine` and its kin, whose receiver is optional.
fn block_and_completion(args: vm::Args) -> (Block, Value) {
    match args.count() {
        2 => (Block::without_receiver(args.get(0)), args.get(1)),
        _ => (Block::new(args.get(0), args.get(1)), args.get(2)),
    }
}

/// A native that creates a coroutine from its arguments, and does something with the first frame.
macro_rules! creating {
    ($name:literal, |$rt:ident, $frame:ident| $body:expr) => {
        ($name, |vm, args| {
            let (block, completion) = block_and_completion(args);
            // The library's own, such as a `sequence`, would crowd the picture.
            let builder = vm.called_by_snippet().then_some($name);
            let $rt = vm.lock();
            $rt.frame(async move {
                let $frame = block.create_for($rt, completion, builder).await?;
                $body
            })
            .tail()
        })
    };
}

pub const NATIVES: &[NativeEntry] = &[
    ("COROUTINE_SUSPENDED", |_, _| Ok(Value::SUSPENDED)),
    ("suspendCoroutineUninterceptedOrReturn", |vm, args| {
        vm.trace_position();
        vm.invoke(args.take::<2>()).tail()
    }),
    ("Continuation.intercepted", |vm, args| intercepted(vm.lock(), args.get(0)).tail()),
    ("Completion.context", |vm, args| Ok(vm.completion(args.get(0))?.context.get())),
    ("Completion.resumeWith", |vm, args| resume(vm.lock(), args.get(0), vm.unwrap_result(args.get(1))).tail()),
    ("BaseContinuationImpl.toString", |vm, args| {
        let frame = vm.expect::<BaseContinuation>(args.get(0))?;
        let class = vm.class(frame.class());
        let place = match class.state_machine.map(|function| &vm.program().functions[function.0 as usize]) {
            Some(function) => {
                let line = if frame.label.get() == 0 { String::new() } else { format!(":{}", vm.resume_line(frame)) };
                format!("{}.{}({}{line})", function.owner, function.name, vm.program().file_name)
            }
            None => class.jvm_name.clone(),
        };
        Ok(vm.string_from(&format!("Continuation at {place}")))
    }),
    creating!("createCoroutineUnintercepted", |rt, frame| Ok(frame.into())),
    creating!("createCoroutine", |rt, frame| Ok(SafeContinuation::of(rt, frame, Progress::Suspended).await?.into())),
    creating!("startCoroutine", |rt, frame| intercept_and_resume(rt, frame, Ok(Value::UNIT), Mode::Atomic).tail()),
    ("startCoroutineUninterceptedOrReturn", |vm, args| {
        let (block, completion) = block_and_completion(args);
        if vm.is_completion(completion) {
            return block.call(vm, vm.completion(completion)?).tail();
        }
        vm.frame(async move {
            let context = vm.call(known::CONTEXT, [completion]).await?;
            block.call_in(vm, context, completion, 0).tail()
        })
        .tail()
    }),
    (
        "suspendCoroutine",
        locked!(|rt, block, caller| {
            let frame = rt.completion(caller)?;
            let _calls = rt.calls_of(frame, |log| log.enter("suspendCoroutine", &[]));
            let safe = SafeContinuation::of(rt, frame, Progress::Undecided).await?;
            rt.invoke([block, safe.into()]).await?;
            safe.touch_to_write();
            if safe.progress.get() == Progress::ResumedEarly {
                return rt.unwrap_result(safe.result.get());
            }
            safe.progress.set(Progress::Suspended);
            rt.trace_frames(frame, false);
            rt.trace_of(frame, |coroutine| What::Suspended { coroutine, wait: Wait::Callback });
            Ok(Value::SUSPENDED)
        }),
    ),
    (
        "SafeContinuation.resumeWith",
        locked!(|rt, safe, result| rt.expect::<SafeContinuation>(safe)?.resume_with(rt, result).await),
    ),
    ("SafeContinuation.delegate", |vm, args| Ok(vm.expect::<SafeContinuation>(args.get(0))?.delegate.get())),
];
